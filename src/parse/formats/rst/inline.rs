//! The markup within a paragraph: literals, emphasis, roles, links, footnotes and substitutions.

use super::targets::Targets;
use crate::parse::formats::spans::{self, ClosingMarks};
use crate::parse::formats::{escape, roles};

/// How deep emphasis and substitutions may hold one another.
const DEEPEST: usize = 4;
const LONGEST_NAME: usize = 100;

pub struct Inline {
    targets: Targets,
    /// The bytes that are left for expansions. `None` once they have run out.
    budget: Option<usize>,
    depth: usize,
    /// Footnotes written `[#]` are matched by their order, so both their citations and their definitions are counted.
    footnotes_cited: usize,
    pub footnotes_defined: usize,
}

/// Markdown, and the length of the source that it stands for.
type Span = (String, usize);

impl Inline {
    pub fn new(targets: Targets, budget: usize) -> Self {
        Self { targets, budget: Some(budget), depth: 0, footnotes_cited: 0, footnotes_defined: 0 }
    }

    pub fn is_over_budget(&self) -> bool {
        self.budget.is_none()
    }

    pub fn convert(&mut self, text: &str) -> String {
        if self.depth == DEEPEST {
            return escape::text(text);
        }
        self.depth += 1;
        let mut closing_marks = ClosingMarks::default();
        let markdown = spans::convert(text, |rest, starts_word| match rest.strip_prefix('\\') {
            Some(escaped) => escaped.chars().next().map(backslashed),
            None if starts_word => self.span(rest, &mut closing_marks),
            None => None,
        });
        self.depth -= 1;
        markdown
    }

    fn span(&mut self, text: &str, closing_marks: &mut ClosingMarks) -> Option<Span> {
        match text.chars().next()? {
            '`' if text.starts_with("``") => {
                closing_marks.enclosed(text, "``").map(|(code, length)| (escape::code(&code), length))
            }
            '`' => self.interpreted(text, closing_marks),
            '*' => {
                let mark = if text.starts_with("**") { "**" } else { "*" };
                let (inside, length) = closing_marks.enclosed(text, mark)?;
                Some(([mark, &self.convert(&inside), mark].concat(), length))
            }
            ':' => {
                let name = leading(text, roles::is_name_char);
                let role = name[1..].strip_suffix(':').filter(|role| role.starts_with(char::is_alphabetic))?;
                let (content, length) = closing_marks.enclosed(&text[name.len()..], "`")?;
                Some((roles::to_markdown(role, content.trim_matches('`')), name.len() + length))
            }
            '|' => self.substitution(text),
            '[' => self.footnote(text),
            _ => self.linked_word(text),
        }
    }

    /// `` `text <address>`_ ``, `` `name`_ ``, or with no `_` the default role, which changelogs use for code.
    fn interpreted(&mut self, text: &str, closing_marks: &mut ClosingMarks) -> Option<Span> {
        let (inside, length) = closing_marks.enclosed(text, "`")?;
        let underscores = leading(&text[length..], |c| c == '_').len().min(2);
        let markdown = match roles::split_title(&inside) {
            _ if underscores == 0 && is_reference(&inside) => roles::to_markdown("obj", &inside),
            _ if underscores == 0 => escape::code(&inside),
            Some((title, target)) => {
                self.targets.define(title, target);
                self.link(escape::text(if title.is_empty() { target } else { title }), Some(target.to_owned()))
            }
            None => {
                let target = self.target(&inside, underscores);
                self.link(escape::text(&inside), target)
            }
        };
        Some((markdown, length + underscores))
    }

    /// `name_`, where the file defines that name. Otherwise it is a word such as `from_`.
    fn linked_word(&mut self, text: &str) -> Option<Span> {
        let word = leading(text, |c| c.is_alphanumeric() || "-_.+".contains(c)).trim_end_matches(['.', '-']);
        let name = word.trim_end_matches('_');
        let underscores = word.len() - name.len();
        if !(1..=2).contains(&underscores) || !name.starts_with(char::is_alphanumeric) || name.contains("__") {
            return None;
        }
        let target = self.target(name, underscores)?;
        Some((self.link(escape::text(name), Some(target)), word.len()))
    }

    /// One underscore after a name asks for the target of that name, and two for the next anonymous one.
    fn target(&mut self, name: &str, underscores: usize) -> Option<String> {
        match underscores {
            1 if !self.is_over_budget() => self.targets.named(name).map(str::to_owned),
            2 => self.targets.anonymous.pop_front(),
            _ => None,
        }
    }

    fn link(&mut self, label: String, target: Option<String>) -> String {
        let address = target.as_deref().and_then(|target| self.targets.address(target));
        let Some(address) = address.filter(|_| self.budget.is_some()) else { return label };
        self.budget = self.budget.and_then(|left| left.checked_sub(address.len()));
        escape::link(&label, address)
    }

    fn substitution(&mut self, text: &str) -> Option<Span> {
        let name = leading(&text[1..], |c| c != '|' && c != '\n');
        let after = text[1 + name.len()..].strip_prefix('|')?;
        let replacement = self.targets.substitution(name)?;
        self.budget = self.budget?.checked_sub(replacement.len());
        let replacement = replacement.to_owned();
        let label = self.convert(&replacement);
        let underscores = leading(after, |c| c == '_').len().min(2);
        let target = self.target(name, underscores);
        Some((self.link(label, target), name.len() + 2 + underscores))
    }

    fn footnote(&mut self, text: &str) -> Option<Span> {
        let (written, _) = footnote_label(text).filter(|(_, after)| after.starts_with('_'))?;
        Some((format!("[^{}]", footnote_name(written, &mut self.footnotes_cited)), written.len() + 3))
    }
}

/// `~a.B` and `!None`, where Sphinx's default role is a name in code.
fn is_reference(text: &str) -> bool {
    text.strip_prefix(['~', '!'])
        .is_some_and(|name| name.starts_with(char::is_alphabetic) && !name.contains([' ', '/']))
}

/// The label in `[1]`, `[#]`, `[#name]` or `[*]`, and what follows it.
pub fn footnote_label(text: &str) -> Option<(&str, &str)> {
    let label = leading(text.strip_prefix('[')?, |c| c.is_alphanumeric() || "#*-_.".contains(c));
    Some((label, text[1 + label.len()..].strip_prefix(']')?)).filter(|_| !label.is_empty())
}

/// The footnote's label in markdown. `[#]` and `[*]` get the next number from `count`.
pub fn footnote_name(label: &str, count: &mut usize) -> String {
    if !matches!(label, "#" | "*") {
        return label.trim_start_matches('#').to_owned();
    }
    *count += 1;
    format!("note-{count}")
}

/// A backslash makes a character plain text, and takes a space away.
fn backslashed(c: char) -> Span {
    let markdown = match c {
        ' ' | '\n' => String::new(),
        c if c.is_ascii_punctuation() => format!("\\{c}"),
        // The author of `C:\temp` or `\n` meant the backslash.
        c => format!("\\\\{c}"),
    };
    (markdown, 1 + c.len_utf8())
}

/// The start of `text` that consists of such characters, up to `LONGEST_NAME` bytes.
fn leading(text: &str, is_part: impl Fn(char) -> bool) -> &str {
    let text = &text[..text.floor_char_boundary(LONGEST_NAME)];
    &text[..text.find(|c| !is_part(c)).unwrap_or(text.len())]
}
