//! The documents of the last load. A file is parsed again only when its bytes change, and then only in part.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::model::{Config, Document, Result, stable_hash};
use crate::parse::{Memory, Vocabulary, parse_with};
use crate::source::{self, Found};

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
    pub content: Content,
    memory: Arc<Memory>,
}

#[derive(Clone)]
pub enum Content {
    Public(Arc<Document>),
    Draft,
    /// Its `publishDate` is yet to come.
    Embargoed,
}

impl Cache {
    /// Reads all `files`, and forgets any others. The first that fails is the error.
    pub fn update(&mut self, files: &[Found], config: &Config, vocabulary: &Vocabulary) -> Result<()> {
        if config.sections != self.config.sections {
            *self = Self { files: FxHashMap::default(), config: config.clone() };
        }
        let all: Vec<_> = files.par_iter().with_max_len(1).map(|found| self.read(found, vocabulary)).collect();
        self.files = all.iter().flatten().map(|parsed| (parsed.found.path.clone(), parsed.clone())).collect();
        all.into_iter().try_for_each(|parsed| parsed.map(drop))
    }

    /// Reading and hashing every file costs little, and unlike a timestamp it cannot miss a quick second save.
    fn read(&self, found: &Found, vocabulary: &Vocabulary) -> Result<Parsed> {
        let bytes = source::read_bytes(&found.real)?;
        let hash = stable_hash(&bytes);
        let is_current = |known: &&Parsed| {
            known.hash == hash && known.found == *found && !matches!(known.content, Content::Embargoed)
        };
        if let Some(known) = self.files.get(&found.path).filter(is_current) {
            return Ok(known.clone());
        }
        let file = source::prepare(found, bytes)?;
        // Only a file that has changed once is likely to change again, so a single build remembers nothing.
        let last = self.files.get(&found.path).map(|known| &*known.memory);
        let (content, memory) = if file.front.is_draft() {
            (Content::Draft, Memory::default())
        } else if source::is_embargoed(&file.front)? {
            (Content::Embargoed, Memory::default())
        } else {
            let (document, memory) = parse_with(&file, vocabulary, last)?;
            (Content::Public(Arc::new(document)), memory)
        };
        Ok(Parsed { found: found.clone(), hash, content, memory: Arc::new(memory) })
    }

    /// Those that go on the site. `has_other_releases` tells of pending notes.
    pub fn published(&self, has_other_releases: bool) -> Vec<Arc<Document>> {
        let public = self.files.values().filter_map(|parsed| match &parsed.content {
            Content::Public(document) => Some((&parsed.found, document)),
            _ => None,
        });
        let has_releases = has_other_releases || public.clone().any(|(_, document)| !document.releases.is_empty());
        let is_wanted = |(found, document): &(&Found, &Arc<Document>)| {
            (!found.needs_releases() || !document.releases.is_empty())
                && (!found.needs_releases_elsewhere() || has_releases)
        };
        public.filter(is_wanted).map(|(_, document)| document.clone()).collect()
    }

    pub fn embargoed_count(&self) -> usize {
        self.files.values().filter(|parsed| matches!(parsed.content, Content::Embargoed)).count()
    }
}
