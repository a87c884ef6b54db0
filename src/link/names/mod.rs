//! The history of each name, from what all notes say of it.

use compact_str::CompactString;

use super::{Catalog, Indexes};
use crate::model::{NameKind, Stage, Version};

pub struct Name {
    /// As users write it.
    pub name: CompactString,
    pub kind: NameKind,
    /// In the order of their releases.
    pub events: Vec<NameEvent>,
    /// All that mention it, ascending.
    pub notes: Vec<usize>,
    /// The version that it is to be removed in, by the last note that says so.
    pub due: Option<Version>,
    pub has_page: bool,
}

pub struct NameEvent {
    pub note: usize,
    pub stage: Stage,
    /// The version that this note says it is to be removed in.
    pub due: Option<Version>,
}

impl Name {
    /// Where it stands after its last event.
    pub fn state(&self) -> Option<Stage> {
        self.events.last().map(|event| event.stage)
    }
}

/// All names, and those of each note. This needs the notes' changes.
pub fn index(catalog: &Catalog) -> (Vec<Name>, Vec<Indexes>) {
    (Vec::new(), vec![Indexes::new(); catalog.notes.len()])
}
