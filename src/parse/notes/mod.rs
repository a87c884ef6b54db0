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
mod render;
mod scope;
mod topics;
mod wording;

pub use content::{Content, Findings};
use entry::Entry;
pub use entry::Input;
pub use habits::Habits;
pub use layout::headings::anchor as heading_anchor;
use layout::{Layout, headings};
pub use layout::{RawBlock, RawSection};
pub use scope::Scope;

use super::markdown::Node;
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

/// Whether a list item names a pull request, a commit or an author.
pub fn is_attributed(input: Input, item: &Node) -> bool {
    Entry::read(input, item).is_attributed()
}
