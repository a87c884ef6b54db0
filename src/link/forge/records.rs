//! Looks up a note's pull requests and commits in the saved pull requests and in git's history.

use crate::link::{Catalog, Pull};
use crate::model::{Note, Person, PullNumber, PullRecord, ReferenceKind};

/// The pull requests that made the note's change, and not those that it only mentions, as in "undo #7".
pub fn own_pulls(catalog: &Catalog, note: usize) -> impl Iterator<Item = &Pull> {
    let is_attributed = catalog.note(note).is_attributed;
    let pulls = catalog.notes[note].pulls.iter().map(|pull| &catalog.pulls[*pull]);
    pulls.filter(move |_| is_attributed)
}

fn number_of(pull: &Pull) -> PullNumber {
    PullNumber { number: pull.number, is_merge_request: pull.label.contains('!') }
}

/// A record that names no repository is of the project's own. Where that is unknown, so are records that all name one
/// repository, unless a note cites it as another.
pub fn record_of<'a>(catalog: &'a Catalog, pull: &Pull) -> Option<&'a PullRecord> {
    let own = catalog.repo.as_ref();
    let is_taken_for_own = |saved: &String| {
        let is_cited =
            |repo: &str| catalog.pulls.binary_search_by_key(&Some(repo), |pull| pull.repo.as_deref()).is_ok();
        let path = saved.split_once('/').map_or("", |(_, path)| path);
        catalog.project.forge.sole_repo.as_ref() == Some(saved) && !is_cited(path) && !is_cited(saved)
    };
    let is_same_repo = |record: &&PullRecord| match (&record.repo, &pull.repo) {
        (None, cited) => cited.is_none(),
        (Some(saved), None) => own.map_or_else(|| is_taken_for_own(saved), |own| own.key == *saved),
        (Some(saved), Some(cited)) => saved == cited || saved.split_once('/').is_some_and(|(_, path)| path == cited),
    };
    catalog.project.forge.pulls.get(&number_of(pull))?.iter().rfind(is_same_repo)
}

/// The authors of the note's pull requests, from the saved records or else from git. Failing that, the authors of the
/// commits that it cites.
pub fn authors_of_change(catalog: &Catalog, note: usize) -> Vec<&Person> {
    let mut authors = Vec::new();
    for pull in own_pulls(catalog, note) {
        match record_of(catalog, pull).and_then(|record| record.author.as_ref()) {
            Some(author) => authors.push(author),
            None => authors.extend(committers_of_pull(catalog, pull)),
        }
    }
    if authors.is_empty() { committers_of_hashes(catalog, catalog.note(note)).collect() } else { authors }
}

pub fn committers_of_pull<'a>(catalog: &'a Catalog, pull: &Pull) -> impl Iterator<Item = &'a Person> + use<'a> {
    let history = &catalog.project.forge.history;
    let people = history.pulls.get(&number_of(pull)).filter(|_| pull.repo.is_none());
    people.into_iter().flatten().map(|person| &history.people[*person])
}

/// A short hash that fits several commits credits nobody.
pub fn committers_of_hashes<'a>(catalog: &'a Catalog, note: &'a Note) -> impl Iterator<Item = &'a Person> {
    let history = &catalog.project.forge.history;
    note.references.iter().filter(|reference| reference.kind == ReferenceKind::Commit).flat_map(|reference| {
        let prefix = reference.label.as_str();
        let rest = &history.commits[history.commits.partition_point(|(hash, _)| hash.as_str() < prefix)..];
        let matches = &rest[..rest.partition_point(|(hash, _)| hash.starts_with(prefix))];
        let is_one_commit = matches.iter().all(|(hash, _)| *hash == matches[0].0);
        matches.iter().filter(move |_| is_one_commit).map(|(_, person)| &history.people[*person])
    })
}
