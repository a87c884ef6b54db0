//! Rewrites markdown as people type it into markdown as CommonMark reads it. Every line keeps its number.

mod addresses;
mod comments;
mod conflicts;
mod edits;
mod fences;
mod lists;
mod shifted;
mod slips;
mod unbulleted;

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::memmem;
use regex::Regex;

use super::releases::{source_lines, version_of_file};
use crate::model::{Diagnostic, Markup, SourceFile};

/// Colours of a terminal, which a pasted `git log` brings along.
static COLOUR_CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new("\x1B\\[[0-9;]*m").expect("a valid pattern"));

pub fn tidy<'a>(mut text: Cow<'a, str>, file: &SourceFile, warnings: &mut Vec<Diagnostic>) -> Cow<'a, str> {
    // Text that was copied from a web page has no-break spaces, also where markdown needs plain ones.
    apply(&mut text, |text| replace(text, '\u{A0}', " "));
    apply(&mut text, |text| replace(text, Markup::MARK, "\u{FFFD}"));
    apply(&mut text, without_colours);
    apply(&mut text, |text| conflicts::without_markers(text, &file.path, warnings));
    let version = version_of_file(file);
    let holds_releases = !file.front.is_page()
        && (file.is_changelog || version.is_some() || text.lines().any(source_lines::names_release));
    if holds_releases {
        let is_one_release = version.is_some_and(|version| version.precision() > 2);
        apply(&mut text, fences::keep_in_items);
        apply(&mut text, |text| slips::mend(text, slips::start_of_release_items(text).filter(|_| !is_one_release)));
    }
    apply(&mut text, |text| lists::mend(text, holds_releases));
    // Comments go last, because mending a list can turn what was code into text.
    apply(&mut text, |text| comments::remove(text, &file.path, warnings));
    if holds_releases {
        apply(&mut text, addresses::remove);
    }
    text
}

/// Each step gives `None` where it has nothing to change, so that a tidy file is never copied.
fn apply(text: &mut Cow<str>, step: impl FnOnce(&str) -> Option<String>) {
    if let Some(changed) = step(text) {
        *text = changed.into();
    }
}

fn replace(text: &str, odd: char, plain: &str) -> Option<String> {
    memmem::find(text.as_bytes(), odd.to_string().as_bytes()).map(|_| text.replace(odd, plain))
}

fn without_colours(text: &str) -> Option<String> {
    memchr::memchr(b'\x1B', text.as_bytes()).map(|_| COLOUR_CODE.replace_all(text, "").into_owned())
}

/// A line's indent, and the rest of it.
fn split_indent(line: &str) -> (&str, &str) {
    line.split_at(line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count())
}

fn is_blank(text: &str) -> bool {
    text.chars().all(char::is_whitespace)
}

/// The bullet to write for the one that `content` starts with, and what follows it.
fn split_bullet(content: &str) -> Option<(&str, &str)> {
    let mut chars = content.chars();
    let bullet = match chars.next()? {
        '*' => "*",
        '+' => "+",
        '-' | '•' | '◦' | '▪' | '‣' | '·' | '–' | '・' => "-",
        _ => return None,
    };
    let rest = chars.as_str();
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
