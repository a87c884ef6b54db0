//! The home page, and the controls that it shares with others.

use serde::Serialize;
use tera::Value;

use super::charts::{self, Bars, Timeline};
use super::summary::Counts;
use super::{Frame, Link, Site, page};
use crate::link::{Catalog, Change, Facet};
use crate::model::{Result, Status, is_bot};

const RECENT_SERIES: usize = 5;

#[derive(Serialize)]
struct Home<'a> {
    latest: Option<Value>,
    /// The newest release that has an announcement, unless its series is an old one.
    announced: Option<Value>,
    upcoming: Vec<Value>,
    newest: Vec<Value>,
    packages: Vec<Link<'a>>,
    picker: Option<Picker<'a>>,
    totals: Totals,
    chart: Option<Bars<'a>>,
    timeline: Option<Timeline>,
    pages: Vec<page::Listed<'a>>,
}

#[derive(Serialize)]
struct Totals {
    releases: usize,
    changes: usize,
    authors: usize,
}

/// The versions of one package to upgrade between, newest first, and a likely pair.
#[derive(Serialize)]
pub struct Picker<'a> {
    package: Option<&'a str>,
    versions: Vec<&'a str>,
    from: &'a str,
    to: &'a str,
}

pub fn picker(site: &Site, package: usize) -> Option<Picker<'_>> {
    let catalog = &site.catalog;
    let releases = catalog.packages.get(package)?.releases.clone();
    let version = |release: usize| catalog.releases[release].content.version.as_str();
    let to = catalog.newest_of(releases.clone())?;
    let series_start = catalog.releases[to].series.map_or(to, |series| catalog.series[series].releases.start);
    let from = catalog.newest_of(releases.start..series_start).unwrap_or(releases.start);
    let versions: Vec<&str> = releases.rev().map(version).collect();
    (versions.len() > 1).then(|| Picker {
        package: catalog.packages[package].name.as_deref(),
        versions,
        from: version(from),
        to: version(to),
    })
}

pub fn packages(site: &Site) -> Vec<Link<'_>> {
    let all = site.catalog.packages.iter().zip(&site.paths.packages);
    all.filter_map(|(package, page)| Some(Link { name: package.name.as_deref()?, page })).collect()
}

pub fn show(frame: Frame) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let mut newest: Vec<usize> =
        catalog.series.iter().filter_map(|series| catalog.newest_of(series.releases.clone())).collect();
    // In a monorepo each package's current release comes before the older series of any.
    let current: Vec<usize> = catalog
        .packages
        .iter()
        .filter(|_| catalog.packages.len() > 1)
        .filter_map(|package| catalog.newest_of(package.releases.clone()))
        .collect();
    newest.sort_by_key(|release| std::cmp::Reverse((current.contains(release), catalog.releases[*release].rank)));
    let upcoming = (0..catalog.releases.len())
        .filter(|release| catalog.releases[*release].series.is_none() && !catalog.releases[*release].notes.is_empty());
    let is_recent = |release: usize| {
        let is_its_series = |other: &usize| catalog.releases[*other].series == catalog.releases[release].series;
        catalog.releases[release].status != Status::Yanked && newest.iter().take(RECENT_SERIES).any(is_its_series)
    };
    let announced =
        site.newest_first().iter().find(|release| site.announcement(**release).is_some() && is_recent(**release));
    let is_single = catalog.packages.len() == 1;
    let view = Home {
        latest: catalog.latest(None).map(|release| site.release_summary(release)),
        announced: announced.map(|release| site.release_summary(*release)),
        upcoming: upcoming.map(|release| site.release_summary(release)).collect(),
        newest: site.summaries_without_repeats(&newest),
        packages: packages(site),
        picker: picker(site, 0).filter(|_| is_single),
        totals: Totals {
            releases: catalog.releases.iter().filter(|release| release.series.is_some()).count(),
            changes: Counts::in_releases(catalog, 0..catalog.changes.len()).changes,
            authors: catalog.terms[catalog.terms_of(Facet::Author)]
                .iter()
                .filter(|author| !is_bot(&author.name))
                .count(),
        },
        chart: charts::bars(site, 0..catalog.changes.len()),
        timeline: charts::timeline(site, 0..catalog.releases.len()),
        pages: page::listed(site, page::in_order(site), None),
    };
    frame.show("home.html", &catalog.title, &description(site), view)
}

pub fn description(site: &Site) -> String {
    let catalog = &site.catalog;
    catalog.project.config.description.clone().unwrap_or_else(|| {
        site.theme.words.format(
            "What changed in each release of {title}, and what to do before you upgrade.",
            &[("title", &catalog.title)],
        )
    })
}

#[derive(Serialize)]
pub struct Filters<'a> {
    filters: Vec<Filter<'a>>,
}

#[derive(Serialize)]
struct Filter<'a> {
    key: &'static str,
    name: &'a str,
}

/// The menus that the site has values for.
pub fn filters(site: &Site) -> Filters<'_> {
    let any = |has: &dyn Fn(&Catalog) -> bool| site.parts().any(|part| has(&part.catalog));
    let of_facets = Facet::ALL.map(|facet| {
        let info = facet.info();
        (info.key, info.name, !info.has_ids && any(&|catalog| !catalog.terms_of(facet).is_empty()))
    });
    let all = [
        ("project", "Project", site.has_projects()),
        ("action", "Breaking", any(&|catalog| catalog.changes.iter().any(Change::is_breaking))),
        ("package", "Package", site.catalog.packages.len() > 1),
    ]
    .into_iter()
    .chain(of_facets)
    .chain([("series", "Series", site.catalog.series.len() > 1)]);
    let present = all.filter(|(.., is_there)| *is_there);
    Filters { filters: present.map(|(key, name, _)| Filter { key, name: site.theme.words.get(name) }).collect() }
}
