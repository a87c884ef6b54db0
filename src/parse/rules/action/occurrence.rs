//! A phrase such as "breaking change" with the words around it, which tell whether it is meant.

use std::ops::Range;

use crate::model::is_among;
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Prep, Word};
use crate::parse::claims::{Source, Tokens};
use crate::parse::vocabulary::{is_placeholder, says_yanked, words};

/// How many bytes on either side of a phrase are looked at.
const REACH: usize = 100;
/// Before one of these, the phrase only describes a thing: "the breaking change label".
#[rustfmt::skip]
const NAMED_THINGS: &[&str] = &[
    "check", "checker", "detection", "detector", "entry", "feature", "footer", "heading", "label", "labels", "link", "list",
    "marker", "page", "policy", "section", "sections", "template",
];

pub struct Occurrence<'a> {
    text: &'a str,
    range: Range<usize>,
    is_code_font: bool,
    /// The words that stand before the phrase, and which of them are in its clause.
    before: Tokens<'a>,
    clause: Range<usize>,
}

impl<'a> Occurrence<'a> {
    /// Takes in the rest of the last word, since a pattern may end at "incompatib".
    pub fn new(text: &'a str, code: &[Range<usize>], range: Range<usize>) -> Self {
        let is_cut = text[..range.end].ends_with(char::is_alphabetic);
        let ending = text[range.end..].bytes().take(REACH).take_while(|it| is_cut && it.is_ascii_alphabetic()).count();
        let span = code.get(code.partition_point(|span| span.end <= range.start));
        let is_code_font = span.is_some_and(|span| span.contains(&range.start));
        let before = Tokens::of(&Source::of_words(
            &text[text.floor_char_boundary(range.start.saturating_sub(REACH))..range.start],
        ));
        let clause = before.start_of_last_clause()..before.len();
        Self { text, range: range.start..range.end + ending, is_code_font, before, clause }
    }

    pub fn words(&self) -> &'a str {
        self.text[self.range.clone()].trim_start_matches(['.', '!']).trim()
    }

    /// The clause that the phrase stands in.
    pub fn clause(&self) -> &'a str {
        let after = self.after();
        let length = after.find([',', ';', '\n']).unwrap_or(after.len()).min(after.find(". ").unwrap_or(after.len()));
        let start = self.before.list.get(self.clause.start).map_or(self.before.text.len(), |token| token.start);
        self.text[self.range.start - (self.before.text.len() - start)..self.range.end + length].trim()
    }

    /// "No manual action required", "does not bring a breaking change", "none of these are …".
    pub fn is_denied(&self) -> bool {
        let denies_subject = is_among(self.before.text(self.clause.start), &["none", "neither"]);
        let is_next_to_denial = self.before.before(self.clause.end) == Word::Not;
        is_next_to_denial || (!self.is_label() && (denies_subject || self.before.ends_in_denial()))
    }

    pub fn is_answered_no(&self) -> bool {
        let answer = self.after().strip_prefix([':', '?']).unwrap_or_default();
        words(answer).next().is_some() && is_placeholder(answer)
    }

    /// Whether the phrase names a thing, or is the object of what the note does: "Add a check for breaking changes".
    pub fn is_only_mentioned(&self) -> bool {
        let tokens = &self.before;
        let is_in_name = tokens.text.ends_with(['_', '/'])
            || self.after().trim_start_matches(|c: char| c.is_ascii_uppercase() || "-_".contains(c)).starts_with(".md");
        let last = tokens.text(self.clause.end.wrapping_sub(1));
        let breaks_something_else =
            is_among(last, &["circuit", "line", "page", "tie", "word"]) && self.words().starts_with("breaking");
        if is_in_name || breaks_something_else || self.is_label() {
            return is_in_name || breaks_something_else;
        }
        let next = self.after().strip_prefix([' ', '"']).and_then(|rest| rest.split_whitespace().next()).unwrap_or("");
        let next = next.trim_end_matches(['.', ',']);
        let names_thing =
            is_among(next, NAMED_THINGS) || crate::parse::claims::lexicon::look_up(next).senses & TEST_OR_DOC != 0;
        // "This is", "it contains" and "which causes" say that there is such a change.
        let is_asserted = tokens.governing_word().is_none_or(|at| tokens.asserts(at))
            || words(self.words()).next().is_some_and(|word| is_among(word, &["is", "are"]))
            || tokens.senses(self.clause.clone()) & FOLLOWING != 0;
        let handles = |at: usize| match tokens.word(at) {
            Word::Verb(Act::Add | Act::Remove | Act::Deprecate | Act::Raise, _) => at == self.clause.start,
            Word::Verb(act, _) => {
                matches!(act, Act::Fix | Act::Document | Act::Revert | Act::Gain | Act::Take)
                    || tokens.is(at, UNDOING)
                    || tokens.text(at).contains("dapt")
            }
            _ => {
                tokens.is(at, STOPGAP)
                    || is_among(
                        tokens.text(at),
                        &[
                            "about",
                            "around",
                            "regarding",
                            "doc",
                            "docs",
                            "documentation",
                            "link",
                            "links",
                            "label",
                            "labels",
                            "policy",
                            "accommodate",
                            "prepare",
                            "track",
                            "highlight",
                        ],
                    )
            }
        };
        let is_condition = self.clause.clone().rev().take(2).any(|at| is_among(tokens.text(at), &["when", "whether"]));
        names_thing || is_condition || (!is_asserted && self.clause.clone().any(handles))
    }

    /// In code font within a sentence, or in a heading. Only a block of code keeps a heading's `#` in the text.
    pub fn is_quoted(&self) -> bool {
        let line = self.before.text.rsplit_once('\n').map(|(_, line)| line);
        let is_heading =
            line.is_some_and(|line| line.starts_with('#') && line.trim_start_matches('#').starts_with(' '));
        (self.is_code_font && !self.clause.is_empty()) || is_heading
    }

    pub fn is_about_later_releases(&self) -> bool {
        let tokens = &self.before;
        let is_release =
            |at: usize| tokens.is(at, VERSION) || is_among(tokens.text(at), &["major", "minor"]) || at == tokens.len();
        let names_later = self.clause.clone().any(|at| tokens.is(at, LATER) && is_release(at + 1));
        let is_possibility = (tokens.before(self.clause.end) == Word::Prep(Prep::Of)
            && tokens.text.ends_with("possibility of "))
            || [" are possible", " are still possible"].iter().any(|words| self.after().starts_with(words));
        !self.is_label() && (names_later || is_possibility)
    }

    /// "Yanked, as it had a breaking change."
    pub fn explains_withdrawal(&self) -> bool {
        !self.is_label() && says_yanked(self.before.text.rsplit(". ").next().unwrap_or_default())
    }

    /// Capitals, brackets or a colon set the phrase off from its sentence.
    fn is_label(&self) -> bool {
        let phrase = &self.text[self.range.clone()];
        !phrase.contains(char::is_lowercase)
            || phrase.starts_with(['(', '['])
            || phrase.ends_with(':')
            || (phrase.starts_with(char::is_uppercase) && self.after().starts_with(':'))
    }

    fn after(&self) -> &'a str {
        &self.text[self.range.end..self.text.floor_char_boundary(self.range.end + REACH)]
    }
}
