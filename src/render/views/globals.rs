//! `site`, the variable that every template has.

use serde::Serialize;
use tera::Value;

use crate::link::Facet;
use crate::model::NavLink;
use crate::render::routes::Feed;
use crate::render::{Route, Site, paths};

#[derive(Serialize)]
struct Globals<'a> {
    title: &'a str,
    description: Option<&'a str>,
    language: &'a str,
    repo: Option<&'a str>,
    base_url: Option<&'a str>,
    logo: Option<String>,
    logo_dark: Option<String>,
    has_wide_logo: bool,
    show_title: bool,
    favicon: Option<String>,
    tabs: Vec<Tab<'a>>,
    indexes: Vec<Tab<'a>>,
    links: Vec<Nav<'a>>,
    feeds: Vec<Tab<'a>>,
    version: &'a str,
    extra: Value,
}

#[derive(Serialize)]
struct Tab<'a> {
    name: &'a str,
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
    let tab = |name, route| Tab { name: site.theme.words.get(name), page: site.path(route) };
    let has_releases = !catalog.releases.is_empty();
    let has_pages = site.paths.pages.iter().any(|page| !page.is_empty());
    let tabs = [
        ("Releases", Route::Releases(None), has_releases),
        ("Upgrade", Route::Upgrade, has_releases),
        ("Names", Route::Names, site.has_name_pages()),
        ("Docs", Route::Pages, has_pages),
    ];
    let facets =
        Facet::ALL.map(|facet| (facet.info().plural, Route::Terms(facet), !catalog.terms_of(facet).is_empty()));
    let others = [
        ("Series", Route::AllSeries, !catalog.series.is_empty()),
        ("PRs", Route::Pulls(0), site.paths.has_pull_pages && !catalog.pulls.is_empty()),
    ];
    let feeds = [("Releases", Feed::All), ("Security and required actions", Feed::Urgent)]
        .map(|(name, feed)| (name, Route::Feed(feed), site.has_feed(feed)));
    let present = |tabs: &[(&'static str, Route, bool)]| {
        tabs.iter().filter(|(.., is_there)| *is_there).map(|(name, route, _)| tab(name, *route)).collect()
    };
    let file = |path: &Option<String>| path.as_ref().map(|path| paths::encode(&paths::attachment(path)));
    // A logo that is twice as wide as it is high has the name in it.
    let logo = config.logo.as_ref().and_then(|logo| site.configured_picture(logo));
    let has_wide_logo =
        logo.and_then(|logo| logo.width.zip(logo.height)).is_some_and(|(width, height)| width >= 2 * height);
    Value::from_serializable(&Globals {
        title: &catalog.title,
        description: config.description.as_deref(),
        language: config.language(),
        repo: catalog.repo.as_ref().map(|repo| repo.url.as_str()),
        base_url: site.base_url().map(url::Url::as_str),
        logo: file(&config.logo),
        logo_dark: file(&config.logo_dark),
        has_wide_logo,
        show_title: config.logo.is_none() || config.show_title.unwrap_or(!has_wide_logo),
        favicon: file(&config.favicon).or(file(&config.logo)).or_else(|| site.directory.as_ref()?.favicon.clone()),
        tabs: present(&[&tabs[..], &super::projects::tabs(site)].concat()),
        indexes: present(&[&others[..1], &facets, &others[1..]].concat()),
        links: config.nav.iter().map(|link| nav(site, link)).collect(),
        feeds: present(&feeds),
        version: &site.theme.version,
        extra: from_toml(&config.extra.clone().into()),
    })
}

fn nav<'a>(site: &Site, link: &'a NavLink) -> Nav<'a> {
    // Anything else is taken from the site's root, so `javascript:` is only a path that leads nowhere.
    let is_external = ["https://", "http://", "mailto:", "/"].iter().any(|start| link.url.starts_with(start));
    let target = if link.url.contains('#') { link.url.clone() } else { format!("{}#", link.url) };
    let url = site.path_of(&target).filter(|_| !is_external).unwrap_or_else(|| link.url.clone());
    Nav { title: &link.title, url, is_external }
}

/// TOML's own dates become text, as all other dates of a theme are.
fn from_toml(value: &toml::Value) -> Value {
    match value {
        toml::Value::Datetime(date) => date.to_string().into(),
        toml::Value::Array(items) => items.iter().map(from_toml).collect::<Vec<_>>().into(),
        toml::Value::Table(table) => {
            table.iter().map(|(key, value)| (key.clone().into(), from_toml(value))).collect::<tera::Map>().into()
        }
        plain => Value::from_serializable(plain),
    }
}
