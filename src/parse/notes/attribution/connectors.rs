//! The words that attributions are made of, and what they say of the handles beside them.

use super::tokens::{Token, TokenKind};
use crate::parse::vocabulary::{Words, lower};

/// These say nothing that the links beside the note do not.
pub static SILENT: Words = Words::new("by thanks in via and closes to");
/// These introduce an author.
pub static CREDITING: Words = Words::new("by thanks thank thx kudos courtesy von par por di door przez от 感谢 谢谢");
/// These call a number a pull request.
pub static REFERENCE_WORDS: Words = Words::new("pr prs pull request requests mr gh");
/// These call a number an issue.
pub static CLOSING: Words =
    Words::new("closes close closed fixes fix fixed resolves resolve resolved issue issues see ref refs");
/// These make a handle someone else than an author.
pub static REPORTING: Words = Words::new(
    "reported reporter reporting report reports disclosing disclosure responsibly finding suggested suggestion suggesting requested found discovered spotted noticed caused \
     introduced used cc",
);
static CONTRIBUTING: Words = Words::new("contributed contribution contributions implemented authored patch submitted");
/// These name an author in mid-sentence, which would be left hanging without the name.
pub static MAKING: Words = Words::new("made done written provided");
static FILLING: Words = Words::new("commit commits for the you of from dans en und et y");

pub fn is_connector(word: &str) -> bool {
    let word = lower(word);
    [&SILENT, &CREDITING, &REFERENCE_WORDS, &CLOSING, &REPORTING, &CONTRIBUTING, &FILLING]
        .iter()
        .any(|table| table.has(&word))
}

/// The words before the handle at `index`, nearest first, skipping other handles of the same list.
pub fn words_before<'a>(tokens: &[Token<'a>], index: usize) -> impl Iterator<Item = &'a str> {
    let near = tokens[..index]
        .iter()
        .rev()
        .take(12)
        .take_while(|token| !matches!(token.kind, TokenKind::Punctuation('.' | ';')));
    near.filter_map(Token::word).filter(|word| !matches!(*word, "and" | "to" | "you" | "of"))
}

/// "Thanks @a for the patch" and "contributed by @a", but not "thanks @a for the report".
pub fn is_thanked(tokens: &[Token], index: usize) -> bool {
    let mut before = words_before(tokens, index);
    let is_credited = match before.next() {
        Some("by") => before
            .next()
            .is_some_and(|verb| CONTRIBUTING.has(verb) || MAKING.has(verb) || verb.eq_ignore_ascii_case("fixed")),
        other => other.is_some_and(|word| CREDITING.has(word)),
    };
    is_credited && !is_for_a_report(&tokens[index..])
}

/// Whether the handle that `tokens` start with is followed by "for the report" or the like.
pub fn is_for_a_report(tokens: &[Token]) -> bool {
    let mut after = tokens
        .iter()
        .take(10)
        .take_while(|token| !matches!(token.kind, TokenKind::Punctuation('.' | ';')))
        .filter_map(Token::word);
    after.find(|word| *word != "and") == Some("for") && after.any(|word| REPORTING.has(word))
}
