//! One ordered table of rules for each question about a note.
//!
//! | Table | Question | Goes by |
//! | --- | --- | --- |
//! | `kind` | What kind of change is it? | [`clues::Clues`] |
//! | `action` | Do its authors say that it needs action? | [`clues::Clues`], and what stands above the note |
//! | `credit` | Who is credited? | [`credit::Person`] |
//! | `names` | What happens to each flag, gate or API that it names? | the claims of a [`Passage`] |
//! | `breaking` | May it break something, though its authors do not say so? | the same |
//! | `advisories` | Does it fix the CVEs that it names? | the same |
//! | `dependencies` | Which dependency does it move? | the same |
//!
//! To add a rule, add an entry with examples and counter-examples, which run as tests. Its answer carries
//! [`Evidence`], which `changebook explain` prints.

pub mod action;
pub mod advisories;
pub mod breaking;
pub mod clues;
pub mod credit;
pub mod dependencies;
pub mod kind;
pub mod names;
mod passage;

pub use self::passage::{Passage, Risk, risk_under};
use crate::model::{Conclusions, Evidence};

/// Each reference gets a page that repeats its note, so the site would grow with the square of the input.
pub const MOST_REFERENCES: usize = 1000;

/// What a table decided, and why.
pub struct Answer<T> {
    pub value: T,
    pub evidence: Evidence,
}

impl<T> Answer<T> {
    /// The value with its evidence, or `default` where no rule fits.
    pub fn or(answer: Option<Self>, default: T) -> (T, Option<Evidence>) {
        answer.map_or((default, None), |answer| (answer.value, Some(answer.evidence)))
    }
}

/// Asks each table that goes by claims, and returns too why the passage may break something.
/// `beside` has the texts that may name more advisories: its links, its credit and its parent item.
pub fn conclude<'a>(passage: &Passage, beside: impl Iterator<Item = &'a str>) -> (Conclusions, Option<Evidence>) {
    let names::Names { mentions, ended } = names::read(passage);
    let may_break = (!passage.reading.source.is_marked).then(|| breaking::decide(passage, ended)).flatten();
    let conclusions = Conclusions {
        names: mentions,
        removes_deprecated: names::removal_of_all_deprecated(passage).map(Box::new),
        advisories: advisories::read(passage, beside),
        ..Conclusions::default()
    };
    (conclusions, may_break)
}

/// Reads each rule's examples as a changelog, and fails with all those that go the wrong way.
#[cfg(test)]
pub fn assert_examples_hold(rules: impl Iterator<Item = &'static crate::model::Rule>) {
    let decides = |name: &str, example: &str| {
        let text = if example.starts_with("## ") { example.to_owned() } else { format!("## 1.1.0\n\n{example}") };
        let file =
            crate::model::SourceFile { path: "CHANGELOG.md".into(), is_changelog: true, text, ..Default::default() };
        let document = super::parse(&file, &super::Vocabulary::default()).unwrap();
        document.releases.iter().flat_map(|release| &release.notes).any(|note| {
            let Conclusions { names, removes_deprecated, advisories, moves, .. } = &note.conclusions;
            let said = names
                .iter()
                .filter_map(|it| Some(&it.event.as_ref()?.said))
                .chain(removes_deprecated.iter().map(|it| &it.said));
            let concluded = said.map(|said| &said.evidence).chain(advisories.iter().flat_map(|it| &it.evidence));
            note.evidence
                .iter()
                .chain(concluded)
                .chain(moves.iter().map(|it| &it.evidence))
                .any(|evidence| evidence.rule.name == name)
        })
    };
    let mut wrong = Vec::new();
    for rule in rules {
        assert!(!rule.examples.is_empty() && !rule.counter_examples.is_empty(), "{} lacks examples", rule.name);
        let missed = rule.examples.iter().filter(|example| !decides(rule.name, example));
        wrong.extend(missed.map(|example| format!("{} misses {example:?}", rule.name)));
        let taken = rule.counter_examples.iter().filter(|example| decides(rule.name, example));
        wrong.extend(taken.map(|example| format!("{} takes {example:?}", rule.name)));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
