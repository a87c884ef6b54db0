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
mod raw_html;
mod source;
mod tags;

use std::ops::Range;

use anchors::Places;
pub use blocks::{Node, NodeKind};
pub use destination::Destination;
pub use events::parser;
pub use html::{Fragment, Outgoing};
pub use inline::{IMAGE, Line, Span, SpanKind};
pub use lines::{ADDED_BREAK, Lines};
use pulldown_cmark::Event;

use crate::model::{Diagnostic, Position, Result};

/// How deep blocks and elements may nest. A list level counts twice, once for the list and once for its item.
const DEEPEST: usize = 100;

/// An event with the bytes of the source that it came from.
pub type Located<'a> = (Event<'a>, Range<usize>);

pub struct Markdown<'a> {
    pub path: &'a std::sync::Arc<str>,
    pub text: &'a str,
    pub events: Vec<Located<'a>>,
    lines: Lines,
    places: Places<'a>,
}

impl<'a> Markdown<'a> {
    pub fn parse(path: &'a std::sync::Arc<str>, text: &'a str) -> Result<Self> {
        let mut markdown = Self { path, text, events: vec![], lines: Lines::of(text), places: Places::of(path) };
        let events = events::read(text, &mut markdown.places);
        markdown.events = events.map_err(|(offset, problem)| problem.at(markdown.position(offset)))?;
        Ok(markdown)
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
        let line = self.lines.number_of(offset);
        // Counting characters far into a long line, for each of its links, would be quadratic.
        let before = &self.text[self.lines.start_of(offset)..self.text.floor_char_boundary(offset)];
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
            let marks = &block[..block.find(|c| c != '`' && c != '~')?];
            let last_line = body.rsplit('\n').next()?.trim_start_matches([' ', '\t', '>']);
            let is_closed = last_line.starts_with(marks) && last_line.trim_matches(['`', '~']).is_empty();
            let problem = Diagnostic::new(
                "this code fence is never closed",
                "close it on a line of its own, indented like this one",
            );
            (!is_closed).then(|| problem.at(self.position(span.start)))
        })
    }
}
