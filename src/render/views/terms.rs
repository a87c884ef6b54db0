//! The page of each value of a facet, such as an author or a CVE, and each facet's index.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use tera::Value;

use super::charts::{self, Bars};
use super::pager::Pager;
use super::summary::Counts;
use super::{Frame, Link, Route, Site, excerpt, feed_path, first_line};
use crate::link::{Catalog, Facet, Indexes};
use crate::model::{Advisory, Result};
use crate::render::paths;
use crate::render::routes::{CHANGES_PER_PAGE, Feed};
use crate::render::theme::Html;

const LONGEST_SUMMARY: usize = 140;
/// Fewer changes are read at a glance.
const FEWEST_TO_CHART: usize = 8;

#[derive(Serialize)]
struct Terms<'a> {
    facet: Facet,
    has_ids: bool,
    terms: Vec<TermRow<'a>>,
}

#[derive(Serialize)]
struct TermRow<'a> {
    name: &'a str,
    page: &'a str,
    is_handle: bool,
    count: usize,
    /// Of the largest count, in percent.
    share: usize,
    text: Option<String>,
    fixed: Vec<Link<'a>>,
}

pub fn index(frame: Frame, facet: Facet) -> Result<()> {
    let (site, catalog, info) = (frame.site, &frame.site.catalog, facet.info());
    let most = catalog.terms[catalog.terms_of(facet)].iter().map(|term| term.changes.len()).max().unwrap_or(1).max(1);
    let row = |index: usize| {
        let term = &catalog.terms[index];
        TermRow {
            name: site.term_name(term),
            page: &site.paths.terms[index],
            is_handle: term.is_handle,
            count: term.changes.len() + term.in_prose.len(),
            share: (100 * term.changes.len()).div_ceil(most),
            text: info.has_ids.then(|| summary(catalog, index)),
            fixed: first_fixes(site, index),
        }
    };
    let mut terms: Vec<TermRow> = catalog.terms_of(facet).map(row).collect();
    if info.has_ids {
        // The commonest prefix is likely the project's own, so that its KEPs come before a few RFCs.
        let prefix = |term: &TermRow| term.name.split('-').next().unwrap_or_default().to_owned();
        let mut uses: BTreeMap<String, usize> = BTreeMap::new();
        terms.iter().for_each(|term| *uses.entry(prefix(term)).or_default() += 1);
        terms.sort_by_cached_key(|term| Reverse((uses[&prefix(term)], in_number_order(term.name))));
    } else if facet != Facet::Kind {
        terms.sort_by_key(|term| Reverse(term.count));
    }
    let (words, title) = (&site.theme.words, site.theme.words.get(info.plural));
    let description =
        words.format("{things} in the release notes of {title}.", &[("things", title), ("title", &catalog.title)]);
    frame.show("terms.html", title, &description, Terms { facet, has_ids: info.has_ids, terms })
}

/// So that `KEP-95` comes before `KEP-1287`.
pub fn in_number_order(id: &str) -> Vec<(usize, &str)> {
    id.split('-').map(|part| (part.len(), part)).collect()
}

/// What an id is about, in the words of its most pressing note.
pub fn summary(catalog: &Catalog, index: usize) -> String {
    let term = &catalog.terms[index];
    let change = term.changes.iter().min_by_key(|change| catalog.changes[**change].kind);
    let of_prose = in_prose(catalog, index).next().map_or("", |(_, advisory)| &advisory.sentence);
    let text =
        change.map_or(of_prose, |change| &catalog.note(catalog.foremost(&notes_with(catalog, *change, index))).text);
    excerpt(first_line(text).trim_start_matches(term.name.as_str()).trim_start_matches([':', ' ']), LONGEST_SUMMARY)
}

/// What the prose of each release says of an advisory, newest first.
fn in_prose(catalog: &Catalog, index: usize) -> impl Iterator<Item = (usize, &Advisory)> {
    let term = &catalog.terms[index];
    term.in_prose.iter().rev().filter_map(move |release| {
        let all = catalog.releases[*release].content.prose().flat_map(|(_, prose)| &prose.conclusions.advisories);
        Some((*release, all.filter(|advisory| advisory.id == term.name).min_by_key(|advisory| !advisory.is_fixed)?))
    })
}

pub fn first_fixes(site: &Site, term: usize) -> Vec<Link<'_>> {
    let releases = if site.catalog.terms[term].facet == Facet::Cve { site.catalog.first_fixes(term) } else { vec![] };
    let link = |release: usize| Link { name: site.release_label(release), page: &site.paths.releases[release] };
    releases.into_iter().map(link).collect()
}

/// The notes of a change that have the term. Where only the change as a whole has it, as with a kind, its shown note.
fn notes_with(catalog: &Catalog, change: usize, term: usize) -> Indexes {
    let change = &catalog.changes[change];
    let own: Indexes = change.notes.iter().copied().filter(|note| catalog.notes[*note].terms.contains(&term)).collect();
    if own.is_empty() { Indexes::from_slice(&[change.shown]) } else { own }
}

/// Where the term is on the web, where that is certain.
pub fn url(catalog: &Catalog, index: usize) -> Option<String> {
    let term = &catalog.terms[index];
    match term.facet {
        Facet::Author if term.is_handle => {
            Some(format!("https://{}/{}", catalog.repo.as_ref()?.host(), paths::encode(&term.name)))
        }
        Facet::Cve if term.name.starts_with("GHSA") => Some(format!("https://github.com/advisories/{}", term.name)),
        Facet::Cve => Some(format!("https://www.cve.org/CVERecord?id={}", term.name)),
        Facet::Proposal => {
            let notes = term.changes.iter().flat_map(|change| &catalog.changes[*change].notes);
            let cited =
                notes.flat_map(|note| &catalog.note(*note).proposals).filter(|proposal| proposal.id == term.name);
            cited.filter_map(|proposal| proposal.url.as_deref()).next_back().map(str::to_owned)
        }
        _ => None,
    }
}

#[derive(Serialize)]
struct Term<'a> {
    facet: Facet,
    facet_name: &'a str,
    search: Option<String>,
    shared: Option<String>,
    url: Option<String>,
    feed: Option<String>,
    counts: Counts,
    fixed: Vec<Link<'a>>,
    chart: Option<Bars<'a>>,
    changes: Vec<Html>,
    /// How many of them, at the end, only mention the advisory.
    mentions: usize,
    pager: Pager,
}

/// The cards on one page of a term, each with whether it only mentions the advisory. Those that do come last.
pub fn cards(site: &Site, index: usize, page: usize, per_page: usize) -> Result<Vec<(bool, Value)>> {
    let (catalog, term) = (&site.catalog, &site.catalog.terms[index]);
    let shown = term.changes.iter().rev().skip(page * per_page).take(per_page);
    let is_fix = |notes: &Indexes| notes.iter().any(|note| catalog.note(*note).conclusions.fixes(&term.name));
    let mut cards = Vec::new();
    for notes in shown.map(|change| notes_with(catalog, *change, index)) {
        cards.push((term.facet == Facet::Cve && !is_fix(&notes), site.card_among(&notes, &term.name)?));
    }
    for (release, advisory) in in_prose(catalog, index).filter(|_| page == 0) {
        cards.push((!advisory.is_fixed, super::passages::quotation(site, release, &advisory.sentence)?));
    }
    cards.sort_by_key(|(is_mention, _)| *is_mention);
    Ok(cards)
}

pub fn show(frame: Frame, index: usize, page: usize) -> Result<()> {
    let (site, catalog, words) = (frame.site, &frame.site.catalog, &frame.site.theme.words);
    let (term, info) = (&catalog.terms[index], catalog.terms[index].facet.info());
    let cards = cards(site, index, page, CHANGES_PER_PAGE)?;
    let label = if term.facet == Facet::Kind { site.term_name(term).into() } else { term.label() };
    let title = words.format(info.title, &[("name", &label)]);
    let view = Term {
        facet: term.facet,
        facet_name: words.get(info.plural),
        search: Some(paths::with_query("search.html", [(info.key, term.key.as_str())])),
        shared: super::shared_terms::page_of(site, index),
        url: url(catalog, index),
        feed: (term.facet == Facet::Sig).then(|| feed_path(site, Feed::Sig(index))).flatten(),
        counts: Counts::of(catalog, term.changes.iter().copied()),
        fixed: first_fixes(site, index),
        chart: (page == 0 && !info.has_ids && term.changes.len() >= FEWEST_TO_CHART)
            .then(|| charts::bars(site, term.changes.iter().copied()))
            .flatten(),
        mentions: cards.iter().filter(|(is_mention, _)| *is_mention).count(),
        changes: cards.into_iter().map(|(_, card)| Html(card)).collect(),
        pager: Pager::new(site, page, term.changes.len().div_ceil(CHANGES_PER_PAGE).max(1), |page| {
            Route::Term(index, page)
        }),
    };
    let values = [("subject", title.as_str()), ("title", &catalog.title)];
    frame.show(
        "term.html",
        &title,
        &words.count("{subject}: {count} changes in {title}.", term.changes.len(), &values),
        view,
    )
}
