//! The net change of each dependency over an upgrade.

use std::collections::BTreeMap;

use crate::link::Catalog;
use crate::model::{Move, Note, Version};

/// Whether a note says no more than its row in the table of dependencies, as "Bump x to 2.0" does.
pub fn says_only_moves(note: &Note) -> bool {
    note.conclusions.moves.as_ref().is_some_and(|moves| moves.is_whole_note)
}

impl Catalog {
    /// The moves in a release's notes, each with its note. Those of one dependency are in the order of their versions.
    pub fn moves_in(&self, release: usize) -> Vec<(&Move, usize)> {
        let mut moves = Vec::new();
        for note in self.first_notes(release) {
            let found = self.note(note).conclusions.moves.iter().flat_map(|moves| &moves.steps);
            moves.extend(found.map(|step| (step, note)));
        }
        // A release lists "built with Go 1.16.3" and "built with Go 1.16.4" in either order.
        moves.sort_by_cached_key(|(step, _)| {
            let number =
                step.to.as_ref().and_then(|to| Version::parse(to.trim_start_matches(|c: char| !c.is_alphanumeric())));
            (step.name.to_lowercase(), step.to.is_some(), number)
        });
        moves
    }

    /// One move for each dependency whose version differs between the two ends of an upgrade.
    pub(super) fn net_moves(&self, from: usize, path: &[usize]) -> Vec<Move> {
        let mut net: BTreeMap<String, Move> = BTreeMap::new();
        for (step, _) in path.iter().flat_map(|release| self.moves_in(*release)) {
            net.entry(step.name.to_lowercase().into())
                .and_modify(|known| known.to = step.to.clone())
                .or_insert_with(|| step.clone());
        }
        // The notes of 1.1.0 give the version that 1.0.0 had, but the reader's 1.0.7 may have a newer one.
        let series = self.releases[from].series.map_or(from, |series| self.series[series].releases.start);
        let had = (series..=from).filter(|release| self.releases[*release].leads_to(&self.releases[from]));
        for (step, _) in had.flat_map(|release| self.moves_in(release)) {
            net.entry(step.name.to_lowercase().into()).and_modify(|known| known.from = step.to.clone());
        }
        let mut net: Vec<Move> =
            net.into_values().filter(|step| without_v(step.from.as_deref()) != without_v(step.to.as_deref())).collect();
        net.sort_by_key(|step| !step.is_toolchain);
        net
    }
}

fn without_v(version: Option<&str>) -> Option<&str> {
    version.map(|version| version.trim_start_matches('v'))
}
