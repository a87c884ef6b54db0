//! The parser's events, with what GitHub adds to CommonMark: links for bare URLs, emoji codes and filtered HTML.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::anchors::{Places, footnote_name};
use super::autolinks::{self, UrlEmphasis};
use super::raw_html::HtmlFilter;
use super::{DEEPEST, Located};
use crate::model::Diagnostic;

/// pulldown-cmark resolves reference links until their URLs outweigh the file, or this many bytes in a smaller file.
const SMALLEST_BUDGET: usize = 100_000;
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

/// A limit, and the offset at which the file passes it.
pub enum Refusal {
    TooDeep(usize),
    OverBudget(usize),
}

impl Refusal {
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

pub fn read<'a>(path: &'a str, text: &'a str) -> Result<Parsed<'a>, Refusal> {
    let budget = text.len().max(SMALLEST_BUDGET);
    let parsed = Reader::new(path, text, budget).read(parser(text).into_offset_iter());
    if !matches!(parsed, Err(Refusal::OverBudget(_))) {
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
    /// The text since the last other event. The parser cuts text at each `[` or `*`, and HTML at each line.
    run: Option<(Cow<'a, str>, Range<usize>)>,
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
            run: None,
            depth: 0,
            open_verbatim: 0,
            budget,
            url_emphasis: UrlEmphasis::default(),
            html_filter: HtmlFilter::default(),
        }
    }

    fn read(mut self, events: impl Iterator<Item = Located<'a>>) -> Result<Parsed<'a>, Refusal> {
        for located in events {
            let (event, span) = &located;
            let run_start = self.run.as_ref().map(|(_, run)| run.start);
            if let Some(marks) = self.url_emphasis.marks_as_text(self.source, run_start, event, span)
                && let Some(text) = self.source.get(marks.clone())
            {
                self.extend_run(text.into(), marks);
                continue;
            }
            match located {
                (Event::Text(text) | Event::Html(text), span) => self.extend_run(text.into(), span),
                (Event::InlineHtml(html), span) => {
                    self.end_run();
                    self.push_inline_html(&html, span);
                }
                (Event::Start(Tag::FootnoteDefinition(ref label)), ref span) => {
                    self.prepare_for(&located)?;
                    let anchor = self.parsed.places.mark(&footnote_name(label));
                    self.parsed.events.extend([located.clone(), (Event::InlineHtml(anchor.into()), span.clone())]);
                }
                _ => {
                    self.prepare_for(&located)?;
                    self.parsed.events.push(located);
                }
            }
        }
        self.html_filter.finish(&mut self.parsed.events).map_err(Refusal::TooDeep)?;
        Ok(self.parsed)
    }

    /// All that must happen before an event other than text is pushed.
    fn prepare_for(&mut self, (event, span): &Located) -> Result<(), Refusal> {
        if matches!(event, Event::End(TagEnd::HtmlBlock)) {
            self.end_html_block();
        }
        self.end_run();
        match event {
            Event::Start(tag) => {
                self.depth += 1;
                self.open_verbatim += usize::from(is_verbatim(tag.to_end()));
                if let Tag::CodeBlock(CodeBlockKind::Fenced(_)) = tag {
                    self.parsed.fences.push(span.clone());
                } else if let Some((address, title)) = definition(event) {
                    self.budget = self.budget.saturating_sub(address.len() + title.len());
                }
                if self.depth > DEEPEST {
                    return Err(Refusal::TooDeep(span.start));
                } else if self.budget == 0 {
                    return Err(Refusal::OverBudget(span.start));
                }
            }
            Event::End(tag) => {
                self.depth -= 1;
                self.open_verbatim -= usize::from(is_verbatim(*tag));
                if let TagEnd::Heading(_) = tag {
                    self.take_heading_id();
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn extend_run(&mut self, text: Cow<'a, str>, span: Range<usize>) {
        let Some((run, run_span)) = &mut self.run else { return self.run = Some((text, span)) };
        let is_as_written = |text: &str, span| self.source.get(span).is_some_and(|source| std::ptr::eq(source, text));
        // Pieces that are next to each other in the file need no copy.
        if is_as_written(run, run_span.start..span.start) && is_as_written(&text, span.clone()) {
            *run = Cow::Borrowed(&self.source[run_span.start..span.end]);
        } else {
            run.to_mut().push_str(&text);
        }
        run_span.end = span.end;
    }

    fn end_run(&mut self) {
        let Some((text, span)) = self.run.take() else { return };
        if self.open_verbatim == 0 && autolinks::may_have_url_or_emoji(&text) {
            autolinks::push_linked(&mut self.parsed.events, text, span);
        } else {
            self.parsed.events.push((Event::Text(text.into()), span));
        }
    }

    fn end_html_block(&mut self) {
        let Some((html, span)) = self.run.take() else { return };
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

fn is_verbatim(tag: TagEnd) -> bool {
    matches!(tag, TagEnd::Link | TagEnd::Image | TagEnd::CodeBlock)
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
