//! Renders a site, and puts the files that the output folder lacks into a staging folder within it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::ownership::{Digest, Folder, Present, folders_of};
use super::reuse::Reuse;
use crate::model::{Diagnostic, Result};
use crate::render::{DATA_FOLDER, Route, Site, file_buffer};

const STAGING: &str = ".changebook-staging";
/// Few, so that no thread is left with a long tail of them.
const FILES_PER_TASK: usize = 32;
/// Little enough to be still in the processor's cache when it is written.
const BYTES_PER_BATCH: usize = 128 << 10;

/// A file's path, the part of the site that it belongs to, and its route there.
type Planned<'a> = (String, &'a Site, Route);

pub struct Staging<'a> {
    out: &'a Folder<'a>,
    pub path: PathBuf,
    /// The folders of the site that the output does not have yet.
    pub new_folders: BTreeSet<String>,
}

pub struct Staged {
    pub path: String,
    pub digest: Digest,
    pub present: Present,
}

impl<'a> Staging<'a> {
    pub fn within(out: &'a Folder) -> Self {
        Self { out, path: out.path.join(STAGING), new_folders: BTreeSet::new() }
    }

    pub fn clear(&self) -> Result<()> {
        match fs::remove_dir_all(&self.path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Diagnostic::io("remove", &self.path)(error)),
            _ => Ok(()),
        }
    }

    /// Returns every file of the site, in order. Fails where anything foreign is in the way.
    pub fn fill(
        &mut self,
        site: &Site,
        reuse: Option<&Reuse>,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<Staged>> {
        let (mut files, mut with_data, mut kept) = (Vec::new(), Vec::new(), Vec::new());
        for (number, part) in site.parts().enumerate() {
            for route in part.routes() {
                let path = part.full_path(route);
                match reuse.and_then(|reuse| reuse.file(self.out, &path, number, route)) {
                    Some(file) => kept.push(file),
                    None => files.push((path, part, route)),
                }
            }
            match reuse.and_then(|reuse| reuse.data(self.out, &data_folder(part), number)) {
                Some(data) => kept.extend(data),
                None => with_data.push(part),
            }
        }
        self.fill_with(files, &with_data, kept, progress)
    }

    /// Stages `files` and the data of `parts`, and returns them in order together with those that are `kept`.
    pub fn fill_with(
        &mut self,
        files: Vec<Planned>,
        parts: &[&Site],
        mut kept: Vec<Staged>,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<Staged>> {
        let data_folders: Vec<String> = parts.iter().copied().map(data_folder).collect();
        let paths = files.iter().map(|(path, ..)| path).chain(kept.iter().map(|file| &file.path));
        let blocked = self.make_folders(paths.chain(&data_folders))?;
        kept.reserve(files.len());
        let (count, staged) = (files.len(), Mutex::new(kept));
        let keep = |file: Staged| staged.lock().unwrap_or_else(PoisonError::into_inner).push(file);
        let write_data_of =
            |part: &&Site| part.write_data(&|path, bytes| self.write(part.folder.clone() + &path, bytes).map(keep));
        let write_data = || parts.par_iter().try_for_each(write_data_of);
        let write_all = |files: Vec<Planned>| {
            let tasks = files.into_par_iter().chunks(FILES_PER_TASK).with_max_len(1);
            tasks.try_for_each_init(file_buffer, |buffer, task| {
                task.iter().for_each(|_| progress(count));
                self.write_routes(task, buffer, keep)
            })
        };
        // The system creates the files of one folder one at a time, so one thread starts on the fullest at once.
        let (pulls, others) = files.into_iter().partition(|(.., route)| matches!(route, Route::Pull(_)));
        let (pulls, (data, others)) =
            rayon::join(|| write_all(pulls), || rayon::join(write_data, || write_all(others)));
        data.and(others).and(pulls)?;
        let mut staged = staged.into_inner().unwrap_or_else(PoisonError::into_inner);
        staged.par_sort_unstable_by(|a, b| a.path.cmp(&b.path));
        let foreign = staged.iter().filter(|file| file.present == Present::Foreign).map(|file| &file.path);
        let clashes: Vec<&str> = blocked.iter().chain(foreign).map(String::as_str).collect();
        if clashes.is_empty() { Ok(staged) } else { Err(self.out.clash(&clashes)) }
    }

    /// Returns the folders in whose place something foreign stands.
    fn make_folders<'p>(&mut self, paths: impl Iterator<Item = &'p String>) -> Result<Vec<String>> {
        let failed = Diagnostic::io("write to", self.out.path);
        let mut blocked = Vec::new();
        fs::create_dir(&self.path).map_err(&failed)?;
        for folder in paths.flat_map(|path| folders_of(path)).collect::<BTreeSet<_>>() {
            let present =
                if self.is_in_new_folder(folder) { Present::Replaceable } else { self.out.compare_folder(folder) };
            self.new_folders.extend((present != Present::Same).then(|| folder.to_owned()));
            blocked.extend((present == Present::Foreign).then(|| folder.to_owned()));
            fs::create_dir(self.path.join(folder)).map_err(&failed)?;
        }
        Ok(blocked)
    }

    pub fn is_in_new_folder(&self, path: &str) -> bool {
        folders_of(path).any(|folder| self.new_folders.contains(folder))
    }

    /// Renders several small files before it writes them, since each call of the system empties the processor's caches.
    fn write_routes(&self, files: Vec<Planned>, buffer: &mut Vec<u8>, keep: impl Fn(Staged)) -> Result<()> {
        let mut files = files.into_iter().peekable();
        while files.peek().is_some() {
            let mut rendered = Vec::with_capacity(FILES_PER_TASK);
            buffer.clear();
            while let Some((path, site, route)) = files.next_if(|_| buffer.len() < BYTES_PER_BATCH) {
                if let Some(original) = site.original_of(route) {
                    keep(self.copy(path, original)?);
                } else {
                    let start = buffer.len();
                    site.render(route, buffer)?;
                    rendered.push((path, start..buffer.len()));
                }
            }
            rendered.into_iter().try_for_each(|(path, range)| self.write(path, &buffer[range]).map(&keep))?;
        }
        Ok(())
    }

    fn write(&self, path: String, bytes: &[u8]) -> Result<Staged> {
        let digest = Digest::of(bytes);
        self.stage(path, digest, |staged| fs::write(staged, bytes).map(|()| digest))
    }

    fn copy(&self, path: String, original: &Path) -> Result<Staged> {
        let digest = Digest::of_file(original).map_err(Diagnostic::io("read", original))?;
        // Unlike `fs::copy`, this leaves the permissions behind. The original may change meanwhile, so the copy is hashed.
        self.stage(path, digest, |staged| {
            io::copy(&mut File::open(original)?, &mut File::create(staged)?)?;
            Digest::of_file(staged)
        })
    }

    fn stage(&self, path: String, mut digest: Digest, create: impl Fn(&Path) -> io::Result<Digest>) -> Result<Staged> {
        let present =
            if self.is_in_new_folder(&path) { Present::Replaceable } else { self.out.compare_file(&path, digest)? };
        if present == Present::Replaceable {
            let failed = |error| Diagnostic::io("write", &self.out.path.join(&path))(error);
            digest = create(&self.path.join(&path)).map_err(failed)?;
        }
        Ok(Staged { path, digest, present })
    }
}

fn data_folder(part: &Site) -> String {
    [&part.folder, DATA_FOLDER].concat()
}
