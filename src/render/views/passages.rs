//! What search finds besides changes: releases by their version, their prose, documentation, and the pages of names.

use serde::Serialize;
use tera::Value;

use super::{CARD_ROOT, Site, names, page};
use crate::link::Catalog;
use crate::model::{Announcement, Prose, Result, Role, Section};
use crate::render::paths;
use crate::search::Entry;

pub struct Passage<'a> {
    place: Place,
    /// A version, a page's title or a name.
    title: &'a str,
    /// `None` for a release as a whole, and for a page with no text before its first heading.
    section: Option<&'a Section>,
    announcement: Option<&'a Announcement>,
}

#[derive(Clone, Copy)]
enum Place {
    Release(usize),
    Page(usize),
    Name(usize),
}

#[derive(Serialize)]
struct PassageView<'a> {
    root: &'a str,
    name: String,
    page: String,
    section: &'a str,
    html: Vec<Value>,
    release: Option<Value>,
    is_name: bool,
}

pub fn passages(catalog: &Catalog) -> Vec<Passage<'_>> {
    let (mut passages, announced) = (Vec::new(), catalog.announced());
    for (index, release) in catalog.releases.iter().enumerate() {
        let sections = release
            .content
            .sections
            .iter()
            .filter(|section| section.role != Role::Downloads && section.prose().any(says_much));
        let announcement = announced.get(&index).and_then(|document| catalog.announcement_in(*document));
        let passage = |section| Passage {
            place: Place::Release(index),
            title: release.content.version.as_str(),
            section,
            announcement,
        };
        passages.extend(std::iter::once(None).chain(sections.map(Some)).map(passage));
    }
    for (index, document) in
        catalog.project.documents.iter().enumerate().filter(|(_, document)| document.releases.is_empty())
    {
        let has_opening = document.prose.first().is_some_and(|section| section.id.is_empty());
        let passage =
            |section| Passage { place: Place::Page(index), title: page::title(document), section, announcement: None };
        passages.extend((!has_opening).then_some(None).into_iter().chain(document.prose.iter().map(Some)).map(passage));
    }
    let names = catalog.names.iter().enumerate().filter(|(_, name)| name.has_page);
    passages.extend(names.map(|(index, name)| Passage {
        place: Place::Name(index),
        title: &name.name,
        section: None,
        announcement: None,
    }));
    passages
}

/// "Nothing has changed" stands in hundreds of releases, and nobody looks for it.
fn says_much(prose: &Prose) -> bool {
    prose.has_own_words && prose.text.len() > 20
}

impl<'a> Passage<'a> {
    pub fn release(&self) -> Option<usize> {
        if let Place::Release(release) = self.place { Some(release) } else { None }
    }

    pub fn entry(&self) -> Entry<'a> {
        let texts = self.section.into_iter().flat_map(Section::prose).map(|prose| prose.text.as_str()).collect();
        let heading = self.section.map(|section| section.title.as_str()).filter(|title| !title.is_empty());
        match self.place {
            Place::Release(_) if self.section.is_some() => {
                Entry { texts: [texts, Vec::from_iter(heading)].concat(), is_minor: true, ..Entry::default() }
            }
            Place::Release(_) if let Some(Announcement { title, description, .. }) = self.announcement => {
                let texts = title.iter().chain(description).map(String::as_str).collect();
                Entry { texts, names: vec![self.title], ..Entry::default() }
            }
            Place::Name(_) => Entry { exact: Some(self.title), ..Entry::default() },
            _ => Entry { texts, names: vec![heading.unwrap_or(self.title)], ..Entry::default() },
        }
    }

    pub fn card(&self, site: &Site) -> Result<Value> {
        let (name, page) = match self.place {
            Place::Release(release) => (site.release_label(release).to_owned(), site.paths.releases[release].as_str()),
            Place::Page(page) => (self.title.to_owned(), site.paths.pages[page].as_str()),
            Place::Name(name) => (self.title.to_owned(), site.paths.names[name].as_deref().unwrap_or_default()),
        };
        let html = match self.place {
            Place::Name(name) => vec![names::in_brief(site, name).into()],
            _ => self
                .section
                .into_iter()
                .flat_map(Section::prose)
                .map(|prose| site.fill(&prose.html, CARD_ROOT))
                .collect(),
        };
        let view = PassageView {
            root: CARD_ROOT,
            name,
            page: paths::with_anchor(page, self.section.map_or("", |section| &section.id)),
            section: self.section.map_or("", |section| &section.title),
            html,
            is_name: matches!(self.place, Place::Name(_)),
            release: self.release().filter(|_| self.section.is_none()).map(|release| site.release_summary(release)),
        };
        site.theme.fragment("passage.html", &view)
    }
}

/// A card for a sentence of a release's prose. Its code is in backticks.
pub fn quotation(site: &Site, release: usize, sentence: &str) -> Result<Value> {
    let part = |(index, text): (usize, &str)| {
        let text = html_escape::encode_text(text);
        if index % 2 == 0 { text.into_owned() } else { format!("<code>{text}</code>") }
    };
    let view = PassageView {
        root: CARD_ROOT,
        name: site.release_label(release).to_owned(),
        page: site.paths.releases[release].clone(),
        section: "",
        html: vec![Value::safe_string(&sentence.split('`').enumerate().map(part).collect::<String>())],
        is_name: false,
        release: None,
    };
    site.theme.fragment("passage.html", &view)
}
