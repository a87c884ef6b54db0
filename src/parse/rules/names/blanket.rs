//! The rule for a removal that names nothing, since it is of all that was deprecated.

use std::sync::Arc;

use crate::model::{BlanketRemoval, Question, Rule, Statement, Version};
use crate::parse::claims::Claim;
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Word};
use crate::parse::rules::{Passage, Risk};

pub static RULE: Rule = Rule {
    name: "all-deprecated-removed",
    summary: "A removal of all that was deprecated removes each name that an earlier series deprecated, unless it is due later.",
    examples: &[
        "- Remove previously deprecated code.",
        "- All deprecated APIs have been removed.",
        "- Remove code that was deprecated in 0.9.",
        "## 2.0.0\n\n- Remove deprecated code.",
    ],
    counter_examples: &[
        "- Remove deprecated code.",
        "- Remove some previously deprecated code.",
        "- Remove previously deprecated code from the parser.",
        "- parser: remove all deprecated functions.",
        "- Remove the following previously deprecated functions:\n  - `drain`",
        "## 1.1.1\n\n- Remove previously deprecated code.",
    ],
};

pub fn removal_of_all_deprecated(passage: &Passage) -> Option<BlanketRemoval> {
    let (reading, tokens) = (passage.reading, &passage.reading.tokens);
    let is_about_all = |claim: &&Claim| {
        let thing = &claim.target.phrase;
        let says = |words: &[&str]| (thing.start..thing.end).any(|at| crate::model::is_among(tokens.text(at), words));
        let is_general = |at: usize| {
            matches!(tokens.word(at), Word::Article | Word::Earlier | Word::And)
                || tokens.is(at, DEPRECATED | OLD | ANYTHING)
        };
        let is_described = tokens.senses(thing.start..thing.end) & DEPRECATED == 0;
        let is_sure =
            says(&["all", "previously"]) || is_described || (passage.risk == Risk::MajorStep && says(&["code"]));
        let is_limited =
            says(&["some", "several", "most", "many", "two", "three", "these", "a", "an", "a few", "a number of"])
                || tokens.word(claim.span.end) == Word::Colon
                || claim.target.preps.iter().any(|(_, place)| !place.has(NUMBER) || place.has(NAME));
        claim.does(Act::Remove)
            && thing.has(DEPRECATED)
            && thing.has(ANYTHING)
            && (thing.start..thing.end).all(is_general)
            && is_sure
            && !is_limited
    };
    let claim = reading.claims.iter().find(is_about_all)?;
    // A label such as "parser:" limits it to one part.
    let is_plain_label = |at: usize| {
        !matches!(tokens.word(at), Word::Plain | Word::Noun(_) | Word::Name(_))
            || tokens.is(at, CHORE)
            || tokens.text(at).starts_with("feat")
    };
    let opens_series = reading.source.version.is_some_and(|version| version.core().len() <= 2);
    if !opens_series || passage.risk == Risk::OutsideProduct || !(0..tokens.end_of_labels()).all(is_plain_label) {
        return None;
    }
    let is_version = |at: &usize| tokens.word(*at) == Word::Version;
    let named = (claim.target.phrase.end..reading.sentence_at(claim.span.start).end).rfind(is_version);
    let said = Statement {
        evidence: RULE.evidence(Question::Name, tokens.span(claim.span.clone())),
        sentence: reading.sentence_of(claim).into(),
        successor: None,
        scopes: Vec::new(),
        exceptions: Vec::new(),
        is_partial: false,
    };
    let deprecated_by = named.and_then(|at| Version::parse(tokens.text(at)));
    Some(BlanketRemoval { deprecated_by, said: Arc::new(said) })
}
