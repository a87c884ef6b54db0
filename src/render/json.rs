//! The model as JSON: for `export`, for `upgrade`, and under `api/`. docs/json.md describes the format.

use serde::Serialize;

use super::paths::Paths;
use crate::link::{Catalog, Facet, Guide};
use crate::model::{Date, Kind, Position, ReferenceKind, Status};

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Releases<'a> {
    format: u32,
    title: &'a str,
    repo: Option<&'a str>,
    releases: Vec<Release<'a>>,
}

#[derive(Serialize)]
struct Release<'a> {
    package: Option<&'a str>,
    version: &'a str,
    name: Option<&'a str>,
    date: Option<Date>,
    status: Status,
    previous: Option<&'a str>,
    page: &'a str,
    api: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<Vec<Note<'a>>>,
}

#[derive(Serialize)]
struct Note<'a> {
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
    prs: Vec<Pull<'a>>,
    issues: Vec<Link<'a>>,
    commits: Vec<Link<'a>>,
    authors: Vec<&'a str>,
    sigs: Vec<&'a str>,
    components: Vec<&'a str>,
    cves: Vec<String>,
    source: &'a Position,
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

#[derive(Serialize)]
struct Upgrade<'a> {
    path: Vec<&'a str>,
    new: Vec<Note<'a>>,
    already: Vec<Note<'a>>,
    later: Vec<Note<'a>>,
    skipped: Vec<Note<'a>>,
    newest_patch: Option<&'a str>,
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

pub fn guide_json(catalog: &Catalog, guide: &Guide) -> Vec<u8> {
    let paths = Paths::of(catalog);
    let with_flags = |index: &usize| {
        let change = catalog.change_of(*index);
        let version = Some(version(catalog, catalog.notes[*index].release));
        Note {
            version,
            kind: change.kind,
            action_required: change.action_required,
            cves: cves(catalog, &change.terms),
            ..note(catalog, &paths, *index)
        }
    };
    let [new, already, later, skipped] =
        [&guide.new, &guide.already, &guide.later, &guide.skipped].map(|notes| notes.iter().map(with_flags).collect());
    let path = guide.path.iter().map(|release| version(catalog, *release)).collect();
    let mut out = Vec::new();
    write(
        &Upgrade {
            path,
            new,
            already,
            later,
            skipped,
            newest_patch: guide.newest_patch.map(|release| version(catalog, release)),
        },
        &mut out,
    );
    out
}

/// Appends one line of JSON.
pub fn write(value: &impl Serialize, out: &mut Vec<u8>) {
    sonic_rs::to_writer(&mut *out, value).expect("plain data always has a JSON form");
    out.push(b'\n');
}

fn version(catalog: &Catalog, release: usize) -> &str {
    catalog.releases[release].content.version.as_str()
}

fn releases<'a>(catalog: &'a Catalog, paths: &'a Paths, with_notes: bool) -> Releases<'a> {
    let newest_first = catalog.packages.iter().flat_map(|package| package.releases.clone().rev());
    let releases = newest_first.map(|index| release(catalog, paths, index, with_notes)).collect();
    Releases {
        format: FORMAT,
        title: &catalog.title,
        repo: catalog.repo.as_ref().map(|repo| repo.url.as_str()),
        releases,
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
        page: &paths.releases[index],
        api: paths.api(index),
        notes: with_notes.then(|| release.notes.clone().map(|index| note(catalog, paths, index)).collect()),
    }
}

fn note<'a>(catalog: &'a Catalog, paths: &'a Paths, index: usize) -> Note<'a> {
    let (note, links) = (catalog.note(index), &catalog.notes[index]);
    let keys = |facet| catalog.only(facet, &links.terms).map(|term| catalog.terms[term].key.as_str()).collect();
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
        prs: links.pulls.iter().map(pull).collect(),
        issues: others(ReferenceKind::Issue),
        commits: others(ReferenceKind::Commit),
        authors: keys(Facet::Author),
        sigs: keys(Facet::Sig),
        components: keys(Facet::Component),
        cves: cves(catalog, &links.terms),
        source: &note.source,
    }
}

fn cves(catalog: &Catalog, terms: &[usize]) -> Vec<String> {
    catalog.only(Facet::Cve, terms).map(|term| catalog.terms[term].name.clone()).collect()
}
