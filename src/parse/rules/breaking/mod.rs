//! Whether a note that its authors did not mark may break something. The first rule that holds for any claim decides.

mod altered;
mod case;
mod defaults;
mod major;
mod stricter;
mod support;
mod surroundings;
mod withdrawn;

use self::case::Case;
use super::{Passage, Risk};
use crate::model::{Evidence, Kind, Note, Question, Rule, Stage};
use crate::parse::claims::lexicon::Act;
use crate::parse::claims::{Claim, Origin};

struct BreakRule {
    rule: Rule,
    /// The rule is tried for notes of this risk or a higher one.
    applies_from: Risk,
    holds: fn(&Case) -> bool,
}

static RULES: &[&BreakRule] = &[
    &support::SUPPORT_DROPPED,
    &support::MINIMUM_RAISED,
    &withdrawn::REMOVED,
    &withdrawn::DEPRECATED_REMOVED,
    &defaults::DEFAULT_CHANGED,
    &withdrawn::RENAMED,
    &withdrawn::MADE_PRIVATE,
    &withdrawn::MOVED,
    &withdrawn::REPLACED,
    &withdrawn::NO_LONGER_OFFERED,
    &stricter::NOW_REFUSED,
    &stricter::NOW_REQUIRED,
    &stricter::REQUIRED_ARGUMENT_ADDED,
    &altered::SIGNATURE_CHANGED,
    &altered::TYPE_CHANGED,
    &altered::FORMAT_CHANGED,
    &altered::SWAPPED,
    &withdrawn::NO_LONGER_DONE,
    &stricter::USERS_MUST_ADAPT,
    &stricter::ADVICE_GIVEN,
    &stricter::WAY_BACK_GIVEN,
    &major::CHANGED_IN_MAJOR,
    &surroundings::UNDER_REMOVED,
    &surroundings::UNDER_CAUTION,
    &surroundings::TAGGED_CHANGE,
    &surroundings::REWORKED_IN_MAJOR,
];

/// All rules, in the order in which they are tried.
#[cfg(test)]
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    RULES
        .iter()
        .map(|entry| &entry.rule)
        .chain([&surroundings::UNDER_BREAKING_PARENT, &surroundings::COUNTED_IN_OPENING])
}

/// `ended` is a claim by which a name is removed or renamed. That is a break, so the two answers always agree.
pub fn decide(passage: &Passage, ended: Option<(&Claim, Stage)>) -> Option<Evidence> {
    let by_name = || {
        let (claim, stage) = ended?;
        let entry = if stage == Stage::Removed { &withdrawn::REMOVED } else { &withdrawn::RENAMED };
        Some(evidence(&entry.rule, &Case { passage, claim }))
    };
    let by_parent = || {
        let parent =
            passage.reading.parent.as_deref().filter(|_| passage.risk >= Risk::Change && !passage.deprecates)?;
        let found = first_that_holds(&Passage { risk: Risk::Change, ..Passage::new(parent, Kind::Change) })?;
        Some(Evidence { rule: &surroundings::UNDER_BREAKING_PARENT, ..found })
    };
    first_that_holds(passage).or_else(by_name).or_else(by_parent)
}

/// Marks the notes that a release's opening counts as breaking, where it is plain which they are.
pub fn mark_counted<'a>(mut opening: impl Iterator<Item = &'a str>, notes: &mut [Note]) {
    // The sentence that counts them may be a note itself.
    let in_note =
        || notes.first().filter(|note| note.action_required).and_then(|note| surroundings::count_of_breaks(&note.text));
    let Some(count) = opening.find_map(surroundings::count_of_breaks).or_else(in_note) else { return };
    let may_be_meant =
        |note: &Note| matches!(note.kind, Kind::Removal | Kind::Change | Kind::ApiChange) && !note.action_required;
    let marked = notes.iter().skip(1).filter(|note| note.action_required).count();
    if marked + notes.iter().filter(|note| may_be_meant(note)).count() > count {
        return;
    }
    for note in notes.iter_mut().filter(|note| may_be_meant(note) && !note.breaking) {
        let words = crate::model::counted(count, "breaking change");
        note.breaking = true;
        note.evidence.push(surroundings::COUNTED_IN_OPENING.evidence(Question::Breaking, words));
    }
}

fn first_that_holds(passage: &Passage) -> Option<Evidence> {
    let is_told = |claim: &&Claim| !matches!(claim.origin, Origin::Adjective | Origin::Feature);
    // A fix or an addition is read for what else the note says, and a tag for what it stands before.
    let may_tell = |claim: &&Claim| {
        !matches!(claim.act, Act::Fix | Act::Document | Act::Improve)
            || claim.says.no_longer
            || !passage.reading.source.tag.is_empty()
    };
    let cases = || passage.reading.claims.iter().filter(is_told).filter(may_tell).map(|claim| Case { passage, claim });
    cases().next()?;
    let mut rules = RULES.iter().filter(|entry| entry.applies_from <= passage.risk);
    rules.find_map(|entry| Some(evidence(&entry.rule, &cases().find(entry.holds)?)))
}

/// Where a heading, a tag or a parent item gave the verb, those are the words that decided.
fn evidence(rule: &'static Rule, case: &Case) -> Evidence {
    let is = |entry: &BreakRule| std::ptr::eq(rule, &entry.rule);
    let is_above = case.origin == Origin::LeadIn && case.passage.reading.parent.is_some();
    let (rule, words) = match (case.removal_label(), &case.lead_in) {
        (Some(label), _) if case.origin == Origin::Heading || is(&surroundings::UNDER_REMOVED) => {
            (&surroundings::UNDER_REMOVED.rule, label)
        }
        (_, Some(lead_in)) => (if is_above { &surroundings::UNDER_BREAKING_PARENT } else { rule }, &**lead_in),
        _ if is(&surroundings::UNDER_CAUTION) => (rule, case.caution_label().unwrap_or_default()),
        _ if is(&surroundings::TAGGED_CHANGE) => (rule, case.passage.reading.source.tag),
        _ => (rule, case.quote()),
    };
    rule.evidence(Question::Breaking, &words[..words.floor_char_boundary(200)])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::model::SourceFile;
    use crate::parse::{Vocabulary, parse};

    proptest! {
        /// Any order of cue words and marks must give a quotation or nothing, and no panic.
        #[test]
        fn quotes_are_the_notes_own_words(picks in prop::collection::vec(any::<prop::sample::Index>(), 1..14)) {
            let examples = super::rules().flat_map(|rule| rule.examples.iter().chain(rule.counter_examples));
            let pool: Vec<_> = examples.flat_map(|example| example.split_whitespace()).chain(["(", ")", ",", "é:", "→"]).collect();
            let text = picks.iter().map(|pick| *pick.get(&pool)).collect::<Vec<_>>().join(" ");
            let text = format!("## 2.0.0\n\n### Changed\n\n- {text}");
            let file = SourceFile { path: "CHANGELOG.md".into(), is_changelog: true, text, ..Default::default() };
            let document = parse(&file, &Vocabulary::default()).unwrap();
            for note in document.releases.iter().flat_map(|release| &release.notes) {
                if let Some(reason) = note.reason().filter(|_| !note.action_required) {
                    let bare = file.text.replace('`', "");
                    prop_assert!(!reason.words.is_empty() && reason.words.split(' ').all(|word| bare.contains(word)));
                }
            }
        }
    }

    #[test]
    fn examples_hold() {
        crate::parse::rules::assert_examples_hold(super::rules());
    }
}
