//! The page of an author, SIG, kind, component or CVE, and the index of each.

use serde::Serialize;
use tera::Value;

use super::charts::{self, Bars};
use super::pager::Pager;
use super::summary::Counts;
use super::{Frame, Route, counted, excerpt, feed_path, first_line};
use crate::link::Facet;
use crate::model::Result;
use crate::render::feeds::Feed;
use crate::render::paths;

pub const CHANGES_PER_PAGE: usize = 200;

pub fn facet_name(facet: Facet) -> &'static str {
    match facet {
        Facet::Author => "Authors",
        Facet::Sig => "SIGs",
        Facet::Component => "Components",
        Facet::Cve => "CVEs",
        Facet::Kind => "Kinds",
    }
}

#[derive(Serialize)]
struct Terms<'a> {
    facet: &'static str,
    terms: Vec<TermRow<'a>>,
}

#[derive(Serialize)]
struct TermRow<'a> {
    name: &'a str,
    page: &'a str,
    count: usize,
    /// Of the largest count, in percent.
    share: usize,
    text: Option<String>,
}

pub fn index(frame: Frame, facet: Facet) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let most = catalog.terms[catalog.terms_of(facet)].iter().map(|term| term.changes.len()).max().unwrap_or(1);
    let row = |index: usize| {
        let term = &catalog.terms[index];
        let telling = term
            .changes
            .iter()
            .map(|change| &catalog.changes[*change])
            .min_by_key(|change| change.kind)
            .filter(|_| facet == Facet::Cve);
        let text = telling.map(|change| {
            excerpt(
                first_line(&catalog.note(change.shown).text)
                    .trim_start_matches(&term.name)
                    .trim_start_matches([':', ' ']),
                140,
            )
        });
        TermRow {
            name: &term.name,
            page: &site.paths.terms[index],
            count: term.changes.len(),
            share: (100 * term.changes.len()).div_ceil(most),
            text,
        }
    };
    let mut terms: Vec<TermRow> = catalog.terms_of(facet).map(row).collect();
    match facet {
        Facet::Kind => {}
        Facet::Cve => terms.sort_by_key(|term| std::cmp::Reverse((term.name.get(..9), term.name.len(), term.name))),
        _ => terms.sort_by_key(|term| std::cmp::Reverse(term.count)),
    }
    let description = format!("{} in the release notes of {}.", facet_name(facet), catalog.title);
    frame.show("terms.html", facet_name(facet), &description, Terms { facet: paths::folder_of(facet), terms })
}

#[derive(Serialize)]
struct Term<'a> {
    facet: &'static str,
    facet_name: &'static str,
    search: Option<String>,
    url: Option<String>,
    feed: Option<String>,
    counts: Counts,
    chart: Option<Bars<'a>>,
    changes: Vec<&'a Value>,
    pager: Pager,
}

pub fn show(frame: Frame, index: usize, page: usize) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let term = &catalog.terms[index];
    let shown = term.changes.iter().rev().skip(page * CHANGES_PER_PAGE).take(CHANGES_PER_PAGE);
    let (title, url) = match term.facet {
        Facet::Author => (
            format!("@{}", term.name),
            catalog.repo.as_ref().map(|repo| format!("https://{}/{}", repo.host(), paths::encode(&term.name))),
        ),
        Facet::Sig => (format!("SIG {}", term.name), None),
        Facet::Cve => (term.name.clone(), Some(format!("https://www.cve.org/CVERecord?id={}", term.name))),
        Facet::Component | Facet::Kind => (term.name.clone(), None),
    };
    let view = Term {
        facet: paths::folder_of(term.facet),
        facet_name: facet_name(term.facet),
        search: (term.facet != Facet::Cve)
            .then(|| paths::with_query("search.html", [(paths::filter_of(term.facet), term.key.as_str())])),
        url,
        feed: (term.facet == Facet::Sig).then(|| feed_path(site, Feed::Sig(index))).flatten(),
        counts: Counts::of(catalog, term.changes.iter().copied()),
        chart: (page == 0 && term.facet != Facet::Cve && term.changes.len() > 2)
            .then(|| charts::bars(site, term.changes.iter().copied()))
            .flatten(),
        changes: shown.map(|change| site.card(*change)).collect::<Result<_>>()?,
        pager: Pager::new(site, page, term.changes.len().div_ceil(CHANGES_PER_PAGE), |page| Route::Term(index, page)),
    };
    frame.show(
        "term.html",
        &title,
        &format!("{title}: {} in {}.", counted(term.changes.len(), "change"), catalog.title),
        view,
    )
}
