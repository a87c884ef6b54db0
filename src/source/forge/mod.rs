//! Reads what the user saved from a forge, and asks git who made each commit.

mod history;
pub mod json;
mod log;
mod mailmap;
mod pulls;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use pulls::read as read_pulls;

use super::git::Checkout;
use super::text::{decode, read_bytes};
use crate::model::{Config, Diagnostic, ForgeFacts, History, Result, stable_hash};

/// Saves a preview from reading it all again at each edit.
#[derive(Default)]
pub struct ForgeCache {
    facts: Arc<ForgeFacts>,
    pulls_stamp: u64,
    history_stamp: Option<u64>,
}

impl ForgeCache {
    /// Adds to `folders` those that a watcher must follow.
    pub fn read(&mut self, root: &Path, config: &Config, folders: &mut Vec<PathBuf>) -> Result<Arc<ForgeFacts>> {
        let mut files = Vec::new();
        for name in &config.pull_requests {
            let path = root.join(name);
            folders.extend(path.parent().filter(|folder| folder.is_dir()).map(Path::to_owned));
            let at_key = |error: Diagnostic| error.at(config.position_of_key("pull_requests"));
            files.push((name, read_bytes(&path).map_err(at_key)?));
        }
        let hashes: Vec<u64> = files.iter().map(|(_, bytes)| stable_hash(bytes)).collect();
        let pulls_stamp = stable_hash(format!("{hashes:?} {:?}", config.labels));
        let pulls = if pulls_stamp == self.pulls_stamp {
            self.facts.pulls.clone()
        } else {
            let mut pulls = FxHashMap::default();
            for (name, bytes) in files {
                read_pulls(&decode(bytes, name)?, name, &config.labels, &mut pulls)?;
            }
            Arc::new(pulls)
        };

        let checkout = config.git_authors.then(|| Checkout::around(root)).flatten();
        folders.extend(checkout.iter().map(|checkout| checkout.top.clone()));
        let history_stamp = checkout.as_ref().map(log::stamp);
        let history = match checkout {
            None => Arc::default(),
            Some(_) if history_stamp == self.history_stamp => self.facts.history.clone(),
            Some(checkout) => Arc::new(read_history(&checkout)),
        };
        let stamp = pulls_stamp ^ history_stamp.unwrap_or_default();
        *self = Self { facts: Arc::new(ForgeFacts { stamp, pulls, history }), pulls_stamp, history_stamp };
        Ok(self.facts.clone())
    }
}

fn read_history(Checkout { top, store, .. }: &Checkout) -> History {
    let mailmap = std::fs::read(top.join(".mailmap")).unwrap_or_default();
    let (log, mailmap) = (log::read(top), String::from_utf8_lossy(&mailmap));
    let history = history::of(&log::commits(&log), &mailmap::Mailmap::parse(&mailmap));
    History { is_shallow: store.join("shallow").exists(), ..history }
}
