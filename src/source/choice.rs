//! Judges by its name whether a file is read, and as what.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::names;
use crate::model::{FrontMatter, SourceFile};

/// A file that only points to the real changelog is a few lines long.
const LARGEST_STUB: u64 = 2000;

/// A file that is to be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    /// From the project's folder, with forward slashes.
    pub path: String,
    /// Where it is on disk. For a symlink, that is its target.
    pub real: PathBuf,
    pub package: Option<String>,
    pub is_changelog: bool,
    pub claim: Claim,
}

/// Why a file is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    /// The user gave its own path, or it is the only file found.
    Named,
    /// It lies in a folder that the user means to publish.
    Included,
    /// Its name or its folder's name is usual for release notes.
    Likely,
    /// Such as `notes/1.2.md` or `debian/changelog`. It is read only if no other notes are found.
    Possible,
    /// It is an upgrade guide among files that are otherwise private.
    Guide,
}

impl Found {
    pub fn new(path: &str, real: PathBuf, claim: Claim) -> Self {
        let is_plain_notes =
            names::is_version_name(path) && !names::is_markup(path) && names::stem(path).starts_with("version");
        let is_changelog =
            names::changelog_language(path).is_some() || is_plain_notes || names::split(path).1 == "changelog";
        Self { path: path.to_owned(), real, package: None, is_changelog, claim }
    }

    /// A changelog that the user gave by its path.
    pub fn named(path: &str, real: PathBuf) -> Self {
        Self { is_changelog: true, ..Self::new(path, real, Claim::Named) }
    }

    /// Whether it was only guessed to be a changelog, and so is published only if it turns out to hold releases.
    pub fn needs_releases(&self) -> bool {
        matches!(self.claim, Claim::Likely | Claim::Possible)
    }

    /// Whether it is an upgrade guide that the user did not ask for, and so is published only if the site has releases.
    pub fn needs_releases_elsewhere(&self) -> bool {
        self.claim == Claim::Guide
    }

    /// Whether it is a documentation page even if its headings are versions, as `## 2.0` in UPGRADING.md is.
    pub fn is_page(&self) -> bool {
        self.claim != Claim::Named && names::is_upgrade_guide(&self.path)
    }

    /// Whether its name or its folder's name suggests that it holds releases.
    pub fn looks_like_notes(&self) -> bool {
        !self.is_page() && (self.is_changelog || self.needs_releases() || names::has_dotted_number(&self.path))
    }

    /// The folder of the package that it is about: `cli` for `cli/docs/changelog.md`.
    pub(super) fn package_folder(&self) -> String {
        names::package_folder(names::split(&self.path).0)
    }

    /// Whether it says no more than "see docs/changelog.md". Such a file is short and has no digit.
    fn is_stub(&self) -> bool {
        !names::has_dotted_number(&self.path)
            && self.real.metadata().is_ok_and(|file| file.len() < LARGEST_STUB)
            && std::fs::read(&self.real).is_ok_and(|bytes| !bytes.iter().any(u8::is_ascii_digit))
    }
}

/// Turns what the gate gave into the parser's input.
pub fn prepare(found: &Found, (mut front, text): (FrontMatter, String)) -> SourceFile {
    if found.is_page() && front.get("version").is_none() {
        front.0.entry("page".into()).or_insert_with(|| "true".into());
    }
    let package = front.get("package").map(str::to_owned).or_else(|| found.package.clone());
    SourceFile {
        path: found.path.as_str().into(),
        package,
        is_changelog: found.is_changelog,
        is_upgrade_guide: names::is_upgrade_guide(&found.path),
        front,
        text,
    }
}

/// What is known of a whole folder before its files are judged one by one.
pub struct Survey<'a> {
    is_selective: bool,
    /// Where pages are in markdown, a `.txt` file is more likely a sample or a list of checksums.
    has_markup: bool,
    /// What precedes the version in the paths that have one. `notes/relay-1.2.md` gives `notes/relay-`, which shows
    /// that `notes/relay-007.md` is named after a version too.
    version_prefixes: BTreeSet<&'a str>,
}

impl<'a> Survey<'a> {
    pub fn of(mut paths: impl Iterator<Item = &'a String> + Clone, is_selective: bool) -> Self {
        let versioned = paths.clone().filter(|path| names::has_dotted_number(names::split(path).1));
        let version_prefixes = versioned.filter_map(|path| before_number(path)).collect();
        Self { is_selective, has_markup: paths.any(|path| names::is_markup(path)), version_prefixes }
    }

    /// Whether a file is one to read in a folder that is published whole.
    pub fn is_text(&self, path: &str) -> bool {
        let is_notes = || !self.has_markup || names::is_version_name(path);
        names::is_markup(path) || (names::has_ending(path, &["txt"]) && is_notes())
    }

    /// Why to read a file that the user has not named, or `None` to leave it.
    pub fn claim(&self, path: &str) -> Option<Claim> {
        let folder = names::split(path).0;
        let is_versioned = names::is_version_name(path);
        let is_readable = self.is_text(path) || is_versioned || names::is_asciidoc(path);
        let in_changelog_folder = folder.split('/').any(names::is_changelog_folder);
        let in_notes_folder = names::is_notes_folder(names::split(folder).1);
        let is_in_manual = folder.is_empty() || names::is_in_docs(folder) || in_changelog_folder;
        if !self.is_selective && self.is_text(path) {
            Some(Claim::Included)
        } else if names::is_upgrade_guide(path) {
            is_in_manual.then_some(Claim::Guide)
        } else if names::changelog_language(path).is_some() || (in_changelog_folder && is_readable) {
            Some(Claim::Likely)
        } else if path == "changelog" || path == "debian/changelog" {
            // Elsewhere, a file of this name is more likely a script.
            Some(Claim::Possible)
        } else if !self.is_selective
            && (is_versioned || (names::has_ending(path, &["txt"]) && names::has_dotted_number(path)))
        {
            Some(Claim::Possible)
        } else {
            let is_numbered = before_number(path).is_some_and(|start| self.version_prefixes.contains(start));
            (in_notes_folder && is_readable && is_numbered).then_some(Claim::Possible)
        }
    }
}

/// A path up to the first digit of its last part.
fn before_number(path: &str) -> Option<&str> {
    let name = names::split(path).1;
    Some(&path[..path.len() - name.len() + name.find(|c: char| c.is_ascii_digit())?])
}

/// Drops the files that others make needless, and marks a lone file as the changelog whatever its name.
pub fn narrow_down(files: &mut Vec<Found>) {
    drop_translations(files);
    let is_possible = |file: &Found| file.claim == Claim::Possible;
    if files.iter().any(is_possible)
        && files.iter().any(|file| !is_possible(file) && file.looks_like_notes() && !file.is_stub())
    {
        files.retain(|file| !is_possible(file));
    }
    if files.iter().all(Found::is_page) {
        files.iter_mut().for_each(|file| file.claim = Claim::Named);
    }
    let mut others = files.iter_mut().filter(|file| !file.is_page());
    if let (Some(only), None) = (others.next(), others.next()) {
        only.is_changelog = true;
        if !only.path.contains('/') {
            only.claim = Claim::Named;
        }
    }
}

/// A translation would repeat each release. It is read only where its package has no other changelog.
fn drop_translations(files: &mut Vec<Found>) {
    // Lowest is best: a file that names no language, then English, then the others in alphabetical order.
    let rank = |file: &Found| {
        let of_name = names::changelog_language(&file.path);
        let of_folder = names::folder_language(names::split(&file.path).0);
        let language = match of_folder {
            Some(language) if language == "en" => String::new(),
            Some(language) => language,
            None => of_name?,
        };
        Some((!language.is_empty(), language != "en", language))
    };
    if !files.iter().filter_map(rank).any(|(is_translation, ..)| is_translation) {
        return;
    }
    let mut best = BTreeMap::new();
    for (file, rank) in files.iter().filter(|file| !file.is_stub()).filter_map(|file| Some((file, rank(file)?))) {
        let known = best.entry(file.package_folder()).or_insert_with(|| rank.clone());
        *known = rank.min(known.clone());
    }
    let is_best =
        |file: &Found| rank(file).zip(best.get(&file.package_folder())).is_none_or(|(rank, best)| rank <= *best);
    files.retain(|file| matches!(file.claim, Claim::Named | Claim::Included) || is_best(file));
}
