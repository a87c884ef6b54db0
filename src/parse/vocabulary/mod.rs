//! Tables of words, and what headings and labels made of them mean. The rules in `rules/` build on these.

pub mod connectors;
mod headings;
pub mod people;
mod phrases;
mod sentences;
mod word_map;

use std::borrow::Cow;
use std::sync::OnceLock;

pub use headings::{Meaning, Purpose, Vocabulary};
pub use sentences::{is_placeholder, kind_of_verb, says_unreleased, says_yanked};
pub use word_map::WordMap;

pub use crate::model::words;

/// A set of words, written with spaces between them.
pub struct Words {
    list: &'static str,
    set: OnceLock<WordMap<()>>,
}

impl Words {
    pub const fn new(list: &'static str) -> Self {
        Self { list, set: OnceLock::new() }
    }

    /// Ignores letter case.
    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.iter().map(|word| (word, ())).collect()).get(word).is_some()
    }

    fn iter(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.list.split_ascii_whitespace()
    }
}

pub fn lower(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|b| b.is_ascii() && !b.is_ascii_uppercase()) { text.into() } else { text.to_lowercase().into() }
}

/// Whether `text` has these lower-case ASCII letters in a row. It is quickest when the first is a rare one.
pub fn contains_in_any_case(text: &str, letters: &str) -> bool {
    let (text, letters) = (text.as_bytes(), letters.as_bytes());
    memchr::memchr2_iter(letters[0], letters[0].to_ascii_uppercase(), text)
        .any(|at| text.get(at..at + letters.len()).is_some_and(|found| found.eq_ignore_ascii_case(letters)))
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
