//! Turns `!!! note` (MkDocs), `:::note` (Docusaurus, VitePress) and ```` ```{note} ```` (MyST) into alerts.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::model::{Diagnostic, Position, Result};
use crate::parse::formats::alerts;
use crate::parse::formats::lines::{self, Line};
use crate::parse::formats::writer::check_depth;
use crate::parse::markdown::ADDED_BREAK;
use crate::parse::releases::title::Title;

/// How far MkDocs has the text of a box indented.
const BODY_INDENT: usize = 4;

/// What a box opens with.
static MARKS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let marks = ["!!! ", "??? ", "???+ ", ":::", "```{"];
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(marks).expect("a few short patterns")
});

pub fn may_be_in(text: &str) -> bool {
    let opens_line = |at: usize| {
        let before = text[..at].trim_end_matches([' ', '\t', '-', '*', '+', '.', '1']);
        before.is_empty() || before.ends_with('\n')
    };
    MARKS.find_iter(text).any(|mark| opens_line(mark.start()))
}

/// The line that opens a box.
struct Opener<'a> {
    /// The colons or backticks that will close it. Empty for a box that ends with its indent.
    fence: &'a str,
    /// `None` for a plain quote.
    marker: Option<&'static str>,
    title: String,
}

impl<'a> Opener<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let indented = ["!!! ", "??? ", "???+ "].iter().find_map(|mark| text.strip_prefix(mark));
        let fence = if indented.is_some() { "" } else { run_of([':', '`'], text)? };
        let rest = indented.unwrap_or(&text[fence.len()..]).trim_start();
        let (name, title) = match rest.strip_prefix('{') {
            Some(braced) => braced.split_once('}')?,
            None if fence.starts_with('`') => return None,
            None => rest.split_at(rest.find([' ', '[', '{']).unwrap_or(rest.len())),
        };
        let title = title.trim();
        if let Some(lead) = alerts::version_lead(name).filter(|_| indented.is_none()) {
            return Some(Self { fence, marker: None, title: format!("{lead} {title}").trim_end().to_owned() });
        }
        let quoted = title.split_once('"').and_then(|(_, rest)| rest.strip_suffix('"'));
        let bracketed = title.strip_prefix('[').and_then(|rest| Some(rest.rsplit_once(']')?.0));
        // MkDocs draws a box of any other name as a note.
        let marker = alerts::marker(name).or(indented.and(quoted).and(alerts::marker("note")))?;
        let title =
            bracketed.or(quoted.filter(|_| indented.is_some() || title.starts_with(['"', '{']))).unwrap_or(title);
        Some(Self { fence, marker: Some(marker), title: title.trim().to_owned() })
    }
}

struct Open<'a> {
    fence: &'a str,
    line: Line<'a>,
}

impl Open<'_> {
    /// The column at which its text starts.
    fn margin(&self) -> usize {
        self.line.indent + if self.fence.is_empty() { BODY_INDENT } else { 0 }
    }
}

struct Rewriter<'a> {
    written: Vec<String>,
    open: Vec<Open<'a>>,
    /// The fence of the code block that the last line stood in, and its indent.
    code: Option<(&'a str, usize)>,
}

pub fn to_alerts(text: &str, path: &str, warnings: &mut Vec<Diagnostic>) -> Result<String> {
    let lines = lines::of(text);
    let mut rewriter = Rewriter { written: Vec::with_capacity(lines.len()), open: vec![], code: None };
    let mut unclosed = |open: Open| {
        if !open.fence.is_empty() {
            let problem =
                Diagnostic::new("this box is never closed", format!("close it with a line of {}", open.fence));
            warnings.push(problem.at(Position::line(path, open.line.number + 1)));
        }
    };
    let mut is_in_list = false;
    for (line, source) in lines.iter().zip(text.lines()) {
        rewriter.leave(line).into_iter().for_each(&mut unclosed);
        if !line.is_blank() && line.indent < BODY_INDENT {
            is_in_list = line.marker().is_some() || (is_in_list && line.indent > 0);
        }
        let content = line.after(line.marker().map_or(0, str::len));
        let is_code =
            rewriter.code.is_some() || (line.indent >= BODY_INDENT && !is_in_list && rewriter.open.is_empty());
        if is_code {
            rewriter.code.take_if(|(fence, _)| closes(fence, line));
            rewriter.copy(line, source);
        } else if rewriter.open.pop_if(|open| closes(open.fence, line)).is_some() {
            rewriter.written.push(rewriter.margin(0));
        } else if let Some(opener) = Opener::read(content.text) {
            check_depth(rewriter.open.len(), path, line.number)?;
            rewriter.start(opener, line, content);
        } else {
            let fence = run_of(['`', '~'], content.text).filter(|fence| !content.text[fence.len()..].contains('`'));
            rewriter.code = fence.map(|fence| (fence, content.indent));
            let names = ["{code-block}", "{code}", "{sourcecode}"];
            match fence.and_then(|_| names.iter().find(|name| source.contains(**name))) {
                Some(name) => rewriter.copy(line, &source.replace(name, "")),
                None => rewriter.copy(line, source),
            }
        }
    }
    rewriter.open.into_iter().for_each(unclosed);
    Ok(rewriter.written.join("\n") + "\n")
}

impl<'a> Rewriter<'a> {
    /// Ends the boxes that `line` stands outside of. No box holds a release's heading.
    fn leave(&mut self, line: &Line) -> Vec<Open<'a>> {
        if line.is_blank() {
            return vec![];
        }
        self.code.take_if(|(_, indent)| line.indent == 0 && *indent >= 2 && !line.text.starts_with(['`', '~']));
        let is_release = |open: &Open| {
            let heading =
                line.text.strip_prefix('#').filter(|_| self.code.is_none() && line.indent <= open.line.indent);
            heading.is_some_and(|heading| Title::read(heading, 2).is_some_and(|title| title.name.is_none()))
        };
        let kept = self.open.iter().take_while(|open| line.indent >= open.margin() && !is_release(open)).count();
        let left = self.open.split_off(kept);
        if !left.is_empty() {
            self.code = None;
            // The blank line above is no part of the box, and keeps the text below out of it.
            let margin = self.margin(0);
            let blanks = self.written.iter_mut().rev().take_while(|above| above.trim_matches([' ', '>']).is_empty());
            blanks.for_each(|above| above.clone_from(&margin));
        }
        left
    }

    /// What stands before text at the column `indent`, in the boxes that are open.
    fn margin(&self, indent: usize) -> String {
        let (mut margin, mut column) = (String::new(), 0);
        for open in &self.open {
            margin += &(" ".repeat(open.line.indent.saturating_sub(column)) + "> ");
            column = open.margin();
        }
        margin + &" ".repeat(indent.saturating_sub(column))
    }

    fn copy(&mut self, line: &Line, source: &str) {
        let is_outside = self.open.is_empty();
        self.written.push(if is_outside { source.to_owned() } else { self.margin(line.indent) + source.trim_start() });
    }

    fn start(&mut self, opener: Opener<'a>, line: &Line, content: Line<'a>) {
        let bullet = &line.text[..line.text.len() - content.text.len()];
        let margin = self.margin(line.indent) + bullet + "> ";
        self.open.push(Open { fence: opener.fence, line: content });
        let title = format!("**{}**  ", opener.title);
        match opener.marker {
            None => self.written.push(margin + &title),
            Some(marker) if opener.title.is_empty() => self.written.push(margin + marker),
            Some(marker) => self.written.push([&margin, marker, ADDED_BREAK, &self.margin(0), &title].concat()),
        }
    }
}

/// The three or more of one mark that `text` starts with.
fn run_of(marks: [char; 2], text: &str) -> Option<&str> {
    let mark = text.chars().next().filter(|first| marks.contains(first))?;
    Some(&text[..text.len() - text.trim_start_matches(mark).len()]).filter(|run| run.len() >= 3)
}

fn closes(fence: &str, line: &Line) -> bool {
    !fence.is_empty() && line.text.starts_with(fence) && line.rule().is_some()
}
