//! What the usual names of files and folders say about them.

use std::path::Path;

const CHANGELOG_WORDS: &[&str] =
    &["changelogs", "changelog", "changes", "history", "news", "releasenotes", "releases", "whatsnew"];
const CHANGELOG_FOLDERS: &[&str] = &["changelog", "changelogs", "releases", "releasenotes", "relnotes", "whatsnew"];
const ARCHIVE_WORDS: &[&str] =
    &["old", "older", "archive", "archived", "legacy", "pre", "before", "next", "unreleased", "v", "x"];
const LANGUAGES: &str =
    "ar cn cs da de el en es fa fi fr he hi hu id it ja jp ko kr nl no pl pt ro ru sv th tr tw uk vi zh";
const PROJECT_MARKS: &[&str] = &[
    ".git",
    "cargo.toml",
    "package.json",
    "go.mod",
    "pyproject.toml",
    "setup.py",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "gemfile",
    "composer.json",
    "mix.exs",
    "pubspec.yaml",
    "package.swift",
    "cmakelists.txt",
    "deno.json",
];
const WORKSPACES: &[&str] = &["packages", "crates", "apps", "libs", "modules", "plugins", "services", "charts"];
/// Changelogs in these belong to someone else or to a test.
const FOREIGN_FOLDERS: &[&str] = &[
    "test",
    "tests",
    "testdata",
    "fixtures",
    "__fixtures__",
    "__tests__",
    "examples",
    "third_party",
    "third-party",
    "thirdparty",
    "external",
    "deps",
    "target",
    "build",
    "dist",
    "venv",
    "site-packages",
];

pub fn has_ending(path: &str, endings: &[&str]) -> bool {
    let ending = Path::new(path).extension().unwrap_or_default();
    endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted))
}

pub fn is_markdown(path: &str) -> bool {
    has_ending(path, &["md", "markdown"])
}

/// A path's folder and its last part.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// For a changelog's name, the language that it names: `Some("")` for `CHANGELOG-1.2.md`, `Some("zh")` for
/// `CHANGELOG.zh-CN.md`, and `None` for `history-of-the-team.md`.
pub fn changelog_language(path: &str) -> Option<String> {
    let name = split(path).1.to_lowercase();
    let stem = if has_ending(&name, &["md", "markdown", "txt", "rst"]) { name.rsplit_once('.')?.0 } else { &name };
    // With no ending, `NEWS` is a changelog, where `bin/changelog` and a shell's `history` are not.
    (stem != name || split(path).1.starts_with(char::is_uppercase)).then_some(())?;
    let words: Vec<&str> = stem.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let length =
        (1..=words.len().min(2)).rev().find(|length| CHANGELOG_WORDS.contains(&words[..*length].concat().as_str()))?;
    let rest: Vec<&str> = words[length..].iter().copied().filter(|word| !ARCHIVE_WORDS.contains(word)).collect();
    match rest[..] {
        [] => Some(String::new()),
        [language] | [language, _] if LANGUAGES.split(' ').any(|known| known == language) && stem != name => {
            Some(language.into())
        }
        _ => None,
    }
}

pub fn is_changelog_folder(name: &str) -> bool {
    CHANGELOG_FOLDERS.contains(&name.to_lowercase().replace(['-', '_', ' '], "").as_str())
}

/// Each part of a path, with whether it is a member of a workspace, and so a package whatever its name.
fn members(folder: &str) -> impl Iterator<Item = (&str, bool)> {
    let parents = std::iter::once("").chain(folder.split('/'));
    folder.split('/').zip(parents.map(|parent| WORKSPACES.contains(&parent) || parent.starts_with('@')))
}

pub fn is_foreign(folder: &str) -> bool {
    members(folder).any(|(name, is_member)| !is_member && FOREIGN_FOLDERS.contains(&name.to_lowercase().as_str()))
}

/// The folder less its last parts that only sort one project's files, as `docs/`, `changelogs/` and `1.x/` do.
pub fn home(folder: &str) -> String {
    let is_number = |name: &str| name.trim_matches(|c: char| c.is_ascii_digit() || "vx.".contains(c)).is_empty();
    let is_shelf =
        |name: &str| is_changelog_folder(name) || matches!(name, "doc" | "docs" | "archive" | "old") || is_number(name);
    let mut parts: Vec<_> = members(folder).collect();
    while parts.pop_if(|(name, is_member)| !*is_member && is_shelf(name)).is_some() {}
    parts.into_iter().map(|(name, _)| name).collect::<Vec<_>>().join("/")
}

pub fn is_project_root(folder: &Path) -> bool {
    let mut names = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().to_lowercase());
    names.any(|name| {
        let stem = name.split(['.', '-']).next().unwrap_or_default();
        PROJECT_MARKS.contains(&name.as_str()) || matches!(stem, "license" | "licence" | "copying" | "unlicense")
    })
}
