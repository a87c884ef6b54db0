//! Which notes tell of one change. Merging hides all but one of them, so in doubt they stay apart.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::likeness::{Comparison, is_weighty, read_alike};
use super::{Catalog, Facet, Indexes, Pull, sorted_set, terms};
use crate::model::{Kind, Note, Status};

/// Text or a number that recurs more often than this is boilerplate or a tracking issue.
const MOST_REPEATS: usize = 64;

#[derive(Debug, PartialEq)]
pub struct Change {
    /// Ascending.
    pub notes: Indexes,
    /// The note whose wording stands for all.
    pub shown: usize,
    pub kind: Kind,
    pub action_required: bool,
    /// The note that shows why it may break something, if one does. `None` where action is required anyway.
    pub may_break: Option<usize>,
    /// Those of all its notes, with the CVEs of other notes about the same pull requests.
    pub terms: Indexes,
    pub has_cve: bool,
}

/// The parts of an upgrade guide, most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Action,
    Security,
    Removal,
    Rest,
}

impl Change {
    pub fn is_breaking(&self) -> bool {
        self.action_required || self.may_break.is_some()
    }

    pub fn is_security(&self) -> bool {
        self.has_cve || self.kind == Kind::Security
    }

    pub fn group(&self) -> Group {
        match self.kind {
            _ if self.action_required => Group::Action,
            _ if self.is_security() => Group::Security,
            Kind::Removal | Kind::Deprecation => Group::Removal,
            _ => Group::Rest,
        }
    }
}

impl Pull {
    /// Its notes, unless they are so many that it must be a tracking issue.
    pub(super) fn notes_to_compare(&self) -> &[usize] {
        if self.notes.len() <= MOST_REPEATS { &self.notes } else { &[] }
    }
}

/// The notes of each change. This needs the notes' pull requests, but not their terms.
pub fn alike(catalog: &Catalog) -> Vec<Indexes> {
    let comparison = Comparison::new(catalog);
    let count = catalog.notes.len();
    let mut sets = Sets { parents: (0..count).collect() };
    join_same_text(&comparison, &mut sets);
    join_rewordings(&comparison, &mut sets);

    // A set's root is its lowest note, so it comes before the others.
    let (mut members, mut places) = (Vec::<Indexes>::with_capacity(count), vec![0; count]);
    for note in 0..count {
        match sets.root(note) {
            root if root != note => members[places[root]].push(note),
            _ => {
                places[note] = members.len();
                members.push(smallvec![note]);
            }
        }
    }
    members
}

pub fn gather(catalog: &mut Catalog, alike: Vec<Indexes>) {
    let notes: Vec<&Note> = catalog.read_notes().collect();
    let mut changes: Vec<Change> = alike.into_par_iter().map(|members| change_of(catalog, &notes, members)).collect();
    // Within a release the first note comes last, so that a list from newest to oldest reads in the file's order.
    changes.sort_by_cached_key(|change| (catalog.release_of(change.shown).rank, usize::MAX - change.shown));
    let links = catalog.links_mut();
    for (index, change) in changes.iter().enumerate() {
        change.notes.iter().for_each(|note| links[*note].change = index);
    }
    catalog.changes = Arc::new(changes);
    terms::list_changes(catalog);
}

fn join_same_text(comparison: &Comparison, sets: &mut Sets) {
    let (catalog, notes) = (comparison.catalog, &comparison.notes);
    let mut by_text: Vec<(u64, usize)> = notes.iter().map(|note| note.wording).zip(0..).collect();
    by_text.sort_unstable();
    for same in by_text.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
        // One note of each set so far, to compare later notes with. One that has a context is preferred.
        let mut leaders = Indexes::new();
        for &(_, note) in same {
            let is_repeated = |leader: &&mut usize| repeats(comparison, **leader, note);
            match leaders.iter_mut().rev().take(MOST_REPEATS).find(is_repeated) {
                Some(leader) => {
                    sets.join(*leader, note);
                    *leader =
                        if notes[*leader].context.is_none() && notes[note].context.is_some() { note } else { *leader };
                }
                None => leaders.push(note),
            }
        }
        if comparison.is_specific(same[0].1)
            && (2..=MOST_REPEATS).contains(&leaders.len())
            && same.len() <= 4 * MOST_REPEATS
        {
            for package in same.chunk_by(|a, b| catalog.release_of(a.1).package == catalog.release_of(b.1).package) {
                join_cherry_picks(comparison, package, sets);
            }
        }
    }
}

/// Whether a note with the same words as an earlier one is that note again.
fn repeats(comparison: &Comparison, older: usize, newer: usize) -> bool {
    let (ours, theirs) = (&comparison.catalog.notes[older].pulls, &comparison.catalog.notes[newer].pulls);
    let share_a_pull = ours.iter().any(|pull| theirs.contains(pull));
    // A final release repeats its prereleases' notes.
    let is_carried_over = ours.is_empty()
        && theirs.is_empty()
        && comparison.is_specific(older)
        && comparison.are_of_one_version(older, newer);
    // Under a heading such as "1.2.1 and 1.1.5", one line is a note of both releases.
    comparison.notes[older].source == comparison.notes[newer].source
        || ((share_a_pull || is_carried_over) && !comparison.differ_in_setting(older, newer, share_a_pull))
}

/// A cherry-pick has its original's text under a new number, in a parallel series.
/// But text that stands twice in one line of releases, such as "Update the translations", is a stock phrase.
fn join_cherry_picks(comparison: &Comparison, same: &[(u64, usize)], sets: &mut Sets) {
    let is_stock_phrase = same.iter().enumerate().any(|(index, &(_, a))| {
        same[index + 1..].iter().any(|&(_, b)| {
            let (older, newer) = (comparison.catalog.release_of(a), comparison.catalog.release_of(b));
            sets.root(a) != sets.root(b)
                && (older.series == newer.series || older.leads_to(newer) || comparison.differ_in_setting(a, b, false))
        })
    });
    if !is_stock_phrase {
        same.iter().for_each(|(_, note)| sets.join(same[0].1, *note));
    }
}

/// Notes in different releases that cite the same pull requests in other words.
fn join_rewordings(comparison: &Comparison, sets: &mut Sets) {
    let (catalog, notes) = (comparison.catalog, &comparison.notes);
    // The releases of each set that has more than one note. Sets that share a release are never joined.
    let mut releases: FxHashMap<usize, Indexes> = FxHashMap::default();
    let mut weighty = vec![false; notes.len()];
    for (index, note) in notes.iter().enumerate() {
        let root = sets.root(index);
        weighty[root] |= is_weighty(note);
        if root != index && !note.prs.is_empty() {
            releases
                .entry(root)
                .or_insert_with(|| smallvec![catalog.notes[root].release])
                .push(catalog.notes[index].release);
        }
    }
    for citing in catalog.pulls.iter().map(Pull::notes_to_compare) {
        let pairs = citing.iter().enumerate().flat_map(|(index, a)| citing[index + 1..].iter().map(move |b| (*a, *b)));
        for (a, b) in pairs {
            let (ours, theirs) = (sets.root(a), sets.root(b));
            if ours == theirs
                || notes[a].wording == notes[b].wording
                || !comparison.cite_alike(a, b)
                || comparison.is_either_undone(a, b)
            {
                continue;
            }
            let of =
                |root: usize| releases.get(&root).cloned().unwrap_or_else(|| smallvec![catalog.notes[root].release]);
            let (our_releases, their_releases) = (of(ours), of(theirs));
            let is_weighty = weighty[ours] || weighty[theirs];
            // One pull request is often cited for a deprecation and later for the removal, so only a rewording of a
            // prerelease's note may stand in for a weighty one.
            // Where one release follows the other, as 1.3.0 follows 1.2.0, both may cite one long-running issue for
            // different work. So their notes are one change only if section and words agree too.
            let is_draft = catalog.release_of(a).content.version.is_prerelease() && comparison.are_of_one_version(a, b);
            let says_the_same = if is_weighty {
                is_draft && read_alike(notes[a], notes[b])
            } else {
                !comparison.follows_in_one_line(a, b)
                    || (notes[a].section == notes[b].section && read_alike(notes[a], notes[b]))
            };
            if says_the_same && !our_releases.iter().any(|release| their_releases.contains(release)) {
                sets.join(a, b);
                let root = sets.root(a);
                weighty[root] = is_weighty;
                releases.insert(root, our_releases.into_iter().chain(their_releases).collect());
            }
        }
    }
}

fn change_of(catalog: &Catalog, notes: &[&Note], members: Indexes) -> Change {
    let shown = catalog.foremost(&members);
    let kind = members.iter().map(|note| notes[*note].kind).min().unwrap_or(Kind::Other);
    let kind = if kind.is_serious() || notes[shown].kind.is_catch_all() { kind } else { notes[shown].kind };
    let mut terms = catalog.notes[shown].terms.clone();
    let mut action_required = false;
    for &member in &members {
        action_required |= notes[member].action_required;
        if member != shown {
            terms.extend_from_slice(&catalog.notes[member].terms);
        }
        // Flags carry over from every other release's notes about the same pull request, merged or not.
        let pulls = catalog.notes[member].pulls.iter().filter(|_| notes[member].is_attributed);
        for &other in pulls.flat_map(|pull| catalog.pulls[*pull].notes_to_compare()) {
            let (there, here) = (catalog.notes[other].release, catalog.notes[member].release);
            let is_elsewhere = there != here && catalog.releases[there].package == catalog.releases[here].package;
            if is_elsewhere && members.binary_search(&other).is_err() && notes[other].is_attributed {
                action_required |= notes[other].action_required;
                terms.extend(catalog.only(Facet::Cve, &catalog.notes[other].terms));
            }
        }
    }
    if terms.len() > catalog.notes[shown].terms.len() {
        terms = sorted_set(terms);
    }
    let has_cve = catalog.only(Facet::Cve, &terms).next().is_some();
    let may_break =
        std::iter::once(shown).chain(members.iter().copied()).find(|note| !action_required && notes[*note].breaking);
    Change { notes: members, shown, kind, action_required, may_break, terms, has_cve }
}

/// Disjoint sets of notes. The root of each is its lowest note.
struct Sets {
    parents: Vec<usize>,
}

impl Sets {
    fn root(&mut self, mut note: usize) -> usize {
        while self.parents[note] != note {
            self.parents[note] = self.parents[self.parents[note]];
            note = self.parents[note];
        }
        note
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
    }
}

impl Catalog {
    /// The note that best stands for several of one change: the first of the newest final release.
    pub fn foremost(&self, notes: &[usize]) -> usize {
        let preference =
            |note: &usize| (self.release_of(*note).is_final(), self.notes[*note].release, usize::MAX - note);
        notes.iter().copied().max_by_key(preference).unwrap_or_default()
    }

    /// `notes` by their change, oldest first.
    pub fn by_change(&self, notes: &[usize]) -> Vec<Indexes> {
        let mut notes = Indexes::from_slice(notes);
        notes.sort_by_key(|note| self.notes[*note].change);
        notes.chunk_by(|a, b| self.notes[*a].change == self.notes[*b].change).map(Indexes::from_slice).collect()
    }

    /// One note for each other way that the change is put.
    pub fn other_wordings(&self, change: &Change) -> Indexes {
        let mut others: Indexes = change
            .notes
            .iter()
            .copied()
            .filter(|note| *note != change.shown && self.note(*note).wording != self.note(change.shown).wording)
            .collect();
        others.sort_by_key(|note| self.note(*note).wording);
        others.dedup_by_key(|note| self.note(*note).wording);
        others
    }

    /// The releases that carry any of `notes`, each once with its first such note. The first to be released comes first.
    pub fn one_per_release(&self, notes: impl IntoIterator<Item = usize>) -> Indexes {
        let mut notes = sorted_set(notes);
        notes.dedup_by_key(|note| self.notes[*note].release);
        if notes
            .iter()
            .all(|note| self.release_of(*note).date.is_some() || self.release_of(*note).status == Status::Unreleased)
        {
            notes.sort_by_key(|note| (self.release_of(*note).date.is_none(), self.release_of(*note).date));
        }
        notes
    }
}
