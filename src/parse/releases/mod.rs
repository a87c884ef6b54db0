//! Cuts a file into its releases.

pub mod dates;
mod decoration;
mod file_facts;
mod irregular;
mod opener;
mod openers;
mod packages;
mod plausible;
mod second_look;
pub mod source_lines;
pub mod title;
mod versions;

use std::ops::Range;

use dates::Reading;
use file_facts::FileFacts;
pub use file_facts::version_of_file;
use opener::Opener;
pub use second_look::unread_lines;
use title::Title;

use super::markdown::{Markdown, Node, NodeKind};
use crate::model::{Diagnostic, OwnRelease, Position, Release, SourceFile, Status, Version};

/// A release that has its facts but no content yet, and the blocks that are its content.
pub struct ReleaseBlocks {
    pub release: Release,
    pub heading: Option<usize>,
    pub body: Range<usize>,
}

pub struct Outline {
    pub blocks: Vec<Node>,
    /// The blocks before the first release that belong to none. All blocks, in a documentation page.
    pub preamble: Range<usize>,
    pub releases: Vec<ReleaseBlocks>,
    pub product: Option<String>,
    pub own_release: Option<OwnRelease>,
}

/// The blocks under one heading, or before the first.
struct TitledBlocks {
    title: Title,
    heading: Option<usize>,
    body: Range<usize>,
}

pub fn outline(file: &SourceFile, markdown: &Markdown, blocks: Vec<Node>, warnings: &mut Vec<Diagnostic>) -> Outline {
    if file.front.is_page() {
        return Outline { preamble: 0..blocks.len(), blocks, releases: vec![], product: None, own_release: None };
    }
    let facts = FileFacts::of(file, blocks.iter().any(|block| block.kind == NodeKind::List), warnings);
    if let Some(version) = facts.version.clone().filter(|_| file.front.is_imported()) {
        let mut release = release_of(&Title::of_version(version), Status::Final, file, Position::line(&file.path, 1));
        release.name = file.front.get("name").map(str::to_owned);
        release.date = file.front.get("date").and_then(crate::model::Date::parse_iso);
        let states_status = file_facts::apply_front_matter(&mut release, file, warnings);
        let own_release = Some(OwnRelease { line: 1, states_status });
        let releases = vec![ReleaseBlocks { release, heading: None, body: 0..blocks.len() }];
        return Outline { blocks, preamble: 0..0, releases, product: None, own_release };
    }
    let openers = openers::find(markdown, &blocks, facts.version.as_ref(), file.is_changelog);
    let mut titled = cut_at_openers(&facts, &openers, &blocks);
    let preamble = 0..titled.first().map_or(blocks.len(), |entry| entry.heading.unwrap_or(0));
    for entry in &mut titled {
        entry.title.date = entry.title.date.or_else(|| take_date_line(markdown, &blocks, &mut entry.body));
    }
    let order = dates::order_of(titled.iter().filter_map(|entry| entry.title.date));
    let packages = packages::Packages::of(&openers);
    let titles = titled.iter().map(|entry| &entry.title);
    let newest = titles.filter(|title| title.status.is_none()).map(Title::version).max();
    let (mut releases, mut own_release) = (Vec::new(), None);
    for TitledBlocks { title, heading, body } in &titled {
        let source =
            heading.map_or_else(|| Position::line(&file.path, 1), |block| markdown.position(blocks[block].span.start));
        let is_files_release = titled.len() == 1 || facts.version.as_ref() == Some(title.version());
        let mut release = release_of(title, status_of(title, newest), file, source);
        match title
            .date
            .or(facts.date.filter(|_| is_files_release))
            .map(|reading| dates::settle(reading, order))
            .transpose()
        {
            Ok(date) => release.date = date,
            Err((message, hint)) => warnings.push(Diagnostic::new(message, hint).at(release.source.clone())),
        }
        let states_status = is_files_release && file_facts::apply_front_matter(&mut release, file, warnings);
        if is_files_release && (facts.version.is_some() || states_status) {
            own_release = Some(OwnRelease { line: release.source.line, states_status });
        }
        for (product, version) in title.releases() {
            let version = if title.is_series { version.clone().in_full() } else { version.clone() };
            // `1.2.0-k3s1` only looks like a prerelease, and its author may say so.
            let status = if release.status == Status::Final && version.is_prerelease() && !states_status {
                Status::Prerelease
            } else {
                release.status
            };
            let package = packages.as_ref().map_or_else(|| file.package.clone(), |packages| packages.name_of(product));
            releases.push(ReleaseBlocks {
                release: Release { package, version, status, ..release.clone() },
                heading: *heading,
                body: body.clone(),
            });
        }
    }
    let product = openers.iter().find_map(|opener| opener.title.product.clone()).filter(|_| packages.is_none());
    Outline { preamble, blocks, releases, product, own_release }
}

fn cut_at_openers(facts: &FileFacts, openers: &[Opener], blocks: &[Node]) -> Vec<TitledBlocks> {
    let first = openers.first().map_or(blocks.len(), |opener| opener.block);
    let own =
        facts.version.clone().filter(|_| openers.is_empty() || facts.is_stated || introduces_series(&blocks[..first]));
    let introduction = own.map(|version| {
        let version = if facts.is_stated { version } else { version.in_full() };
        TitledBlocks {
            title: Title { is_series: !openers.is_empty(), ..Title::of_version(version) },
            heading: None,
            body: 0..first,
        }
    });
    let headed = openers.iter().enumerate().filter_map(|(index, opener)| {
        let next = openers.get(index + 1);
        let body = opener.block + 1..next.map_or(blocks.len(), |next| next.block);
        // A bare `# 1.2` above `## 1.2.0-rc.1` does not say that 1.2 is out.
        let is_only_a_group = body.is_empty() && next.is_some_and(|next| opener.gathers(next));
        (!is_only_a_group).then(|| TitledBlocks { title: opener.title.clone(), heading: Some(opener.block), body })
    });
    introduction.into_iter().chain(headed).collect()
}

/// Whether the blocks before the first release are more than a title and a few words about the file.
fn introduces_series(blocks: &[Node]) -> bool {
    blocks.iter().filter(|block| matches!(block.kind, NodeKind::Heading(_))).count() > 1
        || blocks.iter().any(|block| block.kind == NodeKind::List)
}

/// The date on the line below the heading. A line that holds nothing else leaves the body.
fn take_date_line(markdown: &Markdown, blocks: &[Node], body: &mut Range<usize>) -> Option<Reading> {
    let block = blocks[body.clone()]
        .first()
        .filter(|block| matches!(block.kind, NodeKind::Paragraph | NodeKind::Quote | NodeKind::Heading(_)))?;
    let line = markdown.line(block);
    let (first_line, rest) = line.text.split_once('\n').unwrap_or((&line.text, ""));
    // "Released 2024-03-05, codename Heron" and "2024-03-05 • all commits", but no sentence that opens with a day.
    let opening = || {
        let (opening, rest) = first_line.split_at(dates::find(first_line)?.1.end);
        (opening.starts_with("Released ") || rest.trim_start().starts_with(['•', '·', '|', '-', '–', '—', '(']))
            .then_some(opening)
    };
    let reading = title::read_date_line(first_line).or_else(|| title::read_date_line(opening()?))?;
    // A bare date is all in the release's own date. "Released on …" has words, and those stay on the page.
    let is_bare = super::vocabulary::words(first_line).count() <= 3;
    body.start += usize::from(
        is_bare && rest.is_empty() && line.links().next().is_none() && matches!(reading, Reading::Certain(_)),
    );
    Some(reading)
}

/// `newest` is the file's highest version whose heading gives no status.
fn status_of(title: &Title, newest: Option<&Version>) -> Status {
    let is_older = Some(title.version()) < newest;
    let is_in_progress = !is_older && title.date.is_none() && title.version().is_in_development();
    let stated = title.status_if_older.filter(|_| is_older).or(title.status);
    stated.unwrap_or(if is_in_progress { Status::Unreleased } else { Status::Final })
}

fn release_of(title: &Title, status: Status, file: &SourceFile, source: Position) -> Release {
    let companions = title.companions.iter().map(Version::as_str);
    let name = companions.chain(title.name.as_deref()).collect::<Vec<_>>().join(" / ");
    let is_pending = title.status == Some(Status::Unreleased);
    Release {
        package: file.package.clone(),
        version: title.version().clone(),
        name: Some(name).filter(|name| !name.is_empty()),
        date: None,
        status,
        follows: title.follows.iter().map(|version| (1, version.clone())).collect(),
        is_introduction: title.is_series || (title.version().precision() < 3 && !is_pending),
        is_imported: file.front.is_imported(),
        sections: vec![],
        notes: vec![],
        source,
    }
}
