//! What a note cites.

use std::sync::Arc;

use compact_str::CompactString;

/// A pull request, issue or commit, as a note cites it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    pub kind: ReferenceKind,
    /// `host/owner/name` or just `owner/name`, in lower case. `None` is the project's own repository.
    pub repo: Option<Arc<str>>,
    /// Zero for a commit.
    pub number: u64,
    /// As a reader knows it: `#12`, `!12` or a commit's hash.
    pub label: CompactString,
    pub url: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReferenceKind {
    Pull,
    Issue,
    Commit,
}
