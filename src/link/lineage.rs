//! Which release each one follows.

use super::releases::configured_release;
use super::{Catalog, LinkedRelease};
use crate::model::{Diagnostic, Result, Status};

pub fn trace(catalog: &mut Catalog) -> Result<()> {
    for index in 0..catalog.releases.len() {
        catalog.releases[index].previous = declared(catalog, index).or_else(|| inferred(catalog, index));
    }
    for (key, facts) in &catalog.project.config.releases {
        let (index, Some(version)) = (configured_release(catalog, key)?, &facts.previous) else { continue };
        let previous = catalog
            .find_release(catalog.releases[index].content.package.as_deref(), version)
            .filter(|previous| *previous < index);
        let problem = || {
            Diagnostic::new(format!("`{key}` cannot follow {version}"), "name a lower version that the changelogs have")
        };
        catalog.releases[index].previous =
            Some(previous.ok_or_else(|| problem().at(catalog.project.config.position_of(key)))?);
    }
    number_descents(&mut catalog.releases);
    Ok(())
}

/// Only a lower version counts, so a lineage never runs in a circle.
fn declared(catalog: &Catalog, index: usize) -> Option<usize> {
    let release = &catalog.releases[index].content;
    let existing = release
        .follows
        .iter()
        .filter_map(|(rank, version)| Some((rank, catalog.find_release(release.package.as_deref(), version)?)));
    existing.filter(|(_, previous)| *previous < index).min_by_key(|(rank, _)| **rank).map(|(_, previous)| previous)
}

fn inferred(catalog: &Catalog, index: usize) -> Option<usize> {
    let (releases, release) = (&catalog.releases, &catalog.releases[index]);
    let is_released = |other: &usize| releases[*other].status != Status::Unreleased;
    let below = (catalog.packages[release.package].releases.start..index).rev().find(is_released)?;
    let Some(before) = releases[below].series.filter(|series| release.series.is_some_and(|own| own != *series)) else {
        return Some(below);
    };

    // The first of a series. Patches of the series before go on long after it has begun.
    let candidates = || catalog.series[before].releases.clone().filter(is_released);
    let file = &releases[below].content.source.file;
    let has_file_per_series =
        *file != release.content.source.file && candidates().all(|other| releases[other].content.source.file == *file);
    let is_earlier = |other: &usize| match (releases[*other].date, release.date) {
        (Some(theirs), Some(ours)) => {
            theirs <= ours || (ours.day.is_none() && (theirs.year, theirs.month) == (ours.year, ours.month))
        }
        _ => !has_file_per_series,
    };
    let opening = || candidates().find(|other| releases[*other].is_final());
    candidates().rev().find(is_earlier).or_else(opening).or(Some(below))
}

/// Numbers the releases depth first, and gives each the range of numbers of all that descend from it. One release then
/// leads to another if its range holds the other's start.
fn number_descents(releases: &mut [LinkedRelease]) {
    let mut sizes = vec![1; releases.len()];
    for (index, release) in releases.iter().enumerate().rev() {
        release.previous.into_iter().for_each(|previous| sizes[previous] += sizes[index]);
    }
    let (mut next_root, mut next_child) = (0, vec![0; releases.len()]);
    for (index, release) in releases.iter_mut().enumerate() {
        let next = release.previous.map_or(&mut next_root, |previous| &mut next_child[previous]);
        release.descent = *next..*next + sizes[index];
        *next += sizes[index];
        next_child[index] = release.descent.start + 1;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::model::{Project, SourceFile};
    use crate::parse::{Vocabulary, parse};

    /// Each release and the one that it follows, from files whose headings are parted by commas.
    fn lineage(files: &[&str]) -> String {
        let document = |(index, headings): (usize, &&str)| {
            let text = headings.split(", ").map(|heading| format!("## {heading}\n- A note\n")).collect();
            let file =
                SourceFile { path: format!("{index}.md").into(), is_changelog: true, text, ..Default::default() };
            Arc::new(parse(&file, &Vocabulary::default()).unwrap())
        };
        let documents = files.iter().enumerate().map(document).collect();
        let releases = Catalog::link(Project { documents, ..Project::default() }).unwrap().releases;
        let step = |release: &LinkedRelease| Some(format!("{}>{}", releases[release.previous?].label, release.label));
        releases.iter().filter_map(step).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_series_follows_the_last_patch_that_was_out_before_it() {
        let headings = "1.0.2 - 2024-04-01, 1.1.0 - 2024-03-01, 1.0.1 - 2024-02-01, 1.0.0 - 2024-01-01";
        assert_eq!(lineage(&[headings]), "1.0.0>1.0.1 1.0.1>1.0.2 1.0.1>1.1.0");
    }

    #[test]
    fn without_dates_a_series_in_a_file_of_its_own_follows_the_opening_of_the_last() {
        assert_eq!(lineage(&["1.1.0, 1.0.1, 1.0.0"]), "1.0.0>1.0.1 1.0.1>1.1.0");
        assert_eq!(lineage(&["1.1.0", "1.0.1, 1.0.0"]), "1.0.0>1.0.1 1.0.0>1.1.0");
    }

    #[test]
    fn a_heading_may_name_the_predecessor() {
        assert_eq!(lineage(&["1.0.0 to 1.2.0, 1.1.0, 1.0.0"]), "1.0.0>1.1.0 1.0.0>1.2.0");
    }

    #[test]
    fn nothing_follows_what_is_unreleased() {
        assert_eq!(lineage(&["1.1.0, 1.0.1 (TBD), 1.0.0"]), "1.0.0>1.0.1 1.0.0>1.1.0");
    }
}
