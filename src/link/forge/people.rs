//! Which name belongs to which handle, so that someone known by both is one author.

use std::collections::BTreeMap;

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::records::{committers_of_hashes, committers_of_pull, own_pulls, record_of};
use crate::link::Catalog;
use crate::model::{Author, Person, words};

/// The score from which a name and a handle are one person. A forge's record scores this much at once. A note that
/// credits the handle, for a commit made under the name, scores 1.
const CONVINCING: usize = 3;

pub struct People {
    /// By name in lower case.
    handles: FxHashMap<String, CompactString>,
}

/// By name and then by handle, both in lower case: the pair's score, and the handle as written.
#[derive(Default)]
struct Scores(FxHashMap<String, BTreeMap<String, (usize, CompactString)>>);

impl Scores {
    fn add(&mut self, name: Option<&str>, handle: Option<&str>, score: usize) {
        let (Some(name), Some(handle)) = (name, handle) else { return };
        let handles = self.0.entry(name.to_lowercase()).or_default();
        handles.entry(handle.to_lowercase()).or_insert((0, handle.into())).0 += score;
    }
}

impl People {
    pub fn of(catalog: &Catalog) -> Self {
        let facts = &catalog.project.forge;
        let mut scores = Scores::default();
        let accounts = facts.pulls.values().flatten().filter_map(|record| record.author.as_ref());
        for person in facts.history.people.iter().chain(accounts) {
            scores.add(person.name.as_deref(), person.handle.as_deref(), CONVINCING);
        }
        for pull in catalog.pulls.iter() {
            let handle = record_of(catalog, pull).and_then(|record| record.author.as_ref()?.handle.as_deref());
            scores.add(sole_name(committers_of_pull(catalog, pull)), handle, CONVINCING);
        }
        // A note's handle may be that of whoever reported the fault, so one such note is not enough.
        let mut seen = FxHashSet::default();
        for (index, note) in catalog.read_notes().enumerate() {
            let mut handles = note.authors.iter().filter(|author| author.is_handle);
            let (Some(Author { name: handle, .. }), None) = (handles.next(), handles.next()) else { continue };
            let committers = own_pulls(catalog, index).flat_map(|pull| committers_of_pull(catalog, pull));
            let committer = sole_name(committers.chain(committers_of_hashes(catalog, note)));
            // A backport repeats a note, and is no further evidence.
            let is_repeat = !seen.insert((handle, note.wording));
            if let Some(name) = committer.filter(|_| !is_repeat) {
                scores.add(Some(name), Some(handle), if are_alike(name, handle) { CONVINCING } else { 1 });
            }
            let written = note.authors.iter().filter(|author| !author.is_handle).map(|author| author.name.as_str());
            for name in written.chain(note.credit.as_deref()).filter(|name| are_alike(name, handle)) {
                scores.add(Some(name), Some(handle), CONVINCING);
            }
        }
        // Two people may share a name. So a handle gets the name only with over two thirds of the name's total score.
        let settled = scores.0.into_iter().filter_map(|(name, handles)| {
            let total: usize = handles.values().map(|(score, _)| score).sum();
            let (score, handle) = handles.into_values().max()?;
            (score >= CONVINCING && 3 * score > 2 * total).then_some((name, handle))
        });
        Self { handles: settled.collect() }
    }

    /// Each person once, by handle where one is known.
    pub fn credit(&self, people: Vec<&Person>) -> Vec<Author> {
        let as_author = |person: &Person| {
            let name = person.handle.clone().or_else(|| person.name.clone())?;
            Some(Author { name, is_handle: person.handle.is_some() })
        };
        self.by_handle(&people.into_iter().filter_map(as_author).collect::<Vec<_>>())
    }

    /// Replaces each name by its handle where that is known, and drops repeats.
    pub fn by_handle(&self, authors: &[Author]) -> Vec<Author> {
        let mut distinct: Vec<Author> = Vec::new();
        for author in authors {
            let handle = (!author.is_handle).then(|| self.handles.get(author.name.to_lowercase().as_str())).flatten();
            let author = handle.map_or(author.clone(), |handle| Author { name: handle.clone(), is_handle: true });
            if !distinct.iter().any(|known| known.name.eq_ignore_ascii_case(&author.name)) {
                distinct.push(author);
            }
        }
        distinct
    }
}

fn sole_name<'a>(mut people: impl Iterator<Item = &'a Person>) -> Option<&'a str> {
    let first = people.next()?;
    first.name.as_deref().filter(|_| people.all(|other| other.name == first.name))
}

/// Whether the handle is made of the name, as `aquill`, `adaq` and `ada-q` are of Ada Quill, and `adam` is not.
fn are_alike(name: &str, handle: &str) -> bool {
    let (name, handle) = (name.to_lowercase(), handle.to_lowercase());
    let letters: String = handle.chars().filter(|c| c.is_alphabetic()).collect();
    let (Some(first), Some(last)) = (words(&name).next(), words(&name).next_back()) else { return false };
    let is_shortened = letters.strip_prefix(first).is_some_and(|rest| last.starts_with(rest));
    is_shortened || (last.chars().count() > 3 && letters.contains(last))
}
