//! Reads a dependency's move from a note such as "Bump x from 1 to 2".

use smallvec::SmallVec;

use crate::model::{Kind, Note, is_among, words};

/// A dependency's change from one version to another.
/// A version is `None` where the dependency is absent, and empty where the notes do not give it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Move<'a> {
    pub name: &'a str,
    pub from: Option<&'a str>,
    pub to: Option<&'a str>,
}

impl Move<'_> {
    /// Whether it is a compiler or a runtime, which the table lists first.
    pub fn is_toolchain(&self) -> bool {
        toolchain(self.name).is_some()
    }
}

pub struct Reading<'a> {
    pub moves: Vec<Move<'a>>,
    /// Whether the note says nothing else.
    pub is_whole_note: bool,
}

/// A line of a note, after any labels such as `chore(deps):`.
struct Line<'a, 'w> {
    text: &'a str,
    words: &'w [&'a str],
    /// Whether its heading, its label or its kind says that it is about a dependency.
    is_about_dependencies: bool,
    section: &'a str,
}

/// A move, and how many of the line's words it took.
type Match<'a> = Option<(Move<'a>, usize)>;

/// The ways to write a move. The first that matches a line decides.
/// Each has its examples in its comment, and in tests/cli/upgrades.rs.
const FORMS: &[for<'a> fn(&Line<'a, '_>) -> Match<'a>] =
    &[listed_under_heading, name_at_version, added_or_removed, built_with, moved_to_version, moved_to_name];

const MOVING_VERBS: &[&str] = &["bump", "updat", "upgrad", "downgrad"];
const BUILDING_VERBS: &[&str] = &["built", "build", "compil"];
const WORDS_BEFORE_BUILT: usize = 4;
const DEPENDENCY_LABELS: &[&str] = &["dep", "deps", "dependency", "dependencies", "vendor"];
const GENERIC_LABELS: &[&str] = &["chore", "build", "fix", "change", "changed", "upgrade"];
const BEFORE_NAME: &[&str] =
    &["the", "dependency", "module", "crate", "package", "vendored", "bundled", "up", "copy", "version", "of"];
const AFTER_NAME: &[&str] =
    &["dependency", "dep", "version", "requirement", "constraint", "crate", "gem", "package", "library"];
/// "Update the timeout to 1.5" and "Update docs to 2.0" move no dependency.
const NOT_DEPENDENCIES: &[&str] = &[
    "a",
    "all",
    "and",
    "api",
    "apis",
    "changelog",
    "code",
    "count",
    "date",
    "default",
    "delay",
    "dependencies",
    "deps",
    "docs",
    "documentation",
    "example",
    "examples",
    "factor",
    "for",
    "from",
    "guide",
    "in",
    "interval",
    "length",
    "level",
    "limit",
    "max",
    "maximum",
    "milestone",
    "notes",
    "number",
    "path",
    "period",
    "port",
    "qps",
    "ratio",
    "readme",
    "references",
    "release",
    "retries",
    "size",
    "specification",
    "support",
    "tests",
    "threshold",
    "timeout",
    "use",
    "value",
    "version",
    "versions",
    "with",
];
const TOOLCHAINS: &[(&str, &str)] = &[
    ("go", "Go"),
    ("golang", "Go"),
    ("rust", "Rust"),
    ("rustc", "Rust"),
    ("msrv", "MSRV"),
    ("node", "Node.js"),
    ("nodejs", "Node.js"),
    ("node.js", "Node.js"),
    ("python", "Python"),
    ("ruby", "Ruby"),
    ("java", "Java"),
    ("jdk", "JDK"),
    ("kotlin", "Kotlin"),
    ("swift", "Swift"),
    ("php", "PHP"),
    ("gcc", "GCC"),
    ("clang", "Clang"),
    (".net", ".NET"),
];
/// In words.
const LONGEST_NAME: usize = 3;
/// No form is longer, so the rest of a line need not be split.
const MOST_WORDS: usize = 16;

pub fn read(note: &Note) -> Option<Reading<'_>> {
    if note.kind != Kind::Dependency && !may_be_move(&note.text) {
        return None;
    }
    let mut lines = note.text.lines().filter(|line| !line.trim().is_empty());
    let first = lines.next()?;
    // "Updated dependencies" over a list of `name@version`.
    let is_list =
        note.kind == Kind::Dependency && words(first).count() == 2 && words(first).any(|word| word == "dependencies");
    let mut reading = if is_list { Reading { moves: vec![], is_whole_note: true } } else { read_line(first, note)? };
    for line in lines {
        // Under any other note, nested lines tell what changed within the dependency.
        let nested = is_list.then(|| read_line(line, note)).flatten();
        reading.is_whole_note &= nested.as_ref().is_some_and(|nested| nested.is_whole_note);
        reading.moves.extend(nested.into_iter().flat_map(|nested| nested.moves));
    }
    reading.is_whole_note &= note.context.is_none() || note.kind == Kind::Dependency;
    Some(reading).filter(|reading| !reading.moves.is_empty())
}

fn read_line<'a>(text: &'a str, note: &'a Note) -> Option<Reading<'a>> {
    let all: SmallVec<[&str; MOST_WORDS]> = text.split_whitespace().take(MOST_WORDS).collect();
    // In `raftlog: 1.2.0`, what looks like a label is the name.
    (0..=all.iter().take_while(|word| is_label(word)).count()).find_map(|start| {
        let labels = || all[..start].iter().flat_map(|label| words(label));
        let line = Line {
            text,
            words: &all[start..],
            is_about_dependencies: note.kind == Kind::Dependency
                || labels().any(|label| is_among(label, DEPENDENCY_LABELS)),
            section: note.section.as_deref().unwrap_or_default(),
        };
        let (mut step, length) = FORMS.iter().find_map(|form| form(&line))?;
        step.name = toolchain(step.name).unwrap_or(step.name);
        let is_whole_note = length == line.words.len() && labels().all(is_plain_label);
        Some(Reading { moves: vec![step], is_whole_note })
    })
}

fn is_label(word: &str) -> bool {
    word.ends_with([':', ']', ')']) || !word.contains(char::is_alphanumeric)
}

/// Whether a label says nothing that the table of dependencies does not.
fn is_plain_label(label: &str) -> bool {
    is_among(label, DEPENDENCY_LABELS) || is_among(label, GENERIC_LABELS)
}

/// A quick test that rules out most notes. A move has a label such as `deps:`, opens with a verb such as "bump", or
/// says "is built".
fn may_be_move(text: &str) -> bool {
    let mut rest = text.split_ascii_whitespace().peekable();
    while let Some(label) = rest.next_if(|word| is_label(word)) {
        if words(label).any(|word| is_among(word, DEPENDENCY_LABELS)) {
            return true;
        }
    }
    let Some(first) = rest.next() else { return false };
    let is_building = |word: &str| has_stem(word, BUILDING_VERBS);
    has_stem(first, MOVING_VERBS) || is_building(first) || rest.take(WORDS_BEFORE_BUILT).any(is_building)
}

/// `x: 1.0 → 2.0`, and `x: 1.0` under "Added", "Changed" or "Removed".
fn listed_under_heading<'a>(line: &Line<'a, '_>) -> Match<'a> {
    if !line.is_about_dependencies {
        return None;
    }
    let name = line.words.first()?.strip_suffix(':').filter(|name| !is_plain_label(name))?;
    let version = |at: usize| line.words.get(at).and_then(|word| version(word, true).or(commit(word)));
    let first = version(1)?;
    if line.words.get(2).is_some_and(|word| ["→", "->", "=>"].contains(word)) {
        return Some((Move { name, from: Some(first), to: Some(version(3)?) }, 4));
    }
    let says = |stems: &[&str]| words(line.section).any(|word| has_stem(word, stems));
    let (from, to) = if says(&["add"]) {
        (None, Some(first))
    } else if says(&["remov", "dropp"]) {
        (Some(first), None)
    } else if says(&["chang"]) || says(MOVING_VERBS) {
        (Some(""), Some(first))
    } else {
        return None;
    };
    Some((Move { name, from, to }, 2))
}

/// `deps: x@^2.0`.
fn name_at_version<'a>(line: &Line<'a, '_>) -> Match<'a> {
    let (name, to) = split_at_sign(line.words.first().filter(|_| line.is_about_dependencies)?)?;
    Some((Move { name, from: Some(""), to: Some(to) }, 1))
}

/// `deps: remove x` and `deps: add x@1.0`.
fn added_or_removed<'a>(line: &Line<'a, '_>) -> Match<'a> {
    let [verb, object] = *line.words else { return None };
    if !line.is_about_dependencies || is_among(object, NOT_DEPENDENCIES) {
        return None;
    }
    let (name, version) = split_at_sign(object).unwrap_or((object.trim_end_matches('.'), ""));
    if has_stem(verb, &["add"]) {
        return Some((Move { name, from: None, to: Some(version) }, 2));
    }
    has_stem(verb, &["remov", "drop", "dropp"]).then_some((Move { name, from: Some(version), to: None }, 2))
}

/// "Tern is now built with Go 1.17.5", "Compile binaries using go1.21".
fn built_with<'a>(line: &Line<'a, '_>) -> Match<'a> {
    let verb = line.words.iter().take(WORDS_BEFORE_BUILT + 1).position(|word| has_stem(word, BUILDING_VERBS))?;
    if verb > 0 && !is_among(line.words[verb - 1], &["now", "is", "are"]) {
        return None;
    }
    let start = verb + 1 + line.words[verb..].iter().take(3).position(|word| is_among(word, &["with", "using"]))?;
    let (step, length) = name_and_version(&line.words[start..]).filter(|(step, _)| step.is_toolchain())?;
    Some((step, start + length))
}

/// "Bump x from 1 to 2", "Update the x dependency to v2".
fn moved_to_version<'a>(line: &Line<'a, '_>) -> Match<'a> {
    let verb = line.words.first().filter(|verb| has_stem(verb, MOVING_VERBS))?;
    let preposition = line.words.iter().position(|word| is_among(word, &["from", "to"]))?;
    let mut name = &line.words[1..preposition];
    while let [first, rest @ ..] = name
        && is_among(first, BEFORE_NAME)
    {
        name = rest;
    }
    while let [rest @ .., last] = name
        && is_among(last, AFTER_NAME)
    {
        name = rest;
    }
    if name.len() > LONGEST_NAME || name.iter().any(|word| is_among(word, NOT_DEPENDENCIES)) {
        return None;
    }
    let name = spanning(line.text, name.first()?, name.last()?);
    if name.contains([',', ';', '`']) || name.starts_with(':') {
        return None;
    }

    let may_be_whole_number = line.is_about_dependencies || has_stem(verb, &["bump"]) || toolchain(name).is_some();
    // The version after `keyword`, and the place after it.
    let version_after = |keyword: &str, at: usize| {
        line.words.get(at).filter(|word| word.eq_ignore_ascii_case(keyword))?;
        let at = at + 1 + usize::from(is_among(line.words.get(at + 1)?, &["version"]));
        Some((version(line.words.get(at)?, may_be_whole_number)?, at + 1))
    };
    let (from, next) = version_after("from", preposition).unwrap_or(("", preposition));
    let (to, length) = version_after("to", next)?;
    Some((Move { name, from: Some(from), to: Some(to) }, length))
}

/// "Upgrade to x 1.2", "Update to use go1.10".
fn moved_to_name<'a>(line: &Line<'a, '_>) -> Match<'a> {
    let [verb, "to", rest @ ..] = line.words else { return None };
    if !has_stem(verb, MOVING_VERBS) {
        return None;
    }
    let start = 2 + usize::from(rest.first() == Some(&"use"));
    let (step, length) = name_and_version(&line.words[start..])?;
    Some((step, start + length))
}

/// `x 1.2`, or a toolchain that is joined to its version, as in `go1.17`.
fn name_and_version<'a>(words: &[&'a str]) -> Match<'a> {
    let first = *words.first()?;
    let (name, joined) = first.split_at(first.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let (name, to, length) = match toolchain(name) {
        Some(name) => (name, version(joined, false)?, 1),
        None => (first, version(words.get(1)?, toolchain(first).is_some())?, 2),
    };
    (!is_among(name, NOT_DEPENDENCIES)).then_some((Move { name, from: Some(""), to: Some(to) }, length))
}

fn split_at_sign(word: &str) -> Option<(&str, &str)> {
    let (name, number) = word.rsplit_once('@').filter(|(name, _)| !name.is_empty())?;
    Some((name, version(number, true)?))
}

/// `1.2`, `v2` or `^2.0.1`, less the punctuation after it.
fn version(word: &str, may_be_whole_number: bool) -> Option<&str> {
    let word = word.trim_end_matches(['.', ',', ';', ':', '!']);
    let number = word.trim_start_matches(['^', '~', '>', '=', 'v']);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_whole_number = rest.is_empty() && (may_be_whole_number || number != word);
    // "1.5s" and "2.5GB" are amounts.
    let is_amount = number.matches('.').count() == 1 && !number.contains('-') && number.ends_with(['s', 'B', 'i', '%']);
    (rest != number && (is_whole_number || rest.starts_with(['.', '-'])) && !is_amount).then_some(word)
}

fn commit(word: &str) -> Option<&str> {
    (word.len() >= 7 && word.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(word)
}

pub fn toolchain(name: &str) -> Option<&'static str> {
    TOOLCHAINS.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(name)).map(|(_, name)| *name)
}

/// "Updated" and "updates" have the stem `updat`.
fn has_stem(word: &str, stems: &[&str]) -> bool {
    stems
        .iter()
        .filter_map(|stem| word.split_at_checked(stem.len()).filter(|(start, _)| start.eq_ignore_ascii_case(stem)))
        .any(|(_, ending)| is_among(ending, &["", "e", "s", "es", "ed", "ing"]))
}

/// The part of `text` from one of its words to another. Both must be slices of `text`.
fn spanning<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    let offset = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
    &text[offset(first)..offset(last) + last.len()]
}
