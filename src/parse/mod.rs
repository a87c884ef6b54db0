//! One file's text to its releases and notes. Pure, so that files are parsed in parallel and cached.
//!
//! There is one parser and no mode per project, since real files mix styles:
//!
//! ```text
//! formats → markdown → releases → notes ─────────────────→ rules
//! text      blocks     releases   sections and raw notes   notes with evidence
//! ```

mod contents;
pub mod excerpt;
mod formats;
mod locate;
mod markdown;
mod memory;
mod notes;
pub mod proposals;
mod references;
mod releases;
mod repos;
pub mod rules;
mod tidy;
mod tokens;
mod vocabulary;

use std::sync::Arc;

pub use locate::{LineRole, Location, ProseCause, locate, locate_in_fragment};
use markdown::{Markdown, Node, NodeKind, Reparsed};
pub use memory::Memory;
use notes::{Content, Habits, Input};
use rayon::prelude::*;
#[cfg(fuzzing)]
pub use releases::title::Title;
use releases::{Outline, ReleaseBlocks};
pub use rules::prepare;
pub use vocabulary::Vocabulary;

use crate::model::{Anchor, Anchors, Diagnostic, Document, Position, Release, Result, Section, SourceFile, Status};

/// Parses one file.
pub fn parse(file: &SourceFile, vocabulary: &Vocabulary) -> Result<Document> {
    parse_with(file, vocabulary, None).map(|(document, _)| document)
}

/// With a memory of the file's last parse, it takes the unchanged releases from that, and returns the next memory.
pub fn parse_with(file: &SourceFile, vocabulary: &Vocabulary, memory: Option<&Memory>) -> Result<(Document, Memory)> {
    let mut warnings = Vec::new();
    let text = formats::to_markdown(file, &mut warnings)?;
    let reparsed = memory.and_then(|memory| Reparsed::of(&text, memory.events.as_ref()));
    let markdown = Markdown::parse_with(&file.path, &text, reparsed.as_ref())?;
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
    let Outline { blocks, preamble, releases, product } =
        releases::outline(file, &markdown, blocks, &mut document.warnings);
    document.product = product;
    document.repos = repos::linked_by(file, &markdown);

    let input = Input { markdown: &markdown, vocabulary, habits: Habits::of(&markdown) };
    let mut builder = DocumentBuilder { markdown: &markdown, document, forge_anchors: Anchors::default() };
    builder.add_prose(file, &blocks[preamble], input, releases.is_empty());
    let read = |found: &ReleaseBlocks| {
        let (body, release) = (&blocks[found.body.clone()], &found.release);
        match memory {
            Some(memory) => memory.read(input, body, release).map(|(content, kept)| (content, Some(kept))),
            None => notes::read_release(input, body, release).map(|content| (content, None)),
        }
    };
    let contents: Vec<Result<_>> = releases.par_iter().map(read).collect();
    let mut remembered = Vec::new();
    for (found, read) in releases.into_iter().zip(contents) {
        let (content, kept) = read?;
        remembered.extend(kept);
        builder.add_release(found.release, found.heading.map(|heading| &blocks[heading]), content);
    }
    markdown.place_anchors(&mut builder.document);
    let document = builder.document;
    drop(markdown);
    Ok((document, Memory::new(remembered, reparsed)))
}

/// Adds prose and releases to a document in the file's order, which decides how repeated anchors are numbered.
struct DocumentBuilder<'a> {
    markdown: &'a Markdown<'a>,
    document: Document,
    forge_anchors: Anchors,
}

impl DocumentBuilder<'_> {
    fn add_prose(&mut self, file: &SourceFile, mut blocks: &[Node], input: Input, is_page: bool) {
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
        let mut content = notes::read_page(input, blocks);
        let mut sections = std::mem::take(&mut content.sections);
        let mut taken = Anchors::default();
        sections.iter_mut().for_each(|section| taken.claim(&mut section.id));
        self.add_findings(content, None, &sections);
        self.document.prose = sections;
        if is_page && !file.front.is_page() && looks_like_notes(input, blocks) {
            let hint =
                "add a heading such as `## 1.2.0` or `version: 1.2.0` in front matter, or `page: true` if it is a page";
            let problem = Diagnostic::new(
                "this file looks like release notes but names no version, so it is an ordinary page",
                hint,
            );
            self.document.warnings.push(problem.at(Position::line(&file.path, 1)));
        }
    }

    fn add_release(&mut self, mut release: Release, heading: Option<&Node>, mut content: Content) {
        // In the introduction to a series, "Changes since 1.2" covers its prereleases too, so 1.2 is no predecessor.
        if heading.is_some() || !release.is_introduction {
            release.follows.extend(content.predecessors.drain(..).map(|version| (2, version)));
        }
        release.sections = std::mem::take(&mut content.sections);
        release.notes = std::mem::take(&mut content.notes);
        release.notes.shrink_to_fit();
        release.settle_anchors();
        self.document.product = self.document.product.take().or(content.product.take());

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
        self.add_findings(content, index, &release.sections);
        self.document.releases.push(Arc::new(release));
    }

    fn add_findings(&mut self, mut content: Content, release: Option<usize>, sections: &[Section]) {
        self.document.links.extend(content.outgoing.links);
        self.document.warnings.append(&mut content.warnings);
        for (anchors, section) in content.anchors.into_iter().zip(sections) {
            self.add_anchor(anchors.of_heading, release, &section.id);
            for name in anchors.within {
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

fn looks_like_notes(input: Input, blocks: &[Node]) -> bool {
    let items = blocks.iter().filter(|block| block.kind == NodeKind::List).flat_map(|list| &list.children);
    let (all, attributed) = items
        .fold((0, 0), |(all, attributed), item| (all + 1, attributed + usize::from(notes::is_attributed(input, item))));
    attributed > 0 && 2 * attributed >= all
}
