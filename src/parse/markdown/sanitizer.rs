//! The last check of a piece of a page that has raw HTML in it.

use std::borrow::Cow;

use super::destination::Destination;
use super::raw_html::known_elements;
use super::tags::{self, HtmlTag};
use crate::model::{Markup, Slot};

/// Ids go, since each has left a slot for an id of ours.
pub fn sanitize(html: &str, file: &str) -> String {
    let file = file.to_owned();
    let mut cleaner = ammonia::Builder::empty();
    cleaner
        .tags(known_elements().collect())
        .generic_attributes(["title", "lang", "align", "class"].into())
        .add_tag_attributes("details", ["open"])
        .add_tag_attributes(
            "video",
            ["src", "poster", "preload", "aria-label", "width", "height", "autoplay", "loop", "muted", "playsinline"],
        )
        .set_tag_attribute_value("video", "controls", "")
        .set_tag_attribute_value("img", "loading", "lazy")
        .add_tag_attributes("source", ["src", "type"])
        .link_rel(None)
        .attribute_filter(move |_, name, value| filter_attribute(name, value, &file));
    cleaner.clean(&unwrap_open_details(html)).to_string()
}

/// A slot may stand in an attribute only as a whole link, since other slots are filled with elements.
fn filter_attribute<'v>(name: &str, value: &'v str, file: &str) -> Option<Cow<'v, str>> {
    let slot = if name == "href" { Slot::Link } else { Slot::Embed };
    let marks = value.matches(Markup::MARK).count();
    match name {
        "href" | "src" | "poster" if marks == 0 => {
            Destination::of(value, file).attribute(slot).map(|value| value.into_owned().into())
        }
        "href" | "src" | "poster" => {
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
