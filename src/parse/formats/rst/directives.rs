//! The blocks that start with two dots: directives, footnotes, and comments, which are private.

use super::conditions::holds_on_web;
use super::inline::{footnote_label, footnote_name};
use super::{Reader, field};
use crate::model::{Diagnostic, Position, Result};
use crate::parse::formats::lines::{self, Line, indented_past};
use crate::parse::formats::{alerts, escape, roles};
use crate::parse::vocabulary::{Vocabulary, Words};

/// These set up Sphinx or the page's navigation, or are notes to the authors themselves.
static UNSHOWN: Words = Words::new(
    "contents toctree currentmodule module index highlight default-role default-domain role meta sectnum title todo \
     tabularcolumns testsetup testcleanup towncrier-draft-entries changelog_imports spelling word-list \
     comment comments fixme xxx ignore todolist",
);
/// These only style their content, which is read as if they were not there.
static WRAPPERS: Words = Words::new("container class rst-class cssclass compound tabs tab-set hlist");
static CODE: Words = Words::new("code code-block sourcecode");
static VERBATIM: Words = Words::new("parsed-literal math doctest testcode testoutput ipython csv-table");
/// These become quotes, so that the lists in them are not read as notes.
static QUOTED: Words = Words::new("list-table topic sidebar epigraph highlights pull-quote");

struct Directive<'l, 'a> {
    name: String,
    /// What follows the `::` on its line.
    argument: Line<'a>,
    options: Vec<(&'a str, String)>,
    body: &'l mut [Line<'a>],
}

impl<'l, 'a> Directive<'l, 'a> {
    fn read(first: Line<'a>, below: &'l mut [Line<'a>]) -> Option<Self> {
        let (name, after) = first.text.split_once("::")?;
        let is_name = name.trim_end().chars().all(roles::is_name_char) && name.starts_with(char::is_alphabetic);
        if !is_name || after.starts_with(|c: char| !c.is_whitespace()) && alerts::marker(name).is_none() {
            return None;
        }
        let mut options: Vec<(&str, String)> = Vec::new();
        let mut length = 0;
        for line in below.iter() {
            match (field(line), options.last_mut()) {
                (Some((name, value)), _) => options.push((name, value.to_owned())),
                (None, Some((_, value))) if line.indent > below[0].indent => value.extend([" ", line.text]),
                _ => break,
            }
            length += 1;
        }
        let argument = first.after(name.len() + 2);
        let name = name.trim_end().rsplit(':').next()?.to_lowercase();
        Some(Self { name, argument, options, body: &mut below[length..] })
    }

    fn option(&self, name: &str) -> &str {
        self.options.iter().find(|(known, _)| *known == name).map_or("", |(_, value)| value)
    }

    fn list(&self, option: &str) -> impl Iterator<Item = &str> {
        self.option(option).split(',').map(str::trim).filter(|value| !value.is_empty())
    }
}

impl Reader<'_> {
    pub(super) fn explicit(&mut self, lines: &mut [Line]) -> Result<usize> {
        // Two dots alone above a blank line only separate two blocks.
        if lines[0].text == ".." && lines.get(1).is_none_or(Line::is_blank) {
            return Ok(1);
        }
        let length = 1 + indented_past(lines[0].indent, &lines[1..]);
        let first = lines[0].after(2);
        if let Some((label, after)) = footnote_label(first.text) {
            self.writer.open_footnote(&footnote_name(label, &mut self.inline.footnotes_defined));
            lines[0] = first.after(first.text.len() - after.len());
            self.contents(&mut lines[..length])?;
        } else if let Some(directive) = Directive::read(first, &mut lines[1..length]) {
            self.directive(directive)?;
        }
        Ok(length)
    }

    fn directive(&mut self, directive: Directive) -> Result<()> {
        let Line { number, text: argument, .. } = directive.argument;
        match directive.name.as_str() {
            name if UNSHOWN.has(name) => {}
            "only" if holds_on_web(argument) => self.blocks(directive.body)?,
            "only" | "ifconfig" => self.skip_conditional(&directive),
            "raw" => self.raw(&directive),
            name if WRAPPERS.has(name) => self.blocks(directive.body)?,
            name if CODE.has(name) => {
                self.writer.paragraph(number, &self.inline.convert(directive.option("caption")));
                self.writer.code(argument, directive.body);
            }
            name if VERBATIM.has(name) => self.writer.code("", directive.body),
            name if QUOTED.has(name) => {
                self.writer.open_quote();
                self.write_with_prefix("", directive)?;
                self.writer.close();
            }
            "changelog" if !directive.option("version").is_empty() => self.changelog(directive)?,
            "change" => self.change(directive)?,
            "image" | "figure" => {
                self.writer
                    .line(number, &format!("!{}", escape::link(&escape::text(directive.option("alt")), argument)));
                self.blocks(directive.body)?;
            }
            "rubric" => self.writer.paragraph(number, &format!("**{}**", self.inline.convert(argument))),
            // Within `only`, it brings in a draft of the next release.
            "include" if self.depth > 1 && argument.contains("draft") => {}
            "include" | "literalinclude" => {
                let problem = Diagnostic::new(
                    format!("`{argument}` is not included here"),
                    "list that file under `content` in changebook.toml, or copy its text",
                );
                self.warnings.push(problem.at(Position::line(self.path, number + 1)));
            }
            "table" => self.write_with_prefix("", directive)?,
            "seealso" => self.write_with_prefix("See also:", directive)?,
            name if let Some(marker) = alerts::marker(name) => self.alert(marker, directive)?,
            name if let Some(prefix) = alerts::version_lead(name) => {
                let version = argument.split(' ').next().unwrap_or_default();
                let prefix = format!("*{}.*", format!("{prefix} {}", escape::text(version)).trim_end());
                self.write_with_prefix(
                    &prefix,
                    Directive { argument: directive.argument.after(version.len()), ..directive },
                )?;
            }
            name => {
                let options = directive.options.iter().map(|(name, value)| format!(" {name}: {value};"));
                let prefix = escape::text(&format!("{name}:{}", options.collect::<String>()));
                self.write_with_prefix(&prefix, directive)?;
            }
        }
        Ok(())
    }

    /// Leaves out what is meant for some builds only. It warns only of lost text, and not of a body that is
    /// just another directive, such as an `include` of draft notes.
    fn skip_conditional(&mut self, Directive { argument, body, .. }: &Directive) {
        if body.iter().find(|line| !line.is_blank()).is_some_and(|line| !super::is_explicit(line)) {
            let problem = Diagnostic::new(
                format!("this text is only for `{}`, so it is not published", argument.text),
                "to publish it, move it out of the directive",
            );
            self.warnings.push(problem.at(Position::line(self.path, argument.number + 1)));
        }
    }

    /// HTML is shown as code, less its comments. Raw text for another format is not meant for a web page.
    fn raw(&mut self, directive: &Directive) {
        if !directive.argument.text.to_lowercase().contains("html") {
            return;
        }
        let source = lines::joined(directive.body, "\n");
        let (mut public, mut rest) = (String::new(), source.as_str());
        while let Some((before, inside)) = rest.split_once("<!--") {
            let (comment, after) = inside.split_once("-->").unwrap_or((inside, ""));
            public.push_str(before);
            public.extend(comment.matches('\n'));
            rest = after;
        }
        public.push_str(rest);
        let shown =
            directive.body.iter().zip(public.split('\n')).map(|(line, text)| Line { text: text.trim(), ..*line });
        self.writer.code("", &shown.collect::<Vec<_>>());
    }

    /// Writes `prefix`, the argument and the content. The argument may be the start of the content's first paragraph.
    fn write_with_prefix(&mut self, prefix: &str, directive: Directive) -> Result<()> {
        let mut lines = vec![directive.argument];
        lines.extend_from_slice(directive.body);
        if lines[0].is_blank() {
            self.writer.paragraph(lines[0].number, prefix);
        } else if !prefix.is_empty() {
            self.writer.prefix_next_line(prefix);
        }
        lines[0].indent = lines[1..].iter().find(|line| !line.is_blank()).map_or(0, |line| line.indent);
        self.blocks(&mut lines)?;
        self.writer.prefix_next_line("");
        Ok(())
    }

    /// An alert's marker needs a line to itself. Where there is none, its name opens the text.
    fn alert(&mut self, marker: &str, directive: Directive) -> Result<()> {
        let Line { number, text, .. } = directive.argument;
        let room = if text.is_empty() { Some(number) } else { self.writer.free_line_above(number) };
        self.writer.open_quote();
        let mut prefix = String::new();
        match room {
            Some(number) => self.writer.line(number, marker),
            None => prefix = alerts::label(marker),
        }
        self.write_with_prefix(&prefix, directive)?;
        self.writer.close();
        Ok(())
    }

    /// A release, for the Sphinx extension `changelog`. It calls one with no date unreleased.
    fn changelog(&mut self, directive: Directive) -> Result<()> {
        let date = Some(directive.option("released")).filter(|date| !date.is_empty()).unwrap_or("unreleased");
        let title = escape::text(&format!("{} ({date})", directive.option("version")));
        self.writer.heading(directive.argument.number, self.level + 1, &title);
        self.blocks(directive.body)
    }

    /// One note of such a release: `#12: [bug] [sqlite] text`.
    fn change(&mut self, directive: Directive) -> Result<()> {
        let numbers = directive.list("tickets").chain(directive.list("pullreq"));
        let numbers: Vec<String> = numbers.map(|number| roles::to_markdown("ticket", number)).collect();
        let mut prefix = if numbers.is_empty() { String::new() } else { numbers.join(", ") + ": " };
        let (kinds, topics): (Vec<&str>, Vec<&str>) =
            directive.list("tags").partition(|tag| Vocabulary::default().meaning(tag).kind.is_some());
        let topics = topics.join(", ");
        for tag in kinds.into_iter().chain([topics.as_str()]).filter(|tag| !tag.is_empty()) {
            prefix += &format!("[{}] ", escape::text(tag));
        }
        self.writer.open_item("-");
        let first = directive.body.iter().find(|line| !line.is_blank());
        match first.filter(|line| line.marker().is_none() && !super::is_explicit(line)) {
            Some(_) => self.writer.prefix_next_line(prefix.trim_end()),
            None => self.writer.paragraph(directive.argument.number, prefix.trim_end()),
        }
        self.write_with_prefix("", directive)?;
        self.writer.close();
        Ok(())
    }
}
