//! Finds needles in a text in one pass. browser/upgrade/scanner.js does the same on the page.

use std::io::{BufRead, Read};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::needles::{Needle, Place};
use crate::model::{Diagnostic, Result};

/// A large file is read in pieces of about this size, each ending with a line.
const PIECE_SIZE: u64 = 256 << 10;

pub struct Scanner {
    automaton: AhoCorasick,
    /// For each pattern of the automaton, the needles that have it as their text. One that is only a companion has none.
    uses: Vec<Vec<PatternUse>>,
}

/// A needle of one name.
struct PatternUse {
    name: usize,
    place: Place,
    /// The pattern that the file must also have.
    companion: Option<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    /// An index into the names that the scanner was made for.
    pub name: usize,
    pub line: usize,
}

impl Scanner {
    pub fn new(needles_of_names: impl Iterator<Item = Vec<Needle>>) -> Result<Self> {
        let mut patterns: Vec<String> = Vec::new();
        let mut numbers: FxHashMap<String, usize> = FxHashMap::default();
        let mut number_of = |text: String| {
            *numbers.entry(text).or_insert_with_key(|text| {
                patterns.push(text.clone());
                patterns.len() - 1
            })
        };
        let mut found = Vec::new();
        for (name, needles) in needles_of_names.enumerate() {
            for Needle { text, place, companion } in needles {
                found.push((number_of(text), PatternUse { name, place, companion: companion.map(&mut number_of) }));
            }
        }
        let mut uses: Vec<Vec<PatternUse>> = patterns.iter().map(|_| Vec::new()).collect();
        found.into_iter().for_each(|(pattern, usage)| uses[pattern].push(usage));
        let automaton = AhoCorasick::builder().kind(Some(AhoCorasickKind::DFA)).build(&patterns);
        let too_many =
            |error| Diagnostic::new(format!("too many names to look for: {error}"), "choose a shorter upgrade");
        Ok(Self { automaton: automaton.map_err(too_many)?, uses })
    }

    /// At most one hit for each name and line, sorted by name and then by line.
    pub fn scan(&self, mut reader: impl BufRead) -> std::io::Result<Vec<Hit>> {
        let mut hits: Vec<(Hit, Option<usize>)> = Vec::new();
        let mut seen: FxHashSet<usize> = FxHashSet::default();
        let (mut text, mut line) = (Vec::new(), 1);
        while reader.by_ref().take(PIECE_SIZE).read_to_end(&mut text)? > 0 {
            reader.read_until(b'\n', &mut text)?;
            let (mut counted, mut is_in_comment) = (0, opens_comment(&text));
            for found in self.automaton.find_overlapping_iter(&text) {
                let (before, after) = (&text[..found.start()], &text[found.end()..]);
                if !is_whole_word(before, &text[found.range()], after) {
                    continue;
                }
                let passed = &text[counted..found.end()];
                if let Some(last_break) = memchr::memrchr(b'\n', passed) {
                    line += memchr::memchr_iter(b'\n', passed).count();
                    is_in_comment = opens_comment(&text[counted + last_break + 1..]);
                }
                counted = found.end();
                if is_in_comment {
                    continue;
                }
                seen.insert(found.pattern().as_usize());
                let uses = self.uses[found.pattern()].iter().filter(|usage| is_in_place(usage.place, before, after));
                hits.extend(uses.map(|usage| (Hit { name: usage.name, line }, usage.companion)));
            }
            line += memchr::memchr_iter(b'\n', &text[counted..]).count();
            text.clear();
        }
        hits.retain(|(_, companion)| companion.is_none_or(|companion| seen.contains(&companion)));
        let mut hits: Vec<Hit> = hits.into_iter().map(|(hit, _)| hit).collect();
        hits.sort_unstable();
        hits.dedup();
        Ok(hits)
    }
}

fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

/// `--spool` is not in `--spool-dir`, nor `apps/v1` in `apps/v1beta1` or `my.apps/v1`.
fn is_whole_word(before: &[u8], needle: &[u8], after: &[u8]) -> bool {
    let joins_before = match before {
        [.., last] if is_word(last) => needle.first().is_some_and(|first| is_word(first) || *first == b'-'),
        [.., b'-'] if needle.starts_with(b"-") => true,
        [.., previous, b'-'] => is_word(previous),
        [.., previous, b'.'] => is_word(previous) && needle.contains(&b'/'),
        _ => false,
    };
    let joins_after =
        needle.last().is_some_and(is_word) && matches!(after, [b'-', next, ..] | [next, ..] if is_word(next));
    !(joins_before || joins_after)
}

fn is_in_place(place: Place, before: &[u8], after: &[u8]) -> bool {
    let is_quote = |byte: &u8| b"\"'".contains(byte);
    let is_key = || {
        let rest = if after.first().is_some_and(is_quote) { &after[1..] } else { after };
        matches!(rest.strip_prefix(b" ").unwrap_or(rest), [b':' | b'=', ..])
    };
    match place {
        Place::Anywhere => true,
        Place::Key => is_key() && !before.ends_with(b"-"),
        Place::Argument => after.starts_with(b"=") && matches!(before, [.., b'(' | b','] | [.., b',' | b' ', b' ']),
        Place::Member => before.ends_with(b".") || before.ends_with(b"->"),
        Place::Bare => {
            matches!(before, [] | [.., b' ' | b'\t' | b'\n' | b'{'])
                && matches!(after, [b',' | b'}' | b'(', ..] | [b':', b':', ..])
        }
        Place::Code => {
            let is_value = before.ends_with(b": ") && matches!(after, [] | [b'\r' | b'\n', ..]);
            let is_quoted = before.last().is_some_and(is_quote) && after.first().is_some_and(is_quote);
            let is_member = matches!(before, [.., b'.' | b'='] | [.., b':', b':'] | [.., b'-', b'>']);
            is_key() || is_value || is_quoted || is_member || after.starts_with(b"(")
        }
    }
}

/// Whether a line is commented out. `#[derive]` and `#define` are code.
fn opens_comment(line: &[u8]) -> bool {
    let indent = line.iter().take_while(|byte| b" \t".contains(byte)).count();
    matches!(line[indent..], [b'/', b'/', ..] | [b'#', b' ' | b'\t' | b'#' | b'-', ..])
}
