//! Removals that a note announces for a later version.

use super::Window;
use crate::link::Catalog;
use crate::link::names::NameEvent;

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
            for event in history.events.iter().rev() {
                let release = event.release;
                if event.is_return {
                    next_return = release;
                }
                let (Some(due), Some(stated)) = (&event.due, event.note) else { continue };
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
