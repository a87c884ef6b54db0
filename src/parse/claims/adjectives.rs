//! What a phrase says of its own names, as "the new alpha flag `--fast`" does.

use super::claim::{Claim, Origin};
use super::clauses::ClauseReader;
use super::groups::Group;
use super::lead_ins::claim_of_label;
use super::lexicon::senses::{NEW, SUPPORT};
use super::lexicon::{Act, Noun, Prep, Word};
use super::phrases::{Phrase, Place};
use crate::model::{NameKind, Stage};

impl ClauseReader<'_, '_> {
    pub fn describe_all(&mut self, group: &Group) {
        self.describe(&group.phrase);
        group.preps.iter().for_each(|(_, phrase)| self.describe(phrase));
    }

    pub fn describe(&mut self, phrase: &Phrase) {
        let tokens = self.tokens;
        if !phrase.heads.is_empty() {
            self.note_nouns(phrase);
        }
        // What is to be used in place of something else need not be new in this release.
        let is_successor = match tokens.before(phrase.start) {
            Word::Prep(prep) => !matches!(prep, Prep::Of | Prep::In | Prep::From | Prep::For | Prep::As),
            word => matches!(word, Word::Verb(Act::Use, _)),
        };
        let is_new = phrase.noun.is_some() && phrase.has(NEW) && self.clause.time.is_none() && !is_successor;
        if (is_new && !phrase.heads.is_empty()) || phrase.level.is_some() {
            let words = tokens.span(phrase.start..phrase.end);
            let claim = Claim::new(if is_new { Act::Add } else { Act::Be }, words, phrase.start);
            let target = Group::of(phrase.clone());
            self.claims.push(Claim { origin: Origin::Adjective, level: phrase.level, target, ..claim });
        }
    }

    /// "The `a` and `b` flags" share their noun, and "the `a` flag, `b` and the `c` metric" do not.
    fn note_nouns(&mut self, list: &Phrase) {
        let (tokens, first) = (self.tokens, self.nouns.len());
        if list.heads.len() > 1 {
            let opens = |at: &usize| *at == list.start || matches!(tokens.before(*at), Word::And | Word::Comma);
            for phrase in (list.start..list.end).filter(opens).filter_map(|at| tokens.phrase(at, Place::Object)) {
                self.nouns.extend(phrase.heads.first().copied().zip(phrase.noun));
            }
        }
        if let Some(noun) = list.noun.filter(|noun| self.nouns[first..].iter().all(|(_, own)| own == noun)) {
            self.nouns.truncate(first);
            self.nouns.extend(list.heads.iter().map(|name| (*name, noun)));
        }
    }

    /// Gives a text's only gate the one level that the text or its heading speaks of.
    pub fn add_level_of_feature(&mut self) {
        let tokens = self.tokens;
        let called = self.nouns.iter().filter(|(_, noun)| *noun == Noun::Gate).map(|(name, _)| *name);
        let spelt = (0..tokens.candidates.len() as u32).filter(|name| tokens.spelling(*name).kind == NameKind::Gate);
        let mut gates = called.chain(spelt);
        let Some(gate) = gates.next() else { return };
        if gates.any(|other| tokens.spelling(other).name != tokens.spelling(gate).name) {
            return;
        }
        let heading = self.source.headings.last().and_then(|heading| claim_of_label(heading));
        let mut levels = self.claims.iter().filter(|claim| claim.level.is_some() && self.tells_level(claim));
        let Some(first) = levels.next().or(heading.as_ref()).filter(|first| first.level.is_some()) else { return };
        if levels.all(|other| other.level == first.level) {
            let target = Group::of(Phrase { heads: [gate].into_iter().collect(), ..Phrase::default() });
            let claim = Claim::new(Act::Be, first.words, first.span.start);
            self.claims.push(Claim { origin: Origin::Feature, level: first.level, target, ..claim });
        }
    }

    /// "An alpha feature", "beta support" and "a new alpha field `size`" tell the level of what a gate guards.
    fn tells_level(&self, claim: &Claim) -> bool {
        if claim.origin != Origin::Adjective {
            return claim.is_news() && !matches!(claim.act, Act::Remove | Act::Deprecate | Act::Fix);
        }
        let phrase = &claim.target.phrase;
        let is_member = matches!(phrase.noun, Some(Noun::Member | Noun::Parameter));
        let is_feature = if phrase.heads.is_empty() {
            is_member || phrase.noun == Some(Noun::Feature) || phrase.has(SUPPORT)
        } else {
            is_member && (phrase.has(NEW) || matches!(self.tokens.before(phrase.start), Word::Verb(Act::Add, _)))
        };
        is_feature && claim.level != Some(Stage::Stable)
    }
}
