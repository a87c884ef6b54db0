//! One project in a preview, and how far its last load is believed.

use std::sync::Arc;

use crate::link::Catalog;
use crate::load::Loader;
use crate::model::{Config, Diagnostic, Result, ThemeFiles};

/// A load's fingerprint, or its error.
type Seen = Result<u64>;

enum State {
    New,
    Settled(Seen),
    /// In mid-save a file is empty or gone. So a loss or an error counts only when it is `seen` twice.
    Doubted {
        shown: Seen,
        seen: Seen,
    },
}

pub struct Followed {
    pub loader: Loader,
    /// Whether its files may have changed since the last look.
    pub is_due: bool,
    state: State,
    /// The last that could be linked.
    catalog: Arc<Catalog>,
    /// What [`Project::surroundings`](crate::model::Project::surroundings) gave for that one.
    surroundings: u64,
    /// Why that is not the present one.
    error: Option<Diagnostic>,
}

impl Followed {
    pub fn new(loader: Loader) -> Self {
        Self { loader, is_due: true, state: State::New, catalog: Arc::default(), surroundings: 0, error: None }
    }

    pub fn catalog(&self) -> Result<Arc<Catalog>> {
        self.error.clone().map_or_else(|| Ok(self.catalog.clone()), |error| Err(self.loader.place(error)))
    }

    pub fn is_doubted(&self) -> bool {
        matches!(self.state, State::Doubted { .. })
    }

    /// Loads it again, and returns whether it has changed. If it has and could be read, `done` gets the result of `work`.
    pub fn look<T: Send>(&mut self, work: impl FnOnce(&ThemeFiles, &Config) -> T + Send, done: impl FnOnce(T)) -> bool {
        let loaded = self.loader.load_beside(work);
        let now = loaded.as_ref().map(|(project, _)| self.loader.fingerprint(project)).map_err(Clone::clone);
        let last = &self.catalog.project;
        let is_loss = loaded.as_ref().ok().is_none_or(|(project, _)| {
            project.documents.len() < last.documents.len() || project.release_count() < last.release_count()
        });
        let (shown, doubted) = match std::mem::replace(&mut self.state, State::Settled(now.clone())) {
            State::New => (None, None),
            State::Settled(shown) => (Some(shown), None),
            State::Doubted { shown, seen } => (Some(shown), Some(seen)),
        };
        match shown {
            Some(shown) if shown == now => return false,
            Some(shown) if is_loss && doubted.as_ref() != Some(&now) => {
                self.state = State::Doubted { shown, seen: now };
                return false;
            }
            _ => {}
        }
        let linked = loaded.and_then(|(project, result)| {
            done(result);
            // `build --watch` takes indexes that were kept as the sign that nothing but the documents has changed.
            let surroundings = project.surroundings();
            let is_new = last.documents.is_empty() || surroundings != self.surroundings;
            Ok((if is_new { Catalog::link(project) } else { Catalog::relink(project, &self.catalog) }?, surroundings))
        });
        self.error = linked
            .map(|(catalog, surroundings)| (self.catalog, self.surroundings) = (Arc::new(catalog), surroundings))
            .err();
        true
    }
}
