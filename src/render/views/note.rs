//! A note in its own words and with its own credit, as every page shows it.

use serde::Serialize;
use serde::ser::SerializeStruct;
use tera::Value;

use super::{CARD_ROOT, Link, Site};
use crate::link::{Facet, Term};
use crate::model::{Kind, Reference, ReferenceKind, Result};
use crate::render::cache::cached;
use crate::render::json::{self, List};
use crate::render::theme::Html;

#[derive(Serialize)]
struct NoteView<'a> {
    root: &'a str,
    html: Html,
    credit: Option<&'a str>,
    prs: Vec<Link<'a>>,
    references: Vec<ReferenceView<'a>>,
    fields: Option<json::Note<'a>>,
}

/// A list of links for each facet.
pub(super) struct TermLinks<'a>(pub &'a Site, pub &'a [usize]);

impl Serialize for TermLinks<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Self(site, terms) = self;
        let links = |facet| List(move || site.catalog.only(facet, terms).map(|term| site.term_link(term)));
        let mut lists = serializer.serialize_struct("TermLinks", Facet::ALL.len())?;
        Facet::lists().try_for_each(|facet| lists.serialize_field(facet.info().folder, &links(facet)))?;
        lists.end()
    }
}

#[derive(Serialize)]
pub(super) struct TermLink<'a> {
    name: &'a str,
    page: &'a str,
    is_handle: bool,
}

#[derive(Serialize)]
struct ReferenceView<'a> {
    name: &'a str,
    url: Option<std::sync::Arc<str>>,
    is_issue: bool,
}

#[derive(Serialize)]
pub(super) struct KindView<'a> {
    key: Kind,
    name: &'a str,
}

/// Why a note may break something.
#[derive(Serialize)]
pub(super) struct Reason<'a> {
    rule: &'static str,
    words: &'a str,
}

impl Site {
    pub(super) fn pull_link(&self, pull: usize) -> Link<'_> {
        Link { name: &self.catalog.pulls[pull].label, page: &self.paths.pulls[pull] }
    }

    pub(super) fn term_link(&self, index: usize) -> TermLink<'_> {
        let term = &self.catalog.terms[index];
        TermLink { name: self.term_name(term), page: &self.paths.terms[index], is_handle: term.is_handle }
    }

    /// A kind's name is ours, and so is in the site's language.
    pub(in crate::render) fn term_name<'a>(&'a self, term: &'a Term) -> &'a str {
        if term.facet == Facet::Kind { self.theme.words.get(&term.name) } else { &term.name }
    }

    pub(super) fn kind_view(&self, kind: Kind) -> KindView<'_> {
        KindView { key: kind, name: self.theme.words.get(kind.name()) }
    }

    /// The note's own words that show that it may break something. `None` where its authors ask for action anyway.
    pub(super) fn may_break(&self, index: usize) -> Option<Reason<'_>> {
        let reason = self.catalog.note(index).reason().filter(|_| !self.catalog.change_of(index).action_required)?;
        Some(Reason { rule: reason.rule.name, words: &reason.words })
    }

    /// All that the JSON has of a note. The bundled templates use none of it, so it is made only for a theme that does.
    pub(super) fn fields(&self, index: usize) -> Option<json::Note<'_>> {
        self.theme.reads_fields.then(|| json::note(&self.catalog, &self.paths, index))
    }

    /// Whether two notes have the same words, links and credit.
    pub(super) fn look_alike(&self, a: usize, b: usize) -> bool {
        let looks = |index: usize| {
            let (note, links) = (self.catalog.note(index), &self.catalog.notes[index]);
            (&links.pulls, &links.terms, &note.html, &note.references, &note.credit)
        };
        looks(a) == looks(b)
    }

    pub(super) fn note(&self, index: usize, root: &str) -> Result<Value> {
        if root != CARD_ROOT {
            return self.render_note(index, root);
        }
        let render = || {
            let shown = self.catalog.change_of(index).shown;
            let is_repeat = index != shown && self.look_alike(index, shown) && !self.theme.reads_fields;
            if is_repeat { self.note(shown, root) } else { self.render_note(index, root) }
        };
        cached(&self.shared.notes[index], render).cloned()
    }

    fn render_note(&self, index: usize, root: &str) -> Result<Value> {
        let (catalog, links, note) = (&self.catalog, &self.catalog.notes[index], self.catalog.note(index));
        let references = note.references.iter().map(|other: &Reference| ReferenceView {
            name: &other.label,
            url: catalog.url_of(other).map(|url| self.sister_page(&url, root).map_or(url, Into::into)),
            is_issue: other.kind == ReferenceKind::Issue,
        });
        let view = NoteView {
            root,
            html: Html(Value::safe_string(&self.with_name_links(self.filled(&note.html, root), index, root))),
            credit: note.credit.as_deref(),
            prs: links.pulls.iter().map(|pull| self.pull_link(*pull)).collect(),
            references: references.collect(),
            fields: self.fields(index),
        };
        self.theme.fragment("note.html", &(view, TermLinks(self, &links.terms)))
    }
}
