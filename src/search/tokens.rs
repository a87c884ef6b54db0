//! Text to search terms. `browser/search/tokens.js` does the same for queries, and
//! `tests/fixtures/tokens.json` holds the two together.
//!
//! An identifier is a term as a whole and in each of its pieces. A sigil (`--`, `#`, `@`) goes to the end of
//! its term, so that `--force` sorts beside `force` and both are in one shard.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Longer runs are checksums and encoded data. Their start is enough to find them.
const LONGEST_TERM: usize = 100;

/// Calls `found` with each term of `text`, in lower case and without accents.
pub fn for_each_term(text: &str, mut found: impl FnMut(&str)) {
    let text = without_accents(text);
    let mut lowered = String::new();
    let mut emit = |piece: &str, sigil: &str| {
        let piece = &piece[..if piece.len() > LONGEST_TERM {
            piece.char_indices().nth(LONGEST_TERM).map_or(piece.len(), |(at, _)| at)
        } else {
            piece.len()
        }];
        if sigil.is_empty() && piece.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
            return found(piece);
        }
        lowered.clear();
        if piece.is_ascii() {
            lowered.push_str(piece);
            lowered.make_ascii_lowercase();
        } else {
            lowered.extend(piece.chars().flat_map(char::to_lowercase));
        }
        lowered.push_str(sigil);
        found(&lowered);
    };
    let mut at = 0;
    while let Some(gap) = text[at..].find(char::is_alphanumeric) {
        let (before, rest) = (&text[at..at + gap], &text[at + gap..]);
        // Most of any text is plain words between spaces.
        let letters = 1 + rest.bytes().skip(1).take_while(u8::is_ascii_lowercase).count();
        if before == " " && rest.as_bytes().get(letters) == Some(&b' ') {
            emit(&rest[..letters], "");
            at += gap + letters;
            continue;
        }
        let unspaced = rest.find(|c| !is_unspaced(c)).unwrap_or(rest.len());
        let length = if unspaced > 0 { unspaced } else { identifier_length(rest) };
        if unspaced > 0 {
            pairs(&rest[..length]).for_each(|pair| emit(pair, ""));
        } else {
            let stands_alone =
                |sigil: &&str| before.ends_with(sigil) && (at == 0 || before.len() > sigil.len() || *sigil == "#");
            let sigil = ["--", "#", "@"].into_iter().find(stands_alone).unwrap_or_default();
            with_pieces(&rest[..length], sigil, &mut emit);
        }
        at += gap + length;
    }
}

fn without_accents(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    // Normalizing is slow, and most words have no need of it.
    let mut plain = String::with_capacity(text.len());
    for word in text.split_inclusive(' ') {
        if word.is_ascii() {
            plain.push_str(word);
        } else {
            plain.extend(word.nfkd().filter(|c| !matches!(c, '\u{300}'..='\u{36F}')).nfc());
        }
    }
    plain.into()
}

/// Thai, kana, Han and Hangul, whose words are not set off by spaces or take endings.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{E01}'..='\u{E4E}' | '\u{3041}'..='\u{30FA}' | '\u{30FC}' | '\u{3400}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7A3}')
}

/// Each character with the next. The last stands alone, so that every character begins a term.
fn pairs(run: &str) -> impl Iterator<Item = &str> {
    run.char_indices().map(|(at, _)| &run[at..at + run[at..].chars().take(2).map(char::len_utf8).sum::<usize>()])
}

/// Letters and digits, joined by single `.`, `/`, `-` or `_`.
fn identifier_length(text: &str) -> usize {
    let mut end = 0;
    for (at, c) in text.char_indices() {
        if c.is_ascii_alphanumeric() || (!c.is_ascii() && c.is_alphanumeric() && !is_unspaced(c)) {
            end = at + c.len_utf8();
        } else if at > end || !matches!(c, '.' | '/' | '-' | '_') {
            break;
        }
    }
    end
}

fn with_pieces(identifier: &str, sigil: &str, emit: &mut impl FnMut(&str, &str)) {
    if identifier.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
        || identifier.bytes().all(|byte| byte.is_ascii_digit())
    {
        return emit(identifier, sigil);
    }
    let bytes = identifier.as_bytes();
    let is_version = matches!(bytes, [b'v' | b'V', b'0'..=b'9', ..])
        && identifier[1..].trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.');
    let identifier = &identifier[usize::from(is_version)..];
    emit(identifier, sigil);

    let bytes = identifier.as_bytes();
    let is = |at: usize, class: fn(&u8) -> bool| bytes.get(at).is_some_and(class);
    // Paths and domains, but not the dots of a version. Then hyphens and underscores. Then humps.
    let at_path = |at: usize| {
        bytes[at] == b'/' || (bytes[at] == b'.' && !(is(at - 1, u8::is_ascii_digit) && is(at + 1, u8::is_ascii_digit)))
    };
    let at_joint = |at: usize| matches!(bytes[at], b'-' | b'_');
    let has_dot = bytes.contains(&b'.');
    let at_hump = |at: usize| {
        let ends_capitals = is(at + 1, u8::is_ascii_lowercase) && is(at + 2, u8::is_ascii_lowercase);
        (is(at, u8::is_ascii_uppercase) && (!is(at - 1, u8::is_ascii_uppercase) || ends_capitals))
            || (has_dot && is(at, u8::is_ascii_digit) && is(at - 1, u8::is_ascii_alphabetic))
    };
    let _ =
        cut(identifier, at_path, 1, emit) || cut(identifier, at_joint, 1, emit) || cut(identifier, at_hump, 0, emit);
}

/// Emits the pieces between the places where `is_cut`, each `width` bytes wide. False where there is no such place.
fn cut(identifier: &str, is_cut: impl Fn(usize) -> bool, width: usize, emit: &mut impl FnMut(&str, &str)) -> bool {
    let mut start = 0;
    for end in (1..identifier.len()).filter(|at| is_cut(*at)) {
        with_pieces(&identifier[start..end], "", emit);
        start = end + width;
    }
    if start > 0 {
        with_pieces(&identifier[start..], "", emit);
    }
    start > 0
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_shared_vectors() {
        let vectors: std::collections::BTreeMap<String, String> =
            serde_json::from_str(include_str!("../../tests/fixtures/tokens.json")).unwrap();
        for (text, expected) in vectors {
            let mut terms = Vec::new();
            super::for_each_term(&text, |term| terms.push(term.to_owned()));
            assert_eq!(terms.join(" "), expected, "{text}");
        }
    }
}
