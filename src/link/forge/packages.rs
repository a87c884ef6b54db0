//! Which package an imported release belongs to. Its tag has a prefix, but only the whole project tells what that names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::model::{Project, Release, short_package_name};

/// The releases of all files, with each imported one under the name that the changelogs have for its package.
pub fn releases_of(project: &Project, title: &str) -> Vec<Arc<Release>> {
    let all = || project.documents.iter().flat_map(|document| &document.releases);
    let packages = |is_imported: bool| -> BTreeSet<Option<&str>> {
        all().filter(|release| release.is_imported == is_imported).map(|release| release.package.as_deref()).collect()
    };
    let (written, imported) = (packages(false), packages(true));
    // `metric/v1.0.0` and `sdk/metric/v1.0.0` are two packages, where `core@1.0.0` and `@acme/core@2.0.0` may be one.
    let mut prefixes = BTreeMap::new();
    let mut shared_endings = BTreeSet::new();
    for release in all().filter(|release| release.is_imported) {
        let Some(prefix) = release.package.as_deref() else { continue };
        if *prefixes.entry((short_package_name(prefix), &release.version)).or_insert(prefix) != prefix {
            shared_endings.insert(short_package_name(prefix));
        }
    }
    let adopted = |release: &Arc<Release>| {
        let Some(prefix) = release.package.as_deref().filter(|_| release.is_imported) else { return release.clone() };
        let is_named =
            |name: &&str| *name == prefix || project.published_names.get(*name).is_some_and(|name| name == prefix);
        let known = || written.iter().flatten().copied();
        let by_ending = || {
            let mut alike = known().filter(|name| short_package_name(name) == short_package_name(prefix));
            alike.next().filter(|_| alike.next().is_none() && !shared_endings.contains(short_package_name(prefix)))
        };
        let package = known().find(is_named).or_else(by_ending);

        let is_only_prefix = imported.len() == 1 && known().next().is_none();
        let has_unnamed = written.contains(&None) || imported.contains(&None);
        let is_project = project.manifest.name.as_deref() == Some(prefix) || prefix.eq_ignore_ascii_case(title);
        let is_unnamed = is_only_prefix || (has_unnamed && is_project);
        let package = package.or((!is_unnamed).then_some(prefix));
        if package == Some(prefix) {
            return release.clone();
        }
        Arc::new(Release { package: package.map(str::to_owned), ..Release::clone(release) })
    };
    all().map(adopted).collect()
}
