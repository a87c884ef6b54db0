//! What the upgrade page loads. browser/upgrade/files.js describes the same shapes.
//!
//! Releases come in batches of whole series, and a batch has a file for each moment of need: the checklists first,
//! then the other lists, the names when the reader gives files, and the markdown when they copy. Of the two long
//! parts, dependencies and other changes, the cards are not among them, since the search has those.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use tera::Value;

use super::json::GuideLink;
use super::names_data::NamesWriter;
use super::snippets;
use crate::link::guide::{Announcement, GUIDE_PARTS, OutdatedWarning, OwnGuide, Window};
use crate::link::{Catalog, Indexes};
use crate::model::{Date, Result, Status, escape_markdown};
use crate::render::data_files::{Files, Literal};
use crate::render::{Site, views};

/// A batch ends with the series that takes it past this many notes. Smaller batches would mean more requests.
const NOTES_PER_BATCH: usize = 1000;

/// Writes the files, and returns the name of the one that lists the releases.
pub fn write(site: &Site, files: &Files) -> Result<String> {
    let catalog = &site.catalog;
    let writer = BatchWriter {
        site,
        files,
        drafts: catalog.outdated_warnings(),
        announcements: catalog.announcements(),
        own_guides: catalog.own_guides(),
        names: NamesWriter::new(site, files)?,
    };
    let batches = batches(catalog);
    let names: Vec<String> = batches.par_iter().map(|batch| writer.write(batch)).collect::<Result<_>>()?;
    let with_files =
        batches.into_iter().zip(&names).flat_map(|(batch, file)| batch.map(move |release| (release, file)));
    let mut releases: Vec<ListedRelease> = with_files.map(|(release, file)| listed(site, release, file)).collect();
    catalog.gaps().into_iter().for_each(|gap| releases[gap.next_release].gaps.push(gap.name));
    files.add(&releases)
}

fn batches(catalog: &Catalog) -> Vec<Range<usize>> {
    let mut batches: Vec<Range<usize>> = Vec::new();
    for (index, release) in catalog.releases.iter().enumerate() {
        let has_room = |batch: &&mut Range<usize>| {
            let (first, last) = (&catalog.releases[batch.start], &catalog.releases[batch.end - 1]);
            last.package == release.package
                && (last.series == release.series || last.notes.end - first.notes.start < NOTES_PER_BATCH)
        };
        match batches.last_mut().filter(has_room) {
            Some(batch) => batch.end += 1,
            None => batches.push(index..index + 1),
        }
    }
    batches
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ListedRelease<'a> {
    version: &'a str,
    key: String,
    package: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    published_name: Option<&'a str>,
    series: &'a str,
    rank: usize,
    status: Status,
    is_final: bool,
    is_milestone: bool,
    previous: Option<usize>,
    #[serde(skip_serializing_if = "Indexes::is_empty")]
    remarks_on: Indexes,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gaps: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end_of_life: Option<Date>,
    page: &'a str,
    batch: &'a str,
}

fn listed<'a>(site: &'a Site, index: usize, batch: &'a str) -> ListedRelease<'a> {
    let (catalog, release) = (&site.catalog, &site.catalog.releases[index]);
    let (series, package) = (release.series.map(|series| &catalog.series[series]), release.content.package.as_deref());
    ListedRelease {
        version: release.content.version.as_str(),
        key: release.content.version.canonical(),
        package: package.unwrap_or_default(),
        published_name: catalog
            .published_name(package)
            .filter(|_| index == catalog.packages[release.package].releases.start),
        series: series.map_or("", |series| &series.name),
        rank: release.rank,
        status: release.status,
        is_final: release.is_final(),
        is_milestone: catalog.is_milestone(index),
        previous: release.previous,
        remarks_on: catalog.remarks_on(index),
        gaps: vec![],
        end_of_life: series.and_then(|series| series.end_of_life),
        page: &site.paths.releases[index],
        batch,
    }
}

/// A note's number, its change's, its part, and what only few notes have.
#[derive(Serialize)]
struct Row<'a>(usize, usize, u8, #[serde(skip_serializing_if = "Option::is_none")] Option<Box<Details<'a>>>);

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Details<'a> {
    /// The other releases that say the same.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    also_in: Vec<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_security: bool,
    /// The anchor of a note that can be ticked.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    /// Without it, the page loads the search's card of the change.
    #[serde(skip_serializing_if = "Option::is_none")]
    card: Option<Literal<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draft: Option<OutdatedWarning>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ChecklistFile<'a> {
    rows: BTreeMap<usize, Vec<Row<'a>>>,
    leads: BTreeMap<usize, Value>,
    /// Each with its markdown.
    own_guides: Vec<(Window, GuideLink<'a>, String)>,
    rest: String,
    names: String,
    markdown: String,
}

#[derive(Serialize)]
struct RestFile<'a> {
    rows: BTreeMap<usize, Vec<Row<'a>>>,
    /// Each with its change, and whether it is of a toolchain.
    moves: BTreeMap<usize, Vec<(&'a crate::model::Move, usize, bool)>>,
    /// Each with its note's release, and its note.
    announcements: Vec<(Window, usize, Row<'a>)>,
}

#[derive(Serialize)]
struct MarkdownFile {
    product: String,
    /// Each text with the notes that have it.
    items: Vec<(Literal<String>, Indexes)>,
    leads: BTreeMap<usize, String>,
}

struct BatchWriter<'a> {
    site: &'a Site,
    files: &'a Files<'a>,
    drafts: FxHashMap<usize, OutdatedWarning>,
    announcements: Vec<Announcement<'a>>,
    own_guides: Vec<OwnGuide<'a>>,
    names: NamesWriter<'a>,
}

impl BatchWriter<'_> {
    /// Returns the name of the checklists' file, which names the others.
    fn write(&self, batch: &Range<usize>) -> Result<String> {
        let (site, catalog) = (self.site, &self.site.catalog);
        let (mut checklists, mut rest) = (BTreeMap::<_, Vec<Row>>::new(), BTreeMap::<_, Vec<Row>>::new());
        for release in batch.clone() {
            for note in catalog.first_notes(release) {
                let is_task = catalog.change_of(note).is_breaking();
                let rows = if is_task { &mut checklists } else { &mut rest };
                rows.entry(release).or_default().push(self.row(note, is_task)?);
            }
        }
        let due: Vec<&Announcement> =
            self.announcements.iter().filter(|due| batch.contains(&due.window.first)).collect();
        let announcements =
            due.iter().map(|due| Ok((due.window, catalog.notes[due.note].release, self.row(due.note, true)?)));
        let moves_in = |release| {
            let moves = catalog.moves_in(release).into_iter();
            (release, moves.map(|(step, note)| (step, catalog.notes[note].change, step.is_toolchain)).collect())
        };
        let rest = RestFile {
            rows: rest,
            moves: batch.clone().map(moves_in).collect(),
            announcements: announcements.collect::<Result<_>>()?,
        };
        let own_guides =
            self.own_guides.iter().filter(|own| own.window.first < batch.end && batch.start <= own.window.last);
        let has_lead = |release: &usize| catalog.releases[*release].content.lead().next().is_some();
        self.files.add(&ChecklistFile {
            rows: checklists,
            leads: batch
                .clone()
                .filter(has_lead)
                .map(|release| (release, views::lead(site, release, views::CARD_ROOT)))
                .collect(),
            own_guides: own_guides
                .map(|own| (own.window, GuideLink::of(catalog, &site.paths, own), snippets::own_guide(catalog, own)))
                .collect(),
            rest: self.files.add(&rest)?,
            names: self.names.write(batch, self.files)?,
            markdown: self.files.add_unsanitized(&markdown(catalog, batch, &due))?,
        })
    }

    fn row(&self, note: usize, is_task: bool) -> Result<Row<'_>> {
        let (site, catalog) = (self.site, &self.site.catalog);
        let (change, part) = (catalog.change_of(note), catalog.guide_part(note).place());
        // The search's card will do for any note with the same words and credit, since it lists all their releases.
        let looks = |note: usize| {
            let own = catalog.note(note);
            (own.wording, &own.context, &own.authors, &catalog.notes[note].pulls)
        };
        let release = catalog.notes[note].release;
        let also_in: Vec<usize> = catalog.releases_saying(note).filter(|other| *other != release).collect();
        // Warnings and the like are few and lie all over the search's files, so each would take a request of its own.
        let is_scattered = !GUIDE_PARTS[part].is_minor;
        // Most guides show the final release's note in place of its prerelease's.
        let is_its_final = |other: &usize| {
            catalog.releases[*other].is_final() && catalog.releases[*other].series == catalog.releases[release].series
        };
        let is_seldom_shown = !catalog.releases[release].is_final() && also_in.iter().any(is_its_final);
        let has_own_card = (is_scattered && !is_seldom_shown) || looks(note) != looks(change.shown);
        let details = Details {
            also_in,
            is_security: change.is_security(),
            id: is_task.then_some(&catalog.note(note).id),
            card: has_own_card.then(|| site.card_as_in(note).map(Literal)).transpose()?,
            draft: self.drafts.get(&note).copied(),
        };
        let has_details = is_task || has_own_card || details.is_security || !details.also_in.is_empty();
        Ok(Row(note, catalog.notes[note].change, part as u8, has_details.then(|| Box::new(details))))
    }
}

fn markdown(catalog: &Catalog, batch: &Range<usize>, due: &[&Announcement]) -> MarkdownFile {
    let mut items: Vec<(Literal<String>, Indexes)> = Vec::new();
    // A final release repeats the notes of its prereleases.
    let mut places = FxHashMap::default();
    let notes = batch.clone().flat_map(|release| catalog.first_notes(release));
    for index in notes.chain(due.iter().map(|due| due.note)) {
        let place = *places
            .entry((catalog.notes[index].change, &catalog.note(index).markdown, &catalog.note(index).context))
            .or_insert(items.len());
        if place == items.len() {
            items.push((Literal(snippets::item(catalog, index)), Indexes::new()));
        }
        items[place].1.push(index);
    }
    let leads = batch.clone().map(|release| (release, snippets::lead(catalog, release))).collect();
    MarkdownFile { product: escape_markdown(catalog.product_of(batch.start)), items, leads }
}
