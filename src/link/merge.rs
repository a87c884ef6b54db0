//! Joins the parts of a version that stands in several places.

use std::sync::Arc;

use crate::model::{Block, Diagnostic, Release, Status};

pub fn merge(parts: &[&Arc<Release>], warnings: &mut Vec<Diagnostic>) -> Arc<Release> {
    let [first, rest @ ..] = parts else { unreachable!("a chunk is never empty") };
    if rest.is_empty() {
        return Arc::clone(first);
    }
    let mut merged = Release::clone(first);
    for part in rest {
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
