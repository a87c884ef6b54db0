//! `build`, `build --watch` and `serve`.

use std::path::Path;
use std::time::Instant;

use super::terminal::{Terminal, print};
use super::{loading, summary};
use crate::load::Loader;
use crate::model::{Diagnostic, Result};
use crate::preview::{self, Server};
use crate::publish::{publish, republish};

pub fn build(loader: &mut Loader, out: &Path, terminal: &Terminal) -> Result<()> {
    let start = Instant::now();
    let (bar, advance) = terminal.progress();
    let site = loading::site(loader)?;
    // The parser's large buffers are free now, but the allocator would keep them beside the many small pieces of pages.
    // Each thread has a heap of its own.
    rayon::broadcast(|_| mimalloc::collect(true));
    mimalloc::collect(true);
    let outcome = publish(site, out, &loader.input.root, &advance);
    bar.finish_and_clear();
    let outcome = outcome?;
    terminal.say(&summary::of_build(site, &outcome, out, start));
    summary::advise(site, &outcome, terminal);
    summary::warn_of_leftovers(&outcome, out, terminal);
    Ok(())
}

pub fn watch(loader: Loader, out: &Path, poll: bool, terminal: &Terminal) -> Result<()> {
    let source = loader.input.root.clone();
    let (mut is_first, mut last) = (true, None);
    preview::follow(loader, poll, drop, |site| {
        let start = Instant::now();
        let has_loaded = site.is_ok();
        let published = site.and_then(|site| Ok((republish(&site, out, &source, &mut last)?, site)));
        // A failure to write is tried again, because mending the output folder changes no file that is watched.
        let is_done = published.is_ok() || !has_loaded;
        match published {
            Ok((outcome, site)) => {
                terminal.say(&summary::of_build(&site, &outcome, out, start));
                if is_first {
                    summary::advise(&site, &outcome, terminal);
                }
                summary::warn_of_leftovers(&outcome, out, terminal);
            }
            Err(error) => report_or_stop(error, is_first, terminal)?,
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
    opens_browser: bool,
    poll: bool,
    terminal: &Terminal,
) -> Result<()> {
    let reporter = terminal.clone();
    let server = Server::start(host, port, move |error| reporter.error(error))?;
    let mut announced = String::new();
    let busy = |is_busy| server.set_busy(is_busy);
    preview::follow(loader, poll, busy, |site| {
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
                summary::contents(site),
                summary::warning_count(site)
            )),
            Err(error) => report_or_stop(error.clone(), is_first, terminal)?,
        }
        if is_first || (site.is_ok() && url != announced) {
            print(format!("Serving at {url} (Ctrl-C to stop)\n").as_bytes())?;
            announced = url;
        }
        if is_first && opens_browser && open::that_detached(&announced).is_err() {
            terminal.say("No browser could be opened.");
        }
        Ok(true)
    })
}

/// Reports an error and goes on, since a later save may mend it. But an error of the first load that is in no file
/// comes from a wrong path or option, and ends the command.
fn report_or_stop(error: Diagnostic, is_first: bool, terminal: &Terminal) -> Result<()> {
    if is_first && error.position.is_none() {
        return Err(error);
    }
    terminal.error(&error);
    Ok(())
}
