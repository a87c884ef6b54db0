//! Reads the title, the description and the picture that a release's own file has in its front matter.

use super::markdown::{Destination, Node, NodeKind};
use super::notes::{self, Input};
use super::releases::title::Title;
use super::releases::{ReleaseBlocks, version_of_file};
use crate::model::{Announcement, Document, LocalLink, Position, SourceFile};

/// `releases` are all that the file has.
pub fn read(file: &SourceFile, input: Input, blocks: &[Node], releases: &[ReleaseBlocks], document: &mut Document) {
    let [found] = releases else { return };
    let value = |key| file.front.get(key).map(str::trim).filter(|value| !value.is_empty());
    let title = value("title").filter(|title| !only_names_release(title));
    // The title of a changelog that has just one release so far is not that release's.
    let is_own_file = || {
        (found.heading.is_none() || !file.is_changelog)
            && version_of_file(file).is_some_and(|version| version == found.release.version)
    };
    if title.or(value("description")).or(value("image")).is_none() || file.front.is_imported() || !is_own_file() {
        return;
    }
    let image = value("image").and_then(|written| match Destination::of(written, &file.path) {
        Destination::Web(url) => url.starts_with("http").then(|| url.to_owned()),
        Destination::Local(target) => {
            let position = Position::line(&file.path, 1);
            document.links.push(LocalLink { target: target.clone(), is_embedded: true, position });
            Some(target)
        }
        Destination::Change(_) | Destination::Nowhere => None,
    });
    let mut body = &blocks[found.body.clone()];
    if let [heading, rest @ ..] = body
        && matches!(heading.kind, NodeKind::Heading(_))
        && title == Some(&input.markdown.line(heading).plain())
    {
        body = rest;
    }
    let mut story = notes::read_page(input, body).sections;
    story.iter_mut().for_each(|section| section.is_story = true);
    document.announcement = Some(Announcement {
        title: title.map(str::to_owned),
        description: value("description").map(str::to_owned),
        image,
        image_alt: value("image_alt").map(str::to_owned),
        story,
    });
}

/// "v1.2.0" and "Relay 1.2 released" say nothing that the page does not.
fn only_names_release(title: &str) -> bool {
    Title::read(title, 2).is_some_and(|title| title.name.is_none())
}
