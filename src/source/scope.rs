//! The one place that decides whether a file may be published.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

use super::git::{Checkout, Settings};
use super::ignores::{Ignores, Patterns};
use super::names;
use super::record::{RECORD_FILE, Record};
use crate::model::{Config, Diagnostic, Result};

/// What lies in these is someone else's, or not ready.
const PRIVATE_FOLDERS: &[&str] = &["node_modules", "vendor", "_drafts"];
/// The one hidden folder that a web site has.
const WELL_KNOWN: &str = "static/.well-known";

pub struct Scope {
    pub root: PathBuf,
    /// The highest folder whose `.gitignore` and config still apply.
    highest_folder: PathBuf,
    /// The output folder and the theme.
    skipped: Vec<PathBuf>,
    /// The files and folders that `content` gives by their own name.
    named: Vec<PathBuf>,
    settings: Settings,
    /// Each folder's patterns, read when a path in it is first judged.
    ignores: RefCell<FxHashMap<PathBuf, Ignores>>,
    /// The folders below the root whose config cannot be read, each with the cause.
    broken_configs: RefCell<Vec<(PathBuf, Diagnostic)>>,
    /// The output folders that hold sources too, each with what a build wrote there.
    records: RefCell<Vec<(PathBuf, Record)>>,
}

impl Scope {
    /// For a folder such as a theme's, to which no patterns from above apply.
    /// `root` and `skipped` are absolute and free of symlinks.
    pub fn new(root: &Path, skipped: Vec<PathBuf>, exclude: &[String]) -> Result<Self> {
        Self::with_settings(root, skipped, exclude, Settings::default())
    }

    fn with_settings(root: &Path, skipped: Vec<PathBuf>, exclude: &[String], settings: Settings) -> Result<Self> {
        let config = Some(Patterns::checked(root, exclude.to_vec(), Config::FILE)?);
        let own = Ignores { config, ..Ignores::of_git(root, &settings) };
        Ok(Self {
            root: root.into(),
            highest_folder: root.into(),
            skipped,
            named: Vec::new(),
            settings,
            ignores: RefCell::new(FxHashMap::from_iter([(root.to_owned(), own)])),
            broken_configs: RefCell::default(),
            records: RefCell::default(),
        })
    }

    /// For a project's folder, to which the patterns of the folders above it apply too.
    pub fn of_project(root: &Path, skipped: Vec<PathBuf>, config: &Config, settings: &Settings) -> Result<Self> {
        let mut scope = Self::with_settings(root, skipped, &config.exclusions(), settings.clone())?;
        scope.named = config.content.iter().map(|entry| root.join(entry).components().collect()).collect();
        for folder in root.ancestors().skip(1) {
            if settings.checkout.as_ref().is_some_and(|checkout| !folder.starts_with(&checkout.top)) {
                break;
            }
            let mut ignores = Ignores::of(folder, settings)?;
            // Outside a repository, git does not read a `.gitignore` either.
            ignores.git.retain(|_| settings.checkout.is_some());
            scope.ignores.get_mut().insert(folder.into(), ignores);
            scope.highest_folder = folder.into();
        }
        // The user asked for this folder, so a pattern such as `generated/*` above it must not leave it empty.
        let mut entries = root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        if !entries.any(|path| scope.admits_entry(&path, path.is_dir())) {
            let above = scope.ignores.get_mut().iter_mut().filter(|(folder, _)| !folder.starts_with(root));
            above.for_each(|(_, ignores)| ignores.stop_hiding_all_of(root));
        }
        Ok(scope)
    }

    /// The folders above the root that a watcher must follow.
    pub fn outer_folders(&self) -> Vec<PathBuf> {
        let ignores = self.ignores.borrow();
        let above = ignores.iter().filter(|(folder, _)| !folder.starts_with(&self.root));
        let matters = above.filter(|(_, ignores)| self.settings.checkout.is_some() || ignores.config.is_some());
        matters.map(|(folder, _)| folder.clone()).collect()
    }

    /// Whether a file or folder may be published, given that the folders above it may.
    pub fn admits_entry(&self, path: &Path, is_folder: bool) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_named = self.named.iter().any(|named| named == path);
        let is_hidden = name.starts_with('.')
            && path != self.root.join(WELL_KNOWN)
            && !(name == names::CHANGESET_FOLDER && self.named.iter().any(|named| named.starts_with(path)));
        // Editors leave `name~` and `#name#` beside the file that they save.
        let is_scratch = name.ends_with('~') || (name.starts_with('#') && name.ends_with('#'));
        let is_private = is_folder && PRIVATE_FOLDERS.iter().any(|private| name.eq_ignore_ascii_case(private));
        let is_nested_clone =
            || Checkout::is_nested_clone(path) && !self.named.iter().any(|named| named.starts_with(path));
        if is_hidden || is_scratch || is_private || (is_folder && is_nested_clone()) {
            return false;
        }
        !self.is_output(path, is_folder) && !self.is_excluded(path, is_folder, is_named)
    }

    /// Fails if a file that is about to be published lies below a broken config, which may have meant to exclude it.
    /// A broken config with nothing published below it, such as a test fixture, is no error.
    pub fn check_configs_above(&self, relative: &str, real: &Path) -> Result<()> {
        let holds = |folder: &Path| real.starts_with(folder) || self.root.join(relative).starts_with(folder);
        match self.broken_configs.borrow().iter().find(|(folder, _)| holds(folder)) {
            Some((_, problem)) => Err(problem.clone()),
            None => Ok(()),
        }
    }

    /// The real file behind a path from the root, if both it and the way to it may be published.
    pub fn admit(&self, relative: &str) -> Option<PathBuf> {
        if !Path::new(relative).components().all(|part| matches!(part, Component::Normal(_))) {
            return None;
        }
        let path = self.root.join(relative);
        let real = path.canonicalize().ok().filter(|real| real.is_file() && real.starts_with(&self.root))?;
        (self.admits_way_to(&path) && self.admits_way_to(&real)).then_some(real)
    }

    /// Whether a path below the root, and each folder on the way there, may be published.
    pub fn admits_way_to(&self, path: &Path) -> bool {
        let way: Vec<&Path> = path.ancestors().take_while(|part| *part != self.root).collect();
        way.into_iter().rev().all(|part| self.admits_entry(part, part != path || path.is_dir()))
    }

    /// Whether sources are looked for in this folder even when a site is written to it, as to `docs/` for GitHub Pages.
    pub fn expects_sources(&self, folder: &Path) -> bool {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let is_usual =
            names::is_docs_folder(&name) || names::is_changelog_folder(&name) || names::is_notes_folder(&name);
        let is_static = folder.starts_with(self.root.join(names::STATIC_FOLDER));
        !is_static && (is_usual || self.named.iter().any(|named| named.starts_with(folder)))
    }

    /// Whether a build wrote this. An output folder is skipped whole, unless it holds sources too. Then only the files
    /// in its record are.
    fn is_output(&self, path: &Path, is_folder: bool) -> bool {
        let mut records = self.records.borrow_mut();
        if !is_folder {
            let lists = |(out, record): &(PathBuf, Record)| {
                path.strip_prefix(out).is_ok_and(|inner| record.lists(&inner.to_string_lossy().replace('\\', "/")))
            };
            return records.iter().any(lists);
        }
        if self.skipped.iter().any(|folder| folder == path) {
            return true;
        }
        if !path.join(RECORD_FILE).exists() || records.iter().any(|(out, _)| out == path) {
            return false;
        }
        let expects_sources = self.expects_sources(path);
        // A damaged record is ignored here. A build into that folder reports it.
        records.extend(expects_sources.then(|| (path.to_owned(), Record::read(path).unwrap_or_default())));
        !expects_sources
    }

    /// Whether any config above the path excludes it, or git ignores it. As in git, the nearest `.gitignore` that
    /// matches decides. A path that `content` names exactly (`is_named`) is exempt from git's patterns.
    fn is_excluded(&self, path: &Path, is_folder: bool, is_named: bool) -> bool {
        let (mut known, mut is_ignored_by_git) = (self.ignores.borrow_mut(), is_named.then_some(false));
        for folder in path.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.highest_folder)) {
            if !known.contains_key(folder) {
                let ignores = Ignores::of(folder, &self.settings).unwrap_or_else(|problem| {
                    self.broken_configs.borrow_mut().push((folder.into(), problem));
                    Ignores::of_git(folder, &self.settings)
                });
                known.insert(folder.into(), ignores);
            }
            let verdict = |patterns: &Patterns| {
                let found = patterns.matcher.matched(path, is_folder);
                (!found.is_none()).then(|| found.is_ignore())
            };
            let ignores = &known[folder];
            if ignores.config.as_ref().and_then(verdict) == Some(true) {
                return true;
            }
            is_ignored_by_git = is_ignored_by_git.or_else(|| ignores.git.iter().find_map(verdict));
        }
        is_ignored_by_git == Some(true)
    }

    pub fn skip(&mut self, folder: PathBuf) {
        self.skipped.push(folder);
    }
}
