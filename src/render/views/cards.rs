//! The card that shows a change in lists, in the search and in the guide.

use rustc_hash::FxHashSet;
use serde::Serialize;
use tera::Value;

use super::note::{KindView, Reason, TermLink};
use super::{CARD_ROOT, Link, Site, excerpt};
use crate::link::{Facet, Group, Indexes};
use crate::model::{Result, Status};
use crate::render::cache::cached;
use crate::render::json;
use crate::render::pictures::Picture;
use crate::render::theme::Html;

/// A note that hundreds of releases repeat would otherwise list them all in each of them.
const MOST_RELEASES: usize = 50;
/// Of the pull requests, and of the authors, that a card gives beside one of its releases.
const MOST_CREDITS: usize = 40;
const MOST_NOTES_IN_FEED: usize = 100;
/// A note that has more pages than this is cut short on each, or the site would grow with the square of the note.
const MOST_PAGES_OF_A_NOTE: usize = 40;
const LONGEST_EXCERPT: usize = 400;
const MOST_AUTHORS_OF_EXCERPT: usize = 8;

#[derive(Serialize)]
struct ChangeView<'a> {
    root: &'a str,
    note: Html,
    context: Option<&'a str>,
    kind: KindView<'a>,
    action_required: bool,
    may_break: Option<Reason<'a>>,
    is_security: bool,
    releases: Vec<Appearance<'a>>,
    more_releases: usize,
    other_prs: Vec<Link<'a>>,
    fields: Option<json::Note<'a>>,
}

/// A release that has a change, with the number and the authors that it has there, where they differ from those shown.
#[derive(Serialize)]
pub(super) struct Appearance<'a> {
    name: &'a str,
    page: String,
    status: Status,
    other_prs: Vec<Link<'a>>,
    other_authors: Vec<TermLink<'a>>,
    more_credits: Option<usize>,
}

#[derive(Serialize)]
struct Wording<'a> {
    release: &'a str,
    page: String,
    html: Html,
    note: Option<Html>,
}

#[derive(Serialize)]
struct Excerpt<'a> {
    text: String,
    page: String,
    left_out: usize,
    root: &'a str,
    credit: Option<&'a str>,
    authors: Vec<TermLink<'a>>,
    more_credits: usize,
}

#[derive(Serialize)]
struct FeedEntry<'a> {
    is_yanked: bool,
    description: Option<&'a str>,
    picture: Option<Picture<'a>>,
    lead: Value,
    changes: Vec<Value>,
    left_out: usize,
}

impl Site {
    /// The release of `note`, in a list under the note `shown`.
    pub(super) fn appearance(&self, note: usize, shown: usize) -> Appearance<'_> {
        let (catalog, release) = (&self.catalog, self.catalog.release_of(note));
        let authors = |note: usize| catalog.only(Facet::Author, &catalog.notes[note].terms);
        let has_other_prs = catalog.notes[note].pulls != catalog.notes[shown].pulls;
        let has_other_authors = note != shown && !authors(note).eq(authors(shown));
        let pulls = if has_other_prs { &catalog.notes[note].pulls[..] } else { &[] };
        let authors: Indexes = if has_other_authors { authors(note).collect() } else { Indexes::new() };
        let left_out = pulls.len().saturating_sub(MOST_CREDITS) + authors.len().saturating_sub(MOST_CREDITS);
        Appearance {
            name: self.label_of_note(note),
            page: self.note_page(note),
            status: release.status,
            other_prs: pulls.iter().take(MOST_CREDITS).map(|pull| self.pull_link(*pull)).collect(),
            other_authors: authors.iter().take(MOST_CREDITS).map(|author| self.term_link(*author)).collect(),
            more_credits: Some(left_out).filter(|count| *count > 0),
        }
    }

    pub(super) fn note_page(&self, note: usize) -> String {
        self.paths.in_release(self.catalog.notes[note].release, &self.catalog.note(note).id)
    }

    /// The card of a note's change, in that note's words and with its credit.
    pub(in crate::render) fn card_as_in(&self, note: usize) -> Result<Value> {
        let render = || {
            let (catalog, shown) = (&self.catalog, self.catalog.change_of(note).shown);
            if note != shown
                && self.look_alike(note, shown)
                && catalog.note(note).context == catalog.note(shown).context
            {
                return self.card_as_in(shown);
            }
            self.render_card(note, CARD_ROOT, self.note(note, CARD_ROOT)?)
        };
        cached(&self.shared.cards[note], render).cloned()
    }

    /// A change on the page of a pull request, a term or a name. `own` are those of its notes that belong there, and
    /// `subject` is what the page is about. Each of them has its words and its credit shown.
    pub(super) fn card_among(&self, own: &[usize], subject: &str) -> Result<Value> {
        let (catalog, first) = (&self.catalog, self.catalog.foremost(own));
        let links = &catalog.notes[first];
        if links.pulls.len() + links.terms.len() + links.names.len() > MOST_PAGES_OF_A_NOTE {
            return self.render_card(first, CARD_ROOT, self.excerpt_about(first, subject)?);
        }
        let is_one_wording = own.iter().all(|note| *note == first || self.look_alike(*note, first));
        if is_one_wording { self.card_as_in(first) } else { self.card_with_wordings(first, own) }
    }

    /// The card of `first`, and after it those of `own` whose words or credit it lacks.
    fn card_with_wordings(&self, first: usize, own: &[usize]) -> Result<Value> {
        let catalog = &self.catalog;
        let mut parts = vec![self.card_as_in(first)?];
        let credit = |note: usize| {
            (&catalog.notes[note].pulls, catalog.only(Facet::Author, &catalog.notes[note].terms).collect::<Indexes>())
        };
        // The card gives the credit of one note for each release that it lists.
        let mut credits: FxHashSet<_> = self.listed_beside(first).into_iter().take(MOST_RELEASES).map(credit).collect();
        let mut wordings = FxHashSet::from_iter([catalog.note(first).wording]);
        for &note in own.iter().rev() {
            if wordings.insert(catalog.note(note).wording) | credits.insert(credit(note)) {
                parts.push(self.wording(note, Some(Html(self.note(note, CARD_ROOT)?)))?);
            }
        }
        Ok(joined(parts))
    }

    /// A card with the change's other wordings, of which a search shows those that its words were found in.
    pub(in crate::render) fn result(&self, change: usize) -> Result<Value> {
        let change = &self.catalog.changes[change];
        let others = self.catalog.other_wordings(change).into_iter().map(|note| self.wording(note, None));
        Ok(joined(std::iter::once(self.card_as_in(change.shown)).chain(others).collect::<Result<_>>()?))
    }

    fn wording(&self, index: usize, note: Option<Html>) -> Result<Value> {
        let view = Wording {
            release: self.label_of_note(index),
            page: [CARD_ROOT, &self.note_page(index)].concat(),
            html: Html(self.fill(&self.catalog.note(index).html, CARD_ROOT)),
            note,
        };
        self.theme.fragment("wording.html", &view)
    }

    /// The part of a note that names `subject`, or else its start.
    fn excerpt_about(&self, note: usize, subject: &str) -> Result<Value> {
        let whole = &self.catalog.note(note).text;
        let found = whole.find(subject).filter(|at| *at > LONGEST_EXCERPT / 2);
        let start = found.map_or(0, |at| whole.floor_char_boundary(at - LONGEST_EXCERPT / 4));
        let start = if start == 0 { 0 } else { whole[start..].find([' ', '\n']).map_or(start, |space| start + space) };
        let text = format!("{}{}", if start == 0 { "" } else { "…" }, excerpt(&whole[start..], LONGEST_EXCERPT));
        let left_out = self.catalog.note(note).word_count.saturating_sub(crate::model::words(&text).count());
        let authors = || self.catalog.only(Facet::Author, &self.catalog.notes[note].terms);
        let view = Excerpt {
            text,
            page: self.note_page(note),
            left_out,
            root: CARD_ROOT,
            credit: self.catalog.note(note).credit.as_deref(),
            authors: authors().take(MOST_AUTHORS_OF_EXCERPT).map(|author| self.term_link(author)).collect(),
            more_credits: authors().skip(MOST_AUTHORS_OF_EXCERPT).count(),
        };
        self.theme.fragment("excerpt.html", &view)
    }

    /// One note for each release that a card lists. The first link is the one that a search result opens, so `note` is first.
    fn listed_beside(&self, note: usize) -> Indexes {
        let catalog = &self.catalog;
        let mut others = catalog.one_per_release(catalog.change_of(note).notes.iter().copied());
        others.retain(|other| catalog.notes[*other].release != catalog.notes[note].release);
        others.reverse();
        others.sort_by_key(|other| !catalog.release_of(*other).is_final());
        others.insert(0, note);
        others
    }

    fn render_card(&self, note: usize, root: &str, html: Value) -> Result<Value> {
        let (catalog, change) = (&self.catalog, self.catalog.change_of(note));
        let listed = self.listed_beside(note);
        let other_prs = catalog.pulls_of(change).into_iter().filter(|pull| !catalog.notes[note].pulls.contains(pull));
        let view = ChangeView {
            root,
            note: Html(html),
            context: catalog.note(note).context.as_deref(),
            kind: self.kind_view(change.kind),
            action_required: change.action_required,
            may_break: self.may_break(note).or_else(|| self.may_break(change.may_break?)),
            is_security: change.is_security(),
            releases: listed.iter().take(MOST_RELEASES).map(|other| self.appearance(*other, note)).collect(),
            more_releases: listed.len().saturating_sub(MOST_RELEASES),
            other_prs: other_prs.take(MOST_RELEASES).map(|pull| self.pull_link(pull)).collect(),
            fields: self.fields(note),
        };
        self.theme.fragment("change.html", &view)
    }
}

/// The prose that opens a release.
pub fn lead(site: &Site, release: usize, root: &str) -> Value {
    joined(site.catalog.releases[release].content.lead().map(|prose| site.fill(&prose.html, root)).collect())
}

fn joined(mut parts: Vec<Value>) -> Value {
    match parts.len() {
        1 => parts.remove(0),
        _ => Value::safe_string(&parts.iter().filter_map(Value::as_str).collect::<String>()),
    }
}

/// The most pressing of `notes`, with absolute links. An entry for a whole release opens with its announcement.
pub fn feed_entry(site: &Site, release: usize, notes: &[usize], is_whole: bool, base: &str) -> Result<Value> {
    let change = |note: &usize| site.catalog.change_of(*note);
    let is_urgent = |note: &usize| change(note).group() <= Group::Security || change(note).is_breaking();
    let mut notes = notes.to_vec();
    notes.sort_by_key(|note| (!is_urgent(note), change(note).group(), change(note).kind));
    let urgent = notes.partition_point(is_urgent);
    let left_out = notes.split_off(notes.len().min(urgent.max(MOST_NOTES_IN_FEED))).len();
    let changes =
        notes.into_iter().map(|note| site.render_card(note, base, site.note(note, base)?)).collect::<Result<_>>()?;
    let is_yanked = site.catalog.releases[release].status == Status::Yanked;
    let mut entry =
        FeedEntry { is_yanked, description: None, picture: None, lead: lead(site, release, base), changes, left_out };
    if let Some(announcement) = site.announcement(release).filter(|_| is_whole) {
        let sections = site.catalog.releases[release].content.sections.iter();
        let parts = sections.filter(|section| section.is_story || section.is_opening()).flat_map(|section| {
            let heading = (section.is_story && !section.html.0.is_empty())
                .then(|| format!("<h2>{}</h2>", site.filled(&section.html, base)));
            heading.into_iter().chain(section.prose().map(|prose| site.filled(&prose.html, base).into_owned()))
        });
        entry.lead = Value::safe_string(&parts.collect::<String>());
        (entry.description, entry.picture) = (announcement.description.as_deref(), site.picture_of(release));
    }
    site.theme.fragment("feed.html", &entry)
}
