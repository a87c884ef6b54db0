//! Tells a new entry from the rest of a wrapped one, where neither a bullet nor an indent shows it.

use super::marks::{is_text, marker};
use crate::parse::formats::lines::Line;
use crate::parse::references;
use crate::parse::vocabulary::{NOT_IN_NAMES, Words};

/// Text is wrapped somewhere between these columns.
const NARROWEST: usize = 64;
const WIDEST: usize = 100;
const LONGEST_LABEL: usize = 32;

/// A line that ends in one of these is in mid-sentence.
static UNFINISHED: Words = Words::new("a an and are as by for from is of or than that the to when which with");

/// How a file writes its entries.
pub struct Habits {
    /// Whether lines with one indent are a paragraph, and not an entry each.
    wraps: bool,
    /// Whether more entries start with a label such as `cli:` than with a bullet.
    labels: bool,
    /// Whether entries stand beside a column of numbers, and indent the lines that they wrap onto.
    hangs: bool,
}

impl Habits {
    pub fn of(lines: &[Line]) -> Self {
        let mut in_item = None;
        let (mut adjacent_lines, mut wrapped_lines) = (0, 0);
        for (previous, line) in lines.iter().zip(lines.iter().skip(1)) {
            // The wrapped lines below a bullet say nothing about entries that have none.
            in_item = marker(previous).map(|_| previous.indent).or(in_item.filter(|indent| previous.indent > *indent));
            let is_bare = |line: &Line| is_text(line) && marker(line).is_none();
            if in_item.is_none()
                && is_bare(previous)
                && is_bare(line)
                && !is_aside(line)
                && previous.indent == line.indent
            {
                adjacent_lines += 1;
                wrapped_lines += usize::from(is_wrapped_before(previous, line) && !has_label(line));
            }
        }
        let count = |has: fn(&Line) -> bool| lines.iter().filter(|line| has(line)).count();
        let hangs_from_number = |pair: &[Line]| number_column(&pair[0]).is_some() && pair[1].indent > pair[0].indent;
        Self {
            hangs: lines.windows(2).any(hangs_from_number),
            wraps: 5 * wrapped_lines >= 3 * adjacent_lines,
            labels: count(has_label) > count(|line| line.marker().is_some()),
        }
    }

    /// Whether the line starts an entry wherever it stands.
    pub fn starts_entry(&self, line: &Line) -> bool {
        let is_numbered = references::scan_bare(line.text).is_some_and(|(_, end)| line.text[end..].starts_with(':'));
        is_numbered || number_column(line).is_some() || has_more_numbers(line) || (self.labels && has_label(line))
    }

    /// Whether `line` goes on with the line right above it.
    pub fn continues(&self, previous: &Line, line: &Line) -> bool {
        let last_word = previous.text.rsplit(' ').next().unwrap_or_default();
        let is_unfinished = previous.text.ends_with(',') || UNFINISHED.has(last_word);
        let is_mid_sentence = line.text.starts_with(char::is_lowercase) && !previous.text.ends_with('.');
        let wraps = self.wraps || marker(previous).is_some();
        let is_wrapped = wraps && (is_wrapped_before(previous, line) || is_mid_sentence);
        // Beside a column of numbers, an entry that has none shows by its label, or by not hanging.
        let is_unnumbered_entry = (number_column(previous).is_some() && has_label(line))
            || (self.hangs && !is_unfinished && !is_aside(line) && (has_label(line) || !is_mid_sentence));
        has_more_numbers(previous)
            || (!self.starts_entry(line) && !is_unnumbered_entry && (is_aside(line) || is_unfinished || is_wrapped))
    }
}

/// Ends a line of numbers that goes on in the next.
const MORE_NUMBERS: &str = " ..";

fn is_numbers(text: &str) -> bool {
    let is_number = |word: &str| references::scan_bare(word).is_some_and(|(_, length)| length == word.len());
    text.starts_with('#') && text.trim_end_matches(MORE_NUMBERS).split(' ').all(is_number)
}

/// `#12 #13 ..`, above the entry that has too many numbers for one line.
fn has_more_numbers(line: &Line) -> bool {
    line.text.ends_with(MORE_NUMBERS) && is_numbers(line.text)
}

/// The width of a column of numbers before an entry, as in `#12 #13  Close the file`.
fn number_column(line: &Line) -> Option<usize> {
    let (numbers, text) = line.text.starts_with('#').then(|| line.text.split_once("  "))??;
    is_numbers(numbers).then(|| line.text.len() - text.trim_start().len())
}

/// Gives each line the indent of its text after the column of numbers, since that column may be aligned to the right.
pub fn past_number_column(mut lines: Vec<Line>) -> Vec<Line> {
    let mut below = 0;
    for line in lines.iter_mut().rev() {
        line.indent = if has_more_numbers(line) { below } else { line.indent + number_column(line).unwrap_or(0) };
        below = line.indent;
    }
    lines
}

/// A line less the dots that lead from its numbers to the next line's.
pub fn without_dots(line: &str) -> String {
    let numbers = line.split("  ").next().filter(|numbers| is_numbers(numbers)).unwrap_or_default();
    [numbers.trim_end_matches(MORE_NUMBERS), &line[numbers.len()..]].concat()
}

/// A line that is all in brackets, or only an address.
fn is_aside(line: &Line) -> bool {
    let text = line.text.trim_end_matches('.');
    let is_bracketed =
        [('(', ')'), ('[', ']')].iter().any(|(open, close)| text.starts_with(*open) && text.ends_with(*close));
    is_bracketed || (text.starts_with("http") && !text.contains(' '))
}

/// Whether the first word of `next` would not have fitted on `line`.
fn is_wrapped_before(line: &Line, next: &Line) -> bool {
    let width = line.indent + line.text.chars().count();
    let word = next.text.split(' ').next().unwrap_or_default();
    width <= WIDEST && width + 1 + word.len() > NARROWEST
}

/// `cli: text` or `Fixed : text`.
fn has_label(line: &Line) -> bool {
    let label = line.text.split_once(": ").map(|(label, _)| label.trim_end());
    label.is_some_and(|label| label.len() <= LONGEST_LABEL && !label.contains(' ') && !NOT_IN_NAMES.has(label))
}
