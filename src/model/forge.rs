//! What a forge and git know of a project's changes, beyond what its notes say.

use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

#[derive(Debug, Default)]
pub struct ForgeFacts {
    /// A hash that changes whenever `pulls` or `history` does.
    pub stamp: u64,
    /// Records of several repositories may share a number. Those of a later file come last.
    pub pulls: Arc<FxHashMap<PullNumber, Vec<PullRecord>>>,
    /// The repository that all of `pulls` name, if they name one and the same.
    pub sole_repo: Option<String>,
    pub history: Arc<History>,
}

/// `#12`, or GitLab's `!12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PullNumber {
    pub number: u64,
    pub is_merge_request: bool,
}

/// A pull request, as the user saved it from the forge.
#[derive(Debug)]
pub struct PullRecord {
    /// `host/owner/name` in lower case, where the record tells.
    pub repo: Option<String>,
    /// `None` for a bot or a deleted account.
    pub author: Option<Person>,
    pub sigs: Vec<CompactString>,
    pub components: Vec<CompactString>,
    pub kinds: Vec<CompactString>,
    /// The addresses of its design documents.
    pub documents: Vec<String>,
}

/// Who made each commit and pull request, as git has it. It holds no bots and no email addresses.
#[derive(Debug, Default)]
pub struct History {
    pub people: Vec<Person>,
    /// Each commit's hash with an index into `people`, once for each of its authors, in the order of the hashes.
    pub commits: Vec<(String, usize)>,
    /// Indexes into `people`.
    pub pulls: FxHashMap<PullNumber, Vec<usize>>,
    /// Whether the clone lacks the older commits.
    pub is_shallow: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Person {
    pub name: Option<CompactString>,
    pub handle: Option<CompactString>,
}

/// Notes cite these without the `[bot]` that their accounts have.
const BOTS: &[&str] = &[
    "allcontributors",
    "bors",
    "copilot",
    "cursor agent",
    "dependabot",
    "dependabot-preview",
    "depfu",
    "github actions",
    "github-actions",
    "greenkeeper",
    "imgbot",
    "mergify",
    "pre-commit-ci",
    "release-please",
    "renovate",
    "renovatebot",
    "scala-steward",
    "weblate",
];
const BOT_ENDINGS: &[&str] = &["[bot]", "(bot)", "-bot", "_bot", " bot", "-robot", " robot"];

/// Whether a handle or a name is a program's: `renovate`, `release-bot` and `lint[bot]` are, and `talbot` is not.
pub fn is_bot(name: &str) -> bool {
    let name = name.trim_start_matches('@').to_lowercase();
    BOTS.contains(&name.as_str()) || BOT_ENDINGS.iter().any(|ending| name.ends_with(ending))
}
