//! Plain text has no comments, but authors borrow HTML's for what they do not mean to publish.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// A comment, and the next word if one follows on its line.
static COMMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)<!--(.*?)-->([ \t]*\w)?").expect("a valid pattern"));

/// Keeps the line breaks. A comment within a sentence, as in "Keep <!-- this --> in the output", is its subject and stays.
pub fn without_comments(text: &str) -> Cow<'_, str> {
    if !text.contains("<!--") {
        return text.into();
    }
    COMMENT.replace_all(text, |found: &Captures| {
        let (inside, next_word) = (&found[1], found.get(2).map_or("", |word| word.as_str()));
        let before = text[..found.get_match().start()].trim_end_matches([' ', '\t']);
        let follows_word = before.ends_with(|c: char| c.is_alphanumeric());
        let is_quoted = before.ends_with(['`', '"', '\'']);
        let is_subject = inside.trim().is_empty() || !next_word.is_empty();
        if is_quoted || (follows_word && is_subject && !inside.contains('\n')) {
            found[0].to_owned()
        } else {
            "\n".repeat(inside.matches('\n').count()) + next_word
        }
    })
}
