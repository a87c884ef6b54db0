//! HTML that authors write into markdown: harmless elements stay, and all else becomes text.

use std::borrow::Cow;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag, TagEnd};
use regex::{Captures, Regex};
use rustc_hash::FxHashMap;

use super::Located;
use super::destination::Destination;
use super::events::DEEPEST;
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

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)<!--.*?(?:-->|$)|<(/?)([A-Za-z!?][^ \t\n<>/]*)([^<>]*)>").expect("a valid pattern")
});
static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"[ \t\n](id|name|href|src)=["']?([^"' \t\n>]+)"#).expect("a valid pattern"));

/// The lower-case name of a tag that may stay.
fn known_name(tag: &Captures) -> Option<&'static str> {
    let name = tag.get(2)?.as_str();
    let known = VOID.iter().chain(PAIRED).copied().find(|known| known.eq_ignore_ascii_case(name))?;
    // `<source>` with nothing in it is far more often a placeholder.
    (known != "source" || tag[3].contains('=')).then_some(known)
}

/// Turns `<version>` into text, and also `<table>` in a sentence where nothing closes it.
/// Joins each block of HTML into one event, and drops comments.
pub fn keep_placeholders(events: &mut Vec<Located>) {
    let mut unclosed: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    let mut has_gaps = false;
    for index in 0..events.len() {
        if matches!(events[index].0, Event::Start(Tag::HtmlBlock)) {
            let lines =
                events[index + 1..].iter_mut().take_while(|(event, _)| !matches!(event, Event::End(TagEnd::HtmlBlock)));
            let mut block = String::new();
            for (event, _) in lines {
                if let Event::Html(line) | Event::Text(line) = std::mem::replace(event, Event::Html("".into())) {
                    block.push_str(&line);
                }
            }
            events[index + 1].0 = Event::Html(escape_unknown(&block).into());
            has_gaps = true;
        }
        let (Event::InlineHtml(html) | Event::Html(html)) = &events[index].0 else { continue };
        let is_inline = matches!(events[index].0, Event::InlineHtml(_));
        if is_inline && (html.starts_with("<!--") || is_marker(html)) {
            (events[index].0, has_gaps) = (Event::Html("".into()), true);
            continue;
        }
        let mut is_known = !is_inline;
        for tag in TAG.captures_iter(html) {
            let Some(name) = known_name(&tag) else { continue };
            is_known |= tag.get(0).is_some_and(|whole| whole.start() == 0);
            if !tag[1].is_empty() {
                unclosed.entry(name).or_default().pop();
            } else if is_inline && tag[3].trim().is_empty() && !VOID.contains(&name) && !SELF_ENDING.contains(&name) {
                unclosed.entry(name).or_default().push(index);
            }
        }
        if !is_known {
            as_text(&mut events[index].0);
        }
    }
    unclosed.into_values().flatten().for_each(|index| as_text(&mut events[index].0));
    if has_gaps {
        events.retain(|(event, _)| !matches!(event, Event::Html(html) if html.trim().is_empty()));
    }
}

/// Where elements are first open more than [`DEEPEST`] deep. The sanitizer's time grows with the square of that.
pub fn too_deep(events: &[Located]) -> Option<usize> {
    let mut depth = 0_usize;
    for (event, span) in events {
        match event {
            // No fragment goes on past a heading.
            Event::Start(Tag::Heading { .. }) => depth = 0,
            Event::Html(html) | Event::InlineHtml(html) => {
                for tag in TAG.captures_iter(html) {
                    if known_name(&tag)
                        .is_some_and(|name| name != "a" && PAIRED.contains(&name) && !SELF_ENDING.contains(&name))
                    {
                        depth = if tag[1].is_empty() { depth + 1 } else { depth.saturating_sub(1) };
                    }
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

/// An empty custom element, such as `<tool-id-12/>`, which a generator leaves for itself.
fn is_marker(tag: &str) -> bool {
    tag.ends_with("/>") && tag.contains('-') && !tag.contains(' ')
}

fn as_text(event: &mut Event) {
    if let Event::InlineHtml(html) = event {
        *event = Event::Text(html.clone());
    }
}

fn escape_unknown(block: &str) -> String {
    // Most blocks are one comment, and compiling the pattern would take longer than a small build.
    if block
        .trim()
        .strip_prefix("<!--")
        .and_then(|rest| rest.split_once("-->"))
        .is_some_and(|(_, after)| after.is_empty())
    {
        return String::new();
    }
    let (mut escaped, mut done) = (String::new(), 0);
    for tag in TAG.captures_iter(block) {
        let whole = tag.get_match();
        escaped.push_str(&block[done..whole.start()].replace('<', "&lt;"));
        done = whole.end();
        match known_name(&tag) {
            Some(_) => escaped.push_str(whole.as_str()),
            None if whole.as_str().starts_with("<!--") || is_marker(whole.as_str()) => {}
            None => escaped.push_str(&html_escape::encode_text(whole.as_str())),
        }
    }
    escaped + &block[done..].replace('<', "&lt;")
}

/// The words of a piece of HTML.
pub fn text_of(html: &str) -> String {
    html_escape::decode_html_entities(&TAG.replace_all(html, " ")).into_owned()
}

/// The `id`, `name`, `href` and `src` attributes, with their values.
pub fn attributes(html: &str) -> impl Iterator<Item = (&str, &str)> {
    ATTRIBUTE.captures_iter(html).map(|found| found.extract()).map(|(_, [name, value])| (name, value))
}

/// Cleans a whole fragment. Ids go, since they could clash with the page's own.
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
    TAG.replace_all(html, |tag: &Captures| match known_name(tag) {
        Some("details") => String::new(),
        Some("summary") => format!("<{}p>", &tag[1]),
        _ => tag[0].to_owned(),
    })
}
