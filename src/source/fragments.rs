//! Recognises and reads pending notes, which wait in files of their own for the next release: the
//! `.changeset/calm-owls.md` of Changesets, and the `changes/123.bugfix.md` of towncrier.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::embargo::is_embargoed;
use super::text::read_text;
use super::{front_matter, names};
use crate::model::Result;

/// The section of each kind of changeset and of each usual type of fragment, in the order of the page.
const SECTIONS: &[(&str, &[&str])] = &[
    ("Major changes (breaking)", &["major"]),
    ("Breaking changes", &["breaking", "break", "incompatible"]),
    ("Security", &["security"]),
    ("Removals", &["removal", "removed", "remove"]),
    ("Deprecations", &["deprecation", "deprecated", "deprecate"]),
    ("Minor Changes", &["minor"]),
    ("Features", &["feature", "feat", "added", "add", "new"]),
    ("Changed", &["change", "changed", "improvement", "enhancement"]),
    ("Patch Changes", &["patch"]),
    ("Bug fixes", &["bugfix", "bug", "fix", "fixed"]),
    ("Performance", &["performance", "perf"]),
    ("Documentation", &["doc", "docs", "documentation"]),
    ("Dependencies", &["dependency", "dependencies", "deps", "vendor"]),
    ("Other changes", &["misc", "trivial", "other", "internal", "contrib", "packaging", "chore", "none"]),
];
const BUMPS: &[&str] = &["major", "minor", "patch", "none"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Changesets,
    Towncrier,
}

/// One pending note, or the list of them that one file holds.
#[derive(Clone, Debug)]
pub struct Fragment {
    pub path: String,
    /// The name that a changeset gives, such as `@acme/cli`.
    pub package: Option<String>,
    /// Its pull request or issue.
    pub number: Option<u64>,
    /// A changeset's bump or a fragment's type.
    kind: String,
    /// Each with its number in the file.
    pub(super) lines: Vec<(usize, String)>,
}

impl Fragment {
    /// The place of its section on the page, and the section's title. A type that the project made up, such as
    /// `hardware`, comes last and is its own title.
    pub(super) fn section(&self) -> (usize, String) {
        if let Some(place) = section_of(&self.kind) {
            return (place, SECTIONS[place].0.to_owned());
        }
        let mut letters = self.kind.chars();
        let initial = letters.next().into_iter().flat_map(char::to_uppercase);
        (SECTIONS.len(), initial.chain(letters).collect())
    }
}

/// The tool whose files a folder holds, if any. `files` are those directly in it.
pub fn tool_of(folder: &str, files: &[(&String, &PathBuf)]) -> Option<Tool> {
    let is_typed = |path: &str| {
        towncrier_name(path)
            .is_some_and(|(id, kind)| (id.starts_with('+') || number_of(&id).is_some()) && section_of(&kind).is_some())
    };
    let opens_with_bumps = |(path, real): &(&String, &PathBuf)| {
        let front = read_text(real, path).and_then(|mut text| front_matter::take(&mut text, path));
        front.is_ok_and(|front| !front.0.is_empty() && front.0.values().all(|value| BUMPS.contains(&value.as_str())))
    };
    let name = names::split(folder).1;
    if name == "newsfragments" || files.iter().any(|(path, real)| is_typed(path) && !has_title(path, real)) {
        return Some(Tool::Towncrier);
    }
    let first = files.iter().find(|(path, _)| Tool::Changesets.owns(path));
    (name == names::CHANGESET_FOLDER || first.is_some_and(opens_with_bumps)).then_some(Tool::Changesets)
}

/// A manual with numbered pages has names such as `2.security.md` too, but only a page has a title.
fn has_title(path: &str, real: &Path) -> bool {
    let Ok(mut text) = read_text(real, path) else { return false };
    let has_title_key = front_matter::take(&mut text, path).is_ok_and(|front| front.get("title").is_some());
    let mut lines = text.trim_start().lines();
    let is_underline = |line: &str| line.starts_with("===") && line.trim_end().chars().all(|c| c == '=');
    has_title_key || lines.next().is_some_and(|line| line.starts_with("# ")) || lines.next().is_some_and(is_underline)
}

/// Whether a file among fragments is a README or a template, and not a note.
pub fn is_instruction(path: &str) -> bool {
    let stem = names::stem(path);
    let first = stem.trim_start_matches('_').split('.').next().unwrap_or_default();
    ["readme", "agents", "claude", "contributing"].contains(&first)
        || first.starts_with("template")
        || stem.ends_with("template")
}

impl Tool {
    /// Whether the file is named as one of this tool's notes.
    pub fn owns(self, path: &str) -> bool {
        !is_instruction(path)
            && match self {
                Self::Changesets => names::has_ending(path, &["md"]),
                Self::Towncrier => towncrier_name(path).is_some(),
            }
    }

    /// A changeset gives one fragment for each package that it names, and a file that is still private gives none.
    pub fn read(self, path: &str, real: &Path) -> Result<Vec<Fragment>> {
        let mut text = read_text(real, path)?;
        let front = front_matter::take(&mut text, path)?;
        let numbered = (1..).zip(text.trim_end().lines().map(str::to_owned));
        let mut lines: Vec<(usize, String)> = numbered.collect();
        let mut number = None;
        if self == Self::Changesets {
            // GitHub's changelog generator takes the number from a line `pr: #12`.
            let number_in = |line: &str| {
                let (key, value) = line.split_once(':')?;
                let is_key = ["pr", "pull", "pull request"].contains(&key.trim().to_lowercase().as_str());
                value.trim().trim_start_matches('#').parse::<u64>().ok().filter(|_| is_key)
            };
            number = lines.iter().find_map(|(_, line)| number_in(line));
            lines.retain(|(_, line)| number_in(line).is_none());
        }
        let lines: Vec<_> = lines.into_iter().skip_while(|(_, line)| line.trim().is_empty()).collect();
        let fragment =
            |package, kind, number| Fragment { path: path.into(), package, number, kind, lines: lines.clone() };
        Ok(match self {
            _ if front.is_draft() || is_embargoed(&front)? => Vec::new(),
            Self::Changesets => {
                let bumps = front.0.into_iter().filter(|(_, bump)| BUMPS.contains(&bump.as_str()) && !lines.is_empty());
                bumps.map(|(package, bump)| fragment(Some(package), bump, number)).collect()
            }
            Self::Towncrier => {
                Vec::from_iter(towncrier_name(path).map(|(id, kind)| fragment(None, kind, number_of(&id))))
            }
        })
    }
}

/// The changesets that went into a prerelease. They stay in the folder until the final release.
pub fn already_released(folder: &Path) -> BTreeSet<String> {
    let state = std::fs::read_to_string(folder.join("pre.json")).unwrap_or_default();
    let mut state: serde_json::Value = serde_json::from_str(&state).unwrap_or_default();
    state.get_mut("changesets").and_then(|names| serde_json::from_value(names.take()).ok()).unwrap_or_default()
}

/// The id and the type in `123.feature.md`, `123.bugfix.2.rst` or `+typo.doc`.
fn towncrier_name(path: &str) -> Option<(String, String)> {
    let stem = names::stem(path);
    let mut parts: Vec<&str> = stem.split('.').collect();
    parts.pop_if(|counter| counter.bytes().all(|b| b.is_ascii_digit()));
    let (kind, id) = (parts.pop()?, parts.join("."));
    // A project may have types of its own, but `config.json` and `1.x.md` are not fragments.
    let is_own_type = kind.len() > 1
        && kind.chars().all(|c| c.is_alphabetic() || c == '-' || c == '_')
        && (id.starts_with('+') || number_of(&id).is_some());
    (!id.is_empty() && (section_of(kind).is_some() || is_own_type)).then(|| (id, kind.to_owned()))
}

/// 123 for `123` and `gh-123`. An id that starts with `+` cites nothing.
fn number_of(id: &str) -> Option<u64> {
    let digits = ["gh-", "pr-", "#"].iter().fold(id, |id, prefix| id.trim_start_matches(prefix));
    digits.parse().ok().filter(|_| !id.starts_with('+'))
}

fn section_of(kind: &str) -> Option<usize> {
    SECTIONS.iter().position(|(_, kinds)| kinds.contains(&kind))
}
