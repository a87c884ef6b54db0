//! The typed variables of each template. docs/themes.md lists them, and a test keeps that list true.

mod announcement;
mod cards;
mod charts;
mod globals;
mod highlights;
mod home;
mod journal;
mod lists;
mod names;
mod note;
mod page;
mod pager;
mod passages;
mod projects;
mod pull;
mod release;
mod sections;
mod shared;
mod shared_terms;
mod summary;
mod terms;
mod theme_page;

pub use cards::{feed_entry, lead};
pub use globals::globals;
pub use highlights::Highlight;
pub use home::description;
pub use passages::{Passage, passages};
pub use projects::full_release_title;
use serde::Serialize;
pub use shared::Shared;
use summary::release_title;
pub use summary::series_label;
use tera::Value;
pub use theme_page::check_theme_pages;

use self::announcement::Preview;
use super::cache::cached_by_key;
use super::paths::{self, Paths};
use super::routes::Feed;
use super::theme::{Html, STYLESHEET};
use super::{Route, Site};
use crate::model::Result;

/// Cards are made for pages one folder down, where all lists are. Scripts adjust the links for other pages.
pub const CARD_ROOT: &str = "../";
const LONGEST_DESCRIPTION: usize = 160;

#[derive(Serialize)]
struct Link<'a> {
    name: &'a str,
    /// From the site's root.
    page: &'a str,
}

/// One page being rendered.
struct Frame<'a> {
    site: &'a Site,
    path: String,
    root: String,
    /// The tab that the page is under.
    tab: &'static str,
    /// The release that the page is about.
    release: Option<usize>,
    out: &'a mut Vec<u8>,
}

/// The variables of every page.
#[derive(Serialize)]
struct Common<'a> {
    root: &'a str,
    path: &'a str,
    canonical: Option<String>,
    title: &'a str,
    description: String,
    preview: Option<Preview>,
    head: Html,
    header: Html,
    footer: Html,
}

#[derive(Serialize)]
struct Chrome<'a> {
    root: &'a str,
    tab: &'a str,
}

impl Frame<'_> {
    fn show(self, template: &str, title: &str, description: &str, view: impl Serialize) -> Result<()> {
        self.show_with(template, title, description, view, ())
    }

    /// The template has the fields of both `view` and `more`.
    fn show_with(
        self,
        template: &str,
        title: &str,
        description: &str,
        view: impl Serialize,
        more: impl Serialize,
    ) -> Result<()> {
        let (site, root) = (self.site, self.root.as_str());
        // Templates compare the tab with the translated names in `site.tabs`, and with "Home" and "Search" in English.
        let tab = if matches!(self.tab, "Home" | "Search" | "") { self.tab } else { site.theme.words.get(self.tab) };
        let part = |template| site.theme.fragment(template, &Chrome { root, tab });
        let chrome = cached_by_key(&site.shared.chrome, (root.to_owned(), self.tab), |_| {
            Ok([part("head.html")?, projects::with_bar(site, root, part("header.html")?)?, part("footer.html")?])
        });
        let [head, header, footer] = chrome?.map(Html);
        let canonical = site.base_url().map(|base| format!("{base}{}", site.public_path(&self.path)));
        let description = excerpt(description, LONGEST_DESCRIPTION);
        let of_site = || site.shared.preview.get_or_init(|| site.preview(None)).clone();
        let preview = self.release.map_or_else(of_site, |release| site.preview(Some(release)));
        let common = Common { root, path: &self.path, canonical, title, description, preview, head, header, footer };
        site.theme.render(template, &(common, view, more), self.out)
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
        Route::Home | Route::Journal(_) => "Home",
        Route::Search => "Search",
        Route::Upgrade => "Upgrade",
        Route::Pages | Route::Page(_) => "Docs",
        Route::Pulls(_) | Route::Pull(_) => "PRs",
        Route::Terms(facet) => facet.info().plural,
        Route::Term(term, _) => site.catalog.terms[term].facet.info().plural,
        Route::Names | Route::Name(_) => "Names",
        _ => "",
    };
    // A host shows the 404 page at any depth, so its links start from the top.
    let root = if route == Route::NotFound { site.base_path().to_owned() } else { paths::root_of(&path) };
    let release = if let Route::Release(release) = route { Some(release) } else { None };
    let frame = Frame { site, root, path, tab, release, out };
    let (words, title) = (&site.theme.words, [("title", site.catalog.title.as_str())]);
    if let Some(directory) = site.directory.as_ref().filter(|_| site.has_projects()) {
        match route {
            Route::Home => return projects::home(frame),
            Route::Terms(facet) => return shared_terms::index(frame, directory, facet),
            Route::SharedTerm(term) => return shared_terms::show(frame, directory, term),
            _ => {}
        }
    }
    match route {
        Route::Search => {
            let description = words.format("Search the release notes of {title}.", &title);
            frame.show("search.html", words.get("Search"), &description, home::filters(site))
        }
        Route::Upgrade => {
            let description =
                words.format("What changes between any two versions of {title}, and what to do first.", &title);
            frame.show("upgrade.html", words.get("Upgrade guide"), &description, home::filters(site))
        }
        Route::NotFound => {
            let styles = String::from_utf8_lossy(site.theme.assets.get(STYLESHEET).map_or(&[], Vec::as_slice))
                .replace("</", "<\\/");
            frame.show("404.html", words.get("Page not found"), "", NotFound { styles: Value::safe_string(&styles) })
        }
        Route::Releases(package) => lists::releases(frame, package),
        Route::Release(index) => release::show(frame, index),
        Route::AllSeries => lists::all_series(frame),
        Route::Series(series) => lists::series(frame, series),
        Route::Pulls(page) => pull::index(frame, page),
        Route::Pull(index) => pull::show(frame, index),
        Route::Terms(facet) => terms::index(frame, facet),
        Route::Term(term, page) => terms::show(frame, term, page),
        Route::Names => names::index(frame),
        Route::Name(name) => names::show(frame, name),
        Route::ThemePage(_) => theme_page::show(frame),
        Route::Pages => page::show(frame, None),
        Route::Page(index) => page::show(frame, Some(index)),
        Route::Journal(page) => journal::show(frame, page),
        _ if site.journal_pages() > 0 => journal::show(frame, 0),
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
