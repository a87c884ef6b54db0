//! Joins the parts of a version that stands in several places.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Catalog;
use super::forge::{add_imported, releases_of};
use crate::model::{Block, Diagnostic, OwnRelease, Project, Release, Status};

pub fn merge(project: &Project, parts: &[&Arc<Release>], warnings: &mut Vec<Diagnostic>) -> Arc<Release> {
    if let [only] = parts {
        return Arc::clone(only);
    }
    let mut parts = parts.to_vec();
    parts.sort_by_key(|part| part.is_imported);
    warnings.extend(repeats(project, &parts));
    let mut merged = Release::clone(parts[0]);
    for part in &parts[1..] {
        if part.is_imported {
            add_imported(&mut merged, part);
            continue;
        }
        if merged.is_introduction {
            (merged.version, merged.status, merged.source) = (part.version.clone(), part.status, part.source.clone());
        }
        if part.status == Status::Yanked
            || merged.status == Status::Unreleased
            || (project.states_status(part) && merged.status != Status::Yanked)
        {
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

/// A release may stand once in a changelog and once in a file of its own. Changes that are unreleased may stand once in
/// each file, and an introduction with no date anywhere.
fn repeats(project: &Project, parts: &[&Arc<Release>]) -> Vec<Diagnostic> {
    let (mut firsts, mut warnings) = (BTreeMap::new(), Vec::new());
    for part in parts.iter().filter(|part| !part.is_imported && (!part.is_introduction || part.date.is_some())) {
        let is_numbered = part.version.precision() > 0;
        let place =
            (project.own_file_of(part).is_some(), part.is_introduction, (!is_numbered).then_some(&part.source.file));
        let first = *firsts.entry(place).or_insert(part);
        if !Arc::ptr_eq(first, part) {
            let (subject, hint) = if is_numbered {
                (
                    format!("version {}", part.version),
                    "correct the version if it is a typo; until then the two are one release",
                )
            } else {
                (
                    "\"Unreleased\"".to_owned(),
                    "give it its version if it was released; until then its notes count as unreleased",
                )
            };
            warnings.push(
                Diagnostic::new(format!("{subject} also stands at {}", first.source), hint).at(part.source.clone()),
            );
        }
    }
    warnings
}

impl Project {
    /// What a release's file says of it, if the file is about that release and is no changelog of many.
    pub fn own_file_of(&self, release: &Release) -> Option<OwnRelease> {
        let index = self.documents.binary_search_by_key(&&release.source.file, |document| &document.path).ok()?;
        self.documents[index].own_release.filter(|own| own.line == release.source.line)
    }

    pub fn states_status(&self, release: &Release) -> bool {
        self.own_file_of(release).is_some_and(|own| own.states_status)
    }
}

impl Catalog {
    /// The parts that a release was joined from, in their order.
    pub fn parts_of(&self, release: usize) -> Vec<Arc<Release>> {
        let whole = &self.releases[release].content;
        let mut parts = releases_of(&self.project, &self.title);
        parts.retain(|part| part.package == whole.package && part.version.as_written() == whole.version.as_written());
        parts.sort_by_key(|part| !part.is_introduction);
        parts
    }
}
