//! What a name takes from outside its own clause: from its parent item, its heading, or the feature that it guards.

use super::find::{self, Found};
use super::findings::{Findings, Said, Source};
use super::targets::Role;
use super::tokens::Tokens;
use super::verbs::Saying;
use super::{Statement, clauses};
use crate::model::{Kind, NameKind, is_among};
use crate::parse::rules::lexicon::for_names::{Act, Noun, Word};
use crate::parse::rules::lexicon::meaning_of;
use crate::parse::rules::scan::Scan;

/// A parent is read once for each of its items, so only its end is.
const LONGEST_PARENT: usize = 400;
/// More words than this make a title, which is no label for the notes below.
const LONGEST_LABEL: usize = 5;

/// "Convert" is not among them, since "please convert to these metrics:" leads to new names.
#[rustfmt::skip]
const CONVERSIONS: &[&str] = &[
    "conversion", "conversions", "converts", "convertible", "cast", "casts", "coercion",
    "coercions", "impl", "impls", "tryfrom", "tryinto",
];

/// Gives the names that open a note with no verb what its parent item or its heading says.
pub fn add_lead_in<'a>(findings: &mut Findings<'a>, statement: &Statement<'a>) {
    let names = std::mem::take(&mut findings.opening);
    if names.is_empty() {
        return;
    }
    if let Some(parent) = statement.parent.map(end_of_parent) {
        let scan = Scan::of_plain(parent);
        let found = find::names(&scan);
        let announced = clauses::read(&Tokens::new(&scan, &found), &found, statement.version).announced;
        announced.iter().for_each(|saying| findings.say_of(&names, saying, Role::Target, Source::Verb));
        if !announced.is_empty() {
            return;
        }
    }
    let headings = statement.headings.iter().rev().map(|heading| &**heading);
    let labels = std::iter::once(statement.tag).chain(statement.parent).chain(headings);
    if let Some([only]) = labels.map(sayings_of_label).find(|sayings| !sayings.is_empty()).as_deref() {
        findings.say_of(&names, only, Role::Target, Source::Heading);
    }
}

/// One for "Removed metrics", and two for "Deprecations and removals", which does not tell which it is.
fn sayings_of_label(label: &str) -> Vec<Saying<'_>> {
    // "Beta 2" is a prerelease.
    if crate::model::words(label).nth(LONGEST_LABEL).is_some() || label.contains(|c: char| c.is_ascii_digit()) {
        return Vec::new();
    }
    let saying = |word: &str| {
        let act = match (meaning_of(word), word.to_ascii_lowercase().trim_end_matches('s')) {
            (Word::Level(level), _) => return Some(Saying { level: Some(level), ..Saying::new(Act::Be, label) }),
            (Word::Verb(act @ (Act::Add | Act::Remove | Act::Deprecate | Act::Rename), _), _) => act,
            (_, "changed") => Act::Change,
            (_, "removal") => Act::Remove,
            (_, "deprecation") => Act::Deprecate,
            (_, "addition") => Act::Add,
            _ => return None,
        };
        Some(Saying::new(act, label))
    };
    let sayings: Vec<Saying> = crate::model::words(label).filter_map(saying).collect();
    let is_new =
        sayings.is_empty() && crate::model::words(label).next().is_some_and(|word| word.eq_ignore_ascii_case("new"));
    if is_new && !label.to_ascii_lowercase().contains("contributor") {
        vec![Saying::new(Act::Add, label)]
    } else {
        sayings
    }
}

/// Drops the arrows of a note about conversions, where "`a` -> `b`" leaves both names as they are.
pub fn drop_conversions(findings: &mut Findings, statement: &Statement) {
    let is_arrow = |said: &Said| said.saying.act == Act::Point;
    if !findings.said.iter().any(is_arrow) {
        return;
    }
    let heading = statement.headings.last().map(|heading| &**heading);
    let texts = [Some(statement.text), statement.parent.map(end_of_parent), heading];
    let all_words = || texts.into_iter().flatten().flat_map(crate::model::words);
    let is_renaming = |word: &str| matches!(meaning_of(word), Word::Verb(Act::Rename, _));
    if all_words().any(|word| is_among(word, CONVERSIONS)) && !all_words().any(is_renaming) {
        findings.said.retain(|said| !is_arrow(said));
    }
}

fn end_of_parent(parent: &str) -> &str {
    &parent[parent.floor_char_boundary(parent.len().saturating_sub(LONGEST_PARENT))..]
}

/// Gives a note's only gate the one level that the note or its heading speaks of.
pub fn add_level_of_feature<'a>(findings: &mut Findings<'a>, found: &[Found], statement: &Statement<'a>) {
    let is_gate = |name: &usize| found[*name].noun == Some(Noun::Gate) || found[*name].spelling.kind == NameKind::Gate;
    let mut gates = (0..found.len()).filter(is_gate);
    let Some(gate) = gates.next().filter(|_| !matches!(statement.kind, Kind::Fix | Kind::KnownIssue)) else { return };
    if gates.any(|other| found[other].spelling.name != found[gate].spelling.name) {
        return;
    }
    if findings.levels.is_empty()
        && let Some([only]) = statement.headings.last().map(|heading| sayings_of_label(heading)).as_deref()
    {
        findings.levels.extend(only.level.map(|level| (level, only.words)));
    }
    if let Some((level, words)) = findings.levels.first().copied()
        && findings.levels.iter().all(|(other, _)| *other == level)
    {
        let saying = Saying { level: Some(level), ..Saying::new(Act::Be, words) };
        findings.say_of(&[gate], &saying, Role::Target, Source::Feature);
    }
}
