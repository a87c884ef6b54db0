//! Decides which blocks open a release. Heading levels alone cannot be trusted, so each heading that reads
//! as a version is weighed against the others of its file.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Tag};
use rustc_hash::FxHashSet;

use super::irregular;
use super::opener::{NO_HEADING, Opener, is_descending};
use super::plausible::{drop_implausible, drop_stray_counts, drop_stray_prereleases};
use super::title::{LONGEST_TITLE, Title};
use crate::model::{Status, Version};
use crate::parse::markdown::{Markdown, Node, NodeKind};

/// `own` is the version that the file has by name or front matter.
pub fn find(markdown: &Markdown, blocks: &[Node], own: Option<&Version>, is_changelog: bool) -> Vec<Opener> {
    let has_digit = |text: &str| text.bytes().any(|b| b.is_ascii_digit());
    let read = |text: &str| Title::read(text, 2).or_else(|| has_digit(text).then(|| read_count(text))?);
    let mut openers = choose(candidates(markdown, blocks, heading_level, read), own, is_changelog);
    if !openers.iter().any(Opener::is_numbered) {
        // Outside a changelog, "Main" and "Next" are ordinary headings.
        return if is_changelog && own.is_none() {
            unusual_openers(markdown, blocks).unwrap_or(openers)
        } else {
            vec![]
        };
    }
    drop_product_stage(&mut openers);
    // Inside a release, too, they are ordinary headings.
    let mut last_numbered: Option<Opener> = None;
    openers.retain(|opener| {
        let is_inside = last_numbered.as_ref().is_some_and(|last| last.level < opener.level && !last.gathers(opener));
        last_numbered = opener.is_numbered().then(|| opener.clone()).or(last_numbered.take());
        opener.is_numbered() || !is_inside
    });
    irregular::add_lines(markdown, blocks, &mut openers);
    // In the file of one version or series, a day tells when a part of it was written.
    if own.is_none() {
        irregular::add_days(markdown, blocks, &mut openers);
    }
    openers
}

/// In a file with "1.3 Beta" and "1.2 Beta" but no plain 1.3 or 1.2, "Beta" describes the product and is no prerelease.
fn drop_product_stage(openers: &mut [Opener]) {
    let staged = openers.iter().filter(|opener| opener.title.without_stage.is_some()).count();
    let cores: FxHashSet<&[u64]> = openers.iter().map(|opener| opener.title.version().core()).collect();
    if staged > 1 && cores.len() == openers.len() {
        for title in openers.iter_mut().map(|opener| &mut opener.title) {
            title.without_stage.take().into_iter().for_each(|version| title.versions = vec![version]);
        }
    }
}

/// A version that is one number, as in `v12` or `polkit 122`. A year is none, unless it has a letter: `2024a`.
fn read_count(text: &str) -> Option<Title> {
    let is_count = |version: &Version| {
        !matches!(version.core(), [1970..2200 | 19_700_000..=u64::MAX])
            || version.as_str().contains(char::is_alphabetic)
    };
    Title::read(text, 1).filter(|title| title.name.is_none() && is_count(title.version()))
}

fn heading_level(markdown: &Markdown, block: &Node) -> Option<u8> {
    match block.kind {
        NodeKind::Heading(level) => Some(level),
        NodeKind::Html => {
            let source = markdown.source(block);
            (1..=6)
                .find(|level| source.contains(&format!("<h{level}")))
                .or(source.contains("<summary").then_some(NO_HEADING))
        }
        _ => None,
    }
}

fn candidates(
    markdown: &Markdown,
    blocks: &[Node],
    level: impl Fn(&Markdown, &Node) -> Option<u8>,
    read: impl Fn(&str) -> Option<Title>,
) -> Vec<Opener> {
    let candidate = |(block, node): (usize, &Node)| {
        let level = level(markdown, node)?;
        let mut title = read(&markdown.line(node).plain())?;
        let is_struck_out = matches!(markdown.events_of(node), [_, (Event::Start(Tag::Strikethrough), _), ..]);
        title.status = title.status.or(is_struck_out.then_some(Status::Yanked));
        Some(Opener { block, level, title })
    };
    blocks.iter().enumerate().filter_map(candidate).collect()
}

/// For a changelog in which no heading is a dotted version: versions on lines of their own, days as headings,
/// and plain counts.
fn unusual_openers(markdown: &Markdown, blocks: &[Node]) -> Option<Vec<Opener>> {
    let short_line = |_: &Markdown, node: &Node| {
        (node.kind == NodeKind::Paragraph && node.span.len() < 2 * LONGEST_TITLE).then_some(NO_HEADING)
    };
    let bare = |text: &str| {
        Title::read(text, 2).filter(|title| title.date.is_some() || (title.name.is_none() && title.product.is_none()))
    };
    let day = |text: &str| Title::read_day(text).or_else(|| bare(text));
    let count = |text: &str| read_count(text).filter(|title| title.product.is_none() || title.date.is_some());
    let any_line =
        |markdown: &Markdown, node: &Node| short_line(markdown, node).or_else(|| heading_level(markdown, node));

    let readings = [
        named_lines(candidates(markdown, blocks, short_line, |text| Title::read(text, 2)), blocks),
        named_counts(candidates(markdown, blocks, heading_level, read_count)),
        candidates(markdown, blocks, heading_level, count),
        candidates(markdown, blocks, heading_level, day),
        candidates(markdown, blocks, any_line, bare),
    ];
    let days = || Some(candidates(markdown, blocks, short_line, Title::read_day)).filter(|days| days.len() > 1);
    readings.into_iter().filter(|openers| openers.iter().any(Opener::is_numbered)).max_by_key(Vec::len).or_else(days)
}

/// Headings such as `Widget 30` are releases where several count down, as "Step 1" and "Step 2" do not.
fn named_counts(mut headings: Vec<Opener>) -> Vec<Opener> {
    let product = headings.first().and_then(|first| first.title.product.clone());
    headings.retain(|heading| heading.title.product == product);
    let counts_down = headings.is_sorted_by(|upper, lower| upper.title.version() > lower.title.version());
    if headings.len() > 2 && counts_down { headings } else { vec![] }
}

/// Lines such as `Widget 1.2.0` or `1.2.0 - Heron` are titles only where several of one product each head a list.
fn named_lines(mut lines: Vec<Opener>, blocks: &[Node]) -> Vec<Opener> {
    lines.retain(|line| {
        let heads_list = blocks.get(line.block + 1).is_some_and(|next| next.kind == NodeKind::List);
        heads_list && (line.title.name.is_none() || line.title.is_name_apart)
    });
    let product = lines.first().and_then(|first| first.title.product.clone());
    lines.retain(|line| line.title.product == product);
    if lines.len() > 1 { lines } else { vec![] }
}

fn choose(mut candidates: Vec<Opener>, own: Option<&Version>, is_changelog: bool) -> Vec<Opener> {
    drop_stray_counts(&mut candidates);
    drop_implausible(&mut candidates, own, is_changelog);
    drop_stray_prereleases(&mut candidates);
    let is_descending = is_descending(&candidates);
    let mut uses: BTreeMap<&Version, usize> = BTreeMap::new();
    candidates.iter().for_each(|candidate| *uses.entry(candidate.title.version()).or_default() += 1);
    let series = own.and_then(Version::series);
    // For each candidate, the next one at each level or above it.
    let mut following = vec![[None; NO_HEADING as usize + 1]; candidates.len() + 1];
    for (index, candidate) in candidates.iter().enumerate().rev() {
        following[index] = following[index + 1];
        following[index][usize::from(candidate.level)..].fill(Some(index));
    }

    let mut chosen: Vec<Opener> = Vec::new();
    // The shallowest opener that still encloses the candidate.
    let mut outer: Option<Opener> = None;
    for (index, candidate) in candidates.iter().enumerate() {
        let version = candidate.title.version();
        let last = chosen.last().map(|last| last.title.version());
        let enclosing = outer.as_ref().filter(|outer| outer.level < candidate.level && outer.is_numbered());
        let is_restatement = last == Some(version)
            && chosen
                .last()
                .is_some_and(|last| last.title.product == candidate.title.product || !candidate.is_certain())
            && (enclosing.is_some() || !candidate.is_certain() || candidate.title.is_series);
        let fits = match (enclosing, last) {
            (Some(outer), _) if outer.gathers(candidate) => !is_restatement || version.precision() > 2,
            (Some(_), _) if chosen.last().is_some_and(|last| last.bundles(candidate)) => false,
            (Some(outer), Some(last)) if candidate.title.date.is_none() && candidate.title.follows.is_none() => {
                let next = following[index + 1][usize::from(outer.level)].map(|next| candidates[next].title.version());
                let keeps_order = if is_descending {
                    last > version && next.is_none_or(|next| version > next)
                } else {
                    last < version && next.is_none_or(|next| version < next)
                };
                let is_misplaced = outer.is_sibling_of(candidate) && uses[version] == 1;
                (keeps_order || is_misplaced) && series.is_none_or(|series| Some(series) == version.series())
            }
            _ => !is_restatement,
        };
        if fits {
            if enclosing.is_none() {
                outer = Some(candidate.clone());
            }
            chosen.push(candidate.clone());
        }
    }
    chosen
}
