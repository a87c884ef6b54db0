//! Rewrites lists as people type them into lists as CommonMark reads them. Every line keeps its number.

use std::sync::LazyLock;

use regex::Regex;

use super::shifted::Shifted;
use crate::model::Markup;

const OTHER_BULLETS: [char; 7] = ['•', '◦', '▪', '‣', '·', '–', '・'];

/// Colours of a terminal, which a pasted `git log` brings along.
static COLOUR_CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new("\x1B\\[[0-9;]*m").expect("a valid pattern"));

pub fn tidy(text: &str, _file: &str, _warnings: &mut Vec<crate::model::Diagnostic>) -> String {
    // Text that was copied from a web page has no-break spaces, also where markdown needs plain ones.
    let text = if text.contains("\u{A0}") { &text.replace('\u{A0}', " ") } else { text };
    let text = if text.contains("\x1B[") { COLOUR_CODE.replace_all(text, "") } else { text.into() };

    let mut tidied = String::with_capacity(text.len());
    let mut fence: Option<&str> = None;
    let (mut follows_heading, mut is_in_list) = (true, false);
    // The indent of a list that stands so far in that it would be read as code.
    let mut margin = "";
    let mut shifted = Shifted::default();
    let mut lines = text.split_inclusive('\n');
    while let Some(line) = lines.next() {
        let content = line.trim_start_matches([' ', '\t']);
        if content.trim_end().is_empty() {
            tidied.push_str(line);
            continue;
        }
        let indent = &line[..line.len() - content.len()];
        // A fence that is never closed ends with the item that it stands in.
        fence = fence.filter(|_| !is_in_list || !indent.is_empty());
        let bullet = fence.is_none().then(|| after_bullet(content)).flatten();
        if follows_heading && bullet.is_some() && (indent.len() >= 4 || indent.contains('\t')) {
            margin = indent;
        } else if !margin.is_empty() && !indent.starts_with(margin) {
            margin = "";
        }
        let indent_in_list = &indent[margin.len()..];
        let opens_item = shifted.opens_item(indent_in_list, bullet.is_some(), content, lines.clone());
        match bullet {
            Some((bullet, rest)) => tidied.extend([if opens_item { "" } else { indent_in_list }, bullet, rest]),
            None => tidied.extend([indent_in_list, content]),
        }
        if fence.is_none() {
            is_in_list = bullet.is_some() || (is_in_list && !matches!(indent, "" | " "));
        }
        fence = next_fence(fence, bullet.map_or(content, |(_, rest)| rest.trim_start()));
        follows_heading = fence.is_none()
            && indent.is_empty()
            && (content.starts_with('#') || content.starts_with("===") || content.starts_with("---"));
    }
    if tidied.contains(Markup::MARK) { tidied.replace(Markup::MARK, "\u{FFFD}") } else { tidied }
}

/// The bullet to write, and what follows it.
fn after_bullet(content: &str) -> Option<(&str, &str)> {
    let (bullet, rest) = match content.strip_prefix(OTHER_BULLETS) {
        Some(rest) => ("-", rest),
        None => (content.get(..1)?, content.strip_prefix(['-', '*', '+'])?),
    };
    rest.starts_with([' ', '\t']).then_some((bullet, rest))
}

fn next_fence<'a>(open: Option<&'a str>, content: &'a str) -> Option<&'a str> {
    let Some(mark) = ['`', '~'].into_iter().find(|mark| content.starts_with(*mark)) else { return open };
    let info = content.trim_start_matches(mark);
    let run = &content[..content.len() - info.len()];
    match open {
        Some(fence) if run.starts_with(fence) && info.trim().is_empty() => None,
        None if run.len() >= 3 && !info.contains('`') => Some(run),
        _ => open,
    }
}
