//! What the usual names of files and folders say about them.

use std::path::Path;

pub const STATIC_FOLDER: &str = "static/";
pub const CHANGESET_FOLDER: &str = ".changeset";
const CHANGELOG_WORDS: &[&str] =
    &["changelogs", "changelog", "changes", "history", "news", "releasenotes", "releases", "whatsnew"];
const CHANGELOG_FOLDERS: &[&str] = &["changelog", "changelogs", "releases", "releasenotes", "relnotes", "whatsnew"];
/// Some projects keep a file for each version in these, and others their private notes.
const NOTES_FOLDERS: &[&str] = &["notes", "news", "changes", "history", "versions", "release"];
const DOCS_FOLDERS: &[&str] = &["doc", "docs", "documentation"];
/// What stands beside the number in a name such as `VERSION-2.x` or `v1.2.0-rc1.txt`.
const VERSION_WORDS: &[&str] = &["version", "versions", "release", "notes", "relnotes", "rc", "alpha", "beta"];
const UPGRADE_WORDS: &[&str] = &["upgrade", "upgrades", "upgrading", "migrate", "migrating", "migration"];
/// What else the name of an upgrade guide may say, as in `upgrading-to-v3`.
const UPGRADE_FILLERS: &[&str] = &["to", "from", "and", "guide", "guides", "notes", "version", "major", "v", "x"];
/// What may follow a changelog's name, as in `CHANGELOG-old`.
const ARCHIVE_WORDS: &[&str] =
    &["old", "older", "archive", "archived", "legacy", "pre", "before", "next", "unreleased", "v", "x"];
const LANGUAGES: &str =
    "ar cn cs da de el en es fa fi fr he hi hu id it ja jp ko kr nl no pl pt ro ru sv th tr tw uk vi zh";
/// A folder that holds one of these is a project's root.
const PROJECT_MARKS: &[&str] = &[
    ".git",
    "cargo.toml",
    "package.json",
    "go.mod",
    "pyproject.toml",
    "setup.py",
    "manage.py",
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
/// The folders in which a monorepo keeps its packages.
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

/// Markdown or reStructuredText.
pub fn is_markup(path: &str) -> bool {
    has_ending(path, &["md", "markdown", "rst"])
}

pub fn is_asciidoc(path: &str) -> bool {
    has_ending(path, &["adoc", "asciidoc"])
}

/// A file's name in lower case, less the ending of a text format. `VERSION-2.x` keeps its `.x`.
pub fn stem(path: &str) -> String {
    let name = split(path).1.to_lowercase();
    let is_text = is_markup(&name) || is_asciidoc(&name) || has_ending(&name, &["txt", "rdoc", "rest", "mdx"]);
    name.rsplit_once('.').filter(|_| is_text).map_or(&*name, |(stem, _)| stem).to_owned()
}

fn words(name: &str) -> Vec<&str> {
    name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect()
}

/// A path's folder and its last part.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// For a changelog's name, the language that it names: `Some("")` for `CHANGELOG-1.2.md`, `Some("zh")` for
/// `CHANGELOG.zh-CN.md`, and `None` for `history-of-the-team.md`.
pub fn changelog_language(path: &str) -> Option<String> {
    let (name, stem) = (split(path).1, stem(path));
    let has_text_ending = stem != name.to_lowercase();
    // With no ending, `NEWS` and `00-RELEASENOTES` are changelogs, where `bin/changelog` and a shell's `history` are not.
    if !has_text_ending && !name.chars().find(|c| c.is_alphabetic()).is_some_and(char::is_uppercase) {
        return None;
    }
    let words = words(&stem);
    let length =
        (1..=words.len().min(2)).rev().find(|length| CHANGELOG_WORDS.contains(&words[..*length].concat().as_str()))?;
    let rest: Vec<&str> = words[length..].iter().copied().filter(|word| !ARCHIVE_WORDS.contains(word)).collect();
    match rest[..] {
        [] => Some(String::new()),
        [language] | [language, _] if is_language(language) && has_text_ending => Some(language.into()),
        _ => None,
    }
}

fn is_language(code: &str) -> bool {
    LANGUAGES.split(' ').any(|known| known == code)
}

/// The language of a folder of translated documentation: `zh` for `docs/zh-CN/about`.
pub fn folder_language(folder: &str) -> Option<String> {
    let below_docs = folder.split('/').skip_while(|name| !is_docs_folder(name));
    below_docs.map(str::to_lowercase).find_map(|name| match words(&name)[..] {
        [language] if is_language(language) => Some(language.to_owned()),
        [language, region] if is_language(language) && (region.len() == 2 || region.starts_with("han")) => {
            Some(language.to_owned())
        }
        _ => None,
    })
}

pub fn has_dotted_number(name: &str) -> bool {
    name.as_bytes().windows(3).any(|three| three[0].is_ascii_digit() && three[1] == b'.' && three[2].is_ascii_digit())
}

/// Whether a name says nothing but a version, like `1.2.0.txt` and `VERSION-2.x` and unlike `sums-1.2.0.txt`.
pub fn is_version_name(path: &str) -> bool {
    let stem = stem(path);
    let is_plain = |word: &&str| [VERSION_WORDS, ARCHIVE_WORDS, CHANGELOG_WORDS].iter().any(|list| list.contains(word));
    // Outside `release-notes/`, a file called `VERSION` holds only the current number.
    let is_list = stem.starts_with("version")
        && (stem.contains(|c: char| c.is_ascii_digit()) || split(path).0.to_lowercase().ends_with("notes"));
    words(&stem).iter().all(is_plain) && (has_dotted_number(&stem) || is_list)
}

/// True for `UPGRADING.md`, `7.0-Upgrade.md`, `Relay 5 Migration Guide.md` and `upgrading/v3.md`, and false for
/// `migration-plan.md` and `migrating-from-make.md`.
pub fn is_upgrade_guide(path: &str) -> bool {
    let says_upgrade = |name: &str| {
        let mut words = words(name);
        let has_product = words.len() > 2 && words.ends_with(&["guide"]) && !UPGRADE_WORDS.contains(&words[0]);
        words.drain(..usize::from(has_product));
        words.retain(|word| !UPGRADE_FILLERS.contains(word));
        !words.is_empty() && words.iter().all(|word| UPGRADE_WORDS.contains(word))
    };
    let (stem, folder) = (stem(path), split(split(path).0).1.to_lowercase());
    let is_numbered = stem.contains(|c: char| c.is_ascii_digit());
    is_markup(path) && (says_upgrade(&stem) || (is_numbered && says_upgrade(&format!("{folder} {stem}"))))
}

pub fn is_docs_folder(name: &str) -> bool {
    DOCS_FOLDERS.contains(&name.to_lowercase().as_str())
}

/// Whether a folder is `docs/` or lies below it.
pub fn is_in_docs(folder: &str) -> bool {
    folder.split('/').next().is_some_and(is_docs_folder)
}

pub fn is_notes_folder(name: &str) -> bool {
    NOTES_FOLDERS.contains(&name.to_lowercase().as_str())
}

pub fn is_changelog_folder(name: &str) -> bool {
    CHANGELOG_FOLDERS.contains(&name.to_lowercase().replace(['-', '_', ' '], "").as_str())
}

/// Each part of a path, with whether it is a package whatever its name, as `test` is in `packages/test`.
fn parts_and_packages(folder: &str) -> impl Iterator<Item = (&str, bool)> {
    let parents = std::iter::once("").chain(folder.split('/'));
    folder.split('/').zip(parents.map(|parent| WORKSPACES.contains(&parent) || parent.starts_with('@')))
}

/// Whether a folder holds tests, build output or other people's code.
pub fn is_foreign(folder: &str) -> bool {
    // Sphinx projects keep sources in `docs/build/`, or write their output to `docs/build/html/`.
    let folder = match folder.split('/').collect::<Vec<_>>()[..] {
        [docs, "build"] if is_docs_folder(docs) => docs,
        [docs, "build", below, ..] if is_docs_folder(docs) && is_changelog_folder(below) => docs,
        _ => folder,
    };
    parts_and_packages(folder)
        .any(|(name, is_package)| !is_package && FOREIGN_FOLDERS.contains(&name.to_lowercase().as_str()))
}

/// The package that a folder belongs to: `cli` for `cli/docs`, `cli/changelogs` and `cli/releases/1.x`.
pub fn package_folder(folder: &str) -> String {
    let is_number = |name: &str| name.trim_matches(|c: char| c.is_ascii_digit() || "vx.".contains(c)).is_empty();
    let only_sorts_files = |name: &str| {
        is_changelog_folder(name) || is_docs_folder(name) || matches!(name, "archive" | "old") || is_number(name)
    };
    let mut parts: Vec<_> = parts_and_packages(folder).collect();
    // All of `docs/en/` or `docs/source/` is the documentation of whatever holds `docs/`.
    let is_whole_manual = |pair: &[(&str, bool)]| {
        let [(docs, false), (below, _)] = pair else { return false };
        is_docs_folder(docs)
            && (matches!(*below, "build" | "source" | "src") || folder_language(&format!("{docs}/{below}")).is_some())
    };
    parts.truncate(parts.windows(2).position(is_whole_manual).unwrap_or(parts.len()));
    while parts.pop_if(|(name, is_package)| !*is_package && only_sorts_files(name)).is_some() {}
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
