//! What the config says of single notes, as in `[notes."1.2.0#pr-123"]`. It overrides every rule.

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use toml::Spanned;

use super::Catalog;
use crate::model::{Config, Diagnostic, Note, NoteOverride, Question, Result, Rule, Version, split_off_package};

/// It has no examples, because those are markdown and this needs a config. tests/cli/explain.rs tests it.
pub static CONFIG: Rule = Rule {
    name: "config",
    summary: "The config decided, with an entry for this note under `[notes]`.",
    examples: &[],
    counter_examples: &[],
};

/// The notes by their ids, for each release that a key has named so far.
type Ids = FxHashMap<usize, FxHashMap<CompactString, usize>>;

pub fn apply(catalog: &mut Catalog) -> Result<()> {
    let mut ids = Ids::default();
    for (key, wanted) in catalog.project.config.notes.clone() {
        // Finding the line takes a walk through the whole config.
        let position = || catalog.project.config.position_of(&key);
        if (wanted.action_required, wanted.breaking) == (Some(true), Some(false)) {
            let message = format!("note `{key}` cannot need action without being breaking");
            return Err(
                Diagnostic::new(message, "remove `breaking = false` or `action_required = true`").at(position())
            );
        }
        let index = find_note(catalog, &key, &mut ids).map_err(|problem| problem.at(position()))?;
        override_note(catalog.note_mut(index), &wanted);
    }
    Ok(())
}

fn override_note(note: &mut Note, wanted: &NoteOverride) {
    let evidence = |question| CONFIG.evidence(question, Config::FILE);
    if let Some(kind) = wanted.kind {
        note.kind = kind;
        note.replace_evidence(evidence(Question::Kind));
    }
    // What breaks nothing needs no action either.
    let is_cleared = note.action_required && wanted.breaking == Some(false);
    if let Some(is_required) = wanted.action_required.or(is_cleared.then_some(false)) {
        note.set_action_required(is_required, evidence(Question::Action));
    }
    if let Some(is_breaking) = wanted.breaking {
        note.breaking = is_breaking;
        note.replace_evidence(evidence(Question::Breaking));
    }
}

fn find_note(catalog: &Catalog, key: &Spanned<String>, ids: &mut Ids) -> Result<usize> {
    let unknown = |cause: &str| {
        let hint = "correct or remove this entry; without it, `changebook explain FILE:LINE` prints a note's key";
        Diagnostic::new(format!("there is no note `{key}`: {cause}"), hint)
    };
    let (name, id) = key.get_ref().split_once('#').ok_or_else(|| unknown("a key has the form VERSION#ID"))?;
    let (package, version) = split_off_package(name);
    let release = Version::parse(version).and_then(|version| catalog.find_release(package, &version));
    let release = release.ok_or_else(|| unknown(&format!("the changelogs have no release {name}")))?;
    let notes = catalog.releases[release].notes.clone().map(|note| (catalog.note(note).id.clone(), note));
    ids.entry(release)
        .or_insert_with(|| notes.collect())
        .get(id)
        .copied()
        .ok_or_else(|| unknown(&format!("{name} has no note with that id")))
}

impl Catalog {
    /// The note's key under `[notes]`, such as `core/1.2.0#pr-123`.
    pub fn override_key(&self, note: usize) -> String {
        let release = &self.release_of(note).content;
        let package = release.package.as_ref().map(|package| format!("{package}/")).unwrap_or_default();
        format!("{package}{}#{}", release.version, self.note(note).id)
    }
}
