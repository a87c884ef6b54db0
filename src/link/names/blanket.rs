//! Ties "Remove previously deprecated code" to the names that it covers.

use std::sync::Arc;

use super::NameEvent;
use crate::link::Catalog;
use crate::model::{BlanketRemoval, Stage, Statement};

/// Each with its release and its note, in the order of the releases.
pub struct Blankets<'a>(Vec<(usize, Option<usize>, &'a BlanketRemoval)>);

impl<'a> Blankets<'a> {
    pub fn of(catalog: &'a Catalog) -> Self {
        let releases = catalog.releases.iter().enumerate();
        let all =
            releases.flat_map(|(release, linked)| linked.conclusions().map(move |(note, it)| (release, note, it)));
        Self(all.filter_map(|(release, note, it)| Some((release, note, it.removes_deprecated.as_deref()?))).collect())
    }

    /// The removals that follow from one name's deprecations. `events` are in the order of their releases.
    pub fn removals(&self, catalog: &Catalog, events: &[NameEvent]) -> Vec<NameEvent> {
        let mut removals = Vec::new();
        if self.0.is_empty() {
            return removals;
        }
        let version = |release: usize| &catalog.releases[release].content.version;
        for (index, deprecation) in events.iter().enumerate().filter(|(_, event)| event.stage == Stage::Deprecated) {
            let then = &catalog.releases[deprecation.release];
            let covers = |(release, _, blanket): &&(usize, Option<usize>, &BlanketRemoval)| {
                catalog.releases[*release].series != then.series
                    && deprecation.due.as_ref().is_none_or(|due| due.core() <= version(*release).core())
                    && blanket.deprecated_by.as_ref().is_none_or(|by| then.content.version.series() <= by.series())
            };
            let later = self.0[self.0.partition_point(|(release, ..)| *release <= deprecation.release)..].iter();
            let mut covering = later
                .take_while(|(release, ..)| catalog.releases[*release].package == then.package)
                .filter(covers)
                .peekable();
            let Some(&&(first, ..)) = covering.peek() else { continue };
            // A later word on the name counts instead: its removal, a new date, or its return.
            let is_settled = |event: &NameEvent| {
                let is_same_use = event.said.scopes.is_empty() || event.said.scopes == deprecation.said.scopes;
                event.is_return
                    || (is_same_use
                        && event.stage > Stage::Changed
                        && (event.release > deprecation.release || event.due.is_some()))
            };
            let until = |event: &&NameEvent| version(event.release).core() <= version(first).core();
            if events[index + 1..].iter().take_while(until).any(is_settled) {
                continue;
            }
            // A prerelease and its final release may both say it.
            for (release, note, blanket) in
                covering.take_while(|(release, ..)| version(*release).core() == version(first).core())
            {
                let Statement { evidence, sentence, .. } = Statement::clone(&blanket.said);
                removals.push(NameEvent {
                    release: *release,
                    note: *note,
                    stage: Stage::Removed,
                    due: None,
                    said: Arc::new(Statement { evidence, sentence, ..Statement::clone(&deprecation.said) }),
                    ..deprecation.clone()
                });
            }
        }
        removals
    }
}
