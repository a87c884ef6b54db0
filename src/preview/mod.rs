//! Follows a site's projects as they are edited, and serves the site without writing it.

mod followed;
mod server;
mod watcher;

use std::sync::Arc;
use std::time::Duration;

use followed::Followed;
use rayon::prelude::*;
pub use server::Server;
use watcher::{LONGEST_SAVE, Watcher};

use crate::load::{Listed, Loader};
use crate::model::Result;
use crate::render::{Site, Theme};
use crate::source::Reads;

/// An editor's save is several events in quick succession.
const SETTLING: Duration = Duration::from_millis(1);

struct Preview {
    /// The one project, or what several share.
    top: Followed,
    projects: Vec<(Listed, Followed)>,
    theme: Result<Arc<Theme>>,
    last_good: Option<Arc<Site>>,
}

/// Calls `changed` with the site as it is now, and again after each edit that changes it, until Ctrl-C.
/// `changed` says whether it is done with that site, or wants it again at the next event. If it fails, this ends.
/// `busy` is told when a look at the files begins and when it ends.
pub fn follow(
    loader: Loader,
    poll: bool,
    busy: impl Fn(bool),
    mut changed: impl FnMut(Result<Arc<Site>>) -> Result<bool>,
) -> Result<()> {
    let mut watcher = Watcher::new(poll, loader.options.out.as_deref())?;
    // With its folder watched from the start, a lone changelog needs no second look.
    let start = Reads::default();
    start.list(&loader.input.root);
    let mut preview =
        Preview { top: Followed::new(loader), projects: Vec::new(), theme: Ok(Arc::default()), last_good: None };
    watcher.follow(vec![Arc::new(start)])?;
    let mut is_done = false;
    loop {
        busy(true);
        let has_changed = preview.look();
        // Files may have arrived in a new folder before it was watched.
        let has_new_folders = watcher.follow(preview.all().map(|followed| followed.loader.reads.clone()).collect())?;
        if has_changed || !is_done {
            is_done = changed(preview.site())?;
        }
        busy(false);
        let (patience, quiet) = match preview.all().any(|followed| followed.is_doubted()) {
            true => (Some(LONGEST_SAVE), LONGEST_SAVE),
            false => (has_new_folders.then_some(Duration::ZERO), SETTLING),
        };
        let Some(stale) = watcher.wait(patience, quiet) else { return Ok(()) };
        for (followed, is_stale) in preview.all().zip(stale) {
            followed.is_due = is_stale || followed.is_doubted() || (followed.is_due && has_new_folders);
        }
    }
}

impl Preview {
    fn all(&mut self) -> impl Iterator<Item = &mut Followed> {
        std::iter::once(&mut self.top).chain(self.projects.iter_mut().map(|(_, followed)| followed))
    }

    /// Loads again what is due, and returns whether any of it has changed.
    fn look(&mut self) -> bool {
        let known = self.last_good.as_ref().map(|site| &site.theme);
        let top_has_changed = self.top.is_due
            && self.top.look(
                |files, config| match known.filter(|known| known.is_compiled_from(files, config)) {
                    Some(known) => Ok(known.clone()),
                    None => Theme::compile(files, config),
                },
                |theme| self.theme = theme,
            );
        if top_has_changed {
            let mut earlier = std::mem::take(&mut self.projects);
            for listed in &self.top.loader.projects {
                let kept = earlier.iter().position(|(known, _)| known == listed).map(|at| earlier.remove(at));
                self.projects.push(kept.unwrap_or_else(|| (listed.clone(), Followed::new(listed.loader()))));
            }
        }
        let due = self.projects.par_iter_mut().filter(|(_, followed)| followed.is_due);
        due.map(|(_, followed)| followed.look(|_, _| (), drop)).reduce(|| false, |a, b| a || b) || top_has_changed
    }

    fn site(&mut self) -> Result<Arc<Site>> {
        let (top, theme) = (self.top.catalog()?, self.theme.clone()?);
        let catalogs: Vec<_> = self.projects.iter().map(|(_, followed)| followed.catalog()).collect::<Result<_>>()?;
        let site = Site::of_projects(top, theme, &catalogs, self.last_good.as_deref())?;
        site.parts().take(2).try_for_each(Site::sample_templates)?;
        Ok(self.last_good.insert(Arc::new(site)).clone())
    }
}
