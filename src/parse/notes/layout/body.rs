//! Sorts the blocks under one heading into notes and prose.

use std::collections::VecDeque;
use std::mem::take;
use std::rc::Rc;

use super::raw::RawSection;
use super::{lists, tables};
use crate::model::Kind;
use crate::parse::markdown::{Line, Markdown, NodeKind};
use crate::parse::notes::entry::{BlockContent, Entry, Input, ParsedBlock};
use crate::parse::notes::scope::Scope;
use crate::parse::releases::title::read_date_line;
use crate::parse::rules::action::{self, Subject};
use crate::parse::vocabulary::{Purpose, Words, is_placeholder, says_unreleased, says_yanked, words};

const LONGEST_POINTER: usize = 240;

pub fn add<'a>(input: Input<'a>, mut blocks: VecDeque<ParsedBlock<'a>>, scope: &Rc<Scope>, to: &mut RawSection<'a>) {
    let has_list = blocks.iter().any(|block| block.node.kind == NodeKind::List);
    let mut prose = Vec::new();
    let mut next_list_scope = None;
    while let Some(block) = blocks.pop_front() {
        let list_scope = next_list_scope.take();
        if lists::holds_notes(&block, scope)
            && let BlockContent::List(mut items) = block.content
        {
            to.push_prose(take(&mut prose));
            if let Some(last) = items.last_mut() {
                lists::take_unindented_blocks(input.markdown, last, &mut blocks);
            }
            to.end_list();
            lists::add(input, items, list_scope.as_ref().unwrap_or(scope), to);
        } else if let Some(rows) = tables::notes(input, &block.node, scope) {
            to.push_prose(take(&mut prose));
            rows.into_iter().for_each(|row| to.push_note(row.entry, &row.scope));
        } else if let Some(length) = length_of_prose_note(input.markdown, &block, &blocks, scope, has_list) {
            to.push_prose(take(&mut prose));
            to.push_note(Entry::of([block].into_iter().chain(blocks.drain(..length))), scope);
        } else {
            if blocks.front().is_some_and(|next| next.node.kind == NodeKind::List) {
                next_list_scope = scope_after_lead_in(&block, scope).map(Rc::new);
            }
            prose.push(block.node);
        }
    }
    to.push_prose(prose);
}

/// If a note that is no list item starts with `block`, how many of the following blocks it takes.
fn length_of_prose_note(
    markdown: &Markdown,
    block: &ParsedBlock,
    following: &VecDeque<ParsedBlock>,
    scope: &Scope,
    has_list: bool,
) -> Option<usize> {
    let is_read = block.node.kind == NodeKind::Quote || (block.node.kind == NodeKind::Table && scope.is_urgent());
    let quoted = is_read.then(|| markdown.line(&block.node));
    let line = block.text().map(|(line, _)| line).or(quoted.as_ref()).filter(|line| !is_placeholder(&line.text))?;
    if matches!(scope.purpose, Purpose::Downloads | Purpose::NotNotes)
        || line.own_words() == 0
        || block.is_signature()
        || is_pointer(&line.text)
        || read_date_line(&line.text).is_some()
    {
        return None;
    }
    let leads_into_list = match following.front() {
        Some(next) => next.node.kind == NodeKind::List && introduces_list(block),
        None => block.ends_in_colon(),
    };
    let is_announcement = scope.action.is_none() && action::phrase_in(&line.text).is_some() && is_statement(line);
    let has_pull = |block: &ParsedBlock| {
        block.text().is_some_and(|(_, attribution)| !attribution.prs.is_empty()) && !block.is_signature()
    };
    let length = |goes_on: &dyn Fn(&ParsedBlock) -> bool| following.iter().take_while(|next| goes_on(next)).count();
    let is_detail =
        |block: &ParsedBlock| matches!(block.node.kind, NodeKind::Code | NodeKind::Table) || block.is_signature();
    let is_signed = || {
        following
            .iter()
            .take_while(|next| is_detail(next))
            .any(|next| next.is_signature() && next.text().is_some_and(|(_, it)| it.has_number()))
    };
    if has_pull(block) || is_signed() || (is_announcement && (!leads_into_list || following.is_empty())) {
        Some(length(&is_detail))
    } else if leads_into_list {
        None
    } else if scope.is_urgent() || scope.takes_all_prose {
        Some(length(&|next| {
            let is_break = matches!(next.node.kind, NodeKind::List | NodeKind::Rule | NodeKind::Footnote);
            !is_break && !has_pull(next) && !next.text().is_some_and(|(line, _)| is_pointer(&line.text))
        }))
    } else {
        let names_kind = scope.sure_kind().is_some_and(|kind| kind != Kind::Dependency);
        (names_kind && !has_list).then(|| length(&is_detail))
    }
}

/// Whether a paragraph tells of a change. One that gives the release's status or points to a section does not.
fn is_statement(line: &Line) -> bool {
    let points_within = || line.text.len() < LONGEST_POINTER && line.links().any(|(url, _)| url.starts_with('#'));
    line.own_words() > 3
        && !is_pointer(&line.text)
        && !points_within()
        && !says_yanked(&line.text)
        && !says_unreleased(&line.text)
}

/// Whether a paragraph ends in a colon, or in a sentence such as "They are listed below."
fn introduces_list(block: &ParsedBlock) -> bool {
    static AHEAD: Words = Words::new("below following follows");
    // "Breaking changes are marked below" speaks of only some of the list's items.
    static SOME_ITEMS: Words = Words::new("marked flagged highlighted labeled labelled prefixed tagged see section");
    let points_ahead = |(line, _): (&Line, _)| {
        let last_sentence = line.text.trim_end().rsplit(". ").next().unwrap_or_default();
        words(last_sentence).any(|word| AHEAD.has(word)) && !words(last_sentence).any(|word| SOME_ITEMS.has(word))
    };
    block.ends_in_colon() || block.text().is_some_and(points_ahead)
}

/// The scope of a list that `block` leads into. Urgent notes repeat that paragraph, since a checklist shows them alone.
fn scope_after_lead_in(block: &ParsedBlock, scope: &Scope) -> Option<Scope> {
    let (line, _) = block.text().filter(|_| introduces_list(block))?;
    let announced = || action::asked_by(Subject::LeadIn(&line.text)).filter(|_| is_statement(line));
    let inner = Scope { action: scope.action.clone().or_else(announced), ..scope.clone() };
    let context = Some(scope.context_with(&line.plain()));
    Some(if inner.is_urgent() { Scope { context, ..inner } } else { Scope { full_context: context, ..inner } })
}

/// "Full changelog: …" and "See the code changes for any breaking changes" send the reader elsewhere.
fn is_pointer(text: &str) -> bool {
    let start = text[..text.floor_char_boundary(16)].to_lowercase();
    text.len() < LONGEST_POINTER
        && ["full changelog", "full diff", "see ", "compare "].iter().any(|phrase| start.starts_with(phrase))
}
