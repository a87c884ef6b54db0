//! Which git tag belongs to which release.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Date, Project, Release, Version, short_package_name};

/// What may stand before the version in a tag of the whole project.
const PLAIN_PREFIXES: &[&str] = &["release", "releases", "rel", "version"];

/// The dates of tags such as `v1.2.0`, `release-1.2.0`, `@scope/name@1.2.0` and `crates/name/v1.2.0`.
pub struct TagDates {
    /// By package, which is empty for the project itself.
    dates: BTreeMap<String, Dates>,
}

type Dates = BTreeMap<Version, Date>;

impl TagDates {
    pub fn of(project: &Project, title: &str) -> Self {
        let releases = project.documents.iter().flat_map(|document| &document.releases);
        let packages: BTreeSet<&str> = releases.filter_map(|release| release.package.as_deref()).collect();
        let (owners, own_names) = (Owners::of(project, &packages), own_names(project, title));
        let (mut dates, mut plain) = (BTreeMap::<String, Dates>::new(), Dates::new());
        for (tag, date) in &project.git.tags {
            let Some((name, version)) = split(tag) else { continue };
            let short = short_package_name(&name);
            if name.is_empty() {
                plain.insert(version.clone(), *date);
            } else if PLAIN_PREFIXES.contains(&short) || own_names.iter().any(|own| own == short) {
                plain.entry(version.clone()).or_insert(*date);
            }
            if let Some(package) = owners.of_tag(&name) {
                dates.entry(package.to_owned()).or_default().insert(version, *date);
            }
        }
        // Packages that are released in step share the plain tags. Otherwise those are the main package's.
        let is_in_step = dates.is_empty();
        let main = own_names.iter().find_map(|name| owners.of_tag(name));
        for package in packages.into_iter().filter(|package| is_in_step || Some(*package) == main) {
            let own = dates.entry(package.to_owned()).or_default();
            *own = plain.clone().into_iter().chain(std::mem::take(own)).collect();
        }
        dates.insert(String::new(), plain);
        Self { dates }
    }

    /// The versions of a package that have a tag, ascending.
    pub fn versions_of<'a>(&'a self, package: Option<&str>) -> impl Iterator<Item = &'a Version> + use<'a> {
        self.dates.get(package.unwrap_or_default()).into_iter().flat_map(Dates::keys)
    }

    pub fn date_of(&self, release: &Release) -> Option<Date> {
        self.dates.get(release.package.as_deref().unwrap_or_default())?.get(&release.version).copied()
    }
}

/// The packages by the names that tags may have for them.
struct Owners<'a> {
    by_published_name: BTreeMap<String, &'a str>,
    by_folder: BTreeMap<String, &'a str>,
    /// `store` for `@x/store`.
    by_short_name: BTreeMap<String, &'a str>,
}

impl<'a> Owners<'a> {
    fn of(project: &Project, packages: &BTreeSet<&'a str>) -> Self {
        let published =
            packages.iter().filter_map(|package| Some((normal(project.published_names.get(*package)?), *package)));
        let by_folder: BTreeMap<_, _> = packages.iter().map(|package| (normal(package), *package)).collect();
        let names = published.clone().chain(by_folder.clone());
        let by_short_name = names.map(|(name, package)| (short_package_name(&name).to_owned(), package)).collect();
        Self { by_published_name: published.collect(), by_folder, by_short_name }
    }

    fn of_tag(&self, name: &str) -> Option<&'a str> {
        let by_short_name = || {
            let package = self.by_short_name.get(short_package_name(name))?;
            // `@y/store` is not a tag of the package that is published as `@x/store`.
            let is_strangers = name.starts_with('@') && self.by_published_name.values().any(|known| known == package);
            (!is_strangers).then_some(package)
        };
        self.by_published_name.get(name).or_else(|| self.by_folder.get(name)).or_else(by_short_name).copied()
    }
}

fn own_names(project: &Project, title: &str) -> Vec<String> {
    let names = [Some(title), project.manifest.name.as_deref(), project.git.origin.as_ref().map(|repo| repo.name())];
    names.into_iter().flatten().map(|name| short_package_name(&normal(name)).to_owned()).collect()
}

/// A tag's name, which may be empty, and its version.
fn split(tag: &str) -> Option<(String, Version)> {
    let mut starts = std::iter::once(0).chain(tag.match_indices(['/', '@', '-', '_']).map(|(at, _)| at + 1));
    let (start, version) = starts.find_map(|start| Some((start, Version::parse(&tag[start..])?)))?;
    Some((normal(&tag[..start.saturating_sub(1)]), version))
}

/// Package registries take `My_Lib` and `my-lib` for the same name.
fn normal(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}
