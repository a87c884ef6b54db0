//! Adds to each note what the forge and git know of its pull requests. What the note itself says comes first.

mod imported;
mod kinds;
mod packages;
mod people;
mod rfcs;
pub mod rules;

pub use imported::add_imported;
pub use packages::releases_of;
use people::People;

use super::{Catalog, Pull};
use crate::model::{
    Author, Evidence, Kind, Note, Person, Proposal, PullNumber, PullRecord, Question, ReferenceKind, Topic, TopicSource,
};
use crate::parse::{Vocabulary, proposals};

/// What one note gains.
struct Additions {
    /// All its authors, where they are others than it had.
    authors: Option<Vec<Author>>,
    topics: Vec<Topic>,
    kind: Option<(Kind, Evidence)>,
    proposals: Vec<Proposal>,
}

/// This needs the notes' pull requests, and comes before their terms.
pub fn enrich(catalog: &mut Catalog) {
    add_facts(catalog);
    rfcs::tell_apart(catalog);
}

fn add_facts(catalog: &mut Catalog) {
    let facts = &catalog.project.forge;
    if facts.pulls.is_empty() && facts.history.people.is_empty() {
        return;
    }
    let (people, vocabulary) = (People::of(catalog), Vocabulary::new(&catalog.project.config));
    let additions: Vec<Additions> =
        (0..catalog.notes.len()).map(|note| additions(catalog, note, &people, &vocabulary)).collect();
    for (index, Additions { authors, topics, kind, proposals }) in additions.into_iter().enumerate() {
        if authors.is_none() && topics.is_empty() && kind.is_none() && proposals.is_empty() {
            continue;
        }
        let note = catalog.note_mut(index);
        if let Some(authors) = authors {
            if note.authors.is_empty() {
                let evidence = |author: &Author| rules::MAKER_OF_CHANGE.evidence(Question::Credit, author.name.clone());
                note.evidence.extend(authors.iter().map(evidence));
            }
            note.authors = authors;
        }
        if let Some((kind, evidence)) = kind {
            note.kind = kind;
            note.evidence.retain(|evidence| evidence.question != Question::Kind);
            note.evidence.push(evidence);
        }
        note.topics.extend(topics);
        proposals.into_iter().for_each(|proposal| proposals::add(&mut note.proposals, proposal));
    }
}

fn additions(catalog: &Catalog, index: usize, people: &People, vocabulary: &Vocabulary) -> Additions {
    let note = catalog.note(index);
    let records: Vec<&PullRecord> = own_pulls(catalog, index).filter_map(|pull| record_of(catalog, pull)).collect();
    let mut topics = Vec::new();
    for record in &records {
        let sigs = record.sigs.iter().map(|name| Topic { name: name.clone(), source: TopicSource::Sig });
        let components =
            record.components.iter().map(|name| Topic { name: name.clone(), source: TopicSource::Component });
        topics.extend(sigs.chain(components));
    }
    let authors =
        if note.authors.is_empty() { people.credit(makers(catalog, index)) } else { people.by_handle(&note.authors) };
    let documents = records.iter().flat_map(|record| &record.documents);
    Additions {
        authors: (authors != note.authors).then_some(authors),
        topics,
        kind: kinds::by_label(note, records.iter().flat_map(|record| &record.kinds), vocabulary),
        proposals: documents.filter_map(|url| proposals::of_address(url)).collect(),
    }
}

/// A pull request that a sentence only mentions, as in "undo #7", may be someone else's change.
fn own_pulls(catalog: &Catalog, note: usize) -> impl Iterator<Item = &Pull> {
    let is_attributed = catalog.note(note).is_attributed;
    let pulls = catalog.notes[note].pulls.iter().map(|pull| &catalog.pulls[*pull]);
    pulls.filter(move |_| is_attributed)
}

fn number_of(pull: &Pull) -> PullNumber {
    PullNumber { number: pull.number, is_merge_request: pull.label.contains('!') }
}

/// A record that names no repository is of the project's own.
fn record_of<'a>(catalog: &'a Catalog, pull: &Pull) -> Option<&'a PullRecord> {
    let own = catalog.repo.as_ref();
    let is_same_repo = |record: &&PullRecord| match (&record.repo, &pull.repo) {
        (None, cited) => cited.is_none(),
        (Some(saved), None) => own.is_none_or(|own| own.key == *saved),
        (Some(saved), Some(cited)) => saved == cited || saved.split_once('/').is_some_and(|(_, path)| path == cited),
    };
    catalog.project.forge.pulls.get(&number_of(pull))?.iter().rfind(is_same_repo)
}

/// Who made the note's pull requests, by the forge's word or else by git's, or else who made the commits that it cites.
fn makers(catalog: &Catalog, note: usize) -> Vec<&Person> {
    let mut makers = Vec::new();
    for pull in own_pulls(catalog, note) {
        match record_of(catalog, pull).and_then(|record| record.author.as_ref()) {
            Some(author) => makers.push(author),
            None => makers.extend(committers_of_pull(catalog, pull)),
        }
    }
    if makers.is_empty() { committers_of_hashes(catalog, catalog.note(note)).collect() } else { makers }
}

fn committers_of_pull<'a>(catalog: &'a Catalog, pull: &Pull) -> impl Iterator<Item = &'a Person> + use<'a> {
    let history = &catalog.project.forge.history;
    let people = history.pulls.get(&number_of(pull)).filter(|_| pull.repo.is_none());
    people.into_iter().flatten().map(|person| &history.people[*person])
}

fn committers_of_hashes<'a>(catalog: &'a Catalog, note: &'a Note) -> impl Iterator<Item = &'a Person> {
    let history = &catalog.project.forge.history;
    note.references.iter().filter(|reference| reference.kind == ReferenceKind::Commit).flat_map(|reference| {
        let start = reference.label.as_str();
        let rest = &history.commits[history.commits.partition_point(|(hash, _)| hash.as_str() < start)..];
        let matches = &rest[..rest.partition_point(|(hash, _)| hash.starts_with(start))];
        let is_one_commit = matches.iter().all(|(hash, _)| *hash == matches[0].0);
        matches.iter().filter(move |_| is_one_commit).map(|(_, person)| &history.people[*person])
    })
}

impl Catalog {
    /// How to get the authors of notes that cite a pull request and name nobody.
    pub fn authors_hint(&self) -> Option<&'static str> {
        let config = &self.project.config;
        if !self.read_notes().any(|note| note.is_attributed && note.authors.is_empty()) {
            None
        } else if self.project.forge.history.is_shallow {
            Some("this is a shallow clone, so some notes may lack their authors: run `git fetch --unshallow --tags`")
        } else if self.read_notes().any(|note| !note.authors.is_empty()) {
            None
        } else if config.git_authors {
            Some("git names no author of any note: set `pull_requests` in changebook.toml to credit them")
        } else {
            config.pull_requests.is_empty().then_some(
                "no note names its author: set `git_authors = true` or `pull_requests` in changebook.toml to credit them",
            )
        }
    }
}
