//! The page of a SIG, an author or a CVE across all projects, and the index of each.

use std::cmp::Reverse;

use serde::Serialize;
use tera::Value;

use super::summary::Counts;
use super::{Frame, Link, Site, terms};
use crate::link::Facet;
use crate::model::Result;
use crate::render::projects::Directory;

/// Of each project. Its own page for the term has the rest, and shared-term.html links to it past this number.
const MOST_CHANGES: usize = 10;

#[derive(Serialize)]
struct SharedTerms<'a> {
    has_ids: bool,
    terms: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: String,
    page: &'a str,
    count: usize,
    /// Of the largest count, in percent.
    share: usize,
    text: Option<String>,
    /// Their titles.
    projects: Vec<&'a str>,
}

pub fn index(frame: Frame, directory: &Directory, facet: Facet) -> Result<()> {
    let (site, info) = (frame.site, facet.info());
    let rows = directory.terms.iter().filter(|shared| shared.facet == facet).map(|shared| {
        let places = || shared.places.iter().map(|(project, term)| (&site.projects[*project].catalog, *term));
        let (first, term) = (&site.projects[shared.places[0].0].catalog, shared.places[0].1);
        Row {
            name: first.terms[term].label().into(),
            page: &shared.page,
            count: places()
                .map(|(catalog, term)| catalog.terms[term].changes.len() + catalog.terms[term].in_prose.len())
                .sum(),
            share: 0,
            text: info.has_ids.then(|| terms::summary(first, term)),
            projects: places().map(|(catalog, _)| catalog.title.as_str()).collect(),
        }
    });
    let mut terms: Vec<Row> = rows.collect();
    let most = terms.iter().map(|row| row.count).max().unwrap_or(1).max(1);
    terms.iter_mut().for_each(|row| row.share = (100 * row.count).div_ceil(most));
    if info.has_ids {
        // A CVE's number tells its age, and a GHSA's does not.
        let is_cve = |row: &Row| row.name.starts_with("CVE");
        terms.sort_by(|a, b| {
            (is_cve(b), terms::in_number_order(&b.name)).cmp(&(is_cve(a), terms::in_number_order(&a.name)))
        });
    } else {
        terms.sort_by_key(|row| Reverse(row.count));
    }
    let (words, title) = (&site.theme.words, site.theme.words.get(info.plural));
    let values = [("things", title), ("title", &site.catalog.title)];
    let description = words.format("{things} in the release notes of {title}.", &values);
    frame.show("shared-terms.html", title, &description, SharedTerms { has_ids: info.has_ids, terms })
}

#[derive(Serialize)]
struct SharedTerm<'a> {
    facet: Facet,
    facet_name: &'a str,
    url: Option<String>,
    count: usize,
    projects: Vec<InProject<'a>>,
}

#[derive(Serialize)]
struct InProject<'a> {
    name: &'a str,
    title: &'a str,
    /// The way from the page to the project's own root.
    root: String,
    page: &'a str,
    counts: Counts,
    fixed: Vec<Link<'a>>,
    changes: Vec<Value>,
}

pub fn show(mut frame: Frame, directory: &Directory, index: usize) -> Result<()> {
    let (site, shared) = (frame.site, &directory.terms[index]);
    let (words, info) = (&site.theme.words, shared.facet.info());
    frame.tab = info.plural;
    let groups = shared.places.iter().map(|(project, term)| in_project(&site.projects[*project], *term, &frame.root));
    let mut projects: Vec<InProject> = groups.collect::<Result<_>>()?;
    projects.sort_by_key(|project| Reverse(project.counts.changes));
    let count = projects.iter().map(|project| project.counts.changes).sum();
    let (first, term) = (&site.projects[shared.places[0].0].catalog, shared.places[0].1);
    let title = words.format(info.title, &[("name", &first.terms[term].label())]);
    let values = [("subject", title.as_str()), ("title", &site.catalog.title)];
    let description = words.count("{subject}: {count} changes in {title}.", count, &values);
    let url = terms::url(first, term);
    let view = SharedTerm { facet: shared.facet, facet_name: words.get(info.plural), url, count, projects };
    frame.show("shared-term.html", &title, &description, view)
}

fn in_project<'a>(site: &'a Site, index: usize, root: &str) -> Result<InProject<'a>> {
    let (catalog, term) = (&site.catalog, &site.catalog.terms[index]);
    let mention = html_escape::encode_text(site.theme.words.get("Only a mention, with no claim of a fix"));
    let card = |(is_mention, card): (bool, Value)| {
        let mark = if is_mention { format!("<p class=\"mention\">{mention}</p>") } else { String::new() };
        Value::safe_string(&(mark + &site.shared_card(&card)))
    };
    Ok(InProject {
        name: site.name(),
        title: &catalog.title,
        root: format!("{root}{}", site.folder),
        page: &site.paths.terms[index],
        counts: Counts::of(catalog, term.changes.iter().copied()),
        fixed: terms::first_fixes(site, index),
        changes: terms::cards(site, index, 0, MOST_CHANGES)?.into_iter().map(card).collect(),
    })
}

/// The shared page of one of a project's terms, from the project's root, if other projects have the term too.
pub fn page_of(site: &Site, term: usize) -> Option<String> {
    let shared = site.directory.as_ref()?.term_for(site.name(), &site.catalog.terms[term])?;
    (shared.places.len() > 1).then(|| format!("../{}", shared.page))
}
