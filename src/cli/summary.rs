//! What the commands tell the user about a site that they have read or written.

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

/// "3 releases, 12 notes, 1 page".
pub fn contents(catalog: &Catalog) -> String {
    let pages = catalog.project.documents.iter().filter(|document| document.releases.is_empty()).count();
    let pages = if pages > 0 { format!(", {}", counted(pages, "page")) } else { String::new() };
    format!("{}, {}{pages}", counted(catalog.releases.len(), "release"), counted(catalog.notes.len(), "note"))
}

pub fn warning_count(site: &Site) -> String {
    match site.catalog.warnings().len() {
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
    let (contents, seconds) = (contents(&site.catalog), start.elapsed().as_secs_f32());
    format!(
        "Built {contents} into {} ({} files{changes}) in {seconds:.2} s{}",
        out.display(),
        outcome.files,
        warning_count(site)
    )
}

/// Prints a `note:` for each thing that the site lacks, and each limit of hosts that it exceeds.
pub fn advise(site: &Site, outcome: &Outcome, terminal: &Terminal) {
    let (largest, size) = &outcome.largest;
    let remedy = if site.catalog.project.config.pr_pages == Some(false) {
        ""
    } else {
        ": `pr_pages = false` in changebook.toml leaves out most"
    };
    let notes = [
        site.catalog.releases.is_empty().then(|| {
            "no release was found, so every file is an ordinary page: a release needs a heading such as `## 1.2.0`"
                .to_owned()
        }),
        site.missing_feeds_hint().map(str::to_owned),
        site.catalog.authors_hint().map(str::to_owned),
        (outcome.files > MOST_FILES).then(|| format!("some hosts take no more than 20,000 files{remedy}")),
        (*size > LARGEST_FILE).then(|| format!("{largest} is over 10 MB, which some hosts refuse")),
    ];
    let notes = site.catalog.project.notices.iter().cloned().chain(notes.into_iter().flatten());
    notes.for_each(|note| terminal.say(&format!("note: {note}")));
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
