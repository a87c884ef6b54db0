//! Chooses the files that make up a site.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;
use walkdir::WalkDir;

use super::{Input, Scope, names, scope};
use crate::model::{Config, Diagnostic, Result};

/// Deep enough for `packages/@scope/name/docs/CHANGELOG.md`, and no walk through a whole source tree.
const DEEPEST_PACKAGE: usize = 4;
const STATIC_FOLDER: &str = "static/";

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub path: String,
    /// Where to read it.
    pub real: PathBuf,
    pub package: Option<String>,
    pub is_changelog: bool,
    /// Nobody asked for this file by name, so it is published only if it holds releases.
    pub needs_releases: bool,
}

#[derive(Debug, Default)]
pub struct Discovery {
    pub files: Vec<Found>,
    /// Each file of `static/`, by its path on the site.
    pub statics: BTreeMap<String, PathBuf>,
    /// Every folder that was looked into, for a watcher.
    pub folders: Vec<PathBuf>,
    /// Whether the folder holds more than what its owner means to publish.
    pub is_guarded: bool,
}

pub fn discover(input: &Input, config: &Config, scope: &Scope) -> Result<Discovery> {
    let is_guarded = !config.content.is_empty() || names::is_project_root(&input.root);
    let content = content_patterns(&input.root, config)?;
    let is_named = |path: &str| content.matched_path_or_any_parents(path, false).is_ignore();
    let leads_to_content = |folder: &str| {
        let stems = config
            .content
            .iter()
            .map(|entry| entry.trim_start_matches("./").split(['*', '?', '[']).next().unwrap_or(""));
        stems.into_iter().any(|stem| stem.starts_with(folder) || folder.starts_with(stem))
    };
    let is_searched = |folder: &str| {
        let is_near = folder.split('/').count() <= DEEPEST_PACKAGE && !names::is_foreign(folder);
        if input.file.is_some() { format!("{folder}/").starts_with(STATIC_FOLDER) } else { !is_guarded || is_near }
    };
    let (all, folders) = files_under(scope, |folder| is_searched(folder) || leads_to_content(folder))?;
    let (statics, all): (BTreeMap<_, _>, BTreeMap<_, _>) =
        all.into_iter().partition(|(path, _)| path.starts_with(STATIC_FOLDER));
    let statics = statics.into_iter().filter(|(path, _)| !is_guarded || is_named(path));

    let text_ending: &[&str] = if all.keys().any(|path| names::is_markdown(path)) { &[] } else { &["txt"] };
    let mut files = Vec::new();
    for (path, real) in &all {
        let (folder, _) = names::split(path);
        let is_text = names::is_markdown(path) || names::has_ending(path, text_ending);
        let language = names::changelog_language(path);
        let in_changelog_folder = folder.split('/').any(names::is_changelog_folder);
        let is_asked = (is_named(path) && is_text) || config.content.contains(path);
        let is_taken = match (&input.file, is_guarded) {
            (Some(file), _) => is_asked && file != path,
            (None, false) => is_text,
            (None, true) => {
                is_asked || (is_searched(folder) && (language.is_some() || (is_text && in_changelog_folder)))
            }
        };
        if is_taken {
            let needs_releases = is_guarded && !is_asked;
            files.push(Found {
                path: path.clone(),
                real: real.clone(),
                package: None,
                is_changelog: language.is_some(),
                needs_releases,
            });
        }
    }
    drop_translations(&mut files);
    drop_second_names(&mut files, &input.root);
    if let Some(file) = &input.file {
        let real = input.root.join(file);
        files.push(Found { path: file.clone(), real, package: None, is_changelog: true, needs_releases: false });
    }
    if let [only] = &mut files[..] {
        only.is_changelog = true;
        only.needs_releases &= only.path.contains('/');
    }
    assign_packages(&mut files);
    let statics = statics.map(|(path, real)| (path[STATIC_FOLDER.len()..].to_owned(), real)).collect();
    Ok(Discovery { files, statics, folders, is_guarded })
}

/// The files that may be published, by their path from the scope's root, and the folders that were entered.
pub fn files_under(scope: &Scope, enters: impl Fn(&str) -> bool) -> Result<(BTreeMap<String, PathBuf>, Vec<PathBuf>)> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![scope.root.clone()]);
    let mut walk = WalkDir::new(&scope.root).min_depth(1).into_iter();
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(|error| {
            Diagnostic::new(
                format!("cannot list a folder: {error}"),
                "check its permissions, or leave it out with `exclude` in changebook.toml",
            )
        })?;
        let path = entry.relative_path().to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let kind = entry.file_type();
        if kind.is_dir() && enters(&path) && scope.admits_entry(entry.path(), true) {
            folders.push(entry.into_path());
        } else if kind.is_dir() {
            walk.skip_current_dir();
        } else if kind.is_symlink() {
            files.extend(scope.admit(&path).map(|real| (path, real)));
        } else if kind.is_file() && scope.admits_entry(entry.path(), false) {
            files.insert(path, entry.into_path());
        }
    }
    Ok((files, folders))
}

fn content_patterns(root: &Path, config: &Config) -> Result<Gitignore> {
    let named = config.content.iter().filter(|entry| !entry.starts_with('!'));
    for entry in named.clone() {
        let is_outside = Path::new(entry).is_absolute() || entry.split('/').any(|part| part == "..");
        if is_outside || !(entry.contains(['*', '?', '[']) || root.join(entry).exists()) {
            let message = format!("`{entry}` is not in {}", root.display());
            return Err(Diagnostic::new(message, "name files and folders below the one that holds the config")
                .at(config.position_of_key("content")));
        }
    }
    let anchored = named.map(|entry| match entry.trim_start_matches("./") {
        "" | "." => "*".to_owned(),
        path => format!("/{path}"),
    });
    scope::patterns(root, anchored)
}

/// A translation would repeat each release. It is read only where its folder has no other changelog.
fn drop_translations(files: &mut Vec<Found>) {
    let rank = |file: &Found| {
        names::changelog_language(&file.path).map(|language| (!language.is_empty(), language != "en", language))
    };
    let mut best = BTreeMap::new();
    for (file, rank) in files.iter().filter_map(|file| Some((file, rank(file)?))) {
        let known = best.entry(names::split(&file.path).0.to_owned()).or_insert_with(|| rank.clone());
        *known = rank.min(known.clone());
    }
    files.retain(|file| !file.needs_releases || rank(file).is_none_or(|rank| best[names::split(&file.path).0] == rank));
}

/// A symlink to a file that is read anyway would repeat it.
fn drop_second_names(files: &mut Vec<Found>, root: &Path) {
    let is_link = |file: &Found| file.real != root.join(&file.path);
    let mut seen: BTreeSet<PathBuf> =
        files.iter().filter(|file| !is_link(file)).map(|file| file.real.clone()).collect();
    files.retain(|file| !is_link(file) || seen.insert(file.real.clone()));
}

/// Two or more subfolders that each hold a changelog are packages.
fn assign_packages(files: &mut [Found]) {
    let home = |file: &Found| names::home(names::split(&file.path).0);
    let mut homes: BTreeSet<String> = files.iter().filter(|file| file.is_changelog).map(home).collect();
    // A folder of release notes makes a package too, where it is not the only one.
    let is_shelved =
        |file: &&Found| names::split(&file.path).0[home(file).len()..].split('/').any(names::is_changelog_folder);
    let shelves: BTreeSet<String> = files.iter().filter(is_shelved).map(home).filter(|home| !home.is_empty()).collect();
    if shelves.len() > 1 {
        homes.extend(shelves);
    }
    let has_root = homes.contains("");
    // A lone subfolder's versions must not merge with those of the changelog at the top.
    if homes.len() < 2 {
        return;
    }
    let mut name_counts: BTreeMap<&str, usize> = BTreeMap::new();
    homes
        .iter()
        .skip(usize::from(has_root))
        .for_each(|home| *name_counts.entry(names::split(home).1).or_default() += 1);
    for file in files {
        let home = home(file);
        let name = names::split(&home).1;
        if !home.is_empty() && homes.contains(&home) {
            file.package = Some(if name_counts[name] == 1 { name.to_owned() } else { home.clone() });
        }
    }
}
