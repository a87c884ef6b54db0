//! A paragraph or heading as one string, with its links, code and emphasis as ranges in it.
//! Rules read the string, and say by a range what to keep.

use std::ops::Range;

use pulldown_cmark::{CowStr, Event, Tag, TagEnd};
use smallvec::SmallVec;

use super::{Located, tags};

pub struct Line<'a> {
    pub text: String,
    /// In the order in which they open.
    pub spans: Vec<Span<'a>>,
    events: &'a [Located<'a>],
}

pub struct Span<'a> {
    pub kind: SpanKind<'a>,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SpanKind<'a> {
    Link(&'a str),
    Code,
    Emphasis,
}

/// An image stands in the line as this, so that its description is not taken for the line's words.
pub const IMAGE: &str = "\u{FFFC}";

impl<'a> Line<'a> {
    pub fn of(events: &'a [Located<'a>]) -> Self {
        let size =
            events.first().zip(events.last()).map_or(0, |(first, last)| last.1.end.saturating_sub(first.1.start));
        let (mut text, mut spans) = (String::with_capacity(size), Vec::<Span>::new());
        // Indexes into `spans`.
        let mut open = SmallVec::<[usize; 4]>::new();
        for (event, piece) in pieces(events) {
            let start = text.len();
            text.push_str(piece);
            let kind = match event {
                Event::Start(Tag::Link { dest_url, .. }) => SpanKind::Link(dest_url),
                Event::Start(Tag::Strong | Tag::Emphasis) => SpanKind::Emphasis,
                Event::Code(_) => SpanKind::Code,
                Event::End(TagEnd::Link | TagEnd::Strong | TagEnd::Emphasis) if let Some(index) = open.pop() => {
                    spans[index].range.end = start;
                    continue;
                }
                Event::Html(html) => {
                    text.push_str(&tags::text_of(html));
                    continue;
                }
                _ => continue,
            };
            if kind != SpanKind::Code {
                open.push(spans.len());
            }
            spans.push(Span { kind, range: start..text.len() });
        }
        Self { text, spans, events }
    }

    /// The text for a reader: on one line, and without the stand-ins for images.
    pub fn plain(&self) -> String {
        let is_plain = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_graphic);
        if self.text.as_bytes().split(|byte| *byte == b' ').all(is_plain) {
            return self.text.clone();
        }
        self.text.replace(IMAGE, "").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn links(&self) -> impl Iterator<Item = (&'a str, Range<usize>)> {
        self.spans.iter().filter_map(|span| match span.kind {
            SpanKind::Link(url) => Some((url, span.range.clone())),
            _ => None,
        })
    }

    /// How many words stand outside of links.
    pub fn own_words(&self) -> usize {
        let count = crate::parse::vocabulary::word_count;
        count(&self.text).saturating_sub(self.links().map(|(_, range)| count(&self.text[range])).sum())
    }

    /// Where the emphasis ends that the line opens with.
    pub fn leading_emphasis(&self) -> Option<usize> {
        let start = self.text.find(char::is_alphanumeric)?;
        let span = self.spans.iter().find(|span| span.kind == SpanKind::Emphasis)?;
        (span.range.start <= start).then_some(span.range.end)
    }

    /// Visits the events for the part `keep` of the text, each with its offset in the file.
    /// Links and emphasis that lie outside that part are left out with their text.
    pub fn clip(&self, keep: Range<usize>, mut visit: impl FnMut(&Event, usize)) {
        let overlaps = |range: &Range<usize>| range.start < keep.end && range.end > keep.start;
        let mut spans = self.spans.iter().filter(|span| span.kind != SpanKind::Code);
        // For each open link, emphasis and image, whether it is kept.
        let mut open = SmallVec::<[bool; 8]>::new();
        let mut range = 0..0;
        for ((event, piece), (_, source)) in pieces(self.events).zip(self.events) {
            range = range.end..range.end + piece.len();
            let is_kept = match event {
                Event::Text(_) if !piece.is_empty() && overlaps(&range) => {
                    let part = &piece[keep.start.saturating_sub(range.start)..keep.end.min(range.end) - range.start];
                    visit(&Event::Text(CowStr::Borrowed(part)), source.start);
                    continue;
                }
                Event::Start(Tag::Link { .. } | Tag::Strong | Tag::Emphasis | Tag::Image { .. }) => {
                    let span = if matches!(event, Event::Start(Tag::Image { .. })) { None } else { spans.next() };
                    let is_kept = overlaps(span.map_or(&range, |span| &span.range));
                    open.push(is_kept);
                    is_kept
                }
                Event::End(TagEnd::Link | TagEnd::Strong | TagEnd::Emphasis | TagEnd::Image) => {
                    open.pop() == Some(true)
                }
                // The description of an image.
                Event::Text(_) if piece.is_empty() => open.last() == Some(&true),
                _ => piece.is_empty() || overlaps(&range),
            };
            if is_kept {
                visit(event, source.start);
            }
        }
    }
}

/// Each event with the text that it adds to the line.
fn pieces<'a>(events: &'a [Located<'a>]) -> impl Iterator<Item = (&'a Event<'a>, &'a str)> {
    let mut images = 0;
    events.iter().map(move |(event, _)| {
        let piece = match event {
            Event::Start(Tag::Image { .. }) => {
                images += 1;
                IMAGE
            }
            Event::End(TagEnd::Image) => {
                images -= 1;
                ""
            }
            _ if images > 0 => "",
            Event::Text(text) | Event::Code(text) => text,
            Event::SoftBreak | Event::HardBreak => "\n",
            _ => "",
        };
        (event, piece)
    })
}
