//! A release or a series in brief, for the pages that list them.

use serde::Serialize;
use tera::Value;

use super::{Link, Site, excerpt, first_line};
use crate::link::{Catalog, Group};
use crate::model::{Date, Kind, Status};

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
    highlights: Vec<Highlight>,
}

#[derive(Default, Serialize)]
pub struct Counts {
    pub changes: usize,
    pub action: usize,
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
    counts: Counts,
}

impl Counts {
    pub fn of(catalog: &Catalog, changes: impl IntoIterator<Item = usize>) -> Self {
        changes.into_iter().map(|change| &catalog.changes[change]).fold(Self::default(), |counts, change| Self {
            changes: counts.changes + 1,
            action: counts.action + usize::from(change.action_required),
            security: counts.security + usize::from(change.is_security()),
            features: counts.features + usize::from(change.kind == Kind::Feature),
            fixes: counts.fixes + usize::from(change.kind == Kind::Fix),
        })
    }
}

impl Site {
    pub(super) fn release_summary(&self, index: usize) -> Value {
        self.shared.summaries[index].get_or_init(|| Value::from_serializable(&self.summarize(index))).clone()
    }

    fn summarize(&self, index: usize) -> ReleaseSummary<'_> {
        let (catalog, release) = (&self.catalog, &self.catalog.releases[index]);
        let mut notes: Vec<usize> = catalog.first_notes(index).collect();
        let counts = Counts::of(catalog, notes.iter().map(|note| catalog.notes[*note].change));
        notes.sort_by_key(|note| {
            let change = catalog.change_of(*note);
            (
                change.group() > Group::Security || change.kind == Kind::Dependency,
                change.kind != Kind::Feature,
                change.kind == Kind::Dependency,
                change.kind >= Kind::Documentation,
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
                "Unreleased".into()
            } else {
                release.label.clone()
            },
            name: release.content.name.as_deref(),
            page: &self.paths.releases[index],
            date: release.date,
            status: release.status,
            series: release.series.map(|series| self.paths.series_link(catalog, series)),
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
