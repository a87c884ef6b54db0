//! A site of several projects. It is a site without releases, which holds a whole site for each project in a folder.

mod directory;
mod links;
mod search;

use std::sync::Arc;

pub use directory::{Directory, SHARED_FACETS};
use rayon::prelude::*;
use serde::Serialize;

use super::{Route, Site, Theme, json};
use crate::link::Catalog;
use crate::model::{Diagnostic, Result};

#[derive(Serialize)]
struct ApiIndex<'a> {
    title: &'a str,
    projects: Vec<ApiProject<'a>>,
}

#[derive(Serialize)]
struct ApiProject<'a> {
    name: &'a str,
    title: &'a str,
    page: String,
    api: String,
}

impl Site {
    /// With no `catalogs`, this is the site of the one project `top`. Of a preview's `last` site, each project's is kept
    /// if nothing that it shows has changed.
    pub fn of_projects(
        top: Arc<Catalog>,
        theme: Arc<Theme>,
        catalogs: &[Arc<Catalog>],
        last: Option<&Self>,
    ) -> Result<Self> {
        if catalogs.is_empty() {
            return Self::new(top, theme);
        }
        let directory = Directory::of(&top, catalogs);
        let known = last.and_then(|last| last.directory.clone()).filter(|known| **known == directory);
        let last = last.filter(|last| known.is_some() && Arc::ptr_eq(&last.catalog, &top));
        let directory = known.unwrap_or_else(|| Arc::new(directory));
        let site_of = |(index, catalog): (usize, &Arc<Catalog>)| {
            if let Some(kept) =
                last.map(|last| &last.projects[index]).filter(|site| Arc::ptr_eq(&site.catalog, catalog))
            {
                return Ok(kept.clone());
            }
            // A project may have a language or an accent colour of its own.
            let (files, config) = (&top.project.theme, &catalog.project.config);
            let theme =
                if theme.is_compiled_from(files, config) { theme.clone() } else { Theme::compile(files, config)? };
            let site = Self::among(catalog.clone(), theme, Some(directory.clone()), Vec::new());
            site.map(Arc::new).map_err(|error| place(catalog, error))
        };
        let projects: Vec<Result<_>> = catalogs.par_iter().enumerate().map(site_of).collect();
        let site = Self::among(top, theme, Some(directory), projects.into_iter().collect::<Result<_>>()?)?;
        site.check_folders().map(|()| site)
    }

    /// Fails where a file of the user's, such as one of `static/`, would lie in a project's folder.
    fn check_folders(&self) -> Result<()> {
        for path in self.files.iter().map(|(path, _)| path).chain(&self.theme.pages) {
            let first = path.split('/').next().unwrap_or_default().trim_end_matches(".html").to_lowercase();
            if let Some(project) = self.projects.iter().find(|project| project.name().to_lowercase() == first) {
                let message = format!("{path} clashes with the folder of the project {}", project.name());
                return Err(Diagnostic::new(message, "move it into that project, or rename one of the two"));
            }
        }
        Ok(())
    }

    pub fn has_projects(&self) -> bool {
        !self.projects.is_empty()
    }

    /// This site, and then that of each of its projects.
    pub fn parts(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(self.projects.iter().map(Arc::as_ref))
    }

    /// The part of the site that a path lies in, and the path within it.
    pub fn part_at<'a>(&self, path: &'a str) -> (&Self, &'a str) {
        let inner = self.parts().skip(1).find_map(|project| Some((project, path.strip_prefix(&project.folder)?)));
        inner.unwrap_or((self, path))
    }

    /// The project's name among others. Empty for the site at the top.
    pub fn name(&self) -> &str {
        self.folder.trim_end_matches('/')
    }

    /// All that `changebook check` lists.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let of_part = |part: &Self| -> Vec<_> {
            part.catalog.warnings().into_iter().map(|warning| place(&part.catalog, warning)).collect()
        };
        self.parts().flat_map(of_part).collect()
    }

    /// The shared pages that a reader can come upon by links.
    pub(super) fn shared_pages(&self) -> impl Iterator<Item = Route> {
        self.directory.iter().filter(|_| self.has_projects()).flat_map(|directory| {
            let indexes = SHARED_FACETS.into_iter().filter(|facet| directory.has(*facet)).map(Route::Terms);
            indexes.chain((0..directory.terms.len()).map(Route::SharedTerm))
        })
    }

    pub(super) fn write_project_list(&self, out: &mut Vec<u8>) {
        let projects = self.projects.iter().map(|project| ApiProject {
            name: project.name(),
            title: &project.catalog.title,
            page: project.full_path(Route::Home),
            api: project.full_path(Route::ApiIndex),
        });
        json::write(&ApiIndex { title: &self.catalog.title, projects: projects.collect() }, out);
    }

    /// A route's path from the top of the whole site.
    pub fn full_path(&self, route: Route) -> String {
        let mut path = self.path(route);
        path.insert_str(0, &self.folder);
        path
    }
}

fn place(catalog: &Catalog, diagnostic: Diagnostic) -> Diagnostic {
    catalog.project.config.listing.iter().fold(diagnostic, |diagnostic, listing| listing.place(diagnostic))
}
