//! Orders the releases of all files, merges those met twice, and settles their dates and status.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::merge::merge;
use super::numbering;
use super::tags::TagDates;
use super::{Catalog, LinkedRelease, Package, Series};
use crate::model::{Diagnostic, Release, Result, Status, UnreadLine, Version, split_off_package};

pub fn collect(catalog: &mut Catalog) -> Result<()> {
    let mut read = super::forge::releases_of(&catalog.project, &catalog.title);
    numbering::settle(&catalog.project, &mut read);
    let mut all: Vec<&Arc<Release>> = read.iter().collect();
    all.sort_by_key(|release| (&release.package, &release.version, !release.is_introduction));
    let tags = TagDates::of(&catalog.project, &catalog.title);
    for parts in all.chunk_by(|a, b| a.package == b.package && a.version == b.version) {
        let content = merge(&catalog.project, parts, &mut catalog.warnings);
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
        let written = content.version.as_written();
        if written != content.version {
            catalog.placed.entry(written).or_default().push(index);
        }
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
    let stated = read.iter().filter(|release| catalog.project.states_status(release));
    let stated = stated.map(|release| (&release.package, &release.version)).collect();
    mark_drafts(catalog, &tags, &stated);
    for (key, facts) in &catalog.project.config.releases {
        let index = configured_release(catalog, key)?;
        let release = &mut catalog.releases[index];
        (release.date, release.status) = (facts.date.or(release.date), facts.status.unwrap_or(release.status));
    }
    order_in_time(catalog);
    let lost = lost_releases(catalog, &tags);
    catalog.warnings.extend(lost);
    Ok(())
}

/// In a package that tags its releases, a version above the newest tag that has no date is still being written.
/// The `stated` ones have a status in their front matter.
fn mark_drafts(catalog: &mut Catalog, tags: &TagDates, stated: &BTreeSet<(&Option<String>, &Version)>) {
    /// More than this show that the project has stopped tagging.
    const MOST_DRAFTS: usize = 3;
    for package in catalog.packages.iter().filter(|_| catalog.project.git.problem.is_none()) {
        let Some(newest_tag) = tags.versions_of(package.name.as_deref()).last() else { continue };
        let releases = &mut catalog.releases[package.releases.clone()];
        let is_ahead = |release: &LinkedRelease| {
            release.date.is_none() && !release.content.is_imported && release.content.version.as_written() > *newest_tag
        };
        let first = releases.iter().rposition(|release| !is_ahead(release)).map_or(0, |last| last + 1);
        let (released, ahead) = releases.split_at_mut(first);
        let is_tagging = released.last().is_some_and(|last| tags.date_of(&last.content).is_some());
        let is_draft = |release: &&mut LinkedRelease| {
            matches!(release.status, Status::Final | Status::Prerelease)
                && !stated.contains(&(&release.content.package, &release.content.version))
        };
        let drafts: Vec<_> = ahead.iter_mut().filter(is_draft).collect();
        if is_tagging && drafts.len() <= MOST_DRAFTS {
            drafts.into_iter().for_each(|draft| draft.status = Status::Unreleased);
        }
    }
}

/// A warning for each line that no release was read from, though its shape or a git tag shows that it names one.
fn lost_releases(catalog: &Catalog, tags: &TagDates) -> Vec<Diagnostic> {
    let mut told = BTreeSet::new();
    let mut lines: Vec<_> = catalog.project.documents.iter().flat_map(|document| &document.unread).collect();
    lines.sort_by_key(|line| !line.is_like_heading);
    let warning = |line: &UnreadLine| {
        let (package, version) = (line.package.as_deref(), line.version.as_ref());
        let is_missing = version.is_none_or(|version| catalog.find_release(package, version).is_none());
        let is_first = told.insert((line.package.clone(), line.version.clone()));
        let message = match version.filter(|version| tags.has(package, version)) {
            Some(version) if is_missing && is_first => {
                format!("{version} has a git tag, but was not read as a release")
            }
            None if is_missing && line.is_like_heading => {
                "this looks like a release's heading, but was not read as one".into()
            }
            _ => return None,
        };
        Some(Diagnostic::new(message, line.hint).at(line.position.clone()))
    };
    lines.into_iter().filter_map(warning).collect()
}

/// The first two numbers as written, so that `2024.01.15` is in `2024.01`.
fn series_name(version: &Version) -> String {
    let text = version.as_str();
    let first = text.find(|c: char| !c.is_ascii_digit() && !":!".contains(c)).filter(|_| version.precision() > 1);
    let second = first.or_else(|| text.find([':', '!'])).map_or(0, |joint| joint + 1);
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
        let in_order = || {
            self.releases.binary_search_by_key(&(package, version), |release| {
                (release.content.package.as_deref(), &release.content.version)
            })
        };
        // A release that its file put in place, such as a day among numbers, is not where its text would sort.
        let is_it = |index: &&usize| self.releases[**index].content.package.as_deref() == package;
        let placed = self.placed.get(version).into_iter().flatten().filter(is_it);
        let spelt_alike =
            placed.max_by_key(|index| self.releases[**index].content.version.as_str() == version.as_str());
        spelt_alike.copied().or_else(|| in_order().ok())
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
