//! The files that hold the data of the search and upgrade pages.
//!
//! Each file is a script, since a page opened from disk may load nothing else. All but the index are named by
//! their content, so that a page can never mix the files of two deployments.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{file_buffer, json};
use crate::model::{Result, stable_hash};

pub const FOLDER: &str = "assets/data/";

/// Takes a file's path and its content, on any thread.
pub type Sink<'a> = dyn Fn(String, &[u8]) -> Result<()> + Sync + 'a;

pub struct Files<'a> {
    sink: &'a Sink<'a>,
    names: Mutex<FxHashSet<String>>,
}

impl<'a> Files<'a> {
    pub fn new(sink: &'a Sink<'a>) -> Self {
        Self { sink, names: Mutex::default() }
    }

    /// Returns the file's name.
    pub fn add(&self, value: &impl Serialize) -> Result<String> {
        let bytes = script(value);
        let name = format!("{:011x}", stable_hash(&bytes) >> 20);
        if self.names.lock().unwrap_or_else(PoisonError::into_inner).insert(name.clone()) {
            (self.sink)(format!("{FOLDER}{name}.js"), &bytes)?;
        }
        Ok(name)
    }

    pub fn add_all<K: Send, All: FromParallelIterator<(K, String)>>(
        &self,
        values: impl IntoParallelIterator<Item = (K, impl Serialize)>,
    ) -> Result<All> {
        values.into_par_iter().map(|(key, value)| Ok((key, self.add(&value)?))).collect()
    }

    pub fn add_index(&self, index: &impl Serialize) -> Result<()> {
        (self.sink)(format!("{FOLDER}index.js"), &script(index))
    }
}

fn script(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = file_buffer();
    bytes.extend(b"document.currentScript.data=");
    json::write(value, &mut bytes);
    bytes
}
