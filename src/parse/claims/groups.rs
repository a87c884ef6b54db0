//! Subjects and objects: a list of noun phrases, and the prepositional phrases that follow it.

use super::lexicon::senses::{DEPRECATED, DEPRECATION_WARNING, NEEDLESS, REMOVAL, Senses};
use super::lexicon::{Act, Form, Prep, Word};
use super::phrases::{List, Names, Phrase, Place};
use super::tokens::Tokens;

/// The limit keeps the work linear.
const MOST_PREP_PHRASES: usize = 6;

/// "The `size` argument of `open()`".
#[derive(Clone, Default)]
pub struct Group {
    pub phrase: Phrase,
    pub preps: Vec<(Prep, Phrase)>,
    pub end: usize,
}

impl Group {
    pub fn of(phrase: Phrase) -> Self {
        Self { end: phrase.end, phrase, preps: Vec::new() }
    }

    pub fn first_prep(&self) -> Option<Prep> {
        self.preps.first().map(|(prep, _)| *prep)
    }

    /// The phrases that follow one of these prepositions.
    pub fn after<'a>(&'a self, wanted: &'a [Prep]) -> impl Iterator<Item = &'a Phrase> {
        self.preps.iter().filter(|(prep, _)| wanted.contains(prep)).map(|(_, phrase)| phrase)
    }

    /// Whether a phrase after one of these prepositions has any of these senses.
    pub fn has_after(&self, wanted: &[Prep], senses: Senses) -> bool {
        self.after(wanted).any(|phrase| phrase.has(senses))
    }

    pub fn names_after(&self, wanted: &[Prep]) -> Names {
        self.after(wanted).flat_map(Phrase::names).collect()
    }

    /// Whether any of its words has any of these senses.
    pub fn has(&self, senses: Senses) -> bool {
        self.phrase.has(senses) || self.preps.iter().any(|(_, phrase)| phrase.has(senses))
    }
}

impl Tokens<'_> {
    pub fn subject(&self, start: usize) -> Option<Group> {
        let mut group = self.with_preps(self.list(start, usize::MAX, Place::Subject)?.phrase, Place::Subject);
        if let Some(aside) = self.second_subject(group.end).filter(|_| !group.preps.is_empty()) {
            group.end = aside.end;
            group.phrase.heads.extend(aside.heads);
        }
        Some(group)
    }

    /// The `b` of "`a` on the client, and the `b` class, are removed", if the first comma stands at `at`.
    fn second_subject(&self, at: usize) -> Option<Phrase> {
        let opens = [at, at + 1, at + 2].map(|at| self.word(at)) == [Word::Comma, Word::And, Word::Article];
        let phrase = opens.then(|| self.list(at + 2, usize::MAX, Place::Subject))??.phrase;
        (self.word(phrase.end) == Word::Comma && self.is_main_verb(phrase.end + 1)).then_some(phrase)
    }

    pub fn object(&self, start: usize) -> Option<Group> {
        let mut group = self.with_preps(self.list_within_clause(start, None, Place::Object)?, Place::Object);
        // "Code that was deprecated" is deprecated code.
        let is_described = matches!(self.word(group.end), Word::Which | Word::Earlier | Word::Verb(_, Form::Past));
        let clause = (group.end..group.end + 6).take_while(|at| is_described && !self.word(*at).ends_clause());
        let senses = self.senses(group.end..group.end + clause.count());
        group.phrase.senses |=
            senses & (DEPRECATED | NEEDLESS) | if senses & DEPRECATION_WARNING == 0 { 0 } else { DEPRECATED };
        Some(group)
    }

    /// Adds the prepositional phrases that follow, such as "from the client in 2.0".
    pub fn with_preps(&self, phrase: Phrase, place: Place) -> Group {
        let mut group = Group::of(phrase);
        while group.preps.len() < MOST_PREP_PHRASES
            && let Some((prep, start)) = self.prep_at(group.end, place)
            && let Some(phrase) = self.list_within_clause(start, Some(prep), place)
        {
            group.end = phrase.end;
            group.preps.push((prep, phrase));
        }
        group
    }

    /// The preposition that goes on at `at`, and where its phrase starts.
    fn prep_at(&self, at: usize, place: Place) -> Option<(Prep, usize)> {
        let skipped = usize::from(matches!(self.word(at), Word::Comma | Word::Adverb | Word::ByDefault));
        let next = self.word(at + skipped + 1);
        let prep = match self.word(at + skipped) {
            // "A list, not a set".
            Word::Not if place == Place::Object && self.word(at) == Word::Comma && next != Word::Only => {
                Prep::InsteadOf
            }
            Word::Prep(prep @ (Prep::InsteadOf | Prep::Except | Prep::InFavourOf)) => prep,
            Word::Prep(prep) if self.word(at) != Word::Comma => prep,
            _ => return None,
        };
        let opens_verb = matches!(next, Word::Verb(_, Form::Base)) && !self.word(at + 2).ends_clause();
        let is_other = prep == Prep::Since || self.announces_removal(at) || (prep == Prep::To && opens_verb);
        // "At least" and "to at least".
        let start = at + skipped + 1 + usize::from(self.text(at + 1) == "at" && self.text(at + 2) == "least");
        (!is_other).then_some((prep, start))
    }

    /// A list without the items that open the next clause. `c` is left out of "removed `a` and `c` is faster", and of
    /// "`a` to `b` and `c` to `d`".
    pub fn list_within_clause(&self, start: usize, prep: Option<Prep>, place: Place) -> Option<Phrase> {
        let List { phrase, separators } = self.list(start, usize::MAX, place)?;
        let repeats_prep = prep.is_some_and(|prep| prep != Prep::In && self.word(phrase.end) == Word::Prep(prep));
        let separator = if prep == Some(Prep::Between) {
            None
        } else if place == Place::Object && self.is_main_verb(phrase.end) {
            let has_article = |separator: &&usize| (1..3).any(|next| self.word(**separator + next) == Word::Article);
            let is_plural = matches!(self.text(phrase.end), "are" | "were" | "have");
            separators.iter().find(has_article).or(if is_plural { separators.first() } else { separators.last() })
        } else if let Some(comma) = separators
            .iter()
            .take(MOST_PREP_PHRASES)
            .find(|at| place == Place::Subject && self.second_subject(**at).is_some())
        {
            Some(comma)
        } else {
            // In "`a` from one and `b`, `c` and `d` from the other", the second list opens with its first name.
            let opens_names = |separator: &&usize| {
                let is_name = |at: usize| matches!(self.word(at), Word::Name(_));
                is_name(**separator + 1) && !(start..**separator).any(is_name)
            };
            separators.first().filter(opens_names).or(separators.last()).filter(|_| repeats_prep)
        };
        Some(match separator {
            Some(separator) => self.list(start, *separator, place)?.phrase,
            None => phrase,
        })
    }

    /// Whether a verb that needs a subject opens at `at`.
    pub fn is_main_verb(&self, at: usize) -> bool {
        match self.word(at) {
            Word::Verb(Act::Promote, Form::Third) => true,
            Word::Not => self.text(at).ends_with("'t") || self.text(at) == "cannot",
            Word::Adverb => self.word(at + 1).is_auxiliary(),
            word => word.is_auxiliary(),
        }
    }

    /// Whether "for removal" or "with removal" stands at `at`.
    pub fn announces_removal(&self, at: usize) -> bool {
        matches!(self.word(at), Word::Prep(Prep::For | Prep::With)) && self.is(at + 1, REMOVAL)
    }
}
