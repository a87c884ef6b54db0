//! Some versions can be read in two ways. The order in which a package released them tells which way it means.

use std::collections::BTreeMap;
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
        for release in &mut releases {
            let side = sides.get(&release.version).filter(|_| release.version.has_open_suffix());
            let version =
                side.map_or_else(|| release.version.clone(), |is_before| release.version.as_prerelease(*is_before));
            let version = if is_decimal { version.as_decimal() } else { version };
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

/// For each version such as `3.5a` or `2.0.0-1`, whether it comes before the plain one. The plain version's date or place
/// in the file tells. Where there is none, the package's other such versions do.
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
        by_date.or(is_beside.then_some((release.source.line > plain.source.line) == is_newest_first))
    };
    let mut sides: BTreeMap<Version, bool> =
        open.iter().filter_map(|release| Some((release.version.clone(), is_before_plain(release)?))).collect();
    let before = sides.values().filter(|is_before| **is_before).count();
    // Prereleases lead to plain versions, so a package that has hardly any of those means something else.
    let revisions = open.iter().filter(|release| release.version.as_str().contains('-')).count();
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
