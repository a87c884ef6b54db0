//! Which of the names in a subject or an object a verb is about.

use super::noun_groups::NounGroup;
use super::phrases::{Names, Phrase, PhraseReader};
use super::spelling::Shape;
use super::tokens::Tokens;
use super::verbs::Claim;
use crate::model::NameKind;
use crate::parse::rules::lexicon::for_names::{Act, Noun, Prep, Word};

/// How far after "these flags" the colon of their list may stand.
const LONGEST_LEAD_IN: usize = 40;

/// How a name stands to a verb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It is done to the name: "removed `a`", "`a` is removed".
    Target,
    /// The name does it: "`a` now returns".
    Actor,
    /// It is done to an unnamed part of the name: "the default of `a`".
    Owner,
    /// It is done to a resource of this API version.
    ApiVersion,
}

/// The names, and how they stand to the verb. `role` is that of the group as a whole.
pub fn of(phrases: &PhraseReader, group: &NounGroup, claim: &Claim, role: Role) -> (Names, Role) {
    let phrase = &group.phrase;
    if matches!(claim.act, Act::Remove | Act::Deprecate | Act::Offer) && is_resource(phrases, phrase) {
        let is_version = |name: &usize| phrases.candidates[*name].spelling.kind == NameKind::ApiVersion;
        let places = phrase.owners.iter().copied().chain(group.names_after(&[Prep::In, Prep::From, Prep::Of]));
        let mut versions: Names = places.filter(is_version).collect();
        if !versions.is_empty() {
            versions.extend(phrase.heads.iter().copied().filter(is_version));
            return (versions, Role::ApiVersion);
        }
    }
    // "Renamed the option from `a` to `b`", "`b` was renamed from `a`".
    if claim.act == Act::Rename && (claim.has_successor || phrase.heads.len() == 1) {
        let old_names = group.names_after(&[Prep::From]);
        if !old_names.is_empty() {
            return (old_names, role);
        }
    }
    if !phrase.heads.is_empty() {
        return (phrase.heads.clone(), if is_narrowed(phrases, group, claim) { Role::Owner } else { role });
    }
    let gates = group.prep_phrases.iter().map(|(_, phrase)| phrase).find(|phrase| phrase.noun == Some(Noun::Gate));
    if claim.act == Act::Promote && claim.level.is_some() {
        // "Spooling with the gates `A` and `B` graduates", "graduated `FastSpool` support".
        if let Some(gates) = gates.filter(|gates| gates.heads.len() > 1) {
            return (gates.heads.clone(), role);
        }
        let ends_with_support = phrases.tokens.text(phrase.end.wrapping_sub(1)) == "support";
        if ends_with_support && group.first_prep() == Some(Prep::To) && phrase.owners.len() == 1 {
            return (phrase.owners.clone(), role);
        }
    }
    match group.prep_phrases.first() {
        _ if role != Role::Target => (Names::new(), role),
        Some((Prep::Of | Prep::For | Prep::From | Prep::In, holder)) => (holder.heads.clone(), Role::Owner),
        _ => (phrase.owners.clone(), Role::Owner),
    }
}

/// "Support for `a` in `b`" and "`a` as a string is deprecated" leave the other uses of `a`.
fn is_narrowed(phrases: &PhraseReader, group: &NounGroup, claim: &Claim) -> bool {
    let tokens = phrases.tokens;
    let is_support = group.phrase.has(tokens, Word::SupportFor) && !is_setting(phrases, &group.phrase);
    let is_one_way = !claim.has_object
        && matches!(group.prep_phrases.first(), Some((Prep::As, way)) if matches!(tokens.word(way.end), Word::Be | Word::Have));
    is_one_way || (is_support && (claim.act == Act::Add || !group.prep_phrases.is_empty()))
}

/// "Removed an unused `tmp`", "`--fast` from the examples" and "`curl` from the image" take no name from a user.
pub fn is_housekeeping(phrases: &PhraseReader, group: &NounGroup, claim: &Claim) -> bool {
    let (tokens, phrase) = (phrases.tokens, &group.phrase);
    let is_word = !phrase.heads.is_empty()
        && phrase.heads.iter().all(|name| phrases.candidates[*name].spelling.shape == Shape::CodeWord);
    let is_dead = phrase.has(tokens, Word::Needless) || (is_word && group.first_prep() == Some(Prep::From));
    let is_in_test_or_doc = |(prep, place): &(Prep, Phrase)| {
        let is_where = matches!(prep, Prep::In | Prep::From | Prep::As) || (*prep, claim.act) == (Prep::To, Act::Add);
        // "From `spoolctl logs`".
        let is_command = place.end - place.start == 2
            && tokens.word(place.start) == Word::Plain
            && matches!(tokens.text(place.start + 1), "log" | "logs")
            && has_flag(phrases, phrase);
        is_where && !is_command && (tokens.before(place.end) == Word::TestOrDoc || tokens.text(place.start) == "your")
    };
    (is_dead && !is_setting(phrases, phrase))
        || (phrase.heads.is_empty() && phrase.has(tokens, Word::TestOrDoc))
        || group.prep_phrases.iter().any(is_in_test_or_doc)
}

/// Whether a phrase is about flags, or says what its names are.
fn is_setting(phrases: &PhraseReader, phrase: &Phrase) -> bool {
    phrase.noun.is_some() || has_flag(phrases, phrase)
}

fn has_flag(phrases: &PhraseReader, phrase: &Phrase) -> bool {
    phrase.heads.iter().any(|name| phrases.candidates[*name].spelling.kind == NameKind::Flag)
}

/// Whether a phrase is about whole resources such as `CronJob`, and not about a field of one.
fn is_resource(phrases: &PhraseReader, phrase: &Phrase) -> bool {
    let is_type = |name: &usize| {
        let spelling = &phrases.candidates[*name].spelling;
        let is_capitalised = spelling.name.starts_with(char::is_uppercase) && !spelling.name.contains('.');
        is_capitalised || spelling.kind == NameKind::ApiVersion
    };
    let last = phrases.tokens.text(phrase.end.wrapping_sub(1));
    match phrase.noun {
        Some(noun) => matches!(noun, Noun::Api | Noun::Type),
        None if phrase.heads.is_empty() => last.starts_with(char::is_uppercase) || last.starts_with("version"),
        None => phrase.heads.iter().all(is_type),
    }
}

/// "The following flags", "old code:", or "metrics" in a sentence that ends with a colon.
pub fn leads_into_list(tokens: &Tokens, group: &NounGroup) -> bool {
    let phrase = &group.phrase;
    let ends_sentence = |at: &usize| matches!(tokens.word(*at), Word::Colon | Word::Stop);
    let opens_list = || {
        let end = (group.end..group.end + LONGEST_LEAD_IN).find(ends_sentence);
        end.is_some_and(|end| tokens.word(end) == Word::Colon || end >= tokens.len())
    };
    phrase.has(tokens, Word::Following)
        || tokens.word(phrase.end) == Word::Colon
        || (phrase.noun.is_some() && phrase.is_plural(tokens) && opens_list())
}
