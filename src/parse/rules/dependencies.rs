//! Which dependency a note moves, and between which versions. The first rule that fits a line decides.

use std::ops::Range;

use super::Passage;
use crate::model::{Kind, Move, Moves, Question, Rule, is_among, words};
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Noun, Prep, Word, look_up};
use crate::parse::claims::{Claim, Tokens, Voice};

/// In words.
const LONGEST_NAME: usize = 3;
const LABELS: &[&str] = &["dep", "deps", "dependency", "dependencies", "vendor"];
/// These say no more than a row in the table of dependencies.
const PLAIN_LABELS: &[&str] = &["chore", "build", "fix", "change", "changed", "upgrade"];
#[rustfmt::skip]
const TOOLCHAINS: &[(&str, &str)] = &[
    ("go", "Go"), ("golang", "Go"), ("rust", "Rust"), ("rustc", "Rust"), ("msrv", "MSRV"), ("node", "Node.js"),
    ("nodejs", "Node.js"), ("node.js", "Node.js"), ("python", "Python"), ("ruby", "Ruby"), ("java", "Java"),
    ("jdk", "JDK"), ("kotlin", "Kotlin"), ("swift", "Swift"), ("php", "PHP"), ("gcc", "GCC"), ("clang", "Clang"),
    (".net", ".NET"),
];

/// A move, and the text of its line that is left after it.
type Found<'a> = Option<(Move, &'a str)>;

struct Entry {
    rule: Rule,
    find: for<'a> fn(&Line<'a>) -> Found<'a>,
}

struct Line<'a> {
    /// After any labels such as `chore(deps):`.
    text: &'a str,
    /// Whether its heading, its label or its kind says that it is about a dependency.
    is_about_dependencies: bool,
    section: &'a str,
    tokens: &'a Tokens<'a>,
    /// The first claim with a verb, for a note's first line.
    claim: Option<&'a Claim<'a>>,
}

static TABLE: &[Entry] = &[
    Entry {
        rule: Rule {
            name: "dependency-listed",
            summary: "Among dependencies, a name with its version is a move, as is one that is added or removed.",
            examples: &[
                "### Dependencies\n\n- raft: v1.0.0 → 9f8e7d6",
                "### Dependencies\n\n#### Added\n\n- raft: v1.0.0",
                "- deps: raft@^2.0",
                "- deps: remove raft",
            ],
            counter_examples: &["- raft: v1.0.0 → v2.0.0", "- deps: remove the lock"],
        },
        find: |line| line.is_about_dependencies.then(|| listed(line))?,
    },
    Entry {
        rule: Rule {
            name: "dependency-updated",
            summary: "A short name that is bumped, updated or downgraded to a version is a dependency that moves.",
            examples: &[
                "- Bump raft from 1 to 2",
                "- Updated the `raft` dependency to version v2",
                "- Upgrade to raft 1.2",
            ],
            counter_examples: &["- Update the timeout to 1.5", "- Update docs to 2.0", "- Bump raft to 1.5s"],
        },
        find: updated,
    },
    Entry {
        rule: Rule {
            name: "built-with",
            summary: "A compiler or a runtime that the project is built with moves to that version.",
            examples: &["- Tern is now built with Go 1.17.5", "- Compile binaries using go1.21"],
            counter_examples: &["- Images are built with kaniko 1.2", "- Fix a crash when built with Go 1.17"],
        },
        find: |line| {
            let claim =
                line.claim.filter(|claim| claim.is_news() && claim.verb.start <= line.tokens.end_of_labels() + 4)?;
            let mut words = line.text.split_whitespace().take(8);
            words.find(|word| ["buil", "compil"].iter().any(|stem| word.to_lowercase().starts_with(stem)))?;
            let with = words.take(2).find(|word| is_among(word, &["with", "using"]))?;
            name_and_version(after(line.text, with)).filter(|(step, _)| step.is_toolchain && claim.act != Act::Fix)
        },
    },
];

#[cfg(test)]
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    TABLE.iter().map(|entry| &entry.rule)
}

/// Large projects list thousands of dependencies as "example.org/raft: v1.2 → v1.3", which has no word to read.
pub fn has_no_sentence(text: &str, kind: Kind) -> bool {
    kind == Kind::Dependency
        && !text.split_ascii_whitespace().any(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

/// `text` is the note's, also where the passage is empty since it has no sentence.
pub fn read(text: &str, passage: &Passage) -> Option<Moves> {
    let (reading, is_dependency) = (passage.reading, passage.kind == Kind::Dependency);
    let section = reading.source.headings.last().map_or("", |heading| &**heading);
    let claim = reading.claims.iter().find(|claim| {
        !claim.verb.is_empty() && !claim.target.phrase.is_empty()
            || claim.act == Act::Update
            || claim.act == Act::Produce
    });
    let read_line = |whole: &str, claim| {
        let labels = whole
            .split_whitespace()
            .take_while(|word| word.ends_with([':', ']', ')']) || !word.contains(char::is_alphanumeric));
        // In `raftlog: 1.2.0`, what looks like a label is the name.
        [whole].into_iter().chain(labels.take(4).map(|label| after(whole, label))).find_map(|text| {
            let labels = || words(&whole[..whole.len() - text.len()]);
            let is_about_dependencies = is_dependency || labels().any(|label| is_among(label, LABELS));
            let line = Line { text, is_about_dependencies, section, tokens: &reading.tokens, claim };
            let (entry, (step, rest)) = TABLE.iter().find_map(|entry| Some((entry, (entry.find)(&line)?)))?;
            let is_all =
                rest.is_empty() && labels().all(|label| is_among(label, LABELS) || is_among(label, PLAIN_LABELS));
            Some((step, is_all, entry.rule.evidence(Question::Dependency, &text[..text.len() - rest.len()])))
        })
    };
    let may_move =
        |claim: &Claim| matches!(claim.act, Act::Raise | Act::Update | Act::Demote | Act::Produce | Act::Other);
    if !is_dependency
        && !claim.is_some_and(may_move)
        && reading.labels() & EXPENDABLE == 0
        && !text.starts_with("vendor")
    {
        return None;
    }
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.next()?;
    // "Updated dependencies" over a list of `name@version`. Under any other note, nested lines tell what changed within one.
    let is_list = is_dependency && words(first).count() == 2 && words(first).any(|word| word == "dependencies");
    let found: Vec<_> = match is_list {
        true => lines.map(|line| read_line(line, None)).collect(),
        false => [read_line(first, claim)].into_iter().chain(lines.map(|_| None).take(1)).collect(),
    };
    let is_all = found.iter().all(|line| line.as_ref().is_some_and(|(_, is_all, _)| *is_all));
    let evidence = found.iter().flatten().next()?.2.clone();
    let steps = found.into_iter().flatten().map(|(step, ..)| step).collect();
    Some(Moves { steps, is_whole_note: is_all && (is_dependency || reading.source.parent.is_none()), evidence })
}

fn listed<'a>(line: &Line<'a>) -> Found<'a> {
    let mut words = line.text.split_whitespace();
    let (first, second) = (words.next()?, words.next());
    let at_version = |word: &'a str| word.rsplit_once('@').filter(|(name, _)| !name.is_empty());
    let any_version = |word: &'a str| {
        version(word, true).or((word.len() >= 7 && word.bytes().all(|it| it.is_ascii_hexdigit())).then_some(word))
    };
    if let Some((name, number)) = at_version(first) {
        return Some((step(name, Some(""), Some(version(number, true)?)), after(line.text, first)));
    }
    let (act, name, number) =
        match first.strip_suffix(':').filter(|name| !is_among(name, LABELS) && !is_among(name, PLAIN_LABELS)) {
            Some(name) if words.next().is_some_and(|word| ["→", "->", "=>"].contains(&word)) => {
                let to = words.next()?;
                return Some((step(name, Some(any_version(second?)?), Some(any_version(to)?)), after(line.text, to)));
            }
            Some(name) => (crate::model::words(line.section).find_map(act_of)?, name, any_version(second?)?),
            None => {
                let object = second.filter(|object| words.next().is_none() && may_be_name(object))?;
                let (name, number) = at_version(object).unwrap_or((object.trim_end_matches('.'), ""));
                (act_of(first).filter(|act| matches!(act, Act::Add | Act::Remove))?, name, number)
            }
        };
    let (from, to) = match act {
        Act::Add => (None, Some(number)),
        Act::Remove => (Some(number), None),
        _ => (Some(""), Some(number)),
    };
    Some((step(name, from, to), after(line.text, second?)))
}

fn act_of(word: &str) -> Option<Act> {
    match look_up(word).word {
        Word::Verb(act @ (Act::Add | Act::Remove | Act::Change | Act::Update | Act::Raise | Act::Demote), _) => {
            Some(act)
        }
        _ => None,
    }
}

fn updated<'a>(line: &Line<'a>) -> Found<'a> {
    let tokens = line.tokens;
    let moves = |claim: &&Claim| {
        let is_verb = ["bump", "updat", "upgrad", "downgrad"]
            .iter()
            .any(|stem| tokens.text(claim.verb.start).to_lowercase().starts_with(stem));
        is_verb && claim.voice == Voice::Order && line.text.starts_with(tokens.text(claim.verb.start))
    };
    let verb = line.claim.filter(moves)?.verb.clone();
    let prep = (verb.end..verb.end + 16)
        .take_while(|at| tokens.word(*at) != Word::Stop)
        .find(|at| matches!(tokens.word(*at), Word::Prep(Prep::From | Prep::To)))?;
    // The prepositions and the name, as bytes of the line.
    let start = tokens.bytes(verb.clone()).start;
    let on_line = |Range { start: from, end }: Range<usize>| line.text.get(from - start..end.checked_sub(start)?);
    let mut rest = after(line.text, on_line(tokens.bytes(prep..prep + 1))?);
    if prep == verb.end {
        return name_and_version(rest.strip_prefix("use ").unwrap_or(rest));
    }
    let is_filler = |word: &&str| {
        is_among(word, &["the", "of", "up", "copy", "vendored", "bundled", "module", "constraint"])
            || is_among(word, LABELS)
            || look_up(word).senses & (PACKAGE | VERSION) != 0
                && toolchain(word).is_none()
                && !word.starts_with("plugin")
    };
    let written = on_line(tokens.bytes(verb).end..tokens.bytes(prep..prep + 1).start)?;
    let (first, last) = (
        written.split_whitespace().find(|word| !is_filler(word))?,
        written.split_whitespace().rfind(|word| !is_filler(word))?,
    );
    let name =
        written[first.as_ptr().addr() - written.as_ptr().addr()..written.len() - after(written, last).len()].trim_end();
    if name.split(' ').count() > LONGEST_NAME
        || !name.split(' ').all(may_be_name)
        || name.contains([',', ';', '`'])
        || name.starts_with(':')
    {
        return None;
    }
    let may_be_whole = line.is_about_dependencies || line.claim?.act == Act::Raise || toolchain(name).is_some();
    let mut next_version = || {
        let word = rest.strip_prefix("version ").unwrap_or(rest).split_whitespace().next()?;
        rest = after(rest, word);
        rest = rest.strip_prefix("to ").filter(|_| tokens.word(prep) == Word::Prep(Prep::From)).unwrap_or(rest);
        version(word, may_be_whole)
    };
    let from = if tokens.word(prep) == Word::Prep(Prep::From) { next_version()? } else { "" };
    let to = next_version()?;
    Some((step(name, Some(from), Some(to)), rest))
}

/// `x 1.2`, or a toolchain that is joined to its version, as in `go1.17`.
fn name_and_version(text: &str) -> Found<'_> {
    let mut words = text.split_whitespace();
    let first = words.next()?;
    let (name, joined) = first.split_at(first.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let (name, number) = if toolchain(name).is_some() { (name, joined) } else { (first, words.next()?) };
    let to = version(number, toolchain(first).is_some())?;
    may_be_name(name).then(|| (step(name, Some(""), Some(to)), after(text, number)))
}

/// "Update the timeout to 1.5" and "Update docs to 2.0" move no dependency.
fn may_be_name(word: &str) -> bool {
    let meaning = look_up(word);
    let is_word = !matches!(
        meaning.word,
        Word::Article | Word::And | Word::Prep(_) | Word::Noun(Noun::Api) | Word::Verb(Act::Use, _)
    );
    toolchain(word).is_some()
        || (is_word
            && meaning.senses & (AMOUNT | DEFAULT | SUPPORT | VERSION) == 0
            && !is_among(
                word,
                &[
                    "deps",
                    "docs",
                    "documentation",
                    "readme",
                    "changelog",
                    "tests",
                    "example",
                    "examples",
                    "guide",
                    "notes",
                    "references",
                    "code",
                ],
            ))
}

fn step(name: &str, from: Option<&str>, to: Option<&str>) -> Move {
    let toolchain = toolchain(name);
    Move {
        name: toolchain.unwrap_or(name).into(),
        from: from.map(Into::into),
        to: to.map(Into::into),
        is_toolchain: toolchain.is_some(),
    }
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

fn toolchain(name: &str) -> Option<&'static str> {
    TOOLCHAINS.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(name)).map(|(_, name)| *name)
}

/// What follows `word`, which is a slice of `text`.
fn after<'a>(text: &'a str, word: &str) -> &'a str {
    text[word.as_ptr().addr() - text.as_ptr().addr() + word.len()..].trim_start()
}

#[test]
fn examples_hold() {
    super::assert_examples_hold(rules());
}
