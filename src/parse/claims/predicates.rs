//! A verb in its clause: who does it, to what, and when.

use super::claim::{Claim, Time, Voice};
use super::clauses::ClauseReader;
use super::groups::Group;
use super::lexicon::senses::*;
use super::lexicon::{Act, Form, Prep, Word, ends_in};
use super::phrases::{Phrase, Place};
use super::verbs::date;

/// One subject has no more verbs than this, which keeps the work linear.
const MOST_VERBS: usize = 8;

impl<'a> ClauseReader<'a, '_> {
    pub fn take_verb(&mut self, mut claim: Claim<'a>) {
        let (tokens, end) = (self.tokens, claim.verb.end);
        // The reverted words may be a quoted title that opens with "client:".
        let reverted = if tokens.word(end + 1) == Word::Colon { end + 2 } else { end };
        if claim.act == Act::Revert && self.clause.subject.is_none() && tokens.verb_at(reverted).is_some() {
            (self.at, self.clause.is_reverted) = (reverted, true);
            return;
        }
        // "Goes beta", "made stable".
        let is_level = matches!(tokens.word(end), Word::Level(_));
        if (claim.act, claim.form) == (Act::Make, Form::Past)
            && self.clause.subject.is_some()
            && tokens.is(end, PRIVATE | MANDATORY | MODIFIER)
        {
            claim.voice = Voice::Passive;
        }
        // What follows "is", "is made" and "is renamed" is no object, but what the subject becomes.
        let has_state =
            claim.act == Act::Be || (matches!(claim.act, Act::Make | Act::Rename) && claim.voice == Voice::Passive);
        let has_level = is_level && matches!(claim.act, Act::Promote | Act::Make) && self.clause.subject.is_some();
        // The object of "Using `a` requires" is a part of the next verb's subject.
        let is_in_subject = claim.form == Form::Gerund
            && claim.verb.len() == 1
            && self.clause.last.is_none()
            && !claim.act.may_lead_in()
            || claim.act == Act::Use && claim.form == Form::Gerund;
        let object = || if is_in_subject { tokens.subject(end) } else { tokens.object(end) };
        let object = (has_state || (claim.voice != Voice::Passive && !has_level)).then(object).flatten();
        let mut rest = object.unwrap_or_else(|| tokens.with_preps(Phrase::at(end), Place::Object));
        self.describe_all(&rest);
        if has_state && !rest.phrase.is_empty() {
            rest.preps.insert(0, (Prep::State, std::mem::replace(&mut rest.phrase, Phrase::at(end))));
        }
        self.join(&mut claim, &rest);
        if claim.act == Act::Make && claim.voice == Voice::Order && !rest.phrase.is_empty() {
            let Some(made) = self.split_what_is_made(&mut claim, rest) else { return };
            rest = made;
        }
        self.add_claim(claim, rest);
    }

    /// Gives a verb what it shares with its clause and the verb before it, and so its voice and time.
    fn join(&mut self, claim: &mut Claim<'a>, rest: &Group) {
        let (tokens, start, has_object) = (self.tokens, claim.verb.start, !rest.phrase.is_empty());
        let is_bare = claim.verb.len() == 1 && !tokens.is_main_verb(start);
        let is_joined = matches!(tokens.before(start), Word::And | Word::Comma | Word::Prep(_) | Word::Which);
        let last = self.clause.last.map(|last| &self.claims[last]);
        let mut is_advice = self.clause.follows_condition;
        claim.says.now |= std::mem::take(&mut self.clause.is_now);
        match last {
            _ if claim.time == Time::Aside => {}
            // "Passing a folder raises".
            Some(last) if last.form == Form::Gerund && last.actor.phrase.is_empty() && !is_joined => {
                let phrase = Phrase { senses: last.senses, end: start, ..Phrase::at(last.span.start) };
                self.clause.subject = Some(Group::of(phrase));
            }
            _ if claim.says.now => {}
            // "Allows jobs to be removed".
            Some(last) if last.act == Act::Accept && tokens.word(start) == Word::Prep(Prep::To) => {
                claim.time = Time::Aside
            }
            // "Will be deprecated and removed", "to list and remove `a`".
            Some(last) if is_bare && tokens.before(start) == Word::And && last.form == claim.form => {
                let is_infinitive = tokens.before(start.saturating_sub(2)) == Word::Prep(Prep::To)
                    && tokens.before(start - 1) == Word::Plain
                    && claim.form == Form::Base;
                claim.time = if is_infinitive && last.time == Time::Now { Time::Aside } else { last.time };
                claim.says.now = last.says.now;
                claim.voice = if last.voice == Voice::Passive && !has_object { last.voice } else { claim.voice };
            }
            // "Is gone, use `b`".
            Some(_) if is_bare && claim.form == Form::Base && self.clause.subject.is_some() => {
                (self.clause.subject, is_advice) = (None, true);
            }
            // The "caused" of "a crash caused by", and the "are" of "ensure rows are removed".
            Some(last) if !is_joined && !self.clause.is_relative && (is_bare || last.voice == Voice::Order) => {
                claim.time = Time::Aside;
            }
            // A commit's hash or scope is no subject of "Remove".
            None if is_bare && has_object && claim.words.starts_with(char::is_uppercase) => self.clause.subject = None,
            _ => {}
        }
        // "Deprecate `a` (will be removed in 2.0)".
        if self.clause.subject.is_none() && claim.voice == Voice::Passive && claim.time != Time::Aside {
            self.clause.subject = self.topic.as_subject(start);
        }
        self.clause.verb_count += 1;
        if self.clause.verb_count > MOST_VERBS {
            self.clause.subject = None;
        }
        claim.voice = self.voice_of(claim, rest);

        // The "delete" of "for get, delete and watch", and the gerund of "Removal of `a` is put off".
        let is_order = is_bare && claim.form == Form::Base && claim.voice == Voice::Order;
        let is_noun = is_bare
            && claim.voice == Voice::Order
            && match tokens.before(start) {
                Word::Prep(_) => true,
                Word::Open => claim.form == Form::Third,
                _ => !has_object && is_joined && claim.form != Form::Past,
            };
        // "Old versions required it", "Required arguments show their choices".
        let is_past = claim.form == Form::Past
            && !claim.says.has_been
            && !claim.says.now
            && !claim.says.no_longer
            && (claim.voice == Voice::Active || (claim.voice == Voice::Order && claim.act == Act::Require));
        claim.says.aside = self.clause.is_relative;
        let is_part = claim.form == Form::Gerund && is_bare && (is_joined || tokens.verb_at(rest.end).is_some());
        claim.says.advice = is_advice && is_order;
        claim.says.condition = self.clause.follows_condition;
        claim.says.not |= self.clause.is_denied;
        claim.says.revert = self.clause.is_reverted;
        if claim.says.advice || is_noun || is_part {
            claim.time = Time::Aside;
        } else if let Some(time) = self.clause.time.or(is_past.then_some(Time::Earlier)).filter(|_| !claim.says.now) {
            claim.time = time;
        }
    }

    fn voice_of(&self, claim: &Claim, rest: &Group) -> Voice {
        let Some(subject) = &self.clause.subject else {
            return if claim.voice == Voice::Passive { claim.voice } else { Voice::Order };
        };
        let is_person = self.tokens.is(subject.phrase.start, PERSON);
        let happens = claim.form == Form::Past && !is_person && (claim.act != Act::Throw || subject.phrase.has(ERROR))
            || matches!(claim.act, Act::Promote | Act::Move) && !claim.says.no_longer
            // "`a` goes away", but not "`a` now removes and returns".
            || claim.act == Act::Remove && !claim.says.no_longer && !claim.says.now
            || claim.act == Act::Change
                && (rest.first_prep() == Some(Prep::From) || self.tokens.is_main_verb(claim.verb.start))
            || self.tokens.is(claim.verb.end.wrapping_sub(1), EXISTING);
        // "The plugin changed its default" and "2.0 drops support for" tell what the release does.
        let is_report = (claim.form == Form::Past && !self.clause.is_relative && claim.act.may_lead_in())
            || matches!(claim.act, Act::Deprecate | Act::Promote)
            || (claim.act == Act::Remove && rest.phrase.has(SUPPORT));
        match claim.voice {
            Voice::Passive => Voice::Passive,
            _ if self.tokens.word(subject.phrase.start) == Word::Authors => Voice::Order,
            _ if rest.phrase.is_empty() && happens => Voice::Passive,
            _ if is_report => Voice::Order,
            _ => Voice::Active,
        }
    }

    /// Reads "Make `a` private" as "`a` is now private". Of "Make `a` reject folders" it leaves the second verb to be read.
    fn split_what_is_made(&mut self, claim: &mut Claim<'a>, mut made: Group) -> Option<Group> {
        let (tokens, start, end) = (self.tokens, made.phrase.start, made.phrase.end);
        if let Some((prep @ (Prep::As | Prep::To), _)) = made.preps.first_mut() {
            *prep = Prep::State;
            return Some(made);
        }
        // "Consider the size" makes nothing.
        if tokens.is(claim.verb.end - 1, JUDGING) && !tokens.is(end, DEPRECATED) {
            claim.act = Act::Other;
            return Some(made);
        }
        let is_thing = |word| matches!(word, Word::Name(_) | Word::Code | Word::Noun(_) | Word::Version);
        let is_listed = |word| matches!(word, Word::And | Word::Comma);
        let ends_thing =
            |at: &usize| is_thing(tokens.before(*at)) && !is_thing(tokens.word(*at)) && !is_listed(tokens.word(*at));
        let follows = made.preps.is_empty() && (tokens.verb_at(end).is_some() || tokens.word(end) == Word::Article);
        // The last such place, for "Make `a` and the `b` client option private".
        let split = if follows { end } else { (start + 1..end).rfind(ends_thing).unwrap_or(end - 1).max(start + 1) };
        let thing = Group::of(if split == end { made.phrase.clone() } else { tokens.cut(&made.phrase, split) });
        if let Some(mut verb) = tokens.verb_at(split).filter(|verb| verb.form == Form::Base && claim.time == Time::Now)
        {
            (verb.says.now, verb.span.start, self.clause.subject) = (true, claim.span.start, Some(thing));
            self.take_verb(verb);
            return None;
        }
        let lone_word = || Phrase { end: split + 1, senses: tokens.senses(split..split + 1), ..Phrase::at(split) };
        let is_past = matches!(tokens.word(split), Word::Verb(_, Form::Past));
        let Some(state) =
            tokens.object(split).or_else(|| is_past.then(|| tokens.with_preps(lone_word(), Place::Object)))
        else {
            return Some(made);
        };
        if state.end > made.end {
            self.describe_all(&state);
        }
        let preps = [(Prep::State, state.phrase)].into_iter().chain(state.preps).collect();
        Some(Group { preps, end: state.end, ..thing })
    }

    /// `rest` is what follows the verb: its object, and the prepositional phrases.
    pub fn add_claim(&mut self, mut claim: Claim<'a>, rest: Group) {
        let (tokens, release) = (self.tokens, self.source.version);
        self.at = self.at.max(rest.end);
        let end = tokens.read_tail(&mut claim, rest.phrase.end, release).max(rest.end);
        if let Some(version) = self.clause.version.filter(|_| claim.due.is_none()) {
            date(&mut claim, version, release);
        }
        let subject = self.clause.subject.clone().unwrap_or_default();
        claim.span = claim.span.start.min(if subject.phrase.is_empty() { end } else { subject.phrase.start })..end;
        claim.senses = tokens.senses(subject.phrase.start..subject.end) | tokens.senses(claim.verb.start..end);
        if claim.voice == Voice::Passive && rest.phrase.is_empty() {
            let preps = subject.preps.into_iter().chain(rest.preps).collect();
            claim.target = Group { phrase: subject.phrase, preps, end: rest.end };
        } else {
            (claim.actor, claim.target) = (subject, self.resolve(rest));
        }
        self.put_plainly(&mut claim);
        // In "will stop working and will be removed later", the time is that of both verbs.
        if let Some(last) = self
            .clause
            .last
            .map(|last| &mut self.claims[last])
            .filter(|last| last.says.will && claim.time == Time::Later)
        {
            (last.time, last.due) = (Time::Later, claim.due.clone());
        }
        self.topic.follow(tokens, &claim);
        self.inherit_beside(&claim);
        self.clause.last = Some(self.claims.len());
        self.claims.push(claim);
    }

    /// Gives one act to the several ways of saying one thing, so that no rule needs to know them all.
    fn put_plainly(&self, claim: &mut Claim) {
        let tokens = self.tokens;
        for (prep, phrase) in &mut claim.target.preps {
            // "Is marked as deprecated".
            let is_state = claim.act == Act::Make && *prep == Prep::As && phrase.start > claim.verb.start;
            *prep = if is_state { Prep::State } else { *prep };
        }
        if claim.act == Act::Make {
            claim.says.now |=
                claim.voice == Voice::Order || claim.says.has_been || !tokens.is_main_verb(claim.verb.start);
        }
        let state = claim.state().map_or(0, |state| state.senses);
        let is_marked_deprecated =
            tokens.is(claim.target.end, DEPRECATED) || tokens.is(claim.target.end + 1, DEPRECATED);
        let becomes = |sense| {
            tokens.is(claim.target.phrase.end, sense) || claim.state().is_some_and(|it| tokens.is(it.start, sense))
        };
        claim.act = match claim.act {
            Act::Make if state & DEPRECATED != 0 || is_marked_deprecated => Act::Deprecate,
            Act::Make if becomes(ON) => Act::Enable,
            Act::Make if becomes(OFF) => Act::Disable,
            Act::Be if claim.says.by_default && tokens.is(claim.verb.end, ON) => Act::Enable,
            Act::Be if claim.says.by_default && becomes(OFF) => Act::Disable,
            Act::Be | Act::Make if claim.says.now && claim.state().is_some_and(|it| tokens.is(it.end - 1, PRIVATE)) => {
                Act::Hide
            }
            Act::Be if claim.says.now && becomes(UNSUPPORTED) => Act::Remove,
            Act::Make if claim.state().is_some() || claim.level.is_some() => Act::Be,
            // "Raise the limit to 9" throws nothing.
            Act::Throw if claim.voice != Voice::Active && !claim.has(ERROR | WARNING) => {
                let is_raised =
                    claim.target.after(&[Prep::To]).next().is_some() || claim.has(MINIMUM | VERSION | DEFAULT);
                if is_raised { Act::Raise } else { Act::Throw }
            }
            // "This removal includes `a`".
            Act::Produce if tokens.is(claim.actor.phrase.end.wrapping_sub(1), REMOVAL) => {
                claim.voice = Voice::Order;
                Act::Remove
            }
            act => act,
        };
        // "They were deprecated. That has been reversed".
        let is_of_that = claim.target.phrase.end <= claim.target.phrase.start + 1 && claim.target.preps.is_empty();
        if let Some(undone) = self.claims.last().filter(|last| matches!(last.act, Act::Deprecate | Act::Remove))
            && (claim.act == Act::Revert || ends_in(claim.words, UNDOING))
            && is_of_that
            && claim.voice == Voice::Passive
            && !matches!(tokens.word(claim.target.phrase.start), Word::Name(_))
        {
            (claim.act, claim.target.phrase) = (Act::Restore, undone.target.phrase.clone());
        }
        claim.level = claim.level.or(claim.target.phrase.level.filter(|_| claim.act == Act::Add));
        // "Is dropped unless it is set" and "will be deleted" tell what the program does as it runs.
        let is_habit = match claim.time {
            Time::Later => ends_in(claim.words, ERASING) || (claim.says.condition && claim.due.is_none()),
            _ => claim.says.condition && !claim.says.has_been && !claim.has(DEPRECATED),
        };
        if claim.act == Act::Remove && claim.voice == Voice::Passive && is_habit {
            claim.time = Time::Aside;
        }
        // "Restore `a`, which was removed in 2.0".
        if claim.act == Act::Remove && claim.says.aside && tokens.is(claim.verb.start, PAST) {
            (claim.time, claim.due) = (Time::Earlier, None);
        }
    }
}
