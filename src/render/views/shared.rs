//! Keeps the pieces that many pages share. A note stands on half a dozen pages, and is rendered once.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use tera::Value;

use super::announcement::Preview;
use crate::link::{Catalog, Indexes};
use crate::model::Date;
use crate::render::cache::KeyedCache;

type Cache = Vec<OnceLock<Value>>;

pub struct Shared {
    /// By release.
    pub(super) summaries: Cache,
    /// By release, for those that have no version yet.
    pub(super) labels: Vec<OnceLock<String>>,
    /// By note. One that looks like the note that is shown for its change shares that one's HTML.
    pub(super) notes: Cache,
    /// By note, likewise.
    pub(super) cards: Cache,
    /// By term: an author who is no newcomer.
    pub(super) contributors: Cache,
    /// The rank of the first release that names an author.
    pub(super) first_credited: OnceLock<Option<usize>>,
    /// The documents that are pages, in the order of their lists.
    pub(super) page_order: OnceLock<Vec<usize>>,
    /// The document that announces a release.
    pub(super) announced: FxHashMap<usize, usize>,
    pub(super) newest_first: OnceLock<Vec<usize>>,
    /// For the pages that have no picture of their own.
    pub(super) preview: OnceLock<Option<Preview>>,
    pub(super) last_release_date: Option<Date>,
    /// By the way to the root, and the tab.
    pub(super) chrome: KeyedCache<(String, &'static str), [Value; 3]>,
    /// By the releases that they pass through, which most pull requests share with many others.
    pub(super) journeys: KeyedCache<Indexes, Value>,
}

impl Shared {
    pub fn for_catalog(catalog: &Catalog) -> Self {
        let cache = |count| vec![OnceLock::new(); count];
        Self {
            summaries: cache(catalog.releases.len()),
            labels: vec![OnceLock::new(); catalog.releases.len()],
            notes: cache(catalog.notes.len()),
            cards: cache(catalog.notes.len()),
            contributors: cache(catalog.terms.len()),
            first_credited: OnceLock::new(),
            page_order: OnceLock::new(),
            announced: catalog.announced(),
            newest_first: OnceLock::new(),
            preview: OnceLock::new(),
            last_release_date: catalog.last_release_date(),
            chrome: KeyedCache::default(),
            journeys: KeyedCache::default(),
        }
    }
}
