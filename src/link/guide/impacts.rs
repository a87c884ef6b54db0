//! What each change means for someone who uses a name.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::Guide;
use super::remedies::is_remedy;
use crate::link::{Catalog, Facet, sorted_set};
use crate::model::Stage;

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Removed,
    /// Its announced removal falls within the upgrade.
    Due,
    Renamed,
    /// Removed or renamed, but only in a command or function that the reader's files do not mention.
    Elsewhere,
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

    fn of(stage: Stage) -> Option<Self> {
        match stage {
            Stage::Removed => Some(Self::Removed),
            Stage::Renamed => Some(Self::Renamed),
            Stage::Deprecated => Some(Self::Deprecated),
            Stage::Changed => Some(Self::Changed),
            Stage::Added | Stage::Alpha | Stage::Beta | Stage::Stable => None,
        }
    }
}

/// What one change does to one name.
#[derive(Clone, serde::Serialize)]
pub struct NameEffect<'a> {
    pub name: usize,
    pub effect: Effect,
    /// The commands or functions that it is removed from. If there are any, only files that mention one are affected.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub owners: Vec<&'a str>,
    /// The later releases that bring the name back.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub returns: Vec<usize>,
}

impl NameEffect<'_> {
    fn plain(name: usize, effect: Effect) -> Self {
        Self { name, effect, owners: vec![], returns: vec![] }
    }
}

/// All that an upgrade does to one name.
pub struct Impact<'a> {
    pub name: usize,
    pub effect: Effect,
    pub notes: Vec<usize>,
    /// The owners of all its removals together. Empty if any removal has none, since that one affects every file.
    pub owners: Vec<&'a str>,
}

impl<'a> Impact<'a> {
    /// Each effect comes with the note that states it.
    fn of(name: usize, name_effects: &[(NameEffect<'a>, usize)]) -> Self {
        let removals = || {
            name_effects.iter().map(|(name_effect, _)| name_effect).filter(|name_effect| name_effect.effect.is_gone())
        };
        let concerns_everybody = removals().any(|name_effect| name_effect.owners.is_empty());
        let owners: BTreeSet<&str> = removals().flat_map(|name_effect| name_effect.owners.iter().copied()).collect();
        Self {
            name,
            effect: name_effects
                .iter()
                .fold(Effect::MayBreak, |gravest, (name_effect, _)| gravest.min(name_effect.effect)),
            notes: sorted_set(name_effects.iter().map(|(_, note)| *note)).into_vec(),
            owners: if concerns_everybody { vec![] } else { owners.into_iter().collect() },
        }
    }
}

/// In a note with more names than this, an ordinary word in code font, such as `true`, is seldom what it is about.
const FEW_NAMES: usize = 3;

impl Catalog {
    /// The names that the guide's notes have an effect on, the gravest first.
    pub fn impacts<'a>(&'a self, guide: &Guide<'a>) -> Vec<Impact<'a>> {
        let listed = guide.due.iter().chain(&guide.skipped).chain(&guide.new);
        let note_of: FxHashMap<usize, usize> = listed.map(|note| (self.notes[*note].change, *note)).collect();
        let effects = self.effects();
        let mut by_name: BTreeMap<usize, Vec<(NameEffect, usize)>> = BTreeMap::new();
        for note in guide.new.iter().chain(&guide.skipped) {
            for name_effect in &effects[self.notes[*note].change] {
                let is_back = name_effect.returns.iter().any(|release| guide.path.contains(release));
                let name_effect =
                    if is_back { NameEffect::plain(name_effect.name, Effect::Changed) } else { name_effect.clone() };
                by_name.entry(name_effect.name).or_default().push((name_effect, *note));
            }
        }
        for due in &guide.announcements {
            let Some(note) = note_of.get(&self.notes[due.note].change) else { continue };
            let name_effect = NameEffect { owners: due.owners.clone(), ..NameEffect::plain(due.name, Effect::Due) };
            by_name.entry(due.name).or_default().push((name_effect, *note));
        }
        let mut impacts: Vec<Impact> =
            by_name.iter().map(|(name, name_effects)| Impact::of(*name, name_effects)).collect();
        impacts.sort_by_key(|impact| impact.effect);
        impacts
    }

    /// For each change, the names that it has an effect on.
    pub fn effects(&self) -> Vec<Vec<NameEffect<'_>>> {
        let mut effects: Vec<Vec<NameEffect>> = vec![Vec::new(); self.changes.len()];
        let mut added: Vec<Vec<usize>> = vec![Vec::new(); self.changes.len()];
        for (name, history) in self.names.iter().enumerate() {
            for event in &history.events {
                let Some(note) = event.note else { continue };
                let change = self.notes[note].change;
                effects[change].extend(Effect::of(event.stage).map(|effect| self.name_effect(name, note, effect)));
                added[change].extend((event.stage == Stage::Added).then_some(name));
            }
        }
        for ((change, effects), added) in self.changes.iter().zip(&mut effects).zip(added) {
            // Where "may break" was inferred from what happens to one name, the others are only mentioned.
            if change.action_required || (change.may_break.is_some() && effects.is_empty()) {
                let effect = if change.action_required { Effect::Action } else { Effect::MayBreak };
                let subjects = self.subjects_of(change.shown).filter(|name| !added.contains(name));
                effects.extend(subjects.map(|name| NameEffect::plain(name, effect)));
            }
            effects.sort_by_key(|name_effect| (name_effect.name, name_effect.effect));
            effects.dedup_by_key(|name_effect| name_effect.name);
        }
        effects
    }

    fn name_effect(&self, name: usize, note: usize, effect: Effect) -> NameEffect<'_> {
        if !effect.is_gone() {
            return NameEffect::plain(name, effect);
        }
        // A prerelease and its final release may both list the removal. Only what comes after the last is a return.
        let release = self.change_of(note).notes.last().map_or(0, |last| self.notes[*last].release);
        let returns = self.names[name].events.iter().filter(|event| event.is_return && event.stage == Stage::Added);
        let returns = returns.map(|event| event.release).filter(|later| *later > release).collect();
        NameEffect { name, effect, owners: self.owners(name, note, release), returns }
    }

    /// The names that a warning is about. In "`agent`: set `--port`, or use `--socket`" that is only `--port`: a
    /// component or the product says where the warning applies, and a remedy says what to do.
    fn subjects_of(&self, note: usize) -> impl Iterator<Item = usize> {
        let (names, text) = (&self.notes[note].names, &self.note(note).text);
        let components = &self.terms[self.terms_of(Facet::Component)];
        let is_component = |name: &str| components.binary_search_by(|term| term.key.as_str().cmp(name)).is_ok();
        let product = self.product_of(self.notes[note].release);
        names.iter().copied().filter(move |name| {
            let name = self.names[*name].name.as_str();
            let is_plain_word = name.chars().skip(1).all(|c| c.is_ascii_lowercase());
            let says_where = is_component(name) || name.eq_ignore_ascii_case(product);
            (names.len() <= FEW_NAMES || !is_plain_word) && !says_where && !is_remedy(text, name)
        })
    }
}
