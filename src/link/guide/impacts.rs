//! What each change means for someone who uses a name.

use std::collections::BTreeMap;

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

/// All that an upgrade does to one name.
pub struct Impact {
    pub name: usize,
    pub effect: Effect,
    pub notes: Vec<usize>,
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
    pub fn impacts(&self, guide: &Guide) -> Vec<Impact> {
        let listed = guide.due.iter().chain(&guide.skipped).chain(&guide.new);
        let note_of: FxHashMap<usize, usize> = listed.map(|note| (self.notes[*note].change, *note)).collect();
        let effects = self.effects();
        let on_path =
            guide.new.iter().chain(&guide.skipped).flat_map(|note| {
                effects[self.notes[*note].change].iter().map(|(name, effect)| (*name, *effect, *note))
            });
        let due = guide.announcements.iter().filter_map(|announcement| {
            Some((announcement.name, Effect::Due, *note_of.get(&self.notes[announcement.note].change)?))
        });
        let mut by_name: BTreeMap<usize, Impact> = BTreeMap::new();
        for (name, effect, note) in on_path.chain(due) {
            let impact = by_name.entry(name).or_insert(Impact { name, effect, notes: vec![] });
            impact.effect = impact.effect.min(effect);
            impact.notes.push(note);
        }
        let mut impacts: Vec<Impact> = by_name.into_values().collect();
        impacts.iter_mut().for_each(|impact| impact.notes = sorted_set(impact.notes.drain(..)).into_vec());
        impacts.sort_by_key(|impact| impact.effect);
        impacts
    }

    /// For each change, the names that it has an effect on.
    pub fn effects(&self) -> Vec<Vec<(usize, Effect)>> {
        let mut effects: Vec<Vec<(usize, Effect)>> = vec![Vec::new(); self.changes.len()];
        let mut added: Vec<Vec<usize>> = vec![Vec::new(); self.changes.len()];
        for (name, history) in self.names.iter().enumerate() {
            for event in &history.events {
                let change = self.notes[event.note].change;
                effects[change].extend(Effect::of(event.stage).map(|effect| (name, effect)));
                added[change].extend((event.stage == Stage::Added).then_some(name));
            }
        }
        for ((change, effects), added) in self.changes.iter().zip(&mut effects).zip(added) {
            // Where "may break" was inferred from what happens to one name, the others are only mentioned.
            if change.action_required || (change.may_break.is_some() && effects.is_empty()) {
                let effect = if change.action_required { Effect::Action } else { Effect::MayBreak };
                let subjects = self.subjects_of(change.shown).filter(|name| !added.contains(name));
                effects.extend(subjects.map(|name| (name, effect)));
            }
            effects.sort_unstable();
            effects.dedup_by_key(|(name, _)| *name);
        }
        effects
    }

    /// The names that a warning is about. A component such as `kubelet` only says where it applies.
    fn subjects_of(&self, note: usize) -> impl Iterator<Item = usize> {
        let (names, text) = (&self.notes[note].names, &self.note(note).text);
        let components = &self.terms[self.terms_of(Facet::Component)];
        let is_component = |name: &str| components.binary_search_by(|term| term.key.as_str().cmp(name)).is_ok();
        names.iter().copied().filter(move |name| {
            let name = self.names[*name].name.as_str();
            let is_plain_word = name.chars().skip(1).all(|c| c.is_ascii_lowercase());
            (names.len() <= FEW_NAMES || !is_plain_word) && !is_component(name) && !is_remedy(text, name)
        })
    }
}

fn is_remedy(text: &str, name: &str) -> bool {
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
