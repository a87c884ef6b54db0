//! Finds the *owners* of a removed name: the commands or functions that it is removed from.
//!
//! "Removed `--port` from `tern join`" does not affect a script that runs `tern serve --port 80`.

use super::remedies::is_remedy;
use crate::link::{Catalog, Facet, Name};
use crate::model::{NameKind, Stage};

/// Many programs have a `filename` or an `--address`, but a word as long as `autocompletion` is distinctive.
const LONGEST_PLAIN_WORD: usize = 10;

impl Catalog {
    /// Empty if the removal affects every file that has the name. `gone_in` is the release in which it takes effect.
    pub(super) fn owners(&self, name: usize, note: usize, gone_in: usize) -> Vec<&str> {
        let removed = &self.names[name];
        if !may_be_shared(removed)
            || !(is_plain_word(&removed.name) || self.is_mentioned_in_later_series(removed, note, gone_in))
        {
            return vec![];
        }
        let lines = self.note(note).text.split(['\n', ';']);
        let sentences: Vec<&str> =
            lines.flat_map(|line| line.split(". ")).filter(|sentence| has_word(sentence, &removed.name)).collect();
        let mut owners = self.names_beside(removed, note, &sentences);
        if removed.kind == NameKind::Flag {
            owners.extend(self.components_of(note, &sentences));
            // `tern join` says more than `tern`.
            let commands: Vec<&str> =
                commands_in(&self.note(note).markdown).filter(|command| is_mentioned(&sentences, command)).collect();
            owners.retain(|owner| !commands.iter().any(|command| command.split(' ').next() == Some(owner)));
            owners.extend(commands);
        }
        // In a list under "Some arguments of `Job.run()` have changed:", the opening line has the owner.
        let opening = [self.note(note).text.lines().next().unwrap_or_default()];
        if owners.is_empty() && !has_word(opening[0], &removed.name) {
            owners = self.names_beside(removed, note, &opening);
            owners.extend(self.components_of(note, &opening));
        }
        owners.retain(|owner| *owner != removed.name && owner.contains(|c: char| c.is_ascii_alphabetic()));
        owners
    }

    /// If so, the name was removed in one place and still exists in another.
    fn is_mentioned_in_later_series(&self, removed: &Name, note: usize, gone_in: usize) -> bool {
        let Some(gone) = self.releases.get(gone_in) else { return false };
        removed.notes.iter().map(|other| &self.notes[*other]).any(|other| {
            let release = &self.releases[other.release];
            let is_later = other.release > gone_in && release.package == gone.package && release.series != gone.series;
            is_later && other.change != self.notes[note].change
        })
    }

    /// The other names in these sentences, except its replacement, flags, and names that are removed along with it.
    fn names_beside(&self, removed: &Name, note: usize, sentences: &[&str]) -> Vec<&str> {
        let is_also_affected = |other: &Name| {
            other.events.iter().any(|event| {
                event.note == Some(note) && matches!(event.stage, Stage::Renamed | Stage::Deprecated | Stage::Removed)
            })
        };
        let is_sibling =
            |other: &Name| other.kind == NameKind::Flag || (other.kind == removed.kind && is_also_affected(other));
        let others = self.notes[note].names.iter().map(|other| &self.names[*other]);
        others
            .filter(|other| !is_sibling(other) && is_mentioned(sentences, &other.name))
            .map(|other| last_part(&other.name))
            .collect()
    }

    /// The note's components, and the others that its sentences name.
    fn components_of(&self, note: usize, sentences: &[&str]) -> impl Iterator<Item = &str> {
        let is_meant = move |term: &usize| {
            self.notes[note].terms.contains(term) || is_mentioned(sentences, &self.terms[*term].key)
        };
        self.terms_of(Facet::Component).filter(is_meant).map(|term| self.terms[term].key.as_str())
    }
}

/// Code spans such as `tern join`, less any flags.
fn commands_in(markdown: &str) -> impl Iterator<Item = &str> {
    let spans = markdown.split('`').skip(1).step_by(2).map(|span| span.split(" -").next().unwrap_or(span));
    spans.filter(|span| span.contains(' ') && span.starts_with(char::is_lowercase))
}

/// Whether a sentence has `word`, and not as what to use instead.
fn is_mentioned(sentences: &[&str], word: &str) -> bool {
    sentences.iter().any(|sentence| has_word(sentence, word) && !is_remedy(sentence, word))
}

/// Whether several commands or functions could each have a name like this: a flag, an argument or a key.
/// A type, a metric or `Client.send` is the same thing wherever it is written.
fn may_be_shared(removed: &Name) -> bool {
    let is_bare = removed.name.starts_with(char::is_lowercase) && !removed.name.contains(['.', ':', '#', '/']);
    removed.kind == NameKind::Flag || (matches!(removed.kind, NameKind::Function | NameKind::Other) && is_bare)
}

/// Whether a name is one short word in lower case, such as `filename` or `--address`.
pub fn is_plain_word(name: &str) -> bool {
    let word = name.trim_start_matches('-');
    word.len() <= LONGEST_PLAIN_WORD && word.bytes().all(|byte| byte.is_ascii_lowercase())
}

fn has_word(sentence: &str, word: &str) -> bool {
    let joins = |c: char| c.is_alphanumeric() || "_-".contains(c);
    sentence.contains(word)
        && sentence
            .match_indices(word)
            .any(|(at, _)| !sentence[..at].ends_with(joins) && !sentence[at + word.len()..].starts_with(joins))
}

/// `send` for `Client.send()`, since a call reads `client.send(…)`.
fn last_part(name: &str) -> &str {
    let name = name.split(['(', '<']).next().unwrap_or(name);
    if name.contains('/') { name } else { name.rsplit(['.', ':', '#']).next().unwrap_or(name) }
}
