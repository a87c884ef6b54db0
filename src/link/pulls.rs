//! Pull requests. One is known by its host, repository and number.

use std::sync::Arc;

use compact_str::{CompactString, CompactStringExt};
use rayon::prelude::*;
use smallvec::{SmallVec, smallvec};

use super::{Catalog, Indexes};
use crate::model::{Note, Reference, Repo};

#[derive(Debug, PartialEq)]
pub struct Pull {
    /// `None` for the project's own repository.
    pub repo: Option<String>,
    pub number: u64,
    /// Whether this is `#12` on a forge that also has a `!12`.
    pub is_issue: bool,
    /// `#12`, `!12` or `owner/name#12`.
    pub label: CompactString,
    pub url: Option<Arc<str>>,
    /// Ascending.
    pub notes: Indexes,
}

/// What tells one pull request from another. The order of the fields is that of [`Catalog::pulls`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Identity<'a> {
    repo: Option<&'a str>,
    number: u64,
    /// Whether it is `#12` where `!12` may be another.
    has_hash: bool,
}

struct Citation<'a> {
    identity: Identity<'a>,
    note: usize,
    /// Its place among the note's references.
    place: usize,
    reference: &'a Reference,
}

/// All pull requests, and those of each note in the order in which it cites them.
pub fn index(catalog: &Catalog) -> (Vec<Pull>, Vec<Indexes>) {
    let notes: Vec<&Note> = catalog.read_notes().collect();
    let mut citations = citations(&notes, catalog.repo.as_ref());
    citations.par_sort_unstable_by_key(|citation| (citation.identity, citation.note, citation.place));

    let mut pulls = Vec::with_capacity(citations.len());
    let mut by_place: Vec<SmallVec<[Option<usize>; 1]>> =
        notes.iter().map(|note| smallvec![None; note.prs.len()]).collect();
    for same in citations.chunk_by(|a, b| a.identity == b.identity) {
        let mut citing = Indexes::new();
        // A note may cite one pull request in two spellings.
        for in_one_note in same.chunk_by(|a, b| a.note == b.note) {
            let first = &in_one_note[0];
            by_place[first.note][first.place] = Some(pulls.len());
            citing.push(first.note);
        }
        pulls.push(pull_of(catalog, same, citing));
    }
    (pulls, by_place.into_iter().map(|places| places.into_iter().flatten().collect()).collect())
}

fn citations<'a>(notes: &[&'a Note], own: Option<&Repo>) -> Vec<Citation<'a>> {
    let of_note = |(note, read): (usize, &&'a Note)| {
        read.prs.iter().enumerate().map(move |(place, reference)| {
            let (repo, has_hash) = (foreign_repo(reference, own), reference.label.starts_with('#'));
            Citation { identity: Identity { repo, number: reference.number, has_hash }, note, place, reference }
        })
    };
    let mut citations: Vec<Citation> = notes.par_iter().enumerate().flat_map_iter(of_note).collect();
    let is_merge_request = |citation: &&Citation| citation.identity.repo.is_none() && !citation.identity.has_hash;
    let merge_requests = citations.iter().filter(is_merge_request).count();
    let are_apart = own.is_some_and(Repo::numbers_issues_apart) || 5 * merge_requests > citations.len();
    for Citation { identity, .. } in &mut citations {
        identity.has_hash &= are_apart || identity.repo.is_some();
    }
    citations
}

/// `citations` are all of one pull request. The first gives its label.
fn pull_of(catalog: &Catalog, citations: &[Citation], notes: Indexes) -> Pull {
    let Citation { identity: Identity { repo, number, has_hash }, reference: first, .. } = citations[0];
    Pull {
        repo: repo.map(str::to_owned),
        number,
        is_issue: has_hash && repo.is_none(),
        label: repo.map_or_else(|| first.label.clone(), |repo| [short_name(repo), &first.label].concat_compact()),
        url: citations.iter().find_map(|citation| citation.reference.url.clone()).or_else(|| catalog.url_of(first)),
        notes,
    }
}

/// Another repository than the project's: `owner/name` on the same host, or else with its host.
fn foreign_repo<'a>(reference: &'a Reference, own: Option<&Repo>) -> Option<&'a str> {
    let repo = reference.repo.as_deref().filter(|repo| own.is_none_or(|own| *repo != own.key))?;
    let Some(own) = own else { return Some(repo) };
    let path = repo.strip_prefix(own.host()).and_then(|path| path.strip_prefix('/')).unwrap_or(repo);
    (Some(path) != own.key.get(own.host().len() + 1..)).then_some(path)
}

fn short_name(repo: &str) -> &str {
    repo.rmatch_indices('/').nth(1).map_or(repo, |(slash, _)| &repo[slash + 1..])
}

impl Catalog {
    /// The reference's address: as written, or else on the project's forge.
    pub fn url_of(&self, reference: &Reference) -> Option<Arc<str>> {
        reference.url.clone().or_else(|| Some(self.repo.as_ref()?.link_of(reference).into()))
    }
}
