//! The pages that list releases and series.

use serde::Serialize;
use tera::Value;

use super::charts::{self, Bars, Timeline};
use super::home::{self, Picker};
use super::sections::{self, SectionView};
use super::summary::SeriesSummary;
use super::{Frame, Link, feed_path, series_label};
use crate::model::Result;
use crate::render::routes::Feed;

#[derive(Serialize)]
struct Releases<'a> {
    packages: Vec<Link<'a>>,
    groups: Vec<ReleaseGroup>,
    picker: Option<Picker<'a>>,
    chart: Option<Bars<'a>>,
    about: Vec<About<'a>>,
    feed: Option<String>,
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
    let (released, upcoming): (Vec<usize>, Vec<usize>) =
        range.clone().rev().partition(|release| catalog.releases[*release].series.is_some());
    let mut groups: Vec<&[usize]> =
        released.chunk_by(|a, b| catalog.releases[*a].series == catalog.releases[*b].series).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(catalog.releases[group[0]].rank));
    if !upcoming.is_empty() {
        groups.insert(0, &upcoming);
    }
    let group = |releases: &[usize]| {
        let series = catalog.releases[releases[0]].series;
        let name = series.map_or(site.theme.words.get("Next").into(), |series| series_label(catalog, series));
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
        sections: sections::of_prose(site, &document.prose, &frame.root, 3),
    });
    let view = Releases {
        packages: if package.is_none() { home::packages(site) } else { vec![] },
        groups: groups.into_iter().map(group).collect(),
        picker: package.and_then(|package| home::picker(site, package)),
        chart: package.and_then(|_| charts::bars(site, catalog.changes_in(range.clone()).into_iter())),
        feed: package.and_then(|package| feed_path(site, Feed::Package(package))),
        about: about.filter(|about| !about.sections.is_empty()).collect(),
    };
    let words = &site.theme.words;
    let description =
        words.count("{count} releases of {title}.", released.len(), &[("title", name.unwrap_or(&catalog.title))]);
    frame.show("releases.html", name.map_or(words.get("Releases"), String::as_str), &description, view)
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
    let words = &site.theme.words;
    let description =
        words.count("{count} release series of {title}.", catalog.series.len(), &[("title", &catalog.title)]);
    frame.show("all-series.html", words.get("Series"), &description, AllSeries { series: series.collect() })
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
    let (words, name) = (&site.theme.words, series_label(catalog, index));
    let values = [("series", name.as_str()), ("title", &catalog.title)];
    let description =
        words.count("{count} releases in the {series} series of {title}.", series.releases.len(), &values);
    frame.show("series.html", &words.format("{series} series", &values), &description, view)
}
