//! The files that hold the data of the search and upgrade pages.
//!
//! Each file is a script, since a page opened from disk may load nothing else. All but the index are named by
//! their content, so that a page can never mix the files of two deployments.

use std::io;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};

use super::file_buffer;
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
        self.add_script(&script(value))
    }

    /// For texts that are not sanitized. Each `<` is written as an escape, so that no file of the site holds raw markup.
    pub fn add_unsanitized(&self, value: &impl Serialize) -> Result<String> {
        let (script, mut inert, mut done) = (script(value), file_buffer(), 0);
        for at in memchr::memchr_iter(b'<', &script) {
            inert.extend(&script[done..at]);
            inert.extend(b"\\x3c");
            done = at + 1;
        }
        inert.extend(&script[done..]);
        self.add_script(&inert)
    }

    fn add_script(&self, bytes: &[u8]) -> Result<String> {
        let name = format!("{:011x}", stable_hash(bytes) >> 20);
        if self.names.lock().unwrap_or_else(PoisonError::into_inner).insert(name.clone()) {
            (self.sink)(format!("{FOLDER}{name}.js"), bytes)?;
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
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, Literals);
    value.serialize(&mut serializer).expect("plain data always has a JSON form");
    bytes
}

/// A long text, which is written between backticks. HTML is full of quotes and line breaks, which need no escape there.
pub struct Literal<Text>(pub Text);

impl Serialize for Literal<String> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.as_bytes())
    }
}

impl Serialize for Literal<tera::Value> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.as_str().unwrap_or_default().as_bytes())
    }
}

/// Writes JSON, and each [`Literal`] as a template literal of JavaScript.
struct Literals;

impl serde_json::ser::Formatter for Literals {
    fn write_byte_array<W: io::Write + ?Sized>(&mut self, writer: &mut W, text: &[u8]) -> io::Result<()> {
        writer.write_all(b"`")?;
        let mut done = 0;
        for at in memchr::memchr3_iter(b'`', b'\\', b'$', text) {
            writer.write_all(&text[done..at])?;
            writer.write_all(b"\\")?;
            done = at;
        }
        writer.write_all(&text[done..])?;
        writer.write_all(b"`")
    }
}
