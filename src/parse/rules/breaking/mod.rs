//! Whether a note that its authors did not mark may break something.
//!
//! 1. `words` gives each word its classes from the lexicon, such as `REMOVE` for "dropped".
//! 2. `surroundings` rates the note's [`Risk`] by its kind, labels and version. That decides which rules apply.
//! 3. `sentences` keeps the main clauses.
//! 4. Each rule of `WORD_RULES` looks around its cue words, with the questions in `grammar`.
//! 5. If none holds, `surroundings` has rules that go by headings and parent items.

mod altered;
mod defaults;
mod grammar;
mod major;
mod quotes;
mod sentences;
mod stricter;
mod support;
mod surroundings;
mod withdrawn;
mod words;

use std::ops::Range;
use std::sync::LazyLock;

use smallvec::SmallVec;

use self::grammar::{Cue, Phrase};
use self::words::{End, Word, classes_in, each_sentence};
use super::Statement;
use super::lexicon::for_breaking::{BACKGROUND, Classes, DEPRECATE, IN_FEATURE, IN_FIX, NEW};
use super::scan::Scan;
use crate::model::{Evidence, Kind, Question, Rule};

/// A rule that goes by a note's own words.
struct WordRule {
    rule: Rule,
    /// The rule is tried for notes of this risk or a higher one.
    applies_from: Risk,
    /// `find` is tried at each word of these classes.
    cues: Classes,
    /// The words to quote as the reason, if the rule holds at this cue.
    find: fn(Cue) -> Option<Phrase>,
}

/// How likely a note is to break something, before its words are read. The lower that is, the surer a rule must be:
/// "Drop Python 3.8" counts even among dependencies, but "Remove the spooler" only in a major step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Risk {
    /// It is about tests, documents or dependencies.
    OutsideProduct,
    /// It is a refactoring or other upkeep.
    Chore,
    /// It is a fix, or opens with a verb such as "Add".
    Fix,
    Change,
    /// It is a change in a release such as 2.0.0 or 0.4.0.
    MajorStep,
}

impl Risk {
    /// The rules that apply to a note of this risk.
    fn rules(self) -> impl Iterator<Item = &'static WordRule> {
        WORD_RULES.iter().copied().filter(move |entry| entry.applies_from <= self)
    }

    /// The cues of all its rules.
    fn cues(self) -> Classes {
        static CUES: LazyLock<[Classes; 5]> = LazyLock::new(|| {
            let all = [Risk::OutsideProduct, Risk::Chore, Risk::Fix, Risk::Change, Risk::MajorStep];
            all.map(|risk| risk.rules().fold(Classes::NONE, |cues, entry| cues | entry.cues))
        });
        CUES[self as usize]
    }
}

/// The first rule that holds decides.
static WORD_RULES: &[&WordRule] = &[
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
];

/// All rules, in the order in which they are tried.
#[cfg(test)]
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    let by_surroundings = [
        &surroundings::UNDER_REMOVED,
        &surroundings::TAGGED_CHANGE,
        &surroundings::UNDER_BREAKING_PARENT,
        &surroundings::REWORKED_IN_MAJOR,
    ];
    WORD_RULES.iter().map(|entry| &entry.rule).chain(by_surroundings)
}

pub fn decide(statement: &Statement) -> Option<Evidence> {
    // Large projects list thousands of dependencies as "example.org/spool: v1.2 → v1.3", which has no word to read.
    let is_word = |chunk: &str| chunk.bytes().all(|byte| byte.is_ascii_alphabetic());
    if statement.kind == Kind::Dependency && !statement.text.split_ascii_whitespace().any(is_word) {
        return None;
    }
    let words = words::split(statement.scan);
    let risk = surroundings::risk_of(statement, &words);
    if !classes_in(&words).has(risk.cues()) && !surroundings::may_decide(statement) {
        return None;
    }
    let main_words = sentences::main_clauses(&words);
    let evidence = apply_rules(statement, &main_words, risk)?;
    // A heading can only lower the risk, so headings are read only for the few notes in which a rule held.
    let by_headings = surroundings::risk_by_headings(statement);
    if by_headings < risk { apply_rules(statement, &main_words, by_headings) } else { Some(evidence) }
}

fn apply_rules(statement: &Statement, main_words: &[Word], risk: Risk) -> Option<Evidence> {
    let (rule, words) = match first_word_rule(main_words, risk, statement.kind) {
        Some((rule, span)) => (rule, &statement.text[span]),
        None if risk >= Risk::Change => by_surroundings(statement, main_words, risk)?,
        None => return None,
    };
    Some(Evidence { question: Question::Breaking, rule, words: words.into() })
}

/// The rules for a note whose own words decide nothing.
fn by_surroundings<'a>(statement: &'a Statement, main_words: &[Word], risk: Risk) -> Option<(&'static Rule, &'a str)> {
    let opening = each_sentence(main_words).next()?;
    if let Some(heading) = surroundings::removal_heading(statement, opening) {
        return Some((&surroundings::UNDER_REMOVED, heading));
    }
    if surroundings::is_tagged_change(statement, opening) {
        return Some((&surroundings::TAGGED_CHANGE, statement.tag));
    }
    if let Some(parent) = statement.parent.filter(|_| statement.kind != Kind::Deprecation) {
        let main_words = sentences::main_clauses(&words::split(&Scan::of_plain(parent)));
        if let Some((_, span)) = first_word_rule(&main_words, Risk::Change, statement.kind) {
            return Some((&surroundings::UNDER_BREAKING_PARENT, &parent[span]));
        }
    }
    if risk < Risk::MajorStep {
        return None;
    }
    // A label such as "PowerShell:" says where something changed, and not what.
    let told = each_sentence(main_words).find(|sentence| sentence.last().is_some_and(|word| word.end != End::Colon));
    let span = surroundings::reworked_thing(statement, told.unwrap_or(opening))?;
    Some((&surroundings::REWORKED_IN_MAJOR, &statement.text[span]))
}

/// The first rule that holds in some sentence, with the span of text that it went by.
fn first_word_rule(words: &[Word], risk: Risk, kind: Kind) -> Option<(&'static Rule, Range<usize>)> {
    let (wanted, mut present, mut cues) = (risk.cues(), Classes::NONE, SmallVec::<[_; 16]>::new());
    for sentence in each_sentence(words) {
        for (at, word) in sentence.iter().enumerate().filter(|(_, word)| word.is(wanted) && !word.is(BACKGROUND)) {
            present |= word.classes;
            cues.push((sentence, at));
        }
    }
    if cues.is_empty() {
        return None;
    }
    let of_kind = match kind {
        Kind::Deprecation => DEPRECATE,
        Kind::Feature => NEW | IN_FEATURE,
        _ => Classes::NONE,
    };
    let note = classes_in(words) | of_kind | if risk < Risk::Change { IN_FIX } else { Classes::NONE };
    risk.rules().filter(|entry| present.has(entry.cues)).find_map(|entry| {
        cues.iter().filter(|(sentence, at)| sentence[*at].is(entry.cues)).find_map(|&(sentence, at)| {
            let quote = (entry.find)(Cue { note: &note, sentence, at })?;
            Some((&entry.rule, quotes::span_of(sentence, quote)))
        })
    })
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
