//! Which package of a monorepo each file belongs to.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::Found;
use super::names;

/// Two or more subfolders that each hold a changelog are packages.
pub fn assign(files: &mut [Found]) {
    let home = |file: &Found| names::home(names::split(&file.path).0);
    let mut homes: BTreeSet<String> = files.iter().filter(|file| file.is_changelog).map(home).collect();
    // A folder of release notes makes a package too, where it is not the only one.
    let is_shelved =
        |file: &&Found| names::split(&file.path).0[home(file).len()..].split('/').any(names::is_changelog_folder);
    let shelves: BTreeSet<String> = files.iter().filter(is_shelved).map(home).filter(|home| !home.is_empty()).collect();
    if shelves.len() > 1 {
        homes.extend(shelves);
    }
    // `docs/about/changelog.md` is the project's own, where `docs/cli/` and `docs/core/` are two packages.
    if homes.iter().filter(|home| names::is_in_docs(home)).count() == 1 {
        homes = homes.into_iter().map(|home| if names::is_in_docs(&home) { String::new() } else { home }).collect();
    }
    let has_root = homes.contains("");
    // A lone subfolder's versions must not merge with those of the changelog at the top.
    if homes.len() < 2 {
        return;
    }
    let mut name_counts: BTreeMap<&str, usize> = BTreeMap::new();
    homes
        .iter()
        .skip(usize::from(has_root))
        .for_each(|home| *name_counts.entry(names::split(home).1).or_default() += 1);
    for file in files {
        let home = home(file);
        let name = names::split(&home).1;
        if !home.is_empty() && homes.contains(&home) {
            file.package = Some(if name_counts[name] == 1 { name.to_owned() } else { home.clone() });
        }
    }
}
