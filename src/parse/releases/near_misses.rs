//! Warns of text that its author probably meant as a release's heading, so that no release is lost in silence.

use std::collections::BTreeSet;

use super::irregular::line_title;
use super::opener::{NO_HEADING, Opener};
use super::source_lines::{bare_title, heading_text, split_item};
use super::title::Title;
use crate::model::{Diagnostic, Version};
use crate::parse::markdown::{Markdown, Node, NodeKind, whole_lines};
use crate::parse::vocabulary::Words;

static VERSION_LEADS: Words = Words::new("version release ver rel v");

struct NearMiss {
    /// The offset in the file of the first such text in a block.
    find: fn(&Search, &Node) -> Option<usize>,
    hint: &'static str,
}

/// The first entry that finds something in a block gives its warning.
const NEAR_MISSES: &[NearMiss] = &[
    NearMiss {
        find: mistyped_heading,
        hint: "leave only the version and its date in the heading, or put it a level deeper",
    },
    NearMiss {
        find: nested_heading,
        hint: "give it the level of the other releases, or add a word that says whose version it is",
    },
    NearMiss { find: unspaced_heading, hint: "put a space after the #" },
    NearMiss { find: dated_line, hint: "make it a heading like those of the other releases" },
    NearMiss { find: line_in_item, hint: "put a blank line above it, and make it a heading" },
    NearMiss { find: indented_heading, hint: "remove the indent before it" },
    NearMiss { find: heading_in_html, hint: "close the HTML above it, and put a blank line between them" },
    NearMiss { find: heading_in_open_fence, hint: "close the code fence above it" },
    NearMiss { find: older_releases_as_items, hint: "give each version in this list a heading" },
];

struct Search<'a> {
    markdown: &'a Markdown<'a>,
    /// The versions that were read.
    known: BTreeSet<&'a Version>,
    /// The release that holds the block.
    current: Option<&'a Version>,
    /// The levels of the releases' headings.
    levels: std::ops::RangeInclusive<u8>,
}

impl Search<'_> {
    fn is_lost(&self, title: &Title) -> bool {
        title.version().precision() > 1 && !title.is_series && !self.known.contains(title.version())
    }

    /// Each line of the block's source, with its offset in the file.
    fn lines(&self, block: &Node) -> impl Iterator<Item = (usize, &str)> {
        whole_lines(self.markdown.source(block)).map(|(offset, line)| (block.span.start + offset, line))
    }

    fn has_digit(&self, block: &Node) -> bool {
        self.markdown.source(block).bytes().any(|byte| byte.is_ascii_digit())
    }

    fn is_lost_heading(&self, line: &str) -> bool {
        heading_text(line).and_then(bare_title).is_some_and(|title| self.is_lost(&title))
    }

    /// Whether the text starts like a version, perhaps a mistyped one, other than that of the current release.
    fn starts_like_version(&self, text: &str) -> bool {
        let after_lead = text.split_once(' ').filter(|(word, _)| VERSION_LEADS.has(word));
        let text = after_lead.map_or(text, |(_, rest)| rest).trim_start_matches(['[', 'v', 'V']);
        let Some((major, rest)) = text.split_once(['.', ',']) else { return false };
        let versions = Version::scan(text, true).zip(self.current);
        major.parse::<u32>().is_ok()
            && rest.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit() || c == 'O')
            && versions.is_none_or(|((version, _), current)| version.core() != current.core())
    }
}

/// `own` is the version that the file has by name or front matter.
pub fn warnings(markdown: &Markdown, blocks: &[Node], openers: &[Opener], own: Option<&Version>) -> Vec<Diagnostic> {
    let levels = || openers.iter().map(|opener| opener.level).filter(|level| *level < NO_HEADING);
    let known = openers.iter().flat_map(|opener| opener.title.releases()).map(|(_, version)| version).chain(own);
    let mut search = Search {
        markdown,
        known: known.collect(),
        current: own,
        levels: levels().min().unwrap_or(NO_HEADING)..=levels().max().unwrap_or(1),
    };
    let (mut warnings, mut openers) = (Vec::new(), openers.iter().peekable());
    for (index, block) in blocks.iter().enumerate() {
        if let Some(opener) = openers.next_if(|opener| opener.block == index) {
            search.current = Some(opener.title.version());
        } else if let Some((offset, hint)) =
            NEAR_MISSES.iter().find_map(|miss| Some(((miss.find)(&search, block)?, miss.hint)))
        {
            let problem = Diagnostic::new("this looks like a release's heading, but was not read as one", hint);
            warnings.push(problem.at(markdown.position(offset)));
        }
    }
    warnings
}

/// `## 1.2,0`
fn mistyped_heading(search: &Search, block: &Node) -> Option<usize> {
    let is_among_releases = matches!(block.kind, NodeKind::Heading(level) if search.levels.contains(&level));
    (is_among_releases && search.starts_like_version(&search.markdown.line(block).plain())).then_some(block.span.start)
}

/// `### 7.0.0` below `## 1.2.0`, and at any depth `#### 1.3.0`, which could be the next release
fn nested_heading(search: &Search, block: &Node) -> Option<usize> {
    let (NodeKind::Heading(level), Some(current)) = (block.kind, search.current) else { return None };
    if !search.has_digit(block) {
        return None;
    }
    let title = Title::read(&search.markdown.line(block).plain(), 2)?;
    let is_next_series = |(its, (major, minor)): ((u64, u64), (u64, u64))| {
        its <= (major, minor.saturating_add(1)) || its == (major.saturating_add(1), 0)
    };
    let series = title.version().series().zip(current.series());
    let could_follow = title.version() > current && series.is_some_and(is_next_series);
    let is_suspect = level <= search.levels.end() + 1 || could_follow;
    (is_suspect && title.is_bare() && search.is_lost(&title)).then_some(block.span.start)
}

/// `#1.2.0 and more`
fn unspaced_heading(search: &Search, block: &Node) -> Option<usize> {
    let text = search.markdown.source(block).strip_prefix('#')?.trim_start_matches('#');
    (block.kind == NodeKind::Paragraph && search.starts_like_version(text)).then_some(block.span.start)
}

/// `**7.0.0** (2024-05-06)`, out of the file's order
fn dated_line(search: &Search, block: &Node) -> Option<usize> {
    let title = search.current.and_then(|_| line_title(search.markdown, block))?;
    (title.date.is_some() && search.is_lost(&title)).then_some(block.span.start)
}

/// The blocks that the items of a list hold.
fn in_items(list: &Node, kind: fn(NodeKind) -> bool) -> impl Iterator<Item = &Node> {
    list.children.iter().flat_map(|item| &item.children).filter(move |block| kind(block.kind))
}

/// `1.2.0 / 2024-05-06` right below an item, which it continues
fn line_in_item(search: &Search, block: &Node) -> Option<usize> {
    let texts = in_items(block, |kind| kind == NodeKind::Paragraph);
    let mut at_margin =
        texts.flat_map(|text| search.lines(text).skip(1)).filter(|(_, line)| !line.starts_with([' ', '\t']));
    let is_release = |title: Title| title.date.is_some() && title.product.is_none();
    at_margin.find(|(_, line)| bare_title(line).is_some_and(is_release)).map(|(offset, _)| offset)
}

/// `  ## 1.2.0`, which is part of the item above it, or code
fn indented_heading(search: &Search, block: &Node) -> Option<usize> {
    let inner = in_items(block, |kind| matches!(kind, NodeKind::Heading(_)));
    let mut headings = inner.chain((block.kind == NodeKind::Code).then_some(block));
    let is_lost = |heading: &&Node| search.lines(heading).next().is_some_and(|(_, line)| search.is_lost_heading(line));
    search.current.and(headings.find(is_lost)).map(|heading| heading.span.start)
}

/// `## 1.2.0` after a `<pre>` that is never closed
fn heading_in_html(search: &Search, block: &Node) -> Option<usize> {
    let mut lines = (block.kind == NodeKind::Html).then(|| search.lines(block))?;
    lines.find(|(_, line)| search.is_lost_heading(line)).map(|(offset, _)| offset)
}

/// `## 1.2.0` in a fence that ends only where a later one, with a language of its own, does
fn heading_in_open_fence(search: &Search, block: &Node) -> Option<usize> {
    let source = search.markdown.source(block);
    let marks = &source[..source.find(|c| c != '`' && c != '~').filter(|_| block.kind == NodeKind::Code)?];
    let mut lines = search.lines(block).skip(1);
    let (offset, _) = lines.find(|(_, line)| search.is_lost_heading(line))?;
    let opens_fence =
        |line: &str| line.trim_start().strip_prefix(marks).is_some_and(|info| info.starts_with(char::is_alphabetic));
    (!marks.is_empty() && lines.any(|(_, line)| opens_fence(line))).then_some(offset)
}

/// `- 0.2.0 - Add a rule` and `- 0.1.0 - First`, below the oldest heading
fn older_releases_as_items(search: &Search, block: &Node) -> Option<usize> {
    let is_older_release = |item: &Node| {
        let text = item.children.first().and_then(|text| search.markdown.source(text).lines().next());
        let title = text.and_then(split_item).and_then(|(title, _)| bare_title(title));
        title.is_some_and(|title| search.known.first().is_some_and(|oldest| title.version() < *oldest))
    };
    let is_last = search.current == search.known.first().copied();
    (is_last && block.children.len() > 1 && block.children.iter().all(is_older_release)).then_some(block.span.start)
}
