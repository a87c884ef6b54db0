//! Finds the package and the release that a user names.

use super::Catalog;
use crate::model::{Diagnostic, Result, Status, Version};

impl Catalog {
    pub fn choose_package(&self, wanted: Option<&str>, versions: &[&str]) -> Result<Option<&str>> {
        let names = || self.packages.iter().map(|package| package.name.as_deref());
        let has_both = |name: &Option<&str>| versions.iter().all(|version| self.release_named(*name, version).is_ok());
        let listed = names().flatten().collect::<Vec<_>>().join(", ");
        let hint = if listed.is_empty() {
            "this project has no packages, so leave out --package".into()
        } else {
            format!("choose one with --package: {listed}")
        };
        match (wanted, &names().filter(has_both).collect::<Vec<_>>()[..]) {
            (Some(wanted), _) => names()
                .find(|name| *name == Some(wanted))
                .or_else(|| names().find(|name| self.published_name(*name) == Some(wanted)))
                .ok_or_else(|| Diagnostic::new(format!("there is no package `{wanted}`"), hint)),
            (None, [only] | [only @ None, ..]) => Ok(*only),
            (None, []) if self.packages.len() <= 1 || names().any(|name| name.is_none()) => {
                Ok(names().next().flatten())
            }
            (None, _) => Err(Diagnostic::new("these versions do not tell which package is meant", hint)),
        }
    }

    fn published_name(&self, package: Option<&str>) -> Option<&str> {
        package
            .map_or(self.project.manifest.name.as_ref(), |name| self.project.published_names.get(name))
            .map(String::as_str)
    }

    /// The newest final release, or the newest prerelease of a package that has none.
    pub fn latest(&self, package: Option<&str>) -> Option<usize> {
        let package = self.packages.iter().find(|known| known.name.as_deref() == package)?;
        self.newest_of(package.releases.clone()).filter(|newest| self.releases[*newest].status != Status::Unreleased)
    }

    pub fn release_named(&self, package: Option<&str>, text: &str) -> Result<usize> {
        if text.eq_ignore_ascii_case("latest")
            && let Some(latest) = self.latest(package)
        {
            return Ok(latest);
        }
        let version = Version::parse(text);
        version.as_ref().and_then(|version| self.find_release(package, version)).ok_or_else(|| {
            let known: Vec<&Version> = self
                .releases
                .iter()
                .filter(|release| release.content.package.as_deref() == package)
                .map(|release| &release.content.version)
                .collect();
            let place = version.as_ref().map_or(known.len(), |version| known.partition_point(|other| *other < version));
            let nearest: Vec<&str> = known[place.saturating_sub(2)..known.len().min(place + 2)]
                .iter()
                .map(|version| version.as_str())
                .collect();
            let hint = if nearest.is_empty() {
                "no release was found at all".into()
            } else {
                format!("the nearest are {}", nearest.join(", "))
            };
            Diagnostic::new(format!("there is no release {text}"), hint)
        })
    }
}
