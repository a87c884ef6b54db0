//! What the search and upgrade pages load.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde_json::json;

use super::Site;
use super::data_files::{Files, Literal, Sink};
use super::views::{self, Passage};
use crate::link::{Catalog, Change, Facet};
use crate::model::{Kind, ReferenceKind, Result};
use crate::search::{self, Entry};

/// Few enough that ten results are a small download, and enough to keep the count of files down.
const CARDS_PER_FILE: usize = 24;

/// A path and its content.
pub type File = (String, Vec<u8>);

impl Site {
    /// Hands each file to `sink` as soon as it is made. Its path is a hash of its content, and so not known before.
    pub fn write_data(&self, sink: &Sink) -> Result<()> {
        let (catalog, files) = (&self.catalog, Files::new(sink));
        // The entries of the search are the changes, and after them the passages.
        let passages = views::passages(catalog);
        let count = catalog.changes.len() + passages.len();
        let passage = |number: usize| number.checked_sub(catalog.changes.len()).map(|index| &passages[index]);
        let entry = |number| passage(number).map_or_else(|| change_entry(catalog, number), Passage::entry);
        // The index comes first, so that the cards, which are kept, reuse the memory that it needs only for a moment.
        let search::Index { shards, spellings } = search::index(count, entry);
        let (firsts, shards): (Vec<_>, Vec<_>) =
            files.add_all(shards.into_par_iter().map(|(first, lines)| (first, Literal(lines))))?;
        let spellings: BTreeMap<_, _> = files.add_all(spellings)?;
        let card = |number| passage(number).map_or_else(|| self.result(number), |passage| passage.card(self));
        let card_file = |first: usize| {
            files.add(
                &(first..count.min(first + CARDS_PER_FILE))
                    .map(|number| card(number).map(Literal))
                    .collect::<Result<Vec<_>>>()?,
            )
        };
        let cards: Vec<String> =
            (0..count).into_par_iter().step_by(CARDS_PER_FILE).map(card_file).collect::<Result<_>>()?;
        let facets: BTreeMap<_, _> = files.add_all(facets(self, &passages))?;
        let index = json!({
            "count": count, "changes": catalog.changes.len(), "firsts": firsts, "shards": shards.join(" "), "spellings": spellings,
            "cardsPerFile": CARDS_PER_FILE, "cards": cards.join(" "), "facets": facets,
            "releases": super::guide::data::write(self, &files)?,
        });
        files.add_index(&index)
    }

    /// All the files, in the order of their paths.
    pub(super) fn gather_data(&self) -> Result<Vec<File>> {
        let files = Mutex::new(BTreeMap::new());
        self.write_data(&|path, bytes| {
            files.lock().unwrap_or_else(PoisonError::into_inner).insert(path, bytes.to_vec());
            Ok(())
        })?;
        Ok(files.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().collect())
    }
}

fn change_entry(catalog: &Catalog, number: usize) -> Entry<'_> {
    let change = &catalog.changes[number];
    let shown = catalog.note(change.shown);
    let mut entry = Entry { texts: vec![&shown.text], is_minor: change.kind == Kind::Dependency, ..Entry::default() };
    entry.texts.extend(shown.context.as_deref());
    entry.texts.extend(catalog.other_wordings(change).into_iter().map(|note| catalog.note(note).text.as_str()));
    entry.texts.extend(change.action_required.then_some("action required"));
    let terms = change.terms.iter().map(|term| &catalog.terms[*term]);
    entry.texts.extend(terms.filter(|term| term.facet.info().has_ids).map(|term| term.name.as_str()));
    let references = change.notes.iter().flat_map(|note| &catalog.note(*note).references);
    // A query cuts a hash to the same seven digits.
    entry.texts.extend(
        references.filter(|other| other.kind == ReferenceKind::Commit).filter_map(|commit| commit.label.get(..7)),
    );
    entry.numbers = catalog.pulls_of(change).into_iter().map(|pull| catalog.pulls[pull].number).collect();
    entry.authors =
        catalog.only(Facet::Author, &change.terms).map(|author| catalog.terms[author].key.as_str()).collect();
    entry
}

/// For each filter, its values as `[key, name, entries]`. Series and ranges of versions are made of releases.
fn facets(site: &Site, passages: &[Passage]) -> Vec<(&'static str, serde_json::Value)> {
    let (catalog, words) = (&site.catalog, &site.theme.words);
    let value = |key: &str, name: &str, entries: &[usize]| {
        let mut encoded = String::new();
        search::encode(entries.iter().map(|entry| *entry as u32), &mut encoded);
        json!([key, name, encoded])
    };
    let mut facets: Vec<(&str, serde_json::Value)> = Vec::new();
    for facet in Facet::ALL {
        let terms = catalog.terms[catalog.terms_of(facet)].iter();
        facets.push((
            facet.info().key,
            terms.map(|term| value(&term.key, site.term_name(term), &term.changes)).collect(),
        ));
    }
    let changes_that = |holds: fn(&Change) -> bool| -> Vec<usize> {
        (0..catalog.changes.len()).filter(|change| holds(&catalog.changes[*change])).collect()
    };
    let required = value("required", words.get("Action required"), &changes_that(|change| change.action_required));
    let may_break = value("may-break", words.get("May break"), &changes_that(|change| change.may_break.is_some()));
    facets.push(("action", json!([required, may_break])));

    let mut of_releases: Vec<Vec<usize>> = (0..catalog.releases.len())
        .map(|release| catalog.first_notes(release).map(|note| catalog.notes[note].change).collect())
        .collect();
    for (number, passage) in passages.iter().enumerate() {
        passage.release().into_iter().for_each(|release| of_releases[release].push(catalog.changes.len() + number));
    }
    of_releases.iter_mut().for_each(|entries| entries.sort_unstable());
    facets.push(("release", of_releases.iter().map(|entries| value("", "", entries)).collect()));
    facets
}
