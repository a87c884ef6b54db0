//! Where links between the project's files lead on the site.

use rustc_hash::FxHashSet;

use super::Catalog;
use crate::model::{Diagnostic, Document, Markup};

pub enum Target<'a> {
    /// With an anchor on its page, which may be empty.
    Release(usize, &'a str),
    /// An index of the project's documents, with an anchor.
    Page(usize, &'a str),
    /// A changelog as a whole, or what stands before its first release.
    Changelog(usize),
    Attachment(&'a str),
    Static(&'a str),
    /// A file that the site does not have.
    Elsewhere,
}

impl Catalog {
    /// `target` is a path from the project's folder, a `#`, and perhaps a fragment.
    pub fn resolve<'a>(&'a self, target: &'a str) -> Target<'a> {
        let (path, fragment) = target.rsplit_once('#').unwrap_or((target, ""));
        let path = path.trim_start_matches('/');
        let Some((index, document)) = self.document_at(path) else {
            let in_static = path.strip_prefix("static/").unwrap_or(path);
            return match () {
                () if self.project.attachments.contains_key(path) => Target::Attachment(path),
                () if self.project.statics.contains_key(in_static) => Target::Static(in_static),
                () => Target::Elsewhere,
            };
        };
        let anchor = document.anchors.get(&fragment.to_lowercase());
        let only = (document.releases.len() == 1).then_some(0);
        let Some(read) = anchor.and_then(|anchor| anchor.release).or(only).map(|release| &document.releases[release])
        else {
            return if document.releases.is_empty() {
                Target::Page(index, anchor.map_or("", |anchor| &anchor.id))
            } else {
                Target::Changelog(index)
            };
        };
        let Some(release) = self.find_release(read.package.as_deref(), &read.version) else { return Target::Elsewhere };
        let content = &self.releases[release].content;
        // Merging a version that was met twice may have renamed the section or the note.
        let is_on_page = |id: &&str| {
            id.is_empty()
                || id.starts_with(Markup::ANCHOR_PREFIX)
                || content.sections.iter().any(|section| section.id == *id)
                || content.notes.iter().any(|note| note.id == *id)
        };
        let id = anchor.filter(|anchor| anchor.release.is_some()).map(|anchor| anchor.id.as_str());
        Target::Release(release, id.filter(is_on_page).unwrap_or(""))
    }

    /// Sites made by other tools link to `guide`, `guide/` or `guide.html` for `guide.md`.
    fn document_at(&self, path: &str) -> Option<(usize, &Document)> {
        let documents = &self.project.documents;
        let find =
            |path: &str| documents.binary_search_by(|document| (*document.path).cmp(path.trim_start_matches('/'))).ok();
        let stem = path.trim_end_matches(".html");
        let index = find(path).or_else(|| {
            [".md", "/index.md", "/README.md"].iter().find_map(|ending| find(&format!("{stem}{ending}")))
        })?;
        Some((index, &documents[index]))
    }
}

/// Links to an anchor that its file lacks, and to files that lead nowhere. Each file is told once of each.
pub fn dead_links(catalog: &Catalog) -> impl Iterator<Item = Diagnostic> {
    let project = &catalog.project;
    let mut told = FxHashSet::default();
    project.documents.iter().flat_map(|document| &document.links).filter_map(move |link| {
        let (path, fragment) = link.target.rsplit_once('#')?;
        let problem = match catalog.document_at(path) {
            Some((_, document))
                if fragment.is_empty()
                    || fragment == "top"
                    || document.anchors.contains_key(&fragment.to_lowercase()) =>
            {
                return None;
            }
            Some((_, document)) => Diagnostic::new(
                format!("{} has no heading with the anchor #{fragment}", document.path),
                "correct the anchor; until then the link leads to the top of the page",
            ),
            None if project.missing.contains(path)
                && project.config.docs_url.is_none()
                && matches!(catalog.resolve(&link.target), Target::Elsewhere) =>
            {
                Diagnostic::new(
                    format!("this links to {path}, which does not exist"),
                    "correct the link, or set `docs_url` if it is a page of a separate site",
                )
            }
            None => return None,
        };
        told.insert((&link.position.file, problem.message.clone())).then(|| problem.at(link.position.clone()))
    })
}
