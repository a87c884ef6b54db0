//! What the rules ask about one claim of a note.

use std::ops::Deref;

use crate::model::{Kind, NameKind};
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Form, Prep, Word};
use crate::parse::claims::{Claim, Tokens, Voice, category};
use crate::parse::rules::{Passage, Risk};
use crate::parse::vocabulary::contains_in_any_case;

/// In bytes. A reason is shown beside its note, so it must be short.
const LONGEST_QUOTE: usize = 110;
/// A label tells readers to take care if it has all the letters of one entry.
const CAUTIONS: [&[&str]; 4] = [&["behavio", "chang"], &["watch out"], &["aware of"], &["compatibility note"]];

pub struct Case<'a> {
    pub passage: &'a Passage<'a>,
    pub claim: &'a Claim<'a>,
}

/// Whether users can rely on a thing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exposure {
    /// An option, a function or another thing that users name.
    Public,
    /// A typo, a test, a warning or another thing that nobody relies on.
    Harmless,
    Unknown,
}

impl<'a> Deref for Case<'a> {
    type Target = Claim<'a>;

    fn deref(&self) -> &Claim<'a> {
        self.claim
    }
}

impl<'a> Case<'a> {
    pub fn tokens(&self) -> &'a Tokens<'a> {
        &self.passage.reading.tokens
    }

    pub fn note_has(&self, senses: Senses) -> bool {
        self.passage.senses & senses != 0
    }

    /// Whether it is in the note's first sentence.
    pub fn is_opening(&self) -> bool {
        self.span.start < self.passage.end_of_opening
    }

    /// In a fix, an addition or a chore, orders such as "Reject" say little.
    pub fn is_in_fix(&self) -> bool {
        self.passage.risk < Risk::Change
    }

    pub fn is_in_feature(&self) -> bool {
        self.passage.kind == Kind::Feature || self.note_has(NEW)
    }

    pub fn is_plain_change(&self) -> bool {
        !self.is_in_fix() && !self.is_in_feature() && !self.passage.deprecates
    }

    /// Whether it is told as new: "now rejects", "Reject", "Change `open` to reject".
    pub fn is_new(&self) -> bool {
        self.is_news() && (self.says.now || self.voice == Voice::Order)
    }

    /// Whether a note that neither fixes, adds nor deprecates opens by stating it: "Empty names are rejected".
    pub fn is_stated(&self) -> bool {
        self.is_news() && self.is_plain_change() && self.is_opening() && self.voice != Voice::Order && !self.says.aside
    }

    pub fn no_longer(&self, acts: &[Act]) -> bool {
        self.is_news() && self.says.no_longer && acts.contains(&self.act)
    }

    /// "Sorts by age instead of name", but not "waits instead of crashing".
    pub fn names_old_way(&self) -> bool {
        let tokens = self.tokens();
        let old_way = (self.verb.start..self.span.end).find(|at| tokens.word(*at) == Word::Prep(Prep::InsteadOf));
        match old_way {
            Some(at) => {
                tokens.senses(at..self.span.end) & (FAULT | ONLY | ERROR) == 0
                    && !matches!(tokens.word(at + 1), Word::Verb(Act::Require | Act::Throw | Act::Remove, _))
            }
            None => self.target.after(&[Prep::InsteadOf]).next().is_some(),
        }
    }

    /// Whether the clause calls the new way better: "now fails gracefully". A purpose such as "for speed" does not count.
    pub fn is_improvement(&self) -> bool {
        self.has(BETTER) && !self.target.has_after(&[Prep::For], BETTER)
    }

    /// Whether its verb takes nothing away: "now supports", "now uses".
    pub fn is_gain(&self) -> bool {
        use Act::*;
        let gives =
            matches!(self.act, Gain | Offer | Accept | Honour | Add | Fix | Improve | Document | Use | Take | Produce);
        gives || matches!(self.act, Have | Deprecate | Fail | Promote | Enable | Restore) || self.has(BESIDES)
    }

    /// Whether nobody misses what it ends: "no longer hangs", "no longer adds duplicate rows".
    pub fn is_relief(&self) -> bool {
        use Act::*;
        let is_burden =
            matches!(self.act, Fail | Require | Refuse | Throw | Cause | Break | Ignore | Gain | Document | Deprecate);
        let is_internal = self.act == Use && self.voice == Voice::Order;
        let senses = self.tokens().senses(self.verb.start..self.span.end);
        is_burden
            || is_internal
            || self.says.must
            || (senses & ERROR != 0 && self.act != Other)
            || senses & (FAULT | NEEDLESS | WARNING | TEST_OR_DOC | PRIVATE | LEVEL | OLD | MANDATORY) != 0
    }

    /// Whether what the note renames, moves or replaces still works: it is only deprecated, or stays as an alias.
    pub fn keeps_old_name(&self) -> bool {
        (self.passage.deprecates && !self.target.phrase.has(DEPRECATED)) || self.passage.has_alias
    }

    pub fn has_flag(&self) -> bool {
        self.target.phrase.heads.iter().any(|name| self.tokens().spelling(*name).kind == NameKind::Flag)
    }

    /// That of its target.
    pub fn exposure(&self) -> Exposure {
        let thing = &self.target.phrase;
        let is_named_setting = (thing.is(SETTING) && thing.has(NAME)) || self.has_flag();
        let is_deprecated = thing.has(DEPRECATED) && (thing.is(PUBLIC | SOURCE_CODE) || thing.kind == 0);
        // "Remove the unused `mode` argument" still breaks the callers that pass it.
        let is_argument = thing.is(DECLARATION) && thing.has(NAME);
        let is_needless = thing.has(TEST_OR_DOC | PRIVATE) || (thing.has(NEEDLESS) && !is_argument);
        let is_in_test = self
            .target
            .after(&[Prep::In, Prep::From, Prep::Of])
            .any(|place| place.has(TEST_OR_DOC) && !(is_deprecated && place.is(PUBLIC)));
        // "Remove zip as a dependency", "a stray word from the parser code".
        let is_expendable = (thing.is(EXPENDABLE | TEST_OR_DOC | SOURCE_CODE | APPEARANCE) && !thing.is(PUBLIC))
            || self.target.after(&[Prep::As]).any(|role| role.is(EXPENDABLE) && !role.is(PUBLIC))
            || (!thing.has(NAME | PUBLIC) && self.target.after(&[Prep::From]).any(|place| place.is(SOURCE_CODE)));
        if (((is_needless && !is_deprecated) || is_in_test) && !is_named_setting) || (is_expendable && !is_deprecated) {
            Exposure::Harmless
        } else if is_deprecated || thing.is(PUBLIC | SUPPORT) || thing.has(NAME | OLD | LEVEL) {
            Exposure::Public
        } else {
            Exposure::Unknown
        }
    }

    /// The tag or the innermost heading that says "Removed" and no more.
    pub fn removal_label(&self) -> Option<&'a str> {
        self.label_with(|word, text| {
            matches!(word, Word::Verb(Act::Remove, _)) || text.to_lowercase().starts_with("removal")
        })
    }

    pub fn is_under_changed(&self) -> bool {
        self.label_with(|word, _| matches!(word, Word::Verb(Act::Change | Act::Update, Form::Past))).is_some()
    }

    /// The heading or the parent item that tells readers to take care: "Behaviour changes", "Things to watch out for".
    pub fn caution_label(&self) -> Option<&'a str> {
        let source = &self.passage.reading.source;
        let says = |label: &str, letters: &[&str]| letters.iter().all(|letters| contains_in_any_case(label, letters));
        let warns = |label: &&str| CAUTIONS.iter().any(|letters| says(label, letters)) && label.split(' ').count() <= 6;
        let title = source.text.split_once('\n').map(|(title, _)| title);
        title.into_iter().chain(source.parent).chain(source.headings.iter().rev().map(|heading| &**heading)).find(warns)
    }

    fn label_with(&self, fits: fn(Word, &str) -> bool) -> Option<&'a str> {
        let source = &self.passage.reading.source;
        let says_only_that = |label: &&str| {
            let words = || category(label).into_iter().flatten().zip(crate::model::words(label));
            let is_mixed =
                |word, senses| matches!(word, Word::And | Word::Will | Word::Prep(Prep::For)) || senses & LATER != 0;
            words().any(|(it, text)| fits(it.word, text)) && !words().any(|(it, _)| is_mixed(it.word, it.senses))
        };
        source.headings.iter().rev().map(|heading| &**heading).chain([source.tag]).find(says_only_that)
    }

    /// The clause, cut at the ends that are far from its verb.
    pub fn quote(&self) -> &'a str {
        let tokens = self.tokens();
        let (mut start, mut end) =
            (self.span.start, self.span.end.min(self.target.end.max(self.verb.end + 1)).max(self.span.start + 1));
        while start < self.verb.start && tokens.span(start..self.verb.end + 2).len() > LONGEST_QUOTE * 2 / 3 {
            start += 1;
        }
        end = end.min(start + LONGEST_QUOTE / 2);
        let is_loose = |at: usize| matches!(tokens.word(at), Word::Prep(_) | Word::And | Word::Comma | Word::Article);
        while end > start + 1 && (tokens.span(start..end).len() > LONGEST_QUOTE || is_loose(end - 1)) {
            end -= 1;
        }
        Some(tokens.span(start..end)).filter(|quote| !quote.is_empty()).unwrap_or(self.words)
    }
}
