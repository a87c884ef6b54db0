//! Which list items are notes, and which only gather notes or say that there are none.

use std::collections::VecDeque;
use std::mem::take;
use std::rc::Rc;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::raw::RawSection;
use crate::model::{TopicSource, Version};
use crate::parse::markdown::{Markdown, NodeKind};
use crate::parse::notes::entry::{BlockContent, Entry, Input, ParsedBlock};
use crate::parse::notes::labels::Opening;
use crate::parse::notes::scope::{Ancestor, Scope};
use crate::parse::notes::topics::topic;
use crate::parse::references;
use crate::parse::rules::action::{self, Subject};
use crate::parse::rules::clues::{Clues, Label, LabelForm, Origin};
use crate::parse::rules::kind;
use crate::parse::vocabulary::{Meaning, Purpose, is_placeholder, kind_of_verb, word_count};

/// How many blocks past a list its last item's attribution is looked for.
const FARTHEST_ATTRIBUTION: usize = 12;
const LONGEST_VERSION: usize = 40;

/// How GitHub's generated notes welcome a new contributor.
static WELCOME: LazyLock<Finder> = LazyLock::new(|| Finder::new(" made their first contribution"));

/// Whether the block is a list with at least one note.
pub fn holds_notes(block: &ParsedBlock, scope: &Scope) -> bool {
    let has_notes = block.items().iter().any(|item| !item.blocks.is_empty() && !is_no_note(item, scope));
    has_notes && scope.purpose != Purpose::NotNotes && (scope.purpose != Purpose::Downloads || block.is_attributed())
}

pub fn add<'a>(input: Input<'a>, items: Vec<Entry<'a>>, scope: &Rc<Scope>, to: &mut RawSection<'a>) {
    for item in with_signatures_joined(items) {
        if is_no_note(&item, scope) {
            to.push_parent(item.blocks.into_iter().map(|block| block.node).collect());
            to.end_list();
        } else if let Some(inner) = scope_of_children(input, &item, scope) {
            to.end_list();
            add_children(input, item, &Rc::new(inner), to);
            to.end_list();
        } else {
            to.push_note(item, scope);
        }
    }
}

/// An item that only credits someone belongs to the item before it, if that credits nobody.
fn with_signatures_joined(mut items: Vec<Entry>) -> Vec<Entry> {
    items.dedup_by(|item, previous| {
        let belongs = matches!(&item.blocks[..], [only] if only.is_signature())
            && !previous.blocks.is_empty()
            && !previous.is_attributed();
        if belongs {
            previous.blocks.append(&mut item.blocks);
        }
        belongs
    });
    items
}

fn add_children<'a>(input: Input<'a>, parent: Entry<'a>, scope: &Rc<Scope>, to: &mut RawSection<'a>) {
    let mut own = Vec::new();
    for block in parent.blocks {
        let BlockContent::List(children) = block.content else {
            own.push(block.node);
            continue;
        };
        if !own.is_empty() {
            to.push_parent(take(&mut own));
        }
        add(input, children, scope, to);
    }
    if !own.is_empty() {
        to.push_parent(own);
    }
}

/// If the item's children are the notes, the scope that it gives them.
fn scope_of_children(input: Input, item: &Entry, scope: &Scope) -> Option<Scope> {
    item.children().next()?;
    let Some((line, attribution)) = item.first_text() else {
        return (item.blocks.len() == 1).then(|| scope.clone());
    };
    if item.blocks.iter().filter_map(ParsedBlock::text).any(|(_, own)| own.is_present() || own.links_pull()) {
        return None;
    }
    let text = &line.plain();
    let meaning = input.vocabulary.meaning(text);
    if !gathers_notes(item, text, meaning) {
        return None;
    }
    let ancestor = |meaning: Meaning, labels: &[Label]| {
        // A category such as "Non-breaking changes" is all label, and has no sentence to look for phrases in.
        let clues = Clues { text: if meaning.is_category { "" } else { text }, labels, ..Clues::default() };
        Ancestor { origin: Origin::Parent, text, meaning, action: action::asked_by(Subject::Parent(&clues)) }
    };
    if meaning.is_category {
        let mut inner = scope.under(ancestor(meaning, &[Label { form: LabelForm::Leading, text, meaning }]));
        inner.add_heading(text);
        return Some(inner);
    }
    let opening = Opening::of(line, attribution.own_text.clone(), input.vocabulary);
    let kind = kind::of_labels(&opening.labels).map(|(kind, _)| kind);
    let mut inner = scope.under(ancestor(Meaning { kind, ..Meaning::default() }, &opening.labels));
    // An item that is only a name, such as "- Parser", gives its children a topic as a heading would.
    match topic(text, TopicSource::Heading) {
        Some(topic) => inner.topics.push(topic),
        None => inner.topics.extend(opening.topics),
    }
    inner.context = Some(scope.context_with(text));
    Some(inner)
}

/// Whether the children of an item with no attribution in its own text are notes, and not details of it.
fn gathers_notes(item: &Entry, text: &str, meaning: Meaning) -> bool {
    let is_short = word_count(text) <= 3;
    let is_credited_by_child =
        !meaning.is_category && item.children().any(|child| child.is_attributed() && child.is_only_credit());
    let attributed = item.children().filter(|child| child.is_attributed()).count();
    // One attribution after the last of several children is the parent's own, at the end of its text.
    let ends_in_own_attribution = attributed == 1
        && item.children().last().is_some_and(Entry::is_attributed)
        && !(is_short && item.children().count() == 1);
    let is_heading = meaning.is_category && (meaning.kind.is_some() || meaning.action);
    // "3 pull requests merged:" above three lines that each link one.
    let links_pull = |child: &Entry| child.first_text().is_some_and(|(_, attribution)| attribution.links_pull());
    let lists_pulls = attributed == 0 && item.children().count() > 1 && item.children().all(links_pull);
    let is_heading = is_heading || is_label_of_sentences(item, text);
    !is_credited_by_child
        && (is_heading || lists_pulls || attributed > usize::from(ends_in_own_attribution))
        && (is_short || !ends_in_own_attribution)
}

/// Whether the item is a label such as "Packaging:" above several sentences. Above mere names, it is their sentence.
fn is_label_of_sentences(item: &Entry, text: &str) -> bool {
    let is_sentence = |child: &Entry| child.first_text().is_some_and(|(line, _)| line.own_words() > 3);
    let is_label = text.ends_with(':') && word_count(text) <= 2 && kind_of_verb(text).is_none();
    is_label && item.blocks.len() == 2 && item.children().count() > 1 && item.children().all(is_sentence)
}

/// Moves into a list's last item the blocks that belong to it, but that are indented too little to be in the list.
pub fn take_unindented_blocks<'a>(markdown: &Markdown, last: &mut Entry<'a>, after: &mut VecDeque<ParsedBlock<'a>>) {
    let has_pull_and_author = |block: &ParsedBlock| {
        block.text().is_some_and(|(_, attribution)| !attribution.prs.is_empty() && attribution.has_author())
    };
    let its_attribution = after
        .iter()
        .take(FARTHEST_ATTRIBUTION)
        .position(ParsedBlock::is_attributed)
        .filter(|at| !last.is_attributed() && has_pull_and_author(&after[*at]));
    last.blocks.extend(after.drain(..its_attribution.map_or(0, |at| at + 1)));
    let belongs = |block: &mut ParsedBlock| {
        block.node.kind == NodeKind::Code
            || (block.node.kind == NodeKind::Paragraph && markdown.position(block.node.span.start).column > 1)
    };
    while let Some(block) = after.pop_front_if(belongs) {
        last.blocks.push(block);
    }
    // The item may go on after its code, with no blank line, up to the next item.
    if let (Some(code), Some(text), Some(next)) = (last.blocks.last(), after.front(), after.get(1))
        && [code, text, next].map(|it| it.node.kind) == [NodeKind::Code, NodeKind::Paragraph, NodeKind::List]
        && markdown.position(text.node.span.start).line == markdown.position(code.node.span.end - 1).line + 1
        && !text.ends_in_colon()
    {
        last.blocks.extend(after.pop_front());
    }
}

/// "None known", a link to another release, a count of commits, bare thanks, a welcome to a new contributor,
/// or a line of a summary.
fn is_no_note(item: &Entry, scope: &Scope) -> bool {
    let Some((line, attribution)) = item.first_text().filter(|_| item.blocks.len() == 1) else { return false };
    let text = line.text.trim();
    is_placeholder(text)
        || (text.len() <= LONGEST_VERSION && line.links().next().is_some() && Version::parse(text).is_some())
        || (scope.purpose == Purpose::Overview && text.starts_with(|c: char| c.is_ascii_digit()))
        || references::scan_mention(text).is_some_and(|(_, length)| length == text.len())
        || (item.blocks[0].is_signature() && !attribution.has_number())
        || scope
            .repeated_items
            .as_ref()
            .is_some_and(|spans| spans.binary_search_by_key(&item.span().start, |span| span.start).is_ok())
        || WELCOME.find(text.as_bytes()).is_some()
}
