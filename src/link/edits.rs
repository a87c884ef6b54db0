//! What an edit has reached, where it left all indexes as they were. `build --watch` renders only that again.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Catalog;
use crate::model::{Document, Release};

#[derive(Default)]
pub struct Edits {
    /// The releases whose notes or prose differ, if only in their lines. Ascending.
    pub releases: Vec<usize>,
    /// The changes of the notes that differ.
    pub changes: FxHashSet<usize>,
}

impl Catalog {
    /// `None` where more may differ than the texts of releases and of documentation pages.
    pub fn edits_since(&self, last: &Self) -> Option<Edits> {
        let (documents, earlier) = (&self.project.documents, &last.project.documents);
        // Only `relink` shares the indexes, and only while the settings, the releases and the facts of all notes stay.
        let is_comparable = Arc::ptr_eq(&self.notes, &last.notes)
            && documents.len() == earlier.len()
            && documents.iter().zip(earlier).all(|(new, old)| Arc::ptr_eq(new, old) || is_same_to_others(new, old));
        is_comparable.then_some(())?;
        let mut edits = Edits::default();
        for (index, (new, old)) in self.releases.iter().zip(&last.releases).enumerate() {
            if !Arc::ptr_eq(&new.content, &old.content) && new.content != old.content {
                edits.releases.push(index);
                let notes = new.notes.clone().filter(|note| self.note(*note) != last.note(*note));
                edits.changes.extend(notes.map(|note| self.notes[note].change));
            }
        }
        Some(edits)
    }
}

/// Whether any page that links to the file, or names its release, stays as it is.
fn is_same_to_others(new: &Document, old: &Document) -> bool {
    fn heading(release: &Arc<Release>) -> impl PartialEq {
        (&release.package, release.version.as_str(), &release.name)
    }
    (&new.path, &new.anchors, &new.announcement) == (&old.path, &old.anchors, &old.announcement)
        && new.releases.iter().map(heading).eq(old.releases.iter().map(heading))
}
