//! Values that are made at their first use, on any thread.

use std::hash::Hash;
use std::sync::{OnceLock, RwLock};

use rustc_hash::FxHashMap;
use tera::Value;

use crate::model::Result;

pub type KeyedCache<K, V> = RwLock<FxHashMap<K, V>>;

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
