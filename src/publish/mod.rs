//! Writes a site into its output folder, and touches nothing there that is not ours.
//!
//! Changed files are first written to a staging folder, so that a failure leaves the last site whole. The record
//! lists them before any is moved into place, so that the next build can finish what a killed one began.

mod record;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use record::Record;

use crate::model::{Diagnostic, Result, stable_hash};
use crate::render::{DATA_FOLDER, Route, Site, file_buffer};
use crate::source::RECORD_FILE;

pub const DEFAULT_FOLDER: &str = "public";
const STAGING: &str = ".changebook-staging";
/// Few, so that no thread is left with a long tail of them.
const FILES_PER_TASK: usize = 8;

/// What a build did.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// How many files the site has.
    pub files: usize,
    /// How many of them were new or changed.
    pub written: usize,
    /// How many files of earlier builds were removed.
    pub removed: usize,
    /// The site's largest file, and its size in bytes.
    pub largest: (String, usize),
}

struct Staged {
    path: String,
    hash: u64,
    size: usize,
    is_changed: bool,
}

/// `source` is the project's folder. `progress` is told the number of files, once for each that is done.
pub fn publish(site: &Site, out: &Path, source: &Path, progress: &(dyn Fn(usize) + Sync)) -> Result<Outcome> {
    fs::create_dir_all(out).map_err(Diagnostic::io("create", out))?;
    if out.canonicalize().is_ok_and(|out| source.starts_with(out)) {
        let message = format!("the output folder {} holds the source files", out.display());
        return Err(Diagnostic::new(message, "choose a folder of its own with --out"));
    }

    let _lock = lock(out)?;
    let output = Output { out, staging: out.join(STAGING), record: Record::read(out)? };
    output.clear_staging()?;
    let outcome = output.stage(site, progress).and_then(|(staged, new_folders)| output.commit(&staged, &new_folders));
    let cleared = output.clear_staging();
    outcome.and_then(|outcome| cleared.map(|()| outcome))
}

/// The system lets go of the lock when the process ends, however it ends.
fn lock(out: &Path) -> Result<File> {
    let opened = if cfg!(unix) { File::open(out) } else { File::create(out.join(".changebook-lock")) };
    let file = opened.map_err(Diagnostic::io("open", out))?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => Err(Diagnostic::new(
            format!("another build is writing to {}", out.display()),
            "wait for it to end, or choose another folder with --out",
        )),
        // Some network drives have no locks at all.
        _ => Ok(file),
    }
}

struct Output<'a> {
    out: &'a Path,
    staging: PathBuf,
    record: Record,
}

impl Output<'_> {
    fn clear_staging(&self) -> Result<()> {
        match fs::remove_dir_all(&self.staging) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Diagnostic::io("remove", &self.staging)(error)),
            _ => Ok(()),
        }
    }

    /// Renders every route. Returns the files, and the folders that the output does not have yet.
    fn stage(&self, site: &Site, progress: &(dyn Fn(usize) + Sync)) -> Result<(Vec<Staged>, BTreeSet<String>)> {
        let files: Vec<(String, Route)> = site.routes().map(|route| (site.path(route), route)).collect();
        let paths = files.iter().map(|(path, _)| path.as_str()).chain([DATA_FOLDER]);
        let folders: BTreeSet<&str> = paths.flat_map(folders_of).collect();
        fs::create_dir(&self.staging).map_err(Diagnostic::io("write to", self.out))?;
        let mut new_folders = BTreeSet::new();
        for folder in folders {
            if is_in(&new_folders, folder) || !self.has_folder(folder)? {
                new_folders.insert(folder.to_owned());
            }
            fs::create_dir(self.staging.join(folder)).map_err(Diagnostic::io("write to", self.out))?;
        }
        let (count, staged) = (files.len(), Mutex::new(Vec::with_capacity(files.len())));
        let put = |path: String, bytes: &[u8]| {
            let is_changed = is_in(&new_folders, &path) || self.differs(&path, bytes)?;
            if is_changed {
                let failed = |error| Diagnostic::io("write", &self.out.join(&path))(error);
                fs::write(self.staging.join(&path), bytes).map_err(failed)?;
            }
            let file = Staged { hash: stable_hash(bytes), size: bytes.len(), path, is_changed };
            staged.lock().unwrap_or_else(PoisonError::into_inner).push(file);
            Ok(())
        };
        let put_all = |files: Vec<(String, Route)>| {
            let files = files.into_par_iter().with_max_len(FILES_PER_TASK);
            files.try_for_each_init(file_buffer, |bytes, (path, route)| {
                bytes.clear();
                site.render(route, bytes)?;
                put(path, bytes).map(|()| progress(count))
            })
        };
        // The system creates the files of one folder one at a time, so one thread starts on the fullest at once.
        let (pulls, others) = files.into_iter().partition(|(_, route)| matches!(route, Route::Pull(_)));
        let rest = || rayon::join(|| site.write_data(&put), || put_all(others));
        let (pulls, (data, others)) = rayon::join(|| put_all(pulls), rest);
        data.and(others).and(pulls)?;
        let mut staged = staged.into_inner().unwrap_or_else(PoisonError::into_inner);
        staged.par_sort_unstable_by(|a, b| a.path.cmp(&b.path));
        Ok((staged, new_folders))
    }

    /// Fails where something else than a folder is in the way. Writing through a symlink could reach any place.
    fn has_folder(&self, folder: &str) -> Result<bool> {
        let path = self.out.join(folder);
        match path.symlink_metadata() {
            Ok(found) if found.is_dir() => Ok(true),
            Ok(found) if !found.is_file() || !self.is_ours(folder) => Err(self.clash(folder)),
            _ => Ok(false),
        }
    }

    /// Fails where the file that would be replaced is not ours.
    fn differs(&self, path: &str, bytes: &[u8]) -> Result<bool> {
        let target = self.out.join(path);
        match target.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
            Ok(found) if found.is_dir() && self.holds_only_ours(&target) => return Ok(true),
            Ok(found) if !found.is_file() => return Err(self.clash(path)),
            _ => {}
        }
        let present = fs::read(&target).map_err(Diagnostic::io("read", &target))?;
        // A crash of the machine can leave a new file empty, and an empty file is nobody's work.
        let is_ours =
            || self.record.has(path, stable_hash(&present)) || (present.is_empty() && self.record.lists(path));
        if present == bytes || is_ours() { Ok(present != bytes) } else { Err(self.clash(path)) }
    }

    fn is_ours(&self, path: &str) -> bool {
        let is_real =
            |part: &str| self.out.join(part).symlink_metadata().is_ok_and(|found| found.is_dir() || found.is_file());
        folders_of(path).chain([path]).all(is_real)
            && fs::read(self.out.join(path)).is_ok_and(|bytes| self.record.has(path, stable_hash(bytes)))
    }

    fn holds_only_ours(&self, folder: &Path) -> bool {
        let entries = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| !entry.file_type().is_dir());
        let verdicts: Vec<bool> = entries
            .map(|entry| entry.path().strip_prefix(self.out).is_ok_and(|path| self.is_ours(&path.to_string_lossy())))
            .collect();
        !verdicts.is_empty() && !verdicts.contains(&false)
    }

    fn clash(&self, path: &str) -> Diagnostic {
        let what = if self.record.lists(path) {
            "was changed after changebook wrote it"
        } else {
            "is in the way, and changebook did not write it"
        };
        Diagnostic::new(
            format!("{} {what}", self.out.join(path).display()),
            "move or delete it, or choose another folder with --out",
        )
    }

    fn commit(&self, staged: &[Staged], new_folders: &BTreeSet<String>) -> Result<Outcome> {
        let record = Record(staged.iter().map(|file| (file.path.clone(), file.hash)).collect());
        let largest =
            staged.iter().max_by_key(|file| file.size).map(|file| (file.path.clone(), file.size)).unwrap_or_default();
        let changed: Vec<&str> = staged.iter().filter(|file| file.is_changed).map(|file| file.path.as_str()).collect();
        let mut outcome = Outcome { files: staged.len(), written: changed.len(), removed: 0, largest };
        if changed.is_empty() && record == self.record {
            return Ok(outcome);
        }
        // A new folder moves as a whole. Pages go last, so that none refers to a file that is yet to come.
        let mut moves: Vec<&str> =
            new_folders.iter().map(String::as_str).chain(changed).filter(|path| !is_in(new_folders, path)).collect();
        moves.sort_by_key(|path| (path.ends_with(".html"), path.ends_with("/index.js")));
        let stale: BTreeSet<&str> =
            self.record.0.iter().filter(|(path, _)| !record.lists(path)).map(|(path, _)| path.as_str()).collect();
        let replaced: BTreeSet<&str> = moves.iter().copied().collect();
        let (in_the_way, stale): (Vec<&str>, Vec<&str>) =
            stale.into_iter().partition(|path| folders_of(path).chain([*path]).any(|part| replaced.contains(part)));

        if self.record.0.is_empty() {
            self.write_record(&record)?;
        } else {
            self.write_record(&Record(&self.record.0 | &record.0))?;
        }
        outcome.removed += self.remove(&in_the_way)?;
        for path in moves {
            fs::rename(self.staging.join(path), self.out.join(path))
                .map_err(Diagnostic::io("replace", &self.out.join(path)))?;
        }
        outcome.removed += self.remove(&stale)?;
        if !self.record.0.is_empty() {
            self.write_record(&record)?;
        }
        Ok(outcome)
    }

    /// Removes those of `paths` that are still as we wrote them, and the folders that this leaves empty.
    fn remove(&self, paths: &[&str]) -> Result<usize> {
        let ours: Vec<&str> = paths.par_iter().copied().filter(|path| self.is_ours(path)).collect();
        ours.iter().try_for_each(|path| {
            fs::remove_file(self.out.join(path)).map_err(Diagnostic::io("remove", &self.out.join(path)))
        })?;
        let folders: BTreeSet<&str> = paths.iter().flat_map(|path| folders_of(path)).collect();
        let is_inside = |folder: &&&str| folders_of(folder).all(|outer| !self.out.join(outer).is_symlink());
        folders.iter().rev().filter(is_inside).for_each(|folder| drop(fs::remove_dir(self.out.join(folder))));
        Ok(ours.len())
    }

    fn write_record(&self, record: &Record) -> Result<()> {
        let (staged, target) = (self.staging.join(RECORD_FILE), self.out.join(RECORD_FILE));
        fs::write(&staged, record.to_text())
            .and_then(|()| fs::rename(&staged, &target))
            .map_err(Diagnostic::io("write", &target))
    }
}

/// The folders on the way to a path, outermost first.
fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

fn is_in(folders: &BTreeSet<String>, path: &str) -> bool {
    folders_of(path).any(|folder| folders.contains(folder))
}
