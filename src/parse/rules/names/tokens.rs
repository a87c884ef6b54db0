//! A note as a row of known words, names and signs.

use std::ops::Range;

use super::find::Candidate;
use crate::parse::rules::bytes::{self, ALPHANUMERIC};
use crate::parse::rules::lexicon::for_names::{Act, Form, Noun, Prep, Word};
use crate::parse::rules::lexicon::{look_up, meaning_of};
use crate::parse::rules::scan::{Piece, PieceKind, Scan};

#[derive(Clone, Copy, Debug)]
struct Token {
    word: Word,
    start: usize,
    end: usize,
}

/// A remark in parentheses is moved to the end of its sentence, where it is read as a sentence of its own.
pub struct Tokens<'a> {
    text: &'a str,
    list: Vec<Token>,
}

impl<'a> Tokens<'a> {
    pub fn new(scan: &Scan<'a>, candidates: &[Candidate]) -> Self {
        let Scan { text, code, code_blocks, .. } = *scan;
        // Names, and the code in which there is none, stand as one word each.
        let mut whole: Vec<Token> = Vec::with_capacity(candidates.len() + code.len());
        let token = |word, at: &Range<usize>| Token { word, start: at.start, end: at.end };
        whole.extend(candidates.iter().enumerate().map(|(index, name)| token(Word::Name(index), &name.at)));
        whole.extend(code.iter().map(|at| token(word_of_code(text.get(at.clone()).unwrap_or("")), at)));
        whole.extend(code_blocks.iter().map(|at| token(Word::Stop, at)));
        whole.sort_by_key(|token| (token.start, matches!(token.word, Word::Name(_))));

        let mut tokens = Self { text, list: Vec::with_capacity(2 * scan.pieces.len()) };
        let (mut at, mut pieces) = (0, &scan.pieces[..]);
        for (index, token) in whole.iter().enumerate() {
            tokens.push_prose(at..token.start, &mut pieces);
            let holds_name = whole.get(index + 1).is_some_and(|next| next.start < token.end);
            // Within code, only a comma or a slash between two names counts.
            let follows_comma =
                || text.get(..token.start).is_some_and(|before| before.trim_end().ends_with([',', '/']));
            let is_listed = if token.start < at { follows_comma() } else { tokens.goes_on_with_flag(token) };
            if is_listed {
                tokens.list.push(Token { word: Word::And, ..*token });
            }
            if !holds_name {
                tokens.list.push(*token);
            }
            at = at.max(token.end);
        }
        tokens.push_prose(at..text.len(), &mut pieces);
        tokens.set_remarks_aside();
        tokens
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// `Word::Stop` for an index outside the row.
    pub fn word(&self, at: usize) -> Word {
        self.list.get(at).map_or(Word::Stop, |token| token.word)
    }

    pub fn before(&self, at: usize) -> Word {
        self.word(at.wrapping_sub(1))
    }

    pub fn text(&self, at: usize) -> &'a str {
        self.span(at..at.saturating_add(1))
    }

    /// The text from the first of these tokens to the last.
    pub fn span(&self, tokens: Range<usize>) -> &'a str {
        let ends = self.list.get(tokens.start).zip(self.list.get(tokens.end.min(self.len()).wrapping_sub(1)));
        ends.and_then(|(first, last)| self.text.get(first.start..last.end)).unwrap_or("")
    }

    /// "Removed --fast --slow" is a list, where "spoolctl --fast --slow" is one command.
    fn goes_on_with_flag(&self, token: &Token) -> bool {
        let is_flag = |token: &Token| matches!(token.word, Word::Name(_)) && self.text[token.start..].starts_with("--");
        is_flag(token)
            && matches!(&self.list[..], [.., before, last] if is_flag(last) && matches!(before.word, Word::Verb(..) | Word::And))
    }

    /// `pieces` are those of the scan that have not been passed yet.
    fn push_prose(&mut self, range: Range<usize>, pieces: &mut &[Piece]) {
        let Some(prose) = self.text.get(..range.end) else { return };
        let mut start = range.start;
        while let Some(first) = prose.as_bytes().get(start) {
            if *first == b' ' {
                start += 1;
                continue;
            }
            while pieces.first().is_some_and(|piece| piece.span.start < start) {
                pieces.split_off_first();
            }
            let (word, length) = match pieces.first() {
                // The "s" of "`Client`s" is no word.
                Some(Piece { span, kind: PieceKind::Word { entry, .. } })
                    if span.start == start && (span.len() > 1 || *first != b's') =>
                {
                    let (word, more) = entry.readings.before(prose.get(span.end..).unwrap_or(""));
                    (Some(word), span.len() + more)
                }
                _ => next_word(prose.get(start..).unwrap_or("")),
            };
            if let Some(word) = word {
                self.list.push(Token { word, start, end: start + length });
            }
            start += length;
        }
    }

    /// Drops the sentences at the start and at the end that have no name, and no word such as "it" that could refer to one.
    pub fn drop_unrelated_sentences(&mut self) {
        let is_stop = |token: &Token| token.word == Word::Stop;
        let reaches_back = |at: &usize| match self.word(*at) {
            Word::Name(_) | Word::Level(_) | Word::Pronoun | Word::Will | Word::Noun(Noun::Gate) => true,
            // "The flag is gone".
            Word::Noun(_) => matches!(self.before(*at), Word::Article | Word::Related),
            Word::Be => self.before(*at) == Word::Prep(Prep::To),
            _ => false,
        };
        let last = (0..self.len()).rfind(reaches_back).unwrap_or(0);
        if let Some(stop) = self.list[last..].iter().position(is_stop) {
            self.list.truncate(last + stop + 1);
        }
        let reaches_ahead =
            |token: &Token| matches!(token.word, Word::Name(_) | Word::Level(_) | Word::Following | Word::Colon);
        let first = self.list.iter().position(reaches_ahead).unwrap_or(0);
        // The last word stays, to show that the next sentence does not open the note.
        if let Some(stop) = self.list[..first].iter().rposition(is_stop) {
            self.list.drain(..self.list[..stop].iter().rposition(|token| !is_stop(token)).unwrap_or(0));
        }
    }

    fn set_remarks_aside(&mut self) {
        if !self.list.iter().any(|token| matches!(token.word, Word::Open | Word::Close)) {
            return;
        }
        let room = Vec::with_capacity(self.list.len());
        let all = std::mem::replace(&mut self.list, room);
        let (mut remarks, mut remark, mut depth) = (Vec::new(), Vec::new(), 0);
        for token in all {
            let ends_line = token.word == Word::Stop && self.text.get(token.start..token.end) == Some("\n");
            match token.word {
                Word::Open => depth += 1,
                Word::Close if depth != 1 => depth = 0.max(depth - 1),
                _ if depth > 0 && (token.word == Word::Close || ends_line) => {
                    depth = 0;
                    if self.belongs_to_phrase(&remark) {
                        self.list.append(&mut remark);
                    } else {
                        self.list.extend(self.level_of_name(&remark));
                        remarks.push(Token { word: Word::Open, ..token });
                        remarks.append(&mut remark);
                        remarks.push(Token { word: Word::Close, ..token });
                    }
                }
                _ if depth > 0 => remark.push(token),
                _ => self.list.push(token),
            }
            if ends_line && token.word != self.before(self.len()) {
                self.list.push(token);
            }
            if depth == 0 && token.word == Word::Stop {
                self.list.append(&mut remarks);
            }
        }
        self.list.extend(remarks.into_iter().chain(remark));
    }

    /// The "beta" of "the `FastPath` gate (beta, on by default)".
    fn level_of_name(&self, remark: &[Token]) -> Option<Token> {
        let [level, next, ..] = remark else { return None };
        let follows_name = matches!(self.before(self.len()), Word::Name(_) | Word::Noun(Noun::Gate));
        (follows_name && matches!((level.word, next.word), (Word::Level(_), Word::Comma | Word::Break)))
            .then_some(*level)
    }

    /// "`--fast` (alpha)", and "quick starts (the `QuickStart` feature)" where the words before name nothing.
    fn belongs_to_phrase(&self, remark: &[Token]) -> bool {
        let follows_words = self.before(self.len()) == Word::Plain;
        let calls_it_feature =
            remark.len() > 1 || remark.iter().all(|token| self.text[token.start..].starts_with(char::is_uppercase));
        matches!(self.before(self.len()), Word::Plain | Word::Name(_) | Word::Noun(_))
            && remark.iter().all(|token| match token.word {
                Word::Name(_) => follows_words && calls_it_feature,
                word => matches!(
                    word,
                    Word::Level(_)
                        | Word::Noun(_)
                        | Word::Article
                        | Word::Version
                        | Word::Verb(Act::Deprecate, Form::Past)
                ),
            })
    }
}

fn word_of_code(code: &str) -> Word {
    match meaning_of(code) {
        _ if is_version(code) => Word::Version,
        level @ Word::Level(_) => level,
        _ => Word::Plain,
    }
}

/// `1.2` and `v2`, but not a bare number.
fn is_version(word: &str) -> bool {
    match word.as_bytes() {
        [b'0'..=b'9', rest @ ..] => rest.contains(&b'.'),
        [b'v' | b'V', b'0'..=b'9', rest @ ..] => rest.contains(&b'.') || rest.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

/// The length of the word that opens `text`, with the signs inside it: "re-add", "don't", "1.2".
fn word_length(text: &[u8]) -> usize {
    let run = |from: usize| text[from..].iter().take_while(|byte| bytes::is(**byte, ALPHANUMERIC)).count();
    let mut length = run(0);
    while length > 0
        && let [b'-' | b'\'' | b'.' | b'/' | b'_', next, ..] = text[length..]
        && bytes::is(next, ALPHANUMERIC)
    {
        length += 1 + run(length + 1);
    }
    length
}

/// The word or sign that opens `text`, if it means anything, and its length.
fn next_word(text: &str) -> (Option<Word>, usize) {
    let length = word_length(text.as_bytes());
    let (word, after) = text.split_at(length);
    if after.starts_with("://") {
        let address = text.split_whitespace().next().unwrap_or(text).trim_end_matches(['.', ',', ')']);
        return (Some(Word::Plain), address.len());
    }
    match word {
        "" => next_sign(text),
        "e.g" | "i.e" => (Some(meaning_of(word)), length + usize::from(after.starts_with('.'))),
        // What is left of "`Client`'s" and "`Client`s".
        "s" => (None, length),
        _ if is_version(word) => (Some(Word::Version), length),
        // "In release 3."
        _ if length < 3 && word.bytes().all(|byte| byte.is_ascii_digit()) && !after.starts_with(' ') => {
            (Some(Word::Version), length)
        }
        _ => {
            let (known, more) = look_up(word).readings.before(after);
            (Some(known), length + more)
        }
    }
}

fn next_sign(text: &str) -> (Option<Word>, usize) {
    let sign = text.chars().next().unwrap_or(' ');
    if matches!(sign, '-' | '=' | '→')
        && let Some(arrow) = ["->", "-->", "=>", "→"].iter().find(|arrow| text.starts_with(**arrow))
    {
        return (Some(Word::Arrow), arrow.len());
    }
    let stands_alone = || text.chars().nth(1).is_none_or(char::is_whitespace);
    let word = match sign {
        '\n' => Some(Word::Stop),
        '.' | '!' | '?' if stands_alone() => Some(Word::Stop),
        ',' => Some(Word::Comma),
        ':' => Some(Word::Colon),
        ';' | ']' | '—' | '–' => Some(Word::Break),
        '-' if stands_alone() => Some(Word::Break),
        '&' | '/' | '+' => Some(Word::And),
        '(' => Some(Word::Open),
        ')' => Some(Word::Close),
        _ => None,
    };
    (word, sign.len_utf8())
}
