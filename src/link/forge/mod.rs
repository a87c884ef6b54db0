//! Adds to each note what the forge and git know of its pull requests.

use super::Catalog;

/// This needs the notes' pull requests, and comes before their terms.
pub fn enrich(_catalog: &mut Catalog) {}

impl Catalog {
    /// How to get authors, for a project whose notes have pull requests and name nobody.
    pub fn authors_hint(&self) -> Option<&'static str> {
        None
    }
}
