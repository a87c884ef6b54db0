//! What has been said of which name, and what later words may refer to.

use super::phrases::{Names, Phrase, Phrases};
use super::spelling::Shape;
use super::verbs::{Saying, Time};
use super::words::{Act, Link, Noun, Word};
use crate::model::{NameKind, Stage};

/// A note that says more than this of the items of one list says nothing new.
const MOST_ANNOUNCED: usize = 4;
/// "It" and "the flags" stand for no longer list than this, which keeps the work linear.
const LONGEST_TOPIC: usize = 32;

/// A subject or an object, with the phrases that hang on it: "the `size` argument of `open()`".
#[derive(Clone, Default)]
pub struct Part {
    pub phrase: Phrase,
    pub links: Vec<(Link, Phrase)>,
    pub end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It is done to the name: "removed `a`", "`a` is removed".
    Target,
    /// The name does it: "`a` now returns".
    Actor,
    /// It is done to an unnamed part of the name: "the default of `a`".
    Holder,
    /// It is done to a resource of this API version.
    ApiVersion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Verb,
    Adjective,
    Arrow,
    Heading,
    /// The note gives a level to the feature that this gate guards.
    Feature,
}

pub struct Said<'a> {
    pub name: usize,
    pub role: Role,
    pub source: Source,
    pub saying: Saying<'a>,
}

#[derive(Default)]
pub struct Findings<'a> {
    pub said: Vec<Said<'a>>,
    /// What each phrase calls its names.
    pub nouns: Vec<(usize, Noun)>,
    /// What the last sentence said of "the following".
    pub announced: Vec<Saying<'a>>,
    /// The names that open the note with no verb, as items of a list do.
    pub opening: Names,
    /// The levels that the note gives to something unnamed, and the words for them.
    pub levels: Vec<(Stage, &'a str)>,
    /// The names that the note last spoke of.
    topic: Names,
    /// Something unnamed has been a subject since, so "it" is not the topic.
    is_topic_stale: bool,
    sentences: usize,
    /// The number of the sentence that `announced` is from, unless a list has begun.
    announced_in: Option<usize>,
}

impl<'a> Findings<'a> {
    pub fn end_clause(&mut self, word: Word, before: Word) {
        if word == Word::Stop && before != Word::Stop {
            self.sentences += 1;
        }
    }

    /// Takes what a phrase says of its own names: "the new alpha flag `--fast`".
    pub fn describe(&mut self, phrases: &Phrases<'a, '_>, phrase: &Phrase, is_condition: bool) {
        let words = || phrases.tokens.span(phrase.start..phrase.end);
        self.nouns.extend(phrase.noun.iter().flat_map(|noun| phrase.heads.iter().map(|name| (*name, *noun))));
        let is_new = !is_condition && phrase.noun.is_some() && phrase.has(phrases.tokens, Word::New);
        // What is to be used in place of something else need not be new in this release.
        let is_successor = matches!(
            phrases.tokens.before(phrase.start),
            Word::Link(Link::Other | Link::To | Link::With) | Word::Verb(Act::Use, _)
        );
        if phrase.level.is_some() || (is_new && !is_successor) {
            let saying =
                Saying { level: phrase.level, ..Saying::new(if is_new { Act::Add } else { Act::Be }, words()) };
            self.say_of(&phrase.heads, &saying, Role::Target, Source::Adjective);
        }
        if phrase.heads.is_empty() && phrase.level != Some(Stage::Stable) {
            let is_of_feature = matches!(phrase.noun, Some(Noun::Feature | Noun::Member))
                || phrase.has(phrases.tokens, Word::SupportFor);
            self.levels.extend(phrase.level.filter(|_| is_of_feature).map(|level| (level, words())));
        }
    }

    /// Puts the names that "it" or "the flag" stands for in its place.
    pub fn resolve(&mut self, phrases: &Phrases, mut part: Part) -> Part {
        let (tokens, phrase) = (phrases.tokens, &mut part.phrase);
        let only_refers = (phrase.start..phrase.end)
            .all(|at| matches!(tokens.word(at), Word::Article | Word::Related | Word::Noun(_)));
        let is_definite =
            !matches!(tokens.text(phrase.start), "a" | "A" | "an" | "An" | "all" | "All" | "some" | "Some");
        if phrase.has(tokens, Word::Pronoun) && !self.is_topic_stale {
            phrase.heads = self.topic.clone();
        } else if let Some(noun) = phrase.noun.filter(|_| only_refers && is_definite && part.links.is_empty()) {
            let opens_well = matches!(tokens.word(phrase.start), Word::Article | Word::Related) || noun == Noun::Gate;
            if opens_well && tokens.word(phrase.end) != Word::Colon {
                phrase.heads =
                    self.topic.iter().copied().filter(|name| self.may_be_called(phrases, *name, noun)).collect();
                self.nouns.extend(phrase.heads.iter().filter(|_| noun == Noun::Gate).map(|name| (*name, noun)));
            }
        }
        part
    }

    fn may_be_called(&self, phrases: &Phrases, name: usize, noun: Noun) -> bool {
        let spelling = &phrases.found[name].spelling;
        let called =
            self.nouns.iter().rev().take(LONGEST_TOPIC).find(|(known, _)| *known == name).map(|(_, noun)| *noun);
        match noun {
            _ if called == Some(noun) => true,
            Noun::Gate | Noun::Feature => {
                matches!(called, None | Some(Noun::Gate | Noun::Feature))
                    && spelling.name.starts_with(char::is_uppercase)
            }
            Noun::Flag => spelling.kind == NameKind::Flag || called == Some(Noun::Gate),
            Noun::Member => {
                called.is_none()
                    && !spelling.name.starts_with(char::is_uppercase)
                    && spelling.kind != NameKind::Function
            }
            Noun::Metric => called.is_none() && spelling.name.contains('_'),
            Noun::Function => spelling.kind == NameKind::Function,
            _ => false,
        }
    }

    pub fn say_of(&mut self, names: &[usize], saying: &Saying<'a>, role: Role, source: Source) {
        self.said.extend(names.iter().map(|name| Said { name: *name, role, source, saying: saying.clone() }));
    }

    /// Takes what a verb says of its subject or object.
    pub fn say(&mut self, phrases: &Phrases<'a, '_>, part: &Part, saying: &Saying<'a>, role: Role) {
        let (tokens, phrase) = (phrases.tokens, &part.phrase);
        if saying.act != Act::Use && saying.act != Act::Fix {
            self.is_topic_stale = phrase.heads.is_empty() || phrase.heads.len() > LONGEST_TOPIC;
            if !self.is_topic_stale {
                self.topic = phrase.heads.clone();
            }
        }
        if saying.time == Time::NoNews || is_housekeeping(phrases, part, saying) {
            return;
        }
        let is_level = matches!(saying.act, Act::Promote | Act::Move | Act::Mark | Act::Be | Act::Add | Act::Offer);
        let level = saying
            .level
            .or(phrase.level.filter(|_| saying.act == Act::Add))
            .filter(|_| is_level && saying.time == Time::Now);
        self.levels.extend(level.map(|level| (level, saying.words)));
        let linked = |wanted: &'static [Link]| {
            let links = part.links.iter().filter(move |(link, _)| wanted.contains(link));
            links.flat_map(|(_, phrase)| phrase.heads.iter().chain(&phrase.owners)).copied()
        };

        let is_version = |name: &usize| phrases.found[*name].spelling.kind == NameKind::ApiVersion;
        let versions: Names =
            phrase.owners.iter().copied().chain(linked(&[Link::In, Link::From, Link::Of])).filter(is_version).collect();
        let old_names: Names = linked(&[Link::From]).collect();
        if !versions.is_empty()
            && is_resource(phrases, phrase)
            && matches!(saying.act, Act::Remove | Act::Deprecate | Act::Offer)
        {
            self.say_of(&versions, saying, Role::ApiVersion, Source::Verb);
            let named: Names = phrase.heads.iter().copied().filter(is_version).collect();
            self.say_of(&named, saying, role, Source::Verb);
            self.topic = versions;
        } else if saying.act == Act::Rename
            && !old_names.is_empty()
            && (saying.has_successor || phrase.heads.len() == 1)
        {
            self.say_of(&old_names, saying, role, Source::Verb);
        } else if !phrase.heads.is_empty() {
            // "Removed support for `a` in `b`" leaves `a` elsewhere.
            let is_partial = phrase.has(tokens, Word::SupportFor)
                && phrase.noun.is_none()
                && (saying.act == Act::Add || !part.links.is_empty());
            let is_narrowed = saying.act != Act::Add
                && part.links.first().is_some_and(|(link, next)| {
                    *link == Link::As
                        && next.level.is_none()
                        && next.end <= part.end
                        && matches!(tokens.word(part.end), Word::Be | Word::Have)
                });
            let role = if is_partial || is_narrowed { Role::Holder } else { role };
            self.say_of(&phrase.heads, &Saying { level: level.or(saying.level), ..saying.clone() }, role, Source::Verb);
        } else if leads_into_list(phrases, part) && role == Role::Target {
            self.announce(&Saying { level, ..saying.clone() });
        } else if role == Role::Target {
            let holder =
                part.links.first().filter(|(link, _)| matches!(link, Link::Of | Link::For | Link::From | Link::In));
            self.say_of(holder.map_or(&phrase.owners, |(_, holder)| &holder.heads), saying, Role::Holder, Source::Verb);
        }
    }

    pub fn announce(&mut self, saying: &Saying<'a>) {
        if self.announced_in != Some(self.sentences) {
            self.announced.clear();
        }
        self.announced_in = Some(self.sentences);
        if self.announced.len() < MOST_ANNOUNCED {
            self.announced.push(saying.clone());
        }
    }

    /// Takes names that stand with no verb, as the items of a list do.
    pub fn list_item(&mut self, part: &Part) {
        let heads = &part.phrase.heads;
        for saying in self.announced.clone() {
            self.say_of(heads, &saying, Role::Target, Source::Verb);
        }
        if self.sentences == 0 && self.announced.is_empty() && self.opening.is_empty() && self.topic.is_empty() {
            self.opening = heads.clone();
        }
    }
}

/// "Removed an unused `tmp`" and "removed `--fast` from the examples" take nothing from a user.
fn is_housekeeping(phrases: &Phrases, part: &Part, saying: &Saying) -> bool {
    let (tokens, phrase) = (phrases.tokens, &part.phrase);
    let is_public =
        phrase.noun.is_some() || phrase.heads.iter().any(|name| phrases.found[*name].spelling.kind == NameKind::Flag);
    let is_place = |(link, place): &(Link, Phrase)| {
        let is_where = matches!(link, Link::In | Link::From) || (*link, saying.act) == (Link::To, Act::Add);
        is_where && (tokens.before(place.end) == Word::Elsewhere || tokens.text(place.start) == "your")
    };
    (phrase.has(tokens, Word::Needless) && !is_public)
        || (phrase.heads.is_empty() && phrase.has(tokens, Word::Elsewhere))
        || part.links.iter().any(is_place)
}

/// Whether a phrase is about whole resources such as `CronJob`, and not about a field of one.
fn is_resource(phrases: &Phrases, phrase: &Phrase) -> bool {
    let is_type = |name: &usize| {
        let spelling = &phrases.found[*name].spelling;
        let is_one_word = spelling.shape != Shape::CodeWord && !spelling.name.contains('.');
        spelling.kind == NameKind::ApiVersion || (is_one_word && spelling.name.starts_with(char::is_uppercase))
    };
    let is_capitalised = phrases.tokens.text(phrase.end - 1).starts_with(char::is_uppercase);
    phrase.heads.iter().all(is_type)
        && match phrase.noun {
            Some(noun) => noun == Noun::Api,
            None => is_capitalised || !phrase.heads.is_empty(),
        }
}

/// "The following flags", or "metrics" in a sentence that ends with a colon.
fn leads_into_list(phrases: &Phrases, part: &Part) -> bool {
    let (tokens, phrase) = (phrases.tokens, &part.phrase);
    let end = (part.end..part.end + 40).find(|at| matches!(tokens.word(*at), Word::Colon | Word::Stop));
    let has_colon = end.is_some_and(|end| tokens.word(end) == Word::Colon);
    let is_last = end.is_some_and(|end| end >= tokens.len());
    let is_plural = tokens.text(phrase.end.wrapping_sub(1)).ends_with('s');
    let is_adjacent = tokens.word(phrase.end) == Word::Colon;
    phrase.has(tokens, Word::Following)
        || (phrase.noun.is_some() && (is_adjacent || (is_plural && (has_colon || is_last))))
}
