//! How long each series is supported, and which of its releases first fixed an advisory.

use super::{Catalog, Term};
use crate::model::{Conclusions, Date, Diagnostic, Result, Status, Version, split_off_package};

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

    /// For each series that fixes the advisory, the release to get for the fix. Newest first.
    /// Where several changes in one series say that they fix it, only the last leaves nothing open.
    pub fn first_fixes(&self, term: usize) -> Vec<usize> {
        let Term { name, changes, in_prose, .. } = &self.terms[term];
        let fixes = |conclusions: &Conclusions| conclusions.fixes(name);
        let mut releases: Vec<usize> = Vec::new();
        for notes in changes.iter().map(|change| &self.changes[*change].notes) {
            // A backport need not repeat the id, but one that mentions it in another way is no fix.
            let may_fix =
                |note: &&usize| fixes(&self.note(**note).conclusions) || !self.notes[**note].terms.contains(&term);
            if notes.iter().any(|note| fixes(&self.note(*note).conclusions)) || self.shares_pull_with_fix(notes, fixes)
            {
                let mut of_change: Vec<usize> =
                    notes.iter().filter(may_fix).map(|note| self.notes[*note].release).collect();
                of_change.dedup_by_key(|release| self.releases[*release].series);
                releases.extend(of_change);
            }
        }
        releases.extend(
            in_prose
                .iter()
                .filter(|release| self.releases[**release].content.prose().any(|(_, it)| fixes(&it.conclusions))),
        );
        releases.retain(|release| self.releases[*release].status != Status::Unreleased);
        releases.sort_unstable_by_key(|release| std::cmp::Reverse(*release));
        releases.dedup_by_key(|release| self.releases[*release].series);
        let first_final = |first: usize| {
            let end = self.series[self.releases[first].series?].releases.end;
            (first..end).find(|release| self.releases[*release].status == Status::Final).or(Some(first))
        };
        releases.into_iter().filter_map(first_final).collect()
    }

    fn shares_pull_with_fix(&self, notes: &[usize], fixes: impl Fn(&Conclusions) -> bool) -> bool {
        let pulls =
            notes.iter().filter(|note| self.note(**note).is_attributed).flat_map(|note| &self.notes[*note].pulls);
        pulls.flat_map(|pull| self.pulls[*pull].notes_to_compare()).any(|other| fixes(&self.note(*other).conclusions))
    }
}
