//! Documentation pages.

use serde::Serialize;

use super::sections::{self, SectionView};
use super::{Frame, Site};
use crate::model::{Document, Result, Section};
use crate::render::paths::Paths;

/// A page lists no more of its neighbours than this, or a site would grow with the square of its pages.
const MOST_NEIGHBOURS: usize = 60;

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

fn folder(page: &str) -> &str {
    page.trim_start_matches("docs/").rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The documents that are pages: by folder, its index first, then by `order`, then by file name.
pub fn in_order(site: &Site) -> &[usize] {
    site.shared.page_order.get_or_init(|| {
        let mut pages: Vec<usize> =
            (0..site.paths.pages.len()).filter(|page| !site.paths.pages[*page].is_empty()).collect();
        pages.sort_by_key(|index| place(site, *index));
        pages
    })
}

fn place(site: &Site, index: usize) -> impl Ord {
    let (page, order) = (&site.paths.pages[index], site.catalog.project.documents[index].order);
    (folder(page), !page.ends_with("/index.html"), order.unwrap_or(i64::MAX), index)
}

pub fn listed<'a>(site: &'a Site, pages: &[usize], current: Option<usize>) -> Vec<Listed<'a>> {
    let listed = |index: &usize| {
        let (document, page) = (&site.catalog.project.documents[*index], &site.paths.pages[*index]);
        let description = document.description.as_deref();
        Listed { name: title(document), page, folder: folder(page), description, is_current: current == Some(*index) }
    };
    pages.iter().map(listed).collect()
}

#[derive(Serialize)]
struct Page<'a> {
    sections: Vec<SectionView<'a>>,
    pages: Vec<Listed<'a>>,
    page_count: usize,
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
    let (all, is_index) = (in_order(site), frame.path == Paths::DOCS);
    let near = index.filter(|_| !is_index && all.len() > MOST_NEIGHBOURS).map_or(all, |index| {
        let own = all.partition_point(|other| place(site, *other) < place(site, index));
        &all[own.saturating_sub(MOST_NEIGHBOURS / 2).min(all.len() - MOST_NEIGHBOURS)..][..MOST_NEIGHBOURS]
    });
    let view = Page {
        sections: sections::of_prose(site, prose, &frame.root, 2),
        pages: listed(site, near, index),
        page_count: all.len(),
        is_index,
    };
    frame.show("page.html", document.map_or(site.theme.words.get("Documentation"), title), description, view)
}
