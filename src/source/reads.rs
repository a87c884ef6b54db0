//! What a load read. Its result can change only when one of these things does, so they are what a preview watches.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};

use super::text::{read_bytes, read_text};
use crate::model::{Result, stable_hash};

/// Shared by the threads of a load, each of which looks at the disk through it.
#[derive(Debug, Default)]
pub struct Reads(Mutex<Seen>);

#[derive(Debug, Default)]
struct Seen {
    /// Each path as it first was, also where nothing was there.
    paths: FxHashMap<PathBuf, Stamp>,
    listed: FxHashSet<PathBuf>,
    /// When the next file that was held back is due.
    due: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq)]
struct Stamp {
    /// Where it leads, if it is a symlink.
    target: Option<PathBuf>,
    size_and_time: Option<(u64, Option<SystemTime>)>,
}

impl Stamp {
    /// Of a folder that was not listed, it only matters that it is there.
    fn of(path: &Path, is_listed: bool) -> (Self, Option<Metadata>) {
        let own = path.symlink_metadata().ok();
        let target = own.as_ref().filter(|own| own.is_symlink()).map(|_| path.canonicalize().unwrap_or_default());
        let found = if target.is_some() { path.metadata().ok() } else { own };
        let size_and_time = found.as_ref().map(|found| match found.is_dir() && !is_listed {
            true => (0, None),
            false => (found.len(), found.modified().ok()),
        });
        (Self { target, size_and_time }, found)
    }
}

impl Reads {
    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What is at `path`, if anything.
    pub fn look_at(&self, path: &Path) -> Option<Metadata> {
        let (stamp, found) = Stamp::of(path, false);
        self.seen().paths.entry(path.into()).or_insert(stamp);
        found
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.look_at(path).is_some_and(|found| found.is_file())
    }

    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        self.look_at(path);
        read_bytes(path)
    }

    /// `name` is what an error calls the file.
    pub fn text(&self, path: &Path, name: &str) -> Result<String> {
        self.look_at(path);
        read_text(path, name)
    }

    /// For another tool's file, which says nothing if it is missing or unreadable.
    pub fn text_or_empty(&self, path: &Path) -> String {
        let bytes = self.is_file(path).then(|| read_bytes(path).ok()).flatten().unwrap_or_default();
        encoding_rs::UTF_8.decode(&bytes).0.into_owned()
    }

    /// To be called before the folder's entries are read.
    pub fn list(&self, folder: &Path) {
        let (stamp, _) = Stamp::of(folder, true);
        let mut seen = self.seen();
        if seen.listed.insert(folder.into()) {
            seen.paths.insert(folder.into(), stamp);
        }
    }

    pub fn expire_at(&self, moment: Timestamp) {
        let due = &mut self.seen().due;
        *due = Some(due.map_or(moment, |due| due.min(moment)));
    }

    pub fn extend(&self, other: &Self) {
        let (mut ours, theirs) = (self.seen(), other.seen());
        for (path, stamp) in &theirs.paths {
            if !ours.listed.contains(path) {
                ours.paths.insert(path.clone(), stamp.clone());
            }
        }
        ours.listed.extend(theirs.listed.iter().cloned());
        ours.due = ours.due.into_iter().chain(theirs.due).min();
    }

    pub fn has(&self, path: &Path) -> bool {
        self.seen().paths.contains_key(path)
    }

    pub fn listed_folders(&self) -> Vec<PathBuf> {
        self.seen().listed.iter().cloned().collect()
    }

    /// Whether anything is no longer as it was read. It skips what lies in a folder that `is_watched`, except symlinks,
    /// which may lead out of it.
    pub fn are_stale(&self, is_watched: impl Fn(&Path) -> bool) -> bool {
        let seen = self.seen();
        let has_changed = |(path, stamp): (&PathBuf, &Stamp)| {
            let is_listed = seen.listed.contains(path);
            let folder = if is_listed { Some(&**path) } else { path.parent() };
            (stamp.target.is_some() || !folder.is_some_and(&is_watched)) && Stamp::of(path, is_listed).0 != *stamp
        };
        seen.due.is_some_and(|due| due <= Timestamp::now()) || seen.paths.iter().any(has_changed)
    }

    /// Differs between two loads that saw different things.
    pub fn hash(&self) -> u64 {
        self.seen().paths.iter().fold(0, |hash, seen| hash ^ stable_hash(format!("{seen:?}")))
    }
}
