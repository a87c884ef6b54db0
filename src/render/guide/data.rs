//! What the upgrade page loads.

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use tera::Value;

use crate::model::Result;
use crate::render::data::Files;
use crate::render::{Site, views};

/// Writes the files, and returns the name of the one that lists the releases.
pub fn write(site: &Site, files: &Files) -> Result<String> {
    let release_file = |release| files.add(&rows(site, release)?);
    let releases: Vec<String> =
        (0..site.catalog.releases.len()).into_par_iter().map(release_file).collect::<Result<_>>()?;
    files.add(&release_list(site, &releases))
}

/// A release's part in an upgrade.
#[derive(Serialize)]
struct ReleaseRows {
    lead: Value,
    /// For each change: its number, its group, the releases that stand in for it, and its card.
    rows: Vec<(usize, u8, Vec<usize>, Value)>,
}

fn rows(site: &Site, release: usize) -> Result<ReleaseRows> {
    let catalog = &site.catalog;
    let row = |note: usize| {
        Ok((
            catalog.notes[note].change,
            catalog.change_of(note).group() as u8,
            catalog.stand_ins(note).collect(),
            site.card_as_in(note)?,
        ))
    };
    Ok(ReleaseRows {
        lead: views::lead(site, release, views::CARD_ROOT),
        rows: catalog.first_notes(release).map(row).collect::<Result<_>>()?,
    })
}

fn release_list(site: &Site, files: &[String]) -> serde_json::Value {
    let catalog = &site.catalog;
    let describe = |(index, release): (usize, &crate::link::LinkedRelease)| {
        json!({
            "version": release.content.version.as_str(), "package": release.content.package.as_deref().unwrap_or_default(),
            "series": release.series.map_or("", |series| &catalog.series[series].name), "status": release.status,
            "isFinal": release.is_final(), "isMilestone": catalog.is_milestone(index), "previous": release.previous,
            "hasAction": release.notes.clone().any(|note| catalog.change_of(note).action_required),
            "remarksOn": catalog.remarks_on(index), "page": site.paths.releases[index], "file": files[index],
        })
    };
    catalog.releases.iter().enumerate().map(describe).collect()
}
