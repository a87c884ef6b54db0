//! Words such as `max-jobs` outside code font, which are names only where a breaking note removes or deprecates them.

use super::Statement;
use super::find::Candidate;
use super::spelling;
use crate::model::is_among;
use crate::parse::rules::lexicon::for_names::{Act, Prep, Word};
use crate::parse::rules::lexicon::meaning_of;
use crate::parse::vocabulary::contains_in_any_case;

/// A mark such as "feat!:" stands within this many bytes of a note's start.
const LONGEST_OPENING: usize = 40;

/// Adds the names of "feat!: Remove max-jobs and min-jobs" to `candidates`, which stays ascending.
pub fn add_names(candidates: &mut Vec<Candidate>, statement: &Statement) {
    if !statement.text.contains('-') || !is_marked_breaking(statement) {
        return;
    }
    let text = statement.text;
    let prose = &text[..statement.scan.code_blocks.first().map_or(text.len(), |block| block.start)];
    let line = prose.lines().next().unwrap_or("");
    let known = candidates.len();
    for word in objects_of_removal(line) {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let next = candidates[..known].partition_point(|name| name.at.end <= start);
        if candidates[..known].get(next).is_none_or(|name| name.at.start >= start + word.len()) {
            let at = start..start + word.len();
            candidates.extend(spelling::read(word, true).map(|spelling| Candidate { at, spelling, noun: None }));
        }
    }
    candidates.sort_by_key(|name| name.at.start);
}

/// Whether its authors say so. An unmarked "Remove left-pad" may only drop a dependency.
fn is_marked_breaking(statement: &Statement) -> bool {
    let says_so = |text: &str| contains_in_any_case(text, "breaking");
    let opening = &statement.text[..statement.text.floor_char_boundary(LONGEST_OPENING)];
    statement.tag.contains('!')
        || opening.contains("!:")
        || says_so(statement.tag)
        || says_so(opening)
        || statement.headings.last().is_some_and(|heading| says_so(heading))
}

/// None in "Remove built-in themes", where the word only describes the object.
fn objects_of_removal(line: &str) -> Vec<&str> {
    let is_end = |word: &str| matches!(meaning_of(word), Word::Verb(Act::Remove | Act::Deprecate, _));
    let after_verb = line.split(' ').skip_while(|word| !is_end(word));
    let mut objects = Vec::new();
    for written in after_verb.skip_while(|word| is_end(word) || meaning_of(word) == Word::Article) {
        let word = written.trim_end_matches([',', '.', ';']);
        match meaning_of(word) {
            Word::And => {}
            Word::Plain if is_hyphenated(word) => objects.push(word),
            Word::Noun(_) if is_setting(word) => break,
            Word::Prep(Prep::In) => break,
            _ if written.starts_with('(') => break,
            _ => return Vec::new(),
        }
        if written.ends_with(['.', ';']) {
            break;
        }
    }
    objects
}

/// Nouns that follow a name, where "methods" or "types" may as well follow an adjective.
fn is_setting(noun: &str) -> bool {
    is_among(noun.trim_end_matches('s'), &["rule", "option", "flag", "setting"])
}

/// "Built-in", "non-standard" and "camel-cased" are ordinary words.
fn is_hyphenated(word: &str) -> bool {
    let is_part = |part: &str| !part.is_empty() && part.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
    let is_adjective = word.starts_with("non-")
        || ["-in", "ed", "-only", "-specific", "-level", "-style"].iter().any(|end| word.ends_with(end));
    word.contains('-') && word.split('-').all(is_part) && !is_adjective
}
