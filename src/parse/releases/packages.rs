//! One file that holds the releases of several packages.

use std::collections::BTreeMap;

use super::opener::Opener;
use crate::model::Version;

/// The packages of a file, if its headings name several.
pub struct Packages<'a> {
    /// How often each is named, and its newest spelling, by its letters alone: `D-Bus` and `dbus` are one.
    by_letters: BTreeMap<String, (usize, &'a str)>,
}

impl<'a> Packages<'a> {
    /// A product that was renamed has two names as well, but its versions go on in one row, or the old name never returns.
    pub fn of(openers: &'a [Opener]) -> Option<Self> {
        let releases = openers.iter().flat_map(|opener| opener.title.releases());
        let named: Vec<(&str, &Version)> =
            releases.filter_map(|(product, version)| Some((product?, version))).collect();
        let mut by_letters = BTreeMap::new();
        named.iter().for_each(|(name, _)| by_letters.entry(letters(name)).or_insert((0, *name)).0 += 1);
        let changes = named.windows(2).filter(|pair| letters(pair[0].0) != letters(pair[1].0));
        let alternates = changes.clone().count() >= by_letters.len();
        let is_one_row =
            changes.clone().all(|pair| pair[0].1 > pair[1].1) || changes.clone().all(|pair| pair[0].1 < pair[1].1);
        let are_packages = (alternates && !is_one_row)
            || openers.iter().any(|opener| opener.title.is_package || !opener.title.others.is_empty());
        (by_letters.len() > 1 && are_packages).then_some(Self { by_letters })
    }

    /// Headings that name no package belong to the one that is named most.
    pub fn name_of(&self, product: Option<&str>) -> Option<String> {
        let entry = product.map_or_else(|| self.by_letters.values().max(), |name| self.by_letters.get(&letters(name)));
        entry.map(|(_, name)| (*name).to_owned())
    }
}

fn letters(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', ' '], "")
}
