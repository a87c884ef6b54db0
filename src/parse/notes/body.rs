//! Sorts the blocks under one heading into notes and prose.

use std::collections::VecDeque;

use super::Reader;
use super::entry::{Content, Entry, Part};
use super::lists::{context, is_no_note};
use super::scope::Scope;
use crate::model::{Block, Kind, Prose};
use crate::parse::markdown::{Fragment, Node, NodeKind};
use crate::parse::vocabulary::{Purpose, is_announcement, is_placeholder};

impl Reader<'_> {
    pub(super) fn add_body(&mut self, mut parts: VecDeque<Part>, scope: &Scope) {
        let has_list = parts.iter().any(|part| part.node.kind == NodeKind::List);
        let mut prose: Vec<&Node> = Vec::new();
        let mut lead_in = None;
        while let Some(part) = parts.pop_front() {
            let context = lead_in.take();
            if holds_notes(&part, scope)
                && let Content::List(mut items) = part.content
            {
                self.flush_prose(&mut prose);
                items.last_mut().into_iter().for_each(|last| self.reclaim_fallout(last, &mut parts));
                self.add_items(items, &Scope { context: context.or_else(|| scope.context.clone()), ..scope.clone() });
            } else if let Some(rows) =
                (part.node.kind == NodeKind::Table).then(|| self.rows_of_changes(part.node, scope)).flatten()
            {
                self.flush_prose(&mut prose);
                self.add_rows(&rows, scope);
            } else if let Some(length) = self.length_of_prose_note(&part, &parts, scope, has_list) {
                self.flush_prose(&mut prose);
                self.add_note(&Entry::of([part].into_iter().chain(parts.drain(..length))), scope);
                self.extend_list();
            } else {
                lead_in = part
                    .text()
                    .filter(|_| part.ends_in_colon() && scope.is_urgent())
                    .map(|(line, _)| self::context(scope, &line.plain()));
                prose.push(part.node);
            }
        }
        self.flush_prose(&mut prose);
    }

    /// If a note that is no list item starts with `part`, how many of the following parts it takes.
    fn length_of_prose_note(
        &self,
        part: &Part,
        following: &VecDeque<Part>,
        scope: &Scope,
        has_list: bool,
    ) -> Option<usize> {
        let is_read = part.node.kind == NodeKind::Quote || (part.node.kind == NodeKind::Table && scope.is_urgent());
        let quoted = is_read.then(|| self.markdown.line(part.node));
        let line = part.text().map(|(line, _)| line).or(quoted.as_ref()).filter(|line| !is_placeholder(&line.text))?;
        let is_announced = is_announcement(&line.text) && line.own_words() > 3 && !is_pointer(&line.text);
        let leads_into_notes =
            part.ends_in_colon() && following.front().is_none_or(|next| next.node.kind == NodeKind::List);
        if matches!(scope.purpose, Purpose::Downloads | Purpose::NotNotes)
            || line.own_words() == 0
            || is_pointer(&line.text)
        {
            return None;
        }
        let is_own_note = |part: &Part| part.text().is_some_and(|(_, attribution)| !attribution.prs.is_empty());
        let length = |goes_on: &dyn Fn(&Part) -> bool| following.iter().take_while(|part| goes_on(part)).count();
        let is_detail = |part: &Part| matches!(part.node.kind, NodeKind::Code | NodeKind::Table);
        if is_announced && leads_into_notes {
            Some(usize::from(!following.is_empty()))
        } else if is_own_note(part) || is_announced {
            Some(length(&is_detail))
        } else if leads_into_notes {
            None
        } else if scope.is_urgent() || self.takes_all_prose {
            let is_break = |part: &Part| matches!(part.node.kind, NodeKind::List | NodeKind::Rule | NodeKind::Footnote);
            Some(length(&|part| {
                !is_break(part) && !is_own_note(part) && !part.text().is_some_and(|(line, _)| is_pointer(&line.text))
            }))
        } else {
            let names_kind = scope.sure_kind().is_some_and(|kind| kind != Kind::Dependency);
            (names_kind && !has_list).then(|| length(&is_detail))
        }
    }

    fn flush_prose(&mut self, nodes: &mut Vec<&Node>) {
        // A rule before the next heading only parts the file's releases.
        let end = nodes.iter().rposition(|node| node.kind != NodeKind::Rule).map_or(0, |last| last + 1);
        let prose = (end > 0).then(|| self.prose(nodes[..end].iter().copied()));
        self.blocks.extend(prose.filter(|prose| !prose.html.0.is_empty()).map(Block::Prose));
        nodes.clear();
    }

    pub(super) fn add_prose(&mut self, blocks: &[Node]) {
        self.flush_prose(&mut blocks.iter().collect());
    }

    pub(super) fn prose<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) -> Prose {
        let (mut fragment, mut has_own_words) = (Fragment::default(), false);
        for node in nodes {
            fragment.push(self.markdown.events_of(node));
            has_own_words = has_own_words || node.kind == NodeKind::Table || self.markdown.line(node).own_words() > 0;
        }
        let (html, text) = fragment.finish(self.markdown, &mut self.outgoing);
        Prose { html, text, has_own_words }
    }
}

fn holds_notes(part: &Part, scope: &Scope) -> bool {
    let has_notes = part
        .items()
        .iter()
        .any(|item| !item.parts.is_empty() && !item.only_line().is_some_and(|line| is_no_note(line, scope)));
    has_notes && scope.purpose != Purpose::NotNotes && (scope.purpose != Purpose::Downloads || part.is_attributed())
}

/// "Full changelog: …" and "See the code changes for any breaking changes" send the reader elsewhere.
fn is_pointer(text: &str) -> bool {
    let start = text[..text.floor_char_boundary(16)].to_lowercase();
    text.len() < 240
        && ["full changelog", "full diff", "see ", "compare "].iter().any(|phrase| start.starts_with(phrase))
}
