//! What one clause says, as plain data.

use std::ops::Range;
use std::rc::Rc;

use super::groups::Group;
use super::holders::Holder;
use super::lexicon::senses::Senses;
use super::lexicon::{Act, Form, Prep};
use super::phrases::Phrase;
use crate::model::{Stage, Version};

#[derive(Clone)]
pub struct Claim<'a> {
    /// What is done.
    pub act: Act,
    pub form: Form,
    pub voice: Voice,
    pub time: Time,
    pub says: Says,
    pub origin: Origin,
    /// Who does it, where that is not the release itself.
    pub actor: Group,
    /// What it is done to, with all the prepositional phrases of the clause.
    pub target: Group,
    pub level: Option<Stage>,
    /// The version in which it will happen.
    pub due: Option<Box<Version>>,
    /// Those of all the words of the clause.
    pub senses: Senses,
    /// The tokens of the clause, and of its verb with the auxiliaries.
    pub span: Range<usize>,
    pub verb: Range<usize>,
    /// The verb as it is written, with any level or version: "will be removed in 2.0".
    pub words: &'a str,
    /// For an item or a row, the sentence that it has its verb from, and whose its names are by that sentence.
    pub lead_in: Option<Rc<str>>,
    pub holders: Vec<Holder>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Voice {
    /// The release does it: "Remove `a`", "We removed `a`".
    Order,
    /// "`a` is removed", "`a` graduates", "`a` is private".
    Passive,
    /// The program or its user does it: "`a` removes files".
    Active,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Time {
    /// With this release.
    Now,
    Later,
    /// "May be" or "should be". A removal is `Later` once the note says when.
    Maybe,
    Earlier,
    /// A condition, a purpose, a fault that is described, or advice.
    Aside,
}

/// The small words beside a verb.
#[derive(Clone, Copy, Debug, Default)]
pub struct Says {
    pub now: bool,
    pub no_longer: bool,
    pub not: bool,
    pub must: bool,
    /// "Can no longer".
    pub can: bool,
    pub only: bool,
    pub by_default: bool,
    /// "Has been", which tells of a change and never of a habit.
    pub has_been: bool,
    /// "Will", with no word of when.
    pub will: bool,
    /// It holds only if or when something else does.
    pub condition: bool,
    /// It stands after "which" or "that".
    pub aside: bool,
    /// It tells the reader what to do.
    pub advice: bool,
    /// It stands in a sentence that opens with "Revert".
    pub revert: bool,
}

/// Where a claim has its verb from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Verb,
    /// "The new alpha flag `--fast`".
    Adjective,
    /// The sentence, parent item or table head above it.
    LeadIn,
    /// A heading or a tag such as "Removed".
    Heading,
    /// The note gives a level to the feature that this gate guards.
    Feature,
}

impl<'a> Claim<'a> {
    /// That this release does `act`, so far to nothing.
    pub fn new(act: Act, words: &'a str, at: usize) -> Self {
        Self {
            act,
            form: Form::Past,
            voice: Voice::Order,
            time: Time::Now,
            says: Says::default(),
            origin: Origin::Verb,
            actor: Group::default(),
            target: Group::default(),
            level: None,
            due: None,
            senses: 0,
            span: at..at,
            verb: at..at,
            words,
            lead_in: None,
            holders: Vec::new(),
        }
    }

    /// Whether it holds from this release on.
    pub fn is_news(&self) -> bool {
        self.time == Time::Now && !self.says.not && !self.says.revert
    }

    /// Whether this release does `act`. The program does it in "`clean` removes files".
    pub fn does(&self, act: Act) -> bool {
        self.act == act && self.is_news() && self.voice != Voice::Active && !self.says.no_longer
    }

    /// Whether its target is gone, at whatever time: "removed", "no longer served", "no longer exists".
    pub fn ends_target(&self) -> bool {
        match (self.act, self.says.no_longer) {
            _ if self.says.not => false,
            (Act::Remove, false) => self.voice != Voice::Active,
            (Act::Offer | Act::Accept, true) => true,
            _ => false,
        }
    }

    /// Whether any word of its clause has any of these senses.
    pub fn has(&self, senses: Senses) -> bool {
        self.senses & senses != 0
    }

    /// What the clause is about: who acts, or else what it is done to.
    pub fn subject(&self) -> &Group {
        if self.voice == Voice::Active { &self.actor } else { &self.target }
    }

    /// What its subject is or becomes.
    pub fn state(&self) -> Option<&Phrase> {
        self.target.after(&[Prep::State]).next()
    }
}
