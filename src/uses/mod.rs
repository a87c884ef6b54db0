//! Finds the places in the reader's own files that an upgrade affects.
//!
//! All that is known of languages, and of when a word is a use, is in the tables in `rules/`. `targets` and `project`
//! describe the names to those tables. The other modules interpret them, as their namesakes in browser/upgrade/ do.

mod files;
mod paths;
mod places;
mod project;
mod rulebook;
mod targets;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub use project::Spellings;
use rayon::prelude::*;
pub use rulebook::{RULEBOOK, Skip, Terms, Verdict};
pub use targets::{Target, Targets};

use crate::link::guide::{Effect, Impact};
use crate::link::{Catalog, Guide};
use crate::model::Result;

pub struct Uses<'a> {
    /// What the upgrade does to each name that can be looked for.
    pub impacts: Vec<Impact<'a>>,
    /// The gravest first.
    pub affected: Vec<Affected>,
    pub files_read: usize,
    /// The paths that were not read. That of a folder ends with a slash.
    pub skipped: BTreeMap<Skip, Vec<String>>,
    /// How many notes need action or may break something, and name nothing to look for.
    pub nameless: usize,
}

/// The places of one name, by file and line.
pub struct Affected {
    pub name: usize,
    pub places: Vec<Found>,
}

pub struct Found {
    pub file: String,
    pub line: usize,
    pub text: String,
    /// An index into `Uses::impacts`: the one that matters most here.
    pub impact: usize,
    pub effect: Effect,
    pub verdict: Verdict,
}

impl Found {
    pub fn fails(&self) -> bool {
        self.effect.is_gone() && self.verdict == Verdict::Sure
    }

    /// The lowest matters most.
    pub fn rank(&self) -> (bool, Effect, Verdict, usize) {
        (!self.fails(), self.effect, self.verdict, self.impact)
    }
}

impl Uses<'_> {
    pub fn places(&self) -> impl Iterator<Item = &Found> {
        self.affected.iter().flat_map(|affected| &affected.places)
    }
}

/// Reads `paths`, which are files or folders. `project_root` is where the catalog's own files are.
pub fn find<'a>(catalog: &'a Catalog, guide: &Guide<'a>, paths: &[PathBuf], project_root: &Path) -> Result<Uses<'a>> {
    let maker = Spellings::of(catalog).targets(guide.to);
    let with_target = |impact: Impact<'a>| Some((maker.of(&impact)?, impact));
    let (targets, impacts): (Vec<_>, Vec<_>) = catalog.impacts_of(guide).into_iter().filter_map(with_target).unzip();
    let finder = places::PlaceFinder::new(&targets, &maker.project);

    // The project's own changelogs mention every name, and use none.
    let documents = catalog.project.documents.iter();
    let changelogs = documents.filter(|document| !document.releases.is_empty() || document.is_upgrade_guide);
    let changelogs = changelogs.filter_map(|document| project_root.join(&*document.path).canonicalize().ok()).collect();
    let scan = |(file, source): (String, std::result::Result<PathBuf, Skip>)| {
        let hits = source.and_then(|path| files::read(&path)).map(|bytes| finder.hits(&file, &bytes));
        (file, hits)
    };
    let scanned: Vec<_> = files::list(paths, &changelogs)?.into_par_iter().map(scan).collect();

    let (mut files_read, mut skipped, mut places) = (0, BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (file, hits) in scanned {
        files_read += usize::from(hits.is_ok());
        match hits {
            Ok(hits) => places.extend(hits.into_iter().map(|places::Hit { target, verdict, line, text }| Found {
                file: file.clone(),
                line,
                text,
                impact: target,
                effect: impacts[target].effect,
                verdict,
            })),
            Err(skip) => skipped.entry(skip).or_default().push(file),
        }
    }
    let named: BTreeSet<usize> = impacts.iter().filter_map(|impact| catalog.change_with(impact)).collect();
    let is_nameless =
        |note: &&usize| catalog.change_of(**note).is_breaking() && !named.contains(&catalog.notes[**note].change);
    let nameless = guide.new.iter().chain(&guide.skipped).filter(is_nameless).count();
    Ok(Uses { affected: by_name(places, &impacts), impacts, files_read, skipped, nameless })
}

/// Settles what needs all files, and keeps one verdict for each name and line.
fn by_name(places: Vec<Found>, impacts: &[Impact]) -> Vec<Affected> {
    let mut names: BTreeMap<usize, Vec<Found>> = BTreeMap::new();
    places.into_iter().for_each(|place| names.entry(impacts[place.impact].name).or_default().push(place));
    let settle = |(name, mut places): (usize, Vec<Found>)| {
        let is_own = places.iter().any(|place| place.verdict == Verdict::Defines);
        for place in places.iter_mut().filter(|place| place.verdict == Verdict::Likely) {
            place.verdict = if is_own { Verdict::Unsure } else { Verdict::Sure };
        }
        // A doubtful place is worth a look only if the name is gone.
        places.retain(|place| place.verdict <= if place.effect.is_gone() { Verdict::Prose } else { Verdict::Platform });
        places.sort_by(|a, b| (&a.file, a.line, a.rank()).cmp(&(&b.file, b.line, b.rank())));
        places.dedup_by(|a, b| a.line == b.line && a.file == b.file);
        (!places.is_empty()).then_some(Affected { name, places })
    };
    let mut affected: Vec<Affected> = names.into_iter().filter_map(settle).collect();
    affected.sort_by_cached_key(|affected| affected.places.iter().map(Found::rank).min());
    affected
}
