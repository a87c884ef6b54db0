//! Whether the authors say that a note needs action. The table is `marks` and then `phrases`, and this file applies it.

mod entry;
mod marks;
mod occurrence;
mod pattern;
mod phrases;

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use compact_str::CompactString;
pub use entry::Heading;
use entry::Test;
use marks::MARKS;
use occurrence::Occurrence;
use pattern::Pattern;
use phrases::PHRASES;

use super::Answer;
use super::clues::{Clues, LabelForm};
use crate::model::{Evidence, Question, Rule};

/// What can ask for action. All but a note ask on behalf of the notes under them.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Heading(&'a Heading<'a>),
    /// A list item whose children are the notes.
    Parent(&'a Clues<'a>),
    /// The paragraph before a list.
    LeadIn(&'a str),
    Note(&'a Clues<'a>),
    /// The words beside the version in a release's heading.
    ReleaseTitle(&'a str),
}

/// Tells in one scan of a lower-case text whether any phrase rule could match.
static ANY_STEM: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let stems = phrase_rules().flat_map(|(_, pattern)| pattern.stems);
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(stems).expect("a few short words")
});

#[cfg(test)]
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    MARKS.iter().chain(&PHRASES).map(|entry| &entry.rule)
}

/// The answer of the first rule that fits. It is `false` where a phrase is denied or only mentioned.
pub fn decide(subject: Subject) -> Option<Answer<bool>> {
    // Most notes have neither a label nor an emoji.
    let is_bare = matches!(subject, Subject::Note(note) if note.labels.is_empty() && note.text.is_ascii());
    let marked = (if is_bare { &[] } else { MARKS }).iter().find_map(|entry| {
        let words = deciding_words(&entry.test, subject)?;
        Some(Answer { value: true, evidence: entry.rule.evidence(Question::Action, words) })
    });
    match subject {
        Subject::Note(note) if marked.is_none() => {
            let attributions = note.attributions.iter().map(|text| (*text, &[][..]));
            by_phrase([(note.text, note.code)].into_iter().chain(attributions))
        }
        _ => marked,
    }
}

/// The evidence, if `subject` asks for action.
pub fn asked_by(subject: Subject) -> Option<Evidence> {
    decide(subject).filter(|answer| answer.value).map(|answer| answer.evidence)
}

/// The first phrase in `text` that asks for action.
pub fn phrase_in(text: &str) -> Option<CompactString> {
    by_phrase([(text, &[][..])].into_iter()).filter(|answer| answer.value).map(|answer| answer.evidence.words)
}

fn deciding_words(test: &Test, subject: Subject) -> Option<CompactString> {
    // A scope or a title is set off from any sentence, so a lone "breaking" counts there as "(breaking)" does.
    let is_warning = |words: &str| phrase_in(&format!("({words})")).is_some();
    match (test, subject) {
        (Test::Heading(fits), Subject::Heading(heading)) => fits(heading).then(|| heading.text.into()),
        (Test::Parent, Subject::Parent(parent)) => asked_by(Subject::Note(parent)).map(|evidence| evidence.words),
        (Test::LeadIn, Subject::LeadIn(text)) => phrase_in(text),
        (Test::Label(fits), Subject::Note(note)) => {
            note.labels.iter().find(|it| fits(it, note)).map(|it| it.text.into())
        }
        (Test::Emoji(find), Subject::Note(note)) => find(note.text).map(Into::into),
        (Test::Scope, Subject::Note(note)) => {
            note.labels(LabelForm::Scope).find(|scope| is_warning(scope.text)).map(|scope| scope.text.into())
        }
        (Test::ReleaseTitle, Subject::ReleaseTitle(title)) => is_warning(title).then(|| title.into()),
        _ => None,
    }
}

/// The first phrase that no exception fits, or else the first exception. Each text comes with its parts in code font.
fn by_phrase<'a>(texts: impl Iterator<Item = (&'a str, &'a [Range<usize>])>) -> Option<Answer<bool>> {
    let mut first_exception = None;
    for (text, code) in texts {
        for (rule, range) in phrases_in(text) {
            let occurrence = Occurrence::new(text, code, range);
            let Some(exception) = exception_for(&occurrence) else {
                return Some(Answer { value: true, evidence: rule.evidence(Question::Action, occurrence.words()) });
            };
            first_exception.get_or_insert_with(|| exception.evidence(Question::Action, occurrence.clause()));
        }
    }
    first_exception.map(|evidence| Answer { value: false, evidence })
}

/// In the text's order. Of two that overlap, the one that starts first counts, or else that of the earlier rule.
fn phrases_in(text: &str) -> Vec<(&'static Rule, Range<usize>)> {
    let (lower, mut found) = (text.to_ascii_lowercase(), Vec::new());
    if ANY_STEM.is_match(&lower) {
        for (rule, pattern) in phrase_rules() {
            found.extend(pattern.find(text, &lower).into_iter().map(|range| (rule, range)));
        }
        found.sort_by_key(|(_, range)| range.start);
        found.dedup_by(|(_, next), (_, kept)| next.start < kept.end);
    }
    found
}

fn exception_for(occurrence: &Occurrence) -> Option<&'static Rule> {
    PHRASES
        .iter()
        .find(|entry| matches!(entry.test, Test::Exception(fits) if fits(occurrence)))
        .map(|entry| &entry.rule)
}

fn phrase_rules() -> impl Iterator<Item = (&'static Rule, &'static Pattern)> {
    PHRASES.iter().filter_map(|entry| match &entry.test {
        Test::Phrase(pattern) => Some((&entry.rule, pattern)),
        _ => None,
    })
}

#[test]
fn examples_hold() {
    super::assert_examples_hold(rules());
}
