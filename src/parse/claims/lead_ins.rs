//! The verb that an item or a row takes from what stands above it: a sentence, a table's head, a parent item or a heading.

use std::ops::Range;
use std::rc::Rc;

use super::claim::{Claim, Origin, Time, Voice};
use super::clauses::{Clause, ClauseReader};
use super::groups::Group;
use super::lexicon::senses::*;
use super::lexicon::{Act, Meaning, Prep, Word};
use super::tokens::Tokens;
use super::{Reading, category};
use crate::parse::markdown::Edge;

/// The items of one list get no more claims than this, which keeps the work linear.
const MOST_CLAIMS: usize = 4;
/// How many words before a claim its opening parenthesis is looked for.
const REMARK_REACH: usize = 20;

/// What a lead-in claims, so far of nothing. "Are deprecated and will be removed:" makes two claims.
type Lead<'a> = Rc<[Claim<'a>]>;

#[derive(Default)]
pub struct LeadIns<'a> {
    /// The lists and tables that are open, outermost first. A list has one lead, and a table one for each column.
    open: Vec<Vec<Lead<'a>>>,
    column: usize,
    /// The lead for the item that starts here.
    waiting: Option<Lead<'a>>,
    /// The lead of a list that goes on within its sentence: "Removed: `a` - `b`".
    inline: Option<Lead<'a>>,
    /// The first claim of the line that is being read, and that of the line before.
    line_starts: (usize, usize),
    /// Nothing but labels has been read, so a heading may give the verb.
    is_at_start: bool,
}

impl<'a> LeadIns<'a> {
    pub fn above(parent: Option<&Reading<'a>>) -> Self {
        let lead = parent.map(|parent| lead_of(&parent.tokens, &parent.claims)).filter(|lead| !lead.is_empty());
        Self { waiting: lead, is_at_start: true, ..Self::default() }
    }
}

impl<'a> ClauseReader<'a, '_> {
    pub fn pass_edge(&mut self, edge: Edge) {
        let leads = &mut self.lead_ins;
        let outer = || leads.open.last().and_then(|columns| columns.first()).cloned().unwrap_or_default();
        (self.at, self.clause) = (self.at + 1, Clause::default());
        match edge {
            Edge::List | Edge::Table => {
                let line =
                    if leads.line_starts.0 < self.claims.len() { leads.line_starts.0 } else { leads.line_starts.1 };
                let own = &self.claims[line..];
                // An item such as "Flags:" only parts the list above it.
                let is_label = own.iter().all(|claim| claim.act == Act::None || claim.origin == Origin::LeadIn);
                let lead = if is_label && own.iter().all(|claim| !claim.has(NAME)) {
                    outer()
                } else {
                    lead_of(self.tokens, own)
                };
                let head_end = (self.at..self.tokens.len())
                    .find(|at| matches!(self.tokens.word(*at), Word::Edge(Edge::Row | Edge::End)));
                match head_end.filter(|_| edge == Edge::Table) {
                    Some(end) => {
                        leads.open.push(columns_of(self.tokens, self.at..end, &lead));
                        self.at = end;
                    }
                    None => leads.open.push(vec![lead]),
                }
            }
            Edge::Item | Edge::Cell => {
                let column = if edge == Edge::Item { 0 } else { leads.column };
                leads.waiting = leads.open.last().and_then(|columns| columns.get(column)).cloned();
                (leads.column, leads.inline) = (column + 1, None);
                leads.line_starts = (self.claims.len(), self.claims.len());
            }
            Edge::Row => leads.column = 0,
            Edge::End => drop(leads.open.pop()),
        }
    }

    /// At a full stop, a dash or a bracket.
    pub fn end_clause(&mut self) {
        let (tokens, leads) = (self.tokens, &mut self.lead_ins);
        match tokens.word(self.at) {
            Word::Break if self.at >= tokens.end_of_labels() => leads.waiting = leads.inline.clone(),
            Word::Stop if tokens.before(self.at) != Word::Colon => {
                (leads.waiting, leads.inline) = (None, None);
                leads.is_at_start = false;
            }
            _ => {}
        }
        if tokens.text(self.at) == "\n" && leads.line_starts.0 < self.claims.len() {
            leads.line_starts = (self.claims.len(), leads.line_starts.0);
        }
    }

    /// At a colon, which may lead into a list on the same line.
    pub fn lead_into_rest_of_line(&mut self) {
        let Some(last) = self.clause.last else { return };
        let start = self.claims[last].span.start;
        let first = self.claims.iter().rev().take(MOST_CLAIMS).take_while(|claim| claim.span.start >= start).count();
        let lead = lead_of(self.tokens, &self.claims[self.claims.len() - first..]);
        self.lead_ins.inline = Some(lead).filter(|lead| !lead.is_empty());
        self.lead_ins.waiting = self.lead_ins.inline.clone();
    }

    /// The lead for the words here. That of a heading is only for the first words of a note.
    fn lead_above(&self) -> Option<Lead<'a>> {
        let by_heading = || {
            let source = self.source;
            let parents = source.parent.into_iter().flat_map(|parent| parent.rsplit(" › "));
            let mut labels =
                [source.tag].into_iter().chain(parents).chain(source.headings.iter().rev().map(|it| &**it));
            Some(Lead::from([labels.find(|label| acts_of_label(label).next().is_some()).and_then(claim_of_label)?]))
        };
        self.lead_ins.waiting.clone().or_else(|| self.lead_ins.is_at_start.then(by_heading)?)
    }

    pub fn is_item_of_removal(&self) -> bool {
        self.lead_above().is_some_and(|lead| lead.iter().any(|claim| claim.act == Act::Remove))
    }

    /// Makes words with no verb the object of the verb above them, if there is one.
    pub fn inherit_verb(&mut self, group: &Group) -> bool {
        let is_label = self.tokens.word(group.end) == Word::Colon && group.phrase.heads.is_empty();
        if is_label || !self.tokens.before(group.phrase.start).ends_clause() {
            return false;
        }
        let lead = self.lead_above().unwrap_or_default();
        (self.lead_ins.waiting, self.lead_ins.is_at_start) = (None, false);
        for claim in lead.iter() {
            let at = group.phrase.start;
            let (words, noun) = (claim.words, claim.target.phrase.noun.filter(|_| group.phrase.noun.is_none()));
            self.nouns.extend(noun.iter().flat_map(|noun| group.phrase.heads.iter().map(|name| (*name, *noun))));
            self.clause.subject = None;
            self.add_claim(Claim { span: at..at, verb: at..at, ..claim.clone() }, group.clone());
            self.claims.last_mut().into_iter().for_each(|added| added.words = words);
        }
        !lead.is_empty()
    }

    /// Under "Removed:", "`a` is replaced by `b`" and "`a` should be imported from `b`" tell that `a` is gone.
    pub fn inherit_beside(&mut self, own: &Claim<'a>) {
        let is_label = self.tokens.word(own.span.end) == Word::Colon && own.target.phrase.is_empty();
        if own.origin != Origin::Verb || is_label {
            return;
        }
        self.lead_ins.is_at_start = false;
        let lead = self.lead_ins.waiting.take().unwrap_or_default();
        let gives_way = matches!(own.act, Act::Replace | Act::Rename | Act::Move) || own.time == Time::Maybe;
        let ends = |claim: &&Claim| matches!(claim.act, Act::Remove | Act::Deprecate);
        for claim in lead.iter().filter(ends).filter(|_| gives_way && own.voice == Voice::Passive) {
            let (mut target, span, verb) = (own.target.clone(), own.span.clone(), own.verb.clone());
            // Where it should be taken from is not whose it was.
            target.preps.retain(|(prep, _)| own.time != Time::Maybe || *prep != Prep::From);
            self.claims.push(Claim { target, span, verb, senses: own.senses, ..claim.clone() });
        }
    }
}

/// What the claims of one line say of the list that follows it. The last sentence counts, or else the first.
fn lead_of<'a>(tokens: &Tokens<'a>, claims: &[Claim<'a>]) -> Lead<'a> {
    let leads_in = |claim: &&Claim| {
        let phrase = &claim.target.phrase;
        let stands_for_many = phrase.is_empty()
            || phrase.has(FOLLOWING | DEPRECATED)
            || tokens.is_plural(phrase)
            || tokens.word(phrase.end) == Word::Colon;
        // "Changes to the parser" is a title.
        let stands_for_many = stands_for_many
            && !(claim.form == super::lexicon::Form::Third && phrase.is_empty() && claim.voice == Voice::Order);
        let is_told = matches!(claim.time, Time::Now | Time::Later) && !claim.says.not && claim.origin == Origin::Verb;
        let has_act = (claim.act.may_lead_in() && claim.voice != Voice::Active) || claim.ends_target();
        let is_advice = claim.act == Act::Use && claim.time == Time::Maybe;
        // After "in favour of these:" the list has the successors.
        let lists_successors = !phrase.has(FOLLOWING)
            && matches!(claim.target.preps.last(), Some((Prep::InFavourOf, new)) if new.heads.is_empty());
        let is_remark = (0..claim.span.start)
            .rev()
            .take(REMARK_REACH)
            .map(|at| tokens.word(at))
            .find(|word| matches!(word, Word::Open | Word::Close))
            == Some(Word::Open);
        phrase.heads.is_empty()
            && stands_for_many
            && has_act
            && (is_told || is_advice)
            && !lists_successors
            && !is_remark
    };
    let last_stop = |claim: &Claim| (0..claim.span.start).rfind(|at| tokens.word(*at) == Word::Stop);
    let told: Vec<&Claim> = claims.iter().rev().filter(leads_in).take(MOST_CLAIMS).collect();
    let sentence = told.first().and_then(|last| last_stop(last));
    let of_sentence = told.into_iter().take_while(|claim| sentence.is_none_or(|stop| claim.span.start > stop));
    // "Removed and deprecated metrics:" does not tell which each is.
    let is_ordered = |act| of_sentence.clone().any(|claim| claim.does(act) && claim.voice == Voice::Order);
    if is_ordered(Act::Remove) && is_ordered(Act::Deprecate) {
        return Lead::default();
    }
    let as_lead = |claim: &Claim<'a>| Claim {
        origin: Origin::LeadIn,
        voice: if claim.voice == Voice::Passive && claim.act != Act::Offer { Voice::Order } else { claim.voice },
        lead_in: Some(tokens.span(claim.span.clone()).into()),
        holders: tokens.holders_of(claim, None),
        ..claim.clone()
    };
    of_sentence.map(as_lead).collect()
}

/// One lead for each column. Under "Removed | Use instead", the first has what is gone and the second its successor.
fn columns_of<'a>(tokens: &Tokens<'a>, head: Range<usize>, above: &Lead<'a>) -> Vec<Lead<'a>> {
    let starts: Vec<usize> = head.clone().filter(|at| tokens.word(*at) == Word::Edge(Edge::Cell)).collect();
    let cells: Vec<Range<usize>> =
        starts.iter().zip(starts.iter().skip(1).chain([&head.end])).map(|(a, b)| a + 1..*b).collect();
    let names_successor = |cell: &Range<usize>| {
        let is_advice = |at| matches!(tokens.word(at), Word::Verb(Act::Use | Act::Replace, _) | Word::Now);
        tokens.senses(cell.clone()) & (SUCCESSOR | INSTEAD | NEW) != 0 || cell.clone().any(is_advice)
    };
    let lead =
        |claim: Claim<'a>| Lead::from([Claim { origin: Origin::LeadIn, lead_in: Some(claim.words.into()), ..claim }]);
    let column = |(index, cell): (usize, &Range<usize>)| {
        let words = tokens.span(cell.clone());
        // "Removed in" has versions, and no names.
        let own = claim_of_label(words).filter(|_| tokens.before(cell.end) != Word::Prep(Prep::In));
        match own {
            _ if index > 0 && names_successor(cell) => lead(Claim::new(Act::Use, words, 0)),
            Some(claim) => lead(claim),
            None if index > 0 => Lead::default(),
            None if above.is_empty()
                && tokens.senses(cell.clone()) & RELATED != 0
                && cells.iter().any(names_successor) =>
            {
                lead(Claim::new(Act::Rename, words, 0))
            }
            None => above.clone(),
        }
    };
    cells.iter().enumerate().map(column).collect()
}

/// What a heading such as "Removed metrics" claims. "Deprecations and removals" does not tell which it is.
pub fn claim_of_label(label: &str) -> Option<Claim<'_>> {
    let mut acts = acts_of_label(label);
    let (act, level) = acts.next().filter(|_| acts.next().is_none())?;
    Some(Claim { level, origin: Origin::Heading, ..Claim::new(act, label, 0) })
}

fn acts_of_label(label: &str) -> impl Iterator<Item = (Act, Option<crate::model::Stage>)> {
    // "Beta 2" is a prerelease.
    let meanings = category(label).filter(|_| !label.contains(|c: char| c.is_ascii_digit())).into_iter().flatten();
    let act_of = move |(index, (word, Meaning { word: part, senses })): (usize, (&str, Meaning))| match part {
        Word::Level(level) => Some((Act::Be, Some(level))),
        Word::Verb(act @ (Act::Add | Act::Remove | Act::Deprecate | Act::Rename | Act::Fix), _) => Some((act, None)),
        Word::Verb(act @ (Act::Change | Act::Update), _) if word.ends_with('d') => Some((act, None)),
        _ if senses & NEW != 0 && index == 0 && !label.contains("ontributor") => Some((Act::Add, None)),
        _ => match word.to_ascii_lowercase().trim_end_matches('s') {
            "removal" => Some((Act::Remove, None)),
            "deprecation" => Some((Act::Deprecate, None)),
            "addition" => Some((Act::Add, None)),
            _ => None,
        },
    };
    crate::model::words(label).zip(meanings).enumerate().filter_map(act_of)
}
