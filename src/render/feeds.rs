//! Atom feeds (RFC 4287), with an entry for each release. Atom needs absolute addresses and a day for each entry.

use std::fmt::Write;

use html_escape::encode_double_quoted_attribute;

use super::routes::Feed;
use super::{Route, Site, paths, views};
use crate::link::Group;
use crate::model::{Date, Result, Status};

const MOST_ENTRIES: usize = 20;

impl Site {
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

    pub(super) fn feed(&self, feed: Feed) -> Result<String> {
        let (catalog, words) = (&self.catalog, &self.theme.words);
        let base = self.base_url().map_or("", url::Url::as_str);
        let url = |route: Route| escape(&format!("{base}{}", paths::encode(&self.path(route))));
        let (subject, page) = match feed {
            Feed::All => (words.get("releases").into(), Route::Home),
            Feed::Urgent => (words.get("security and required actions").into(), Route::Home),
            Feed::Series(series) => (
                words.format("{series} releases", &[("series", &views::series_label(catalog, series))]),
                Route::Series(series),
            ),
            Feed::Sig(term) => {
                (words.format("SIG {name}", &[("name", &catalog.terms[term].name)]), Route::Term(term, 0))
            }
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
        let language = catalog.project.config.language();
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
            let title = views::release_title(catalog, release);
            let title = match catalog.releases[release].status {
                Status::Yanked => words.format("{release} (withdrawn)", &[("release", &title)]),
                _ => title,
            };
            let _ = write!(
                xml,
                "<entry>\n<id>{id}</id>\n<title>{}</title>\n<updated>{date}T00:00:00Z</updated>\n\
                 <link rel=\"alternate\" type=\"text/html\" href=\"{page}\"/>\n<content type=\"html\">{}</content>\n</entry>\n",
                escape(&title),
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
