//! Condenses a name's events, which prereleases, final releases and backports all repeat.

use super::NameEvent;
use crate::link::{Catalog, Indexes, LinkedRelease};
use crate::model::{Stage, Version};

const STAGES: usize = Stage::Removed as usize + 1;

/// The indexes of the events at which something new happens, and the stage that they lead to.
pub fn condense(catalog: &Catalog, events: &[NameEvent]) -> (Indexes, Option<Stage>) {
    let package = |event: &NameEvent| catalog.releases[event.release].package;
    let (mut steps, mut first, mut ends) = (Indexes::new(), 0, None);
    for events in events.chunk_by(|a, b| package(a) == package(b)) {
        let (own_steps, life) = of_package(catalog, events);
        steps.extend(own_steps.into_iter().map(|step| first + step));
        first += events.len();
        // In a monorepo the latest step counts, so a name that has moved to another package lives on.
        let lateness = |(stage, release): (Stage, &LinkedRelease)| {
            (stage != Stage::Changed, release.date, stage != Stage::Removed, release.rank, stage)
        };
        ends = ends.max(life.state.map(lateness));
    }
    (steps, ends.map(|(.., stage)| stage))
}

/// Whether one of `notes` speaks of the name as a living one, in a later series than its last removal.
pub fn is_used_after(catalog: &Catalog, name: &str, events: &[NameEvent], notes: &[usize]) -> bool {
    let Some(removal) = events.iter().rfind(|event| event.stage == Stage::Removed) else { return false };
    let then = &catalog.releases[removal.release];
    notes.iter().any(|note| {
        let release = catalog.release_of(*note);
        let is_later = release.package == then.package
            && release.series != then.series
            && release.content.version > then.content.version;
        is_later && !looks_back(&catalog.note(*note).text, name)
    })
}

/// "Fix the error for the removed `--fast`" does not show that the flag is in use, where "replaced by `--fast`" does.
pub fn looks_back(text: &str, name: &str) -> bool {
    let (text, name) = (text.to_ascii_lowercase(), name.to_ascii_lowercase());
    let is_successor = ["replaced by", "replaced with", "in favor of", "in favour of"]
        .iter()
        .any(|words| text.contains(&format!("{words} {name}")));
    let signs = ["remov", "deprecat", "dropp", "replac", "no longer", "instead of", "former", "legacy"];
    !is_successor && signs.iter().any(|sign| text.contains(sign))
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
            (earlier.stage, earlier.is_return) == (event.stage, event.is_return)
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
    a.content.version.core() == b.content.version.core()
}

/// What 1.4.9 shares with 1.6.0 is not in 1.5.0, so the timeline must not have it before that.
fn is_backport(release: &LinkedRelease, repeat: &LinkedRelease) -> bool {
    let is_patch = release.content.version.core().len() > 2;
    is_patch && release.package == repeat.package && release.series != repeat.series && !release.leads_to(repeat)
}

/// What has happened to a name since it was last removed or brought back.
#[derive(Default)]
struct Life<'a> {
    /// With the release that brought it.
    state: Option<(Stage, &'a LinkedRelease)>,
    reached: [bool; STAGES],
    due: Option<&'a Version>,
    last_change: Option<usize>,
}

impl<'a> Life<'a> {
    /// Applies the event, and returns whether it says anything new.
    fn take(&mut self, catalog: &'a Catalog, event: &'a NameEvent) -> bool {
        let (stage, release) = (event.stage, &catalog.releases[event.release]);
        // A flag may leave one command and stay in another, which later notes then show.
        let lives_again = match self.state {
            Some((Stage::Removed, then)) => stage != Stage::Removed && !same_version(then, release),
            Some((Stage::Renamed, then)) => stage <= Stage::Stable && !same_version(then, release),
            _ => false,
        };
        let has_ended = self.state.is_some_and(|(state, _)| state > Stage::Changed);
        if lives_again || (event.is_return && (has_ended || stage != Stage::Added)) {
            *self = Self::default();
        }
        let change = event.note.map(|note| catalog.notes[note].change);
        let is_news = match stage {
            Stage::Added => self.state.is_none(),
            Stage::Alpha | Stage::Beta | Stage::Stable => {
                !self.reached[stage as usize..=Stage::Stable as usize].contains(&true)
            }
            Stage::Changed => std::mem::replace(&mut self.last_change, change) != change,
            // The removal has been put off, or another resource of an API version is to go.
            Stage::Deprecated if event.due.is_some() => event.due.as_ref() != self.due,
            _ => !self.reached[stage as usize],
        };
        if is_news {
            self.reached[stage as usize] = true;
            self.due = event.due.as_ref().or(self.due);
            let keeps_state = stage == Stage::Changed && self.state.is_some_and(|(state, _)| state != Stage::Changed);
            self.state = if keeps_state { self.state } else { Some((stage, release)) };
        }
        is_news
    }
}
