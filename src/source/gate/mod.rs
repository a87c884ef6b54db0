//! The one gate that every file passes on its way to the site: a changelog, a fragment, an imported release, a theme's
//! file, a picture or a download.
//!
//! `paths` judges a file by where it lies, and [`Sealed::open`] judges a text by what it says of itself. The private
//! parts of a public text, which are comments and authors' addresses, go in `parse/tidy`, where its format is known.

mod embargo;
mod ignores;
mod paths;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(super) use ignores::Patterns;
use paths::Paths;
pub use paths::is_hidden_or_scratch;
use walkdir::WalkDir;

use super::git::Settings;
use super::reads::Reads;
use super::text::decode;
use super::{front_matter, names};
use crate::model::{Config, Diagnostic, FrontMatter, Result, counted, stable_hash};

/// Files by their path from the gate's root, each with the place to read it from.
pub type Files = BTreeMap<String, PathBuf>;

pub struct Gate {
    pub root: PathBuf,
    pub reads: Arc<Reads>,
    paths: Mutex<Paths>,
    /// The files that were held back, by the words that say why.
    withheld: Mutex<BTreeMap<&'static str, BTreeSet<String>>>,
}

/// A file's bytes, which only [`Self::open`] gives out.
pub struct Sealed<'a> {
    pub hash: u64,
    bytes: Vec<u8>,
    path: &'a str,
    gate: &'a Gate,
}

impl Gate {
    /// `root` and `skipped` are absolute and free of symlinks.
    pub fn new(root: &Path, skipped: Vec<PathBuf>, config: &Config, git: &Settings, reads: Arc<Reads>) -> Result<Self> {
        let paths = Mutex::new(Paths::new(root, skipped, config, git, reads.clone())?);
        Ok(Self { root: root.into(), reads, paths, withheld: Mutex::default() })
    }

    pub(super) fn paths(&self) -> MutexGuard<'_, Paths> {
        self.paths.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The files that may be published by their paths, in the folders that `enters` accepts.
    pub fn files(&self, enters: impl Fn(&str) -> bool) -> Result<Files> {
        self.walk(&mut self.paths(), enters)
    }

    /// Likewise in a theme's folder, which may lie anywhere.
    pub fn files_of_theme(&self, folder: &Path, enters: impl Fn(&str) -> bool) -> Result<Files> {
        let mut paths = self.paths().for_theme(folder);
        let files = self.walk(&mut paths, &enters)?;
        files.iter().try_for_each(|(path, real)| paths.check_configs_above(path, real))?;
        for path in paths.excluded.iter().map(|path| slashed(path.strip_prefix(folder).unwrap_or(path))) {
            if enters(&path) {
                self.withhold(&path, "of the theme that git ignores or `exclude` names");
            }
        }
        Ok(files)
    }

    fn walk(&self, paths: &mut Paths, enters: impl Fn(&str) -> bool) -> Result<Files> {
        let mut files = Files::new();
        self.reads.list(&paths.root);
        let mut walk = WalkDir::new(&paths.root).min_depth(1).into_iter();
        while let Some(entry) = walk.next() {
            let entry = entry.map_err(|error| {
                let hint = "check its permissions, or leave it out with `exclude` in changebook.toml";
                Diagnostic::new(format!("cannot list a folder: {error}"), hint)
            })?;
            let (path, kind) = (slashed(entry.relative_path()), entry.file_type());
            if kind.is_dir() && enters(&path) && paths.admits_entry(entry.path(), true) {
                self.reads.list(entry.path());
            } else if kind.is_dir() {
                walk.skip_current_dir();
            } else if kind.is_symlink() {
                files.extend(paths.admit(&path).map(|real| (path, real)));
            } else if kind.is_file() && paths.admits_entry(entry.path(), false) {
                files.insert(path, entry.into_path());
            }
        }
        Ok(files)
    }

    /// Lets one of [`Self::files`] through as it is.
    pub fn pass(&self, path: &str, real: &Path) -> Result<()> {
        self.reads.look_at(real);
        self.paths().check_configs_above(path, real)
    }

    /// The real file behind a path that a page or the config gives, if it may be copied to the site.
    pub fn copy(&self, path: &str) -> Result<Option<PathBuf>> {
        let Some(real) = self.paths().admit(path) else { return Ok(None) };
        self.pass(path, &real)?;
        // A link to a draft must not publish it. A download need not be readable as text.
        let text = names::has_ending(path, &["txt"]).then(|| self.read(path, &real).and_then(Sealed::open));
        Ok((!matches!(text, Some(Ok(None)))).then_some(real))
    }

    /// Reads one of [`Self::files`], or the file that the user named.
    pub fn read<'a>(&'a self, path: &'a str, real: &Path) -> Result<Sealed<'a>> {
        self.paths().check_configs_above(path, real)?;
        let bytes = self.reads.bytes(real)?;
        Ok(Sealed { hash: stable_hash(&bytes), bytes, path, gate: self })
    }

    /// `why` continues "left out 2 files".
    pub(super) fn withhold(&self, path: &str, why: &'static str) {
        self.withheld.lock().unwrap_or_else(PoisonError::into_inner).entry(why).or_default().insert(path.into());
    }

    /// What a build says of the files that were held back.
    pub fn notices(&self) -> Vec<String> {
        let withheld = self.withheld.lock().unwrap_or_else(PoisonError::into_inner);
        withheld.iter().map(|(why, paths)| format!("left out {} {why}", counted(paths.len(), "file"))).collect()
    }
}

impl Sealed<'_> {
    /// The front matter and the text, unless it is a draft or its time has not come.
    pub fn open(self) -> Result<Option<(FrontMatter, String)>> {
        let mut text = decode(self.bytes, self.path)?;
        let front = front_matter::take(&mut text, self.path)?;
        if front.is_draft() {
            self.gate.withhold(self.path, "marked as a draft");
        } else if embargo::holds(&front, &self.gate.reads)? {
            self.gate.withhold(self.path, "with a publishDate in the future");
        } else {
            return Ok(Some((front, text)));
        }
        Ok(None)
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
