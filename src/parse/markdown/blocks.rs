//! Groups the flat events into blocks, and lists into items.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::Located;

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: NodeKind,
    /// Indexes into the file's events.
    pub events: Range<usize>,
    /// Bytes of the file's text.
    pub span: Range<usize>,
    /// Only lists and items have children: a heading inside a quote is no section.
    pub children: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NodeKind {
    Heading(u8),
    /// Also the bare text of an item in a tight list.
    Paragraph,
    List,
    Item,
    Quote,
    Code,
    Table,
    Html,
    Rule,
    Footnote,
}

pub fn tree(events: &[Located]) -> Vec<Node> {
    siblings(events, &mut 0)
}

/// Reads up to the end of the enclosing container.
fn siblings(events: &[Located], next: &mut usize) -> Vec<Node> {
    // Most items have one block, and an empty list would grow by four.
    let mut nodes: Vec<Node> = Vec::with_capacity(1);
    let mut is_in_bare_text = false;
    while let Some((event, span)) = events.get(*next).filter(|(event, _)| !matches!(event, Event::End(_))) {
        let start = *next;
        let kind = block_kind(event);
        *next += 1;
        let mut children = Vec::new();
        if matches!(kind, Some(NodeKind::List | NodeKind::Item)) {
            children = siblings(events, next);
            *next += 1;
        } else if matches!(event, Event::Start(_)) {
            skip_to_end(events, next);
        }
        match nodes.last_mut() {
            Some(text) if is_in_bare_text && kind.is_none() => (text.events.end, text.span.end) = (*next, span.end),
            _ => nodes.push(Node {
                kind: kind.unwrap_or(NodeKind::Paragraph),
                events: start..*next,
                span: span.clone(),
                children,
            }),
        }
        is_in_bare_text = kind.is_none();
    }
    nodes
}

pub fn rows(events: &[Located], table: &Node) -> Vec<Vec<Node>> {
    let mut rows: Vec<Vec<Node>> = Vec::new();
    for index in table.events.clone() {
        match events[index].0 {
            Event::Start(Tag::TableRow) => rows.push(vec![]),
            Event::Start(Tag::TableCell) if let Some(row) = rows.last_mut() => {
                row.extend(siblings(events, &mut (index + 1)));
            }
            _ => {}
        }
    }
    rows
}

pub fn split_first_line(events: &[Located], paragraph: &Node) -> Option<(Node, Node)> {
    // Only a break outside of all emphasis and links can part the two.
    let mut next = paragraph.events.start + 1;
    while !matches!(events[..paragraph.events.end].get(next)?.0, Event::SoftBreak | Event::HardBreak) {
        next += 1;
        if matches!(events[next - 1].0, Event::Start(_)) {
            skip_to_end(events, &mut next);
        }
    }
    let (start, end, at) = (paragraph.span.start, paragraph.span.end, &events[next].1);
    let first = Node { events: paragraph.events.start..next + 1, span: start..at.start, ..paragraph.clone() };
    Some((first, Node { events: next + 1..paragraph.events.end - 1, span: at.end..end, ..paragraph.clone() }))
}

fn skip_to_end(events: &[Located], next: &mut usize) {
    let mut depth = 1;
    while depth > 0 {
        match events[*next].0 {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        *next += 1;
    }
}

fn block_kind(event: &Event) -> Option<NodeKind> {
    Some(match event {
        Event::Rule => NodeKind::Rule,
        Event::Start(Tag::Heading { level, .. }) => NodeKind::Heading(*level as u8),
        Event::Start(Tag::Paragraph) => NodeKind::Paragraph,
        Event::Start(Tag::List(_)) => NodeKind::List,
        Event::Start(Tag::Item) => NodeKind::Item,
        Event::Start(Tag::BlockQuote(_)) => NodeKind::Quote,
        Event::Start(Tag::CodeBlock(_)) => NodeKind::Code,
        Event::Start(Tag::Table(_)) => NodeKind::Table,
        Event::Start(Tag::HtmlBlock) => NodeKind::Html,
        Event::Start(Tag::FootnoteDefinition(_)) => NodeKind::Footnote,
        _ => return None,
    })
}
