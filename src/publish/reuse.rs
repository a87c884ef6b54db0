//! Lets `build --watch` leave alone the files that a save cannot have changed.

use std::path::Path;
use std::time::SystemTime;

use super::ownership::{Folder, Present};
use super::staging::Staged;
use crate::render::{Outdated, Route};
use crate::source::RECORD_FILE;

/// The files of a build that succeeded.
pub struct Written {
    /// In the order of their paths.
    files: Vec<Staged>,
    /// By the disk's own clock. A file that is newer was changed by someone else.
    ended: SystemTime,
}

impl Written {
    pub(super) fn to(out: &Path, files: Vec<Staged>) -> Option<Self> {
        Some(Self { files, ended: out.join(RECORD_FILE).metadata().and_then(|record| record.modified()).ok()? })
    }
}

pub struct Reuse<'a> {
    pub outdated: Outdated<'a>,
    pub written: Written,
}

impl Reuse<'_> {
    /// The file of the last build, if it is still right. `part` is the number of its part of the site.
    pub fn file(&self, out: &Folder, path: &str, part: usize, route: Route) -> Option<Staged> {
        if self.outdated.has(part, route) { None } else { self.untouched_at(out, path) }
    }

    /// The data of one part, which lies in `folder`, if all of it is still right.
    pub fn data(&self, out: &Folder, folder: &str, part: usize) -> Option<Vec<Staged>> {
        let files = self.written.files.iter().filter(|file| file.path.starts_with(folder));
        if self.outdated.has_data(part) { None } else { files.map(|file| self.untouched(out, file)).collect() }
    }

    pub fn untouched_at(&self, out: &Folder, path: &str) -> Option<Staged> {
        let files = &self.written.files;
        self.untouched(out, &files[files.binary_search_by_key(&path, |file| &file.path).ok()?])
    }

    fn untouched(&self, out: &Folder, file: &Staged) -> Option<Staged> {
        let found = out.path.join(&file.path).symlink_metadata().ok()?;
        let is_untouched = found.is_file()
            && found.len() == file.digest.size as u64
            && found.modified().ok()? <= self.written.ended
            && out.record.has(&file.path, file.digest.recorded);
        is_untouched.then(|| Staged { path: file.path.clone(), digest: file.digest, present: Present::Kept })
    }
}
