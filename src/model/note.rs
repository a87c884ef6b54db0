//! One entry of a release, as its file has it.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::{Conclusions, Evidence, Markup, Position, Question, Reference};

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// The anchor on the release's page.
    pub id: CompactString,
    /// Plain text with title and nested items, less the attribution.
    pub text: String,
    pub markdown: String,
    pub html: Markup,
    /// Words of the attribution that are neither link nor handle, such as an author's name.
    pub credit: Option<String>,
    /// Why it was read as it was.
    pub evidence: Vec<Evidence>,
    /// Issues and commits.
    pub references: Vec<Reference>,
    /// A hash of the words of `text`, blind to case, spacing and punctuation, but not to signs such as `>=` and `--`.
    pub wording: u64,
    pub word_count: usize,
    pub source: Position,
    /// Its fields are reached as the note's own: `note.kind`.
    pub facts: NoteFacts,
}

/// All that linking may know of a note, beside whether its words are like another's. While these stay, so do all indexes.
#[derive(Clone, Debug, PartialEq)]
pub struct NoteFacts {
    /// The parent item or sentence without which the note may not make sense.
    pub context: Option<Arc<str>>,
    pub section: Option<Arc<str>>,
    pub kind: Kind,
    /// The authors say so.
    pub action_required: bool,
    /// The authors say so, or the words show that someone who relied on the old behaviour must change something.
    pub breaking: bool,
    pub conclusions: Conclusions,
    pub proposals: Vec<Proposal>,
    pub reverts: Option<Box<Reverted>>,
    pub prs: Vec<Reference>,
    /// False where `prs` were only met in a sentence, so that they may be other changes than this one.
    pub is_attributed: bool,
    pub authors: Vec<Author>,
    pub topics: Vec<Topic>,
    /// A hash of where its links lead, if it has any.
    pub links: Option<u64>,
}

/// What `Revert "Add a spool" (#12)` takes back.
#[derive(Clone, Debug, PartialEq)]
pub struct Reverted {
    /// That of "Add a spool".
    pub wording: u64,
    pub numbers: Vec<u64>,
}

impl Deref for Note {
    type Target = NoteFacts;

    fn deref(&self) -> &NoteFacts {
        &self.facts
    }
}

impl DerefMut for Note {
    fn deref_mut(&mut self) -> &mut NoteFacts {
        &mut self.facts
    }
}

impl Note {
    /// The advisories that it fixes or mentions.
    pub fn cves(&self) -> impl Iterator<Item = &str> {
        self.conclusions.advisories.iter().map(|advisory| advisory.id.as_str())
    }

    /// The evidence behind `breaking`.
    pub fn reason(&self) -> Option<&Evidence> {
        let question = if self.action_required { Question::Action } else { Question::Breaking };
        self.evidence_for(question).next().filter(|_| self.breaking)
    }

    pub fn evidence_for(&self, question: Question) -> impl Iterator<Item = &Evidence> {
        self.evidence.iter().filter(move |evidence| evidence.question == question)
    }

    /// Replaces the earlier answer. What needs action is breaking, and what does not may still be inferred to be.
    pub fn set_action_required(&mut self, is_required: bool, evidence: Evidence) {
        let is_inferred = self.breaking && self.evidence_for(Question::Breaking).next().is_some();
        (self.action_required, self.breaking) = (is_required, is_required || is_inferred);
        self.replace_evidence(evidence);
    }

    pub fn replace_evidence(&mut self, evidence: Evidence) {
        self.evidence.retain(|earlier| earlier.question != evidence.question);
        self.evidence.push(evidence);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Author {
    /// A handle without its `@`, or a person's name.
    pub name: CompactString,
    pub is_handle: bool,
}

/// A design document that a change belongs to.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    /// Such as `KEP-1287` or `RFC-9110`.
    pub id: CompactString,
    pub url: Option<Arc<str>>,
}

/// A name that may be a SIG (a team) or a component. "Node" is a SIG if any file has "SIG Node".
#[derive(Clone, Debug, PartialEq)]
pub struct Topic {
    pub name: CompactString,
    pub source: TopicSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TopicSource {
    /// The file calls it a SIG.
    Sig,
    Heading,
    /// An outer heading that may be a sibling at the wrong level. It counts only if it is a known SIG.
    Distant,
    /// A label of its pull request calls it a component.
    Component,
    /// `kubeadm:` or a commit's scope.
    Prefix,
}

/// In the order of a reader's need: where notes of one change differ, the first kind wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Security,
    Removal,
    Deprecation,
    KnownIssue,
    ApiChange,
    Feature,
    Fix,
    Performance,
    Documentation,
    Dependency,
    Change,
    Other,
}

impl Kind {
    pub const ALL: [Self; 12] = [
        Self::Security,
        Self::Removal,
        Self::Deprecation,
        Self::KnownIssue,
        Self::ApiChange,
        Self::Feature,
        Self::Fix,
        Self::Performance,
        Self::Documentation,
        Self::Dependency,
        Self::Change,
        Self::Other,
    ];

    /// Whether a reader must not miss it: a security fix, a removal or a deprecation.
    pub fn is_serious(self) -> bool {
        matches!(self, Self::Security | Self::Removal | Self::Deprecation)
    }

    /// Whether it says no more than that something changed.
    pub fn is_catch_all(self) -> bool {
        matches!(self, Self::Change | Self::Other)
    }

    /// Whether most readers can skip it: documentation, a dependency, or a change of no particular kind.
    pub fn is_routine(self) -> bool {
        matches!(self, Self::Documentation | Self::Dependency) || self.is_catch_all()
    }

    pub fn key(self) -> &'static str {
        self.names().0
    }

    pub fn name(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Security => ("security", "Security"),
            Self::Removal => ("removal", "Removal"),
            Self::Deprecation => ("deprecation", "Deprecation"),
            Self::KnownIssue => ("known-issue", "Known issue"),
            Self::ApiChange => ("api-change", "API change"),
            Self::Feature => ("feature", "Feature"),
            Self::Fix => ("fix", "Fix"),
            Self::Performance => ("performance", "Performance"),
            Self::Documentation => ("documentation", "Documentation"),
            Self::Dependency => ("dependency", "Dependency"),
            Self::Change => ("change", "General change"),
            Self::Other => ("other", "Maintenance"),
        }
    }
}
