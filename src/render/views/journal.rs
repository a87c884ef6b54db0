//! The home page of a theme that has a `journal.html`: whole releases, newest first, on several pages.

use std::cmp::Reverse;

use serde::Serialize;
use tera::Value;

use super::pager::Pager;
use super::release::{self, Body};
use super::sections::Ids;
use super::{Frame, Link, Route, Site, home};
use crate::model::{Result, Status};

const RELEASES_PER_PAGE: usize = 10;

#[derive(Serialize)]
struct Journal<'a> {
    entries: Vec<Body<'a>>,
    latest: Option<Value>,
    upcoming: Vec<Value>,
    packages: Vec<Link<'a>>,
    pager: Pager,
}

impl Site {
    /// Zero where the home page is no journal.
    pub(in crate::render) fn journal_pages(&self) -> usize {
        let is_journal = self.catalog.project.theme.contains_key("templates/journal.html");
        if is_journal { self.newest_first().len().div_ceil(RELEASES_PER_PAGE) } else { 0 }
    }

    /// What has been released, by date. A release without one stays just above the one below it. Where
    /// dates cannot tell which package was released last, the packages take turns.
    pub(in crate::render) fn newest_first(&self) -> &[usize] {
        self.shared.newest_first.get_or_init(|| {
            let catalog = &self.catalog;
            let is_released = |index: &usize| catalog.releases[*index].status != Status::Unreleased;
            let newest = || catalog.packages.iter().filter_map(|package| package.releases.clone().rfind(is_released));
            let takes_turns =
                catalog.packages.len() > 1 && newest().all(|index| catalog.releases[index].date.is_none());
            let mut keys = Vec::new();
            for package in &catalog.packages {
                let (own, mut latest): (Vec<usize>, _) = (package.releases.clone().filter(is_released).collect(), None);
                for (place, index) in own.iter().enumerate() {
                    let date = catalog.releases[*index].date.filter(|_| !takes_turns);
                    latest = latest.max(date);
                    keys.push((date.or(latest), Reverse(own.len() - place), Reverse(*index)));
                }
            }
            keys.sort_unstable();
            keys.into_iter().rev().map(|(.., index)| index.0).collect()
        })
    }
}

/// `page` counts from 0.
pub fn show(frame: Frame, page: usize) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let releases = site.newest_first().iter().skip(page * RELEASES_PER_PAGE).take(RELEASES_PER_PAGE);
    let upcoming = (0..catalog.releases.len()).rev().filter(|index| {
        catalog.releases[*index].status == Status::Unreleased && !catalog.releases[*index].notes.is_empty()
    });
    let view = Journal {
        entries: releases.map(|index| release::body(site, *index, &frame.root, Ids::Omit)).collect::<Result<_>>()?,
        latest: catalog.latest(None).map(|release| site.release_summary(release)),
        upcoming: upcoming.map(|release| site.release_summary(release)).collect(),
        packages: home::packages(site),
        pager: Pager::new(site, page, site.journal_pages(), Route::Journal),
    };
    frame.show("journal.html", &catalog.title, &home::description(site), view)
}
