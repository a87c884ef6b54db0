//! Bare URLs, by the rules of GitHub Flavored Markdown.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::Located;

/// How far before an emphasis mark the start of its URL is looked for.
const LONGEST_LOOK_BACK: usize = 500;

/// Turns emphasis that opens inside a URL back into text, as in `https://example.org/__init__.py`.
pub fn without_emphasis_in_urls<'a>(
    source: &'a str,
    events: impl Iterator<Item = Located<'a>>,
) -> impl Iterator<Item = Located<'a>> {
    // Where the current run of plain text began.
    let mut run: Option<usize> = None;
    // For each open emphasis, the length of its marks if they became text.
    let mut open: Vec<Option<usize>> = Vec::new();
    events.map(move |(event, span)| {
        let marks = match &event {
            Event::Start(tag @ (Tag::Emphasis | Tag::Strong | Tag::Strikethrough)) => {
                let length = 1 + usize::from(*tag == Tag::Strong || source[span.start..].starts_with("~~"));
                let is_in_url = run.and_then(|start| source.get(start..span.start)).is_some_and(ends_in_url);
                open.push(is_in_url.then_some(length));
                is_in_url.then_some(span.start..span.start + length)
            }
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough) => {
                open.pop().flatten().map(|length| span.end - length..span.end)
            }
            _ => None,
        };
        let as_text = marks.and_then(|marks| Some((Event::Text(source.get(marks.clone())?.into()), marks)));
        let (event, span) = as_text.unwrap_or((event, span));
        run = matches!(event, Event::Text(_)).then(|| run.unwrap_or(span.start));
        (event, span)
    })
}

fn ends_in_url(text: &str) -> bool {
    let near = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_LOOK_BACK))..];
    let word = near.rsplit(ends_url).next().unwrap_or_default();
    word.contains('/') && find(word).next().is_some()
}

/// The URLs in plain text.
pub fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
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
