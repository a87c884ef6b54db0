//! Sphinx's `releases` extension: one list, newest first, of `:release:` items and of changes.
//!
//! A change need not belong to the release above it. A `:bug:` goes into the next patch of each release line, and a
//! `:feature:` or `:support:` into the next minor release. So this moves and repeats lines, and tells where each stood.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Reader;
use crate::model::{Result, Version};
use crate::parse::formats::lines::Line;
use crate::parse::formats::{NumberedLines, escape, roles};

/// The major and minor number.
type ReleaseLine = (u64, u64);

/// An item of the list.
pub struct Item {
    lines: Range<usize>,
    role: Role,
}

enum Role {
    Release {
        heading: String,
        line: ReleaseLine,
        /// The numbers in ``:release:`1.2.1 <2024-01-05>` 25, 35``, which takes only those changes.
        only: Vec<String>,
    },
    Change(Change),
}

#[derive(Default)]
struct Change {
    number: String,
    is_for_patches: bool,
    is_for_minor: bool,
    /// `1.2+` or `>=1.2,<2.0`. Without it, a change is only for the newest major version.
    versions: String,
}

/// The name and content of the role that `text` opens with, and what follows it. The first colon may be forgotten.
fn leading_role(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.trim_start_matches(':').split_once(":`")?;
    let (content, after) = rest.split_once('`')?;
    matches!(name, "release" | "bug" | "feature" | "support").then_some((name, content, after))
}

fn release(text: &str) -> Option<Role> {
    let (_, content, after) = leading_role(text).filter(|(name, ..)| *name == "release")?;
    let (version, date) = content.split_once('<').unwrap_or((content, ""));
    let numbers = after.split(',').map(str::trim);
    Some(Role::Release {
        heading: escape::text(format!("{} {}", version.trim(), date.trim_end_matches('>')).trim_end()),
        line: release_line(version)?,
        only: numbers.filter(|number| number.parse::<u64>().is_ok()).map(str::to_owned).collect(),
    })
}

fn release_line(version: &str) -> Option<ReleaseLine> {
    let version = Version::parse(version.trim())?;
    let part = |index| version.core().get(index).copied().unwrap_or(0);
    Some((part(0), part(1)))
}

pub fn is_used_in(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.marker().is_some_and(|marker| release(line.after(marker.len()).text).is_some()))
}

impl Reader<'_> {
    /// Whether the item that has this after its bullet is of the list. A later title ends that.
    pub(super) fn is_release_item(&mut self, first: &Line) -> bool {
        let Some(items) = self.release_items.as_ref().filter(|_| self.depth == 1) else { return false };
        if items.is_empty() {
            self.release_level = self.level + 1;
        }
        leading_role(first.text).is_some()
            || (!items.is_empty() && self.last_title <= items[items.len() - 1].lines.start)
    }

    /// Writes an item of the list where it stands. `lines` start after its bullet.
    pub(super) fn release_item(&mut self, lines: &mut [Line]) -> Result<()> {
        let (first, last) = (lines[0], lines[lines.len() - 1]);
        let found = leading_role(first.text);
        let role = release(first.text);
        // Sphinx takes an item with no role for a bug.
        let (name, content, after) =
            found.filter(|(name, ..)| *name != "release" || role.is_some()).unwrap_or(("", "", first.text));
        let words: Vec<&str> = content.split_whitespace().collect();
        let number = words.first().copied().filter(|number| !matches!(*number, "-" | "0") && role.is_none());
        let label = if matches!(name, "bug" | "feature") { format!("[{name}] ") } else { String::new() };
        let prefix = number.map(|number| roles::to_markdown("issue", number) + ": ").unwrap_or_default() + &label;
        let is_bug = matches!(name, "bug" | "") && !words.contains(&"major");
        let role = role.unwrap_or_else(|| {
            Role::Change(Change {
                number: number.unwrap_or_default().to_owned(),
                is_for_patches: is_bug || words.contains(&"backported"),
                is_for_minor: !is_bug || words.contains(&"backported"),
                versions: words
                    .iter()
                    .skip(1)
                    .filter(|word| word.contains(|c: char| c.is_ascii_digit()))
                    .copied()
                    .collect(),
            })
        });
        lines[0] = first.after(first.text.len() - after.len());
        lines[0].indent = first.indent;
        match &role {
            Role::Release { only, .. } => self.blocks(&mut lines[usize::from(!only.is_empty())..])?,
            Role::Change(_) => {
                self.writer.open_item("-");
                self.writer.prefix_next_line(prefix.trim_end());
                self.contents(lines)?;
                self.writer.prefix_next_line("");
            }
        }
        self.release_items.get_or_insert_default().push(Item { lines: first.number..last.number + 1, role });
        Ok(())
    }
}

impl Change {
    fn admits(&self, line: ReleaseLine) -> bool {
        self.versions.trim_matches(['(', ')']).split(',').all(|limit| {
            let version = limit.trim_start_matches(['<', '>', '=', '!']);
            let Some(bound) = release_line(version.trim_end_matches('+')) else { return true };
            // `==2` stands for all of 2.x.
            let order = if version.contains('.') { line.cmp(&bound) } else { line.0.cmp(&bound.0) };
            match &limit[..limit.len() - version.len()] {
                "<" => order.is_lt(),
                "<=" => order.is_le(),
                ">" => order.is_gt(),
                "!=" => order.is_ne(),
                sign if sign == ">=" || version.ends_with('+') => order.is_ge(),
                _ => order.is_eq(),
            }
        })
    }
}

/// For each item that is a release, the indexes of its changes. `None` if that takes more than `budget` steps.
fn changes_by_release(items: &[Item], mut budget: usize) -> Option<Vec<Vec<usize>>> {
    let line_of = |item: &Item| if let Role::Release { line, .. } = item.role { Some(line) } else { None };
    // For each item, the highest major version among the releases that come next, which stand together above it.
    let mut coming: Vec<u64> = Vec::new();
    for run in items.chunk_by(|a, b| line_of(a).is_some() == line_of(b).is_some()) {
        let major = run.iter().filter_map(line_of).map(|line| line.0).max().or(coming.last().copied());
        coming.extend(std::iter::repeat_n(major.unwrap_or(0), run.len()));
    }
    let mut taken = vec![Vec::new(); items.len()];
    let mut for_patch: BTreeMap<ReleaseLine, Vec<(usize, &Change)>> = BTreeMap::new();
    let mut for_minor: BTreeMap<u64, Vec<(usize, &Change)>> = BTreeMap::new();
    for (index, item) in items.iter().enumerate().rev() {
        match &item.role {
            Role::Change(change) => {
                budget = budget.checked_sub(for_patch.len() + for_minor.len())?;
                for_minor.entry(coming[index]).or_default();
                let fits = |major: u64, newest| !change.versions.is_empty() || Some(major) == newest;
                let (released, newest) = (for_patch.keys().last().map(|line| line.0), for_minor.keys().last().copied());
                let patches = for_patch.iter_mut().filter(|(line, _)| change.is_for_patches && fits(line.0, released));
                let minors = for_minor.iter_mut().filter(|(major, _)| change.is_for_minor && fits(**major, newest));
                let queues = patches.map(|(_, queue)| queue).chain(minors.map(|(_, queue)| queue));
                queues.for_each(|queue| queue.push((index, change)));
            }
            Role::Release { line, only, .. } => {
                let takes_features = !for_patch.contains_key(line) || !only.is_empty();
                let features = Some(for_minor.entry(line.0).or_default()).filter(|_| takes_features);
                for queue in features.into_iter().chain([for_patch.entry(*line).or_default()]) {
                    budget = budget.checked_sub(queue.len() * (1 + only.len()))?;
                    let fits = |change: &Change| {
                        if only.is_empty() { change.admits(*line) } else { only.contains(&change.number) }
                    };
                    taken[index].extend(queue.extract_if(.., |(_, change)| fits(change)).map(|(index, _)| index));
                }
            }
        }
    }
    Some(taken)
}

/// Gives a bug that no patch took to the minor release that followed it. Returns the changes that are still unreleased.
fn place_the_rest(items: &[Item], taken: &mut [Vec<usize>]) -> Vec<usize> {
    let mut is_taken = vec![false; items.len()];
    taken.iter().flatten().for_each(|index| is_taken[*index] = true);
    let (mut waiting, mut newest) = (Vec::new(), None);
    for (index, item) in items.iter().enumerate().rev() {
        match item.role {
            Role::Change(_) if !is_taken[index] => waiting.push(index),
            Role::Release { line, .. } if Some(line) > newest => {
                newest = Some(line);
                taken[index].append(&mut waiting);
            }
            _ => {}
        }
    }
    waiting
}

/// Gives each release a heading of this `level`, with its changes under it. `markdown` has the items where they stood.
/// `None` if the result would be larger than `budget` bytes.
pub fn arranged(markdown: &str, items: &[Item], level: usize, mut budget: usize) -> Option<NumberedLines> {
    let source: Vec<&str> = markdown.lines().collect();
    let copy = |lines: Range<usize>| lines.filter_map(|number| Some((number, source.get(number)?.to_string())));
    // Whatever stands between two items stays with the first.
    let own_lines = |index: usize| {
        items[index].lines.start..items.get(index + 1).map_or(items[index].lines.end, |next| next.lines.start)
    };
    let mut taken = changes_by_release(items, budget)?;
    let unreleased = place_the_rest(items, &mut taken);
    let releases = items.iter().zip(taken).enumerate().filter_map(|(index, (item, changes))| match &item.role {
        Role::Release { heading, .. } => Some((heading.as_str(), own_lines(index), changes)),
        Role::Change(_) => None,
    });
    let next =
        unreleased.last().map(|first| items[*first].lines.start).map(|start| ("Unreleased", start..start, unreleased));

    let mut lines: NumberedLines = copy(0..items.first()?.lines.start).collect();
    for (heading, prose, mut changes) in next.into_iter().chain(releases) {
        lines.push((prose.start, format!("{} {heading}", "#".repeat(level.min(6)))));
        changes.sort_unstable();
        changes.dedup();
        for line in copy(prose).chain(changes.into_iter().flat_map(|index| copy(own_lines(index)))) {
            budget = budget.checked_sub(line.1.len() + 1)?;
            lines.push(line);
        }
    }
    lines.extend(copy(items.last()?.lines.end..source.len()));
    Some(lines)
}
