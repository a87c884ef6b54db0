//! Tells the files that a build wrote from the user's own.

use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::Path;

use twox_hash::XxHash3_64;

use crate::model::{Diagnostic, Result, stable_hash};
use crate::source::Record;

/// Git may convert the line endings of a committed site, and that is no edit. So the record holds the hash of a file's
/// bytes less any carriage returns.
#[derive(Clone, Copy, PartialEq)]
pub struct Digest {
    pub exact: u64,
    pub recorded: u64,
    pub size: usize,
}

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        let exact = stable_hash(bytes);
        let recorded = if memchr::memchr(b'\r', bytes).is_none() {
            exact
        } else {
            let mut hasher = XxHash3_64::new();
            add_without_returns(&mut hasher, bytes);
            hasher.finish()
        };
        Self { exact, recorded, size: bytes.len() }
    }

    /// Holds only a piece of the file in memory at a time.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(64 << 10, File::open(path)?);
        // The two hashes part at the first carriage return, which most files lack.
        let (mut exact, mut recorded, mut size) = (XxHash3_64::new(), None, 0);
        loop {
            let piece = file.fill_buf()?;
            if piece.is_empty() {
                return Ok(Self { exact: exact.finish(), recorded: recorded.unwrap_or(exact).finish(), size });
            }
            if recorded.is_some() || memchr::memchr(b'\r', piece).is_some() {
                add_without_returns(recorded.get_or_insert_with(|| exact.clone()), piece);
            }
            exact.write(piece);
            let length = piece.len();
            size += length;
            file.consume(length);
        }
    }
}

fn add_without_returns(hasher: &mut XxHash3_64, bytes: &[u8]) {
    let mut done = 0;
    for at in memchr::memchr_iter(b'\r', bytes) {
        hasher.write(&bytes[done..at]);
        done = at + 1;
    }
    hasher.write(&bytes[done..]);
}

/// What stands at the place of a file or folder of the new site.
#[derive(Clone, Copy, PartialEq)]
pub enum Present {
    Same,
    /// A file of the last build that need not be rendered again.
    Kept,
    /// Nothing, or something of ours.
    Replaceable,
    Foreign,
}

/// The output folder as it was found.
pub struct Folder<'a> {
    pub path: &'a Path,
    pub record: Record,
}

impl Folder<'_> {
    /// A symlink is foreign, since writing through it could reach any place.
    pub fn compare_folder(&self, folder: &str) -> Present {
        match self.path.join(folder).symlink_metadata() {
            Ok(found) if found.is_dir() => Present::Same,
            Ok(_) if !self.is_ours(folder) => Present::Foreign,
            _ => Present::Replaceable,
        }
    }

    pub fn compare_file(&self, path: &str, new: Digest) -> Result<Present> {
        let target = self.path.join(path);
        match target.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Present::Replaceable),
            Ok(found) if found.is_dir() && self.holds_only_ours(&target) => return Ok(Present::Replaceable),
            Ok(found) if !found.is_file() => return Ok(Present::Foreign),
            _ => {}
        }
        let present = Digest::of_file(&target).map_err(Diagnostic::io("read", &target))?;
        // A crash of the machine can leave a new file empty, and an empty file is nobody's work.
        let is_emptied = present.size == 0 && self.record.lists(path);
        // Where letter case is ignored, a file that the record does not list may be there under its old spelling.
        Ok(if present == new && (self.record.0.is_empty() || self.record.lists(path)) {
            Present::Same
        } else if present.recorded == new.recorded || self.is_recorded(path, present) || is_emptied {
            Present::Replaceable
        } else {
            Present::Foreign
        })
    }

    pub fn is_ours(&self, path: &str) -> bool {
        self.is_real_file(path) && Digest::of_file(&self.path.join(path)).is_ok_and(|file| self.is_recorded(path, file))
    }

    /// Whether a file is there, with no symlink on the way to it.
    pub fn is_real_file(&self, path: &str) -> bool {
        let kind = |part: &str| self.path.join(part).symlink_metadata().map(|found| found.file_type());
        folders_of(path).all(|folder| kind(folder).is_ok_and(|kind| kind.is_dir()))
            && kind(path).is_ok_and(|kind| kind.is_file())
    }

    /// The records of version 0.1 hold exact hashes.
    fn is_recorded(&self, path: &str, file: Digest) -> bool {
        self.record.has(path, file.recorded) || self.record.has(path, file.exact)
    }

    fn holds_only_ours(&self, folder: &Path) -> bool {
        let entries = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| !entry.file_type().is_dir());
        let verdicts: Vec<bool> = entries
            .filter_map(|entry| Some(entry.path().strip_prefix(self.path).ok()?.to_string_lossy().into_owned()))
            .map(|path| self.is_ours(&path.replace(std::path::MAIN_SEPARATOR, "/")))
            .collect();
        !verdicts.is_empty() && !verdicts.contains(&false)
    }

    /// One error for all the paths where something foreign stands.
    pub fn clash(&self, paths: &[&str]) -> Diagnostic {
        let line = |path: &&str| {
            let what = if self.record.lists(path) {
                "was changed after changebook wrote it"
            } else {
                "is in the way, and changebook did not write it"
            };
            format!("{} {what}", self.path.join(path).display())
        };
        let them = if paths.len() == 1 { "it" } else { "them" };
        let lines: Vec<String> = paths.iter().map(line).collect();
        Diagnostic::new(lines.join("\n"), format!("move or delete {them}, or choose another folder with --out"))
    }
}

/// The folders on the way to a path, outermost first.
pub fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}
