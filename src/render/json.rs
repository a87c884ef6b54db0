//! The model as JSON: for `export`, for `upgrade`, and under `api/`. docs/json.md describes the format.

use serde::Serialize;

use super::paths::Paths;
use crate::link::{Catalog, Facet};
use crate::model::{Date, Kind, NameKind, Position, ReferenceKind, Stage, Status};

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Releases<'a> {
    format: u32,
    title: &'a str,
    repo: Option<&'a str>,
    series: Vec<Series<'a>>,
    releases: Vec<Release<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<Vec<Name<'a>>>,
}

#[derive(Serialize)]
struct Series<'a> {
    package: Option<&'a str>,
    name: &'a str,
    page: &'a str,
    end_of_life: Option<Date>,
}

#[derive(Serialize)]
struct Release<'a> {
    package: Option<&'a str>,
    version: &'a str,
    name: Option<&'a str>,
    date: Option<Date>,
    status: Status,
    previous: Option<&'a str>,
    end_of_life: Option<Date>,
    page: &'a str,
    api: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<Vec<Note<'a>>>,
}

#[derive(Serialize)]
pub struct Note<'a> {
    id: &'a str,
    /// Only in an upgrade, where notes stand apart from their releases.
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<&'a str>,
    text: &'a str,
    markdown: &'a str,
    context: Option<&'a str>,
    section: Option<&'a str>,
    kind: Kind,
    action_required: bool,
    breaking: bool,
    reason: Option<Reason<'a>>,
    prs: Vec<Pull<'a>>,
    issues: Vec<Link<'a>>,
    commits: Vec<Link<'a>>,
    #[serde(flatten)]
    terms: Terms<'a>,
    source: &'a Position,
}

#[derive(Serialize)]
struct Reason<'a> {
    rule: &'static str,
    words: &'a str,
}

impl<'a> Reason<'a> {
    fn of(note: &'a crate::model::Note) -> Option<Self> {
        note.reason().map(|evidence| Self { rule: evidence.rule.name, words: &evidence.words })
    }
}

#[derive(Serialize)]
pub struct Name<'a> {
    name: &'a str,
    kind: NameKind,
    page: Option<&'a str>,
    due: Option<&'a str>,
    events: Vec<Event<'a>>,
}

#[derive(Serialize)]
struct Event<'a> {
    package: Option<&'a str>,
    version: &'a str,
    stage: Stage,
    note: Option<&'a str>,
}

#[derive(Serialize)]
struct Pull<'a> {
    number: u64,
    url: Option<&'a str>,
    page: Option<&'a str>,
}

#[derive(Serialize)]
struct Link<'a> {
    label: &'a str,
    url: Option<std::sync::Arc<str>>,
}

/// The whole model, newest release first.
pub fn export(catalog: &Catalog) -> Vec<u8> {
    let mut out = Vec::new();
    write(&releases(catalog, &Paths::of(catalog), true), &mut out);
    out
}

pub fn api_index(catalog: &Catalog, paths: &Paths, out: &mut Vec<u8>) {
    write(&releases(catalog, paths, false), out);
}

pub fn api_release(catalog: &Catalog, paths: &Paths, index: usize, out: &mut Vec<u8>) {
    write(&release(catalog, paths, index, true), out);
}

/// Appends one line of JSON.
pub fn write(value: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, value).expect("plain data always has a JSON form");
    out.push(b'\n');
}

/// A list that is serialized straight from the iterator that its function returns.
pub struct List<Make>(pub Make);

impl<Make: Fn() -> Items, Items: Iterator<Item: Serialize>> Serialize for List<Make> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub fn version(catalog: &Catalog, release: usize) -> &str {
    catalog.releases[release].content.version.as_str()
}

fn releases<'a>(catalog: &'a Catalog, paths: &'a Paths, with_notes: bool) -> Releases<'a> {
    let newest_first = catalog.packages.iter().flat_map(|package| package.releases.clone().rev());
    let releases = newest_first.map(|index| release(catalog, paths, index, with_notes)).collect();
    let series = catalog.packages.iter().flat_map(|package| package.series.clone().rev()).map(|index| Series {
        package: catalog.packages[catalog.series[index].package].name.as_deref(),
        name: &catalog.series[index].name,
        page: &paths.series[index],
        end_of_life: catalog.series[index].end_of_life,
    });
    Releases {
        series: series.collect(),
        format: FORMAT,
        title: &catalog.title,
        repo: catalog.repo.as_ref().map(|repo| repo.url.as_str()),
        releases,
        names: with_notes.then(|| (0..catalog.names.len()).map(|index| name(catalog, paths, index)).collect()),
    }
}

pub fn name<'a>(catalog: &'a Catalog, paths: &'a Paths, index: usize) -> Name<'a> {
    let name = &catalog.names[index];
    let events = name.events.iter().map(|event| Event {
        package: catalog.releases[event.release].content.package.as_deref(),
        version: version(catalog, event.release),
        stage: event.stage,
        note: event.note.map(|note| catalog.note(note).id.as_str()),
    });
    Name {
        name: &name.name,
        kind: name.kind,
        page: paths.names[index].as_deref(),
        due: name.due.as_ref().map(|due| due.as_str()),
        events: events.collect(),
    }
}

fn release<'a>(catalog: &'a Catalog, paths: &'a Paths, index: usize, with_notes: bool) -> Release<'a> {
    let release = &catalog.releases[index];
    Release {
        package: release.content.package.as_deref(),
        version: version(catalog, index),
        name: release.content.name.as_deref(),
        date: release.date,
        status: release.status,
        previous: release.previous.map(|previous| version(catalog, previous)),
        end_of_life: release.series.and_then(|series| catalog.series[series].end_of_life),
        page: &paths.releases[index],
        api: paths.api(index),
        notes: with_notes.then(|| release.notes.clone().map(|index| note(catalog, paths, index)).collect()),
    }
}

/// A note apart from its release, with the flags of its whole change.
pub fn change_note<'a>(catalog: &'a Catalog, paths: &'a Paths, index: usize) -> Note<'a> {
    let (change, own) = (catalog.change_of(index), note(catalog, paths, index));
    let flagged = change
        .notes
        .iter()
        .map(|note| catalog.note(*note))
        .filter(|note| note.action_required == change.action_required);
    Note {
        version: Some(version(catalog, catalog.notes[index].release)),
        kind: change.kind,
        action_required: change.action_required,
        breaking: change.is_breaking(),
        reason: std::iter::once(catalog.note(index)).chain(flagged).find_map(Reason::of),
        terms: Terms { of_change: &change.terms, ..own.terms },
        ..own
    }
}

pub fn note<'a>(catalog: &'a Catalog, paths: &'a Paths, index: usize) -> Note<'a> {
    let (note, links) = (catalog.note(index), &catalog.notes[index]);
    let others = |kind| {
        let references = note.references.iter().filter(|reference| reference.kind == kind);
        references.map(|reference| Link { label: &reference.label, url: catalog.url_of(reference) }).collect()
    };
    let pull = |index: &usize| Pull {
        number: catalog.pulls[*index].number,
        url: catalog.pulls[*index].url.as_deref(),
        page: paths.has_pull_pages.then(|| paths.pulls[*index].as_str()),
    };
    Note {
        id: &note.id,
        version: None,
        text: &note.text,
        markdown: &note.markdown,
        context: note.context.as_deref(),
        section: note.section.as_deref(),
        kind: note.kind,
        action_required: note.action_required,
        breaking: note.breaking,
        reason: Reason::of(note),
        prs: links.pulls.iter().map(pull).collect(),
        issues: others(ReferenceKind::Issue),
        commits: others(ReferenceKind::Commit),
        terms: Terms { catalog, own: &links.terms, of_change: &links.terms },
        source: &note.source,
    }
}

/// A list for each facet. Credit is always the note's own, where ids such as CVEs may be those of its whole change.
#[derive(Clone, Copy)]
struct Terms<'a> {
    catalog: &'a Catalog,
    own: &'a [usize],
    of_change: &'a [usize],
}

impl Serialize for Terms<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Facet::lists().map(|facet| {
            let has_ids = facet.info().has_ids;
            let terms = move || self.catalog.only(facet, if has_ids { self.of_change } else { self.own });
            let names = move || {
                terms()
                    .map(|term| &self.catalog.terms[term])
                    .map(move |term| if has_ids { &term.name } else { &term.key })
            };
            (facet.info().folder, List(names))
        }))
    }
}

#[derive(Serialize)]
struct Advisory<'a> {
    id: &'a str,
    page: &'a str,
    fixed: Vec<Fix<'a>>,
}

#[derive(Serialize)]
struct Fix<'a> {
    package: Option<&'a str>,
    series: Option<&'a str>,
    version: &'a str,
}

/// Each CVE with the first fixed version in each series.
pub fn api_cves(catalog: &Catalog, paths: &Paths, out: &mut Vec<u8>) {
    let fix = |index: usize| Fix {
        package: catalog.releases[index].content.package.as_deref(),
        series: catalog.releases[index].series.map(|series| catalog.series[series].name.as_str()),
        version: version(catalog, index),
    };
    let advisory = |term: usize| Advisory {
        id: &catalog.terms[term].name,
        page: &paths.terms[term],
        fixed: catalog.first_fixes(term).into_iter().map(fix).collect(),
    };
    let cves: Vec<Advisory> = catalog.terms_of(Facet::Cve).map(advisory).collect();
    write(&serde_json::json!({ "format": FORMAT, "cves": cves }), out);
}
