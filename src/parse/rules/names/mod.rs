//! The names in a note or in prose, and what its claims say happens to each.

mod blanket;
mod case;
mod table;

use std::sync::Arc;

pub use self::blanket::removal_of_all_deprecated;
use self::case::Case;
use self::table::RULES;
use super::Passage;
use crate::model::{Event, Kind, Mention, NameKind, Question, ScopeKind, Stage, Statement};
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Noun, Prep, Word};
use crate::parse::claims::{Candidate, Claim, Origin, Shape};

const LONGEST_EVIDENCE: usize = 160;

#[cfg(test)]
pub fn rules() -> impl Iterator<Item = &'static crate::model::Rule> {
    RULES.iter().map(|entry| &entry.rule).chain([&blanket::RULE])
}

#[derive(Default)]
pub struct Names<'a> {
    /// Sorted by name. A name has several mentions where several things happen to it, as in "is GA and will be removed".
    pub mentions: Vec<Mention>,
    /// The first claim by which a name that users may have written is removed or renamed.
    pub ended: Option<(&'a Claim<'a>, Stage)>,
}

/// What a rule made of one case.
struct Finding<'a> {
    case: Case<'a>,
    entry: &'static case::EventRule,
    stage: Stage,
}

pub fn read<'a>(passage: &'a Passage<'a>) -> Names<'a> {
    let (reading, candidates) = (passage.reading, &passage.reading.tokens.candidates);
    // A dependency's names are another project's. But "Bump `FastPath` to beta" only looks like a note about one.
    if candidates.is_empty()
        || (passage.kind == Kind::Dependency && reading.claims.iter().all(|claim| claim.level.is_none()))
    {
        return Names::default();
    }
    let mut findings = Vec::new();
    for (claim_index, claim) in reading.claims.iter().enumerate() {
        for (name_index, role) in reading.tokens.names_of(claim) {
            findings.extend(decide(Case {
                passage,
                claim_index,
                name_index,
                name: &candidates[name_index as usize],
                role,
            }));
        }
    }
    findings.sort_by_key(|finding| &finding.case.name.spelling.name);
    let mut places: Vec<&Candidate> = candidates.iter().collect();
    places.sort_by_key(|place| &place.spelling.name);

    let ends_something =
        |word| matches!(word, Word::Verb(Act::Remove | Act::Replace | Act::Deprecate, _) | Word::NoLonger);
    let looks_back = passage.senses & (OLD | DEPRECATED | INSTEAD) != 0
        || reading.tokens.list.iter().any(|it| ends_something(it.word));
    let (mut names, mut findings) = (Names { mentions: Vec::with_capacity(places.len()), ended: None }, &findings[..]);
    for same in places.chunk_by(|a, b| a.spelling.name == b.spelling.name) {
        let name = &same[0].spelling.name;
        let own =
            findings.split_off(..findings.partition_point(|it| it.case.name.spelling.name == name)).unwrap_or(&[]);
        let kept = strongest(own, passage, same);
        let is_certain = same.iter().any(|place| is_certain(place, kept.iter().map(|(_, stage)| *stage).max()));
        if !is_certain && same.iter().all(|place| place.spelling.shape == Shape::Hyphenated) {
            continue;
        }
        let is_remedy =
            same.iter().any(|place| place.is_remedy) && kept.iter().all(|(_, stage)| *stage < Stage::Renamed);
        let kind = same.iter().map(|place| kind_of(place)).min().unwrap_or(NameKind::Other);
        let mention = |event| Mention {
            name: name.clone(),
            kind,
            is_certain,
            is_remedy,
            is_in_use: is_remedy || !looks_back,
            event,
        };
        names.mentions.extend(kept.iter().map(|(finding, stage)| mention(Some(event(finding, *stage, own)))));
        names.mentions.extend(kept.is_empty().then(|| mention(None)));
        let gone = kept.iter().find(|(_, stage)| matches!(stage, Stage::Removed | Stage::Renamed));
        let gone = gone.filter(|_| is_certain && !name.starts_with('_') && !name.contains("._"));
        names.ended = names.ended.or(gone.map(|(it, stage)| (&reading.claims[it.case.claim_index], *stage)));
    }
    names
}

fn decide(case: Case) -> Option<Finding> {
    let (entry, stage) =
        RULES.iter().find_map(|entry| Some((entry, (entry.stage)(&case)?))).filter(|_| !case.is_only_a_title())?;
    let spelling = &case.name.spelling;
    // An API version has the level that its name says: "promote `batch/v1beta1` to GA" does not make it stable.
    if spelling.kind == NameKind::ApiVersion && matches!(stage, Stage::Alpha | Stage::Beta | Stage::Stable) {
        let own = [Stage::Alpha, Stage::Beta].into_iter().find(|level| spelling.name.contains(level.key()));
        (own.unwrap_or(Stage::Stable) == stage).then_some(())?;
    }
    Some(Finding { case, entry, stage })
}

/// Of one name's findings, the strongest addition or level, and the strongest change or end in each place.
fn strongest<'f, 'a>(
    own: &'f [Finding<'a>],
    passage: &Passage,
    places: &[&Candidate],
) -> Vec<(&'f Finding<'a>, Stage)> {
    /// More ends of one name in one note than this are not told apart, which keeps the work linear.
    const MOST_ENDS: usize = 16;
    let is_deprecated = own.iter().any(|it| it.stage == Stage::Deprecated);
    let stage_of = |it: &Finding| match it.stage {
        // In "deprecate `send(body, code)`, use `send(code, body)`" the function stays.
        stage if stage > Stage::Changed && is_one_form_of_call(passage.reading.source.text, places) => Stage::Changed,
        // What is deprecated and replaced still works.
        Stage::Renamed if (is_deprecated || passage.keeps_old_names()) && !it.case.target.phrase.has(DEPRECATED) => {
            Stage::Deprecated
        }
        Stage::Renamed if passage.has_alias => {
            if passage.senses & DEPRECATED == 0 {
                Stage::Changed
            } else {
                Stage::Deprecated
            }
        }
        Stage::Removed if it.case.act == Act::Replace && (is_deprecated || passage.keeps_old_names()) => {
            Stage::Deprecated
        }
        stage => stage,
    };
    let ends = || own.iter().filter(|it| it.stage > Stage::Stable).map(|it| (it, stage_of(it)));
    let end = ends().rev().max_by_key(|(it, stage)| (*stage, it.case.due.is_some(), it.stage == *stage));
    // "Deprecated the alpha gate" does not make it alpha.
    let is_kept = |it: &&Finding| match end.map(|(_, stage)| stage) {
        _ if it.stage > Stage::Stable => false,
        None | Some(Stage::Changed) => true,
        Some(Stage::Removed) => false,
        Some(_) => it.stage == Stage::Stable || (it.stage != Stage::Added && it.case.origin == Origin::Verb),
    };
    let level = own
        .iter()
        .rev()
        .filter(is_kept)
        .max_by_key(|it| (it.stage != Stage::Added, it.case.origin == Origin::Verb, it.stage));
    // "`A` is beta and on by default" is only a promotion, but "the beta gate `A` is on by default" is also a change.
    let end =
        end.filter(|(_, stage)| *stage != Stage::Changed || level.is_none_or(|it| it.case.origin == Origin::Adjective));
    let mut kept: Vec<_> = level.map(|it| (it, it.stage)).into_iter().chain(end).collect();
    // "Removed `--port` from `tern join` and from `tern leave`", or several kinds of one API version.
    if let Some((first, stage)) =
        end.filter(|(first, stage)| *stage > Stage::Changed && own.len() > 1 && !scopes(first).is_empty())
    {
        for other in ends().filter(|(it, same)| *same == stage && it.case.span != first.case.span).take(MOST_ENDS) {
            let places = scopes(other.0);
            kept.extend((!places.is_empty() && kept.iter().all(|(it, _)| scopes(it) != places)).then_some(other));
        }
    }
    kept
}

fn scopes(Finding { case, .. }: &Finding) -> Vec<crate::model::Scope> {
    case.passage.reading.tokens.scopes_of(case, case.name_index)
}

/// `own` are all the findings about the same name, which may add its successor or its scopes.
fn event(finding: &Finding, stage: Stage, own: &[Finding]) -> Event {
    let Finding { case, entry, .. } = finding;
    let (reading, is_end) = (case.passage.reading, stage > Stage::Changed);
    let others = || std::iter::once(finding).chain(own.iter().take(8)).filter(|it| is_end && it.stage > Stage::Changed);
    // "Moved `a` to `b`" gives a place, unless `b` ends as `a` does.
    let is_successor = |it: &Finding, new: &Candidate| {
        let last_word = |name: &Candidate| crate::model::words(&name.spelling.name).next_back().map(str::to_owned);
        it.case.act != Act::Move || new.spelling.kind == NameKind::Flag || last_word(new) == last_word(it.case.name)
    };
    let successor = others().find_map(|it| it.case.successor().filter(|new| is_successor(it, new)));
    let scopes = others().map(scopes).find(|scopes| !scopes.is_empty()).unwrap_or_default();
    let is_narrow = scopes.iter().any(|scope| matches!(scope.kind, ScopeKind::Resource | ScopeKind::Platform));
    let is_moved = successor.is_none() && own.iter().any(|it| it.case.act == Act::Move);
    let exceptions = case.target.names_after(&[Prep::Except]);
    let said = Statement {
        evidence: entry.rule.evidence(Question::Name, &case.words[..case.words.floor_char_boundary(LONGEST_EVIDENCE)]),
        sentence: reading.sentence_of(case).into(),
        successor: successor.map(|new| new.spelling.name.clone()),
        exceptions: exceptions.iter().map(|name| reading.tokens.spelling(*name).name.clone()).collect(),
        is_partial: is_end && (is_narrow || is_moved),
        scopes,
    };
    let due = case.due.clone().filter(|_| stage == Stage::Deprecated);
    Event { stage, due, is_return: entry.is_return, said: Arc::new(said) }
}

fn is_one_form_of_call(text: &str, places: &[&Candidate]) -> bool {
    let arguments = |place: &&Candidate| text[place.at.clone()].split_once('(').map(|(_, arguments)| arguments);
    let mut forms = places.iter().take(16).filter_map(arguments);
    places.len() > 1 && forms.next().is_some_and(|first| forms.any(|other| other != first))
}

/// By its spelling, or else by the noun beside it: "the `FastSpool` gate".
fn kind_of(place: &Candidate) -> NameKind {
    let name = &place.spelling.name;
    match (place.spelling.kind, place.noun) {
        (NameKind::Other | NameKind::Variable, Some(Noun::Gate)) => NameKind::Gate,
        (NameKind::Other, Some(Noun::Feature)) if !name.contains(['.', ':', '/']) => NameKind::Gate,
        (NameKind::Other, Some(Noun::Metric)) if name.contains(['_', '.']) => NameKind::Metric,
        (NameKind::Other, Some(Noun::Variable)) => NameKind::Variable,
        (NameKind::Other | NameKind::Metric, Some(Noun::Function)) => NameKind::Function,
        (NameKind::Other, Some(Noun::Module)) => NameKind::Module,
        (NameKind::Other, Some(Noun::Parameter)) => NameKind::Parameter,
        (kind, _) => kind,
    }
}

/// Whether it is surely a name. `Spool` outside code font may be a product, until the note calls it a class.
fn is_certain(place: &Candidate, stage: Option<Stage>) -> bool {
    let is_called_so = place.noun.is_some_and(|noun| noun != Noun::Thing);
    let name = &place.spelling.name;
    match place.spelling.shape {
        _ if place.spelling.kind == NameKind::Command => place.noun == Some(Noun::Command),
        Shape::Clear => {
            place.spelling.kind != NameKind::ApiVersion || name.contains('/') || stage > Some(Stage::Changed)
        }
        Shape::CodeWord => is_called_so || stage.is_some(),
        Shape::Doubtful => is_called_so || (stage.is_some() && (place.spelling.is_long() || name.contains(['.', '#']))),
        Shape::Hyphenated => {
            stage > Some(Stage::Changed)
                && matches!(place.noun, None | Some(Noun::Thing | Noun::Parameter | Noun::Flag))
        }
    }
}
