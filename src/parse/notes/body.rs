//! Sorts the blocks under one heading into notes and prose.

use std::collections::VecDeque;

use super::Reader;
use super::entry::{Content, Entry, Part};
use super::lists::{context, is_no_note};
use super::scope::Scope;
use crate::model::{Block, Kind, Prose};
use crate::parse::markdown::{Fragment, Line, Node, NodeKind};
use crate::parse::releases::title::read_date_line;
use crate::parse::vocabulary::{Purpose, asks_for_action, is_placeholder, says_unreleased, says_yanked};

const LONGEST_POINTER: usize = 240;

impl Reader<'_> {
    pub(super) fn add_body(&mut self, mut parts: VecDeque<Part>, scope: &Scope) {
        let has_list = parts.iter().any(|part| part.node.kind == NodeKind::List);
        let mut prose: Vec<&Node> = Vec::new();
        let mut lead_in = None;
        while let Some(part) = parts.pop_front() {
            let led = lead_in.take();
            if holds_notes(&part, scope)
                && let Content::List(mut items) = part.content
            {
                self.flush_prose(&mut prose);
                items.last_mut().into_iter().for_each(|last| self.reclaim_fallout(last, &mut parts));
                self.add_items(items, led.as_ref().unwrap_or(scope));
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
                lead_in = part.text().filter(|_| part.ends_in_colon()).and_then(|(line, _)| led_by(line, scope));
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
        let leads_into_notes =
            part.ends_in_colon() && following.front().is_none_or(|next| next.node.kind == NodeKind::List);
        if matches!(scope.purpose, Purpose::Downloads | Purpose::NotNotes)
            || line.own_words() == 0
            || is_pointer(&line.text)
            || read_date_line(&line.text).is_some()
        {
            return None;
        }
        let is_announced = !scope.action && announces_action(line);
        let is_own_note = |part: &Part| part.text().is_some_and(|(_, attribution)| !attribution.prs.is_empty());
        let length = |goes_on: &dyn Fn(&Part) -> bool| following.iter().take_while(|part| goes_on(part)).count();
        let is_detail = |part: &Part| matches!(part.node.kind, NodeKind::Code | NodeKind::Table);
        if is_own_note(part) || (is_announced && (!leads_into_notes || following.is_empty())) {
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

/// What tells of the release's status, or only sends the reader to a section, stays prose.
fn announces_action(line: &Line) -> bool {
    let points_within = || line.text.len() < LONGEST_POINTER && line.links().any(|(url, _)| url.starts_with('#'));
    asks_for_action(&line.text)
        && line.own_words() > 3
        && !is_pointer(&line.text)
        && !points_within()
        && !says_yanked(&line.text)
        && !says_unreleased(&line.text)
}

/// The scope of a list that `line` leads into, where its notes would say too little without that line.
fn led_by(line: &Line, scope: &Scope) -> Option<Scope> {
    let action = scope.action || announces_action(line);
    (action || scope.is_urgent()).then(|| Scope {
        action,
        context: Some(context(scope, &line.plain())),
        ..scope.clone()
    })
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
    text.len() < LONGEST_POINTER
        && ["full changelog", "full diff", "see ", "compare "].iter().any(|phrase| start.starts_with(phrase))
}
