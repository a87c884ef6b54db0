//! Where a paragraph's own words end and its attribution begins.

use smallvec::SmallVec;

use super::citations::is_under_issue_label;
use crate::model::ReferenceKind;
use crate::parse::tokens::{Token, TokenKind, Written, commit, words_before};
use crate::parse::vocabulary::connectors::{CHANGING, CREDITING, MAKING, REFERENCE_WORDS, REPORTING, is_connector};
use crate::parse::vocabulary::people::{Cue, is_capitalised};
use crate::parse::vocabulary::{DANGLING, Words};

static CITING: Words = Words::new("and or in see of revert reverts reverted reverting");
/// These carry the sentence on, even after a quote or a comma.
static CONTINUING: Words = Words::new("a an and as at for into is of on or than the to");
/// These are verbs too, but a person is not their object: "A small fix [@ana](…)".
static CHANGE_NOUNS: Words = Words::new("fix fixes support update upgrade");
const LONGEST_NAME: usize = 5;
const LONGEST_BRACKET: usize = 400;

/// Where the bracket opens that closes at `close`, if it holds an attribution and nothing else.
pub fn bracket_start(tokens: &[Token], close: usize) -> Option<usize> {
    let (mut depth, mut has_evidence, mut name_length) = (0, false, None);
    for index in (close.saturating_sub(LONGEST_BRACKET)..=close).rev() {
        match &tokens[index].kind {
            TokenKind::Close => depth += 1,
            TokenKind::Open if depth == 1 => return has_evidence.then_some(index),
            TokenKind::Open => depth -= 1,
            TokenKind::Mention(_, written) => {
                let is_introduced =
                    tokens[..close].iter().skip(index.saturating_sub(4)).take(9).any(Token::is_reference)
                        || words_before(tokens, index).next().is_some_and(|word| CREDITING.has(word));
                if *written == Written::Doubtful && !is_introduced {
                    return None;
                }
                (has_evidence, name_length) = (true, Some(0));
            }
            TokenKind::Reference(_) | TokenKind::Sigs(_) | TokenKind::Flag => {
                (has_evidence, name_length) = (true, None)
            }
            TokenKind::Word(word) if commit(word).is_some() => has_evidence = true,
            TokenKind::Word(word) if is_connector(word) || word.starts_with("CVE-") || word.starts_with("GHSA-") => {
                name_length = None
            }
            // A person's name may stand before their handle.
            TokenKind::Word(word) if !DANGLING.has(word) => {
                name_length = Some(name_length.filter(|length| *length < LONGEST_NAME)? + 1)
            }
            TokenKind::Punctuation(_) if !tokens[index].is_code_mark() => {}
            _ => return None,
        }
    }
    None
}

/// Where the bracket opens around a remark on a number: in "(#12, regression)", and in "Stop logging. !12 (Windows)".
fn remark_start(tokens: &[Token], close: usize) -> Option<usize> {
    let length = tokens[..close]
        .iter()
        .rev()
        .take(LONGEST_NAME)
        .take_while(|token| token.word().is_some_and(|word| !DANGLING.has(word)))
        .count();
    let is_short = length == 1
        || tokens[close - length..close]
            .iter()
            .filter_map(Token::word)
            .all(|word| word.starts_with(char::is_uppercase));
    match &tokens[..close - length] {
        [.., stop, number, Token { kind: TokenKind::Open, .. }] if stop.is_punctuation() && number.is_reference() => {
            Some(close - length - 1)
        }
        [.., Token { kind: TokenKind::Open, .. }, number, Token { kind: TokenKind::Punctuation(','), .. }]
            if number.is_reference() && is_short =>
        {
            Some(close - length - 3)
        }
        _ => None,
    }
}

/// Where the attribution at the end starts: past the last token, if there is none.
pub fn tail_start(tokens: &[Token]) -> usize {
    // From the end backwards, the units that could belong: whole brackets, and single tokens.
    let mut units = SmallVec::<[usize; 8]>::new();
    let mut end = tokens.len();
    while let Some(last) = end.checked_sub(1) {
        end = match &tokens[last].kind {
            TokenKind::Close if let Some(open) = bracket_start(tokens, last).or_else(|| remark_start(tokens, last)) => {
                open
            }
            TokenKind::Word(word) if units.is_empty() && commit(word).is_some() => last,
            TokenKind::Word(word) if !units.is_empty() && is_connector(word) => last,
            TokenKind::Word(_) if is_added_by(&tokens[last..]) => last,
            _ if tokens[last].is_code_mark() => break,
            TokenKind::Reference(_)
            | TokenKind::Mention(..)
            | TokenKind::Sigs(_)
            | TokenKind::Flag
            | TokenKind::Punctuation(_) => last,
            _ => break,
        };
        units.push(end);
    }
    let last_of = |wanted: &dyn Fn(&Token) -> bool| tokens[end..].iter().rposition(wanted).map(|index| end + index);
    let last = LastOfEach {
        reference: last_of(&|token| token.is_reference()),
        certain_reference: last_of(&|token| token.is_linked_pull()).max(units.iter().copied().find(|unit| {
            matches!(tokens[*unit].kind, TokenKind::Open) && tokens.get(unit + 1).is_some_and(Token::is_reference)
        })),
        certain_mention: last_of(&|token| {
            matches!(token.kind, TokenKind::Mention(_, Written::Linked) | TokenKind::Word("by"))
        }),
    };
    units.into_iter().rev().find(|unit| opens_attribution(tokens, *unit, &last)).unwrap_or(tokens.len())
}

/// "Added by @ana", which at the start of a sentence credits her.
fn is_added_by(tokens: &[Token]) -> bool {
    matches!(tokens, [verb, by, person, ..] if by.word() == Some("by") && person.is_mention() && verb.is_in(&CHANGING))
}

/// The last index of each thing in the run at a paragraph's end.
struct LastOfEach {
    reference: Option<usize>,
    /// A linked or bracketed pull request. In "Revert #1 (#2)" it makes the bare `#1` part of the title.
    certain_reference: Option<usize>,
    /// A linked or introduced author. In "Support @media by @ana" it makes `@media` part of the title.
    certain_mention: Option<usize>,
}

/// Whether the sentence is whole without the tokens from `index` on.
fn opens_attribution(tokens: &[Token], index: usize, last: &LastOfEach) -> bool {
    let previous = index.checked_sub(1).map(|previous| &tokens[previous]);
    let previous_word = previous.and_then(Token::word);
    let follows_pause =
        previous.is_none_or(|token| (token.is_punctuation() || token.is_close()) && !token.is_code_mark());
    // In "reverts #1, #2 and #3" each number is an object of the verb.
    let is_object = || {
        let mut before = tokens[..index].iter().rev().take(LONGEST_BRACKET).skip_while(|token| {
            token.is_reference()
                || token.is_mention()
                || matches!(token.kind, TokenKind::Punctuation(',') | TokenKind::Word("and"))
        });
        let governs = |word: &str| DANGLING.has(word) || REFERENCE_WORDS.has(word);
        previous_word.is_some_and(governs) || before.next().and_then(Token::word).is_some_and(governs)
    };
    let next = || {
        tokens[index + 1..].iter().take(10).find(|token| {
            !matches!(token.kind, TokenKind::Punctuation(':' | ','))
                && token.word().is_none_or(|word| !is_connector(word))
        })
    };
    match &tokens[index].kind {
        TokenKind::Open | TokenKind::Sigs(_) => true,
        // "This is **breaking**" needs its last word, and "Implements: #12" its number.
        TokenKind::Flag => previous_word.is_none() || tokens[index].range.len() > "breaking".len(),
        TokenKind::Reference(_)
            if previous.is_some_and(|token| matches!(token.kind, TokenKind::Punctuation(':'))) && index < 4 =>
        {
            false
        }
        TokenKind::Reference(_) if is_under_issue_label(&tokens[..index]) => false,
        // In "Upgrade raft to acme/raft@1a2b3c4" the commit is a version.
        TokenKind::Reference(reference) if reference.kind == ReferenceKind::Commit && previous_word == Some("to") => {
            false
        }
        // A linked number ends "Close the file #12", but is part of the sentence in "Revert #12".
        TokenKind::Reference(reference) if reference.url.is_some() => {
            previous_word.is_none_or(|word| !CITING.has(word))
        }
        TokenKind::Reference(_) => !is_object() && last.certain_reference <= Some(index),
        TokenKind::Mention(_, Written::Name(clue)) => matches!(clue.cue, Cue::Signature | Cue::SignatureLine),
        TokenKind::Mention(_, Written::Linked) => {
            last.reference > Some(index) || !is_object() || previous_word.is_some_and(|word| CHANGE_NOUNS.has(word))
        }
        TokenKind::Mention(_, Written::Bare) => {
            // "push @all, @more;" is a statement.
            let is_set_off = follows_pause && !matches!(&tokens[index + 1..], [end] if end.is(';'));
            !is_object() && last.certain_mention < Some(index) && (is_set_off || last.reference.is_some())
        }
        TokenKind::Word(word) if CREDITING.has(word) => {
            // "It was fixed" would be left hanging without its "by @a".
            let needs_by = |verb: &str| [&REPORTING, &MAKING, &CHANGING].iter().any(|verbs| verbs.has(verb));
            // A generated "… by @a in #1" follows any title, even one that ends in "found".
            let is_generated = tokens.get(index + 2).and_then(Token::word) == Some("in");
            // In ", with a test by @bo" the author is someone else.
            let is_aside = (1..=3)
                .filter_map(|back| index.checked_sub(back + 1))
                .any(|at| tokens[at].is(',') && tokens[at + 1].word() == Some("with"));
            next().is_some_and(Token::is_mention)
                && (is_generated || !(is_aside || previous_word.is_some_and(needs_by)))
        }
        TokenKind::Word(word) if follows_pause && !REPORTING.has(word) && !CONTINUING.has(word) => next()
            .is_some_and(|token| token.is_reference() || token.is_mention() || matches!(token.kind, TokenKind::Open)),
        TokenKind::Word(word) => {
            let is_label = (REFERENCE_WORDS.has(word) && !word.starts_with("request"))
                || matches!(*word, "closes" | "Closes" | "via");
            is_label
                && previous_word.is_none_or(|word| !DANGLING.has(word))
                && next().is_some_and(Token::is_reference)
                && last.certain_reference <= Some(index + 1)
        }
        _ => false,
    }
}

/// How many tokens at the start are attribution, as in `#12 abc1234 Thanks @a! - text`.
pub fn head_end(tokens: &[Token]) -> usize {
    let (mut end, mut depth, mut has_reference, mut is_set_off) = (0, 0, false, false);
    for (index, token) in tokens.iter().enumerate() {
        match &token.kind {
            TokenKind::Reference(reference) => {
                // Two numbers in a row are no subject of a sentence.
                let opens_title =
                    tokens.get(index + 1).is_some_and(|it| it.is_reference() || it.word().is_some_and(is_capitalised));
                (has_reference, is_set_off) = (true, is_set_off || reference.url.is_some() || opens_title)
            }
            TokenKind::Word(word) if commit(word).is_some() => (has_reference, is_set_off) = (true, true),
            TokenKind::Word(word) if word.eq_ignore_ascii_case("thanks") => {}
            TokenKind::Word("by" | "and" | "PR")
                if tokens.get(index + 1).is_some_and(|next| next.is_mention() || next.is_reference()) =>
            {
                continue;
            }
            TokenKind::Mention(..)
                if index > 0 && !matches!(tokens[index - 1].kind, TokenKind::Punctuation(':' | '-')) => {}
            TokenKind::Open => depth += 1,
            TokenKind::Close if depth > 0 => (depth, is_set_off) = (depth - 1, true),
            // The hyphens of `--flag` belong to the text.
            TokenKind::Punctuation('-')
                if tokens.get(index + 1).is_some_and(|next| next.range.start == token.range.end) =>
            {
                break;
            }
            TokenKind::Punctuation(':' | '-' | '–' | '—' | '：') => is_set_off = true,
            TokenKind::Punctuation(',' | '!') => {}
            TokenKind::Punctuation('/' | '.')
                if has_reference && tokens.get(index + 1).is_some_and(|next| next.range.start > token.range.end) => {}
            _ => break,
        }
        if depth == 0 && has_reference && is_set_off {
            end = index + 1;
        }
    }
    end
}
