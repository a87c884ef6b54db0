//! The home page of a site of several projects, and the bar that leads from any page to the others.

use std::cmp::Reverse;

use serde::Serialize;
use tera::Value;

use super::{Frame, Route, Site, summary};
use crate::link::Catalog;
use crate::model::{Date, Result, Status};
use crate::render::routes::Feed;

const MOST_IN_TIMELINE: usize = 20;
/// A list of all projects on every page would make the site grow with the square of their number.
const MOST_IN_BAR: usize = 10;
/// How far back a project's card shows its releases.
const MONTHS_IN_STRIP: i32 = 24;

#[derive(Serialize)]
struct Bar<'a> {
    /// The way up to the top of the whole site.
    root: String,
    title: &'a str,
    is_shared: bool,
    projects: Vec<BarLink<'a>>,
    count: usize,
}

#[derive(Serialize)]
struct BarLink<'a> {
    name: &'a str,
    page: String,
    is_current: bool,
}

/// The header with the bar after it. So the bar is there in any theme, and the link that skips the header stays first.
pub fn with_bar(site: &Site, root: &str, header: Value) -> Result<Value> {
    let Some(directory) = &site.directory else { return Ok(header) };
    let count = directory.projects.len();
    let shown = directory.projects.iter().filter(|entry| count <= MOST_IN_BAR || entry.name == site.name());
    let projects = shown.map(|entry| BarLink {
        name: &entry.title,
        page: format!("{}/index.html", entry.name),
        is_current: entry.name == site.name(),
    });
    let view = Bar {
        root: if site.has_projects() { root.into() } else { format!("{root}../") },
        title: &directory.title,
        is_shared: site.has_projects(),
        projects: projects.collect(),
        count,
    };
    Ok(Value::safe_string(&format!("{header}\n{}", site.theme.fragment("projects-bar.html", &view)?)))
}

#[derive(Serialize)]
struct Projects<'a> {
    projects: Vec<ProjectCard<'a>>,
    releases: Vec<InTimeline<'a>>,
    older: usize,
    undated: usize,
    totals: Totals,
}

#[derive(Serialize)]
struct Totals {
    releases: usize,
    changes: usize,
}

#[derive(Serialize)]
struct ProjectCard<'a> {
    title: &'a str,
    description: Option<&'a str>,
    /// The way from the page to the project's own root.
    root: &'a str,
    logo: Option<String>,
    latest: Option<Value>,
    /// The other series whose end of life is known and was not past at the last release.
    supported: Vec<Value>,
    release_count: usize,
    marks: Vec<Mark>,
}

/// A release on the strip of a project's card.
#[derive(Serialize)]
struct Mark {
    /// In percent of the strip's width.
    x: i32,
    /// Whether it is the first final release of its series.
    is_major: bool,
}

#[derive(Serialize)]
struct InTimeline<'a> {
    root: &'a str,
    release: Value,
}

pub fn home(frame: Frame) -> Result<()> {
    let site = frame.site;
    let mut dated: Vec<(Date, usize, usize)> = Vec::new();
    for (index, project) in site.projects.iter().enumerate() {
        dated.extend(project.dated(Feed::All).map(|(date, release)| (date, index, release)));
    }
    dated.sort_unstable_by_key(|(date, project, release)| (Reverse(*date), *project, Reverse(*release)));
    let last_day = dated.first().map(|(date, ..)| *date);
    let projects: Vec<_> = site.projects.iter().map(|project| card(project, last_day)).collect();
    let totals = Totals {
        releases: projects.iter().map(|project| project.release_count).sum(),
        changes: site.projects.iter().map(|project| project.catalog.changes.len()).sum(),
    };
    let releases = timeline(site, &dated[..dated.len().min(MOST_IN_TIMELINE)]);
    let all = site.projects.iter().flat_map(|project| &project.catalog.releases);
    let released = all.filter(|release| release.status != Status::Unreleased).count();
    let (older, undated) = (dated.len() - releases.len(), released - dated.len());
    let description =
        site.catalog.project.config.description.as_deref().unwrap_or_else(|| {
            site.theme.words.get("What changed in each project, and what to do before you upgrade.")
        });
    frame.show(
        "projects.html",
        &site.catalog.title,
        description,
        Projects { projects, releases, older, undated, totals },
    )
}

fn timeline<'a>(site: &'a Site, shown: &[(Date, usize, usize)]) -> Vec<InTimeline<'a>> {
    let entry = |(at, (_, project, release)): (usize, &(Date, usize, usize))| {
        // A backport is a highlight of only the first release above that has it.
        let own: Vec<usize> = shown[..=at].iter().filter(|other| other.1 == *project).map(|other| other.2).collect();
        let project = &site.projects[*project];
        let summary = project.summaries_without_repeats(&own).pop().unwrap_or_else(Value::none);
        let mut fields = summary.as_map().cloned().unwrap_or_default();
        fields.insert("label".into(), full_release_title(project, *release).into());
        InTimeline { root: &project.folder, release: fields.into() }
    };
    shown.iter().enumerate().map(entry).collect()
}

fn card(site: &Site, last_day: Option<Date>) -> ProjectCard<'_> {
    let (catalog, config) = (&site.catalog, &site.catalog.project.config);
    let of_packages = catalog.packages.iter().filter_map(|package| catalog.latest(package.name.as_deref()));
    let latest = catalog.latest(None).or_else(|| of_packages.max_by_key(|release| catalog.releases[*release].rank));
    let supported =
        catalog.series.iter().rev().filter(|series| series.end_of_life.is_some_and(|end| Some(end) >= last_day));
    let supported = supported.filter_map(|series| catalog.newest_of(series.releases.clone()));
    let mark = |(date, release): (Date, usize)| {
        let x = 100 - (days(last_day?) - days(date)) * 100 / (MONTHS_IN_STRIP * 31);
        (x >= 0).then(|| Mark { x, is_major: opens_series(catalog, release) })
    };
    ProjectCard {
        title: &catalog.title,
        description: config.description.as_deref(),
        root: &site.folder,
        logo: config.logo.as_ref().map(|logo| super::paths::encode(&super::paths::attachment(logo))),
        latest: latest.map(|release| site.release_summary(release)),
        supported: supported.filter(|other| Some(*other) != latest).map(|other| site.release_summary(other)).collect(),
        release_count: catalog.releases.iter().filter(|release| release.series.is_some()).count(),
        marks: site.dated(Feed::All).filter_map(mark).collect(),
    }
}

/// Near enough for a picture: each month counts 31 days.
fn days(date: Date) -> i32 {
    (i32::from(date.year) * 12 + i32::from(date.month)) * 31 + i32::from(date.day.unwrap_or(1))
}

fn opens_series(catalog: &Catalog, release: usize) -> bool {
    let mut series = catalog.releases[release].series.map_or(0..0, |series| catalog.series[series].releases.clone());
    series.find(|other| catalog.releases[*other].is_final()) == Some(release)
}

/// Among other projects, a package's name is not enough to tell whose a release is.
pub fn full_release_title(site: &Site, release: usize) -> String {
    let (catalog, title) = (&site.catalog, summary::release_title(&site.catalog, release));
    let package = catalog.releases[release].content.package.as_ref().filter(|_| site.directory.is_some());
    if package.is_some_and(|name| *name != catalog.title) { format!("{}: {title}", catalog.title) } else { title }
}

/// The tabs of the shared pages.
pub fn tabs(site: &Site) -> Vec<(&'static str, Route, bool)> {
    let indexes = site.shared_pages().map_while(|route| match route {
        Route::Terms(facet) => Some((facet.info().plural, route, true)),
        _ => None,
    });
    indexes.collect()
}
