//! Subjects and objects: a list of noun phrases, and the prepositional phrases that follow it.

use super::phrases::{Names, Phrase, PhraseReader};
use super::verbs::announces_removal;
use crate::parse::rules::lexicon::for_names::{Act, Form, Prep, Word};

/// The limit keeps the work linear.
const MOST_PREP_PHRASES: usize = 6;

/// "The `size` argument of `open()`".
#[derive(Clone, Default)]
pub struct NounGroup {
    pub phrase: Phrase,
    pub prep_phrases: Vec<(Prep, Phrase)>,
    pub end: usize,
}

impl NounGroup {
    pub fn first_prep(&self) -> Option<Prep> {
        self.prep_phrases.first().map(|(prep, _)| *prep)
    }

    /// All names that follow one of these prepositions.
    pub fn names_after(&self, wanted: &[Prep]) -> Names {
        let prep_phrases = self.prep_phrases.iter().filter(|(prep, _)| wanted.contains(prep));
        prep_phrases.flat_map(|(_, phrase)| phrase.heads.iter().chain(&phrase.owners)).copied().collect()
    }
}

impl PhraseReader<'_, '_> {
    pub fn subject(&self, start: usize) -> Option<NounGroup> {
        Some(self.with_prep_phrases(self.list(start, usize::MAX)?, false))
    }

    pub fn object(&self, start: usize) -> Option<NounGroup> {
        Some(self.with_prep_phrases(self.list_within_clause(start, None, true)?, true))
    }

    /// What follows a verb that has no object: "from the client in 2.0".
    pub fn prep_phrases_at(&self, start: usize) -> NounGroup {
        self.with_prep_phrases(Phrase { start, end: start, ..Phrase::default() }, true)
    }

    fn with_prep_phrases(&self, phrase: Phrase, follows_verb: bool) -> NounGroup {
        let mut group = NounGroup { end: phrase.end, phrase, prep_phrases: Vec::new() };
        while let Word::Prep(prep) = self.tokens.word(group.end)
            && group.prep_phrases.len() < MOST_PREP_PHRASES
            && prep != Prep::Since
            && !announces_removal(self.tokens, group.end)
            && !(prep == Prep::To && matches!(self.tokens.word(group.end + 1), Word::Verb(_, Form::Base)))
            && let Some(phrase) = self.list_within_clause(group.end + 1, Some(prep), follows_verb)
        {
            group.end = phrase.end;
            group.prep_phrases.push((prep, phrase));
        }
        group
    }

    /// A list without the items that open the next clause. `c` is left out of "removed `a` and `c` is faster", and of
    /// "`a` to `b` and `c` to `d`".
    pub fn list_within_clause(&self, start: usize, prep: Option<Prep>, follows_verb: bool) -> Option<Phrase> {
        let list = self.list(start, usize::MAX)?;
        let repeats_prep = prep.is_some_and(|prep| prep != Prep::In && self.tokens.word(list.end) == Word::Prep(prep));
        let separator = if follows_verb && self.is_main_verb(list.end) {
            let has_article =
                |separator: &&usize| (1..3).any(|next| self.tokens.word(**separator + next) == Word::Article);
            let is_plural = matches!(self.tokens.text(list.end), "are" | "were" | "have");
            let by_number = if is_plural { list.separators.first() } else { list.separators.last() };
            list.separators.iter().find(has_article).or(by_number)
        } else {
            // In "`a` from one and `b`, `c` and `d` from the other", the second list opens with its first name.
            let opens_names = |separator: &&usize| matches!(self.tokens.word(**separator + 1), Word::Name(_));
            let is_nameless =
                |separator: &&usize| !(start..**separator).any(|at| matches!(self.tokens.word(at), Word::Name(_)));
            let first = list.separators.first().filter(|_| repeats_prep).filter(opens_names).filter(is_nameless);
            first.or(list.separators.last().filter(|_| repeats_prep))
        };
        match separator {
            Some(separator) => self.list(start, *separator),
            None => Some(list),
        }
    }

    /// Whether a verb that needs a subject opens at `at`.
    pub fn is_main_verb(&self, at: usize) -> bool {
        match self.tokens.word(at) {
            Word::Be | Word::Have | Word::Will | Word::May | Word::Now | Word::NoLonger => true,
            word => word == Word::Verb(Act::Promote, Form::Third),
        }
    }
}
