//! HTML that authors write into markdown: harmless elements stay, and all else becomes text.

use pulldown_cmark::{Event, Tag};
use rustc_hash::FxHashMap;

use super::anchors::Places;
use super::destination::without_marks;
use super::pictures::Variants;
use super::tags::{self, HtmlTag, tags};
use super::{DEEPEST, Located};

const VOID: &[&str] = &["br", "hr", "img", "wbr", "source"];
const PAIRED: &str = "a abbr b blockquote caption center cite code dd del details div dl dt em figcaption figure \
    h1 h2 h3 h4 h5 h6 i ins kbd li mark ol p picture pre q s samp small span strike strong sub summary sup \
    table tbody td tfoot th thead tr tt u ul var video";
/// Elements whose end tag may be left out.
const SELF_ENDING: &[&str] = &["p", "li", "td", "th", "tr", "dd", "dt"];

pub fn known_elements() -> impl Iterator<Item = &'static str> {
    VOID.iter().copied().chain(PAIRED.split_ascii_whitespace())
}

/// The name of a tag that may stay.
fn known_name(tag: &HtmlTag) -> Option<&'static str> {
    let known = known_elements().find(|known| *known == tag.name)?;
    // `<source>` and `<source file>` are far more often placeholders.
    (known != "source" || tag.attributes.iter().any(|(_, value)| !value.is_empty())).then_some(known)
}

fn needs_end_tag(name: &str) -> bool {
    !VOID.contains(&name) && !SELF_ENDING.contains(&name)
}

/// Takes the HTML of one file, piece by piece.
#[derive(Default)]
pub struct HtmlFilter {
    /// For each element, its start tags in sentences that have no attributes and that nothing has closed yet.
    unclosed: FxHashMap<&'static str, Vec<StartTag>>,
    variants: Variants,
    /// How many start tags were kept.
    opened: usize,
}

struct StartTag {
    /// An index into the file's events.
    event: usize,
    written: String,
}

impl HtmlFilter {
    pub fn block(&mut self, html: &str, places: &mut Places) -> String {
        tags::rewrite(html, escape_text, |tag| {
            let written = &html[tag.span.clone()];
            self.keep(tag, written, places).unwrap_or_else(|| html_escape::encode_text(written).into_owned())
        })
    }

    /// The event for a tag in a sentence, which is to stand at `index`. `<version>` becomes text.
    pub fn inline(&mut self, html: &str, index: usize, places: &mut Places) -> Event<'static> {
        let as_text = || Event::Text(html.to_owned().into());
        let Some(tag) = tags(html).next().filter(|tag| tag.span.start == 0) else { return as_text() };
        if let Some(name) =
            known_name(&tag).filter(|name| !tag.is_end && tag.attributes.is_empty() && needs_end_tag(name))
        {
            self.unclosed.entry(name).or_default().push(StartTag { event: index, written: html.to_owned() });
        }
        self.keep(tag, html, places).map_or_else(as_text, |kept| Event::InlineHtml(kept.into()))
    }

    /// Turns a `<table>` in a sentence into text if nothing has closed it. The error is where elements nest too deep.
    pub fn finish(self, events: &mut [Located]) -> Result<(), usize> {
        for StartTag { event, written } in self.unclosed.into_values().flatten() {
            events[event].0 = Event::Text(written.into());
        }
        if self.opened > DEEPEST { check_depth(events) } else { Ok(()) }
    }

    /// The HTML to write for a tag, or `None` if it is to be shown as text.
    fn keep(&mut self, tag: HtmlTag, written: &str, places: &mut Places) -> Option<String> {
        let Some(name) = known_name(&tag) else { return is_marker(written).then(String::new) };
        if tag.is_end {
            self.unclosed.entry(name).or_default().pop();
        } else {
            self.opened += 1;
        }
        let names = ["id", "name"].into_iter().filter_map(|attribute| tag.get(attribute));
        let marks: String = names.map(|name| places.mark(name)).collect();
        Some(self.variants.rewrite(tag) + &marks)
    }
}

/// Character references are decoded here, since one could spell the mark that slots are made of.
fn escape_text(text: &str) -> String {
    html_escape::encode_text(&without_marks(&html_escape::decode_html_entities(text))).into_owned()
}

/// An empty custom element, such as `<tool-id-12/>`, which a generator leaves for itself.
fn is_marker(tag: &str) -> bool {
    tag.ends_with("/>") && tag.contains('-') && !tag.contains(' ')
}

/// The sanitizer's time grows with the square of the depth.
fn check_depth(events: &[Located]) -> Result<(), usize> {
    let mut depth = 0_usize;
    for (event, span) in events {
        match event {
            // Nothing is sanitized together with what follows the next heading.
            Event::Start(Tag::Heading { .. }) => depth = 0,
            Event::Html(html) | Event::InlineHtml(html) => {
                for tag in tags(html).filter(|tag| tag.name != "a" && needs_end_tag(&tag.name)) {
                    depth = if tag.is_end { depth.saturating_sub(1) } else { depth + 1 };
                    if depth > DEEPEST {
                        return Err(span.start);
                    }
                }
            }
            _ => {}
        }
    }
    Ok(())
}
