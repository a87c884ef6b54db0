//! The tags in a piece of HTML, as a browser finds them.

use std::cell::Cell;
use std::fmt;
use std::ops::Range;

use html5ever::tokenizer::{BufferQueue, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};

use super::destination::without_marks;
use crate::model::{Markup, Piece};

#[derive(Clone)]
pub struct HtmlTag {
    /// In lower case, like the names of the attributes.
    pub name: String,
    pub is_end: bool,
    pub attributes: Vec<(String, String)>,
    /// Bytes of the HTML.
    pub span: Range<usize>,
}

impl HtmlTag {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.attributes.retain(|(known, _)| known != name);
        self.attributes.push((name.to_owned(), value.to_owned()));
    }
}

impl fmt::Display for HtmlTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}{}", if self.is_end { "/" } else { "" }, self.name)?;
        for (name, value) in self.attributes.iter().filter(|(name, _)| name.bytes().all(|b| b.is_ascii_lowercase())) {
            write!(f, " {name}=\"{}\"", html_escape::encode_double_quoted_attribute(value))?;
        }
        f.write_str(">")
    }
}

/// A tag that never ends is text, and so is all that follows it.
pub fn tags(html: &str) -> impl Iterator<Item = HtmlTag> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let opens_tag = |at: &usize| {
            let rest = &html[at + 1..];
            rest.strip_prefix('/').unwrap_or(rest).starts_with(|c: char| c.is_ascii_alphabetic())
        };
        let start = html[done..].match_indices('<').map(|(at, _)| done + at).find(opens_tag)?;
        let tag = tag_at(html, start)?;
        done = tag.span.end;
        Some(tag)
    })
}

/// The tokenizer tells no offsets, so it gets the text up to one `>` at a time until it has a tag.
fn tag_at(html: &str, start: usize) -> Option<HtmlTag> {
    let tokenizer = Tokenizer::new(LastTag::default(), Default::default());
    let (input, mut end) = (BufferQueue::default(), start);
    let tag = html[start..].split_inclusive('>').find_map(|piece| {
        input.push_back(piece.into());
        let _ = tokenizer.feed(&input);
        end += piece.len();
        tokenizer.sink.0.take()
    })?;
    let attributes =
        tag.attrs.iter().map(|pair| (pair.name.local.to_string(), without_marks(&pair.value).into_owned()));
    Some(HtmlTag {
        name: tag.name.to_string(),
        is_end: tag.kind == TagKind::EndTag,
        attributes: attributes.collect(),
        span: start..end,
    })
}

#[derive(Default)]
struct LastTag(Cell<Option<html5ever::tokenizer::Tag>>);

impl TokenSink for LastTag {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        if let Token::TagToken(tag) = token {
            self.0.set(Some(tag));
        }
        TokenSinkResult::Continue
    }
}

/// The HTML with each tag, and each run of text between them, rewritten.
pub fn rewrite(html: &str, text: impl Fn(&str) -> String, mut tag: impl FnMut(HtmlTag) -> String) -> String {
    let (mut rewritten, mut done) = (String::with_capacity(html.len()), 0);
    for found in tags(html) {
        rewritten.push_str(&text(&html[done..found.span.start]));
        done = found.span.end;
        rewritten.push_str(&tag(found));
    }
    rewritten + &text(&html[done..])
}

/// The words of a piece of HTML.
pub fn text_of(html: &str) -> String {
    let untagged = rewrite(html, str::to_owned, |_| " ".into());
    let texts =
        Markup::pieces_of(&untagged).filter_map(|piece| if let Piece::Html(text) = piece { Some(text) } else { None });
    texts.map(html_escape::decode_html_entities).collect()
}
