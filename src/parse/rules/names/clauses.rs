//! Walks through a note's clauses, and finds the subject and the object of each verb.

use super::find::Candidate;
use super::findings::{Findings, Source};
use super::noun_groups::NounGroup;
use super::phrases::PhraseReader;
use super::targets::Role;
use super::tokens::Tokens;
use super::verbs::{Claim, Time, Verb, announces_removal};
use crate::model::{Version, is_among};
use crate::parse::rules::lexicon::for_names::{Act, Form, Prep, Word};

/// After one of these labels, a sentence is about the tools that build the project. "build:" and "test:" are left out,
/// since they may be commands of the product.
const OWN_TOOLING: &[&str] = &["ci", "tests", "makefile", "bazel", "travis", "circleci", "appveyor"];

pub fn read<'a>(tokens: &Tokens<'a>, candidates: &[Candidate], release: &Version) -> Findings<'a> {
    let (phrases, clause, findings) = (PhraseReader { tokens, candidates }, Clause::default(), Findings::default());
    let mut reader = ClauseReader { tokens, phrases, release, at: 0, clause, findings };
    while reader.at < tokens.len() {
        let start = reader.at;
        reader.step();
        // Always move on, so that no order of words makes an endless loop.
        reader.at = reader.at.max(start + 1);
    }
    reader.findings
}

pub struct ClauseReader<'a, 'b> {
    pub tokens: &'b Tokens<'a>,
    pub phrases: PhraseReader<'a, 'b>,
    pub release: &'b Version,
    pub at: usize,
    pub clause: Clause<'a>,
    pub findings: Findings<'a>,
}

#[derive(Default)]
pub struct Clause<'a> {
    pub subject: Option<NounGroup>,
    /// The last verb, which one after "and" takes its auxiliaries from.
    pub verb: Option<Verb<'a>>,
    pub verb_count: usize,
    pub object: Option<NounGroup>,
    /// The subject that waits for its verb in "`a`, which runs if idle, is gone".
    waiting: Option<NounGroup>,
    /// The version of "In 2.0, ...".
    pub version: Option<&'a str>,
    /// After "if", "a bug where" or "ci:", nothing is news.
    pub is_condition: bool,
    /// After a condition or a statement, "remove" is advice to the reader.
    pub is_advice: bool,
    pub is_relative: bool,
    pub is_reverted: bool,
}

impl<'a> ClauseReader<'a, '_> {
    fn step(&mut self) {
        let (at, next) = (self.at, self.tokens.word(self.at + 1));
        match self.tokens.word(at) {
            // "`--fast` - is removed".
            Word::Break if self.clause.verb.is_none() && matches!(next, Word::Be | Word::Have) => {}
            Word::Stop | Word::Break | Word::Open | Word::Close => {
                self.findings.end_clause(self.tokens, at);
                self.clause = Clause::default();
            }
            // "`--fast`: removed" keeps its subject, where "client: removed `--fast`" does not.
            Word::Colon => {
                let is_label = self.clause.verb.is_none() && self.phrases.list(at + 2, at + 2).is_none();
                let subject = self.clause.subject.take().filter(|_| is_label);
                let is_condition = matches!(self.tokens.before(at.wrapping_sub(1)), Word::Stop | Word::Close)
                    && is_among(self.tokens.text(at.wrapping_sub(1)), OWN_TOOLING);
                self.clause =
                    Clause { subject, is_condition, is_reverted: self.clause.is_reverted, ..Clause::default() };
            }
            Word::If => self.open_condition(),
            Word::Prep(Prep::Since) if next != Word::Version => self.open_condition(),
            Word::Comma if self.clause.is_condition => {
                let subject = self.clause.waiting.take().filter(|_| self.phrases.is_main_verb(at + 1));
                self.clause = Clause { subject, is_advice: true, ..Clause::default() };
            }
            Word::Which => self.open_relative(),
            Word::Prep(_) if announces_removal(self.tokens, at) => self.announce_removal(),
            Word::Prep(prep) if (prep, next) != (Prep::To, Word::Be) => return self.pass_prep(prep),
            _ => {
                if let Some(verb) = self.verb_here() {
                    return self.take_verb(verb);
                }
                if let Some(group) = self.phrases.subject(at) {
                    return self.take_group(group);
                }
            }
        }
        self.at += 1;
    }

    fn open_condition(&mut self) {
        let waiting = self.clause.subject.take().filter(|_| self.clause.is_relative);
        self.clause = Clause { waiting, is_condition: true, ..Clause::default() };
    }

    fn open_relative(&mut self) {
        if self.clause.verb.is_some() {
            // In "in favour of `b`, which is stable" it stands for the last phrase, and not for the object.
            let is_last = |object: &NounGroup| object.prep_phrases.iter().all(|(_, phrase)| phrase.heads.is_empty());
            let object = self.clause.object.take().filter(|object| object.end + 1 >= self.at && is_last(object));
            self.clause.subject = Some(object.unwrap_or_default());
            self.clause.is_condition |= Verb::read(self.tokens, self.at + 1).is_none();
        }
        self.clause.is_relative = true;
    }

    fn announce_removal(&mut self) {
        let mut verb = Verb::other(self.at, self.at + 2);
        (verb.claim.act, verb.claim.time) = (Act::Remove, Time::Later);
        verb.claim.words = self.tokens.span(verb.start..verb.end);
        verb.read_tail(self.tokens, verb.end, self.release);
        if let Some(group) = self.clause.subject.take().or(self.clause.object.take()) {
            self.findings.add_claim(&self.phrases, &group, &verb.claim, Role::Target);
        }
    }

    /// A preposition that belongs to no subject or object, or the "to" of "to remove".
    fn pass_prep(&mut self, prep: Prep) {
        self.at += 1;
        let verb = Verb::read(self.tokens, self.at).filter(|verb| prep == Prep::To || verb.form == Form::Gerund);
        if let Some(mut verb) = verb {
            verb.claim.time = Time::NoNews;
            let object = self.phrases.object(verb.end).unwrap_or_else(|| self.phrases.prep_phrases_at(verb.end));
            self.findings.describe_all(&self.phrases, &object, true);
            self.at = object.end;
            (self.clause.verb, self.clause.object) = (Some(verb), None);
        } else if let Some(phrase) = self.phrases.list_within_clause(self.at, Some(prep), true) {
            self.findings.describe(&self.phrases, &phrase, self.clause.is_condition);
            if prep == Prep::In && self.clause.verb.is_none() && self.tokens.before(phrase.end) == Word::Version {
                self.clause.version = Some(self.tokens.text(phrase.end - 1));
            }
            self.at = phrase.end;
        }
    }

    fn verb_here(&self) -> Option<Verb<'a>> {
        let at = self.at;
        // In "Deprecated `a` is gone" and "Default `a` is 2", the first word belongs to the subject.
        let may_open_subject = match self.tokens.word(at) {
            Word::Plain => return self.phrases.is_unknown_verb(at).then(|| Verb::other(at, at + 1)),
            Word::Name(_) | Word::Noun(_) | Word::Article | Word::And | Word::Comma | Word::Stop => return None,
            Word::Verb(Act::Deprecate, Form::Past) | Word::Verb(Act::Use, Form::Gerund) => true,
            word => matches!(word, Word::Verb(Act::Default | Act::Offer, Form::Base)),
        };
        let has_verb = |subject: NounGroup| self.phrases.is_main_verb(subject.end);
        if may_open_subject && self.clause.subject.is_none() && self.phrases.subject(at).is_some_and(has_verb) {
            return None;
        }
        Verb::read(self.tokens, at)
    }

    /// A group that follows no verb: a subject, a further object, or the item of a list.
    fn take_group(&mut self, group: NounGroup) {
        let before = self.tokens.before(self.at);
        self.at = group.end;
        self.findings.describe_all(&self.phrases, &group, self.clause.is_condition);
        let verb = self.verb_here().filter(|verb| verb.has_auxiliary || verb.form != Form::Base);
        // "`a` replaced by `b`" is an item of its list too.
        if before == Word::Stop
            && verb.as_ref().is_some_and(|verb| verb.claim.act == Act::Replace && !verb.has_auxiliary)
        {
            self.findings.list_item(&self.phrases, &group);
        }
        if verb.is_none() {
            if let Some(claim) = self.omitted_verb(&group, before) {
                return self.findings.add_claim(&self.phrases, &group, &claim, Role::Target);
            }
            if self.clause.verb.is_some() {
                return;
            }
            self.take_fragment(&group, before);
            // "`a`, the old way, is gone".
            if self.clause.subject.is_some() && group.phrase.heads.is_empty() {
                return;
            }
        }
        self.clause.subject = Some(self.findings.resolve(&self.phrases, group));
        (self.clause.verb, self.clause.verb_count, self.clause.object) = (None, 0, None);
        self.clause.is_relative = false;
    }

    /// The verb that is left out of "`B` to beta", and of the end of "removed `a` from one and `b` from the other".
    fn omitted_verb(&self, group: &NounGroup, before: Word) -> Option<Claim<'a>> {
        if let Some((Prep::To, target)) = group.prep_phrases.first()
            && let Word::Level(level) = self.tokens.word(target.start)
            && !self.clause.is_condition
        {
            let words = self.tokens.span(group.phrase.start..group.end);
            return Some(Claim { level: Some(level), ..Claim::new(Act::Promote, words) });
        }
        let prep = self.clause.object.as_ref()?.first_prep();
        let is_parallel = group.first_prep() == prep && matches!(before, Word::And | Word::Comma);
        let is_further =
            before == Word::And && group.phrase.noun.is_some() && matches!(prep, Some(Prep::From | Prep::Of));
        self.clause.verb.as_ref().filter(|_| is_parallel || is_further).map(|verb| verb.claim.clone())
    }

    /// Words with no verb: "`a` -> `b`", "(beta in 1.4)", or an item of a list.
    fn take_fragment(&mut self, group: &NounGroup, before: Word) {
        let (tokens, start) = (self.tokens, group.phrase.start);
        let has_other_name =
            matches!(tokens.word(group.end + 1), Word::Name(_)) && tokens.text(group.end + 1) != tokens.text(start);
        if tokens.word(group.end) == Word::Arrow && has_other_name {
            let claim = Claim::new(Act::Arrow, tokens.span(start..group.end + 2));
            self.findings.add_claim_for(&group.phrase.heads, &claim, Role::Target, Source::Verb);
        }
        if matches!(tokens.word(start), Word::Level(_)) && group.phrase.end == start + 1 && before != Word::Comma {
            let mut verb = Verb::other(start, start);
            verb.read_tail(tokens, start, self.release);
            self.findings.note_level(&verb.claim);
        }
        // In "`Client`: add a cache" the name only says where.
        let is_label = tokens.word(group.end) == Word::Colon
            && Verb::read(tokens, group.end + 1).is_some_and(|verb| verb.claim.words != "use" && !verb.has_auxiliary);
        // In "Treat `a` as text" the first word is a verb that we do not know.
        let is_sentence = tokens.word(start) == Word::Plain && group.phrase.noun.is_none();
        if matches!(before, Word::Stop | Word::Colon | Word::Break | Word::Close) && !is_label && !is_sentence {
            self.findings.list_item(&self.phrases, group);
        }
    }
}
