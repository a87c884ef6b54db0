//! The shape of a rule for "action required".

use super::occurrence::Occurrence;
use crate::model::Rule;
use crate::parse::rules::clues::{Clues, Label};
use crate::parse::vocabulary::Meaning;

pub struct Entry {
    pub rule: Rule,
    pub test: Test,
}

pub enum Test {
    Heading(fn(&Heading) -> bool),
    /// The rules for a note, applied to its parent item.
    Parent,
    /// The phrase rules, applied to the paragraph before a list.
    LeadIn,
    Label(fn(&Label, &Clues) -> bool),
    /// Returns the deciding words of a note's text.
    Text(fn(&str) -> Option<&str>),
    /// The phrase rules, applied to the scope of a conventional commit.
    Scope,
    /// Keeps one occurrence of a phrase from counting.
    Exception(fn(&Occurrence) -> bool),
    /// A pattern with no capturing group. White space in it is ignored, and its classes are ASCII.
    Phrase(&'static str),
    /// The phrase rules, applied to the release's heading.
    ReleaseTitle,
}

pub struct Heading<'a> {
    pub text: &'a str,
    pub meaning: Meaning,
    /// Whether the file sorts its changes into major, minor and patch, or a major release has such a heading.
    pub counts_semver: bool,
}
