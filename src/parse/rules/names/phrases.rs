//! Noun phrases: which names a phrase is about, and which only say whose or where.

use smallvec::SmallVec;

use super::find::Found;
use super::spelling::Shape;
use super::tokens::Tokens;
use super::words::{Act, Form, Link, Noun, Word};
use crate::model::{NameKind, Stage};

pub type Names = SmallVec<[usize; 4]>;

/// One phrase, or a list of them: "the new `--a` and `--b` flags".
#[derive(Clone, Default)]
pub struct Phrase {
    pub start: usize,
    pub end: usize,
    /// The names that it is about.
    pub heads: Names,
    /// The other names: `Client` in "the `Client` timeout".
    pub owners: Names,
    /// What it calls its heads, or its last word if that is such a noun.
    pub noun: Option<Noun>,
    pub level: Option<Stage>,
    /// Where each phrase of a list but the first begins, with its comma or "and".
    pub joints: Names,
}

pub struct Phrases<'a, 'b> {
    pub tokens: &'b Tokens<'a>,
    pub found: &'b [Found],
}

impl Phrase {
    pub fn has(&self, tokens: &Tokens, word: Word) -> bool {
        (self.start..self.end).any(|at| tokens.word(at) == word)
    }

    fn has_names(&self) -> bool {
        !self.heads.is_empty() || !self.owners.is_empty()
    }
}

impl Phrases<'_, '_> {
    /// The list of phrases that opens at `start` and ends at `limit` or before.
    pub fn list(&self, start: usize, limit: usize) -> Option<Phrase> {
        let mut list = self.phrase(start)?;
        let mut last_is_named = list.has_names();
        // Those names that stand alone so far, and share the words after the last: "`a` and `b` tests".
        let mut bare = if matches!(self.tokens.before(list.end), Word::Name(_)) { 0 } else { list.heads.len() };
        while list.end < limit {
            let has_comma = self.tokens.word(list.end) == Word::Comma;
            let after_comma = list.end + usize::from(has_comma);
            let has_and = self.tokens.word(after_comma) == Word::And;
            let at = after_comma + usize::from(has_and);
            let opens_clause = matches!(self.tokens.word(at), Word::Verb(..) | Word::Pronoun | Word::Authors);
            let Some(next) = (at > list.end && !opens_clause).then(|| self.phrase(at)).flatten() else { break };
            let is_one_word = next.end == at + 1 && matches!(self.tokens.word(next.end), Word::Comma | Word::And);
            if !has_and && !is_one_word && !(last_is_named && next.has_names()) {
                break;
            }
            if next.heads.is_empty() && matches!(self.tokens.word(at), Word::Name(_)) && list.noun.is_none() {
                list.owners.extend(list.heads.drain(bare..));
            }
            last_is_named |= next.has_names();
            list.joints.push(list.end);
            list.heads.extend(next.heads);
            list.owners.extend(next.owners);
            list.noun = list.noun.or(next.noun);
            list.end = next.end;
            if !matches!(self.tokens.before(list.end), Word::Name(_)) {
                bare = list.heads.len();
            }
        }
        Some(list)
    }

    fn phrase(&self, start: usize) -> Option<Phrase> {
        let mut phrase = Phrase { start, end: start, ..Phrase::default() };
        if matches!(self.tokens.word(start), Word::Pronoun | Word::Authors) {
            return Some(Phrase { end: start + 1, ..phrase });
        }
        // The last name, and how many ordinary words have followed it.
        let (mut last, mut plain_words) = (None, 0);
        while self.continues(start, phrase.end, last.is_some()) {
            match self.tokens.word(phrase.end) {
                Word::Name(name) => {
                    phrase.owners.extend(last.replace(name));
                    plain_words = 0;
                }
                Word::Noun(Noun::Thing) if phrase.noun.is_some() => {}
                // "The `--trace` flag name" is no flag, but "the flag `--trace`" is.
                Word::Noun(noun) => phrase.noun = Some(noun),
                Word::Level(level) => phrase.level = Some(level),
                Word::Link(_) | Word::Article | Word::Version | Word::Following => {}
                Word::Verb(Act::Deprecate, Form::Past) => {}
                _ => {
                    plain_words += 1;
                    phrase.noun = None;
                }
            }
            phrase.end += 1;
        }
        if let Some(name) = last {
            let spelling = &self.found[name].spelling;
            let is_head = match phrase.noun {
                Some(Noun::Thing) if spelling.shape == Shape::Doubtful => false,
                Some(Noun::Gate) => plain_words <= 1,
                // "The `retries` client option", where "the Client retry option" is not about `Client`.
                Some(_) if !spelling.name.starts_with(char::is_uppercase) || spelling.kind == NameKind::Variable => {
                    plain_words <= 2
                }
                _ => plain_words == 0,
            };
            if is_head { phrase.heads.push(name) } else { phrase.owners.push(name) }
        }
        (phrase.end > start).then_some(phrase)
    }

    /// Whether the word at `at` is part of the phrase that began at `start`.
    fn continues(&self, start: usize, at: usize, has_name: bool) -> bool {
        let (before, next) = (self.tokens.before(at), self.tokens.word(at + 1));
        let is_inside = at > start;
        let goes_on = matches!(next, Word::Name(_) | Word::Noun(_) | Word::Plain | Word::Level(_) | Word::Elsewhere);
        match self.tokens.word(at) {
            Word::Plain => !(has_name && self.is_unknown_verb(at)),
            Word::Name(_) | Word::Noun(_) | Word::Version | Word::Level(_) | Word::New | Word::Following => true,
            Word::SupportFor | Word::Related | Word::Needless | Word::Elsewhere | Word::Later => true,
            Word::Article => !is_inside || matches!(before, Word::Article | Word::SupportFor) || self.names_feature(at),
            // "The gate for `FastPath`".
            Word::Link(Link::For | Link::Of) => is_inside && before == Word::Noun(Noun::Gate) && !has_name,
            // "The previously deprecated", "the now unused".
            Word::Earlier | Word::Now | Word::Adverb => {
                let follows_verb = !is_inside && matches!(before, Word::Verb(..));
                (before == Word::Article
                    || follows_verb
                    || (is_inside && !has_name && self.tokens.word(at) == Word::Earlier))
                    && matches!(next, Word::Verb(Act::Deprecate, Form::Past) | Word::Needless)
            }
            Word::And => is_inside && !has_name && matches!(before, Word::Verb(_, Form::Past) | Word::Needless),
            Word::Verb(..) if is_inside && !has_name && self.tokens.text(at).starts_with(char::is_uppercase) => {
                before == Word::Article
            }
            Word::Verb(Act::Deprecate, Form::Past) if !has_name => {
                goes_on || before == Word::Article || next == Word::And && matches!(before, Word::Verb(..))
            }
            Word::Verb(_, Form::Past) => !has_name && goes_on && (!is_inside || before == Word::Article),
            Word::Verb(_, Form::Third) => {
                before == Word::Article && goes_on || is_inside && matches!(next, Word::Be | Word::Have | Word::Will)
            }
            // "Feature gate `X` graduate to beta" lacks an s, where "the `X` default" and "a breaking change" are nouns.
            Word::Verb(Act::Promote | Act::Move, Form::Base) if has_name => false,
            Word::Verb(Act::Deprecate | Act::Remove | Act::Add | Act::Rename | Act::Promote, Form::Base) => {
                before == Word::Article
            }
            Word::Verb(Act::Use, Form::Gerund) => !is_inside || !has_name,
            Word::Verb(_, Form::Base | Form::Gerund) => true,
            _ => false,
        }
    }

    /// Whether "the `QuickStart` feature" opens here, which may stand right after the words for it.
    fn names_feature(&self, at: usize) -> bool {
        matches!(self.tokens.word(at + 1), Word::Name(_))
            && self.tokens.word(at + 2) == Word::Noun(Noun::Feature)
            && self.tokens.span(at - 1..at + 1).contains('(')
    }

    /// "`connect` retries the call", where "`connect` retries are gone" has a noun.
    pub fn is_unknown_verb(&self, at: usize) -> bool {
        let text = self.tokens.text(at);
        matches!(self.tokens.before(at), Word::Name(_) | Word::Noun(_))
            && text.ends_with('s')
            && !text.ends_with("ss")
            && text.bytes().all(|byte| byte.is_ascii_lowercase())
            && matches!(
                self.tokens.word(at + 1),
                Word::Article | Word::Name(_) | Word::Plain | Word::If | Word::Elsewhere
            )
    }
}
