//! Warnings of prereleases that their final release has overtaken.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::link::Catalog;
use crate::link::likeness::Judge;
use crate::model::Version;

/// A final release that repeats fewer of its prereleases' changes may not mean to list them all.
const FEWEST_REPEATED: usize = 3;
/// A number that more notes cite is a tracking issue.
const MOST_CITATIONS: usize = 64;

/// A prerelease's note that needs action or may break something.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub fate: Fate,
    pub final_release: usize,
}

#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Fate {
    /// The final release warns of the same thing.
    Reworded,
    /// The final release repeats most of what its prereleases said, but not this.
    LeftOut,
}

impl Catalog {
    /// By note.
    pub fn drafts(&self) -> FxHashMap<usize, Draft> {
        let judge = Judge::new(self);
        let mut drafts = FxHashMap::default();
        let releases: Vec<usize> = (0..self.releases.len()).collect();
        let number = |release: usize| (self.releases[release].package, self.releases[release].content.version.core());
        for version in releases.chunk_by(|a, b| number(*a) == number(*b)) {
            let Some(&final_release) = version.iter().find(|release| self.releases[**release].is_final()) else {
                continue;
            };
            let (mut early, finals): (Vec<usize>, FxHashSet<usize>) = {
                let notes = self.releases[final_release].notes.clone();
                let (early, finals): (Vec<_>, Vec<_>) = notes.partition(|note| self.is_under_prerelease_heading(*note));
                (early, finals.into_iter().collect())
            };
            let prereleases = self.releases[version[0]].notes.start..self.releases[final_release].notes.start;
            let is_complete = self.repeats_most(final_release, prereleases.clone());
            early.extend(prereleases.clone());
            early.retain(|note| {
                let change = self.change_of(*note);
                change.is_breaking() && !change.notes.iter().any(|other| finals.contains(other))
            });
            if early.is_empty() {
                continue;
            }
            let by_wording: FxHashMap<u64, usize> =
                finals.iter().map(|note| (self.note(*note).wording, *note)).collect();
            for note in early {
                let citing =
                    self.notes[note].pulls.iter().flat_map(|pull| self.pulls[*pull].notes.iter().take(MOST_CITATIONS));
                let mut candidates = citing.chain(by_wording.get(&self.note(note).wording));
                let is_reworded = candidates.any(|other| {
                    finals.contains(other)
                        && self.guide_part(*other) <= self.guide_part(note)
                        && !judge.differ_in_setting(note, *other, true)
                        && judge.read_alike(note, *other)
                });
                if is_reworded {
                    drafts.insert(note, Draft { fate: Fate::Reworded, final_release });
                } else if is_complete && prereleases.contains(&note) {
                    drafts.insert(note, Draft { fate: Fate::LeftOut, final_release });
                }
            }
        }
        drafts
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
