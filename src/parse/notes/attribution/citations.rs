//! What a number stands for that is part of a sentence, and so of no attribution.

use super::LONGEST_LIST;
use crate::parse::tokens::{Token, TokenKind};
use crate::parse::vocabulary::connectors::{CLOSING, REFERENCE_WORDS};
use crate::parse::vocabulary::{DANGLING, Words};

static ISSUE_NOUNS: Words = Words::new("bug bugs issue issues ticket tickets");

/// Whether the number at `index` stands where a note's own does: first, last, or in ", #12 by @ana".
pub fn names_the_change(tokens: &[Token], index: usize) -> bool {
    let (before, after) = (&tokens[..index], &tokens[index + 1..]);
    let is_last = after.len() < 3 && after.iter().all(Token::is_punctuation);
    let is_first =
        before.is_empty() && after.first().is_some_and(|next| next.is_punctuation() || next.word().is_some());
    // "Acme pull request #12: Close the file"
    let ends_label = index < 4
        && before.last().is_some_and(|noun| noun.is_in(&REFERENCE_WORDS))
        && after.first().is_some_and(|next| next.is(':') || next.word() == Some("from"));
    let is_signed = before.last().is_some_and(|pause| pause.is(','))
        && matches!(after, [by, person, ..] if by.word() == Some("by") && person.is_mention());
    // "Close the file #12 (it was left open)"
    let precedes_aside =
        follows_whole_phrase(before) && after.first().is_some_and(|next| matches!(next.kind, TokenKind::Open));
    (is_last || is_first || precedes_aside || ends_label || is_signed) && !is_under_issue_label(before)
}

/// Whether the number at `index` stands at the edge of a bracket, after a word such as "fixes" or "see", after the
/// note's first word, as in "Enhancement #12", or after a whole sentence, as in "Close the file #12. It was open."
pub fn names_an_issue(tokens: &[Token], index: usize) -> bool {
    let (before, after) = (&tokens[..index], &tokens[index + 1..]);
    let introduction = before_list(before);
    if let [first] = introduction
        && let Some(word) = first.word()
    {
        return !word.to_lowercase().starts_with("revert");
    }
    // "(#12 and others)" and "(via #12, a rebase)"
    let opens_bracket = introduction.iter().rev().take(2).any(|token| matches!(token.kind, TokenKind::Open));
    let is_introduced =
        opens_bracket || introduction.last().is_some_and(|it| it.is_in(&ISSUE_NOUNS) || it.is_in(&CLOSING));
    let closes_bracket = after.iter().take(LONGEST_LIST).find(|token| !is_in_list(token)).is_some_and(Token::is_close);
    let ends_phrase = tokens[index].is_linked_pull() || after.first().is_some_and(Token::ends_clause);
    is_introduced || closes_bracket || (ends_phrase && follows_whole_phrase(before))
}

/// False after "in", "closes" or "PR", where the number is what the sentence speaks of.
fn follows_whole_phrase(before: &[Token]) -> bool {
    before.last().is_some_and(|last| match last.kind {
        TokenKind::Word(word) => ![&DANGLING, &REFERENCE_WORDS, &CLOSING].iter().any(|words| words.has(word)),
        ref other => matches!(other, TokenKind::Other),
    })
}

/// Whether a number after these tokens is in a list such as "Related issues: #12, #13".
pub fn is_under_issue_label(before: &[Token]) -> bool {
    let label = before_list(before);
    label.len() < 4
        && label.last().is_some_and(|noun| noun.word().is_some_and(|it| it.ends_with('s') && ISSUE_NOUNS.has(it)))
        && before.get(label.len()).is_some_and(|colon| colon.is(':'))
}

/// These tokens less the list of numbers at their end.
fn before_list<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    &tokens[..tokens.len() - tokens.iter().rev().take(LONGEST_LIST).take_while(|token| is_in_list(token)).count()]
}

fn is_in_list(token: &Token) -> bool {
    token.is_reference() || matches!(token.kind, TokenKind::Punctuation(',' | ':') | TokenKind::Word("and"))
}
