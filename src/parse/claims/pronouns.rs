//! What "it" and "the flag" stand for.

use super::claim::Claim;
use super::clauses::ClauseReader;
use super::groups::Group;
use super::lexicon::senses::{NAME, RELATED};
use super::lexicon::{Act, Noun, Word};
use super::phrases::{Names, Phrase};
use super::tokens::Tokens;
use crate::model::NameKind;

/// "It" and "the flags" stand for no longer list than this, which keeps the work linear.
const LONGEST_TOPIC: usize = 32;

/// The names that the text last spoke of.
#[derive(Default)]
pub struct Topic {
    names: Names,
    /// Something unnamed has been spoken of since, so "it" is not the topic.
    is_stale: bool,
}

impl Topic {
    pub fn follow(&mut self, tokens: &Tokens, claim: &Claim) {
        if matches!(claim.act, Act::Use | Act::Fix) || claim.says.advice {
            return;
        }
        let versions = tokens.api_versions_of(claim.subject());
        let names = if versions.is_empty() { &claim.subject().phrase.heads } else { &versions };
        self.is_stale = names.is_empty() || names.len() > LONGEST_TOPIC;
        if !self.is_stale {
            self.names.clone_from(names);
        }
    }

    /// What "it" would stand for, if it stood at `at`.
    pub fn as_subject(&self, at: usize) -> Option<Group> {
        let phrase = || Phrase { heads: self.names.clone(), senses: NAME, ..Phrase::at(at) };
        (!self.is_stale && !self.names.is_empty()).then(|| Group::of(phrase()))
    }
}

impl ClauseReader<'_, '_> {
    /// Puts the names that "it" or "the flag" stands for in its place.
    pub fn resolve(&mut self, mut group: Group) -> Group {
        let (tokens, phrase) = (self.tokens, &mut group.phrase);
        if phrase.is_empty() {
            return group;
        }
        if tokens.word(phrase.start) == Word::Pronoun && !self.topic.is_stale {
            phrase.heads = self.topic.names.clone();
        } else if let Some(noun) = phrase.noun.filter(|_| group.preps.is_empty() && refers_back(tokens, phrase)) {
            phrase.heads = self.topic.names.iter().copied().filter(|name| self.may_be_called(*name, noun)).collect();
            self.nouns.extend(phrase.heads.iter().filter(|_| noun == Noun::Gate).map(|name| (*name, noun)));
        }
        if !phrase.heads.is_empty() {
            phrase.senses |= NAME;
        }
        group
    }

    fn is_title(&self, name: u32) -> bool {
        self.tokens.word(0) == Word::Name(name) && self.tokens.text(1) == "\n"
    }

    fn may_be_called(&self, name: u32, noun: Noun) -> bool {
        let spelling = self.tokens.spelling(name);
        let is_capitalised = spelling.name.starts_with(char::is_uppercase);
        let called =
            self.nouns.iter().rev().take(LONGEST_TOPIC).find(|(known, _)| *known == name).map(|(_, noun)| *noun);
        match noun {
            _ if called == Some(noun) => true,
            Noun::Gate | Noun::Feature => is_capitalised && matches!(called, None | Some(Noun::Gate | Noun::Feature)),
            Noun::Flag => spelling.kind == NameKind::Flag || called == Some(Noun::Gate),
            Noun::Member | Noun::Parameter => {
                called.is_none() && !is_capitalised && spelling.kind != NameKind::Function
            }
            Noun::Metric => called.is_none() && spelling.name.contains('_'),
            Noun::Function => spelling.kind == NameKind::Function || (called.is_none() && self.is_title(name)),
            Noun::Command => spelling.kind == NameKind::Command,
            _ => false,
        }
    }
}

/// "The flag" and "the corresponding gates" do, where "a flag" and "the flags:" do not.
fn refers_back(tokens: &Tokens, phrase: &Phrase) -> bool {
    let is_definite = match tokens.word(phrase.start) {
        Word::Article => tokens.text(phrase.start).starts_with(['t', 'T', 'b', 'B']),
        word => word == Word::Noun(Noun::Gate) || tokens.is(phrase.start, RELATED),
    };
    let says_no_more = |at: usize| matches!(tokens.word(at), Word::Article | Word::Noun(_)) || tokens.is(at, RELATED);
    // "This undocumented method", below a title.
    let is_pointed_at =
        tokens.text(phrase.start) == "This" && tokens.text(phrase.start.wrapping_sub(1)) == "\n" && !phrase.has(NAME);
    is_definite
        && tokens.word(phrase.end) != Word::Colon
        && (is_pointed_at || (phrase.start..phrase.end).all(says_no_more))
}
