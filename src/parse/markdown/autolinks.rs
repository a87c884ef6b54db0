//! Bare URLs and emoji codes, by the rules of GitHub Flavored Markdown.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::Located;

/// How far before an emphasis mark the start of its URL is looked for.
const LONGEST_LOOK_BACK: usize = 500;

/// Finds emphasis that opens inside a URL and so is none, as in `https://example.org/__init__.py`.
#[derive(Default)]
pub struct UrlEmphasis {
    /// For each open emphasis, the length of its marks if they became text.
    open: Vec<Option<usize>>,
}

impl UrlEmphasis {
    /// Takes each event, and gives the bytes of the marks if it starts or ends such an emphasis.
    /// `text_start` is where the text right before the event starts.
    #[inline(always)]
    pub fn marks_as_text(
        &mut self,
        source: &str,
        text_start: Option<usize>,
        event: &Event,
        span: &Range<usize>,
    ) -> Option<Range<usize>> {
        match event {
            Event::Start(tag @ (Tag::Emphasis | Tag::Strong | Tag::Strikethrough)) => {
                let length = 1 + usize::from(*tag == Tag::Strong || source[span.start..].starts_with("~~"));
                let is_in_url = text_start.and_then(|start| source.get(start..span.start)).is_some_and(ends_in_url);
                self.open.push(is_in_url.then_some(length));
                is_in_url.then_some(span.start..span.start + length)
            }
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough) => {
                self.open.pop().flatten().map(|length| span.end - length..span.end)
            }
            _ => None,
        }
    }
}

/// Whether the text has a colon or `www.`.
pub fn may_have_url_or_emoji(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b':', b'.', bytes).any(|at| bytes[at] == b':' || bytes[..at].ends_with(b"www"))
}

/// Pushes the events for a text whose URLs are links and whose emoji codes are replaced.
pub fn push_linked<'a>(events: &mut Vec<Located<'a>>, text: Cow<'a, str>, span: Range<usize>) {
    let at = |offset: usize| (span.start + offset).min(span.end)..span.end;
    let part = |range: Range<usize>| match &text {
        Cow::Borrowed(text) => Cow::Borrowed(&text[range]),
        Cow::Owned(text) => Cow::Owned(text[range].to_owned()),
    };
    let words = |range: Range<usize>| {
        let start = range.start;
        (!range.is_empty()).then(|| (Event::Text(with_emoji(part(range)).into()), at(start)))
    };
    let mut done = 0;
    let may_have_url = text.contains("://") || text.contains("www.");
    for url in find(if may_have_url { &text } else { "" }) {
        events.extend(words(done..url.start));
        let written = part(url.clone());
        let address =
            if written.starts_with(['w', 'W']) { format!("https://{written}").into() } else { written.clone() };
        let link =
            Tag::Link { link_type: LinkType::Autolink, dest_url: address.into(), title: "".into(), id: "".into() };
        let parts = [Event::Start(link), Event::Text(written.into()), Event::End(TagEnd::Link)];
        events.extend(parts.map(|event| (event, at(url.start))));
        done = url.end;
    }
    events.extend(words(done..text.len()));
}

/// The text with its `:codes:` replaced. `fe80:a:1` has none.
fn with_emoji(text: Cow<'_, str>) -> Cow<'_, str> {
    let (mut replaced, mut done) = (String::new(), 0);
    let mut last_colon = None;
    for close in memchr::memchr_iter(b':', text.as_bytes()) {
        if let Some(open) = last_colon.replace(close)
            && open >= done
            && !text[..open].ends_with(|c: char| c.is_ascii_alphanumeric())
            && let Some(emoji) = emojis::get_by_shortcode(&text[open + 1..close])
        {
            replaced.extend([&text[done..open], emoji.as_str()]);
            done = close + 1;
        }
    }
    if done == 0 { text } else { (replaced + &text[done..]).into() }
}

fn ends_in_url(text: &str) -> bool {
    let near = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_LOOK_BACK))..];
    let word = near.rsplit(ends_url).next().unwrap_or_default();
    word.contains('/') && find(word).next().is_some()
}

/// The URLs in plain text.
fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut done = 0;
    memchr::memchr2_iter(b':', b'.', text.as_bytes()).filter_map(move |at| {
        let (start, host) = prefix_at(text, at).filter(|(start, _)| *start >= done)?;
        let length = text[host..].find(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
        done = length.map_or(text.len(), |length| host + length);
        // In `https://example.org获取`, the sentence goes on without a space.
        let glued = text[host..done].find(crate::parse::vocabulary::is_unspaced).map(|length| host + length);
        let glued = glued.filter(|at| text[host..*at].contains('.') && !text[..*at].ends_with('.'));
        let domain = text[host..glued.unwrap_or(done)].trim_end_matches(['.', '_']);
        if !domain.starts_with(char::is_alphanumeric) || domain.rsplit('.').take(2).any(|part| part.contains('_')) {
            return None;
        }
        done = glued.unwrap_or_else(|| host + without_trailing_punctuation(up_to_end(&text[host..])).len());
        Some(start..done)
    })
}

/// If the colon or dot at `at` is that of `https://` or `www.`: where the URL starts, and where that prefix ends.
fn prefix_at(text: &str, at: usize) -> Option<(usize, usize)> {
    let prefixes = [("https", "://"), ("http", "://"), ("www", ".")];
    prefixes.into_iter().find_map(|(word, joint)| {
        let start = at.checked_sub(word.len()).filter(|_| text[at..].starts_with(joint))?;
        text.get(start..at).filter(|written| written.eq_ignore_ascii_case(word))?;
        let goes_on = |c: char| c.is_ascii_alphanumeric() || (word == "www" && "./@-".contains(c));
        (!text[..start].ends_with(goes_on)).then_some((start, at + joint.len()))
    })
}

/// GitHub takes Chinese and Japanese punctuation into the address, which nobody means.
fn ends_url(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '<' | '>' | '"' | '`' | '“' | '”' | '、' | '。' | '〈'
                ..='】' | '！' | '（' | '）' | '，' | '：' | '；' | '？'
        )
}

/// A bracket that the URL did not open ends it.
fn up_to_end(text: &str) -> &str {
    let mut depth = 0;
    let end = text.find(|c: char| {
        depth += i32::from(matches!(c, '(' | '[' | '{')) - i32::from(matches!(c, ')' | ']' | '}'));
        depth < 0 || ends_url(c)
    });
    &text[..end.unwrap_or(text.len())]
}

fn without_trailing_punctuation(url: &str) -> &str {
    url.trim_end_matches(['?', '!', '.', ',', ':', ';', '*', '_', '~', '\'', '’', '(', '['])
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_url_ends_where_its_sentence_goes_on() {
        let cases = [
            ("see https://example.org/café.", "https://example.org/café"),
            ("见https://example.org/文档。好", "https://example.org/文档"),
            ("从https://example.org获取", "https://example.org"),
            ("(https://example.org/a_(b)), then", "https://example.org/a_(b)"),
            ("[https://example.org/1],[www.example.org]", "https://example.org/1 www.example.org"),
            ("'HTTP://localhost:80/?a=b&c'?", "HTTP://localhost:80/?a=b&c"),
            ("https://example.org/to/https://example.com", "https://example.org/to/https://example.com"),
            ("https:// https://<host> https://a_b.org /var/www.old awww.no www.", ""),
        ];
        for (text, urls) in cases {
            assert_eq!(super::find(text).map(|url| &text[url]).collect::<Vec<_>>().join(" "), urls);
        }
    }
}
