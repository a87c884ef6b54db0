//! What the projects of a site know of each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::link::{Catalog, Facet, Term};
use crate::model::short_hash;
use crate::render::paths;

/// The facets whose values mean the same in every project. A component or a proposal's number does not.
pub const SHARED_FACETS: [Facet; 3] = [Facet::Sig, Facet::Author, Facet::Cve];

#[derive(PartialEq)]
pub struct Directory {
    pub title: String,
    /// The whole address of the site's link preview, for a project that has none.
    pub image: Option<String>,
    /// The site's icon, likewise, as a path from a project's folder.
    pub favicon: Option<String>,
    pub projects: Vec<Entry>,
    /// By facet, then by key.
    pub terms: Vec<SharedTerm>,
    /// By repository.
    pulls: FxHashMap<String, Pulls>,
}

#[derive(PartialEq)]
pub struct Entry {
    pub name: String,
    pub title: String,
}

/// A SIG, an author or a CVE across the projects.
#[derive(PartialEq)]
pub struct SharedTerm {
    pub facet: Facet,
    key: CompactString,
    pub page: String,
    /// Each project that has it, with its index among that project's terms.
    pub places: Vec<(usize, usize)>,
}

/// The pull requests of one repository that have a page.
#[derive(Default, PartialEq)]
struct Pulls {
    numbers_issues_apart: bool,
    /// By number and by whether it is an issue's, the project that has the page.
    projects: FxHashMap<(u64, bool), usize>,
}

impl Directory {
    pub fn of(top: &Catalog, catalogs: &[Arc<Catalog>]) -> Self {
        let entry = |catalog: &Arc<Catalog>| Entry { name: name_of(catalog).into(), title: catalog.title.clone() };
        let mut pulls: FxHashMap<String, Pulls> = FxHashMap::default();
        for (project, catalog) in catalogs.iter().enumerate().rev() {
            let Some(repo) = catalog.repo.as_ref().filter(|_| catalog.project.config.pr_pages != Some(false)) else {
                continue;
            };
            let own = catalog.pulls.iter().filter(|pull| pull.repo.is_none());
            let known = pulls.entry(repo.key.clone()).or_default();
            known.numbers_issues_apart = repo.numbers_issues_apart();
            known.projects.extend(own.map(|pull| ((pull.number, pull.is_issue), project)));
        }
        let projects = catalogs.iter().map(entry).collect();
        let (config, file) = (&top.project.config, |path: &str| paths::encode(&paths::attachment(path)));
        let image = config.image.as_deref().and_then(|image| {
            let on_site = || Some(format!("{}{}", config.base_url.as_ref()?.0, file(image)));
            if image.contains("://") { Some(image.to_owned()) } else { on_site() }
        });
        let favicon = config.favicon.as_ref().or(config.logo.as_ref()).map(|icon| format!("../{}", file(icon)));
        Self { title: top.title.clone(), image, favicon, projects, terms: shared_terms(catalogs), pulls }
    }

    pub fn has(&self, facet: Facet) -> bool {
        self.terms.iter().any(|term| term.facet == facet)
    }

    /// The shared term for a term of the project `name`.
    pub fn term_for(&self, name: &str, term: &Term) -> Option<&SharedTerm> {
        let first = self.terms.partition_point(|other| (other.facet, &other.key) < (term.facet, &term.key));
        let mut namesakes =
            self.terms[first..].iter().take_while(|other| other.facet == term.facet && other.key == term.key);
        namesakes.find(|shared| shared.places.iter().any(|(project, _)| self.projects[*project].name == name))
    }

    /// The page of the pull request at `url`, as a path from the folder of the project `from`, if it is another's.
    pub fn pull_page(&self, url: &str, from: &Catalog) -> Option<String> {
        let (rest, number) = url.split_once("://")?.1.trim_end_matches('/').rsplit_once('/')?;
        let (repo, folder) = rest.rsplit_once('/')?;
        let repo = repo.trim_start_matches("www.").trim_end_matches("/-").to_lowercase();
        let is_pull = ["pull", "pulls", "issues", "merge_requests", "pull-requests"].contains(&folder);
        let pulls =
            self.pulls.get(&repo).filter(|_| is_pull && from.repo.as_ref().is_none_or(|own| own.key != repo))?;
        let (number, is_issue) = (number.parse().ok()?, folder == "issues" && pulls.numbers_issues_apart);
        let project = &self.projects[*pulls.projects.get(&(number, is_issue))?];
        Some(format!("../{}/{}", project.name, paths::own_pull(number, is_issue)))
    }
}

pub fn name_of(catalog: &Catalog) -> &str {
    catalog.project.config.listing.as_ref().map_or("", |listing| &listing.name)
}

/// Where a term's name is unique. `@ann` on two forges may be two people, and so may `@ann` on forges that are unknown.
fn realm<'a>(catalog: &'a Catalog, term: &Term) -> &'a str {
    if term.is_handle { catalog.repo.as_ref().map_or(name_of(catalog), |repo| repo.host()) } else { "" }
}

fn shared_terms(catalogs: &[Arc<Catalog>]) -> Vec<SharedTerm> {
    let mut places: BTreeMap<_, Vec<(usize, usize)>> = BTreeMap::new();
    for (project, catalog) in catalogs.iter().enumerate() {
        for index in SHARED_FACETS.into_iter().flat_map(|facet| catalog.terms_of(facet)) {
            let term = &catalog.terms[index];
            places.entry((term.facet, &term.key, realm(catalog, term))).or_default().push((project, index));
        }
    }
    let mut all: Vec<_> = places.into_iter().collect();
    // Among namesakes, the one of the first project has the plain path.
    all.sort_by_key(|((facet, key, _), places)| (*facet, *key, places[0]));
    let mut terms: Vec<SharedTerm> = Vec::with_capacity(all.len());
    for ((facet, key, realm), places) in all {
        let mut page = paths::term(facet, key);
        if terms.last().is_some_and(|last| last.facet == facet && last.key == key) {
            page = format!("{}~{}.html", page.trim_end_matches(".html"), short_hash(realm));
        }
        terms.push(SharedTerm { facet, key: key.clone(), page, places });
    }
    terms
}
