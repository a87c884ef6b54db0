//! The form of a rule, and what rules ask about one thing that is said of one name.

use super::find::Candidate;
use super::findings::Source;
use super::spelling::Shape;
use super::targets::Role;
use super::verbs::{Claim, Time};
use crate::model::{Kind, NameKind, Rule, Stage, Version};
use crate::parse::rules::lexicon::for_names::{Act, Noun};

pub struct EventRule {
    pub rule: Rule,
    pub stage: fn(&Case) -> Option<Stage>,
    /// Whether it leads back to an earlier stage, as "Restore `a`" does.
    pub is_return: bool,
}

pub const fn rule(
    name: &'static str,
    summary: &'static str,
    examples: &'static [&'static str],
    counter_examples: &'static [&'static str],
    stage: fn(&Case) -> Option<Stage>,
) -> EventRule {
    EventRule { rule: Rule { name, summary, examples, counter_examples }, stage, is_return: false }
}

pub const fn going_back(rule: EventRule) -> EventRule {
    EventRule { is_return: true, ..rule }
}

/// One claim about one name.
pub struct Case<'a> {
    pub claim: &'a Claim<'a>,
    pub role: Role,
    pub source: Source,
    pub name: &'a Candidate,
    /// The note's kind.
    pub kind: Kind,
    pub release: &'a Version,
}

impl Case<'_> {
    /// Whether this release does `act` to the name itself.
    pub fn does(&self, act: Act) -> bool {
        self.is_news() && self.role == Role::Target && self.claim.act == act && !self.claim.says_no_longer
    }

    pub fn is_news(&self) -> bool {
        // Among notes on documentation, "Remove `a`" only removes it from a page.
        let is_editing =
            self.kind == Kind::Documentation && matches!(self.claim.act, Act::Add | Act::Remove | Act::Rename);
        self.claim.time == Time::Now && !self.claim.is_reverted && !(is_editing && self.claim.has_object)
    }

    /// A patch release that calls something beta, and does not say "now", tells what it was already.
    pub fn recalls_level(&self) -> bool {
        let is_patch = matches!(self.release.core(), [major, _, patch, ..] if *major > 0 && *patch > 0);
        is_patch && self.claim.act == Act::Be && !self.claim.says_now && self.source != Source::Feature
    }

    /// "Removed" or "no longer served", at whatever time and of whatever part.
    pub fn is_removal(&self) -> bool {
        let is_passive = self.role != Role::Actor;
        match (self.claim.act, self.claim.says_no_longer) {
            (Act::Remove, false) => is_passive,
            (Act::Offer, true) => is_passive || self.claim.words.contains("exist"),
            // "The gate can no longer be specified".
            (Act::Use, true) => is_passive && self.name.noun == Some(Noun::Gate),
            _ => false,
        }
    }

    /// Whether it is said of the name, and not of one of its values or parts.
    pub fn is_whole(&self) -> bool {
        self.role != Role::Owner && !self.name.spelling.has_value
    }

    /// Whether it is said of a resource that this API version serves.
    pub fn is_of_resource(&self) -> bool {
        let spelling = &self.name.spelling;
        self.role == Role::ApiVersion
            || (spelling.kind == NameKind::ApiVersion && spelling.has_value && self.role == Role::Target)
    }

    /// Whether the note calls it an option, a function or the like.
    pub fn is_called_interface(&self) -> bool {
        self.name.noun.is_some_and(|noun| !matches!(noun, Noun::Thing | Noun::Api))
    }

    /// Whether it is surely something that users set or call, and no program, value or product.
    pub fn is_interface(&self) -> bool {
        let spelling = &self.name.spelling;
        spelling.kind != NameKind::ApiVersion && (self.is_called_interface() || spelling.shape == Shape::Clear)
    }

    /// Whether it could just be the name of a part of the program: `Scheduler`.
    pub fn may_be_component(&self) -> bool {
        let spelling = &self.name.spelling;
        let is_one_word = spelling.name.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
        is_one_word && spelling.kind == NameKind::Other && !self.is_called_interface()
    }

    /// False in a fix, which only makes a name do what it should have done.
    pub fn may_change_behaviour(&self) -> bool {
        let is_harmless = matches!(self.kind, Kind::Fix | Kind::Documentation | Kind::Performance | Kind::KnownIssue);
        self.is_news() && self.is_interface() && !is_harmless
    }
}
