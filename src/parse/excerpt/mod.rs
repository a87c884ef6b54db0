//! One release's own markdown, apart from its title and from the rest of its file.

mod lines;
mod links;
mod titles;

use std::collections::BTreeMap;

pub use lines::with_lines_as_items;
pub use links::{encode_for_link, rewrite_links};
use pulldown_cmark::{CodeBlockKind, Event, Tag};
pub use titles::{beside_version, version_in, without_title};

use super::markdown::{Destination, Footnotes, Markdown, Node, NodeKind};
pub use super::references::of_short_address;
use super::{contents, formats, releases};
use crate::model::{Release, Result, SourceFile, backticks_around};

/// The heading and the start of the table that `import` adds for a release's assets.
pub const ASSETS_HEADING: &str = "Downloads";
pub const ASSETS_TABLE: &str = "| File |";

/// `release` is one that was parsed from `file`. `locate` gives the web address of a link's target within the
/// project, and is told whether it is a picture's.
pub fn of(
    file: &SourceFile,
    release: &Release,
    mut locate: impl FnMut(&str, bool) -> Option<String>,
) -> Result<String> {
    let adapted = formats::to_markdown(file, &mut Vec::new())?;
    let markdown = Markdown::parse(&file.path, &adapted.text, &adapted.source_lines)?;
    let blocks = contents::without_contents(&markdown, markdown.blocks());
    let outline = releases::outline(file, &markdown, blocks, &mut Vec::new());
    let found = outline.releases.iter().find(|found| {
        (&found.release.source, found.release.is_introduction) == (&release.source, release.is_introduction)
    });
    // The position of a release of pending notes is in a fragment's file, not in `file`, so it matches none.
    let only = || outline.releases.first().filter(|_| outline.releases.len() == 1);
    let Some(found) = found.or_else(only) else { return Ok(String::new()) };

    let mut own: Vec<&Node> = outline.blocks[found.body.clone()].iter().collect();
    own.retain(|block| block.kind != NodeKind::Footnote);
    // A forge lists the assets itself.
    if let Some(at) = own.windows(2).rposition(|pair| release.is_imported && are_assets(&markdown, pair)) {
        own.drain(at..at + 2);
    }
    while own.pop_if(|block| is_release_separator(&markdown, block)).is_some() {}
    add_footnotes(&markdown, &outline.blocks, &mut own);

    let sources: Vec<String> =
        own.iter().map(|block| source(&markdown, block)).filter(|text| !text.is_empty()).collect();
    let joined = sources.join("\n\n");
    let body = if found.heading.is_none() { without_title(&joined, &release.version) } else { &joined };
    Ok(rewrite_links(body, |address, is_image| match Destination::of(address, &file.path) {
        // An imported release's anchors are those of its own page on the forge.
        Destination::Local(_) if release.is_imported && address.starts_with('#') => None,
        Destination::Local(target) => locate(&target, is_image),
        Destination::Change(written) => locate(written, false),
        _ => None,
    }))
}

/// Whether two blocks are the heading and the table that `import` adds.
fn are_assets(markdown: &Markdown, pair: &[&Node]) -> bool {
    markdown.line(pair[0]).plain() == ASSETS_HEADING && markdown.source(pair[1]).starts_with(ASSETS_TABLE)
}

/// A horizontal rule, or the `<a name="1.1.0"></a>` of the next release.
fn is_release_separator(markdown: &Markdown, block: &Node) -> bool {
    let source = markdown.source(block).trim();
    let is_anchor = source.starts_with("<a ") && source.ends_with("></a>") && source.matches('<').count() == 2;
    block.kind == NodeKind::Rule || is_anchor
}

/// Appends the footnotes that the blocks refer to, wherever the file has them.
fn add_footnotes<'a>(markdown: &Markdown, all: &'a [Node], blocks: &mut Vec<&'a Node>) {
    let mut unused: BTreeMap<String, &Node> = BTreeMap::new();
    for block in all {
        if let [(Event::Start(Tag::FootnoteDefinition(label)), _), ..] = markdown.events_of(block) {
            unused.entry(label.to_lowercase()).or_insert(block);
        }
    }
    let mut next = 0;
    while let Some(block) = blocks.get(next) {
        for (event, _) in markdown.events_of(block) {
            if let Event::FootnoteReference(label) = event {
                blocks.extend(unused.remove(&label.to_lowercase()));
            }
        }
        next += 1;
    }
}

fn source(markdown: &Markdown, block: &Node) -> String {
    // An indented code block loses its indent when it is cut out of the file, so it gets a fence.
    if let [(Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)), _), inside @ ..] = markdown.events_of(block) {
        let texts =
            inside.iter().filter_map(|(event, _)| if let Event::Text(text) = event { Some(&**text) } else { None });
        let code: String = texts.collect();
        let fence = backticks_around(&code, 3);
        return format!("{fence}\n{}\n{fence}", code.trim_end());
    }
    links::without_definitions(&markdown.standalone(std::iter::once(block), Footnotes::Marks))
}
