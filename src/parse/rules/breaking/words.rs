//! Turns the pieces of a scan into words, each with its classes and the punctuation after it.

use std::ops::Range;

use crate::parse::rules::bytes::{self, DOT, Kinds, LOWER, OPENER, SEPARATOR, SLASH, UNDERSCORE, UPPER};
use crate::parse::rules::lexicon::classes_of;
use crate::parse::rules::lexicon::for_breaking::*;
use crate::parse::rules::scan::{Piece, PieceKind, Scan};

#[derive(Clone, Debug)]
pub struct Word {
    pub span: Range<usize>,
    pub classes: Classes,
    pub end: End,
}

/// The punctuation after a word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    None,
    Colon,
    Sentence,
}

impl Word {
    /// Whether it is in any of these classes.
    #[inline]
    pub fn is(&self, classes: Classes) -> bool {
        self.classes.has(classes)
    }
}

pub fn classes_in(words: &[Word]) -> Classes {
    words.iter().fold(Classes::NONE, |classes, word| classes | word.classes)
}

/// A label such as "docs:" is a sentence of its own.
pub fn each_sentence(words: &[Word]) -> impl Iterator<Item = &[Word]> {
    words.split_inclusive(|word| word.end != End::None)
}

/// Inline code is one word, and a block of code has none.
pub fn split(Scan { text, pieces, .. }: &Scan) -> Vec<Word> {
    let mut splitter = Splitter { text, words: Vec::with_capacity(pieces.len() + 2), depth: 0, is_after_comma: false };
    for Piece { span, kind } in pieces {
        match kind {
            PieceKind::Word { entry, mark } => {
                let word = &text.as_bytes()[span.clone()];
                splitter.push(span.clone(), entry.classes | capital_of(word) | form_of(word));
                if let Some(mark) = mark {
                    splitter.read_mark(*mark, word);
                }
            }
            PieceKind::Other => splitter.read_other(span.clone()),
            PieceKind::Code => splitter.push(span.clone(), classes_of_code(&text[span.clone()])),
            PieceKind::CodeBlock => splitter.end(End::Sentence),
        }
    }
    splitter.words
}

struct Splitter<'a> {
    text: &'a str,
    words: Vec<Word>,
    /// How many brackets are open.
    depth: usize,
    is_after_comma: bool,
}

impl Splitter<'_> {
    /// Reads text with no space in it, which may still hold several words: "one(two,three)".
    fn read_other(&mut self, Range { mut start, end }: Range<usize>) {
        while start < end {
            let rest = &self.text.as_bytes()[start..end];
            let length = rest.iter().position(|byte| bytes::is(*byte, SEPARATOR)).unwrap_or(rest.len());
            if length > 0 {
                self.read_word(start..start + length);
            }
            if let Some(separator) = rest.get(length) {
                self.read_mark(*separator, b"");
            }
            start += length + 1;
        }
    }

    /// Reads the punctuation mark after `word`.
    fn read_mark(&mut self, mark: u8, word: &[u8]) {
        match mark {
            b'\n' => {
                self.depth = 0;
                self.end(End::Sentence);
            }
            b'(' | b'[' => self.depth += 1,
            b')' | b']' => self.depth = self.depth.saturating_sub(1),
            b',' => self.is_after_comma |= self.depth == 0,
            b':' => self.end(End::Colon),
            b';' | b'.' | b'!' | b'?' if !is_abbreviation(word) => self.end(End::Sentence),
            _ => {}
        }
    }

    /// Reads a word that may have quotes or punctuation around it.
    fn read_word(&mut self, span: Range<usize>) {
        let chunk = &self.text[span.clone()];
        let kinds = Kinds::of(chunk);
        if !kinds.has(!(LOWER | UPPER)) {
            return self.push(span, classes_of_word(chunk));
        }
        let is_edge = |c: char| {
            !c.is_alphanumeric() && !matches!(c, '-' | '_' | '+' | '>' | '=' | '→' | '≥' | '#' | '@' | '$' | '.')
        };
        let unopened = chunk.trim_start_matches(is_edge);
        let word = unopened.trim_end_matches(|c| is_edge(c) || c == '.');
        let start = span.end - unopened.len();
        let is_reference =
            word.starts_with('@') || word.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
        let is_url = kinds.has(SLASH) && word.contains("://");
        if matches!(chunk, "-" | "--" | "–" | "—") {
            self.end(End::Colon);
        } else if !word.is_empty() && !is_reference && !is_url {
            let is_called = self.text[start + word.len()..].starts_with("()");
            let end = start + word.len() + if is_called { 2 } else { 0 };
            let is_quoted = chunk.starts_with(['"', '\'']) && unopened[word.len()..].starts_with(['"', '\'']);
            self.push(start..end, if is_called || is_quoted { classes_of_code(word) } else { classes_of_word(word) });
        }
        if let Some(last) = chunk.trim_end_matches(['"', '\'', '*', '”']).bytes().next_back() {
            self.read_mark(last, word.as_bytes());
        }
    }

    #[inline(always)]
    fn push(&mut self, span: Range<usize>, mut classes: Classes) {
        if classes.has(ENDS_PAIR | NOT | INSTEAD) || self.depth > 0 || self.is_after_comma {
            classes = self.in_context(&span, classes);
        }
        self.words.push(Word { span, classes, end: End::None });
    }

    /// A word's classes with those that it takes from the word, comma or bracket before it.
    fn in_context(&mut self, span: &Range<usize>, mut classes: Classes) -> Classes {
        if let Some(previous) = self.words.last().filter(|_| classes.has(ENDS_PAIR | NOT)) {
            classes |= classes_of(&self.text[previous.span.start..span.end]);
            // In "a list, not a set", the "not" means "instead of".
            let rest = &self.text[span.start..];
            let is_contrast =
                rest.starts_with("not ") && !rest.starts_with("not just") && !rest.starts_with("not only");
            if is_contrast && (self.is_after_comma || previous.is(DATA_TYPE)) {
                classes = INSTEAD;
            }
        }
        // "(instead of a list)" and "(was a list)" tell of a change, so they are read as if they had no brackets.
        if self.depth > 0 && self.text[..span.end].ends_with("(was") {
            classes = INSTEAD;
        }
        if classes.has(INSTEAD) {
            self.depth = 0;
        }
        if self.depth > 0 {
            classes |= BRACKETED;
        } else if std::mem::take(&mut self.is_after_comma) {
            classes |= AFTER_COMMA;
        }
        classes
    }

    fn end(&mut self, end: End) {
        if let Some(last) = self.words.last_mut().filter(|last| self.depth == 0 && last.end == End::None) {
            last.end = end;
        }
    }
}

fn is_abbreviation(word: &[u8]) -> bool {
    ["e.g", "i.e", "vs", "min", "incl"].iter().any(|short| word.eq_ignore_ascii_case(short.as_bytes()))
}

/// Code is a name, unless it is a version such as `1.70` or `>= 3.9`.
fn classes_of_code(code: &str) -> Classes {
    classes_of_number(code).unwrap_or_else(|| classes_of_name(code))
}

/// A private name such as `_helper` and a document such as `README.md` are `NEEDLESS`: no program uses them.
fn classes_of_name(name: &str) -> Classes {
    let kinds = Kinds::of(name);
    match name.as_bytes() {
        [b'_', b'a'..=b'z', ..] | b"unsafe" => NAME | NEEDLESS,
        b"#[non_exhaustive]" | b"async" => NAME | MODIFIER,
        b"const" | b"const fn" => NAME | BETTER,
        _ if kinds.has(OPENER) && name.contains(">=") => NAME | AT_LEAST | NUMBER,
        _ if kinds.has(DOT) && kinds.has(UNDERSCORE) && name.contains("._") && !name.ends_with("__") => NAME | NEEDLESS,
        _ if name.ends_with(".md") || name.ends_with(".rst") => NAME | NEEDLESS,
        _ if kinds.has(UPPER) => NAME,
        // Some files are known by name, such as `setup.py`.
        _ if kinds.has(DOT) && name.contains('.') => NAME | classes_of(name),
        _ => NAME | (classes_of(name) & DATA_TYPE),
    }
}

fn classes_of_number(word: &str) -> Option<Classes> {
    let digits = word.trim_start_matches(['v', '>', '=', '≥', '^', '~', ' ']);
    let is_lower_bound = || word.ends_with('+') || word.starts_with(['>', '≥']);
    digits.starts_with(|c: char| c.is_ascii_digit()).then(|| if is_lower_bound() { NUMBER | AT_LEAST } else { NUMBER })
}

fn classes_of_word(word: &str) -> Classes {
    let listed = classes_of(word);
    let shape = if listed.is_empty() { classes_of_shape(word) } else { None };
    shape.unwrap_or_else(|| listed | form_of(word.as_bytes())) | capital_of(word.as_bytes())
}

fn capital_of(word: &[u8]) -> Classes {
    if word.first().is_some_and(u8::is_ascii_uppercase) { CAPITAL } else { Classes::NONE }
}

/// What its ending shows.
fn form_of(word: &[u8]) -> Classes {
    match word {
        [.., b'e', b'e', b'd'] => Classes::NONE,
        [.., b'e', b'd'] | [.., b'E', b'D'] => PAST,
        [.., b'i', b'n', b'g'] => GERUND,
        [.., b's'] => ENDS_IN_S,
        _ => Classes::NONE,
    }
}

/// Those of a word outside code font that is spelt like a number or a name: "1.2", "--force", "readFile".
fn classes_of_shape(word: &str) -> Option<Classes> {
    // Two bytes that meet only inside a name, as "dF" in "readFile" and "_s" in "max_size".
    let is_joint = |pair: &[u8]| match pair {
        [b'a'..=b'z', next] => next.is_ascii_uppercase(),
        [b'_' | b'.' | b':' | b'#' | b'\\' | b'$', next] => next.is_ascii_alphabetic(),
        _ => pair == b">=",
    };
    let is_name = || word.starts_with('-') || word.as_bytes().windows(2).any(is_joint);
    classes_of_number(word)
        .or_else(|| is_name().then(|| classes_of_name(word)))
        .or_else(|| is_platform_version(word).then_some(PLATFORM | NUMBER))
}

/// "py38", "go1.22".
fn is_platform_version(word: &str) -> bool {
    let name = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    name.len() < word.len() && classes_of(name).has(PLATFORM)
}
