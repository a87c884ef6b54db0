//! What changes between two releases. The upgrade page combines the same facts in the same way.

use std::collections::BTreeMap;

use crate::link::likeness::is_weighty;
use crate::link::{Catalog, Group, Indexes, sorted_set};
use crate::model::{Diagnostic, Result, Status, Version};

/// The lists of notes have one note for each change, in the order of their releases.
pub struct Guide {
    pub from: usize,
    pub to: usize,
    /// The releases to go through, oldest first.
    pub path: Vec<usize>,
    pub new: Vec<usize>,
    /// What the reader has already, by a backport.
    pub already: Vec<usize>,
    /// Security and action notes after the target, in its series.
    pub later: Vec<usize>,
    /// Action notes of prereleases and patches that the path goes past, which no release on it repeats.
    pub skipped: Vec<usize>,
    /// Later releases of the series whose opening prose names the target, as "do not use 1.2.0" does.
    pub remarks: Vec<usize>,
    pub newest_patch: Option<usize>,
}

impl Catalog {
    pub fn upgrade(&self, from: &str, to: &str, package: Option<&str>) -> Result<Guide> {
        let package = self.choose_package(package, &[from, to])?;
        let (from, to) = (self.release_named(package, from)?, self.release_named(package, to)?);
        if from > to {
            let (newer, older) = (&self.releases[from].content.version, &self.releases[to].content.version);
            return Err(Diagnostic::new(
                format!("{newer} is newer than {older}"),
                format!("put the older version first: upgrade {older} {newer}"),
            ));
        }
        let path = self.path(from, to);
        let is_within = |note: usize, end: usize| {
            self.stand_ins(note).any(|other| self.releases[other].leads_to(&self.releases[end]))
        };
        let (already, new) = self.one_note_per_change(&path).into_iter().partition(|note| is_within(*note, from));

        let series_end = self.releases[to].series.map_or(to, |series| self.series[series].releases.end);
        let after: Vec<usize> =
            (to + 1..series_end).filter(|release| self.releases[*release].status != Status::Unreleased).collect();
        let mut later = self.one_note_per_change(&after);
        later.retain(|note| self.change_of(*note).group() <= Group::Security && !is_within(*note, to));
        let newest_patch = after.iter().copied().rfind(|release| self.releases[*release].status == Status::Final);
        let remarks = after.iter().copied().filter(|release| self.remarks_on(*release).contains(&to)).collect();

        let is_passed = |release: &usize| {
            let next = path[path.partition_point(|other| other < release)];
            next != *release
                && self.releases[next].series == self.releases[*release].series
                && !self.releases[*release].leads_to(&self.releases[from])
        };
        let mut skipped = self.one_note_per_change(&(from + 1..to).filter(is_passed).collect::<Vec<_>>());
        let is_on_path = |note: usize| {
            self.change_of(note).notes.iter().any(|other| path.binary_search(&self.notes[*other].release).is_ok())
        };
        skipped.retain(|note| self.change_of(*note).action_required && !is_on_path(*note) && !is_within(*note, from));
        Ok(Guide { from, to, path, new, already, later, skipped, remarks, newest_patch })
    }

    /// The lineage of `to` and of every final `x.y.0` on the way, less the lineage of `from`.
    fn path(&self, from: usize, to: usize) -> Vec<usize> {
        let mut is_on_path = vec![false; to + 1];
        for index in (self.packages[self.releases[to].package].releases.start..=to).rev() {
            let release = &self.releases[index];
            is_on_path[index] = (is_on_path[index] || index == to || (index > from && self.is_milestone(index)))
                && !release.leads_to(&self.releases[from]);
            release.previous.into_iter().for_each(|previous| is_on_path[previous] |= is_on_path[index]);
        }
        (0..=to).filter(|index| is_on_path[*index]).collect()
    }

    /// The earlier releases of its series that a release's opening prose names.
    pub fn remarks_on(&self, index: usize) -> Indexes {
        let release = &self.releases[index];
        let words = release
            .content
            .lead()
            .flat_map(|prose| prose.text.split(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c)));
        let versions = words
            .filter_map(|word| Version::parse(word.trim_end_matches('.')))
            .filter(|version| version.precision() > 2);
        let named = versions.filter_map(|version| self.find_release(release.content.package.as_deref(), &version));
        sorted_set(named.filter(|other| *other < index && self.releases[*other].series == release.series))
    }

    /// Whether every upgrade across this release goes through it.
    pub fn is_milestone(&self, release: usize) -> bool {
        self.releases[release].content.version.opens_series() && self.releases[release].is_final()
    }

    /// The first final release's note, or else the last prerelease's.
    fn one_note_per_change(&self, releases: &[usize]) -> Vec<usize> {
        let mut chosen: BTreeMap<usize, usize> = BTreeMap::new();
        for note in releases.iter().flat_map(|release| self.first_notes(*release)) {
            let known = chosen.entry(self.notes[note].change).or_insert(note);
            if !self.release_of(*known).is_final() {
                *known = note;
            }
        }
        sorted_set(chosen.into_values()).into_vec()
    }

    /// The releases whose readers have seen what `note` says.
    pub fn stand_ins(&self, note: usize) -> impl Iterator<Item = usize> {
        let change = self.change_of(note);
        let must_match = change.group() != Group::Rest || is_weighty(self.note(note));
        let says_it = move |other: &&usize| !must_match || self.note(**other).wording == self.note(note).wording;
        change.notes.iter().filter(says_it).map(|other| self.notes[*other].release)
    }
}
