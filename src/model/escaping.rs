//! Puts plain text and code into markdown without any of it being taken for markup.

/// Plain text as one line of markdown, fit for a sentence, a link's label or a table's cell.
/// browser/upgrade/copy.js does the same on the page.
pub fn escape_markdown(text: &str) -> String {
    let mut markdown = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        if matches!(c, '<' | '[' | ']' | '|') || is_inline_markup(&text[..at], c, &text[at + c.len_utf8()..]) {
            markdown.push('\\');
        }
        markdown.push(if c.is_control() { ' ' } else { c });
    }
    markdown
}

/// Whether `c` could start emphasis, code, an escape or an entity. The `_` of `max_age` and the `&` of `Q&A` cannot.
pub fn is_inline_markup(before: &str, c: char, after: &str) -> bool {
    match c {
        '\\' | '*' | '`' | '~' => true,
        '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
        '&' => after.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#').starts_with(';'),
        _ => false,
    }
}

/// The backticks to put around `code`: more than it has in a row, and at least `fewest`.
pub fn backticks_around(code: &str, fewest: usize) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest_run + 1))
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser};

    use super::*;

    #[test]
    fn escaped_text_reads_as_itself() {
        for text in ["<b>a</b> &amp; &#35;", "![a](b) [c][d] e[^1]", "*a* __init__ ~~b~~ `c`", "C:\\*.txt | a\\"] {
            let markdown = escape_markdown(text);
            let texts = Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION);
            let read: String = texts
                .filter_map(|event| if let Event::Text(text) = event { Some(text.to_string()) } else { None })
                .collect();
            assert_eq!(read, text);
        }
    }

    #[test]
    fn harmless_signs_stay_readable() {
        assert_eq!(escape_markdown("max_age > $HOME, Q&A!\nNext"), "max_age > $HOME, Q&A! Next");
    }
}
