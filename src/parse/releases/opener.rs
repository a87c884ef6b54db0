//! A block that may open a release, and how it stands to others.

use super::title::Title;
use crate::model::Version;

/// The level of an opener that is no heading: below every heading.
pub const NO_HEADING: u8 = 7;

#[derive(Clone)]
pub struct Opener {
    pub block: usize,
    pub level: u8,
    pub title: Title,
}

impl Opener {
    /// Whether the heading can hardly be anything but a release's.
    pub fn is_certain(&self) -> bool {
        let title = &self.title;
        (title.product.is_none() && title.name.is_none())
            || title.date.is_some()
            || title.follows.is_some()
            || title.is_package
            || !title.others.is_empty()
    }

    pub fn is_numbered(&self) -> bool {
        self.title.version().precision() > 0
    }

    /// Whether `inner` is the version of another product that came with this release.
    pub fn bundles(&self, inner: &Self) -> bool {
        let products = self.title.product.as_ref().zip(inner.title.product.as_ref());
        self.level < inner.level
            && !inner.is_certain()
            && products.is_some_and(|(ours, theirs)| !ours.eq_ignore_ascii_case(theirs))
    }

    /// Whether `inner` looks like a release of the same line that was put one level too deep.
    pub fn is_sibling_of(&self, inner: &Self) -> bool {
        let (ours, theirs) = (self.title.version(), inner.title.version());
        let majors = ours.series().zip(theirs.series()).map(|(ours, theirs)| ours.0.abs_diff(theirs.0));
        inner.level == self.level + 1
            && inner.title.is_bare()
            && ours.precision() == theirs.precision()
            && majors.is_some_and(|distance| distance <= 1)
    }

    /// Whether this names a series, and `inner` is one of its releases.
    pub fn gathers(&self, inner: &Self) -> bool {
        let (ours, theirs) = (self.title.version(), inner.title.version());

        self.level < inner.level && ours.precision() < 3 && (ours.series() == theirs.series() || !inner.is_numbered())
    }
}

pub fn is_descending(openers: &[Opener]) -> bool {
    let numbered: Vec<&Version> =
        openers.iter().filter(|opener| opener.is_numbered()).map(|opener| opener.title.version()).collect();
    2 * numbered.windows(2).filter(|pair| pair[0] < pair[1]).count() < numbered.len()
}
