//! Tells a preview whether a load changed anything.

use super::Loader;
use crate::model::{Project, stable_hash};

impl Loader {
    /// Changes whenever the site that was just loaded as `project` would.
    pub fn fingerprint(&self, project: &Project) -> u64 {
        let parsed = project.documents.iter().filter_map(|document| self.cache.files.get(&*document.path));
        let documents: Vec<_> = parsed.map(|parsed| (&parsed.found, parsed.hash)).collect();
        let theme: Vec<_> = project.theme.iter().map(|(path, file)| (path, stable_hash(&file.bytes))).collect();
        let copies = project.statics.iter().chain(&project.attachments);
        let copies: Vec<_> = copies
            .map(|(path, real)| (path, real.metadata().map(|file| (file.len(), file.modified().ok())).ok()))
            .collect();
        let files = (documents, self.pending_hash, theme, copies, &project.missing);
        let facts =
            (&project.config.text, &project.git, project.forge.stamp, &project.manifest, &project.published_names);
        stable_hash(format!("{files:?}{facts:?}{:?}", project.warnings))
    }
}
