//! Drops the headings that read as a version, but that the rest of their file shows to be no release.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::opener::{NO_HEADING, Opener};
use crate::model::Version;

/// A single number is a version only beside dotted ones that are written just like it.
pub fn drop_stray_counts(candidates: &mut Vec<Opener>) {
    let form = |opener: &Opener| (opener.level, opener.title.product.clone());
    let dotted: FxHashSet<_> =
        candidates.iter().filter(|opener| opener.title.version().precision() > 1).map(form).collect();
    candidates.retain(|opener| {
        opener.title.version().precision() != 1 || (!opener.title.is_series && dotted.contains(&form(opener)))
    });
}

/// Drops "Python 3.13" among a project's own versions, and "2.1 Setup" in a manual.
pub fn drop_implausible(candidates: &mut Vec<Opener>, own: Option<&Version>, is_changelog: bool) {
    let certain: Vec<&Opener> =
        candidates.iter().filter(|candidate| candidate.is_certain() && candidate.is_numbered()).collect();
    let certain_levels: Vec<u8> =
        (1..=NO_HEADING).filter(|level| certain.iter().any(|opener| opener.level == *level)).collect();
    let product = |opener: &Opener| opener.title.product.as_ref().map(|product| product.to_lowercase());
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for candidate in candidates.iter().filter(|candidate| candidate.title.name.is_none() || candidate.is_certain()) {
        // A dated heading vouches for its product's name.
        let weight = if candidate.is_certain() { certain.len() + 1 } else { 1 };
        product(candidate).into_iter().for_each(|name| *counts.entry(name).or_default() += weight);
    }
    let most = counts.values().copied().max().unwrap_or(0);
    let certain_count = certain.len();
    let counting_down = counting_down(candidates);
    candidates.retain(|candidate| {
        let (title, version) = (&candidate.title, candidate.title.version());
        let is_in_series = own.map(|own| own.series() == version.series());
        let is_own_product = product(candidate).is_none_or(|name| {
            let count = counts.get(&name).copied().unwrap_or(0);
            // Beside the commonest name, one that recurs is another package of the same file.
            let is_common = is_changelog && (count == most || count > 1) && most > certain_count / 2;
            is_in_series == Some(true) || (is_common && (own.is_none() || count > 2))
        });
        let is_among_releases = certain_levels.contains(&candidate.level)
            || (certain_levels.is_empty() && (is_changelog || is_in_series == Some(true)));
        // "1.2.0 Faster start on large files" is a title, and "1.2.0 is slow on large files" a sentence.
        let is_code_name = |name: &String| {
            let is_summary = is_changelog && name.starts_with(char::is_uppercase);
            let is_short = name.split(' ').count() <= 4;
            title.is_name_apart
                || (version.precision() > 2 && (is_summary || is_short))
                || (is_summary && title.product.is_none() && counting_down.contains(&candidate.block))
        };
        match own {
            // A file of one release holds no release of another series.
            Some(own) if own.precision() > 2 && is_in_series == Some(false) && title.date.is_none() => false,
            _ if candidate.is_certain() => true,
            _ => is_own_product && title.name.as_ref().is_none_or(|name| is_among_releases && is_code_name(name)),
        }
    });
}

/// The blocks of the headings that count down with those beside them, as releases do and the chapters of a manual do not.
fn counting_down(candidates: &[Opener]) -> FxHashSet<usize> {
    let mut verdicts: FxHashMap<usize, bool> = FxHashMap::default();
    let mut last_of_level: FxHashMap<u8, &Opener> = FxHashMap::default();
    for below in candidates.iter().filter(|candidate| candidate.is_numbered()) {
        let Some(above) = last_of_level.insert(below.level, below) else { continue };
        let (newer, older) = (above.title.version(), below.title.version());
        let falls = newer > older && newer.precision() == older.precision();
        [above, below].iter().for_each(|opener| *verdicts.entry(opener.block).or_insert(true) &= falls);
    }
    verdicts.into_iter().filter_map(|(block, falls)| falls.then_some(block)).collect()
}

/// Drops "Release notes for 1.4.0-rc.0" from inside 1.4.0, where that prerelease has a plainer heading of its own.
pub fn drop_stray_prereleases(candidates: &mut Vec<Opener>) {
    let plainly_headed: BTreeSet<Version> = (candidates.iter().map(|candidate| &candidate.title))
        .filter(|title| !title.has_leading_words && title.version().is_prerelease())
        .map(|title| title.version().clone())
        .collect();
    candidates.dedup_by(|inner, outer| {
        let (prerelease, release) = (inner.title.version(), outer.title.version());
        inner.title.has_leading_words
            && inner.title.date.is_none()
            && plainly_headed.contains(prerelease)
            && !release.is_prerelease()
            && release.core() == prerelease.core()
    });
}
