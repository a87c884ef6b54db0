//! What a note says, as a hash that is blind to case, spacing and punctuation.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::model::{Reverted, stable_hash};
use crate::parse::vocabulary::{contains_in_any_case, word_count, words};

/// What each byte counts as. Signs such as `>=` change a meaning, and other punctuation only separates words.
static FOLDED: LazyLock<[u8; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as u8 {
        kept if kept.is_ascii_alphanumeric() || !kept.is_ascii() || b"<>=$+^~".contains(&kept) => {
            kept.to_ascii_lowercase()
        }
        _ => b' ',
    })
});
static TWO_SPACES: LazyLock<Finder> = LazyLock::new(|| Finder::new("  "));

/// A hash of the text's words and signs, and how many words it has.
pub fn wording(text: &str) -> (u64, usize) {
    let is_ascii = text.is_ascii();
    let normal =
        if is_ascii { normal_form(text) } else { normal_form(&text.to_lowercase().replace(is_punctuation, " ")) };
    let count = if is_ascii { memchr::memchr_iter(b' ', &normal).count() + 1 } else { word_count(text) };
    let normal = normal.strip_prefix(b"action required ").unwrap_or(&normal);
    (stable_hash(if normal.is_empty() { text.as_bytes() } else { normal }), count)
}

/// "Drop `--wait`, now." becomes "drop - wait now". One hyphen stays, so that a flag differs from a word.
fn normal_form(text: &str) -> Vec<u8> {
    let (bytes, table) = (text.as_bytes(), &*FOLDED);
    let mut folded: Vec<u8> = bytes.iter().map(|byte| table[usize::from(*byte)]).collect();
    for at in memchr::memchr_iter(b'-', bytes).filter(|at| bytes.get(at + 1) == Some(&b'-')) {
        folded[at] = b'-';
    }
    let (mut normal, mut rest) = (Vec::with_capacity(folded.len()), folded.trim_ascii());
    while let Some(gap) = TWO_SPACES.find(rest) {
        normal.extend_from_slice(&rest[..=gap]);
        rest = rest[gap..].trim_ascii_start();
    }
    normal.extend_from_slice(rest);
    normal
}

/// Beyond ASCII, only these are left out: curly quotes, dashes, and the commonest stops.
fn is_punctuation(c: char) -> bool {
    matches!(c, '\u{2000}'..='\u{206F}' | '。' | '，')
}

/// What follows "Revert" among a note's first words.
pub fn reverted(text: &str) -> Option<Reverted> {
    contains_in_any_case(text, "vert").then_some(())?;
    let is_verb = |word: &&str| word.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("revert"));
    let (_, rest) = text.split_once(words(text).take(6).find(is_verb)?)?;
    let number = |after_sign: &str| after_sign.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    Some(Reverted {
        wording: wording(rest).0,
        numbers: text.split(['#', '!', '/']).skip(1).filter_map(number).collect(),
    })
}

/// A hash of where the links in a note's HTML lead, if it has any.
pub fn links(html: &str) -> Option<u64> {
    static HREF: LazyLock<Finder> = LazyLock::new(|| Finder::new("href=\""));
    let addresses = HREF.find_iter(html.as_bytes()).filter_map(|at| html[at..].split('"').nth(1));
    addresses.map(stable_hash).reduce(|all, next| all.rotate_left(1) ^ next)
}

#[test]
fn case_spacing_and_punctuation_do_not_count() {
    assert_eq!(normal_form(" Drop `--wait`,   now."), b"drop - wait now");
    assert_eq!(wording("ACTION REQUIRED: Close “the” file — Über").0, wording("close the file, über").0);
    assert_ne!(wording("Require zip >= 2").0, wording("Require zip <= 2").0);
}
