//! Atom feeds (RFC 4287), with an entry for each release. Atom needs absolute addresses and a day for each entry.

use std::fmt::Write;

use html_escape::encode_double_quoted_attribute;

use super::{Route, Site, paths, views};
use crate::link::{Facet, Group};
use crate::model::{Date, Result, Status};

const MOST_ENTRIES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feed {
    All,
    /// Security notes and those that need action.
    Urgent,
    Series(usize),
    Sig(usize),
}

impl Site {
    pub(super) fn feeds(&self) -> impl Iterator<Item = Feed> {
        let series = (0..self.catalog.series.len()).map(Feed::Series);
        let all =
            [Feed::All, Feed::Urgent].into_iter().chain(series).chain(self.catalog.terms_of(Facet::Sig).map(Feed::Sig));
        all.filter(|feed| self.has_feed(*feed))
    }

    /// A feed with no entries yet is there all the same: people subscribe before the first advisory.
    pub(super) fn has_feed(&self, feed: Feed) -> bool {
        self.base_url().is_some() && self.dated(feed).next().is_some()
    }

    /// One line on what was left out, and how to get it.
    pub fn left_out(&self) -> Option<&'static str> {
        match (self.base_url().is_some(), self.dated(Feed::All).next().is_some() || self.catalog.releases.is_empty()) {
            (true, true) => None,
            (false, true) => Some("no feeds or sitemap: set base_url in changebook.toml, or pass --base-url"),
            (false, false) => Some(
                "no feeds or sitemap: set base_url in changebook.toml, and for feeds date the releases or fetch git tags",
            ),
            (true, false) => {
                Some("no feeds: date the releases in their headings or in changebook.toml, or fetch git tags")
            }
        }
    }

    fn dated(&self, feed: Feed) -> impl Iterator<Item = (Date, usize)> {
        let releases = if let Feed::Series(series) = feed {
            self.catalog.series[series].releases.clone()
        } else {
            0..self.catalog.releases.len()
        };
        let released = releases.filter(|release| self.catalog.releases[*release].status != Status::Unreleased);
        released.filter_map(|release| {
            Some((self.catalog.releases[release].date.filter(|date| date.day.is_some())?, release))
        })
    }

    pub(super) fn feed(&self, feed: Feed) -> Result<String> {
        let catalog = &self.catalog;
        let base = self.base_url().map_or("", url::Url::as_str);
        let url = |route: Route| escape(&format!("{base}{}", paths::encode(&self.path(route))));
        let (subject, page) = match feed {
            Feed::All => ("releases".into(), Route::Home),
            Feed::Urgent => ("security and required actions".into(), Route::Home),
            Feed::Series(series) => {
                (format!("{} releases", views::series_label(catalog, series)), Route::Series(series))
            }
            Feed::Sig(term) => (format!("SIG {}", catalog.terms[term].name), Route::Term(term, 0)),
        };
        let is_wanted = |note: &usize| match feed {
            Feed::Urgent => catalog.change_of(*note).group() <= Group::Security,
            Feed::Sig(term) => catalog.change_of(*note).terms.contains(&term),
            Feed::All | Feed::Series(_) => true,
        };
        let mut dated: Vec<(Date, usize)> = self.dated(feed).collect();
        dated.sort_unstable_by(|a, b| b.cmp(a));
        let is_whole = matches!(feed, Feed::All | Feed::Series(_));
        let entries = dated.iter().map(|(date, release)| {
            (date, *release, catalog.first_notes(*release).filter(is_wanted).collect::<Vec<_>>())
        });
        let entries: Vec<_> = entries.filter(|(.., notes)| is_whole || !notes.is_empty()).take(MOST_ENTRIES).collect();

        let updated = entries
            .first()
            .map(|(date, ..)| *date)
            .or(dated.last().map(|(date, _)| date))
            .map(Date::to_string)
            .unwrap_or_default();
        let (title, own) = (escape(&catalog.title), url(Route::Feed(feed)));
        let language = escape(catalog.project.config.language.as_deref().unwrap_or("en"));
        let mut xml = format!(
            "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<feed xmlns=\"http://www.w3.org/2005/Atom\" xml:lang=\"{language}\">\n\
             <id>{own}</id>\n<title>{title}: {}</title>\n<updated>{updated}T00:00:00Z</updated>\n<author><name>{title}</name></author>\n\
             <link rel=\"self\" type=\"application/atom+xml\" href=\"{own}\"/>\n<link rel=\"alternate\" type=\"text/html\" href=\"{}\"/>\n",
            escape(&subject),
            url(page),
        );
        for (date, release, notes) in entries {
            let page = url(Route::Release(release));
            // Entries with one id are one entry to a reader, so a part of a release has an id of its own.
            let id = if is_whole {
                page.clone()
            } else {
                format!("{own}#{}", escape(&paths::encode(&catalog.releases[release].label)))
            };
            let _ = write!(
                xml,
                "<entry>\n<id>{id}</id>\n<title>{}</title>\n<updated>{date}T00:00:00Z</updated>\n\
                 <link rel=\"alternate\" type=\"text/html\" href=\"{page}\"/>\n<content type=\"html\">{}</content>\n</entry>\n",
                escape(&views::release_title(catalog, release)),
                escape(views::feed_entry(self, release, &notes, base)?.as_str().unwrap_or_default()),
            );
        }
        Ok(xml + "</feed>\n")
    }
}

/// XML has no way to write most control characters.
pub fn escape(text: &str) -> String {
    let is_forbidden = |c: char| (c < ' ' && c != '\n' && c != '\t') || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    encode_double_quoted_attribute(&text.replace(is_forbidden, "\u{FFFD}")).into_owned()
}
