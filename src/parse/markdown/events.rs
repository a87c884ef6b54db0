//! The parser's events, with what GitHub adds to CommonMark: links for bare URLs, and emoji codes.

use std::ops::Range;

use pulldown_cmark::{CowStr, Event, LinkType, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::anchors::{Places, footnote_name};
use super::{DEEPEST, Located, autolinks, raw_html};
use crate::model::Diagnostic;

/// How many times its own size a file's reference links may expand to.
const MOST_EXPANSION: usize = 16;
const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM);

/// A byte offset, and the limit that is passed there.
type Refusal = (usize, Diagnostic);

pub fn parser(text: &str) -> Parser<'_> {
    Parser::new_ext(text, OPTIONS)
}

pub fn read<'a>(text: &'a str, places: &mut Places) -> Result<Vec<Located<'a>>, Refusal> {
    let mut events = match read_within_budget(text)? {
        Ok(events) => events,
        // pulldown-cmark stops resolving references once their URLs outweigh the file. Trailing space buys more.
        Err(_) => {
            let padded = format!("{text}\n{}", " ".repeat(budget(text) * MOST_EXPANSION));
            let events = read_within_budget(&padded)?.map_err(|offset| {
                let message =
                    format!("reference links expand to more than {MOST_EXPANSION} times the size of this file");
                (offset, Diagnostic::new(message, "shorten the link definitions"))
            })?;
            let within = |span: Range<usize>| span.start.min(text.len())..span.end.min(text.len());
            let kept =
                events.into_iter().filter(|(event, span)| span.start <= text.len() || matches!(event, Event::End(_)));
            kept.map(|(event, span)| (without_padding(event), within(span))).collect()
        }
    };
    raw_html::keep_known_elements(&mut events, places);
    mark_footnotes(&mut events, places);
    raw_html::too_deep(&events).map_or(Ok(events), |offset| Err(too_deep(offset)))
}

/// Fills the empty event that follows the start of each footnote.
fn mark_footnotes(events: &mut [Located], places: &mut Places) {
    for index in 1..events.len() {
        if let Event::Start(Tag::FootnoteDefinition(label)) = &events[index - 1].0 {
            events[index].0 = Event::InlineHtml(places.mark(&footnote_name(label)).into());
        }
    }
}

fn too_deep(offset: usize) -> Refusal {
    (
        offset,
        Diagnostic::new(format!("this is nested more than {DEEPEST} deep"), "flatten these lists, quotes or elements"),
    )
}

fn budget(text: &str) -> usize {
    text.len().max(100_000)
}

fn without_padding(event: Event<'_>) -> Event<'static> {
    match event {
        Event::Text(text) if text.len() > 100_000 => Event::Text(text.trim_end().to_owned().into()),
        other => other.into_static(),
    }
}

/// The inner error is the offset at which the parser's budget for references ran out.
fn read_within_budget(text: &str) -> Result<Result<Vec<Located<'_>>, usize>, Refusal> {
    let mut events = Vec::with_capacity(text.len() / 10);
    let (mut depth, mut verbatim, mut spent) = (0, 0, 0);
    let parsed = autolinks::without_emphasis_in_urls(text, parser(text).into_offset_iter());
    for (event, span) in TextMergeWithOffset::new(parsed) {
        match &event {
            Event::Start(tag) => {
                depth += 1;
                verbatim += usize::from(matches!(
                    tag,
                    Tag::Link { .. } | Tag::Image { .. } | Tag::CodeBlock(_) | Tag::HtmlBlock
                ));
                spent += definition(&event).map_or(0, |(address, title)| address.len() + title.len());
            }
            Event::End(tag) => {
                depth -= 1;
                verbatim -=
                    usize::from(matches!(tag, TagEnd::Link | TagEnd::Image | TagEnd::CodeBlock | TagEnd::HtmlBlock));
            }
            _ => {}
        }
        if depth > DEEPEST {
            return Err(too_deep(span.start));
        } else if spent >= budget(text) {
            return Ok(Err(span.start));
        }
        match event {
            Event::Text(text)
                if verbatim == 0 && (memchr::memchr(b':', text.as_bytes()).is_some() || text.contains("www.")) =>
            {
                push_text(&mut events, text, span)
            }
            Event::End(TagEnd::Heading(_)) => {
                take_heading_id(&mut events);
                events.push((event, span));
            }
            Event::Start(Tag::FootnoteDefinition(_)) => {
                events.extend([(event, span.clone()), (Event::InlineHtml("".into()), span)]);
            }
            event => events.push((event, span)),
        }
    }
    Ok(Ok(events))
}

/// The address and title of a link or image that is defined elsewhere in the file.
pub fn definition<'e>(event: &'e Event) -> Option<(&'e str, &'e str)> {
    let Event::Start(Tag::Link { link_type, dest_url, title, .. } | Tag::Image { link_type, dest_url, title, .. }) =
        event
    else {
        return None;
    };
    matches!(link_type, LinkType::Reference | LinkType::Collapsed | LinkType::Shortcut).then_some((dest_url, title))
}

/// Turns the `{#id}`, `{ id="id" }` or `[an-id-like-this]` that other site generators allow after a heading into an anchor.
fn take_heading_id(events: &mut Vec<Located>) {
    let Some((Event::Text(text), span)) = events.last_mut() else { return };
    let braced = text.strip_suffix('}').and_then(|rest| rest.rsplit_once('{')).and_then(|(title, inside)| {
        let id = inside.trim().strip_prefix('#').or_else(|| inside.trim().strip_prefix("id="))?;
        Some((title, id.trim_matches('"')))
    });
    let bracketed = text
        .strip_suffix(']')
        .and_then(|rest| rest.rsplit_once(" ["))
        .filter(|(_, id)| id.matches('-').count() > 1 && id.starts_with(char::is_lowercase));
    if let Some((title, id)) =
        braced.or(bracketed).filter(|(_, id)| id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)))
    {
        let anchor = (Event::InlineHtml(format!("<span id=\"{id}\">").into()), span.clone());
        let end = (Event::InlineHtml("</span>".into()), span.clone());
        *text = title.trim_end().to_owned().into();
        events.extend([anchor, end]);
    }
}

fn push_text<'a>(events: &mut Vec<Located<'a>>, text: CowStr<'a>, span: Range<usize>) {
    if !text.contains("://") && !text.contains("www.") {
        return events.push((Event::Text(with_emoji(&text).map_or(text, CowStr::from)), span));
    }
    let at = |offset: usize| (span.start + offset).min(span.end)..span.end;
    let words = |range: Range<usize>| {
        let written = &text[range.clone()];
        let event = Event::Text(with_emoji(written).unwrap_or_else(|| written.to_owned()).into());
        (!written.is_empty()).then(|| (event, at(range.start)))
    };
    let mut done = 0;
    for url in autolinks::find(&text) {
        events.extend(words(done..url.start));
        let written = &text[url.clone()];
        let scheme = if written.starts_with(['w', 'W']) { "https://" } else { "" };
        let dest_url = [scheme, written].concat().into();
        let link = Tag::Link { link_type: LinkType::Autolink, dest_url, title: "".into(), id: "".into() };
        let parts = [Event::Start(link), Event::Text(written.to_owned().into()), Event::End(TagEnd::Link)];
        events.extend(parts.map(|event| (event, at(url.start))));
        done = url.end;
    }
    events.extend(words(done..text.len()));
}

/// The text with its `:codes:` replaced, if it has any. `fe80:a:1` has none.
fn with_emoji(text: &str) -> Option<String> {
    let (mut replaced, mut done) = (String::new(), 0);
    let colons = text.match_indices(':').map(|(at, _)| at);
    for (open, close) in colons.clone().zip(colons.skip(1)) {
        let stands_alone = !text[..open].ends_with(|c: char| c.is_ascii_alphanumeric());
        if let Some(emoji) =
            (open >= done && stands_alone).then(|| emojis::get_by_shortcode(&text[open + 1..close])).flatten()
        {
            replaced.extend([&text[done..open], emoji.as_str()]);
            done = close + 1;
        }
    }
    (done > 0).then(|| replaced + &text[done..])
}
