//! The page of each name, with its history, and the index of all.

use serde::Serialize;

use super::{Frame, Site};
use crate::link::names::NameEvent;
use crate::link::{Indexes, Name, sorted_set};
use crate::model::{NameKind, Result, Stage, Status};
use crate::render::theme::Html;

/// A name in hundreds of notes is better searched for. Those that tell what happens to it are always shown.
const MOST_MENTIONS: usize = 100;

#[derive(Serialize)]
struct StageView<'a> {
    key: &'static str,
    name: &'a str,
}

#[derive(Serialize)]
struct NamePage<'a> {
    kind_name: &'a str,
    state: Option<StageView<'a>>,
    steps: Vec<Step<'a>>,
    /// The version that it is yet to be removed in.
    due: Option<&'a str>,
    successor: Option<Successor<'a>>,
    /// Why a name that was removed has no state.
    still_in_use: Option<&'a str>,
    entries: Vec<Entry<'a>>,
    left_out: usize,
    search: String,
}

#[derive(Serialize)]
struct Successor<'a> {
    name: &'a str,
    page: Option<&'a str>,
}

#[derive(Serialize)]
struct Step<'a> {
    stage: StageView<'a>,
    name: &'a str,
    page: String,
    day: Option<String>,
    /// The commands, types, kinds of object or platforms that it holds for.
    scopes: Vec<&'a str>,
}

#[derive(Serialize)]
struct Entry<'a> {
    stage: Option<StageView<'a>>,
    /// The words that the stage was read from.
    words: Option<&'a str>,
    html: Html,
}

#[derive(Serialize)]
struct Names<'a> {
    states: Vec<State<'a>>,
    groups: Vec<Group<'a>>,
    total: usize,
}

#[derive(Serialize)]
struct State<'a> {
    #[serde(flatten)]
    stage: StageView<'a>,
    count: usize,
}

#[derive(Serialize)]
struct Group<'a> {
    key: NameKind,
    name: &'a str,
    names: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    page: &'a str,
    state: Option<StageView<'a>>,
    /// The release in which it reached its state.
    release: Option<&'a str>,
    due: Option<&'a str>,
    successor: Option<&'a str>,
}

fn stage_view(site: &Site, stage: Stage) -> StageView<'_> {
    let name = match stage {
        Stage::Added => "Added",
        Stage::Alpha => "Alpha",
        Stage::Beta => "Beta",
        Stage::Stable => "Stable",
        Stage::Changed => "Changed",
        Stage::Renamed => "Renamed",
        Stage::Deprecated => "Deprecated",
        Stage::Removed => "Removed",
    };
    StageView { key: stage.key(), name: site.theme.words.get(name) }
}

fn group_name(site: &Site, kind: NameKind) -> &str {
    site.theme.words.get(match kind {
        NameKind::Flag => "Flags",
        NameKind::Gate => "Feature gates",
        NameKind::ApiVersion => "API versions",
        NameKind::Metric => "Metrics",
        NameKind::Variable => "Variables",
        NameKind::Function => "Functions",
        NameKind::Command => "Commands",
        NameKind::Module => "Modules",
        NameKind::Parameter => "Options and arguments",
        NameKind::Other => "Other names",
    })
}

/// The timeline on one line, or else how often the name is mentioned.
pub fn in_brief(site: &Site, index: usize) -> String {
    let (catalog, name) = (&site.catalog, &site.catalog.names[index]);
    let step =
        |event: &NameEvent| format!("{} {}", stage_view(site, event.stage).name, site.release_label(event.release));
    match name.state() {
        Some(_) => {
            let steps = name.timeline().map(step).collect::<Vec<_>>().join(" → ");
            site.theme.words.format("Inferred from the notes: {history}", &[("history", &steps)])
        }
        None => site.theme.words.count("{count} changes", catalog.by_change(&name.notes).len(), &[]),
    }
}

pub fn show(frame: Frame, index: usize) -> Result<()> {
    let (site, catalog, words) = (frame.site, &frame.site.catalog, &frame.site.theme.words);
    let name = &catalog.names[index];
    let steps = name.timeline().map(|event| Step {
        stage: stage_view(site, event.stage),
        name: site.release_label(event.release),
        page: event.note.map_or_else(|| site.paths.releases[event.release].clone(), |note| site.note_page(note)),
        day: match &catalog.releases[event.release] {
            release if release.status == Status::Unreleased && release.series.is_some() => {
                Some(words.get("Unreleased").into())
            }
            release => release.date.map(|date| words.date(date)),
        },
        scopes: event.said.scopes.iter().map(|scope| scope.name.as_str()).collect(),
    });

    let mut changes = catalog.by_change(&name.notes);
    changes.sort_by_key(|own| catalog.notes[catalog.foremost(own)].release);
    let with_event = sorted_set(name.events.iter().filter_map(|event| event.note));
    let has_event = |own: &[usize]| own.iter().any(|note| with_event.binary_search(note).is_ok());
    let left_out = changes.iter().filter(|own| !has_event(own)).count().saturating_sub(MOST_MENTIONS);
    let mut oldest = 0..left_out;
    changes.retain(|own| has_event(own) || oldest.next().is_none());
    let entry = |own: &[usize]| {
        // Of several wordings, one that tells what happens to the name.
        let stating: Indexes = own.iter().copied().filter(|note| with_event.binary_search(note).is_ok()).collect();
        let note = catalog.foremost(if stating.is_empty() { own } else { &stating });
        let event = name.events.iter().find(|event| event.note == Some(note));
        Ok((catalog.notes[note].release, entry_of(site, event, site.card_among(&[note], &name.name)?)))
    };
    let mut entries = changes.iter().map(|own| entry(own)).collect::<Result<Vec<_>>>()?;
    for event in name.timeline().filter(|event| event.note.is_none()) {
        let card = super::passages::quotation(site, event.release, &event.said.sentence)?;
        entries.push((event.release, entry_of(site, Some(event), card)));
    }
    entries.sort_by_key(|(release, _)| *release);
    let page_of =
        |name: &str| site.paths.names[catalog.names.binary_search_by(|it| it.name.as_str().cmp(name)).ok()?].as_deref();
    let view = NamePage {
        kind_name: group_name(site, name.kind),
        state: name.state().map(|stage| stage_view(site, stage)),
        steps: steps.collect(),
        due: due_of(name),
        still_in_use: name.outlives_removal.then(|| {
            words.get("It may have ended in one place only: the note says where, or later releases still use it.")
        }),
        entries: entries.into_iter().map(|(_, entry)| entry).collect(),
        successor: name.successor().map(|name| Successor { name, page: page_of(name) }),
        left_out,
        search: crate::render::paths::with_query("search.html", [("q", name.name.as_str())]),
    };
    let description =
        words.format("The history of {name} in {title}.", &[("name", &name.name), ("title", &catalog.title)]);
    frame.show("name.html", &name.name, &description, view)
}

fn entry_of<'a>(site: &'a Site, event: Option<&'a NameEvent>, card: tera::Value) -> Entry<'a> {
    let (stage, words) = event.map(|event| (stage_view(site, event.stage), event.said.evidence.words.as_str())).unzip();
    Entry { stage, words, html: Html(card) }
}

fn due_of(name: &Name) -> Option<&str> {
    name.due.as_ref().filter(|_| name.state() != Some(Stage::Removed)).map(|due| due.as_str())
}

pub fn index(frame: Frame) -> Result<()> {
    let (site, catalog, words) = (frame.site, &frame.site.catalog, &frame.site.theme.words);
    let mut names: Vec<(usize, &Name)> = catalog.names.iter().enumerate().filter(|(_, name)| name.has_page).collect();
    names.sort_by_cached_key(|(_, name)| (name.kind, name.name.to_lowercase()));
    let row = |&(index, name): &(usize, &'_ Name)| {
        let reached = name.timeline().rfind(|event| Some(event.stage) == name.state());
        Row {
            name: &catalog.names[index].name,
            page: site.paths.names[index].as_deref().unwrap_or_default(),
            state: name.state().map(|stage| stage_view(site, stage)),
            release: reached.map(|event| site.release_label(event.release)),
            due: due_of(&catalog.names[index]),
            successor: catalog.names[index].successor(),
        }
    };
    let groups = names.chunk_by(|a, b| a.1.kind == b.1.kind).map(|same| Group {
        key: same[0].1.kind,
        name: group_name(site, same[0].1.kind),
        names: same.iter().map(row).collect(),
    });
    let mut states: Vec<Stage> = names.iter().filter_map(|(_, name)| name.state()).collect();
    states.sort_unstable();
    let states =
        states.chunk_by(|a, b| a == b).map(|same| State { stage: stage_view(site, same[0]), count: same.len() });
    let view = Names { states: states.collect(), groups: groups.collect(), total: names.len() };
    let description = words.format(
        "The flags, settings and APIs that the release notes of {title} name, each with its history.",
        &[("title", &catalog.title)],
    );
    frame.show("names.html", words.get("Names"), &description, view)
}
