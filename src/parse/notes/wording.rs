//! What a note says, as a hash that is blind to case, spacing and punctuation.

use std::sync::LazyLock;

use crate::model::stable_hash;
use crate::parse::vocabulary::{word_count, words};

/// What each ASCII character counts as. Signs such as `>=` change a meaning, and other punctuation only parts words.
static FOLDED: LazyLock<[u8; 128]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as u8 {
        kept if kept.is_ascii_alphanumeric() || b"<>=$+^~".contains(&kept) => kept.to_ascii_lowercase(),
        _ => b' ',
    })
});

/// A hash of the text's words and signs, and how many words it has.
pub fn wording(text: &str) -> (u64, usize) {
    let lower = if text.is_ascii() { text } else { &text.to_lowercase() };
    let (bytes, folded) = (lower.as_bytes(), &*FOLDED);
    let (mut normal, mut length, mut last) = (vec![b' '; bytes.len()], 0, b' ');
    for (at, &byte) in bytes.iter().enumerate() {
        let is_flag = byte == b'-' && bytes.get(at + 1) == Some(&b'-');
        let next = match folded.get(usize::from(byte)) {
            Some(folded) if !is_flag => *folded,
            None if lower[lower.floor_char_boundary(at)..].starts_with(is_punctuation) => b' ',
            _ => byte,
        };
        // A second space is overwritten by the next byte. An `if` here would be mispredicted at every word.
        normal[length] = next;
        length += usize::from((next != b' ') | (last != b' '));
        last = next;
    }
    let normal = normal[..length].trim_ascii_end();
    let count = if text.is_ascii() { memchr::memchr_iter(b' ', normal).count() + 1 } else { word_count(text) };
    let normal = normal.strip_prefix(b"action required ").unwrap_or(normal);
    (stable_hash(if normal.is_empty() { text.as_bytes() } else { normal }), count)
}

/// Beyond ASCII, only these are left out: curly quotes, dashes, and the commonest stops.
fn is_punctuation(c: char) -> bool {
    matches!(c, '\u{2000}'..='\u{206F}' | '。' | '，')
}

/// The wording of what follows "Revert" among a note's first words.
pub fn reverted_wording(text: &str) -> Option<u64> {
    (text.contains("evert") || text.contains("EVERT")).then_some(())?;
    let is_verb = |word: &&str| word.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("revert"));
    let (_, rest) = text.split_once(words(text).take(6).find(is_verb)?)?;
    Some(wording(rest).0)
}
