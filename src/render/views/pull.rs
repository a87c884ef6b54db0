//! A pull request's page, which answers "which releases have this?".

use serde::Serialize;
use tera::Value;

use super::cards::{self, BlankLink};
use super::shared::cached_by_key;
use super::{Frame, Site, charts};
use crate::link::{Indexes, sorted_set};
use crate::model::Result;
use crate::render::form::Blank;

#[derive(Hash, Serialize)]
struct Pull {
    url: Option<Blank>,
    releases: Vec<Carrier>,
    journey: Option<Blank>,
    changes: Vec<Blank>,
}

#[derive(Hash, Serialize)]
struct Carrier {
    #[serde(flatten)]
    release: cards::Carrier,
    date: Option<Blank>,
    /// The numbers that the change has there, where this one is not among them.
    other_prs: Vec<BlankLink>,
}

pub fn show(frame: Frame, index: usize) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let pull = &catalog.pulls[index];
    let changes = sorted_set(pull.notes.iter().map(|note| catalog.notes[*note].change));
    let notes = catalog.carriers(changes.iter().flat_map(|change| catalog.changes[*change].notes.iter().copied()));
    let mut form = site.theme.form("pr.html");
    let carrier = |note: &usize| {
        let pulls = &catalog.notes[*note].pulls;
        let others = pulls.iter().filter(|_| !pulls.contains(&index));
        Carrier {
            release: site.carrier(&mut form, *note),
            date: catalog.release_of(*note).date.map(|date| form.text(&date.to_string())),
            other_prs: others.map(|other| site.pull_link(&mut form, *other)).collect(),
        }
    };
    let view = Pull {
        releases: notes.iter().map(carrier).collect(),
        url: pull.url.as_deref().map(|url| form.text(url)),
        journey: journey(site, &notes)?.map(|picture| form.piece(&picture)),
        changes: changes.iter().map(|change| Ok(form.piece(site.card(*change)?))).collect::<Result<_>>()?,
    };
    let common = frame.common(&mut form, &pull.label, &catalog.note(catalog.changes[changes[0]].shown).text)?;
    form.write(&(common, view), frame.out)
}

/// The picture of a change's way through the releases of `notes`. One release is no picture.
fn journey(site: &Site, notes: &[usize]) -> Result<Option<Value>> {
    if notes.len() < 2 {
        return Ok(None);
    }
    let releases = sorted_set(notes.iter().map(|note| site.catalog.notes[*note].release));
    let draw = |releases: &Indexes| site.theme.fragment("journey.html", &charts::journey(site, releases));
    cached_by_key(&site.shared.journeys, releases, draw).map(Some)
}
