//! The upgrade guides that a project wrote itself, and the versions that each is for.

use super::Window;
use crate::link::lookup::leading_numbers;
use crate::link::{Catalog, Package};
use crate::model::{Document, Version};

/// A whole document, or one of its sections.
#[derive(Clone)]
pub struct OwnGuide<'a> {
    pub title: &'a str,
    pub document: usize,
    /// Empty for the whole document.
    pub anchor: &'a str,
    pub window: Window,
}

impl Catalog {
    /// In the order of their versions.
    pub fn own_guides(&self) -> Vec<OwnGuide<'_>> {
        let mut guides = Vec::new();
        for (index, document) in self.project.documents.iter().enumerate() {
            if document.is_upgrade_guide && document.releases.is_empty() {
                for package in self.packages_around(&document.path) {
                    guides.extend(self.guides_in(index, document, package));
                }
            }
        }
        guides.sort_by_key(|guide| guide.window.first);
        guides
    }

    /// The packages whose changelog is in the nearest folder above `path`, or all where none is above it.
    fn packages_around(&self, path: &str) -> Vec<&Package> {
        let depth = |package: &Package| {
            let file = &self.releases[package.releases.end - 1].content.source.file;
            let folder = &file[..file.rfind('/').map_or(0, |slash| slash + 1)];
            path.starts_with(folder).then_some(folder.len())
        };
        let nearest = self.packages.iter().map(depth).max().flatten();
        self.packages.iter().filter(|package| depth(package) == nearest).collect()
    }

    /// The file's name or title gives the version, or else its headings do. With neither it is for every upgrade.
    fn guides_in<'a>(&'a self, index: usize, document: &'a Document, package: &Package) -> Vec<OwnGuide<'a>> {
        let file = document.path.rsplit('/').next().unwrap_or_default();
        let title = document.title.as_deref().unwrap_or(file);
        let guide = |title, anchor, window| OwnGuide { title, document: index, anchor, window };
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        if let Some(target) = Target::named_in(stem) {
            return self.window_of(package, &target).map(|window| guide(title, "", window)).into_iter().collect();
        }
        let mut guides = Vec::new();
        // The subheadings of a version's section belong to it, whatever versions they name.
        let mut linked_depth = None;
        for section in &document.prose {
            linked_depth = linked_depth.filter(|depth| *depth < section.depth);
            let Some(target) = Target::named_in(&section.title).filter(|_| linked_depth.is_none()) else { continue };
            if let Some(window) = self.window_of(package, &target) {
                linked_depth = Some(section.depth);
                guides.push(guide(&section.title, &section.id, window));
            }
        }
        if guides.is_empty() {
            let always = Window { first: package.releases.start, last: package.releases.end };
            let window = Target::named_in(title).map_or(Some(always), |target| self.window_of(package, &target));
            guides.extend(window.map(|window| guide(title, "", window)));
        }
        guides
    }

    /// `None` where the package has no such series, as for "Moving to Python 3.12".
    fn window_of(&self, package: &Package, target: &Target) -> Option<Window> {
        let releases = &self.releases[package.releases.clone()];
        let version = match target {
            Target::To(numbers) => Version::parse(&numbers.iter().map(u64::to_string).collect::<Vec<_>>().join("."))?,
            Target::After(numbers) => {
                let is_below = |version: &Version| {
                    let own = leading_numbers(version.as_str());
                    !own.is_empty() && own[..own.len().min(numbers.len())] <= numbers[..]
                };
                let next = releases.partition_point(|release| is_below(&release.content.version));
                releases[next..].iter().find(|release| release.is_final())?.content.version.clone()
            }
        };
        let window = self.window(package, &version)?;
        (self.releases[window.first].content.version.series() == version.series()).then_some(window)
    }
}

/// The version that a guide's title says it upgrades to.
enum Target {
    /// "From 1.x to 2.0", `UPGRADE-2.0`.
    To(Vec<u64>),
    /// "Upgrading from 1.x", which leads to whichever release comes next.
    After(Vec<u64>),
}

impl Target {
    fn named_in(title: &str) -> Option<Self> {
        let words: Vec<&str> =
            title.split(|c: char| !c.is_alphanumeric() && c != '.').filter(|word| !word.is_empty()).collect();
        let (mut to, mut after) = (None, None);
        for (place, word) in words.iter().enumerate() {
            let before =
                |distance: usize| place.checked_sub(distance).map(|at| words[at].to_lowercase()).unwrap_or_default();
            let numbers = leading_numbers(word);
            // A bare number needs a word that makes it a version, unlike "Step 2".
            let is_version = word.trim_end_matches('.').contains(['.', 'v', 'V'])
                || [before(1), before(2)].iter().any(|word| ["to", "from", "version"].contains(&word.as_str()))
                || ["upgrad", "migrat"].iter().any(|stem| before(1).starts_with(stem));
            if numbers.is_empty() || !is_version {
                continue;
            }
            let is_start = before(1) == "from" || (before(2) == "from" && before(1) != "to");
            if is_start { after = after.max(Some(numbers)) } else { to = to.max(Some(numbers)) }
        }
        to.map(Self::To).or(after.map(Self::After))
    }
}
