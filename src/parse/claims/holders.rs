//! Whose a name is, or where a claim holds: a command, a type, a kind of object, a platform.

use compact_str::{CompactString, ToCompactString};

use super::claim::{Claim, Voice};
use super::lexicon::senses::*;
use super::lexicon::{Act, Noun, Prep, Word};
use super::phrases::Phrase;
use super::tokens::Tokens;
use crate::model::{NameKind, Scope, ScopeKind};

/// More than this many make no scope, and would take long to copy to each name of a list.
const MOST_HOLDERS: usize = 24;

/// Words beside a claim's target that may say whose it is.
#[derive(Clone)]
pub struct Holder {
    name: CompactString,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// A name by its spelling.
    Name,
    /// Ordinary words in lower case, which are a program only if the project has one of that name.
    Words,
    /// One capitalised word: "Jobs".
    Title,
    System,
}

impl Tokens<'_> {
    /// Where a claim holds for one of its names.
    pub fn scopes_of(&self, claim: &Claim, name: u32) -> Vec<Scope> {
        let candidate = &self.candidates[name as usize];
        let (kind, written) = (candidate.spelling.kind, &self.text[candidate.at.clone()]);
        let has_group = candidate.spelling.name.contains('/');
        let mut holders = self.holders_of(claim, Some(name));
        holders.extend(claim.holders.iter().cloned());
        if kind == NameKind::ApiVersion && candidate.spelling.has_value {
            // `batch/v1beta1.CronJob`.
            holders
                .extend(written.rsplit(['.', '/']).next().map(|name| Holder { name: name.into(), form: Form::Name }));
        }
        // `open(size=2)` says whose `size` is.
        if let Some(call) = self.text[..candidate.at.start].strip_suffix('(') {
            let callee = &call[call.trim_end_matches(|c: char| c.is_alphanumeric() || "._".contains(c)).len()..];
            holders.extend((!callee.is_empty()).then(|| Holder { name: callee.into(), form: Form::Name }));
        }
        let labels = 0..self.end_of_labels();
        let label = self.runs_of_words(&Phrase { end: labels.end, ..Phrase::default() });
        let is_resource = |holder: &Holder| {
            holder.form != Form::Words || claim.target.phrase.noun == Some(Noun::Api) && holder.name.ends_with('s')
        };
        let scope = |(holder, is_label): (&Holder, bool)| {
            let scope = match (kind, holder.form) {
                (_, Form::System) => ScopeKind::Platform,
                (NameKind::Flag, Form::Name | Form::Words)
                    if !holder.name.contains(|c: char| c.is_uppercase() || "._:".contains(c)) =>
                {
                    ScopeKind::Command
                }
                (NameKind::ApiVersion, _) if !is_label && is_resource(holder) => ScopeKind::Resource,
                (NameKind::ApiVersion, Form::Words) if !has_group => ScopeKind::Owner,
                (NameKind::Function | NameKind::Other, Form::Name) if !is_label => ScopeKind::Owner,
                _ => return None,
            };
            let is_guess = holder.form == Form::Words && scope != ScopeKind::Resource;
            Some(Scope { kind: scope, name: holder.name.clone(), is_guess })
        };
        let all = holders.iter().map(|holder| (holder, false)).chain(label.iter().map(|holder| (holder, true)));
        let mut scopes: Vec<Scope> = all.filter_map(scope).collect();
        scopes.sort();
        scopes.dedup();
        scopes
    }

    /// Those of one name in a claim's target, or else those of the whole target.
    pub(super) fn holders_of(&self, claim: &Claim, name: Option<u32>) -> Vec<Holder> {
        let (group, phrase) = (&claim.target, &claim.target.phrase);
        let is_version = name.is_some_and(|name| self.spelling(name).kind == NameKind::ApiVersion);
        let is_parameter = phrase.noun == Some(Noun::Parameter);
        let successor = self.phrase_of_successor(claim).map(|phrase| phrase.start);
        let is_holder = |(prep, place): &&(Prep, Phrase)| {
            let says_whose = match prep {
                Prep::From => !matches!(claim.act, Act::Rename | Act::Change),
                Prep::To => is_parameter,
                _ => matches!(prep, Prep::Of | Prep::In | Prep::For),
            };
            says_whose && Some(place.start) != successor && self.before(place.end) != Word::Version
        };
        // "In favour of `b` in `c`" says whose `b` is.
        let own_preps = group
            .preps
            .iter()
            .take_while(|(prep, _)| !matches!(prep, Prep::InFavourOf | Prep::InsteadOf | Prep::Except));
        let mut holders = Vec::new();
        for place in own_preps.filter(is_holder).map(|(_, place)| place).take(2) {
            holders.extend(self.names_as_holders(place.names()).chain(self.runs_of_words(place)));
        }
        let actors = claim.actor.phrase.heads.iter().filter(|_| claim.voice == Voice::Active && claim.says.no_longer);
        // In "`Map` `size` and `Job` `limit`", each name has the owner that stands right before it.
        let is_own = |owner: &&u32| {
            is_version
                || phrase.owners.len() == 1 && phrase.heads.first().is_some_and(|head| head.abs_diff(**owner) == 1)
                || name.is_none_or(|name| **owner + 1 == name)
        };
        let others = phrase.heads.iter().filter(|_| is_version);
        holders.extend(self.names_as_holders(phrase.owners.iter().filter(is_own).chain(actors).chain(others).copied()));
        holders.extend(self.runs_of_words(phrase).into_iter().chain(self.runs_of_words(&claim.actor.phrase)));
        holders.truncate(MOST_HOLDERS);
        holders
    }

    fn names_as_holders(&self, names: impl Iterator<Item = u32>) -> impl Iterator<Item = Holder> {
        let spellings = names.take(MOST_HOLDERS).map(|name| self.spelling(name));
        let may_hold = spellings.filter(|spelling| !matches!(spelling.kind, NameKind::Flag | NameKind::ApiVersion));
        may_hold.map(|spelling| Holder { name: spelling.name.clone(), form: Form::Name })
    }

    /// The ordinary words of a phrase that may be a program with its subcommands, a kind of object or a platform.
    fn runs_of_words(&self, phrase: &Phrase) -> Vec<Holder> {
        let (mut holders, mut at) = (Vec::new(), phrase.start);
        while at < phrase.end && holders.len() < MOST_HOLDERS {
            let text = self.text(at);
            let is_unknown = self.word(at) == Word::Plain && !self.is(at, !0);
            let is_shouted = !text.contains(char::is_lowercase);
            let is_lower = |at: &usize| {
                matches!(self.word(*at), Word::Plain | Word::Verb(..)) && !self.text(*at).contains(char::is_uppercase)
            };
            let length = 1 + (at + 1..phrase.end).take_while(|at| is_unknown && is_lower(at)).count();
            if self.is(at, SYSTEM) {
                holders.push(Holder { name: text.into(), form: Form::System });
            } else if is_unknown {
                // A sentence may open with "Kubelet".
                let is_title = text.starts_with(char::is_uppercase);
                holders.extend(is_title.then(|| Holder { name: text.into(), form: Form::Title }));
                let words = self.span(at..at + length).to_compact_string().to_lowercase();
                holders.extend(
                    (!is_title || (self.before(at).ends_clause() && !is_shouted))
                        .then_some(Holder { name: words, form: Form::Words }),
                );
            }
            at += length;
        }
        holders
    }
}
