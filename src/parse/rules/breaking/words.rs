//! Cuts a text into words, and gives each its classes.

use std::ops::Range;

use super::lexicon::*;

/// No word of the lexicon is longer.
const LONGEST_WORD: usize = 24;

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
    pub fn is(&self, classes: Classes) -> bool {
        self.classes & classes != 0
    }
}

pub fn classes_in(words: &[Word]) -> Classes {
    words.iter().fold(0, |classes, word| classes | word.classes)
}

/// A span of `code` is one word, and `code_blocks` have none.
pub fn cut(text: &str, code: &[Range<usize>], code_blocks: &[Range<usize>]) -> Vec<Word> {
    let mut cutter = Cutter { text, words: Vec::with_capacity(text.len() / 5), depth: 0, is_after_comma: false };
    let (mut code, mut code_blocks) = (code.iter().peekable(), code_blocks.iter().peekable());
    let mut at = 0;
    while at < text.len() {
        if let Some(block) = code_blocks.next_if(|block| block.start <= at) {
            cutter.end(End::Sentence);
            at = at.max(block.end);
        } else if let Some(span) = code.next_if(|span| span.start <= at) {
            cutter.push(span.clone(), classes_of_code(&text[span.clone()]));
            at = at.max(span.end);
        } else {
            let next_code = [code.peek(), code_blocks.peek()].into_iter().flatten().map(|span| span.start).min();
            let limit = next_code.unwrap_or(text.len());
            while at < limit {
                at = cutter.step(at, limit);
            }
        }
    }
    cutter.words
}

struct Cutter<'a> {
    text: &'a str,
    words: Vec<Word>,
    /// How many brackets are open.
    depth: usize,
    is_after_comma: bool,
}

impl Cutter<'_> {
    /// Reads one mark or word at `at`, no farther than `limit`, and returns where it ends.
    fn step(&mut self, at: usize, limit: usize) -> usize {
        let rest = &self.text.as_bytes()[at..limit];
        match rest[0] {
            b' ' | b'\t' => {}
            b'\n' => {
                self.depth = 0;
                self.end(End::Sentence);
            }
            b'(' | b'[' => self.depth += 1,
            b')' | b']' => self.depth = self.depth.saturating_sub(1),
            b',' => self.is_after_comma |= self.depth == 0,
            b';' => self.end(End::Sentence),
            _ => {
                let letters = rest.iter().take_while(|byte| byte.is_ascii_lowercase()).count();
                let length = letters + rest[letters..].iter().take_while(|byte| !is_separator(**byte)).count();
                if length == letters {
                    // Most words are all in lower case, and need no trimming and no look at their shape.
                    self.push(at..at + length, classes_of(&rest[..length]) | form_of(&rest[..length]));
                } else {
                    self.chunk(at..at + length);
                }
                return at + length;
            }
        }
        at + 1
    }

    /// A word with the punctuation that clings to it.
    fn chunk(&mut self, span: Range<usize>) {
        let chunk = &self.text[span.clone()];

        if chunk.bytes().all(|byte| byte.is_ascii_alphabetic()) {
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
        if matches!(chunk, "-" | "--" | "–" | "—") {
            self.end(End::Colon);
        } else if !word.is_empty() && !is_reference && !word.contains("://") {
            let is_called = self.text[start + word.len()..].starts_with("()");
            let end = start + word.len() + if is_called { 2 } else { 0 };
            let is_quoted = chunk.starts_with(['"', '\'']) && unopened[word.len()..].starts_with(['"', '\'']);
            self.push(start..end, if is_called || is_quoted { classes_of_code(word) } else { classes_of_word(word) });
        }
        match chunk.trim_end_matches(['"', '\'', '*', '”']).as_bytes().last() {
            Some(b':') => self.end(End::Colon),
            Some(b'.' | b'!' | b'?') if !is_abbreviation(word) => self.end(End::Sentence),
            _ => {}
        }
    }

    fn push(&mut self, span: Range<usize>, mut classes: Classes) {
        if let Some(previous) = self.words.last().filter(|_| classes & (PAIRED | NOT) != 0) {
            classes |= listed_classes(&self.text[previous.span.start..span.end]);
            // "A list, not a set" says what "instead of" does.
            let rest = &self.text[span.start..];
            let is_contrast =
                rest.starts_with("not ") && !rest.starts_with("not just") && !rest.starts_with("not only");
            if is_contrast && (self.is_after_comma || previous.is(DATA)) {
                classes = INSTEAD;
            }
        }
        // What a thing is now "(instead of a list)" or "(was a list)" is no aside.
        if self.depth > 0 && self.text[..span.end].ends_with("(was") {
            classes = INSTEAD;
        }
        if classes & INSTEAD != 0 {
            self.depth = 0;
        }
        if self.depth > 0 {
            classes |= BRACKETED;
        } else if std::mem::take(&mut self.is_after_comma) {
            classes |= AFTER_COMMA;
        }
        self.words.push(Word { span, classes, end: End::None });
    }

    fn end(&mut self, end: End) {
        if let Some(last) = self.words.last_mut().filter(|last| self.depth == 0 && last.end == End::None) {
            last.end = end;
        }
    }
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'(' | b')' | b'[' | b']' | b',' | b';')
}

fn is_abbreviation(word: &str) -> bool {
    ["e.g", "i.e", "vs", "min", "incl"].iter().any(|short| word.eq_ignore_ascii_case(short))
}

/// Code is a name, unless it is a version such as `1.70` or `>= 3.9`.
fn classes_of_code(code: &str) -> Classes {
    let shape = classes_of_number(code);
    if shape == 0 { classes_of_name(code) } else { shape }
}

fn classes_of_name(name: &str) -> Classes {
    match name.as_bytes() {
        [b'_', b'a'..=b'z', ..] | b"unsafe" => NAME | NEEDLESS,
        b"#[non_exhaustive]" | b"async" => NAME | TRAIT,
        b"const" | b"const fn" => NAME | BETTER,
        _ if name.contains(">=") => NAME | AT_LEAST | NUMBER,
        _ if name.contains("._") && !name.ends_with("__") => NAME | NEEDLESS,
        _ if name.ends_with(".md") || name.ends_with(".rst") => NAME | NEEDLESS,
        // Some files are known by name, such as `setup.py`.
        _ if name.contains('.') => NAME | classes_of(name.as_bytes()),
        _ => NAME | (classes_of(name.as_bytes()) & DATA),
    }
}

fn classes_of_number(word: &str) -> Classes {
    let digits = word.trim_start_matches(['v', '>', '=', '≥', '^', '~', ' ']);
    if !digits.starts_with(|c: char| c.is_ascii_digit()) {
        0
    } else if word.ends_with('+') || word.starts_with(['>', '≥']) {
        NUMBER | AT_LEAST
    } else {
        NUMBER
    }
}

fn listed_classes(word: &str) -> Classes {
    let mut buffer = [0; LONGEST_WORD];
    buffer.get_mut(..word.len()).map_or(0, |lower| {
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();
        classes_of(lower)
    })
}

fn classes_of_word(word: &str) -> Classes {
    let listed = listed_classes(word);
    let capital = if word.starts_with(|c: char| c.is_ascii_uppercase()) { CAPITAL } else { 0 };
    let shape = if listed == 0 { classes_of_shape(word) } else { 0 };
    if shape == 0 { listed | capital | form_of(word.as_bytes()) } else { shape | capital }
}

fn form_of(word: &[u8]) -> Classes {
    match word {
        [.., b'e', b'e', b'd'] => 0,
        [.., b'e', b'd'] | [.., b'E', b'D'] => PAST,
        [.., b'i', b'n', b'g'] => GERUND,
        [.., b's'] => ENDS_IN_S,
        _ => 0,
    }
}

fn classes_of_shape(word: &str) -> Classes {
    let is_joint = |pair: &[u8]| {
        (pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
            || pair == b">="
            || (matches!(pair[0], b'_' | b'.' | b':' | b'#' | b'\\' | b'$') && pair[1].is_ascii_alphabetic())
    };
    match classes_of_number(word) {
        0 if word.starts_with('-') || word.as_bytes().windows(2).any(is_joint) => classes_of_name(word),
        0 => classes_of_platform_version(word),
        number => number,
    }
}

/// "py38", "go1.22".
fn classes_of_platform_version(word: &str) -> Classes {
    let name = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    if name.len() < word.len() && listed_classes(name) & PLATFORM != 0 { PLATFORM | NUMBER } else { 0 }
}
