//! Which upgrades reach a version that a text names, as in "will be removed in 1.22".
//! The changelogs need not have a release of exactly that version.

use crate::link::{Catalog, Package};
use crate::model::Version;

/// The releases in which a version arrives: for 1.22, from 1.22.0-alpha.1 to 1.22.0.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Window {
    pub first: usize,
    /// The final release. If that is still to come, one past the package's last release.
    pub last: usize,
}

impl Window {
    /// Whether an upgrade between these releases starts before the window's end and reaches its start.
    pub fn is_crossed(self, from: usize, to: usize) -> bool {
        from < to && from < self.last && self.first <= to
    }
}

impl Catalog {
    /// `None` for a version beyond all of the package's.
    pub(super) fn window(&self, package: &Package, version: &Version) -> Option<Window> {
        let releases = &self.releases[package.releases.clone()];
        let numbered = &releases[..releases.partition_point(|release| release.series.is_some())];
        let first = numbered.partition_point(|release| release.content.version.core() < version.core());
        let last = releases.partition_point(|release| release.content.version < *version);
        let start = package.releases.start;
        (first < numbered.len()).then_some(Window { first: start + first, last: start + last })
    }
}
