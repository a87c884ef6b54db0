//! A list item or a run of blocks, read once, from which a note can be made.

use std::ops::Range;

use super::attribution::Attribution;
use super::habits::Habits;
use crate::parse::markdown::{Line, Markdown, Node, NodeKind};
use crate::parse::vocabulary::Vocabulary;

/// The file that is being read, and the words that it is read with.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub markdown: &'a Markdown<'a>,
    pub vocabulary: &'a Vocabulary,
    pub habits: Habits,
}

pub struct Entry<'a> {
    /// The list item, where it is one.
    pub item: Option<Node>,
    pub blocks: Vec<ParsedBlock<'a>>,
}

/// A block with its text, attribution and items read.
pub struct ParsedBlock<'a> {
    /// Without its children, which are in `content`.
    pub node: Node,
    pub content: BlockContent<'a>,
}

pub enum BlockContent<'a> {
    /// A paragraph or a heading.
    Text(Line<'a>, Box<Attribution>),
    List(Vec<Entry<'a>>),
    Other,
}

impl<'a> ParsedBlock<'a> {
    pub fn read(input: Input<'a>, node: &Node) -> Self {
        Self::read_at(input, node, false)
    }

    fn read_at(input: Input<'a>, node: &Node, ends_item: bool) -> Self {
        let content = match node.kind {
            NodeKind::Paragraph | NodeKind::Heading(_) => {
                let line = input.markdown.line(node);
                let attribution = Attribution::of(&line, input.habits, ends_item);
                BlockContent::Text(line, attribution.into())
            }
            NodeKind::List => BlockContent::List(node.children.iter().map(|item| Entry::read(input, item)).collect()),
            _ => BlockContent::Other,
        };
        Self { node: childless(node), content }
    }

    pub fn text(&self) -> Option<(&Line<'a>, &Attribution)> {
        if let BlockContent::Text(line, attribution) = &self.content { Some((line, attribution)) } else { None }
    }

    pub fn items(&self) -> &[Entry<'a>] {
        if let BlockContent::List(items) = &self.content { items } else { &[] }
    }

    pub fn is_attributed(&self) -> bool {
        self.text().is_some_and(|(_, attribution)| attribution.is_present())
            || self.items().iter().any(Entry::is_attributed)
    }

    /// Whether it credits someone and has no words of its own, as in "Contributed by @ana in #12".
    pub fn is_signature(&self) -> bool {
        self.text().is_some_and(|(_, attribution)| attribution.own_text.is_empty() && attribution.has_author())
    }

    /// Whether it is a paragraph that leads into what follows.
    pub fn ends_in_colon(&self) -> bool {
        self.text().is_some_and(|(line, _)| line.text.trim_end().ends_with([':', '：']))
    }
}

impl<'a> Entry<'a> {
    pub fn read(input: Input<'a>, item: &Node) -> Self {
        let read = |(index, child)| ParsedBlock::read_at(input, child, index > 0 && index + 1 == item.children.len());
        Self { item: Some(childless(item)), blocks: item.children.iter().enumerate().map(read).collect() }
    }

    pub fn of(blocks: impl IntoIterator<Item = ParsedBlock<'a>>) -> Self {
        Self { item: None, blocks: blocks.into_iter().collect() }
    }

    /// The bytes of the file that it covers. The cells of a row are not in the file's order.
    pub fn span(&self) -> Range<usize> {
        let first = self.item.as_ref().or(self.blocks.first().map(|block| &block.node));
        let end = self.blocks.iter().map(|block| block.node.span.end).max();
        first.map_or(0, |node| node.span.start)..end.unwrap_or(0)
    }

    pub fn first_text(&self) -> Option<(&Line<'a>, &Attribution)> {
        self.blocks.first()?.text()
    }

    pub fn is_attributed(&self) -> bool {
        self.blocks.iter().any(ParsedBlock::is_attributed)
    }

    /// Whether it has no words of its own, as in "#12 PR by @ana".
    pub fn is_only_credit(&self) -> bool {
        self.blocks.len() == 1 && self.first_text().is_some_and(|(_, attribution)| attribution.own_text.is_empty())
    }

    pub fn children(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.blocks.iter().flat_map(ParsedBlock::items)
    }

    /// Visits each paragraph, nested ones too.
    pub fn each_text<'e>(&'e self, visit: &mut impl FnMut(&Node, &'e Line<'a>, &'e Attribution)) {
        for block in &self.blocks {
            match &block.content {
                BlockContent::Text(line, attribution) => visit(&block.node, line, attribution),
                BlockContent::List(items) => items.iter().for_each(|item| item.each_text(visit)),
                BlockContent::Other => {}
            }
        }
    }
}

/// A node's events still cover all that is in it, so this copy renders the same and allocates nothing.
fn childless(node: &Node) -> Node {
    Node { kind: node.kind, events: node.events.clone(), span: node.span.clone(), children: vec![] }
}
