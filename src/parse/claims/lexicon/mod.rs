//! All the English that the reader knows. A word has one place in the grammar, and any number of senses.

mod grammar;
pub mod senses;
mod verbs;

use std::sync::LazyLock;

use compact_str::{CompactString, format_compact};
pub use grammar::{Noun, Prep, Word};
pub use verbs::{Act, Form};

use self::senses::Senses;
use crate::parse::vocabulary::WordMap;

/// Roughly how many words the lists have, with all their forms.
const EXPECTED_WORDS: usize = 4500;

#[derive(Clone, Copy)]
pub struct Meaning {
    pub word: Word,
    pub senses: Senses,
}

impl Meaning {
    const UNKNOWN: Self = Self { word: Word::Plain, senses: 0 };
}

/// What one word means alone, and in each phrase that opens with it.
struct Entry {
    alone: Meaning,
    /// The rest of each phrase, longest first.
    phrases: Vec<(&'static str, Meaning)>,
}

static ENTRIES: LazyLock<WordMap<Entry>> = LazyLock::new(|| {
    let mut entries = WordMap::with_capacity(EXPECTED_WORDS);
    // Of two places in the grammar the first counts, while senses add up.
    let mut add = |first: &str, rest: &'static str, Meaning { word, senses }| {
        let entry = entries.get_or_insert(first, Entry { alone: Meaning::UNKNOWN, phrases: Vec::new() });
        let place = entry.phrases.partition_point(|(other, _)| (other.len(), *other) > (rest.len(), rest));
        if !rest.is_empty() && entry.phrases.get(place).is_none_or(|(other, _)| *other != rest) {
            entry.phrases.insert(place, (rest, Meaning::UNKNOWN));
        }
        let known = if rest.is_empty() { &mut entry.alone } else { &mut entry.phrases[place].1 };
        known.word = if known.word == Word::Plain { word } else { known.word };
        known.senses |= senses;
    };
    for (word, list) in grammar::WORDS {
        items(list).for_each(|(first, rest)| add(first, rest, Meaning { word: *word, senses: word.senses() }));
    }
    for (noun, list) in grammar::NOUNS {
        let meaning = Meaning { word: Word::Noun(*noun), senses: noun.senses() };
        items(list).for_each(|(first, rest)| with_plural(first, rest, &mut |first, rest| add(first, rest, meaning)));
    }
    for (act, list) in verbs::VERBS {
        for (verb, rest) in items(list) {
            for (spelt, form) in verbs::forms(verb) {
                add(&spelt, rest, Meaning { word: Word::Verb(*act, form), senses: act.senses(form) });
            }
        }
    }
    for (senses, list) in senses::LISTS {
        let meaning = Meaning { word: Word::Plain, senses: *senses };
        items(list).for_each(|(first, rest)| with_plural(first, rest, &mut |first, rest| add(first, rest, meaning)));
    }
    entries
});

/// The items of a list, each as its first word and the rest. In a list, `_` joins the words of a phrase.
fn items(list: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    list.split_ascii_whitespace().map(|item| item.split_once('_').unwrap_or((item, "")))
}

/// Only an item that ends in `+` has a plural. That of a phrase is listed by itself.
fn with_plural(first: &str, rest: &'static str, add: &mut dyn FnMut(&str, &'static str)) {
    add(first.trim_end_matches('+'), rest);
    if let Some(noun) = first.strip_suffix('+') {
        add(&ending_in_s(noun), rest);
    }
}

fn ending_in_s(word: &str) -> CompactString {
    match before_final_y(word) {
        Some(stem) => format_compact!("{stem}ies"),
        None if word.ends_with(['s', 'x', 'o']) || word.ends_with("ch") || word.ends_with("sh") => {
            format_compact!("{word}es")
        }
        None => format_compact!("{word}s"),
    }
}

/// The "cop" of "copy", but nothing of "key".
fn before_final_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o']))
}

/// Builds the map ahead of its first use, at which every thread would wait for it.
pub fn prepare() {
    LazyLock::force(&ENTRIES);
}

/// What a word means by itself, in any letter case.
pub fn look_up(word: &str) -> Meaning {
    look_up_before(word, "").0
}

/// Whether the last word of a text has any of these senses.
pub fn ends_in(text: &str, senses: Senses) -> bool {
    crate::model::words(text).next_back().is_some_and(|word| look_up(word).senses & senses != 0)
}

/// What a word means before this text, and how many bytes of the text belong to it, as " longer" does to "no".
#[inline]
pub fn look_up_before(word: &str, text: &str) -> (Meaning, usize) {
    let Some(entry) = ENTRIES.get(word) else { return (Meaning::UNKNOWN, 0) };
    let follows = |rest: &str| {
        let Some([b' ', found @ ..]) = text.as_bytes().get(..=rest.len()) else { return false };
        let is_same = |(a, b): (&u8, u8)| a.to_ascii_lowercase() == b || (*a, b) == (b' ', b'_');
        found.iter().zip(rest.bytes()).all(is_same)
            && !text.as_bytes().get(1 + rest.len()).is_some_and(|next| next.is_ascii_alphanumeric() || *next == b'-')
    };
    entry.phrases.iter().find(|(rest, _)| follows(rest)).map_or((entry.alone, 0), |(rest, it)| (*it, 1 + rest.len()))
}
