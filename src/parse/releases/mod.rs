//! Cuts a file into its releases.

pub mod dates;
mod openers;
pub mod title;

use std::ops::Range;

use dates::Reading;
use openers::Opener;
use title::Title;

use super::markdown::{Markdown, Node, NodeKind};
use crate::model::{Diagnostic, Position, Release, SourceFile, Status, Version};

/// A release that has its facts but no content yet, and the blocks that are its content.
pub struct Stretch {
    pub release: Release,
    pub heading: Option<usize>,
    pub body: Range<usize>,
}

pub struct Outline {
    pub blocks: Vec<Node>,
    /// The blocks before the first release that belong to none. All blocks, in a documentation page.
    pub preamble: Range<usize>,
    pub stretches: Vec<Stretch>,
    pub product: Option<String>,
}

pub fn outline(
    file: &SourceFile,
    markdown: &Markdown,
    mut blocks: Vec<Node>,
    warnings: &mut Vec<Diagnostic>,
) -> Outline {
    let (named_version, named_date) = title::of_file_name(&file.path);
    let stated = front_version(file, warnings);
    let own_version =
        stated.clone().or_else(|| named_version.filter(|_| is_about_release(file))).filter(|_| !file.front.is_page());
    let openers = if file.front.is_page() {
        vec![]
    } else {
        openers::find(file, markdown, &mut blocks, own_version.as_ref(), warnings)
    };

    let first = openers.first().map_or(blocks.len(), |opener| opener.block);
    let mut parts: Vec<(Title, Option<usize>, Range<usize>)> = Vec::new();
    let is_introduced =
        own_version.is_some() && (openers.is_empty() || stated.is_some() || has_substance(&blocks[..first]));
    if let Some(version) = own_version.clone().filter(|_| is_introduced) {
        let version = if stated.is_some() { version } else { version.in_full() };
        parts.push((Title { is_series: !openers.is_empty(), ..Title::of_version(version) }, None, 0..first));
    }
    let ends = openers.iter().skip(1).map(|opener| opener.block).chain([blocks.len()]);
    parts.extend(
        openers.iter().zip(ends).map(|(opener, end)| (opener.title.clone(), Some(opener.block), opener.block + 1..end)),
    );

    for (title, _, body) in &mut parts {
        title.date = title.date.or_else(|| take_date_line(markdown, &blocks, body));
    }
    let order = dates::order_of(parts.iter().filter_map(|(title, ..)| title.date));
    let is_only = parts.len() == 1;
    let has_packages = packages_differ(&openers);
    let mut stretches = Vec::new();
    for (title, heading, body) in parts {
        let source =
            heading.map_or_else(|| Position::line(&file.path, 1), |block| markdown.position(blocks[block].span.start));
        let is_the_files = is_only || own_version.as_ref() == Some(title.version());
        let mut release = release_of(&title, file, source, has_packages);
        let front_date = file
            .front
            .date
            .as_deref()
            .filter(|_| is_the_files)
            .map(|text| dates::find(text).map_or(Reading::Impossible, |found| found.0));
        match title.date.or(front_date).map(|reading| dates::settle(reading, order)) {
            Some(Ok(date)) => release.date = Some(date),
            Some(Err((message, hint))) => warnings.push(Diagnostic::new(message, hint).at(release.source.clone())),
            None => release.date = named_date.filter(|_| is_the_files),
        }
        if is_the_files {
            apply_front_matter(&mut release, file, warnings);
        }
        for version in &title.versions {
            let version = if title.is_series { version.clone().in_full() } else { version.clone() };
            let status = if release.status == Status::Final && version.is_prerelease() {
                Status::Prerelease
            } else {
                release.status
            };
            stretches.push(Stretch {
                release: Release { version, status, ..release.clone() },
                heading,
                body: body.clone(),
            });
        }
    }
    let product = openers.iter().find_map(|opener| opener.title.product.clone()).filter(|_| !has_packages);
    Outline { preamble: 0..if is_introduced { 0 } else { first }, blocks, stretches, product }
}

/// `upgrading-to-2.0.md` has a version in its name, but is a guide.
fn is_about_release(file: &SourceFile) -> bool {
    let name = file.path.rsplit('/').next().unwrap_or_default().to_lowercase();
    !["upgrad", "migrat", "guide", "install", "roadmap"].iter().any(|word| name.contains(word))
}

/// The version that the front matter states, or that its title is.
fn front_version(file: &SourceFile, warnings: &mut Vec<Diagnostic>) -> Option<Version> {
    let Some(written) = &file.front.version else {
        let title = Title::read(file.front.title.as_deref()?, 3)
            .filter(|title| title.name.is_none() && title.status.is_none())?;
        return Some(title.version().clone());
    };
    let version = Version::parse(written);
    if version.is_none() {
        warnings.push(front_matter_warning(file, "version", written, "write a version such as 1.2.3"));
    }
    version
}

fn front_matter_warning(file: &SourceFile, key: &str, value: &str, hint: &str) -> Diagnostic {
    Diagnostic::new(format!("the front matter's `{key}: {value}` was not understood"), hint)
        .at(Position::line(&file.path, 1))
}

fn apply_front_matter(release: &mut Release, file: &SourceFile, warnings: &mut Vec<Diagnostic>) {
    if let Some(written) = &file.front.previous {
        match Version::parse(written) {
            Some(previous) => release.follows.push((0, previous)),
            None => warnings.push(front_matter_warning(file, "previous", written, "write a version such as 1.2.3")),
        }
    }
    // Other tools have a `status` of their own, so one that is not ours is no fault.
    let status = file.front.status.as_ref().and_then(|status| toml::Value::from(status.to_lowercase()).try_into().ok());
    release.status = status.unwrap_or(release.status);
}

/// Whether what stands before the first release introduces a series, rather than the file.
fn has_substance(blocks: &[Node]) -> bool {
    blocks.iter().filter(|block| matches!(block.kind, NodeKind::Heading(_))).count() > 1
        || blocks.iter().any(|block| block.kind == NodeKind::List)
}

/// Whether the file holds the releases of several packages, as `name@1.2.3`.
fn packages_differ(openers: &[Opener]) -> bool {
    let mut names = openers.iter().filter(|opener| opener.title.is_package).map(|opener| &opener.title.product);
    names.next().is_some_and(|first| names.any(|name| name != first))
}

/// The date on the line below the heading. A line that holds nothing else leaves the body.
fn take_date_line(markdown: &Markdown, blocks: &[Node], body: &mut Range<usize>) -> Option<Reading> {
    let block = blocks[body.clone()]
        .first()
        .filter(|block| matches!(block.kind, NodeKind::Paragraph | NodeKind::Quote | NodeKind::Heading(_)))?;
    let line = markdown.line(block);
    let (first_line, rest) = line.text.split_once('\n').unwrap_or((&line.text, ""));
    let reading = title::read_date_line(first_line)?;
    // A bare date is all in the release's own date. "Released on …" has words, and those stay on the page.
    let is_bare = super::vocabulary::words(first_line).count() <= 3;
    body.start += usize::from(
        is_bare && rest.is_empty() && line.links().next().is_none() && matches!(reading, Reading::Certain(_)),
    );
    Some(reading)
}

fn release_of(title: &Title, file: &SourceFile, source: Position, has_packages: bool) -> Release {
    let is_pending = title.status == Some(Status::Unreleased);
    Release {
        package: title.product.clone().filter(|_| has_packages && title.is_package).or_else(|| file.package.clone()),
        version: title.version().clone(),
        name: title.name.clone(),
        date: None,
        status: title.status.unwrap_or(Status::Final),
        follows: title.follows.iter().map(|version| (1, version.clone())).collect(),
        is_introduction: title.is_series || (title.version().precision() < 3 && !is_pending),
        sections: vec![],
        notes: vec![],
        source,
    }
}
