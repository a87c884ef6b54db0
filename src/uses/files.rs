//! Which of the reader's files are read, by `rules/files.toml`. browser/upgrade/folders.js does the same on the page.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use regex::bytes::Regex;

use super::rulebook::{RULEBOOK, Skip, pattern};
use crate::model::{Diagnostic, Result};
use crate::source::{Checkout, run_git};

/// A zero byte this near the start marks a binary file, as it does for git.
const BINARY_PROBE_LENGTH: u64 = 8000;

/// By the path that is shown, which ends with a slash for a folder: where to read it, or why not to.
pub type Listing = BTreeMap<String, std::result::Result<PathBuf, Skip>>;

/// `changelogs` are the project's own, as canonical paths.
pub fn list(paths: &[PathBuf], changelogs: &BTreeSet<PathBuf>) -> Result<Listing> {
    let rules = &RULEBOOK.files;
    let skips = rules.skips.iter().map(|rule| pattern(&rule.name)).collect();
    let (store, settings) = (pattern(&rules.store), pattern(&rules.settings));
    let mut walk = Walk { store, settings, skips, changelogs, seen: BTreeSet::new(), listing: Listing::new() };
    for path in paths {
        if path.metadata().map_err(Diagnostic::io("read", path))?.is_dir() {
            let real = path.canonicalize().map_err(Diagnostic::io("read", path))?;
            let top = Checkout::around(&real).map_or(real.clone(), |checkout| checkout.top);
            let above = real.ancestors().skip(1).take_while(|folder| folder.starts_with(&top));
            let mut ignores: Vec<Gitignore> = above.map(ignore_rules).collect();
            ignores.reverse();
            walk.folder(path, &real, &mut ignores, &Tracked { root: &real, files: OnceCell::new() });
        } else {
            let is_archive = walk.skip_of(&shown(path), path) == Some(Skip::Archive);
            walk.listing.insert(shown(path), if is_archive { Err(Skip::Archive) } else { Ok(path.clone()) });
        }
    }
    Ok(walk.listing)
}

struct Walk<'a> {
    store: Regex,
    settings: Regex,
    skips: Vec<Regex>,
    changelogs: &'a BTreeSet<PathBuf>,
    /// The folders that were read, so that links to them do not repeat them.
    seen: BTreeSet<PathBuf>,
    listing: Listing,
}

impl Walk<'_> {
    fn skip_of(&self, name: &str, path: &Path) -> Option<Skip> {
        let holds = |mark: &String| name.ends_with('/') && path.join(mark).exists();
        let mut rules = std::iter::zip(&RULEBOOK.files.skips, &self.skips);
        rules
            .find(|(rule, pattern)| pattern.is_match(name.as_bytes()) || rule.holds.iter().any(holds))
            .map(|(rule, _)| rule.reason)
    }

    /// `absolute` is where ignore rules and git see the folder.
    fn folder(&mut self, path: &Path, absolute: &Path, ignores: &mut Vec<Gitignore>, tracked: &Tracked) {
        let (Ok(real), Ok(entries)) = (path.canonicalize(), path.read_dir()) else {
            self.listing.insert(shown(path) + "/", Err(Skip::Unreadable));
            return;
        };
        if !self.seen.insert(real.clone()) {
            return;
        }
        let mut entries: Vec<_> = entries.flatten().collect();
        entries.sort_by_cached_key(|entry| (entry.file_type().is_ok_and(|kind| kind.is_symlink()), entry.file_name()));
        ignores.push(ignore_rules(absolute));
        for entry in entries
            .iter()
            .filter(|entry| !self.store.is_match(entry.file_name().as_encoded_bytes()))
            .collect::<Vec<_>>()
        {
            let (path, absolute) = (entry.path(), absolute.join(entry.file_name()));
            let kind = path.metadata().map(|metadata| metadata.file_type());
            let is_folder = kind.as_ref().is_ok_and(|kind| kind.is_dir());
            let ending = if is_folder { "/" } else { "" };
            let name = entry.file_name().to_string_lossy().into_owned() + ending;
            let is_ignored = || {
                let mut verdicts = ignores.iter().rev().map(|rules| {
                    // A folder that git has a file of is entered, and the rule for it then holds for its other files.
                    rules.matched_path_or_any_parents(&absolute, is_folder)
                });
                verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
            };
            let skip = match self.skip_of(&name, &path) {
                Some(reason) => Some(reason),
                None if !is_folder && !kind.is_ok_and(|kind| kind.is_file()) => Some(Skip::Unreadable),
                None if self.changelogs.contains(&real.join(entry.file_name())) => Some(Skip::Changelog),
                None if !is_folder && self.settings.is_match(name.as_bytes()) => None,
                None => (is_ignored() && !tracked.has(&absolute)).then_some(Skip::Ignored),
            };
            match skip {
                None if is_folder => self.folder(&path, &absolute, ignores, tracked),
                _ => _ = self.listing.entry(shown(&path) + ending).or_insert(skip.map_or(Ok(path), Err)),
            }
        }
        ignores.pop();
    }
}

fn ignore_rules(folder: &Path) -> Gitignore {
    let mut rules = GitignoreBuilder::new(folder);
    for file in [".gitignore", ".ignore"].map(|name| folder.join(name)).iter().filter(|file| file.is_file()) {
        rules.add(file);
    }
    rules.build().unwrap_or_else(|_| Gitignore::empty())
}

/// The files below `root` that git tracks. Git is asked only once something is ignored.
struct Tracked<'a> {
    root: &'a Path,
    files: OnceCell<BTreeSet<PathBuf>>,
}

impl Tracked<'_> {
    /// Whether it is such a file, or a folder with one.
    fn has(&self, path: &Path) -> bool {
        let files = self.files.get_or_init(|| {
            let listed = run_git(self.root, &["-c", "core.fsmonitor=false", "ls-files", "-z"]).unwrap_or_default();
            listed.split('\0').map(|file| self.root.join(file)).collect()
        });
        files.range(path.to_owned()..).next().is_some_and(|file| file.starts_with(path))
    }
}

/// Its text, with line feeds alone at the ends of lines.
pub fn read(path: &Path) -> std::result::Result<Vec<u8>, Skip> {
    let mut file = std::fs::File::open(path).map_err(|_| Skip::Unreadable)?;
    let mut bytes = Vec::new();
    file.by_ref().take(BINARY_PROBE_LENGTH).read_to_end(&mut bytes).map_err(|_| Skip::Unreadable)?;
    let marked = encoding_rs::Encoding::for_bom(&bytes);
    if marked.is_none() && bytes.contains(&0) {
        return Err(Skip::Binary);
    }
    if file.metadata().is_ok_and(|metadata| metadata.len() > RULEBOOK.files.largest) {
        return Err(Skip::Large);
    }
    file.read_to_end(&mut bytes).map_err(|_| Skip::Unreadable)?;
    if let Some((encoding, _)) = marked {
        bytes = encoding.decode(&bytes).0.into_owned().into_bytes();
    }
    if bytes.contains(&b'\r') {
        bytes.retain(|byte| *byte != b'\r');
    }
    Ok(bytes)
}

fn shown(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
