//! One file's text to its releases and notes. Pure, so that files are parsed in parallel and cached.
//!
//! There is one parser and no mode per project, since real files mix styles:
//!
//! ```text
//! formats → markdown → releases → notes ─────────────────→ claims ──────────→ rules
//! text      blocks     releases   sections and raw notes   what each says     notes with evidence
//! ```

mod announcement;
pub mod claims;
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
mod whole_release;

pub use claims::lexicon::prepare;
pub use formats::to_markdown;
pub use locate::{LineRole, Location, ProseCause, locate, locate_in_fragment};
use markdown::{Markdown, Node, NodeKind};
pub use memory::Memory;
use notes::{Content, Findings, Habits, Input};
use rayon::prelude::*;
use releases::Outline;
#[cfg(fuzzing)]
pub use releases::title::Title;
pub use releases::title::read_date_line;
pub use vocabulary::Vocabulary;
use whole_release::WholeRelease;

use crate::model::{Anchor, Anchors, Diagnostic, Document, Position, Result, Section, SourceFile};

/// Parses one file.
pub fn parse(file: &SourceFile, vocabulary: &Vocabulary) -> Result<Document> {
    parse_with(file, vocabulary, None).map(|(document, _)| document)
}

/// With a memory of the file's last parse, it takes the unchanged releases from that, and returns the next memory.
pub fn parse_with(file: &SourceFile, vocabulary: &Vocabulary, memory: Option<&Memory>) -> Result<(Document, Memory)> {
    let mut warnings = Vec::new();
    let formats::Adapted { text, source_lines } = formats::to_markdown(file, &mut warnings)?;
    // A remembered release can only move as a whole, which rearranged lines need not do.
    let memory = memory.filter(|_| source_lines.is_empty());
    let markdown = Markdown::parse(&file.path, &text, &source_lines)?;
    warnings.extend(markdown.warnings());
    let mut document = Document {
        path: file.path.clone(),
        description: file.front.get("description").map(str::to_owned),
        order: file.front.get("order").and_then(|order| order.parse().ok()),
        is_upgrade_guide: file.is_upgrade_guide,
        warnings,
        ..Document::default()
    };
    let outline = || {
        let blocks = contents::without_contents(&markdown, markdown.blocks());
        let outline = releases::outline(file, &markdown, blocks, &mut document.warnings);
        document.unread = releases::unread_lines(file, &markdown, &outline);
        outline
    };
    let (Outline { blocks, preamble, releases, product, own_release }, (repos, habits)) =
        rayon::join(outline, || (repos::linked_by(file, &markdown), Habits::of(&markdown)));
    (document.product, document.own_release, document.repos) = (product, own_release, repos);

    let input = Input { markdown: &markdown, vocabulary, habits };
    let read: Vec<Result<_>> = (releases.par_iter())
        .map(|found| match memory {
            Some(memory) => memory.read(input, &blocks, found).map(|(key, whole)| (Some(key), whole)),
            None => WholeRelease::read(input, &blocks, found).map(|whole| (None, whole)),
        })
        .collect();
    let (keys, read): (Vec<Option<u64>>, Vec<WholeRelease>) = read.into_iter().collect::<Result<_>>()?;
    let remembered = keys.into_iter().flatten().zip(read.iter().cloned()).collect();

    announcement::read(file, input, &blocks, &releases, &mut document);
    let mut builder = DocumentBuilder { markdown: &markdown, document, forge_anchors: Anchors::default() };
    builder.add_prose(file, &blocks[preamble], input, releases.is_empty());
    for (found, whole) in releases.iter().zip(read) {
        builder.add_release(found.heading.map(|heading| &blocks[heading]), whole);
    }
    let mut document = builder.document;
    markdown.place_anchors(&mut document);
    Ok((document, Memory { releases: remembered }))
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
        let Content { mut sections, findings, .. } = notes::read_page(input, blocks);
        let mut taken = Anchors::default();
        sections.iter_mut().for_each(|section| taken.claim(&mut section.id));
        self.add_findings(findings, None, &sections);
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

    fn add_release(&mut self, heading: Option<&Node>, WholeRelease { release, mut findings }: WholeRelease) {
        self.document.product = self.document.product.take().or(findings.product.take());
        let index = Some(self.document.releases.len());
        if let Some(heading) = heading {
            self.add_anchor(notes::heading_anchor(self.markdown, heading), index, "");
        }
        self.add_findings(findings, index, &release.sections);
        self.document.releases.push(release);
    }

    fn add_findings(&mut self, findings: Findings, release: Option<usize>, sections: &[Section]) {
        self.document.links.extend(findings.links);
        self.document.warnings.extend(findings.warnings);
        for (anchors, section) in findings.anchors.into_iter().zip(sections) {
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
