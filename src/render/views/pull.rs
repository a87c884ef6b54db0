//! A pull request's page, which answers "which releases have this?", and the index of all.

use serde::Serialize;
use tera::Value;

use super::cards::{self, BlankLink};
use super::pager::Pager;
use super::{Frame, Route, Site, charts, counted, excerpt};
use crate::link::{Indexes, sorted_set};
use crate::model::Result;
use crate::render::cache::cached_by_key;
use crate::render::form::Blank;

pub const PULLS_PER_PAGE: usize = 500;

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

pub fn index(frame: Frame, page: usize) -> Result<()> {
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
