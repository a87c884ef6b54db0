//! Walks through a paragraph, and escapes all that an adapter does not take for markup.

use super::escape;

/// Calls `span` at each character, with the rest of the text and whether a word may start there. Where markup starts,
/// `span` returns it as one line of markdown, with the number of source bytes that it replaces.
pub fn convert(text: &str, mut span: impl FnMut(&str, bool) -> Option<(String, usize)>) -> String {
    let mut markdown = String::with_capacity(text.len());
    // Markup that spanned lines is written on one. Its line breaks replace the next spaces, to keep the line numbers.
    let mut owed_breaks = 0;
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        let starts_word = !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || "_*".contains(c));
        if let Some((markup, length)) = span(&text[at..], starts_word) {
            escape::push_markup(&mut markdown, &markup);
            owed_breaks += text[at..at + length].matches('\n').count();
            at += length;
            continue;
        }
        at += c.len_utf8();
        if c == ' ' && owed_breaks > 0 {
            owed_breaks -= 1;
            markdown.push('\n');
        } else {
            escape::push_char(&mut markdown, c, &text[at..]);
        }
    }
    markdown
}

/// Finds where markup ends. It remembers the marks that are never closed, so that a paragraph full of `*` is
/// searched only once.
#[derive(Default)]
pub struct ClosingMarks {
    missing: Vec<&'static str>,
}

impl ClosingMarks {
    /// For `**bold** text` and the mark `**`, returns `bold` and the length with both marks. Line breaks become spaces.
    pub fn enclosed(&mut self, text: &str, mark: &'static str) -> Option<(String, usize)> {
        let rest = text.strip_prefix(mark).filter(|_| !self.missing.contains(&mark))?;
        let symbol = char::from(mark.as_bytes()[0]);
        let first = rest.chars().next().filter(|c| !c.is_whitespace())?;
        // In `'*'` and `(*)` the star is just a character.
        if symbol == '*' && ")]'\",*".contains(first) {
            return None;
        }
        let closes = |at: &usize| {
            let goes_on = |c: char| c == symbol || (symbol != '`' && c.is_ascii_alphanumeric());
            let after = rest[*at..].strip_prefix(mark);
            *at > 0 && after.is_some_and(|after| !after.starts_with(goes_on)) && !rest[..*at].ends_with([' ', '\n'])
        };
        let Some(end) = memchr::memchr_iter(symbol as u8, rest.as_bytes()).find(closes) else {
            self.missing.push(mark);
            return None;
        };
        Some((rest[..end].replace('\n', " "), end + 2 * mark.len()))
    }
}
