//! The shape of a rule for "action required".

use super::occurrence::Occurrence;
use super::pattern::Pattern;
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
    /// Finds the deciding emoji in a note's text.
    Emoji(fn(&str) -> Option<&str>),
    /// The phrase rules, applied to the scope of a conventional commit.
    Scope,
    /// Keeps one occurrence of a phrase from counting.
    Exception(fn(&Occurrence) -> bool),
    /// Words that ask for action wherever they stand in a note.
    Phrase(Pattern),
    /// The phrase rules, applied to the release's heading.
    ReleaseTitle,
}

pub struct Heading<'a> {
    pub text: &'a str,
    pub meaning: Meaning,
    /// Whether the file sorts its changes into major, minor and patch, or a major release has such a heading.
    pub counts_semver: bool,
}
