//! The sections of a release or a page, with their prose and their notes.

use serde::Serialize;
use tera::Value;

use super::Site;
use super::note::{KindView, Reason};
use crate::link::{Catalog, sorted_set};
use crate::model::{Block, Prose, Result, Role, Section};
use crate::parse::read_date_line;
use crate::render::json;
use crate::render::theme::{Html, piece};

#[derive(Serialize)]
pub struct SectionView<'a> {
    pub id: &'a str,
    pub title: &'a str,
    /// The heading. Empty where there is none, or where it is the title of the section's one note.
    pub html: Value,
    /// From 2 to 6, and never more than one below the heading before.
    pub level: u8,
    pub count: usize,
    /// Where all its notes have the same.
    kind: Option<KindView<'a>>,
    pub blocks: Vec<BlockView>,
    /// Empty unless a template of the theme may read it.
    pub notes: Vec<NoteData<'a>>,
}

/// A note's fields, and the note as it is shown.
#[derive(Serialize)]
pub struct NoteData<'a> {
    #[serde(flatten)]
    fields: json::Note<'a>,
    html: Value,
}

impl Site {
    pub(super) fn note_data(&self, index: usize, root: &str) -> Result<NoteData<'_>> {
        Ok(NoteData { fields: json::note(&self.catalog, &self.paths, index), html: self.note(index, root)? })
    }
}

#[derive(Serialize)]
pub struct BlockView {
    /// Prose, or the item that gathers `notes`.
    pub html: Value,
    pub is_prose: bool,
    /// Its items, as HTML.
    pub notes: Value,
    pub count: usize,
}

impl BlockView {
    pub fn prose(site: &Site, prose: &Prose, root: &str) -> Self {
        Self { html: site.fill_in_place(&prose.html, root), is_prose: true, notes: Value::none(), count: 0 }
    }
}

/// Whether notes and anchors get their ids. They must be unique, so a page with several releases has none.
#[derive(Clone, Copy, PartialEq)]
pub enum Ids {
    Write,
    Omit,
}

/// Numbers headings by their depth, from `top` down and without gaps, as screen readers expect.
pub struct Levels {
    top: u8,
    /// The depths of the headings that enclose the next one.
    open: Vec<u8>,
}

impl Levels {
    pub fn from(top: u8) -> Self {
        Self { top, open: vec![] }
    }

    pub fn view<'a>(
        &mut self,
        site: &Site,
        section: &'a Section,
        root: &str,
        blocks: Vec<BlockView>,
    ) -> SectionView<'a> {
        self.open.retain(|depth| *depth < section.depth);
        let level = (self.top + self.open.len() as u8).min(6);
        self.open.extend((!section.html.0.is_empty()).then_some(section.depth));
        let count = blocks.iter().map(|block| block.count).sum();
        SectionView {
            id: &section.id,
            title: &section.title,
            html: site.fill(&section.html, root),
            level,
            count,
            kind: None,
            blocks,
            notes: vec![],
        }
    }
}

/// Sections that hold nothing but prose.
pub fn of_prose<'a>(site: &Site, sections: &'a [Section], root: &str, top: u8) -> Vec<SectionView<'a>> {
    let mut levels = Levels::from(top);
    let prose = |block: &Block| match block {
        Block::Prose(prose) => Some(BlockView::prose(site, prose, root)),
        Block::Notes { .. } => None,
    };
    let shown = sections.iter().filter(|section| !section.blocks.is_empty() || !section.title.is_empty());
    shown.map(|section| levels.view(site, section, root, section.blocks.iter().filter_map(prose).collect())).collect()
}

/// A note in its section's list.
#[derive(Serialize)]
struct Item<'a> {
    id: &'a str,
    note: Html,
    /// Where the heading above does not say it.
    kind: Option<KindView<'a>>,
    action_required: bool,
    may_break: Option<Reason<'a>>,
    fields: Option<json::Note<'a>>,
}

/// Indexes into the notes of the section's release.
pub fn notes_of(section: &Section) -> impl Iterator<Item = usize> {
    section.blocks.iter().flat_map(|block| if let Block::Notes { notes, .. } = block { notes.clone() } else { 0..0 })
}

/// A release's notes in its sections of one role.
pub fn notes_in(catalog: &Catalog, release: usize, role: Role) -> impl Iterator<Item = usize> {
    let release = &catalog.releases[release];
    let sections = release.content.sections.iter().filter(move |section| section.role == role);
    sections.flat_map(notes_of).map(|note| release.notes.start + note)
}

/// A release's notes that need action, but that none of its sections on required actions has.
pub fn flagged(catalog: &Catalog, release: usize) -> Vec<usize> {
    let listed = sorted_set(notes_in(catalog, release, Role::Action).map(|note| catalog.notes[note].change));
    let is_unlisted = |note: &usize| listed.binary_search(&catalog.notes[*note].change).is_err();
    catalog.first_notes(release).filter(|note| catalog.change_of(*note).action_required && is_unlisted(note)).collect()
}

pub fn of_release<'a>(
    site: &'a Site,
    release: usize,
    sections: impl Iterator<Item = &'a Section>,
    root: &str,
    top: u8,
    ids: Ids,
) -> Result<Vec<SectionView<'a>>> {
    let (catalog, first) = (&site.catalog, site.catalog.releases[release].notes.start);
    let mut levels = Levels::from(top);
    // In a timeline, "Released 2020-05-05" would stand right beside the date.
    let is_shown = |block: &&Block| match block {
        Block::Prose(prose) if ids == Ids::Omit => prose.has_own_words || read_date_line(&prose.text).is_none(),
        _ => true,
    };
    let view = |section: &'a Section| {
        let kinds = || notes_of(section).map(|note| catalog.note(first + note).kind);
        let is_one_kind = !section.title.is_empty() && kinds().min() == kinds().max();
        let item = |index: usize, html: &mut Vec<u8>| {
            let note = catalog.note(index);
            let view = Item {
                id: if ids == Ids::Write { &note.id } else { "" },
                note: Html(site.note(index, root)?),
                kind: (!is_one_kind && !note.kind.is_catch_all()).then(|| site.kind_view(note.kind)),
                action_required: catalog.change_of(index).action_required && section.role != Role::Action,
                may_break: site.may_break(index),
                fields: site.fields(index),
            };
            site.theme.render("item.html", &view, html)
        };
        let block = |block: &Block| match block {
            Block::Prose(prose) if ids == Ids::Omit => {
                Ok(BlockView { html: site.fill(&prose.html, root), is_prose: true, notes: Value::none(), count: 0 })
            }
            Block::Prose(prose) => Ok(BlockView::prose(site, prose, root)),
            Block::Notes { parent, notes } => Ok(BlockView {
                html: parent.as_ref().map_or(Value::none(), |parent| site.fill(&parent.html, root)),
                is_prose: false,
                notes: piece(|html| notes.clone().try_for_each(|index| item(first + index, html)))?,
                count: notes.len(),
            }),
        };
        let blocks = section.blocks.iter().filter(is_shown).map(block).collect::<Result<_>>()?;
        let notes = notes_of(section).filter(|_| site.theme.reads_notes).map(|note| site.note_data(first + note, root));
        let kind = kinds().next().filter(|_| is_one_kind).map(|kind| site.kind_view(kind));
        Ok(SectionView { kind, notes: notes.collect::<Result<_>>()?, ..levels.view(site, section, root, blocks) })
    };
    sections
        .filter(|section| section.blocks.iter().any(|block| is_shown(&block)) || !section.title.is_empty())
        .map(view)
        .collect()
}
