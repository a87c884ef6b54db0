//! The record of which files in the output folder are ours, each with a hash of what we wrote.
//!
//! A file is ours only while it still has that content. So neither an edit by the user nor a line added to the
//! record can lead to the loss of their work.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use crate::model::{Diagnostic, Position, Result, stable_hash};

/// The record's file, whose presence also marks a folder as a built site.
pub const RECORD_FILE: &str = ".changebook";
const HEADER: &str = "changebook record 1";
/// Starts the last line, which is a checksum of the others.
const SEAL: &str = "seal ";

/// Paths with their hashes. While a site is being replaced, a path may be listed with its old and its new hash.
#[derive(Default, PartialEq)]
pub struct Record(pub BTreeSet<(String, u64)>);

impl Record {
    pub fn read(out: &Path) -> Result<Self> {
        let path = out.join(RECORD_FILE);
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Self::default()),
            other => other.map_err(Diagnostic::io("read", &path))?,
        };
        let damaged = |line: usize| {
            let hint = "remove the output folder, keeping any files of your own, and build again";
            let file = std::path::absolute(&path).unwrap_or_default();
            Diagnostic::new("the record of written files is damaged, or is from a newer changebook", hint)
                .at(Position::line(&file.to_string_lossy(), line))
        };
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<&str> = text.lines().collect();
        let [HEADER, entries @ .., seal] = &lines[..] else { return Err(damaged(1)) };
        let record = entries
            .iter()
            .zip(2..)
            .map(|(entry, line)| parse_entry(entry).ok_or_else(|| damaged(line)))
            .collect::<Result<_>>()
            .map(Self)?;
        if record.to_text().lines().next_back() == Some(seal) { Ok(record) } else { Err(damaged(lines.len())) }
    }

    pub fn has(&self, path: &str, hash: u64) -> bool {
        self.0.contains(&(path.to_owned(), hash))
    }

    pub fn lists(&self, path: &str) -> bool {
        self.0.range((path.to_owned(), 0)..).next().is_some_and(|(listed, _)| listed == path)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(path, _)| path.as_str())
    }

    pub fn to_text(&self) -> String {
        let mut text = format!("{HEADER}\n");
        for (path, hash) in &self.0 {
            let _ = writeln!(text, "{hash:016x} {}", percent_encoding::utf8_percent_encode(path, ESCAPED));
        }
        let seal = stable_hash(&text);
        format!("{text}{SEAL}{seal:016x}\n")
    }
}

const ESCAPED: &percent_encoding::AsciiSet = &percent_encoding::CONTROLS.add(b'%');

/// Only a path below the output folder can be ours.
fn parse_entry(line: &str) -> Option<(String, u64)> {
    let (hash, path) = line.split_once(' ')?;
    let path = percent_encoding::percent_decode_str(path).decode_utf8().ok()?;
    let is_below = Path::new(&*path).components().all(|part| matches!(part, std::path::Component::Normal(_)));
    Some((path.into_owned(), u64::from_str_radix(hash, 16).ok().filter(|_| is_below)?))
}
