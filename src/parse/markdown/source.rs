//! A note's own markdown, made to stand alone.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};
use rustc_hash::FxHashMap;

use super::events::definition;
use super::{ADDED_BREAK, DEEPEST, Located, Markdown, Node, whole_lines};

/// No block that the parser accepts is indented further.
const WIDEST_MARGIN: usize = 4 * DEEPEST;
/// A footnote that is cited more often keeps its mark, or its copies could outgrow the file without bound.
const MOST_CITATIONS: usize = 20;

/// What becomes of a mark such as `[^1]`.
#[derive(Clone, Copy, PartialEq)]
pub enum Footnotes {
    Marks,
    /// The footnote's text in parentheses, for markdown that is shown without the rest of its file.
    InPlace,
}

impl Markdown<'_> {
    /// The source of these blocks: without the indent that a list item gave its later lines,
    /// and with the addresses of links that were defined elsewhere in the file.
    pub fn standalone<'n>(&self, nodes: impl Iterator<Item = &'n Node> + Clone, footnotes: Footnotes) -> String {
        let start = nodes.clone().map(|node| node.span.start).min().unwrap_or(0);
        let end = nodes.clone().map(|node| node.span.end).max().unwrap_or(0);
        let text = self.resolved(start..end, nodes.flat_map(|node| self.events_of(node)), footnotes);
        if memchr::memchr(b'\n', text.as_bytes()).is_none() {
            return text;
        }
        let margin = self.text[..start].chars().rev().take(WIDEST_MARGIN).take_while(|c| *c != '\n').count();
        without_margin(&text, margin)
    }

    /// The markdown that takes the place of a footnote's mark, on one line.
    pub fn footnote_in_place(&self, label: &str) -> Option<&str> {
        self.footnotes.get_or_init(|| self.footnotes_in_place()).get(&label.to_lowercase()).map(String::as_str)
    }

    fn footnotes_in_place(&self) -> FxHashMap<String, String> {
        let (mut texts, mut citations, mut open) = (FxHashMap::default(), FxHashMap::default(), None);
        for (index, (event, _)) in self.events.iter().enumerate() {
            match event {
                Event::FootnoteReference(label) => *citations.entry(label.to_lowercase()).or_insert(0) += 1,
                Event::Start(Tag::FootnoteDefinition(label)) => open = Some((label, index)),
                Event::End(TagEnd::FootnoteDefinition) => {
                    let Some((label, first)) = open.take() else { continue };
                    let source =
                        self.resolved(self.events[first].1.clone(), &self.events[first..index], Footnotes::Marks);
                    let words: Vec<&str> = source.split_once("]:").unwrap_or_default().1.split_whitespace().collect();
                    texts.entry(label.to_lowercase()).or_insert_with(|| format!(" ({})", words.join(" ")));
                }
                _ => {}
            }
        }
        texts.retain(|label, _| citations.get(label).is_some_and(|count| *count <= MOST_CITATIONS));
        texts
    }

    /// The source at `range`, with what its `events` take from elsewhere in the file.
    fn resolved<'e>(
        &self,
        range: Range<usize>,
        events: impl IntoIterator<Item = &'e Located<'e>>,
        footnotes: Footnotes,
    ) -> String {
        let replacement = |(event, span): &Located| {
            if let Event::FootnoteReference(label) = event {
                let text = (footnotes == Footnotes::InPlace).then(|| self.footnote_in_place(label))??;
                let start = self.text[..span.start].trim_end_matches(' ').len().max(range.start);
                return Some((start..span.end, text.to_owned()));
            }
            let (address, _) = definition(event)?;
            // `[text][label]` loses its label. The empty brackets of `[text][]` lie outside its span.
            let label = self.text[span.clone()].rfind("][").map_or(span.end, |joint| span.start + joint + 1);
            let end = span.end + if self.text[span.end..].starts_with("[]") { 2 } else { 0 };
            // A bare `|` would end the cell of a table.
            Some((label..end, format!("({})", address.replace(' ', "%20").replace('|', "\\|"))))
        };
        let mut replacements: Vec<(Range<usize>, String)> = events.into_iter().filter_map(replacement).collect();
        // An image inside a link ends before the link does.
        replacements.sort_by_key(|(replaced, _)| replaced.end);
        let (mut text, mut done) = (String::with_capacity(range.len()), range.start);
        for (replaced, replacement) in replacements {
            let Some(before) = self.text.get(done..replaced.start) else { continue };
            text.extend([before, &replacement]);
            done = replaced.end.min(range.end);
        }
        text + self.text[done..range.end].trim_end()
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
