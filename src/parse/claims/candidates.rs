//! Where in a text names may stand.

use std::ops::Range;

use super::bytes::{self, ALPHANUMERIC, DIGIT, FOREIGN, Kinds, LOWER, OPENER, SLASH, SPACE, UPPER};
use super::lexicon::Noun;
use super::spelling::{self, Shape, Spelling};
use crate::model::{NameKind, is_among};

/// The words that may open a declaration, as in `fn Spool::drain`.
const DECLARING: &[&str] =
    &["fn", "func", "def", "function", "struct", "enum", "trait", "type", "class", "mod", "const"];
const QUOTES: [char; 7] = ['"', '\'', '“', '‘', '”', '’', '`'];

pub struct Candidate {
    pub at: Range<usize>,
    pub spelling: Spelling,
    /// The noun beside it, such as "flag". It is set once the clauses have been read.
    pub noun: Option<Noun>,
    /// It is what to use instead.
    pub is_remedy: bool,
}

impl Candidate {
    pub fn new(at: Range<usize>, spelling: Spelling) -> Self {
        Self { at, spelling, noun: None, is_remedy: false }
    }

    /// "The flag `max-jobs`" also gives the name its hyphens: `--max-jobs`.
    pub fn set_noun(&mut self, noun: Noun) {
        let Spelling { name, kind, shape, .. } = &mut self.spelling;
        if noun == Noun::Flag && *kind == NameKind::Other && *shape != Shape::Clear && name.contains('-') {
            name.insert_str(0, "--");
            (*kind, *shape) = (NameKind::Flag, Shape::Clear);
        }
        self.noun = Some(noun);
    }
}

/// The candidates in one part of `text`, ascending. A plain word is none.
pub fn find(text: &str, part: Range<usize>, is_code: bool, candidates: &mut Vec<Candidate>) {
    let mut finder = Finder { text, candidates };
    if is_code { finder.in_code(text[part].trim()) } else { finder.in_prose(&text[part]) }
}

struct Finder<'a> {
    text: &'a str,
    candidates: &'a mut Vec<Candidate>,
}

impl Finder<'_> {
    /// `part` is a slice of the text.
    fn start_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn push(&mut self, part: &str, spelling: Option<Spelling>) {
        let start = self.start_of(part);
        self.candidates.extend(spelling.map(|spelling| Candidate::new(start..start + part.len(), spelling)));
    }

    fn in_prose(&mut self, prose: &str) {
        let (text, mut at) = (prose.as_bytes(), 0);
        let is_space = |byte: &u8| bytes::is(*byte, SPACE);
        while let Some(plain) = text[at..].iter().position(|byte| !bytes::is(*byte, LOWER | DIGIT | SPACE)) {
            at += plain;
            if !marks_name(text, at) {
                at += 1;
                continue;
            }
            if let Some(command) = quoted_command(&prose[at..]) {
                self.push(command, Some(Spelling::new(command, NameKind::Command, Shape::CodeWord)));
                at += command.len() + 2;
                continue;
            }
            let start = text[..at].iter().rposition(is_space).map_or(0, |space| space + 1);
            at += text[at..].iter().position(is_space).unwrap_or(text.len() - at);
            self.in_marked_word(&prose[start..at]);
        }
    }

    /// A word of running text, with the signs around it.
    fn in_marked_word(&mut self, word: &str) {
        let kinds = Kinds::of(word);
        if word.len() <= 2 || (kinds.has(SLASH) && word.contains("://")) {
            return;
        }
        let bare = word.trim_start_matches(|c| matches!(c, '(' | '[' | '*') || QUOTES.contains(&c));
        let is_quoted = word[..word.len() - bare.len()].ends_with(QUOTES);
        let trimmed = bare.trim_end_matches(|c| ".,;:!?)]*".contains(c) || QUOTES.contains(&c));
        let is_quoted = is_quoted && bare[trimmed.len()..].contains(QUOTES);
        let name = match kinds.has(OPENER).then(|| bare.split_once('(')).flatten() {
            // A pattern such as `spool_*`.
            None if trimmed.ends_with(['_', '-']) && bare[trimmed.len()..].starts_with('*') => &bare[..=trimmed.len()],
            Some((name, rest)) if rest.trim_start_matches('.').starts_with(')') => {
                return self.push(&bare[..=name.len() + 1 + rest.find(')').unwrap_or(0)], spelling::read(bare, false));
            }
            Some((name, _)) => name,
            None => trimmed.strip_suffix("'s").or_else(|| trimmed.strip_suffix("’s")).unwrap_or(trimmed),
        };
        if is_quoted {
            let doubted = |read: Spelling| Spelling { shape: Shape::Doubtful, ..read };
            self.push(name, spelling::read(name, false).or_else(|| spelling::read(name, true).map(doubted)));
        } else {
            self.in_word(name, false);
        }
    }

    fn in_code(&mut self, code: &str) {
        let code = code.trim_matches(['"', '\'']);
        if let Some(path) = self.imported(code)
            && let Some(module) = spelling::module(path)
        {
            return self.push(path, Some(module));
        }
        if !Kinds::of(code).has(SPACE | OPENER | FOREIGN) {
            return self.in_word(code, true);
        }
        let head = code.split(['(', '<', '=', '{']).next().unwrap_or(code);
        if let Some((_, declared)) = code.split_once(' ').filter(|(first, _)| is_among(first, DECLARING)) {
            self.in_word(
                declared.split([' ', ':']).next().filter(|_| !declared.contains("::")).unwrap_or(declared),
                true,
            );
        } else if code.contains(' ') && spelling::command(code) == Some(code) {
            self.push(code, Some(Spelling::new(code, NameKind::Command, Shape::CodeWord)));
        } else if let Some(keyword) = sole_keyword(code) {
            self.push(keyword, spelling::read(keyword, true));
        } else if let Some((owner, items)) = code.split_once("::{") {
            for item in items.trim_end_matches('}').split(',').map(str::trim) {
                self.push(item, spelling::read(&format!("{owner}::{item}"), true));
            }
        } else if let Some((_, member)) = code.split_once("\".").filter(|_| !code.contains([' ', '('])) {
            // `"example.org/store".Open`.
            self.in_word(member, true);
        } else if !code.contains(' ') || (!head.contains(' ') && !code.starts_with('-')) {
            self.in_word(code, true);
        } else if code.starts_with('-') || code.contains(" --") || code.contains("/v") {
            if let Some(command) = spelling::command(code).filter(|_| code.contains(" --")) {
                self.push(command, Some(Spelling::new(command, NameKind::Command, Shape::CodeWord)));
            }
            // Of the rest of a command line, or of a line of a manifest, only flags and API versions are names.
            let is_name = |word: &&str| word.starts_with("--") || word.contains("/v") || is_switch(word);
            code.split(' ')
                .filter(is_name)
                .map(|word| word.trim_end_matches(','))
                .for_each(|word| self.in_word(word, true));
        } else if let Some((key, _)) = code.split_once(": ").or_else(|| code.split_once(" = "))
            && !key.contains(' ')
        {
            self.push(key, spelling::read(key, true).map(|read| Spelling { has_value: true, ..read }));
        } else if let Some((owner, name)) = code.split_once(' ')
            && owner.starts_with(char::is_uppercase)
            && !Kinds::of(name).has(!ALPHANUMERIC)
        {
            // `Job FastSpool`.
            self.in_word(name, false);
        }
    }

    /// The path of a module, which by its spelling alone may be a file or an API version: `tern.json`, `tern/v4`.
    fn imported<'c>(&self, code: &'c str) -> Option<&'c str> {
        let is_called_so = || {
            let (before, rest) = self.text.split_at(self.start_of(code));
            before.ends_with("mporting ") || rest[code.len()..].starts_with(" module")
        };
        let stated = code.strip_prefix("import ").or_else(|| code.strip_prefix("require(")?.strip_suffix(')'));
        stated.map(|path| path.trim_matches(QUOTES)).or((code.ends_with(".json") && is_called_so()).then_some(code))
    }

    /// One name, or several as in `--gates=A=true,B=false` and `FooBar/FooBaz`.
    fn in_word(&mut self, word: &str, is_code: bool) {
        if word.starts_with('-')
            && let Some((flag, switches)) = word.split_once('=').filter(|(_, rest)| is_switch(rest))
        {
            self.push(flag, spelling::read(flag, is_code).map(|read| Spelling { has_value: true, ..read }));
            self.in_word(switches.trim_matches(['"', '\'']), is_code);
        } else if is_switch(word) {
            for switch in word.split(',').filter(|switch| is_switch(switch)) {
                let read = spelling::read(switch, true);
                let is_gate = |read: &Spelling| read.kind == NameKind::Other && !read.name.contains('.');
                self.push(
                    switch,
                    read.map(|read| if is_gate(&read) { Spelling { kind: NameKind::Gate, ..read } } else { read }),
                );
            }
        } else if let Some(read) = spelling::read(word, is_code) {
            self.push(word, Some(read));
        } else if word.contains(['/', ',']) {
            let is_name = |part: &str| !part.contains('.') && spelling::read(part, false).is_some();
            if word.split(['/', ',']).all(is_name) {
                word.split(['/', ',']).for_each(|part| self.push(part, spelling::read(part, is_code)));
            }
        }
    }
}

/// Whether the capital or the sign at `at` sets its word apart from ordinary words, numbers and acronyms.
fn marks_name(text: &[u8], at: usize) -> bool {
    let before = text.get(at.wrapping_sub(1)).copied().unwrap_or(b' ');
    let after = text.get(at + 1).copied().unwrap_or(b' ');
    match text[at] {
        _ if bytes::is(after, SPACE) => false,
        // `fooBar` and `HTTPProxy`.
        b'A'..=b'Z' => {
            bytes::is(before, LOWER | DIGIT) || (bytes::is(before, UPPER) && bytes::is(after, LOWER | DIGIT))
        }
        b'.' | b'#' => bytes::is(after, LOWER | UPPER),
        b'_' | b'/' | b':' | b'>' | b'\\' | b'=' => true,
        b'(' => !bytes::is(before, SPACE),
        // The start of a flag or of a quotation. 0xE2 is the first byte of a curly quote.
        b'-' | b'"' | b'\'' | b'`' | 0xE2 => !bytes::is(before, ALPHANUMERIC),
        _ => false,
    }
}

/// The `tern alpha certs` of a text that opens with `"tern alpha certs"`.
fn quoted_command(text: &str) -> Option<&str> {
    const LONGEST: usize = 60;
    let inside = text.strip_prefix(['"', '\'', '`'])?;
    let quoted = &inside[..inside[..inside.floor_char_boundary(LONGEST)].find(['"', '\''])?];
    spelling::command(quoted).filter(|command| *command == quoted && quoted.contains(' '))
}

/// `FastPath=true`, as feature gates are set.
fn is_switch(word: &str) -> bool {
    word.trim_start_matches(['"', '\'']).starts_with(|c: char| c.is_ascii_uppercase())
        && word.split_once('=').is_some_and(|(_, value)| value.starts_with("true") || value.starts_with("false"))
}

/// The `retries` of `connect(retries=3)`, which is what such a note is about.
fn sole_keyword(code: &str) -> Option<&str> {
    let (_, arguments) = code.strip_suffix(')')?.split_once('(')?;
    let (keyword, value) = arguments.trim_start_matches(['.', ',', ' ']).split_once('=')?;
    let keyword = keyword.trim_end();
    (keyword.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte)) && !value.contains(['=', '>']))
        .then_some(keyword)
}
