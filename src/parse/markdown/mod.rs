//! Markdown as GitHub reads it, in the shapes that the reading rules need. Nothing here knows of releases.

mod blocks;
mod destination;
mod events;
mod html;
mod inline;
mod raw_html;
mod shifted;
mod source;
mod tidy;

use std::ops::Range;

pub use blocks::{Node, NodeKind};
pub use destination::Destination;
pub use html::{Fragment, Outgoing};
pub use inline::{IMAGE, Line, Span, SpanKind};
use pulldown_cmark::Event;
pub use tidy::tidy;

use crate::model::{Diagnostic, Position, Result};

/// An event with the bytes of the source that it came from.
pub type Located<'a> = (Event<'a>, Range<usize>);

pub struct Markdown<'a> {
    pub path: &'a std::sync::Arc<str>,
    pub text: &'a str,
    pub events: Vec<Located<'a>>,
    line_starts: Vec<usize>,
}

impl<'a> Markdown<'a> {
    pub fn parse(path: &'a std::sync::Arc<str>, text: &'a str) -> Result<Self> {
        let line_starts =
            std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1)).collect();
        let events = events::read(text)
            .map_err(|(offset, problem): (usize, Diagnostic)| problem.at(Position::of(path, text, offset)))?;
        Ok(Self { path, text, events, line_starts })
    }

    pub fn place_anchors(&self, _document: &mut crate::model::Document) {}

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
        let line = self.line_starts.partition_point(|start| *start <= offset);
        // Counting characters far into a long line, for each of its links, would be quadratic.
        let before = &self.text[self.line_starts[line - 1]..self.text.floor_char_boundary(offset)];
        let column = if before.len() < 2000 { before.chars().count() } else { before.len() };
        Position { file: self.path.clone(), line: line as u32, column: column as u32 + 1 }
    }

    /// A warning for each fence that runs to the end of its container and so swallows what follows it.
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        use pulldown_cmark::{CodeBlockKind, Tag};
        self.events.iter().filter_map(|(event, span)| {
            let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) = event else { return None };
            let block = self.text[span.clone()].trim();
            let (_, body) = block.split_once('\n')?;
            let is_closed = body.rsplit('\n').next()?.trim_start_matches([' ', '\t', '>']).starts_with(block.get(..3)?);
            let problem = Diagnostic::new(
                "this code fence is never closed",
                "close it on a line of its own, indented like this one",
            );
            (!is_closed).then(|| problem.at(self.position(span.start)))
        })
    }
}
