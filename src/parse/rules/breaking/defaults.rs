//! The rule for defaults that change.

use super::grammar::{Cue, Phrase};
use super::{Risk, WordRule};
use crate::model::Rule;
use crate::parse::rules::lexicon::for_breaking::*;

pub static DEFAULT_CHANGED: WordRule = WordRule {
    rule: Rule {
        name: "default-changed",
        summary: "A default is not what it was.",
        examples: &[
            "- Change the default port to 8443",
            "- `retries` now defaults to 0",
            "- The default encoding is now UTF-8",
            "- Compression is now off by default",
            "- Verify checksums by default",
            "- The tape plugin changed its default size",
            "- Use `sha256` as the default digest",
        ],
        counter_examples: &[
            "- Add `retries`, which defaults to 0",
            "- Add a cache. It is disabled by default.",
            "- Add a cache. Disabled by default.",
            "- Update the default libspool version to 2.4",
            "- Change the default theme's colors",
            "- The default port can now be changed",
            "### Added\n\n- Turn on `FastSpool` by default",
            "- `FastSpool` graduates to beta. It is now enabled by default.",
            "- Metrics are now available by default",
            "- Turn FastSpool on by default",
            "- Defaults are set for missing keys",
        ],
    },
    applies_from: Risk::Fix,
    cues: DEFAULT,
    find: |cue| {
        let is_look = cue.next(APPEARANCE, 3).is_some();
        // "Update the default etcd version" tells of a dependency.
        let is_bump = cue.previous(UPDATE | RISE, 2).is_some()
            && cue.later(TO).is_some_and(|to| to.precedes(NUMBER))
            && cue.next(VERSION, 4).is_some()
            && !cue.sentence_has(MINIMUM);
        let quote =
            if cue.follows(BY) { by_default(cue) } else { stated_default(cue).or_else(|| shifted_default(cue)) };
        quote.filter(|_| !is_look && !is_bump && !cue.is_postponed() && !cue.sentence_has(TEST_OR_DOC))
    },
};

/// "Now off by default", "Disable `x` by default".
fn by_default(cue: Cue) -> Option<Phrase> {
    const SWITCH: Classes = any_of!(ENABLE | DISABLE | USE | MAKE | DO | STOP | CHANGE);
    let adverb = cue.previous(NOW | LONGER, 12).or(cue.next(NOW | LONGER | ANYMORE | INSTEAD, 6));
    // In "Add a cache. Disabled by default.", nothing was on before.
    let is_afterthought = cue.at == 2 && !cue.is(IN_OPENING);
    let command =
        cue.previous(OPENS_CLAUSE, 12).filter(|verb| verb.is(SWITCH) && verb.is_told_as_new() && !is_afterthought);
    let perfect = cue.previous(ENABLE | DISABLE, 2).filter(|verb| verb.verb_group_has(HAVE));
    // "Compression is off by default." is a change when it opens a note that adds nothing.
    let topic = Some(cue).filter(|_| {
        cue.is(IN_OPENING)
            && cue.ends_phrase()
            && !cue.note_has(NEW | IN_FIX | DEPRECATE)
            && !cue.sentence_has(MAY | ADD | BETTER | STILL | WHEN)
    });
    let sign = adverb.or(command).or(perfect).or(topic)?;
    // A feature that is promoted or switched on takes nothing away.
    let has_title = cue.sentence.iter().any(|word| word.is(NAME) && word.is(CAPITAL));
    let is_new_feature = has_title || cue.note_has(PROMOTE) || (cue.sentence_has(NAME) && cue.note_has(NEW));
    let is_switched_on = cue.sentence_has(ENABLE) && is_new_feature;
    let is_offered = cue.previous(OFFER | ACCEPT, 8).or(cue.previous(ADD, 2).filter(|added| added.is(PAST))).is_some()
        && !cue.sentence_has(ONLY | INSTEAD | STOP);
    let is_gain = (cue.sentence_has(PROMOTE) || is_switched_on || is_offered) && !cue.sentence_has(DISABLE | NOT);
    (!sign.verb_group_has(MAY) && !is_gain)
        .then(|| if sign.at > cue.at { sign.quote(&(0..sign.at + 4)) } else { cue.quote(&(0..sign.at + 2)) })
}

/// "Now defaults to 3", "the new default is 3", "the default is 3 instead of 2".
fn stated_default(cue: Cue) -> Option<Phrase> {
    let is_denied = cue.sentence[0].is(DO) && cue.follows(NOT);
    let is_told = cue.is_told_as_new()
        || ((cue.is_command() || is_denied) && cue.precedes(TO))
        || (cue.opens_plain_change() && cue.follows(NAME));
    let is_verb = is_told && !cue.is(GERUND) && cue.next(TO, 4).is_some() && cue.precedes(TO | NAME | ARTICLE);
    let is_called_new = cue.follows(NEW) && cue.next(BE, 6).is_some();
    let names_old_way = cue.later(INSTEAD).is_some_and(|instead| instead.precedes(OF))
        || cue.later(FROM).is_some_and(|from| from.next(TO, 2).is_some());
    let is_contrasted = names_old_way && cue.next(BE | TO, 8).is_some() && !cue.sentence_has(MAY | BETTER);
    (is_verb || is_called_new || is_contrasted).then(|| cue.quote_clause())
}

/// "Change the default", "the default is now", "use `x` as the default".
fn shifted_default(cue: Cue) -> Option<Phrase> {
    let is_role = cue.previous(AS, 2).is_some();
    let is_done_to_it = |verb: Cue| {
        let is_shift = verb.is(CHANGE | UPDATE | RISE | LOWER | MAKE) || (verb.is(USE) && is_role);
        let is_near_start = |target: &Phrase| is_role || verb.is(MAKE) || cue.at < target.start + 5;
        let is_behaviour = verb.is(MAKE) && verb.verb_group_has(PRESENT) && !verb.verb_group_has(NOW);
        is_shift
            && !is_behaviour
            && verb.target().is_some_and(|target| target.contains(&cue.at) && is_near_start(&target))
    };
    let is_said_of_it = |now: Cue| {
        let has_verb =
            now.is(NOW | LONGER) && (now.verb_group_has(BE) || now.precedes(USE | BE)) && !now.verb_group_has(MAY);
        has_verb && (now.head(&now.subject()).contains(&cue.at) || now.next(DEFAULT, 3).is_some())
    };
    let verb = cue.neighbours(16).find(|word| is_done_to_it(*word) || is_said_of_it(*word))?;
    let end = verb.object().end.max(cue.object().end);
    (!cue.is_improvement()).then(|| cue.quote(&(verb.at.min(cue.at)..end)))
}
