//! Some versions can be read in two ways. The order in which a package released them tells which way it means.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::model::{Project, Release, Status, Version};

/// `releases` must be in the order of their files and lines.
pub fn settle(project: &Project, releases: &mut [Arc<Release>]) {
    let mut packages: BTreeMap<Option<String>, Vec<&mut Arc<Release>>> = BTreeMap::new();
    for release in releases.iter_mut().filter(|release| release.version.precision() > 0) {
        packages.entry(release.package.clone()).or_default().push(release);
    }
    for mut releases in packages.into_values() {
        let read: Vec<&Release> = releases.iter().map(|release| &***release).collect();
        let (sides, is_decimal) = (sides_of_open_suffixes(&read), counts_in_decimals(&read));
        let outgrown = if is_decimal { BTreeSet::new() } else { outgrown(&read) };
        for release in &mut releases {
            let side = sides.get(&release.version).filter(|_| release.version.has_open_suffix());
            let version =
                side.map_or_else(|| release.version.clone(), |is_before| release.version.as_prerelease(*is_before));
            let version = if is_decimal { version.as_decimal() } else { version };
            let version = if outgrown.contains(&release.version) { version.as_outgrown() } else { version };
            if version != release.version {
                let release = Arc::make_mut(release);
                if matches!(release.status, Status::Final | Status::Prerelease) && !project.states_status(release) {
                    release.status = if version.is_prerelease() { Status::Prerelease } else { Status::Final };
                }
                release.version = version;
            }
        }
    }
}

/// The releases that stand next to each other in a file, the upper one first.
fn neighbours<'a>(releases: &'a [&Release]) -> impl Iterator<Item = (&'a Version, &'a Version)> {
    let pairs = releases.windows(2).filter(|pair| pair[0].source.file == pair[1].source.file);
    pairs.map(|pair| (&pair[0].version, &pair[1].version))
}

fn is_newest_first(releases: &[&Release]) -> bool {
    neighbours(releases).map(|(upper, lower)| upper.core().cmp(lower.core()) as i32).sum::<i32>() >= 0
}

/// For each version such as `3.5a` or `2.0.0-1`, whether it comes before the plain one. The plain version's place or date
/// tells. Where there is none, the package's other such versions do.
fn sides_of_open_suffixes(releases: &[&Release]) -> BTreeMap<Version, bool> {
    let open: Vec<&&Release> = releases.iter().filter(|release| release.version.has_open_suffix()).collect();
    if open.is_empty() {
        return BTreeMap::new();
    }
    let by_version: BTreeMap<&Version, &Release> =
        releases.iter().map(|release| (&release.version, *release)).collect();
    let is_newest_first = is_newest_first(releases);
    let is_before_plain = |release: &Release| {
        let plain = by_version.get(&release.version.plain())?;
        let by_date = release.date.zip(plain.date).filter(|(a, b)| a != b).map(|(own, plain)| own < plain);
        let is_beside = release.source.file == plain.source.file && release.source.line != plain.source.line;
        is_beside.then_some((release.source.line > plain.source.line) == is_newest_first).or(by_date)
    };
    let mut sides: BTreeMap<Version, bool> =
        open.iter().filter_map(|release| Some((release.version.clone(), is_before_plain(release)?))).collect();
    let before = sides.values().filter(|is_before| **is_before).count();
    // Prereleases lead to plain versions, so a package that has hardly any of those means something else.
    let revisions = releases.iter().filter(|release| release.version.has_revision()).count();
    let usual =
        (!sides.is_empty()).then_some(2 * before > sides.len()).or((2 * revisions > releases.len()).then_some(false));
    for (release, usual) in open.iter().filter_map(|release| Some((release, usual?))) {
        sides.entry(release.version.clone()).or_insert(usual);
    }
    sides
}

/// Whether the files are in better order if 1.25 comes before 1.3, as in Perl.
fn counts_in_decimals(releases: &[&Release]) -> bool {
    let is_newest_first = is_newest_first(releases);
    let in_order = |read: fn(&Version) -> Version| {
        let pairs = neighbours(releases).map(|(upper, lower)| (read(upper), read(lower)));
        pairs.filter(|(upper, lower)| if is_newest_first { upper > lower } else { upper < lower }).count()
    };
    releases.iter().all(|release| release.version.precision() <= 2)
        && in_order(Version::as_decimal) > in_order(Version::clone)
}

/// The oldest releases of a file, if the project then started anew with lower numbers: 20160716, and later 1.0.0.
fn outgrown(releases: &[&Release]) -> BTreeSet<Version> {
    /// Fewer releases at the top of a file may be patches of an old series.
    const FEWEST_SINCE: usize = 3;
    let files = releases.chunk_by(|a, b| a.source.file == b.source.file);
    let mut file = files.max_by_key(|file| file.len()).unwrap_or_default().to_vec();
    if !is_newest_first(&file) {
        file.reverse();
    }
    let lowest = (0..file.len()).min_by_key(|at| &file[*at].version).map_or(0, |at| at + 1);
    let (since, before) = file.split_at(lowest);
    let highest = |part: &[&'_ Release]| part.iter().map(|release| release.version.clone()).max();
    let last_date = before.iter().filter_map(|release| release.date).max();
    let are_dates_in_order = since.iter().filter_map(|release| release.date).all(|date| Some(date) > last_date);
    // A start has no history, where the 1.9.5 of a list of patches has.
    let is_start = since.last().is_some_and(|first| first.version.core().get(2).is_none_or(|patch| *patch <= 1));
    if since.len() < FEWEST_SINCE || !is_start || highest(before) <= highest(since) || !are_dates_in_order {
        return BTreeSet::new();
    }
    // A series stays in one piece.
    let series: BTreeSet<_> = since.iter().map(|release| release.version.series()).collect();
    before.iter().map(|release| release.version.clone()).filter(|version| !series.contains(&version.series())).collect()
}
