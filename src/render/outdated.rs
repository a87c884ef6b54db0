//! Which files of the last site a save may have changed. Where in doubt, a file is outdated.

use super::routes::{CHANGES_PER_PAGE, Feed};
use super::{Route, Site};
use crate::link::{Catalog, Edits};
use crate::model::Status;

/// For each of [`Site::parts`], how far it differs.
pub struct Outdated<'a>(Vec<(&'a Site, Extent)>);

enum Extent {
    Nothing,
    Texts(Edits),
    Everything,
}

impl Site {
    /// `None` where nothing of `last` can be kept.
    pub fn outdated_since(&self, last: &Self) -> Option<Outdated<'_>> {
        let extent = |new: &Self, old: &Self| {
            if !new.theme.renders_like(&old.theme) || new.paths.pages != old.paths.pages {
                Extent::Everything
            } else if std::ptr::eq(&*new.catalog, &*old.catalog) {
                Extent::Nothing
            } else {
                new.catalog.edits_since(&old.catalog).map_or(Extent::Everything, Extent::Texts)
            }
        };
        let parts = self.parts().zip(last.parts()).map(|(new, old)| (new, extent(new, old)));
        (self.directory == last.directory).then(|| Outdated(parts.collect()))
    }
}

impl<'a> Outdated<'a> {
    /// The pages of the edited releases, which their author is waiting for.
    pub fn awaited(&self) -> impl Iterator<Item = (&'a Site, Route)> {
        self.0.iter().flat_map(|(part, extent)| {
            let releases = if let Extent::Texts(edits) = extent { &edits.releases[..] } else { &[] };
            releases.iter().map(|release| (*part, Route::Release(*release)))
        })
    }

    /// `part` is the number of one of [`Site::parts`].
    pub fn has_data(&self, part: usize) -> bool {
        self.0[part].0.has_projects() || !matches!(self.0[part].1, Extent::Nothing)
    }

    pub fn has(&self, part: usize, route: Route) -> bool {
        match (&self.0[part], route) {
            ((site, Extent::Nothing), Route::SharedTerm(term)) => {
                let mut places = site.directory.iter().flat_map(|directory| &directory.terms[term].places);
                // The projects follow the site at the top, and a shared page shows only their newest changes.
                places.any(|(project, term)| self.has(project + 1, Route::Term(*term, 0)))
            }
            ((site, Extent::Nothing), _) => site.has_projects(),
            ((site, Extent::Texts(edits)), _) => shows_edits(&site.catalog, route, edits),
            ((_, Extent::Everything), _) => true,
        }
    }
}

/// Tells apart only the kinds of file that a site has many of.
fn shows_edits(catalog: &Catalog, route: Route, edits: &Edits) -> bool {
    let is_edited = |release: usize| edits.releases.binary_search(&release).is_ok();
    // A change's card has the words of all its notes.
    let has_edited_change = |note: usize| edits.changes.contains(&catalog.notes[note].change);
    let shows_release =
        |release: usize| is_edited(release) || catalog.releases[release].notes.clone().any(has_edited_change);
    match route {
        Route::Api(release) => is_edited(release),
        Route::Release(index) => {
            // Its template has summaries of the releases around it, and any release may replace a yanked one.
            let release = &catalog.releases[index];
            let later_in_series = index..release.series.map_or(index, |series| catalog.series[series].releases.end);
            let mut around = later_in_series.chain([index.saturating_sub(1), index + 1]).chain(release.previous);
            shows_release(index) || around.any(is_edited) || release.status == Status::Yanked
        }
        Route::Series(series) | Route::Feed(Feed::Series(series)) => {
            catalog.series[series].releases.clone().any(shows_release)
        }
        Route::Feed(Feed::Package(package)) => catalog.packages[package].releases.clone().any(shows_release),
        Route::Pull(pull) => catalog.pulls[pull].notes.iter().copied().any(has_edited_change),
        Route::Name(name) => {
            let of_events = catalog.names[name].events.iter().filter_map(|event| event.note);
            catalog.names[name].notes.iter().copied().chain(of_events).any(has_edited_change)
        }
        Route::Term(term, page) => {
            let mut shown =
                catalog.terms[term].changes.iter().rev().skip(page * CHANGES_PER_PAGE).take(CHANGES_PER_PAGE);
            shown.any(|change| edits.changes.contains(change))
        }
        _ => true,
    }
}
