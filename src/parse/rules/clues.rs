//! What the rules about a note's kind and its need for action go by.

use std::ops::Range;

use compact_str::CompactString;

use crate::model::Kind;
use crate::parse::vocabulary::Meaning;

/// The ways in which authors mark a note, found but not yet judged.
#[derive(Default)]
pub struct Clues<'a> {
    /// Plain text with nested items, less the attribution.
    pub text: &'a str,
    /// The parts of `text` that are in code font.
    pub code: &'a [Range<usize>],
    /// The attribution at the end of each paragraph, where a tag such as `[breaking]` may stand.
    pub attributions: &'a [&'a str],
    pub labels: &'a [Label<'a>],
    /// The first paragraph as it is shown, and again from the end of its labels.
    pub openings: [&'a str; 2],
    pub inherited_kind: Option<&'a InheritedKind>,
}

/// A few words that are set off from a note's sentence.
pub struct Label<'a> {
    pub form: LabelForm,
    pub text: &'a str,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LabelForm {
    /// `[BUGFIX]`, `fix:` or `**Fixed**` at the start.
    Leading,
    /// An emoji at the start.
    Emoji,
    /// The `deps` of `chore(deps):`.
    Scope,
    /// All of `feat(cli)!`.
    Bang,
    /// Bold or italic words anywhere in the first paragraph or at the start of another, unless the sentence denies them.
    Stressed,
}

/// The kind that something above a note names.
#[derive(Clone)]
pub struct InheritedKind {
    pub kind: Kind,
    /// Set for "Other changes" and the like, which a note's own words override.
    pub is_vague: bool,
    pub origin: Origin,
    pub words: CompactString,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Heading,
    Parent,
    /// Another cell of the note's row in a table.
    Cell,
}

impl<'a> Clues<'a> {
    pub fn labels(&self, form: LabelForm) -> impl Iterator<Item = &'a Label<'a>> {
        self.labels.iter().filter(move |label| label.form == form)
    }
}
