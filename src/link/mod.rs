//! Joins the parsed files into one catalog: order, lineage, changes, indexes and upgrades.
//!
//! Everything refers to everything else by its index in the catalog's lists.

mod announcements;
mod changes;
mod edits;
mod facets;
mod forge;
pub mod guide;
mod identity;
mod likeness;
mod lineage;
mod local_links;
mod lookup;
mod merge;
pub mod names;
mod numbering;
mod overrides;
mod pulls;
mod releases;
mod relink;
mod support;
mod tags;
mod terms;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

pub use changes::{Change, Group};
pub use edits::Edits;
pub use facets::Facet;
pub use guide::Guide;
pub use local_links::Target;
pub use names::Name;
pub use pulls::Pull;
pub use terms::Term;

use smallvec::SmallVec;

use crate::model::{Conclusions, Date, Diagnostic, Note, Project, Release, Repo, Result, Status, Version};

/// Most notes have one pull request and two or three terms, and most changes one or two notes.
pub type Indexes = SmallVec<[usize; 3]>;

/// The lists that are in an `Arc` may be shared with the catalog of a preview's next save.
#[derive(Default)]
pub struct Catalog {
    pub project: Project,
    pub title: String,
    /// False where the title is only the name of its folder.
    pub is_named: bool,
    pub repo: Option<Repo>,
    /// A project that is no monorepo has one, with no name.
    pub packages: Vec<Package>,
    pub series: Vec<Series>,
    /// By package, then by version, oldest first.
    pub releases: Vec<LinkedRelease>,
    /// In the order of their releases.
    pub notes: Arc<Vec<LinkedNote>>,
    /// Oldest first.
    pub changes: Arc<Vec<Change>>,
    /// By repository, the project's own first, then by number.
    pub pulls: Arc<Vec<Pull>>,
    /// By facet, then by key.
    pub terms: Arc<Vec<Term>>,
    /// In the order of their spelling.
    pub names: Arc<Vec<Name>>,
    /// The releases that sort elsewhere than their versions do as written, by those versions.
    placed: BTreeMap<Version, Vec<usize>>,
    warnings: Vec<Diagnostic>,
}

pub struct Package {
    pub name: Option<String>,
    pub releases: Range<usize>,
    pub series: Range<usize>,
}

pub struct Series {
    pub package: usize,
    pub name: String,
    pub releases: Range<usize>,
    pub end_of_life: Option<Date>,
}

pub struct LinkedRelease {
    /// As read, with the parts of a version that was met twice joined.
    pub content: Arc<Release>,
    /// The version, after its package's name if it has one.
    pub label: String,
    pub package: usize,
    /// `None` for the nameless next release.
    pub series: Option<usize>,
    pub date: Option<Date>,
    pub status: Status,
    pub previous: Option<usize>,
    pub notes: Range<usize>,
    /// Its place in time among the releases of all packages.
    pub rank: usize,
    /// The places, in a walk of the tree of predecessors, of this release and all that descend from it.
    descent: Range<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinkedNote {
    pub release: usize,
    pub change: usize,
    pub pulls: Indexes,
    /// Authors, SIGs, components and CVEs.
    pub terms: Indexes,
    pub names: Indexes,
}

impl Catalog {
    pub fn link(project: Project) -> Result<Self> {
        Self::of_releases(project)?.with_indexes()
    }

    /// The releases in their order and lineage, with nothing about their notes yet.
    fn of_releases(project: Project) -> Result<Self> {
        let repo = identity::repo(&project);
        let name = identity::name(&project, repo.as_ref());
        let (title, is_named) = (name.unwrap_or(&project.folder_name).to_owned(), name.is_some());
        let mut catalog = Self { title, is_named, repo, project, ..Self::default() };
        releases::collect(&mut catalog)?;
        lineage::trace(&mut catalog)?;
        support::set_ends_of_life(&mut catalog)?;
        Ok(catalog)
    }

    fn with_indexes(mut self) -> Result<Self> {
        let (pulls, pulls_of_notes) = pulls::index(&self);
        self.pulls = Arc::new(pulls);
        let releases =
            self.releases.iter().enumerate().flat_map(|(index, release)| release.notes.clone().map(move |_| index));
        let link = |(pulls, release)| LinkedNote { release, pulls, ..LinkedNote::default() };
        let mut notes = Vec::with_capacity(pulls_of_notes.len());
        notes.extend(pulls_of_notes.into_iter().zip(releases).map(link));
        self.notes = Arc::new(notes);
        self.amend_notes()?;

        let (alike, (terms, terms_of_notes)) = rayon::join(|| changes::alike(&self), || terms::index(&self));
        self.terms = Arc::new(terms);
        self.links_mut().iter_mut().zip(terms_of_notes).for_each(|(note, terms)| note.terms = terms);
        changes::gather(&mut self, alike);
        let names = names::index(&self);
        let links = self.links_mut();
        for (index, name) in names.iter().enumerate() {
            name.notes.iter().for_each(|note| links[*note].names.push(index));
        }
        self.names = Arc::new(names);
        Ok(self)
    }

    /// Adds what the forge and the config say of notes. This needs their pull requests.
    fn amend_notes(&mut self) -> Result<()> {
        forge::enrich(self);
        overrides::apply(self)
    }

    fn links_mut(&mut self) -> &mut [LinkedNote] {
        Arc::make_mut(&mut self.notes).as_mut_slice()
    }

    pub fn note(&self, index: usize) -> &Note {
        let release = self.release_of(index);
        &release.content.notes[index - release.notes.start]
    }

    /// Copies the release's content first, which the parser's cache shares.
    fn note_mut(&mut self, index: usize) -> &mut Note {
        let release = &mut self.releases[self.notes[index].release];
        &mut Arc::make_mut(&mut release.content).notes[index - release.notes.start]
    }

    pub fn release_of(&self, note: usize) -> &LinkedRelease {
        &self.releases[self.notes[note].release]
    }

    /// All notes as read, in the order of their indexes.
    pub fn read_notes(&self) -> impl Iterator<Item = &Note> {
        self.releases.iter().flat_map(|release| &release.content.notes)
    }

    /// A release's notes, less those that repeat a change within it.
    pub fn first_notes(&self, release: usize) -> impl Iterator<Item = usize> {
        let notes = self.releases[release].notes.clone();
        let first = notes.start;
        let opens_change = move |note: &usize| {
            let siblings = &self.changes[self.notes[*note].change].notes;
            siblings[siblings.partition_point(|sibling| *sibling < first)] == *note
        };
        notes.filter(opens_change)
    }

    /// The changes that any of `releases` carries, ascending.
    pub fn changes_in(&self, releases: Range<usize>) -> Indexes {
        let notes = self.releases[releases].iter().flat_map(|release| &self.notes[release.notes.clone()]);
        sorted_set(notes.map(|note| note.change))
    }

    /// The pull requests of all of a change's notes, ascending.
    pub fn pulls_of(&self, change: &Change) -> Indexes {
        sorted_set(change.notes.iter().flat_map(|note| self.notes[*note].pulls.iter().copied()))
    }

    pub fn change_of(&self, note: usize) -> &Change {
        &self.changes[self.notes[note].change]
    }

    /// The release that a reader should get of those in `range`: the newest final one, if there is any.
    pub fn newest_of(&self, range: Range<usize>) -> Option<usize> {
        let preference = |release: &usize| match self.releases[*release].status {
            Status::Final => 3,
            Status::Prerelease => 2,
            Status::Yanked => 1,
            Status::Unreleased => 0,
        };
        range.max_by_key(preference)
    }

    /// All that `changebook check` lists, in the order of files and lines.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let of_files = self.project.documents.iter().flat_map(|document| &document.warnings);
        let mut warnings: Vec<Diagnostic> =
            of_files.chain(&self.project.warnings).chain(&self.warnings).cloned().collect();
        warnings.extend(local_links::dead_links(self));
        warnings.extend(terms::misspelt_sigs(self));
        warnings.sort();
        warnings.dedup();
        warnings
    }
}

impl LinkedRelease {
    pub fn is_final(&self) -> bool {
        self.status == Status::Final || (self.status == Status::Yanked && !self.content.version.is_prerelease())
    }

    /// What each of its notes and blocks of prose concludes. A note comes with its index in the catalog.
    pub fn conclusions(&self) -> impl Iterator<Item = (Option<usize>, &Conclusions)> {
        let of_notes =
            self.notes.clone().zip(&self.content.notes).map(|(index, note)| (Some(index), &note.conclusions));
        of_notes.chain(self.content.prose().map(|(_, prose)| (None, &prose.conclusions)))
    }

    /// Whether `other` is this release or follows it, however distantly.
    pub fn leads_to(&self, other: &Self) -> bool {
        self.descent.contains(&other.descent.start)
    }
}

/// The indexes in ascending order, each once.
pub fn sorted_set(indexes: impl IntoIterator<Item = usize>) -> Indexes {
    let mut indexes: Indexes = indexes.into_iter().collect();
    indexes.sort_unstable();
    indexes.dedup();
    indexes
}

/// The rules that go by something other than a note's markdown.
#[cfg(test)]
pub static RULES: [&crate::model::Rule; 3] =
    [&forge::rules::PULL_REQUEST_LABEL, &forge::rules::MAKER_OF_CHANGE, &overrides::CONFIG];
