//! Finds needles in a text in one pass. scripts/upgrade/4-scanner.js does the same on the page.

use std::io::{BufRead, Read};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::needles::{Needle, Place};
use crate::model::{Diagnostic, Result};

/// A large file is read in pieces of about this size, each ending with a line.
const PIECE: u64 = 256 << 10;

pub struct Scanner {
    automaton: AhoCorasick,
    /// For each pattern of the automaton, the names that it is a needle of. A mere companion has none.
    roles: Vec<Vec<Role>>,
}

struct Role {
    name: usize,
    place: Place,
    /// A pattern of the automaton.
    companion: Option<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    /// Its place among the names that the scanner was made for.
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
                found.push((number_of(text), Role { name, place, companion: companion.map(&mut number_of) }));
            }
        }
        let mut roles: Vec<Vec<Role>> = patterns.iter().map(|_| Vec::new()).collect();
        found.into_iter().for_each(|(pattern, role)| roles[pattern].push(role));
        let automaton = AhoCorasick::builder().kind(Some(AhoCorasickKind::DFA)).build(&patterns);
        let too_many =
            |error| Diagnostic::new(format!("too many names to look for: {error}"), "choose a shorter upgrade");
        Ok(Self { automaton: automaton.map_err(too_many)?, roles })
    }

    /// One hit for each name and line, in that order.
    pub fn scan(&self, mut reader: impl BufRead) -> std::io::Result<Vec<Hit>> {
        let mut hits: Vec<(Hit, Option<usize>)> = Vec::new();
        let mut seen: FxHashSet<usize> = FxHashSet::default();
        let (mut text, mut line) = (Vec::new(), 1);
        while reader.by_ref().take(PIECE).read_to_end(&mut text)? > 0 {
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
                let roles = self.roles[found.pattern()].iter().filter(|role| stands_in(role.place, before, after));
                hits.extend(roles.map(|role| (Hit { name: role.name, line }, role.companion)));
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

fn stands_in(place: Place, before: &[u8], after: &[u8]) -> bool {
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
