//! The bullets, rules and heading marks of plain text.

use crate::parse::formats::lines::Line;

/// Whether a line is neither blank nor a rule.
pub fn is_text(line: &Line) -> bool {
    !line.is_blank() && (line.rule().is_none() || line.text == "...")
}

/// A list item's bullet or number. Plain text has more bullets than reStructuredText, such as the `**` of an outline.
pub fn marker<'a>(line: &Line<'a>) -> Option<&'a str> {
    let word = line.text.split([' ', '\t']).next().filter(|word| word.len() < line.text.len());
    line.marker().or(word.filter(|word| matches!(*word, "o" | "." | "**" | "***" | "=>" | "->")))
}

/// The marks before the text of `=== 1.2.0 ===` or `* Version 1.2`, and that text.
pub fn without_marks(line: &str) -> (&str, &str) {
    let Some(mark) = line.chars().next().filter(|c| "=*-~#".contains(*c)) else { return ("", line) };
    let rest = line.trim_start_matches(mark);
    if !rest.starts_with([' ', '\t']) && line.len() - rest.len() == 1 {
        return ("", line);
    }
    (&line[..line.len() - rest.len()], rest.trim_end_matches(mark).trim())
}
