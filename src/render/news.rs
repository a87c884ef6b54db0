//! The newest releases, for other places to show: a badge, JSON, the data of `<changebook-news>`, and `llms.txt`.

use std::cmp::Reverse;

use serde::Serialize;

use super::feeds::escape_xml;
use super::pictures::Picture;
use super::routes::Feed;
use super::views::{self, Highlight};
use super::{Route, Site, json, paths};
use crate::model::{Date, Status, escape_markdown};

const MOST_RELEASES: usize = 10;

#[derive(Clone, Copy)]
pub enum News {
    /// Of one package, or of the whole project.
    Badge(Option<usize>),
    Json,
    /// A page on another origin may run a script where it may not read JSON.
    Script,
    ForAssistants,
}

#[derive(Serialize)]
struct Latest<'a> {
    format: u32,
    #[serde(flatten)]
    newest: Entry<'a>,
    releases: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    package: Option<&'a str>,
    version: &'a str,
    date: Option<Date>,
    page: String,
    api: String,
    title: Option<&'a str>,
    description: Option<&'a str>,
    image: Option<String>,
    highlights: Vec<Highlight<'a>>,
}

impl Site {
    pub(super) fn news_files(&self) -> Vec<(String, News)> {
        let named = self.catalog.packages.iter().enumerate().filter(|(_, package)| package.name.is_some());
        let badge = |(index, _): (usize, _)| {
            (self.paths.packages[index].replace("/index.html", "/badge.svg"), News::Badge(Some(index)))
        };
        let fixed = [
            ("badge.svg", News::Badge(None)),
            ("api/latest.json", News::Json),
            ("api/latest.js", News::Script),
            ("llms.txt", News::ForAssistants),
        ];
        fixed.map(|(path, news)| (path.to_owned(), news)).into_iter().chain(named.map(badge)).collect()
    }

    pub(super) fn render_news(&self, news: News, out: &mut Vec<u8>) {
        match news {
            News::Badge(package) => out.extend(self.badge(package).bytes()),
            News::Json => json::write(
                &self.newest(None).map(|newest| Latest { format: 1, newest, releases: self.last_entries() }),
                out,
            ),
            News::Script => {
                let texts = ["What’s new", "{count} unread", "New", "All releases", "Action required", "Security"];
                let data = serde_json::json!({
                    "language": self.catalog.project.config.language(),
                    "words": serde_json::Map::from_iter(texts.map(|key| (key.into(), self.theme.words.get(key).into()))),
                    "releases": self.last_entries(),
                });
                let script =
                    format!("document.currentScript.dispatchEvent(new CustomEvent(\"news\",{{detail:{data}}}));\n");
                // The byte order mark tells the encoding to a page that has another.
                out.extend(["\u{FEFF}", &script].concat().bytes());
            }
            News::ForAssistants => out.extend(self.for_assistants().bytes()),
        }
    }

    /// The last final releases, or the last prereleases where there is no final one yet. Each comes with its project.
    fn recent(&self) -> Vec<(&Self, usize)> {
        let with = |status| {
            let all = self.parts().flat_map(|part| part.newest_first().iter().map(move |index| (part, *index)));
            all.filter(|(part, index)| part.catalog.releases[*index].status == status).collect::<Vec<_>>()
        };
        let mut releases =
            Some(with(Status::Final)).filter(|all| !all.is_empty()).unwrap_or_else(|| with(Status::Prerelease));
        if self.has_projects() {
            releases.sort_by_key(|(part, index)| Reverse(part.catalog.releases[*index].date));
        }
        releases.truncate(MOST_RELEASES);
        releases
    }

    /// The highest version of a package. For the site that is its own, or else that of the package released last.
    fn newest(&self, package: Option<usize>) -> Option<Entry<'_>> {
        let of = |part: &Self, package: usize| part.catalog.latest(part.catalog.packages[package].name.as_deref());
        let (part, release) = match (package, self.catalog.latest(None)) {
            (Some(package), _) => (self, of(self, package)?),
            (None, Some(own)) => (self, own),
            (None, None) => {
                let (part, last) = *self.recent().first()?;
                (part, of(part, part.catalog.releases[last].package)?)
            }
        };
        (part.catalog.releases[release].status != Status::Yanked).then(|| self.entry((part, release)))
    }

    fn last_entries(&self) -> Vec<Entry<'_>> {
        self.recent().into_iter().map(|release| self.entry(release)).collect()
    }

    /// The path from this site's root to one of a project's files.
    fn within(&self, part: &Self, path: &str) -> String {
        [&part.folder[self.folder.len()..], path].concat()
    }

    fn entry<'a>(&self, (part, index): (&'a Self, usize)) -> Entry<'a> {
        let release = &part.catalog.releases[index];
        let image = |picture: Picture| if picture.is_external { picture.url } else { self.within(part, &picture.url) };
        Entry {
            package: release.content.package.as_deref().or(self.has_projects().then_some(&part.catalog.title)),
            version: release.content.version.as_str(),
            date: release.date,
            page: self.within(part, &part.paths.releases[index]),
            api: self.within(part, &part.paths.api(index)),
            title: part.release_name(index),
            description: part.announcement(index).and_then(|announcement| announcement.description.as_deref()),
            image: part.picture_of(index).map(image),
            highlights: (part.highlights_of(index).into_iter())
                .map(|mut highlight| {
                    highlight.page = self.within(part, &highlight.page);
                    highlight
                })
                .collect(),
        }
    }

    /// Each text is stretched to a set length, so the badge fits whatever font the reader has.
    fn badge(&self, package: Option<usize>) -> String {
        let newest = self.newest(package);
        let name = newest.as_ref().and_then(|release| release.package).unwrap_or(self.theme.words.get("Changelog"));
        let version = newest.map_or(self.theme.words.get("Unreleased"), |release| release.version);
        let width_of = |c: char| match c {
            '.' | '-' | ' ' | 'i' | 'l' | 't' | 'r' | 'f' | 'j' => 4,
            '\u{2E80}'.. => 11,
            _ => 7,
        };
        let [left, right]: [usize; 2] = [name, version].map(|text| text.chars().map(width_of).sum());
        let (split, width) = (left + 14, left + right + 28);
        // Darkened by the layer over it, any accent colour can carry white text.
        let accent = self.catalog.project.config.accent.as_deref().unwrap_or("#5f6cf0");
        let [name, version] = [name, version].map(escape_xml);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" role="img"><title>{name}: {version}</title>
<clipPath id="a"><rect width="{width}" height="20" rx="3"/></clipPath>
<g clip-path="url(#a)"><rect width="{width}" height="20" fill="{accent}"/><rect width="{width}" height="20" opacity=".25"/><rect width="{split}" height="20" fill="#444a55"/></g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11"><text x="7" y="14" textLength="{left}">{name}</text><text x="{}" y="14" textLength="{right}">{version}</text></g></svg>
"##,
            split + 7
        )
    }

    /// In the form of llmstxt.org: a title, a summary, and lists of links.
    fn for_assistants(&self) -> String {
        let base = self.base_url().map_or("", url::Url::as_str);
        let line = |text: &str| escape_markdown(&text.replace('\n', " "));
        let link = |name: &str, path: &str, about: &str| {
            format!("- [{}]({base}{}): {about}\n", line(name), paths::encode(path))
        };
        let mut text =
            format!("# {}\n\n> {}\n\n## Data\n\n", line(&self.catalog.title), line(&views::description(self)));
        for project in &self.projects {
            text += &link(&project.catalog.title, &self.within(project, "llms.txt"), "the releases of one project");
        }
        if !self.has_projects() {
            let notes = "each has `api`, the path of its notes, of which those with `breaking` matter to an upgrade";
            text += &link("All releases", &self.path(Route::ApiIndex), notes);
            text += &link("CVEs", &self.path(Route::ApiCves), "each with the first fixed version of each series");
        }
        text += &link("Latest", "api/latest.json", "the newest final release and the last ten, with their highlights");
        if self.has_feed(Feed::All) {
            text += &link("Feed", &self.path(Route::Feed(Feed::All)), "Atom");
        }
        text += "\n## Recent releases\n\n";
        for Entry { package, version, title, date, api, .. } in self.last_entries() {
            let name: Vec<&str> = [package, Some(version), title].into_iter().flatten().collect();
            let about = date.map_or("all its notes".into(), |date| format!("all its notes, released {date}"));
            text += &link(&name.join(" "), &api, &about);
        }
        text
    }
}
