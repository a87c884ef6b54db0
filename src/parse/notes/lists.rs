//! Which list items are notes, and which only gather notes or say that there are none.

use std::collections::VecDeque;

use super::Reader;
use super::entry::{Content, Entry, Part};
use super::names::{Labels, topic};
use super::scope::Scope;
use crate::model::{Block, Prose, TopicSource, Version};
use crate::parse::markdown::{Line, NodeKind};
use crate::parse::references;
use crate::parse::vocabulary::{Meaning, Purpose, asks_for_action, is_placeholder, word_count};

/// How far past a list its last item's attribution is looked for.
const FARTHEST_FALLOUT: usize = 12;
/// Every note under a parent repeats its text, so a long one is cut short there. The release's page has it whole.
const LONGEST_CONTEXT: usize = 600;

impl Reader<'_> {
    pub(super) fn add_items(&mut self, items: Vec<Entry>, scope: &Scope) {
        self.open_list(None);
        for entry in items {
            if entry.only_line().is_some_and(|line| is_no_note(line, scope)) {
                let prose = self.prose(entry.parts.iter().map(|part| part.node));
                self.open_list(Some(prose));
            } else if let Some(inner) = self.scope_of_children(&entry, scope) {
                self.add_children(entry, &inner);
            } else {
                self.add_note(&entry, scope);
                self.extend_list();
                continue;
            }
            self.open_list(None);
        }
        self.close_list();
    }

    fn add_children(&mut self, parent: Entry, scope: &Scope) {
        let mut own = Vec::new();
        for part in parent.parts {
            let Content::List(children) = part.content else {
                own.push(part.node);
                continue;
            };
            if !own.is_empty() {
                let prose = self.prose(own.drain(..));
                self.open_list(Some(prose));
            }
            self.add_items(children, scope);
        }
        if !own.is_empty() {
            let prose = self.prose(own);
            self.open_list(Some(prose));
        }
    }

    /// If the entry's children are the notes, the scope that it gives them.
    fn scope_of_children(&self, entry: &Entry, scope: &Scope) -> Option<Scope> {
        let count = entry.children().count();
        let Some((line, attribution)) = entry.first_text().filter(|_| count > 0) else {
            return (count > 0 && entry.parts.len() == 1).then(|| scope.clone());
        };
        let text = line.plain();
        let meaning = self.vocabulary.meaning(&text);
        let is_label = word_count(&text) <= 3;
        let has_own = entry.parts.iter().filter_map(Part::text).any(|(_, attribution)| attribution.is_present())
            || (!meaning.is_category && entry.children().any(|child| child.is_attributed() && child.is_only_credit()));
        let attributed = entry.children().filter(|child| child.is_attributed()).count();
        // One attribution after the last of several children is the parent's own, at the end of its text.
        let is_the_parents =
            attributed == 1 && entry.children().last().is_some_and(Entry::is_attributed) && !(is_label && count == 1);
        let is_heading = meaning.is_category && (meaning.kind.is_some() || meaning.action);
        if has_own || !(is_heading || attributed > usize::from(is_the_parents)) || (is_the_parents && !is_label) {
            return None;
        }
        let labels = Labels::of(line, attribution.own_text.clone(), self.vocabulary);
        let action = labels.action || asks_for_action(&text);
        let mut inner = scope.within(if meaning.is_category {
            meaning
        } else {
            Meaning { kind: labels.kind, action, ..Meaning::default() }
        });
        if !meaning.is_category {
            // Alone above its children, a name is as good as a heading.
            match topic(&text, TopicSource::Heading) {
                Some(topic) => inner.topics.push(topic),
                None => inner.topics.extend(labels.topics),
            }
            inner.context = Some(context(scope, &text));
        }
        Some(inner)
    }

    /// Starts a list of notes, or goes on with one that has a parent and no notes yet.
    fn open_list(&mut self, parent: Option<Prose>) {
        self.close_list();
        let is_awaited = matches!(self.blocks.last(), Some(Block::Notes { notes, .. }) if notes.is_empty());
        if parent.is_some() || !is_awaited {
            self.blocks.push(Block::Notes { parent, notes: self.notes.len()..self.notes.len() });
        }
    }

    /// Puts the note just made into the open list, or into a new one.
    pub(super) fn extend_list(&mut self) {
        match self.blocks.last_mut() {
            Some(Block::Notes { notes, .. }) => notes.end = self.notes.len(),
            _ => self.blocks.push(Block::Notes { parent: None, notes: self.notes.len() - 1..self.notes.len() }),
        }
    }

    fn close_list(&mut self) {
        self.blocks.pop_if(|block| matches!(block, Block::Notes { parent: None, notes } if notes.start == notes.end));
    }

    /// Moves into the list's last item the blocks that belong to it, but that lost their indent and fell out.
    pub(super) fn reclaim_fallout<'a>(&self, last: &mut Entry<'a>, following: &mut VecDeque<Part<'a>>) {
        let is_full = |part: &Part| {
            part.text().is_some_and(|(_, attribution)| !attribution.prs.is_empty() && !attribution.authors.is_empty())
        };
        let credited = following
            .iter()
            .take(FARTHEST_FALLOUT)
            .position(Part::is_attributed)
            .filter(|at| !last.is_attributed() && is_full(&following[*at]));
        last.parts.extend(following.drain(..credited.map_or(0, |at| at + 1)));
        let belongs = |part: &mut Part| {
            part.node.kind == NodeKind::Code
                || (part.node.kind == NodeKind::Paragraph && self.markdown.position(part.node.span.start).column > 1)
        };
        while let Some(part) = following.pop_front_if(belongs) {
            last.parts.push(part);
        }
    }
}

/// The scope's context with one more step.
pub fn context(scope: &Scope, text: &str) -> std::sync::Arc<str> {
    let text = text.trim_end_matches([':', '：']);
    let whole = scope.context.as_ref().map_or_else(|| text.to_owned(), |outer| format!("{outer} › {text}"));
    if whole.len() > LONGEST_CONTEXT {
        format!("{}…", &whole[..whole.floor_char_boundary(LONGEST_CONTEXT)]).into()
    } else {
        whole.into()
    }
}

/// "None known", a link to another release, a count of commits, a bare handle, or a welcome to a new contributor.
pub fn is_no_note(line: &Line, scope: &Scope) -> bool {
    let text = line.text.trim();
    is_placeholder(text)
        || (line.links().next().is_some() && Version::parse(text).is_some())
        || (scope.purpose == Purpose::Overview && text.starts_with(|c: char| c.is_ascii_digit()))
        || references::scan_mention(text).is_some_and(|(_, length)| length == text.len())
        || text.contains(" made their first contribution")
}
