//! reStructuredText as changelogs write it. Where docutils would complain of an indent or a missing blank line,
//! this reads what the author meant.

mod conditions;
mod directives;
mod inline;
mod release_lines;
mod tables;
mod targets;

use inline::Inline;

use super::lines::{self, Line, indented_past, until_blank};
use super::times::without_time;
use super::writer::{Writer, check_depth};
use super::{Adapted, MOST_EXPANSION, expansion_budget};
use crate::model::{Diagnostic, Position, Result, SourceFile};

/// Fields that only tell Sphinx what to do with the file.
const SETTINGS: &[&str] = &["orphan", "tocdepth", "nosearch", "nocomments", "no-search"];

pub fn to_markdown(file: &SourceFile, warnings: &mut Vec<Diagnostic>) -> Result<Adapted<'static>> {
    let mut lines = lines::of(&file.text);
    let mut reader = Reader {
        path: &file.path,
        warnings,
        writer: Writer::new(&lines),
        inline: Inline::new(targets::collect(&lines), expansion_budget(file)),
        adornments: vec![],
        level: 0,
        last_title: 0,
        depth: 0,
        release_items: release_lines::is_used_in(&lines).then(Vec::new),
        release_level: 1,
    };
    reader.blocks(&mut lines)?;
    let markdown = reader.writer.finish();
    let Some(items) = reader.release_items.filter(|items| !items.is_empty()) else {
        return Ok(Adapted::line_by_line(markdown));
    };
    let budget = expansion_budget(file);
    release_lines::arranged(&markdown, &items, reader.release_level, budget).map(Adapted::rearranged).ok_or_else(|| {
        let message =
            format!("the release lines repeat their changes to more than {MOST_EXPANSION} times the size of this file");
        Diagnostic::new(message, "move older releases to another file").at(Position::line(&file.path, 1))
    })
}

struct Reader<'a> {
    path: &'a str,
    warnings: &'a mut Vec<Diagnostic>,
    writer: Writer,
    inline: Inline,
    /// The styles of title in the order of their first use: the character, and whether it stands above too.
    adornments: Vec<(char, bool)>,
    /// The heading level of the last title.
    level: usize,
    /// The number of its line.
    last_title: usize,
    /// How many blocks enclose the one being read, counting the file itself.
    depth: usize,
    /// In a file for the `releases` extension, the items of its list so far.
    release_items: Option<Vec<release_lines::Item>>,
    /// The heading level that its releases get.
    release_level: usize,
}

/// Each method for a kind of block takes the lines from the block's first on, and tells how many it used.
impl Reader<'_> {
    fn blocks(&mut self, lines: &mut [Line]) -> Result<()> {
        self.depth += 1;
        let mut margin = usize::MAX;
        let mut follows_title = false;
        let mut at = 0;
        while let Some(&line) = lines.get(at) {
            if line.is_blank() {
                at += 1;
                continue;
            }
            check_depth(self.depth, self.path, line.number)?;
            margin = margin.min(line.indent);
            let rest = &mut lines[at..];
            let title = self.title(rest);
            at += match title {
                Some(length) => length,
                None if line.indent > margin => self.indented(rest, margin, follows_title)?,
                None => self.block(rest)?,
            };
            follows_title = title.is_some();
            if self.inline.is_over_budget() {
                let message =
                    format!("links and substitutions expand to more than {MOST_EXPANSION} times the size of this file");
                let problem = Diagnostic::new(message, "shorten their definitions");
                return Err(problem.at(Position::line(self.path, line.number + 1)));
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn block(&mut self, lines: &mut [Line]) -> Result<usize> {
        let first = lines[0];
        if is_explicit(&first) {
            self.explicit(lines)
        } else if let Some(marker) = first.marker() {
            self.item(lines, marker)
        } else if tables::is_border(&first) {
            Ok(self.table(lines))
        } else if first.rule().is_some() && first.text.len() > 3 {
            self.writer.line(first.number, "***");
            Ok(1)
        } else if first.text.starts_with(">>> ") {
            self.writer.code("pycon", &lines[..until_blank(lines)]);
            Ok(until_blank(lines))
        } else if let Some((name, _)) = field(&first) {
            self.field(lines, name)
        } else if self.depth == 1 && is_term(lines) {
            self.definition(lines)
        } else {
            Ok(self.paragraph(lines))
        }
    }

    fn title(&mut self, lines: &[Line]) -> Option<usize> {
        let overline = lines[0].rule();
        let titled = &lines[usize::from(overline.is_some())..];
        let mark = lines::underline(titled).filter(|mark| overline.is_none_or(|overline| overline == *mark))?;
        // "- Fix a leak" may stand right above the rule that ends a release.
        if titled[0].interrupts_paragraph() && titled[0].text.len() != titled[1].text.len() || is_explicit(&titled[0]) {
            return None;
        }
        let adornment = (mark, overline.is_some());
        if !self.adornments.contains(&adornment) {
            self.adornments.push(adornment);
        }
        self.level = 1 + self.adornments.iter().position(|known| *known == adornment)?;
        self.last_title = titled[0].number;
        self.writer.heading(titled[0].number, self.level, &self.inline.convert(titled[0].text));
        Some(2 + usize::from(overline.is_some()))
    }

    /// An indented block is a quote, unless it is a list, a directive, or the text right below a title.
    fn indented(&mut self, lines: &mut [Line], margin: usize, follows_title: bool) -> Result<usize> {
        let length = indented_past(margin, lines);
        if follows_title || lines[0].marker().is_some() || is_explicit(&lines[0]) {
            self.blocks(&mut lines[..length])?;
        } else {
            self.writer.open_quote();
            self.contents(&mut lines[..length])?;
        }
        Ok(length)
    }

    /// Fills the container that was just opened, and closes it.
    fn contents(&mut self, lines: &mut [Line]) -> Result<()> {
        self.blocks(lines)?;
        self.writer.close();
        Ok(())
    }

    fn item(&mut self, lines: &mut [Line], marker: &str) -> Result<usize> {
        let indent = lines[0].indent;
        // The same bullet one column further in is a typo, not a nested list.
        let is_sibling = |line: &Line| line.indent == indent + 1 && line.marker() == Some(marker);
        let inside = |line: &&Line| line.is_blank() || (line.indent > indent && !is_sibling(line));
        let end = 1 + lines[1..].iter().take_while(inside).count();
        let length = 1 + indented_past(indent, &lines[1..end]);
        lines[0] = lines[0].after(marker.len());
        if self.is_release_item(&lines[0]) {
            self.release_item(&mut lines[..length])?;
        } else {
            self.writer.open_item(marker);
            self.contents(&mut lines[..length])?;
        }
        Ok(length)
    }

    /// A term and its definition make one list item.
    fn definition(&mut self, lines: &mut [Line]) -> Result<usize> {
        let length = 1 + indented_past(lines[0].indent, &lines[1..]);
        self.writer.open_item("-");
        self.writer.paragraph(lines[0].number, &(self.inline.convert(lines[0].text) + "  "));
        self.contents(&mut lines[1..length])?;
        Ok(length)
    }

    /// `:Date: 2024-01-05` becomes the line "Date: 2024-01-05".
    fn field(&mut self, lines: &mut [Line], name: &str) -> Result<usize> {
        let length = 1 + indented_past(lines[0].indent, &lines[1..]);
        if !SETTINGS.contains(&name) {
            let text = &lines[0].text[1..];
            let text = if name.to_lowercase().ends_with("date") { &without_time(text) } else { text };
            self.writer.paragraph(lines[0].number, &(self.inline.convert(text) + "  "));
            self.blocks(&mut lines[1..length])?;
        }
        Ok(length)
    }

    /// A paragraph, and the code block after it if it ends in `::`.
    fn paragraph(&mut self, lines: &mut [Line]) -> usize {
        let ends_before = |at: usize| {
            let (previous, line) = (&lines[at - 1], &lines[at]);
            let is_title = self.depth == 1 && lines::underline(&lines[at..]).is_some();
            let is_literal = previous.text.ends_with("::") && line.indent > previous.indent;
            let is_rule = line.rule().is_some() && line.text.len() > 3;
            line.is_blank() || line.interrupts_paragraph() || is_explicit(line) || is_title || is_literal || is_rule
        };
        let length = (1..lines.len()).find(|at| ends_before(*at)).unwrap_or(lines.len());
        let (own, following) = lines.split_at(length);
        let text = match own[0].text.starts_with("| ") {
            true => lines::joined(own, "\n")[2..].replace("\n| ", "  \n"),
            false => lines::joined(own, "\n"),
        };
        let announcement = text.strip_suffix("::");
        let shown = match announcement {
            Some(before) if before.is_empty() || before.ends_with(char::is_whitespace) => before.trim_end(),
            Some(before) => &text[..=before.len()],
            None => &text,
        };
        self.writer.paragraph(own[0].number, &self.inline.convert(shown));
        let margin = own.iter().map(|line| line.indent).min().unwrap_or(0);
        let literal = announcement.map_or(0, |_| indented_past(margin, following));
        self.writer.code("", &following[..literal]);
        length + literal
    }
}

/// Whether a line starts what docutils calls explicit markup: a directive, comment, target, footnote or substitution.
fn is_explicit(line: &Line) -> bool {
    line.text == ".." || line.text.starts_with(".. ") || line.text.starts_with("..\t") || line.text.starts_with("__ ")
}

/// The name and value in `:name: value`.
fn field<'a>(line: &Line<'a>) -> Option<(&'a str, &'a str)> {
    let rest = line.text.strip_prefix(':')?;
    let (name, value) = rest.split_once(':')?;
    let is_field = !name.is_empty() && !name.contains('`') && (value.is_empty() || value.starts_with([' ', '\t']));
    is_field.then(|| (name, value.trim_start()))
}

/// Whether the first line is a term of a definition list, with indented text right below it that is not a list or code.
fn is_term(lines: &[Line]) -> bool {
    let [term, next, ..] = lines else { return false };
    let is_whole = term.text.matches('`').count() % 2 == 0 && !term.text.ends_with("::");
    is_whole && !next.is_blank() && next.indent > term.indent && next.marker().is_none()
}
