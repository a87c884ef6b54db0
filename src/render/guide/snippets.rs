//! The markdown of single notes, leads and links. The command prints it, and the page's copy is made of it.

use crate::link::Catalog;
use crate::link::guide::OwnGuide;
use crate::model::{Note, Status, escape_markdown};
use crate::render::paths::{encode, with_anchor};

/// What follows the bullet and the version in a note's list item, with the reason if it may break something.
pub fn item(catalog: &Catalog, index: usize) -> String {
    let mut item = note_after_version(catalog.note(index));
    if let Some(reason) = catalog.change_of(index).may_break.and_then(|decisive| catalog.note(decisive).reason()) {
        // Straight after a nested list, it would read as part of the last item.
        item += if item.contains('\n') { "\n\n" } else { "\n" };
        item += &format!("  _May break, inferred from “{}”_", escape_markdown(&reason.words));
    }
    item
}

/// A note's context and markdown, laid out to follow `- **1.2.0**` in a list.
pub fn note_after_version(note: &Note) -> String {
    let mut item = String::with_capacity(note.markdown.len() + 16);
    if let Some(context) = &note.context {
        item += &format!(" {}:", escape_markdown(context.trim_end_matches(':')));
    }
    // A title's heading can follow the version as plain words. Other blocks need a line of their own.
    let heading = note.markdown.strip_prefix('#').and_then(|rest| rest.trim_start_matches('#').strip_prefix(' '));
    let markdown = heading.unwrap_or(&note.markdown);
    let opens_block = opens_block(markdown);
    for (number, line) in markdown.lines().enumerate() {
        item += match (number, opens_block) {
            (0, false) => " ",
            (0, true) => "\n\n  ",
            _ if line.is_empty() => "\n",
            _ => "\n  ",
        };
        item += line;
    }
    item
}

fn opens_block(markdown: &str) -> bool {
    ["```", "~~~", "- ", "* ", "+ ", "1. ", ">", "|"].iter().any(|mark| markdown.starts_with(mark))
}

/// A release's opening prose, as a quotation. Empty where it has none.
pub fn lead(catalog: &Catalog, index: usize) -> String {
    let release = &catalog.releases[index];
    let withdrawn = (release.status == Status::Yanked).then_some("This release was withdrawn.");
    let blocks: Vec<&str> =
        withdrawn.into_iter().chain(release.content.lead().map(|prose| prose.markdown.as_str())).collect();
    let Some(first) = blocks.first() else { return String::new() };
    let joint = if opens_block(first) { "\n\n" } else { " " };
    let text = format!("**{}:**{joint}{}", release.content.version, blocks.join("\n\n"));
    let quoted = |line: &str| if line.is_empty() { ">".to_owned() } else { format!("> {line}") };
    text.lines().map(quoted).collect::<Vec<_>>().join("\n")
}

pub fn own_guide(catalog: &Catalog, own: &OwnGuide) -> String {
    let file = encode(&catalog.project.documents[own.document].path);
    format!("- [{}]({})", escape_markdown(own.title), with_anchor(&file, own.anchor))
}
