//! Joins the parts of a version that stands in several places.

use std::sync::Arc;

use super::Catalog;
use super::forge::{add_imported, releases_of};
use crate::model::{Block, Diagnostic, Release, Status};

pub fn merge(parts: &[&Arc<Release>], warnings: &mut Vec<Diagnostic>) -> Arc<Release> {
    if let [only] = parts {
        return Arc::clone(only);
    }
    let mut parts = parts.to_vec();
    parts.sort_by_key(|part| part.is_imported);
    let mut merged = Release::clone(parts[0]);
    for part in &parts[1..] {
        if part.is_imported {
            add_imported(&mut merged, part);
            continue;
        }
        if merged.is_introduction {
            (merged.version, merged.status, merged.source) = (part.version.clone(), part.status, part.source.clone());
        } else if part.version.precision() > 0 {
            let message = format!("version {} also stands at {}", part.version, merged.source);
            warnings.push(
                Diagnostic::new(message, "correct the version if it is a typo; until then the two are one release")
                    .at(part.source.clone()),
            );
        }
        if part.status == Status::Yanked || merged.status == Status::Unreleased {
            merged.status = part.status;
        }
        merged.is_introduction &= part.is_introduction;
        merged.date = merged.date.or(part.date);
        merged.name = merged.name.or_else(|| part.name.clone());
        merged.follows.extend_from_slice(&part.follows);
        let mut sections = part.sections.clone();
        for block in sections.iter_mut().flat_map(|section| &mut section.blocks) {
            if let Block::Notes { notes, .. } = block {
                *notes = notes.start + merged.notes.len()..notes.end + merged.notes.len();
            }
        }
        merged.sections.extend(sections);
        merged.notes.extend_from_slice(&part.notes);
    }
    merged.settle_anchors();
    Arc::new(merged)
}

impl Catalog {
    /// The parts that a release was joined from, in their order.
    pub fn parts_of(&self, release: usize) -> Vec<Arc<Release>> {
        let whole = &self.releases[release].content;
        let mut parts = releases_of(&self.project, &self.title);
        parts.retain(|part| part.package == whole.package && part.version == whole.version);
        parts.sort_by_key(|part| !part.is_introduction);
        parts
    }
}
