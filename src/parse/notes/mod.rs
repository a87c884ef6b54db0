//! Reads the content of one release or page, in two steps:
//!
//! 1. `layout` sorts the blocks into sections of prose and raw notes. A raw note is its blocks and what stands above it.
//! 2. `content` renders the prose, and `note` renders each raw note and runs the tables in `rules` on it.

mod attribution;
mod content;
mod entry;
mod facts;
mod habits;
mod labels;
mod layout;
mod note;
mod prose;
mod render;
mod scope;
mod topics;
mod wording;

use std::cell::Cell;
use std::ops::Range;

pub use content::{Content, Findings};
use entry::Entry;
pub use entry::Input;
pub use habits::Habits;
pub use layout::headings::anchor as heading_anchor;
use layout::{Layout, headings};
pub use layout::{RawBlock, RawSection};
pub use scope::Scope;

use super::claims::Reading;
use super::markdown::{Node, NodeKind};
use super::rules::action::{self, Subject};
use super::rules::breaking;
use crate::model::{Release, Result, Section, Version};

/// Reads blocks in which nothing is a note.
pub fn read_page(input: Input, blocks: &[Node]) -> Content {
    let headed = headings::split(input.markdown, blocks, None);
    Content::of_page(input, layout::of_page(&headed))
}

pub fn read_release(input: Input, blocks: &[Node], release: &Release) -> Result<Content> {
    let version = &release.version;
    let mut content = with_layout(input, blocks, version, |layout| Content::of(input, layout, Some(version)))?;
    if !content.notes.iter().any(|note| note.action_required)
        && let Some(evidence) = release.name.as_deref().and_then(|name| action::asked_by(Subject::ReleaseTitle(name)))
    {
        content.notes.iter_mut().for_each(|note| note.set_action_required(true, evidence.clone()));
    }
    let opening = content.sections.iter().filter(|section| section.is_opening()).flat_map(Section::prose);
    breaking::mark_counted(opening.map(|prose| prose.text.as_str()), &mut content.notes);
    Ok(content)
}

/// Lends the layout of a release to `take`. It cannot be returned, since it borrows the headings that are found here.
pub fn with_layout<T>(input: Input, blocks: &[Node], version: &Version, take: impl FnOnce(Layout) -> T) -> T {
    let headed = headings::split(input.markdown, blocks, Some(input.vocabulary));
    take(layout::of_release(input, &headed, version))
}

/// What the note or the block of prose claims that `is_wanted`, in words. An item or a row is read with its lead-in.
pub fn describe_claims(
    input: Input,
    section: &RawSection,
    version: &Version,
    is_wanted: impl Fn(&Range<usize>) -> bool,
) -> Vec<String> {
    let (mut renderer, claims) = (render::Renderer::new(input.markdown), Cell::new(Vec::new()));
    let observe = |reading: &Reading| claims.set(reading.describe());
    if let Some(raw) = section.notes().find(|raw| is_wanted(&raw.entry.span())) {
        // A note that is past a limit has stopped the command before this.
        drop(note::read(input, raw, Some(version), &mut renderer, &mut Vec::new(), observe));
    }
    for block in &section.blocks {
        if let RawBlock::Prose(nodes) | RawBlock::Notes { parent: Some(nodes), .. } = block
            && let Some(at) = nodes.iter().position(|node| is_wanted(&node.span))
        {
            let first = at.saturating_sub(usize::from(matches!(nodes[at].kind, NodeKind::List | NodeKind::Table)));
            renderer.prose(&nodes[first..=at], |plain, html| {
                prose::conclude(plain, html, Some(version), &section.scope, observe)
            });
        }
    }
    claims.take()
}

/// Whether a list item names a pull request, a commit or an author.
pub fn is_attributed(input: Input, item: &Node) -> bool {
    Entry::read(input, item).is_attributed()
}
