//! The path of everything on the site. Distinct names get distinct, stable paths, all in lower case.

use std::borrow::Cow;
use std::collections::BTreeSet;

use compact_str::{CompactString, format_compact};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::link::{Catalog, Facet, Name, Pull, Term};
use crate::model::short_hash;

const LONGEST_SLUG: usize = 80;
const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// Paths from the site's root, in the order of the catalog's lists.
pub struct Paths {
    pub packages: Vec<String>,
    pub series: Vec<String>,
    pub releases: Vec<String>,
    pub terms: Vec<String>,
    /// `None` for a name that has no page.
    pub names: Vec<Option<String>>,
    /// With `pr_pages = false`, each is a search for the number.
    pub pulls: Vec<CompactString>,
    /// Empty for a document that is a changelog.
    pub pages: Vec<String>,
    pub has_pull_pages: bool,
}

impl Paths {
    pub const RELEASES: &str = "releases/index.html";
    pub const DOCS: &str = "docs/index.html";

    pub fn of(catalog: &Catalog) -> Self {
        let folders: Vec<String> = catalog
            .packages
            .iter()
            .map(|package| package.name.as_ref().map(|name| format!("{}/", slug(name))).unwrap_or_default())
            .collect();
        let release = |release: &crate::link::LinkedRelease| {
            format!(
                "releases/{}{}.html",
                folders[release.package],
                slug(&release.content.version.as_str().to_lowercase())
            )
        };
        let has_pull_pages = catalog.project.config.pr_pages != Some(false);
        let pull = |pull: &Pull| match &pull.repo {
            _ if !has_pull_pages => format_compact!("search.html?q=%23{}", pull.number),
            None => own_pull(pull.number, pull.is_issue),
            Some(repo) => {
                let name = slug(repo.rsplit('/').next().unwrap_or_default());
                format_compact!("pr/{name}-{}~{}.html", pull.number, short_hash(format!("{repo} {}", pull.label)))
            }
        };
        let term = |known: &Term| term(known.facet, &known.key);
        let name = |name: &Name| name.has_page.then(|| ["names/", &slug(&name.name), ".html"].concat());
        let (pulls, (terms, names)) = rayon::join(
            || catalog.pulls.iter().map(pull).collect(),
            || (catalog.terms.iter().map(term).collect(), catalog.names.iter().map(name).collect()),
        );
        Self {
            packages: folders.iter().map(|folder| format!("releases/{folder}index.html")).collect(),
            series: catalog
                .series
                .iter()
                .map(|series| format!("series/{}{}.html", folders[series.package], slug(&series.name)))
                .collect(),
            releases: catalog.releases.iter().map(release).collect(),
            terms,
            names,
            pages: page_paths(catalog),
            pulls,
            has_pull_pages,
        }
    }

    pub fn api(&self, release: usize) -> String {
        format!("api/{}", with_ending(&self.releases[release], "json"))
    }

    /// A release's page at one of its anchors.
    pub fn in_release(&self, release: usize, anchor: &str) -> String {
        with_anchor(&self.releases[release], anchor)
    }
}

pub fn own_pull(number: u64, is_issue: bool) -> CompactString {
    format_compact!("pr/{}{number}.html", if is_issue { "issue-" } else { "" })
}

pub fn term(facet: Facet, key: &str) -> String {
    [facet.info().folder, "/", &slug(key), ".html"].concat()
}

pub fn with_anchor(page: &str, anchor: &str) -> String {
    [page, if anchor.is_empty() { "" } else { "#" }, anchor].concat()
}

pub fn with_query<'a>(page: &str, pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    format!("{page}?{}", url::form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish())
}

pub fn with_ending(page: &str, ending: &str) -> String {
    format!("{}{ending}", page.trim_end_matches("html"))
}

/// The path of a list's later page. `number` counts from 0.
pub fn paged(first: &str, number: usize) -> String {
    if number == 0 { first.to_owned() } else { format!("{}~p{}.html", first.trim_end_matches(".html"), number + 1) }
}

pub fn attachment(path: &str) -> String {
    format!("files/{path}")
}

/// The way from a page back up to the site's root.
pub fn root_of(path: &str) -> String {
    "../".repeat(path.matches('/').count())
}

pub fn encode(path: &str) -> String {
    utf8_percent_encode(path, ESCAPED_IN_PATH).to_string()
}

/// A name that is fit for a path stays as it is. Any other gets its hash too, so that `c++` and `c#` differ.
fn slug(name: &str) -> Cow<'_, str> {
    let is_kept = |c: char| (c.is_alphanumeric() && !c.is_uppercase()) || matches!(c, '-' | '_' | '.');
    let is_reserved =
        name == "index" || name.is_empty() || name.starts_with('.') || name.ends_with('.') || name.ends_with(".html");
    if name.chars().all(is_kept) && !is_reserved && !is_device(name) && name.len() <= LONGEST_SLUG {
        return name.into();
    }
    let lower = name.to_lowercase();
    let readable = lower
        .split(|c| !is_kept(c))
        .map(|part| part.trim_matches(['.', '-']))
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    let readable = if is_device(&readable) { readable.replacen('.', "-", 1) } else { readable };
    format!("{}~{}", &readable[..readable.floor_char_boundary(LONGEST_SLUG)], short_hash(name)).into()
}

/// Windows takes `aux`, `com1` and the like for devices, whatever follows a dot. Git cannot check such a file out there.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    matches!(
        stem.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}

/// Documentation keeps its folders, under `docs/`.
fn page_paths(catalog: &Catalog) -> Vec<String> {
    let stem = |path: &str| {
        let path = path.strip_prefix("docs/").unwrap_or(path);
        let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem).to_lowercase().replace(' ', "-");
        let mut parts: Vec<&str> = stem.split('/').collect();
        parts.pop_if(|last| matches!(*last, "index" | "readme"));
        parts.into_iter().fold("docs".to_owned(), |path, part| format!("{path}/{}", slug(part)))
    };
    let documents = &catalog.project.documents;
    let stems: Vec<Option<String>> =
        documents.iter().map(|document| document.releases.is_empty().then(|| stem(&document.path))).collect();
    let mut folders: BTreeSet<&str> =
        stems.iter().flatten().flat_map(|stem| stem.match_indices('/').map(|(at, _)| &stem[..at])).collect();
    folders.insert("docs");
    let mut taken = BTreeSet::new();
    let path = |(stem, document): (&Option<String>, &std::sync::Arc<crate::model::Document>)| {
        let Some(stem) = stem else { return String::new() };
        // Hosts disagree about `x` where there are both `x.html` and `x/`.
        let stem = if folders.contains(stem.as_str()) { format!("{stem}/index") } else { stem.clone() };
        if taken.insert(stem.clone()) {
            format!("{stem}.html")
        } else {
            format!("{stem}~{}.html", short_hash(&*document.path))
        }
    };
    stems.iter().zip(documents).map(path).collect()
}
