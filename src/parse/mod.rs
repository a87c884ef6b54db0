//! One file's text to its releases and notes. Pure, so that files are parsed in parallel and cached.
//!
//! There is one parser and no mode per project, since real files mix styles:
//! `markdown` gives blocks, `releases` cuts them into releases, and `notes` reads each of those.

mod contents;
pub mod excerpt;
mod formats;
mod markdown;
mod notes;
mod proposals;
mod references;
mod releases;
pub mod rules;
mod tidy;
mod vocabulary;

use std::sync::Arc;

use markdown::{Markdown, Node, NodeKind};
use notes::Reader;
use pulldown_cmark::{Event, Tag};
use rayon::prelude::*;
#[cfg(fuzzing)]
pub use releases::title::Title;
use releases::{Outline, Stretch};
pub use vocabulary::{Vocabulary, prepare};

use crate::model::{Anchor, Anchors, Diagnostic, Document, Position, Release, Result, Section, SourceFile, Status};

/// Parses one file.
pub fn parse(file: &SourceFile, vocabulary: &Vocabulary) -> Result<Document> {
    let mut warnings = Vec::new();
    let text = formats::to_markdown(file, &mut warnings)?;
    let markdown = Markdown::parse(&file.path, &text)?;
    warnings.extend(markdown.warnings());
    let mut document = Document {
        path: file.path.clone(),
        description: file.front.get("description").map(str::to_owned),
        order: file.front.get("order").and_then(|order| order.parse().ok()),
        is_upgrade_guide: file.is_upgrade_guide,
        warnings,
        ..Document::default()
    };
    let blocks = contents::without_contents(&markdown, markdown.blocks());
    let Outline { blocks, preamble, stretches, product } =
        releases::outline(file, &markdown, blocks, &mut document.warnings);
    document.product = product;
    count_repos(&markdown, &mut document);

    let mut gathering = Gathering { markdown: &markdown, document, forge_anchors: Anchors::default() };
    gathering.add_prose(file, &blocks[preamble], vocabulary, stretches.is_empty());
    let counts_semver = text.contains("# Patch Changes") || text.contains("# Minor Changes");
    let read = |stretch: &Stretch| {
        let mut reader = Reader::new(&markdown, vocabulary);
        reader.counts_semver = counts_semver || stretch.release.version.core().len() == 1;
        reader.read_release(&blocks[stretch.body.clone()], &stretch.release.version)
    };
    let readers: Vec<Reader> = stretches.par_iter().map(read).collect();
    for (stretch, reader) in stretches.into_iter().zip(readers) {
        gathering.add_release(stretch.release, stretch.heading.map(|heading| &blocks[heading]), reader)?;
    }
    markdown.place_anchors(&mut gathering.document);
    Ok(gathering.document)
}

/// Puts the parts of a file back together, in order, as its anchors are numbered.
struct Gathering<'a> {
    markdown: &'a Markdown<'a>,
    document: Document,
    forge_anchors: Anchors,
}

impl Gathering<'_> {
    fn add_prose(&mut self, file: &SourceFile, mut blocks: &[Node], vocabulary: &Vocabulary, is_page: bool) {
        self.document.title = file.front.get("title").map(str::to_owned);
        if let [heading, rest @ ..] = blocks
            && matches!(heading.kind, NodeKind::Heading(level) if level == 1 || !is_page || self.document.title.is_none())
        {
            let title = self.markdown.line(heading).plain();
            if *self.document.title.get_or_insert_with(|| title.clone()) == title {
                self.add_anchor(notes::heading_anchor(self.markdown, heading), None, "");
                blocks = rest;
            }
        }
        let mut reader = Reader::new(self.markdown, vocabulary).read_page(blocks);
        let mut sections = std::mem::take(&mut reader.sections);
        let mut taken = Anchors::default();
        sections.iter_mut().for_each(|section| taken.claim(&mut section.id));
        self.add_findings(reader, None, &sections);
        self.document.prose = sections;
        if is_page && !file.front.is_page() && looks_like_notes(self.markdown, blocks) {
            let hint =
                "add a heading such as `## 1.2.0` or `version: 1.2.0` in front matter, or `page: true` if it is a page";
            let problem = Diagnostic::new(
                "this file looks like release notes but names no version, so it is an ordinary page",
                hint,
            );
            self.document.warnings.push(problem.at(Position::line(&file.path, 1)));
        }
    }

    fn add_release(&mut self, mut release: Release, heading: Option<&Node>, mut reader: Reader) -> Result<()> {
        reader.refusal.take().map_or(Ok(()), Err)?;
        // In a series' introduction, "all changes since 1.2" heads the prereleases below it and skips none of them.
        if heading.is_some() || !release.is_introduction {
            release.follows.extend(reader.predecessors.drain(..).map(|version| (2, version)));
        }
        release.sections = std::mem::take(&mut reader.sections);
        release.notes = std::mem::take(&mut reader.notes);
        release.notes.shrink_to_fit();
        release.settle_anchors();
        // "2.0.0 (breaking)" may be about any of its notes, unless they say which.
        if release.name.as_deref().is_some_and(|name| vocabulary::asks_for_action(&format!("({name})")))
            && !release.notes.iter().any(|note| note.action_required)
        {
            release.notes.iter_mut().for_each(|note| (note.action_required, note.breaking) = (true, true));
        }
        self.document.product = self.document.product.take().or(reader.product.take());

        // A release that is nothing but prose has its lead as its one note.
        let only_note = release
            .notes
            .first()
            .filter(|note| note.section.is_none() && release.notes.len() == 1 && note.prs.is_empty());
        let lead = release.lead().next().map(|prose| &prose.text).or(only_note.map(|note| &note.text));
        if lead.is_some_and(|lead| vocabulary::says_unreleased(lead)) && release.date.is_none() {
            release.status = Status::Unreleased;
        } else if lead.is_some_and(|lead| vocabulary::says_yanked(lead)) {
            release.status = Status::Yanked;
        }
        let index = Some(self.document.releases.len());
        if let Some(heading) = heading {
            self.add_anchor(notes::heading_anchor(self.markdown, heading), index, "");
        }
        self.add_findings(reader, index, &release.sections);
        self.document.releases.push(Arc::new(release));
        Ok(())
    }

    fn add_findings(&mut self, mut reader: Reader, release: Option<usize>, sections: &[Section]) {
        self.document.links.extend(reader.take_links());
        self.document.warnings.append(&mut reader.warnings);
        for ((heading, others), section) in reader.anchors.into_iter().zip(sections) {
            self.add_anchor(heading, release, &section.id);
            for name in others {
                self.document.anchors.entry(name).or_insert_with(|| Anchor { release, id: section.id.clone() });
            }
        }
    }

    fn add_anchor(&mut self, mut name: String, release: Option<usize>, id: &str) {
        self.forge_anchors.claim(&mut name);
        if !name.is_empty() {
            self.document.anchors.insert(name, Anchor { release, id: id.to_owned() });
        }
    }
}

fn count_repos(markdown: &Markdown, document: &mut Document) {
    for (event, _) in &markdown.events {
        if let Event::Start(Tag::Link { dest_url, .. }) = event
            && let Some((repo, weight, is_telling)) = references::repo_of(dest_url)
        {
            let links = match document.repos.get_mut(repo) {
                Some(links) => links,
                None => document.repos.entry(repo.to_owned()).or_default(),
            };
            links.weight += weight;
            if is_telling {
                links.telling.get_or_insert_with(|| dest_url.to_string());
            }
        }
    }
}

fn looks_like_notes(markdown: &Markdown, blocks: &[Node]) -> bool {
    let items = blocks.iter().filter(|block| block.kind == NodeKind::List).flat_map(|list| &list.children);
    let (all, attributed) = items.fold((0, 0), |(all, attributed), item| {
        (all + 1, attributed + usize::from(notes::is_attributed(markdown, item)))
    });
    attributed > 0 && 2 * attributed >= all
}
