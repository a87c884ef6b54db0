//! Which git tag belongs to which release.

use std::collections::BTreeMap;

use crate::model::{Date, Project, Release, Version};

/// The dates of tags such as `v1.2.0`, `release-1.2.0`, `name@1.2.0` and `crates/name/v1.2.0`.
pub struct TagDates {
    /// By package, which is empty for a tag of the whole project.
    dates: BTreeMap<(String, Version), Date>,
    tags_packages: bool,
}

impl TagDates {
    pub fn of(project: &Project, title: &str) -> Self {
        let mut dates = BTreeMap::new();
        for (tag, date) in &project.git.tags {
            let mut starts = std::iter::once(0).chain(tag.match_indices(['/', '@', '-', '_']).map(|(at, _)| at + 1));
            if let Some((start, version)) = starts.find_map(|start| Some((start, Version::parse(&tag[start..])?))) {
                let name = last_part(&tag[..start.saturating_sub(1)]);
                if ["release", "releases", "rel", "version", &last_part(title)].contains(&name.as_str()) {
                    dates.entry((String::new(), version.clone())).or_insert(*date);
                }
                dates.insert((name, version), *date);
            }
        }
        let packages = project.documents.iter().filter_map(|document| document.releases.first()?.package.as_deref());
        let tags_packages = packages.map(last_part).any(|package| dates.keys().any(|(name, _)| *name == package));
        Self { dates, tags_packages }
    }

    /// The versions of a package that have a tag, ascending.
    pub fn versions_of<'a>(&'a self, package: Option<&str>) -> impl Iterator<Item = &'a Version> + use<'a> {
        let package = package.filter(|_| self.tags_packages).map(last_part).unwrap_or_default();
        self.dates.keys().filter(move |(name, _)| *name == package).map(|(_, version)| version)
    }

    /// Packages that are released in step share their tags.
    pub fn date_of(&self, release: &Release) -> Option<Date> {
        let package = release.package.as_deref().filter(|_| self.tags_packages).map(last_part).unwrap_or_default();
        self.dates.get(&(package, release.version.clone())).copied()
    }
}

fn last_part(name: &str) -> String {
    name.rsplit('/').next().unwrap_or_default().to_lowercase()
}
