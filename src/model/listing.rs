//! A project's place on a site of several.

use std::path::PathBuf;

use super::{Diagnostic, Position};

/// What the site's config, or the command line, says of one of its projects.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    /// Its folder on the site.
    pub name: String,
    /// The way to its folder from the site's config, as the user wrote it.
    pub folder: PathBuf,
    /// Its `[[projects]]` line. `None` for a path on the command line.
    pub position: Option<Position>,
    /// The site's keys that hold where the project's own config says nothing.
    pub defaults: toml::Table,
    /// The keys that hold whatever its own config says.
    pub overrides: toml::Table,
}

impl Listing {
    /// Makes a message about the project clear among those of others.
    pub fn place(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        match &mut diagnostic.position {
            Some(position) => position.file = self.folder.join(&*position.file).to_string_lossy().into(),
            None => diagnostic.message = format!("{}: {}", self.name, diagnostic.message),
        }
        diagnostic
    }
}
