//! Condenses a name's events, which prereleases, final releases and backports all repeat, and tells where they lead.

use super::NameEvent;
use super::spellings::Place;
use crate::link::{Catalog, Indexes, LinkedRelease};
use crate::model::{NameKind, Scope, ScopeKind, Stage, Version};

const STAGES: usize = Stage::Removed as usize + 1;

/// The indexes of the events at which something new happens, and the event that gives the name its state.
pub fn condense<'a>(catalog: &'a Catalog, events: &'a [NameEvent]) -> (Indexes, Option<&'a NameEvent>) {
    let release = |event: &NameEvent| &catalog.releases[event.release];
    let (mut steps, mut first, mut lasts) = (Indexes::new(), 0, Vec::new());
    for events in events.chunk_by(|a, b| release(a).package == release(b).package) {
        let (own_steps, life) = of_package(catalog, events);
        steps.extend(own_steps.into_iter().map(|step| first + step));
        first += events.len();
        lasts.extend(life.last);
    }
    // In a monorepo the latest step counts, so a name that has moved to another package lives on.
    let lateness = |event: &&NameEvent| {
        (
            event.stage != Stage::Changed,
            release(event).date,
            event.stage != Stage::Removed,
            release(event).rank,
            event.stage,
        )
    };
    (steps, lasts.into_iter().max_by_key(lateness))
}

/// Whether a name lives on after the event that ends it: in another place, or in the notes of a later series.
pub fn outlives(catalog: &Catalog, last: &NameEvent, kind: NameKind, places: &[Place]) -> bool {
    let then = &catalog.releases[last.release];
    let is_later_use = |place: &Place| {
        let release = &catalog.releases[place.release];
        let is_later = match release.package == then.package {
            true => release.series != then.series && release.content.version > then.content.version,
            false => release.rank > then.rank,
        };
        is_later && place.mention.is_in_use
    };
    // A gate shares its spelling with the type or the feature that stays.
    let may_be_shared = !matches!(kind, NameKind::Gate | NameKind::ApiVersion);
    matches!(last.stage, Stage::Removed | Stage::Renamed)
        && (last.said.is_partial || (may_be_shared && places.iter().any(is_later_use)))
}

/// Whether an end is not that of the whole name: it is of one use or has exceptions, another owner has the name
/// too, or the same release adds it.
pub fn is_disputed(catalog: &Catalog, last: &NameEvent, events: &[NameEvent]) -> bool {
    let says_whose = |scope: &&Scope| matches!(scope.kind, ScopeKind::Owner | ScopeKind::Command);
    let is_of_other_owner = |event: &NameEvent| {
        let mut owners = event.said.scopes.iter().filter(says_whose).peekable();
        owners.peek().is_some() && !owners.any(|owner| last.said.scopes.contains(owner))
    };
    let has_owner = last.said.scopes.iter().any(|scope| says_whose(&scope));
    let is_added_too = |event: &NameEvent| {
        event.stage == Stage::Added
            && last.stage != Stage::Deprecated
            && same_version(&catalog.releases[event.release], &catalog.releases[last.release])
    };
    let disagrees =
        |event: &NameEvent| is_added_too(event) || (has_owner && event.stage != last.stage && is_of_other_owner(event));
    let spares_a_part = last.said.is_partial || !last.said.exceptions.is_empty();
    last.stage > Stage::Changed && (spares_a_part || events.iter().any(disagrees))
}

fn of_package<'a>(catalog: &'a Catalog, events: &'a [NameEvent]) -> (Indexes, Life<'a>) {
    let release = |index: usize| &catalog.releases[events[index].release];
    let mut last_of_stage = [0; STAGES];
    events.iter().enumerate().for_each(|(index, event)| last_of_stage[event.stage as usize] = index);

    let (mut steps, mut life) = (Indexes::new(), Life::default());
    for (index, event) in events.iter().enumerate() {
        let is_same_version = |step: &&mut usize| same_version(release(**step), release(index));
        let is_same_event = |step: &&mut usize| {
            let earlier = &events[**step];
            (earlier.stage, earlier.is_return, earlier.said.is_partial)
                == (event.stage, event.is_return, event.said.is_partial)
        };
        if let Some(step) = steps.iter_mut().rev().take_while(is_same_version).find(is_same_event) {
            let is_better = |index: usize| (release(index).is_final(), events[index].due.is_some());
            *step = if is_better(index) > is_better(*step) { index } else { *step };
            continue;
        }
        let repeat = match event.stage {
            Stage::Changed => {
                event.note.and_then(|note| catalog.change_of(note).notes.last()).map(|note| catalog.release_of(*note))
            }
            stage => Some(release(last_of_stage[stage as usize])),
        };
        if !repeat.is_some_and(|repeat| is_backport(release(index), repeat)) && life.take(catalog, event) {
            steps.push(index);
        }
    }
    (steps, life)
}

/// A prerelease has the version of its final release.
fn same_version(a: &LinkedRelease, b: &LinkedRelease) -> bool {
    a.package == b.package && a.content.version.core() == b.content.version.core()
}

/// What 1.4.9 shares with 1.6.0 is not in 1.5.0, so the timeline must not have it before that.
fn is_backport(release: &LinkedRelease, repeat: &LinkedRelease) -> bool {
    let is_patch = release.content.version.core().len() > 2;
    is_patch && release.package == repeat.package && release.series != repeat.series && !release.leads_to(repeat)
}

/// What has happened to a name since it was last removed or brought back.
#[derive(Default)]
struct Life<'a> {
    /// The event that gives its state.
    last: Option<&'a NameEvent>,
    reached: [bool; STAGES],
    due: Option<&'a Version>,
    last_change: Option<usize>,
}

impl<'a> Life<'a> {
    /// Applies the event, and returns whether it says anything new.
    fn take(&mut self, catalog: &'a Catalog, event: &'a NameEvent) -> bool {
        let stage = event.stage;
        let whole = self.last.filter(|last| !last.said.is_partial);
        let lives_again = whole.is_some_and(|last| {
            let revives = match last.stage {
                Stage::Removed => stage != Stage::Removed,
                Stage::Renamed => stage <= Stage::Stable,
                _ => false,
            };
            revives && !same_version(&catalog.releases[last.release], &catalog.releases[event.release])
        });
        let has_ended = self.last.is_some_and(|last| last.stage > Stage::Changed);
        if lives_again || (event.is_return && (has_ended || stage != Stage::Added)) {
            *self = Self::default();
        }
        let change = event.note.map(|note| catalog.notes[note].change);
        let is_news = match stage {
            Stage::Added => self.last.is_none(),
            Stage::Alpha | Stage::Beta | Stage::Stable => {
                !self.reached[stage as usize..=Stage::Stable as usize].contains(&true)
            }
            Stage::Changed => std::mem::replace(&mut self.last_change, change) != change,
            // Another command or kind of object loses it.
            _ if event.said.is_partial => {
                self.last.is_none_or(|last| (last.stage, &last.said.scopes) != (stage, &event.said.scopes))
            }
            // The removal has been put off.
            Stage::Deprecated if event.due.is_some() => event.due.as_ref() != self.due,
            _ => !self.reached[stage as usize],
        };
        if is_news {
            self.reached[stage as usize] |= !event.said.is_partial;
            self.due = event.due.as_ref().or(self.due);
            let keeps_state = stage == Stage::Changed && self.last.is_some_and(|last| last.stage != Stage::Changed);
            self.last = if keeps_state { self.last } else { Some(event) };
        }
        is_news
    }
}
