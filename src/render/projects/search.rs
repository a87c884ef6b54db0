//! The search over all projects. It is one index of all their entries, so a query loads no more files than in one project.

use std::collections::BTreeMap;
use std::sync::Arc;

use html_escape::encode_text;
use serde::Serialize;
use tera::Value;

use crate::model::{Result, Status};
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
#[serde(rename_all = "camelCase")]
struct ListedRelease<'a> {
    version: &'a str,
    /// Starts with the project's name, since versions compare only within a package.
    package: String,
    series: &'a str,
    status: Status,
    is_final: bool,
    /// Its place in time among the releases of all projects.
    rank: usize,
    page: String,
}

impl Site {
    pub(in crate::render) fn write_shared_data(&self, files: &Files) -> Result<()> {
        let projects: Vec<Entries> = self.projects.iter().map(|project| Entries::of(project)).collect();
        let ranks = ranks(&self.projects);
        let mut keys = Vec::new();
        for (project, entries) in projects.iter().enumerate() {
            let catalog = &entries.site.catalog;
            let rank = |number: usize| {
                catalog.changes.get(number).map(|change| ranks[project][catalog.notes[change.shown].release])
            };
            // The changes come first, oldest first.
            keys.extend((0..entries.count()).map(|number| (rank(number).unwrap_or(usize::MAX), project, number)));
        }
        keys.sort_unstable();
        let order = keys.into_iter().map(|(_, project, number)| (project, number)).collect();
        let releases: Vec<_> = self.projects.iter().zip(&ranks).flat_map(|(site, ranks)| listed(site, ranks)).collect();
        write_search(&AllEntries { projects, order }, files, || files.add(&releases))
    }
}

/// For each project's releases, their places in time. Only dates compare across projects, and each keeps its own order.
fn ranks(projects: &[Arc<Site>]) -> Vec<Vec<usize>> {
    let mut keys = Vec::new();
    for (project, site) in projects.iter().enumerate() {
        let mut releases: Vec<_> = site.catalog.releases.iter().enumerate().collect();
        releases.sort_by_key(|(_, release)| release.rank);
        let mut latest = None;
        for (index, release) in releases {
            latest = latest.max(release.date);
            keys.push((release.series.is_none(), latest, project, release.rank, index));
        }
    }
    keys.sort_unstable();
    let mut ranks: Vec<_> = projects.iter().map(|site| vec![0; site.catalog.releases.len()]).collect();
    keys.into_iter().enumerate().for_each(|(rank, (_, _, project, _, index))| ranks[project][index] = rank);
    ranks
}

fn listed<'a>(site: &'a Site, ranks: &[usize]) -> impl Iterator<Item = ListedRelease<'a>> {
    site.catalog.releases.iter().zip(&site.paths.releases).zip(ranks).map(|((release, page), rank)| ListedRelease {
        version: release.content.version.as_str(),
        package: release.content.package.as_ref().map_or(site.name().into(), |name| format!("{}{name}", site.folder)),
        series: release.series.map_or("", |series| &site.catalog.series[series].name),
        status: release.status,
        is_final: release.is_final(),
        rank: *rank,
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
