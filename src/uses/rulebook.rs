//! The tables in `rules/`. The command interprets them here, and the upgrade page is given the same ones.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};

/// Patterns by the name that other patterns know them by.
pub type Terms = BTreeMap<String, String>;

#[derive(Deserialize, Serialize)]
pub struct Rulebook {
    pub files: FileRules,
    pub syntax: Syntax,
    pub verdicts: Verdicts,
}

#[derive(Deserialize, Serialize)]
pub struct FileRules {
    pub store: String,
    pub settings: String,
    pub largest: u64,
    pub skips: Vec<SkipRule>,
}

#[derive(Deserialize, Serialize)]
pub struct SkipRule {
    pub reason: Skip,
    pub name: String,
    #[serde(default)]
    pub holds: Vec<String>,
}

/// Why a file or folder is not read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Skip {
    Unreadable,
    Large,
    Archive,
    Ignored,
    Vendored,
    Generated,
    Changelog,
    Binary,
}

#[derive(Deserialize, Serialize)]
pub struct Syntax {
    pub terms: Terms,
    pub layout: Layout,
    pub languages: Vec<Language>,
}

#[derive(Deserialize, Serialize)]
pub struct Layout {
    pub clause: String,
    pub continued: String,
    pub continuing: String,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    pub name: String,
    pub opening: String,
    pub traits: Vec<String>,
    pub comment: String,
    pub string: String,
    pub secret: String,
    pub imports: Vec<String>,
    pub values: Vec<String>,
    pub terms: Terms,
}

#[derive(Deserialize, Serialize)]
pub struct Verdicts {
    /// Each a verdict and its conditions.
    pub cases: Vec<(Verdict, String)>,
    pub doubts: Vec<(Verdict, String)>,
    pub terms: Terms,
    pub signs: BTreeMap<String, BTreeMap<super::text::View, String>>,
}

/// What a place is to a name. Where two notes give different verdicts, the one that comes first here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Sure,
    Likely,
    /// Behind `try`, or a test for the name or a version.
    Guarded,
    /// The notes speak of one platform.
    Platform,
    /// It may be another library's, or the reader's own.
    Unsure,
    /// The notes speak of another command, function or kind.
    Elsewhere,
    /// In documentation.
    Prose,
    Defines,
    No,
}

pub static RULEBOOK: LazyLock<Rulebook> = LazyLock::new(|| {
    fn read<T: serde::de::DeserializeOwned>(text: &str) -> T {
        toml::from_str(text).expect("the tests read the bundled rules")
    }
    Rulebook {
        files: read(include_str!("rules/files.toml")),
        syntax: read(include_str!("rules/languages.toml")),
        verdicts: read(include_str!("rules/cases.toml")),
    }
});

/// What an empty pattern and an unknown term stand for.
const NOTHING: &str = r"[^\s\S]";

/// Spells out each `%term%`, as the first of `tables` that has it does, or else the rulebook.
pub fn expand(pattern: &str, tables: &[&Terms]) -> String {
    if pattern.is_empty() {
        return NOTHING.into();
    }
    let pattern: String = pattern.split('\n').map(str::trim_start).collect();
    let term = |name: &str| {
        let mut all = tables.iter().copied().chain([&RULEBOOK.syntax.terms, &RULEBOOK.verdicts.terms]);
        format!("(?:{})", expand(all.find_map(|terms| terms.get(name)).map_or("", String::as_str), tables))
    };
    pattern.split('%').enumerate().map(|(at, piece)| if at % 2 == 0 { piece.to_owned() } else { term(piece) }).collect()
}

/// `\w`, `\b` and letter case are those of ASCII, as in JavaScript.
pub fn compile(expanded: &str) -> Regex {
    let builder = RegexBuilder::new(expanded).unicode(false).size_limit(usize::MAX).build();
    builder.expect("the tests compile the bundled patterns, and names are escaped")
}

/// A pattern that uses no terms but the rulebook's.
pub fn pattern(pattern: &str) -> Regex {
    compile(&expand(pattern, &[]))
}

#[test]
fn every_pattern_compiles_and_every_sign_is_used() {
    let Rulebook { syntax, verdicts, .. } = &*RULEBOOK;
    let conditions = verdicts.cases.iter().chain(&verdicts.doubts).flat_map(|(_, case)| case.split([' ', '|', '!']));
    let conditions: Vec<&str> = conditions.collect();
    for (name, patterns) in &verdicts.signs {
        assert!(conditions.contains(&name.as_str()), "{name}");
        patterns.values().for_each(|sign| drop(pattern(sign)));
    }
    syntax.languages.iter().for_each(|language| drop(super::text::Reader::of(language)));
}
