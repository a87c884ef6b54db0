//! Chooses the files that make up a site.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;
use walkdir::WalkDir;

use super::choice::{self, Claim, Found, Survey};
use super::{Input, Scope, names, packages, scope};
use crate::model::{Config, Diagnostic, Result};

/// Deep enough for `packages/@scope/name/docs/CHANGELOG.md`, and no walk through a whole source tree.
const DEEPEST_PACKAGE: usize = 4;
const STATIC_FOLDER: &str = "static/";

#[derive(Debug, Default)]
pub struct Discovery {
    pub files: Vec<Found>,
    /// Each file of `static/`, by its path on the site.
    pub statics: BTreeMap<String, PathBuf>,
    /// Every folder that was looked into, for a watcher.
    pub folders: Vec<PathBuf>,
    /// Whether the folder holds more than what its owner means to publish.
    pub is_guarded: bool,
    pub warnings: Vec<Diagnostic>,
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

    let survey = Survey::of(all.keys(), is_guarded);
    let mut files = Vec::new();
    for (path, real) in &all {
        let claim = match &input.file {
            Some(file) if file == path => None,
            _ if config.content.contains(path) => Some(Claim::Named),
            _ if is_named(path) && survey.is_text(path) => Some(Claim::Included),
            Some(_) => None,
            None => is_searched(names::split(path).0).then(|| survey.claim(path)).flatten(),
        };
        files.extend(claim.map(|claim| Found::new(path, real.clone(), claim)));
    }
    drop_second_names(&mut files, &input.root);
    if let Some(file) = &input.file {
        files.push(Found { is_changelog: true, ..Found::new(file, input.root.join(file), Claim::Named) });
    }
    let warnings = choice::settle(&mut files);
    packages::assign(&mut files);
    let statics = statics.map(|(path, real)| (path[STATIC_FOLDER.len()..].to_owned(), real)).collect();
    Ok(Discovery { files, statics, folders, is_guarded, warnings })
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

/// A symlink to a file that is read anyway would repeat it.
fn drop_second_names(files: &mut Vec<Found>, root: &Path) {
    let is_link = |file: &Found| file.real != root.join(&file.path);
    let mut seen: BTreeSet<PathBuf> =
        files.iter().filter(|file| !is_link(file)).map(|file| file.real.clone()).collect();
    files.retain(|file| !is_link(file) || seen.insert(file.real.clone()));
}
