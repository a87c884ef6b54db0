//! The search over all projects. It is one index of all their entries, so a query loads no more files than in one project.

use std::collections::BTreeMap;

use html_escape::encode_text;
use serde::Serialize;
use tera::Value;

use crate::model::{Date, Result, Status};
use crate::render::Site;
use crate::render::data::{Entries, FacetValue, Facets, Searched, write_search};
use crate::render::data_files::Files;
use crate::search::Entry;

struct AllEntries<'a> {
    projects: Vec<Entries<'a>>,
    /// Each entry's project, and its number there.
    order: Vec<(usize, usize)>,
}

/// What the filters for versions need of a release.
#[derive(Serialize)]
struct ListedRelease<'a> {
    version: &'a str,
    key: String,
    /// Starts with the project's name, since versions compare only within a package.
    package: String,
    series: &'a str,
    status: Status,
    page: String,
}

impl Site {
    pub(in crate::render) fn write_shared_data(&self, files: &Files) -> Result<()> {
        let projects: Vec<Entries> = self.projects.iter().map(|project| Entries::of(project)).collect();
        let mut keys = Vec::new();
        for (project, entries) in projects.iter().enumerate() {
            let catalog = &entries.site.catalog;
            // The changes come first, oldest first. Only dates compare across projects.
            let mut date: Option<Date> = None;
            for number in 0..entries.count() {
                let change = catalog.changes.get(number);
                date = date.max(change.and_then(|change| catalog.release_of(change.shown).date));
                keys.push((change.is_none(), date, project, number));
            }
        }
        keys.sort_unstable();
        let order = keys.into_iter().map(|(.., project, number)| (project, number)).collect();
        let releases: Vec<_> = self.projects.iter().flat_map(|project| listed_releases(project)).collect();
        write_search(&AllEntries { projects, order }, files, || files.add(&releases))
    }
}

fn listed_releases(site: &Site) -> impl Iterator<Item = ListedRelease<'_>> {
    site.catalog.releases.iter().zip(&site.paths.releases).map(|(release, page)| ListedRelease {
        version: release.content.version.as_str(),
        key: release.content.version.canonical(),
        package: release.content.package.as_ref().map_or(site.name().into(), |name| format!("{}{name}", site.folder)),
        series: release.series.map_or("", |series| &site.catalog.series[series].name),
        status: release.status,
        page: format!("{}{page}", site.folder),
    })
}

impl<'a> Searched<'a> for AllEntries<'a> {
    fn count(&self) -> usize {
        self.order.len()
    }

    fn change_count(&self) -> usize {
        self.projects.iter().map(Searched::change_count).sum()
    }

    fn entry(&self, number: usize) -> Entry<'a> {
        let (project, number) = self.order[number];
        self.projects[project].entry(number)
    }

    fn card(&self, number: usize) -> Result<Value> {
        let (project, number) = self.order[number];
        let (site, card) = (self.projects[project].site, self.projects[project].card(number)?);
        let title = encode_text(&site.catalog.title);
        Ok(Value::safe_string(&format!("<p class=\"project\">{title}</p>{}", site.shared_card(&card))))
    }

    fn facets(&self) -> Facets<'a> {
        let mut numbers: Vec<Vec<usize>> = self.projects.iter().map(|entries| vec![0; entries.count()]).collect();
        self.order.iter().enumerate().for_each(|(shared, (project, own))| numbers[*project][*own] = shared);
        let mut facets = Facets::new();
        let mut places = BTreeMap::new();
        for (entries, numbers) in self.projects.iter().zip(numbers) {
            for (facet, values) in entries.facets() {
                let all = facets.entry(facet).or_default();
                for FacetValue { key, name, entries } in values {
                    // Releases have no key, and stay apart.
                    let next = all.len();
                    let place = if key.is_empty() { next } else { *places.entry((facet, key)).or_insert(next) };
                    all.extend((place == next).then(|| FacetValue { key, name, entries: Vec::new() }));
                    all[place].entries.extend(entries.iter().map(|own| numbers[*own]));
                }
            }
            let project = FacetValue { key: entries.site.name(), name: &entries.site.catalog.title, entries: numbers };
            facets.entry("project").or_default().push(project);
        }
        facets.values_mut().flatten().for_each(|value| value.entries.sort_unstable());
        facets
    }
}
