//! Renders headings, prose and notes as HTML and plain text.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::attribution::Attribution;
use super::entry::{BlockContent, Entry};
use crate::model::{Conclusions, Markup, Prose};
use crate::parse::markdown::{HtmlWriter, Line, Located, Markdown, Node, NodeKind, Outgoing, PlainText, TextWriter};
use crate::parse::releases::title::read_date_line;

/// Renders all the parts of one release or page.
pub struct Renderer<'a> {
    markdown: &'a Markdown<'a>,
    html: HtmlWriter<'a>,
    text: TextWriter,
}

/// A note's content, less what the theme shows beside it.
pub struct RenderedNote {
    pub html: Markup,
    pub plain: PlainText,
    /// Words of the attribution that are neither a link nor a person.
    pub credit: Option<String>,
}

impl<'a> Renderer<'a> {
    pub fn new(markdown: &'a Markdown<'a>) -> Self {
        Self { markdown, html: HtmlWriter::new(markdown), text: TextWriter::default() }
    }

    pub fn outgoing(&mut self) -> &mut Outgoing {
        &mut self.html.outgoing
    }

    pub fn heading(&mut self, node: &Node) -> Markup {
        let events = self.markdown.events_of(node);
        for (event, span) in &events[1..events.len() - 1] {
            self.html.push(event, span.start);
        }
        self.html.finish()
    }

    /// `conclude` is given its plain text and its HTML.
    pub fn prose(&mut self, nodes: &[Node], conclude: impl Fn(&PlainText, &Markup) -> Conclusions) -> Prose {
        for node in nodes {
            self.push(self.markdown.events_of(node));
        }
        // "Released on 5 May 2020" only repeats the release's date.
        let says_something = |line: Line| line.own_words() > 0 && read_date_line(&line.text).is_none();
        let has_own_words =
            nodes.iter().any(|node| node.kind == NodeKind::Table || says_something(self.markdown.line(node)));
        let (html, plain) = (self.html.finish(), self.text.finish());
        Prose { conclusions: conclude(&plain, &html), html, text: plain.text, markdown: String::new(), has_own_words }
    }

    /// The first paragraph is shown from byte `shown_from`.
    pub fn note(&mut self, entry: &Entry, shown_from: usize) -> RenderedNote {
        let mut attributions = 0;
        entry.each_text(&mut |_, _, attribution| attributions += usize::from(attribution.is_present()));
        let mut writer = NoteWriter { renderer: self, credit: None, has_one_attribution: attributions == 1 };
        writer.push_entry(entry, Some(shown_from), true);
        RenderedNote { credit: writer.credit, html: self.html.finish(), plain: self.text.finish() }
    }

    fn push(&mut self, events: &[Located]) {
        for (event, span) in events {
            self.text.push(event);
            self.html.push(event, span.start);
        }
    }
}

struct NoteWriter<'r, 'a> {
    renderer: &'r mut Renderer<'a>,
    credit: Option<String>,
    has_one_attribution: bool,
}

/// Where a paragraph stands in its note.
struct ParagraphPlace {
    /// For the note's first paragraph, the byte that it is shown from.
    shown_from: Option<usize>,
    is_nested: bool,
    /// Whether it is all that its item has.
    is_alone: bool,
    ends_note: bool,
}

impl NoteWriter<'_, '_> {
    /// `shown_from` is given for the note itself, and not for its nested items.
    fn push_entry(&mut self, entry: &Entry, shown_from: Option<usize>, ends_note: bool) {
        let markdown = self.renderer.markdown;
        for (index, block) in entry.blocks.iter().enumerate() {
            let events = markdown.events_of(&block.node);
            let ends_note = ends_note && index + 1 == entry.blocks.len();
            match &block.content {
                BlockContent::Text(line, attribution) => {
                    let place = ParagraphPlace {
                        shown_from: shown_from.filter(|_| index == 0),
                        is_nested: shown_from.is_none(),
                        is_alone: entry.blocks.len() == 1,
                        ends_note,
                    };
                    self.push_paragraph(line, attribution, &place);
                }
                BlockContent::List(items) => {
                    self.renderer.push(&events[..1]);
                    for (number, item) in items.iter().enumerate() {
                        let events = item.item.as_ref().map_or(events, |node| markdown.events_of(node));
                        self.renderer.push(&events[..1]);
                        self.push_entry(item, None, ends_note && number + 1 == items.len());
                        self.renderer.push(&events[events.len() - 1..]);
                    }
                    self.renderer.push(&events[events.len() - 1..]);
                }
                BlockContent::Other => self.renderer.push(events),
            }
        }
    }

    fn push_paragraph(&mut self, line: &Line, attribution: &Attribution, place: &ParagraphPlace) {
        let own = place.shown_from.unwrap_or(attribution.own_text.start)..attribution.own_text.end;
        let is_only_attribution = own.is_empty() && place.is_alone;
        // A nested "#12 by @ana" is the note's attribution, where "See #12" is part of its text.
        let is_nested_credit = place.is_nested && (line.text.contains('@') || attribution.has_author());
        let own = if is_only_attribution && !is_nested_credit { 0..line.text.len() } else { own };
        // Nested items keep their attributions, which tell which of them is whose.
        let hides_attribution = (!place.is_nested || (self.has_one_attribution && !is_only_attribution))
            && !attribution.is_shown_as_written
            && (place.ends_note || attribution.credit.is_none());
        self.credit = attribution.credit.clone().filter(|_| hides_attribution && !is_only_attribution);

        let Renderer { html, text, .. } = &mut *self.renderer;
        // A note's first paragraph needs no element, so that tight and loose lists give the same notes.
        let mut push_html = |event: &Event, offset| match event {
            Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) if place.shown_from.is_some() => {}
            _ => html.push(event, offset),
        };
        let shows_own_text = hides_attribution && !own.is_empty();
        line.clip(own.clone(), |event, offset| {
            text.push(event);
            if shows_own_text {
                push_html(event, offset);
            }
        });
        if !hides_attribution {
            let start = if place.is_nested { 0 } else { own.start };
            line.clip(start..line.text.len(), push_html);
        }
    }
}
