//! The net change of each dependency over an upgrade.

mod reading;

use std::collections::BTreeMap;

pub use reading::Move;

use crate::link::Catalog;
use crate::model::{Note, Version};

/// Whether a note says no more than its row in the table of dependencies, as "Bump x to 2.0" does.
pub fn says_only_moves(note: &Note) -> bool {
    reading::read(note).is_some_and(|reading| reading.is_whole_note)
}

impl Catalog {
    /// The moves in a release's notes, each with its note. Those of one dependency are in the order of their versions.
    pub fn moves_in(&self, release: usize) -> Vec<(Move<'_>, usize)> {
        let mut moves = Vec::new();
        for note in self.first_notes(release) {
            let found = reading::read(self.note(note)).into_iter().flat_map(|reading| reading.moves);
            moves.extend(found.map(|step| (step, note)));
        }
        // A release lists "built with Go 1.16.3" and "built with Go 1.16.4" in either order.
        moves.sort_by_cached_key(|(step, _)| {
            let number = step.to.and_then(|to| Version::parse(to.trim_start_matches(|c: char| !c.is_alphanumeric())));
            (step.name.to_lowercase(), step.to.is_some(), number)
        });
        moves
    }

    /// One move for each dependency whose version differs between the two ends of an upgrade.
    pub(super) fn net_moves(&self, from: usize, path: &[usize]) -> Vec<Move<'_>> {
        let mut net: BTreeMap<String, Move> = BTreeMap::new();
        for (step, _) in path.iter().flat_map(|release| self.moves_in(*release)) {
            net.entry(step.name.to_lowercase()).and_modify(|known| known.to = step.to).or_insert(step);
        }
        // The notes of 1.1.0 give the version that 1.0.0 had, but the reader's 1.0.7 may have a newer one.
        let series = self.releases[from].series.map_or(from, |series| self.series[series].releases.start);
        let had = (series..=from).filter(|release| self.releases[*release].leads_to(&self.releases[from]));
        for (step, _) in had.flat_map(|release| self.moves_in(release)) {
            net.entry(step.name.to_lowercase()).and_modify(|known| known.from = step.to);
        }
        let mut net: Vec<Move> = net.into_values().filter(|step| without_v(step.from) != without_v(step.to)).collect();
        net.sort_by_key(|step| !step.is_toolchain());
        net
    }
}

fn without_v(version: Option<&str>) -> Option<&str> {
    version.map(|version| version.trim_start_matches('v'))
}
