//! Groups words into sentences, and keeps of each what it states: its main clauses.

use super::words::{End, Word, classes_in, each_sentence};
use crate::parse::rules::lexicon::for_breaking::*;

/// A rule may look over a whole sentence for each word in it, so an endless one is cut.
const LONGEST_SENTENCE: usize = 120;
const LONGEST_LABEL: usize = 3;
/// The verbs that may open a note as a command does.
pub const OPENING_VERB: Classes =
    any_of!(ALTER | FIX | ADD | DEPRECATE | REQUIRE | REFUSE | THROW | ENABLE | DISABLE | STOP | USE | RETURN);

/// The classes of the labels that open a note: `docs:`, `fix(cli):`, `[tests]`.
pub fn labels(words: &[Word]) -> Classes {
    let mut classes = Classes::NONE;
    for part in each_sentence(words) {
        let is_short = part.iter().filter(|word| !word.is(BRACKETED | NUMBER)).count() <= LONGEST_LABEL;
        let is_sentence = part.len() > 1 && part[0].is(ALTER) && !part[1].is(BRACKETED);
        if !is_short || is_sentence || part.last().is_some_and(|word| word.end != End::Colon) {
            let bracketed = part.iter().take_while(|word| word.is(BRACKETED | NUMBER)).count();
            return classes | classes_in(&part[..bracketed]);
        }
        classes |= classes_in(part);
    }
    classes
}

/// Drops what is in brackets and in subordinate clauses, and adds the classes that depend on a word's place:
/// `OPENS_CLAUSE`, `BACKGROUND` and `IN_OPENING`.
pub fn main_clauses(words: &[Word]) -> Vec<Word> {
    let mut kept = Vec::with_capacity(words.len());
    let mut is_leading = true;
    for sentence in each_sentence(words).flat_map(|all| all.chunks(LONGEST_SENTENCE)) {
        let start = kept.len();
        keep_main_words(sentence, &mut kept);
        mark_openings(&mut kept[start..]);
        if classes_in(&kept[start..]).has(FIX | ADD | DEPRECATE | EARLIER) {
            mark_background(&mut kept[start..]);
        }
        if is_leading {
            kept[start..].iter_mut().for_each(|word| word.classes |= IN_OPENING);
            is_leading = sentence.last().is_some_and(|word| word.end == End::Colon);
        }
        if let Some(last) = kept[start..].last_mut() {
            last.end =
                if sentence.last().is_some_and(|word| word.end == End::Colon) { End::Colon } else { End::Sentence };
        }
    }
    kept
}

/// Of a subordinate clause, only its first word stays: "Fails when `x` is removed" becomes "Fails when".
fn keep_main_words(sentence: &[Word], kept: &mut Vec<Word>) {
    let (mut is_subordinate, mut subordinate_has_verb, mut main_has_verb) = (false, false, false);
    let (start, mut previous) = (kept.len(), Classes::NONE);
    for (at, word) in sentence.iter().enumerate().filter(|(_, word)| !word.is(BRACKETED)) {
        let starts_verb = word.is(AUXILIARY | NOW) && !previous.has(AUXILIARY | NOT | RELATIVE);
        if word.is(AFTER_COMMA) || (starts_verb && !main_has_verb && (subordinate_has_verb || word.is(NOW))) {
            is_subordinate = false;
        }
        if is_subordinate {
            subordinate_has_verb |= word.is(AUXILIARY | PAST) || previous.has(RELATIVE);
            // "Code that was deprecated" is deprecated code.
            if let [.., noun, relative] = &mut kept[start..]
                && relative.is(RELATIVE)
                && word.is(PAST)
            {
                noun.classes |= word.classes & DEPRECATE;
            }
            // And "headers that are unnecessary" are unnecessary headers.
            if let [.., noun, relative] = &mut kept[start..]
                && relative.is(RELATIVE)
                && !noun.is(NAME)
                && previous.has(BE)
            {
                noun.classes |= word.classes & NEEDLESS;
            }
            // "If you relied on it" is kept as an "if" with the class `OLD_BEHAVIOUR`.
            if let Some(subordinator) = kept.last_mut() {
                subordinator.classes |= word.classes & OLD_BEHAVIOUR;
            }
        } else if word.is(RELATIVE) && previous.has(NOTE_THAT) {
            // "Note that `x` is gone" states what follows.
            kept.truncate(start);
        } else {
            // "Since 1.4" is no clause.
            let is_before_number = sentence.get(at + 1).is_some_and(|next| next.is(NUMBER));
            (is_subordinate, subordinate_has_verb) = (word.is(SUBORDINATOR) && !is_before_number, false);
            let is_command = kept.len() == start && word.is(OPENING_VERB) && !word.is(OLD);
            main_has_verb |= word.is(AUXILIARY | NOW) || is_command;
            kept.push(word.clone());
        }
        previous = word.classes;
    }
}

/// Marks the first word of each clause, and the words up to its verb in "We also removed".
fn mark_openings(sentence: &mut [Word]) {
    let mut is_at_start = true;
    let (mut previous, mut before) = (Classes::NONE, Classes::NONE);
    for (at, word) in sentence.iter_mut().enumerate() {
        // A capital shows where a note starts after a prefix that has no colon: "Parser Removed `x`".
        let is_after_prefix =
            at <= LONGEST_LABEL && word.is(CAPITAL) && word.is(ALTER | FIX) && !before.has(ARTICLE | OPENING_VERB);
        is_at_start |= word.is(AFTER_COMMA) || is_after_prefix;
        if is_at_start {
            word.classes |= OPENS_CLAUSE;
        }
        let is_filler = word.is(ADVERB | AUTHOR | ONLY)
            || (at == 0 && word.is(NUMBER))
            || (previous.has(AUTHOR) && word.is(HAVE | PRESENT | NOW | CHANGE | VERSION));
        is_at_start = word.is(AND) || (is_at_start && is_filler);
        previous = word.classes;
        before |= word.classes;
    }
}

/// Marks what follows "Fix", "Add" or "Previously", up to the next change: "Fix removed rows" removes nothing.
fn mark_background(sentence: &mut [Word]) {
    let (mut is_background, mut has_infinitive, mut has_comma) = (false, false, false);
    let is_past = classes_in(sentence).has(EARLIER);
    for at in 0..sentence.len() {
        let word = &sentence[at];
        let has_clear_object = sentence.get(at + 1).is_some_and(|next| next.is(NAME | OLD | ARTICLE | SUPPORT));
        let is_next_change =
            word.is(OPENS_CLAUSE) && word.is(ALTER) && (word.is(PAST) || (has_clear_object && !has_infinitive));
        // "Fix images, and the `src` key has been renamed".
        let is_next_clause = has_comma && word.is(HAVE) && !is_past;
        is_background &= !is_next_change && !is_next_clause && !word.is(NOW);
        has_comma |= word.is(AFTER_COMMA);
        has_infinitive |= word.is(TO | FOR);
        // "New" announces a feature, except in "New default: 3", which changes something.
        let is_successor = word.is(NEW) && sentence.get(at + 1).is_some_and(|next| next.is(SIGNATURE | DEFAULT));
        let opens_background =
            (word.is(OPENS_CLAUSE) && word.is(FIX | ADD | DEPRECATE) && !is_successor && !is_subject(sentence, at))
                || (word.is(EARLIER) && !sentence.get(at + 1).is_some_and(|next| next.is(PAST | OLD)));
        if is_background {
            sentence[at].classes |= BACKGROUND;
        } else if opens_background {
            (is_background, has_infinitive) = (true, false);
        }
    }
}

/// Whether what looks like an opening verb starts a subject: "Support for `x` is gone", "Deleted files are kept".
pub fn is_subject(sentence: &[Word], at: usize) -> bool {
    let rest = &sentence[at + 1..];
    let mut clause = rest.iter().take_while(|word| !word.is(AND | SUBORDINATOR | AS | TO | AFTER_COMMA));
    let is_noun = sentence[at].is(SUPPORT | OLD) && rest.iter().any(|word| word.is(REMOVE | STOP) && word.is(PAST));
    is_noun || (!sentence[at].is(FIX) && clause.any(|word| word.is(BE | HAVE | WILL | NOW)))
}
