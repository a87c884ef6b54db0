//! Pending notes: a folder of changesets or towncrier fragments, joined into the text of one unreleased release.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{front_matter, names, read_text};
use crate::model::{FrontMatter, Position, Result, SourceFile};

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
    /// As a changeset writes it.
    pub package: Option<String>,
    pub number: Option<u64>,
    /// A changeset's bump or a fragment's type.
    kind: String,
    /// Each with its number in the file.
    lines: Vec<(usize, String)>,
}

/// The tool whose files a folder holds, if any. `files` are those right in it.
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
    if name == "newsfragments" || files.iter().any(|(path, _)| is_typed(path)) {
        return Some(Tool::Towncrier);
    }
    let first = files.iter().find(|(path, _)| Tool::Changesets.owns(path));
    (name == names::CHANGESET_FOLDER || first.is_some_and(opens_with_bumps)).then_some(Tool::Changesets)
}

/// Whether a file among fragments tells how to write them, or how to lay them out.
pub fn is_instruction(path: &str) -> bool {
    let stem = names::stem(path);
    let first = stem.trim_start_matches('_').split('.').next().unwrap_or_default();
    ["readme", "agents", "claude", "contributing"].contains(&first)
        || first.starts_with("template")
        || stem.ends_with("template")
}

impl Tool {
    pub fn owns(self, path: &str) -> bool {
        !is_instruction(path)
            && match self {
                Self::Changesets => names::has_ending(path, &["md"]),
                Self::Towncrier => towncrier_name(path).is_some(),
            }
    }

    /// A changeset gives one fragment for each package that it names, and a draft gives none.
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
            _ if front.is_draft() => Vec::new(),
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
    // A project may have types of its own, but `config.json` and `1.x.md` are no fragments.
    let is_own_type = kind.len() > 1
        && kind.chars().all(|c| c.is_alphabetic() || c == '-' || c == '_')
        && (id.starts_with('+') || number_of(&id).is_some());
    (!id.is_empty() && (section_of(kind).is_some() || is_own_type)).then(|| (id, kind.to_owned()))
}

fn number_of(id: &str) -> Option<u64> {
    let digits = ["gh-", "pr-", "#"].iter().fold(id, |id, prefix| id.trim_start_matches(prefix));
    digits.parse().ok().filter(|_| !id.starts_with('+'))
}

fn section_of(kind: &str) -> Option<usize> {
    SECTIONS.iter().position(|(_, kinds)| kinds.contains(&kind))
}

/// The fragments of one package in one folder, written as the changelog that their tool would make of them.
#[derive(Debug)]
pub struct Joined {
    /// A name in the fragments' folder, so that their links lead where they should. No such file exists.
    pub path: String,
    pub package: Option<String>,
    pub fragments: Vec<Fragment>,
    text: String,
    /// For each line of `text`: its fragment, its line there, and how far it was indented.
    origins: Vec<(usize, usize, u32)>,
}

impl Joined {
    /// `serial` tells apart the packages of one folder.
    pub fn new(mut fragments: Vec<Fragment>, package: Option<String>, serial: usize) -> Self {
        let order = |fragment: &Fragment| section_of(&fragment.kind).unwrap_or(SECTIONS.len());
        fragments.sort_by_key(|fragment| (order(fragment), section_title(&fragment.kind), fragment.number));
        let is_rst = fragments.iter().any(|fragment| names::has_ending(&fragment.path, &["rst"]));
        let heading = |marks: &str, underline: &str, title: &str| match is_rst {
            true => [title.to_owned(), underline.repeat(title.len()), String::new()],
            false => [format!("{marks} {title}"), String::new(), String::new()],
        };
        let mut lines = Vec::from(heading("##", "=", "Unreleased").map(|line| (line, (0, 1, 0))));
        let mut section = String::new();
        for (index, fragment) in fragments.iter().enumerate() {
            if section != section_title(&fragment.kind) {
                section = section_title(&fragment.kind);
                lines.extend(heading("###", "-", &section).map(|line| (line, (index, 1, 0))));
            }
            let is_list =
                fragment.lines.first().is_some_and(|(_, line)| line.starts_with("- ") || line.starts_with("* "));
            for (place, (number, line)) in fragment.lines.iter().enumerate() {
                let indent = if is_list || line.is_empty() {
                    ""
                } else if place == 0 {
                    "- "
                } else {
                    "  "
                };
                lines.push((format!("{indent}{line}"), (index, *number, indent.len() as u32)));
            }
            // Of an empty fragment, towncrier lists the number.
            let bare = fragment.number.filter(|_| fragment.lines.is_empty()).map(|number| format!("- #{number}"));
            lines.extend(bare.into_iter().chain([String::new()]).map(|line| (line, (index, 1, 0))));
        }
        let (lines, origins): (Vec<String>, _) = lines.into_iter().unzip();
        let folder = names::split(&fragments[0].path).0;
        let name = format!("+unreleased{serial}.{}", if is_rst { "rst" } else { "md" });
        let path = format!("{folder}/{name}").trim_start_matches('/').to_owned();
        Self { path, package, fragments, text: lines.join("\n"), origins }
    }

    pub fn source_file(&self) -> SourceFile {
        SourceFile {
            path: self.path.as_str().into(),
            package: self.package.clone(),
            is_changelog: true,
            is_upgrade_guide: false,
            front: FrontMatter(BTreeMap::new()),
            text: self.text.clone(),
        }
    }

    /// Turns a place in the joined text into the place in the fragment's own file. Returns that fragment.
    pub fn trace(&self, position: &mut Position) -> &Fragment {
        let (index, line, indent) = self.origins[(position.line as usize).clamp(1, self.origins.len()) - 1];
        let fragment = &self.fragments[index];
        *position =
            Position { column: position.column.saturating_sub(indent).max(1), ..Position::line(&fragment.path, line) };
        fragment
    }
}

/// A type of the project's own is its own title, which `[sections]` in the config can give a meaning.
fn section_title(kind: &str) -> String {
    let capitalized = || kind.chars().take(1).flat_map(char::to_uppercase).chain(kind.chars().skip(1)).collect();
    section_of(kind).map_or_else(capitalized, |section| SECTIONS[section].0.to_owned())
}
