//! What a release's title says, where its version is known already.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::model::{Status, Version};
use crate::parse::releases::title::Title;

pub fn version_in(title: &str) -> Option<Version> {
    Title::read(title, 2).map(|title| title.version().clone()).filter(|version| version.precision() > 0)
}

/// The name and status that a title gives beside the version: "v1.2.0: Heron" gives Heron, and "Relay 1.2.0" nothing.
pub fn beside_version(title: &str, version: &Version) -> (Option<String>, Option<Status>) {
    match Title::read(title, version.precision().min(2)).filter(|read| read.version() == version) {
        // In "Fix 1.2.0 on Windows" the version is part of the sentence.
        Some(read) if read.product.is_none() || read.name.is_none() || read.is_name_apart => (read.name, read.status),
        _ => (Some(title.trim().to_owned()).filter(|title| !title.is_empty() && title != version.as_str()), None),
    }
}

/// The markdown less a first heading that only restates the version, such as `## [1.2.0](…) (2024-01-15)`.
pub fn without_title<'a>(markdown: &'a str, version: &Version) -> &'a str {
    let mut events = Parser::new(markdown).into_offset_iter();
    let Some((Event::Start(Tag::Heading { .. }), span)) = events.next() else { return markdown };
    let mut title = String::new();
    for (event, _) in events {
        match event {
            Event::Text(text) | Event::Code(text) => title.push_str(&text),
            Event::End(TagEnd::Heading(_)) => break,
            _ => {}
        }
    }
    // "Upgrading to 1.2.0" and "1.2.0 [YANKED]" say more than that.
    let is_bare = |read: Title| read.version() == version && read.name.is_none() && read.status.is_none();
    if Title::read(&title, 2).is_some_and(is_bare) { markdown[span.end..].trim_start_matches('\n') } else { markdown }
}
