//! The pieces that many pages share. A note stands on half a dozen pages, and is rendered once.

use std::hash::Hash;
use std::sync::{OnceLock, RwLock};

use rustc_hash::FxHashMap;
use serde::Serialize;
use tera::Value;

use super::{Link, Site, charts};
use crate::link::{Catalog, Facet, Group};
use crate::model::{Kind, ReferenceKind, Result, Status};

/// Cards are made for pages one folder down, where all lists are. Scripts adjust the links for other pages.
pub const CARD_ROOT: &str = "../";
/// A note that hundreds of releases repeat would otherwise list them all in each of them.
const MOST_RELEASES: usize = 50;
const MOST_NOTES_IN_FEED: usize = 100;

type Cache<T> = Vec<OnceLock<T>>;
type KeyedCache<K, V> = RwLock<FxHashMap<K, V>>;

pub struct Shared {
    terms: Cache<Value>,
    pub(super) summaries: Cache<Value>,
    /// By change: the shown note, and its card.
    notes: Cache<Value>,
    cards: Cache<Value>,
    chrome: KeyedCache<(String, &'static str), [Value; 3]>,
    /// By the releases that they pass through, which most pull requests share with many others.
    journeys: KeyedCache<Vec<usize>, Value>,
}

impl Shared {
    pub fn for_catalog(catalog: &Catalog) -> Self {
        let cache = |count| vec![OnceLock::new(); count];
        let changes = catalog.changes.len();
        Self {
            terms: cache(catalog.terms.len()),
            summaries: cache(catalog.releases.len()),
            notes: cache(changes),
            cards: cache(changes),
            chrome: RwLock::default(),
            journeys: RwLock::default(),
        }
    }
}

/// Two threads may make the same value at once, which costs less than one waiting.
fn cached(slot: &OnceLock<Value>, make: impl FnOnce() -> Result<Value>) -> Result<Value> {
    match slot.get() {
        Some(value) => Ok(value.clone()),
        None => make().inspect(|value| drop(slot.set(value.clone()))),
    }
}

fn cached_by_key<K: Hash + Eq, V: Clone>(
    cache: &KeyedCache<K, V>,
    key: K,
    make: impl FnOnce(&K) -> Result<V>,
) -> Result<V> {
    if let Some(value) = cache.read().ok().and_then(|known| known.get(&key).cloned()) {
        return Ok(value);
    }
    let value = make(&key)?;
    if let Ok(mut known) = cache.write() {
        known.insert(key, value.clone());
    }
    Ok(value)
}

#[derive(Serialize)]
struct NoteView<'a> {
    root: &'a str,
    html: Value,
    credit: Option<&'a str>,
    prs: Vec<OwnedLink<'a>>,
    references: Vec<ReferenceView<'a>>,
    authors: Vec<Value>,
    sigs: Vec<Value>,
    components: Vec<Value>,
    cves: Vec<Value>,
}

#[derive(Serialize)]
pub(super) struct OwnedLink<'a> {
    name: &'a str,
    page: String,
}

#[derive(Serialize)]
struct ReferenceView<'a> {
    name: &'a str,
    url: Option<String>,
    is_issue: bool,
}

#[derive(Serialize)]
struct ChangeView<'a> {
    root: &'a str,
    note: Value,
    context: Option<&'a str>,
    kind: KindView,
    action_required: bool,
    is_security: bool,
    releases: Vec<Carrier>,
    other_prs: Vec<OwnedLink<'a>>,
}

#[derive(Serialize)]
pub(super) struct KindView {
    key: &'static str,
    name: &'static str,
}

impl From<Kind> for KindView {
    fn from(kind: Kind) -> Self {
        Self { key: kind.key(), name: kind.name() }
    }
}

#[derive(Serialize)]
struct Carrier {
    name: String,
    page: String,
    status: Status,
}

#[derive(Serialize)]
struct Wording {
    release: String,
    html: Value,
}

#[derive(Serialize)]
struct Chrome<'a> {
    root: &'a str,
    tab: &'a str,
}

#[derive(Serialize)]
struct FeedEntry {
    lead: Value,
    changes: Vec<Value>,
    left_out: usize,
}

impl Site {
    /// The picture of a change's way through `releases`. One release is no picture.
    pub(super) fn journey(&self, mut releases: Vec<usize>) -> Result<Option<Value>> {
        if releases.len() < 2 {
            return Ok(None);
        }
        releases.sort_unstable();
        let draw = |releases: &Vec<usize>| self.theme.fragment("journey.html", &charts::journey(self, releases));
        cached_by_key(&self.shared.journeys, releases, draw).map(Some)
    }

    pub(super) fn term_link(&self, term: usize) -> Value {
        let link =
            || Value::from_serializable(&Link { name: &self.catalog.terms[term].name, page: &self.paths.terms[term] });
        self.shared.terms[term].get_or_init(link).clone()
    }

    pub(super) fn pull_link(&self, pull: usize) -> OwnedLink<'_> {
        OwnedLink { name: &self.catalog.pulls[pull].label, page: self.paths.pull_or_search(&self.catalog.pulls[pull]) }
    }

    /// A note with its attribution.
    pub(super) fn note(&self, index: usize, root: &str) -> Result<Value> {
        let (catalog, links) = (&self.catalog, &self.catalog.notes[index]);
        let note = catalog.note(index);
        let render = || {
            let terms = |facet| catalog.only(facet, &links.terms).map(|term| self.term_link(term)).collect();
            let references = note.references.iter().map(|other| ReferenceView {
                name: &other.label,
                url: catalog.url_of(other),
                is_issue: other.kind == ReferenceKind::Issue,
            });
            let view = NoteView {
                root,
                html: self.fill(&note.html, root),
                credit: note.credit.as_deref(),
                prs: links.pulls.iter().map(|pull| self.pull_link(*pull)).collect(),
                references: references.collect(),
                authors: terms(Facet::Author),
                sigs: terms(Facet::Sig),
                components: terms(Facet::Component),
                cves: terms(Facet::Cve),
            };
            self.theme.fragment("note.html", &view)
        };
        let shown = catalog.changes[links.change].shown;
        let (twin, twin_links) = (catalog.note(shown), &catalog.notes[shown]);
        let is_like_shown = index == shown
            || (note.html == twin.html
                && links.pulls == twin_links.pulls
                && links.terms == twin_links.terms
                && note.references == twin.references
                && note.credit == twin.credit);
        if is_like_shown && root == CARD_ROOT { cached(&self.shared.notes[links.change], render) } else { render() }
    }

    /// A change with all its releases.
    pub(in crate::render) fn card(&self, change: usize) -> Result<Value> {
        cached(&self.shared.cards[change], || self.change(self.catalog.changes[change].shown, CARD_ROOT))
    }

    /// A card with the change's other wordings, of which a search shows those that its words were found in.
    pub(in crate::render) fn result(&self, change: usize) -> Result<Value> {
        let wording = |note: usize| {
            let view = Wording {
                release: self.catalog.release_of(note).label(),
                html: self.fill(&self.catalog.note(note).html, CARD_ROOT),
            };
            self.theme.fragment("wording.html", &view)
        };
        let others = self.catalog.other_wordings(&self.catalog.changes[change]).into_iter().map(wording);
        Ok(joined(std::iter::once(self.card(change)).chain(others).collect::<Result<_>>()?))
    }

    /// The card of a note's change, in that note's words.
    pub(in crate::render) fn card_as_in(&self, note: usize) -> Result<Value> {
        let (own, shown) = (self.catalog.note(note), self.catalog.note(self.catalog.change_of(note).shown));
        if own.wording == shown.wording && own.context == shown.context {
            self.card(self.catalog.notes[note].change)
        } else {
            self.change(note, CARD_ROOT)
        }
    }

    fn change(&self, note: usize, root: &str) -> Result<Value> {
        let (catalog, change) = (&self.catalog, self.catalog.change_of(note));
        let carrier = |note: usize| {
            let release = catalog.release_of(note);
            Carrier {
                name: release.label(),
                page: self.paths.in_release(catalog.notes[note].release, &catalog.note(note).id),
                status: release.status,
            }
        };
        // The first link is the one that a search result opens: that of the words shown.
        let others = catalog
            .carriers(change.notes.iter().copied())
            .into_iter()
            .rev()
            .filter(|other| catalog.notes[*other].release != catalog.notes[note].release);
        let other_prs = catalog.pulls_of(change).into_iter().filter(|pull| !catalog.notes[note].pulls.contains(pull));
        let view = ChangeView {
            root,
            note: self.note(note, root)?,
            context: catalog.note(note).context.as_deref(),
            kind: change.kind.into(),
            action_required: change.action_required,
            is_security: change.is_security(),
            releases: std::iter::once(note).chain(others).take(MOST_RELEASES).map(carrier).collect(),
            other_prs: other_prs.map(|pull| self.pull_link(pull)).collect(),
        };
        self.theme.fragment("change.html", &view)
    }

    /// The head, header and footer, which differ only by depth and tab.
    pub(super) fn chrome(&self, root: &str, tab: &'static str) -> Result<[Value; 3]> {
        let part = |template| self.theme.fragment(template, &Chrome { root, tab });
        cached_by_key(&self.shared.chrome, (root.to_owned(), tab), |_| {
            Ok([part("head.html")?, part("header.html")?, part("footer.html")?])
        })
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
    let changes = notes.into_iter().map(|note| site.change(note, base)).collect::<Result<_>>()?;
    site.theme.fragment("feed.html", &FeedEntry { lead: lead(site, release, base), changes, left_out })
}
