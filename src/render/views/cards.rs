//! A note with its attribution, and the card that shows a change in lists, in the search and in the guide.

use serde::Serialize;
use tera::Value;

use super::Site;
use crate::link::{Facet, Group};
use crate::model::{Kind, Reference, ReferenceKind, Result, Status};
use crate::render::cache::cached;
use crate::render::form::{Blank, Form};

/// Cards are made for pages one folder down, where all lists are. Scripts adjust the links for other pages.
pub const CARD_ROOT: &str = "../";
/// A note that hundreds of releases repeat would otherwise list them all in each of them.
const MOST_RELEASES: usize = 50;
const MOST_NOTES_IN_FEED: usize = 100;

#[derive(Hash, Serialize)]
struct NoteView<'a> {
    root: &'a str,
    html: Blank,
    credit: Option<Blank>,
    prs: Vec<BlankLink>,
    references: Vec<ReferenceView>,
    authors: Vec<BlankLink>,
    sigs: Vec<BlankLink>,
    components: Vec<BlankLink>,
    cves: Vec<BlankLink>,
}

#[derive(Hash, Serialize)]
pub(super) struct BlankLink {
    name: Blank,
    page: Blank,
}

#[derive(Hash, Serialize)]
struct ReferenceView {
    name: Blank,
    url: Option<Blank>,
    is_issue: bool,
}

#[derive(Hash, Serialize)]
struct ChangeView<'a> {
    root: &'a str,
    note: Blank,
    context: Option<Blank>,
    kind: KindView,
    action_required: bool,
    is_security: bool,
    releases: Vec<Carrier>,
    other_prs: Vec<BlankLink>,
}

#[derive(Hash, Serialize)]
pub(super) struct KindView {
    key: &'static str,
    name: &'static str,
}

impl From<Kind> for KindView {
    fn from(kind: Kind) -> Self {
        Self { key: kind.key(), name: kind.name() }
    }
}

#[derive(Hash, Serialize)]
pub(super) struct Carrier {
    pub name: Blank,
    pub page: Blank,
    pub status: Status,
}

#[derive(Hash, Serialize)]
struct Wording {
    release: Blank,
    html: Blank,
}

#[derive(Serialize)]
struct FeedEntry {
    lead: Value,
    changes: Vec<Value>,
    left_out: usize,
}

impl Site {
    pub(super) fn pull_link(&self, form: &mut Form, pull: usize) -> BlankLink {
        BlankLink { name: form.text(&self.catalog.pulls[pull].label), page: form.text(&self.paths.pulls[pull]) }
    }

    /// A note's release, with a link to the note there.
    pub(super) fn carrier(&self, form: &mut Form, note: usize) -> Carrier {
        let release = self.catalog.release_of(note);
        let page = &self.paths.releases[self.catalog.notes[note].release];
        Carrier {
            name: form.text(&release.label),
            page: form.joined(&[page, "#", &self.catalog.note(note).id]),
            status: release.status,
        }
    }

    /// A note with its attribution.
    pub(super) fn note(&self, index: usize, root: &str) -> Result<Value> {
        if root != CARD_ROOT {
            return self.render_note(index, root);
        }
        let (catalog, shown) = (&self.catalog, self.catalog.change_of(index).shown);
        let looks = |index: usize| {
            let (note, links) = (catalog.note(index), &catalog.notes[index]);
            (&note.html, &note.references, &note.credit, &links.pulls, &links.terms)
        };
        let index = if index == shown || looks(index) == looks(shown) { shown } else { index };
        cached(&self.shared.notes[index], || self.render_note(index, root)).cloned()
    }

    fn render_note(&self, index: usize, root: &str) -> Result<Value> {
        let (catalog, links, note) = (&self.catalog, &self.catalog.notes[index], self.catalog.note(index));
        let mut form = self.theme.form("note.html");
        let [authors, sigs, components, cves] =
            [Facet::Author, Facet::Sig, Facet::Component, Facet::Cve].map(|facet| {
                let link = |term: usize| BlankLink {
                    name: form.text(&catalog.terms[term].name),
                    page: form.text(&self.paths.terms[term]),
                };
                catalog.only(facet, &links.terms).map(link).collect()
            });
        let reference = |other: &Reference| ReferenceView {
            name: form.text(&other.label),
            url: catalog.url_of(other).map(|url| form.text(&url)),
            is_issue: other.kind == ReferenceKind::Issue,
        };
        let view = NoteView {
            root,
            references: note.references.iter().map(reference).collect(),
            html: form.html(&self.filled(&note.html, root)),
            credit: note.credit.as_deref().map(|credit| form.text(credit)),
            prs: links.pulls.iter().map(|pull| self.pull_link(&mut form, *pull)).collect(),
            authors,
            sigs,
            components,
            cves,
        };
        form.finish(&view)
    }

    /// A change with all its releases.
    pub(super) fn card(&self, change: usize) -> Result<&Value> {
        cached(&self.shared.cards[change], || self.render_card(self.catalog.changes[change].shown, CARD_ROOT))
    }

    /// The card of a note's change, in that note's words.
    pub(in crate::render) fn card_as_in(&self, note: usize) -> Result<Value> {
        let (own, shown) = (self.catalog.note(note), self.catalog.note(self.catalog.change_of(note).shown));
        if own.wording == shown.wording && own.context == shown.context {
            self.card(self.catalog.notes[note].change).cloned()
        } else {
            self.render_card(note, CARD_ROOT)
        }
    }

    /// A card with the change's other wordings, of which a search shows those that its words were found in.
    pub(in crate::render) fn result(&self, change: usize) -> Result<Value> {
        let wording = |note: usize| {
            let mut form = self.theme.form("wording.html");
            let view = Wording {
                release: form.text(&self.catalog.release_of(note).label),
                html: form.html(&self.filled(&self.catalog.note(note).html, CARD_ROOT)),
            };
            form.finish(&view)
        };

        let others = self.catalog.other_wordings(&self.catalog.changes[change]).into_iter().map(wording);
        Ok(joined(std::iter::once(self.card(change).cloned()).chain(others).collect::<Result<_>>()?))
    }

    fn render_card(&self, note: usize, root: &str) -> Result<Value> {
        let (catalog, change) = (&self.catalog, self.catalog.change_of(note));
        // The first link is the one that a search result opens: that of the words shown.
        let others = catalog
            .carriers(change.notes.iter().copied())
            .into_iter()
            .rev()
            .filter(|other| catalog.notes[*other].release != catalog.notes[note].release);
        let carriers = std::iter::once(note).chain(others).take(MOST_RELEASES);
        let other_prs = catalog.pulls_of(change).into_iter().filter(|pull| !catalog.notes[note].pulls.contains(pull));
        let mut form = self.theme.form("change.html");
        let view = ChangeView {
            root,
            note: form.piece(&self.note(note, root)?),
            context: catalog.note(note).context.as_deref().map(|context| form.text(context)),
            kind: change.kind.into(),
            action_required: change.action_required,
            is_security: change.is_security(),
            releases: carriers.map(|note| self.carrier(&mut form, note)).collect(),
            other_prs: other_prs.map(|pull| self.pull_link(&mut form, pull)).collect(),
        };
        form.finish(&view)
    }
}

/// The prose that opens a release.
pub fn lead(site: &Site, release: usize, root: &str) -> Value {
    joined(site.catalog.releases[release].content.lead().map(|prose| site.fill(&prose.html, root)).collect())
}

fn joined(mut parts: Vec<Value>) -> Value {
    match parts.len() {
        1 => parts.remove(0),
        _ => Value::safe_string(&parts.iter().filter_map(Value::as_str).collect::<String>()),
    }
}

/// The most pressing of `notes`, with absolute links.
pub fn feed_entry(site: &Site, release: usize, notes: &[usize], base: &str) -> Result<Value> {
    let mut notes = notes.to_vec();
    notes.sort_by_key(|note| (site.catalog.change_of(*note).group(), site.catalog.change_of(*note).kind));
    let urgent = notes.partition_point(|note| site.catalog.change_of(*note).group() <= Group::Security);
    let left_out = notes.split_off(notes.len().min(urgent.max(MOST_NOTES_IN_FEED))).len();
    let changes = notes.into_iter().map(|note| site.render_card(note, base)).collect::<Result<_>>()?;
    site.theme.fragment("feed.html", &FeedEntry { lead: lead(site, release, base), changes, left_out })
}
