//! Recognises and reads pending notes, which wait in files of their own for the next release: the
//! `.changeset/calm-owls.md` of Changesets, and the `changes/123.bugfix.md` of towncrier.

mod changesets;
mod towncrier;

use std::collections::BTreeMap;
use std::path::Path;

use super::gate::{Files, Gate};
use super::{front_matter, names};
use crate::model::{FrontMatter, Result};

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
    ("Other changes", &["misc", "trivial", "other", "internal", "contrib", "packaging", "chore"]),
];
/// Files among the notes that tell people and programs how to write one.
const INSTRUCTIONS: &[&str] = &["readme", "agents", "claude", "gemini"];

/// One pending note, or the list of them that one file holds.
#[derive(Clone, Debug)]
pub struct Fragment {
    pub path: String,
    /// The name that a changeset gives, such as `@acme/cli`. Towncrier's fragments have none.
    pub package: Option<String>,
    /// Its pull request or issue.
    pub number: Option<u64>,
    /// The place of its section on the page, and the section's title.
    pub section: (usize, String),
    pub is_rst: bool,
    pub text: String,
}

impl Fragment {
    /// `kind` is a changeset's bump or a fragment's type. One that the project made up, such as `hardware`, comes last,
    /// under `own_title` or else under its own name.
    fn new(path: &str, text: String, kind: &str, own_title: Option<String>) -> Self {
        let mut letters = kind.chars();
        let capitalised = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let usual = section_of(kind).map(|place| (place, SECTIONS[place].0.to_owned()));
        let section = usual.unwrap_or((SECTIONS.len(), own_title.unwrap_or(capitalised)));
        Self { path: path.into(), package: None, number: None, section, is_rst: false, text }
    }
}

/// Takes the files of Changesets and towncrier out of `all`, so that they do not become pages, and reads those that are
/// pending notes. Only folders that `content` names are looked at.
pub fn take(all: &mut Files, is_included: impl Fn(&str) -> bool, gate: &Gate) -> Result<Vec<Fragment>> {
    let mut by_folder: BTreeMap<String, Files> = BTreeMap::new();
    for (path, real) in all.extract_if(.., |path, _| is_included(path)) {
        by_folder.entry(names::split(&path).0.to_owned()).or_default().insert(path, real);
    }
    let mut fragments = Vec::new();
    for (folder, mut files) in by_folder {
        let (above, name) = names::split(&folder);
        // The folders below `.changeset` hold what was released already.
        if above.split('/').any(|name| name == names::CHANGESET_FOLDER) {
            continue;
        }
        let config = towncrier::Config::of(&gate.root.join(&folder), gate)?;
        let opens_with_bumps = || {
            let first = files.iter().find(|(path, _)| changesets::is_changeset(path));
            first.is_some_and(|(path, real)| changesets::opens_with_bumps(path, real, gate))
        };
        if name == names::CHANGESET_FOLDER || opens_with_bumps() {
            let released = changesets::already_released(&gate.root.join(&folder), gate);
            for (path, real) in files.extract_if(.., |path, _| changesets::is_changeset(path)) {
                if !released.iter().any(|name| name == names::split(&path).1.trim_end_matches(".md")) {
                    fragments.extend(changesets::read(&path, &real, gate)?);
                }
            }
            files.retain(|path, _| !is_instruction(path));
        } else if config.is_some() || files.iter().any(|(path, real)| towncrier::marks_folder(path, real, gate)) {
            for (path, real) in files.extract_if(.., |path, _| towncrier::id_and_type(path, config.as_ref()).is_some())
            {
                fragments.extend(towncrier::read(&path, &real, config.as_ref(), gate)?);
            }
            let is_help = |path: &str| ["template", "contributing"].iter().any(|word| names::stem(path).contains(word));
            files.retain(|path, _| !is_instruction(path) && !is_help(path));
        }
        all.extend(files);
    }
    Ok(fragments)
}

fn is_instruction(path: &str) -> bool {
    INSTRUCTIONS.contains(&names::stem(path).trim_start_matches('_').split('.').next().unwrap_or_default())
}

/// A look into a file, only to tell what kind of folder it lies in.
fn peek(path: &str, real: &Path, gate: &Gate) -> (FrontMatter, String) {
    let mut text = gate.reads.text(real, path).unwrap_or_default();
    (front_matter::take(&mut text, path).unwrap_or_default(), text)
}

fn section_of(kind: &str) -> Option<usize> {
    SECTIONS.iter().position(|(_, kinds)| kinds.contains(&kind))
}
