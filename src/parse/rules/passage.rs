//! A note or a block of prose with its claims, and what its kind, labels and version say of them all.

use crate::model::Kind;
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Word};
use crate::parse::claims::{Claim, Origin, Phrase, Reading, Time, Voice, category, last_part};

pub struct Passage<'a> {
    pub reading: &'a Reading<'a>,
    pub kind: Kind,
    pub risk: Risk,
    /// Those of all its words, and of its parent item's.
    pub senses: Senses,
    /// Whether it deprecates anything.
    pub deprecates: bool,
    /// Whether it says that an old name still works.
    pub has_alias: bool,
    /// The token at which its first sentence ends.
    pub end_of_opening: usize,
}

/// How likely a note is to break something, before its claims are read. The lower that is, the surer a rule must be:
/// "Drop Python 3.8" counts even among dependencies, but "Remove the spooler" only in a major step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    /// It is about tests, documents or dependencies.
    OutsideProduct,
    /// It is a refactoring or other upkeep.
    Chore,
    /// It is a fix, or opens with a verb such as "Add".
    Fix,
    Change,
    /// It is a change in a release such as 2.0.0 or 0.4.0.
    MajorStep,
}

impl<'a> Passage<'a> {
    pub fn new(reading: &'a Reading<'a>, kind: Kind) -> Self {
        let all = |reading: &Reading| reading.tokens.senses(0..reading.tokens.len());
        let deprecates = |claim: &Claim| claim.act == Act::Deprecate && claim.time == Time::Now && !claim.says.not;
        Self {
            reading,
            kind,
            risk: risk_of(reading, kind),
            senses: all(reading) | reading.parent.as_deref().map_or(0, all),
            deprecates: kind == Kind::Deprecation || reading.claims.iter().any(deprecates),
            has_alias: all(reading) & (STILL | ALIAS) != 0 && has_alias(reading),
            end_of_opening: end_of_opening(reading),
        }
    }

    /// `limit` is what [`risk_under`] gives for its headings.
    pub fn at_most(self, limit: Option<Risk>) -> Self {
        Self { risk: self.risk.min(limit.unwrap_or(self.risk)), ..self }
    }

    /// "The old names are deprecated", or a heading that says so: what is renamed here still works.
    pub fn keeps_old_names(&self) -> bool {
        let is_old = |claim: &Claim| claim.act == Act::Deprecate && claim.target.phrase.heads.is_empty();
        self.deprecates && (self.kind == Kind::Deprecation || self.reading.claims.iter().take(16).any(is_old))
    }
}

/// "The old name is still available", "`a` still works", "keep `a` as an alias".
fn has_alias(reading: &Reading) -> bool {
    let (tokens, claims) = (&reading.tokens, &reading.claims);
    // A longer note may say that of something else. The limit also keeps the work linear.
    if claims.len() > 16 {
        return false;
    }
    let name = |name: u32| last_part(&tokens.spelling(name).name);
    let gives_way = |claim: &&Claim| matches!(claim.act, Act::Rename | Act::Replace | Act::Move);
    let is_old = |thing: &Phrase| {
        let mut old = claims.iter().filter(gives_way).flat_map(|claim| claim.target.phrase.names().take(16));
        thing.has(RELATED) || old.any(|old| thing.names().take(16).any(|own| name(own) == name(old)))
    };
    let works = |claim: &Claim| {
        let is_usable = matches!(claim.act, Act::Offer | Act::Honour | Act::Accept | Act::Use | Act::Be);
        is_usable && claim.has(STILL) && !claim.says.not && is_old(&claim.subject().phrase)
    };
    let is_alias = |claim: &Claim| {
        let sentence = tokens.senses(reading.sentence_at(claim.span.start));
        sentence & ALIAS != 0 && sentence & (STILL | DEPRECATED | SUPPORT) != 0
    };
    let denies_alias = |claim: &Claim| claim.has(ALIAS) && (claim.says.not || (claim.ends_target() && claim.is_news()));
    claims.iter().any(|claim| works(claim) || is_alias(claim)) && !claims.iter().any(denies_alias)
}

/// A title with no verb says nothing yet, so the sentence after it opens the note too.
fn end_of_opening(reading: &Reading) -> usize {
    let end = reading.sentence_at(reading.tokens.end_of_labels()).end;
    let mut claims = reading.claims.iter().take_while(|claim| claim.span.start < end);
    let is_title = reading.tokens.text(end) == "\n" && claims.all(|claim| claim.act == Act::None);
    if is_title { reading.sentence_at(end + 1).end } else { end }
}

/// By a note's kind, its labels, its first verb and its version.
fn risk_of(reading: &Reading, kind: Kind) -> Risk {
    let (tokens, source) = (&reading.tokens, &reading.source);
    let tag = || category(source.tag).into_iter().flatten();
    let labels = reading.labels() | tag().fold(0, |senses, word| senses | word.senses);
    let mut label_words = (0..tokens.end_of_labels()).map(|at| tokens.word(at)).chain(tag().map(|it| it.word));
    let is_labelled_fix = labels & FAULT != 0 || label_words.any(|word| matches!(word, Word::Verb(Act::Fix, _)));
    let first = reading.claims.iter().find(|claim| claim.act != Act::None && claim.origin == Origin::Verb);
    let opens = |acts: &[Act]| {
        first.is_some_and(|it| {
            it.span.start <= tokens.end_of_labels()
                && (it.voice == Voice::Order || it.says.has_been)
                && acts.contains(&it.act)
        })
    };
    let opens_fix_or_addition =
        opens(&[Act::Fix, Act::Add, Act::Improve, Act::Document, Act::Accept, Act::Restore, Act::Revert]);
    let is_mixed = || {
        source.headings.last().is_some_and(|heading| {
            category(heading).into_iter().flatten().any(|it| it.word == Word::And) || heading.contains('&')
        })
    };
    let numbers = source.version.map_or(&[][..], |version| version.core());
    match kind {
        _ if labels & TEST_OR_DOC != 0 => Risk::OutsideProduct,
        Kind::Documentation | Kind::KnownIssue => Risk::OutsideProduct,
        // "Bump the default timeout" gets this kind from its first word, so such a note counts as a fix below.
        Kind::Dependency if !opens(&[Act::Raise, Act::Update]) => Risk::OutsideProduct,
        _ if labels & CHORE != 0 || reading.claims.iter().any(spares_users) => Risk::Chore,
        // Under "Improvements and fixes", a note may be either.
        Kind::Fix if !opens_fix_or_addition && is_mixed() => Risk::Change,
        Kind::Fix | Kind::Performance | Kind::Dependency => Risk::Fix,
        _ if is_labelled_fix || opens_fix_or_addition => Risk::Fix,
        // Some projects file breaks as features. That is believed of 2.0.0, while a feature of 0.4.0 mostly just adds.
        Kind::Feature if numbers.len() > 1 => Risk::Change,
        _ if matches!(numbers, [_] | [0, _]) => Risk::MajorStep,
        _ => Risk::Change,
    }
}

/// "This has no effect on users", "should not affect users".
fn spares_users(claim: &Claim) -> bool {
    let has_no_effect = claim.words.ends_with("no effect") || (claim.says.not && claim.words.ends_with("affect"));
    has_no_effect && claim.target.has(READER) && claim.actor.phrase.heads.is_empty()
}

/// The highest risk of a note under this heading, if it limits that.
pub fn risk_under(heading: &str) -> Option<Risk> {
    let (mut senses, mut is_mixed) = (0, false);
    for (meaning, word) in category(heading)?.zip(crate::model::words(heading)) {
        // The notes under "Tests" are about tests. Those under "Features and tests", "Test API" or "Changelog" need not be.
        is_mixed |= meaning.word == Word::And
            || meaning.senses & PUBLIC != 0
            || crate::model::is_among(word, &["changelog", "guide", "master"]);
        senses |= meaning.senses;
    }
    let risks = [(TEST_OR_DOC, Risk::OutsideProduct), (CHORE, Risk::Chore)];
    risks.into_iter().find(|(sense, _)| !is_mixed && senses & sense != 0).map(|(_, risk)| risk)
}
