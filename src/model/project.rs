//! Everything that was read, before any of it is linked.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::{Config, Date, Diagnostic, Document, ForgeFacts, Repo};

#[derive(Default)]
pub struct Project {
    pub folder_name: String,
    pub config: Config,
    /// In the order of their paths.
    pub documents: Vec<Arc<Document>>,
    pub git: Arc<Git>,
    pub forge: Arc<ForgeFacts>,
    pub manifest: Manifest,
    /// For each package that has a manifest, the name that it is published under.
    pub published_names: BTreeMap<String, String>,
    /// Warnings about the project as a whole. Each document has its own.
    pub warnings: Vec<Diagnostic>,
    /// What a build tells the user, though nothing may be wrong.
    pub notices: Vec<String>,
    pub theme: ThemeFiles,
    /// The files of `static/`, by their path on the site.
    pub statics: BTreeMap<String, PathBuf>,
    /// The files that pages use and that may be published, by their path in the project.
    pub attachments: BTreeMap<String, PathBuf>,
    /// The paths within the project that pages link to, but where nothing is.
    pub missing: BTreeSet<String>,
}

impl Project {
    pub fn release_count(&self) -> usize {
        self.documents.iter().map(|document| document.releases.len()).sum()
    }
}

#[derive(Debug, Default)]
pub struct Git {
    pub origin: Option<Repo>,
    pub tags: Vec<(String, Date)>,
    /// The path from the repository's top to the project's folder: empty, or such as `docs/`.
    pub prefix: String,
    /// Why tags may be missing.
    pub problem: Option<Diagnostic>,
}

/// What a package manifest says of its project.
#[derive(Debug, Default)]
pub struct Manifest {
    pub name: Option<String>,
    pub repo: Option<Repo>,
}

/// A theme's files by their path in its folder, with those of the default theme where it has none.
pub type ThemeFiles = BTreeMap<String, ThemeFile>;

pub struct ThemeFile {
    pub bytes: Cow<'static, [u8]>,
    /// Its path on disk. `None` for a bundled file.
    pub origin: Option<PathBuf>,
}
