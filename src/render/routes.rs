//! Every file that a site has. `build`, `--watch` and `serve` all go by this list.

use super::Site;
use super::paths::{self, Paths};
use crate::link::Facet;
use crate::model::{Date, Status};

pub const CHANGES_PER_PAGE: usize = 200;
pub const PULLS_PER_PAGE: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    Home,
    /// A later page of a home page that is a journal. The first is number 0.
    Journal(usize),
    Search,
    Upgrade,
    NotFound,
    /// The releases of one package, or of all.
    Releases(Option<usize>),
    Release(usize),
    /// The redirect to a package's newest release.
    Latest(usize),
    AllSeries,
    Series(usize),
    /// With the number of the page, from 0.
    Pulls(usize),
    Pull(usize),
    Terms(Facet),
    Term(usize, usize),
    /// An index into the terms that projects share.
    SharedTerm(usize),
    Names,
    Name(usize),
    /// An index into the theme's own pages.
    ThemePage(usize),
    /// Only where no documentation page is the index itself.
    Pages,
    Page(usize),
    Feed(Feed),
    /// `sitemap.xml`, or a part that it lists.
    Sitemap(Option<usize>),
    ApiIndex,
    Api(usize),
    ApiCves,
    /// An index into [`Site::files`].
    File(usize),
    /// An index into [`Site::data`].
    Data(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feed {
    All,
    /// Security notes and those that need action.
    Urgent,
    Package(usize),
    Series(usize),
    Sig(usize),
}

impl Site {
    pub(super) fn feeds(&self) -> impl Iterator<Item = Feed> {
        let series = (0..self.catalog.series.len()).map(Feed::Series);
        let packages = self.named_packages().map(Feed::Package);
        let sigs = self.catalog.terms_of(Facet::Sig).map(Feed::Sig);
        let all = [Feed::All, Feed::Urgent].into_iter().chain(packages).chain(series).chain(sigs);
        all.filter(|feed| self.has_feed(*feed))
    }

    /// A feed with no entries yet is there all the same: people subscribe before the first advisory.
    pub(super) fn has_feed(&self, feed: Feed) -> bool {
        self.base_url().is_some() && self.parts().any(|part| part.dated(feed).next().is_some())
    }

    fn named_packages(&self) -> impl Iterator<Item = usize> {
        (0..self.catalog.packages.len()).filter(|package| self.catalog.packages[*package].name.is_some())
    }

    /// The releases that a feed can have, since they have a day.
    pub(super) fn dated(&self, feed: Feed) -> impl Iterator<Item = (Date, usize)> {
        let releases = match feed {
            Feed::Package(package) => self.catalog.packages[package].releases.clone(),
            Feed::Series(series) => self.catalog.series[series].releases.clone(),
            _ => 0..self.catalog.releases.len(),
        };
        let released = releases.filter(|release| self.catalog.releases[*release].status != Status::Unreleased);
        released.filter_map(|release| {
            Some((self.catalog.releases[release].date.filter(|date| date.day.is_some())?, release))
        })
    }

    /// The pages that a reader can come upon by links.
    pub(super) fn pages(&self) -> impl Iterator<Item = Route> {
        let catalog = &self.catalog;
        let has_releases = !catalog.releases.is_empty();
        let pull_count = if self.paths.has_pull_pages { catalog.pulls.len() } else { 0 };
        let documents = (0..self.paths.pages.len()).filter(|page| !self.paths.pages[*page].is_empty());
        let needs_index =
            documents.clone().next().is_some() && !self.paths.pages.iter().any(|path| path == Paths::DOCS);
        let term_pages = |term: usize| {
            (0..catalog.terms[term].changes.len().div_ceil(CHANGES_PER_PAGE).max(1))
                .map(move |page| Route::Term(term, page))
        };
        [Route::Home, Route::Search]
            .into_iter()
            .chain([Route::Upgrade, Route::Releases(None)].into_iter().filter(move |_| has_releases))
            .chain((1..self.journal_pages()).map(Route::Journal))
            .chain((0..catalog.releases.len()).map(Route::Release))
            .chain(self.named_packages().map(|package| Route::Releases(Some(package))))
            .chain((!catalog.series.is_empty()).then_some(Route::AllSeries))
            .chain((0..catalog.series.len()).map(Route::Series))
            .chain(needs_index.then_some(Route::Pages))
            .chain(documents.map(Route::Page))
            .chain(Facet::ALL.into_iter().filter(|facet| !catalog.terms_of(*facet).is_empty()).map(Route::Terms))
            .chain((0..catalog.terms.len()).flat_map(term_pages))
            .chain(self.has_name_pages().then_some(Route::Names))
            .chain((0..catalog.names.len()).filter(|name| catalog.names[*name].has_page).map(Route::Name))
            .chain((0..pull_count.div_ceil(PULLS_PER_PAGE)).map(Route::Pulls))
            .chain((0..pull_count).filter(|pull| !self.paths.pulls[*pull].starts_with("../")).map(Route::Pull))
            .chain(self.shared_pages())
    }

    /// All routes but the data, which [`Site::write_data`] has to make before its paths are known.
    pub fn routes(&self) -> impl Iterator<Item = Route> {
        let machines = || self.feeds().map(Route::Feed).chain(self.sitemaps().map(Route::Sitemap));
        // Beside its page, a release's JSON finds the notes in the processor's cache.
        let api = |page| if let Route::Release(release) = page { Some(Route::Api(release)) } else { None };
        (0..self.files.len())
            .map(Route::File)
            .chain([Route::NotFound, Route::ApiIndex])
            .chain((!self.has_projects()).then_some(Route::ApiCves))
            .chain(
                (0..self.catalog.packages.len())
                    .filter(|package| self.latest_target(*package).is_some())
                    .map(Route::Latest),
            )
            .chain((0..self.theme.pages.len()).map(Route::ThemePage))
            .chain(self.pages().flat_map(move |page| std::iter::once(page).chain(api(page))))
            .chain(std::iter::once_with(machines).flatten())
    }

    pub(super) fn has_name_pages(&self) -> bool {
        self.catalog.names.iter().any(|name| name.has_page)
    }

    pub fn path(&self, route: Route) -> String {
        let paths = &self.paths;
        match route {
            Route::Home => "index.html".into(),
            Route::Journal(page) => paths::paged("index.html", page),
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
            Route::Terms(facet) => format!("{}/index.html", facet.info().folder),
            Route::Term(term, page) => paths::paged(&paths.terms[term], page),
            Route::SharedTerm(term) => {
                self.directory.as_ref().map(|all| all.terms[term].page.clone()).unwrap_or_default()
            }
            Route::Latest(package) => self.latest_path(package),
            Route::Names => "names/index.html".into(),
            Route::Name(name) => paths.names[name].clone().unwrap_or_default(),
            Route::ThemePage(page) => self.theme.pages[page].clone(),
            Route::ApiCves => "api/cves.json".into(),
            Route::Pages => Paths::DOCS.into(),
            Route::Page(page) => paths.pages[page].clone(),
            Route::Feed(Feed::All) => "atom.xml".into(),
            Route::Feed(Feed::Urgent) => "security.xml".into(),
            Route::Feed(Feed::Package(package)) => paths.packages[package].replace("/index.html", "/atom.xml"),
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
