//! Whether two notes that cite one pull request, or have the same words, really say the same.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Catalog;
use crate::model::{Kind, Note, TopicSource, stable_hash, words};

/// Shorter text, such as "Update dependencies", is boilerplate.
const FEWEST_SPECIFIC_WORDS: usize = 6;

/// All notes, ready to be compared in pairs.
pub struct Comparison<'a> {
    pub catalog: &'a Catalog,
    pub notes: Vec<&'a Note>,
    /// The notes that a later release of their own line takes back.
    reverted: FxHashSet<usize>,
}

/// Whether the reader must see this very wording, and no other note about the same pull request will do.
pub fn is_weighty(note: &Note) -> bool {
    note.action_required || note.kind.is_serious() || note.cves().next().is_some() || note.reverts.is_some()
}

impl<'a> Comparison<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let notes: Vec<&Note> = catalog.read_notes().collect();
        Self { reverted: reverted(catalog, &notes), catalog, notes }
    }

    pub fn is_specific(&self, note: usize) -> bool {
        self.notes[note].word_count >= FEWEST_SPECIFIC_WORDS
    }

    /// Whether the notes are of one release, or of a release and its prereleases.
    pub fn are_of_one_version(&self, a: usize, b: usize) -> bool {
        let (ours, theirs) = (self.catalog.release_of(a), self.catalog.release_of(b));
        ours.package == theirs.package && ours.content.version.core() == theirs.content.version.core()
    }

    /// Whether the release of `newer` comes after that of `older` in one line, and so is no backport of it.
    pub fn follows_in_one_line(&self, older: usize, newer: usize) -> bool {
        !self.are_of_one_version(older, newer)
            && self.catalog.release_of(older).leads_to(self.catalog.release_of(newer))
    }

    /// Whether a later note reverts either. The other may then bring the change back, and must be shown too.
    pub fn is_either_undone(&self, a: usize, b: usize) -> bool {
        self.reverted.contains(&a) || self.reverted.contains(&b)
    }

    /// Whether the same words mean something else, for where they stand or where they link.
    pub fn differ_in_setting(&self, older: usize, newer: usize, share_a_pull: bool) -> bool {
        let (a, b) = (self.notes[older], self.notes[newer]);
        let is_other_subject = || {
            let headings = |note: &'a Note| {
                note.topics.iter().filter(|topic| topic.source == TopicSource::Heading).map(|topic| &topic.name)
            };
            headings(a).next().is_some()
                && headings(b).next().is_some()
                && !headings(a).any(|name| headings(b).any(|other| other == name))
        };
        let links_elsewhere = a.links.zip(b.links).is_some_and(|(ours, theirs)| ours != theirs);
        // "The --foo flag" may stand under Deprecated in one release and under Removed in another.
        let is_other_stage =
            matches!((a.kind, b.kind), (Kind::Removal, Kind::Deprecation) | (Kind::Deprecation, Kind::Removal));
        a.context.as_ref().zip(b.context.as_ref()).is_some_and(|(ours, theirs)| ours != theirs)
            || (!(share_a_pull && self.is_specific(older)) && is_other_subject())
            || ((is_weighty(a) || is_weighty(b)) && links_elsewhere)
            || (is_other_stage && !self.are_of_one_version(older, newer))
            || (self.follows_in_one_line(older, newer) && a.section != b.section)
            || self.is_either_undone(older, newer)
    }

    /// A note that cites more pull requests than another may say more.
    pub fn cite_alike(&self, a: usize, b: usize) -> bool {
        let (ours, theirs) = (&self.catalog.notes[a].pulls, &self.catalog.notes[b].pulls);
        self.notes[a].is_attributed
            && self.notes[b].is_attributed
            && self.catalog.release_of(a).package == self.catalog.release_of(b).package
            && ours.len() == theirs.len()
            && ours.iter().all(|pull| theirs.contains(pull))
    }
}

/// Whether they share half of their longer words, as a rewording does and another remark does not.
pub fn read_alike(a: &Note, b: &Note) -> bool {
    let longer_words = |note: &Note| {
        let text = note.text.to_lowercase();
        let mut hashes: Vec<u64> = words(&text).filter(|word| word.len() > 3).map(stable_hash).collect();
        hashes.sort_unstable();
        hashes.dedup();
        hashes
    };
    let (ours, theirs) = (longer_words(a), longer_words(b));
    let shared = ours.iter().filter(|word| theirs.binary_search(word).is_ok()).count();
    2 * shared >= ours.len().max(theirs.len()).max(1)
}

/// A revert names what it takes back by quoting its words or its number.
fn reverted(catalog: &Catalog, notes: &[&Note]) -> FxHashSet<usize> {
    const MOST_REVERTS: usize = 16;
    let (mut by_wording, mut by_number) =
        (FxHashMap::<u64, Vec<usize>>::default(), FxHashMap::<u64, Vec<usize>>::default());
    for (index, note) in notes.iter().enumerate() {
        let Some(reverted) = &note.reverts else { continue };
        by_wording.entry(reverted.wording).or_default().push(index);
        let numbers = reverted.numbers.iter().copied().chain(note.prs.iter().map(|pr| pr.number));
        numbers.for_each(|number| by_number.entry(number).or_default().push(index));
    }
    let is_reverted = |(index, note): &(usize, &&Note)| {
        let lists = note.prs.iter().filter_map(|pr| by_number.get(&pr.number)).chain(by_wording.get(&note.wording));
        let is_later = |revert: &usize| {
            catalog.notes[*revert].release != catalog.notes[*index].release
                && catalog.release_of(*index).leads_to(catalog.release_of(*revert))
        };
        note.reverts.is_none() && lists.flat_map(|reverts| reverts.iter().take(MOST_REVERTS)).any(is_later)
    };
    notes.iter().enumerate().filter(is_reverted).map(|(index, _)| index).collect()
}
