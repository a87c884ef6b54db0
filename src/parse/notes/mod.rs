//! Reads the content of one release or page, in two steps:
//!
//! 1. `layout` sorts the blocks into sections of prose and raw notes. A raw note is its blocks and what stands above it.
//! 2. `content` renders the prose, and has `note` put each raw note to the tables in `rules`.

mod attribution;
mod content;
mod entry;
mod facts;
mod labels;
mod layout;
mod note;
mod render;
mod scope;
mod topics;
mod wording;

pub use content::Content;
pub use entry::Input;
use entry::ParsedBlock;
use layout::headings;
pub use layout::headings::anchor as heading_anchor;

use super::markdown::{Markdown, Node};
use super::rules::action::{self, Subject};
use crate::model::{Release, Result};

/// Reads blocks in which nothing is a note.
pub fn read_page(input: Input, blocks: &[Node]) -> Content {
    let headed = headings::split(input.markdown, blocks, None);
    Content::of_page(input, layout::of_page(&headed))
}

/// `counts_semver` tells that "Major changes" means a major version in this file.
pub fn read_release(input: Input, blocks: &[Node], release: &Release, counts_semver: bool) -> Result<Content> {
    let headed = headings::split(input.markdown, blocks, Some(input.vocabulary));
    let layout = layout::of_release(input, &headed, &release.version, counts_semver);
    let mut content = Content::of_release(input, layout, &release.version)?;
    if !content.notes.iter().any(|note| note.action_required)
        && let Some(evidence) = release.name.as_deref().and_then(|name| action::asked_by(Subject::ReleaseTitle(name)))
    {
        content.notes.iter_mut().for_each(|note| note.set_action_required(true, evidence.clone()));
    }
    Ok(content)
}

/// Whether a list item names a pull request, a commit or an author.
pub fn is_attributed(markdown: &Markdown, item: &Node) -> bool {
    item.children.iter().any(|child| ParsedBlock::read(markdown, child).is_attributed())
}
