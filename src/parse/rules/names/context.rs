//! What a name takes from outside its own clause: from its parent item, its heading, or the feature that it guards.

use super::find::{self, Candidate};
use super::findings::{Findings, NameClaim, Source};
use super::targets::Role;
use super::tokens::Tokens;
use super::verbs::Claim;
use super::{Statement, clauses};
use crate::model::{Kind, NameKind, is_among};
use crate::parse::rules::lexicon::for_names::{Act, Noun, Word};
use crate::parse::rules::lexicon::meaning_of;
use crate::parse::rules::scan::Scan;

/// A parent is read again for each of its items, so only this many bytes at its end are read.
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
        let candidates = find::names(&scan);
        let announced = clauses::read(&Tokens::new(&scan, &candidates), &candidates, statement.version).announced;
        announced.iter().for_each(|claim| findings.add_claim_for(&names, claim, Role::Target, Source::Verb));
        if !announced.is_empty() {
            return;
        }
    }
    let headings = statement.headings.iter().rev().map(|heading| &**heading);
    let labels = std::iter::once(statement.tag).chain(statement.parent).chain(headings);
    if let Some([only]) = labels.map(claims_of_label).find(|claims| !claims.is_empty()).as_deref() {
        findings.add_claim_for(&names, only, Role::Target, Source::Heading);
    }
}

/// One for "Removed metrics", and two for "Deprecations and removals", which does not tell which it is.
fn claims_of_label(label: &str) -> Vec<Claim<'_>> {
    // "Beta 2" is a prerelease.
    if crate::model::words(label).nth(LONGEST_LABEL).is_some() || label.contains(|c: char| c.is_ascii_digit()) {
        return Vec::new();
    }
    let claim = |word: &str| {
        let act = match (meaning_of(word), word.to_ascii_lowercase().trim_end_matches('s')) {
            (Word::Level(level), _) => return Some(Claim { level: Some(level), ..Claim::new(Act::Be, label) }),
            (Word::Verb(act @ (Act::Add | Act::Remove | Act::Deprecate | Act::Rename), _), _) => act,
            (_, "changed") => Act::Change,
            (_, "removal") => Act::Remove,
            (_, "deprecation") => Act::Deprecate,
            (_, "addition") => Act::Add,
            _ => return None,
        };
        Some(Claim::new(act, label))
    };
    let claims: Vec<Claim> = crate::model::words(label).filter_map(claim).collect();
    let is_new =
        claims.is_empty() && crate::model::words(label).next().is_some_and(|word| word.eq_ignore_ascii_case("new"));
    if is_new && !label.to_ascii_lowercase().contains("contributor") {
        vec![Claim::new(Act::Add, label)]
    } else {
        claims
    }
}

/// Drops the arrows of a note about conversions, where "`a` -> `b`" leaves both names as they are.
pub fn drop_conversions(findings: &mut Findings, statement: &Statement) {
    let is_arrow = |said: &NameClaim| said.claim.act == Act::Arrow;
    if !findings.claims.iter().any(is_arrow) {
        return;
    }
    let heading = statement.headings.last().map(|heading| &**heading);
    let texts = [Some(statement.text), statement.parent.map(end_of_parent), heading];
    let all_words = || texts.into_iter().flatten().flat_map(crate::model::words);
    let is_renaming = |word: &str| matches!(meaning_of(word), Word::Verb(Act::Rename, _));
    if all_words().any(|word| is_among(word, CONVERSIONS)) && !all_words().any(is_renaming) {
        findings.claims.retain(|said| !is_arrow(said));
    }
}

fn end_of_parent(parent: &str) -> &str {
    &parent[parent.floor_char_boundary(parent.len().saturating_sub(LONGEST_PARENT))..]
}

/// Gives a note's only gate the one level that the note or its heading speaks of.
pub fn add_level_of_feature<'a>(findings: &mut Findings<'a>, candidates: &[Candidate], statement: &Statement<'a>) {
    let is_gate =
        |name: &usize| candidates[*name].noun == Some(Noun::Gate) || candidates[*name].spelling.kind == NameKind::Gate;
    let mut gates = (0..candidates.len()).filter(is_gate);
    let Some(gate) = gates.next().filter(|_| !matches!(statement.kind, Kind::Fix | Kind::KnownIssue)) else { return };
    if gates.any(|other| candidates[other].spelling.name != candidates[gate].spelling.name) {
        return;
    }
    if findings.levels.is_empty()
        && let Some([only]) = statement.headings.last().map(|heading| claims_of_label(heading)).as_deref()
    {
        findings.levels.extend(only.level.map(|level| (level, only.words)));
    }
    if let Some((level, words)) = findings.levels.first().copied()
        && findings.levels.iter().all(|(other, _)| *other == level)
    {
        let claim = Claim { level: Some(level), ..Claim::new(Act::Be, words) };
        findings.add_claim_for(&[gate], &claim, Role::Target, Source::Feature);
    }
}
