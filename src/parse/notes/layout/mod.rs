//! Sorts the blocks of a release into sections, and those of each section into prose and raw notes.

mod body;
pub mod headings;
mod lists;
mod raw;
mod summaries;
mod tables;
mod titled;

use std::collections::VecDeque;
use std::rc::Rc;

use headings::{HeadedBlocks, Heading, Subsections};
pub use raw::{HeadingUse, RawBlock, RawNote, RawSection};

use super::entry::{Entry, Input, ParsedBlock};
use super::scope::{Ancestor, Scope};
use super::topics::topic;
use crate::model::{Topic, TopicSource, Version};
use crate::parse::markdown::NodeKind;
use crate::parse::releases::title::{Title, declared_predecessor};
use crate::parse::rules::action::{self, Subject};
use crate::parse::rules::clues::Origin;
use crate::parse::vocabulary::{Purpose, word_count};

#[derive(Default)]
pub struct Layout<'a> {
    pub sections: Vec<RawSection<'a>>,
    /// The versions in headings such as "Changes since v1.2".
    pub predecessors: Vec<Version>,
    /// The name in a heading such as "Release notes for Relay 1.2".
    pub product: Option<String>,
}

pub fn of_page<'a>(headed: &'a [HeadedBlocks]) -> Vec<RawSection<'a>> {
    let mut levels: Vec<u8> = Vec::new();
    let mut sections = Vec::new();
    for (heading, body) in headed {
        levels.retain(|level| heading.as_ref().is_some_and(|heading| *level < heading.level));
        let mut section = RawSection::new(heading.as_ref(), levels.len());
        section.push_prose(body.to_vec());
        sections.push(section);
        levels.extend(heading.as_ref().map(|heading| heading.level));
    }
    sections
}

pub fn of_release<'a>(input: Input<'a>, headed: &'a [HeadedBlocks], version: &Version) -> Layout<'a> {
    let layout = lay_out(input, headed, version, Scope::default());
    let notes = || layout.sections.iter().flat_map(RawSection::notes);
    if notes().next().is_none() {
        return lay_out(input, headed, version, Scope { takes_all_prose: true, ..Scope::default() });
    }
    match summaries::repeated_items(notes) {
        Some(items) => lay_out(input, headed, version, Scope { repeated_items: Some(items), ..Scope::default() }),
        None => layout,
    }
}

fn lay_out<'a>(input: Input<'a>, headed: &'a [HeadedBlocks], version: &Version, top: Scope) -> Layout<'a> {
    let is_major = version.core().len() == 1;
    let mut layout = Layout::default();
    // The open headings, each with its level. The release itself is level 0.
    let mut enclosing = vec![(0, Rc::new(top))];
    for (heading, body) in headed {
        let level = heading.as_ref().map_or(0, |heading| heading.level);
        enclosing.truncate(enclosing.partition_point(|(outer, _)| *outer < level).max(1));
        let depth = enclosing.len() - 1;
        let outer = &mut enclosing[depth].1;
        let mut section = RawSection::new(heading.as_ref(), depth);
        let nodes = heading.iter().flat_map(|heading| &heading.rest).chain(*body);
        let blocks = nodes.map(|node| ParsedBlock::read(input, node)).collect();
        match heading {
            None => body::add(input, blocks, outer, &mut section),
            Some(heading) if let Some(title) = restated_title(&heading.text, version) => {
                layout.product = title.product;
                section.heading_use = HeadingUse::ReleaseTitle;
                body::add(input, blocks, outer, &mut section);
            }
            Some(heading) => {
                let ancestor = judge_heading(input, &heading.text, is_major);
                if ancestor.meaning.is_category {
                    layout.predecessors.extend(declared_predecessor(&heading.text));
                }
                let inner = fill_section(input, heading, ancestor, blocks, outer, &mut section);
                enclosing.push((level, inner));
            }
        }
        section.scope = Rc::clone(&enclosing[enclosing.len() - 1].1);
        layout.sections.push(section);
    }
    layout
}

fn judge_heading<'a>(input: Input, text: &'a str, is_major: bool) -> Ancestor<'a> {
    // Tools that sort by semver write this very heading. "Major changes" in other letters only means large ones.
    let counts_semver = input.habits.counts_semver || (is_major && text == "Major Changes");
    let mut meaning = input.vocabulary.meaning(text);
    let action = action::asked_by(Subject::Heading(&action::Heading { text, meaning, counts_semver }));
    // One word that asks for action, such as "Updating", sorts notes as "Breaking" does, and names no component.
    meaning.is_category |= action.is_some() && text.bytes().all(|byte| byte.is_ascii_alphabetic());
    Ancestor { origin: Origin::Heading, text, meaning, action }
}

/// Returns the scope for the section's subsections.
fn fill_section<'a>(
    input: Input<'a>,
    heading: &'a Heading,
    ancestor: Ancestor,
    mut blocks: VecDeque<ParsedBlock<'a>>,
    outer: &mut Rc<Scope>,
    section: &mut RawSection<'a>,
) -> Rc<Scope> {
    let (text, meaning) = (&heading.text, ancestor.meaning);
    let may_be_name = !meaning.is_category && meaning.kind.is_none() && ancestor.action.is_none();
    let mut scope = outer.under(ancestor);
    let is_sorted = outer.sure_kind().is_some() || outer.action.is_some();
    let may_be_note = !meaning.is_category && scope.purpose == Purpose::Notes;
    let statements = (may_be_note && may_be_name && !is_sorted).then(|| titled::statements(text, &blocks)).flatten();
    let has_plain_table = blocks.front().is_some_and(|first| {
        first.node.kind == NodeKind::Table && is_sorted && tables::notes(input, &first.node, outer).is_none()
    });
    let note_title = (may_be_note && statements.is_none())
        .then(|| ParsedBlock::read(input, &heading.node))
        .filter(|title| titled::is_note(heading, title, &blocks, has_plain_table));

    let source = if note_title.is_some() { TopicSource::Prefix } else { TopicSource::Heading };
    let topic = may_be_name.then(|| topic(text, source)).flatten();
    let is_title = topic.is_none() && !meaning.is_category && word_count(text) > 2 && !text.starts_with('(');
    if topic.is_some() && outer.has_own_list {
        // "### Node" with its own notes and then "#### Storage" are more likely siblings, with one at the wrong level.
        mark_last_topic_distant(Rc::make_mut(outer));
        mark_last_topic_distant(&mut scope);
    }
    scope.has_own_list = topic.is_some() && blocks.iter().any(|block| block.node.kind == NodeKind::List);
    scope.topics.extend(topic);

    if let Some(title) = note_title {
        blocks.push_front(title);
        while blocks.pop_back_if(|block| block.node.kind == NodeKind::Rule).is_some() {}
        section.heading_use = HeadingUse::NoteTitle;
        section.push_note(Entry::of(blocks), &Rc::new(scope.clone()));
        // Among sorted notes, a lone subsection is more likely the next note, with its title at the wrong level.
        if is_sorted && heading.subsections == Subsections::OneOfProse {
            return Rc::clone(outer);
        }
        scope.context = Some(scope.context_with(text));
        return Rc::new(scope);
    }
    scope.add_heading(text);
    scope.section = scope.headings.last().cloned();
    if is_title {
        scope.context = Some(scope.context_with(text));
    }
    let scope = Rc::new(scope);
    for length in statements.unwrap_or_default() {
        section.push_note(Entry::of(blocks.drain(..length)), &scope);
    }
    body::add(input, blocks, &scope, section);
    scope
}

fn mark_last_topic_distant(scope: &mut Scope) {
    if let Some(last @ Topic { source: TopicSource::Heading, .. }) = scope.topics.last_mut() {
        last.source = TopicSource::Distant;
    }
}

/// The title in a heading such as "Release notes for Relay 1.14", if that is this very release.
fn restated_title(heading: &str, version: &Version) -> Option<Title> {
    let is_same = |title: &Title| {
        title.name.is_none()
            && title.date.is_none()
            && title.version().core() == version.core()
            && !title.version().is_prerelease()
    };
    heading.to_lowercase().contains("release").then(|| Title::read(heading, 2))?.filter(is_same)
}
