//! Writes a site into its output folder, and touches nothing there that is not ours.
//!
//! Changed files are first written to a staging folder, so that a failure leaves the last site whole. The record
//! lists them before any is moved into place, so that the next build can finish what a killed one began.

mod ownership;
mod reuse;
mod staging;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;

use ownership::{Folder, Present, folders_of};
use rayon::prelude::*;
use reuse::{Reuse, Written};
use staging::{Staged, Staging};

use crate::model::{Diagnostic, Result, stable_hash};
use crate::render::Site;
use crate::source::{RECORD_FILE, Record};

pub const DEFAULT_FOLDER: &str = "public";

/// What a build did.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// How many files the site has.
    pub files: usize,
    /// On a site of several projects, how many of them each has.
    pub files_of_projects: Vec<usize>,
    /// How many of them were not rendered, since no edit could have changed them.
    pub kept: usize,
    /// How many of them were new or changed.
    pub written: usize,
    /// How many files of earlier builds were removed.
    pub removed: usize,
    /// The files that are no part of the site any more, but were kept because they may hold someone's work.
    pub left_behind: Vec<String>,
    /// The site's largest file, and its size in bytes.
    pub largest: (String, usize),
}

/// `source` is the project's folder. `progress` is told the number of files, once for each that is done.
pub fn publish(site: &Site, out: &Path, source: &Path, progress: &(dyn Fn(usize) + Sync)) -> Result<Outcome> {
    Ok(publish_after(None, site, out, source, progress)?.0)
}

/// The last site that `build --watch` wrote, and its files.
pub struct Published(Arc<Site>, Written);

/// Like [`publish`], but renders only what may differ from the `last` site, and then becomes that. A failure leaves none.
pub fn republish(site: &Arc<Site>, out: &Path, source: &Path, last: &mut Option<Published>) -> Result<Outcome> {
    let (outcome, files) = publish_after(last.take(), site, out, source, &|_| {})?;
    *last = Written::to(out, files).map(|written| Published(site.clone(), written));
    Ok(outcome)
}

fn publish_after(
    last: Option<Published>,
    site: &Site,
    out: &Path,
    source: &Path,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<(Outcome, Vec<Staged>)> {
    fs::create_dir_all(out).map_err(Diagnostic::io("create", out))?;
    if out.canonicalize().is_ok_and(|out| source.starts_with(out)) {
        let message = format!("the output folder {} holds the source files", out.display());
        return Err(Diagnostic::new(message, "choose a folder of its own with --out"));
    }

    let _lock = lock(out)?;
    let mut out = Folder { path: out, record: Record::read(out)? };
    site.parts().try_for_each(|part| keep_last_releases(part, &out))?;
    let (last, written) = last.map(|Published(site, written)| (site, written)).unzip();
    let outdated = last.as_ref().and_then(|last| site.outdated_since(last));
    let reuse = outdated.zip(written).map(|(outdated, written)| Reuse { outdated, written });
    let early = reuse.as_ref().map_or(Ok(0), |reuse| write_awaited(reuse, &mut out))?;
    // Its pages need the memory now. To free it any sooner would delay those that are awaited.
    drop(last);
    with_staging(&out, |staging| {
        let staged = staging.fill(site, reuse.as_ref(), progress)?;
        let before = |path: &str| staged.partition_point(|file| file.path.as_str() < path);
        // `0` is the character after `/`.
        let counts =
            site.projects.iter().map(|project| before(&format!("{}0", project.name())) - before(&project.folder));
        let outcome = commit(&out, staging, &staged)?;
        Ok((Outcome { files_of_projects: counts.collect(), written: outcome.written + early, ..outcome }, staged))
    })
}

/// Clears the staging folder before `work`, and after it however it ends.
fn with_staging<T>(out: &Folder, work: impl FnOnce(&mut Staging) -> Result<T>) -> Result<T> {
    let mut staging = Staging::within(out);
    staging.clear()?;
    let result = work(&mut staging);
    let cleared = staging.clear();
    result.and_then(|result| cleared.map(|()| result))
}

/// Replaces the pages of the edited releases ahead of all others, and returns how many have changed.
/// They link to the same files as before, so the site stays whole.
fn write_awaited(reuse: &Reuse, out: &mut Folder) -> Result<usize> {
    let pages = reuse.outdated.awaited().map(|(part, route)| (part.full_path(route), part, route));
    let pages: Vec<_> = pages.filter(|(path, ..)| reuse.untouched_at(out, path).is_some()).collect();
    if pages.is_empty() {
        return Ok(0);
    }
    let (count, record) = with_staging(out, |staging| {
        let mut changed = staging.fill_with(pages, &[], Vec::new(), &|_| {})?;
        changed.retain(|file| file.present == Present::Replaceable);
        let mut record = Record(out.record.0.clone());
        record.0.extend(changed.iter().map(|file| (file.path.clone(), file.digest.recorded)));
        write_record(out, staging, &record)?;
        changed.iter().try_for_each(|file| move_into_place(out, staging, &file.path))?;
        Ok((changed.len(), record))
    })?;
    out.record = record;
    Ok(count)
}

/// The system lets go of the lock when the process ends, however it ends.
fn lock(out: &Path) -> Result<File> {
    let opened = if cfg!(unix) {
        File::open(out)
    } else {
        // Windows cannot lock a folder, and a file within it would be published.
        let name = |out: &Path| format!("changebook-{:x}.lock", stable_hash(out.as_os_str().as_encoded_bytes()));
        out.canonicalize().and_then(|out| File::create(std::env::temp_dir().join(name(&out))))
    };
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

/// A project seldom loses all its releases. More likely the path is wrong, or a file was emptied by mistake.
fn keep_last_releases(site: &Site, out: &Folder) -> Result<()> {
    if site.parts().any(|part| !part.catalog.releases.is_empty()) {
        return Ok(());
    }
    let paths: BTreeSet<String> = site.routes().map(|route| site.full_path(route)).collect();
    let releases = format!("{}releases/", site.folder);
    let mut lost = out.record.paths().filter(|path| path.starts_with(&releases) && !paths.contains(*path));
    if lost.any(|path| path.ends_with(".html") && out.is_real_file(path)) {
        return Err(Diagnostic::new(
            format!(
                "found no release, so the site in {}, which has some, is left as it is",
                out.path.join(site.name()).components().as_path().display()
            ),
            "check the path and the headings; to publish no release at all, delete that site first",
        ));
    }
    Ok(())
}

/// Moves the staged files into place, and removes those of earlier builds.
fn commit(out: &Folder, staging: &Staging, staged: &[Staged]) -> Result<Outcome> {
    let mut record = Record(staged.iter().map(|file| (file.path.clone(), file.digest.recorded)).collect());
    let largest = staged.iter().max_by_key(|file| file.digest.size).map(|file| (file.path.clone(), file.digest.size));
    let changed: Vec<&str> =
        staged.iter().filter(|file| file.present == Present::Replaceable).map(|file| file.path.as_str()).collect();
    let mut outcome = Outcome {
        files: staged.len(),
        kept: staged.iter().filter(|file| file.present == Present::Kept).count(),
        written: changed.len(),
        largest: largest.unwrap_or_default(),
        ..Outcome::default()
    };
    if changed.is_empty() && record == out.record {
        return Ok(outcome);
    }
    // A new folder moves as a whole. Pages go last, so that none refers to a file that is yet to come.
    let new_folders = staging.new_folders.iter().map(String::as_str);
    let mut moves: Vec<&str> = new_folders.chain(changed).filter(|path| !staging.is_in_new_folder(path)).collect();
    moves.sort_by_key(|path| (path.ends_with(".html"), path.ends_with("/index.js")));
    let stale: BTreeSet<&str> = out.record.paths().filter(|path| !record.lists(path)).collect();
    // On macOS and Windows, a stale `Logo.png` is in the way of a new `logo.png`.
    let replaced: BTreeSet<String> = moves.iter().map(|path| path.to_lowercase()).collect();
    let is_replaced = |path: &str| folders_of(path).chain([path]).any(|part| replaced.contains(&part.to_lowercase()));
    let is_edited = |path: &str| out.is_real_file(path) && !out.is_ours(path);
    let (in_the_way, stale): (Vec<&str>, Vec<&str>) =
        stale.into_iter().partition(|path| is_replaced(path) && !is_edited(path));

    let is_first = out.record.0.is_empty();
    if is_first {
        write_record(out, staging, &record)?;
    } else {
        write_record(out, staging, &Record(&out.record.0 | &record.0))?;
    }
    outcome.removed += remove(out, &in_the_way)?;
    moves.into_iter().try_for_each(|path| move_into_place(out, staging, path))?;
    outcome.removed += remove(out, &stale)?;
    if !is_first {
        // What could not be removed stays in the record, so that every build says so until it is gone.
        let kept: BTreeSet<&str> = stale.into_iter().filter(|path| out.path.join(path).is_file()).collect();
        record.0.extend(out.record.0.iter().filter(|(path, _)| kept.contains(path.as_str())).cloned());
        outcome.left_behind = kept.into_iter().map(str::to_owned).collect();
        write_record(out, staging, &record)?;
    } else if staged.iter().any(|file| file.present == Present::Same && file.digest.size > 0) {
        outcome.left_behind = unrecorded_pages(out, &record);
    }
    Ok(outcome)
}

fn move_into_place(out: &Folder, staging: &Staging, path: &str) -> Result<()> {
    let target = out.path.join(path);
    // Its folder is gone if that held only what was in the way.
    let made = target.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| fs::rename(staging.path.join(path), &target)).map_err(Diagnostic::io("replace", &target))
}

/// For a site whose record was lost: the files in its folders that an earlier build may have written.
fn unrecorded_pages(out: &Folder, record: &Record) -> Vec<String> {
    let entries = walkdir::WalkDir::new(out.path).min_depth(2).sort_by_file_name().into_iter().flatten();
    let paths = entries.map(|entry| entry.relative_path().to_string_lossy().replace('\\', "/"));
    let is_generated = |path: &str| [".html", ".json", ".js", ".xml"].iter().any(|ending| path.ends_with(ending));
    paths.filter(|path| !path.starts_with('.') && is_generated(path) && !record.lists(path)).collect()
}

/// Removes those of `paths` that are still as we wrote them, and the folders that this leaves empty.
fn remove(out: &Folder, paths: &[&str]) -> Result<usize> {
    let ours: Vec<&str> = paths.par_iter().copied().filter(|path| out.is_ours(path)).collect();
    for path in ours.iter().map(|path| out.path.join(path)) {
        fs::remove_file(&path).map_err(Diagnostic::io("remove", &path))?;
    }
    let folders: BTreeSet<&str> = paths.iter().flat_map(|path| folders_of(path)).collect();
    let is_inside = |folder: &&&str| folders_of(folder).all(|outer| !out.path.join(outer).is_symlink());
    folders.iter().rev().filter(is_inside).for_each(|folder| drop(fs::remove_dir(out.path.join(folder))));
    Ok(ours.len())
}

fn write_record(out: &Folder, staging: &Staging, record: &Record) -> Result<()> {
    let (staged, target) = (staging.path.join(RECORD_FILE), out.path.join(RECORD_FILE));
    fs::write(&staged, record.to_text())
        .and_then(|()| fs::rename(&staged, &target))
        .map_err(Diagnostic::io("write", &target))
}
