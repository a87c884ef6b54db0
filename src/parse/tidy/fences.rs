//! Follows fenced code line by line, so that nothing in it is mended.

use std::borrow::Cow;

use super::{item_text, split_indent, whole_lines};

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
        let mark = ['`', '~'].into_iter().find(|mark| content.starts_with(*mark))?;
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
        if content.trim_end().is_empty() {
            return self.open.is_some();
        }
        // A fence that is never closed ends with the item that it stands in.
        if let Some(open) = self.open.filter(|_| !self.is_in_list || !indent.is_empty()) {
            self.open = self.open.filter(|_| !Fence::of(line, content).is_some_and(|fence| fence.closes(open)));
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
pub fn keep_in_items(text: &str) -> Cow<'_, str> {
    if first_marks(text).is_none() {
        return text.into();
    }
    let mut mended = String::with_capacity(text.len());
    let mut fences = Fences::default();
    let mut lines = whole_lines(text);
    while let Some(line) = lines.next() {
        mended.push_str(line);
        let is_code = fences.is_code(line);
        if let Some(open) = fences.open.filter(|_| !is_code && fences.is_in_list)
            && let Some(count) = count_pasted_lines(open, lines.clone())
        {
            let indent = " ".repeat(open.column);
            lines.by_ref().take(count).for_each(|code| mended.extend([&indent, code]));
            mended.extend([&indent, lines.next().unwrap_or_default().trim_start()]);
            fences.open = None;
        }
    }
    mended.into()
}

/// How many lines stand before the fence's end, if it plainly has one and some of them are at the margin.
fn count_pasted_lines<'a>(open: Fence, lines: impl Iterator<Item = &'a str>) -> Option<usize> {
    let mut lines = lines.take(FARTHEST_END).enumerate();
    let mut leaves_item = false;
    let (count, end, opens_item) = lines.find_map(|(index, line)| {
        let (indent, content) = split_indent(line);
        leaves_item |= indent.is_empty() && !content.trim_end().is_empty();
        let item = item_text(content);
        let fence = Fence::of(line, item.unwrap_or(content)).filter(|fence| fence.marks.starts_with(open.marks))?;
        Some((index, fence, item.is_some()))
    })?;
    // A fence with code right below it opens another block.
    let is_end = lines.next().is_none_or(|(_, next)| next.trim().is_empty() || item_text(next).is_some());
    (leaves_item && is_end && !opens_item && end.closes(open)).then_some(count)
}
