//! Moves each remark in parentheses out of the sentence that it interrupts.

use super::lexicon::senses::{DEPRECATED, INSTEAD};
use super::lexicon::{Noun, Prep, Word};
use super::tokens::Token;

pub fn set_aside(text: &str, all: Vec<Token>) -> Vec<Token> {
    if !all.iter().any(|token| matches!(token.word, Word::Open | Word::Close)) {
        return all;
    }
    let (mut row, mut waiting, mut remark, mut depth) = (Vec::with_capacity(all.len()), Vec::new(), Vec::new(), 0);
    for (index, &token) in all.iter().enumerate() {
        let ends_line = matches!(token.word, Word::Edge(_)) || text.get(token.start..token.end) == Some("\n");
        match token.word {
            Word::Open => depth += 1,
            Word::Close if depth != 1 => depth = 0.max(depth - 1),
            _ if depth > 0 && (token.word == Word::Close || ends_line) => {
                depth = 0;
                // The scope of "fix(docs):" is a label too.
                let is_scope = all.get(index + 1).is_some_and(|next| next.word == Word::Colon) && row.len() == 1;
                if is_scope {
                    row.push(Token { word: Word::Colon, ..token });
                }
                if is_scope || stays(text, &row, &mut remark) {
                    row.append(&mut remark);
                } else if !remark.is_empty() {
                    row.extend(level_of_name(&row, &remark));
                    waiting.push(Token { word: Word::Open, ..remark[0] });
                    waiting.append(&mut remark);
                    waiting.push(Token { word: Word::Close, ..token });
                }
            }
            _ if depth > 0 => remark.push(token),
            _ if !ends_line => row.push(token),
            _ => {}
        }
        // Before the end of a line, so that a remark stays in its own item.
        if depth == 0 && (ends_line || token.word == Word::Stop) {
            row.append(&mut waiting);
        }
        row.extend(ends_line.then_some(token));
    }
    row.extend(waiting.into_iter().chain(remark));
    row
}

/// The "beta" of "the `FastPath` gate (beta, on by default)".
fn level_of_name(row: &[Token], remark: &[Token]) -> Option<Token> {
    let [level, next, ..] = remark else { return None };
    let follows_name = matches!(row.last()?.word, Word::Name(_) | Word::Noun(Noun::Gate));
    (follows_name && matches!((level.word, next.word), (Word::Level(_), Word::Comma | Word::Break))).then_some(*level)
}

/// "`--fast` (alpha)", "a set (was a list)", and "quick starts (the `QuickStart` feature)" where the words before name
/// nothing.
fn stays(text: &str, row: &[Token], remark: &mut [Token]) -> bool {
    let before = row.last().map_or(Word::Stop, |token| token.word);
    if let [first, second, ..] = remark
        && (first.word == Word::Prep(Prep::InsteadOf) || &text[first.start..first.end] == "was")
        && !matches!(second.word, Word::Verb(..))
    {
        (first.word, first.senses) = (Word::Prep(Prep::InsteadOf), INSTEAD);
        return true;
    }
    let calls_it_feature =
        remark.len() > 1 || remark.iter().all(|token| text[token.start..].starts_with(char::is_uppercase));
    matches!(before, Word::Plain | Word::Name(_) | Word::Noun(_))
        && remark.iter().all(|token| match token.word {
            Word::Name(_) => before == Word::Plain && calls_it_feature,
            Word::Level(_) | Word::Noun(_) | Word::Article | Word::Version => true,
            _ => token.senses & DEPRECATED != 0,
        })
}
