//! Which package of a monorepo each file belongs to.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::Found;
use super::names;

/// By its folder, each package's name. The project itself has none.
pub type Homes = BTreeMap<String, Option<String>>;

/// Two or more subfolders that each hold a changelog are packages.
pub fn assign(files: &mut [Found]) -> Homes {
    let mut folders: BTreeSet<String> = files.iter().filter(|file| file.is_changelog).map(Found::home).collect();
    // A folder of release notes makes a package too, where it is not the only one.
    let is_in_notes_folder =
        |file: &&Found| names::split(&file.path).0[file.home().len()..].split('/').any(names::is_changelog_folder);
    let with_notes_folder: BTreeSet<String> =
        files.iter().filter(is_in_notes_folder).map(Found::home).filter(|home| !home.is_empty()).collect();
    if with_notes_folder.len() > 1 {
        folders.extend(with_notes_folder);
    }
    // `docs/about/changelog.md` is the project's own, where `docs/cli/` and `docs/core/` are two packages.
    if folders.iter().filter(|home| names::is_in_docs(home)).count() == 1 {
        folders = folders.into_iter().map(|home| if names::is_in_docs(&home) { String::new() } else { home }).collect();
    }
    let mut name_counts: BTreeMap<&str, usize> = BTreeMap::new();
    folders.iter().for_each(|home| *name_counts.entry(names::split(home).1).or_default() += 1);
    // Beside a changelog at the top, even one subfolder is a package, or their versions would merge.
    let name_of = |home: &str| {
        let name = names::split(home).1;
        (folders.len() > 1 && !home.is_empty()).then(|| if name_counts[name] == 1 { name } else { home }.to_owned())
    };
    let homes: Homes = folders.iter().map(|home| (home.clone(), name_of(home))).collect();
    files.iter_mut().for_each(|file| file.package = homes.get(&file.home()).cloned().flatten());
    homes
}
