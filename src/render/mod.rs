//! Turns the catalog into the files of a site. A site lists its routes and renders any one of them.

mod cache;
mod data;
mod data_files;
pub mod explanation;
mod feeds;
mod files;
pub mod guide;
mod highlight;
pub mod history;
mod json;
mod markup;
mod name_links;
mod news;
mod outdated;
mod paths;
mod pictures;
mod projects;
mod redirects;
pub mod release_body;
mod routes;
mod sitemap;
mod theme;
mod views;

use std::mem::discriminant;
use std::sync::{Arc, OnceLock};

pub use data_files::FOLDER as DATA_FOLDER;
use files::Plain;
pub use json::export;
pub use outdated::Outdated;
use paths::Paths;
use rayon::prelude::*;
pub use routes::Route;
use rustc_hash::FxHashSet;
pub use theme::Theme;

use crate::link::Catalog;
use crate::model::Result;

pub struct Site {
    pub catalog: Arc<Catalog>,
    /// On a site of several projects, the site of each. This one then has only what they share.
    pub projects: Vec<Arc<Site>>,
    /// Where it lies within the whole site: empty, or such as `kops/`.
    pub folder: String,
    /// Only where there are several projects.
    directory: Option<Arc<projects::Directory>>,
    base_path: String,
    paths: Paths,
    pub theme: Arc<Theme>,
    /// What is not made from the notes: the theme's assets, copies and redirects.
    files: Vec<(String, Plain)>,
    shared: views::Shared,
    /// What the search and upgrade pages load. Only a preview keeps it.
    data: OnceLock<Result<Vec<data::File>>>,
}

impl Site {
    pub fn new(catalog: impl Into<Arc<Catalog>>, theme: Arc<Theme>) -> Result<Self> {
        Self::among(catalog.into(), theme, None, Vec::new())
    }

    fn among(
        catalog: Arc<Catalog>,
        theme: Arc<Theme>,
        directory: Option<Arc<projects::Directory>>,
        projects: Vec<Arc<Self>>,
    ) -> Result<Self> {
        let config = &catalog.project.config;
        let folder = config.listing.as_ref().map(|listing| format!("{}/", listing.name)).unwrap_or_default();
        let mut site = Self {
            base_path: config.base_url.as_ref().map_or_else(|| format!("/{folder}"), |base| base.0.path().into()),
            folder,
            directory,
            projects,
            shared: views::Shared::for_catalog(&catalog),
            paths: Paths::of(&catalog),
            catalog,
            theme,
            files: vec![],
            data: OnceLock::new(),
        };
        site.lead_to_sister_pulls();
        views::check_theme_pages(&site)?;
        site.files = files::list(&site)?;
        let globals = views::globals(&site);
        site.theme.set_globals(globals);
        Ok(site)
    }

    /// The route at a path from the site's root.
    pub fn find(&self, path: &str) -> Result<Option<Route>> {
        if path.starts_with(data_files::FOLDER) {
            return Ok(self.data()?.binary_search_by_key(&path, |(path, _)| path).ok().map(Route::Data));
        }
        Ok(self.routes().find(|route| self.path(*route) == path))
    }

    /// Appends the route's content to `out`.
    pub fn render(&self, route: Route, out: &mut Vec<u8>) -> Result<()> {
        match route {
            Route::Feed(feed) => out.extend(self.feed(feed)?.bytes()),
            Route::Sitemap(part) => out.extend(self.sitemap(part).bytes()),
            Route::ApiIndex if self.has_projects() => self.write_project_list(out),
            Route::ApiIndex => json::api_index(&self.catalog, &self.paths, out),
            Route::Api(release) => json::api_release(&self.catalog, &self.paths, release, out),
            Route::ApiCves => json::api_cves(&self.catalog, &self.paths, out),
            Route::Latest(package) => self.render_latest(package, out)?,
            Route::File(file) => files::render(self, &self.files[file], out)?,
            Route::Data(file) => out.extend(&self.data()?[file].1),
            page => views::render(self, page, out)?,
        }
        Ok(())
    }

    /// Renders one file of each kind, so that a preview hears of a broken template before it drops the last good site.
    pub fn sample_templates(&self) -> Result<()> {
        if !self.theme.is_edited() {
            return Ok(());
        }
        let mut kinds = FxHashSet::default();
        let mut samples = self.routes().filter(|route| kinds.insert(discriminant(route)));
        samples.try_for_each(|route| self.render(route, &mut Vec::new()))
    }

    /// Fails where a build would, for a mistake in a template.
    pub fn check_templates(&self) -> Result<()> {
        if !self.theme.is_edited() {
            return Ok(());
        }
        self.write_data(&|_, _| Ok(()))?;
        let routes: Vec<Route> = self.routes().collect();
        routes.into_par_iter().try_for_each(|route| self.render(route, &mut Vec::new()))
    }

    /// Says why the interface is not in the site's language.
    pub fn missing_words_hint(&self) -> Option<String> {
        let language = self.catalog.project.config.language();
        (!self.theme.words.has_language).then(|| {
            format!("the interface is in English, since it has no words for `{language}`: use de, ja or zh-Hans, or add words/{language}.toml to a theme")
        })
    }

    /// The path that the site is published under, between slashes.
    pub fn base_path(&self) -> &str {
        &self.base_path
    }

    /// A path as it stands in an address that the host answers without a redirect.
    fn public_path(&self, path: &str) -> String {
        let is_index = path == "index.html" || path.ends_with("/index.html");
        let ending = if is_index { "index.html" } else { ".html" };
        paths::encode(path.strip_suffix(ending).filter(|_| self.catalog.project.config.clean_urls).unwrap_or(path))
    }

    fn base_url(&self) -> Option<&url::Url> {
        self.catalog.project.config.base_url.as_ref().map(|base| &base.0)
    }

    /// Must first be called from outside a parallel task: it runs its own, and a second caller waits.
    fn data(&self) -> Result<&[data::File]> {
        self.data.get_or_init(|| self.gather_data()).as_deref().map_err(Clone::clone)
    }
}

/// Room for nearly any file, so that none is copied as it grows. Only what gets written takes up memory.
pub fn file_buffer() -> Vec<u8> {
    Vec::with_capacity(1 << 20)
}
