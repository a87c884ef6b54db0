//! What the words before a phrase say of it: that there is such a thing, or that there is none.

use super::Source;
use super::lexicon::{Act, Prep, Word};
use super::tokens::Tokens;

/// In bytes.
const LONGEST_DENIAL: usize = 60;
/// How many words may describe a thing, as in "a rather small breaking change".
const MOST_ADJECTIVES: usize = 3;

/// Whether `before` ends in a denial of the phrase that follows it.
pub fn is_denial(before: &str) -> bool {
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(LONGEST_DENIAL))..];
    before.ends_with(['非', '无', '無'])
        || (!before.is_empty() && Tokens::of(&Source::of_words(before)).ends_in_denial())
}

impl Tokens<'_> {
    /// Where the clause starts that the text breaks off in.
    pub fn start_of_last_clause(&self) -> usize {
        let opens = self
            .text
            .rfind(['(', '['])
            .filter(|open| !self.text[*open..].contains([')', ']']))
            .map_or(0, |open| open + 1);
        let ends = |at: &usize| {
            let word = self.word(*at);
            // The hyphen of "non-" only looks like a dash, since the text breaks off after it.
            let is_hyphen = *at + 1 == self.len() && self.text.ends_with('-');
            (word == Word::Comma || word.ends_clause()) && !is_hyphen || self.list[*at].start < opens
        };
        (0..self.len()).rfind(ends).map_or(0, |end| end + 1)
    }

    /// The verb or the preposition that the next words depend on: "contains" in "it contains a few small".
    pub fn governing_word(&self) -> Option<usize> {
        let is_description = |at: &usize| match self.word(*at) {
            Word::Prep(Prep::Of | Prep::In) | Word::Article | Word::Adverb | Word::Break => true,
            Word::Plain | Word::Noun(_) => at + MOST_ADJECTIVES >= self.len(),
            _ => false,
        };
        (self.start_of_last_clause()..self.len()).rfind(|at| !is_description(at))
    }

    /// Whether the word at `at` says that there is such a thing: "is", "contains", "causes".
    pub fn asserts(&self, at: usize) -> bool {
        match self.word(at) {
            Word::Be | Word::Have | Word::Prep(Prep::As) | Word::Earlier => true,
            Word::Verb(Act::Cause | Act::Make | Act::Require | Act::Store, _) => true,
            Word::Verb(..) => {
                ["includ", "contain", "introduc"].iter().any(|stem| self.text(at).to_lowercase().starts_with(stem))
            }
            _ => false,
        }
    }

    /// "No further", "does not introduce any", "without", "to avoid".
    pub fn ends_in_denial(&self) -> bool {
        let Some(governing) = self.governing_word() else { return false };
        let is_link = |at: &usize| {
            self.asserts(*at)
                || matches!(self.word(*at), Word::Adverb | Word::Prep(Prep::To))
                || ["expected", "intended", "known"].contains(&self.text(*at))
        };
        (self.start_of_last_clause()..=governing).rfind(|at| !is_link(at)).is_some_and(|at| {
            let text = self.text(at).to_lowercase();
            self.word(at) == Word::Not || text == "without" || text.starts_with("avoid") || text.starts_with("prevent")
        })
    }
}
