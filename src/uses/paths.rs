//! What a file calls things, and so the full path of a word in it. browser/upgrade/paths.js does the same on the page.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};
use rustc_hash::FxHashMap;

use super::rulebook::compile;
use super::text::Reader;

/// A path or an open bracket is looked for this many bytes back.
const REACH: usize = 4000;

/// The parts of a path, whatever joins them.
static PART: LazyLock<Regex> = LazyLock::new(|| compile(r"[\w$@~-]+"));
static IN_LIST: LazyLock<Regex> = LazyLock::new(|| compile(r"::|[\w$*]+|[{},:]"));
static HEAD: LazyLock<Regex> = LazyLock::new(|| compile(r"\.?[\w$]+"));
static REST: LazyLock<Regex> = LazyLock::new(|| compile(r"^(?:(?:\.|::|\\)\w+)*"));

pub struct Binding {
    /// Where the file gives the name.
    pub name: Range<usize>,
    pub path: Vec<u8>,
}

pub struct Bindings<'a> {
    code: &'a [u8],
    reader: &'a Reader,
    pub imports: Vec<Binding>,
    /// The statements that hold them, in order.
    pub statements: Vec<Range<usize>>,
    /// The first import of each name, since a later one is a fallback.
    by_name: FxHashMap<&'a [u8], usize>,
    /// Where each variable is given a value, in order, and the function or type that gives it.
    values: OnceCell<Values<'a>>,
}

type Values<'a> = FxHashMap<&'a [u8], Vec<(usize, &'a [u8])>>;

impl<'a> Bindings<'a> {
    pub fn new(file: &str, code: &'a [u8], reader: &'a Reader, is_code: impl Fn(usize) -> bool) -> Self {
        let (mut imports, mut statements) = (Vec::new(), Vec::new());
        let found = reader.imports.iter().flat_map(|import| import.captures_iter(code));
        for found in found.filter(|found| is_code(found.get_match().start())) {
            statements.push(found.get_match().range());
            imports.extend(bindings_of(&found));
        }
        statements.sort_by_key(|statement| statement.start);
        imports.sort_by_key(|import| import.name.start);
        // What comes from a folder that the file is in is the reader's own.
        let folders: Vec<&[u8]> = file.rsplit('/').skip(1).map(str::as_bytes).collect();
        let is_own = |path: &[u8]| PART.find(path).is_some_and(|first| folders.contains(&first.as_bytes()));
        for import in imports.iter_mut().filter(|import| is_own(&import.path) && !import.path.starts_with(b".")) {
            import.path.splice(..0, *b"~.");
        }
        let by_name = imports.iter().enumerate().rev().map(|(at, import)| (&code[import.name.clone()], at)).collect();
        Self { code, reader, imports, statements, by_name, values: OnceCell::new() }
    }

    pub fn import_called(&self, name: &[u8]) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// `text` with the full path in place of each imported name.
    pub fn spelt_out(&self, text: &[u8]) -> Vec<u8> {
        let full =
            |head: &Captures| self.import_called(&head[0]).map_or(&head[0], |at| &self.imports[at].path).to_vec();
        HEAD.replace_all(text, full).into_owned()
    }

    /// The path of the word that ends at `end`, back through members and calls.
    pub fn path_to(&self, end: usize) -> Vec<u8> {
        let mut before = &self.code[end.saturating_sub(REACH)..end];
        let (mut chain, mut is_called) = (Vec::new(), false);
        loop {
            let length = before.iter().rev().take_while(|byte| is_word(**byte)).count();
            let (rest, word) = before.split_at(before.len() - length);
            if word.is_empty() && !is_called && !rest.last().is_some_and(|last| b"]}>\"'`".contains(last)) {
                break;
            }
            chain.push([word, if is_called { b"()" } else { b"" }].concat());
            let Some(owner) = without_joint(rest).filter(|_| !word.is_empty()) else { break };
            is_called = owner.ends_with(b")");
            before = if is_called { &owner[..open_bracket(&owner[..owner.len() - 1]).unwrap_or(0)] } else { owner };
        }
        chain.reverse();
        self.resolve(&chain.join(&b'.'), Some(end))
    }

    /// After `from tern import queue` and `job = queue.Job()`, `job.stop` is `tern.queue.Job().stop`. A path starts with
    /// `.` or `~.` if it is from the reader's own modules, and with `?.` if the file does not say where it is from.
    fn resolve(&self, chain: &[u8], at: Option<usize>) -> Vec<u8> {
        let mut ends = (0..=chain.len()).filter(|end| matches!(chain.get(*end), None | Some(b'.' | b'(')));
        let head = ends.next().unwrap_or(0);
        if let Some(import) = self.import_called(&chain[..head]) {
            return [&self.imports[import].path, &chain[head..]].concat();
        }
        // A variable may have two parts, as `self.client` has.
        let value = [Some(head), ends.next()].into_iter().flatten().filter(|end| *end < chain.len()).find_map(|end| {
            let (at, given) = (at?, self.values().get(&chain[..end])?);
            let (_, source) = given[given.partition_point(|(start, _)| *start < at).saturating_sub(1)];
            Some([&self.resolve(&dotted(source), None), &b"()"[..], &chain[end..]].concat())
        });
        value.unwrap_or_else(|| [b"?.", chain].concat())
    }

    fn values(&self) -> &Values<'a> {
        self.values.get_or_init(|| {
            let mut values = Values::default();
            for found in self.reader.values.iter().flat_map(|value| value.captures_iter(self.code)) {
                if let (Some(name), Some(from)) = (found.name("as"), found.name("from")) {
                    values.entry(name.as_bytes()).or_default().push((name.start(), from.as_bytes()));
                }
            }
            values.values_mut().for_each(|given| given.sort_unstable());
            values
        })
    }

    /// The path of the function or type whose brackets `at` is in, directly or inside one object.
    pub fn call_around(&self, mut at: usize) -> Vec<u8> {
        for _ in 0..2 {
            let first = at.saturating_sub(REACH);
            let Some(bracket) = open_bracket(&self.code[first..at]) else { break };
            at = first + bracket;
            if self.code[..at].last().is_some_and(|last| is_word(*last)) {
                return self.path_to(at);
            }
        }
        Vec::new()
    }
}

/// Reads a list such as `a, b as c, d::{e, self}` or `{ a: b }`.
fn bindings_of(found: &Captures) -> Vec<Binding> {
    let from = found.name("from").map_or(&b""[..], |from| from.as_bytes());
    let mut path = if from.starts_with(b".") { [b".", &dotted(from)[..]].concat() } else { dotted(from) };
    let Some(list) = found.name("names") else {
        return found.name("as").map(|name| Binding { name: name.range(), path }).into_iter().collect();
    };
    let (mut bindings, mut starts, mut name, mut is_alias) = (Vec::new(), vec![path.len()], None, false);
    let tokens = IN_LIST.find_iter(list.as_bytes()).map(|token| (token.as_bytes(), list.start() + token.start()));
    for (token, start) in tokens.chain([(&b","[..], 0)]) {
        match token {
            b"::" => {}
            b"as" | b":" => is_alias = true,
            b"{" => starts.push(path.len()),
            b"," | b"}" => {
                bindings.extend(name.take().map(|name| Binding { name, path: path.clone() }));
                starts.truncate(starts.len() - usize::from(token == b"}" && starts.len() > 1));
                path.truncate(starts[starts.len() - 1]);
                is_alias = false;
            }
            // It keeps the name that stands before the bracket.
            b"self" if starts.len() > 1 && name.is_some() => {}
            _ => {
                name = Some(start..start + token.len());
                if !is_alias {
                    path.extend((!path.is_empty()).then_some(b'.').iter().chain(token));
                }
            }
        }
    }
    bindings
}

/// `b.c` for the `.b::c(1)` that follows a word.
pub fn rest_of_path(after: &[u8]) -> Vec<u8> {
    REST.find(after).map_or(Vec::new(), |rest| dotted(rest.as_bytes()))
}

fn dotted(path: &[u8]) -> Vec<u8> {
    PART.find_iter(path).map(|part| part.as_bytes()).collect::<Vec<_>>().join(&b'.')
}

/// What stands before the `.`, `::`, `->` or `\` that `text` ends with. A chain of calls may break its line there.
fn without_joint(text: &[u8]) -> Option<&[u8]> {
    fn without_break(text: &[u8]) -> &[u8] {
        Some(text.trim_ascii_end()).filter(|rest| text[rest.len()..].contains(&b'\n')).unwrap_or(text)
    }
    let joined = without_break(text);
    let owner = [&b"."[..], b"::", b"->"].iter().find_map(|joint| joined.strip_suffix(*joint));
    let owner = without_break(owner.or(text.strip_suffix(b"\\"))?);
    Some(owner.strip_suffix(b"?").unwrap_or(owner))
}

/// The last bracket that `text` leaves open.
fn open_bracket(text: &[u8]) -> Option<usize> {
    let mut depth = 1;
    text.iter().rposition(|byte| {
        depth += i32::from(b")]}".contains(byte)) - i32::from(b"([{".contains(byte));
        depth == 0
    })
}

pub fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
