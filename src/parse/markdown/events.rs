//! The parser's events, with what GitHub adds to CommonMark: links for bare URLs, emoji codes and filtered HTML.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::anchors::{Places, footnote_name};
use super::autolinks::{self, UrlEmphasis};
use super::raw_html::HtmlFilter;
use super::runs::TextRuns;
use super::{DEEPEST, Located};
use crate::model::Diagnostic;

/// How many times its own size a file's reference links may expand to.
const MOST_EXPANSION: usize = 16;
/// Few files have more events than this allows for, so their list is not copied as it grows.
const BYTES_PER_EVENT: usize = 10;
const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);

/// A file's events, and what was noted on the way so that they need not be searched for it.
pub struct Parsed<'a> {
    pub events: Vec<Located<'a>>,
    pub places: Places<'a>,
    /// The bytes of each fenced block of code.
    pub fences: Vec<Range<usize>>,
}

/// With the offset at which the file passes it.
pub enum PassedLimit {
    TooDeep(usize),
    OverBudget(usize),
}

impl PassedLimit {
    pub fn offset(&self) -> usize {
        let (Self::TooDeep(offset) | Self::OverBudget(offset)) = self;
        *offset
    }

    pub fn diagnostic(&self) -> Diagnostic {
        match self {
            Self::TooDeep(_) => Diagnostic::new(
                format!("this is nested more than {DEEPEST} deep"),
                "flatten these lists, quotes or elements",
            ),
            Self::OverBudget(_) => Diagnostic::new(
                format!("reference links expand to more than {MOST_EXPANSION} times the size of this file"),
                "shorten the link definitions",
            ),
        }
    }
}

pub fn parser(text: &str) -> Parser<'_> {
    Parser::new_ext(text, OPTIONS)
}

pub fn read<'a>(path: &'a str, text: &'a str) -> Result<Parsed<'a>, PassedLimit> {
    // pulldown-cmark resolves reference links only until they have expanded to this many bytes.
    let budget = text.len().max(100_000);
    let parsed = Reader::new(path, text, budget).read(parser(text).into_offset_iter());
    if !matches!(parsed, Err(PassedLimit::OverBudget(_))) {
        return parsed;
    }
    // Spaces at the end make the file larger, and with it the parser's budget.
    let padded = format!("{text}\n{}", " ".repeat(budget * MOST_EXPANSION));
    let events = parser(&padded).into_offset_iter().filter_map(|event| without_padding(event, text.len()));
    Reader::new(path, text, padded.len()).read(events)
}

/// `length` is that of the text before it was padded.
fn without_padding<'a>((event, span): Located, length: usize) -> Option<Located<'a>> {
    let event = match event {
        Event::End(tag) => Event::End(tag),
        _ if span.start > length => return None,
        Event::Text(text) if span.end > length => Event::Text(text.trim_end().to_owned().into()),
        other => other.into_static(),
    };
    Some((event, span.start.min(length)..span.end.min(length)))
}

struct Reader<'a> {
    source: &'a str,
    parsed: Parsed<'a>,
    runs: TextRuns<'a>,
    depth: usize,
    /// How many links, images and code blocks are open. A URL in one of them stays text.
    open_verbatim: usize,
    /// How many more bytes reference links may expand to.
    budget: usize,
    url_emphasis: UrlEmphasis,
    html_filter: HtmlFilter,
}

impl<'a> Reader<'a> {
    fn new(path: &'a str, source: &'a str, budget: usize) -> Self {
        let events = Vec::with_capacity(source.len() / BYTES_PER_EVENT);
        Self {
            source,
            parsed: Parsed { events, places: Places::of(path), fences: Vec::new() },
            runs: TextRuns::of(source),
            depth: 0,
            open_verbatim: 0,
            budget,
            url_emphasis: UrlEmphasis::default(),
            html_filter: HtmlFilter::default(),
        }
    }

    fn read(mut self, events: impl Iterator<Item = Located<'a>>) -> Result<Parsed<'a>, PassedLimit> {
        for (event, span) in events {
            let text_start = self.runs.start(&self.parsed.events);
            if let Some(marks) = self.url_emphasis.marks_as_text(self.source, text_start, &event, &span)
                && let Some(text) = self.source.get(marks.clone())
            {
                self.runs.push(&mut self.parsed.events, text.into(), marks);
                continue;
            }
            match event {
                Event::Text(text) | Event::Html(text) => {
                    self.runs.push(&mut self.parsed.events, text, span);
                    continue;
                }
                Event::End(TagEnd::HtmlBlock) => self.end_html_block(),
                _ => self.end_text(),
            }
            match &event {
                Event::InlineHtml(html) => {
                    self.push_inline_html(html, span);
                    continue;
                }
                Event::Start(Tag::FootnoteDefinition(label)) => {
                    self.open(&event, &span)?;
                    let anchor = Event::InlineHtml(self.parsed.places.mark(&footnote_name(label)).into());
                    self.parsed.events.extend([(event, span.clone()), (anchor, span)]);
                    continue;
                }
                Event::Start(_) => self.open(&event, &span)?,
                Event::End(tag) => self.close(*tag),
                _ => {}
            }
            self.parsed.events.push((event, span));
        }
        self.html_filter.finish(&mut self.parsed.events).map_err(PassedLimit::TooDeep)?;
        Ok(self.parsed)
    }

    fn open(&mut self, start: &Event, span: &Range<usize>) -> Result<(), PassedLimit> {
        self.depth += 1;
        if let Event::Start(tag @ (Tag::Link { .. } | Tag::Image { .. } | Tag::CodeBlock(_))) = start {
            self.open_verbatim += 1;
            let expansion = definition(start).map_or(0, |(address, title)| address.len() + title.len());
            self.budget = self.budget.saturating_sub(expansion);
            if let Tag::CodeBlock(CodeBlockKind::Fenced(_)) = tag {
                self.parsed.fences.push(span.clone());
            }
        }
        if self.depth > DEEPEST {
            Err(PassedLimit::TooDeep(span.start))
        } else if self.budget == 0 {
            Err(PassedLimit::OverBudget(span.start))
        } else {
            Ok(())
        }
    }

    fn close(&mut self, tag: TagEnd) {
        self.depth -= 1;
        match tag {
            TagEnd::Link | TagEnd::Image | TagEnd::CodeBlock => self.open_verbatim -= 1,
            TagEnd::Heading(_) => self.take_heading_id(),
            _ => {}
        }
    }

    fn end_text(&mut self) {
        let needs_links = |text: &str| self.open_verbatim == 0 && autolinks::may_have_url_or_emoji(text);
        if let Some((text, span)) = self.runs.end(&mut self.parsed.events, needs_links) {
            autolinks::push_linked(&mut self.parsed.events, text.into(), span);
        }
    }

    fn end_html_block(&mut self) {
        let Some((html, span)) = self.runs.end(&mut self.parsed.events, |_| true) else { return };
        let kept = self.html_filter.block(&html, &mut self.parsed.places);
        if !kept.trim().is_empty() {
            self.parsed.events.push((Event::Html(kept.into()), span));
        }
    }

    fn push_inline_html(&mut self, html: &str, span: Range<usize>) {
        let event = self.html_filter.inline(html, self.parsed.events.len(), &mut self.parsed.places);
        self.parsed.events.push((event, span));
    }

    /// Turns an id at the end of the last text into an anchor.
    fn take_heading_id(&mut self) {
        let Some((Event::Text(text), span)) = self.parsed.events.last_mut() else { return };
        let Some((title, id)) = split_heading_id(text) else { return };
        let (anchor, span) = (format!("<span id=\"{id}\">"), span.clone());
        *text = title.trim_end().to_owned().into();
        self.push_inline_html(&anchor, span.clone());
        self.push_inline_html("</span>", span);
    }
}

/// The address and title of a link or image that is defined elsewhere in the file.
pub fn definition<'e>(event: &'e Event) -> Option<(&'e str, &'e str)> {
    match event {
        Event::Start(Tag::Link { link_type, dest_url, title, .. } | Tag::Image { link_type, dest_url, title, .. })
            if matches!(link_type, LinkType::Reference | LinkType::Collapsed | LinkType::Shortcut) =>
        {
            Some((dest_url, title))
        }
        _ => None,
    }
}

/// A heading's text, and the `{#id}`, `{ id="id" }` or `[an-id-like-this]` that other site generators allow after it.
fn split_heading_id(text: &str) -> Option<(&str, &str)> {
    let braced = text.strip_suffix('}').and_then(|rest| rest.rsplit_once('{')).and_then(|(title, inside)| {
        let id = inside.trim().strip_prefix('#').or_else(|| inside.trim().strip_prefix("id="))?;
        Some((title, id.trim_matches('"')))
    });
    let bracketed = text
        .strip_suffix(']')
        .and_then(|rest| rest.rsplit_once(" ["))
        .filter(|(_, id)| id.matches('-').count() > 1 && id.starts_with(char::is_lowercase));
    braced.or(bracketed).filter(|(_, id)| id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)))
}
