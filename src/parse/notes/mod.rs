//! Reads the content of one release or page: its sections, and the notes and prose in each.

mod attribution;
mod body;
mod entry;
mod headings;
mod lists;
mod names;
mod note;
mod scope;
mod tables;
mod wording;

use std::collections::VecDeque;

use entry::{Entry, Part};
use headings::Heading;
pub use headings::anchor as heading_anchor;
use scope::Scope;

use super::markdown::{Fragment, Markdown, Node, NodeKind, Outgoing};
use super::references;
use super::releases::title::{Title, declared_predecessor};
use super::vocabulary::{Purpose, Vocabulary, is_placeholder, word_count};
use crate::model::{Block, Diagnostic, LocalLink, Note, Section, Topic, TopicSource, Version};

pub struct Reader<'a> {
    markdown: &'a Markdown<'a>,
    vocabulary: &'a Vocabulary,
    /// Set for a release that has nothing but prose.
    takes_all_prose: bool,
    version: Version,
    /// Whether "Major changes" means a major version here, as it does beside "Patch changes".
    pub counts_semver: bool,
    /// The blocks of the section being read.
    blocks: Vec<Block>,
    outgoing: Outgoing,
    pub sections: Vec<Section>,
    pub notes: Vec<Note>,
    /// The versions in headings such as "Changes since v1.2".
    pub predecessors: Vec<Version>,
    /// The name in a heading such as "Release notes for Relay 1.2".
    pub product: Option<String>,
    /// For each section, the anchor that a forge gives its heading, and those that HTML and footnotes put in it.
    pub anchors: Vec<(String, Vec<String>)>,
    pub warnings: Vec<Diagnostic>,
    pub refusal: Option<Diagnostic>,
}

impl<'a> Reader<'a> {
    pub fn new(markdown: &'a Markdown<'a>, vocabulary: &'a Vocabulary) -> Self {
        Self {
            markdown,
            vocabulary,
            takes_all_prose: false,
            version: Version::unreleased(),
            counts_semver: false,
            blocks: vec![],
            outgoing: Outgoing::default(),
            sections: vec![],
            notes: vec![],
            predecessors: vec![],
            product: None,
            anchors: vec![],
            warnings: vec![],
            refusal: None,
        }
    }

    pub fn take_links(&mut self) -> Vec<LocalLink> {
        std::mem::take(&mut self.outgoing.links)
    }

    /// Reads blocks in which nothing is a note.
    pub fn read_page(mut self, blocks: &[Node]) -> Self {
        let mut levels: Vec<u8> = Vec::new();
        for (heading, body) in headings::split(self.markdown, blocks, None) {
            levels.retain(|level| heading.as_ref().is_some_and(|heading| *level < heading.level));
            let section = self.open_section(heading.as_ref(), levels.len());
            levels.extend(heading.map(|heading| heading.level));
            self.add_prose(body);
            self.close_section(section);
        }
        self
    }

    pub fn read_release(mut self, blocks: &[Node], version: &Version) -> Self {
        self.version = version.clone();
        let mut enclosing: Vec<(u8, Scope)> = Vec::new();
        for (heading, body) in headings::split(self.markdown, blocks, Some(self.vocabulary)) {
            enclosing.retain(|(level, _)| heading.as_ref().is_some_and(|heading| *level < heading.level));
            let mut section = self.open_section(heading.as_ref(), enclosing.len());
            let mut scope = enclosing.last().map(|(_, scope)| scope.clone()).unwrap_or_default();
            let parts: VecDeque<Part> = heading
                .iter()
                .flat_map(|heading| &heading.rest)
                .chain(body)
                .map(|node| Part::read(self.markdown, node))
                .collect();
            match &heading {
                // "Release notes for relay 1.14" says what the page's own title says.
                Some(heading) if let Some(title) = restatement(&heading.text, version) => {
                    self.product = title.product;
                    section = Section::default();
                    self.add_body(parts, &scope);
                }
                Some(heading) => {
                    let parent = enclosing.last_mut().map(|(_, parent)| parent).unwrap_or(&mut scope);
                    scope = self.read_section(heading, parts, parent, &mut section);
                    enclosing.push((heading.level, scope.clone()));
                }
                None => self.add_body(parts, &scope),
            }
            self.close_section(Section { role: scope.role(), ..section });
        }
        if self.notes.is_empty() && !self.takes_all_prose {
            let again = Self {
                takes_all_prose: true,
                counts_semver: self.counts_semver,
                ..Self::new(self.markdown, self.vocabulary)
            };
            return again.read_release(blocks, version);
        }
        self
    }

    /// Returns the scope for the section's subsections.
    fn read_section<'n>(
        &mut self,
        heading: &'n Heading,
        mut parts: VecDeque<Part<'n>>,
        outer: &mut Scope,
        section: &mut Section,
    ) -> Scope
    where
        'a: 'n,
    {
        let mut meaning = self.vocabulary.meaning(&heading.text);
        meaning.action |= self.counts_semver && heading.text.eq_ignore_ascii_case("major changes");
        // As a parent item, the word more likely tells of updates.
        if heading.text.eq_ignore_ascii_case("updating") {
            meaning = self.vocabulary.meaning("upgrading");
        }
        let predecessor = declared_predecessor(&heading.text).filter(|_| meaning.is_category);
        self.predecessors.extend(predecessor);
        let title = Part::read(self.markdown, &heading.node);
        let is_note = !meaning.is_category
            && outer.within(meaning).purpose == Purpose::Notes
            && is_titled_note(heading, &title, &parts);

        let source = if is_note { TopicSource::Prefix } else { TopicSource::Heading };
        let topic = names::topic(&heading.text, source)
            .filter(|_| !meaning.is_category && meaning.kind.is_none() && !meaning.action);
        let is_title =
            topic.is_none() && !meaning.is_category && word_count(&heading.text) > 2 && !heading.text.starts_with('(');
        if topic.is_some() && outer.has_own_list {
            // A name with its own notes and then other names below it is more likely their sibling, a level off.
            if let Some(last @ Topic { source: TopicSource::Heading, .. }) = outer.topics.last_mut() {
                last.source = TopicSource::Distant;
            }
        }
        let has_own_list = topic.is_some() && parts.iter().any(|part| part.node.kind == NodeKind::List);
        let mut scope = Scope { has_own_list, ..outer.within(meaning) };
        scope.topics.extend(topic);
        if is_note {
            parts.push_front(title);
            while parts.pop_back_if(|part| part.node.kind == NodeKind::Rule).is_some() {}
            self.add_note(&Entry::of(parts), &scope);
            self.extend_list();
            section.html = Default::default();
            return Scope { context: Some(lists::context(&scope, &heading.text)), ..scope };
        }
        scope.section = Some(lists::context(&Scope::default(), &heading.text));
        scope.headings.extend(scope.section.clone());
        if is_title {
            scope.context = Some(lists::context(outer, &heading.text));
        }
        self.add_body(parts, &scope);
        scope
    }

    fn open_section(&mut self, heading: Option<&Heading>, depth: usize) -> Section {
        let Some(heading) = heading else {
            self.anchors.push(Default::default());
            return Section::default();
        };
        let events = self.markdown.events_of(&heading.node);
        let mut fragment = Fragment::default();
        fragment.push_html(&events[1..events.len() - 1]);
        let (html, _) = fragment.finish(self.markdown, &mut self.outgoing);
        let anchor = headings::anchor(self.markdown, &heading.node);
        // The theme's own ids begin with `cb-`.
        let id = if anchor.trim_matches('-').is_empty() || anchor.starts_with("cb-") {
            format!("section-{anchor}")
        } else {
            anchor.clone()
        };
        self.anchors.push((if heading.node.kind == NodeKind::Paragraph { String::new() } else { anchor }, vec![]));
        Section {
            id,
            title: heading.text.trim_end_matches([':', '：']).to_owned(),
            html,
            depth: depth as u8,
            ..Section::default()
        }
    }

    fn close_section(&mut self, section: Section) {
        self.anchors[self.sections.len()].1 = std::mem::take(&mut self.outgoing.anchors);
        self.sections.push(Section { blocks: std::mem::take(&mut self.blocks), ..section });
    }
}

/// Whether a list item names a pull request, a commit or an author.
pub fn is_attributed(markdown: &Markdown, item: &Node) -> bool {
    item.children.iter().any(|child| Part::read(markdown, child).is_attributed())
}

fn restatement(heading: &str, version: &Version) -> Option<Title> {
    let is_same = |title: &Title| {
        title.name.is_none()
            && title.date.is_none()
            && title.version().core() == version.core()
            && !title.version().is_prerelease()
    };
    heading.to_lowercase().contains("release").then(|| Title::read(heading, 2))?.filter(is_same)
}

/// A heading with prose of its own is one note, and so is a sentence that is written as a heading.
fn is_titled_note(heading: &Heading, title: &Part, parts: &VecDeque<Part>) -> bool {
    let Some(first) = parts.front() else {
        return !heading.has_subsections && (title.is_attributed() || word_count(&heading.text) > 3);
    };
    let is_advisory = references::cves(&heading.text).next().is_some();
    let opens_with_prose = first
        .text()
        .map_or(matches!(first.node.kind, NodeKind::Code | NodeKind::Quote), |(line, _)| !is_placeholder(&line.text));
    let has_own_notes = parts.iter().any(|part| part.items().iter().any(Entry::is_attributed))
        || parts.iter().filter(|part| part.is_attributed()).count() > 1;
    heading.node.kind != NodeKind::Paragraph
        && (is_advisory || title.is_attributed() || opens_with_prose)
        && (!has_own_notes || title.is_attributed())
}
