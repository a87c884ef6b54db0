//! What the commands tell the user about a site that they have read or written.

use std::cmp::Reverse;
use std::path::Path;
use std::time::Instant;

use super::terminal::Terminal;
use crate::link::Catalog;
use crate::model::{Diagnostic, counted};
use crate::publish::Outcome;
use crate::render::Site;

/// The tightest limits among the common static hosts.
const MOST_FILES: usize = 20_000;
const LARGEST_FILE: usize = 10_000_000;
const MOST_PROJECTS_NAMED: usize = 5;

/// "3 releases, 12 notes, 1 page", after the number of projects where there are several.
pub fn contents(site: &Site) -> String {
    let sum = |count: fn(&Catalog) -> usize| site.parts().map(|part| count(&part.catalog)).sum();
    let pages = sum(|catalog| catalog.project.documents.iter().filter(|page| page.releases.is_empty()).count());
    let parts = [
        site.has_projects().then(|| counted(site.projects.len(), "project")),
        Some(counted(sum(|catalog| catalog.releases.len()), "release")),
        Some(counted(sum(|catalog| catalog.notes.len()), "note")),
        (pages > 0).then(|| counted(pages, "page")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub fn warning_count(site: &Site) -> String {
    match site.warnings().len() {
        0 => String::new(),
        count => format!("; {} (see `changebook check`)", counted(count, "warning")),
    }
}

pub fn of_build(site: &Site, outcome: &Outcome, out: &Path, start: Instant) -> String {
    let changes = match (outcome.written, outcome.removed) {
        (written, 0) if written == outcome.files => String::new(),
        (written, 0) => format!(", {written} changed"),
        (written, removed) => format!(", {written} changed, {removed} removed"),
    };
    let rendered =
        if outcome.kept == 0 { String::new() } else { format!(", {} rendered", outcome.files - outcome.kept) };
    let (contents, seconds) = (contents(site), start.elapsed().as_secs_f32());
    format!(
        "Built {contents} into {} ({} files{rendered}{changes}) in {seconds:.2} s{}",
        out.display(),
        outcome.files,
        warning_count(site)
    )
}

/// Prints a `note:` for each thing that the site lacks, and each limit of hosts that it exceeds.
pub fn advise(site: &Site, outcome: &Outcome, terminal: &Terminal) {
    if site.has_projects() {
        site.catalog.project.notices.iter().for_each(|note| terminal.say(&format!("note: {note}")));
    }
    // What holds for several projects is said once.
    let mut notes: Vec<(String, Vec<String>)> = Vec::new();
    for project in site.parts().filter(|part| !part.has_projects()) {
        for note in notes_on(project) {
            let known = notes.iter().position(|(known, _)| *known == note).unwrap_or(notes.len());
            notes.extend((known == notes.len()).then(|| (note, Vec::new())));
            notes[known].1.push(project.name().to_owned());
        }
    }
    for (note, names) in notes {
        let whose = if names.len() < site.projects.len() { format!("{}: ", first_few(&names)) } else { String::new() };
        terminal.say(&format!("note: {whose}{note}"));
    }
    if outcome.files > MOST_FILES {
        terminal.say(&format!("note: {}", too_many_files(site, outcome)));
    }
    if let (largest, LARGEST_FILE..) = &outcome.largest {
        terminal.say(&format!("note: {largest} is over 10 MB, which some hosts refuse"));
    }
}

fn notes_on(project: &Site) -> impl Iterator<Item = String> {
    let no_release =
        "no release was found, so every file is an ordinary page: a release needs a heading such as `## 1.2.0`";
    let catalog = &project.catalog;
    let hints =
        [catalog.releases.is_empty().then_some(no_release), project.missing_feeds_hint(), catalog.authors_hint()];
    catalog
        .project
        .notices
        .iter()
        .cloned()
        .chain(project.missing_words_hint())
        .chain(hints.into_iter().flatten().map(str::to_owned))
}

fn too_many_files(site: &Site, outcome: &Outcome) -> String {
    let mut note = "some hosts take no more than 20,000 files".to_owned();
    if site.parts().any(|part| !part.has_projects() && part.catalog.project.config.pr_pages != Some(false)) {
        note += ": `pr_pages = false` in changebook.toml leaves out most";
    }
    let mut counts: Vec<_> = site.projects.iter().zip(&outcome.files_of_projects).collect();
    counts.sort_by_key(|(_, count)| Reverse(**count));
    let counts: Vec<String> = counts.iter().map(|(project, count)| format!("{} ({count})", project.name())).collect();
    if counts.is_empty() { note } else { format!("{note}. The most files are those of {}", first_few(&counts)) }
}

fn first_few(names: &[String]) -> String {
    match names.split_at_checked(MOST_PROJECTS_NAMED) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// Said even under `--quiet`, since such a page may show a release that was withdrawn.
pub fn warn_of_leftovers(outcome: &Outcome, out: &Path, terminal: &Terminal) {
    if outcome.left_behind.is_empty() {
        return;
    }
    let files: Vec<String> = outcome.left_behind.iter().map(|path| out.join(path).display().to_string()).collect();
    let message = format!("no longer part of the site, but still in its folder:\n{}", files.join("\n"));
    let hint =
        "changebook removes only what it wrote and nobody has changed; delete these if they must not be published";
    terminal.warnings(&[Diagnostic::new(message, hint)]);
}
