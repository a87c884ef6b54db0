//! A phrase such as "breaking change" with the words around it, which tell whether it is meant.

use std::ops::Range;

use crate::parse::vocabulary::{Words, is_negation, is_placeholder, words};

/// How many bytes on either side of a phrase are looked at.
const REACH: usize = 60;
const CLAUSE_ENDS: [char; 4] = ['.', ',', ';', '\n'];

static UNDOING: Words = Words::new("detect detects detecting fix fixes fixed revert reverts reverted undo");

pub struct Occurrence<'a> {
    text: &'a str,
    range: Range<usize>,
}

impl<'a> Occurrence<'a> {
    pub fn new(text: &'a str, range: Range<usize>) -> Self {
        Self { text, range }
    }

    /// The phrase in whole words: a pattern may end at "incompatib".
    pub fn words(&self) -> &'a str {
        let is_cut = self.phrase().ends_with(char::is_alphabetic);
        let ending = self.after().bytes().take_while(|byte| is_cut && byte.is_ascii_alphabetic()).count();
        self.text[self.range.start..self.range.end + ending].trim_start_matches(['.', '!']).trim()
    }

    /// The clause that the phrase stands in.
    pub fn clause(&self) -> &'a str {
        let before = self.before().rsplit(CLAUSE_ENDS).next().unwrap_or_default();
        let after = self.after()[..self.after().floor_char_boundary(REACH)].split(CLAUSE_ENDS).next();
        self.text[self.range.start - before.len()..self.range.end + after.map_or(0, str::len)].trim()
    }

    pub fn is_denied(&self) -> bool {
        is_negation(self.before())
    }

    pub fn is_answered_no(&self) -> bool {
        let answer = self.after().trim_start_matches(['s', 'S']).strip_prefix([':', '?']).unwrap_or_default();
        words(answer).next().is_some() && is_placeholder(answer)
    }

    pub fn is_only_mentioned(&self) -> bool {
        let before = self.before().trim_end().trim_end_matches(" a").trim_end_matches(" the").trim_end_matches(" some");
        let verb = before.rsplit(' ').next().unwrap_or_default();
        UNDOING.has(verb) && self.phrase().starts_with("breaking")
    }

    fn phrase(&self) -> &'a str {
        &self.text[self.range.clone()]
    }

    fn before(&self) -> &'a str {
        &self.text[self.text.floor_char_boundary(self.range.start.saturating_sub(REACH))..self.range.start]
    }

    fn after(&self) -> &'a str {
        &self.text[self.range.end..]
    }
}
