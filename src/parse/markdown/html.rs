//! Turns events into safe HTML and into plain text.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{BlockQuoteKind, CodeBlockKind, CowStr, Event, Tag, TagEnd};

use super::anchors::footnote_name;
use super::destination::{Destination, without_marks};
use super::pictures::split_scheme;
use super::{Located, Markdown, raw_html, tags};
use crate::model::{LocalLink, Markup, Slot};
use crate::parse::references;

/// What rendered text points at, and what in it can be pointed at.
#[derive(Clone, Default)]
pub struct Outgoing {
    pub links: Vec<LocalLink>,
    pub anchors: Vec<String>,
}

/// Events gathered for one piece of a page.
#[derive(Default)]
pub struct Fragment<'a> {
    events: Vec<Located<'a>>,
    text: String,
    code: CodeRanges,
}

/// The parts of a fragment's plain text that are code.
#[derive(Default)]
pub struct CodeRanges {
    pub inline: Vec<Range<usize>>,
    pub blocks: Vec<Range<usize>>,
}

impl<'a> Fragment<'a> {
    pub fn push(&mut self, events: &[Located<'a>]) {
        self.push_text(events);
        self.push_html(events);
    }

    pub fn push_html(&mut self, events: &[Located<'a>]) {
        self.events.extend_from_slice(events);
    }

    pub fn push_text(&mut self, events: &[Located]) {
        self.text.reserve(
            events
                .iter()
                .map(|(event, _)| if let Event::Text(text) | Event::Code(text) = event { text.len() } else { 1 })
                .sum(),
        );
        let (mut images, mut is_in_code) = (0, false);
        for (event, _) in events {
            let next = |text: &str| self.text.len()..self.text.len() + text.len();
            match event {
                Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
                Event::End(TagEnd::CodeBlock) => is_in_code = false,
                Event::Text(text) if is_in_code => self.code.blocks.push(next(text)),
                Event::Code(text) if images == 0 => self.code.inline.push(next(text)),
                _ => {}
            }
            match event {
                Event::Start(Tag::Image { .. }) => images += 1,
                Event::End(TagEnd::Image) => images -= 1,
                _ if images > 0 => {}
                Event::Text(text) | Event::Code(text) => self.text.push_str(text),
                Event::Html(html) => self.text.push_str(tags::text_of(html).trim()),
                Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::TableCell) => self.text.push(' '),
                Event::InlineHtml(html) if html.starts_with("<br") => self.text.push(' '),
                Event::Start(
                    Tag::Item
                    | Tag::Paragraph
                    | Tag::CodeBlock(_)
                    | Tag::HtmlBlock
                    | Tag::TableRow
                    | Tag::Heading { .. },
                )
                | Event::End(TagEnd::Paragraph | TagEnd::List(_) | TagEnd::Heading(_)) => {
                    self.text.truncate(self.text.trim_end().len());
                    self.text.push('\n');
                }
                _ => {}
            }
        }
    }

    /// Where code stands in the plain text that [`Self::finish`] gives.
    pub fn take_code(&mut self) -> CodeRanges {
        let (skipped, text) = (self.text.len() - self.text.trim_start().len(), self.text.trim());
        let place = |at: usize| text.floor_char_boundary(at.saturating_sub(skipped));
        let mut code = std::mem::take(&mut self.code);
        for range in code.inline.iter_mut().chain(&mut code.blocks) {
            *range = place(range.start)..place(range.end);
        }
        code
    }

    /// The HTML and the plain text.
    pub fn finish(self, markdown: &Markdown, outgoing: &mut Outgoing) -> (Markup, String) {
        let mut writer = Writer { markdown, outgoing, has_raw_html: false, links: vec![], images: 0, code: None };
        let mut html = String::with_capacity(self.text.len() * 5 / 4 + 16);
        pulldown_cmark::html::push_html(
            &mut html,
            self.events.into_iter().filter_map(|(event, span)| writer.rewrite(event, span.start)),
        );
        if writer.has_raw_html {
            html = raw_html::sanitize(&html, markdown.path);
        }
        html.truncate(html.trim_end().len());
        (Markup(html), self.text.trim().to_owned())
    }
}

struct Writer<'w> {
    markdown: &'w Markdown<'w>,
    outgoing: &'w mut Outgoing,
    has_raw_html: bool,
    /// For each open link, whether it leads anywhere and so was written.
    links: Vec<bool>,
    /// How many images are open.
    images: usize,
    /// Inside a code block: whether it is in a slot, to be highlighted.
    code: Option<bool>,
}

impl Writer<'_> {
    fn rewrite<'a>(&mut self, event: Event<'a>, offset: usize) -> Option<Event<'a>> {
        let html = |html: String| Some(Event::InlineHtml(html.into()));
        match event {
            event if self.images > 0 => self.describe_image(event),
            Event::Text(text) => {
                let text = clean(text);
                let linked = (self.code.is_none() && self.links.is_empty()).then(|| references::link_in_text(&text));
                linked.flatten().map_or(Some(Event::Text(text)), html)
            }
            Event::Code(text) => Some(Event::Code(clean(text))),
            Event::Html(ref raw) | Event::InlineHtml(ref raw) => {
                self.note_raw_html(raw, offset);
                Some(event)
            }
            Event::Start(Tag::BlockQuote(Some(kind))) => html(alert_start(kind)),
            Event::Start(Tag::Link { link_type, dest_url, title, .. }) => {
                let url = if link_type == pulldown_cmark::LinkType::Email {
                    format!("mailto:{dest_url}").into()
                } else {
                    dest_url
                };
                let (url, class) = split_scheme(&url);
                let href = self.destination(url, Slot::Link, offset).attribute(Slot::Link);
                self.links.push(href.is_some());
                html(format!("<a href=\"{}\"{}>", escape(&href?), attributes(&title, class)))
            }
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                let (url, class) = split_scheme(&dest_url);
                let source = self.destination(url, Slot::Embed, offset).attribute(Slot::Embed);
                let source = source.map(|source| format!(" src=\"{}\"", escape(&source))).unwrap_or_default();
                self.images = 1;
                html(format!("<img{source}{} loading=\"lazy\" alt=\"", attributes(&title, class)))
            }
            Event::End(TagEnd::Link) => (self.links.pop() == Some(true)).then(|| Event::InlineHtml("</a>".into())),
            Event::Start(Tag::CodeBlock(kind)) => {
                let info = if let CodeBlockKind::Fenced(info) = &kind { &**info } else { "" };
                let language =
                    info.split(|c: char| !c.is_ascii_alphanumeric() && !"+#-_".contains(c)).next().unwrap_or_default();
                self.code = Some(!language.is_empty());
                let slot = Markup::slot(Slot::Code, &format!("{language}\n"));
                html(format!(
                    "<pre><code>{}",
                    if language.is_empty() { "" } else { slot.trim_end_matches(Markup::MARK) }
                ))
            }
            Event::End(TagEnd::CodeBlock) => html(format!(
                "{}</code></pre>\n",
                if self.code.take() == Some(true) { Markup::MARK.to_string() } else { String::new() }
            )),
            Event::FootnoteReference(label) => {
                let target = Markup::slot(Slot::Link, &format!("{}#{}", self.markdown.path, footnote_name(&label)));
                html(format!("<sup><a href=\"{}\">[{}]</a></sup>", escape(&target), escape(&without_marks(&label))))
            }
            Event::Start(Tag::FootnoteDefinition(label)) => {
                html(format!("<div class=\"markdown-footnote\"><sup>[{}]</sup>", escape(&without_marks(&label))))
            }
            Event::End(TagEnd::FootnoteDefinition) => html("</div>\n".into()),
            // A heading inside a note or a quote is no part of the page's outline.
            Event::Start(Tag::Heading { .. }) => html("<p class=\"markdown-title\">".into()),
            Event::End(TagEnd::Heading(_)) => html("</p>\n".into()),
            Event::TaskListMarker(is_done) => html(if is_done { "☑ " } else { "☐ " }.into()),
            other => Some(other),
        }
    }

    /// What stands inside an image goes into its `alt`, so only text is kept.
    fn describe_image<'a>(&mut self, event: Event<'a>) -> Option<Event<'a>> {
        match event {
            Event::Text(text) | Event::Code(text) => {
                return Some(Event::InlineHtml(escape(&clean(text)).into_owned().into()));
            }
            Event::Start(Tag::Image { .. }) => self.images += 1,
            Event::End(TagEnd::Image) => self.images -= 1,
            _ => {}
        }
        (self.images == 0).then(|| Event::InlineHtml("\">".into()))
    }

    fn destination<'u>(&mut self, url: &'u str, slot: Slot, offset: usize) -> Destination<'u> {
        let destination = Destination::of(url, self.markdown.path);
        if let Destination::Local(target) = &destination {
            let position = self.markdown.position(offset);
            self.outgoing.links.push(LocalLink { target: target.clone(), is_embedded: slot == Slot::Embed, position });
        }
        destination
    }

    fn note_raw_html(&mut self, raw: &str, offset: usize) {
        self.outgoing.anchors.extend(self.markdown.names_in(raw));
        self.has_raw_html |= raw.contains('<');
        for tag in tags::tags(raw) {
            for (name, slot) in [("href", Slot::Link), ("src", Slot::Embed)] {
                if let Some(url) = tag.get(name) {
                    self.destination(url, slot, offset);
                }
            }
        }
    }
}

fn alert_start(kind: BlockQuoteKind) -> String {
    let label = match kind {
        BlockQuoteKind::Note => "Note",
        BlockQuoteKind::Tip => "Tip",
        BlockQuoteKind::Important => "Important",
        BlockQuoteKind::Warning => "Warning",
        BlockQuoteKind::Caution => "Caution",
    };
    let (class, word) = (label.to_lowercase(), Markup::slot(Slot::Word, label));
    format!("<blockquote class=\"markdown-alert-{class}\">\n<p class=\"markdown-label\">{word}</p>\n")
}

fn clean(text: CowStr<'_>) -> CowStr<'_> {
    if let Cow::Owned(cleaned) = without_marks(&text) { cleaned.into() } else { text }
}

fn escape(text: &str) -> Cow<'_, str> {
    html_escape::encode_double_quoted_attribute(text)
}

fn attributes(title: &str, class: Option<&str>) -> String {
    let given =
        [("title", title), ("class", class.unwrap_or_default())].into_iter().filter(|(_, value)| !value.is_empty());
    given.map(|(name, value)| format!(" {name}=\"{}\"", escape(&without_marks(value)))).collect()
}
