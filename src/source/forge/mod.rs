//! Reads what the user saved from a forge, and asks git who made each commit.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::model::{Config, ForgeFacts, Result};

/// Saves a preview from reading it all again at each edit.
#[derive(Default)]
pub struct ForgeCache {}

impl ForgeCache {
    /// Adds to `folders` those that a watcher must follow.
    pub fn read(&mut self, _root: &Path, _config: &Config, _folders: &mut Vec<PathBuf>) -> Result<Arc<ForgeFacts>> {
        Ok(Arc::default())
    }
}
