//! A file as lines with their indents, and the marks that reStructuredText and plain text share.

use crate::parse::releases::source_lines::bare_title;

const TAB_STOP: usize = 8;
const BULLETS: [&str; 12] = ["*)", "-", "*", "+", "•", "◦", "▪", "‣", "⁃", "·", "–", "・"];

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 0.
    pub number: usize,
    pub indent: usize,
    /// Without white space at either end.
    pub text: &'a str,
}

pub fn of(text: &str) -> Vec<Line<'_>> {
    text.lines().enumerate().map(|(number, text)| Line { number, indent: 0, text: text.trim_end() }.after(0)).collect()
}

impl<'a> Line<'a> {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// What follows the first `length` bytes and the white space after them, at the column where it stands.
    pub fn after(self, length: usize) -> Self {
        let text = self.text[length..].trim_start();
        let skipped = self.text[..self.text.len() - text.len()].chars();
        let next_column = |column: usize, c| match c {
            '\t' => (column / TAB_STOP + 1) * TAB_STOP,
            '\x0C' => 0,
            _ => column + 1,
        };
        Self { indent: skipped.fold(self.indent, next_column), text, ..self }
    }

    /// The character that the line consists of, if it is a rule such as `=====`.
    pub fn rule(&self) -> Option<char> {
        let mark = self.text.chars().next().filter(char::is_ascii_punctuation)?;
        (self.text.len() > 1 && self.text.chars().all(|c| c == mark)).then_some(mark)
    }

    /// The bullet or number that makes this line a list item: `-`, `2.`, `(2)` or `#.`.
    pub fn marker(&self) -> Option<&'a str> {
        let word = self.text.split(char::is_whitespace).next()?;
        let label = word.strip_suffix('.').or_else(|| word.trim_start_matches('(').strip_suffix(')'));
        let is_count = |label: &str| (1..=3).contains(&label.len()) && label.bytes().all(|b| b.is_ascii_digit());
        (BULLETS.contains(&word) || label.is_some_and(|label| label == "#" || is_count(label))).then_some(word)
    }

    /// Whether it starts a list even with no blank line above. A bullet or `1.` does, but `12.` may just be the end of a
    /// wrapped sentence.
    pub fn interrupts_paragraph(&self) -> bool {
        self.marker().is_some_and(|marker| !marker.contains(['0', '2', '3', '4', '5', '6', '7', '8', '9']))
    }
}

/// The character with which the first of these lines is underlined.
pub fn underline(lines: &[Line]) -> Option<char> {
    let [title, under, ..] = lines else { return None };
    let mark = under.rule().filter(|_| !matches!(under.text, "::" | ".." | "..." | "```"))?;
    let is_exact = under.text.len() >= title.text.chars().count().min(3) && under.indent <= title.indent;
    // Below a version, a line that is too short or indented can still mean nothing else.
    let is_release = || title.marker().is_none() && bare_title(title.text).is_some();
    (!title.is_blank() && title.rule().is_none() && (is_exact || is_release())).then_some(mark)
}

/// How many lines at the start are blank or indented past `indent`, not counting blank ones at their end.
pub fn indented_past(indent: usize, lines: &[Line]) -> usize {
    let inside = lines.iter().take_while(|line| line.is_blank() || line.indent > indent).count();
    lines[..inside].iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1)
}

/// How many lines stand before the first blank one.
pub fn until_blank(lines: &[Line]) -> usize {
    lines.iter().take_while(|line| !line.is_blank()).count()
}

pub fn joined(lines: &[Line], between: &str) -> String {
    lines.iter().map(|line| line.text).collect::<Vec<_>>().join(between)
}
