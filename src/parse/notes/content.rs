//! Turns a layout into the sections and notes of the model.

use super::entry::Input;
use super::layout::headings::{self, Heading};
use super::layout::{HeadingUse, Layout, RawBlock, RawSection};
use super::render::Renderer;
use super::scope::Scope;
use super::{note, prose};
use crate::model::{Block, Diagnostic, LocalLink, Markup, Note, Result, Section, Version};
use crate::parse::markdown::{Footnotes, Markdown, NodeKind, PlainText};

/// All that was read from one release or page.
#[derive(Default)]
pub struct Content {
    pub sections: Vec<Section>,
    pub notes: Vec<Note>,
    /// The versions in headings such as "Changes since v1.2".
    pub predecessors: Vec<Version>,
    pub findings: Findings,
}

/// What a release or a page adds to its document, beside itself.
#[derive(Clone, Default)]
pub struct Findings {
    /// The name in a heading such as "Release notes for Relay 1.2".
    pub product: Option<String>,
    /// One for each section.
    pub anchors: Vec<SectionAnchors>,
    pub links: Vec<LocalLink>,
    pub warnings: Vec<Diagnostic>,
}

/// The anchors that lead to a section where a forge shows the file.
#[derive(Clone)]
pub struct SectionAnchors {
    pub of_heading: String,
    /// Those of raw HTML and footnotes.
    pub within: Vec<String>,
}

impl Content {
    pub fn of_page(input: Input, sections: Vec<RawSection>) -> Self {
        Self::of(input, Layout { sections, ..Layout::default() }, None).expect("only a note can be past a limit")
    }

    /// A page has no version.
    pub fn of(input: Input, layout: Layout, version: Option<&Version>) -> Result<Self> {
        let findings = Findings { product: layout.product, ..Findings::default() };
        let mut content = Self { predecessors: layout.predecessors, findings, ..Self::default() };
        content.notes.reserve_exact(layout.sections.iter().flat_map(RawSection::notes).count());
        content.sections.reserve_exact(layout.sections.len());
        let mut renderer = Renderer::new(input.markdown);
        for raw in layout.sections {
            let (mut section, anchor) = match raw.heading {
                Some(heading) => open_section(input.markdown, &mut renderer, heading, raw.depth),
                None => Default::default(),
            };
            match raw.heading_use {
                HeadingUse::Section => {}
                HeadingUse::NoteTitle => section.html = Default::default(),
                HeadingUse::ReleaseTitle => section = Section::default(),
            }
            section.role = raw.scope.role();
            section.blocks.reserve_exact(raw.blocks.len());
            let is_opening = section.is_opening();
            for block in raw.blocks {
                section.blocks.extend(content.read_block(
                    input,
                    &mut renderer,
                    block,
                    (version, &raw.scope),
                    is_opening,
                )?);
            }
            let within = std::mem::take(&mut renderer.outgoing().anchors);
            content.findings.anchors.push(SectionAnchors { of_heading: anchor, within });
            content.sections.push(section);
        }
        content.findings.links = std::mem::take(&mut renderer.outgoing().links);
        Ok(content)
    }

    fn read_block(
        &mut self,
        input: Input,
        renderer: &mut Renderer,
        block: RawBlock,
        (version, scope): (Option<&Version>, &Scope),
        is_opening: bool,
    ) -> Result<Option<Block>> {
        let conclude = |plain: &PlainText, html: &Markup| prose::conclude(plain, html, version, scope, |_| {});
        match block {
            RawBlock::Prose(nodes) => {
                let mut prose = renderer.prose(&nodes, conclude);
                if is_opening {
                    let source = |node| input.markdown.standalone(std::iter::once(node), Footnotes::InPlace);
                    prose.markdown = nodes.iter().map(source).collect::<Vec<_>>().join("\n\n");
                }
                Ok((!prose.html.0.is_empty()).then_some(Block::Prose(prose)))
            }
            RawBlock::Notes { parent, notes } => {
                let parent = parent.map(|nodes| renderer.prose(&nodes, conclude));
                let first = self.notes.len();
                for raw in notes {
                    self.notes.push(note::read(input, &raw, version, renderer, &mut self.findings.warnings, |_| {})?);
                }
                Ok(Some(Block::Notes { parent, notes: first..self.notes.len() }))
            }
        }
    }
}

/// An empty section, and the anchor that a forge gives its heading.
fn open_section(markdown: &Markdown, renderer: &mut Renderer, heading: &Heading, depth: usize) -> (Section, String) {
    let anchor = headings::anchor(markdown, &heading.node);
    // The theme's own ids begin with `cb-`.
    let needs_prefix = anchor.trim_matches('-').is_empty() || anchor.starts_with("cb-");
    let section = Section {
        id: if needs_prefix { format!("section-{anchor}") } else { anchor.clone() },
        title: heading.text.trim_end_matches([':', '：']).to_owned(),
        html: renderer.heading(&heading.node),
        depth: depth as u8,
        ..Section::default()
    };
    (section, if heading.node.kind == NodeKind::Paragraph { String::new() } else { anchor })
}
