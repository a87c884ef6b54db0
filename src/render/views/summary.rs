//! A release or a series in brief, for the pages that list them.

use rustc_hash::FxHashSet;
use serde::Serialize;
use tera::Value;

use super::announcement::AnnouncementView;
use super::highlights::Highlight;
use super::sections::{flagged, notes_in};
use super::{Link, Site};
use crate::link::Catalog;
use crate::model::{Date, Kind, Role, Status};
use crate::render::paths::with_query;

#[derive(Serialize)]
struct ReleaseSummary<'a> {
    version: &'a str,
    label: &'a str,
    package: Option<&'a str>,
    name: Option<&'a str>,
    announcement: Option<AnnouncementView<'a>>,
    page: &'a str,
    date: Option<Date>,
    status: Status,
    series: Option<Link<'a>>,
    counts: Counts,
    support: Option<Support>,
    highlights: Vec<Highlight<'a>>,
    /// How many of its changes a release above it in the same list has too.
    repeats: usize,
}

#[derive(Serialize)]
struct Support {
    end_of_life: Date,
    /// Whether a release is newer than that day. Only the reader's browser knows today's date.
    has_ended: bool,
    /// The guide that starts from this release, or from the newest of this series.
    upgrade: String,
}

#[derive(Default, Serialize)]
pub struct Counts {
    pub changes: usize,
    pub action: usize,
    pub may_break: usize,
    pub security: usize,
    pub features: usize,
    pub fixes: usize,
    pub dependencies: usize,
}

/// What the releases higher up in a list have shown already.
#[derive(Default)]
struct Above {
    changes: FxHashSet<usize>,
    /// The texts of their highlights. A backport that was not recognized as one reads the same.
    texts: FxHashSet<String>,
}

#[derive(Serialize)]
pub struct SeriesSummary<'a> {
    name: String,
    page: &'a str,
    release_count: usize,
    newest: Option<Value>,
    support: Option<Support>,
    counts: Counts,
}

impl Counts {
    pub fn of(catalog: &Catalog, changes: impl IntoIterator<Item = usize>) -> Self {
        changes.into_iter().map(|change| &catalog.changes[change]).fold(Self::default(), |counts, change| Self {
            changes: counts.changes + 1,
            action: counts.action + usize::from(change.action_required),
            may_break: counts.may_break + usize::from(change.may_break.is_some()),
            security: counts.security + usize::from(change.is_security()),
            features: counts.features + usize::from(change.kind == Kind::Feature),
            fixes: counts.fixes + usize::from(change.kind == Kind::Fix),
            dependencies: 0,
        })
    }

    /// Dependencies have a count of their own, since there may be more of them than of all other changes.
    pub fn in_releases(catalog: &Catalog, changes: impl IntoIterator<Item = usize> + Clone) -> Self {
        let dependencies =
            changes.clone().into_iter().filter(|change| catalog.changes[*change].kind == Kind::Dependency).count();
        let all = Self::of(catalog, changes);
        Self { changes: all.changes - dependencies, dependencies, ..all }
    }
}

impl Site {
    /// The version with its package, where "unreleased" is in the site's language.
    pub(super) fn release_label(&self, index: usize) -> &str {
        let release = &self.catalog.releases[index];
        match release.label.strip_suffix("unreleased").filter(|_| release.series.is_none()) {
            Some(package) => self.shared.labels[index]
                .get_or_init(|| format!("{package}{}", self.theme.words.get("Unreleased").to_lowercase())),
            None => &release.label,
        }
    }

    pub(super) fn label_of_note(&self, note: usize) -> &str {
        self.release_label(self.catalog.notes[note].release)
    }

    pub(super) fn release_summary(&self, index: usize) -> Value {
        self.shared.summaries[index]
            .get_or_init(|| Value::from_serializable(&self.summarize(index, &mut Above::default())))
            .clone()
    }

    /// For a list in which a backport is a highlight of only the first release that has it.
    pub(super) fn summaries_without_repeats(&self, releases: &[usize]) -> Vec<Value> {
        let mut above = Above::default();
        let summary = |release: &usize| {
            let summary = Value::from_serializable(&self.summarize(*release, &mut above));
            above.changes.extend(self.catalog.changes_in(*release..*release + 1));
            summary
        };
        releases.iter().map(summary).collect()
    }

    fn support(&self, release: usize) -> Option<Support> {
        let release = &self.catalog.releases[release];
        let end_of_life = self.catalog.series[release.series?].end_of_life?;
        let package = release.content.package.as_deref().map(|name| ("package", name));
        let upgrade =
            with_query("upgrade.html", package.into_iter().chain([("from", release.content.version.as_str())]));
        // A date without a day stands for the end of its month.
        let last_day = Date { day: end_of_life.day.or(Some(31)), ..end_of_life };
        Some(Support { end_of_life, has_ended: Some(last_day) < self.shared.last_release_date, upgrade })
    }

    fn summarize(&self, index: usize, above: &mut Above) -> ReleaseSummary<'_> {
        let (catalog, release) = (&self.catalog, &self.catalog.releases[index]);
        let mut notes: Vec<usize> = catalog.first_notes(index).collect();
        let mut counts = Counts::in_releases(catalog, notes.iter().map(|note| catalog.notes[*note].change));
        notes.retain(|note| !above.changes.contains(&catalog.notes[*note].change));
        let is_whole = notes.len() == counts.changes + counts.dependencies;
        let repeats =
            counts.changes - notes.iter().filter(|note| catalog.change_of(**note).kind != Kind::Dependency).count();
        // The number of items under "Before you upgrade", where one change may stand twice.
        counts.action = notes_in(catalog, index, Role::Action).count() + flagged(catalog, index).len();
        ReleaseSummary {
            version: release.content.version.as_str(),
            label: if release.series.is_none() && release.content.package.is_none() {
                self.theme.words.get("Unreleased")
            } else {
                self.release_label(index)
            },
            package: release.content.package.as_deref(),
            name: self.release_name(index),
            announcement: self.announcement_view(index),
            page: &self.paths.releases[index],
            date: release.date,
            status: release.status,
            series: release.series.map(|series| self.paths.series_link(catalog, series)),
            support: self.support(index),
            repeats,
            counts,
            highlights: self.highlights(notes, is_whole, &mut above.texts),
        }
    }

    pub(super) fn series_summary(&self, index: usize) -> SeriesSummary<'_> {
        let (catalog, releases) = (&self.catalog, self.catalog.series[index].releases.clone());
        SeriesSummary {
            name: series_label(catalog, index),
            page: &self.paths.series[index],
            release_count: releases.len(),
            support: catalog.newest_of(releases.clone()).and_then(|release| self.support(release)),
            newest: catalog.newest_of(releases.clone()).map(|release| self.release_summary(release)),
            counts: Counts::in_releases(catalog, catalog.changes_in(releases)),
        }
    }
}

pub fn series_label(catalog: &Catalog, index: usize) -> String {
    let series = &catalog.series[index];
    catalog.packages[series.package]
        .name
        .as_ref()
        .map_or(series.name.clone(), |package| format!("{package} {}", series.name))
}

/// The version after the name of its package, or else of the project.
pub fn release_title(catalog: &Catalog, index: usize) -> String {
    let content = &catalog.releases[index].content;
    format!("{} {}", content.package.as_ref().unwrap_or(&catalog.title), content.version)
}
