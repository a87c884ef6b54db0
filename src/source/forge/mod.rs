//! Reads what the user saved from a forge, and asks git who made each commit.

mod history;
pub mod json;
mod log;
mod mailmap;
mod pulls;

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use pulls::read as read_pulls;

use super::git::Checkout;
use super::reads::Reads;
use super::text::decode;
use crate::model::{Config, Diagnostic, ForgeFacts, History, Result, stable_hash};

/// Saves a preview from reading it all again at each edit.
#[derive(Default)]
pub struct ForgeCache {
    facts: Arc<ForgeFacts>,
    pulls_stamp: u64,
    /// The checkout that the history is of, and what was read there.
    checkout: Option<Checkout>,
    history_reads: Reads,
}

impl ForgeCache {
    pub fn read(&mut self, root: &Path, config: &Config, reads: &Reads) -> Result<Arc<ForgeFacts>> {
        let mut files = Vec::new();
        for name in &config.pull_requests {
            let at_key = |error: Diagnostic| error.at(config.position_of_key("pull_requests"));
            files.push((name, reads.bytes(&root.join(name)).map_err(at_key)?));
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
        let mut history = self.facts.history.clone();
        if checkout != self.checkout || self.history_reads.are_stale(|_| false) {
            self.history_reads = Reads::default();
            history = Arc::new(checkout.as_ref().map(|it| read_history(it, &self.history_reads)).unwrap_or_default());
        }
        reads.extend(&self.history_reads);
        let mut repos = pulls.values().flatten().map(|record| &record.repo);
        let sole_repo = repos.next().filter(|first| repos.all(|repo| repo == *first)).cloned().flatten();
        let stamp = pulls_stamp ^ self.history_reads.hash();
        (self.facts, self.pulls_stamp, self.checkout) =
            (Arc::new(ForgeFacts { stamp, pulls, sole_repo, history }), pulls_stamp, checkout);
        Ok(self.facts.clone())
    }
}

fn read_history(checkout: &Checkout, reads: &Reads) -> History {
    log::look_at_commits(checkout, reads);
    let (mailmap, log) = (reads.text_or_empty(&checkout.top.join(".mailmap")), log::read(&checkout.top));
    let history = history::of(&log::commits(&log), &mailmap::Mailmap::parse(&mailmap));
    History { is_shallow: checkout.store.join("shallow").exists(), ..history }
}
