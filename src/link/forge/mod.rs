//! Adds to each note what the forge and git know of its pull requests. It never overrides what a note says.

mod imported;
mod kinds;
mod packages;
mod people;
mod records;
mod rfcs;
pub mod rules;

pub use imported::add_imported;
pub use packages::releases_of;
use people::People;
use records::{authors_of_change, own_pulls, record_of};

use super::Catalog;
use crate::model::{Author, Evidence, Kind, Proposal, PullRecord, Question, Topic, TopicSource};
use crate::parse::{Vocabulary, proposals};

/// What one note gains.
struct Additions {
    /// Its new list of authors, if that differs from the old one.
    authors: Option<Vec<Author>>,
    topics: Vec<Topic>,
    kind: Option<(Kind, Evidence)>,
    proposals: Vec<Proposal>,
}

/// Runs after pull requests are indexed, and before authors and SIGs are, since it adds to those.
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
            note.replace_evidence(evidence);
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
    let authors = if note.authors.is_empty() {
        people.credit(authors_of_change(catalog, index))
    } else {
        people.by_handle(&note.authors)
    };
    let documents = records.iter().flat_map(|record| &record.documents);
    Additions {
        authors: (authors != note.authors).then_some(authors),
        topics,
        kind: kinds::by_label(note, records.iter().flat_map(|record| &record.kinds), vocabulary),
        proposals: documents.filter_map(|url| proposals::of_address(url)).collect(),
    }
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
