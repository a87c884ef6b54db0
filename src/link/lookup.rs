//! Finds the package and the release that a user names.

use super::Catalog;
use crate::model::{Diagnostic, Result, Status, Version, short_package_name};

impl Catalog {
    /// The package that `--package` names, or without that, the one that has all of `versions`.
    pub fn choose_package(&self, wanted: Option<&str>, versions: &[&str]) -> Result<Option<&str>> {
        let names = || self.packages.iter().map(|package| package.name.as_deref());
        if let Some(wanted) = wanted {
            return self.package_called(wanted).ok_or_else(|| unknown_package(wanted, names().flatten().collect()));
        }
        let has_all = |name: &Option<&str>| versions.iter().all(|version| self.lookup(*name, version).is_some());
        let fitting: Vec<Option<&str>> = names().filter(has_all).collect();
        match fitting[..] {
            // The project's own changelog has no name, sorts first, and is meant unless a package is named.
            [only] | [only @ None, ..] => Ok(only),
            [] if self.packages.len() <= 1 || names().any(|name| name.is_none()) => Ok(names().next().flatten()),
            _ => {
                let choices: Vec<&str> = names().filter(|name| fitting.is_empty() || has_all(name)).flatten().collect();
                let hint = format!("choose one with --package: {}", choices.join(", "));
                Err(Diagnostic::new("these versions do not tell which package is meant", hint))
            }
        }
    }

    /// The package with this name, or published under it. `cli` also finds `@acme/cli`, if no other package ends so.
    fn package_called(&self, wanted: &str) -> Option<Option<&str>> {
        let names = || self.packages.iter().map(|package| package.name.as_deref());
        let by_short_name = || {
            let spellings = |name| [name, self.published_name(name)].into_iter().flatten();
            let mut fitting = names().filter(|name| spellings(*name).any(|full| short_package_name(full) == wanted));
            fitting.next().filter(|_| fitting.next().is_none())
        };
        names()
            .find(|name| *name == Some(wanted))
            .or_else(|| names().find(|name| self.published_name(*name) == Some(wanted)))
            .or_else(by_short_name)
    }

    /// The name in the package's manifest. `None` stands for the project itself.
    pub fn published_name(&self, package: Option<&str>) -> Option<&str> {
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
        self.lookup(package, text).ok_or_else(|| {
            let own = self.releases.iter().filter(|release| release.content.package.as_deref() == package);
            let nearest = nearest_versions(own.map(|release| &release.content.version).collect(), text);
            let hint = if nearest.is_empty() {
                "no release was found at all".into()
            } else {
                format!("the nearest are {}", nearest.join(", "))
            };
            Diagnostic::new(format!("there is no release {text}"), hint)
        })
    }

    fn lookup(&self, package: Option<&str>, text: &str) -> Option<usize> {
        if text.eq_ignore_ascii_case("latest") {
            return self.latest(package);
        }
        self.find_release(package, &Version::parse(text)?)
    }
}

fn unknown_package(wanted: &str, mut names: Vec<&str>) -> Diagnostic {
    names.sort_by_cached_key(|name| strsim::levenshtein(&name.to_lowercase(), &wanted.to_lowercase()));
    let hint = if names.is_empty() {
        "this project has no packages, so leave out --package".into()
    } else {
        format!("choose one with --package, the nearest first: {}", names.join(", "))
    };
    Diagnostic::new(format!("there is no package `{wanted}`"), hint)
}

/// For `1.2.99`, the two on either side of it.
fn nearest_versions<'a>(mut known: Vec<&'a Version>, text: &str) -> Vec<&'a str> {
    let wanted = leading_numbers(text);
    // Prereleases would crowd out the final releases, so they are suggested only for the very numbers asked for.
    let is_likely = |version: &&Version| {
        version.precision() > 0 && (!version.is_prerelease() || leading_numbers(version.as_str()) == wanted)
    };
    if known.iter().any(is_likely) {
        known.retain(is_likely);
    }
    let place = known.partition_point(|version| wanted.is_empty() || leading_numbers(version.as_str()) <= wanted);
    known[place.saturating_sub(2)..known.len().min(place + 2)].iter().map(|version| version.as_str()).collect()
}

/// 1 and 20 for `V1.20.x`.
pub fn leading_numbers(text: &str) -> Vec<u64> {
    let text = text.trim().trim_start_matches(['v', 'V']);
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    text[..end].split('.').map_while(|number| number.parse().ok()).collect()
}
