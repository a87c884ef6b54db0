//! Links the names in a note's HTML to their pages.

use std::borrow::Cow;
use std::ops::Range;

use super::Site;

/// Text in these elements is no place for a link.
const CLOSED_TO_LINKS: [&str; 3] = ["a", "pre", "summary"];

impl Site {
    /// `html` is sanitized, so `<` opens a tag wherever it stands.
    pub(super) fn with_name_links<'a>(&self, html: Cow<'a, str>, note: usize, root: &str) -> Cow<'a, str> {
        let mut pages: Vec<(&str, &str)> = Vec::new();
        for &index in &self.catalog.notes[note].names {
            let (name, Some(page)) = (&self.catalog.names[index], &self.paths.names[index]) else { continue };
            pages
                .extend(name.short_names.iter().chain([&name.name]).map(|spelling| (spelling.as_str(), page.as_str())));
        }
        if pages.is_empty() {
            return html;
        }
        pages.sort_unstable();
        let page_of = |word: &str| pages.binary_search_by_key(&word, |(name, _)| name).ok().map(|found| pages[found].1);

        let (mut linked, mut copied) = (String::with_capacity(html.len() + 128), 0);
        for (tag, text) in open_texts(&html) {
            for word in words_in(&html, text) {
                // A name that is a plain word, such as `proxies`, is one only in code font.
                let name = &html[word.clone()];
                let is_plain = name.bytes().all(|byte| byte.is_ascii_lowercase()) && tag != "<code>";
                if let Some(page) = (!is_plain).then(|| page_of(name)).flatten() {
                    let href = html_escape::encode_double_quoted_attribute(root);
                    let before = &html[copied..word.start];
                    linked.extend([before, "<a class=\"name\" href=\"", &href, page, "\">", name, "</a>"]);
                    copied = word.end;
                }
            }
        }
        (linked + &html[copied..]).into()
    }
}

/// The runs of text that may hold a link, each with the tag before it.
fn open_texts(html: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let (mut start, mut closed) = (0, 0_usize);
    let ends = memchr::memchr_iter(b'<', html.as_bytes()).chain([html.len()]);
    ends.filter_map(move |end| {
        let part = &html[std::mem::replace(&mut start, end)..end];
        let tag = if part.starts_with('<') { &part[..tag_length(part)] } else { "" };
        let element = tag.trim_start_matches(['<', '/']).split([' ', '>']).next().unwrap_or_default();
        if CLOSED_TO_LINKS.contains(&element) {
            closed = if tag.starts_with("</") { closed.saturating_sub(1) } else { closed + 1 };
        }
        (closed == 0).then_some((tag, end - part.len() + tag.len()..end))
    })
}

/// The runs of characters that a name may have, less the full stop or colon after one.
fn words_in(html: &str, text: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut rest = &html[text.clone()];
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| !is_in_name(c));
        let start = text.end - rest.len();
        let word;
        (word, rest) = rest.split_at(rest.find(|c| !is_in_name(c)).unwrap_or(rest.len()));
        (!word.is_empty()).then(|| start..start + word.trim_end_matches(['.', ':']).len())
    })
}

/// Up to and with the first `>` that is not inside an attribute's quotes.
fn tag_length(html: &str) -> usize {
    let mut is_quoted = false;
    let is_end = |byte: u8| {
        is_quoted ^= byte == b'"';
        byte == b'>' && !is_quoted
    };
    html.bytes().position(is_end).map_or(html.len(), |end| end + 1)
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '/' | ':' | '$' | '@')
}
