//! Plain text: versions on lines of their own, and below them entries that have a bullet, a paragraph or a line each.

mod comments;
mod habits;
mod marks;
mod releases;
mod sections;
mod text;

pub use comments::without_comments;
use habits::{Habits, past_number_column, without_dots};
use marks::{is_text, marker, without_marks};
pub use releases::{ReleaseLine, debian_releases, release_lines};

use super::lines::{self, Line, indented_past};
use super::writer::{Writer, check_depth};
use crate::model::{Result, SourceFile};
use crate::parse::releases::title::read_date_line;
use crate::parse::vocabulary::{says_unreleased, says_yanked};

const RELEASE_LEVEL: usize = 2;
/// How much further in than its entry's text a block of code stands.
const CODE_INDENT: usize = 4;

pub fn to_markdown(file: &SourceFile, releases: &[ReleaseLine]) -> Result<String> {
    let text = without_comments(&file.text);
    let lines = past_number_column(lines::of(&text));
    let first = releases.first().map_or(lines.len(), |release| release.number);
    let mut reader =
        Reader { path: &file.path, writer: Writer::new(&lines), habits: Habits::of(&lines[first..]), items: vec![] };
    reader.preamble(&lines[..first])?;
    for (index, release) in releases.iter().enumerate() {
        let end = releases.get(index + 1).map_or(lines.len(), |next| next.number);
        reader.writer.heading(release.number, RELEASE_LEVEL, &text::convert(&release.title));
        if release.last > release.number || reader.writer.is_blank(release.number + 1) {
            reader.writer.paragraph(release.number + 1, &text::convert(&release.aside));
        }
        reader.release(&lines[release.last + 1..end])?;
    }
    Ok(reader.writer.finish())
}

/// An entry that later lines may belong to.
struct Item<'a> {
    indent: usize,
    /// Empty for an entry without a bullet.
    marker: &'a str,
    text_indent: usize,
}

struct Reader<'a> {
    path: &'a str,
    writer: Writer,
    habits: Habits,
    items: Vec<Item<'a>>,
}

impl<'a> Reader<'a> {
    fn preamble(&mut self, lines: &[Line<'a>]) -> Result<()> {
        let start = lines.iter().position(is_text).unwrap_or(lines.len());
        let mut lines = &lines[start..];
        if let [first, rest @ ..] = lines
            && (lines::underline(lines).is_some() || first.text.starts_with('='))
        {
            self.writer.heading(first.number, 1, &text::convert(without_marks(first.text).1));
            lines = rest;
        }
        self.entries(lines, true)
    }

    fn release(&mut self, lines: &[Line<'a>]) -> Result<()> {
        let headings = sections::headings(lines);
        let lead = &lines[..headings.first().map_or(lines.len(), |heading| heading.at)];
        // Above sections, text without bullets introduces the release.
        self.entries(lead, !headings.is_empty() || is_mostly_bulleted(lead))?;
        for (index, heading) in headings.iter().enumerate() {
            let body = &lines[heading.at + 1..headings.get(index + 1).map_or(lines.len(), |next| next.at)];
            self.writer.heading(lines[heading.at].number, RELEASE_LEVEL + heading.depth, &text::convert(heading.title));
            self.entries(body, is_mostly_bulleted(body))?;
        }
        Ok(())
    }

    /// Writes entries as list items. With `has_prose`, a paragraph that has no bullet stays a paragraph.
    fn entries(&mut self, lines: &[Line<'a>], has_prose: bool) -> Result<()> {
        let mut at = 0;
        while let Some(&line) = lines.get(at) {
            if !is_text(&line) {
                at += 1;
                continue;
            }
            let marker = marker(&line);
            // The same bullet one column further in is a typo, not a nested list.
            let is_misaligned = |item: &Item| line.indent == item.indent + 1 && marker == Some(item.marker);
            while self.items.pop_if(|item| line.indent <= item.indent || is_misaligned(item)).is_some() {
                self.writer.close();
            }
            let code = self.code_length(lines, at);
            if code > 0 {
                self.writer.code("", &lines[at..at + code]);
                at += code;
                continue;
            }
            let is_prose = (has_prose && !self.habits.starts_entry(&line)) || is_about_release(&line);
            let first = line.after(marker.map_or(0, str::len));
            if marker.is_some() || (self.items.is_empty() && !is_prose) {
                let marker = marker.unwrap_or_default();
                self.items.push(Item { indent: line.indent, marker, text_indent: first.indent });
                check_depth(self.items.len(), self.path, line.number)?;
                self.writer.open_item(marker);
            }
            let length = self.paragraph_length(&lines[at..]);
            let text = [first.text, &lines::joined(&lines[at + 1..at + length], "\n")].join("\n");
            let text = text.split('\n').map(without_dots).collect::<Vec<_>>().join("\n");
            self.writer.paragraph(line.number, &text::convert(&text));
            at += length;
        }
        self.items.drain(..).for_each(|_| self.writer.close());
        Ok(())
    }

    /// How many lines from `at` on are a code block: text after a blank line that is indented well past its entry's.
    fn code_length(&self, lines: &[Line], at: usize) -> usize {
        let Some(item) = self.items.last() else { return 0 };
        let margin = item.text_indent + CODE_INDENT - 1;
        let above = lines[..at].iter().rfind(|line| !line.is_blank());
        // An entry without a bullet may indent its own text by any amount, so there a colon must announce the code.
        let is_announced = !item.marker.is_empty() || above.is_some_and(|above| above.text.ends_with(':'));
        let stands_apart = lines[at].indent > margin && lines[at - 1].is_blank();
        let is_code = is_announced && stands_apart && marker(&lines[at]).is_none();
        if is_code { indented_past(margin, &lines[at..]) } else { 0 }
    }

    fn paragraph_length(&self, lines: &[Line]) -> usize {
        let goes_on = |(previous, line): &(&Line, &Line)| {
            let is_item =
                marker(line).is_some() && (line.interrupts_paragraph() || !self.is_wrapped_number(previous, line));
            let is_inside = match self.items.last() {
                Some(item) if line.indent == item.indent => self.habits.continues(previous, line),
                Some(item) => line.indent > item.indent,
                None => !self.habits.starts_entry(line) && !is_about_release(previous),
            };
            is_text(line) && !is_item && is_inside
        };
        1 + lines.iter().zip(&lines[1..]).take_while(goes_on).count()
    }

    /// Whether a line that starts with "12." is the end of the sentence above it, and not the next of a numbered list.
    fn is_wrapped_number(&self, previous: &Line, line: &Line) -> bool {
        let is_next = self.items.iter().any(|item| line.indent <= item.indent && item.marker.ends_with(['.', ')']));
        line.marker().is_some() && !is_next && !previous.text.ends_with([':', '.'])
    }
}

/// Whether a line gives the release's date or status, or is a Debian signature.
fn is_about_release(line: &Line) -> bool {
    let is_status = line.text.len() < 40 && (says_unreleased(line.text) || says_yanked(line.text));
    marker(line).is_none()
        && (is_status || read_date_line(line.text).is_some() || releases::signature_date(line).is_some())
}

/// Whether there is at least one bullet for every two paragraphs outside the bullets.
fn is_mostly_bulleted(lines: &[Line]) -> bool {
    let (mut bullets, mut paragraphs) = (0, 0);
    let mut bullet_indent = usize::MAX;
    let mut follows_text = false;
    for line in lines {
        if marker(line).is_some() {
            bullets += 1;
            bullet_indent = bullet_indent.min(line.indent);
        } else if is_text(line) && !follows_text && line.indent <= bullet_indent {
            paragraphs += 1;
        }
        follows_text = is_text(line);
    }
    bullets > 0 && 2 * bullets >= paragraphs
}
