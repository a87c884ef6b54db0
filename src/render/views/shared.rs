//! Keeps the pieces that many pages share. A note stands on half a dozen pages, and is rendered once.

use std::hash::Hash;
use std::sync::{OnceLock, RwLock};

use rustc_hash::FxHashMap;
use tera::Value;

use crate::link::{Catalog, Indexes};
use crate::model::Result;

type Cache = Vec<OnceLock<Value>>;
type KeyedCache<K, V> = RwLock<FxHashMap<K, V>>;

pub struct Shared {
    /// By release.
    pub(super) summaries: Cache,
    /// By note. One that reads like its change's shown note uses that one's place.
    pub(super) notes: Cache,
    /// By change.
    pub(super) cards: Cache,

    /// By term: an author who is no newcomer.
    pub(super) contributors: Cache,
    /// The rank of the first release that names an author.
    pub(super) first_credited: OnceLock<Option<usize>>,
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
            notes: cache(catalog.notes.len()),
            cards: cache(catalog.changes.len()),

            contributors: cache(catalog.terms.len()),
            first_credited: OnceLock::new(),
            chrome: RwLock::default(),
            journeys: RwLock::default(),
        }
    }
}

/// Two threads may make the same value at once, which costs less than one waiting.
pub fn cached(slot: &OnceLock<Value>, make: impl FnOnce() -> Result<Value>) -> Result<&Value> {
    match slot.get() {
        Some(value) => Ok(value),
        None => make().map(|value| slot.get_or_init(|| value)),
    }
}

pub fn cached_by_key<K: Hash + Eq, V: Clone>(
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
