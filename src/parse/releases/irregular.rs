//! Releases that are headed unlike the rest of their file: by a day, or by a line that is no heading.

use super::opener::{NO_HEADING, Opener, is_descending};
use super::title::Title;
use crate::model::Version;
use crate::parse::markdown::{Markdown, Node, NodeKind};

/// In bytes of source, which may hold a link.
const LONGEST_LINE: usize = 160;

/// The title of a paragraph that is only a version and perhaps a date, such as `**1.1.0** (2024-05-06)`.
fn line_title(markdown: &Markdown, block: &Node) -> Option<Title> {
    let source = markdown.source(block).trim_end();
    let may_be_title = block.kind == NodeKind::Paragraph
        && source.len() <= LONGEST_LINE
        && source.contains(|c: char| c.is_ascii_digit())
        && !source.contains('\n');
    let line = may_be_title.then(|| markdown.line(block)).filter(|line| !line.text.contains("://"))?;
    Title::read(&line.plain(), 2).filter(|title| title.is_bare() && title.product.is_none() && title.follows.is_none())
}

/// The blocks of each release but its first, which may restate the version or give the date.
fn later_blocks(openers: &[Opener], index: usize, count: usize) -> std::ops::Range<usize> {
    openers[index].block + 2..openers.get(index + 1).map_or(count, |next| next.block)
}

/// Adds each version on a line of its own that has a date or heads a list, and falls between the releases around it.
pub fn add_lines(markdown: &Markdown, blocks: &[Node], openers: &mut Vec<Opener>) {
    let is_descending = is_descending(openers);
    let comes_before = |a: &Version, b: &Version| if is_descending { a > b } else { a < b };
    let mut added = Vec::new();
    for (index, opener) in openers.iter().enumerate() {
        let mut last = opener.title.version().clone();
        for block in later_blocks(openers, index, blocks.len()) {
            let heads_list = blocks.get(block + 1).is_some_and(|next| next.kind == NodeKind::List);
            let title = line_title(markdown, &blocks[block]).filter(|title| heads_list || title.date.is_some());
            let Some(title) = title else { continue };
            let (version, next) = (title.version(), openers.get(index + 1).map(|next| next.title.version()));
            if [Some(&last), next].into_iter().flatten().any(|other| other.precision() == version.precision())
                && comes_before(&last, version)
                && next.is_none_or(|next| comes_before(version, next))
            {
                last = version.clone();
                added.push(Opener { block, level: NO_HEADING, title });
            }
        }
    }
    insert(openers, added);
}

/// Adds each heading that is only a day and has the level of the release beside it.
pub fn add_days(markdown: &Markdown, blocks: &[Node], openers: &mut Vec<Opener>) {
    let is_descending = is_descending(openers);
    let mut added = Vec::new();
    for (block, node) in blocks.iter().enumerate() {
        let NodeKind::Heading(level) = node.kind else { continue };
        let (above, below) = openers.split_at(openers.partition_point(|opener| opener.block <= block));
        let is_beside = above.last().or(below.first()).is_some_and(|opener| opener.level == level);
        // Right below a version it is that release's date, and right above one it groups releases.
        let stands_alone = above.last().is_none_or(|opener| opener.block + 1 < block)
            && below.first().is_none_or(|opener| opener.block > block + 1);
        let day = (is_beside && stands_alone).then(|| Title::read_day(&markdown.line(node).plain())).flatten();
        let Some(mut title) = day else { continue };
        let (newer, older) = if is_descending { (above.last(), below.first()) } else { (below.first(), above.last()) };
        // As a version, the year would sort above 1.2.0, which is right only for the newest release.
        if newer.is_some_and(|newer| newer.is_numbered() && newer.title.version() < title.version()) {
            title.versions[0]
                .sort_just_after(older.filter(|older| older.is_numbered()).map(|older| older.title.version()));
        }
        added.push(Opener { block, level, title });
    }
    insert(openers, added);
}

fn insert(openers: &mut Vec<Opener>, added: Vec<Opener>) {
    openers.extend(added);
    openers.sort_by_key(|opener| opener.block);
}
