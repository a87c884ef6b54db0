//! Follows fenced code line by line, so that nothing in it is mended.

use super::edits::Edits;
use super::{is_blank, item_text, split_indent};
use crate::parse::markdown::whole_lines;

/// How many lines below a fence its end is looked for.
const FARTHEST_END: usize = 200;

#[derive(Default)]
pub struct Fences<'a> {
    open: Option<Fence<'a>>,
    is_in_list: bool,
}

#[derive(Clone, Copy)]
struct Fence<'a> {
    /// The backticks or tildes.
    marks: &'a str,
    /// What follows them, such as a language.
    info: &'a str,
    column: usize,
}

impl<'a> Fence<'a> {
    /// `content` is the end of `line`, past its indent and bullet.
    fn of(line: &str, content: &'a str) -> Option<Self> {
        let mark = content.chars().next().filter(|first| matches!(first, '`' | '~'))?;
        let (marks, info) = content.split_at(content.len() - content.trim_start_matches(mark).len());
        let column = line[..line.len() - content.len()].chars().map(|c| if c == '\t' { 4 } else { 1 }).sum();
        (marks.len() >= 3 && !info.contains('`')).then_some(Self { marks, info: info.trim(), column })
    }

    fn closes(self, open: Self) -> bool {
        self.marks.starts_with(open.marks) && self.info.is_empty() && self.column < open.column + 4
    }
}

impl<'a> Fences<'a> {
    /// Takes the next line, and tells whether a fence above it holds it.
    pub fn is_code(&mut self, line: &'a str) -> bool {
        let (indent, content) = split_indent(line);
        if is_blank(content) {
            return self.open.is_some();
        }
        // A fence that is never closed ends with the item that it stands in.
        if let Some(open) = self.open.filter(|_| !self.is_in_list || !indent.is_empty()) {
            if Fence::of(line, content).is_some_and(|fence| fence.closes(open)) {
                self.open = None;
            }
            return true;
        }
        let item = item_text(content);
        self.is_in_list = item.is_some() || (self.is_in_list && !matches!(indent, "" | " "));
        self.open = Fence::of(line, item.unwrap_or(content)).filter(|fence| self.is_in_list || fence.column < 4);
        false
    }
}

/// The offset above which no fence opens.
pub fn first_marks(text: &str) -> Option<usize> {
    ["```", "~~~"].iter().filter_map(|marks| memchr::memmem::find(text.as_bytes(), marks.as_bytes())).min()
}

/// Indents code that was pasted at the margin into the fence of a list item. CommonMark would end the item there,
/// and take a `## 1.0.0` in the code for a heading.
pub fn keep_in_items(text: &str) -> Option<String> {
    first_marks(text)?;
    let mut edits = Edits::of(text);
    let mut fences = Fences::default();
    let mut lines = whole_lines(text);
    while let Some((_, line)) = lines.next() {
        if !fences.is_code(line)
            && fences.is_in_list
            && let Some(open) = fences.open
            && let Some(count) = count_pasted_lines(open, lines.clone().map(|(_, line)| line))
        {
            let indent = " ".repeat(open.column);
            for (start, _) in lines.by_ref().take(count) {
                edits.replace(start..start, &[&indent]);
            }
            if let Some((start, closing)) = lines.next() {
                edits.replace(start..start + closing.len(), &[&indent, closing.trim_start()]);
            }
            fences.open = None;
        }
    }
    edits.finish()
}

/// How many lines stand before the fence's end, if it plainly has one and some of them are at the margin.
fn count_pasted_lines<'a>(open: Fence, lines: impl Iterator<Item = &'a str>) -> Option<usize> {
    let mut lines = lines.take(FARTHEST_END).enumerate();
    let mut leaves_item = false;
    let (count, end, opens_item) = lines.find_map(|(index, line)| {
        let (indent, content) = split_indent(line);
        leaves_item |= indent.is_empty() && !is_blank(content);
        let item = item_text(content);
        let fence = Fence::of(line, item.unwrap_or(content)).filter(|fence| fence.marks.starts_with(open.marks))?;
        Some((index, fence, item.is_some()))
    })?;
    // A fence with code right below it opens another block.
    let is_end = lines.next().is_none_or(|(_, next)| is_blank(next) || item_text(next).is_some());
    (leaves_item && is_end && !opens_item && end.closes(open)).then_some(count)
}
