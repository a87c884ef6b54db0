//! Changes to a text, which is copied only if there are any. Most files need none.

use std::ops::Range;

pub struct Edits<'a> {
    source: &'a str,
    /// The source up to the byte `done`, with its changes. `None` until the first change.
    edited: Option<String>,
    done: usize,
}

impl<'a> Edits<'a> {
    pub fn of(source: &'a str) -> Self {
        Self { source, edited: None, done: 0 }
    }

    /// The range must lie after all that were replaced before.
    pub fn replace(&mut self, range: Range<usize>, parts: &[&str]) {
        let edited = self.edited.get_or_insert_with(|| String::with_capacity(self.source.len()));
        edited.push_str(&self.source[self.done..range.start]);
        edited.extend(parts.iter().copied());
        self.done = range.end;
    }

    /// `None` if nothing was changed.
    pub fn finish(self) -> Option<String> {
        Some(self.edited? + &self.source[self.done..])
    }
}
