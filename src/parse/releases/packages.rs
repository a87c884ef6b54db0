//! One file that holds the releases of several packages.

use std::collections::BTreeMap;

use super::opener::Opener;

/// If the headings name several packages, the one that they name most. Headings that name none are its too.
///
/// A product that was renamed has two names as well, but once the new one is there the old one never returns.
pub fn main_of_several(openers: &[Opener]) -> Option<&str> {
    let mut names: Vec<&str> =
        openers.iter().flat_map(|opener| opener.title.releases()).filter_map(|(product, _)| product).collect();
    let mut counts: BTreeMap<String, (usize, &str)> = BTreeMap::new();
    names.iter().for_each(|name| counts.entry(name.to_lowercase()).or_insert((0, name)).0 += 1);
    names.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
    let are_packages = names.len() > counts.len()
        || openers.iter().any(|opener| opener.title.is_package || !opener.title.others.is_empty());
    (counts.len() > 1 && are_packages).then(|| counts.into_values().max().map(|(_, name)| name))?
}
