//! A pull request's page, which answers "which releases have this?", and the index of all.

use serde::Serialize;
use tera::Value;

use super::cards::Appearance;
use super::note::TermLinks;
use super::pager::Pager;
use super::{Frame, Route, Site, charts, excerpt};
use crate::link::{Indexes, sorted_set};
use crate::model::{Date, Result};
use crate::render::cache::cached_by_key;
use crate::render::routes::PULLS_PER_PAGE;
use crate::render::theme::Html;

/// How many further authors, SIGs and so on a page lists. A tracking issue can have hundreds.
const MOST_TERMS: usize = 24;

#[derive(Serialize)]
struct Pull<'a> {
    url: Option<&'a str>,
    releases: Vec<DatedAppearance<'a>>,
    journey: Option<Html>,
    changes: Vec<Html>,
    more_terms: usize,
}

#[derive(Serialize)]
struct DatedAppearance<'a> {
    #[serde(flatten)]
    release: Appearance<'a>,
    date: Option<Date>,
    day: Option<String>,
}

pub fn show(frame: Frame, index: usize) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let pull = &catalog.pulls[index];
    let (own, first) = (catalog.by_change(&pull.notes), catalog.foremost(&pull.notes));
    let mut notes = catalog.one_per_release(own.iter().flat_map(|own| catalog.change_of(own[0]).notes.iter().copied()));
    // Where a release has the change under several numbers, link to the note that cites this one.
    for note in &mut notes {
        let release = catalog.release_of(*note);
        let first_own = pull.notes.get(pull.notes.partition_point(|own| *own < release.notes.start));
        *note = first_own.copied().filter(|own| release.notes.contains(own)).unwrap_or(*note);
    }
    let appearance = |note: &usize| {
        let date = catalog.release_of(*note).date;
        let is_own = catalog.notes[*note].pulls.contains(&index);
        let release = site.appearance(*note, if is_own { *note } else { first });
        DatedAppearance { release, date, day: date.map(|date| site.theme.words.date(date)) }
    };
    // A prerelease's note may name a SIG that the final one leaves out.
    let shown = sorted_set(own.iter().flat_map(|own| catalog.notes[catalog.foremost(own)].terms.iter().copied()));
    let mut further = sorted_set(pull.notes.iter().flat_map(|note| catalog.notes[*note].terms.iter().copied()));
    further.retain(|term| shown.binary_search(term).is_err());
    let more_terms = further.len().saturating_sub(MOST_TERMS);
    further.truncate(MOST_TERMS);
    let view = Pull {
        more_terms,
        releases: notes.iter().map(appearance).collect(),
        url: pull.url.as_deref(),
        journey: journey(site, &notes)?.map(Html),
        changes: own.iter().map(|own| site.card_among(own, &pull.label).map(Html)).collect::<Result<_>>()?,
    };
    frame.show_with("pr.html", &pull.label, &catalog.note(first).text, view, TermLinks(site, &further))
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
            release: site.label_of_note(note),
        }
    });

    let view = Pulls {
        prs: rows.collect(),
        total,
        pager: Pager::new(site, page, total.div_ceil(PULLS_PER_PAGE), Route::Pulls),
    };
    let words = &site.theme.words;
    let description =
        words.count("{count} pull requests in the release notes of {title}.", total, &[("title", &catalog.title)]);
    frame.show("prs.html", words.get("Pull requests"), &description, view)
}
