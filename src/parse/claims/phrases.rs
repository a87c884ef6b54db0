//! Noun phrases: which names a phrase is about, which only say whose, and what kind of thing it is.

use smallvec::SmallVec;

use super::lexicon::senses::*;
use super::lexicon::{Act, Form, Noun, Prep, Word, look_up};
use super::spelling::Shape;
use super::tokens::Tokens;
use crate::model::{NameKind, Stage};

/// Indexes into the candidates.
pub type Names = SmallVec<[u32; 4]>;

/// The senses that say what kind of thing a phrase is about.
const KINDS: Senses = PUBLIC | EXPENDABLE | SOURCE_CODE | TEST_OR_DOC | APPEARANCE | FORMAT | SUPPORT | DECLARATION;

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
    pub level: Option<Stage>,
    /// The senses of all its words.
    pub senses: Senses,
    /// Those of its last known noun: a "warning flag" is a flag, and a "flag warning" a warning.
    pub kind: Senses,
}

/// A phrase with what only its reader needs.
#[derive(Default)]
pub struct List {
    pub phrase: Phrase,
    /// Where each phrase but the first begins, with its comma or "and".
    pub separators: SmallVec<[usize; 2]>,
}

/// Where a phrase stands. After a verb, a word such as "returns" or "cached" is seldom another verb.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Subject,
    Object,
}

impl Phrase {
    pub fn at(start: usize) -> Self {
        Self { start, end: start, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.start == self.end && self.heads.is_empty()
    }

    /// Whether any of its words has any of these senses.
    pub fn has(&self, senses: Senses) -> bool {
        self.senses & senses != 0
    }

    /// Whether it is a thing of one of these kinds.
    pub fn is(&self, kinds: Senses) -> bool {
        self.kind & kinds != 0
    }

    pub fn names(&self) -> impl Iterator<Item = u32> {
        self.heads.iter().chain(&self.owners).copied()
    }
}

impl Tokens<'_> {
    pub fn is_plural(&self, phrase: &Phrase) -> bool {
        let last = self.text(phrase.end.wrapping_sub(1));
        !matches!(self.before(phrase.end), Word::Name(_) | Word::Code)
            && last.ends_with('s')
            && !last.ends_with("ss")
            && last != "alias"
    }

    /// "The `Client` options" are not `Client`, but "the `--fast` flags" is that flag.
    pub fn with_parts_as_owned(&self, mut phrase: Phrase) -> Phrase {
        let is_part = matches!(phrase.noun, Some(Noun::Flag | Noun::Parameter | Noun::Member | Noun::Function));
        let has_parts = (is_part || phrase.has(FOLLOWING))
            && self.is_plural(&phrase)
            && !(self.word(phrase.start) == Word::Article && self.text(phrase.start + 1).starts_with("--"));
        if let [only] = phrase.heads[..]
            && has_parts
            && phrase.owners.is_empty()
            && !self.spelling(only).name.ends_with('*')
        {
            phrase.owners.append(&mut phrase.heads);
        }
        phrase
    }

    /// The list of phrases that opens at `start`. None of them but the first opens after `limit`.
    pub fn list(&self, start: usize, limit: usize, place: Place) -> Option<List> {
        let (mut list, mut separators) = (self.with_parts_as_owned(self.phrase(start, place)?), SmallVec::new());
        let ends_in_name = |list: &Phrase| matches!(self.before(list.end), Word::Name(_));
        // The heads from this index on share the words after the last one. "`a` and `b` tests" is about neither name.
        let mut first_bare = if ends_in_name(&list) { 0 } else { list.heads.len() };
        while let Some(next) = (list.end < limit).then(|| self.next_in(&list, place)).flatten() {
            if next.heads.is_empty() && matches!(self.word(next.start), Word::Name(_)) && list.noun.is_none() {
                list.owners.extend(list.heads.drain(first_bare..));
            }
            separators.push(list.end);
            list.heads.extend(next.heads);
            list.owners.extend(next.owners);
            (list.noun, list.end) = (list.noun.or(next.noun), next.end);
            list.senses |= next.senses;
            list.kind = if list.kind == 0 { next.kind } else { list.kind };
            if !ends_in_name(&list) {
                first_bare = list.heads.len();
            }
        }
        Some(List { phrase: list, separators })
    }

    fn next_in(&self, list: &Phrase, place: Place) -> Option<Phrase> {
        let after_comma = list.end + usize::from(self.word(list.end) == Word::Comma);
        let has_and = self.word(after_comma) == Word::And;
        let at = after_comma + usize::from(has_and);
        let is_clause = match self.word(at) {
            // "`a`, parse and `b`".
            Word::Verb(act, _) if !has_and && matches!(self.word(at + 1), Word::Comma | Word::And) => act.may_lead_in(),
            Word::Verb(..) => !self.is(at, DEPRECATED) || place == Place::Subject,
            word => matches!(word, Word::Pronoun | Word::Authors),
        };
        let next = (at > list.end && !is_clause).then(|| self.phrase(at, place))??;
        let is_one_of_many = next.end == at + 1 && matches!(self.word(next.end), Word::Comma | Word::And);
        (has_and || is_one_of_many || list.has(NAME | NUMBER) && next.has(NAME | NUMBER)).then_some(next)
    }

    pub fn phrase(&self, start: usize, place: Place) -> Option<Phrase> {
        let mut phrase = Phrase::at(start);
        if matches!(self.word(start), Word::Pronoun | Word::Authors) {
            return Some(Phrase { end: start + 1, ..phrase });
        }
        // The last name, and how many ordinary words have followed it.
        let (mut last, mut plain_words, mut is_support) = (None, 0, false);
        while self.continues(start, phrase.end, last.is_some(), place) {
            let token = &self.list[phrase.end];
            match token.word {
                // "The `size` `class Meta` option".
                Word::Name(name) if last.is_some() && self.is_declared_type(phrase.end) => phrase.owners.push(name),
                Word::Name(name) if last.is_none_or(|last| self.wins_over(name, last)) => {
                    phrase.owners.extend(last.replace(name));
                    plain_words = 0;
                }
                Word::Noun(Noun::Thing) if phrase.noun.is_some() => {}
                Word::Noun(Noun::Flag | Noun::Parameter | Noun::Member) if phrase.noun == Some(Noun::Gate) => {}
                // The "mode" of "the `open` mode parameter" is a word like any other.
                Word::Noun(noun) => plain_words += usize::from(phrase.noun.replace(noun) == Some(Noun::Thing)),
                Word::Level(level) => phrase.level = Some(level),
                Word::Prep(_) | Word::Colon | Word::Article | Word::Version => {}
                // "`Client` support for proxy settings".
                Word::SupportFor => phrase.owners.extend(last.take()),
                _ if token.senses & (DEPRECATED | FOLLOWING) != 0 => {}
                _ => (plain_words, phrase.noun) = (plain_words + 1, None),
            }
            phrase.senses |= token.senses;
            // "Support for empty lines" is a kind of support.
            is_support |= token.word == Word::SupportFor;
            if token.senses & KINDS != 0 {
                phrase.kind = if is_support { SUPPORT } else { token.senses & KINDS };
            }
            phrase.end += 1;
        }
        match last {
            Some(name) if self.is_head(name, phrase.noun, plain_words) => phrase.heads.push(name),
            Some(name) => phrase.owners.push(name),
            None => {}
        }
        (phrase.end > start).then_some(phrase)
    }

    /// Whether the name at `at` has a keyword such as `class` before it in its code, which is no token.
    fn is_declared_type(&self, at: usize) -> bool {
        let between = self.text.get(self.list[at - 1].end..self.list[at].start).unwrap_or("");
        look_up(between.trim()).word == Word::Noun(Noun::Type)
    }

    /// Of two names in a row the second counts, unless it is likely a product: "the `USE_CACHE` CMake option".
    fn wins_over(&self, name: u32, last: u32) -> bool {
        let last = self.spelling(last);
        !matches!(self.spelling(name).shape, Shape::Doubtful | Shape::Hyphenated)
            || !last.name.contains(['_', '-'])
            || last.kind == NameKind::ApiVersion
    }

    /// "The `retries` client option" is about `retries`, where "the `Client` retry option" is not about `Client`.
    fn is_head(&self, name: u32, noun: Option<Noun>, plain_words: usize) -> bool {
        let spelling = self.spelling(name);
        let is_like_type = spelling.name.starts_with(char::is_uppercase) && spelling.kind != NameKind::Variable;
        // A program has flags, and is none.
        let is_program = spelling.kind == NameKind::Command && !matches!(noun, None | Some(Noun::Command));
        let most_words = match noun {
            _ if is_program => return false,
            Some(Noun::Thing) if spelling.shape == Shape::Doubtful && !spelling.is_long() => return false,
            Some(_) if spelling.shape == Shape::Hyphenated => 0,
            Some(Noun::Parameter) if spelling.kind == NameKind::Function => 0,
            Some(Noun::Gate) => 1,
            Some(Noun::Feature) if spelling.name.matches(char::is_uppercase).count() > 2 => 1,
            Some(_) if !is_like_type && spelling.kind != NameKind::ApiVersion => 2,
            _ => 0,
        };
        plain_words <= most_words
    }

    /// Whether the word at `at` is part of the phrase that began at `start`.
    fn continues(&self, start: usize, at: usize, has_name: bool, place: Place) -> bool {
        let (before, next, is_inside) = (self.before(at), self.word(at + 1), at > start);
        match self.word(at) {
            Word::Plain => !(has_name && place == Place::Subject && self.is_unknown_verb(at)),
            Word::Name(_) | Word::Code | Word::Noun(_) | Word::Version | Word::Level(_) | Word::SupportFor => true,
            // "Quick starts (the `QuickStart` feature)".
            Word::Article if is_inside && self.span(at - 1..at + 1).contains('(') => true,
            Word::Article => !is_inside || matches!(before, Word::Article | Word::SupportFor | Word::Only),
            // "The gate for `FastPath`".
            Word::Prep(Prep::For | Prep::Of) => is_inside && before == Word::Noun(Noun::Gate) && !has_name,
            // "Feature gate: `FastPath`".
            Word::Colon => {
                let is_label = is_inside && before == Word::Noun(Noun::Gate) && !self.text(at - 1).ends_with('s');
                is_label && !has_name && matches!(next, Word::Name(_))
            }
            // "Remove only the last".
            Word::Only if !is_inside && place == Place::Object && matches!(next, Word::Plain | Word::Article) => true,
            // "The previously deprecated", "the now unused".
            Word::Earlier | Word::Now | Word::Adverb | Word::Only => {
                let is_inner = if is_inside { self.is_before_noun(at) } else { place == Place::Object };
                is_inner && !has_name && (matches!(next, Word::Verb(_, Form::Past)) || self.is(at + 1, NEEDLESS | OLD))
            }
            // "The deprecated and unused", "3.8 and above".
            Word::And if self.is(at + 1, AT_LEAST) => is_inside,
            Word::And => {
                is_inside
                    && !has_name
                    && (self.is(at - 1, OLD | NEEDLESS) || self.is(at + 1, DEPRECATED) && place == Place::Object)
            }
            Word::Verb(act, form) => self.is_no_verb(at, act, form, is_inside, has_name, place),
            _ => false,
        }
    }

    /// Whether the word before `at` cannot end a phrase: "the", "minimal".
    fn is_before_noun(&self, at: usize) -> bool {
        matches!(self.before(at), Word::Article | Word::SupportFor | Word::Earlier | Word::Adverb)
            || self.is(at.wrapping_sub(1), NEW | OLD | MINIMUM | NEEDLESS | FOLLOWING | RELATED)
    }

    /// Many verbs are nouns or adjectives too: "the deprecated flag", "the `size` default".
    fn is_no_verb(&self, at: usize, act: Act, form: Form, is_inside: bool, has_name: bool, place: Place) -> bool {
        let next = self.word(at + 1);
        let must_go_on = is_inside && self.is_before_noun(at) && self.text(at - 1) != "This";
        let goes_on = match next {
            Word::Name(_) | Word::Code | Word::Noun(_) | Word::Plain | Word::Level(_) | Word::Version => true,
            Word::SupportFor | Word::Verb(_, Form::Base | Form::Third) => true,
            _ => next == Word::And && matches!(self.before(at), Word::Verb(..)),
        };
        match form {
            _ if is_inside && !has_name && self.text(at).starts_with(char::is_uppercase) => {
                must_go_on || !act.may_lead_in() || (place == Place::Object && form != Form::Past)
            }
            Form::Past if self.before(at) == Word::Prep(Prep::As) => true,
            Form::Past if has_name && place == Place::Object && !act.may_lead_in() => {
                matches!(next, Word::Plain | Word::Noun(_))
            }
            Form::Past if act == Act::Deprecate && !has_name => goes_on || must_go_on,
            Form::Past => !has_name && goes_on && (!is_inside || must_go_on || place == Place::Object),
            Form::Third if next.is_auxiliary() && next != Word::Now => true,
            Form::Third if place == Place::Object => !(has_name && matches!(next, Word::Article | Word::Name(_))),
            Form::Third => must_go_on && self.text(at - 1) != "this",
            Form::Base
                if place == Place::Subject && matches!(self.before(at), Word::Name(_) | Word::Code | Word::Noun(_)) =>
            {
                !matches!(act, Act::Promote | Act::Move | Act::Require | Act::Refuse)
                    && next != Word::Article
                    && (!self.is(at + 1, NAME) || act.may_lead_in())
            }
            Form::Base if matches!(act, Act::Deprecate | Act::Remove | Act::Add | Act::Rename | Act::Promote) => {
                must_go_on
            }
            Form::Gerund => !has_name || !matches!(next, Word::Article | Word::Name(_) | Word::Code),
            Form::Base => true,
        }
    }

    /// "`connect` retries the call", where "`connect` retries are gone" has a noun.
    pub fn is_unknown_verb(&self, at: usize) -> bool {
        let text = self.text(at);
        matches!(self.before(at), Word::Name(_) | Word::Noun(_))
            && matches!(self.word(at + 1), Word::Article | Word::Name(_) | Word::Code | Word::Plain | Word::If)
            && text.ends_with('s')
            && !text.ends_with("ss")
            && text.bytes().all(|byte| byte.is_ascii_lowercase())
    }
}
