//! A list item or a run of blocks, read once, from which a note can be made.

use super::attribution::Attribution;
use crate::parse::markdown::{Line, Markdown, Node, NodeKind};

#[derive(Default)]
pub struct Entry<'a> {
    /// The list item, where it is one.
    pub item: Option<&'a Node>,
    pub parts: Vec<Part<'a>>,
}

pub struct Part<'a> {
    pub node: &'a Node,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    /// A paragraph or a heading.
    Text(Line<'a>, Box<Attribution>),
    List(Vec<Entry<'a>>),
    Other,
}

impl<'a> Part<'a> {
    pub fn read(markdown: &'a Markdown, node: &'a Node) -> Self {
        let content = match node.kind {
            NodeKind::Paragraph | NodeKind::Heading(_) => {
                let line = markdown.line(node);
                let attribution = Attribution::of(&line);
                Content::Text(line, attribution.into())
            }
            NodeKind::List => {
                let entry = |item: &'a Node| Entry {
                    item: Some(item),
                    parts: item.children.iter().map(|child| Self::read(markdown, child)).collect(),
                };
                Content::List(node.children.iter().map(entry).collect())
            }
            _ => Content::Other,
        };
        Self { node, content }
    }

    pub fn text(&self) -> Option<(&Line<'a>, &Attribution)> {
        if let Content::Text(line, attribution) = &self.content { Some((line, attribution)) } else { None }
    }

    pub fn items(&self) -> &[Entry<'a>] {
        if let Content::List(items) = &self.content { items } else { &[] }
    }

    pub fn is_attributed(&self) -> bool {
        self.text().is_some_and(|(_, attribution)| attribution.is_present())
            || self.items().iter().any(Entry::is_attributed)
    }

    /// Whether it is a paragraph that leads into what follows.
    pub fn ends_in_colon(&self) -> bool {
        self.text().is_some_and(|(line, _)| line.text.trim_end().ends_with([':', '：']))
    }
}

impl<'a> Entry<'a> {
    pub fn of(parts: impl IntoIterator<Item = Part<'a>>) -> Self {
        Self { item: None, parts: parts.into_iter().collect() }
    }

    pub fn first_text(&self) -> Option<(&Line<'a>, &Attribution)> {
        self.parts.first()?.text()
    }

    /// The line of an entry that is one paragraph and nothing else.
    pub fn only_line(&self) -> Option<&Line<'a>> {
        self.first_text().filter(|_| self.parts.len() == 1).map(|(line, _)| line)
    }

    pub fn is_attributed(&self) -> bool {
        self.parts.iter().any(Part::is_attributed)
    }

    /// Whether it has no words of its own, as in "#12 PR by @ana".
    pub fn is_only_credit(&self) -> bool {
        self.parts.len() == 1 && self.first_text().is_some_and(|(_, attribution)| attribution.own_text.is_empty())
    }

    pub fn children(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.parts.iter().flat_map(Part::items)
    }

    /// Visits each paragraph, nested ones too.
    pub fn each_text(&self, visit: &mut impl FnMut(&Node, &Line<'a>, &Attribution)) {
        for part in &self.parts {
            part.text().into_iter().for_each(|(line, attribution)| visit(part.node, line, attribution));
            part.items().iter().for_each(|item| item.each_text(visit));
        }
    }
}
