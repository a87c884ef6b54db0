//! Tells a preview whether a load changed anything.

use super::Loader;
use crate::model::{Project, stable_hash};

impl Loader {
    /// Changes whenever the site that was just loaded as `project` would.
    pub fn fingerprint(&self, project: &Project) -> u64 {
        let parsed = project.documents.iter().filter_map(|document| self.cache.files.get(&*document.path));
        let documents: Vec<_> = parsed.map(|parsed| (&parsed.found, parsed.hash)).collect();
        let theme: Vec<_> = project.theme.iter().map(|(path, file)| (path, stable_hash(&file.bytes))).collect();
        stable_hash(format!("{:?}", (documents, self.pending_hash, theme, project.surroundings(), &project.warnings)))
    }
}

impl Project {
    /// A hash of all that a site is made from, but for its documents and its theme.
    pub fn surroundings(&self) -> u64 {
        let copies = self.statics.iter().chain(&self.attachments);
        let copies: Vec<_> = copies
            .map(|(path, real)| (path, real.metadata().map(|file| (file.len(), file.modified().ok())).ok()))
            .collect();
        let facts = (&self.config.text, &self.git, self.forge.stamp, &self.manifest, &self.published_names);
        stable_hash(format!("{copies:?}{:?}{facts:?}", self.missing))
    }
}
