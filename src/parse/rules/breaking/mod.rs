//! Whether a note that its authors did not mark may break something.
//!
//! `words` cuts the text and classes each word by `lexicon`, and `sentences` keeps the main clauses. Each rule of
//! `WORD_RULES` then looks around its cue words with `grammar`. `setting` adds what headings and parent items say.

mod altered;
mod defaults;
mod grammar;
mod major;
mod quotes;
mod sentences;
mod setting;
mod stricter;
mod support;
mod withdrawn;
mod words;

use std::ops::Range;
use std::sync::LazyLock;

use smallvec::SmallVec;

use self::grammar::{Cue, Phrase};
use self::words::{End, Word, classes_in};
use super::Statement;
use super::lexicon::for_breaking::{Classes, DEPRECATE, FRAMED, IN_FEATURE, IN_FIX, NEW};
use super::scan::Scan;
use crate::model::{Evidence, Kind, Question, Rule};

/// A rule that goes by a note's own words.
struct WordRule {
    rule: Rule,
    reach: Reach,
    /// `find` is tried at each word of these classes.
    cues: Classes,
    /// The words that show a break, if they do.
    find: fn(Cue) -> Option<Phrase>,
}

/// The notes in which a rule is believed. Each is a part of the one before, and the surer a sign, the wider its reach.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// Also among notes on tests, documents and dependencies.
    Everywhere,
    /// Also among refactorings and other upkeep.
    Upkeep,
    /// Notes about the product, fixes included.
    Product,
    /// Those that are no fixes.
    Changes,
    /// Those in a major step.
    MajorSteps,
}

impl Reach {
    fn rules(self) -> impl Iterator<Item = &'static WordRule> {
        WORD_RULES.iter().copied().filter(move |entry| entry.reach <= self)
    }

    /// The cues of all its rules.
    fn cues(self) -> Classes {
        static CUES: LazyLock<[Classes; 5]> = LazyLock::new(|| {
            let all = [Reach::Everywhere, Reach::Upkeep, Reach::Product, Reach::Changes, Reach::MajorSteps];
            all.map(|reach| reach.rules().fold(Classes::NONE, |cues, entry| cues | entry.cues))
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
    let by_setting = [
        &setting::UNDER_REMOVED,
        &setting::TAGGED_CHANGE,
        &setting::UNDER_BREAKING_PARENT,
        &setting::REWORKED_IN_MAJOR,
    ];
    WORD_RULES.iter().map(|entry| &entry.rule).chain(by_setting)
}

pub fn decide(statement: &Statement) -> Option<Evidence> {
    // Large projects list thousands of dependencies as "example.org/spool: v1.2 → v1.3", which has no word to read.
    let is_word = |chunk: &str| chunk.bytes().all(|byte| byte.is_ascii_alphabetic());
    if statement.kind == Kind::Dependency && !statement.text.split_ascii_whitespace().any(is_word) {
        return None;
    }
    let words = words::cut(statement.scan);
    let place = setting::place(statement, &words);
    if !classes_in(&words).has(place.cues()) && !setting::may_decide(statement) {
        return None;
    }
    let stated = sentences::main_clauses(&words);
    let evidence = judge(statement, &stated, place)?;
    // Headings can only take a sign away, so they are read for the few notes that have one.
    let by_headings = setting::place_by_headings(statement);
    if by_headings < place { judge(statement, &stated, by_headings) } else { Some(evidence) }
}

fn judge(statement: &Statement, stated: &[Word], place: Reach) -> Option<Evidence> {
    let (rule, words) = match first_sign(stated, place, statement.kind) {
        Some((rule, span)) => (rule, &statement.text[span]),
        None if place >= Reach::Changes => by_setting(statement, stated, place)?,
        None => return None,
    };
    Some(Evidence { question: Question::Breaking, rule, words: words.into() })
}

/// The rules for a note whose own words decide nothing.
fn by_setting<'a>(statement: &'a Statement, stated: &[Word], place: Reach) -> Option<(&'static Rule, &'a str)> {
    let opening = each_sentence(stated).next()?;
    if let Some(heading) = setting::removal_heading(statement, opening) {
        return Some((&setting::UNDER_REMOVED, heading));
    }
    if setting::is_tagged_change(statement, opening) {
        return Some((&setting::TAGGED_CHANGE, statement.tag));
    }
    if let Some(parent) = statement.parent.filter(|_| statement.kind != Kind::Deprecation) {
        let stated = sentences::main_clauses(&words::cut(&Scan::of_plain(parent)));
        if let Some((_, span)) = first_sign(&stated, Reach::Changes, statement.kind) {
            return Some((&setting::UNDER_BREAKING_PARENT, &parent[span]));
        }
    }
    if place < Reach::MajorSteps {
        return None;
    }
    // A label such as "PowerShell:" says where something changed, and not what.
    let told = each_sentence(stated).find(|sentence| sentence.last().is_some_and(|word| word.end != End::Colon));
    let span = setting::reworked_thing(statement, told.unwrap_or(opening))?;
    Some((&setting::REWORKED_IN_MAJOR, &statement.text[span]))
}

fn each_sentence(words: &[Word]) -> impl Iterator<Item = &[Word]> {
    words.split_inclusive(|word| word.end != End::None)
}

/// The first rule that reaches this place and holds in some sentence, with the span of text that it went by.
fn first_sign(words: &[Word], place: Reach, kind: Kind) -> Option<(&'static Rule, Range<usize>)> {
    let classes = classes_in(words)
        | match kind {
            Kind::Deprecation => DEPRECATE,
            Kind::Feature => NEW | IN_FEATURE,
            _ => Classes::NONE,
        };
    let classes = if place < Reach::Changes { classes | IN_FIX } else { classes };
    let (wanted, mut present, mut cues) = (place.cues(), Classes::NONE, SmallVec::<[_; 16]>::new());
    for sentence in each_sentence(words) {
        for (at, word) in sentence.iter().enumerate().filter(|(_, word)| word.is(wanted) && !word.is(FRAMED)) {
            present |= word.classes;
            cues.push((sentence, at));
        }
    }
    cues.first()?;
    place.rules().filter(|entry| present.has(entry.cues)).find_map(|entry| {
        cues.iter().filter(|(sentence, at)| sentence[*at].is(entry.cues)).find_map(|&(sentence, at)| {
            let quote = (entry.find)(Cue { note: &classes, sentence, at })?;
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
