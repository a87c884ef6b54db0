//! What a layout is made of: blocks that are sorted into prose and notes, but not yet rendered or classified.

use std::rc::Rc;

use super::headings::Heading;
use crate::parse::markdown::{Node, NodeKind};
use crate::parse::notes::entry::Entry;
use crate::parse::notes::scope::Scope;

pub struct RawNote<'a> {
    /// Its text, with links and code as spans.
    pub entry: Entry<'a>,
    /// What stands above it.
    pub scope: Rc<Scope>,
}

pub enum RawBlock<'a> {
    Prose(Vec<Node>),
    /// A list, perhaps under the list item that gathers it.
    Notes {
        parent: Option<Vec<Node>>,
        notes: Vec<RawNote<'a>>,
    },
}

#[derive(Default)]
pub struct RawSection<'a> {
    pub heading: Option<&'a Heading>,
    pub heading_use: HeadingUse,
    /// How many headings enclose it.
    pub depth: usize,
    /// What its heading and those above it give its notes.
    pub scope: Rc<Scope>,
    pub blocks: Vec<RawBlock<'a>>,
    /// Whether the next note starts a list of its own.
    is_list_ended: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum HeadingUse {
    #[default]
    Section,
    /// The first line of the section's one note.
    NoteTitle,
    /// "Release notes for Relay 1.14" only repeats the page's title.
    ReleaseTitle,
}

impl<'a> RawSection<'a> {
    pub fn new(heading: Option<&'a Heading>, depth: usize) -> Self {
        Self { heading, depth, ..Self::default() }
    }

    pub fn push_prose(&mut self, mut nodes: Vec<Node>) {
        // A horizontal rule at the end only separates the file's releases.
        while nodes.pop_if(|node| node.kind == NodeKind::Rule).is_some() {}
        if !nodes.is_empty() {
            self.blocks.push(RawBlock::Prose(nodes));
        }
    }

    /// Adds a list item that is no note. The notes up to the end of the list stand under it.
    pub fn push_parent(&mut self, nodes: Vec<Node>) {
        self.blocks.push(RawBlock::Notes { parent: Some(nodes), notes: vec![] });
        self.is_list_ended = false;
    }

    pub fn push_note(&mut self, entry: Entry<'a>, scope: &Rc<Scope>) {
        if entry.blocks.is_empty() {
            return;
        }
        let note = RawNote { entry, scope: Rc::clone(scope) };
        match self.blocks.last_mut() {
            Some(RawBlock::Notes { notes, .. }) if !self.is_list_ended => notes.push(note),
            _ => self.blocks.push(RawBlock::Notes { parent: None, notes: vec![note] }),
        }
        self.is_list_ended = false;
    }

    pub fn end_list(&mut self) {
        self.is_list_ended = true;
    }

    pub fn notes(&self) -> impl Iterator<Item = &RawNote<'a>> {
        self.blocks.iter().flat_map(|block| match block {
            RawBlock::Notes { notes, .. } => &notes[..],
            RawBlock::Prose(_) => &[],
        })
    }
}
