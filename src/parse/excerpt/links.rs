//! Changes the addresses of links and pictures in markdown, and nothing else in it.

use std::ops::Range;
use std::sync::LazyLock;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use regex::Regex;

const ENDS_AN_ADDRESS: &AsciiSet =
    &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'"').add(b'\'').add(b'|').add(b'\\');

static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?i-u:\s(href|src)\s*=\s*)(?:"([^"]*)"|'([^']*)')"#).expect("a valid pattern"));

/// Percent-encodes the characters that would end an address in a markdown link or an HTML attribute.
pub fn encode_for_link(address: &str) -> String {
    utf8_percent_encode(address, ENDS_AN_ADDRESS).to_string()
}

/// `replace` is given each address and whether it is a picture's, and returns `None` to leave it.
pub fn rewrite_links(markdown: &str, mut replace: impl FnMut(&str, bool) -> Option<String>) -> String {
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES).into_offset_iter();
    // For each open link, the new `](address)` that is to end it. A picture may stand inside a link.
    let (mut endings, mut text_end) = (Vec::new(), 0);
    for (event, span) in events {
        let is_start = matches!(event, Event::Start(_));
        let is_image = matches!(event, Event::Start(Tag::Image { .. }));
        match event {
            Event::Start(
                Tag::Link { link_type, dest_url, title, .. } | Tag::Image { link_type, dest_url, title, .. },
            ) => {
                let is_written = !matches!(link_type, LinkType::Autolink | LinkType::Email);
                let address = is_written.then(|| replace(&dest_url, is_image)).flatten();
                let title = if title.is_empty() { String::new() } else { format!(" {}", quoted(&title)) };
                endings.push(address.map(|address| format!("]({}{title})", encode_for_link(&address))));
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                let bracket = markdown.get(text_end..span.end).and_then(|rest| rest.find(']'));
                // The empty brackets of `[text][]` may lie outside its span.
                let end = span.end + if markdown[span.end..].starts_with("[]") { 2 } else { 0 };
                let ending = endings.pop().flatten();
                edits.extend(bracket.zip(ending).map(|(bracket, ending)| (text_end + bracket..end, ending)));
            }
            Event::Html(_) | Event::InlineHtml(_) => {
                for found in ATTRIBUTE.captures_iter(&markdown[span.clone()]) {
                    let Some(value) = found.get(2).or(found.get(3)) else { continue };
                    let written = html_escape::decode_html_entities(value.as_str());
                    let address = replace(&written, found[1].eq_ignore_ascii_case("src"));
                    let place = span.start + value.start()..span.start + value.end();
                    edits.extend(address.map(|address| (place, encode_for_link(&address))));
                }
            }
            _ => {}
        }
        text_end = if is_start { span.start } else { span.end };
    }
    edited(markdown, edits)
}

/// A link's title as markdown writes it.
fn quoted(title: &str) -> String {
    format!("\"{}\"", title.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', " "))
}

/// Removes lines such as `[1.0.0]: https://…`. The source of a list includes any that follow it, and they may
/// belong to other releases.
pub fn without_definitions(markdown: &str) -> String {
    let parser = Parser::new_ext(markdown, Options::ENABLE_FOOTNOTES);
    let mut spans: Vec<_> = parser.reference_definitions().iter().map(|(_, definition)| &definition.span).collect();
    spans.sort_by_key(|span| span.start);
    edited(markdown, spans.into_iter().map(|span| (span.clone(), String::new()))).trim_end().to_owned()
}

/// Replaces ranges, which must be in order. One that overlaps an earlier one is skipped.
fn edited(markdown: &str, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for (place, new) in edits {
        if let Some(before) = markdown.get(done..place.start) {
            text.extend([before, &new]);
            done = place.end;
        }
    }
    text + &markdown[done..]
}
