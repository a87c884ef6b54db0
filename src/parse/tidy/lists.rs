//! Lists with unusual bullets or indents.

use super::fences::Fences;
use super::shifted::Shifted;
use super::{split_bullet, split_indent, whole_lines};

/// Among releases, a list that is indented like code right below a heading is a list. On a page it is code.
pub fn mend(text: &str, holds_releases: bool) -> String {
    let mut mended = String::with_capacity(text.len());
    let mut fences = Fences::default();
    let mut follows_heading = true;
    // The indent of a list that stands so far in that it would be read as code.
    let mut margin = "";
    let mut shifted = Shifted::default();
    let mut lines = whole_lines(text);
    while let Some(line) = lines.next() {
        let (indent, content) = split_indent(line);
        if content.trim_end().is_empty() {
            mended.push_str(line);
            continue;
        }
        let is_code = fences.is_code(line);
        let bullet = split_bullet(content).filter(|_| !is_code);
        if holds_releases && follows_heading && bullet.is_some() && (indent.len() >= 4 || indent.contains('\t')) {
            margin = indent;
        } else if !margin.is_empty() && !indent.starts_with(margin) {
            margin = "";
        }
        let indent_in_list = &indent[margin.len()..];
        let opens_item = shifted.opens_item(indent_in_list, bullet.is_some(), content, lines.clone());
        match bullet {
            Some((bullet, rest)) => mended.extend([if opens_item { "" } else { indent_in_list }, bullet, rest]),
            None => mended.extend([indent_in_list, content]),
        }
        if !content.starts_with("<!--") {
            follows_heading = !is_code && ["#", "===", "---"].iter().any(|mark| line.starts_with(mark));
        }
    }
    mended
}
