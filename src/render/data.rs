//! What the search and upgrade pages load.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde::{Serialize, Serializer};
use serde_json::json;
use tera::Value;

use super::Site;
use super::data_files::{Files, Literal, Sink};
use super::views::{self, Passage};
use crate::link::{Catalog, Change, Facet, Term};
use crate::model::{Kind, ReferenceKind, Result};
use crate::search::{self, Entry};

/// Few enough that ten results are a small download, and enough to keep the count of files down.
const CARDS_PER_FILE: usize = 24;

/// A path and its content.
pub type File = (String, Vec<u8>);

/// The values of each filter. Series and ranges of versions are made of releases.
pub type Facets<'a> = BTreeMap<&'static str, Vec<FacetValue<'a>>>;

pub struct FacetValue<'a> {
    pub key: &'a str,
    pub name: &'a str,
    /// Ascending.
    pub entries: Vec<usize>,
}

/// The entries of a search, by number: the changes, oldest first, and after them the passages.
pub trait Searched<'a>: Sync {
    fn count(&self) -> usize;
    fn change_count(&self) -> usize;
    fn entry(&self, number: usize) -> Entry<'a>;
    fn card(&self, number: usize) -> Result<Value>;
    fn facets(&self) -> Facets<'a>;
}

/// Those of one project.
pub struct Entries<'a> {
    pub site: &'a Site,
    passages: Vec<Passage<'a>>,
}

impl<'a> Entries<'a> {
    pub fn of(site: &'a Site) -> Self {
        Self { site, passages: views::passages(&site.catalog) }
    }

    fn passage(&self, number: usize) -> Option<&Passage<'a>> {
        self.passages.get(number.checked_sub(self.change_count())?)
    }
}

impl<'a> Searched<'a> for Entries<'a> {
    fn count(&self) -> usize {
        self.change_count() + self.passages.len()
    }

    fn change_count(&self) -> usize {
        self.site.catalog.changes.len()
    }

    fn entry(&self, number: usize) -> Entry<'a> {
        let catalog = &self.site.catalog;
        self.passage(number).map_or_else(|| change_entry(catalog, number), |passage| passage_entry(catalog, passage))
    }

    fn card(&self, number: usize) -> Result<Value> {
        self.passage(number).map_or_else(|| self.site.result(number), |passage| passage.card(self.site))
    }

    fn facets(&self) -> Facets<'a> {
        facets(self.site, &self.passages)
    }
}

/// `releases` writes the list of releases, and returns the name of its file.
pub fn write_search<'a>(all: &impl Searched<'a>, files: &Files, releases: impl Fn() -> Result<String>) -> Result<()> {
    let count = all.count();
    // The index comes first, so that the cards, which are kept, reuse the memory that it needs only for a moment.
    let search::Index { shards, spellings } = search::index(count, |number| all.entry(number));
    let (firsts, shards): (Vec<_>, Vec<_>) =
        files.add_all(shards.into_par_iter().map(|(first, lines)| (first, Literal(lines))))?;
    let spellings: BTreeMap<_, _> = files.add_all(spellings)?;
    let card_file = |first: usize| {
        let cards = (first..count.min(first + CARDS_PER_FILE)).map(|number| all.card(number).map(Literal));
        files.add(&cards.collect::<Result<Vec<_>>>()?)
    };
    let cards: Vec<String> =
        (0..count).into_par_iter().step_by(CARDS_PER_FILE).map(card_file).collect::<Result<_>>()?;
    let facets: BTreeMap<_, _> = files.add_all(all.facets())?;
    files.add_index(&json!({
        "count": count, "changes": all.change_count(), "firsts": firsts, "shards": shards.join(" "), "spellings": spellings,
        "cardsPerFile": CARDS_PER_FILE, "cards": cards.join(" "), "facets": facets, "releases": releases()?,
    }))
}

impl Serialize for FacetValue<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut encoded = String::new();
        search::encode(self.entries.iter().map(|entry| *entry as u32), &mut encoded);
        (self.key, self.name, encoded).serialize(serializer)
    }
}

impl Site {
    /// Hands each file to `sink` as soon as it is made. Its path is a hash of its content, and so not known before.
    pub fn write_data(&self, sink: &Sink) -> Result<()> {
        let files = Files::new(sink);
        if self.has_projects() {
            return self.write_shared_data(&files);
        }
        write_search(&Entries::of(self), &files, || super::guide::data::write(self, &files))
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

/// A package's release is found by the package's names too, after the notes that have them.
fn passage_entry<'a>(catalog: &'a Catalog, passage: &Passage<'a>) -> Entry<'a> {
    let mut entry = passage.entry();
    let package = passage.release().and_then(|release| catalog.releases[release].content.package.as_deref());
    if package.is_some() && !entry.names.is_empty() {
        entry.is_minor = entry.texts.is_empty();
        entry.texts.extend(package.into_iter().chain(catalog.published_name(package)));
    }
    entry
}

fn change_entry(catalog: &Catalog, number: usize) -> Entry<'_> {
    let change = &catalog.changes[number];
    let shown = catalog.note(change.shown);
    let mut entry = Entry { texts: vec![&shown.text], is_minor: change.kind == Kind::Dependency, ..Entry::default() };
    entry.texts.extend(shown.context.as_deref());
    entry.texts.extend(catalog.other_wordings(change).into_iter().map(|note| catalog.note(note).text.as_str()));
    entry.texts.extend(change.action_required.then_some("action required"));
    let terms = change.terms.iter().map(|term| &catalog.terms[*term]);
    let is_person = |term: &Term| term.facet == Facet::Author && !term.is_handle;
    entry
        .texts
        .extend(terms.filter(|term| term.facet.info().has_ids || is_person(term)).map(|term| term.name.as_str()));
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

fn facets<'a>(site: &'a Site, passages: &[Passage]) -> Facets<'a> {
    let (catalog, words) = (&site.catalog, &site.theme.words);
    let value = |key, name, entries| FacetValue { key, name, entries };
    let mut facets = Facets::new();
    for facet in Facet::ALL {
        let terms = catalog.terms[catalog.terms_of(facet)].iter();
        let values = terms.map(|term| value(&term.key, site.term_name(term), term.changes.clone()));
        facets.insert(facet.info().key, values.collect());
    }
    let changes_that = |holds: fn(&Change) -> bool| -> Vec<usize> {
        (0..catalog.changes.len()).filter(|change| holds(&catalog.changes[*change])).collect()
    };
    let required = value("required", words.get("Action required"), changes_that(|change| change.action_required));
    let may_break = value("may-break", words.get("May break"), changes_that(|change| change.may_break.is_some()));
    facets.insert("action", vec![required, may_break]);

    let mut of_releases: Vec<Vec<usize>> = (0..catalog.releases.len())
        .map(|release| catalog.first_notes(release).map(|note| catalog.notes[note].change).collect())
        .collect();
    for (number, passage) in passages.iter().enumerate() {
        passage.release().into_iter().for_each(|release| of_releases[release].push(catalog.changes.len() + number));
    }
    of_releases.iter_mut().for_each(|entries| entries.sort_unstable());
    facets.insert("release", of_releases.into_iter().map(|entries| value("", "", entries)).collect());
    facets
}
