//! How long each series is supported, and which of its releases first fixed an advisory.

use super::{Catalog, sorted_set};
use crate::model::{Date, Diagnostic, Kind, Result, Status, Version, split_off_package};

/// Applies the config's `[series]` entries.
pub fn set_ends_of_life(catalog: &mut Catalog) -> Result<()> {
    for (key, facts) in &catalog.project.config.series {
        let (package, name) = split_off_package(key.get_ref());
        let wanted = Version::parse(name.trim_end_matches(".x")).filter(|version| version.precision() <= 2);
        // `1` and `1.x` stand for each series of that major version that has no entry of its own.
        let is_major = wanted.as_ref().is_some_and(|version| version.precision() == 1);
        let wanted = wanted.and_then(|version| version.series());
        let mut is_known = false;
        for series in &mut catalog.series {
            let first = &catalog.releases[series.releases.start].content;
            let numbers =
                first.version.as_written().series().map(|(major, minor)| (major, if is_major { 0 } else { minor }));
            if first.package.as_deref() == package && numbers == wanted {
                is_known = true;
                if !is_major || series.end_of_life.is_none() {
                    series.end_of_life = facts.end_of_life;
                }
            }
        }
        if !is_known {
            let hint =
                "name a series that the changelogs have, in quotes: [series.\"1.2\"] or [series.\"PACKAGE/1.2\"]";
            let problem = Diagnostic::new(format!("there is no series `{key}`"), hint);
            return Err(problem.at(catalog.project.config.position_of(key)));
        }
    }
    Ok(())
}

impl Catalog {
    /// The day of the newest release. It stands in for today, which a build must not depend on.
    pub fn last_release_date(&self) -> Option<Date> {
        self.releases
            .iter()
            .filter(|release| release.status != Status::Unreleased)
            .filter_map(|release| release.date)
            .max()
    }

    /// For each series that has a note about the advisory, the release to get for the fix. Newest first.
    pub fn first_fixes(&self, term: usize) -> Vec<usize> {
        let notes = self.terms[term].changes.iter().flat_map(|change| &self.changes[*change].notes);
        // A known issue tells that there is no fix yet.
        let fixes = notes.filter(|note| self.note(**note).kind != Kind::KnownIssue);
        let mut releases = sorted_set(fixes.map(|note| self.notes[*note].release)).into_vec();
        releases.dedup_by_key(|release| self.releases[*release].series);
        let first_final = |first: usize| {
            let end = self.series[self.releases[first].series?].releases.end;
            let fixed = (first..end).find(|release| self.releases[*release].status == Status::Final);
            fixed.or((self.releases[first].status != Status::Unreleased).then_some(first))
        };
        releases.into_iter().rev().filter_map(first_final).collect()
    }
}
