//! Rewrites markdown as people type it into markdown as CommonMark reads it. Every line keeps its number.

mod comments;
mod conflicts;
mod fences;
mod lists;
mod shifted;
mod slips;

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::releases::{source_lines, version_of_file};
use crate::model::{Diagnostic, Markup, SourceFile};

/// Colours of a terminal, which a pasted `git log` brings along.
static COLOUR_CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new("\x1B\\[[0-9;]*m").expect("a valid pattern"));

pub fn tidy(text: &str, file: &SourceFile, warnings: &mut Vec<Diagnostic>) -> String {
    let text = plain_characters(text);
    let text = conflicts::without_markers(&text, &file.path, warnings);
    let version = version_of_file(file);
    let holds_releases = !file.front.is_page()
        && (file.is_changelog || version.is_some() || text.lines().any(source_lines::names_release));
    let text = if holds_releases {
        let is_one_release = version.is_some_and(|version| version.precision() > 2);
        let items_are_releases = !is_one_release && slips::are_items_releases(&text);
        slips::mend(&fences::keep_in_items(&text), items_are_releases).into()
    } else {
        text
    };
    // Comments go last, because mending a list can turn what was code into text.
    comments::remove(lists::mend(&text, holds_releases), &file.path, warnings)
}

fn plain_characters(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text);
    // Text that was copied from a web page has no-break spaces, also where markdown needs plain ones.
    for (odd, plain) in [('\u{A0}', " "), (Markup::MARK, "\u{FFFD}")] {
        if text.contains(odd) {
            text = text.replace(odd, plain).into();
        }
    }
    if text.contains("\x1B[") { COLOUR_CODE.replace_all(&text, "").into_owned().into() } else { text }
}

/// Each line with its line break. On long lines this is several times as fast as `split_inclusive`.
fn whole_lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let (line, rest) = text.split_at(memchr::memchr(b'\n', text.as_bytes()).map_or(text.len(), |at| at + 1));
        text = rest;
        (!line.is_empty()).then_some(line)
    })
}

/// A line's indent, and the rest of it.
fn split_indent(line: &str) -> (&str, &str) {
    line.split_at(line.len() - line.trim_start_matches([' ', '\t']).len())
}

/// The bullet to write for the one that `content` starts with, and what follows it.
fn split_bullet(content: &str) -> Option<(&str, &str)> {
    const OTHER_BULLETS: [char; 7] = ['•', '◦', '▪', '‣', '·', '–', '・'];
    let (bullet, rest) = match content.strip_prefix(OTHER_BULLETS) {
        Some(rest) => ("-", rest),
        None => (content.get(..1)?, content.strip_prefix(['-', '*', '+'])?),
    };
    rest.starts_with([' ', '\t']).then_some((bullet, rest))
}

/// The text of the list item that `content` opens, by a bullet or by a number.
fn item_text(content: &str) -> Option<&str> {
    let after_number = || {
        let rest = content.strip_prefix(|c: char| c.is_ascii_digit())?.trim_start_matches(|c: char| c.is_ascii_digit());
        rest.strip_prefix(['.', ')'])?.strip_prefix(' ')
    };
    split_bullet(content).map(|(_, rest)| rest).or_else(after_number).map(str::trim_start)
}
