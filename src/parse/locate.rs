//! Tells what one line of a file became, by laying its release out again. Only `explain` asks, so a build keeps no lines.

use std::ops::Range;
use std::sync::Arc;

use super::markdown::{Markdown, Node};
use super::notes::{self, Habits, Input, RawBlock, RawSection, Scope};
use super::vocabulary::{Purpose, Vocabulary};
use super::{contents, formats, releases};
use crate::model::{Document, Evidence, Kind, Position, Result, SourceFile, Version};

#[derive(Default)]
pub struct Location {
    /// The package and version of each release that the line is in. One heading may name several.
    pub releases: Vec<(Option<String>, Version)>,
    /// The headings above it within its release, outermost first.
    pub headings: Vec<String>,
    pub role: LineRole,
    /// What its note or its block of prose claims, in words.
    pub claims: Vec<String>,
}

#[derive(Default)]
pub enum LineRole {
    ReleaseHeading,
    /// With what it gives the notes under it.
    SectionHeading {
        kind: Option<Kind>,
        action: Option<Evidence>,
        holds_notes: bool,
    },
    Note {
        start: Position,
        last_line: u32,
    },
    Prose(ProseCause),
    /// An empty line, front matter, a comment, a table of contents or the definition of a link.
    #[default]
    Unpublished,
}

/// Why published text is no note.
pub enum ProseCause {
    OutsideReleases,
    SectionWithoutNotes,
    GathersNotes,
    RepeatedInFull,
    NamesNoChange,
}

pub fn locate(file: &SourceFile, vocabulary: &Vocabulary, line: u32) -> Result<Location> {
    let adapted = formats::to_markdown(file, &mut Vec::new())?;
    let markdown = Markdown::parse(&file.path, &adapted.text, &adapted.source_lines)?;
    let blocks = contents::without_contents(&markdown, markdown.blocks());
    let outline = releases::outline(file, &markdown, blocks, &mut Vec::new());
    let input = Input { markdown: &markdown, vocabulary, habits: Habits::of(&markdown) };
    let target = Target { markdown: &markdown, line };
    let mut location = Location::default();
    // The items of one list may come from far apart in the file.
    let has_line = |block: &Node| match &block.children[..] {
        [] => target.is_in(&block.span),
        items => items.iter().any(|item| target.is_in(&item.span)),
    };
    let Some(block) = outline.blocks.iter().position(has_line) else { return Ok(location) };

    if outline.preamble.contains(&block) {
        location.role = LineRole::Prose(ProseCause::OutsideReleases);
    }
    for part in &outline.releases {
        if !(part.heading.unwrap_or(part.body.start)..part.body.end).contains(&block) {
            continue;
        }
        location.releases.push((part.release.package.clone(), part.release.version.clone()));
        // A date on the line below the heading is also before the body.
        if block < part.body.start {
            location.role = LineRole::ReleaseHeading;
            continue;
        }
        let found = notes::with_layout(input, &outline.blocks[part.body.clone()], &part.release.version, |layout| {
            layout.sections.iter().find_map(|section| {
                let headings = section.scope.headings.iter().map(ToString::to_string);
                let role = target.role_in(section)?;
                let claims = notes::describe_claims(input, section, &part.release.version, |span| target.is_in(span));
                Some((role, headings.collect(), claims))
            })
        });
        if let Some(found) = found {
            (location.role, location.headings, location.claims) = found;
        }
    }
    Ok(location)
}

/// For a changeset or a news fragment, which is not parsed alone: its notes only remember the file that they came from.
pub fn locate_in_fragment(documents: &[Arc<Document>], path: &str, line: u32) -> Location {
    let mut location = Location::default();
    for release in documents.iter().flat_map(|document| &document.releases) {
        let Some(note) = release.notes.iter().rfind(|note| *note.source.file == *path && note.source.line <= line)
        else {
            continue;
        };
        let last_line = line.max(note.source.line + note.markdown.matches('\n').count() as u32);
        location.releases.push((release.package.clone(), release.version.clone()));
        location.headings = note.section.iter().map(ToString::to_string).collect();
        location.role = LineRole::Note { start: note.source.clone(), last_line };
    }
    location
}

struct Target<'a> {
    markdown: &'a Markdown<'a>,
    line: u32,
}

impl Target<'_> {
    fn role_in(&self, section: &RawSection) -> Option<LineRole> {
        if let Some(span) = section.notes().map(|note| note.entry.span()).find(|span| self.is_in(span)) {
            return Some(LineRole::Note {
                start: self.markdown.position(span.start),
                last_line: self.last_line(&span),
            });
        }
        let scope = &section.scope;
        let holds_notes = !matches!(scope.purpose, Purpose::Downloads | Purpose::NotNotes);
        if section.heading.is_some_and(|heading| self.is_in(&heading.node.span)) {
            return Some(LineRole::SectionHeading {
                kind: scope.sure_kind(),
                action: scope.action.clone(),
                holds_notes,
            });
        }
        let has_line = |nodes: &[Node]| nodes.iter().any(|node| self.is_in(&node.span));
        let gathers_notes = section.blocks.iter().find_map(|block| match block {
            RawBlock::Prose(nodes) => has_line(nodes).then_some(false),
            RawBlock::Notes { parent, notes } => has_line(parent.as_ref()?).then_some(!notes.is_empty()),
        })?;
        Some(LineRole::Prose(if gathers_notes {
            ProseCause::GathersNotes
        } else if !holds_notes {
            ProseCause::SectionWithoutNotes
        } else if self.is_repeated(scope) {
            ProseCause::RepeatedInFull
        } else {
            ProseCause::NamesNoChange
        }))
    }

    fn is_repeated(&self, scope: &Scope) -> bool {
        scope.repeated_items.iter().flat_map(|items| items.iter()).any(|span| self.is_in(span))
    }

    fn is_in(&self, span: &Range<usize>) -> bool {
        (self.markdown.position(span.start).line..=self.last_line(span)).contains(&self.line)
    }

    /// A block's span takes in the empty lines after it.
    fn last_line(&self, span: &Range<usize>) -> u32 {
        let length = self.markdown.text[span.clone()].trim_end().len();
        self.markdown.position(span.start + length.saturating_sub(1)).line
    }
}
