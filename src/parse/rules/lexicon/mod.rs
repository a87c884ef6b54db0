//! The words that the rules for breaks and for names know. Both lists go into one map, so a word is looked up once.

mod classes;
pub mod for_breaking;
pub mod for_names;

use std::sync::LazyLock;

use self::classes::Classes;
use self::for_names::Readings;
use crate::parse::vocabulary::WordMap;

/// Roughly how many words the lists have, with all their forms.
const EXPECTED_WORDS: usize = 3500;

/// All that is known of one word.
pub struct Entry {
    pub classes: Classes,
    pub readings: Readings,
}

impl Entry {
    const UNKNOWN: Self = Self { classes: Classes::NONE, readings: Readings::NONE };
}

static ENTRIES: LazyLock<WordMap<Entry>> = LazyLock::new(|| {
    let mut entries = WordMap::with_capacity(EXPECTED_WORDS);
    for_breaking::each_word(|word, class| entries.get_or_insert(word, Entry::UNKNOWN).classes |= class);
    for (phrase, meaning) in for_names::phrases() {
        let (first, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
        entries.get_or_insert(first, Entry::UNKNOWN).readings.add(rest, meaning);
    }
    entries
});

/// Builds the map ahead of its first use, at which every thread would wait for it.
pub fn prepare() {
    LazyLock::force(&ENTRIES);
}

/// Ignores letter case.
#[inline(always)]
pub fn look_up(word: &str) -> &'static Entry {
    static UNKNOWN: Entry = Entry::UNKNOWN;
    ENTRIES.get(word).unwrap_or(&UNKNOWN)
}

/// The classes that list a word or a pair of words.
pub fn classes_of(word: &str) -> Classes {
    look_up(word).classes
}

/// What a word by itself is to the rules for names.
pub fn meaning_of(word: &str) -> for_names::Word {
    look_up(word).readings.before("").0
}
