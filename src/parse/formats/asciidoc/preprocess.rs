//! Decides what is published before any block is read: drops comments, follows conditions and fills in attributes.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use rustc_hash::FxHashMap;

use crate::model::{Diagnostic, Position, Result, SourceFile};
use crate::parse::formats::{MOST_EXPANSION, expansion_budget};

/// As they are set for a web page.
#[rustfmt::skip]
const BUILT_IN: &[(&str, &str)] = &[
    ("backend-html5", ""), ("basebackend-html", ""), ("empty", ""), ("zwsp", ""), ("sp", " "),
    ("nbsp", " "), ("amp", "&"), ("lt", "<"), ("gt", ">"), ("plus", "&#43;"), ("asterisk", "&#42;"), ("cpp", "C&#43;&#43;"),
    ("vbar", "&#124;"), ("startsb", "&#91;"), ("endsb", "&#93;"), ("backtick", "&#96;"), ("apos", "'"), ("quot", "\""),
];
/// The characters that underline a title, by its level.
const UNDERLINES: &str = "=-~^+";

static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| regex(r"^(ifdef|ifndef|ifeval|endif|include)::([^\[]*)\[(.*)\]$"));
static ENTRY: LazyLock<Regex> = LazyLock::new(|| regex(r"^:(!?)(\w[\w-]*)(!?):(?:\s+(.*))?$"));
/// The first branch only steps over literal code, in which a reference is text.
static REFERENCE: LazyLock<Regex> = LazyLock::new(|| regex(r"`\+[^`]*`|(\\?)\{([\w-]+)\}"));

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

pub struct Line {
    /// Counted from 0.
    pub number: usize,
    pub text: String,
    /// Whether it is inside a block of code or of HTML. The line that closes such a block is left out.
    pub is_verbatim: bool,
}

/// Whether the line is four or more of one of these marks.
pub fn is_delimiter(text: &str, marks: &str) -> bool {
    text.len() >= 4 && marks.chars().any(|mark| text.chars().all(|c| c == mark))
}

pub fn opens_verbatim(text: &str) -> bool {
    is_delimiter(text, "-.+") || text.strip_prefix("```").is_some_and(|language| !language.contains('`'))
}

struct Preprocessor<'a> {
    file: &'a SourceFile,
    warnings: &'a mut Vec<Diagnostic>,
    attributes: FxHashMap<String, String>,
    /// The bytes that are left for the values of attributes.
    budget: usize,
    /// How many conditions are open, from the outermost one that fails.
    skipping: usize,
    /// The line of that condition, until it has been reported.
    unreported: Option<usize>,
}

pub fn published_lines(file: &SourceFile, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Line>> {
    let attributes = BUILT_IN.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    let mut state =
        Preprocessor { file, warnings, attributes, budget: expansion_budget(file), skipping: 0, unreported: None };
    let mut lines: Vec<Line> = Vec::new();
    // The line that closes the open block of code, and the number of the one that opened it.
    let mut verbatim: Option<(&str, usize)> = None;
    let mut source = file.text.lines().map(str::trim_end).enumerate();
    while let Some((number, text)) = source.next() {
        if verbatim.is_none() && is_delimiter(text, "/") {
            if !source.any(|(_, closing)| closing == text) {
                state.warn(
                    number,
                    "this comment is never closed, so the rest of the file is not published",
                    "close it with the same line",
                );
            }
            continue;
        }
        let Some(text) = state.after_directive(number, text) else { continue };
        if let Some((closing, _)) = verbatim {
            verbatim = verbatim.filter(|_| text != closing);
            lines.extend(verbatim.map(|_| Line { number, text: text.into(), is_verbatim: true }));
        } else if let Some(entry) = ENTRY.captures(text) {
            let mut value = entry.get(4).map_or("", |value| value.as_str()).to_owned();
            while value.ends_with(" \\") && value.pop().is_some() {
                value.extend(source.next().map(|(_, more)| more.trim_start()));
            }
            let (name, value) = (entry[2].to_lowercase(), state.filled_in(number, &value)?);
            match entry[1].is_empty() && entry[3].is_empty() {
                true => state.attributes.insert(name, value),
                false => state.attributes.remove(&name),
            };
        } else if let Some(level) = underlined_level(&lines, text)
            && let Some(title) = lines.last_mut()
        {
            title.text = format!("{} {}", "=".repeat(level), title.text);
        } else if !text.trim_start().starts_with("//") {
            verbatim = opens_verbatim(text).then(|| (if text.starts_with('`') { "```" } else { text }, number));
            let filled = state.filled_in(number, text)?;
            lines.push(Line { number, text: filled, is_verbatim: false });
        }
    }
    if let Some((_, number)) = verbatim {
        state.warn(number, "this block is never closed", "close it with the same line");
    }
    Ok(lines)
}

/// The level of the title that `text` underlines, in AsciiDoc's older style.
fn underlined_level(before: &[Line], text: &str) -> Option<usize> {
    let (title, above) = before.split_last()?;
    let is_title = above.last().is_none_or(|line| line.text.is_empty() || line.text.starts_with('['))
        && title.text.starts_with(char::is_alphanumeric)
        && !title.is_verbatim;
    let level = UNDERLINES.chars().position(|mark| text.len() > 2 && text.chars().all(|c| c == mark))?;
    (is_title && title.text.chars().count().abs_diff(text.len()) < 2).then_some(level + 1)
}

impl Preprocessor<'_> {
    fn warn(&mut self, number: usize, message: impl Into<String>, hint: &str) {
        self.warnings.push(Diagnostic::new(message, hint).at(Position::line(&self.file.path, number + 1)));
    }

    /// What is left of a line that may be a directive, or may stand under a condition that fails.
    fn after_directive<'t>(&mut self, number: usize, text: &'t str) -> Option<&'t str> {
        let Some((_, [name, target, content])) = DIRECTIVE.captures(text).map(|found| found.extract()) else {
            let is_lost = self.skipping > 0
                && text.contains(char::is_alphanumeric)
                && !text.starts_with([':', '/'])
                && !text.starts_with("toc::");
            if let Some(start) = self.unreported.take_if(|_| is_lost) {
                self.warn(
                    start,
                    "this text is only for some builds, so it is not published",
                    "to publish it, move it out of the condition",
                );
            }
            return Some(text).filter(|_| self.skipping == 0);
        };
        let is_set = |name: &str| self.attributes.contains_key(&name.to_lowercase());
        let are_set = target.split(',').any(|names| names.split('+').all(is_set));
        let holds = self.skipping == 0 && name != "ifeval" && are_set == (name == "ifdef");
        match name {
            "endif" => self.skipping = self.skipping.saturating_sub(1),
            "include" if self.skipping > 0 => {}
            "include" => {
                let hint = "list that file under `content` in changebook.toml, or copy its text";
                self.warn(number, format!("`{target}` is not included here"), hint);
            }
            "ifdef" | "ifndef" if !content.is_empty() => return holds.then_some(content),
            _ if holds => {}
            _ if self.skipping > 0 => self.skipping += 1,
            _ => (self.skipping, self.unreported) = (1, Some(number)),
        }
        None
    }

    /// A name that has no value stays as it is written.
    fn filled_in(&mut self, number: usize, text: &str) -> Result<String> {
        let mut budget = Some(self.budget);
        let filled = REFERENCE.replace_all(text, |found: &Captures| {
            let value = found.get(2).and_then(|name| self.attributes.get(&name.as_str().to_lowercase()));
            budget = budget.and_then(|left| left.checked_sub(value.map_or(0, String::len)));
            match found[0].strip_prefix('\\') {
                Some(escaped) => escaped.to_owned(),
                None => value.filter(|_| budget.is_some()).map_or(&found[0], String::as_str).to_owned(),
            }
        });
        self.budget = budget.ok_or_else(|| {
            let message = format!("attributes expand to more than {MOST_EXPANSION} times the size of this file");
            Diagnostic::new(message, "shorten their values").at(Position::line(&self.file.path, number + 1))
        })?;
        Ok(filled.into_owned())
    }
}
