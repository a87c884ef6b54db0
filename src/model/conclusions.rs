//! What the rules conclude from the claims of one note or one block of prose.

use compact_str::CompactString;

use super::{BlanketRemoval, Evidence, Mention, Version};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conclusions {
    /// Sorted by name.
    pub names: Vec<Mention>,
    pub removes_deprecated: Option<Box<BlanketRemoval>>,
    pub advisories: Vec<Advisory>,
    /// Only a note has these.
    pub moves: Option<Box<Moves>>,
    /// Only prose has these: the releases that it names in full, as "do not use 1.2.0" does.
    pub releases: Box<[Version]>,
}

impl Conclusions {
    pub fn fixes(&self, id: &str) -> bool {
        self.advisories.iter().any(|advisory| advisory.is_fixed && advisory.id == id)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advisory {
    /// Such as `CVE-2099-1001` or `GHSA-2c3f-4g5h-6j7m`.
    pub id: String,
    /// False where it is only mentioned.
    pub is_fixed: bool,
    /// The sentence that names it, with code in backticks.
    pub sentence: Box<str>,
    pub evidence: Option<Evidence>,
}

/// How a note changes dependencies.
#[derive(Clone, Debug, PartialEq)]
pub struct Moves {
    pub steps: Vec<Move>,
    /// Whether it says no more than its rows in the table of dependencies, as "Bump x to 2.0" does.
    pub is_whole_note: bool,
    pub evidence: Evidence,
}

/// A dependency's change from one version to another.
/// A version is `None` where the dependency is absent, and empty where the notes do not give it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Move {
    pub name: CompactString,
    pub from: Option<CompactString>,
    pub to: Option<CompactString>,
    /// Whether it is a compiler or a runtime, which the table lists first.
    #[serde(skip)]
    pub is_toolchain: bool,
}
