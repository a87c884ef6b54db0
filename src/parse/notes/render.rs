//! Renders headings, prose and notes as HTML and plain text.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::attribution::Attribution;
use super::entry::{BlockContent, Entry};
use crate::model::{Markup, Prose};
use crate::parse::markdown::{Fragment, Line, Located, Markdown, Node, NodeKind, Outgoing};

/// A note's content, less what the theme shows beside it.
pub struct RenderedNote {
    pub html: Markup,
    pub text: String,
    pub inline_code: Vec<Range<usize>>,
    pub code_blocks: Vec<Range<usize>>,
    /// Words of the attribution that are neither a link nor a person.
    pub credit: Option<String>,
}

pub fn heading(markdown: &Markdown, node: &Node, outgoing: &mut Outgoing) -> Markup {
    let events = markdown.events_of(node);
    let mut fragment = Fragment::default();
    fragment.push_html(&events[1..events.len() - 1]);
    fragment.finish(markdown, outgoing).0
}

pub fn prose(markdown: &Markdown, nodes: &[Node], outgoing: &mut Outgoing) -> Prose {
    let mut fragment = Fragment::default();
    nodes.iter().for_each(|node| fragment.push(markdown.events_of(node)));
    let (html, text) = fragment.finish(markdown, outgoing);
    let has_own_words = nodes.iter().any(|node| node.kind == NodeKind::Table || markdown.line(node).own_words() > 0);
    Prose { html, text, has_own_words }
}

/// The first paragraph is shown from byte `shown_from`.
pub fn note<'a>(markdown: &'a Markdown, entry: &Entry<'a>, shown_from: usize, outgoing: &mut Outgoing) -> RenderedNote {
    let mut attributions = 0;
    entry.each_text(&mut |_, _, attribution| attributions += usize::from(attribution.is_present()));
    let mut writer =
        NoteWriter { markdown, fragment: Fragment::default(), credit: None, has_one_attribution: attributions == 1 };
    writer.push_entry(entry, Some(shown_from), true);
    let code = writer.fragment.take_code();
    let (html, text) = writer.fragment.finish(markdown, outgoing);
    RenderedNote { html, text, inline_code: code.inline, code_blocks: code.blocks, credit: writer.credit }
}

struct NoteWriter<'a> {
    markdown: &'a Markdown<'a>,
    fragment: Fragment<'a>,
    credit: Option<String>,
    has_one_attribution: bool,
}

/// Where a paragraph stands in its note.
struct Place {
    /// For the note's first paragraph, the byte that it is shown from.
    shown_from: Option<usize>,
    is_nested: bool,
    /// Whether it is all that its item has.
    is_alone: bool,
    ends_note: bool,
}

impl<'a> NoteWriter<'a> {
    /// `shown_from` is given for the note itself, and not for its nested items.
    fn push_entry(&mut self, entry: &Entry<'a>, shown_from: Option<usize>, ends_note: bool) {
        for (index, block) in entry.blocks.iter().enumerate() {
            let events = self.markdown.events_of(&block.node);
            let ends_note = ends_note && index + 1 == entry.blocks.len();
            match &block.content {
                BlockContent::Text(line, attribution) => {
                    let place = Place {
                        shown_from: shown_from.filter(|_| index == 0),
                        is_nested: shown_from.is_none(),
                        is_alone: entry.blocks.len() == 1,
                        ends_note,
                    };
                    self.push_paragraph(line, attribution, &place);
                }
                BlockContent::List(items) => {
                    self.fragment.push(&events[..1]);
                    for (number, item) in items.iter().enumerate() {
                        let events = item.item.as_ref().map_or(events, |node| self.markdown.events_of(node));
                        self.fragment.push(&events[..1]);
                        self.push_entry(item, None, ends_note && number + 1 == items.len());
                        self.fragment.push(&events[events.len() - 1..]);
                    }
                    self.fragment.push(&events[events.len() - 1..]);
                }
                BlockContent::Other => self.fragment.push(events),
            }
        }
    }

    fn push_paragraph(&mut self, line: &Line<'a>, attribution: &Attribution, place: &Place) {
        let own = place.shown_from.unwrap_or(attribution.own_text.start)..attribution.own_text.end;
        let is_only_attribution = own.is_empty() && place.is_alone;
        // A nested "#12 by @ana" is the note's attribution, where "See #12" is part of its text.
        let is_nested_credit = place.is_nested && (line.text.contains('@') || attribution.has_author());
        let own = if is_only_attribution && !is_nested_credit { 0..line.text.len() } else { own };
        // Nested items keep their attributions, which tell which of them is whose.
        let hides_attribution = (!place.is_nested || (self.has_one_attribution && !is_only_attribution))
            && !attribution.is_shown_as_written
            && (place.ends_note || attribution.credit.is_none());
        let opens_note = place.shown_from.is_some();
        let clipped = line.clip(own.clone());
        self.fragment.push_text(&clipped);
        if !hides_attribution {
            let start = if place.is_nested { 0 } else { own.start };
            self.fragment.push_html(bare_if(opens_note, &line.clip(start..line.text.len())));
        } else if !own.is_empty() {
            self.fragment.push_html(bare_if(opens_note, &clipped));
        }
        self.credit = attribution.credit.clone().filter(|_| hides_attribution && !is_only_attribution);
    }
}

/// A note's first paragraph needs no element, so that tight and loose lists give the same notes.
fn bare_if<'e, 'a>(is_first: bool, events: &'e [Located<'a>]) -> &'e [Located<'a>] {
    match events {
        [(Event::Start(Tag::Paragraph), _), inside @ .., _] if is_first => inside,
        _ => events,
    }
}
