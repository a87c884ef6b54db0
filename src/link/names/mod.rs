//! The history of each name, from what all notes say of it.

mod lookup;
mod timeline;

use std::sync::Arc;

use compact_str::CompactString;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
pub(super) use timeline::looks_back;

use super::{Catalog, Indexes};
use crate::model::{Mention, NameKind, Stage, Statement, Version};

/// A name to which nothing happens has a page if this many changes mention it.
const CHANGES_FOR_PAGE: usize = 3;

#[derive(Debug)]
pub struct Name {
    /// As users write it.
    pub name: CompactString,
    pub kind: NameKind,
    /// One for each note that states it, in the order of their releases.
    pub events: Vec<NameEvent>,
    /// All that mention it, ascending.
    pub notes: Indexes,
    /// The version that it is to be removed in, by the last note that says so.
    pub due: Option<Version>,
    pub has_page: bool,
    /// Notes of a later series use it although it was removed, so it has only left one command or function.
    pub outlives_removal: bool,
    /// The indexes of the events that make its timeline.
    steps: Indexes,
    state: Option<Stage>,
}

#[derive(Debug)]
pub struct NameEvent {
    pub release: usize,
    /// `None` where the release's prose says it.
    pub note: Option<usize>,
    pub stage: Stage,
    /// The version that this note says it is to be removed in.
    pub due: Option<Version>,
    /// It takes back a removal, a deprecation or a promotion.
    pub is_return: bool,
    pub said: Arc<Statement>,
}

impl Name {
    /// Where it stands at the end of its timeline. A change leaves a beta or deprecated name so.
    /// One that outlives its removal has no state.
    pub fn state(&self) -> Option<Stage> {
        self.state
    }

    /// Its events without the repeats of prereleases, backports and later notes: by package, oldest first.
    pub fn timeline(&self) -> impl Iterator<Item = &NameEvent> {
        self.steps.iter().map(|step| &self.events[*step])
    }
}

/// Where one name stands: each note, with the mention's place in that note's list.
type Places = SmallVec<[(usize, usize); 2]>;

/// The places of each name that some note is certain of, in the order of their spelling.
pub fn find(catalog: &Catalog) -> Vec<Places> {
    let mut by_spelling: FxHashMap<&str, (bool, Places)> = FxHashMap::default();
    for (index, note) in catalog.read_notes().enumerate() {
        for (place, mention) in note.names.iter().enumerate() {
            let (is_certain, places) = by_spelling.entry(&mention.name).or_default();
            *is_certain |= mention.is_certain;
            places.push((index, place));
        }
    }
    let mut certain: Vec<_> = by_spelling.into_iter().filter(|(_, (is_certain, _))| *is_certain).collect();
    certain.sort_unstable_by_key(|(name, _)| *name);
    certain.into_iter().map(|(_, (_, places))| places).collect()
}

/// This needs the notes' changes.
pub fn index(catalog: &Catalog, found: &[Places]) -> Vec<Name> {
    found.par_iter().map(|places| gather(catalog, places)).collect()
}

fn gather(catalog: &Catalog, places: &Places) -> Name {
    let mentions: SmallVec<[(usize, &Mention); 8]> =
        places.iter().map(|&(note, place)| (note, &catalog.note(note).names[place])).collect();
    let name = mentions[0].1.name.clone();
    let mut notes: Indexes = mentions.iter().map(|(note, _)| *note).collect();
    notes.dedup();
    let event = |(note, mention): &(usize, &Mention)| {
        let event = mention.event.as_ref()?;
        Some(NameEvent {
            release: catalog.notes[*note].release,
            note: Some(*note),
            said: event.said.clone(),
            stage: event.stage,
            due: event.due.as_deref().cloned(),
            is_return: event.is_return,
        })
    };
    let mut events: Vec<NameEvent> = mentions.iter().filter_map(event).collect();
    events.sort_by_key(|event| (event.release, event.is_return, event.stage));

    let (steps, state) = timeline::condense(catalog, &events);
    let kind = mentions.iter().map(|(_, mention)| mention.kind).min().unwrap_or(NameKind::Other);
    // A gate shares its spelling with the type or the feature that stays.
    let may_be_shared = matches!(kind, NameKind::Flag | NameKind::Function | NameKind::Other);
    let outlives_removal =
        state == Some(Stage::Removed) && may_be_shared && timeline::is_used_after(catalog, &name, &events, &notes);
    let since_return = events.iter().rev().take_while(|event| !event.is_return && !outlives_removal);
    // A page for `name` or `Job` would only list notes that have nothing in common.
    let is_one_word = name.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    let changes = || super::sorted_set(notes.iter().map(|note| catalog.notes[*note].change)).len();
    Name {
        kind,
        due: since_return.filter_map(|event| event.due.as_ref()).next().cloned(),
        has_page: !events.is_empty() || (!is_one_word && changes() >= CHANGES_FOR_PAGE),
        state: state.filter(|_| !outlives_removal),
        outlives_removal,
        name,
        events,
        notes,
        steps,
    }
}
