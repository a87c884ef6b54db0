//! Documentation pages, and sections of prose wherever they stand.

use serde::Serialize;
use tera::Value;

use super::{Frame, Site};
use crate::model::{Block, Document, Prose, Result, Section};
use crate::render::paths::Paths;

#[derive(Serialize)]
pub struct SectionView<'a> {
    pub id: &'a str,
    pub title: &'a str,
    /// The heading. Empty where there is none, or where it is the title of the section's one note.
    pub html: Value,
    /// From 2 to 6, and never more than one below the heading before.
    pub level: u8,
    pub count: usize,
    pub blocks: Vec<BlockView>,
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
        Self { html: site.fill(&prose.html, root), is_prose: true, notes: Value::none(), count: 0 }
    }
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
            blocks,
        }
    }
}

/// Sections that hold nothing but prose.
pub fn sections<'a>(site: &Site, sections: &'a [Section], root: &str, top: u8) -> Vec<SectionView<'a>> {
    let mut levels = Levels::from(top);
    let prose = |block: &Block| match block {
        Block::Prose(prose) => Some(BlockView::prose(site, prose, root)),
        Block::Notes { .. } => None,
    };
    let shown = sections.iter().filter(|section| !section.blocks.is_empty() || !section.title.is_empty());
    shown.map(|section| levels.view(site, section, root, section.blocks.iter().filter_map(prose).collect())).collect()
}

#[derive(Serialize)]
pub struct Listed<'a> {
    name: &'a str,
    page: &'a str,
    /// Below `docs/`.
    folder: &'a str,
    description: Option<&'a str>,
    is_current: bool,
}

pub fn title(document: &Document) -> &str {
    let name = document.path.rsplit('/').next().unwrap_or_default();
    document.title.as_deref().unwrap_or_else(|| name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

/// All documentation pages: by folder, its index first, then by `order`, then by file name.
pub fn listed(site: &Site, current: Option<usize>) -> Vec<Listed<'_>> {
    let documents = site
        .catalog
        .project
        .documents
        .iter()
        .zip(&site.paths.pages)
        .enumerate()
        .filter(|(_, (_, page))| !page.is_empty());
    let mut pages: Vec<_> = documents
        .map(|(index, (document, page))| {
            let folder = page.trim_start_matches("docs/").rsplit_once('/').map_or("", |(folder, _)| folder);
            let listed = Listed {
                name: title(document),
                page,
                folder,
                description: document.description.as_deref(),
                is_current: current == Some(index),
            };
            ((folder, !page.ends_with("/index.html"), document.order.unwrap_or(i64::MAX)), listed)
        })
        .collect();
    pages.sort_by_key(|(key, _)| *key);
    pages.into_iter().map(|(_, listed)| listed).collect()
}

#[derive(Serialize)]
struct Page<'a> {
    sections: Vec<SectionView<'a>>,
    pages: Vec<Listed<'a>>,
    is_index: bool,
}

/// Without a document, this is the list of all.
pub fn show(frame: Frame, index: Option<usize>) -> Result<()> {
    let site = frame.site;
    let document = index.map(|index| &*site.catalog.project.documents[index]);
    let prose = document.map_or(&[][..], |document| &document.prose);
    let opening = prose.iter().flat_map(Section::prose).next().map(|prose| &prose.text);
    let description =
        document.and_then(|document| document.description.as_ref()).or(opening).map_or("", String::as_str);
    let view = Page {
        sections: sections(site, prose, &frame.root, 2),
        pages: listed(site, index),
        is_index: frame.path == Paths::DOCS,
    };
    frame.show("page.html", document.map_or("Documentation", title), description, view)
}
