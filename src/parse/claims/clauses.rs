//! Walks through the clauses of a text, and finds the subject of each verb.

use super::claim::{Claim, Time, Voice};
use super::groups::Group;
use super::lead_ins::LeadIns;
use super::lexicon::senses::{CHORE, FAULT, LATER, NAME, PUBLIC, TEST_OR_DOC, VERSION};
use super::lexicon::{Act, Form, Noun, Prep, Word};
use super::phrases::{Phrase, Place};
use super::pronouns::Topic;
use super::tokens::Tokens;
use super::{Reading, Source};
use crate::parse::markdown::Edge;

/// The most words in a label such as "kubeadm init:".
const LONGEST_LABEL: usize = 3;

/// The claims, and each name with the noun beside it.
pub fn read<'a>(
    tokens: &Tokens<'a>,
    source: &Source<'a>,
    parent: Option<&Reading<'a>>,
) -> (Vec<Claim<'a>>, Vec<(u32, Noun)>) {
    let mut reader = ClauseReader {
        tokens,
        source,
        at: 0,
        clause: Clause::default(),
        topic: Topic::default(),
        lead_ins: LeadIns::above(parent),
        claims: Vec::new(),
        nouns: Vec::new(),
    };
    while reader.at < tokens.len() {
        let start = reader.at;
        reader.step();
        // Always move on, so that no order of words makes an endless loop.
        reader.at = reader.at.max(start + 1);
    }
    reader.add_level_of_feature();
    (reader.claims, reader.nouns)
}

pub struct ClauseReader<'a, 'b> {
    pub tokens: &'b Tokens<'a>,
    pub source: &'b Source<'a>,
    pub at: usize,
    pub clause: Clause<'a>,
    pub topic: Topic,
    pub lead_ins: LeadIns<'a>,
    pub claims: Vec<Claim<'a>>,
    pub nouns: Vec<(u32, Noun)>,
}

#[derive(Default)]
pub struct Clause<'a> {
    pub subject: Option<Group>,
    /// The claim of the last verb, which one after "and" takes its auxiliaries from.
    pub last: Option<usize>,
    pub verb_count: usize,
    /// The subject that waits for its verb in "`a`, which runs if idle, is gone".
    waiting: Option<Group>,
    /// The version of "In 2.0, ...".
    pub version: Option<&'a str>,
    /// After "if", "a bug where" or "previously", nothing is news unless it says "now".
    pub time: Option<Time>,
    /// After a condition or a statement, "remove" is advice to the reader.
    pub follows_condition: bool,
    pub is_relative: bool,
    pub is_reverted: bool,
    /// "No flags", "none of these".
    pub is_denied: bool,
    /// It opens with "now".
    pub is_now: bool,
}

impl<'a> ClauseReader<'a, '_> {
    fn step(&mut self) {
        let (tokens, at) = (self.tokens, self.at);
        let next = tokens.word(at + 1);
        match tokens.word(at) {
            Word::Edge(edge) => return self.pass_edge(edge),
            // "`--fast` - is removed".
            Word::Break if self.clause.last.is_none() && matches!(next, Word::Be | Word::Have) => {}
            Word::Stop | Word::Break | Word::Open | Word::Close => {
                self.end_clause();
                self.clause = Clause::default();
            }
            Word::Colon => self.pass_colon(),
            Word::If | Word::Because => self.open_aside(),
            Word::Prep(Prep::Since) if next != Word::Version => self.open_aside(),
            Word::Comma if self.clause.time == Some(Time::Aside) && !self.is_within_list() => {
                let subject = self.clause.waiting.take().filter(|_| tokens.is_main_verb(at + 1));
                self.clause = Clause { subject, follows_condition: true, ..Clause::default() };
            }
            Word::Earlier if self.clause.subject.is_none() && tokens.verb_at(at).is_none() => {
                self.clause.time = Some(Time::Earlier);
            }
            Word::Not if self.clause.last.is_none() && tokens.verb_at(at).is_none() => self.clause.is_denied = true,
            // "Now the parser rejects tabs".
            Word::Now if self.clause.last.is_none() && self.clause.subject.is_none() && self.has_subject_at(at + 1) => {
                self.clause.is_now = true
            }
            Word::Which => self.open_relative(),
            Word::Prep(_) if tokens.announces_removal(at) => {
                let mut claim = Claim::new(Act::Remove, tokens.span(at..at + 2), at);
                (claim.time, claim.voice, claim.verb) = (Time::Later, Voice::Passive, at..at + 2);
                self.clause.subject = self.clause.subject.take().or(self.last_target().cloned());
                return self.take_verb(claim);
            }
            Word::Prep(prep) if (prep, next) != (Prep::To, Word::Be) || self.is_causing() => {
                return self.pass_prep(prep);
            }
            _ => {
                if let Some(verb) = self.verb_here() {
                    return self.take_verb(verb);
                }
                if let Some(group) = tokens.subject(at) {
                    return self.take_group(group);
                }
            }
        }
        self.at += 1;
    }

    pub fn last_claim(&self) -> Option<&Claim<'a>> {
        self.clause.last.map(|last| &self.claims[last])
    }

    fn has_subject_at(&self, at: usize) -> bool {
        let tokens = self.tokens;
        let has_verb = |subject: Group| tokens.verb_at(subject.end).is_some() || tokens.is_unknown_verb(subject.end);
        !matches!(tokens.word(at), Word::Verb(..)) && tokens.subject(at).is_some_and(has_verb)
    }

    /// The object of the last verb.
    fn last_target(&self) -> Option<&Group> {
        self.last_claim().filter(|last| last.voice != Voice::Passive).map(|last| &last.target)
    }

    /// Whether the comma here parts "a bug where `a`, `b` and `c` are removed".
    fn is_within_list(&self) -> bool {
        self.clause.waiting.is_none() && self.clause.last.is_none() && self.clause.subject.is_none()
    }

    /// "`--fast`: removed" keeps its subject, where "client: removed `--fast`" does not.
    fn pass_colon(&mut self) {
        let (tokens, at) = (self.tokens, self.at);
        self.lead_into_rest_of_line();
        let verb =
            tokens.verb_at(at + 1).filter(|verb| tokens.object(verb.verb.end).is_none() || tokens.is_main_verb(at + 1));
        let subject = self.clause.subject.take().filter(|_| self.clause.last.is_none() && verb.is_some());
        // After "ci:", a sentence is about the tools that build the project. "test:" may be a command of the product.
        let label = at.wrapping_sub(1);
        let is_tooling =
            tokens.before(label).ends_clause() && tokens.is(label, TEST_OR_DOC) && tokens.text(label) != "test";
        // And after "Fix a regression:", it describes the fault.
        let is_fault = self.last_claim().is_some_and(|last| last.act == Act::Fix && last.target.has(FAULT));
        let time = (is_tooling || is_fault).then_some(Time::Aside);
        // "It is now skipped: remove `a`" is advice.
        let follows_condition =
            self.last_claim().is_some_and(|last| last.voice != Voice::Order && last.act != Act::None)
                && matches!(tokens.word(at + 1), Word::Verb(Act::Remove, Form::Base))
                && tokens.text(at + 1).starts_with(char::is_lowercase);
        self.clause =
            Clause { subject, time, follows_condition, is_reverted: self.clause.is_reverted, ..Clause::default() };
    }

    fn open_aside(&mut self) {
        let waiting = self.clause.subject.take().filter(|_| self.clause.is_relative || self.clause.last.is_none());
        self.clause = Clause { waiting, time: Some(Time::Aside), ..Clause::default() };
    }

    fn open_relative(&mut self) {
        if let Some(last) = self.last_claim() {
            let describes_fault = matches!(last.act, Act::Fix | Act::Document);
            // In "in favour of `b`, which is stable" it stands for the last phrase, and not for the object.
            let is_last = |object: &&Group| object.preps.iter().all(|(_, phrase)| phrase.heads.is_empty());
            let object = self.last_target().filter(|object| object.end + 1 >= self.at).filter(is_last);
            self.clause.subject = Some(object.cloned().unwrap_or_default());
            if describes_fault || self.tokens.verb_at(self.at + 1).is_none() {
                self.clause.time = Some(Time::Aside);
            }
        }
        self.clause.is_relative = true;
    }

    /// Whether the "to" here leads to what a thing was changed to do: "Change `open` to reject folders".
    fn is_causing(&self) -> bool {
        self.last_claim().is_some_and(|last| {
            let changes =
                [Act::Change, Act::Update, Act::Improve].into_iter().any(|act| last.does(act)) && !last.has(CHORE);
            changes && last.target.end == self.at
        })
    }

    /// A preposition that belongs to no subject or object, or the "to" of "to remove".
    fn pass_prep(&mut self, prep: Prep) {
        let (tokens, is_causing) = (self.tokens, prep == Prep::To && self.is_causing());
        self.at += 1;
        if let Some(mut verb) = tokens.verb_at(self.at).filter(|verb| prep == Prep::To || verb.form == Form::Gerund) {
            let cause = self.last_claim().filter(|_| is_causing).map(|last| (last.target.clone(), last.span.start));
            let subject = std::mem::take(&mut self.clause.subject);
            match cause {
                Some((changed, start)) => {
                    (verb.says.now, verb.span.start, self.clause.subject) = (true, start, Some(changed));
                    self.take_verb(verb);
                }
                None => self.take_verb(Claim { time: Time::Aside, ..verb }),
            }
            self.clause.subject = subject;
        } else if let Some(phrase) = tokens.list_within_clause(self.at, Some(prep), Place::Object) {
            self.describe(&phrase);
            if prep == Prep::In && self.clause.last.is_none() && tokens.before(phrase.end) == Word::Version {
                self.clause.version = Some(tokens.text(phrase.end - 1));
            }
            // "In a future release, …".
            if prep == Prep::In && self.clause.last.is_none() && phrase.has(LATER) && phrase.has(VERSION) {
                self.clause.time = Some(Time::Later);
            }
            self.at = phrase.end;
        }
    }

    fn verb_here(&self) -> Option<Claim<'a>> {
        let (tokens, at) = (self.tokens, self.at);
        let is_first = self.clause.subject.is_none() && self.clause.last.is_none();
        let next = tokens.word(at + 1);
        let is_headline =
            |at| matches!(tokens.word(at), Word::Verb(Act::Change | Act::Remove | Act::Rename, Form::Past));
        let has_verb =
            || tokens.subject(at).is_some_and(|subject| tokens.is_main_verb(subject.end) || is_headline(subject.end));
        let unknown = |form| Claim {
            voice: Voice::Active,
            form,
            verb: at..at + 1,
            ..Claim::new(Act::Other, tokens.text(at), at)
        };
        match tokens.word(at) {
            Word::Plain if tokens.is_unknown_verb(at) => Some(unknown(Form::Third)),
            // "Treat the path as text".
            Word::Plain if is_first && next == Word::Article => {
                Some(unknown(if tokens.is_gerund(at) { Form::Gerund } else { Form::Base }))
            }
            // The label "error:", and the "Deprecated" of "Deprecated `a`" under "Removed".
            Word::Verb(act, _) if is_first && next == Word::Colon && !act.may_lead_in() => None,
            Word::Verb(Act::Deprecate | Act::Hide, Form::Past) if is_first && self.is_item_of_removal() => None,
            // In "Deprecated `a` is gone" and "Default `a` is 2", the first word belongs to the subject.
            Word::Verb(act, form) if self.clause.subject.is_none() && next != Word::Article => {
                let is_order = matches!(act, Act::Fix | Act::Add | Act::Make | Act::Document | Act::Revert)
                    || (act.may_lead_in()
                        && act != Act::Use
                        && (form == Form::Base || (act != Act::Deprecate && tokens.is(at + 1, NAME))));
                (is_order || !has_verb()).then(|| tokens.verb_at(at))?
            }
            _ => tokens.verb_at(at),
        }
    }

    /// A group that follows no verb: a subject, a further object, or the item of a list.
    fn take_group(&mut self, group: Group) {
        let before = self.tokens.before(self.at);
        self.at = group.end;
        self.describe_all(&group);
        let is_plain_verb = |verb: &Claim| {
            verb.form == Form::Base
                && !self.tokens.is_main_verb(self.at)
                && verb.verb.len() == 1
                && !group.has(NAME | PUBLIC)
        };
        let is_subject =
            self.tokens.verb_at(self.at).is_some_and(|verb| !is_plain_verb(&verb) && verb.form != Form::Gerund)
                || self.tokens.is_unknown_verb(self.at);
        if !is_subject {
            if let Some(claim) = self.omitted_verb(&group, before) {
                return self.add_claim(claim, group);
            }
            if self.clause.last.is_some() {
                return;
            }
            // "`a`, the old way, is gone".
            let is_apposition = self.clause.subject.is_some() && group.phrase.heads.is_empty();
            if is_apposition || self.take_fragment(&group) {
                return;
            }
        }
        self.clause.subject = Some(self.resolve(group));
        (self.clause.last, self.clause.verb_count, self.clause.is_relative) = (None, 0, false);
    }

    /// The verb that is left out of "`B` to beta", and of the end of "removed `a` from one and `b` from the other".
    fn omitted_verb(&self, group: &Group, before: Word) -> Option<Claim<'a>> {
        if let Some((Prep::To, target)) = group.preps.first()
            && let Word::Level(level) = self.tokens.word(target.start)
            && self.clause.time.is_none()
        {
            let words = self.tokens.span(group.phrase.start..group.end);
            return Some(Claim { level: Some(level), ..Claim::new(Act::Promote, words, group.phrase.start) });
        }
        let last =
            self.last_claim().filter(|last| last.voice == Voice::Order && matches!(before, Word::And | Word::Comma))?;
        let prep = last.target.first_prep();
        let is_parallel = group.first_prep() == prep;
        let is_further = group.phrase.noun.is_some() && !group.phrase.heads.is_empty() && prep.is_some();
        (is_parallel || is_further).then(|| last.clone())
    }

    /// Words with no verb: a label, "`a` -> `b`", "(beta in 1.4)", or an item of a list. True if they inherit a verb.
    fn take_fragment(&mut self, group: &Group) -> bool {
        let (tokens, start) = (self.tokens, group.phrase.start);
        // In "`Client`: add a cache" the name only says where, also if a list begins after the colon.
        let is_edge =
            |at: &usize| matches!(tokens.word(*at), Word::Edge(Edge::List | Edge::Item)) || tokens.text(*at) == "\n";
        let next = group.end + 1 + (group.end + 1..).take_while(is_edge).count();
        let is_label =
            tokens.word(group.end) == Word::Colon && tokens.verb_at(next).is_some_and(|verb| verb.act != Act::Use);
        if !is_label && self.inherit_verb(group) {
            return true;
        }
        let mut claim = Claim::new(Act::None, tokens.span(start..group.end), start);
        claim.time = self.clause.time.unwrap_or(Time::Now);
        let is_level = matches!(tokens.word(start), Word::Level(_)) && group.phrase.end == start + 1;
        let from = if is_level && tokens.before(start) != Word::Comma { start } else { group.end };
        claim.span.end = tokens.read_tail(&mut claim, from, self.source.version).max(group.end);
        claim.says.not = self.clause.is_denied;
        claim.senses = tokens.senses(claim.span.clone());
        claim.target = group.clone();
        // "This method" below a title.
        if start == 0 && tokens.text(group.end) == "\n" {
            self.topic.follow(tokens, &claim);
        }
        self.claims.push(claim);
        false
    }
}

impl Tokens<'_> {
    /// Where the labels end that open the text: `docs:`, `fix(cli):`, `[tests]`.
    pub fn end_of_labels(&self) -> usize {
        let mut end = 0;
        loop {
            let closes = |at: &usize| self.word(*at) == Word::Colon || self.text(*at) == "]";
            let Some(close) = (end..=end + LONGEST_LABEL).find(closes) else { return end };
            let is_sentence = |at: usize| self.word(at).is_auxiliary() || self.word(at) == Word::Stop;
            let is_order = close > end + 1 && matches!(self.word(end), Word::Verb(act, _) if act.may_lead_in());
            if is_order || (end..close).any(is_sentence) {
                return end;
            }
            end = close + 1;
        }
    }

    /// The part of a phrase that stands before `end`.
    pub fn cut(&self, phrase: &Phrase, end: usize) -> Phrase {
        let name = |at: usize| if let Word::Name(name) = self.word(at) { Some(name) } else { None };
        let noun = |at: usize| if let Word::Noun(noun) = self.word(at) { Some(noun) } else { None };
        let (words, senses) = (phrase.start..end, self.senses(phrase.start..end));
        self.with_parts_as_owned(Phrase {
            end,
            heads: words.clone().filter_map(name).collect(),
            noun: words.rev().find_map(noun),
            senses,
            kind: if phrase.kind & senses == 0 { senses } else { phrase.kind },
            ..Phrase::at(phrase.start)
        })
    }
}
