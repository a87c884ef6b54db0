//! A hash map from words that ignores letter case.
//!
//! Every word of every note is looked up, some in several tables. So a short ASCII word is packed into one number,
//! which is lower-cased, hashed and compared in a few instructions.

use rustc_hash::FxHashMap;

pub struct WordMap<V> {
    packed: FxHashMap<u128, V>,
    /// The words that are too long to pack, or not ASCII.
    others: FxHashMap<String, V>,
}

impl<V> WordMap<V> {
    pub fn with_capacity(words: usize) -> Self {
        Self { packed: FxHashMap::with_capacity_and_hasher(words, Default::default()), others: FxHashMap::default() }
    }

    #[inline(always)]
    pub fn get(&self, word: &str) -> Option<&V> {
        match pack(word.as_bytes()) {
            Some(key) => self.packed.get(&key),
            None => self.get_other(word),
        }
    }

    #[cold]
    fn get_other(&self, word: &str) -> Option<&V> {
        if self.others.is_empty() { None } else { self.others.get(&word.to_lowercase()) }
    }

    pub fn get_or_insert(&mut self, word: &str, value: V) -> &mut V {
        match pack(word.as_bytes()) {
            Some(key) => self.packed.entry(key).or_insert(value),
            None => self.others.entry(word.to_lowercase()).or_insert(value),
        }
    }
}

/// A word that is listed twice keeps its first value.
impl<'a, V> FromIterator<(&'a str, V)> for WordMap<V> {
    fn from_iter<Entries: IntoIterator<Item = (&'a str, V)>>(entries: Entries) -> Self {
        let mut map = Self::with_capacity(0);
        for (word, value) in entries {
            map.get_or_insert(word, value);
        }
        map
    }
}

/// Times a byte, this gives that byte in all eight places.
const EACH_BYTE: u64 = u64::MAX / 0xFF;
const HIGH_BITS: u64 = 0x80 * EACH_BYTE;

/// The bytes of an ASCII word of up to 16 letters, in lower case.
#[inline(always)]
fn pack(word: &[u8]) -> Option<u128> {
    let (start, end) = match word.len() {
        0..=8 => (as_number(word), 0),
        9..=16 => (as_number(&word[..8]), as_number(&word[8..])),
        _ => return None,
    };
    ((start | end) & HIGH_BITS == 0).then(|| u128::from(lower_case(start)) | u128::from(lower_case(end)) << 64)
}

/// Up to eight bytes as a little-endian number. Two reads that may overlap take the place of a loop.
#[inline]
fn as_number(bytes: &[u8]) -> u64 {
    let at = |index: usize| u64::from(bytes[index]) << (8 * index);
    match bytes.first_chunk().zip(bytes.last_chunk()) {
        Some((first, last)) => {
            u64::from(u32::from_le_bytes(*first)) | u64::from(u32::from_le_bytes(*last)) << (8 * (bytes.len() - 4))
        }
        None if bytes.is_empty() => 0,
        None => at(0) | at(bytes.len() / 2) | at(bytes.len() - 1),
    }
}

/// Lower-cases eight ASCII bytes at once.
#[inline]
fn lower_case(bytes: u64) -> u64 {
    let at_least = |least: u8| (bytes + u64::from(0x80 - least) * EACH_BYTE) & HIGH_BITS;
    let capitals = at_least(b'A') & !at_least(b'Z' + 1);
    bytes | capitals >> 2
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn a_packed_word_is_its_bytes_in_lower_case(word in "[\\x01-\\x7F]{0,16}") {
            let mut bytes = word.to_ascii_lowercase().into_bytes();
            bytes.resize(16, 0);
            assert_eq!(pack(word.as_bytes()).unwrap().to_le_bytes()[..], bytes);
        }
    }

    #[test]
    fn words_of_any_length_and_script_are_found_in_any_case() {
        let map: WordMap<u8> = [("on", 1), ("backwards-incompatible", 2), ("нет", 3), ("on", 4)].into_iter().collect();
        let found = ["ON", "Backwards-Incompatible", "Нет", "one", ""].map(|word| map.get(word).copied());
        assert_eq!(found, [Some(1), Some(2), Some(3), None, None]);
    }
}
