//! One ordered table of rules for each question about a note.
//!
//! | Table | Question | Goes by |
//! | --- | --- | --- |
//! | `kind` | What kind of change is it? | [`clues::Clues`] |
//! | `action` | Do its authors say that it needs action? | [`clues::Clues`], and what stands above the note |
//! | `breaking` | May it break something, though they do not say so? | [`Statement`] |
//! | `credit` | Who is credited? | [`credit::Person`] |
//! | `names` | What happens to each flag, gate or API that it names? | [`Statement`] |
//!
//! `scan` cuts the text and looks up its words in `lexicon` once, for both `breaking` and `names`.
//!
//! To add a rule, add an entry with examples and counter-examples, which run as tests. Its answer carries
//! [`Evidence`], which `changebook explain` prints.

pub mod action;
pub mod breaking;
mod bytes;
pub mod clues;
pub mod credit;
pub mod kind;
mod lexicon;
pub mod names;
mod scan;

use std::sync::Arc;

pub use self::lexicon::prepare;
pub use self::scan::Scan;
use crate::model::{Evidence, Kind, Version};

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

/// What a note says and where it stands: all that a rule about its meaning may go by.
pub struct Statement<'a> {
    /// Plain text with a line for each paragraph and nested item, less the attribution.
    pub text: &'a str,
    /// The tag that opens the note and is shown as a badge, such as `[CHANGE]`. It is no part of `text`.
    pub tag: &'a str,
    /// The words and the code of `text`.
    pub scan: &'a Scan<'a>,
    /// The headings above it within its release, outermost first.
    pub headings: &'a [Arc<str>],
    /// The parent item or the sentence that leads into its list.
    pub parent: Option<&'a str>,
    pub kind: Kind,
    pub version: &'a Version,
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
            let of_names = note.names.iter().filter_map(|mention| Some(&mention.event.as_ref()?.said.evidence));
            note.evidence.iter().chain(of_names).any(|evidence| evidence.rule.name == name)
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
