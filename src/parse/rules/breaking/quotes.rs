//! Chooses the short run of a note's words that readers are shown as the reason.

use std::ops::Range;

use super::grammar::{Cue, Phrase};
use super::words::Word;
use crate::parse::rules::lexicon::for_breaking::*;

const MOST_WORDS: usize = 12;
/// Few words can still be long, since names are, and since bracketed words stand between them.
const MOST_BYTES: usize = 110;
const LONGEST_SUBJECT: usize = 6;
/// A quotation neither starts nor ends with one of these.
const LOOSE_END: Classes = any_of!(TO | FROM | OF | FOR | BY | WITH | AS | PLACE | SUBORDINATOR | AND);

impl Cue<'_> {
    /// This word and a phrase near it. A long phrase is cut at the ends that are far from this word.
    pub fn quote(self, phrase: &Phrase) -> Phrase {
        let words = self.sentence;
        // A comma ends the quotation, unless it parts a list such as "`a`, `b`, and `c`".
        let is_listed = |at: usize| {
            words[at..].iter().find(|word| !word.is(AND)).is_some_and(|word| word.is(NAME | NUMBER | CAPITAL))
        };
        let starts_clause = |at: usize| words[at].is(AFTER_COMMA) && !is_listed(at);
        let fits = |quote: Phrase| quote.len() <= MOST_WORDS && span_of(words, quote).len() <= MOST_BYTES;
        let (mut start, mut end) = (self.at, self.at + 1);
        // What follows a verb says more than the start of a long subject, so some room is kept for it.
        let kept = phrase.end.clamp(end, end + 3).min(words.len());
        while start > phrase.start && fits(start - 1..kept) {
            start -= 1;
        }
        while end < phrase.end.min(words.len()) && !starts_clause(end) && fits(start..end + 1) {
            end += 1;
        }
        while start < self.at && words[start].is(LOOSE_END) {
            start += 1;
        }
        while end > self.at + 1 && words[end - 1].is(LOOSE_END | ARTICLE | ONLY) {
            end -= 1;
        }
        start..end
    }

    /// This word with its subject, or with the "Make" or "Change" that leads up to it, and with its object.
    pub fn quote_clause(self) -> Phrase {
        let subject = self.subject();
        let start = match self.previous(OPENS_CLAUSE, 8) {
            _ if self.is(OPENS_CLAUSE) => self.at,
            Some(verb) if verb.is(MAKE | CHANGE | UPDATE) => verb.at,
            _ => subject.start.max(subject.end.saturating_sub(LONGEST_SUBJECT)),
        };
        let verb = self.verb().filter(|_| self.is(NOW | LONGER | MUST)).unwrap_or(self);
        self.quote(&(start..verb.object().end))
    }
}

/// Where a quotation stands in the text.
pub fn span_of(sentence: &[Word], quote: Phrase) -> Range<usize> {
    sentence[quote.start].span.start..sentence[quote.end - 1].span.end
}
