//! Which git tag belongs to which release.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Date, Project, Release, Version, VersionTag, is_plain_tag_prefix, short_package_name};

/// The dates of tags such as `v1.2.0`, `release-1.2.0`, `@scope/name@1.2.0` and `crates/name/v1.2.0`.
pub struct TagDates {
    /// By package, which is empty for the project itself.
    dates: BTreeMap<String, Dates>,
}

type Dates = BTreeMap<Version, Date>;

impl TagDates {
    pub fn of(project: &Project, title: &str) -> Self {
        let mut versions: BTreeMap<Option<&str>, Vec<&Version>> = BTreeMap::new();
        for release in project.documents.iter().flat_map(|document| &document.releases) {
            let numbered = Some(&release.version).filter(|version| version.precision() > 0);
            versions.entry(release.package.as_deref()).or_default().extend(numbered);
        }
        let packages: BTreeSet<&str> = versions.keys().copied().flatten().collect();
        let (package_names, project_names) = (PackageNames::of(project, &packages), project_names(project, title));
        let (mut dates, mut project_dates) = (BTreeMap::<String, Dates>::new(), Dates::new());
        for (tag, date) in &project.git.tags {
            let Some(VersionTag { prefix, version }) = VersionTag::parse_leniently(tag) else { continue };
            let name = normalized(prefix);
            let short = short_package_name(&name);
            if name.is_empty() {
                project_dates.insert(version.clone(), *date);
            } else if is_plain_tag_prefix(short) || project_names.iter().any(|own| own == short) {
                project_dates.entry(version.clone()).or_insert(*date);
            }
            if let Some(package) = package_names.package_of(&name) {
                dates.entry(package.to_owned()).or_default().insert(version, *date);
            }
        }
        // `v1.2.0` dates the package that is named like the project. If no package has tags of its own, it also dates
        // those that are released with the project.
        let has_own_tags = !dates.is_empty();
        let main = project_names.iter().find_map(|name| package_names.package_of(name));
        let is_alone = versions.len() == 1;
        let has_own_changelog = versions.contains_key(&None);
        let shares_tags = |package: &&str| {
            let is_in_step = || is_in_step(&versions[&Some(*package)], &project_dates, has_own_changelog);
            Some(*package) == main || (!has_own_tags && (is_alone || is_in_step()))
        };
        for package in packages.into_iter().filter(shares_tags) {
            let own = dates.entry(package.to_owned()).or_default();
            *own = project_dates.clone().into_iter().chain(std::mem::take(own)).collect();
        }
        dates.insert(String::new(), project_dates);
        Self { dates }
    }

    /// The versions of a package that have a tag, ascending.
    pub fn versions_of<'a>(&'a self, package: Option<&str>) -> impl Iterator<Item = &'a Version> + use<'a> {
        self.dates.get(package.unwrap_or_default()).into_iter().flat_map(Dates::keys)
    }

    pub fn date_of(&self, release: &Release) -> Option<Date> {
        self.dates.get(release.package.as_deref().unwrap_or_default())?.get(&release.version.as_written()).copied()
    }

    pub fn has(&self, package: Option<&str>, version: &Version) -> bool {
        self.dates.get(package.unwrap_or_default()).is_some_and(|dates| dates.contains_key(version))
    }
}

/// Whether a package has the project's numbers, and does not merely count through some of them by itself. Nearly all its
/// versions since the first tag must have one. Beside a changelog of the project's own, it must also keep up with that.
fn is_in_step(versions: &[&Version], tags: &Dates, must_keep_up: bool) -> bool {
    let newest = tags.keys().rfind(|tag| !tag.is_prerelease()).or(tags.keys().next_back());
    let Some((oldest, newest)) = tags.keys().next().zip(newest) else { return false };
    let within = || versions.iter().filter(|version| (oldest..=newest).contains(version));
    let untagged = within().filter(|version| !tags.contains_key(version)).count();
    10 * untagged <= within().count() && (!must_keep_up || within().any(|version| version.series() == newest.series()))
}

/// The packages by the names that tags may have for them.
struct PackageNames<'a> {
    by_published_name: BTreeMap<String, &'a str>,
    by_folder: BTreeMap<String, &'a str>,
    /// `store` for `@x/store`.
    by_short_name: BTreeMap<String, &'a str>,
}

impl<'a> PackageNames<'a> {
    fn of(project: &Project, packages: &BTreeSet<&'a str>) -> Self {
        let published =
            packages.iter().filter_map(|package| Some((normalized(project.published_names.get(*package)?), *package)));
        let by_folder: BTreeMap<_, _> = packages.iter().map(|package| (normalized(package), *package)).collect();
        let names = published.clone().chain(by_folder.clone());
        let by_short_name = names.map(|(name, package)| (short_package_name(&name).to_owned(), package)).collect();
        Self { by_published_name: published.collect(), by_folder, by_short_name }
    }

    fn package_of(&self, name: &str) -> Option<&'a str> {
        let by_short_name = || {
            let package = self.by_short_name.get(short_package_name(name))?;
            // `@y/store` is not a tag of the package that is published as `@x/store`.
            let is_of_another_scope =
                name.starts_with('@') && self.by_published_name.values().any(|known| known == package);
            (!is_of_another_scope).then_some(package)
        };
        self.by_published_name.get(name).or_else(|| self.by_folder.get(name)).or_else(by_short_name).copied()
    }
}

fn project_names(project: &Project, title: &str) -> Vec<String> {
    let names = [Some(title), project.manifest.name.as_deref(), project.git.origin.as_ref().map(|repo| repo.name())];
    names.into_iter().flatten().map(|name| short_package_name(&normalized(name)).to_owned()).collect()
}

/// Package registries take `My_Lib` and `my-lib` for the same name.
fn normalized(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}
