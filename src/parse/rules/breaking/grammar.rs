//! What a rule may ask about a word: what stands near it, and what it acts on.

use std::ops::Range;

use super::sentences::{OPENING_VERB, is_subject};
use super::words::{Word, classes_in};
use crate::parse::rules::lexicon::for_breaking::*;

/// What may stand between a subject and its verb: "has also not been".
const VERB_GROUP: Classes = any_of!(AUXILIARY | ADVERB | NOW | NOT | LONGER | ONLY);

/// One word of a sentence. A rule starts at its cue word, and steps from there to others.
#[derive(Clone, Copy)]
pub struct Cue<'a> {
    /// The classes of all words in the note, and those for its kind, such as `IN_FIX`.
    pub note: &'a Classes,
    pub sentence: &'a [Word],
    pub at: usize,
}

/// Some words of a sentence, by index.
pub type Phrase = Range<usize>;

/// Whether users can rely on what a phrase speaks of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exposure {
    /// An option, a function or another thing that users name.
    Public,
    /// A typo, a test, a warning or another thing that nobody relies on.
    Harmless,
    Unknown,
}

impl Cue<'_> {
    pub fn is(self, classes: Classes) -> bool {
        self.sentence[self.at].is(classes)
    }

    pub fn has(self, phrase: &Phrase, classes: Classes) -> bool {
        classes_in(&self.sentence[phrase.clone()]).has(classes)
    }

    pub fn note_has(self, classes: Classes) -> bool {
        self.note.has(classes)
    }

    pub fn sentence_has(self, classes: Classes) -> bool {
        classes_in(self.sentence).has(classes)
    }

    /// The nearest word of these classes among the next `reach`.
    pub fn next(self, classes: Classes, reach: usize) -> Option<Self> {
        let at = (self.at + 1..self.sentence.len()).take(reach).find(|at| self.sentence[*at].is(classes))?;
        Some(Self { at, ..self })
    }

    /// The nearest word of these classes among the `reach` before.
    pub fn previous(self, classes: Classes, reach: usize) -> Option<Self> {
        let at = (0..self.at).rev().take(reach).find(|at| self.sentence[*at].is(classes))?;
        Some(Self { at, ..self })
    }

    /// This word and those within `reach` of it.
    pub fn neighbours(self, reach: usize) -> impl Iterator<Item = Self> {
        (self.at.saturating_sub(reach)..self.sentence.len().min(self.at + reach + 1)).map(move |at| Self { at, ..self })
    }

    pub fn precedes(self, classes: Classes) -> bool {
        self.next(classes, 1).is_some()
    }

    pub fn follows(self, classes: Classes) -> bool {
        self.previous(classes, 1).is_some()
    }

    pub fn later(self, classes: Classes) -> Option<Self> {
        self.next(classes, usize::MAX)
    }

    /// The first word after this one that is no auxiliary or adverb: the "rejected" of "now be always rejected".
    pub fn verb(self) -> Option<Self> {
        let at = (self.at + 1..self.sentence.len()).find(|at| !self.sentence[*at].is(VERB_GROUP))?;
        Some(Self { at, ..self })
    }

    /// The auxiliaries and adverbs before this word.
    fn verb_group(self) -> Phrase {
        self.at - self.sentence[..self.at].iter().rev().take_while(|word| word.is(VERB_GROUP)).count()..self.at
    }

    pub fn verb_group_has(self, classes: Classes) -> bool {
        self.has(&self.verb_group(), classes)
    }

    /// Whether it opens a clause as a verb: "Remove `x`", "We also removed `x`".
    pub fn is_command(self) -> bool {
        // As the "removing" of "Speed up `open`, removing a copy".
        let is_fronted = self.is(GERUND) && self.at > 0 && !self.sentence[0].is(AUTHOR);
        // In "`sum` adds rows and drops names", the program does the dropping, and not the release.
        let has_other_subject =
            self.is(ENDS_IN_S) && !self.sentence[0].is(OPENING_VERB | AUTHOR) && !self.precedes(SUPPORT);
        let is_this_change =
            self.is(CHANGE) && self.follows(AUTHOR) && self.precedes(ENDS_IN_S) && !self.is(PAST | ENDS_IN_S);
        self.is(OPENS_CLAUSE)
            && !is_this_change
            && !is_fronted
            && !has_other_subject
            && !is_subject(self.sentence, self.at)
    }

    /// Whether nothing more belongs to its phrase, as to the "private" of "Make it private in tests".
    pub fn ends_phrase(self) -> bool {
        self.at + 1 == self.sentence.len() || self.precedes(PREPOSITION | SUBORDINATOR | AND | AFTER_COMMA)
    }

    /// Whether it is what something becomes: "is now async", "make it async", "is now a static method".
    pub fn is_new_state(self) -> bool {
        let is_done = |make: Self| {
            make.target().is_some() || (make.is(PAST) && make.at + 1 == self.at && !make.verb_group_has(PRESENT))
        };
        let article = self.previous(ARTICLE, 1);
        let is_last = self.ends_phrase() || (article.is_some() && self.next(PUBLIC, 1).is_some_and(Self::ends_phrase));
        let is_made = self.previous(MAKE, 8).is_some_and(is_done) && is_last;
        let start = article.filter(|_| is_last).unwrap_or(self);
        is_made || (start.verb_group_has(BE) && start.is_told_as_new())
    }

    /// Whether this is the "now" of "is now 3", "now is 3".
    pub fn is_now_with_be(self) -> bool {
        self.is(NOW) && (self.follows(BE) || self.precedes(BE)) && !self.verb_group_has(MAY)
    }

    /// Whether it is told as new: "now rejects", "is rejected now", "Reject".
    pub fn is_told_as_new(self) -> bool {
        let ends_in_now = self.sentence.last().is_some_and(|word| word.is(NOW)) && self.later(FOR).is_none();
        // "This release requires" announces a change. "This requires", or a verb after a comma, only describes.
        let is_announced =
            self.is_command() && (!self.follows(AUTHOR) || self.follows(VERSION)) && !self.is(AFTER_COMMA);
        (self.verb_group_has(NOW) || ends_in_now || is_announced || self.is_result_of_change())
            && !self.verb_group_has(NOT | MAY)
    }

    /// Whether it is what a thing was changed to do: "Change `open` to reject", "Make `open` reject".
    pub fn is_result_of_change(self) -> bool {
        let start = Self { at: self.verb_group().start, ..self };
        let cause = match start.previous(TO, 1) {
            Some(to) => to.previous(CHANGE | UPDATE, 7),
            None => start.previous(MAKE, 3).filter(|_| start.follows(NAME)),
        };
        cause.is_some_and(|verb| verb.target().is_some())
    }

    /// Whether a note that neither fixes, adds nor deprecates opens by stating it: "Empty names are rejected".
    pub fn opens_plain_change(self) -> bool {
        let is_plain_change = !self.note_has(IN_FIX | NEW | DEPRECATE);
        is_plain_change && self.is(IN_OPENING) && !self.is(OPENS_CLAUSE) && !self.verb_group_has(NOT | MAY | ONLY)
    }

    /// Whether the sentence calls the new way better: "now fails gracefully". A purpose such as "for speed" does not count.
    pub fn is_improvement(self) -> bool {
        let is_purpose = |word: Self| {
            word.previous(FOR, 3).is_some() || word.previous(ADD | FIX, 3).is_some_and(|verb| verb.follows(TO))
        };
        self.sentence_has(BETTER)
            && self.neighbours(self.sentence.len()).any(|word| word.is(BETTER) && !is_purpose(word))
    }

    /// Whether the sentence puts the change off: "will go in the next release", "will be dropped in 3.0".
    pub fn is_postponed(self) -> bool {
        let is_dated = self.sentence.windows(2).any(|pair| pair[0].is(PLACE) && pair[1].is(NUMBER));
        let has_will = self.previous(WILL, 5).is_some() && !self.sentence_has(NOW);
        has_will && (is_dated || self.sentence_has(LATER | DEPRECATE))
    }

    /// From the next word to the end of the clause.
    pub fn object(self) -> Phrase {
        let rest = &self.sentence[self.at + 1..];
        let ends = |word: &Word| {
            word.is(SUBORDINATOR | AUXILIARY) || (word.is(OPENS_CLAUSE) && word.is(ALTER | ADD | FIX | USE))
        };
        self.at + 1..self.at + 1 + rest.iter().position(ends).unwrap_or(rest.len())
    }

    /// What stands before the verb in its clause. "`x` is old and was removed" has the subject of its first verb.
    pub fn subject(self) -> Phrase {
        let end = self.verb_group().start;
        let before = &self.sentence[..end];
        let is_verb = |word: &Word| word.is(AUXILIARY | NOW);
        let Some(other_verb) = before.iter().rposition(is_verb) else {
            let is_fronted = before.first().is_some_and(|word| word.is(PREPOSITION | SUBORDINATOR));
            return before.iter().position(|word| is_fronted && word.is(AFTER_COMMA)).unwrap_or(0)..end;
        };
        match (other_verb + 1..end).find(|at| before[*at].is(OPENS_CLAUSE) && !before[*at].is(AND)) {
            Some(start) => start..end,
            None => 0..before.iter().position(is_verb).unwrap_or(end),
        }
    }

    /// What this verb was done to, if it is stated as done: "Remove `x`", "`x` was removed", "removal of `x`".
    pub fn target(self) -> Option<Phrase> {
        if self.verb_group_has(NOT | WILL | MAY | MUST | GERUND | ONLY)
            || self.previous(TO, 2).is_some_and(|to| to.precedes(BE))
        {
            return None;
        }
        if let Some(of) = self.next(OF, 1) {
            let is_told = self.at <= 1 && self.later(AUXILIARY).is_none();
            return is_told.then(|| of.object());
        }
        let has_object = !self.ends_phrase() && !self.next(ADVERB, 1).is_some_and(Self::ends_phrase);
        if self.is_command() && (has_object || self.at == 0) {
            return Some(self.object());
        }
        // "The plugin changed its default", "Spool has dropped support".
        let has_named_object = self.precedes(ARTICLE) || (self.is(RENAME) && self.precedes(NAME));
        let is_active = self.is(PAST)
            && self.is(IN_OPENING)
            && (self.follows(NAME | PUBLIC) || self.follows(HAVE))
            && has_named_object;
        let ends_support =
            self.is(REMOVE) && self.precedes(SUPPORT) && !self.verb_group_has(BE) && self.is(PAST | ENDS_IN_S);
        if is_active || ends_support {
            return Some(self.object());
        }
        let is_headline = !has_object && self.at > 0 && !self.has(&(0..self.at), WILL | MAY | MUST);
        let is_passive = (self.verb_group_has(BE) || is_headline) && self.previous(INSTEAD, 3).is_none();
        let is_label = self.is(RENAME) && self.is(ENDS_IN_S) && self.sentence.len() == 2 && self.follows(PUBLIC);
        ((self.is(PAST) && is_passive) || is_label).then(|| self.subject())
    }

    /// Its target, unless the sentence may tell what the program does as it runs: "files are removed when it exits".
    pub fn target_in_release(self) -> Option<Phrase> {
        let has_condition = self.later(CONDITION).is_some() || self.sentence[0].is(CONDITION);
        let is_order =
            self.is(OPENS_CLAUSE) && !(self.is(PAST) && self.sentence_has(NAME)) && self.later(WHEN).is_some();
        let is_behaviour = is_order || (self.verb_group_has(PRESENT) && has_condition) || self.follows(BETTER);
        self.target().filter(|_| !is_behaviour)
    }

    /// A phrase up to its first preposition or "and the": the "old flag" of "old flag of the server".
    pub fn head(self, phrase: &Phrase) -> Phrase {
        let ends = |word: &Self| {
            (word.is(PREPOSITION | SUBORDINATOR) && !(word.is(OF) && word.follows(ARTICLE)))
                || (word.is(AND) && word.precedes(ARTICLE))
        };
        phrase.start..phrase.clone().map(|at| Self { at, ..self }).find(ends).map_or(phrase.end, |word| word.at)
    }

    /// The last known noun decides: a "warning flag" is a flag, and a "flag warning" a warning.
    pub fn exposure(self, phrase: &Phrase) -> Exposure {
        let head = self.head(phrase);
        let noun =
            self.sentence[head.clone()].iter().rfind(|word| word.is(PUBLIC | EXPENDABLE | SOURCE_CODE | TEST_OR_DOC));
        let noun_is = |classes| noun.is_some_and(|noun| noun.is(classes));
        let is_named_setting = noun_is(SETTING) && self.has(phrase, NAME);
        // "Remove the deprecation" removes only a warning.
        let is_warning = self.sentence[head.clone()].iter().any(|word| word.is(DEPRECATE) && word.is(EXPENDABLE));
        let is_deprecated = self.has(&head, DEPRECATE) && noun_is(PUBLIC | SOURCE_CODE) && !is_warning;
        let place = self.sentence[head.end..phrase.end].iter().take_while(|word| !word.is(TO | FOR | AND));
        // "From the test helpers" is internal, unless what is removed was deprecated, which shows that it had users.
        let place = place.filter(|word| word.is(TEST_OR_DOC) || (is_deprecated && word.is(PUBLIC))).last();
        // "Remove the unused `mode` argument" still breaks the callers that pass it.
        let is_argument = noun_is(DECLARATION) && self.has(&head, NAME) && !self.has(&head, PRIVATE);
        let is_needless = self.has(&head, TEST_OR_DOC) || (self.has(&head, NEEDLESS) && !is_argument);
        let is_internal = (is_needless && !is_deprecated) || place.is_some_and(|word| word.is(TEST_OR_DOC));
        if (is_internal && !is_named_setting)
            || (noun_is(EXPENDABLE | TEST_OR_DOC | SOURCE_CODE) && !is_deprecated)
            || is_warning
        {
            Exposure::Harmless
        } else if noun_is(PUBLIC) || is_deprecated || self.has(&head, NAME | OLD) {
            Exposure::Public
        } else {
            Exposure::Unknown
        }
    }
}
