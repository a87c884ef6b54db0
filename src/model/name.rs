//! Names that users write in their own files, and what notes say happens to them.

use std::sync::Arc;

use compact_str::CompactString;
use serde::Serialize;

use super::{Evidence, Version};

/// A name in one note.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub name: CompactString,
    pub kind: NameKind,
    /// False for a word such as `GitHub`, which looks like a name but may be a product or a value. It counts only if
    /// another note shows it to be a name.
    pub is_certain: bool,
    /// It is what to use instead, as `--queue` is in "`--spool` is gone, use `--queue`".
    pub is_remedy: bool,
    /// The note shows that it exists. "Fix the error for the removed `--fast`" does not.
    pub is_in_use: bool,
    pub event: Option<Event>,
}

/// What one note says happens to one name.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub stage: Stage,
    /// The version in which a deprecated name is to be removed.
    pub due: Option<Box<Version>>,
    /// Whether it undoes an earlier event, as "restored `--spool`" and "no longer deprecated" do.
    pub is_return: bool,
    pub said: Arc<Statement>,
}

/// The words that state an event, and what else they say of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub evidence: Evidence,
    /// The one sentence, item or row that decided, with code in backticks.
    pub sentence: Box<str>,
    /// The name to use instead.
    pub successor: Option<CompactString>,
    /// Whose the name is, or where the event holds. Several of one kind are alternatives, and none means everywhere.
    pub scopes: Vec<Scope>,
    /// The members that are spared, as in "the `urls` module, except `join`".
    pub exceptions: Vec<CompactString>,
    /// Only one use of the name ends, and it lives on in other commands, kinds of object, platforms or packages.
    pub is_partial: bool,
}

/// "Remove previously deprecated code".
#[derive(Clone, Debug, PartialEq)]
pub struct BlanketRemoval {
    /// The 1.4 of "code that was deprecated in 1.4".
    pub deprecated_by: Option<Version>,
    pub said: Arc<Statement>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Scope {
    pub kind: ScopeKind,
    pub name: CompactString,
    /// It is read from ordinary words. Linking keeps it only if the project has a program of that name.
    #[serde(skip)]
    pub is_guess: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ScopeKind {
    /// A program, or one of its subcommands: `tern join`.
    Command,
    /// A module, a type, or the function that has a parameter.
    Owner,
    /// The kind of object that an API version serves: `CronJob`.
    Resource,
    Platform,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NameKind {
    Flag,
    Gate,
    ApiVersion,
    Metric,
    Variable,
    /// A subcommand with its program: `tern alpha certs`.
    Command,
    /// What happens to it happens to all that is reached through it.
    Module,
    Function,
    /// A keyword argument or an option.
    Parameter,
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
            Self::Command => "Command",
            Self::Module => "Module",
            Self::Function => "Function",
            Self::Parameter => "Parameter",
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
