//! Decides which blocks open a release. Heading levels alone cannot be trusted, so each heading that reads
//! as a version is weighed against the others of its file.

use rustc_hash::FxHashMap;

use super::dates::Reading;
use super::title::{self, LONGEST_TITLE, Title};
use crate::model::{Diagnostic, SourceFile, Version};
use crate::parse::markdown::{Markdown, Node, NodeKind};

/// The level of an opener that is no heading: below every heading.
const NO_HEADING: u8 = 7;

#[derive(Clone)]
pub struct Opener {
    pub block: usize,
    pub level: u8,
    pub title: Title,
}

impl Opener {
    /// Whether the heading can hardly be anything but a release's.
    fn is_plain(&self) -> bool {
        let title = &self.title;
        (title.product.is_none() && title.name.is_none())
            || title.date.is_some()
            || title.follows.is_some()
            || title.is_package
    }

    fn is_numbered(&self) -> bool {
        self.title.version().precision() > 0
    }
}

/// `own` is the version that the file has by name or front matter.
pub fn find(
    file: &SourceFile,
    markdown: &Markdown,
    blocks: &mut Vec<Node>,
    own: Option<&Version>,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Opener> {
    let read = |text: &str| Title::read(text, 2);
    let mut openers = choose(candidates(markdown, blocks, heading_level, read), own, file.is_changelog);
    if !openers.iter().any(Opener::is_numbered) {
        // Outside a changelog, "Main" and "Next" are ordinary headings.
        openers.retain(|_| file.is_changelog && own.is_none());
        if file.is_changelog && own.is_none() {
            openers = unusual_openers(markdown, blocks).unwrap_or(openers);
        }
    }
    let pending_ends = openers.iter().position(Opener::is_numbered).unwrap_or(openers.len());
    let is_ascending = !is_descending(&openers);
    let last = openers.len().saturating_sub(1);
    let mut index = 0..;
    openers.retain(|opener| {
        index
            .next()
            .is_some_and(|index| opener.is_numbered() || index < pending_ends || (is_ascending && index == last))
    });
    warnings.extend(near_misses(markdown, blocks, &openers));
    openers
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
        Some(Opener { block, level, title: read(&markdown.line(node).plain())? })
    };
    blocks.iter().enumerate().filter_map(candidate).collect()
}

/// For a changelog in which no heading is a dotted version: versions on lines of their own, versions as list
/// items, days as headings, and plain counts.
fn unusual_openers(markdown: &Markdown, blocks: &mut Vec<Node>) -> Option<Vec<Opener>> {
    let found = |openers: Vec<Opener>| openers.iter().any(Opener::is_numbered).then_some(openers);
    let short_line = |_: &Markdown, node: &Node| {
        (node.kind == NodeKind::Paragraph && node.span.len() < 2 * LONGEST_TITLE).then_some(NO_HEADING)
    };
    let bare = |text: &str| {
        Title::read(text, 2).filter(|title| title.date.is_some() || (title.name.is_none() && title.product.is_none()))
    };
    let day = |text: &str| match title::read_date_line(text) {
        Some(Reading::Certain(date)) if date.day.is_some() => {
            Some(Title { date: Some(Reading::Certain(date)), ..Title::of_version(Version::of_day(date)) })
        }
        _ => bare(text),
    };
    let count = |text: &str| {
        Title::read(text, 1)
            .filter(|title| title.name.is_none() && title.product.is_none() && title.version().core() < &[1970][..])
    };
    let any_line =
        |markdown: &Markdown, node: &Node| short_line(markdown, node).or_else(|| heading_level(markdown, node));

    let opens = |item: &Node| {
        item.children
            .first()
            .is_some_and(|first| short_line(markdown, first).is_some() && bare(&markdown.line(first).plain()).is_some())
    };
    let lifted = blocks.drain(..).flat_map(|block| match block.kind {
        NodeKind::List if block.children.iter().all(opens) => {
            block.children.into_iter().flat_map(|item| item.children).collect()
        }
        _ => vec![block],
    });
    *blocks = lifted.collect();
    found(candidates(markdown, blocks, any_line, bare))
        .or_else(|| found(candidates(markdown, blocks, heading_level, day)))
        .or_else(|| found(candidates(markdown, blocks, heading_level, count)))
}

fn is_descending(openers: &[Opener]) -> bool {
    let numbered: Vec<&Version> =
        openers.iter().filter(|opener| opener.is_numbered()).map(|opener| opener.title.version()).collect();
    2 * numbered.windows(2).filter(|pair| pair[0] < pair[1]).count() < numbered.len()
}

fn choose(mut candidates: Vec<Opener>, own: Option<&Version>, is_changelog: bool) -> Vec<Opener> {
    drop_implausible(&mut candidates, own, is_changelog);
    let is_descending = is_descending(&candidates);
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
            && !candidate.title.is_package
            && (enclosing.is_some() || !candidate.is_plain() || candidate.title.is_series);
        let is_group = |outer: &Opener| {
            outer.title.version().precision() < 3 && outer.title.version().series() == version.series()
        };
        let fits = match (enclosing, last) {
            (Some(outer), _) if is_group(outer) => !is_restatement || version.precision() > 2,
            (Some(outer), Some(last)) if candidate.title.date.is_none() && candidate.title.follows.is_none() => {
                let next = following[index + 1][usize::from(outer.level)].map(|next| candidates[next].title.version());
                let keeps_order = if is_descending {
                    last > version && next.is_none_or(|next| version > next)
                } else {
                    last < version && next.is_none_or(|next| version < next)
                };
                keeps_order && series.is_none_or(|series| Some(series) == version.series())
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

/// Drops "Python 3.13" among a project's own versions, and "2.1 Setup" in a manual.
fn drop_implausible(candidates: &mut Vec<Opener>, own: Option<&Version>, is_changelog: bool) {
    let plain: Vec<&Opener> =
        candidates.iter().filter(|candidate| candidate.is_plain() && candidate.is_numbered()).collect();
    let plain_levels: Vec<u8> =
        (1..=NO_HEADING).filter(|level| plain.iter().any(|opener| opener.level == *level)).collect();
    let product = |opener: &Opener| opener.title.product.as_ref().map(|product| product.to_lowercase());
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for candidate in candidates.iter().filter(|candidate| candidate.title.name.is_none() || candidate.is_plain()) {
        // A dated heading vouches for its product's name.
        let weight = if candidate.is_plain() { plain.len() + 1 } else { 1 };
        product(candidate).into_iter().for_each(|name| *counts.entry(name).or_default() += weight);
    }
    let most = counts.values().copied().max().unwrap_or(0);
    let plain_count = plain.len();
    candidates.retain(|candidate| {
        let (title, version) = (&candidate.title, candidate.title.version());
        let is_in_series = own.map(|own| own.series() == version.series());
        let is_own_product = product(candidate).is_none_or(|name| {
            let count = counts.get(&name).copied().unwrap_or(0);
            is_in_series.unwrap_or(is_changelog && count == most && count > plain_count / 2)
        });
        let is_among_releases = plain_levels.contains(&candidate.level)
            || (plain_levels.is_empty() && (is_changelog || is_in_series == Some(true)));
        let is_code_name =
            |name: &String| title.is_name_apart || (version.precision() > 2 && name.split(' ').count() <= 4);
        match own {
            // A file of one release holds no release of another series.
            Some(own) if own.precision() > 2 && is_in_series == Some(false) && title.date.is_none() => false,
            _ if candidate.is_plain() => true,
            _ => is_own_product && title.name.as_ref().is_none_or(|name| is_among_releases && is_code_name(name)),
        }
    });
}

/// Warns of headings that stand where releases do and start like a version, but opened none.
fn near_misses<'a>(
    markdown: &'a Markdown,
    blocks: &'a [Node],
    openers: &'a [Opener],
) -> impl Iterator<Item = Diagnostic> {
    let shallowest = openers.iter().map(|opener| opener.level).min();
    let deepest = openers.iter().map(|opener| opener.level).max();
    blocks.iter().enumerate().filter_map(move |(index, block)| {
        let before = openers.partition_point(|opener| opener.block <= index).checked_sub(1).map(|at| &openers[at]);
        let (text, hint) = match block.kind {
            _ if before.is_some_and(|opener| opener.block == index) => return None,
            NodeKind::Heading(level) if (shallowest?..=deepest?).contains(&level) => (
                markdown.line(block).plain(),
                "leave only the version and its date in the heading, or put it a level deeper",
            ),
            NodeKind::Paragraph => (
                markdown.source(block).strip_prefix('#')?.trim_start_matches('#').to_owned(),
                "put a space after the #",
            ),
            _ => return None,
        };
        let text = text.trim_start_matches("Version ").trim_start_matches(['[', 'v', 'V']);
        let (major, rest) = text.split_once(['.', ','])?;
        let restates = Version::scan(text, true)
            .is_some_and(|(version, _)| before.is_some_and(|opener| opener.title.version().core() == version.core()));
        let problem = Diagnostic::new("this looks like a release's heading, but was not read as one", hint);
        (major.parse::<u32>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit() || c == 'O') && !restates)
            .then(|| problem.at(markdown.position(block.span.start)))
    })
}
