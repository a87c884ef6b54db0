//! Pull requests. One is known by its host, repository and number.

use std::sync::Arc;

use compact_str::{CompactString, CompactStringExt};
use rayon::prelude::*;

use super::{Catalog, Indexes};
use crate::model::{Note, Reference, Repo};

#[derive(Debug)]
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

/// All pull requests, and those of each note.
pub fn index(catalog: &Catalog) -> (Vec<Pull>, Vec<Indexes>) {
    let own = catalog.repo.as_ref();
    let notes: Vec<&Note> = catalog.read_notes().collect();
    let mut cited: Vec<_> = notes
        .par_iter()
        .enumerate()
        .flat_map_iter(|(note, read)| read.prs.iter().enumerate().map(move |(place, pr)| (note, place, pr)))
        .map(|(note, place, pr)| ((foreign_repo(pr, own), pr.number, pr.label.starts_with('#')), note, place, pr))
        .collect();
    let merge_requests = cited.iter().filter(|((repo, _, is_hash), ..)| repo.is_none() && !is_hash).count();
    let are_apart = own.is_some_and(Repo::numbers_issues_apart) || 5 * merge_requests > cited.len();
    cited.iter_mut().for_each(|((repo, _, is_hash), ..)| *is_hash &= are_apart || repo.is_some());
    cited.par_sort_unstable_by_key(|(key, note, place, _)| (*key, *note, *place));

    let mut of_notes: Vec<Indexes> = notes.iter().map(|note| Indexes::from_elem(usize::MAX, note.prs.len())).collect();
    let mut pulls = Vec::with_capacity(cited.len());
    for same in cited.chunk_by(|a, b| a.0 == b.0) {
        let ((repo, number, is_hash), _, _, first) = same[0];
        let mut notes = Indexes::with_capacity(same.len());
        for (_, note, place, _) in same {
            if notes.last() != Some(note) {
                of_notes[*note][*place] = pulls.len();
                notes.push(*note);
            }
        }
        let url = same.iter().find_map(|(.., pr)| pr.url.clone()).or_else(|| catalog.url_of(first));
        let label = repo.map_or_else(|| first.label.clone(), |repo| [short_name(repo), &first.label].concat_compact());
        pulls.push(Pull {
            repo: repo.map(str::to_owned),
            number,
            is_issue: is_hash && repo.is_none(),
            label,
            url,
            notes,
        });
    }
    // A note may cite one pull request in two spellings.
    of_notes.iter_mut().for_each(|pulls| pulls.retain(|pull| *pull != usize::MAX));
    (pulls, of_notes)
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
