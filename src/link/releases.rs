//! Orders the releases of all files, merges those met twice, and settles their dates and status.

use std::sync::Arc;

use super::merge::merge;
use super::tags::TagDates;
use super::{Catalog, LinkedRelease, Package, Series};
use crate::model::{Date, Diagnostic, Release, Result, Version, split_off_package};

pub fn collect(catalog: &mut Catalog) -> Result<()> {
    let read = super::forge::releases_of(&catalog.project, &catalog.title);
    let mut all: Vec<&Arc<Release>> = read.iter().collect();
    all.sort_by_key(|release| (&release.package, &release.version, !release.is_introduction));
    let tags = TagDates::of(&catalog.project, &catalog.title);
    for parts in all.chunk_by(|a, b| a.package == b.package && a.version == b.version) {
        let content = merge(parts, &mut catalog.warnings);
        let index = catalog.releases.len();
        if catalog.packages.last().is_none_or(|package| package.name != content.package) {
            let series = catalog.series.len();
            catalog.packages.push(Package {
                name: content.package.clone(),
                releases: index..index,
                series: series..series,
            });
        }
        let package = catalog.packages.len() - 1;
        let is_same_series =
            |last: &LinkedRelease| last.package == package && last.content.version.series() == content.version.series();
        if content.version.series().is_some() && !catalog.releases.last().is_some_and(is_same_series) {
            catalog.series.push(Series {
                package,
                name: series_name(&content.version),
                releases: index..index,
                end_of_life: None,
            });
        }
        let series = content.version.series().map(|_| catalog.series.len() - 1);
        series.into_iter().for_each(|series| catalog.series[series].releases.end = index + 1);
        (catalog.packages[package].releases.end, catalog.packages[package].series.end) =
            (index + 1, catalog.series.len());

        let first_note = catalog.releases.last().map_or(0, |last| last.notes.end);
        let notes = first_note..first_note + content.notes.len();
        let date = content.date.or_else(|| tags.date_of(&content));
        catalog.releases.push(LinkedRelease {
            label: match &content.package {
                Some(package) => format!("{package} {}", content.version),
                None => content.version.to_string(),
            },
            package,
            series,
            date,
            status: content.status,
            previous: None,
            notes,
            rank: index,
            descent: 0..0,
            content,
        });
    }
    for (key, facts) in &catalog.project.config.releases {
        let index = configured_release(catalog, key)?;
        let release = &mut catalog.releases[index];
        (release.date, release.status) = (facts.date.or(release.date), facts.status.unwrap_or(release.status));
    }
    order_in_time(catalog);
    Ok(())
}

/// The first two numbers as written, so that `2024.01.15` is in `2024.01`.
fn series_name(version: &Version) -> String {
    let text = version.as_str();
    let first = text.find(|c: char| !c.is_ascii_digit()).filter(|_| version.precision() > 1);
    let second = first.map_or(0, |joint| joint + 1);
    text[..text[second..].find(|c: char| !c.is_ascii_digit()).map_or(text.len(), |length| second + length)].to_owned()
}

/// The release that a key of the config's `[releases]` names.
pub fn configured_release(catalog: &Catalog, key: &toml::Spanned<String>) -> Result<usize> {
    let (package, version) = split_off_package(key.get_ref());
    Version::parse(version).and_then(|version| catalog.find_release(package, &version)).ok_or_else(|| {
        let hint =
            "name a release that the changelogs have, in quotes: [releases.\"1.2.0\"] or [releases.\"PACKAGE/1.2.0\"]";
        Diagnostic::new(format!("there is no release `{key}`"), hint).at(catalog.project.config.position_of(key))
    })
}

impl Catalog {
    pub fn find_release(&self, package: Option<&str>, version: &Version) -> Option<usize> {
        let in_order = self.releases.binary_search_by_key(&(package, version), |release| {
            (release.content.package.as_deref(), &release.content.version)
        });
        // Among numbered releases, one that is named by its day does not stand where its numbers would put it.
        let by_day = || {
            Date::parse_iso(version.as_str())?.day?;
            self.releases.iter().position(|LinkedRelease { content, .. }| {
                content.version.as_str() == version.as_str() && content.package.as_deref() == package
            })
        };
        in_order.ok().or_else(by_day)
    }
}

/// One package's releases go by version. Across packages only dates compare, and a release
/// without one stays just after the release below it.
fn order_in_time(catalog: &mut Catalog) {
    let mut keys = Vec::with_capacity(catalog.releases.len());
    for package in &catalog.packages {
        let mut latest = None;
        for index in package.releases.clone() {
            let release = &catalog.releases[index];
            latest = latest.max(release.date);
            keys.push((release.series.is_none(), latest, index));
        }
    }
    keys.sort_unstable();
    keys.into_iter().enumerate().for_each(|(rank, (.., index))| catalog.releases[index].rank = rank);
}
