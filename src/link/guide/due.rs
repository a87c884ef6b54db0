//! Removals that a note announces for a later version.

use super::Window;
use crate::link::Catalog;
use crate::link::names::NameEvent;

/// A new date is looked for among this many later events, which keeps the work linear.
const MOST_EVENTS: usize = 200;

/// "`--spool` will be removed in 2.0."
pub struct Announcement<'a> {
    pub note: usize,
    pub name: usize,
    /// Where the removal falls due.
    pub window: Window,
    pub event: &'a NameEvent,
}

impl Catalog {
    /// In the order of their notes. Each keeps its own date, since parts of one API often go at different times.
    pub fn announcements(&self) -> Vec<Announcement<'_>> {
        let mut announcements = Vec::new();
        for (name, history) in self.names.iter().enumerate() {
            let mut next_return = usize::MAX;
            for (index, event) in history.events.iter().enumerate().rev() {
                let release = event.release;
                if event.is_return {
                    next_return = release;
                }
                let (Some(due), Some(stated)) = (&event.due, event.note) else { continue };
                let is_put_off = |later: &NameEvent| {
                    let is_same_use = later.said.scopes.is_empty() || later.said.scopes == event.said.scopes;
                    later.release > release
                        && is_same_use
                        && later.due.as_ref().is_some_and(|later| later.core() > due.core())
                };
                if history.events[index..].iter().take(MOST_EVENTS).any(is_put_off) {
                    continue;
                }
                // "No longer deprecated" calls the removal off.
                let window = self
                    .window(&self.packages[self.releases[release].package], due)
                    .filter(|window| window.last < next_return);
                // A release may have two notes for one change, and the guide lists only the first.
                let mut of_change = self.change_of(stated).notes.iter().copied();
                let note = of_change.find(|note| self.notes[*note].release == release).unwrap_or(stated);
                announcements.extend(window.map(|window| Announcement { note, name, window, event }));
            }
        }
        announcements.sort_by_key(|announcement| announcement.note);
        announcements
    }
}
