//! Joins pieces of text into runs. The parser cuts text at each `[` or `*`, and HTML at each line.

use std::ops::Range;
use std::{mem, ptr};

use pulldown_cmark::{CowStr, Event};

use super::Located;

/// The run that is being joined is the last of the events, so that the usual run of one piece is never moved.
pub struct TextRuns<'a> {
    source: &'a str,
    is_open: bool,
    /// The text of the open run, once it differs from the source, as after `&amp;`.
    copy: String,
}

impl<'a> TextRuns<'a> {
    pub fn of(source: &'a str) -> Self {
        Self { source, is_open: false, copy: String::new() }
    }

    /// The offset at which the open run starts.
    #[inline]
    pub fn start(&self, events: &[Located]) -> Option<usize> {
        events.last().filter(|_| self.is_open).map(|(_, span)| span.start)
    }

    #[inline]
    pub fn push(&mut self, events: &mut Vec<Located<'a>>, text: CowStr<'a>, span: Range<usize>) {
        let (true, Some((Event::Text(run), run_span))) = (self.is_open, events.last_mut()) else {
            self.is_open = true;
            return events.push((Event::Text(text), span));
        };
        let joined = run_span.start..span.end;
        // Pieces that are next to each other in the file need no copy.
        if self.copy.is_empty() && self.is_at(run, run_span.start..span.start) && self.is_at(&text, span) {
            *run = self.source[joined.clone()].into();
        } else {
            self.copy.extend([&*mem::replace(run, "".into()), &text]);
        }
        *run_span = joined;
    }

    /// Ends the open run, if there is one. A run that `is_wanted` is taken out of the events and returned.
    #[inline]
    pub fn end(
        &mut self,
        events: &mut Vec<Located<'a>>,
        is_wanted: impl FnOnce(&str) -> bool,
    ) -> Option<(CowStr<'a>, Range<usize>)> {
        let (true, Some((Event::Text(run), _))) = (mem::take(&mut self.is_open), events.last_mut()) else {
            return None;
        };
        if !self.copy.is_empty() {
            *run = mem::take(&mut self.copy).into();
        }
        if !is_wanted(run) {
            return None;
        }
        let text = mem::replace(run, "".into());
        events.pop().map(|(_, span)| (text, span))
    }

    /// Addresses are compared first, since comparing a growing run at each of its pieces would be quadratic.
    fn is_at(&self, text: &str, span: Range<usize>) -> bool {
        self.source.get(span).is_some_and(|written| ptr::eq(written, text) || written == text)
    }
}
