//! HTML that authors write into markdown: harmless elements stay, and all else becomes text.

use std::borrow::Cow;

use pulldown_cmark::{Event, Tag, TagEnd};
use rustc_hash::FxHashMap;

use super::anchors::Places;
use super::destination::{Destination, without_marks};
use super::pictures::Variants;
use super::tags::{self, HtmlTag, tags};
use super::{DEEPEST, Located};
use crate::model::{Markup, Slot};

const VOID: &[&str] = &["br", "hr", "img", "wbr", "source"];
const PAIRED: &[&str] = &[
    "a",
    "abbr",
    "b",
    "blockquote",
    "caption",
    "center",
    "cite",
    "code",
    "dd",
    "del",
    "details",
    "div",
    "dl",
    "dt",
    "em",
    "figcaption",
    "figure",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "i",
    "ins",
    "kbd",
    "li",
    "mark",
    "ol",
    "p",
    "picture",
    "pre",
    "q",
    "s",
    "samp",
    "small",
    "span",
    "strike",
    "strong",
    "sub",
    "summary",
    "sup",
    "table",
    "tbody",
    "td",
    "tfoot",
    "th",
    "thead",
    "tr",
    "tt",
    "u",
    "ul",
    "var",
    "video",
];
/// Elements whose end tag may be left out.
const SELF_ENDING: &[&str] = &["p", "li", "td", "th", "tr", "dd", "dt"];

/// The name of a tag that may stay.
fn known_name(tag: &HtmlTag) -> Option<&'static str> {
    let known = VOID.iter().chain(PAIRED).copied().find(|known| *known == tag.name)?;
    // `<source>` and `<source file>` are far more often placeholders.
    (known != "source" || tag.attributes.iter().any(|(_, value)| !value.is_empty())).then_some(known)
}

fn needs_end_tag(name: &str) -> bool {
    !VOID.contains(&name) && !SELF_ENDING.contains(&name)
}

/// Turns `<version>` into text, and also `<table>` in a sentence where nothing closes it.
/// Joins each block of HTML into one event.
pub fn keep_known_elements(events: &mut Vec<Located>, places: &mut Places) {
    // For each element, the events with a bare start tag that is still open, and that tag as it was written.
    let mut unclosed: FxHashMap<&str, Vec<(usize, String)>> = FxHashMap::default();
    let mut variants = Variants::default();
    let mut has_gaps = false;
    for index in 0..events.len() {
        if matches!(events[index].0, Event::Start(Tag::HtmlBlock)) {
            join_block(&mut events[index + 1..]);
            has_gaps = true;
        }
        let (Event::InlineHtml(html) | Event::Html(html)) = &events[index].0 else { continue };
        let is_inline = matches!(events[index].0, Event::InlineHtml(_));
        let mut is_known = false;
        let kept = tags::rewrite(html, escape_text, |tag| {
            let written = &html[tag.span.clone()];
            let Some(name) = known_name(&tag) else {
                is_known |= is_marker(written);
                return if is_marker(written) { String::new() } else { html_escape::encode_text(written).into_owned() };
            };
            is_known |= tag.span.start == 0;
            if tag.is_end {
                unclosed.entry(name).or_default().pop();
            } else if is_inline && tag.attributes.is_empty() && needs_end_tag(name) {
                unclosed.entry(name).or_default().push((index, written.to_owned()));
            }
            let names = ["id", "name"].into_iter().filter_map(|attribute| tag.get(attribute));
            let marks: String = names.map(|name| places.mark(name)).collect();
            variants.rewrite(tag) + &marks
        });
        events[index].0 = match (is_inline, is_known) {
            (true, true) => Event::InlineHtml(kept.into()),
            (true, false) => Event::Text(html.clone()),
            (false, _) => Event::Html(kept.into()),
        };
    }
    for (index, written) in unclosed.into_values().flatten() {
        events[index].0 = Event::Text(written.into());
    }
    if has_gaps {
        events.retain(|(event, _)| !matches!(event, Event::Html(html) if html.trim().is_empty()));
    }
}

/// Moves the lines of the block that `events` starts with into its first event.
fn join_block(events: &mut [Located]) {
    let mut block = String::new();
    for (event, _) in events.iter_mut().take_while(|(event, _)| !matches!(event, Event::End(TagEnd::HtmlBlock))) {
        if let Event::Html(line) | Event::Text(line) = std::mem::replace(event, Event::Html("".into())) {
            block.push_str(&line);
        }
    }
    events[0].0 = Event::Html(block.into());
}

/// Character references are decoded here, since one could spell the mark that slots are made of.
fn escape_text(text: &str) -> String {
    html_escape::encode_text(&without_marks(&html_escape::decode_html_entities(text))).into_owned()
}

/// An empty custom element, such as `<tool-id-12/>`, which a generator leaves for itself.
fn is_marker(tag: &str) -> bool {
    tag.ends_with("/>") && tag.contains('-') && !tag.contains(' ')
}

/// Where elements are first open more than [`DEEPEST`] deep. The sanitizer's time grows with the square of that.
pub fn too_deep(events: &[Located]) -> Option<usize> {
    let mut depth = 0_usize;
    for (event, span) in events {
        match event {
            // No fragment goes on past a heading.
            Event::Start(Tag::Heading { .. }) => depth = 0,
            Event::Html(html) | Event::InlineHtml(html) => {
                for tag in tags(html).filter(|tag| tag.name != "a" && needs_end_tag(&tag.name)) {
                    depth = if tag.is_end { depth.saturating_sub(1) } else { depth + 1 };
                    if depth > DEEPEST {
                        return Some(span.start);
                    }
                }
            }
            _ => {}
        }
    }
    None
}

/// Cleans a whole fragment. Ids go, since each has left a slot for an id of ours.
pub fn sanitize(html: &str, file: &str) -> String {
    let file = file.to_owned();
    let mut cleaner = ammonia::Builder::empty();
    cleaner
        .tags(VOID.iter().chain(PAIRED).copied().collect())
        .generic_attributes(["title", "lang", "align", "class"].into())
        .add_tag_attributes("details", ["open"])
        .add_tag_attributes("video", ["src", "controls", "width", "height"])
        .add_tag_attributes("source", ["src", "type"])
        .link_rel(None)
        .attribute_filter(move |_, name, value| filter_attribute(name, value, &file));
    cleaner.clean(&unwrap_open_details(html)).to_string()
}

/// A slot may stand in an attribute only as a whole link, since other slots are filled with elements.
fn filter_attribute<'v>(name: &str, value: &'v str, file: &str) -> Option<Cow<'v, str>> {
    let slot = if name == "src" { Slot::Embed } else { Slot::Link };
    let marks = value.matches(Markup::MARK).count();
    match name {
        "href" | "src" if marks == 0 => {
            Destination::of(value, file).attribute(slot).map(|value| value.into_owned().into())
        }
        "href" | "src" => {
            let inside = value.trim_matches(Markup::MARK).get(1..)?;
            (marks == 2 && Markup::slot(slot, inside) == value).then_some(value.into())
        }
        "class" => {
            value.starts_with("markdown-").then_some(value.split(' ').next()?).filter(|_| marks == 0).map(Cow::from)
        }
        _ => (marks == 0).then_some(value.into()),
    }
}

/// Sections and notes between `<details>` and its end are rendered apart, which would leave it empty.
fn unwrap_open_details(html: &str) -> Cow<'_, str> {
    if html.matches("<details").count() <= html.matches("</details").count() {
        return html.into();
    }
    let unwrapped = tags::rewrite(html, str::to_owned, |tag| match tag.name.as_str() {
        "details" => String::new(),
        "summary" => HtmlTag { name: "p".into(), ..tag }.to_string(),
        _ => html[tag.span].to_owned(),
    });
    unwrapped.into()
}
