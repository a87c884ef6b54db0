//! The one place that decides whether a file may be published.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;

use crate::model::{Config, Diagnostic, Result};

/// The file by which an output folder is known.
pub const RECORD_FILE: &str = ".changebook";

pub struct Scope {
    pub root: PathBuf,
    /// The output folder and the theme.
    skipped: Vec<PathBuf>,
    excluded: Gitignore,
    gitignores: RefCell<FxHashMap<PathBuf, Gitignore>>,
}

impl Scope {
    /// `root` and `skipped` are absolute and free of symlinks.
    pub fn new(root: &Path, skipped: Vec<PathBuf>, exclude: &[String]) -> Result<Self> {
        let excluded = patterns(root, exclude.iter().cloned())?;
        Ok(Self { root: root.into(), skipped, excluded, gitignores: RefCell::default() })
    }

    /// Judges the last part of a path, for a walk that has judged its folders already.
    pub fn admits_entry(&self, path: &Path, is_folder: bool) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_skipped = || self.skipped.iter().any(|folder| folder == path) || path.join(RECORD_FILE).exists();
        // Editors leave `name~` and `#name#` beside the file that they save.
        let is_scratch = name.ends_with('~') || (name.starts_with('#') && name.ends_with('#'));
        !(name.starts_with('.')
            || is_scratch
            || (is_folder && (name == "node_modules" || name == "vendor" || is_skipped()))
            || self.excluded.matched(path, is_folder).is_ignore()
            || self.is_ignored_by_git(path, is_folder))
    }

    /// The real file behind a path from the root, if both it and the way to it may be published.
    pub fn admit(&self, relative: &str) -> Option<PathBuf> {
        Path::new(relative).components().all(|part| matches!(part, Component::Normal(_))).then_some(())?;
        let path = self.root.join(relative);
        let real = path.canonicalize().ok().filter(|real| real.is_file() && real.starts_with(&self.root))?;
        let admits_all = |file: &Path| {
            file.ancestors().take_while(|part| *part != self.root).all(|part| self.admits_entry(part, part != file))
        };
        (admits_all(&path) && admits_all(&real)).then_some(real)
    }

    /// The nearest `.gitignore` that names the path decides. Those above the root are not ours to read.
    fn is_ignored_by_git(&self, path: &Path, is_folder: bool) -> bool {
        let mut gitignores = self.gitignores.borrow_mut();
        let mut folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.root));
        let verdict = folders.find_map(|folder| {
            let rules = gitignores.entry(folder.into()).or_insert_with(|| Gitignore::new(folder.join(".gitignore")).0);
            let found = rules.matched(path, is_folder);
            (!found.is_none()).then(|| found.is_ignore())
        });
        verdict.unwrap_or(false)
    }
}

/// A matcher for patterns of the config, which are written as in `.gitignore`.
pub fn patterns(root: &Path, lines: impl Iterator<Item = String>) -> Result<Gitignore> {
    let invalid =
        |error: ignore::Error| Diagnostic::new(format!("{}: {error}", Config::FILE), "write paths as in .gitignore");
    let mut builder = GitignoreBuilder::new(root);
    for line in lines {
        builder.add_line(None, &line).map_err(invalid)?;
    }
    builder.build().map_err(invalid)
}
