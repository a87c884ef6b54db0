//! The names in a note, and what it says happens to each.
//!
//! Take "Removed the `--spool` flag":
//!
//! 1. `find` gives the candidates for names: `--spool`. Most notes have none, and are done.
//! 2. `tokens` makes a row of the note: a verb, an article, a name and a noun.
//! 3. `clauses` finds the claim that each verb makes, and of which names: `Act::Remove`, now, of `--spool`.
//! 4. `context` adds the claims of parent items and headings.
//! 5. The rules of `table` turn each claim into an event: `Stage::Removed`.

mod case;
mod clauses;
mod context;
mod find;
mod findings;
mod hyphenated;
mod noun_groups;
mod phrases;
mod predicates;
mod spelling;
mod table;
mod targets;
mod tokens;
mod verbs;

use compact_str::CompactString;

use self::case::Case;
use self::find::Candidate;
use self::findings::{NameClaim, Source};
use self::spelling::Shape;
use self::table::RULES;
use self::tokens::Tokens;
use super::Statement;
use super::lexicon::for_names::{Noun, Word};
use super::lexicon::meaning_of;
use crate::model::{Event, Kind, Mention, NameKind, Question, Stage};

const LONGEST_EVIDENCE: usize = 160;

#[cfg(test)]
pub fn rules() -> impl Iterator<Item = &'static crate::model::Rule> {
    RULES.iter().map(|entry| &entry.rule)
}

/// The form that a name is known by: `--size` for `--size=4`.
pub fn normal_spelling(written: &str) -> Option<CompactString> {
    spelling::read(written, true).map(|spelling| spelling.name)
}

/// Sorted by name. A name has two mentions where the note gives it both a level and an end,
/// as in "is GA and will be removed".
pub fn mentions(statement: &Statement) -> Vec<Mention> {
    let Statement { text, scan, .. } = *statement;
    if statement.kind == Kind::Dependency && !is_promotion(text) {
        return Vec::new();
    }
    let mut candidates = find::names(scan);
    hyphenated::add_names(&mut candidates, statement);
    if candidates.is_empty() {
        return Vec::new();
    }
    let mut tokens = Tokens::new(scan, &candidates);
    tokens.drop_unrelated_sentences();
    let mut findings = clauses::read(&tokens, &candidates, statement.version);
    for (name, noun) in &findings.nouns {
        candidates[*name].set_noun(*noun);
    }
    context::add_lead_in(&mut findings, statement);
    context::drop_conversions(&mut findings, statement);
    context::add_level_of_feature(&mut findings, &candidates, statement);

    let spelt = |name: usize| &candidates[name].spelling.name;
    let mut events: Vec<(&NameClaim, Event)> = findings
        .claims
        .iter()
        .filter_map(|said| Some((said, decide(said, &candidates[said.name], statement)?)))
        .collect();
    events.sort_by_key(|(said, _)| spelt(said.name));
    let mut places: Vec<&Candidate> = candidates.iter().collect();
    places.sort_by_key(|place| &place.spelling.name);

    let (mut mentions, mut events) = (Vec::with_capacity(places.len()), &events[..]);
    for same in places.chunk_by(|a, b| a.spelling.name == b.spelling.name) {
        let name = &same[0].spelling.name;
        let own = events.split_off(..events.partition_point(|(said, _)| spelt(said.name) == name)).unwrap_or(&[]);
        let (level, mut end) = strongest_events(own);
        if let Some(end) = end.as_mut().filter(|_| is_one_form_of_call(text, same)) {
            (end.stage, end.due) = (Stage::Changed, None);
        }
        let has_event = level.is_some() || end.is_some();
        let mention = |event| Mention {
            name: name.clone(),
            kind: same.iter().map(|place| kind_of(place)).min().unwrap_or(NameKind::Other),
            is_certain: same.iter().any(|place| is_certain(place, has_event)),
            is_remedy: false,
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

fn decide(said: &NameClaim, name: &Candidate, statement: &Statement) -> Option<Event> {
    let (kind, release) = (statement.kind, statement.version);
    let case = Case { claim: &said.claim, role: said.role, source: said.source, name, kind, release };
    let (entry, stage) = RULES.iter().find_map(|entry| Some((entry, (entry.stage)(&case)?)))?;
    // An API version has the level that its name says: "promote `batch/v1beta1` to GA" does not make it stable.
    if name.spelling.kind == NameKind::ApiVersion && matches!(stage, Stage::Alpha | Stage::Beta | Stage::Stable) {
        let own = [Stage::Alpha, Stage::Beta].into_iter().find(|level| name.spelling.name.contains(level.key()));
        (own.unwrap_or(Stage::Stable) == stage).then_some(())?;
    }
    let words = said.claim.words;
    Some(Event {
        stage,
        due: said.claim.due.clone().filter(|_| stage == Stage::Deprecated),
        is_return: entry.is_return,
        said: std::sync::Arc::new(crate::model::Statement {
            evidence: entry.rule.evidence(Question::Name, &words[..words.floor_char_boundary(LONGEST_EVIDENCE)]),
            sentence: statement.text.lines().find(|line| line.contains(&*name.spelling.name)).unwrap_or(words).into(),
            successor: None,
            scopes: Vec::new(),
            exceptions: Vec::new(),
        }),
    })
}

/// Of one name's events in one note, the strongest addition or level, and the strongest change or end.
fn strongest_events(events: &[(&NameClaim, Event)]) -> (Option<Event>, Option<Event>) {
    let ends = events.iter().rev().map(|(_, event)| event).filter(|event| event.stage > Stage::Stable);
    let end = ends.max_by_key(|event| (event.stage, event.due.is_some()));
    // "Deprecated the alpha gate" does not make it alpha.
    let is_kept = |(said, event): &&(&NameClaim, Event)| match end.map(|end| end.stage) {
        None | Some(Stage::Changed) => true,
        Some(Stage::Removed) => false,
        Some(_) => event.stage == Stage::Stable || (event.stage != Stage::Added && said.source == Source::Verb),
    };
    let levels = events.iter().rev().filter(|(_, event)| event.stage <= Stage::Stable).filter(is_kept);
    let level =
        levels.max_by_key(|(said, event)| (event.stage != Stage::Added, said.source == Source::Verb, event.stage));
    // "`A` is beta and on by default" is only a promotion, but "the beta gate `A` is on by default" is also a change.
    match (level, end) {
        (Some((said, level)), Some(end)) if end.stage == Stage::Changed && said.source != Source::Adjective => {
            (Some(level.clone()), None)
        }
        _ => (level.map(|(_, level)| level.clone()), end.cloned()),
    }
}

/// In "deprecate `send(body, code)`, use `send(code, body)`" the function stays.
fn is_one_form_of_call(text: &str, places: &[&Candidate]) -> bool {
    let arguments = |place: &&Candidate| text[place.at.clone()].split_once('(').map(|(_, arguments)| arguments);
    let mut forms = places.iter().filter_map(arguments);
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
        (kind, _) => kind,
    }
}

/// Whether it is surely a name. `Spool` outside code font may be a product, until the note calls it a class.
fn is_certain(place: &Candidate, has_event: bool) -> bool {
    let is_called_so = place.noun.is_some_and(|noun| noun != Noun::Thing);
    let name = &place.spelling.name;
    match place.spelling.shape {
        Shape::Clear => true,
        Shape::CodeWord => is_called_so || has_event,
        Shape::Doubtful => is_called_so || (has_event && (place.spelling.is_long() || name.contains(['.', '#']))),
    }
}
