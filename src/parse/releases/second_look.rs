//! Looks for releases that were missed. It goes by the file's own lines, so it does not repeat the reader's mistakes.

use std::collections::BTreeSet;

use super::decoration::{JOINERS, is_known};
use super::source_lines::{bare_title, split_item};
use super::{Outline, ReleaseBlocks};
use crate::model::{Position, SourceFile, UnreadLine, Version};
use crate::parse::markdown::{Markdown, Node, NodeKind, whole_lines};
use crate::parse::vocabulary::words;

/// In words, each of which may be a link.
const MOST_WORDS: usize = 12;
const LONGEST_LINE: usize = 400;

/// A short line, cut before the first thing in it that starts like a version.
struct Parts<'a> {
    before: &'a str,
    rest: &'a str,
    /// The character that the next line repeats, if it underlines this one.
    underline: Option<char>,
}

impl<'a> Parts<'a> {
    fn of(line: &'a str, next: &str) -> Option<Self> {
        let bytes = Some(line.as_bytes()).filter(|bytes| bytes.len() <= LONGEST_LINE)?;
        let joint =
            bytes.windows(3).position(|three| matches!(three, [b'0'..=b'9', b'.' | b',', b'0'..=b'9' | b'O']))?;
        let before = line[..joint].trim_end_matches(|c: char| c.is_ascii_digit());
        let next = next.trim();
        let underline = next.chars().next().filter(|c| c.is_ascii_punctuation() && next.trim_matches(*c).is_empty());
        let is_short = line.split_whitespace().count() <= MOST_WORDS && !before.contains("://");
        is_short.then(|| Self { before, rest: line[before.len()..].trim_end(), underline })
    }

    /// The indent and the marks that the line starts with, such as `##` or `*`.
    fn marks(&self) -> &'a str {
        let text =
            self.before.trim_start().trim_start_matches(|c: char| c.is_ascii_punctuation() && !"[(<".contains(c));
        self.before[..self.before.len() - text.len()].trim_start_matches('\x0C')
    }

    /// What headings of one file have in common: their marks, and the words before the version that are no decoration.
    fn shape(&self) -> (&'a str, Option<char>, Vec<String>) {
        let own_words = words(self.before).filter(|word| !is_known(word) && !JOINERS.has(word));
        (self.marks(), self.underline, own_words.map(str::to_lowercase).collect())
    }

    fn is_item(&self) -> bool {
        matches!(self.marks().trim_start(), "-" | "*" | "+" | "|" | ">")
    }
}

/// The short lines that hold a version, and are neither a release's heading nor a note.
pub fn unread_lines(file: &SourceFile, markdown: &Markdown, outline: &Outline) -> Vec<UnreadLine> {
    let releases = &outline.releases;
    if file.front.is_page() || file.front.is_imported() || (releases.is_empty() && !file.is_changelog) {
        return vec![];
    }
    let lines: Vec<&str> = whole_lines(&file.text).map(|(_, line)| line).collect();
    let parts_at = |number: usize| Parts::of(lines.get(number - 1)?, lines.get(number).unwrap_or(&""));
    let headed = || releases.iter().filter(|found| found.heading.is_some());
    let headings: BTreeSet<usize> = headed().map(|found| found.release.source.line as usize).collect();
    let shapes: BTreeSet<_> = headings.iter().filter_map(|number| Some(parts_at(*number)?.shape())).collect();
    let known: BTreeSet<&[u64]> = releases.iter().map(|found| found.release.version.core()).collect();

    let unread = |number: usize| {
        let (parts, line) = (parts_at(number)?, lines[number - 1]);
        let above = releases[..releases.partition_point(|found| found.release.source.line as usize <= number)].last();
        let version = Version::scan(parts.rest, true).filter(|(_, length)| !is_mistyped(&parts.rest[*length..]));
        let version = version.map(|(version, _)| version);
        let is_bare = bare_title(line.trim()).is_some_and(|title| !title.is_series && title.product.is_none());
        let is_marked = parts.marks().contains(['#', '=']) || parts.underline.is_some();
        let is_set_apart = is_marked || (number == 1 || lines[number - 2].trim().is_empty());
        let has_shape = shapes.contains(&parts.shape());
        let is_indented = line.starts_with([' ', '\t']);
        let is_like_heading = if parts.is_item() {
            has_shape && is_bare || is_older_item(line, above, &known)
        } else {
            (has_shape && is_set_apart && (is_marked || !is_sentence(line)))
                || (is_bare && (is_marked || !is_indented) && could_be_own(version.as_ref(), above, line))
                || (parts.before.trim_start_matches('#').is_empty() && is_marked && parts.underline.is_none())
        };
        let stands_alone = !parts.is_item() && !is_indented && is_set_apart && !line.contains("]: ");
        // A heading may restate its release, as "1.2.0 in short" and "1.2.x" do.
        let is_restated =
            version.as_ref().zip(above).is_some_and(|(own, found)| own.core() == found.release.version.core());
        if is_restated
            || !(is_like_heading || stands_alone)
            || parts.rest.split(' ').next()?.ends_with(['x', 'X', '*']) && !is_bare
        {
            return None;
        }
        Some(UnreadLine {
            hint: hint(markdown, &outline.blocks, number, is_indented)?,
            package: above.or(releases.first()).map_or(&file.package, |found| &found.release.package).clone(),
            position: Position::line(&file.path, number),
            is_like_heading,
            version,
        })
    };
    (1..=lines.len()).filter(|number| !headings.contains(number)).filter_map(unread).collect()
}

/// Whether this is what `1.2,0` or `1.2.O` leave after 1.2.
fn is_mistyped(rest: &str) -> bool {
    rest.strip_prefix(['.', ',']).is_some_and(|rest| rest.trim_start_matches('.').starts_with(char::is_alphanumeric))
}

fn is_sentence(line: &str) -> bool {
    line.trim_end().ends_with(['.', ',']) || words(line).filter(|word| word.starts_with(char::is_lowercase)).count() > 4
}

/// A version alone on its line may be that of a dependency. It is the project's if it has a date, or is a heading right
/// below the releases' level, or is near the release that it stands in.
fn could_be_own(version: Option<&Version>, above: Option<&ReleaseBlocks>, line: &str) -> bool {
    let majors = version.and_then(Version::series).zip(above.and_then(|found| found.release.version.series()));
    bare_title(line.trim()).is_some_and(|title| title.date.is_some())
        || (line.contains('#') && !line.contains("####"))
        || majors.is_some_and(|((own, _), (around, _))| own.abs_diff(around) <= 1)
}

/// `- 0.2.0 - Add a rule`, in the oldest release and older than that.
fn is_older_item(line: &str, above: Option<&ReleaseBlocks>, known: &BTreeSet<&[u64]>) -> bool {
    let oldest = above.map(|found| found.release.version.core()).filter(|core| known.first() == Some(core));
    let title = oldest.and_then(|_| bare_title(split_item(line.strip_prefix(['-', '*', '+'])?.trim())?.0));
    title.is_some_and(|title| Some(title.version().core()) < oldest)
}

/// How to make a line a release's heading. `None` for one that is meant to be hidden, or to be code.
fn hint(markdown: &Markdown, blocks: &[Node], number: usize, is_indented: bool) -> Option<&'static str> {
    let (offset, line) = markdown.line_at(number).filter(|(_, line)| !line.trim().is_empty())?;
    let mut block = block_at(blocks, offset + line.trim_end().len() - 1)?;
    while let Some(inner) = block_at(&block.children, offset + line.trim_end().len() - 1) {
        block = inner;
    }
    let source = markdown.source(block);
    let fence = &source[..source.find(|c| c != '`' && c != '~').unwrap_or(0)];
    match block.kind {
        NodeKind::Code if !fence.is_empty() => {
            // A fence that was left open ends where a later one does, and so holds the line that opens that one.
            let opens_fence = |line: &str| {
                line.trim_start().strip_prefix(fence).is_some_and(|info| info.starts_with(char::is_alphabetic))
            };
            markdown.text[offset..block.span.end].lines().any(opens_fence).then_some("close the code fence above it")
        }
        NodeKind::Html => Some("close the HTML above it, and put a blank line between them"),
        _ if is_indented => Some("remove the indent before it"),
        _ => Some("if it is a release, head it like the others: at their level, with only its version and date"),
    }
}

fn block_at(blocks: &[Node], offset: usize) -> Option<&Node> {
    blocks.get(blocks.partition_point(|block| block.span.end <= offset)).filter(|block| block.span.start <= offset)
}
