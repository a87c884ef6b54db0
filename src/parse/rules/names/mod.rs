//! The names in a note, and what it says happens to each.
//!
//! `find` gives the candidates. Only if there are any, `clauses` finds what is said of each, `context` adds what
//! parents and headings say, and the rules of `table` turn that into events.

mod case;
mod clauses;
mod context;
mod find;
mod findings;
mod hyphenated;
mod parts;
mod phrases;
mod predicates;
mod spelling;
mod table;
mod targets;
mod tokens;
mod verbs;

use super::lexicon::meaning_of;
use compact_str::CompactString;

use self::case::Case;
use self::find::Found;
use self::findings::{Said, Source};
use self::spelling::Shape;
use self::table::RULES;
use self::tokens::Tokens;
use super::Statement;
use super::lexicon::for_names::{Noun, Word};
use crate::model::{Event, Evidence, Kind, Mention, NameKind, Question, Stage};

const LONGEST_EVIDENCE: usize = 160;

#[cfg(test)]
pub fn rules() -> impl Iterator<Item = &'static crate::model::Rule> {
    RULES.iter().map(|entry| &entry.rule)
}

/// The form that a name is known by: `--size` for `--size=4`.
pub fn normal_spelling(written: &str) -> Option<CompactString> {
    spelling::read(written, true).map(|spelling| spelling.name)
}

/// By spelling. A name stands twice where the note gives it both a level and an end, as in "is GA and will be removed".
pub fn mentions(statement: &Statement) -> Vec<Mention> {
    let Statement { text, scan, .. } = *statement;
    if statement.kind == Kind::Dependency && !is_promotion(text) {
        return Vec::new();
    }
    let mut found = find::names(scan);
    hyphenated::add_names(&mut found, statement);
    if found.is_empty() {
        return Vec::new();
    }
    let mut tokens = Tokens::new(scan, &found);
    tokens.drop_idle_sentences();
    let mut findings = clauses::read(&tokens, &found, statement.version);
    for (name, noun) in &findings.nouns {
        found[*name].call(*noun);
    }
    context::add_lead_in(&mut findings, statement);
    context::drop_conversions(&mut findings, statement);
    context::add_level_of_feature(&mut findings, &found, statement);

    let spelt = |name: usize| &found[name].spelling.name;
    let mut events: Vec<(&Said, Event)> =
        findings.said.iter().filter_map(|said| Some((said, decide(said, &found[said.name], statement)?))).collect();
    events.sort_by_key(|(said, _)| spelt(said.name));
    let mut places: Vec<&Found> = found.iter().collect();
    places.sort_by_key(|place| &place.spelling.name);

    let (mut mentions, mut events) = (Vec::with_capacity(places.len()), &events[..]);
    for same in places.chunk_by(|a, b| a.spelling.name == b.spelling.name) {
        let name = &same[0].spelling.name;
        let own = events.split_off(..events.partition_point(|(said, _)| spelt(said.name) == name)).unwrap_or(&[]);
        let (level, mut end) = weightiest(own);
        if let Some(end) = end.as_mut().filter(|_| is_one_form_of_call(text, same)) {
            (end.stage, end.due) = (Stage::Changed, None);
        }
        let has_event = level.is_some() || end.is_some();
        let mention = |event| Mention {
            name: name.clone(),
            kind: same.iter().map(|place| kind_of(place)).min().unwrap_or(NameKind::Other),
            is_certain: same.iter().any(|place| is_certain(place, has_event)),
            event,
        };
        mentions.extend([level, end].into_iter().filter(Option::is_some).map(mention));
        mentions.extend((!has_event).then(|| mention(None)));
    }
    mentions
}

/// "Bump `FastPath` to beta" only looks like a note about a dependency, whose names are another project's.
fn is_promotion(text: &str) -> bool {
    let is_level = |rest: &str| {
        let word = crate::model::words(rest).next().unwrap_or("");
        matches!(meaning_of(word), Word::Level(_))
    };
    text.split(" to ").skip(1).any(is_level)
}

fn decide(said: &Said, name: &Found, statement: &Statement) -> Option<Event> {
    let (kind, release) = (statement.kind, statement.version);
    let case = Case { saying: &said.saying, role: said.role, source: said.source, name, kind, release };
    let (entry, stage) = RULES.iter().find_map(|entry| Some((entry, (entry.stage)(&case)?)))?;
    // What is promoted from `batch/v1beta1` leaves that version as it was.
    if name.spelling.kind == NameKind::ApiVersion && matches!(stage, Stage::Alpha | Stage::Beta | Stage::Stable) {
        let own = [Stage::Alpha, Stage::Beta].into_iter().find(|level| name.spelling.name.contains(level.key()));
        (own.unwrap_or(Stage::Stable) == stage).then_some(())?;
    }
    let words = said.saying.words;
    Some(Event {
        stage,
        due: said.saying.due.clone().filter(|_| stage == Stage::Deprecated),
        is_return: entry.is_return,
        evidence: Evidence {
            question: Question::Name,
            rule: &entry.rule,
            words: words[..words.floor_char_boundary(LONGEST_EVIDENCE)].into(),
        },
    })
}

/// Of all events of one name in one note: its addition or level, and its change or end.
fn weightiest(events: &[(&Said, Event)]) -> (Option<Event>, Option<Event>) {
    let ends = events.iter().rev().map(|(_, event)| event).filter(|event| event.stage > Stage::Stable);
    let end = ends.max_by_key(|event| (event.stage, event.due.is_some()));
    // "Deprecated the alpha gate" does not make it alpha.
    let is_kept = |(said, event): &&(&Said, Event)| match end.map(|end| end.stage) {
        None | Some(Stage::Changed) => true,
        Some(Stage::Removed) => false,
        Some(_) => event.stage == Stage::Stable || (event.stage != Stage::Added && said.source == Source::Verb),
    };
    let levels = events.iter().rev().filter(|(_, event)| event.stage <= Stage::Stable).filter(is_kept);
    let level =
        levels.max_by_key(|(said, event)| (event.stage != Stage::Added, said.source == Source::Verb, event.stage));
    // "Is beta and on by default" is one event, where a gate that is only called beta does change.
    match (level, end) {
        (Some((said, level)), Some(end)) if end.stage == Stage::Changed && said.source != Source::Adjective => {
            (Some(level.clone()), None)
        }
        _ => (level.map(|(_, level)| level.clone()), end.cloned()),
    }
}

/// In "deprecate `send(body, code)`, use `send(code, body)`" the function stays.
fn is_one_form_of_call(text: &str, places: &[&Found]) -> bool {
    let arguments = |place: &&Found| text[place.at.clone()].split_once('(').map(|(_, arguments)| arguments);
    let mut forms = places.iter().filter_map(arguments);
    places.len() > 1 && forms.next().is_some_and(|first| forms.any(|other| other != first))
}

fn kind_of(place: &Found) -> NameKind {
    let name = &place.spelling.name;
    match (place.spelling.kind, place.noun) {
        (NameKind::Other | NameKind::Variable, Some(Noun::Gate)) => NameKind::Gate,
        (NameKind::Other, Some(Noun::Feature)) if !name.contains(['.', ':', '/']) => NameKind::Gate,
        (NameKind::Other, Some(Noun::Metric)) if name.contains(['_', '.']) => NameKind::Metric,
        (NameKind::Other, Some(Noun::Variable)) => NameKind::Variable,
        (NameKind::Other | NameKind::Metric, Some(Noun::Function)) => NameKind::Function,
        (kind, _) => kind,
    }
}

fn is_certain(place: &Found, has_event: bool) -> bool {
    let is_called_so = place.noun.is_some_and(|noun| noun != Noun::Thing);
    let name = &place.spelling.name;
    match place.spelling.shape {
        Shape::Clear => true,
        Shape::CodeWord => is_called_so || has_event,
        Shape::Doubtful => is_called_so || (has_event && (place.spelling.is_long() || name.contains(['.', '#']))),
    }
}
