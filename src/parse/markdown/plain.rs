//! Turns events into plain text.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::tags;

/// Writes one piece of a page after another, in the same buffer.
#[derive(Default)]
pub struct TextWriter {
    text: String,
    inline_code: Vec<Range<usize>>,
    code_blocks: Vec<Range<usize>>,
    edges: Vec<(usize, Edge)>,
    open_images: usize,
    is_in_code_block: bool,
}

/// With the parts of it that are code.
#[derive(Default)]
pub struct PlainText {
    pub text: String,
    pub inline_code: Vec<Range<usize>>,
    pub code_blocks: Vec<Range<usize>>,
    /// Where its lists and tables are, in the order of the text.
    pub edges: Vec<(usize, Edge)>,
}

/// The start of a part of a list or a table, or the end of the whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    List,
    Item,
    Table,
    Row,
    Cell,
    End,
}

impl Edge {
    fn of(event: &Event) -> Option<Self> {
        Some(match event {
            Event::Start(Tag::List(_)) => Self::List,
            Event::Start(Tag::Item) => Self::Item,
            Event::Start(Tag::Table(_)) => Self::Table,
            Event::Start(Tag::TableRow) => Self::Row,
            Event::Start(Tag::TableCell) => Self::Cell,
            Event::End(TagEnd::List(_) | TagEnd::Table) => Self::End,
            _ => return None,
        })
    }
}

impl TextWriter {
    pub fn push(&mut self, event: &Event) {
        match event {
            Event::Start(Tag::Image { .. }) => self.open_images += 1,
            Event::End(TagEnd::Image) => self.open_images -= 1,
            _ if self.open_images > 0 => {}
            Event::Text(text) => {
                let range = self.write(text);
                if self.is_in_code_block {
                    self.code_blocks.push(range);
                }
            }
            Event::Code(text) => {
                let range = self.write(text);
                self.inline_code.push(range);
            }
            Event::Html(html) => self.text.push_str(tags::text_of(html).trim()),
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::TableCell) => self.text.push(' '),
            Event::InlineHtml(html) if html.starts_with("<br") => self.text.push(' '),
            Event::Start(Tag::CodeBlock(_)) => {
                self.is_in_code_block = true;
                self.end_line();
            }
            Event::End(TagEnd::CodeBlock) => self.is_in_code_block = false,
            Event::Start(Tag::Item | Tag::Paragraph | Tag::HtmlBlock | Tag::TableRow | Tag::Heading { .. })
            | Event::End(TagEnd::Paragraph | TagEnd::List(_) | TagEnd::Heading(_)) => self.end_line(),
            _ => {}
        }
        self.edges.extend(Edge::of(event).map(|edge| (self.text.len(), edge)));
    }

    /// Takes what was pushed since the last call, without white space at its ends.
    pub fn finish(&mut self) -> PlainText {
        let from_first_word = self.text.trim_start();
        let (skipped, text) = (self.text.len() - from_first_word.len(), from_first_word.trim_end().to_owned());
        let place = |at: usize| text.floor_char_boundary(at.saturating_sub(skipped));
        for range in self.inline_code.iter_mut().chain(&mut self.code_blocks) {
            *range = place(range.start)..place(range.end);
        }
        self.edges.iter_mut().for_each(|(at, _)| *at = place(*at));
        self.text.clear();
        PlainText {
            text,
            inline_code: std::mem::take(&mut self.inline_code),
            code_blocks: std::mem::take(&mut self.code_blocks),
            edges: std::mem::take(&mut self.edges),
        }
    }

    fn write(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }

    fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end().len());
        self.text.push('\n');
    }
}
