//! Adds to a changelog's release what only its page on the forge says.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Block, Note, Prose, Question, ReferenceKind, Release, Section, Status, words};

/// How many notes with one number are compared with an imported one.
const MOST_TWINS: usize = 50;
/// A note such as "See the changelog for details" has fewer words than this, and one of them is a pointing word.
const LONGEST_POINTER: usize = 12;
const POINTING_WORDS: &[&str] =
    &["available", "check", "complete", "details", "found", "full", "here", "look", "read", "refer", "see", "view"];

pub fn add_imported(release: &mut Release, imported: &Release) {
    // The forge knows whether `1.0.0-jre` is a prerelease.
    let is_stated = imported.status != Status::Final || imported.version.is_prerelease();
    if release.status == Status::Unreleased || (release.status != Status::Yanked && is_stated) {
        release.status = imported.status;
    }
    release.date = release.date.or(imported.date);
    release.name = release.name.take().or_else(|| imported.name.clone());

    let known = Known::of(release);
    let mut sections = Vec::new();
    for section in &imported.sections {
        let mut blocks = Vec::new();
        for block in &section.blocks {
            match block {
                Block::Prose(prose) if known.has_prose(prose) => {}
                Block::Prose(_) => blocks.push(block.clone()),
                Block::Notes { parent, notes } => {
                    let start = release.notes.len();
                    imported.notes[notes.clone()].iter().for_each(|note| add_note(release, note, &known));
                    let notes = start..release.notes.len();
                    blocks.extend((!notes.is_empty()).then(|| Block::Notes { parent: parent.clone(), notes }));
                }
            }
        }
        sections.push(Section { blocks, ..section.clone() });
    }
    for section in without_empty(sections) {
        let is_same = |own: &&mut Section| own.title.eq_ignore_ascii_case(&section.title) && own.role == section.role;
        match release.sections.iter_mut().find(is_same) {
            Some(own) => own.blocks.extend(section.blocks),
            // Text without a heading goes first. At the end, it would look like part of the last section.
            None if section.id.is_empty() => release.sections.insert(0, section),
            None => release.sections.push(section),
        }
    }
}

/// What the release said before anything was added.
struct Known {
    /// Each text's words in lower case, with the index of its note, unless it is prose.
    texts: FxHashMap<String, Option<usize>>,
    /// The notes that cite each pull request or commit.
    citations: FxHashMap<String, Vec<usize>>,
    cves: FxHashSet<String>,
}

impl Known {
    fn of(release: &Release) -> Self {
        let prose = release.sections.iter().flat_map(Section::prose).map(|prose| (normalized(&prose.text), None));
        let notes = || release.notes.iter().enumerate().rev();
        let mut cited: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        notes().for_each(|(index, note)| citations(note).for_each(|label| cited.entry(label).or_default().push(index)));
        Self {
            texts: prose.chain(notes().map(|(index, note)| (normalized(&note.text), Some(index)))).collect(),
            citations: cited,
            cves: release.notes.iter().flat_map(|note| note.cves().map(str::to_owned)).collect(),
        }
    }

    fn has_prose(&self, prose: &Prose) -> bool {
        self.texts.contains_key(&normalized(&prose.text))
    }
}

/// Adds an imported note, unless the release has a *twin* of it: a note with the same words, or one that cites the same
/// pull request or commit and says all that it says. One pull request may do several things.
fn add_note(release: &mut Release, note: &Note, known: &Known) {
    let text = normalized(&note.text);
    let same_words = match known.texts.get(&text) {
        Some(None) => return,
        twin => twin.copied().flatten(),
    };
    let cited = || citations(note).filter_map(|label| known.citations.get(&label)).flatten().copied().take(MOST_TWINS);
    let says_as_much = |twin: &usize| {
        let twin = &release.notes[*twin];
        (twin.action_required || !note.action_required)
            && (twin.breaking || !note.breaking)
            && note.cves().all(|cve| known.cves.contains(cve))
            && is_retold(&note.text, &twin.text)
    };
    let has_same_pulls = |twin: &usize| {
        let own = &release.notes[*twin].prs;
        let is_known = |label: &str| known.citations.contains_key(label) || own.iter().any(|pr| pr.label == label);
        own.is_empty() || note.prs.iter().all(|pr| is_known(&pr.label))
    };
    match same_words.or_else(|| cited().find(says_as_much)).filter(has_same_pulls) {
        Some(twin) => add_to_twin(&mut release.notes[twin], note),
        None if is_pointer(note, &text) && !note.breaking => {}
        None => release.notes.push(note.clone()),
    }
}

/// Whether `other` has most of the longer words of `text`, by their stems, and all of its flags, paths and numbers.
fn is_retold(text: &str, other: &str) -> bool {
    // The `fix(cli):` of a pull request's title only sorts it.
    let text = text.split_once(": ").filter(|(label, _)| !label.contains(' ')).map_or(text, |(_, rest)| rest);
    let (text, other) = (text.to_lowercase(), other.to_lowercase());
    let stems = words(&text).filter(|word| word.len() > 3).map(|word| &word[..word.floor_char_boundary(5)]);
    let shared = stems.clone().filter(|stem| words(&other).any(|word| word.starts_with(stem))).count();
    let pieces = text.split_whitespace().map(|piece| piece.trim_matches(|c| "()[],.:;!?\"'".contains(c)));
    let mut exact = pieces.filter(|piece| !piece.chars().all(char::is_alphabetic));
    2 * shared > stems.count() && exact.all(|piece| other.contains(piece))
}

/// Whether a note only sends the reader to the changelog. "See the changelog" does, and "Fix the changelog" does not.
fn is_pointer(note: &Note, text: &str) -> bool {
    let is_bare = matches!(text, "changelog" | "changelog md");
    let points = words(text).any(|word| word == "changelog") && words(text).any(|word| POINTING_WORDS.contains(&word));
    (is_bare || points)
        && note.word_count < LONGEST_POINTER
        && note.section.is_none()
        && citations(note).next().is_none()
}

/// A forge's notes may have the author, or stand under "Breaking", where the changelog's do not.
fn add_to_twin(note: &mut Note, imported: &Note) {
    let evidence = |question| imported.evidence_for(question).cloned();
    if note.authors.is_empty() {
        note.authors.clone_from(&imported.authors);
        note.evidence.extend(evidence(Question::Credit));
    }
    if imported.action_required && !note.action_required {
        (note.action_required, note.breaking) = (true, true);
        note.evidence.extend(evidence(Question::Action));
    }
}

/// The note's pull requests as `#12`, and its commits as the first seven digits of their hashes.
fn citations(note: &Note) -> impl Iterator<Item = String> {
    let pulls = note.prs.iter().filter(|_| note.is_attributed).map(|pr| pr.label.to_string());
    let commits = note.references.iter().filter(|reference| reference.kind == ReferenceKind::Commit);
    pulls.chain(commits.map(|commit| commit.label.chars().take(7).collect()))
}

fn normalized(text: &str) -> String {
    words(text).collect::<Vec<_>>().join(" ").to_lowercase()
}

/// A heading stays if anything is left under it, however deep.
fn without_empty(sections: Vec<Section>) -> Vec<Section> {
    let mut kept: Vec<Section> = Vec::new();
    for section in sections.into_iter().rev() {
        if !section.blocks.is_empty() || kept.last().is_some_and(|next| next.depth > section.depth) {
            kept.push(section);
        }
    }
    kept.reverse();
    kept
}
