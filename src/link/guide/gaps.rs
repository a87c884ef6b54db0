//! Series and releases that must have existed, but have no notes here.

use std::collections::BTreeSet;

use crate::link::tags::TagDates;
use crate::link::{Catalog, LinkedRelease, Package};
use crate::model::Version;

/// A larger jump, as from 1.9 to 1.100, is a new way of numbering.
const MOST_MISSING_SERIES: u64 = 40;
/// A package with this many jumps, in over a quarter of its series, skips numbers on purpose.
const FEWEST_HABITUAL_JUMPS: usize = 3;

pub struct Gap {
    /// `1.25` or `2.x` for series, and `1.4.2` for a release.
    pub name: String,
    /// The first release above it.
    pub next_release: usize,
}

impl Catalog {
    /// By package, then oldest first.
    pub fn gaps(&self) -> Vec<Gap> {
        let tags = TagDates::of(&self.project, &self.title);
        self.packages.iter().flat_map(|package| self.gaps_of(package, &tags)).collect()
    }

    fn gaps_of(&self, package: &Package, tags: &TagDates) -> Vec<Gap> {
        let releases = &self.releases[package.releases.clone()];
        let tagged: BTreeSet<&Version> = tags.versions_of(package.name.as_deref()).collect();
        // "Changes since 1.4.2" shows that there was a 1.4.2, as a tag does.
        let followed = releases.iter().flat_map(|release| &release.content.follows).map(|(_, version)| version);
        let mut missing: BTreeSet<&Version> = tagged.iter().copied().chain(followed).collect();
        missing.retain(|version| {
            !version.is_prerelease() && self.find_release(package.name.as_deref(), version).is_none()
        });

        let jumps = releases.windows(2).filter(|pair| !skipped_series(&pair[0], &pair[1]).is_empty()).count();
        let skips_numbers = jumps >= FEWEST_HABITUAL_JUMPS && 4 * jumps > package.series.len();
        let mut gaps = Vec::new();
        for (next_release, pair) in (package.releases.start + 1..).zip(releases.windows(2)) {
            let (below, above) = (&pair[0].content.version, &pair[1].content.version);
            let are_tagged = tagged.contains(below) && tagged.contains(above);
            let are_neighbours = || {
                let mut followed = pair[1].content.follows.iter();
                followed.any(|(_, version)| version.series() == below.series())
            };
            // If both sides have tags, a release between them would have one too, and be among `missing`.
            let series = if skips_numbers || are_tagged || are_neighbours() {
                vec![]
            } else {
                skipped_series(&pair[0], &pair[1])
            };
            let is_named_by_series = |version: &Version| {
                let (major, minor) = version.series().unwrap_or_default();
                series.contains(&format!("{major}.{minor}")) || series.contains(&format!("{major}.x"))
            };
            let (earlier, later): (Vec<&Version>, Vec<&Version>) = missing
                .range::<&Version, _>(below..above)
                .filter(|version| !is_named_by_series(version))
                .partition(|version| version.series() == below.series());
            let spelt = |versions: Vec<&Version>| versions.into_iter().map(Version::to_string).collect::<Vec<_>>();
            let names = [spelt(earlier), series, spelt(later)].concat();
            gaps.extend(names.into_iter().map(|name| Gap { name, next_release }));
        }
        gaps
    }
}

/// The series whose numbers lie between two neighbouring releases: 1.3 and 1.4 between 1.2.5 and 1.5.0.
fn skipped_series(below: &LinkedRelease, above: &LinkedRelease) -> Vec<String> {
    let (Some((major, minor)), Some((next_major, next_minor))) =
        (below.content.version.series(), above.content.version.series())
    else {
        return vec![];
    };
    let is_calendar_version = next_major >= 1900
        || above.date.is_some_and(|date| date.year >= 2015 && u64::from(date.year % 100) == next_major);
    // A series that has only prereleases here lacks its final notes too.
    let is_unfinished = below.content.version.is_prerelease() && below.content.version.core().len() <= 2;
    let (majors, minors) = if major == next_major {
        (0..0, minor.saturating_add(u64::from(!is_unfinished))..next_minor)
    } else {
        // Projects often go from 0.14 to 15.0.
        (if major == 0 { 0..0 } else { major + 1..next_major }, 0..next_minor)
    };
    let counts = [&majors, &minors].map(|range| range.end.saturating_sub(range.start));
    if is_calendar_version || counts.iter().any(|count| *count > MOST_MISSING_SERIES) {
        return vec![];
    }
    majors.map(|major| format!("{major}.x")).chain(minors.map(|minor| format!("{next_major}.{minor}"))).collect()
}
