//! Which of the names in a clause its verb is about.

use super::claim::{Claim, Voice};
use super::groups::Group;
use super::lexicon::senses::*;
use super::lexicon::{Act, Noun, Prep, Word, ends_in};
use super::phrases::{Names, Phrase};
use super::spelling::Shape;
use super::tokens::Tokens;
use crate::model::NameKind;

/// How a name stands to a verb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It is done to the name: "removed `a`", "`a` is removed".
    Target,
    /// The name does it: "`a` now returns".
    Actor,
    /// It is done to an unnamed part of the name: "the default of `a`".
    Owner,
}

impl Tokens<'_> {
    /// The names that a claim is about, and how each stands to its verb.
    pub fn names_of(&self, claim: &Claim) -> impl Iterator<Item = (u32, Role)> {
        let (targets, role) =
            if self.is_housekeeping(claim) { (Names::new(), Role::Target) } else { self.targets_of(claim) };
        let actors = claim.actor.phrase.heads.iter().filter(|_| claim.voice == Voice::Active);
        actors.map(|name| (*name, Role::Actor)).chain(targets.into_iter().map(move |name| (name, role)))
    }

    fn targets_of(&self, claim: &Claim) -> (Names, Role) {
        let (group, phrase) = (&claim.target, &claim.target.phrase);
        if claim.voice == Voice::Active && phrase.has(DEPRECATION_WARNING) {
            // "Checking against `Job` shows a deprecation warning", where "calling `f` with a list" is one way to use `f`.
            let used = match &claim.actor.preps[..] {
                [] => Some(&claim.actor.phrase),
                [(Prep::Other, last)] => Some(last).filter(|last| self.text(last.start - 1) == "against"),
                _ => None,
            };
            return (used.map(|used| used.heads.clone()).unwrap_or_default(), Role::Target);
        }
        if claim.voice == Voice::Active {
            // "No longer accepts the `size` argument", "gains a `size` option", "`--new` replaces `--old`".
            let is_setting = self.is_setting(phrase) && phrase.noun != Some(Noun::Api);
            let is_about_object = match claim.act {
                Act::Offer | Act::Accept | Act::Take => {
                    claim.says.no_longer && (is_setting || claim.words.contains("export"))
                }
                Act::Gain => is_setting && claim.words.starts_with("gain"),
                Act::Replace => !claim.actor.phrase.heads.is_empty() || is_setting,
                _ => false,
            };
            return (if is_about_object { phrase.heads.clone() } else { Names::new() }, Role::Target);
        }
        let versions = self.api_versions_of(group);
        if matches!(claim.act, Act::Remove | Act::Deprecate | Act::Offer) && !versions.is_empty() {
            return (versions, Role::Target);
        }
        // "Renamed the option from `a` to `b`", "`b` was renamed from `a`".
        let old_names = group.names_after(&[Prep::From]);
        if claim.act == Act::Rename
            && !old_names.is_empty()
            && (phrase.heads.len() == 1 || group.after(&[Prep::To]).next().is_some())
        {
            return (old_names, Role::Target);
        }
        // "`a` renamed `b`".
        if claim.act == Act::Rename
            && !claim.actor.phrase.is_empty()
            && self.phrase_of_successor(claim).is_none()
            && self.word(claim.actor.phrase.start) != Word::Authors
        {
            return (Names::new(), Role::Target);
        }
        if !phrase.heads.is_empty() {
            return (phrase.heads.clone(), if self.is_narrowed(claim) { Role::Owner } else { Role::Target });
        }
        let gates = group.preps.iter().map(|(_, phrase)| phrase).find(|phrase| phrase.noun == Some(Noun::Gate));
        match group.preps.first() {
            // "Spooling with the gates `A` and `B` graduates", "graduated `FastSpool` support".
            _ if claim.act == Act::Promote
                && let Some(gates) = gates.filter(|gates| gates.heads.len() > 1) =>
            {
                (gates.heads.clone(), Role::Target)
            }
            Some((Prep::To, _)) if claim.act == Act::Promote && phrase.is(SUPPORT) && phrase.owners.len() == 1 => {
                (phrase.owners.clone(), Role::Target)
            }
            // "Support for passwords via `--password-file`" is all that the flag is for.
            Some((Prep::Via, way)) if phrase.has(SUPPORT) && self.has_flag(way) => (way.heads.clone(), Role::Target),
            // "Removed these gates from `--gates`:" leaves the flag as it is, unlike "the labels of `a` have changed".
            Some((Prep::From | Prep::In, _)) if phrase.has(FOLLOWING) || self.word(claim.span.end) == Word::Colon => {
                (Names::new(), Role::Owner)
            }
            Some((Prep::Of | Prep::For | Prep::From | Prep::In, holder)) => (holder.heads.clone(), Role::Owner),
            _ => (phrase.owners.clone(), Role::Owner),
        }
    }

    /// The API versions in "Jobs in `spool/v1beta1`" and "the `v1beta1` version of `Job`", but not in "a field of `spool/v1`".
    pub fn api_versions_of(&self, group: &Group) -> Names {
        let phrase = &group.phrase;
        let is_version = |name: &u32| self.spelling(*name).kind == NameKind::ApiVersion;
        let places = group.after(&[Prep::In, Prep::From, Prep::Of]).flat_map(Phrase::names);
        let versions: Names = phrase.names().chain(places).filter(is_version).collect();
        let is_type = |name: &u32| {
            let name_of_type = &self.spelling(*name).name;
            (name_of_type.starts_with(char::is_uppercase) && !name_of_type.contains('.')) || is_version(name)
        };
        let last = self.text(phrase.end.wrapping_sub(1));
        let is_resource = || match phrase.noun {
            Some(noun) => matches!(noun, Noun::Api | Noun::Type) || phrase.heads.iter().any(is_version),
            None if phrase.heads.is_empty() => {
                // "The `spool/v1beta1` Job type definitions".
                let is_of_type = (phrase.start..phrase.end).any(|at| self.word(at) == Word::Noun(Noun::Type))
                    && phrase.names().any(|name| is_version(&name));
                is_of_type || last.starts_with(char::is_uppercase) || last.starts_with("version")
            }
            None => phrase.heads.iter().all(is_type),
        };
        if !versions.is_empty() && !phrase.is_empty() && is_resource() { versions } else { Names::new() }
    }

    /// "Support for `a` in `b`" and "`a` as a string is deprecated" leave the other uses of `a`.
    fn is_narrowed(&self, claim: &Claim) -> bool {
        let (group, is_setting) = (&claim.target, self.is_setting(&claim.target.phrase));
        let is_one_way =
            matches!(group.preps.first(), Some((Prep::As | Prep::With, way)) if way.end <= claim.verb.start);
        let ways = [Prep::With, Prep::Without, Prep::As, Prep::Via];
        let is_limited = claim.says.no_longer && (claim.says.condition || group.after(&ways).next().is_some());
        // "`Clone` support for `a`".
        let is_one_ability = (group.phrase.start..group.phrase.end).any(|at| {
            let has_limit = !is_setting && (claim.act == Act::Add || !group.preps.is_empty());
            self.word(at) == Word::SupportFor && (has_limit || matches!(self.before(at), Word::Name(_)))
        });
        // "`a` from the prelude", "`A` from the core group".
        let is_one_export = group.after(&[Prep::From]).any(|place| ends_in(self.text(place.end - 1), COLLECTION));
        // "`a` is no longer available on Python 3.8".
        let is_on_one_version =
            group.after(&[Prep::In]).any(|on| self.is(on.start - 1, ON) && on.has(PLATFORM) && on.has(NUMBER));
        is_one_way || is_limited || is_one_ability || is_on_one_version || (is_one_export && !is_setting)
    }

    /// "Removed an unused `tmp`", "`--fast` from the examples" and "`curl` from the image" take no name from a user.
    pub fn is_housekeeping(&self, claim: &Claim) -> bool {
        let (group, phrase) = (&claim.target, &claim.target.phrase);
        let is_word = |name: &u32| {
            self.spelling(*name).shape == Shape::CodeWord && self.spelling(*name).kind != NameKind::Command
        };
        let is_bare_word = !phrase.heads.is_empty() && phrase.heads.iter().all(is_word);
        let is_internal = (phrase.start..phrase.end).any(|at| self.word(at) == Word::Plain && self.is(at, PRIVATE));
        // "Delete the Lease after a stop" is what the program does.
        let is_at_run_time = self.is(claim.verb.start, ERASING)
            && phrase.heads.iter().all(|name| self.spelling(*name).shape == Shape::Doubtful)
            && !phrase.heads.is_empty();
        let is_dead = is_at_run_time
            || phrase.has(NEEDLESS)
            || is_internal
            || (is_bare_word && group.first_prep() == Some(Prep::From));
        let is_only_used_there = |(prep, place): &(Prep, Phrase)| {
            let is_where =
                matches!(prep, Prep::In | Prep::From | Prep::As) || (*prep, claim.act) == (Prep::To, Act::Add);
            // "From `spoolctl logs`".
            let is_command =
                place.end - place.start == 2 && !self.is(place.start, !0) && self.word(place.start) == Word::Plain;
            let is_ours = place.is(TEST_OR_DOC | EXPENDABLE) && !place.is(PUBLIC) && place.heads.is_empty();
            is_where && (is_ours && !(is_command && self.has_flag(phrase)) || self.text(place.start) == "your")
        };
        (is_dead && !self.is_setting(phrase) && !phrase.has(DEPRECATED))
            || (phrase.heads.is_empty() && phrase.has(TEST_OR_DOC))
            || group.preps.iter().any(is_only_used_there)
    }

    /// Whether a phrase is about flags, or says what its names are.
    fn is_setting(&self, phrase: &Phrase) -> bool {
        phrase.noun.is_some() || self.has_flag(phrase)
    }

    fn has_flag(&self, phrase: &Phrase) -> bool {
        phrase.heads.iter().any(|name| self.spelling(*name).kind == NameKind::Flag)
    }
}
