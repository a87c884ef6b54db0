//! A pull request's page, which answers "which releases have this?".

use serde::Serialize;
use tera::Value;

use super::Frame;
use super::cards::OwnedLink;

use crate::link::sorted_set;
use crate::model::{Date, Result, Status};

#[derive(Serialize)]
struct Pull<'a> {
    url: Option<&'a str>,
    releases: Vec<Carrier<'a>>,
    journey: Option<Value>,
    changes: Vec<Value>,
}

#[derive(Serialize)]
struct Carrier<'a> {
    name: String,
    page: String,
    date: Option<Date>,
    status: Status,
    /// The numbers that the change has there, where this one is not among them.
    other_prs: Vec<OwnedLink<'a>>,
}

pub fn show(frame: Frame, index: usize) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let pull = &catalog.pulls[index];
    let changes = sorted_set(pull.notes.iter().map(|note| catalog.notes[*note].change));
    let notes = catalog.carriers(changes.iter().flat_map(|change| catalog.changes[*change].notes.iter().copied()));
    let carrier = |note: &usize| {
        let (release, links) = (catalog.release_of(*note), &catalog.notes[*note]);
        let others = links.pulls.iter().filter(|_| !links.pulls.contains(&index));
        let page = site.paths.in_release(links.release, &catalog.note(*note).id);
        Carrier {
            name: release.label(),
            page,
            date: release.date,
            status: release.status,
            other_prs: others.map(|other| site.pull_link(*other)).collect(),
        }
    };
    let view = Pull {
        url: pull.url.as_deref(),
        releases: notes.iter().map(carrier).collect(),
        journey: site.journey(notes.iter().map(|note| catalog.notes[*note].release).collect())?,
        changes: changes.iter().map(|change| site.card(*change)).collect::<Result<_>>()?,
    };
    frame.show("pr.html", &pull.label, &catalog.note(catalog.changes[changes[0]].shown).text, view)
}
