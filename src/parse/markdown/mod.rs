//! Markdown as GitHub reads it, in the shapes that the reading rules need. Nothing here knows of releases.

mod anchors;
mod autolinks;
mod blocks;
mod destination;
mod events;
mod html;
mod inline;
mod lines;
mod pictures;
mod plain;
mod raw_html;
mod runs;
mod sanitizer;
mod source;
mod tags;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use anchors::Places;
pub use blocks::{Node, NodeKind};
pub use destination::Destination;
use events::Parsed;
pub use events::{definition, parser};
pub use html::{HtmlWriter, Outgoing};
pub use inline::{IMAGE, Line, Span, SpanKind};
pub use lines::{ADDED_BREAK, Lines, source_line, whole_lines};
pub use plain::{Edge, PlainText, TextWriter};
use pulldown_cmark::Event;
use rustc_hash::FxHashMap;
pub use source::Footnotes;

use crate::model::{Diagnostic, Position, Result};

/// How deep blocks and elements may nest. A list level counts twice, once for the list and once for its item.
const DEEPEST: usize = 100;
/// Further into a line, a column counts bytes. Counting characters for each link of a long line would be quadratic.
const FARTHEST_EXACT_COLUMN: usize = 2000;

/// An event with the bytes of the source that it came from.
pub type Located<'a> = (Event<'a>, Range<usize>);

pub struct Markdown<'a> {
    pub path: &'a Arc<str>,
    pub text: &'a str,
    pub events: Vec<Located<'a>>,
    lines: Lines,
    source_lines: &'a [u32],
    places: Places<'a>,
    /// The bytes of each fenced block of code.
    fences: Vec<Range<usize>>,
    /// By their labels in lower case. Few files have any.
    footnotes: OnceLock<FxHashMap<String, String>>,
}

impl<'a> Markdown<'a> {
    pub fn parse(path: &'a Arc<str>, text: &'a str, source_lines: &'a [u32]) -> Result<Self> {
        let lines = Lines::of(text);
        let Parsed { events, places, fences } = events::read(path, text)
            .map_err(|limit| limit.diagnostic().at(position_in(path, text, &lines, source_lines, limit.offset())))?;
        Ok(Self { path, text, events, lines, source_lines, places, fences, footnotes: OnceLock::new() })
    }

    pub fn blocks(&self) -> Vec<Node> {
        blocks::tree(&self.events)
    }

    /// The cells of each row of a table's body.
    pub fn rows(&self, table: &Node) -> Vec<Vec<Node>> {
        blocks::rows(&self.events, table)
    }

    /// A paragraph's first line as a node like a heading, and the rest as bare text.
    pub fn split_first_line(&self, paragraph: &Node) -> Option<(Node, Node)> {
        blocks::split_first_line(&self.events, paragraph)
    }

    pub fn events_of(&self, node: &Node) -> &[Located<'a>] {
        &self.events[node.events.clone()]
    }

    pub fn line(&self, node: &Node) -> Line<'_> {
        Line::of(self.events_of(node))
    }

    pub fn source(&self, node: &Node) -> &'a str {
        &self.text[node.span.clone()]
    }

    pub fn position(&self, offset: usize) -> Position {
        position_in(self.path, self.text, &self.lines, self.source_lines, offset)
    }

    /// The line that stands for the one with this number in the user's file, and its offset.
    pub fn line_at(&self, number: usize) -> Option<(usize, &'a str)> {
        let start = (number <= self.lines.number_of(self.text.len())).then(|| self.lines.start_of(number))?;
        Some((start, self.text[start..].lines().next()?))
    }

    /// A warning for each fence that runs to the end of its container and so swallows what follows it.
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.fences.iter().filter(|span| is_unclosed(&self.text[(*span).clone()])).map(|span| {
            let hint = "close it on a line of its own, indented like this one";
            Diagnostic::new("this code fence is never closed", hint).at(self.position(span.start))
        })
    }
}

fn position_in(path: &Arc<str>, text: &str, lines: &Lines, source_lines: &[u32], offset: usize) -> Position {
    let line = lines.number_of(offset);
    let before = &text[lines.start_of(line)..text.floor_char_boundary(offset)];
    let column = if before.len() < FARTHEST_EXACT_COLUMN { before.chars().count() } else { before.len() };
    Position { file: path.clone(), line: source_line(source_lines, line as u32), column: column as u32 + 1 }
}

fn is_unclosed(fenced_block: &str) -> bool {
    let block = fenced_block.trim();
    let Some((_, last_line)) = block.rsplit_once('\n') else { return false };
    let marks = &block[..block.len() - block.trim_start_matches(['`', '~']).len()];
    let last_line = last_line.trim_start_matches([' ', '\t', '>']);
    !last_line.starts_with(marks) || !last_line.trim_matches(['`', '~']).is_empty()
}
