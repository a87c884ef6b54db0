//! Adds to a changelog's release what only its page on the forge says.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Block, Note, Prose, ReferenceKind, Release, Section, Status, words};

/// A note that names the changelog in fewer words only sends the reader there.
const LONGEST_POINTER: usize = 12;

pub fn add_imported(release: &mut Release, imported: &Release) {
    if release.status == Status::Unreleased || (release.status != Status::Yanked && imported.status != Status::Final) {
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
            // Without a heading it would seem to go on with the last section.
            None if section.id.is_empty() => release.sections.insert(0, section),
            None => release.sections.push(section),
        }
    }
}

/// What the release said before anything was added.
struct Known {
    /// Each text's words in lower case, with the index of its note, unless it is prose.
    texts: FxHashMap<String, Option<usize>>,
    /// The first note that cites each pull request or commit.
    citations: FxHashMap<String, usize>,
    cves: FxHashSet<String>,
}

impl Known {
    fn of(release: &Release) -> Self {
        let prose = release.sections.iter().flat_map(Section::prose).map(|prose| (folded(&prose.text), None));
        let notes = || release.notes.iter().enumerate().rev();
        Self {
            texts: prose.chain(notes().map(|(index, note)| (folded(&note.text), Some(index)))).collect(),
            citations: notes().flat_map(|(index, note)| citations(note).map(move |label| (label, index))).collect(),
            cves: release.notes.iter().flat_map(|note| note.cves.iter().cloned()).collect(),
        }
    }

    fn has_prose(&self, prose: &Prose) -> bool {
        self.texts.contains_key(&folded(&prose.text))
    }
}

/// A note is there already if its words are, or if it tells nothing weightier of a change that is.
fn add_note(release: &mut Release, note: &Note, known: &Known) {
    let text = folded(&note.text);
    let cited = citations(note).find_map(|label| known.citations.get(&label).copied());
    let says_no_more = |twin: &usize| {
        let twin = &release.notes[*twin];
        (twin.action_required || !note.action_required)
            && note.cves.iter().all(|cve| known.cves.contains(cve))
            && note.prs.iter().all(|pr| twin.prs.is_empty() || known.citations.contains_key(pr.label.as_str()))
    };
    let twin = match known.texts.get(&text) {
        Some(None) => return,
        Some(twin) => *twin,
        None => cited.filter(says_no_more),
    };
    let is_pointer = note.word_count < LONGEST_POINTER && note.section.is_none() && cited.is_none();
    match twin.map(|twin| &mut release.notes[twin]) {
        // A forge's generated notes have the author, which a changelog seldom does.
        Some(twin) if twin.authors.is_empty() => twin.authors.clone_from(&note.authors),
        Some(_) => {}
        None if is_pointer && note.prs.is_empty() && words(&text).any(|word| word == "changelog") => {}
        None => release.notes.push(note.clone()),
    }
}

/// Such as `#12`, and the first seven digits of a hash.
fn citations(note: &Note) -> impl Iterator<Item = String> {
    let pulls = note.prs.iter().filter(|_| note.is_attributed).map(|pr| pr.label.to_string());
    let commits = note.references.iter().filter(|reference| reference.kind == ReferenceKind::Commit);
    pulls.chain(commits.map(|commit| commit.label.chars().take(7).collect()))
}

fn folded(text: &str) -> String {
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
