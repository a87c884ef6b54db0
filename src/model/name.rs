//! Names that users write in their own files, and what notes say happens to them.

use compact_str::CompactString;
use serde::Serialize;

use super::{Evidence, Version};

/// A name in one note.
#[derive(Clone, Debug)]
pub struct Mention {
    pub name: CompactString,
    pub kind: NameKind,
    /// False for a word such as `GitHub`, which looks like a name but may be a product or a value. It counts only if
    /// another note shows it to be a name.
    pub is_certain: bool,
    pub event: Option<Event>,
}

/// What one note says happens to one name.
#[derive(Clone, Debug)]
pub struct Event {
    pub stage: Stage,
    /// The version in which a deprecated name is to be removed.
    pub due: Option<Box<Version>>,
    /// Whether it undoes an earlier event, as "restored `--spool`" and "no longer deprecated" do.
    pub is_return: bool,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NameKind {
    Flag,
    Gate,
    ApiVersion,
    Metric,
    Variable,
    Function,
    /// A config key, a label, a type, or anything else in code font.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Added,
    Alpha,
    Beta,
    Stable,
    Changed,
    Renamed,
    Deprecated,
    Removed,
}

impl NameKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Flag => "Flag",
            Self::Gate => "Feature gate",
            Self::ApiVersion => "API version",
            Self::Metric => "Metric",
            Self::Variable => "Variable",
            Self::Function => "Function",
            Self::Other => "Name",
        }
    }
}

impl Stage {
    pub fn key(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Alpha => "alpha",
            Self::Beta => "beta",
            Self::Stable => "stable",
            Self::Changed => "changed",
            Self::Renamed => "renamed",
            Self::Deprecated => "deprecated",
            Self::Removed => "removed",
        }
    }
}
