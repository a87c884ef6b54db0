//! Tells a file's format: by its ending where that says it, and otherwise by the marks in its text.

use super::lines::{self, Line};
use super::plain::{self, ReleaseLine};
use crate::model::SourceFile;
use crate::parse::releases::title::Title;

pub enum Format {
    Markdown,
    Rst,
    Plain(Vec<ReleaseLine>),
    AsciiDoc,
}

pub fn format_of(file: &SourceFile) -> Format {
    let ending = ending_of(file);
    match ending.as_str() {
        "md" | "markdown" | "mdx" => Format::Markdown,
        "adoc" | "asciidoc" => Format::AsciiDoc,
        _ => by_text(&file.text, matches!(ending.as_str(), "rst" | "rest")),
    }
}

/// In lower case.
pub fn ending_of(file: &SourceFile) -> String {
    file.path.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default()
}

fn by_text(text: &str, is_named_rst: bool) -> Format {
    let lines = lines::of(text);
    let count = |has: fn(&Line) -> bool| lines.iter().filter(|line| has(line)).count();
    let (markdown_marks, rst_marks) = (count(has_markdown_mark), count(has_rst_mark));
    let underlined = (0..lines.len()).filter(|at| lines::underline(&lines[*at..]).is_some()).count();
    let hashed_releases = count(is_hashed_release);
    if is_named_rst && hashed_releases <= underlined {
        return Format::Rst;
    }
    let public = plain::without_comments(text);
    let public = lines::of(&public);
    let debian = plain::debian_releases(&public);
    if debian.len() > hashed_releases {
        return Format::Plain(debian);
    }
    let releases = plain::release_lines(&public);
    // A banner or a table has rules too, so it is the releases that must be underlined.
    let underlined_releases = releases.iter().filter(|release| lines::underline(&lines[release.number..]).is_some());
    let are_underlined = 2 * underlined_releases.count() >= releases.len();
    let has_directives = hashed_releases == 0 && count(is_directive) > releases.len() / 2;
    let has_rst_outline = (are_underlined && underlined > hashed_releases) || has_directives;
    if has_rst_outline && rst_marks > markdown_marks {
        return Format::Rst;
    }
    // Underlined headings are markdown's too, so with them a few of its marks are enough.
    let weight = if are_underlined { 10 } else { 2 };
    if markdown_marks * weight >= releases.len() { Format::Markdown } else { Format::Plain(releases) }
}

fn hashed_heading<'a>(line: &Line<'a>) -> Option<&'a str> {
    line.text.strip_prefix('#').filter(|_| line.indent == 0)?.trim_start_matches('#').strip_prefix(' ')
}

fn is_hashed_release(line: &Line) -> bool {
    hashed_heading(line).is_some_and(|heading| Title::read(heading, 2).is_some())
}

fn has_markdown_mark(line: &Line) -> bool {
    let text = line.text;
    let is_fence = text.starts_with("```") && (text.len() == 3 || !text.ends_with('`'));
    let is_link_definition = text.starts_with('[') && text.contains("]: http");
    hashed_heading(line).is_some() || is_fence || is_link_definition || text.contains("](http")
}

fn is_directive(line: &Line) -> bool {
    line.text.starts_with(".. ") && line.text.contains("::")
}

fn has_rst_mark(line: &Line) -> bool {
    let text = line.text;
    let has_literal = text.matches("``").count() > 1 && !text.contains("''") && !text.contains("```");
    let has_role = text.split(' ').any(|word| word.trim_start_matches('(').starts_with(':') && word.contains(":`"));
    text == ".." || text.starts_with(".. ") || text.contains(">`_") || has_literal || has_role
}
