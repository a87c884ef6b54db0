//! Writes markdown blocks on the lines that their source stood on.

use super::escape;
use super::lines::{self, Line};
use crate::model::{Diagnostic, Position, Result, backticks_around};

/// The same limit as the markdown parser's. It is checked here too, so that an adapter's recursion is bounded.
const DEEPEST: usize = 100;
const QUOTE: &str = "> ";

pub fn check_depth(depth: usize, path: &str, number: usize) -> Result<()> {
    if depth <= DEEPEST {
        return Ok(());
    }
    let problem = Diagnostic::new(format!("this is nested more than {DEEPEST} deep"), "flatten these lists or blocks");
    Err(problem.at(Position::line(path, number + 1)))
}

/// A list item, quote or footnote.
struct Container {
    /// What its first line starts with, until that line is written.
    opener: Option<String>,
    /// What its other lines start with.
    margin: String,
}

pub struct Writer {
    markdown: String,
    /// The number of the first line that is not written yet.
    next_line: usize,
    containers: Vec<Container>,
    /// Whether the last line ended a quote. A new quote on the very next line would merge with it.
    follows_quote: bool,
    /// Words that the next line starts with.
    prefix: String,
    /// For each line of the source.
    is_blank: Vec<bool>,
}

impl Writer {
    pub fn new(source: &[Line]) -> Self {
        let is_blank = source.iter().map(Line::is_blank).collect();
        Self {
            markdown: String::new(),
            next_line: 0,
            containers: vec![],
            follows_quote: false,
            prefix: String::new(),
            is_blank,
        }
    }

    pub fn finish(self) -> String {
        self.markdown
    }

    /// `marker` is the source's: any bullet, `2.`, `(2)` or `#.`.
    pub fn open_item(&mut self, marker: &str) {
        let opener = match marker.trim_matches(['(', ')', '.']) {
            "#" => "1. ".to_owned(),
            count if count.parse::<u32>().is_ok() => format!("{count}. "),
            _ => "- ".to_owned(),
        };
        self.containers.push(Container { margin: " ".repeat(opener.len()), opener: Some(opener) });
    }

    pub fn open_quote(&mut self) {
        self.containers.push(Container { opener: Some(QUOTE.into()), margin: QUOTE.into() });
    }

    pub fn open_footnote(&mut self, label: &str) {
        self.containers.push(Container { opener: Some(format!("[^{label}]: ")), margin: " ".repeat(4) });
    }

    pub fn close(&mut self) {
        self.follows_quote |= self.containers.pop().is_some_and(|container| container.margin == QUOTE);
    }

    /// The line above `number`, if it is still unused. An alert needs that for its `[!NOTE]`.
    pub fn free_line_above(&self, number: usize) -> Option<usize> {
        (number > self.next_line + usize::from(self.follows_quote)).then(|| number - 1)
    }

    /// Whether the source has nothing on this line.
    pub fn is_blank(&self, number: usize) -> bool {
        self.is_blank.get(number).is_none_or(|is_blank| *is_blank)
    }

    pub fn prefix_next_line(&mut self, markdown: &str) {
        self.prefix = if markdown.is_empty() { String::new() } else { format!("{markdown} ") };
    }

    /// Writes `markdown` as it is.
    pub fn line(&mut self, number: usize, markdown: &str) {
        if self.next_line < number {
            let begun = self.containers.iter().filter(|container| container.opener.is_none());
            let margin: String = begun.map(|container| container.margin.as_str()).collect();
            self.markdown.push_str(&[margin.trim_end(), "\n"].concat().repeat(number - self.next_line));
        }
        for container in &mut self.containers {
            self.markdown.push_str(container.opener.take().as_ref().unwrap_or(&container.margin));
        }
        self.markdown.extend([&std::mem::take(&mut self.prefix), markdown, "\n"]);
        self.next_line = self.next_line.max(number) + 1;
        self.follows_quote = false;
    }

    /// `markdown` is running text, of one line or several.
    pub fn paragraph(&mut self, number: usize, markdown: &str) {
        for (offset, line) in markdown.lines().map(str::trim_start).filter(|line| !line.is_empty()).enumerate() {
            self.line(number + offset, &escape::line_start(line));
        }
    }

    pub fn heading(&mut self, number: usize, level: usize, markdown: &str) {
        // Without marks to close it, "C #" would lose its own.
        let closing = if markdown.ends_with('#') { " #" } else { "" };
        self.line(number, &format!("{} {markdown}{closing}", "#".repeat(level.min(6))));
    }

    /// Writes a code block. Its fences need the lines above and below. Where those are taken, each line
    /// becomes inline code.
    pub fn code(&mut self, language: &str, lines: &[Line]) {
        let lines = &lines[lines.iter().take_while(|line| line.is_blank()).count()..];
        let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return };
        let filled = lines.iter().filter(|line| !line.is_blank());
        if first.number <= self.next_line || !self.is_blank(last.number + 1) {
            return filled.for_each(|line| self.line(line.number, &(escape::code(line.text) + "  ")));
        }
        let margin = filled.map(|line| line.indent).min().unwrap_or(0);
        let fence = backticks_around(&lines::joined(lines, "\n"), 3);
        self.line(first.number - 1, &[&fence, &*language.replace('`', "")].concat());
        for line in lines {
            self.line(line.number, &(" ".repeat(line.indent.saturating_sub(margin)) + line.text));
        }
        self.line(last.number + 1, &fence);
    }
}
