//! What each change means for someone who uses a name.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::Guide;
use crate::link::{Catalog, Facet, sorted_set};
use crate::model::{Stage, words};

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Removed,
    /// Its announced removal falls within the upgrade.
    Due,
    Renamed,
    /// Removed or renamed, but in a program or function that the files with this name do not have.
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
pub struct Touch<'a> {
    pub name: usize,
    pub effect: Effect,
    /// Where there are any, the name is gone only for files that also have one of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub owners: Vec<&'a str>,
    /// The later releases that bring the name back.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub returns: Vec<usize>,
}

impl Touch<'_> {
    fn plain(name: usize, effect: Effect) -> Self {
        Self { name, effect, owners: vec![], returns: vec![] }
    }
}

/// All that an upgrade does to one name.
pub struct Impact<'a> {
    pub name: usize,
    pub effect: Effect,
    pub notes: Vec<usize>,
    /// Those of all its removals, or none if one of them concerns everybody.
    pub owners: Vec<&'a str>,
}

impl<'a> Impact<'a> {
    /// Each touch comes with its note.
    fn of(name: usize, touches: &[(Touch<'a>, usize)]) -> Self {
        let removals = || touches.iter().map(|(touch, _)| touch).filter(|touch| touch.effect.is_gone());
        let concerns_everybody = removals().any(|touch| touch.owners.is_empty());
        let owners: BTreeSet<&str> = removals().flat_map(|touch| touch.owners.iter().copied()).collect();
        Self {
            name,
            effect: touches.iter().fold(Effect::MayBreak, |gravest, (touch, _)| gravest.min(touch.effect)),
            notes: sorted_set(touches.iter().map(|(_, note)| *note)).into_vec(),
            owners: if concerns_everybody { vec![] } else { owners.into_iter().collect() },
        }
    }
}

/// After these words, a sentence names the remedy and not the problem: "use `--queue`", "in favor of `v1`".
const REMEDY_WORDS: &[&str] = &[
    "use",
    "using",
    "favor",
    "favour",
    "replaced",
    "superseded",
    "migrate",
    "migrated",
    "switch",
    "prefer",
    "see",
    "renamed",
    "moved",
];
/// A note with more names than this is a list or an essay, where a plain word is seldom its subject.
const FEW_NAMES: usize = 3;

impl Catalog {
    /// The names that the guide's notes have an effect on, the gravest first.
    pub fn impacts<'a>(&'a self, guide: &Guide<'a>) -> Vec<Impact<'a>> {
        let listed = guide.due.iter().chain(&guide.skipped).chain(&guide.new);
        let note_of: FxHashMap<usize, usize> = listed.map(|note| (self.notes[*note].change, *note)).collect();
        let effects = self.effects();
        let mut by_name: BTreeMap<usize, Vec<(Touch, usize)>> = BTreeMap::new();
        for note in guide.new.iter().chain(&guide.skipped) {
            for touch in &effects[self.notes[*note].change] {
                let is_back = touch.returns.iter().any(|release| guide.path.contains(release));
                let touch = if is_back { Touch::plain(touch.name, Effect::Changed) } else { touch.clone() };
                by_name.entry(touch.name).or_default().push((touch, *note));
            }
        }
        for due in &guide.announcements {
            let Some(note) = note_of.get(&self.notes[due.note].change) else { continue };
            let touch = Touch { owners: due.owners.clone(), ..Touch::plain(due.name, Effect::Due) };
            by_name.entry(due.name).or_default().push((touch, *note));
        }
        let mut impacts: Vec<Impact> = by_name.iter().map(|(name, touches)| Impact::of(*name, touches)).collect();
        impacts.sort_by_key(|impact| impact.effect);
        impacts
    }

    /// For each change, the names that it has an effect on.
    pub fn effects(&self) -> Vec<Vec<Touch<'_>>> {
        let mut effects: Vec<Vec<Touch>> = vec![Vec::new(); self.changes.len()];
        let mut added: Vec<Vec<usize>> = vec![Vec::new(); self.changes.len()];
        for (name, history) in self.names.iter().enumerate() {
            for event in &history.events {
                let change = self.notes[event.note].change;
                effects[change].extend(Effect::of(event.stage).map(|effect| self.touch(name, event.note, effect)));
                added[change].extend((event.stage == Stage::Added).then_some(name));
            }
        }
        for ((change, effects), added) in self.changes.iter().zip(&mut effects).zip(added) {
            // Where "may break" was inferred from what happens to one name, the others are only mentioned.
            if change.action_required || (change.may_break.is_some() && effects.is_empty()) {
                let effect = if change.action_required { Effect::Action } else { Effect::MayBreak };
                let subjects = self.subjects_of(change.shown).filter(|name| !added.contains(name));
                effects.extend(subjects.map(|name| Touch::plain(name, effect)));
            }
            effects.sort_by_key(|touch| (touch.name, touch.effect));
            effects.dedup_by_key(|touch| touch.name);
        }
        effects
    }

    fn touch(&self, name: usize, note: usize, effect: Effect) -> Touch<'_> {
        if !effect.is_gone() {
            return Touch::plain(name, effect);
        }
        // A final release repeats the removal of its prerelease, so count from the last that tells it.
        let release = self.change_of(note).notes.last().map_or(0, |last| self.notes[*last].release);
        let returns = self.names[name].events.iter().filter(|event| event.is_return && event.stage == Stage::Added);
        let returns = returns.map(|event| self.notes[event.note].release).filter(|later| *later > release).collect();
        Touch { name, effect, owners: self.owners(name, note, release), returns }
    }

    /// The names that a warning is about. The product, or a component such as `agent`, only says where it applies.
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

pub(super) fn is_remedy(text: &str, name: &str) -> bool {
    /// "Use the new field `x`" has three words between the two.
    const REACH: usize = 4;
    let before = &text[..text.find(name).unwrap_or(0)];
    let sentence = before.rsplit(['\n', ';']).next().unwrap_or_default().rsplit(". ").next().unwrap_or_default();
    let near: Vec<String> = words(sentence).rev().take(REACH + 1).map(str::to_lowercase).collect();
    let Some(cue) = near.iter().take(REACH).position(|word| REMEDY_WORDS.contains(&word.as_str())) else {
        return false;
    };
    // "If you use `x`" and "users using `x`" name the problem after all, as "migrate from `x`" does.
    let is_condition = near.get(cue + 1).is_some_and(|word| {
        ["you", "who", "that", "are", "users", "when", "if", "not", "longer"].contains(&word.as_str())
    });
    !is_condition && !near[..cue].iter().any(|word| word == "from")
}
