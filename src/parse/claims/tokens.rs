//! A text as a row of words, names and signs.

use std::ops::Range;

use super::bytes::{self, ALPHANUMERIC};
use super::candidates::{self, Candidate};
use super::lexicon::senses::*;
use super::lexicon::{Act, Meaning, Prep, Word, look_up, look_up_before};
use super::spelling::{self, Shape, Spelling};
use super::{Source, remarks};
use crate::model::{NameKind, Stage};

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub word: Word,
    pub senses: Senses,
    pub start: usize,
    pub end: usize,
}

/// A remark in parentheses is moved to the end of its sentence, where it is read as a sentence of its own.
pub struct Tokens<'a> {
    pub text: &'a str,
    pub list: Vec<Token>,
    /// All that may be names, in the order of the text.
    pub candidates: Vec<Candidate>,
}

impl<'a> Tokens<'a> {
    pub fn of(source: &Source<'a>) -> Self {
        let text = source.text;
        let mut tokens = Self { text, list: Vec::with_capacity(text.len() / 4 + 4), candidates: Vec::new() };
        let mut parts: Vec<(Range<usize>, Word)> = Vec::new();
        parts.extend(source.edges.iter().map(|(at, edge)| (*at..*at, Word::Edge(*edge))));
        parts.extend(source.code.iter().flat_map(|code| without_gnu_quotes(text, code)).map(|code| (code, Word::Code)));
        parts.extend(source.code_blocks.iter().map(|block| (block.clone(), Word::Stop)));
        parts.sort_by_key(|(part, _)| part.start);
        let mut at = 0;
        for (part, word) in parts {
            tokens.push_prose(at..part.start.max(at), source.is_marked);
            match word {
                Word::Code if part.start >= at => tokens.push_code(part.clone()),
                Word::Code => {}
                _ => tokens.push(word, 0, part.start.max(at)..part.end.max(at)),
            }
            at = at.max(part.end);
        }
        tokens.push_prose(at..text.len(), source.is_marked);
        tokens.list = remarks::set_aside(text, tokens.list);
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

    /// Whether the word at `at` has any of these senses.
    pub fn is(&self, at: usize, senses: Senses) -> bool {
        self.list.get(at).is_some_and(|token| token.senses & senses != 0)
    }

    pub fn senses(&self, tokens: Range<usize>) -> Senses {
        self.list.iter().take(tokens.end).skip(tokens.start).fold(0, |senses, token| senses | token.senses)
    }

    pub fn spelling(&self, name: u32) -> &Spelling {
        &self.candidates[name as usize].spelling
    }

    pub fn text(&self, at: usize) -> &'a str {
        self.span(at..at.saturating_add(1))
    }

    /// The text from the first of these tokens to the last.
    pub fn span(&self, tokens: Range<usize>) -> &'a str {
        self.text.get(self.bytes(tokens)).unwrap_or("")
    }

    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        let ends = self.list.get(tokens.start).zip(self.list.get(tokens.end.min(self.len()).wrapping_sub(1)));
        ends.map_or(0..0, |(first, last)| first.start..last.end.max(first.start))
    }

    fn push(&mut self, word: Word, senses: Senses, Range { start, end }: Range<usize>) {
        self.list.push(Token { word, senses, start, end });
    }

    fn push_name(&mut self, name: usize) {
        let Candidate { at, spelling, .. } = &self.candidates[name];
        let (at, is_flag) = (at.clone(), spelling.name.starts_with("--"));
        // A word that only may be a name keeps its own senses: "Node.js", "TypeScript".
        let senses =
            senses_of_code(&self.text[at.clone()]) | look_up(&spelling.name).senses & (PLATFORM | MINIMUM | VERSION);
        // "Removed --fast --slow" is a list, where "spoolctl --fast --slow" is one command.
        if let [.., before, last] = self.list[..]
            && is_flag
            && self.text[last.start..].starts_with("--")
            && matches!(
                (before.word, last.word),
                (Word::Verb(Act::Add | Act::Remove | Act::Deprecate, _) | Word::And, Word::Name(_))
            )
        {
            self.push(Word::And, 0, at.start..at.start);
        }
        self.push(Word::Name(name as u32), senses, at);
    }

    /// Each name in it is one word, and so is code that holds none.
    fn push_code(&mut self, code: Range<usize>) {
        let (first, written) = (self.candidates.len(), &self.text[code.clone()]);
        candidates::find(self.text, code.clone(), true, &mut self.candidates);
        if self.candidates.len() == first {
            let word = match look_up(written).word {
                _ if is_version(written) => Word::Version,
                level @ Word::Level(_) => level,
                _ => Word::Code,
            };
            return self.push(word, senses_of_code(written), code);
        }
        for name in first..self.candidates.len() {
            let start = self.candidates[name].at.start;
            if name > first && self.text[..start].trim_end().ends_with([',', '/']) {
                self.push(Word::And, 0, start..start);
            }
            self.push_name(name);
        }
    }

    fn push_prose(&mut self, range: Range<usize>, is_marked: bool) {
        let Some(prose) = self.text.get(..range.end).filter(|prose| prose.is_char_boundary(range.start)) else {
            return;
        };
        let mut found = Vec::new();
        candidates::find(prose, range.clone(), false, &mut found);
        let (mut at, mut names) = (range.start, found.into_iter().peekable());
        while let Some(first) = prose.as_bytes().get(at) {
            if *first == b' ' {
                at += 1;
            } else if let Some(name) = names.next_if(|name| name.at.start <= at) {
                at = at.max(name.at.end);
                self.candidates.push(name);
                self.push_name(self.candidates.len() - 1);
            } else {
                let rest = &prose[at..names.peek().map_or(prose.len(), |name| name.at.start)];
                let (meaning, length) = next_word(rest, self.list.last().filter(|last| last.end == at));
                match (unquoted_name(&rest[..length], meaning, &rest[length..], is_marked), meaning) {
                    (Some(spelling), _) => {
                        self.candidates.push(Candidate::new(at..at + length, spelling));
                        self.push_name(self.candidates.len() - 1);
                    }
                    (None, Some(Meaning { word: Word::Plain, senses: 0 })) if is_repository_file(&rest[..length]) => {
                        self.push(Word::Plain, EXPENDABLE, at..at + length)
                    }
                    (None, Some(Meaning { word, senses })) => self.push(word, senses, at..at + length),
                    (None, None) => {}
                }
                at += length;
            }
        }
    }
}

/// A name that only its place shows: `v1beta1`, the "beta" of "beta versions of", and "max-jobs" in a marked break.
fn unquoted_name(word: &str, meaning: Option<Meaning>, after: &str, is_marked: bool) -> Option<Spelling> {
    match meaning? {
        Meaning { word: Word::Level(level @ (Stage::Alpha | Stage::Beta)), .. } => {
            let is_api = [" versions of ", " version of ", " API versions of "].iter().any(|it| after.starts_with(it));
            is_api.then(|| Spelling::new(&format!("v*{}*", level.key()), NameKind::ApiVersion, Shape::Clear))
        }
        Meaning { word: Word::Plain, senses: 0 } if word.starts_with('v') && word.len() > 6 && !word.contains('-') => {
            spelling::read(word, false)
        }
        Meaning { word: Word::Plain, senses: 0 } if is_marked && word.contains('-') => {
            let is_adjective = word.starts_with("non-")
                || ["-in", "ed", "ing", "-only", "-specific", "-level", "-style"].iter().any(|end| word.ends_with(end));
            let is_name = !is_adjective && spelling::command(word).is_some();
            is_name.then(|| Spelling::new(word, NameKind::Other, Shape::Hyphenated))
        }
        _ => None,
    }
}

/// Markdown reads the GNU quotes of "`a' and `b'" as the code "a' and ". This gives `a` and `b` instead.
fn without_gnu_quotes(text: &str, code: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let quoted_at = |start: usize| {
        let length = text[start..].find([' ', '\n', '\''])?;
        let is_closed =
            text[start + length..].strip_prefix('\'')?.bytes().next().is_none_or(|it| !it.is_ascii_alphabetic());
        (length > 0 && is_closed).then_some(start..start + length)
    };
    let is_pair = text.get(code.clone()).is_some_and(|code| code.ends_with([' ', '(']) && code.contains('\''));
    match is_pair.then(|| quoted_at(code.start)).flatten() {
        Some(first) => [Some(first), quoted_at(code.end)],
        None => [Some(code.clone()), None],
    }
    .into_iter()
    .flatten()
}

/// A file that documents, builds or tests the project.
fn is_repository_file(word: &str) -> bool {
    let endings = [".md", ".rst", ".lock", "Cargo.toml", "pyproject.toml", "setup.py", "setup.cfg", "tox.ini"];
    word.contains('.') && endings.iter().any(|end| word.ends_with(end))
}

/// A private name such as `_helper` and a file such as `README.md` are nothing that a program relies on.
fn senses_of_code(code: &str) -> Senses {
    match code.as_bytes() {
        [b'0'..=b'9', ..] | [b'v', b'0'..=b'9', b'.', ..] => NUMBER | if code.ends_with('+') { AT_LEAST } else { 0 },
        [b'_', b'a'..=b'z', ..] => NAME | PRIVATE,
        b"unsafe" => NAME | EXPENDABLE | MODIFIER,
        b"#[non_exhaustive]" | b"non_exhaustive" => NAME | MODIFIER,
        b"const" | b"const fn" => NAME | BETTER,
        _ if code.contains(">=") => NAME | AT_LEAST | NUMBER,
        _ if code.contains("._") && !code.ends_with("__") => NAME | PRIVATE,
        _ if is_repository_file(code) => NAME | EXPENDABLE,
        _ if code.ends_with("Error") || code.ends_with("Exception") => NAME | ERROR,
        _ if code.ends_with("Warning") => NAME | WARNING | look_up(code).senses,
        _ => NAME | look_up(code).senses & (DATA_TYPE | MODIFIER),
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

/// The word or sign that opens `text`, if it means anything, and its length. `touched` ends right before it.
fn next_word(text: &str, touched: Option<&Token>) -> (Option<Meaning>, usize) {
    let length = word_length(text.as_bytes());
    let (word, after) = text.split_at(length);
    let of = |word, senses| Some(Meaning { word, senses });
    match word.as_bytes() {
        [] => next_sign(text, touched),
        _ if after.starts_with("://") => {
            let address = text.split_whitespace().next().unwrap_or(text).trim_end_matches(['.', ',', ')']);
            (of(Word::Code, 0), address.len())
        }
        b"e.g" | b"i.e" | b"vs" | b"min" | b"incl" => {
            (Some(look_up(word)), length + usize::from(after.starts_with('.')))
        }
        // "Doesn’t", with a curly apostrophe.
        [.., b'n'] if after.starts_with("’t") => (of(Word::Not, 0), length + "’t".len()),
        // What is left of "`Client`'s" and "`Client`s".
        b"s" => (None, length),
        // "In release 3."
        [b'0'..=b'9', ..] if length < 3 && !after.starts_with(' ') => (of(Word::Version, NUMBER), length),
        _ if is_version(word) => (of(Word::Version, NUMBER), length),
        [b'0'..=b'9', ..] => (of(Word::Plain, NUMBER | look_up(word).senses), length),
        // "py38", "go1.22".
        [.., b'0'..=b'9']
            if look_up(word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')).senses & PLATFORM != 0 =>
        {
            (of(Word::Plain, PLATFORM | NUMBER), length)
        }
        _ => match look_up_before(word, after) {
            // "Is now called twice" gives no new name.
            (Meaning { word: Word::Verb(Act::Rename, _), .. }, more) if more > 0 && after.len() > more + 1 => {
                (Some(look_up(word)), length)
            }
            // The language, and no verb.
            (Meaning { word: Word::Verb(Act::Promote, _), senses }, 0) if word == "Go" => {
                (of(Word::Plain, senses), length)
            }
            (Meaning { word: Word::Plain, senses: 0 }, _) if let Some((first, _)) = word.split_once('/') => {
                // "Renamed/modified".
                (Some(look_up(first)).filter(|it| matches!(it.word, Word::Verb(..))).or(of(Word::Plain, 0)), length)
            }
            (meaning, more) => (Some(meaning), length + more),
        },
    }
}

fn next_sign(text: &str, touched: Option<&Token>) -> (Option<Meaning>, usize) {
    let sign = text.chars().next().unwrap_or(' ');
    let rest = &text[sign.len_utf8()..];
    let of = |word, senses, length| (Some(Meaning { word, senses }), length);
    let stands_alone = rest.chars().next().is_none_or(|next| next.is_whitespace() || matches!(next, ')' | '"' | '*'));
    let word = match sign {
        '-' | '=' | '→'
            if let Some(arrow) = ["->", "-->", "=>", "→"].iter().find(|arrow| text.starts_with(**arrow)) =>
        {
            return of(Word::Prep(Prep::Arrow), 0, arrow.len());
        }
        // A number or a handle is no part of the sentence.
        '#' | '@' if touched.is_none_or(|token| token.word == Word::Open) => {
            return (None, 1 + word_length(rest.as_bytes()));
        }
        '>' | '≥' => return of(Word::Plain, AT_LEAST, sign.len_utf8()),
        '+' if !rest.starts_with(char::is_alphanumeric) && touched.is_some_and(|token| token.senses & NUMBER != 0) => {
            return of(Word::Plain, AT_LEAST, 1);
        }
        '\n' => Word::Stop,
        '.' | '!' | '?' if stands_alone => Word::Stop,
        ',' => Word::Comma,
        ':' => Word::Colon,
        ';' | ']' | '—' | '–' => Word::Break,
        '-' if stands_alone => Word::Break,
        '&' | '/' | '+' if touched.is_some() || stands_alone => Word::And,
        '(' => Word::Open,
        ')' => Word::Close,
        _ => return (None, sign.len_utf8()),
    };
    of(word, 0, sign.len_utf8())
}
