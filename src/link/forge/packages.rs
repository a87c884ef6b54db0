//! Which package an imported release belongs to. The `core` of the tag `core@1.0.0` may be a package's
//! folder, its published name, or the project's own name, and only the whole project can tell which.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::model::{Project, Release, short_package_name};

/// The releases of all files, with each imported one under the name that the changelogs have for its package.
pub fn releases_of(project: &Project, title: &str) -> Vec<Arc<Release>> {
    let all = || project.documents.iter().flat_map(|document| &document.releases);
    let packages = |is_imported: bool| -> BTreeSet<Option<&str>> {
        all().filter(|release| release.is_imported == is_imported).map(|release| release.package.as_deref()).collect()
    };
    let (of_changelogs, of_imports) = (packages(false), packages(true));
    // Prefixes with the same last part may be one package that was renamed: `core@1.0.0`, then `@acme/core@2.0.0`.
    // But if both have the same version, as `metric/v1.0.0` and `sdk/metric/v1.0.0` do, they are two.
    let mut prefixes = BTreeMap::new();
    let mut ambiguous_endings = BTreeSet::new();
    for release in all().filter(|release| release.is_imported) {
        let Some(prefix) = release.package.as_deref() else { continue };
        if *prefixes.entry((short_package_name(prefix), &release.version)).or_insert(prefix) != prefix {
            ambiguous_endings.insert(short_package_name(prefix));
        }
    }
    let with_known_package = |release: &Arc<Release>| {
        let Some(prefix) = release.package.as_deref().filter(|_| release.is_imported) else { return release.clone() };
        let is_named =
            |name: &&str| *name == prefix || project.published_names.get(*name).is_some_and(|name| name == prefix);
        let known = || of_changelogs.iter().flatten().copied();
        let by_ending = || {
            let mut alike = known().filter(|name| short_package_name(name) == short_package_name(prefix));
            alike.next().filter(|_| alike.next().is_none() && !ambiguous_endings.contains(short_package_name(prefix)))
        };
        let package = known().find(is_named).or_else(by_ending);

        let is_only_prefix = of_imports.len() == 1 && known().next().is_none();
        let has_unnamed = of_changelogs.contains(&None) || of_imports.contains(&None);
        let is_project = project.manifest.name.as_deref() == Some(prefix) || prefix.eq_ignore_ascii_case(title);
        let is_unnamed = is_only_prefix || (has_unnamed && is_project);
        let package = package.or((!is_unnamed).then_some(prefix));
        if package == Some(prefix) {
            return release.clone();
        }
        Arc::new(Release { package: package.map(str::to_owned), ..Release::clone(release) })
    };
    let mut parts: Vec<_> = all().map(with_known_package).collect();
    crate::link::announcements::introduce(project, &mut parts);
    parts
}
