//! Verbs with their auxiliaries, and what the words after them add: a level, a version, a condition.

use super::claim::{Claim, Time, Voice};
use super::lexicon::senses::{DEPRECATED, LATER, NEW, ON, PLATFORM, RELATED, VERSION};
use super::lexicon::{Act, Form, Prep, Word};
use super::tokens::Tokens;
use crate::model::Version;

/// How many words after a verb may still be about it. The limit also keeps the work linear.
const REACH: usize = 24;

impl<'a> Tokens<'a> {
    /// The verb whose first word is at `start`: "has now been removed", "is beta", "no longer panics".
    pub fn verb_at(&self, start: usize) -> Option<Claim<'a>> {
        let first = self.word(start);
        if matches!(first, Word::Plain | Word::Name(_) | Word::Noun(_) | Word::Article | Word::And | Word::Comma) {
            return None;
        }
        let mut claim = Claim { voice: Voice::Active, form: Form::Base, ..Claim::new(Act::Other, "", start) };
        let mut end = start;
        while end < start + REACH && self.take_auxiliary(&mut claim, end) {
            end += 1;
        }
        // "Now does not" is "no longer does".
        if claim.says.now && claim.says.not && !claim.says.can {
            (claim.says.not, claim.says.no_longer) = (false, true);
        }
        let (is_passive, last) = (claim.voice == Voice::Passive, self.before(end));
        let has_auxiliary = (start..end).any(|at| self.is_main_verb(at));
        match self.word(end) {
            // "Has support", "is default".
            Word::Verb(_, Form::Base | Form::Third) if is_passive => claim.act = Act::Be,
            Word::Verb(_, Form::Base | Form::Third) if last == Word::Have => claim.act = Act::Have,
            // "Now named" needs no "is".
            Word::Verb(Act::Rename, form) if self.text(end).starts_with("now ") => {
                (claim.act, claim.form, claim.voice, end) = (Act::Rename, form, Voice::Passive, end + 1);
            }
            Word::Verb(act, form) => {
                (claim.act, claim.form, end) = (act, form, end + 1);
                claim.voice = if form == Form::Gerund { Voice::Active } else { claim.voice };
            }
            // "Is scheduled for removal".
            _ if is_passive && self.announces_removal(end + 1) => {
                (claim.act, claim.time, end) = (Act::Remove, Time::Later, end + 3);
            }
            Word::Plain if is_passive && self.text(end).ends_with("ed") && !self.is(end, !0) => {
                (claim.form, end) = (Form::Past, end + 1);
            }
            _ if is_passive => claim.act = Act::Be,
            Word::Level(_) if claim.says.now => (claim.act, claim.voice) = (Act::Be, Voice::Passive),
            _ if claim.says.has_been && !self.text(end).ends_with("ed") => claim.act = Act::Have,
            Word::Plain | Word::Noun(_) if has_auxiliary || claim.says.now => end += 1,
            _ if has_auxiliary => {}
            _ => return None,
        }
        (claim.verb, claim.span, claim.words) = (start..end, start..end, self.span(start..end));
        Some(claim)
    }

    fn take_auxiliary(&self, claim: &mut Claim, at: usize) -> bool {
        let (says, next) = (&mut claim.says, self.word(at + 1));
        match self.word(at) {
            Word::Be => claim.voice = Voice::Passive,
            Word::Have => says.has_been = true,
            Word::Prep(Prep::To) if next == Word::Be && claim.time == Time::Now => claim.time = Time::Later,
            Word::Will if claim.time == Time::Now => claim.time = Time::Later,
            // "Can no longer" and "can now only" are certain.
            Word::May if next == Word::NoLonger || (next == Word::Only || self.word(at + 2) == Word::Only) => {
                says.can = true
            }
            Word::May if next == Word::Now && self.text(at) == "would" => {}
            Word::May if claim.time != Time::Earlier => claim.time = Time::Maybe,
            Word::Must => says.must = true,
            Word::Not => {
                let text = self.text(at);
                says.not = true;
                says.can |= text.starts_with("can");
                let is_be = ["isn", "aren", "wasn", "weren"].iter().any(|start| text.starts_with(start));
                claim.voice = if is_be { Voice::Passive } else { claim.voice };
            }
            Word::Earlier => claim.time = Time::Earlier,
            Word::NoLonger => says.no_longer = true,
            Word::Now => says.now = true,
            Word::Only => says.only = true,
            // "Stop publishing" is "no longer publish".
            Word::Verb(act @ (Act::Start | Act::Stop), _) if self.is_gerund(at + 1) || next == Word::Be => {
                (says.now, says.no_longer) = (true, act == Act::Stop);
            }
            Word::Plain if at > claim.verb.start && self.is(at, LATER) && !self.announces_removal(at + 1) => {}
            Word::Will | Word::May | Word::Do | Word::Adverb | Word::ByDefault => {}
            _ => return false,
        }
        true
    }

    pub fn is_gerund(&self, at: usize) -> bool {
        matches!(self.word(at), Word::Verb(_, Form::Gerund))
            || (self.word(at) == Word::Plain && self.text(at).ends_with("ing"))
    }

    /// Reads on from `from`, which is after the verb or its object, and returns where the clause ends.
    pub fn read_tail(&self, claim: &mut Claim<'a>, from: usize, release: Option<&Version>) -> usize {
        let has_object = from > claim.verb.end && claim.act != Act::Be;
        // The last preposition, how many words have followed it, and whether the note has said when.
        let (mut prep, mut distance, mut says_when) = (None, 0, false);
        let end = (from..from + REACH).find(|at| self.ends_tail(*at)).unwrap_or(from + REACH);
        for at in from..end {
            let leads_to_state = distance == 0 && matches!(prep, None | Some(Prep::To | Prep::As | Prep::In));
            let mut is_evidence = true;
            match self.word(at) {
                Word::Prep(next) => {
                    (prep, distance) = (Some(next), 0);
                    continue;
                }
                Word::Now => claim.says.now = true,
                Word::AnyMore if claim.says.not => (claim.says.not, claim.says.no_longer) = (false, true),
                Word::Level(level) if leads_to_state && claim.level.is_none() => claim.level = Some(level),
                // "In a previous release".
                Word::Plain if prep == Some(Prep::In) && self.is(at, RELATED) && self.is(at + 1, VERSION) => {
                    claim.time = Time::Earlier
                }
                Word::ByDefault => claim.says.by_default = true,
                // "On Python 3.8" says where, and not when.
                Word::Version if self.is(at - 1, PLATFORM) && self.is(at.wrapping_sub(2), ON) => is_evidence = false,
                Word::Version if distance < 3 && claim.due.is_none() => {
                    // "Removed `a` in 1.4" is news in a later release too, and "added `a` in Go 1.4" names no release.
                    let is_ahead = || Version::parse(self.text(at)).as_ref() > release;
                    let is_date = !has_object || (distance == 0 && (claim.act != Act::Remove || is_ahead()));
                    match prep {
                        Some(Prep::Since) => claim.time = Time::Earlier,
                        Some(Prep::In) if is_date => date(claim, self.text(at), release),
                        Some(_) if claim.time == Time::Later => date(claim, self.text(at), release),
                        _ => is_evidence = false,
                    }
                    says_when |= is_evidence;
                }
                word if matches!(word, Word::Article | Word::Adverb) || self.is(at, NEW) => continue,
                _ => (says_when, is_evidence) = (says_when || self.is(at, LATER), false),
            }
            distance += usize::from(self.word(at) != Word::Now);
            if is_evidence {
                claim.words = self.span(claim.verb.start..at + 1);
            }
        }
        claim.says.condition |= self.word(end) == Word::If;
        // "Will no longer be served" and "will raise", with no word of when, tell what this release does.
        let is_announced =
            matches!(claim.act, Act::Remove | Act::Deprecate | Act::Rename | Act::Promote | Act::Replace)
                && !claim.says.now
                || self.before(claim.verb.start) == Word::And && self.is(claim.verb.start.wrapping_sub(2), DEPRECATED);
        match claim.time {
            Time::Later if !says_when && !is_announced => (claim.time, claim.says.will) = (Time::Now, true),
            Time::Maybe if says_when && claim.act == Act::Remove && !has_object => claim.time = Time::Later,
            _ => {}
        }
        end
    }

    /// Whether the word at `at` is past the words that belong to a verb.
    fn ends_tail(&self, at: usize) -> bool {
        let (before, next) = (self.before(at), self.word(at + 1));
        match self.word(at) {
            Word::And => !matches!(next, Word::Name(_)),
            Word::Comma => !matches!((before, next), (Word::Name(_), Word::Name(_) | Word::And)),
            Word::Verb(_, Form::Base | Form::Gerund) => before == Word::Prep(Prep::To),
            Word::Verb(_, Form::Past) => !matches!(before, Word::Prep(_) | Word::Article),
            Word::Now => !next.ends_clause() && next != Word::Comma,
            Word::Which | Word::If | Word::Because => true,
            word => word.is_auxiliary() || word.ends_clause(),
        }
    }
}

/// Places a claim in time by the version that it is said to happen in.
pub fn date(claim: &mut Claim, version: &str, release: Option<&Version>) {
    let Some(version) = Version::parse(version.trim_end_matches(".x")).map(Box::new) else { return };
    let (Some(then), Some((now, release))) = (version.series(), release.and_then(|it| Some((it.series()?, it)))) else {
        claim.due = (claim.time == Time::Later).then_some(version);
        return;
    };
    // A version far ahead is another product's.
    let is_ours = then.0 <= now.0.saturating_add(3) || now.0 > 9;
    match claim.time {
        Time::Earlier | Time::Aside => {}
        Time::Maybe if claim.act != Act::Remove => {}
        _ if version.core() > release.core() && is_ours => (claim.time, claim.due) = (Time::Later, Some(version)),
        Time::Later if then == now && version.precision() > 1 => claim.time = Time::Now,
        Time::Now if then < now => claim.time = Time::Earlier,
        // "Would be removed in 1.0" tells of an old plan.
        Time::Maybe => claim.time = Time::Earlier,
        Time::Now | Time::Later => {}
    }
}
