//! The form of a rule, and what rules ask about one thing that is said of one name.

use std::ops::Deref;

use crate::model::{Kind, NameKind, Rule, Stage};
use crate::parse::claims::lexicon::senses::{DEPRECATED, NAME};
use crate::parse::claims::lexicon::{Act, Noun, Prep};
use crate::parse::claims::{Candidate, Claim, Origin, Reading, Role, Shape, Time, Voice, last_part};
use crate::parse::rules::{Passage, Risk};

/// The limit keeps the work linear.
const MOST_CLAIMS_BELOW: usize = 8;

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
    pub passage: &'a Passage<'a>,
    /// The indexes of the claim and of the name in the passage's reading.
    pub claim_index: usize,
    pub name_index: u32,
    pub name: &'a Candidate,
    pub role: Role,
}

impl<'a> Deref for Case<'a> {
    type Target = Claim<'a>;

    fn deref(&self) -> &Claim<'a> {
        &self.passage.reading.claims[self.claim_index]
    }
}

impl<'a> Case<'a> {
    /// Whether this release does `act` to the name itself.
    pub fn does(&self, act: Act) -> bool {
        self.is_news() && self.role == Role::Target && Claim::does(self, act)
    }

    /// Among notes on documentation, "Remove `a`" only removes it from a page. In a chore, `a` is most often internal.
    pub fn is_news(&self) -> bool {
        let is_editing = matches!(self.act, Act::Add | Act::Remove | Act::Rename | Act::Move | Act::Replace)
            && self.voice == Voice::Order;
        let is_for_users = match self.passage.risk {
            Risk::OutsideProduct => false,
            Risk::Chore => self.name.spelling.kind == NameKind::Flag || self.target.phrase.has(DEPRECATED),
            _ => true,
        };
        Claim::is_news(self) && (!is_editing || is_for_users || self.passage.reading.source.is_marked)
    }

    pub fn successor(&self) -> Option<&'a Candidate> {
        let reading = self.passage.reading;
        reading.successor_of(self.claim_index, self.name_index).map(|name| &reading.tokens.candidates[name as usize])
    }

    /// Whether it has its verb from a heading, while the text below it says that of another name or of one use.
    pub fn is_only_a_title(&self) -> bool {
        let Reading { tokens, claims, .. } = self.passage.reading;
        let says_more = |later: &&Claim| {
            let is_alike = later.act == self.act || (later.act, later.voice) == (Act::Change, Voice::Passive);
            is_alike && later.target.has(NAME) && later.time != Time::Earlier
        };
        let is_it = |name: &u32| last_part(&self.name.spelling.name) == last_part(&tokens.spelling(*name).name);
        let mut below = claims[self.claim_index + 1..].iter().take(MOST_CLAIMS_BELOW).filter(says_more).peekable();
        self.origin == Origin::Heading
            && tokens.text(self.target.end) == "\n"
            && below.peek().is_some()
            && !below.any(|later| later.target.phrase.heads.iter().any(is_it))
    }

    /// "Split `a` into `a` and `b`".
    pub fn is_among_successors(&self) -> bool {
        let is_same = |name: &u32| self.passage.reading.tokens.spelling(*name).name == self.name.spelling.name;
        self.target.names_after(&[Prep::To]).iter().any(is_same)
    }

    /// Whether another name is spelt in the same style, as a new spelling is and a value or a type is not.
    pub fn is_alike(&self, other: &Candidate) -> bool {
        let style = |it: &Candidate| {
            (
                it.spelling.name.contains('_'),
                it.spelling.name.starts_with('-'),
                it.spelling.name.starts_with(char::is_uppercase),
            )
        };
        style(self.name) == style(other)
            && other.spelling.shape == Shape::Clear
            && self.state().is_some_and(|it| it.end == it.start + 1)
    }

    /// A patch release that calls something beta, and does not say "now", tells what it was already.
    pub fn recalls_level(&self) -> bool {
        let release = self.passage.reading.source.version;
        let is_patch = release.is_some_and(|it| matches!(it.core(), [major, _, patch, ..] if *major > 0 && *patch > 0));
        is_patch && self.act == Act::Be && !self.says.now && self.origin != Origin::Feature
    }

    /// "Removed" or "no longer served", at whatever time and of whatever part.
    pub fn is_removal(&self) -> bool {
        // "The gate can no longer be specified".
        let is_unusable =
            self.act == Act::Use && self.says.no_longer && self.says.can && self.name.noun == Some(Noun::Gate);
        (self.ends_target() || is_unusable) && self.role != Role::Actor
    }

    /// Whether it is said of the name, and not of one of its values or parts.
    pub fn is_whole(&self) -> bool {
        self.role == Role::Target && (!self.name.spelling.has_value || self.name.spelling.kind == NameKind::ApiVersion)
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
        let is_harmless =
            matches!(self.passage.kind, Kind::Fix | Kind::Documentation | Kind::Performance | Kind::KnownIssue);
        self.is_news() && self.is_interface() && !is_harmless
    }
}
