//! A release or a series in brief, for the pages that list them.

use rustc_hash::FxHashSet;
use serde::Serialize;
use tera::Value;

use super::sections::{flagged, notes_in};
use super::{Link, Site, excerpt, first_line};
use crate::link::{Catalog, Group};
use crate::model::{Date, Kind, Role, Status};

const HIGHLIGHTS: usize = 3;
const LONGEST_HIGHLIGHT: usize = 160;

#[derive(Serialize)]
struct ReleaseSummary<'a> {
    version: &'a str,
    label: String,
    name: Option<&'a str>,
    page: &'a str,
    date: Option<Date>,
    status: Status,
    series: Option<Link<'a>>,
    counts: Counts,
    support: Option<Support>,
    highlights: Vec<Highlight>,
    /// How many of its changes a release above it in the same list has too.
    repeats: usize,
}

#[derive(Serialize)]
struct Support {
    end_of_life: Date,
    /// Whether a release is newer than that day. Only the reader's browser knows today's date.
    has_ended: bool,
}

#[derive(Default, Serialize)]
pub struct Counts {
    pub changes: usize,
    pub action: usize,
    pub may_break: usize,
    pub security: usize,
    pub features: usize,
    pub fixes: usize,
}

#[derive(Serialize)]
struct Highlight {
    text: String,
    page: String,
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
        })
    }
}

impl Site {
    pub(super) fn release_summary(&self, index: usize) -> Value {
        self.shared.summaries[index]
            .get_or_init(|| Value::from_serializable(&self.summarize(index, &FxHashSet::default())))
            .clone()
    }

    /// For a list in which a backport is a highlight of only the first release that has it.
    pub(super) fn summaries_without_repeats(&self, releases: &[usize]) -> Vec<Value> {
        let mut above = FxHashSet::default();
        let summary = |release: &usize| {
            let summary = Value::from_serializable(&self.summarize(*release, &above));
            above.extend(self.catalog.changes_in(*release..*release + 1));
            summary
        };
        releases.iter().map(summary).collect()
    }

    fn support(&self, series: usize) -> Option<Support> {
        let end_of_life = self.catalog.series[series].end_of_life?;
        // A date without a day stands for the end of its month.
        let last_day = Date { day: end_of_life.day.or(Some(31)), ..end_of_life };
        Some(Support { end_of_life, has_ended: Some(last_day) < self.shared.last_release_date })
    }

    fn summarize(&self, index: usize, above: &FxHashSet<usize>) -> ReleaseSummary<'_> {
        let (catalog, release) = (&self.catalog, &self.catalog.releases[index]);
        let mut notes: Vec<usize> = catalog.first_notes(index).collect();
        let mut counts = Counts::of(catalog, notes.iter().map(|note| catalog.notes[*note].change));
        notes.retain(|note| !above.contains(&catalog.notes[*note].change));
        let repeats = counts.changes - notes.len();
        // What is left of a backport release is often only its dependencies, which are no highlights.
        notes.retain(|note| repeats == 0 || catalog.change_of(*note).kind != Kind::Dependency);
        // The number of items under "Before you upgrade", where one change may stand twice.
        counts.action = notes_in(catalog, index, Role::Action).count() + flagged(catalog, index).len();
        notes.sort_by_key(|note| {
            let change = catalog.change_of(*note);
            (
                change.group() > Group::Security || change.kind == Kind::Dependency,
                change.kind != Kind::Feature,
                change.kind == Kind::Dependency,
                change.kind.is_routine(),
            )
        });
        let highlight = |note: &usize| {
            let note = catalog.note(*note);
            Highlight {
                text: excerpt(first_line(&note.text), LONGEST_HIGHLIGHT),
                page: self.paths.in_release(index, &note.id),
            }
        };
        ReleaseSummary {
            version: release.content.version.as_str(),
            label: if release.series.is_none() && release.content.package.is_none() {
                self.theme.words.get("Unreleased").into()
            } else {
                release.label.clone()
            },
            name: release.content.name.as_deref(),
            page: &self.paths.releases[index],
            date: release.date,
            status: release.status,
            series: release.series.map(|series| self.paths.series_link(catalog, series)),
            support: release.series.and_then(|series| self.support(series)),
            repeats,
            counts,
            highlights: notes.iter().take(HIGHLIGHTS).map(highlight).collect(),
        }
    }

    pub(super) fn series_summary(&self, index: usize) -> SeriesSummary<'_> {
        let (catalog, releases) = (&self.catalog, self.catalog.series[index].releases.clone());
        SeriesSummary {
            name: series_label(catalog, index),
            page: &self.paths.series[index],
            release_count: releases.len(),
            support: self.support(index),
            newest: catalog.newest_of(releases.clone()).map(|release| self.release_summary(release)),
            counts: Counts::of(catalog, catalog.changes_in(releases)),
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
