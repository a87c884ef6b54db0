//! What was read from each release of a file that is being edited, so that a save reads only the release that changed.

use std::hash::{Hash, Hasher};

use pulldown_cmark::{Event, Tag};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use super::markdown::{Node, Reparsed};
use super::notes::{self, Content, Habits, Input};
use crate::model::{Release, Result};

#[derive(Default)]
pub struct Memory {
    releases: FxHashMap<u64, Remembered>,
    pub(super) events: Option<Reparsed>,
}

pub struct Remembered {
    /// The line of the release's first block. An edit above it moves all its notes.
    line: u32,
    content: Content,
}

impl Memory {
    pub(super) fn new(releases: Vec<(u64, Remembered)>, events: Option<Reparsed>) -> Self {
        Self { releases: releases.into_iter().collect(), events }
    }

    /// The content of a release, and what the next memory is to keep of it.
    pub(super) fn read(
        &self,
        input: Input,
        blocks: &[Node],
        release: &Release,
    ) -> Result<(Content, (u64, Remembered))> {
        let key = key_of(input, blocks, release);
        let line = blocks.first().map_or(0, |block| input.markdown.position(block.span.start).line);
        let content = match self.releases.get(&key) {
            Some(known) => moved_to(line, known),
            None => notes::read_release(input, blocks, release)?,
        };
        Ok((content.clone(), (key, Remembered { line, content })))
    }
}

/// A hash of all that reading a release depends on.
fn key_of(Input { markdown, habits, .. }: Input, blocks: &[Node], release: &Release) -> u64 {
    let mut hasher = Xxh3::new();
    let Habits { counts_semver, signing } = habits;
    (counts_semver, signing as u8, release.version.as_str(), &release.name).hash(&mut hasher);
    if let Some((first, last)) = blocks.first().zip(blocks.last()) {
        (markdown.position(first.span.start).column, markdown.text.get(first.span.start..last.span.end))
            .hash(&mut hasher);
    }
    // The rest of the file decides where `[text]` leads, whether `[^1]` is a footnote, and whether a tag is ever closed.
    for block in blocks {
        (block.span.len(), block.events.len()).hash(&mut hasher);
        for (event, _) in markdown.events_of(block) {
            match event {
                Event::Start(Tag::Link { dest_url, title, .. } | Tag::Image { dest_url, title, .. }) => {
                    (&**dest_url, &**title).hash(&mut hasher)
                }
                Event::Html(text) | Event::InlineHtml(text) | Event::FootnoteReference(text) => {
                    (**text).hash(&mut hasher)
                }
                _ => {}
            }
        }
    }
    hasher.finish()
}

fn moved_to(line: u32, known: &Remembered) -> Content {
    let mut content = known.content.clone();
    let of_notes = content.notes.iter_mut().map(|note| &mut note.source);
    let of_links = content.outgoing.links.iter_mut().map(|link| &mut link.position);
    let of_warnings = content.warnings.iter_mut().filter_map(|warning| warning.position.as_mut());
    for position in of_notes.chain(of_links).chain(of_warnings) {
        position.line = position.line + line - known.line;
    }
    content
}
