//! The typed variables of each template. docs/themes.md lists them, and a test keeps that list true.

mod cards;
mod charts;
mod home;
mod lists;
mod page;
mod pager;
mod passages;
mod pull;
mod release;
mod shared;
mod summary;
mod terms;

pub use cards::{CARD_ROOT, feed_entry, lead};
pub use passages::{Passage, passages};
pub use pull::PULLS_PER_PAGE;
use serde::Serialize;
pub use shared::Shared;
pub use summary::{release_title, series_label};
use tera::Value;
pub use terms::CHANGES_PER_PAGE;

use super::cache::cached_by_key;
use super::feeds::Feed;
use super::form::{Blank, Form};
use super::paths::{self, Paths};
use super::theme::STYLESHEET;
use super::{Route, Site};
use crate::link::Facet;
use crate::model::{NavLink, Result, counted};

const LONGEST_DESCRIPTION: usize = 160;

#[derive(Serialize)]
struct Link<'a> {
    name: &'a str,
    /// From the site's root.
    page: &'a str,
}

#[derive(Serialize)]
struct Globals<'a> {
    title: &'a str,
    description: Option<&'a str>,
    language: &'a str,
    repo: Option<&'a str>,
    base_url: Option<&'a str>,
    logo: Option<String>,
    tabs: Vec<Tab>,
    indexes: Vec<Tab>,
    links: Vec<Nav<'a>>,
    feeds: Vec<Tab>,
    version: &'a str,
}

#[derive(Serialize)]
struct Tab {
    name: &'static str,
    page: String,
}

#[derive(Serialize)]
struct Nav<'a> {
    title: &'a str,
    url: String,
    is_external: bool,
}

pub fn globals(site: &Site) -> Value {
    let (catalog, config) = (&site.catalog, &site.catalog.project.config);
    let tab = |name, route| Tab { name, page: site.path(route) };
    let has_releases = !catalog.releases.is_empty();
    let has_pages = site.paths.pages.iter().any(|page| !page.is_empty());
    let tabs = [
        ("Releases", Route::Releases(None), has_releases),
        ("Upgrade", Route::Upgrade, has_releases),
        ("Docs", Route::Pages, has_pages),
    ];
    let facets = [Facet::Kind, Facet::Sig, Facet::Component, Facet::Author, Facet::Cve];
    let facets =
        facets.map(|facet| (terms::facet_name(facet), Route::Terms(facet), !catalog.terms_of(facet).is_empty()));
    let others = [
        ("Series", Route::AllSeries, !catalog.series.is_empty()),
        ("PRs", Route::Pulls(0), site.paths.has_pull_pages && !catalog.pulls.is_empty()),
    ];
    let feeds = [("Releases", Feed::All), ("Security and required actions", Feed::Urgent)]
        .map(|(name, feed)| (name, Route::Feed(feed), site.has_feed(feed)));
    let present = |tabs: &[(&'static str, Route, bool)]| {
        tabs.iter().filter(|(.., is_there)| *is_there).map(|(name, route, _)| tab(name, *route)).collect()
    };
    Value::from_serializable(&Globals {
        title: &catalog.title,
        description: config.description.as_deref(),
        language: config.language.as_deref().unwrap_or("en"),
        repo: catalog.repo.as_ref().map(|repo| repo.url.as_str()),
        base_url: site.base_url().map(url::Url::as_str),
        logo: config.logo.as_ref().map(|logo| paths::encode(&paths::attachment(logo))),
        tabs: present(&tabs),
        indexes: present(&[&others[..1], &facets, &others[1..]].concat()),
        links: config.nav.iter().map(|link| nav(site, link)).collect(),
        feeds: present(&feeds),
        version: &site.theme.version,
    })
}

fn nav<'a>(site: &Site, link: &'a NavLink) -> Nav<'a> {
    // Anything else is taken from the site's root, so `javascript:` is only a path that leads nowhere.
    let is_external = ["https://", "http://", "mailto:", "/"].iter().any(|start| link.url.starts_with(start));
    let target = if link.url.contains('#') { link.url.clone() } else { format!("{}#", link.url) };
    let url = site.path_of(&target).filter(|_| !is_external).unwrap_or_else(|| link.url.clone());
    Nav { title: &link.title, url, is_external }
}

/// One page being rendered.
struct Frame<'a> {
    site: &'a Site,
    path: String,
    root: String,
    /// The tab that the page is under.
    tab: &'static str,
    out: &'a mut Vec<u8>,
}

/// The variables of every page.
#[derive(Hash, Serialize)]
struct Common {
    root: Blank,
    path: Blank,
    title: Blank,
    description: Blank,
    head: Blank,
    header: Blank,
    footer: Blank,
}

#[derive(Serialize)]
struct Chrome<'a> {
    root: &'a str,
    tab: &'a str,
}

impl Frame<'_> {
    fn show(self, template: &str, title: &str, description: &str, view: impl Serialize) -> Result<()> {
        let common = self.common(&mut self.site.theme.plain_form(template), title, description)?;
        self.site.theme.render(template, &(common, view), self.out)
    }

    fn common(&self, form: &mut Form, title: &str, description: &str) -> Result<Common> {
        let part = |template| self.site.theme.fragment(template, &Chrome { root: &self.root, tab: self.tab });
        let chrome = cached_by_key(&self.site.shared.chrome, (self.root.clone(), self.tab), |_| {
            Ok([part("head.html")?, part("header.html")?, part("footer.html")?])
        });
        let [head, header, footer] = chrome?.map(|part| form.piece(&part));
        let [root, path, title, description] =
            [&self.root, &self.path, title, &excerpt(description, LONGEST_DESCRIPTION)].map(|text| form.text(text));
        Ok(Common { root, path, title, description, head, header, footer })
    }
}

#[derive(Serialize)]
struct NotFound {
    styles: Value,
}

pub fn render(site: &Site, route: Route, out: &mut Vec<u8>) -> Result<()> {
    let path = site.path(route);
    let tab = match route {
        Route::Releases(_) | Route::Release(_) => "Releases",
        Route::AllSeries | Route::Series(_) => "Series",
        Route::Home => "Home",
        Route::Search => "Search",
        Route::Upgrade => "Upgrade",
        Route::Pages | Route::Page(_) => "Docs",
        Route::Pulls(_) | Route::Pull(_) => "PRs",
        Route::Terms(facet) => terms::facet_name(facet),
        Route::Term(term, _) => terms::facet_name(site.catalog.terms[term].facet),
        _ => "",
    };
    // A host shows the 404 page at any depth, so its links start from the top.
    let root = if route == Route::NotFound { site.base_path().to_owned() } else { paths::root_of(&path) };
    let frame = Frame { site, root, path, tab, out };
    let title = &site.catalog.title;
    match route {
        Route::Search => {
            frame.show("search.html", "Search", &format!("Search the release notes of {title}."), home::filters(site))
        }
        Route::Upgrade => frame.show(
            "upgrade.html",
            "Upgrade guide",
            &format!("What changes between any two versions of {title}, and what to do first."),
            home::filters(site),
        ),
        Route::NotFound => {
            let styles = String::from_utf8_lossy(site.theme.assets.get(STYLESHEET).map_or(&[], Vec::as_slice))
                .replace("</", "<\\/");
            frame.show("404.html", "Page not found", "", NotFound { styles: Value::safe_string(&styles) })
        }
        Route::Releases(package) => lists::releases(frame, package),
        Route::Release(index) => release::show(frame, index),
        Route::AllSeries => lists::all_series(frame),
        Route::Series(series) => lists::series(frame, series),
        Route::Pulls(page) => pull::index(frame, page),
        Route::Pull(index) => pull::show(frame, index),
        Route::Terms(facet) => terms::index(frame, facet),
        Route::Term(term, page) => terms::show(frame, term, page),
        Route::Pages => page::show(frame, None),
        Route::Page(index) => page::show(frame, Some(index)),
        _ => home::show(frame),
    }
}

fn feed_path(site: &Site, feed: Feed) -> Option<String> {
    site.has_feed(feed).then(|| site.path(Route::Feed(feed)))
}

/// A note's title or first paragraph.
fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim_end_matches(':')
}

/// The start of a text, on one line and cut at a word.
fn excerpt(text: &str, length: usize) -> String {
    let start = &text[..text.floor_char_boundary(length)];
    if start.len() == text.len() {
        return text.replace('\n', " ");
    }
    let cut = start.rfind(' ').filter(|space| *space > length / 2).unwrap_or(start.len());
    format!("{}…", start[..cut].trim_end_matches([',', ':', ';', '.']).replace('\n', " "))
}

impl Paths {
    fn series_link<'a>(&'a self, catalog: &'a crate::link::Catalog, series: usize) -> Link<'a> {
        Link { name: &catalog.series[series].name, page: &self.series[series] }
    }
}
