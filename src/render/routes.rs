//! Every file that a site has. `build`, `--watch` and `serve` all go by this list.

use super::feeds::Feed;
use super::paths::{self, Paths};
use super::{Site, views};
use crate::link::Facet;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    Home,
    Search,
    Upgrade,
    NotFound,
    /// The releases of one package, or of all.
    Releases(Option<usize>),
    Release(usize),
    AllSeries,
    Series(usize),
    /// With the number of the page, from 0.
    Pulls(usize),
    Pull(usize),
    Terms(Facet),
    Term(usize, usize),
    /// Only where no documentation page is the index itself.
    Pages,
    Page(usize),
    Feed(Feed),
    /// `sitemap.xml`, or a part that it lists.
    Sitemap(Option<usize>),
    ApiIndex,
    Api(usize),
    /// An index into [`Site::files`].
    File(usize),
    /// An index into [`Site::data`].
    Data(usize),
}

impl Site {
    /// The pages that a reader can come upon by links.
    pub(super) fn pages(&self) -> impl Iterator<Item = Route> {
        let catalog = &self.catalog;
        let has_releases = !catalog.releases.is_empty();
        let pull_count = if self.paths.has_pull_pages { catalog.pulls.len() } else { 0 };
        let documents = (0..self.paths.pages.len()).filter(|page| !self.paths.pages[*page].is_empty());
        let needs_index =
            documents.clone().next().is_some() && !self.paths.pages.iter().any(|path| path == Paths::DOCS);
        let term_pages = |term: usize| {
            (0..catalog.terms[term].changes.len().div_ceil(views::CHANGES_PER_PAGE))
                .map(move |page| Route::Term(term, page))
        };
        [Route::Home, Route::Search]
            .into_iter()
            .chain([Route::Upgrade, Route::Releases(None)].into_iter().filter(move |_| has_releases))
            .chain((0..catalog.releases.len()).map(Route::Release))
            .chain(
                (0..catalog.packages.len())
                    .filter(|package| catalog.packages[*package].name.is_some())
                    .map(|package| Route::Releases(Some(package))),
            )
            .chain((!catalog.series.is_empty()).then_some(Route::AllSeries))
            .chain((0..catalog.series.len()).map(Route::Series))
            .chain(needs_index.then_some(Route::Pages))
            .chain(documents.map(Route::Page))
            .chain(Facet::ALL.into_iter().filter(|facet| !catalog.terms_of(*facet).is_empty()).map(Route::Terms))
            .chain((0..catalog.terms.len()).flat_map(term_pages))
            .chain((0..pull_count.div_ceil(views::PULLS_PER_PAGE)).map(Route::Pulls))
            .chain((0..pull_count).map(Route::Pull))
    }

    /// All routes but the data, which [`Site::write_data`] has to make before its paths are known.
    pub fn routes(&self) -> impl Iterator<Item = Route> {
        let machines = || self.feeds().map(Route::Feed).chain(self.sitemaps().map(Route::Sitemap));
        // Beside its page, a release's JSON finds the notes in the processor's cache.
        let api = |page| if let Route::Release(release) = page { Some(Route::Api(release)) } else { None };
        (0..self.files.len())
            .map(Route::File)
            .chain([Route::NotFound, Route::ApiIndex])
            .chain(self.pages().flat_map(move |page| std::iter::once(page).chain(api(page))))
            .chain(std::iter::once_with(machines).flatten())
    }

    pub fn path(&self, route: Route) -> String {
        let paths = &self.paths;
        match route {
            Route::Home => "index.html".into(),
            Route::Search => "search.html".into(),
            Route::Upgrade => "upgrade.html".into(),
            Route::NotFound => "404.html".into(),
            Route::Releases(None) => Paths::RELEASES.into(),
            Route::Releases(Some(package)) => paths.packages[package].clone(),
            Route::Release(release) => paths.releases[release].clone(),
            Route::AllSeries => "series/index.html".into(),
            Route::Series(series) => paths.series[series].clone(),
            Route::Pulls(page) => paths::paged("pr/index.html", page),
            Route::Pull(pull) => paths.pulls[pull].to_string(),
            Route::Terms(facet) => format!("{}/index.html", paths::folder_of(facet)),
            Route::Term(term, page) => paths::paged(&paths.terms[term], page),
            Route::Pages => Paths::DOCS.into(),
            Route::Page(page) => paths.pages[page].clone(),
            Route::Feed(Feed::All) => "atom.xml".into(),
            Route::Feed(Feed::Urgent) => "security.xml".into(),
            Route::Feed(Feed::Series(series)) => paths::with_ending(&paths.series[series], "xml"),
            Route::Feed(Feed::Sig(term)) => paths::with_ending(&paths.terms[term], "xml"),
            Route::Sitemap(None) => "sitemap.xml".into(),
            Route::Sitemap(Some(part)) => format!("sitemap-{}.xml", part + 1),
            Route::ApiIndex => "api/index.json".into(),
            Route::Api(release) => paths.api(release),
            Route::File(file) => self.files[file].0.clone(),
            Route::Data(file) => self.data().map(|data| data[file].0.clone()).unwrap_or_default(),
        }
    }
}
