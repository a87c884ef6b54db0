//! Which package of a monorepo each file belongs to.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::Found;
use super::names;

/// Maps each package's folder to its name. The project itself has no name.
pub type PackageFolders = BTreeMap<String, Option<String>>;

/// Sets each file's `package`. Where changelogs lie in two or more folders, each subfolder is a package.
pub fn assign(files: &mut [Found]) -> PackageFolders {
    let mut folders: BTreeSet<String> =
        files.iter().filter(|file| file.is_changelog).map(Found::package_folder).collect();
    // `cli/releases/` beside `core/releases/` makes two packages too, but one such folder alone makes none.
    let is_in_notes_folder = |file: &&Found| {
        names::split(&file.path).0[file.package_folder().len()..].split('/').any(names::is_changelog_folder)
    };
    let with_notes_folder: BTreeSet<String> = files
        .iter()
        .filter(is_in_notes_folder)
        .map(Found::package_folder)
        .filter(|folder| !folder.is_empty())
        .collect();
    if with_notes_folder.len() > 1 {
        folders.extend(with_notes_folder);
    }
    // `docs/about/changelog.md` is the project's own, where `docs/cli/` and `docs/core/` are two packages.
    if folders.iter().filter(|folder| names::is_in_docs(folder)).count() == 1 {
        folders =
            folders.into_iter().map(|folder| if names::is_in_docs(&folder) { String::new() } else { folder }).collect();
    }
    let mut name_counts: BTreeMap<&str, usize> = BTreeMap::new();
    folders.iter().for_each(|folder| *name_counts.entry(names::split(folder).1).or_default() += 1);
    // Beside a changelog at the top, even one subfolder is a package, or their versions would merge.
    let name_of = |folder: &str| {
        let name = names::split(folder).1;
        (folders.len() > 1 && !folder.is_empty()).then(|| if name_counts[name] == 1 { name } else { folder }.to_owned())
    };
    let package_folders: PackageFolders = folders.iter().map(|folder| (folder.clone(), name_of(folder))).collect();
    files.iter_mut().for_each(|file| file.package = package_folders.get(&file.package_folder()).cloned().flatten());
    package_folders
}
