//! A name's history, for the terminal.

use compact_str::CompactString;
use serde::Serialize;

use super::guide::note_after_version;
use super::json;
use super::paths::Paths;
use crate::link::Catalog;
use crate::link::names::NameEvent;
use crate::model::{Scope, Stage, Statement, Version, counted, escape_markdown};

#[derive(Serialize)]
struct History<'a> {
    #[serde(flatten)]
    name: json::Name<'a>,
    state: Option<Stage>,
    successor: Option<&'a str>,
    timeline: Vec<Step<'a>>,
    notes: Vec<json::Note<'a>>,
}

#[derive(Serialize)]
struct Step<'a> {
    package: Option<&'a str>,
    version: &'a str,
    stage: Stage,
    due: Option<&'a str>,
    note: Option<&'a str>,
    rule: &'static str,
    words: &'a str,
    sentence: &'a str,
    successor: Option<&'a str>,
    scopes: &'a [Scope],
    exceptions: &'a [CompactString],
}

pub fn history_json(catalog: &Catalog, index: usize) -> Vec<u8> {
    let (name, paths) = (&catalog.names[index], Paths::of(catalog));
    let history = History {
        name: json::name(catalog, &paths, index),
        state: name.state(),
        successor: name.successor(),
        timeline: name.timeline().map(|event| step(catalog, event)).collect(),
        notes: name.notes.iter().map(|note| json::change_note(catalog, &paths, *note)).collect(),
    };
    let mut out = Vec::new();
    json::write(&history, &mut out);
    out
}

fn step<'a>(catalog: &'a Catalog, event: &'a NameEvent) -> Step<'a> {
    let release = &catalog.releases[event.release].content;
    Step {
        package: release.package.as_deref(),
        version: release.version.as_str(),
        stage: event.stage,
        due: event.due.as_ref().map(|due| due.as_str()),
        note: event.note.map(|note| catalog.note(note).id.as_str()),
        rule: event.said.evidence.rule.name,
        words: &event.said.evidence.words,
        sentence: &event.said.sentence,
        successor: event.said.successor.as_deref(),
        scopes: &event.said.scopes,
        exceptions: &event.said.exceptions,
    }
}

pub fn history_markdown(catalog: &Catalog, index: usize) -> String {
    let name = &catalog.names[index];
    let mut lines = vec![format!("# `{}`", name.name), String::new()];
    let state = name.state().map(|state| format!(", {}", state.key())).unwrap_or_default();
    let due = name.due.as_ref().filter(|_| name.state() != Some(Stage::Removed));
    let due = due.map(|due| format!(", to be removed in {due}")).unwrap_or_default();
    let in_use = if name.outlives_removal { ", which lives on after a removal" } else { "" };
    lines.push(format!("{}{state}{in_use}{due}.\n\n## Timeline\n", name.kind.name()));
    if name.events.is_empty() {
        lines.push("No note says that anything happens to it.".into());
    } else {
        lines.push("Inferred from the words in quotes.\n".into());
    }
    for event in name.timeline() {
        let (label, words) = (&catalog.releases[event.release].label, escape_markdown(&event.said.evidence.words));
        lines.push(format!("- **{label}** {}: \"{words}\"", in_words(event.stage, event.due.as_ref(), &event.said)));
    }
    lines.push(format!("\n## {}\n", counted(name.notes.len(), "note")));
    lines.extend(group_repeats(catalog, &name.notes).iter().map(|notes| item(catalog, notes)));
    lines.join("\n") + "\n"
}

/// "removed for `tern join`, due in 2.0, replaced by `--queue`".
pub fn in_words(stage: Stage, due: Option<&Version>, said: &Statement) -> String {
    let list =
        |names: Vec<&str>, opening: &str| (!names.is_empty()).then(|| format!("{opening} `{}`", names.join("`, `")));
    let parts = [
        list(said.scopes.iter().filter(|scope| !scope.is_guess).map(|scope| scope.name.as_str()).collect(), " for"),
        list(said.exceptions.iter().map(|name| name.as_str()).collect(), ", except"),
        due.map(|due| format!(", due in {due}")),
        list(said.successor.as_deref().into_iter().collect(), ", replaced by"),
    ];
    stage.key().to_owned() + &parts.into_iter().flatten().collect::<String>()
}

/// Groups the notes that tell of one change in the same words, as a prerelease's and its final release's do.
fn group_repeats(catalog: &Catalog, notes: &[usize]) -> Vec<Vec<usize>> {
    let key = |note: &usize| (catalog.notes[*note].change, catalog.note(*note).wording);
    let mut notes = notes.to_vec();
    notes.sort_by_key(key);
    let mut groups: Vec<Vec<usize>> = notes.chunk_by(|a, b| key(a) == key(b)).map(<[usize]>::to_vec).collect();
    groups.sort_unstable();
    groups
}

fn item(catalog: &Catalog, notes: &[usize]) -> String {
    let mut releases: Vec<&str> = notes.iter().map(|note| catalog.release_of(*note).label.as_str()).collect();
    releases.dedup();
    format!("- **{}**{}", releases.join(", "), note_after_version(catalog.note(notes[0])))
}
