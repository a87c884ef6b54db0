//! Walks a project's folder, and gathers the files that make up its site.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;
use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::choice::{self, Claim, Found, Survey};
use super::fragments::{self, Tool};
use super::ignores::Patterns;
use super::input::Input;
use super::names::{self, STATIC_FOLDER};
use super::packages::{self, PackageFolders};
use super::record::RECORD_FILE;
use super::scope::Scope;
use crate::model::{Config, Diagnostic, Result};

/// Deep enough for `packages/@scope/name/docs/CHANGELOG.md`, without walking a whole source tree.
const DEEPEST_PACKAGE: usize = 4;
const WILDCARDS: [char; 3] = ['*', '?', '['];

/// Files by their path from the scope's root, each with the place to read it from.
type Files = BTreeMap<String, PathBuf>;

#[derive(Debug, Default)]
pub struct Discovery {
    pub files: Vec<Found>,
    /// Changesets and towncrier fragments.
    pub pending: Vec<(Tool, String, PathBuf)>,
    pub package_folders: PackageFolders,
    /// Each file of `static/`, by its path on the site.
    pub statics: Files,
    /// Every folder that was looked into, for a watcher.
    pub folders: Vec<PathBuf>,
    /// True for a project's root, of which only changelogs and what `content` names are published.
    /// False for a folder of notes, which is published whole.
    pub is_selective: bool,
    pub warnings: Vec<Diagnostic>,
}

pub fn discover(input: &Input, config: &Config, scope: &Scope) -> Result<Discovery> {
    let is_selective = !config.content.is_empty() || names::is_project_root(&input.root);
    let content = content_patterns(&input.root, config)?;
    let is_included = |path: &str| content.matched_path_or_any_parents(path, false).is_ignore();
    // For the pattern `docs/*/notes.md`, that is `docs` and every folder below it.
    let leads_to_content = |folder: &str| {
        let mut fixed_prefixes =
            config.content.iter().filter_map(|entry| entry.trim_start_matches("./").split(WILDCARDS).next());
        fixed_prefixes.any(|prefix| prefix.starts_with(folder) || folder.starts_with(prefix))
    };
    let is_searched = |folder: &str| {
        let is_near = || folder.split('/').count() <= DEEPEST_PACKAGE && !names::is_foreign(folder);
        input.file.is_none() && (!is_selective || is_near())
    };
    let (all, folders) = files_under(scope, |folder| is_searched(folder) || leads_to_content(folder))?;
    let (mut statics, mut all): (Files, Files) = all.into_iter().partition(|(path, _)| path.starts_with(STATIC_FOLDER));
    // In a project's root, `static/` belongs to the project's own application, unless `content` names it.
    statics.retain(|path, _| (!is_selective && input.file.is_none()) || is_included(path));
    statics.iter().try_for_each(|(path, real)| scope.check_configs_above(path, real))?;
    let statics = statics.into_iter().map(|(path, real)| (path[STATIC_FOLDER.len()..].to_owned(), real)).collect();
    let pending = take_pending(&mut all, is_included);

    let survey = Survey::of(all.keys(), is_selective);
    let mut files = Vec::new();
    for (path, real) in &all {
        let claim = match &input.file {
            // The file that the user gave is added below, even if git ignores it.
            Some(file) if file == path => None,
            _ if config.content.contains(path) => Some(Claim::Named),
            _ if is_included(path) && survey.is_text(path) => Some(Claim::Included),
            _ => is_searched(names::split(path).0).then(|| survey.claim(path)).flatten(),
        };
        files.extend(claim.map(|claim| Found::new(path, real.clone(), claim)));
    }
    drop_duplicate_symlinks(&mut files, &input.root);
    if let Some(file) = &input.file {
        files.push(Found::named(file, input.root.join(file)));
    }
    let mut warnings = choice::narrow_down(&mut files);
    warnings.extend(unpublished_content_warnings(config, scope));
    files.iter().try_for_each(|file| scope.check_configs_above(&file.path, &file.real))?;
    pending.iter().try_for_each(|(_, path, real)| scope.check_configs_above(path, real))?;
    let package_folders = packages::assign(&mut files);
    Ok(Discovery { files, pending, package_folders, statics, folders, is_selective, warnings })
}

/// Keeps the output folder from being read as input, unless it is a usual place for sources, such as `docs/`.
/// Fails if it holds release notes, since every later command would skip them too.
pub fn exclude_output_folder(out: &Path, input: &Input, config: &Config, scope: &mut Scope) -> Result<()> {
    let Ok(inner) = out.strip_prefix(&input.root) else { return Ok(()) };
    if scope.expects_sources(out) {
        return Ok(());
    }
    if !inner.as_os_str().is_empty() && !out.join(RECORD_FILE).exists() {
        let files = discover(input, config, scope)?.files;
        if let Some(file) =
            files.iter().find(|file| Path::new(&file.path).starts_with(inner) && file.looks_like_notes())
        {
            return Err(Diagnostic::new(
                format!("the output folder holds the source files, such as {}", file.path),
                "choose a folder of its own with --out, or leave the file out with `exclude` in changebook.toml",
            ));
        }
    }
    scope.skip(out.into());
    Ok(())
}

/// The files that may be published, and the folders that were entered.
pub fn files_under(scope: &Scope, enters: impl Fn(&str) -> bool) -> Result<(Files, Vec<PathBuf>)> {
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

/// Takes the files of Changesets and towncrier out of `all`, so that they do not become pages. Returns those that are
/// pending notes. Only folders that `content` names are looked at.
fn take_pending(all: &mut Files, is_included: impl Fn(&str) -> bool) -> Vec<(Tool, String, PathBuf)> {
    let mut by_folder: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for file in all.iter().filter(|(path, _)| is_included(path)) {
        by_folder.entry(names::split(file.0).0).or_default().push(file);
    }
    let (mut pending, mut taken) = (Vec::new(), Vec::new());
    for (folder, files) in &by_folder {
        // The folders below `.changeset` hold what was released already.
        if names::split(folder).0.split('/').any(|name| name == names::CHANGESET_FOLDER) {
            taken.extend(files.iter().map(|(path, _)| path.to_string()));
            continue;
        }
        let Some(tool) = fragments::tool_of(folder, files) else { continue };
        let released = fragments::already_released(files[0].1.parent().unwrap_or(files[0].1));
        for (path, real) in files.iter().filter(|(path, _)| tool.owns(path) || fragments::is_instruction(path)) {
            taken.push(path.to_string());
            if tool.owns(path) && !released.contains(names::split(path).1.trim_end_matches(".md")) {
                pending.push((tool, path.to_string(), real.to_path_buf()));
            }
        }
    }
    for path in &taken {
        all.remove(path);
    }
    pending
}

/// The entries of `content` as a `.gitignore` matcher, so a path that it "ignores" is one to publish.
fn content_patterns(root: &Path, config: &Config) -> Result<Gitignore> {
    let named = config.content.iter().filter(|entry| !entry.starts_with('!'));
    for entry in named.clone() {
        let is_outside = Path::new(entry).is_absolute() || entry.split('/').any(|part| part == "..");
        if is_outside || !(entry.contains(WILDCARDS) || root.join(entry).exists()) {
            let message = format!("`{entry}` is not in {}", root.display());
            return Err(Diagnostic::new(message, "name files and folders below the one that holds the config")
                .at(config.position_of_key("content")));
        }
    }
    let anchored = named.map(|entry| match entry.trim_start_matches("./") {
        "" | "." => "*".to_owned(),
        path => format!("/{path}"),
    });
    Ok(Patterns::checked(root, anchored.collect(), Config::FILE)?.matcher)
}

/// A warning for each entry of `content` that has no effect.
fn unpublished_content_warnings(config: &Config, scope: &Scope) -> impl Iterator<Item = Diagnostic> {
    let literal = config.content.iter().filter(|entry| !entry.starts_with('!') && !entry.contains(WILDCARDS));
    literal.filter(|entry| !scope.admits_way_to(&scope.root.join(entry))).map(|entry| {
        let message = format!("`{entry}` is hidden, excluded or in an ignored folder, so it is not published");
        Diagnostic::new(message, "move it, or take it out of `content`").at(config.position_of_key("content"))
    })
}

/// A symlink to a file that is read anyway would repeat it.
fn drop_duplicate_symlinks(files: &mut Vec<Found>, root: &Path) {
    let is_link = |file: &Found| file.real != root.join(&file.path);
    let mut seen: FxHashSet<PathBuf> =
        files.iter().filter(|file| !is_link(file)).map(|file| file.real.clone()).collect();
    files.retain(|file| !is_link(file) || seen.insert(file.real.clone()));
}
