//! A note's own markdown, made to stand alone.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::events::definition;
use super::{Markdown, Node};

impl Markdown<'_> {
    /// The source of these blocks: without comments, which are private, without the indent that a list item
    /// gave its later lines, and with the addresses of links that were defined elsewhere in the file.
    pub fn standalone<'n>(&self, nodes: impl Iterator<Item = &'n Node> + Clone) -> String {
        let start = nodes.clone().map(|node| node.span.start).min().unwrap_or(0);
        let end = nodes.clone().map(|node| node.span.end).max().unwrap_or(0);
        let mut links: Vec<(&Range<usize>, &str)> = nodes
            .flat_map(|node| self.events_of(node))
            .filter_map(|(event, span)| Some((span, definition(event)?.0)))
            .collect();
        links.sort_by_key(|(span, _)| span.start);
        let (mut text, mut done) = (String::with_capacity(end - start), start);
        for (span, address) in links {
            // `[text][label]` loses its label. The empty brackets of `[text][]` lie outside its span.
            let Some(written) = self.text.get(done..span.end).filter(|_| span.start >= done) else { continue };
            let label =
                written[span.start - done..].rfind("][").map_or(written.len(), |joint| span.start - done + joint + 1);
            text.extend([&written[..label], "(", &address.replace(' ', "%20"), ")"]);
            done = (span.end + if self.text[span.end..].starts_with("[]") { 2 } else { 0 }).min(end);
        }
        text.push_str(self.text[done..end].trim_end());
        if text.contains('\n') {
            let margin = self.position(start).column as usize - 1;
            let lines =
                text.lines().map(|line| &line[line.bytes().take(margin).take_while(|byte| *byte == b' ').count()..]);
            text = lines.collect::<Vec<_>>().join("\n");
        }
        if text.contains("<!--") { without_comments(&text) } else { text }
    }
}

/// What looks like a comment in code is none.
fn without_comments(text: &str) -> String {
    let is_html = |event: &Event| matches!(event, Event::InlineHtml(_) | Event::Start(Tag::HtmlBlock));
    let (mut kept, mut done) = (String::new(), 0);
    for (_, span) in Parser::new(text).into_offset_iter().filter(|(event, _)| is_html(event)) {
        while let Some(open) = text.get(done.max(span.start)..span.end).and_then(|html| html.find("<!--")) {
            let open = done.max(span.start) + open;
            kept.push_str(&text[done..open]);
            done = text[open..span.end].find("-->").map_or(span.end, |close| open + close + 3);
        }
    }
    (kept + &text[done..]).trim_end().to_owned()
}
