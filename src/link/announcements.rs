//! Puts an announcement at the top of the release that a changelog has.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Catalog;
use crate::model::{Announcement, Block, Note, Project, Release, Role, Section};

/// Where another file has a release's notes, its announcement is prose that introduces them. On its own it is the only
/// record of the changes, and stays as it was read.
pub fn introduce(project: &Project, parts: &mut [Arc<Release>]) {
    for document in &project.documents {
        let (Some(announcement), [own]) = (&document.announcement, &document.releases[..]) else { continue };
        let is_other = |part: &&Arc<Release>| {
            part.version == own.version && part.package == own.package && part.source.file != own.source.file
        };
        let others: Vec<&Note> = parts.iter().filter(is_other).flat_map(|part| &part.notes).collect();
        if others.is_empty() {
            continue;
        }
        // A step that needs action, and a pull request or a CVE that no other file has, must not get lost in prose.
        let cited: FxHashSet<&str> = others.iter().flat_map(|note| citations(note)).collect();
        let is_needed = |note: &&Note| {
            let is_listed = others.iter().any(|other| other.action_required && other.wording == note.wording);
            (note.action_required && !is_listed) || citations(note).any(|label| !cited.contains(label))
        };
        let mut notes: Vec<Note> = own.notes.iter().filter(is_needed).cloned().collect();
        notes.sort_by_key(|note| !note.action_required);
        let urgent = notes.partition_point(|note| note.action_required);
        let lists = [(Role::Action, 0..urgent), (Role::Plain, urgent..notes.len())].into_iter();
        let lists = lists.filter(|(_, notes)| !notes.is_empty()).map(|(role, notes)| Section {
            role,
            blocks: vec![Block::Notes { parent: None, notes }],
            ..Section::default()
        });
        let sections = announcement.story.iter().cloned().chain(lists).collect();
        // A post may be written days before or after the release.
        let date = parts.iter().filter(is_other).find_map(|part| part.date).or(own.date);
        if let Some(part) = parts.iter_mut().find(|part| part.source == own.source) {
            *part = Arc::new(Release { sections, notes, date, is_introduction: true, ..Release::clone(part) });
        }
    }
}

fn citations(note: &Note) -> impl Iterator<Item = &str> {
    note.prs.iter().map(|pr| pr.label.as_str()).chain(note.cves())
}

impl Catalog {
    /// For each release that has an announcement, the index of its document.
    pub fn announced(&self) -> FxHashMap<usize, usize> {
        let documents = self.project.documents.iter().enumerate();
        let announcing = documents.filter(|(_, document)| document.announcement.is_some());
        let release = |own: &Release| self.find_release(own.package.as_deref(), &own.version);
        announcing.filter_map(|(index, document)| Some((release(&document.releases[0])?, index))).collect()
    }

    pub fn announcement_in(&self, document: usize) -> Option<&Announcement> {
        self.project.documents[document].announcement.as_ref()
    }
}
