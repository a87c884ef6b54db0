//! Finds the warnings of prereleases that their final release rewords or leaves out. Someone who upgrades past the
//! final release should not be given those as tasks.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::link::Catalog;
use crate::link::likeness::{Comparison, read_alike};
use crate::model::Version;

/// A final release that repeats fewer of its prereleases' changes may not mean to list them all.
const FEWEST_REPEATED: usize = 3;
/// A number that more notes cite is a tracking issue.
const MOST_CITATIONS: usize = 64;

/// A prerelease's note that needs action or may break something, and that its final release does not repeat as it is.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OutdatedWarning {
    pub outcome: Outcome,
    pub final_release: usize,
}

#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    /// The final release warns of the same thing.
    Reworded,
    /// The final release repeats most of what its prereleases said, but not this.
    LeftOut,
}

impl Catalog {
    /// By note.
    pub fn outdated_warnings(&self) -> FxHashMap<usize, OutdatedWarning> {
        let comparison = Comparison::new(self);
        let mut outdated = FxHashMap::default();
        let releases: Vec<usize> = (0..self.releases.len()).collect();
        let numbers = |release: usize| (self.releases[release].package, self.releases[release].content.version.core());
        // Each group is such as 1.2.0-beta.1, 1.2.0-rc.1 and 1.2.0.
        for group in releases.chunk_by(|a, b| numbers(*a) == numbers(*b)) {
            let Some(&final_release) = group.iter().find(|release| self.releases[**release].is_final()) else {
                continue;
            };
            let outcomes = self.outcomes_of_warnings(group[0], final_release, &comparison);
            outdated
                .extend(outcomes.into_iter().map(|(note, outcome)| (note, OutdatedWarning { outcome, final_release })));
        }
        outdated
    }

    /// For the prereleases from `first_release` up to `final_release`. A warning that still holds is not listed.
    fn outcomes_of_warnings(
        &self,
        first_release: usize,
        final_release: usize,
        comparison: &Comparison,
    ) -> Vec<(usize, Outcome)> {
        let own_notes = self.releases[final_release].notes.clone();
        let prerelease_notes = self.releases[first_release].notes.start..own_notes.start;
        let is_final = |note: usize| own_notes.contains(&note) && !self.is_under_prerelease_heading(note);
        let is_unrepeated_warning = |note: &usize| {
            let change = self.change_of(*note);
            change.is_breaking() && !change.notes.iter().any(|other| is_final(*other))
        };
        let warnings: Vec<usize> = (prerelease_notes.start..own_notes.end).filter(is_unrepeated_warning).collect();
        if warnings.is_empty() {
            return Vec::new();
        }
        let lists_everything = self.repeats_most(final_release, prerelease_notes.clone());
        let final_notes = own_notes.clone().filter(|note| is_final(*note));
        let by_wording: FxHashMap<u64, usize> = final_notes.map(|note| (self.note(note).wording, note)).collect();
        let outcome_of = |note: usize| {
            let pulls = self.notes[note].pulls.iter();
            let citing = pulls.flat_map(|pull| self.pulls[*pull].notes.iter().take(MOST_CITATIONS));
            let is_reworded = citing.chain(by_wording.get(&self.note(note).wording)).any(|other| {
                is_final(*other)
                    && self.guide_part(*other).place() <= self.guide_part(note).place()
                    && !comparison.differ_in_setting(note, *other, true)
                    && read_alike(self.note(note), self.note(*other))
            });
            let is_left_out = lists_everything && prerelease_notes.contains(&note);
            if is_reworded { Some(Outcome::Reworded) } else { is_left_out.then_some(Outcome::LeftOut) }
        };
        warnings.into_iter().filter_map(|note| Some((note, outcome_of(note)?))).collect()
    }

    /// Some changelogs keep a prerelease's notes within the final release, under a heading such as `rc.1`.
    fn is_under_prerelease_heading(&self, note: usize) -> bool {
        let section = self.note(note).section.as_deref().unwrap_or_default();
        let is_label = ["alpha", "beta", "rc"].iter().any(|label| {
            section.get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label))
                && section[label.len()..].trim_start_matches(['.', '-', ' ']).parse::<u32>().is_ok()
        });
        let opens_with_number = section.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit());
        is_label || (opens_with_number && Version::parse(section).is_some_and(|version| version.is_prerelease()))
    }

    /// Whether a release has at least two thirds of the changes of these earlier notes.
    fn repeats_most(&self, release: usize, notes: std::ops::Range<usize>) -> bool {
        let changes: FxHashSet<usize> = notes.map(|note| self.notes[note].change).collect();
        let repeated = self.first_notes(release).filter(|note| changes.contains(&self.notes[*note].change)).count();
        repeated >= FEWEST_REPEATED && 3 * repeated >= 2 * changes.len()
    }
}
