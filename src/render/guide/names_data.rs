//! What the upgrade page loads when the reader gives files. browser/upgrade/impacts.js describes the same shapes.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::uses::{sentence, successor};
use crate::link::guide::{Effect, Impact, Window};
use crate::model::Result;
use crate::render::Site;
use crate::render::data_files::Files;
use crate::uses::{RULEBOOK, Spellings, Target, Targets, Terms};

#[derive(Serialize)]
struct NamesFile<'a> {
    /// The name of the rulebook's file.
    rules: &'a str,
    project: &'a Terms,
    impacts: Vec<StoredImpact<'a>>,
}

#[derive(Serialize)]
struct StoredImpact<'a> {
    id: usize,
    name: &'a str,
    page: Option<&'a str>,
    effect: Effect,
    release: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<usize>,
    link: String,
    sentence: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    successor: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    window: Option<Window>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    returns: &'a [usize],
    target: Target,
}

pub struct NamesWriter<'a> {
    site: &'a Site,
    rules: String,
    impacts: Vec<Impact<'a>>,
    spellings: Spellings<'a>,
    /// By package.
    targets: Vec<OnceLock<Targets<'a>>>,
}

impl<'a> NamesWriter<'a> {
    pub fn new(site: &'a Site, files: &Files) -> Result<Self> {
        let (catalog, rules) = (&site.catalog, files.add_unsanitized(&*RULEBOOK)?);
        let targets = catalog.packages.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { site, rules, impacts: catalog.impacts(), spellings: Spellings::of(catalog), targets })
    }

    /// Returns the file's name.
    pub fn write(&self, batch: &Range<usize>, files: &Files) -> Result<String> {
        let (catalog, paths) = (&self.site.catalog, &self.site.paths);
        let targets =
            self.targets[catalog.releases[batch.start].package].get_or_init(|| self.spellings.targets(batch.start));
        let changes: FxHashSet<usize> = catalog.changes_in(batch.clone()).into_iter().collect();
        let is_in_batch = |(_, impact): &(usize, &Impact)| match (impact.window, catalog.change_with(impact)) {
            (Some(window), _) => batch.contains(&window.first),
            (None, Some(change)) => changes.contains(&change),
            (None, None) => batch.contains(&impact.release),
        };
        let stored = self.impacts.iter().enumerate().filter(is_in_batch).filter_map(|(id, impact)| {
            Some(StoredImpact {
                id,
                target: targets.of(impact)?,
                name: &catalog.names[impact.name].name,
                page: paths.names[impact.name].as_deref(),
                effect: impact.effect,
                release: impact.release,
                change: catalog.change_with(impact),
                link: paths.in_release(impact.release, impact.note.map_or("", |note| &catalog.note(note).id)),
                sentence: sentence(catalog, impact),
                successor: successor(impact),
                window: impact.window,
                returns: &impact.returns,
            })
        });
        files.add_unsanitized(&NamesFile { rules: &self.rules, project: &targets.project, impacts: stored.collect() })
    }
}
