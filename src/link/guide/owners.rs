//! Whose name a removal is about, where others may have a name of the same spelling.

use super::impacts::is_remedy;
use crate::link::{Catalog, Facet, Name};
use crate::model::{NameKind, Stage};

/// `filename` and `--address` are anyone's, and `autocompletion` is not.
const LONGEST_PLAIN_WORD: usize = 10;

impl Catalog {
    /// For "`--port` is removed from `tern join`", `tern join`. The removal concerns only files that have one of these.
    /// There are none where it concerns every file with the name. `gone_in` is the release that it takes effect in.
    pub(super) fn owners(&self, name: usize, note: usize, gone_in: usize) -> Vec<&str> {
        let history = &self.names[name];
        if !may_be_shared(history) || !(is_plain_word(&history.name) || self.lives_on(history, note, gone_in)) {
            return vec![];
        }
        let lines = self.note(note).text.split(['\n', ';']);
        let sentences: Vec<&str> =
            lines.flat_map(|line| line.split(". ")).filter(|sentence| has_word(sentence, &history.name)).collect();
        let mut owners = self.names_beside(history, note, &sentences);
        if history.kind == NameKind::Flag {
            owners.extend(self.programs_of(note, &sentences));
            // `tern join` says more than `tern`.
            let commands: Vec<&str> =
                commands_in(&self.note(note).markdown).filter(|command| is_said(&sentences, command)).collect();
            owners.retain(|owner| !commands.iter().any(|command| command.split(' ').next() == Some(owner)));
            owners.extend(commands);
        }
        // In a list under "Some arguments of `Job.run()` have changed:", the opening line has the owner.
        let opening = [self.note(note).text.lines().next().unwrap_or_default()];
        if owners.is_empty() && !has_word(opening[0], &history.name) {
            owners = self.names_beside(history, note, &opening);
            owners.extend(self.programs_of(note, &opening));
        }
        owners.retain(|owner| *owner != history.name && owner.contains(|c: char| c.is_ascii_alphabetic()));
        owners
    }

    /// Whether notes of a later series still speak of it.
    fn lives_on(&self, history: &Name, note: usize, gone_in: usize) -> bool {
        let Some(gone) = self.releases.get(gone_in) else { return false };
        history.notes.iter().map(|other| &self.notes[*other]).any(|other| {
            let release = &self.releases[other.release];
            let is_later = other.release > gone_in && release.package == gone.package && release.series != gone.series;
            is_later && other.change != self.notes[note].change
        })
    }

    /// The other names in its sentences, less its replacement and those that go with it.
    fn names_beside(&self, history: &Name, note: usize, sentences: &[&str]) -> Vec<&str> {
        let goes_too =
            |other: &Name| other.events.iter().any(|event| event.note == note && event.stage >= Stage::Renamed);
        let is_fellow = |other: &Name| other.kind == NameKind::Flag || (other.kind == history.kind && goes_too(other));
        let others = self.notes[note].names.iter().map(|other| &self.names[*other]);
        others
            .filter(|other| !is_fellow(other) && is_said(sentences, &other.name))
            .map(|other| last_part(&other.name))
            .collect()
    }

    /// The note's components, and the others that its sentences name.
    fn programs_of(&self, note: usize, sentences: &[&str]) -> impl Iterator<Item = &str> {
        let is_meant =
            move |term: &usize| self.notes[note].terms.contains(term) || is_said(sentences, &self.terms[*term].key);
        self.terms_of(Facet::Component).filter(is_meant).map(|term| self.terms[term].key.as_str())
    }
}

/// Code spans such as `tern join`, less any flags.
fn commands_in(markdown: &str) -> impl Iterator<Item = &str> {
    let spans = markdown.split('`').skip(1).step_by(2).map(|span| span.split(" -").next().unwrap_or(span));
    spans.filter(|span| span.contains(' ') && span.starts_with(char::is_lowercase))
}

/// Whether a sentence has `word`, and not as what to use instead.
fn is_said(sentences: &[&str], word: &str) -> bool {
    sentences.iter().any(|sentence| has_word(sentence, word) && !is_remedy(sentence, word))
}

/// Flags, arguments and keys. A type, a metric or `Client.send` is the same thing wherever it is written.
fn may_be_shared(history: &Name) -> bool {
    let is_bare = history.name.starts_with(char::is_lowercase) && !history.name.contains(['.', ':', '#', '/']);
    history.kind == NameKind::Flag || (history.kind >= NameKind::Function && is_bare)
}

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

/// `send` for `Client.send()`, which is how a call has it.
fn last_part(name: &str) -> &str {
    let name = name.split(['(', '<']).next().unwrap_or(name);
    if name.contains('/') { name } else { name.rsplit(['.', ':', '#']).next().unwrap_or(name) }
}
