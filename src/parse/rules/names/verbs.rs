//! Verbs with their auxiliaries, and what the words after them add: a level, a version, a successor.

use super::tokens::Tokens;
use crate::model::{Stage, Version};
use crate::parse::rules::lexicon::for_names::{Act, Form, Prep, Word};

/// How many words after a verb may still be about it. The limit also keeps the work linear.
const REACH: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Time {
    /// With this release.
    Now,
    Later,
    /// "May be", which is `Later` once the note says when.
    Maybe,
    /// It happened earlier, or is denied, or is only a condition.
    NoNews,
}

/// What a verb says, without the names that it is about: "will be removed in 2.0".
#[derive(Clone, Debug)]
pub struct Claim<'a> {
    pub act: Act,
    pub time: Time,
    pub says_now: bool,
    pub says_no_longer: bool,
    pub says_by_default: bool,
    pub has_object: bool,
    /// A name follows "to", "with" or "by".
    pub has_successor: bool,
    /// It stands in a sentence that opens with "Revert".
    pub is_reverted: bool,
    pub level: Option<Stage>,
    /// The version in which it will happen.
    pub due: Option<Box<Version>>,
    /// The words to show as evidence.
    pub words: &'a str,
}

#[derive(Clone)]
pub struct Verb<'a> {
    pub claim: Claim<'a>,
    pub form: Form,
    pub is_passive: bool,
    pub has_auxiliary: bool,
    pub start: usize,
    pub end: usize,
}

impl<'a> Claim<'a> {
    pub fn new(act: Act, words: &'a str) -> Self {
        Self {
            act,
            time: Time::Now,
            says_now: false,
            says_no_longer: false,
            says_by_default: false,
            has_object: false,
            has_successor: false,
            is_reverted: false,
            level: None,
            due: None,
            words,
        }
    }
}

impl<'a> Verb<'a> {
    /// A verb of which only the place is known.
    pub fn other(start: usize, end: usize) -> Self {
        Self {
            claim: Claim::new(Act::Other, ""),
            form: Form::Third,
            is_passive: false,
            has_auxiliary: false,
            start,
            end,
        }
    }

    /// True of "`a` is removed" and "`a` graduates", and false of "`a` removes files".
    pub fn is_done_to_subject(&self, has_object: bool) -> bool {
        let happens =
            self.form == Form::Past || matches!(self.claim.act, Act::Promote | Act::Move | Act::Change | Act::Remove);
        self.is_passive || self.claim.act == Act::Be || (happens && !has_object && !self.claim.says_no_longer)
    }

    /// "Is dropped unless it is set" and "will be deleted" tell what the program does. `end` is that of its phrases.
    pub fn removes_at_run_time(&self, tokens: &Tokens, end: usize) -> bool {
        let has_condition = matches!(tokens.text(end), "if" | "unless" | "when" | "whenever");
        let is_deletion = self.claim.words.ends_with("deleted");
        let is_general = if self.claim.time == Time::Later { is_deletion } else { has_condition };
        self.claim.act == Act::Remove && self.is_passive && is_general && !self.claim.words.contains("been")
    }

    /// The verb whose first word is at `start`: "has now been removed", "is beta", "no longer panics".
    pub fn read(tokens: &Tokens<'a>, start: usize) -> Option<Self> {
        let mut verb = Self::other(start, start);
        while verb.end < start + REACH && verb.take_auxiliary(tokens.word(verb.end), tokens.word(verb.end + 1)) {
            verb.end += 1;
        }
        let ends_with_any_more = || {
            let rest = (verb.end..verb.end + REACH).map(|at| tokens.word(at));
            rest.take_while(|word| !matches!(word, Word::Stop | Word::Comma | Word::Break))
                .any(|word| word == Word::AnyMore)
        };
        if verb.end > start && tokens.before(verb.end) == Word::Not && ends_with_any_more() {
            (verb.claim.time, verb.claim.says_no_longer) = (Time::Now, true);
        }
        let is_marked = verb.has_auxiliary || verb.claim.says_now || verb.claim.says_no_longer;
        match tokens.word(verb.end) {
            Word::Verb(act, form) => {
                (verb.claim.act, verb.form) = (act, form);
                verb.is_passive &= form != Form::Gerund;
                verb.end += 1;
            }
            // "Is scheduled for removal".
            _ if verb.is_passive && announces_removal(tokens, verb.end + 1) => {
                (verb.claim.act, verb.claim.time) = (Act::Remove, Time::Later);
                verb.end += 3;
            }
            _ if verb.is_passive => verb.claim.act = Act::Be,
            Word::Level(_) if verb.claim.says_now => verb.claim.act = Act::Be,
            // "Now has a cache".
            _ if verb.has_auxiliary && tokens.before(verb.end) == Word::Have => verb.claim.act = Act::Gain,
            Word::Plain if is_marked => verb.end += 1,
            _ if verb.has_auxiliary => {}
            _ => return None,
        }
        verb.claim.words = tokens.span(start..verb.end);
        Some(verb)
    }

    fn take_auxiliary(&mut self, word: Word, next: Word) -> bool {
        let claim = &mut self.claim;
        match word {
            Word::Be => self.is_passive = true,
            Word::Prep(Prep::To) if next == Word::Be && claim.time == Time::Now => claim.time = Time::Later,
            Word::Will if claim.time == Time::Now => claim.time = Time::Later,
            // "Can no longer" is certain.
            Word::May if next == Word::NoLonger => {}
            Word::May if claim.time != Time::NoNews => claim.time = Time::Maybe,
            Word::Not | Word::Earlier => claim.time = Time::NoNews,
            Word::NoLonger => claim.says_no_longer = true,
            Word::Now => claim.says_now = true,
            Word::Later if self.has_auxiliary => {}
            Word::Have | Word::Will | Word::May | Word::Adverb => {}
            _ => return false,
        }
        self.has_auxiliary |= !matches!(word, Word::Now | Word::NoLonger | Word::Adverb | Word::Earlier);
        true
    }

    /// Reads on from `from`, which is after the verb or its object. `release` is the version of the note.
    pub fn read_tail(&mut self, tokens: &Tokens<'a>, from: usize, release: &Version) {
        let claim = &mut self.claim;
        claim.has_object = from > self.end;
        // The last preposition, how many words have followed it, and whether the note has said when.
        let (mut prep, mut distance, mut says_when) = (None, 0, false);
        let act = claim.act;
        for at in (from..from + REACH).take_while(|at| !ends_tail(tokens, *at, act)) {
            let leads_to_state = distance == 0 && matches!(prep, None | Some(Prep::To | Prep::As | Prep::In));
            let mut is_evidence = true;
            match tokens.word(at) {
                Word::Prep(next) => {
                    (prep, distance) = (Some(next), 0);
                    continue;
                }
                Word::Article | Word::New | Word::Adverb => continue,
                Word::Now => {
                    claim.says_now = true;
                    continue;
                }
                Word::Level(level) if leads_to_state && claim.level.is_none() => claim.level = Some(level),
                Word::Verb(Act::Deprecate, _) if matches!(claim.act, Act::Mark | Act::Be) => claim.act = Act::Deprecate,
                Word::ByDefault => claim.says_by_default = true,
                Word::Version if distance < 3 && claim.due.is_none() => {
                    // "Removed `a` in 1.4" is news in a later release too, and "added `a` in Go 1.4" names no release.
                    let is_ahead = || Version::parse(tokens.text(at)).is_some_and(|version| version > *release);
                    let is_date = !claim.has_object || (distance == 0 && (claim.act != Act::Remove || is_ahead()));
                    match prep {
                        Some(Prep::Since) => claim.time = Time::NoNews,
                        Some(Prep::In) if is_date => claim.date(tokens.text(at), release),
                        Some(_) if claim.time == Time::Later => claim.date(tokens.text(at), release),
                        _ => is_evidence = false,
                    }
                    says_when |= is_evidence;
                }
                word => {
                    says_when |= word == Word::Later;
                    claim.has_successor |= matches!((word, prep), (Word::Name(_), Some(Prep::To | Prep::With)));
                    is_evidence = false;
                }
            }
            distance += 1;
            if is_evidence {
                claim.words = tokens.span(self.start..at + 1);
            }
        }
        // "Will no longer be served", with no word of when, tells what this release does.
        let is_immediate = (claim.says_no_longer || claim.says_now) && tokens.before(self.start) != Word::And;
        match claim.time {
            Time::Later if is_immediate && !says_when => claim.time = Time::Now,
            Time::Maybe if says_when && claim.act == Act::Remove && !claim.has_object => claim.time = Time::Later,
            _ => {}
        }
    }
}

/// Whether the word at `at` is past the words that belong to a verb of this `act`.
fn ends_tail(tokens: &Tokens, at: usize, act: Act) -> bool {
    let (before, next) = (tokens.before(at), tokens.word(at + 1));
    match tokens.word(at) {
        Word::And => !matches!(next, Word::Name(_)),
        Word::Comma => !matches!((before, next), (Word::Name(_), Word::Name(_) | Word::And)),
        // "Marked `a` deprecated", "is listed as deprecated".
        Word::Verb(Act::Deprecate, Form::Past) => {
            let is_marked = act == Act::Mark && matches!(before, Word::Verb(..) | Word::Name(_) | Word::Noun(_));
            !is_marked && before != Word::Prep(Prep::As)
        }
        Word::Verb(_, Form::Base | Form::Gerund) => before == Word::Prep(Prep::To),
        Word::Verb(..) | Word::Be | Word::Have | Word::Will | Word::May | Word::Which | Word::If => true,
        word => matches!(word, Word::Colon | Word::Break | Word::Stop | Word::Open | Word::Close),
    }
}

impl Claim<'_> {
    /// Places it in time by the version that it is said to happen in.
    pub fn date(&mut self, version: &str, release: &Version) {
        let Some(version) = Version::parse(version.trim_end_matches(".x")).map(Box::new) else { return };
        let (Some(then), Some(now)) = (version.series(), release.series()) else {
            self.due = (self.time == Time::Later).then_some(version);
            return;
        };
        // A version far ahead is another product's.
        let is_ours = then.0 <= now.0.saturating_add(3) || now.0 > 9;
        match self.time {
            Time::NoNews => {}
            Time::Maybe if self.act != Act::Remove => {}
            _ if version.core() > release.core() && is_ours => (self.time, self.due) = (Time::Later, Some(version)),
            Time::Later if then == now && version.precision() > 1 => self.time = Time::Now,
            Time::Now if then < now => self.time = Time::NoNews,
            // "Would be removed in 1.0" tells of an old plan.
            Time::Maybe => self.time = Time::NoNews,
            Time::Now | Time::Later => {}
        }
    }
}

/// Whether "for removal" or "with removal" stands at `at`.
pub fn announces_removal(tokens: &Tokens, at: usize) -> bool {
    matches!(tokens.word(at), Word::Prep(Prep::For | Prep::With)) && tokens.text(at + 1) == "removal"
}
