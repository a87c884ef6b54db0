//! Lists with unusual bullets or indents.

use super::edits::Edits;
use super::fences::Fences;
use super::shifted::NextBullet;
use super::{is_blank, split_bullet, split_indent, unbulleted};
use crate::parse::markdown::whole_lines;

/// Among releases, a list that is indented like code right below a heading is a list. On a page it is code.
pub fn mend(text: &str, holds_releases: bool) -> Option<String> {
    let mut edits = Edits::of(text);
    let mut fences = Fences::default();
    let mut follows_heading = true;
    // The indent of a list that stands so far in that it would be read as code.
    let mut margin = "";
    let mut next_bullet = NextBullet::default();
    let (mut follows_blank, mut lacking_bullets) = (true, 0);
    let mut lines = whole_lines(text);
    while let Some((start, line)) = lines.next() {
        let (indent, content) = split_indent(line);
        let opens_paragraph = std::mem::replace(&mut follows_blank, is_blank(content)) || follows_heading;
        if is_blank(content) {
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
        let following = lines.clone().map(|(_, line)| line);
        if holds_releases && opens_paragraph && !is_code && bullet.is_none() {
            lacking_bullets = unbulleted::count_changes(std::iter::once(line).chain(following.clone()));
        }
        if lacking_bullets > 0 {
            edits.replace(start..start, &["- "]);
            lacking_bullets -= 1;
        }
        let opens_item = next_bullet.opens_item(indent_in_list, bullet.is_some(), content, following);
        let (bullet, rest) = bullet.unwrap_or(("", content));
        let mended = [if opens_item { "" } else { indent_in_list }, bullet, rest];
        // Each change makes the line shorter, since an unusual bullet takes several bytes.
        if mended.iter().map(|part| part.len()).sum::<usize>() < line.len() {
            edits.replace(start..start + line.len(), &mended);
        }
        if !content.starts_with("<!--") {
            follows_heading = !is_code && ["#", "===", "---"].iter().any(|mark| line.starts_with(mark));
        }
    }
    edits.finish()
}
