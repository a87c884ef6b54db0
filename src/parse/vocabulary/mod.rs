//! Tables of words, and what headings and labels made of them mean. The rules in `rules/` build on these.

pub mod connectors;
mod headings;
pub mod people;
mod phrases;
mod sentences;

use std::borrow::Cow;
use std::sync::OnceLock;

pub use headings::{Meaning, Purpose, Vocabulary};
use rustc_hash::FxHashSet;
pub use sentences::{is_negation, is_placeholder, kind_of_verb, says_unreleased, says_yanked};

pub use crate::model::words;

/// A set of lower-case words, written with spaces between them.
pub struct Words(&'static str, OnceLock<WordSet>);

struct WordSet {
    words: FxHashSet<&'static str>,
    /// For each ASCII initial, a bit for each length that a word with it has. Most other words fail this unhashed.
    lengths: [u32; 128],
}

impl WordSet {
    fn new(words: &'static str) -> Self {
        let mut lengths = [0; 128];
        for (initial, length) in words.split_whitespace().filter_map(initial_and_length) {
            lengths[initial] |= length;
        }
        Self { words: words.split_whitespace().collect(), lengths }
    }
}

fn initial_and_length(word: &str) -> Option<(usize, u32)> {
    let initial = word.bytes().next().filter(u8::is_ascii)?;
    Some((usize::from(initial.to_ascii_lowercase()), 1 << word.len().min(31)))
}

impl Words {
    pub const fn new(words: &'static str) -> Self {
        Self(words, OnceLock::new())
    }

    /// Ignores letter case.
    pub fn has(&self, word: &str) -> bool {
        let set = self.1.get_or_init(|| WordSet::new(self.0));
        initial_and_length(word).is_none_or(|(initial, length)| set.lengths[initial] & length != 0)
            && set.words.contains(&*lower(word))
    }
}

pub fn lower(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|b| b.is_ascii() && !b.is_ascii_uppercase()) { text.into() } else { text.to_lowercase().into() }
}

/// Whether the script is written without spaces between words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' | '\u{0E00}'..='\u{0E7F}')
}

/// Counts two characters of an unspaced script as a word.
pub fn word_count(text: &str) -> usize {
    let unspaced = if text.is_ascii() { 0 } else { text.chars().filter(|c| is_unspaced(*c)).count() };
    words(text).count() + unspaced / 2
}

/// Words after which a sentence cannot end: what follows them is their object, and no attribution.
pub static DANGLING: Words = Words::new(
    "a about add added adds after against also an and as at before bump by cc fix fixed fixes fixing for from in into is \
     issue like of on or per reapply ref remove removed revert reverted reverting reverts see since sponsor sponsors support than the to \
     under update upgrade use uses using via was with without",
);

/// Words that make a short heading or prefix a statement rather than a name.
pub static NOT_IN_NAMES: Words = Words::new(
    "a about additional allow also alpha an are as at attention available be before behavioral behavioural beta by can caution default defaults design \
     example experimental for from ga general graduate graduated graduates has help hint however if in info initial introducing \
     introduction is it misc move moved moves must nb new no not note notes notice now of on optional other overall overview please \
     previous promoted ps reminder required see should since stable summary that the these this tip to todo unchanged update use \
     various via wanted warning was we what when will wip with you your",
);
