//! The documents of the last load. A file is parsed again only when its bytes change, and then only in part.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::model::{Config, Document, Result};
use crate::parse::{Memory, Vocabulary, parse_with};
use crate::source::{self, Found, Gate};

#[derive(Default)]
pub struct Cache {
    pub files: FxHashMap<String, Parsed>,
    /// The config that `files` were read under.
    config: Config,
}

#[derive(Clone)]
pub struct Parsed {
    pub found: Found,
    pub hash: u64,
    document: Arc<Document>,
    memory: Arc<Memory>,
}

impl Cache {
    /// Reads all `files`, and forgets any others. The first that fails is the error.
    pub fn update(&mut self, files: &[Found], gate: &Gate, config: &Config, vocabulary: &Vocabulary) -> Result<()> {
        if config.sections != self.config.sections {
            *self = Self { files: FxHashMap::default(), config: config.clone() };
        }
        let all: Vec<_> = files.par_iter().with_max_len(1).map(|found| self.read(found, gate, vocabulary)).collect();
        self.files = all.iter().flatten().flatten().map(|parsed| (parsed.found.path.clone(), parsed.clone())).collect();
        all.into_iter().try_for_each(|parsed| parsed.map(drop))
    }

    /// Reading and hashing every file costs little, and unlike a timestamp it cannot miss a quick second save.
    fn read(&self, found: &Found, gate: &Gate, vocabulary: &Vocabulary) -> Result<Option<Parsed>> {
        let (sealed, known) = (gate.read(&found.path, &found.real)?, self.files.get(&found.path));
        let hash = sealed.hash;
        if let Some(known) = known.filter(|known| known.hash == hash && known.found == *found) {
            return Ok(Some(known.clone()));
        }
        let Some(public) = sealed.open()? else { return Ok(None) };
        // Only a file that has changed once is likely to change again, so a single build remembers nothing.
        let last = known.map(|known| &*known.memory);
        let (document, memory) = parse_with(&source::prepare(found, public), vocabulary, last)?;
        Ok(Some(Parsed { found: found.clone(), hash, document: Arc::new(document), memory: Arc::new(memory) }))
    }

    /// Those that go on the site. `has_other_releases` tells of pending notes.
    pub fn published(&self, has_other_releases: bool) -> Vec<Arc<Document>> {
        let public = self.files.values().map(|parsed| (&parsed.found, &parsed.document));
        let has_releases = has_other_releases || public.clone().any(|(_, document)| !document.releases.is_empty());
        let is_wanted = |(found, document): &(&Found, &Arc<Document>)| {
            (!found.needs_releases() || !document.releases.is_empty())
                && (!found.needs_releases_elsewhere() || has_releases)
        };
        public.filter(is_wanted).map(|(_, document)| document.clone()).collect()
    }
}
