//! Walks a project's folder, and gathers the files that make up its site.

use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;
use rustc_hash::FxHashSet;

use super::choice::{self, Claim, Found, Survey};
use super::fragments::{self, Fragment};
use super::gate::{Files, Gate, Patterns};
use super::input::Input;
use super::names::{self, STATIC_FOLDER};
use super::packages::{self, PackageFolders};
use super::record::RECORD_FILE;
use crate::model::{Config, Diagnostic, Result};

/// Deep enough for `packages/@scope/name/docs/CHANGELOG.md`, without walking a whole source tree.
const DEEPEST_PACKAGE: usize = 4;
const WILDCARDS: [char; 3] = ['*', '?', '['];

#[derive(Debug, Default)]
pub struct Discovery {
    pub files: Vec<Found>,
    /// Changesets and towncrier fragments.
    pub pending: Vec<Fragment>,
    pub package_folders: PackageFolders,
    /// Each file of `static/`, by its path on the site.
    pub statics: Files,
    /// True for a project's root, of which only changelogs and what `content` names are published.
    /// False for a folder of notes, which is published whole.
    pub is_selective: bool,
    pub warnings: Vec<Diagnostic>,
}

pub fn discover(input: &Input, config: &Config, gate: &Gate) -> Result<Discovery> {
    let is_selective = !config.content.is_empty() || names::is_project_root(&input.root);
    let content = content_patterns(config, gate)?;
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
    let all = gate.files(|folder| is_searched(folder) || leads_to_content(folder))?;
    let (mut statics, mut all): (Files, Files) = all.into_iter().partition(|(path, _)| path.starts_with(STATIC_FOLDER));
    // In a project's root, `static/` belongs to the project's own application, unless `content` names it.
    statics.retain(|path, _| (!is_selective && input.file.is_none()) || is_included(path));
    statics.iter().try_for_each(|(path, real)| gate.pass(path, real))?;
    let statics = statics.into_iter().map(|(path, real)| (path[STATIC_FOLDER.len()..].to_owned(), real)).collect();
    let pending = fragments::take(&mut all, is_included, gate)?;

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
    // What is dropped next may be dropped for what it holds.
    for file in &files {
        gate.reads.look_at(&file.real);
    }
    choice::narrow_down(&mut files);
    let warnings = unpublished_content_warnings(config, gate).collect();
    let package_folders = packages::assign(&mut files);
    Ok(Discovery { files, pending, package_folders, statics, is_selective, warnings })
}

/// Keeps the output folder from being read as input, unless it is a usual place for sources, such as `docs/`.
/// Fails if it holds release notes, since every later command would skip them too.
pub fn exclude_output_folder(out: &Path, input: &Input, config: &Config, gate: &Gate) -> Result<()> {
    let Ok(inner) = out.strip_prefix(&input.root) else { return Ok(()) };
    if gate.paths().expects_sources(out) {
        return Ok(());
    }
    if !inner.as_os_str().is_empty() && !out.join(RECORD_FILE).exists() {
        let files = discover(input, config, gate)?.files;
        if let Some(file) =
            files.iter().find(|file| Path::new(&file.path).starts_with(inner) && file.looks_like_notes())
        {
            return Err(Diagnostic::new(
                format!("the output folder holds the source files, such as {}", file.path),
                "choose a folder of its own with --out, or leave the file out with `exclude` in changebook.toml",
            ));
        }
    }
    gate.paths().skipped.push(out.into());
    Ok(())
}

/// The entries of `content` as a `.gitignore` matcher, so a path that it "ignores" is one to publish.
fn content_patterns(config: &Config, gate: &Gate) -> Result<Gitignore> {
    let root = &gate.root;
    let named = config.content.iter().filter(|entry| !entry.starts_with('!'));
    for entry in named.clone() {
        let is_outside = Path::new(entry).is_absolute() || entry.split('/').any(|part| part == "..");
        if is_outside || !(entry.contains(WILDCARDS) || gate.reads.look_at(&root.join(entry)).is_some()) {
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
fn unpublished_content_warnings(config: &Config, gate: &Gate) -> impl Iterator<Item = Diagnostic> {
    let literal = config.content.iter().filter(|entry| !entry.starts_with('!') && !entry.contains(WILDCARDS));
    let has_no_effect = |entry: &&String| {
        let (path, mut paths) = (gate.root.join(entry), gate.paths());
        // A theme's file is named to exempt it from git's patterns.
        !paths.skipped.iter().any(|theme| path.starts_with(theme) && path != *theme) && !paths.admits_way_to(&path)
    };
    literal.filter(has_no_effect).collect::<Vec<_>>().into_iter().map(|entry| {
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
