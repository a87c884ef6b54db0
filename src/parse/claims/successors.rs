//! What replaces a name.

use super::Reading;
use super::claim::{Claim, Time, Voice};
use super::lexicon::senses::INSTEAD;
use super::lexicon::{Act, Prep, Word};
use super::phrases::Phrase;
use super::tokens::Tokens;
use crate::parse::markdown::Edge;

/// How many claims after the end of a name its successor is looked for.
const REACH: usize = 5;

impl Tokens<'_> {
    /// The `b` of "renamed `a` to `b`", "`b` replaces `a`" and "removed `a` in favour of `b`".
    pub(super) fn phrase_of_successor<'c>(&self, claim: &'c Claim) -> Option<&'c Phrase> {
        let preps: &[Prep] = match claim.act {
            Act::Replace if claim.voice == Voice::Active => return Some(&claim.actor.phrase),
            Act::Replace | Act::Deprecate => &[Prep::With, Prep::Arrow, Prep::InFavourOf],
            Act::Rename => &[Prep::To, Prep::Arrow, Prep::As, Prep::State],
            Act::Move | Act::Promote | Act::Change | Act::Update => &[Prep::To, Prep::Arrow, Prep::As],
            Act::Be => &[Prep::State],
            _ => &[Prep::Arrow, Prep::InFavourOf],
        };
        let after_verb = claim.target.after(preps).filter(|phrase| phrase.start >= claim.verb.end);
        let mut named = after_verb.filter(|phrase| !phrase.heads.is_empty());
        // A later "as" gives the reason.
        let first = named.next();
        named.filter(|phrase| self.before(phrase.start) != Word::Prep(Prep::As)).last().or(first)
    }

    /// What a claim tells the reader to use: "use `b`", "migrate to `b`", "`b` should be used instead".
    fn phrase_of_remedy<'c>(&self, claim: &'c Claim) -> Option<&'c Phrase> {
        let is_advice = claim.says.advice || claim.says.must || claim.time == Time::Maybe || claim.does(claim.act);
        // "It must be absolute, or use `b`".
        let is_advice = is_advice || self.text(claim.verb.start.saturating_sub(1)) == "or";
        let says_instead = claim.has(INSTEAD) && !matches!(claim.act, Act::Remove | Act::Deprecate | Act::Rename);
        let own = self
            .phrase_of_successor(claim)
            .filter(|_| claim.act != Act::Be && (is_advice || claim.time == Time::Later));
        own.or((is_advice && (claim.act == Act::Use || says_instead)).then_some(&claim.target.phrase))
    }
}

pub fn mark_remedies(tokens: &mut Tokens, claims: &[Claim]) {
    for claim in claims.iter().filter(|_| !tokens.candidates.is_empty()).collect::<Vec<_>>() {
        for name in tokens.phrase_of_remedy(claim).into_iter().flat_map(|phrase| &phrase.heads) {
            tokens.candidates[*name as usize].is_remedy = true;
        }
    }
}

impl Reading<'_> {
    /// What replaces `name`, by the claim at `index` or by the advice that follows it in the same item.
    pub fn successor_of(&self, index: usize, name: u32) -> Option<u32> {
        let (tokens, claim) = (&self.tokens, &self.claims[index]);
        let heads = &claim.target.phrase.heads;
        let is_same = |other: &u32| tokens.spelling(*other).name == tokens.spelling(name).name;
        let is_about_others = |later: &Claim| {
            let ends = matches!(later.act, Act::Remove | Act::Deprecate | Act::Rename | Act::Replace);
            let is_next_item = |at| matches!(tokens.word(at), Word::Edge(Edge::Item | Edge::Row));
            (ends
                && !later.target.phrase.heads.is_empty()
                && !later.target.phrase.heads.iter().take(REACH).any(is_same))
                || (claim.verb.end.max(later.span.start.saturating_sub(100))..later.span.start).any(is_next_item)
        };
        let later = self.claims[index + 1..].iter().take(REACH).take_while(|later| !is_about_others(later));
        let advised = later.filter_map(|later| tokens.phrase_of_remedy(later));
        let phrase = tokens.phrase_of_successor(claim).into_iter().chain(advised).find(|it| !it.heads.is_empty())?;
        // "`a` and `b` to `c` and `d`". Of one successor for several names, nobody can tell whose it is.
        let place = heads.binary_search(&name).ok().filter(|_| heads.len() == phrase.heads.len());
        let successor = place.or((heads.len() <= 1 || phrase.heads.len() == 1).then_some(0))?;
        Some(phrase.heads[successor]).filter(|successor| !is_same(successor))
    }
}
