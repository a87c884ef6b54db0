//! A verb in its clause: what it says of the subject before it and of the object after it.

use super::clauses::ClauseReader;
use super::noun_groups::NounGroup;
use super::targets::Role;
use super::verbs::{Time, Verb};
use crate::parse::rules::lexicon::for_names::{Act, Form, Noun, Word};

/// One subject has no more verbs than this, which keeps the work linear.
const MOST_VERBS: usize = 8;

impl<'a> ClauseReader<'a, '_> {
    pub fn take_verb(&mut self, mut verb: Verb<'a>) {
        let tokens = self.tokens;
        // The reverted words may be a quoted title that opens with "client:".
        let reverted = if tokens.word(verb.end + 1) == Word::Colon { verb.end + 2 } else { verb.end };
        if verb.claim.act == Act::Revert && self.clause.subject.is_none() && Verb::read(tokens, reverted).is_some() {
            (self.at, self.clause.is_reverted) = (reverted, true);
            return;
        }
        // "Goes beta", "made stable".
        let has_level =
            matches!(verb.claim.act, Act::Promote | Act::Mark) && matches!(tokens.word(verb.end), Word::Level(_));
        let takes_object = !(verb.is_passive || (has_level && self.clause.subject.is_some()));
        let object = takes_object.then(|| self.phrases.object(verb.end)).flatten();
        let has_object = object.is_some();
        let rest = object.unwrap_or_else(|| self.phrases.prep_phrases_at(verb.end));
        self.at = rest.end;
        self.findings.describe_all(&self.phrases, &rest, self.clause.is_condition);

        self.join(&mut verb, has_object);
        // "Removal of `a` is put off".
        let is_subject = verb.form == Form::Gerund && has_object && self.phrases.is_main_verb(rest.end);
        if is_subject || verb.removes_at_run_time(tokens, rest.end) {
            verb.claim.time = Time::NoNews;
        }
        verb.read_tail(tokens, rest.phrase.end, self.release);
        if let Some(version) = self.clause.version.filter(|_| verb.claim.due.is_none()) {
            verb.claim.date(version, self.release);
        }
        if let Some(subject) = &mut self.clause.subject {
            let own_count = subject.prep_phrases.len();
            subject.prep_phrases.extend(rest.prep_phrases.iter().filter(|_| !has_object).cloned());
            let role = if verb.is_done_to_subject(has_object) { Role::Target } else { Role::Actor };
            self.findings.add_claim(&self.phrases, subject, &verb.claim, role);
            subject.prep_phrases.truncate(own_count);
        } else if !has_object && tokens.word(verb.end) == Word::Colon {
            self.findings.announce(&verb.claim);
        }
        self.clause.object = has_object.then(|| self.take_object(&mut verb, rest));
        self.clause.verb = Some(verb);
    }

    /// Gives a verb what it shares with its clause and the verb before it.
    fn join(&mut self, verb: &mut Verb<'a>, has_object: bool) {
        let clause = &mut self.clause;
        let is_bare = verb.end == verb.start + 1 && !verb.has_auxiliary;
        let is_order = is_bare && verb.form == Form::Base;
        // "Will be deprecated and removed", "to list and remove `a`".
        let shares_time = |last: &Verb| {
            let is_later = last.claim.time == Time::Later && verb.form == Form::Past;
            self.tokens.before(verb.start) == Word::And && if has_object { last.form == verb.form } else { is_later }
        };
        match &clause.verb {
            Some(last) if !verb.has_auxiliary && shares_time(last) => verb.claim.time = last.claim.time,
            // "Is gone, use `b`".
            Some(_) if is_order && clause.subject.is_some() => (clause.subject, clause.is_advice) = (None, true),
            // A commit's hash or scope is no subject of "Remove".
            None if is_bare && has_object && verb.claim.words.starts_with(char::is_uppercase) => clause.subject = None,
            _ => {}
        }
        // "Deprecate `a` (will be removed in 2.0)".
        if clause.subject.is_none() && verb.claim.time == Time::Later && verb.is_passive {
            clause.subject = self.findings.pronoun_subject();
        }
        clause.verb_count += 1;
        if clause.verb_count > MOST_VERBS {
            clause.subject = None;
        }
        // The "delete" of "for get, delete and watch".
        let is_noun = is_order && !has_object && matches!(self.tokens.before(verb.start), Word::Comma | Word::And);
        if clause.is_condition || (clause.is_advice && is_order) || is_noun {
            verb.claim.time = Time::NoNews;
        }
        verb.claim.is_reverted = clause.is_reverted;
    }

    fn take_object(&mut self, verb: &mut Verb<'a>, object: NounGroup) -> NounGroup {
        let is_setting =
            matches!(object.phrase.noun, Some(Noun::Flag | Noun::Gate | Noun::Metric | Noun::Variable | Noun::Member));
        let is_news = match (verb.claim.act, &self.clause.subject) {
            // "No longer accepts the `size` argument".
            (Act::Offer, _) => verb.claim.says_no_longer && (is_setting || verb.claim.words.contains("export")),
            (Act::Gain, _) if is_setting && verb.claim.words.starts_with("gain") => {
                verb.claim.act = Act::Add;
                true
            }
            // "`--new` replaces the `--old` flag".
            (Act::Replace, Some(subject))
                if is_setting || self.tokens.text(object.phrase.end - 1).starts_with("--") =>
            {
                verb.claim.has_successor = !subject.phrase.heads.is_empty();
                verb.claim.has_successor || verb.form == Form::Past
            }
            (Act::Deprecate | Act::Promote, _) | (_, None) => true,
            // "The cleaner now removes `tmp_dir`" tells what the program does, and not what the release does.
            (_, Some(subject)) => {
                let is_report = verb.form == Form::Past && subject.phrase.heads.is_empty() && !self.clause.is_relative;
                is_report || subject.phrase.has(self.tokens, Word::Authors)
            }
        };
        if !is_news {
            verb.claim.time = Time::NoNews;
            return object;
        }
        let object = self.findings.resolve(&self.phrases, object);
        self.findings.add_claim(&self.phrases, &object, &verb.claim, Role::Target);
        object
    }
}
