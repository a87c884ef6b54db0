//! Whether a file may be published, as far as its path tells.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ignores::{Ignores, Patterns};
use crate::model::{Config, Diagnostic, Result};
use crate::source::git::{Checkout, Settings};
use crate::source::names;
use crate::source::reads::Reads;
use crate::source::record::{RECORD_FILE, Record};

/// What lies in these is someone else's, or not ready.
const PRIVATE_FOLDERS: &[&str] = &["node_modules", "vendor", "_drafts"];
/// The one hidden folder that a web site has.
const WELL_KNOWN: &str = "static/.well-known";

#[derive(Default)]
pub struct Paths {
    pub root: PathBuf,
    /// The output folder and the theme.
    pub skipped: Vec<PathBuf>,
    /// What a pattern has left out so far.
    pub excluded: Vec<PathBuf>,
    /// The highest folder whose `.gitignore` and config still apply.
    highest_folder: PathBuf,
    /// The files and folders that `content` gives by their own name.
    named: Vec<PathBuf>,
    settings: Settings,
    /// Each folder's patterns, read when a path in it is first judged.
    ignores: FxHashMap<PathBuf, Ignores>,
    /// The folders below the root whose config cannot be read, each with the cause.
    broken_configs: Vec<(PathBuf, Diagnostic)>,
    /// The output folders that hold sources too, each with what a build wrote there.
    records: Vec<(PathBuf, Record)>,
    reads: Arc<Reads>,
}

/// Editors leave `name~` and `#name#` beside the file that they save.
pub fn is_hidden_or_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name.ends_with('~') || (name.starts_with('#') && name.ends_with('#'))
}

impl Paths {
    pub fn new(root: &Path, skipped: Vec<PathBuf>, config: &Config, git: &Settings, reads: Arc<Reads>) -> Result<Self> {
        let exclusions = Some(Patterns::checked(root, config.exclusions(), Config::FILE)?);
        let own = Ignores { config: exclusions, ..Ignores::of_git(root, git, &reads) };
        let (mut ignores, mut highest) = (FxHashMap::from_iter([(root.to_owned(), own)]), root);
        let is_within = |folder: &&Path| git.checkout.as_ref().is_none_or(|checkout| folder.starts_with(&checkout.top));
        for folder in root.ancestors().skip(1).take_while(is_within) {
            let mut above = Ignores::of(folder, git, &reads)?;
            // Outside a repository, git does not read a `.gitignore` either.
            above.git.retain(|_| git.checkout.is_some());
            ignores.insert(folder.into(), above);
            highest = folder;
        }
        reads.look_at(&root.join(WELL_KNOWN));
        let named = config.content.iter().map(|entry| root.join(entry).components().collect()).collect();
        let (highest_folder, settings) = (highest.into(), git.clone());
        Ok(Self { skipped, highest_folder, named, settings, ignores, reads, ..Self::default() }.rooted_at(root))
    }

    /// The same rules for what is in a theme's folder, which may itself be hidden or ignored.
    pub fn for_theme(&self, folder: &Path) -> Self {
        let highest_folder = match folder.starts_with(&self.highest_folder) {
            true => self.highest_folder.clone(),
            false => Checkout::around(folder).map_or(folder.into(), |checkout| checkout.top),
        };
        let (named, settings) = (self.named.clone(), self.settings.clone());
        let (ignores, reads) = (self.ignores.clone(), self.reads.clone());
        Self { highest_folder, named, settings, ignores, reads, ..Self::default() }.rooted_at(folder)
    }

    /// The user asked for this folder, so a pattern such as `generated/*` above it must not leave it empty.
    fn rooted_at(mut self, root: &Path) -> Self {
        self.root = root.into();
        let mut entries = root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        if !entries.any(|path| self.admits_entry(&path, path.is_dir())) {
            let above = self.ignores.iter_mut().filter(|(folder, _)| !folder.starts_with(root));
            above.for_each(|(_, ignores)| ignores.stop_hiding_all_of(root));
        }
        self.excluded.clear();
        self
    }

    /// Whether a file or folder may be published, given that the folders above it may.
    pub fn admits_entry(&mut self, path: &Path, is_folder: bool) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let leads_to_named = self.named.iter().any(|named| named.starts_with(path));
        let is_hidden = is_hidden_or_scratch(path)
            && path != self.root.join(WELL_KNOWN)
            && !(name == names::CHANGESET_FOLDER && leads_to_named);
        let is_private = is_folder && PRIVATE_FOLDERS.iter().any(|private| name.eq_ignore_ascii_case(private));
        if is_hidden || is_private || self.is_output(path, is_folder) {
            return false;
        }
        if self.is_excluded(path, is_folder) {
            self.excluded.push(path.into());
            return false;
        }
        !is_folder || leads_to_named || !Checkout::is_nested_clone(path, &self.reads)
    }

    /// Fails if a file that is about to be published lies below a broken config, which may have meant to exclude it.
    /// A broken config with nothing published below it, such as a test fixture, is no error.
    pub fn check_configs_above(&self, relative: &str, real: &Path) -> Result<()> {
        let holds = |folder: &Path| real.starts_with(folder) || self.root.join(relative).starts_with(folder);
        match self.broken_configs.iter().find(|(folder, _)| holds(folder)) {
            Some((_, problem)) => Err(problem.clone()),
            None => Ok(()),
        }
    }

    /// The real file behind a path from the root, if both it and the way to it may be published.
    pub fn admit(&mut self, relative: &str) -> Option<PathBuf> {
        if !Path::new(relative).components().all(|part| matches!(part, Component::Normal(_))) {
            return None;
        }
        let path = self.root.join(relative);
        let real = self.reads.is_file(&path).then(|| path.canonicalize())?.ok()?;
        (real.starts_with(&self.root) && self.admits_way_to(&path) && self.admits_way_to(&real)).then_some(real)
    }

    /// Whether a path below the root, and each folder on the way there, may be published.
    pub fn admits_way_to(&mut self, path: &Path) -> bool {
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
    fn is_output(&mut self, path: &Path, is_folder: bool) -> bool {
        if !is_folder {
            let lists = |(out, record): &(PathBuf, Record)| {
                path.strip_prefix(out).is_ok_and(|inner| record.lists(&super::slashed(inner)))
            };
            return self.records.iter().any(lists);
        }
        if self.skipped.iter().any(|folder| folder == path) {
            return true;
        }
        if !self.reads.is_file(&path.join(RECORD_FILE)) || self.records.iter().any(|(out, _)| out == path) {
            return false;
        }
        let expects_sources = self.expects_sources(path);
        // A damaged record is ignored here. A build into that folder reports it.
        self.records.extend(expects_sources.then(|| (path.to_owned(), Record::read(path).unwrap_or_default())));
        !expects_sources
    }

    /// Whether any config above the path excludes it, or git ignores it. As in git, the nearest `.gitignore` that
    /// matches decides. A path that `content` names exactly is exempt from git's patterns.
    fn is_excluded(&mut self, path: &Path, is_folder: bool) -> bool {
        let mut is_ignored_by_git = self.named.iter().any(|named| named == path).then_some(false);
        for folder in path.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.highest_folder)) {
            if !self.ignores.contains_key(folder) {
                let ignores = Ignores::of(folder, &self.settings, &self.reads).unwrap_or_else(|problem| {
                    self.broken_configs.push((folder.into(), problem));
                    Ignores::of_git(folder, &self.settings, &self.reads)
                });
                self.ignores.insert(folder.into(), ignores);
            }
            let verdict = |patterns: &Patterns| {
                let found = patterns.matcher.matched(path, is_folder);
                (!found.is_none()).then(|| found.is_ignore())
            };
            let ignores = &self.ignores[folder];
            if ignores.config.as_ref().and_then(verdict) == Some(true) {
                return true;
            }
            is_ignored_by_git = is_ignored_by_git.or_else(|| ignores.git.iter().find_map(verdict));
        }
        is_ignored_by_git == Some(true)
    }
}
