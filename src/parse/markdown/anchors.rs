//! The places that footnotes and `<a name>` mark.
//!
//! Each leaves a slot in the HTML. In prose it becomes an id, but only on the prose's own page. A note's HTML is shared
//! by many pages, so a link to a place in a note leads to that note.

use pulldown_cmark::{Event, Tag};
use rustc_hash::FxHashMap;

use super::{Located, Markdown};
use crate::model::{Anchor, Block, Document, Markup, Note, Piece, Section, Slot, short_hash};

/// The names that one file has marked, by their ids.
pub struct Places<'a> {
    file: &'a str,
    names: FxHashMap<String, String>,
}

impl<'a> Places<'a> {
    pub fn of(file: &'a str) -> Self {
        Self { file, names: FxHashMap::default() }
    }

    /// The slot for a name. As in a browser, only its first use counts.
    pub fn mark(&mut self, name: &str) -> String {
        let name = name.to_lowercase();
        // One release may be put together from several files.
        let id = format!("{}{}", Markup::ANCHOR_PREFIX, short_hash(format!("{}#{name}", self.file)));
        let slot = Markup::slot(Slot::Anchor, &id);
        if self.names.insert(id, name).is_none() { slot } else { String::new() }
    }
}

pub fn footnote_name(label: &str) -> String {
    format!("fn-{}", short_hash(label.to_lowercase()))
}

impl Markdown<'_> {
    /// Records where each marked place ended up, now that the file is cut into releases and notes.
    pub fn place_anchors(&self, document: &mut Document) {
        if self.places.names.is_empty() {
            return;
        }
        let mut found: Vec<(&str, Anchor)> = in_sections(None, &document.prose, &[]);
        for (index, release) in document.releases.iter().enumerate() {
            found.extend(in_sections(Some(index), &release.sections, &release.notes));
        }
        let by_line: FxHashMap<u32, usize> =
            document.releases.iter().enumerate().map(|(index, release)| (release.source.line, index)).collect();
        for (id, heading) in beside_headings(&self.events) {
            if let Some(release) = by_line.get(&self.position(heading).line) {
                found.push((id, Anchor { release: Some(*release), id: String::new() }));
            }
        }
        let named = found.into_iter().filter_map(|(id, anchor)| Some((self.places.names.get(id)?.clone(), anchor)));
        document.anchors.extend(named);
    }

    /// The names that a piece of HTML marks.
    pub(super) fn names_in<'s>(&'s self, html: &'s str) -> impl Iterator<Item = String> {
        ids_in(html).filter_map(|id| self.places.names.get(id).cloned())
    }
}

fn ids_in(html: &str) -> impl Iterator<Item = &str> {
    Markup::pieces_of(html).filter_map(|piece| if let Piece::Slot(Slot::Anchor, id) = piece { Some(id) } else { None })
}

fn in_sections<'d>(release: Option<usize>, sections: &'d [Section], notes: &'d [Note]) -> Vec<(&'d str, Anchor)> {
    let mut found = Vec::new();
    let mut add = |markup: &'d Markup, holder: Option<&str>| {
        found.extend(ids_in(&markup.0).map(|id| (id, Anchor { release, id: holder.unwrap_or(id).to_owned() })));
    };
    notes.iter().for_each(|note| add(&note.html, Some(&note.id)));
    for section in sections {
        add(&section.html, Some(&section.id));
        for block in &section.blocks {
            match block {
                Block::Prose(prose) => add(&prose.html, None),
                Block::Notes { parent: Some(parent), notes: children } => {
                    add(&parent.html, Some(notes.get(children.start).map_or(&section.id, |first| &first.id)));
                }
                Block::Notes { parent: None, .. } => {}
            }
        }
    }
    found
}

/// Each id that stands in a heading, or above one with no text between them, and the offset of that heading.
fn beside_headings<'e>(events: &'e [Located]) -> Vec<(&'e str, usize)> {
    let (mut found, mut waiting, mut heading) = (Vec::new(), Vec::new(), 0..0);
    for (event, span) in events {
        match event {
            Event::Start(Tag::Heading { .. }) => heading = span.clone(),
            Event::Html(html) | Event::InlineHtml(html) => waiting.extend(ids_in(html)),
            Event::Text(_) | Event::Code(_) => waiting.clear(),
            _ => {}
        }
        if heading.contains(&span.start) {
            found.extend(waiting.drain(..).map(|id| (id, heading.start)));
        }
    }
    found
}
