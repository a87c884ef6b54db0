//! Writes text, code and links as markdown, escaping only what would be taken for markup.

use crate::model::{backticks_around, is_inline_markup};

/// Adds the character `c`, which `rest` follows. It gets a backslash only where markdown could take it for markup.
pub fn push_char(markdown: &mut String, c: char, rest: &str) {
    let is_markup = match c {
        '<' => rest.starts_with(|c: char| !c.is_whitespace() && c != '='),
        '(' => markdown.ends_with(']'),
        '^' => markdown.ends_with('['),
        _ => is_inline_markup(markdown, c, rest),
    };
    if is_markup {
        markdown.push('\\');
    }
    markdown.push(c);
}

/// Unlike `escape_markdown`, this keeps line breaks, and brackets that make no link, as in `[bug]`.
pub fn text(text: &str) -> String {
    let mut markdown = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        push_char(&mut markdown, c, &text[at + c.len_utf8()..]);
    }
    markdown
}

/// Appends markup. A `!` right before a link is escaped, since `![…](…)` would be a picture.
pub fn push_markup(markdown: &mut String, markup: &str) {
    if markup.starts_with('[') && markdown.ends_with('!') {
        markdown.insert(markdown.len() - 1, '\\');
    }
    markdown.push_str(markup);
}

/// Escapes the start of a paragraph's line, if it would open a heading, list, quote, table, task or link definition.
pub fn line_start(line: &str) -> String {
    let is_word_end = |rest: &str| rest.is_empty() || rest.starts_with(char::is_whitespace);
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = line.len() - after_digits.len();
    let Some(first) = line.chars().next() else { return String::new() };
    let rest = &line[first.len_utf8()..];
    let is_markup = match first {
        '>' => true,
        '#' => is_word_end(rest.trim_start_matches('#')),
        '-' | '+' if is_word_end(rest) => true,
        '-' | '=' | '|' | ':' => rest.chars().all(|c| "-=|: \t".contains(c)),
        '[' => rest.split_once(']').is_some_and(|(label, after)| {
            let is_task_or_alert = matches!(label, " " | "x" | "X") || label.starts_with('!');
            after.starts_with(':') || (is_task_or_alert && !after.starts_with('('))
        }),
        _ => false,
    };
    if is_markup {
        format!("\\{line}")
    } else if digits > 0 && after_digits.strip_prefix(['.', ')']).is_some_and(is_word_end) {
        format!("{}\\{after_digits}", &line[..digits])
    } else {
        line.to_owned()
    }
}

pub fn code(code: &str) -> String {
    let marks = backticks_around(code, 1);
    let padding = if marks.len() > 1 { " " } else { "" };
    [&marks, padding, code, padding, &marks].concat()
}

/// `label` is markdown already.
pub fn link(label: &str, address: &str) -> String {
    let has_code = label.contains('`');
    let label = if has_code { label.to_owned() } else { label.replace('[', "\\[").replace(']', "\\]") };
    let mut link = format!("[{label}](");
    for c in address.chars().filter(|c| !c.is_whitespace()) {
        if matches!(c, '(' | ')' | '<' | '\\') {
            link.push('\\');
        }
        link.push(c);
    }
    link + ")"
}
