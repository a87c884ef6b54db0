//! `build`, `build --watch` and `serve`.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::terminal::{Terminal, print};
use super::until_exit;
use crate::link::Catalog;
use crate::load::Loader;
use crate::model::{Diagnostic, Result, counted};
use crate::preview::{self, Server};
use crate::publish::{Outcome, publish};
use crate::render::{Site, Theme};

/// The tightest limits among the common static hosts.
const MOST_FILES: usize = 20_000;
const LARGEST_FILE: usize = 10_000_000;

/// For a command that needs the site once.
pub fn load(loader: &mut Loader) -> Result<&'static Site> {
    let (project, theme) = loader.load_beside(Theme::compile)?;
    Ok(until_exit(Site::new(Catalog::link(project)?, theme?)?))
}

pub fn build(loader: &mut Loader, out: &Path, terminal: &Terminal) -> Result<()> {
    let start = Instant::now();
    let (bar, advance) = terminal.progress();
    let site = load(loader)?;
    // The parser's large buffers are free now, but the allocator would keep them beside the many small pieces of pages.
    mimalloc::collect(true);
    let outcome = publish(site, out, &loader.input.root, &advance);
    bar.finish_and_clear();
    let outcome = outcome?;
    terminal.say(&summary(site, &outcome, out, start));
    advise(site, &outcome, terminal);
    warn_of_leftovers(&outcome, out, terminal);
    Ok(())
}

pub fn watch(loader: Loader, out: &Path, poll: bool, terminal: &Terminal) -> Result<()> {
    let source = loader.input.root.clone();
    let mut is_first = true;
    preview::follow(loader, poll, drop, |site| {
        let start = Instant::now();
        let is_sound = site.is_ok();
        let published = site.and_then(|site| Ok((publish(&site, out, &source, &|_| {})?, site)));
        // What is wrong with the output folder is mended there, and no source changes.
        let is_done = published.is_ok() || !is_sound;
        match published {
            Ok((outcome, site)) => {
                terminal.say(&summary(&site, &outcome, out, start));
                is_first.then(|| advise(&site, &outcome, terminal));
                warn_of_leftovers(&outcome, out, terminal);
            }
            Err(error) => tolerate(error, is_first, terminal)?,
        }
        if std::mem::take(&mut is_first) {
            terminal.say("Watching for changes. Press Ctrl-C to stop.");
        }
        Ok(is_done)
    })
}

pub fn serve(
    loader: Loader,
    (host, port): (&str, Option<u16>),
    opens: bool,
    poll: bool,
    terminal: &Terminal,
) -> Result<()> {
    let reporter = terminal.clone();
    let server = Server::start(host, port, move |error| reporter.error(error))?;
    let mut announced = String::new();
    let busy = |is_busy| server.set_busy(is_busy);
    preview::follow(loader, poll, busy, |site| {
        let site = site.map(Arc::new);
        server.show(site.clone());
        let is_first = announced.is_empty();
        let address = if server.address.ip().is_unspecified() {
            format!("localhost:{}", server.address.port())
        } else {
            server.address.to_string()
        };
        let url = format!("http://{address}{}", site.as_ref().map_or("/", |site| site.base_path()));
        match &site {
            Ok(site) => terminal.say(&format!(
                "{} {}{}",
                if is_first { "Read" } else { "Updated:" },
                contents(&site.catalog),
                warning_count(site)
            )),
            Err(error) => tolerate(error.clone(), is_first, terminal)?,
        }
        if is_first || (site.is_ok() && url != announced) {
            print(format!("Serving at {url} (Ctrl-C to stop)\n").as_bytes())?;
            announced = url;
        }
        if is_first && opens && open::that_detached(&announced).is_err() {
            terminal.say("No browser could be opened.");
        }
        Ok(true)
    })
}

/// A mistake in a file will be mended by a later save. At the start, a wrong path or option will not.
fn tolerate(error: Diagnostic, is_first: bool, terminal: &Terminal) -> Result<()> {
    if is_first && error.position.is_none() {
        return Err(error);
    }
    terminal.error(&error);
    Ok(())
}

pub fn contents(catalog: &Catalog) -> String {
    let pages = catalog.project.documents.iter().filter(|document| document.releases.is_empty()).count();
    let pages = if pages > 0 { format!(", {}", counted(pages, "page")) } else { String::new() };
    format!("{}, {}{pages}", counted(catalog.releases.len(), "release"), counted(catalog.notes.len(), "note"))
}

fn warning_count(site: &Site) -> String {
    match site.catalog.warnings().len() {
        0 => String::new(),
        count => format!("; {} (see `changebook check`)", counted(count, "warning")),
    }
}

fn summary(site: &Site, outcome: &Outcome, out: &Path, start: Instant) -> String {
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

fn advise(site: &Site, outcome: &Outcome, terminal: &Terminal) {
    let (largest, size) = &outcome.largest;
    let mending = if site.catalog.project.config.pr_pages == Some(false) {
        ""
    } else {
        ": `pr_pages = false` in changebook.toml leaves out most"
    };
    let notes = [
        site.catalog.releases.is_empty().then(|| {
            "no release was found, so every file is an ordinary page: a release needs a heading such as `## 1.2.0`"
                .to_owned()
        }),
        site.left_out().map(str::to_owned),
        site.catalog.authors_hint().map(str::to_owned),
        (outcome.files > MOST_FILES).then(|| format!("some hosts take no more than 20,000 files{mending}")),
        (*size > LARGEST_FILE).then(|| format!("{largest} is over 10 MB, which some hosts refuse")),
    ];
    let notes = site.catalog.project.notices.iter().cloned().chain(notes.into_iter().flatten());
    notes.for_each(|note| terminal.say(&format!("note: {note}")));
}

/// Said even under `--quiet`, since such a page may show a release that was withdrawn.
fn warn_of_leftovers(outcome: &Outcome, out: &Path, terminal: &Terminal) {
    if outcome.left_behind.is_empty() {
        return;
    }
    let files: Vec<String> = outcome.left_behind.iter().map(|path| out.join(path).display().to_string()).collect();
    let message = format!("no longer part of the site, but still in its folder:\n{}", files.join("\n"));
    let hint =
        "changebook removes only what it wrote and nobody has changed; delete these if they must not be published";
    terminal.warnings(&[Diagnostic::new(message, hint)]);
}
