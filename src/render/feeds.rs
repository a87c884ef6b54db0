//! Atom feeds (RFC 4287), with an entry for each release. Atom needs absolute addresses and a day for each entry.

use html_escape::encode_double_quoted_attribute;

use super::routes::Feed;
use super::{Route, Site, paths, views};
use crate::link::Group;
use crate::model::{Date, Result, Status};

const MOST_ENTRIES: usize = 20;

/// A release, with those of its notes that belong in the feed.
struct Entry {
    date: Date,
    release: usize,
    notes: Vec<usize>,
}

impl Site {
    /// Says why the site has no feeds or no sitemap, and how to get them.
    pub fn missing_feeds_hint(&self) -> Option<&'static str> {
        let has_dates = self.dated(Feed::All).next().is_some() || self.catalog.releases.is_empty();
        match (self.base_url().is_some(), has_dates) {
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
        let of_parts = self.parts().flat_map(|part| part.entries(feed).into_iter().map(move |entry| (part, entry)));
        let mut entries: Vec<(&Self, Entry)> = of_parts.collect();
        entries.sort_by_key(|(_, entry)| std::cmp::Reverse(entry.date));
        entries.truncate(MOST_ENTRIES);
        // A feed with no entries takes the oldest release's date, so that new releases do not make it look updated.
        let oldest = || self.parts().flat_map(|part| part.dated(feed)).map(|(date, _)| date).min();
        let updated = entries.first().map(|(_, entry)| entry.date).or_else(oldest);
        let updated = updated.map(|date| date.to_string()).unwrap_or_default();
        let (subject, page) = self.subject_and_page(feed);
        let (title, own) = (escape_xml(&self.catalog.title), self.url_in_xml(Route::Feed(feed)));
        let language = self.catalog.project.config.language();
        let mut xml = format!(
            "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<feed xmlns=\"http://www.w3.org/2005/Atom\" xml:lang=\"{language}\">\n\
             <id>{own}</id>\n<title>{title}: {}</title>\n<updated>{updated}T00:00:00Z</updated>\n<author><name>{title}</name></author>\n\
             <link rel=\"self\" type=\"application/atom+xml\" href=\"{own}\"/>\n<link rel=\"alternate\" type=\"text/html\" href=\"{}\"/>\n",
            escape_xml(&subject),
            self.url_in_xml(page),
        );
        for (part, entry) in &entries {
            xml += &part.entry_xml(feed, entry)?;
        }
        Ok(xml + "</feed>\n")
    }

    /// What the feed's title says it is about, and the page with the same content.
    fn subject_and_page(&self, feed: Feed) -> (String, Route) {
        let (catalog, words) = (&self.catalog, &self.theme.words);
        match feed {
            Feed::All => (words.get("releases").into(), Route::Home),
            Feed::Urgent => (words.get("security and required actions").into(), Route::Home),
            Feed::Package(package) => {
                let name = catalog.packages[package].name.as_deref().unwrap_or_default();
                (words.format("{series} releases", &[("series", name)]), Route::Releases(Some(package)))
            }
            Feed::Series(series) => (
                words.format("{series} releases", &[("series", &views::series_label(catalog, series))]),
                Route::Series(series),
            ),
            Feed::Sig(term) => {
                (words.format("SIG {name}", &[("name", &catalog.terms[term].name)]), Route::Term(term, 0))
            }
        }
    }

    /// Newest first.
    fn entries(&self, feed: Feed) -> Vec<Entry> {
        let catalog = &self.catalog;
        let is_wanted = |note: &usize| match feed {
            Feed::Urgent => catalog.change_of(*note).group() <= Group::Security,
            Feed::Sig(term) => catalog.change_of(*note).terms.contains(&term),
            Feed::All | Feed::Package(_) | Feed::Series(_) => true,
        };
        let mut dated: Vec<(Date, usize)> = self.dated(feed).collect();
        dated.sort_unstable_by(|a, b| b.cmp(a));
        let entries = dated.into_iter().map(|(date, release)| Entry {
            date,
            release,
            notes: catalog.first_notes(release).filter(is_wanted).collect(),
        });
        entries.filter(|entry| has_whole_releases(feed) || !entry.notes.is_empty()).take(MOST_ENTRIES).collect()
    }

    fn entry_xml(&self, feed: Feed, Entry { date, release, notes }: &Entry) -> Result<String> {
        let (label, status) = (&self.catalog.releases[*release].label, self.catalog.releases[*release].status);
        let page = self.url_in_xml(Route::Release(*release));
        // Feed readers merge entries that share an id, so one with only some of a release's notes needs its own.
        let id = match has_whole_releases(feed) {
            true => page.clone(),
            false => format!("{}#{}", self.url_in_xml(Route::Feed(feed)), escape_xml(&paths::encode(label))),
        };
        let mut title = views::full_release_title(self, *release);
        if has_whole_releases(feed) {
            title = self.with_headline(*release, title);
        }
        if status == Status::Yanked {
            title = self.theme.words.format("{release} (withdrawn)", &[("release", &title)]);
        }
        let content = views::feed_entry(
            self,
            *release,
            notes,
            has_whole_releases(feed),
            self.base_url().map_or("", url::Url::as_str),
        )?;
        Ok(format!(
            "<entry>\n<id>{id}</id>\n<title>{}</title>\n<updated>{date}T00:00:00Z</updated>\n\
             <link rel=\"alternate\" type=\"text/html\" href=\"{page}\"/>\n<content type=\"html\">{}</content>\n</entry>\n",
            escape_xml(&title),
            escape_xml(content.as_str().unwrap_or_default()),
        ))
    }

    fn url_in_xml(&self, route: Route) -> String {
        escape_xml(&format!("{}{}", self.base_url().map_or("", url::Url::as_str), paths::encode(&self.path(route))))
    }
}

fn has_whole_releases(feed: Feed) -> bool {
    matches!(feed, Feed::All | Feed::Package(_) | Feed::Series(_))
}

/// Also replaces the control characters that XML has no way to write.
pub fn escape_xml(text: &str) -> String {
    let is_forbidden = |c: char| (c < ' ' && c != '\n' && c != '\t') || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    encode_double_quoted_attribute(&text.replace(is_forbidden, "\u{FFFD}")).into_owned()
}
