//! What the usual names of files and folders say about them.

use std::path::Path;

const CHANGELOG_WORDS: &[&str] =
    &["changelogs", "changelog", "changes", "history", "news", "releasenotes", "releases", "whatsnew"];
const CHANGELOG_FOLDERS: &[&str] = &["changelog", "changelogs", "releases", "releasenotes", "relnotes", "whatsnew"];
const ARCHIVE_WORDS: &[&str] = &["old", "older", "archive", "archived", "legacy", "pre", "before", "v", "x"];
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
    let words: Vec<&str> = stem.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let length =
        (1..=words.len().min(2)).rev().find(|length| CHANGELOG_WORDS.contains(&words[..*length].concat().as_str()))?;
    let rest: Vec<&str> = words[length..].iter().copied().filter(|word| !ARCHIVE_WORDS.contains(word)).collect();
    match rest[..] {
        [] => Some(String::new()),
        // Without a known ending, `history.rs` would pass as a translation.
        [language] | [language, _] if language.len() == 2 && stem != name => Some(language.into()),
        _ => None,
    }
}

pub fn is_changelog_folder(name: &str) -> bool {
    CHANGELOG_FOLDERS.contains(&name.to_lowercase().replace(['-', '_', ' '], "").as_str())
}

pub fn is_foreign_folder(name: &str) -> bool {
    FOREIGN_FOLDERS.contains(&name.to_lowercase().as_str())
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
