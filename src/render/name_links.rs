//! Links the names in a note's HTML to their pages.

use std::borrow::Cow;

use super::Site;

/// Text in these elements is no place for a link.
const CLOSED_TO_LINKS: [&str; 3] = ["a", "pre", "summary"];

impl Site {
    /// `html` is sanitized, so `<` opens a tag wherever it stands.
    pub(super) fn with_name_links<'a>(&self, html: Cow<'a, str>, note: usize, root: &str) -> Cow<'a, str> {
        let with_page =
            |name: &usize| Some((self.catalog.names[*name].name.as_str(), self.paths.names[*name].as_deref()?));
        let mut pages: Vec<(&str, &str)> = self.catalog.notes[note].names.iter().filter_map(with_page).collect();
        if pages.is_empty() {
            return html;
        }
        pages.sort_unstable();
        let page_of = |word: &str| pages.binary_search_by_key(&word, |(name, _)| name).ok().map(|found| pages[found].1);

        let (mut linked, mut closed) = (String::with_capacity(html.len() + 128), 0_usize);
        for (index, part) in html.split('<').enumerate() {
            let (tag, text) = if index == 0 { ("", part) } else { part.split_at(tag_length(part)) };
            linked.extend([if index == 0 { "" } else { "<" }, tag]);
            if tag.trim_start_matches('/').split([' ', '>']).next().is_some_and(|name| CLOSED_TO_LINKS.contains(&name))
            {
                closed = if tag.starts_with('/') { closed.saturating_sub(1) } else { closed + 1 };
            }
            if closed > 0 {
                linked.push_str(text);
                continue;
            }
            for piece in text.split_inclusive(|c| !is_in_name(c)) {
                let word = piece.trim_end_matches(|c| !is_in_name(c) || ".:".contains(c));
                // A name that is a plain word, such as `proxies`, is one only in code font.
                let is_plain = word.bytes().all(|byte| byte.is_ascii_lowercase()) && tag != "code>";
                match page_of(word).filter(|_| !is_plain) {
                    Some(page) => {
                        let href = html_escape::encode_double_quoted_attribute(root);
                        linked.extend([
                            "<a class=\"name\" href=\"",
                            &href,
                            page,
                            "\">",
                            word,
                            "</a>",
                            &piece[word.len()..],
                        ]);
                    }
                    None => linked.push_str(piece),
                }
            }
        }
        linked.into()
    }
}

/// Up to and with the first `>` that is not inside an attribute's quotes.
fn tag_length(after_bracket: &str) -> usize {
    let mut is_quoted = false;
    let is_end = |byte: u8| {
        is_quoted ^= byte == b'"';
        byte == b'>' && !is_quoted
    };
    after_bracket.bytes().position(is_end).map_or(after_bracket.len(), |end| end + 1)
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_-./:$@".contains(c)
}
