//! Tells releases in lines of markdown source, where the parser has not run or has seen no heading.

use super::title::{LONGEST_TITLE, Title};

/// What parts a version from its note in `- 0.3.0 - Add a rule`.
const SEPARATORS: [&str; 5] = [" - ", " – ", " — ", ": ", ":** "];

/// The text of a `#` heading.
pub fn heading_text(line: &str) -> Option<&str> {
    line.strip_prefix('#')?.trim_start_matches('#').strip_prefix([' ', '\t'])
}

fn title(source: &str) -> Option<Title> {
    if source.len() > 2 * LONGEST_TITLE {
        return None;
    }
    let mut parts = source.split("](");
    let first = parts.next()?.to_owned();
    let without_addresses =
        parts.fold(first, |text, part| text + "]" + part.split_once(')').map_or("", |(_, rest)| rest));
    Title::read(without_addresses.trim(), 2)
}

/// The title, if the text can hardly be anything but one.
pub fn bare_title(source: &str) -> Option<Title> {
    title(source).filter(Title::is_bare)
}

/// Whether the line is a heading with a version, or nothing but a version.
pub fn names_release(line: &str) -> bool {
    let title = match heading_text(line) {
        _ if !line.contains(|c: char| c.is_ascii_digit()) => None,
        Some(text) => title(text),
        None if line.starts_with([' ', '\t']) || line.split(' ').next().is_some_and(is_bullet) => None,
        None => bare_title(line),
    };
    title.is_some_and(|title| title.version().precision() > 1)
}

fn is_bullet(word: &str) -> bool {
    word.trim_end_matches('.').chars().count() == 1
}

/// The title and the note of a list item that starts with a version. The note may be empty.
pub fn split_item(text: &str) -> Option<(&str, &str)> {
    let start = &text[..text.floor_char_boundary(LONGEST_TITLE)];
    let joints = SEPARATORS.iter().flat_map(|separator| start.match_indices(separator));
    let splits = joints.map(|(at, separator)| {
        // Bold type that ends after the colon is part of the title.
        let title_end = if separator.contains('*') { at + separator.len() } else { at };
        (text[..title_end].trim_end(), text[at + separator.len()..].trim())
    });
    let is_title = |source: &str| {
        bare_title(source).is_some_and(|title| title.version().precision() > 1 && title.product.is_none())
    };
    splits.chain([(text.trim_end(), "")]).filter(|(title, _)| is_title(title)).max_by_key(|(title, _)| title.len())
}
