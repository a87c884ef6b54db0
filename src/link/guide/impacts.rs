//! What each change means for someone who uses a name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Guide, Window};
use crate::link::names::NameEvent;
use crate::link::{Catalog, Facet};
use crate::model::{Stage, Statement};

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Removed,
    /// Its announced removal falls within the upgrade, and a note shows that it was carried out.
    Due,
    Renamed,
    Deprecated,
    Changed,
    /// A note that needs action names it.
    Action,
    /// A note that may break something names it.
    MayBreak,
}

impl Effect {
    /// Whether the name stops working.
    pub fn is_gone(self) -> bool {
        self <= Self::Renamed
    }
}

/// What one change, or one release's prose, does to one name.
#[derive(Clone)]
pub struct Impact<'a> {
    pub name: usize,
    pub effect: Effect,
    pub release: usize,
    pub note: Option<usize>,
    /// `None` where a warning only names it.
    pub said: Option<&'a Statement>,
    /// What to use instead, and the release that removes or renames that in turn.
    pub successor: Option<&'a str>,
    pub successor_ends: Option<usize>,
    /// Where an announced removal falls due.
    pub window: Option<Window>,
    /// The later releases that bring the name back.
    pub returns: Vec<usize>,
}

impl Impact<'_> {
    fn new(name: usize, effect: Effect, release: usize, note: Option<usize>) -> Self {
        Self {
            name,
            effect,
            release,
            note,
            said: None,
            successor: None,
            successor_ends: None,
            window: None,
            returns: vec![],
        }
    }

    pub fn is_from(&self, event: &NameEvent) -> bool {
        self.said.is_some_and(|said| std::ptr::eq(said, &*event.said))
    }
}

/// In a note with more names than this, an ordinary word in code font, such as `true`, is seldom what it is about.
const FEW_NAMES: usize = 3;

impl Catalog {
    /// The impacts of all releases, by name.
    pub fn impacts(&self) -> Vec<Impact<'_>> {
        let mut impacts = Vec::new();
        let mut told = FxHashSet::default();
        for (name, history) in self.names.iter().enumerate() {
            // Of the notes of one change, the last has the final words.
            let mut seen = FxHashSet::default();
            for event in history.events.iter().rev() {
                let change = event.note.map(|note| self.notes[note].change);
                told.extend(change.map(|change| (change, name)));
                let scopes: Vec<&str> = event.said.scopes.iter().map(|scope| scope.name.as_str()).collect();
                if seen.insert((change.ok_or(event.release), event.stage, scopes)) {
                    impacts.extend(self.impact_of(name, event));
                }
            }
        }
        let with_effect: FxHashSet<usize> = impacts.iter().filter_map(|impact| self.change_with(impact)).collect();
        for (index, change) in self.changes.iter().enumerate() {
            // Where "may break" was inferred from what happens to one name, the others are only mentioned.
            if change.action_required || (change.may_break.is_some() && !with_effect.contains(&index)) {
                let effect = if change.action_required { Effect::Action } else { Effect::MayBreak };
                let (release, note) = (self.notes[change.shown].release, Some(change.shown));
                let subjects = self.subjects_of(change.shown).filter(|name| !told.contains(&(index, *name)));
                impacts.extend(subjects.map(|name| Impact::new(name, effect, release, note)));
            }
        }
        impacts.extend(self.announcements().into_iter().filter_map(|due| {
            let impact = self.impact_of(due.name, due.event)?;
            // Plans slip, so the announcement alone only shows that the name is deprecated.
            let is_done =
                self.names[due.name].ends().any(|end| (impact.release..=due.window.last).contains(&end.release));
            let effect = if is_done { Effect::Due } else { Effect::Deprecated };
            Some(Impact { effect, window: Some(due.window), ..impact })
        }));
        impacts.sort_by_key(|impact| (impact.name, impact.release));
        impacts
    }

    /// Those of an upgrade, each with the release that the guide lists its change in. browser/upgrade/impacts.js does
    /// the same on the page.
    pub fn impacts_of<'a>(&'a self, guide: &Guide) -> Vec<Impact<'a>> {
        let listed = guide.skipped.iter().chain(&guide.new);
        let release_of: FxHashMap<usize, usize> =
            listed.map(|note| (self.notes[*note].change, self.notes[*note].release)).collect();
        let on_the_way = |mut impact: Impact<'a>| {
            match (impact.window, self.change_with(&impact)) {
                (Some(window), _) => window.is_crossed(guide.from, guide.to).then_some(())?,
                (None, None) => guide.path.contains(&impact.release).then_some(())?,
                (None, Some(change)) => impact.release = *release_of.get(&change)?,
            }
            if impact.returns.iter().any(|release| guide.path.contains(release)) {
                impact.effect = Effect::Changed;
            }
            impact.successor.take_if(|_| impact.successor_ends.is_some_and(|end| end <= guide.to));
            Some(impact)
        };
        self.impacts().into_iter().filter_map(on_the_way).collect()
    }

    pub fn change_with(&self, impact: &Impact) -> Option<usize> {
        impact.note.map(|note| self.notes[note].change)
    }

    fn impact_of<'a>(&'a self, name: usize, event: &'a NameEvent) -> Option<Impact<'a>> {
        let package = self.releases[event.release].package;
        let events = self.names[name].events.iter().filter(|other| self.releases[other.release].package == package);
        // An old name that is deprecated along with its renaming, or afterwards, still works.
        let is_kept = || {
            let mut others = events.clone().filter(|other| other.said.scopes == event.said.scopes);
            others.any(|other| other.stage == Stage::Deprecated && other.release >= event.release)
        };
        let effect = match event.stage {
            Stage::Removed => Effect::Removed,
            Stage::Renamed if !is_kept() => Effect::Renamed,
            Stage::Renamed | Stage::Deprecated => Effect::Deprecated,
            Stage::Changed => Effect::Changed,
            Stage::Added | Stage::Alpha | Stage::Beta | Stage::Stable => return None,
        };
        let is_return = |other: &&NameEvent| other.is_return && other.stage == Stage::Added;
        let returns = events.filter(is_return).map(|other| other.release).filter(|later| *later > event.release);
        Some(Impact {
            said: Some(&event.said),
            successor: event.said.successor.as_deref(),
            successor_ends: event.successor_ends,
            returns: returns.collect(),
            ..Impact::new(name, effect, event.release, event.note)
        })
    }

    /// The names that a warning is about. In "`agent`: set `--port`, or use `--socket`" that is only `--port`: a
    /// component or the product says where the warning applies, and a remedy says what to do.
    fn subjects_of(&self, note: usize) -> impl Iterator<Item = usize> {
        let (names, mentions) = (&self.notes[note].names, &self.note(note).conclusions.names);
        let components = &self.terms[self.terms_of(Facet::Component)];
        let is_component = |name: &str| components.binary_search_by(|term| term.key.as_str().cmp(name)).is_ok();
        let product = self.product_of(self.notes[note].release);
        names.iter().copied().filter(move |name| {
            let name = self.names[*name].name.as_str();
            let is_plain_word = name.chars().skip(1).all(|c| c.is_ascii_lowercase());
            let says_where = is_component(name) || name.eq_ignore_ascii_case(product);
            let is_remedy = mentions.iter().any(|mention| mention.is_remedy && mention.name == name);
            (names.len() <= FEW_NAMES || !is_plain_word) && !says_where && !is_remedy
        })
    }
}
