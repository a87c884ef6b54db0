//! The history of each name, from what all notes and all prose say of it.

mod blanket;
mod lookup;
mod programs;
mod spellings;
mod timeline;

use std::sync::Arc;

use compact_str::CompactString;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::blanket::Blankets;
use self::programs::Programs;
use self::spellings::{Place, Spellings};
use super::{Catalog, Indexes, sorted_set};
use crate::model::{NameKind, Stage, Statement, Version};

/// A name to which nothing happens has a page if this many changes mention it.
const CHANGES_FOR_PAGE: usize = 3;

#[derive(Debug, PartialEq)]
pub struct Name {
    /// As users write it.
    pub name: CompactString,
    /// The shorter ways in which notes write it: `join` for `urls.join`.
    pub short_names: Vec<CompactString>,
    pub kind: NameKind,
    /// One for each note that states it, in the order of their releases.
    pub events: Vec<NameEvent>,
    /// All that mention it, ascending.
    pub notes: Indexes,
    /// The version that it is to be removed in, by the last note that says so.
    pub due: Option<Version>,
    pub has_page: bool,
    /// It was removed or renamed, but only in one place, or notes of a later series use it.
    pub outlives_removal: bool,
    /// The indexes of the events that make its timeline.
    steps: Indexes,
    state: Option<Stage>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NameEvent {
    pub release: usize,
    /// `None` where the release's prose says it.
    pub note: Option<usize>,
    /// The name as it is written there.
    pub spelling: CompactString,
    pub stage: Stage,
    /// The version that this note says it is to be removed in.
    pub due: Option<Version>,
    /// It takes back a removal, a deprecation or a promotion.
    pub is_return: bool,
    pub said: Arc<Statement>,
    /// The later release that removes or renames its successor.
    pub successor_ends: Option<usize>,
}

impl Name {
    /// Where it stands at the end of its timeline. A change leaves a beta or deprecated name so.
    /// It has none where the notes disagree, or tell of one of its uses only.
    pub fn state(&self) -> Option<Stage> {
        self.state
    }

    /// Its events without the repeats of prereleases, backports and later notes: by package, oldest first.
    pub fn timeline(&self) -> impl DoubleEndedIterator<Item = &NameEvent> {
        self.steps.iter().map(|step| &self.events[*step])
    }

    /// The events that remove or rename it, if only in one place.
    pub fn ends(&self) -> impl Iterator<Item = &NameEvent> {
        self.events.iter().filter(|event| matches!(event.stage, Stage::Removed | Stage::Renamed))
    }

    /// What to use instead, if it is deprecated or gone and that is not gone too.
    pub fn successor(&self) -> Option<&str> {
        let ends = self.events.iter().rev().take_while(|event| !event.is_return);
        let mut living = ends.filter(|event| self.state > Some(Stage::Changed) && event.successor_ends.is_none());
        living.find_map(|event| event.said.successor.as_deref())
    }
}

/// In the order of their spelling. This needs the notes' changes.
pub fn index(catalog: &Catalog) -> Vec<Name> {
    let spellings = Spellings::of(catalog);
    let (programs, blankets) = (Programs::of(catalog, &spellings), Blankets::of(catalog));
    let mut names: Vec<Name> =
        spellings.into_names().par_iter().filter_map(|places| gather(catalog, places, &programs, &blankets)).collect();
    mark_ended_successors(catalog, &mut names);
    names
}

fn mark_ended_successors(catalog: &Catalog, names: &mut [Name]) {
    let mut ends: FxHashMap<CompactString, Vec<usize>> = FxHashMap::default();
    for name in names.iter().filter(|name| !name.outlives_removal) {
        for end in name.ends().filter(|end| !end.said.is_partial) {
            for spelling in name.short_names.iter().chain([&name.name]) {
                ends.entry(spelling.clone()).or_default().push(end.release);
            }
        }
    }
    for event in names.iter_mut().flat_map(|name| &mut name.events) {
        let Some(ends) = event.said.successor.as_ref().and_then(|successor| ends.get(successor)) else { continue };
        let next = ends.get(ends.partition_point(|end| *end <= event.release)).copied();
        event.successor_ends =
            next.filter(|end| catalog.releases[*end].package == catalog.releases[event.release].package);
    }
}

fn gather(catalog: &Catalog, places: &[Place], programs: &Programs, blankets: &Blankets) -> Option<Name> {
    let event = |place: &Place| {
        let event = place.mention.event.as_ref()?;
        Some(NameEvent {
            release: place.release,
            note: place.note,
            spelling: place.mention.name.clone(),
            stage: event.stage,
            due: event.due.as_deref().cloned(),
            is_return: event.is_return,
            said: programs.settle_scopes(&event.said),
            successor_ends: None,
        })
    };
    let in_order = |event: &NameEvent| (event.release, event.is_return, event.stage, event.note.is_none());
    let mut events: Vec<NameEvent> = places.iter().filter_map(event).collect();
    let kind = places.iter().map(|place| place.mention.kind).min()?;
    let mut short_names: Vec<CompactString> = places.iter().map(|place| place.mention.name.clone()).collect();
    short_names.dedup();
    short_names.sort_by_key(|name| name.len());
    let name = short_names.pop()?;
    // `v1beta1` is a name only together with whose it is.
    let is_bare_version = kind == NameKind::ApiVersion && !name.contains('/');
    events.retain(|event| !is_bare_version || (event.stage > Stage::Changed && !event.said.scopes.is_empty()));
    if is_bare_version && events.is_empty() {
        return None;
    }
    events.sort_by_key(in_order);
    events.extend(blankets.removals(catalog, &events));
    events.sort_by_key(in_order);

    let notes =
        sorted_set(places.iter().map(|place| place.note).chain(events.iter().map(|event| event.note)).flatten());
    let (steps, last) = timeline::condense(catalog, &events);
    let outlives_removal = last.is_some_and(|last| timeline::outlives(catalog, last, kind, places));
    let is_disputed =
        outlives_removal || is_bare_version || last.is_some_and(|last| timeline::is_disputed(catalog, last, &events));
    let state = last.map(|last| last.stage).filter(|_| !is_disputed);
    let since_return = events.iter().rev().take_while(|event| !event.is_return && !outlives_removal);
    // A page for `name` or `Job` would only list notes that have nothing in common.
    let is_one_word = name.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    let changes = || sorted_set(notes.iter().map(|note| catalog.notes[*note].change)).len();
    Some(Name {
        due: since_return.filter_map(|event| event.due.as_ref()).next().cloned(),
        has_page: !(is_bare_version && name.contains('*'))
            && (!events.is_empty() || (!is_one_word && changes() >= CHANGES_FOR_PAGE)),
        state,
        outlives_removal,
        kind,
        name,
        short_names,
        events,
        notes,
        steps,
    })
}
