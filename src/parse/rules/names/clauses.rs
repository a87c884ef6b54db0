//! Walks through a note's clauses, and finds whom each verb speaks of.

use super::find::Found;
use super::phrases::{Phrase, Phrases};
use super::said::{Findings, Part, Role, Source};
use super::tokens::Tokens;
use super::verbs::{Saying, Time, Verb, announces_removal};
use super::words::{Act, Form, Link, Noun, Word};
use crate::model::Version;

/// No more phrases than this hang on one subject or object.
const MOST_LINKS: usize = 6;

pub fn read<'a>(tokens: &Tokens<'a>, found: &[Found], release: &Version) -> Findings<'a> {
    let phrases = Phrases { tokens, found };
    let mut reader =
        Reader { tokens, phrases, release, at: 0, clause: Clause::default(), findings: Findings::default() };
    while reader.at < tokens.len() {
        reader.step();
    }
    reader.findings
}

struct Reader<'a, 'b> {
    tokens: &'b Tokens<'a>,
    phrases: Phrases<'a, 'b>,
    release: &'b Version,
    at: usize,
    clause: Clause<'a>,
    findings: Findings<'a>,
}

#[derive(Default)]
struct Clause<'a> {
    subject: Option<Part>,
    /// The last verb, which one after "and" takes its auxiliaries from.
    verb: Option<Verb<'a>>,
    object: Option<Part>,
    /// The version of "In 2.0, ...".
    version: Option<&'a str>,
    /// After "if" or "a bug where", nothing is news.
    is_condition: bool,
    /// After a condition, "remove" is advice.
    follows_condition: bool,
    is_relative: bool,
    is_reverted: bool,
}

impl<'a> Reader<'a, '_> {
    fn step(&mut self) {
        let (at, word) = (self.at, self.tokens.word(self.at));
        match word {
            Word::Stop | Word::Break | Word::Open | Word::Close => {
                self.clause = Clause::default();
                self.findings.end_clause(word, self.tokens.before(at));
            }
            // "`--fast`: removed" keeps its subject, where "client: removed `--fast`" does not.
            Word::Colon => {
                let is_label = self.clause.verb.is_none() && self.phrases.list(at + 2, usize::MAX).is_none();
                let subject = self.clause.subject.take().filter(|_| is_label);
                self.clause = Clause { subject, is_reverted: self.clause.is_reverted, ..Clause::default() };
            }
            Word::If => self.clause = Clause { is_condition: true, ..Clause::default() },
            Word::Link(Link::Since) if self.tokens.word(at + 1) != Word::Version => {
                self.clause = Clause { is_condition: true, ..Clause::default() };
            }
            Word::Comma if self.clause.is_condition => {
                self.clause = Clause { follows_condition: true, ..Clause::default() }
            }
            Word::Which => self.open_relative(),
            Word::Link(_) if announces_removal(self.tokens, at) => self.announce_removal(),
            Word::Link(link) if (link, self.tokens.word(at + 1)) != (Link::To, Word::Be) => {
                return self.pass_link(link);
            }
            _ => {
                if let Some(verb) = self.verb_here() {
                    return self.take_verb(verb);
                }
                if let Some(part) = self.part(at, false) {
                    return self.take_subject(part);
                }
            }
        }
        self.at += 1;
    }

    fn open_relative(&mut self) {
        let is_of_object = self.clause.verb.is_some();
        let has_own_subject = Verb::read(self.tokens, self.at + 1).is_none();
        if is_of_object {
            // In "in favour of `b`, which is stable" it stands for the last phrase, and not for the object.
            let is_near = |object: &Part| {
                object.links.iter().all(|(_, phrase)| phrase.heads.is_empty()) && object.end + 1 >= self.at
            };
            self.clause.subject = Some(self.clause.object.take().filter(is_near).unwrap_or_default());
        }
        self.clause.is_condition |= has_own_subject && is_of_object;
        self.clause.is_relative = true;
    }

    fn announce_removal(&mut self) {
        let saying = Saying { time: Time::Later, ..Saying::new(Act::Remove, self.tokens.span(self.at..self.at + 2)) };
        let mut verb =
            Verb { saying, form: Form::Past, is_passive: true, has_auxiliary: true, start: self.at, end: self.at + 2 };
        verb.read_tail(self.tokens, verb.end, self.release);
        if let Some(part) = self.clause.subject.as_ref().or(self.clause.object.as_ref()) {
            self.findings.say(&self.phrases, part, &verb.saying, Role::Target);
        }
    }

    /// A preposition that hangs on no subject or object, or the "to" of "to remove".
    fn pass_link(&mut self, link: Link) {
        self.at += 1;
        if let Some(mut verb) =
            Verb::read(self.tokens, self.at).filter(|verb| link == Link::To || verb.form == Form::Gerund)
        {
            verb.saying.time = Time::NoNews;
            self.at = self.part(verb.end, true).map_or(verb.end, |object| object.end);
            (self.clause.verb, self.clause.object) = (Some(verb), None);
        } else if let Some(phrase) = self.list(self.at, true, Some(link)) {
            if link == Link::In && self.clause.verb.is_none() && self.tokens.before(phrase.end) == Word::Version {
                self.clause.version = Some(self.tokens.text(phrase.end - 1));
            }
            self.at = phrase.end;
        }
    }

    fn verb_here(&self) -> Option<Verb<'a>> {
        let (tokens, at) = (self.tokens, self.at);
        let Some(verb) = Verb::read(tokens, at) else {
            let saying = Saying::new(Act::Other, "");
            let unknown =
                Verb { saying, form: Form::Third, is_passive: false, has_auxiliary: false, start: at, end: at + 1 };
            return (tokens.word(at) == Word::Plain && self.phrases.is_unknown_verb(at)).then_some(unknown);
        };
        // In "Deprecated `a` is gone" and "Default `a` is 2", the first word belongs to the subject.
        let may_be_adjective = verb.end == at + 1
            && self.clause.subject.is_none()
            && matches!(
                tokens.word(at),
                Word::Verb(Act::Deprecate, Form::Past)
                    | Word::Verb(Act::Default | Act::Offer, Form::Base)
                    | Word::Verb(Act::Use, Form::Gerund)
            );
        let is_adjective = may_be_adjective && self.part(at, false).is_some_and(|part| self.is_finite(part.end));
        (!is_adjective).then_some(verb)
    }

    fn is_finite(&self, at: usize) -> bool {
        let is_promotion = matches!(self.tokens.word(at), Word::Verb(Act::Promote, Form::Third));
        is_promotion
            || matches!(
                self.tokens.word(at),
                Word::Be | Word::Have | Word::Will | Word::May | Word::Now | Word::NoLonger
            )
    }

    /// A list of phrases. With `may_split`, its end may be the subject of another clause, and is then left.
    fn list(&mut self, start: usize, may_split: bool, link: Option<Link>) -> Option<Phrase> {
        let list = self.split_list(start, may_split, link)?;
        self.findings.describe(&self.phrases, &list, self.clause.is_condition);
        Some(list)
    }

    fn split_list(&self, start: usize, may_split: bool, link: Option<Link>) -> Option<Phrase> {
        let list = self.phrases.list(start, usize::MAX)?;
        let is_plural = matches!(self.tokens.text(list.end), "are" | "were" | "have");
        let joint = if may_split && self.is_finite(list.end) {
            let opens_phrase = |joint: &&usize| (1..3).any(|next| self.tokens.word(**joint + next) == Word::Article);
            list.joints.iter().find(opens_phrase).or(if is_plural { list.joints.first() } else { list.joints.last() })
        } else {
            // "`a` to `b` and `c` to `d`".
            list.joints
                .last()
                .filter(|_| link.is_some_and(|link| link != Link::In && self.tokens.word(list.end) == Word::Link(link)))
        };
        joint.map_or(Some(list.clone()), |joint| self.phrases.list(start, *joint))
    }

    /// A subject or an object, with the phrases that hang on it.
    fn part(&self, start: usize, follows_verb: bool) -> Option<Part> {
        let phrase = self.split_list(start, follows_verb, None)?;
        Some(self.with_links(Part { end: phrase.end, phrase, links: Vec::new() }, follows_verb))
    }

    fn with_links(&self, mut part: Part, follows_verb: bool) -> Part {
        while let Word::Link(link) = self.tokens.word(part.end)
            && part.links.len() < MOST_LINKS
            && link != Link::Since
            && !announces_removal(self.tokens, part.end)
            && !(link == Link::To && matches!(self.tokens.word(part.end + 1), Word::Verb(_, Form::Base)))
            && let Some(phrase) = self.split_list(part.end + 1, follows_verb, Some(link))
        {
            part.end = phrase.end;
            part.links.push((link, phrase));
        }
        part
    }

    fn describe(&mut self, part: &Part) {
        for phrase in std::iter::once(&part.phrase).chain(part.links.iter().map(|(_, phrase)| phrase)) {
            self.findings.describe(&self.phrases, phrase, self.clause.is_condition);
        }
    }

    fn take_subject(&mut self, part: Part) {
        let (tokens, start) = (self.tokens, self.at);
        self.at = part.end;
        self.describe(&part);
        let has_verb = self.verb_here().is_some_and(|verb| verb.has_auxiliary || verb.form != Form::Base);
        let first_link = |part: &Part| part.links.first().map(|(link, _)| *link);
        let words = tokens.span(start..part.end);
        if let Some((Link::To, target)) = part.links.first().filter(|_| !has_verb)
            && let Word::Level(level) = tokens.word(target.start)
        {
            // "..., and `B` to beta".
            let saying = Saying { level: Some(level), ..Saying::new(Act::Promote, words) };
            self.findings.say(&self.phrases, &part, &saying, Role::Target);
        } else if let (Some(verb), Some(object)) = (&self.clause.verb, &self.clause.object)
            && !has_verb
            && matches!(tokens.before(start), Word::And | Word::Comma)
            && (first_link(&part) == first_link(object)
                || (tokens.before(start) == Word::And
                    && part.phrase.noun.is_some()
                    && first_link(object).is_some_and(|link| matches!(link, Link::From | Link::Of))))
        {
            // "Removed `a` from one and `b` from the other".
            self.findings.say(&self.phrases, &part, &verb.saying, Role::Target);
            return;
        } else if tokens.word(part.end) == Word::Arrow && matches!(tokens.word(part.end + 1), Word::Name(_)) {
            let saying = Saying::new(Act::Rename, tokens.span(start..part.end + 2));
            self.findings.say_of(&part.phrase.heads, &saying, Role::Target, Source::Arrow);
        }
        let opens_clause = matches!(tokens.before(start), Word::Stop | Word::Colon | Word::Break | Word::Close);
        if !has_verb && opens_clause && self.clause.verb.is_none() {
            let is_label = tokens.word(part.end) == Word::Colon && Verb::read(tokens, part.end + 1).is_some();
            if !is_label {
                self.findings.list_item(&part);
            }
        }
        if has_verb || self.clause.verb.is_none() {
            let is_apposition = self.clause.verb.is_none() && !has_verb && self.clause.subject.is_some();
            if !is_apposition || !part.phrase.heads.is_empty() {
                self.clause.subject = Some(self.findings.resolve(&self.phrases, part));
                (self.clause.verb, self.clause.object, self.clause.is_relative) = (None, None, false);
            }
        } else if !matches!(tokens.before(start), Word::Link(_)) && tokens.word(part.end) == Word::Which {
            self.clause.object = None;
        }
    }

    fn take_verb(&mut self, mut verb: Verb<'a>) {
        let tokens = self.tokens;
        self.at = verb.end;
        if verb.saying.act == Act::Revert
            && self.clause.subject.is_none()
            && Verb::read(tokens, self.next_verb()).is_some()
        {
            self.at = self.next_verb();
            self.clause.is_reverted = true;
            return;
        }
        let takes_object = !verb.is_passive
            && !matches!(tokens.word(verb.end), Word::Level(_) if verb.saying.act == Act::Promote && self.clause.subject.is_some());
        let object = takes_object.then(|| self.part(verb.end, true)).flatten();
        self.join(&mut verb, object.is_some());
        verb.read_tail(tokens, object.as_ref().map_or(verb.end, |object| object.phrase.end), self.release);
        if let Some(version) = self.clause.version.filter(|_| verb.saying.due.is_none()) {
            verb.saying.date(version, self.release);
        }
        let rest = self.with_links(Part { end: verb.end, ..Part::default() }, true);
        self.at = object.as_ref().unwrap_or(&rest).end;

        if let Some(subject) = &self.clause.subject {
            let is_done_to = verb.is_passive
                || verb.saying.act == Act::Be
                || (object.is_none()
                    && !verb.saying.says_no_longer
                    && (verb.form == Form::Past
                        || matches!(verb.saying.act, Act::Promote | Act::Move | Act::Change | Act::Remove)));
            let mut subject = subject.clone();
            subject.links.extend(rest.links.iter().cloned());
            self.findings.say(
                &self.phrases,
                &subject,
                &verb.saying,
                if is_done_to { Role::Target } else { Role::Actor },
            );
        } else if object.is_none() && tokens.word(verb.end) == Word::Colon {
            self.findings.announce(&verb.saying);
        }
        self.describe(object.as_ref().unwrap_or(&rest));
        let object = object.map(|object| self.take_object(&mut verb, object));
        (self.clause.verb, self.clause.object) = (Some(verb), object);
    }

    /// After "Revert", where the reverted words begin: a quoted title may open with "client:".
    fn next_verb(&self) -> usize {
        if self.tokens.word(self.at + 1) == Word::Colon { self.at + 2 } else { self.at }
    }

    /// Gives a verb what it shares with the clause and the verb before it.
    fn join(&mut self, verb: &mut Verb<'a>, has_object: bool) {
        let clause = &mut self.clause;
        let is_bare = verb.end == verb.start + 1 && !verb.has_auxiliary;
        let follows_and = self.tokens.before(verb.start) == Word::And;
        match &clause.verb {
            // "Will be deprecated and removed", "to list and remove".
            Some(last)
                if !verb.has_auxiliary
                    && follows_and
                    && last.form == verb.form
                    && last.saying.due.is_none()
                    && (last.saying.time == Time::Later || has_object) =>
            {
                verb.saying.time = last.saying.time;
            }
            // "Is gone, use `b`" speaks to the reader.
            Some(_) if is_bare && verb.form == Form::Base && clause.subject.is_some() => {
                (clause.subject, clause.follows_condition) = (None, true);
            }
            // A commit's hash or scope is no subject of "Remove".
            None if is_bare && has_object && verb.saying.words.starts_with(char::is_uppercase) => clause.subject = None,
            _ => {}
        }
        if clause.is_condition || (clause.follows_condition && is_bare && verb.form == Form::Base) {
            verb.saying.time = Time::NoNews;
        }
        verb.saying.is_reverted = clause.is_reverted;
    }

    fn take_object(&mut self, verb: &mut Verb<'a>, object: Part) -> Part {
        // "The cleaner now removes `tmp_dir`" tells what the program does, and not what the release does.
        let is_by_authors = self.clause.subject.as_ref().is_none_or(|subject| {
            let is_history = verb.form == Form::Past && subject.phrase.heads.is_empty() && !self.clause.is_relative;
            let is_only_done_by_authors = matches!(verb.saying.act, Act::Deprecate | Act::Promote);
            is_history || is_only_done_by_authors || subject.phrase.has(self.tokens, Word::Authors)
        });
        let is_withdrawn = verb.saying.act == Act::Offer
            && verb.saying.says_no_longer
            && matches!(
                object.phrase.noun,
                Some(Noun::Flag | Noun::Gate | Noun::Metric | Noun::Variable | Noun::Member)
            );
        let is_gained = verb.saying.words.starts_with("gain") && object.phrase.noun.is_some();
        if is_gained {
            verb.saying.act = Act::Add;
        }
        if !(is_by_authors && verb.saying.act != Act::Offer || is_withdrawn || is_gained) {
            verb.saying.time = Time::NoNews;
            return object;
        }
        let object = self.findings.resolve(&self.phrases, object);
        self.findings.say(&self.phrases, &object, &verb.saying, Role::Target);
        object
    }
}
