//! A note's own markdown, made to stand alone.

use std::ops::Range;

use super::events::definition;
use super::{ADDED_BREAK, DEEPEST, Markdown, Node, whole_lines};

/// No block that the parser accepts is indented further.
const WIDEST_MARGIN: usize = 4 * DEEPEST;

impl Markdown<'_> {
    /// The source of these blocks: without the indent that a list item gave its later lines,
    /// and with the addresses of links that were defined elsewhere in the file.
    pub fn standalone<'n>(&self, nodes: impl Iterator<Item = &'n Node> + Clone) -> String {
        let start = nodes.clone().map(|node| node.span.start).min().unwrap_or(0);
        let end = nodes.clone().map(|node| node.span.end).max().unwrap_or(0);
        let mut links: Vec<(&Range<usize>, &str)> = Vec::new();
        for node in nodes {
            links.extend(self.events_of(node).iter().filter_map(|(event, span)| Some((span, definition(event)?.0))));
        }
        // An image inside a link ends before the link does.
        links.sort_by_key(|(span, _)| span.end);
        let (mut text, mut done) = (String::with_capacity(end - start), start);
        for (span, address) in links {
            // `[text][label]` loses its label. The empty brackets of `[text][]` lie outside its span.
            let label = self.text[span.clone()].rfind("][").map_or(span.end, |joint| span.start + joint + 1);
            let Some(before_label) = self.text.get(done..label) else { continue };
            // A bare `|` would end the cell of a table.
            text.extend([before_label, "(", &address.replace(' ', "%20").replace('|', "\\|"), ")"]);
            done = (span.end + if self.text[span.end..].starts_with("[]") { 2 } else { 0 }).min(end);
        }
        text.push_str(self.text[done..end].trim_end());
        if memchr::memchr(b'\n', text.as_bytes()).is_none() {
            return text;
        }
        let margin = self.text[..start].chars().rev().take(WIDEST_MARGIN).take_while(|c| *c != '\n').count();
        without_margin(&text, margin)
    }
}

fn without_margin(text: &str, margin: usize) -> String {
    let mut kept = String::with_capacity(text.len());
    for (_, line) in whole_lines(text) {
        let line = &line[line.bytes().take(margin).take_while(|byte| *byte == b' ').count()..];
        match line.strip_suffix(ADDED_BREAK) {
            Some(line) => kept.extend([line, "\n"]),
            None => kept.push_str(line),
        }
    }
    kept
}
