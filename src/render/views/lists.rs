//! The pages that list releases, series, pull requests, and the changes of an author, SIG, kind, component or CVE.

use serde::Serialize;
use tera::Value;

use super::charts::{self, Bars, Timeline};
use super::home::{self, Picker};
use super::page::{self, SectionView};
use super::summary::{Counts, SeriesSummary};
use super::{Frame, Link, Route, Site, counted, excerpt, first_line, series_label};
use crate::link::Facet;
use crate::model::Result;
use crate::render::feeds::Feed;
use crate::render::paths;

pub const CHANGES_PER_PAGE: usize = 200;
pub const PULLS_PER_PAGE: usize = 500;

pub fn facet_name(facet: Facet) -> &'static str {
    match facet {
        Facet::Author => "Authors",
        Facet::Sig => "SIGs",
        Facet::Component => "Components",
        Facet::Cve => "CVEs",
        Facet::Kind => "Kinds",
    }
}

#[derive(Serialize)]
struct Pager {
    number: usize,
    count: usize,
    newer: Option<String>,
    older: Option<String>,
}

impl Pager {
    /// `page` counts from 0.
    fn new(site: &Site, page: usize, count: usize, route: impl Fn(usize) -> Route) -> Self {
        let path = |page| site.path(route(page));
        Self {
            number: page + 1,
            count,
            newer: page.checked_sub(1).map(path),
            older: (page + 1 < count).then(|| path(page + 1)),
        }
    }
}

fn feed_path(site: &Site, feed: Feed) -> Option<String> {
    site.has_feed(feed).then(|| site.path(Route::Feed(feed)))
}

#[derive(Serialize)]
struct Releases<'a> {
    packages: Vec<Link<'a>>,
    groups: Vec<ReleaseGroup>,
    picker: Option<Picker<'a>>,
    chart: Option<Bars<'a>>,
    about: Vec<About<'a>>,
}

#[derive(Serialize)]
struct ReleaseGroup {
    name: String,
    page: Option<String>,
    releases: Vec<Value>,
}

/// What a changelog says before its first release.
#[derive(Serialize)]
struct About<'a> {
    file: &'a str,
    sections: Vec<SectionView<'a>>,
}

pub fn releases(frame: Frame, package: Option<usize>) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let range = package.map_or(0..catalog.releases.len(), |package| catalog.packages[package].releases.clone());
    let indexes: Vec<usize> = range.clone().rev().collect();
    let mut groups: Vec<&[usize]> =
        indexes.chunk_by(|a, b| catalog.releases[*a].series == catalog.releases[*b].series).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(catalog.releases[group[0]].rank));
    let group = |releases: &[usize]| {
        let series = catalog.releases[releases[0]].series;
        let name = series.map_or("Next".into(), |series| series_label(catalog, series));
        ReleaseGroup {
            name,
            page: series.map(|series| site.paths.series[series].clone()),
            releases: releases.iter().map(|release| site.release_summary(*release)).collect(),
        }
    };
    let name = package.and_then(|package| catalog.packages[package].name.as_ref());
    let changelogs = catalog.project.documents.iter().filter(|document| {
        document.releases.first().is_some_and(|release| name.is_none() || release.package.as_ref() == name)
    });
    let about = changelogs.map(|document| About {
        file: &document.path,
        sections: page::sections(site, &document.prose, &frame.root, 3),
    });
    let view = Releases {
        packages: if package.is_none() { home::packages(site) } else { vec![] },
        groups: groups.into_iter().map(group).collect(),
        picker: package.and_then(|package| home::picker(site, package)),
        chart: package.and_then(|_| charts::bars(site, catalog.changes_in(range.clone()).into_iter())),
        about: about.filter(|about| !about.sections.is_empty()).collect(),
    };
    let description = format!("{} of {}.", counted(range.len(), "release"), name.unwrap_or(&catalog.title));
    frame.show("releases.html", name.map_or("Releases", String::as_str), &description, view)
}

#[derive(Serialize)]
struct AllSeries<'a> {
    series: Vec<SeriesSummary<'a>>,
}

pub fn all_series(frame: Frame) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let series = catalog
        .packages
        .iter()
        .flat_map(|package| package.series.clone().rev())
        .map(|series| site.series_summary(series));
    frame.show(
        "all-series.html",
        "Series",
        &format!("The {} release series of {}.", catalog.series.len(), catalog.title),
        AllSeries { series: series.collect() },
    )
}

#[derive(Serialize)]
struct Series<'a> {
    series: SeriesSummary<'a>,
    releases: Vec<Value>,
    timeline: Option<Timeline>,
    older: Option<Link<'a>>,
    newer: Option<Link<'a>>,
    feed: Option<String>,
}

pub fn series(frame: Frame, index: usize) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let series = &catalog.series[index];
    let neighbour = |other: usize| {
        catalog.packages[series.package].series.contains(&other).then(|| site.paths.series_link(catalog, other))
    };
    let view = Series {
        series: site.series_summary(index),
        releases: series.releases.clone().rev().map(|release| site.release_summary(release)).collect(),
        timeline: charts::timeline(site, series.releases.clone()),
        older: index.checked_sub(1).and_then(neighbour),
        newer: neighbour(index + 1),
        feed: feed_path(site, Feed::Series(index)),
    };
    let title = format!("{} series", series_label(catalog, index));
    frame.show(
        "series.html",
        &title,
        &format!("{} in the {title} of {}.", counted(series.releases.len(), "release"), catalog.title),
        view,
    )
}

#[derive(Serialize)]
struct Pulls<'a> {
    prs: Vec<PullRow<'a>>,
    total: usize,
    pager: Pager,
}

#[derive(Serialize)]
struct PullRow<'a> {
    name: &'a str,
    page: &'a str,
    text: String,
    release: &'a str,
}

pub fn pulls(frame: Frame, page: usize) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let (own, total) = (catalog.pulls.partition_point(|pull| pull.repo.is_none()), catalog.pulls.len());
    let rows = (0..own).rev().chain(own..total).skip(page * PULLS_PER_PAGE).take(PULLS_PER_PAGE).map(|index| {
        let pull = &catalog.pulls[index];
        let note =
            pull.notes.iter().copied().find(|note| catalog.release_of(*note).is_final()).unwrap_or(pull.notes[0]);
        PullRow {
            name: &pull.label,
            page: &site.paths.pulls[index],
            text: excerpt(&catalog.note(note).text, 120),
            release: &catalog.release_of(note).label,
        }
    });

    let view = Pulls {
        prs: rows.collect(),
        total,
        pager: Pager::new(site, page, total.div_ceil(PULLS_PER_PAGE), Route::Pulls),
    };
    frame.show(
        "prs.html",
        "Pull requests",
        &format!("{} in the release notes of {}.", counted(total, "pull request"), catalog.title),
        view,
    )
}

#[derive(Serialize)]
struct Terms<'a> {
    facet: &'static str,
    terms: Vec<TermRow<'a>>,
}

#[derive(Serialize)]
struct TermRow<'a> {
    name: &'a str,
    page: &'a str,
    count: usize,
    /// Of the largest count, in percent.
    share: usize,
    text: Option<String>,
}

pub fn terms(frame: Frame, facet: Facet) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let most = catalog.terms[catalog.terms_of(facet)].iter().map(|term| term.changes.len()).max().unwrap_or(1);
    let row = |index: usize| {
        let term = &catalog.terms[index];
        let telling = term
            .changes
            .iter()
            .map(|change| &catalog.changes[*change])
            .min_by_key(|change| change.kind)
            .filter(|_| facet == Facet::Cve);
        let text = telling.map(|change| {
            excerpt(
                first_line(&catalog.note(change.shown).text)
                    .trim_start_matches(&term.name)
                    .trim_start_matches([':', ' ']),
                140,
            )
        });
        TermRow {
            name: &term.name,
            page: &site.paths.terms[index],
            count: term.changes.len(),
            share: (100 * term.changes.len()).div_ceil(most),
            text,
        }
    };
    let mut terms: Vec<TermRow> = catalog.terms_of(facet).map(row).collect();
    match facet {
        Facet::Kind => {}
        Facet::Cve => terms.sort_by_key(|term| std::cmp::Reverse((term.name.get(..9), term.name.len(), term.name))),
        _ => terms.sort_by_key(|term| std::cmp::Reverse(term.count)),
    }
    let description = format!("{} in the release notes of {}.", facet_name(facet), catalog.title);
    frame.show("terms.html", facet_name(facet), &description, Terms { facet: paths::folder_of(facet), terms })
}

#[derive(Serialize)]
struct Term<'a> {
    facet: &'static str,
    facet_name: &'static str,
    search: Option<String>,
    url: Option<String>,
    feed: Option<String>,
    counts: Counts,
    chart: Option<Bars<'a>>,
    changes: Vec<&'a Value>,
    pager: Pager,
}

pub fn term(frame: Frame, index: usize, page: usize) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let term = &catalog.terms[index];
    let shown = term.changes.iter().rev().skip(page * CHANGES_PER_PAGE).take(CHANGES_PER_PAGE);
    let (title, url) = match term.facet {
        Facet::Author => (
            format!("@{}", term.name),
            catalog.repo.as_ref().map(|repo| format!("https://{}/{}", repo.host(), paths::encode(&term.name))),
        ),
        Facet::Sig => (format!("SIG {}", term.name), None),
        Facet::Cve => (term.name.clone(), Some(format!("https://www.cve.org/CVERecord?id={}", term.name))),
        Facet::Component | Facet::Kind => (term.name.clone(), None),
    };
    let view = Term {
        facet: paths::folder_of(term.facet),
        facet_name: facet_name(term.facet),
        search: (term.facet != Facet::Cve)
            .then(|| paths::with_query("search.html", [(paths::filter_of(term.facet), term.key.as_str())])),
        url,
        feed: (term.facet == Facet::Sig).then(|| feed_path(site, Feed::Sig(index))).flatten(),
        counts: Counts::of(catalog, term.changes.iter().copied()),
        chart: (page == 0 && term.facet != Facet::Cve && term.changes.len() > 2)
            .then(|| charts::bars(site, term.changes.iter().copied()))
            .flatten(),
        changes: shown.map(|change| site.card(*change)).collect::<Result<_>>()?,
        pager: Pager::new(site, page, term.changes.len().div_ceil(CHANGES_PER_PAGE), |page| Route::Term(index, page)),
    };
    frame.show(
        "term.html",
        &title,
        &format!("{title}: {} in {}.", counted(term.changes.len(), "change"), catalog.title),
        view,
    )
}
