//! The text within a paragraph. Only `code`, **bold** and links count as markup, since people type those in any file.

use crate::parse::formats::escape;
use crate::parse::formats::spans::{self, ClosingMarks};

const LONGEST_SPAN: usize = 400;

pub fn convert(text: &str) -> String {
    let mut closing_marks = ClosingMarks::default();
    spans::convert(text, |rest, starts_word| match rest.as_bytes()[0] {
        _ if !starts_word => None,
        b'`' if !is_quoted(rest) => {
            let mark = if rest.starts_with("``") { "``" } else { "`" };
            closing_marks.enclosed(rest, mark).map(|(code, length)| (escape::code(&code), length))
        }
        b'*' => {
            closing_marks.enclosed(rest, "**").map(|(bold, length)| (format!("**{}**", escape::text(&bold)), length))
        }
        b'+' => rdoc_code(rest, "+", "+"),
        b'<' if rest.starts_with("<tt>") => rdoc_code(rest, "<tt>", "</tt>"),
        b'[' | b'<' => link(&rest[..rest.floor_char_boundary(LONGEST_SPAN)]),
        _ => None,
    })
}

/// Older files open a quotation with a backtick and close it with an apostrophe.
fn is_quoted(text: &str) -> bool {
    let text = text[..text.floor_char_boundary(LONGEST_SPAN)].trim_start_matches('`');
    let Some((inside, after)) = text.split_once('`') else { return true };
    inside.contains('\'') && (inside.ends_with([' ', '\n', '(']) || after.starts_with(char::is_alphanumeric))
}

/// RDoc writes code as `+name+` or `<tt>text</tt>`.
fn rdoc_code(text: &str, open: &str, close: &str) -> Option<(String, usize)> {
    let (code, after) = text[open.len()..text.floor_char_boundary(LONGEST_SPAN)].split_once(close)?;
    let is_name =
        code.starts_with(char::is_alphabetic) && !code.contains(' ') && !after.starts_with(char::is_alphanumeric);
    let is_code = !code.is_empty() && !code.contains('\n') && (is_name || open != close);
    is_code.then(|| (escape::code(code), open.len() + code.len() + close.len()))
}

/// `[text](address)` or `<address>`.
fn link(text: &str) -> Option<(String, usize)> {
    let (label, address, length) = match text.strip_prefix('<') {
        Some(rest) => rest.split_once('>').map(|(address, _)| (address, address, address.len() + 2))?,
        None => {
            let (label, rest) = text[1..].split_once(']')?;
            let (address, _) = rest.strip_prefix('(')?.split_once(')')?;
            (label, address, label.len() + address.len() + 4)
        }
    };
    let is_link = address.starts_with("http") && !address.contains(char::is_whitespace) && !label.contains(['[', '\n']);
    is_link.then(|| (escape::link(&escape::text(label), address), length))
}
