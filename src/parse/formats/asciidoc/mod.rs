//! AsciiDoc as changelogs write it. Markdown needs empty lines where AsciiDoc has none, so each line that is written
//! remembers the one that it came from.

mod inline;
mod preprocess;
mod tables;

use std::sync::LazyLock;

use preprocess::{Line, is_delimiter, opens_verbatim, regex};
use regex::Regex;

use super::writer::{Writer, check_depth};
use super::{Adapted, alerts, escape};
use crate::model::{Diagnostic, Result, SourceFile, backticks_around};

static TITLE: LazyLock<Regex> = LazyLock::new(|| regex(r"^(={1,6}|#{1,6})\s+(.+?)(?:\s+=+)?$"));
static ITEM: LazyLock<Regex> = LazyLock::new(|| regex(r"^\s*(\*+|-|•|\.+|[0-9]{1,3}\.|<[0-9.]+>)\s+(.*)$"));
static TERM: LazyLock<Regex> = LazyLock::new(|| regex(r"^\s*(\S.*?)(:{2,4}|;;)(\s.*|)$"));
/// `[source,sh]`, `[#id]` or `[[id]]`, on a line of its own.
static SETTINGS: LazyLock<Regex> = LazyLock::new(|| regex(r#"^\[(\[.*\]|[\w.#%,"][^\]]*|)\]$"#));
static ALERT: LazyLock<Regex> = LazyLock::new(|| regex(r"^(NOTE|TIP|IMPORTANT|WARNING|CAUTION)::?\s+(.*)$"));

pub fn to_markdown(file: &SourceFile, warnings: &mut Vec<Diagnostic>) -> Result<Adapted<'static>> {
    let lines = preprocess::published_lines(file, warnings)?;
    let mut reader = Reader { path: &file.path, writer: Writer::new(&[]), source_lines: vec![], level: 1, depth: 0 };
    reader.blocks(&lines)?;
    Ok(Adapted { text: reader.writer.finish().into(), source_lines: reader.source_lines })
}

struct Reader<'a> {
    path: &'a str,
    writer: Writer,
    source_lines: Vec<u32>,
    /// The heading level of the last title.
    level: usize,
    /// How many blocks and items enclose the line being read.
    depth: usize,
}

/// The first line of a list's item.
struct Item<'a> {
    /// The items of one list have the same. A new marker opens a nested list.
    marker: &'a str,
    term: Option<&'a str>,
    text: &'a str,
}

impl<'a> Item<'a> {
    fn of(line: &'a Line) -> Option<Self> {
        if let Some((_, [marker, text])) = ITEM.captures(&line.text).map(|found| found.extract()) {
            let is_numbered = marker.contains(|c: char| c.is_ascii_digit());
            return Some(Self { marker: if is_numbered { "1." } else { marker }, term: None, text });
        }
        let (_, [term, marker, text]) =
            TERM.captures(&line.text).filter(|_| !ALERT.is_match(&line.text) && !TITLE.is_match(&line.text))?.extract();
        Some(Self { marker, term: Some(term), text: text.trim() })
    }
}

impl Reader<'_> {
    fn blocks(&mut self, mut lines: &[Line]) -> Result<()> {
        // The markers of the open items.
        let mut open: Vec<&str> = Vec::new();
        let mut settings = "";
        // Whether the next block is part of the open item, as it is after a `+`.
        let mut is_attached = false;
        while let [line, rest @ ..] = lines {
            check_depth(self.depth, self.path, line.number)?;
            let mut length = 1;
            if line.text.is_empty() || line.text == "+" {
                is_attached = !line.text.is_empty();
            } else if SETTINGS.is_match(&line.text) {
                settings = Some(&line.text[1..line.text.len() - 1])
                    .filter(|it| !it.starts_with(['[', '#', '.']))
                    .unwrap_or(settings);
            } else if let Some(item) = Item::of(line).filter(|_| style(settings) != "comment") {
                let heading = item.term.filter(|_| self.depth == open.len() && is_heading(&item, lines));
                let kept = open.iter().position(|marker| *marker == item.marker).unwrap_or(open.len());
                self.close(open.drain(if heading.is_some() { 0 } else { kept }..).count());
                match heading {
                    Some(title) => self.heading(line.number, self.level + 1, title),
                    None => {
                        open.push(item.marker);
                        length = self.item(&item, line.number, rest);
                    }
                }
                (settings, is_attached) = ("", true);
            } else {
                if TITLE.is_match(&line.text) || !(is_attached || line.text.starts_with([' ', '\t'])) {
                    self.close(open.drain(..).count());
                }
                self.empty_line(line.number);
                match line.text.strip_prefix('.').filter(|title| !title.is_empty() && !title.starts_with(['.', ' '])) {
                    Some(_) if style(settings) == "comment" => {}
                    // A block that folds away behind its title tells of one change.
                    Some(title)
                        if self.depth == 0 && rest.first().is_some_and(|next| next.text.contains("%collapsible")) =>
                    {
                        self.heading(line.number, self.level + 1, title)
                    }
                    Some(title) => self.line(line.number, &format!("**{}**", inline::convert(title))),
                    None => length = self.block(std::mem::take(&mut settings), lines)?,
                }
            }
            lines = &lines[length..];
        }
        self.close(open.len());
        Ok(())
    }

    /// Opens an item and writes its own text. Like `block`, it tells how many lines it used.
    fn item(&mut self, item: &Item, number: usize, mut below: &[Line]) -> usize {
        self.depth += 1;
        self.writer.open_item(if item.marker.ends_with('.') { "#." } else { "-" });
        // A term's description may stand further down.
        let gap = below.iter().take_while(|line| item.text.is_empty() && line.text.is_empty()).count();
        let gap = if below.get(gap).is_some_and(is_text) { gap } else { 0 };
        below = &below[gap..];
        let first = item.term.map_or(item.text.to_owned(), |term| format!("{term}: {}", item.text));
        1 + gap + self.paragraph(number, &first, below)
    }

    fn block(&mut self, settings: &str, lines: &[Line]) -> Result<usize> {
        let (Line { number, text, .. }, below) = (&lines[0], &lines[1..]);
        let (style, language) =
            (style(settings), settings.split(',').nth(1).filter(|it| !it.contains('=')).unwrap_or(""));
        if let Some((_, [marks, title])) = TITLE.captures(text).map(|found| found.extract()) {
            self.level = marks.len();
            self.heading(*number, marks.len(), title);
            return Ok(1);
        }
        if matches!(text.as_str(), "'''" | "---" | "***" | "<<<") {
            self.line(*number, "***");
            return Ok(1);
        }
        if style == "comment" {
            let is_delimited = opens_verbatim(text) || opens_container(text);
            return Ok(if is_delimited {
                extent(lines).1
            } else {
                lines.iter().take_while(|line| !line.text.is_empty()).count()
            });
        }
        let (inside, length) = extent(lines);
        let alert = ALERT.captures(text).map(|found| found.extract::<2>().1);
        if is_delimiter(text, "+") || style == "pass" {
            inside
                .iter()
                .filter(|line| !line.text.is_empty())
                .for_each(|line| self.line(line.number, line.text.trim_start()));
        } else if opens_verbatim(text)
            || matches!(style, "source" | "listing" | "literal")
            || text.starts_with([' ', '\t'])
        {
            self.code(text.strip_prefix("```").unwrap_or(language), inside);
        } else if is_table_border(text) {
            self.table(settings, inside);
        } else {
            let marker = alerts::marker(alert.map_or(style, |[name, _]| name))
                .filter(|_| alert.is_some() || !style.contains(char::is_lowercase));
            let is_quoted = marker.is_some() || is_delimiter(text, "_*") || style == "quote";
            if is_quoted {
                self.writer.open_quote();
            }
            marker.inspect(|marker| self.line(*number, marker));
            self.depth += 1;
            match opens_container(text) {
                true => self.blocks(inside)?,
                false => _ = self.paragraph(*number, alert.map_or(text, |[_, text]| text), below),
            }
            self.depth -= 1;
            if is_quoted {
                self.writer.close();
                self.empty_line(*number);
            }
        }
        Ok(length)
    }

    /// Writes `first` and the lines of text right `below` it, and tells how many those are.
    fn paragraph(&mut self, number: usize, first: &str, below: &[Line]) -> usize {
        let below = &below[..text_length(below)];
        let text = below.iter().fold(first.trim().to_owned(), |text, line| text + "\n" + line.text.trim_start());
        let numbers = [number].into_iter().chain(below.iter().map(|line| line.number));
        for (number, line) in numbers.zip(inline::convert(&text).lines()).filter(|(_, line)| !line.trim().is_empty()) {
            self.line(number, &escape::line_start(line.trim_start()));
        }
        below.len()
    }

    fn heading(&mut self, number: usize, level: usize, title: &str) {
        self.writer.heading(self.source_lines.len(), level, inline::convert(title).trim());
        self.source_lines.push(number as u32 + 1);
    }

    fn code(&mut self, language: &str, lines: &[Line]) {
        let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return };
        let filled = lines.iter().filter(|line| !line.text.is_empty());
        let margin =
            filled.map(|line| line.text.len() - line.text.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0);
        let fence = backticks_around(&lines.iter().flat_map(|line| [&line.text, "\n"]).collect::<String>(), 3);
        self.line(first.number, &[&fence, &*language.trim().replace('`', "")].concat());
        lines.iter().for_each(|line| self.line(line.number, line.text.get(margin..).unwrap_or("")));
        self.line(last.number, &fence);
    }

    fn close(&mut self, items: usize) {
        (0..items).for_each(|_| self.writer.close());
        self.depth -= items;
    }

    fn line(&mut self, number: usize, markdown: &str) {
        self.writer.line(self.source_lines.len(), markdown);
        self.source_lines.push(number as u32 + 1);
    }

    fn empty_line(&mut self, number: usize) {
        self.source_lines.push(number as u32 + 1);
    }
}

/// `source` for `source#id.role,sh`.
fn style(settings: &str) -> &str {
    settings.split([',', '#', '.', '%']).next().unwrap_or_default().trim()
}

/// Whether a term such as `Bug fixes::` has no description, but only a list below it.
fn is_heading(item: &Item, lines: &[Line]) -> bool {
    let has_description = lines[1..].iter().find(|line| !line.text.is_empty()).is_some_and(is_text);
    item.marker == "::" && item.text.is_empty() && !lines[0].text.starts_with(' ') && !has_description
}

fn is_table_border(text: &str) -> bool {
    text.strip_prefix(['|', ',', ':']).is_some_and(|marks| marks.len() > 2 && marks.bytes().all(|mark| mark == b'='))
}

fn opens_container(text: &str) -> bool {
    text == "--" || is_delimiter(text, "=*_") || is_table_border(text)
}

/// The lines that the block at the start holds, and its length with any delimiters.
fn extent(lines: &[Line]) -> (&[Line], usize) {
    let (first, below) = (&lines[0].text, &lines[1..]);
    if opens_verbatim(first) {
        let length = below.iter().take_while(|line| line.is_verbatim).count();
        (&below[..length], 1 + length)
    } else if opens_container(first) {
        let length = below.iter().take_while(|line| line.is_verbatim || line.text != *first).count();
        (&below[..length], lines.len().min(length + 2))
    } else {
        let length = 1 + text_length(below);
        (&lines[..length], length)
    }
}

/// How many lines at the start go on with a paragraph.
fn text_length(lines: &[Line]) -> usize {
    lines.iter().take_while(|line| is_text(line)).count()
}

fn is_text(line: &Line) -> bool {
    let text = line.text.as_str();
    let opens_block = opens_verbatim(text) || opens_container(text) || SETTINGS.is_match(text) || TITLE.is_match(text);
    !matches!(text, "" | "+") && !opens_block && Item::of(line).is_none()
}
