//! Condenses a name's events, which prereleases, final releases and backports all repeat.

use super::NameEvent;
use crate::link::{Catalog, Indexes};
use crate::model::Stage;

/// The indexes of the events at which something new happens: each stage's first release, and each change.
pub fn condense(catalog: &Catalog, events: &[NameEvent]) -> Indexes {
    let package = |event: &NameEvent| catalog.release_of(event.note).package;
    let (mut steps, mut first) = (Indexes::new(), 0);
    for events in events.chunk_by(|a, b| package(a) == package(b)) {
        steps.extend(of_package(catalog, events).into_iter().map(|step| first + step));
        first += events.len();
    }
    steps
}

fn of_package(catalog: &Catalog, events: &[NameEvent]) -> Indexes {
    let release = |index: usize| catalog.release_of(events[index].note);
    let mut last_of_stage = [0; Stage::Removed as usize + 1];
    events.iter().enumerate().for_each(|(index, event)| last_of_stage[event.stage as usize] = index);

    let mut steps = Indexes::new();
    // The furthest stage of the name's present life, and where the steps of that life and of this version begin.
    let (mut reached, mut life, mut version) = (None, 0, 0);
    for (index, event) in events.iter().enumerate() {
        if steps
            .last()
            .is_some_and(|last| release(*last).content.version.core() != release(index).content.version.core())
        {
            version = steps.len();
        }
        if let Some(step) = steps[version..]
            .iter_mut()
            .find(|step| events[**step].stage == event.stage && events[**step].is_return == event.is_return)
        {
            if release(index).is_final() && !release(*step).is_final() {
                *step = index;
            }
            continue;
        }
        // A backport to an older series would put the event before that of releases which lack it.
        let latest = match event.stage {
            Stage::Changed => {
                catalog.change_of(event.note).notes.last().map_or(release(index), |note| catalog.release_of(*note))
            }
            stage => release(last_of_stage[stage as usize]),
        };
        let is_patch = release(index).content.version.core().len() > 2;
        if is_patch
            && latest.package == release(index).package
            && latest.series != release(index).series
            && !release(index).leads_to(latest)
        {
            continue;
        }
        let comes_back = event.is_return
            || (event.stage <= Stage::Stable && matches!(reached, Some(Stage::Removed | Stage::Renamed)));
        if comes_back {
            (reached, life) = (None, steps.len());
        }
        let is_new = match event.stage {
            Stage::Changed => steps
                .last()
                .is_none_or(|last| catalog.notes[events[*last].note].change != catalog.notes[event.note].change),
            Stage::Added => reached.is_none(),
            stage => {
                let is_behind = |step: &usize| (stage..=stage.max(Stage::Stable)).contains(&events[*step].stage);
                !steps[life..].iter().any(is_behind)
            }
        };
        if is_new {
            steps.push(index);
            reached = Some(event.stage).filter(|stage| *stage != Stage::Changed).or(reached);
        }
    }
    steps
}

/// The stage of the last step. In a monorepo that is the latest in time, so a name that moved to another package lives.
pub fn state(catalog: &Catalog, events: &[NameEvent], steps: &[usize]) -> Option<Stage> {
    let lateness = |(place, step): &(usize, &usize)| {
        let (event, release) = (&events[**step], catalog.release_of(events[**step].note));
        let is_last_of_package = steps[place + 1..].iter().all(|next| {
            events[*next].stage == Stage::Changed || catalog.release_of(events[*next].note).package != release.package
        });
        (event.stage != Stage::Changed, is_last_of_package, release.date, event.stage != Stage::Removed, release.rank)
    };
    steps.iter().enumerate().max_by_key(lateness).map(|(_, step)| events[*step].stage)
}
