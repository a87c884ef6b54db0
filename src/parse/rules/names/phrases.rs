//! Noun phrases: which names a phrase is about, and which only say whose.

use smallvec::SmallVec;

use super::find::Candidate;
use super::spelling::Shape;
use super::tokens::Tokens;
use crate::model::{NameKind, Stage};
use crate::parse::rules::lexicon::for_names::{Act, Form, Noun, Prep, Word};

pub type Names = SmallVec<[usize; 2]>;

/// One phrase, or a list of them: "the new `--a` and `--b` flags".
#[derive(Clone, Default)]
pub struct Phrase {
    pub start: usize,
    pub end: usize,
    /// The names that it is about.
    pub heads: Names,
    /// The other names: `Client` in "the `Client` timeout".
    pub owners: Names,
    /// The noun that says what its heads are: "flags".
    pub noun: Option<Noun>,
    /// Each head that has a noun of its own, as both do in "the `a` flag and the `b` metric".
    pub called: SmallVec<[(usize, Noun); 1]>,
    pub level: Option<Stage>,
    /// Where each phrase of a list but the first begins, with its comma or "and".
    pub separators: Names,
}

pub struct PhraseReader<'a, 'b> {
    pub tokens: &'b Tokens<'a>,
    pub candidates: &'b [Candidate],
}

impl Phrase {
    pub fn has(&self, tokens: &Tokens, word: Word) -> bool {
        (self.start..self.end).any(|at| tokens.word(at) == word)
    }

    pub fn is_plural(&self, tokens: &Tokens) -> bool {
        let last = tokens.text(self.end.wrapping_sub(1));
        matches!(tokens.before(self.end), Word::Noun(_)) && last.ends_with('s') && !matches!(last, "alias" | "class")
    }

    fn has_names(&self) -> bool {
        !self.heads.is_empty() || !self.owners.is_empty()
    }
}

impl PhraseReader<'_, '_> {
    /// The list of phrases that opens at `start`. None of them but the first opens after `limit`.
    pub fn list(&self, start: usize, limit: usize) -> Option<Phrase> {
        let mut list = self.phrase(start)?;
        let ends_in_name = |list: &Phrase| matches!(self.tokens.before(list.end), Word::Name(_));
        // The heads from this index on share the words after the last one. "`a` and `b` tests" is about neither name.
        let mut first_bare = if ends_in_name(&list) { 0 } else { list.heads.len() };
        while let Some(next) = self.next_in(&list).filter(|_| list.end < limit) {
            if next.heads.is_empty() && matches!(self.tokens.word(next.start), Word::Name(_)) && list.noun.is_none() {
                list.owners.extend(list.heads.drain(first_bare..));
            }
            list.separators.push(list.end);
            list.heads.extend(next.heads);
            list.owners.extend(next.owners);
            list.called.extend(next.called);
            (list.noun, list.end) = (list.noun.or(next.noun), next.end);
            if !ends_in_name(&list) {
                first_bare = list.heads.len();
            }
        }
        // "The `Client` options" are not `Client`.
        let has_parts = matches!(list.noun, Some(Noun::Flag | Noun::Member)) && list.is_plural(self.tokens);
        if has_parts
            && list.heads.len() == 1
            && list.owners.is_empty()
            && list.separators.is_empty()
            && !self.is_the_flag(start)
        {
            list.owners.append(&mut list.heads);
        }
        Some(list)
    }

    /// Whether "the `--fast`" stands at `at`, which is that flag even where "flags" follows.
    fn is_the_flag(&self, at: usize) -> bool {
        self.tokens.word(at) == Word::Article && self.tokens.text(at + 1).starts_with("--")
    }

    fn next_in(&self, list: &Phrase) -> Option<Phrase> {
        let after_comma = list.end + usize::from(self.tokens.word(list.end) == Word::Comma);
        let has_and = self.tokens.word(after_comma) == Word::And;
        let at = after_comma + usize::from(has_and);
        if at == list.end || matches!(self.tokens.word(at), Word::Verb(..) | Word::Pronoun | Word::Authors) {
            return None;
        }
        let next = self.phrase(at)?;
        let is_one_of_many = next.end == at + 1 && matches!(self.tokens.word(next.end), Word::Comma | Word::And);
        (has_and || is_one_of_many || (list.has_names() && next.has_names())).then_some(next)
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
                Word::Name(name) if last.is_none_or(|last| self.wins_over(name, last)) => {
                    phrase.owners.extend(last.replace(name));
                    plain_words = 0;
                }
                Word::Noun(Noun::Thing) if phrase.noun.is_some() => {}
                Word::Noun(Noun::Flag | Noun::Member) if phrase.noun == Some(Noun::Gate) => {}
                Word::Noun(noun) => phrase.noun = Some(noun),
                Word::Level(level) => phrase.level = Some(level),
                Word::Prep(_) | Word::Colon | Word::Article | Word::Version | Word::Following => {}
                Word::Verb(Act::Deprecate, Form::Past) => {}
                // "`Client` support for proxy settings".
                Word::SupportFor => phrase.owners.extend(last.take()),
                _ => (plain_words, phrase.noun) = (plain_words + 1, None),
            }
            phrase.end += 1;
        }
        match last {
            Some(name) if self.is_head(name, phrase.noun, plain_words) => {
                phrase.heads.push(name);
                phrase.called.extend(phrase.noun.map(|noun| (name, noun)));
            }
            Some(name) => phrase.owners.push(name),
            None => {}
        }
        (phrase.end > start).then_some(phrase)
    }

    /// Of two names in a row the second counts, unless it is likely a product: "the `USE_CACHE` CMake option".
    fn wins_over(&self, name: usize, last: usize) -> bool {
        let last = &self.candidates[last].spelling;
        self.candidates[name].spelling.shape != Shape::Doubtful
            || !last.name.contains(['_', '-'])
            || last.kind == NameKind::ApiVersion
    }

    /// "The `retries` client option" is about `retries`, where "the `Client` retry option" is not about `Client`.
    fn is_head(&self, name: usize, noun: Option<Noun>, plain_words: usize) -> bool {
        let spelling = &self.candidates[name].spelling;
        let is_like_type = spelling.name.starts_with(char::is_uppercase) && spelling.kind != NameKind::Variable;
        let most_words = match noun {
            Some(Noun::Thing) if spelling.shape == Shape::Doubtful && !spelling.is_long() => return false,
            Some(Noun::Gate) => 1,
            Some(Noun::Feature) if spelling.name.matches(char::is_uppercase).count() > 2 => 1,
            Some(_) if !is_like_type && spelling.kind != NameKind::ApiVersion => 2,
            _ => 0,
        };
        plain_words <= most_words
    }

    /// Whether the word at `at` is part of the phrase that began at `start`.
    fn continues(&self, start: usize, at: usize, has_name: bool) -> bool {
        let (before, is_inside) = (self.tokens.before(at), at > start);
        match self.tokens.word(at) {
            Word::Plain => !(has_name && self.is_unknown_verb(at)),
            Word::Name(_) | Word::Noun(_) | Word::Version | Word::Level(_) | Word::New | Word::Following => true,
            Word::SupportFor | Word::Related | Word::Needless | Word::TestOrDoc | Word::Later => true,
            Word::Article => !is_inside || matches!(before, Word::Article | Word::SupportFor) || self.names_feature(at),
            // "The gate for `FastPath`".
            Word::Prep(Prep::For | Prep::Of) => is_inside && before == Word::Noun(Noun::Gate) && !has_name,
            // "Feature gate: `FastPath`".
            Word::Colon => {
                let is_label =
                    is_inside && before == Word::Noun(Noun::Gate) && !self.tokens.text(at - 1).ends_with('s');
                is_label && !has_name && matches!(self.tokens.word(at + 1), Word::Name(_))
            }
            // "The previously deprecated", "the now unused".
            word @ (Word::Earlier | Word::Now | Word::Adverb) => {
                let is_inner = if is_inside {
                    before == Word::Article || word == Word::Earlier
                } else {
                    matches!(before, Word::Verb(..))
                };
                let next = self.tokens.word(at + 1);
                is_inner && !has_name && matches!(next, Word::Verb(Act::Deprecate, Form::Past) | Word::Needless)
            }
            // "The deprecated and unused".
            Word::And => is_inside && !has_name && matches!(before, Word::Verb(_, Form::Past) | Word::Needless),
            Word::Verb(act, form) => self.is_no_verb(at, act, form, is_inside, has_name),
            _ => false,
        }
    }

    /// Many verbs are nouns or adjectives too: "the deprecated flag", "the `size` default".
    fn is_no_verb(&self, at: usize, act: Act, form: Form, is_inside: bool, has_name: bool) -> bool {
        let (before, next) = (self.tokens.before(at), self.tokens.word(at + 1));
        let follows_article = before == Word::Article;
        let goes_on = match next {
            Word::Name(_) | Word::Noun(_) | Word::Plain | Word::Level(_) | Word::Version | Word::SupportFor => true,
            Word::TestOrDoc | Word::Needless | Word::Related => true,
            _ => next == Word::And && matches!(before, Word::Verb(..)),
        };
        match (act, form) {
            _ if is_inside && !has_name && self.tokens.text(at).starts_with(char::is_uppercase) => follows_article,
            (Act::Deprecate, Form::Past) if !has_name => goes_on || follows_article,
            (_, Form::Past) => !has_name && goes_on && (!is_inside || follows_article),
            (_, Form::Third) if follows_article => goes_on,
            (_, Form::Third) => is_inside && matches!(next, Word::Be | Word::Have | Word::Will),
            (Act::Promote | Act::Move, Form::Base) if has_name => false,
            (Act::Deprecate | Act::Remove | Act::Add | Act::Rename | Act::Promote, Form::Base) => follows_article,
            (Act::Use, Form::Gerund) => !has_name,
            (_, Form::Base | Form::Gerund) => true,
        }
    }

    /// Whether "(the `QuickStart` feature)" opens here, which stands right after the words for it.
    fn names_feature(&self, at: usize) -> bool {
        matches!(self.tokens.word(at + 1), Word::Name(_))
            && self.tokens.word(at + 2) == Word::Noun(Noun::Feature)
            && self.tokens.span(at - 1..at + 1).contains('(')
    }

    /// "`connect` retries the call", where "`connect` retries are gone" has a noun.
    pub fn is_unknown_verb(&self, at: usize) -> bool {
        let (text, next) = (self.tokens.text(at), self.tokens.word(at + 1));
        matches!(self.tokens.before(at), Word::Name(_) | Word::Noun(_))
            && matches!(next, Word::Article | Word::Name(_) | Word::Plain | Word::If | Word::TestOrDoc)
            && text.ends_with('s')
            && !text.ends_with("ss")
            && text.bytes().all(|byte| byte.is_ascii_lowercase())
    }
}
