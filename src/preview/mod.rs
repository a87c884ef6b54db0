//! Follows a project as it is edited, and serves its site without writing it.

mod server;
mod watcher;

use std::sync::Arc;
use std::time::Duration;

pub use server::Server;
use watcher::{LONGEST_SAVE, Wake, Watcher};

use crate::link::Catalog;
use crate::load::Loader;
use crate::model::{Project, Result};
use crate::render::{Site, Theme};

/// An editor's save is several events in quick succession.
const SETTLING: Duration = Duration::from_millis(1);

/// Calls `changed` with the site as it is now, and again after each edit that changes it, until Ctrl-C.
/// `changed` says whether it is done with that site, or wants it again at the next event. If it fails, this ends.
/// `busy` is told when a look at the files begins and when it ends.
pub fn follow(
    mut loader: Loader,
    poll: bool,
    busy: impl Fn(bool),
    mut changed: impl FnMut(Result<Arc<Site>>) -> Result<bool>,
) -> Result<()> {
    let mut watcher = Watcher::new(poll, loader.options.out.as_deref())?;
    watcher.follow(&loader.folders, &loader.files)?;
    let (mut shown, mut doubted, mut extent) = (None, None, None);
    let mut last_good: Option<Arc<Site>> = None;
    loop {
        busy(true);
        let loaded = loader.load_beside(|files, config| match &last_good {
            Some(last) if last.theme.is_compiled_from(files, config) => Ok(Arc::clone(&last.theme)),
            _ => Theme::compile(files, config),
        });
        let state = Some(loaded.as_ref().map(|(project, _)| loader.fingerprint(project)).map_err(Clone::clone));
        // Files may have arrived in a new folder before it was watched.
        let mut patience = watcher.follow(&loader.folders, &loader.files)?.then_some(Duration::ZERO);
        // In mid-save a file is empty or gone. So a loss or an error counts only when it is seen twice.
        let now = loaded.as_ref().ok().map(|(project, _)| (project.documents.len(), project.release_count()));
        let is_loss =
            extent.is_some_and(|(documents, releases)| now.is_none_or(|now| now.0 < documents || now.1 < releases));
        if state != shown && is_loss && state != doubted {
            (doubted, patience) = (state, Some(LONGEST_SAVE));
        } else if state != shown {
            (shown, doubted, extent) = (state, None, now.or(extent));
            let site = loaded.and_then(|(project, theme)| site_after(last_good.as_deref(), project, theme));
            let is_done = changed(site.clone())?;
            (shown, last_good) = (shown.filter(|_| is_done), site.ok().or(last_good));
        } else {
            doubted = None;
        }
        busy(false);
        if watcher.wait(patience, if doubted.is_some() { LONGEST_SAVE } else { SETTLING }) == Wake::Stop {
            return Ok(());
        }
    }
}

fn site_after(last: Option<&Site>, project: Project, theme: Result<Arc<Theme>>) -> Result<Arc<Site>> {
    let catalog = match last {
        Some(last) => Catalog::relink(project, &last.catalog)?,
        None => Catalog::link(project)?,
    };
    let site = Site::new(catalog, theme?)?;
    site.sample_templates().map(|()| Arc::new(site))
}
