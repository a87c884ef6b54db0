//! Decides which blocks open a release. Heading levels alone cannot be trusted, so each heading that reads
//! as a version is weighed against the others of its file.

use pulldown_cmark::{Event, Tag};
use rustc_hash::{FxHashMap, FxHashSet};

use super::dates::Reading;
use super::title::{self, LONGEST_TITLE, Title};
use crate::model::{Status, Version};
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
            || !title.others.is_empty()
    }

    fn is_numbered(&self) -> bool {
        self.title.version().precision() > 0
    }

    /// Whether `inner` is the version of another product that came with this release.
    fn bundles(&self, inner: &Self) -> bool {
        let products = self.title.product.as_ref().zip(inner.title.product.as_ref());
        self.level < inner.level
            && !inner.is_plain()
            && products.is_some_and(|(ours, theirs)| !ours.eq_ignore_ascii_case(theirs))
    }

    /// Whether this names a series, and `inner` is one of its releases.
    pub fn gathers(&self, inner: &Self) -> bool {
        let (ours, theirs) = (self.title.version(), inner.title.version());

        self.level < inner.level && ours.precision() < 3 && (ours.series() == theirs.series() || !inner.is_numbered())
    }
}

/// `own` is the version that the file has by name or front matter.
pub fn find(markdown: &Markdown, blocks: &mut Vec<Node>, own: Option<&Version>, is_changelog: bool) -> Vec<Opener> {
    let read = |text: &str| Title::read(text, 2).or_else(|| read_count(text));
    let mut openers = choose(candidates(markdown, blocks, heading_level, read), own, is_changelog);
    if !openers.iter().any(Opener::is_numbered) {
        // Outside a changelog, "Main" and "Next" are ordinary headings.
        return if is_changelog && own.is_none() {
            unusual_openers(markdown, blocks).unwrap_or(openers)
        } else {
            vec![]
        };
    }
    drop_maturity(&mut openers);
    // Inside a release, too, they are ordinary headings.
    let mut last_numbered: Option<Opener> = None;
    openers.retain(|opener| {
        let is_inside = last_numbered.as_ref().is_some_and(|last| last.level < opener.level && !last.gathers(opener));
        last_numbered = opener.is_numbered().then(|| opener.clone()).or(last_numbered.take());
        opener.is_numbered() || !is_inside
    });
    openers
}

/// Where release after release is a "Beta" that no final one follows, those are the releases.
fn drop_maturity(openers: &mut [Opener]) {
    let staged = openers.iter().filter(|opener| opener.title.unstaged.is_some()).count();
    let cores: FxHashSet<&[u64]> = openers.iter().map(|opener| opener.title.version().core()).collect();
    if staged > 1 && cores.len() == openers.len() {
        for title in openers.iter_mut().map(|opener| &mut opener.title) {
            title.unstaged.take().into_iter().for_each(|version| title.versions = vec![version]);
        }
    }
}

/// A version that is one number, as in `v12` or `polkit 122`. A year is none.
fn read_count(text: &str) -> Option<Title> {
    Title::read(text, 1).filter(|title| title.name.is_none() && title.version().core() < &[1970][..])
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

/// For a changelog in which no heading is a dotted version: versions on lines of their own, versions as list
/// items, days as headings, and plain counts.
fn unusual_openers(markdown: &Markdown, blocks: &mut Vec<Node>) -> Option<Vec<Opener>> {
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
    let count = |text: &str| read_count(text).filter(|title| title.product.is_none() || title.date.is_some());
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
    let readings = [
        candidates(markdown, blocks, heading_level, count),
        candidates(markdown, blocks, heading_level, day),
        candidates(markdown, blocks, any_line, bare),
    ];
    readings.into_iter().filter(|openers| openers.iter().any(Opener::is_numbered)).max_by_key(Vec::len)
}

fn is_descending(openers: &[Opener]) -> bool {
    let numbered: Vec<&Version> =
        openers.iter().filter(|opener| opener.is_numbered()).map(|opener| opener.title.version()).collect();
    2 * numbered.windows(2).filter(|pair| pair[0] < pair[1]).count() < numbered.len()
}

fn choose(mut candidates: Vec<Opener>, own: Option<&Version>, is_changelog: bool) -> Vec<Opener> {
    drop_stray_counts(&mut candidates);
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
            && chosen.last().is_some_and(|last| last.title.product == candidate.title.product || !candidate.is_plain())
            && (enclosing.is_some() || !candidate.is_plain() || candidate.title.is_series);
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

/// A single number is a version only beside dotted ones that are written just like it.
fn drop_stray_counts(candidates: &mut Vec<Opener>) {
    let form = |opener: &Opener| (opener.level, opener.title.product.clone());
    let dotted: FxHashSet<_> =
        candidates.iter().filter(|opener| opener.title.version().precision() > 1).map(form).collect();
    candidates.retain(|opener| {
        opener.title.version().precision() != 1 || (!opener.title.is_series && dotted.contains(&form(opener)))
    });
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
            // Beside the commonest name, one that recurs is another package of the same file.
            let is_common = is_changelog && (count == most || count > 1) && most > plain_count / 2;
            is_in_series == Some(true) || (is_common && (own.is_none() || count > 2))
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
