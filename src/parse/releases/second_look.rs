//! Looks for releases that were missed. It goes by the file's own lines, so it does not repeat the reader's mistakes.

use std::collections::{BTreeMap, BTreeSet};

use super::Outline;
use super::decoration::{JOINERS, is_known};
use super::source_lines::{bare_title, split_item};
use super::title::Title;
use super::versions::is_mistyped;
use crate::model::{Position, SourceFile, UnreadLine, Version};
use crate::parse::markdown::{Markdown, Node, NodeKind, whole_lines};
use crate::parse::vocabulary::words;

/// In words, each of which may be a link.
const MOST_WORDS: usize = 12;
const LONGEST_LINE: usize = 400;
/// Lines that open alike are the file's real headings if there are this many for each release that was read.
const RIVALS_PER_RELEASE: usize = 10;

/// A line of a few words with something in it that starts like a version.
struct ShortLine<'a> {
    text: &'a str,
    /// All up to that version.
    before: &'a str,
    /// The character that the next line repeats, if it underlines this one.
    underline: Option<char>,
    /// A rule may stand in that gap.
    has_gap_above: bool,
}

/// What the headings of one file have in common: their marks, their underline, and the words before the version that are
/// no decoration.
type Shape<'a> = (&'a str, Option<char>, Vec<String>);

impl<'a> ShortLine<'a> {
    fn at(lines: &[&'a str], number: usize) -> Option<Self> {
        let text =
            lines.get(number - 1).filter(|line| line.len() <= LONGEST_LINE)?.trim_start_matches('\x0C').trim_end();
        let is_joint =
            |at: &usize| matches!(text.as_bytes().split_at(*at), ([.., b'0'..=b'9'], [_, b'0'..=b'9' | b'O', ..]));
        let joint = memchr::memchr2_iter(b'.', b',', text.as_bytes()).find(is_joint)?;
        let before = text[..joint].trim_end_matches(|c: char| c.is_ascii_digit());
        let next = lines.get(number).map_or("", |next| next.trim());
        let underline = next.chars().next().filter(|c| c.is_ascii_punctuation() && next.trim_matches(*c).is_empty());
        let mut wordless = lines[..number - 1].iter().rev().take(2).take_while(|line| words(line).next().is_none());
        let has_gap_above = number == 1 || wordless.any(|line| line.trim().is_empty());
        let is_short = text.split_ascii_whitespace().nth(MOST_WORDS).is_none() && !before.contains("://");
        is_short.then_some(Self { text, before, underline, has_gap_above })
    }

    fn rest(&self) -> &'a str {
        &self.text[self.before.len()..]
    }

    /// `None` if it is mistyped.
    fn version(&self) -> Option<Version> {
        let (version, length) = Version::scan(self.rest(), true)?;
        (!is_mistyped(&self.rest()[length..])).then_some(version)
    }

    /// The title, if the line is only a version and perhaps a date.
    fn bare_title(&self) -> Option<Title> {
        bare_title(self.text.trim_start()).filter(|title| !title.is_series && title.product.is_none())
    }

    /// The indent and the marks that the line starts with, such as `##` or `*`.
    fn marks(&self) -> &'a str {
        let is_mark = |c: char| c.is_ascii_punctuation() && !"[(<".contains(c);
        &self.before[..self.before.len() - self.before.trim_start().trim_start_matches(is_mark).len()]
    }

    fn shape(&self) -> Shape<'a> {
        let own_words = words(self.before).filter(|word| !is_known(word) && !JOINERS.has(word));
        (self.marks(), self.underline, own_words.map(str::to_lowercase).collect())
    }

    fn is_item(&self) -> bool {
        matches!(self.marks().trim_start(), "-" | "*" | "+" | "|" | ">")
    }

    fn is_indented(&self) -> bool {
        self.text.starts_with([' ', '\t'])
    }

    fn is_marked(&self) -> bool {
        self.marks().contains(['#', '=']) || self.underline.is_some()
    }

    fn is_set_apart(&self) -> bool {
        self.is_marked() || self.has_gap_above
    }

    fn stands_alone(&self) -> bool {
        !self.is_item() && !self.is_indented() && self.is_set_apart() && !self.text.contains("]: ")
    }

    /// `around` is the version of the release that the line stands in.
    fn is_like_heading(&self, shapes: &BTreeSet<Shape>, around: Option<&Version>) -> bool {
        let small_words = words(self.text).filter(|word| word.starts_with(char::is_lowercase));
        let is_sentence = !self.is_marked() && (self.text.ends_with(['.', ',']) || small_words.count() > 4);
        let lacks_space = !self.before.is_empty() && self.before.trim_start_matches('#').is_empty();
        let is_own_version = |title: Title| {
            // A version alone on its line may be that of a dependency, unless it has a date, a high heading or a near number.
            let majors = title.version().series().zip(around.and_then(Version::series));
            title.date.is_some()
                || matches!(self.marks().trim_start(), "#" | "##" | "###")
                || majors.is_some_and(|((own, _), (around, _))| own.abs_diff(around) <= 1)
        };
        (self.is_set_apart() && !is_sentence && shapes.contains(&self.shape()))
            || ((self.is_marked() || !self.is_indented()) && self.bare_title().is_some_and(is_own_version))
            || lacks_space
    }

    /// `- 0.2.0 - Add a rule`, below the heading of 0.3.0.
    fn is_item_older_than(&self, oldest: Option<&Version>) -> bool {
        let opens_item = !self.is_indented() && !self.before.trim_end_matches('v').contains(char::is_alphabetic);
        let title = opens_item.then(|| bare_title(split_item(self.text[1..].trim())?.0)).flatten();
        title.is_some_and(|title| Some(title.version()) < oldest)
    }
}

/// The short lines that hold a version, and are neither a release's heading nor a note.
pub fn unread_lines(file: &SourceFile, markdown: &Markdown, outline: &Outline) -> Vec<UnreadLine> {
    let releases = &outline.releases;
    if file.front.is_page() || file.front.is_imported() || (releases.is_empty() && !file.is_changelog) {
        return vec![];
    }
    let lines: Vec<&str> = whole_lines(&file.text).map(|(_, line)| line).collect();
    let headed = releases.iter().filter(|found| found.heading.is_some());
    let headings: BTreeSet<usize> = headed.map(|found| found.release.source.line as usize).collect();
    let shapes: BTreeSet<_> =
        headings.iter().filter_map(|number| Some(ShortLine::at(&lines, *number)?.shape())).collect();
    let oldest = releases.iter().map(|found| &found.release.version).min();
    let others = (1..=lines.len()).filter(|number| !headings.contains(number));
    let others: Vec<_> = others.filter_map(|number| Some((number, ShortLine::at(&lines, number)?))).collect();
    let rivals = rival_shapes(&others, headings.len());

    let unread = |(number, line): (usize, ShortLine)| {
        let above = releases[..releases.partition_point(|found| found.release.source.line as usize <= number)].last();
        let around = above.map(|found| &found.release.version);
        let is_like_heading = if line.is_item() {
            let has_marks = shapes.iter().any(|(marks, ..)| *marks == line.marks());
            (has_marks && line.bare_title().is_some()) || (around == oldest && line.is_item_older_than(oldest))
        } else {
            line.is_like_heading(&shapes, around) || (line.stands_alone() && rivals.contains(&line.shape()))
        };
        let version = (is_like_heading || line.stands_alone()).then(|| line.version())?;
        // A heading may restate its release, as "1.2.0 in short" does, or name a series.
        let is_restated = version.as_ref().zip(around).is_some_and(|(own, around)| own.core() == around.core());
        let is_series = line.rest().split(' ').next()?.ends_with(['x', 'X', '*']) && line.bare_title().is_none();
        if is_restated || is_series {
            return None;
        }
        Some(UnreadLine {
            hint: hint(markdown, &outline.blocks, number, line.is_indented())?,
            package: above.or(releases.first()).map_or(&file.package, |found| &found.release.package).clone(),
            position: Position::line(&file.path, number),
            is_like_heading,
            version,
        })
    };
    others.into_iter().filter_map(unread).collect()
}

/// The shapes that far more lines have than were read as headings. Those few were then likely read by mistake.
fn rival_shapes<'a>(lines: &[(usize, ShortLine<'a>)], headings: usize) -> BTreeSet<Shape<'a>> {
    let mut counts: BTreeMap<Shape, usize> = BTreeMap::new();
    for (_, line) in lines.iter().filter(|(_, line)| line.stands_alone()) {
        *counts.entry(line.shape()).or_default() += 1;
    }
    counts.retain(|_, count| headings > 0 && *count >= RIVALS_PER_RELEASE * headings);
    counts.into_keys().collect()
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
            let opens_fence =
                |line: &str| line.trim_start().strip_prefix(fence).is_some_and(|info| words(info).next().is_some());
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
