//! The rule for major steps, in which signs count that are too weak elsewhere.

use super::grammar::{Cue, Exposure};
use super::sentences::OPENING_VERB;
use super::withdrawn::ended_verb;
use super::{Risk, WordRule};
use crate::model::Rule;
use crate::parse::rules::lexicon::for_breaking::*;

pub static CHANGED_IN_MAJOR: WordRule = WordRule {
    rule: Rule {
        name: "changed-in-major",
        summary: "In a major step, where breaks are expected, a weaker sign of removal or change is enough.",
        examples: &[
            "## 2.0.0\n\n- Remove the spooler",
            "## 0.4.0\n\n- Change `Spool` to hold bytes",
            "## 2.0.0-rc.1\n\n- Queues are no longer sorted",
            "## 2.0.0\n\n- `drain` now sorts its rows",
            "## 2.0.0\n\n### Features\n\n- Queues are no longer sorted",
            "## 2.0.0\n\n- Stop trimming keys",
            "## 2.0.0\n\n- The range of ports has changed",
            "## 2.0.0\n\n- Don't expand `~` in paths",
            "## 2.0.0\n\n- `open` does not fall back to `HOME`",
        ],
        counter_examples: &[
            "## 2.1.0\n\n- Remove the spooler",
            "## 2.0.0\n\n- Remove a typo",
            "## 2.0.0\n\n- `drain` now supports tapes",
            "## 2.0.0\n\n- `drain` is now thread-safe",
            "## 2.0.0\n\n### Features\n\n- `drain` now sorts its rows",
            "## 2.0.0\n\n- `drain` no longer hangs",
        ],
    },
    applies_from: Risk::MajorStep,
    cues: any_of!(
        STOP | REMOVE | CHANGE | REPLACE | MOVE | LONGER | ANYMORE | INSTEAD | REQUIRE | THROW | RETURN | NOW | NOT
    ),
    find: |cue| {
        // A feature describes what is new, so there only "no longer" and the like count.
        let is_new_way = !cue.note_has(IN_FEATURE) && (now_does(cue) || does_instead(cue) || demands(cue));
        let is_sign = is_new_way || stops_doing(cue) || (reworks(cue) && (!cue.note_has(IN_FEATURE) || cue.at == 0));
        (is_sign && !cue.is_improvement() && !cue.sentence_has(TEST_OR_DOC | APPEARANCE)).then(|| cue.quote_clause())
    },
};

/// "No longer sorts", "`open` does not read `HOME`", but not "no longer hangs".
fn stops_doing(cue: Cue) -> bool {
    let verb = if cue.is(LONGER | ANYMORE | STOP) {
        ended_verb(cue)
    } else {
        let is_denial = cue.is(NOT)
            && cue.is(IN_OPENING)
            && (cue.is(DO) || cue.follows(DO))
            && cue.sentence[0].is(NAME | DO)
            && cue.sentence_has(NAME);
        cue.verb().filter(|verb| is_denial && verb.is(PRODUCE) && !verb.is(USE) && verb.later(CONDITION).is_none())
    };
    verb.is_some_and(|verb| {
        let is_public = cue.sentence_has(NAME | PUBLIC) || verb.verb_group_has(BE) || cue.is(STOP);
        let is_welcome = verb.is(FAULT | REQUIRE | REFUSE | GAIN | OLD)
            || (verb.is(ADD) && !verb.is(PRODUCE))
            || (cue.is(STOP) && verb.is(USE));
        is_public && !is_welcome && !cue.has(&cue.head(&verb.object()), FAULT | NEEDLESS | EXPENDABLE)
    })
}

/// "`drain` now sorts", but not "now supports", "now has" or "now uses", which take nothing away.
fn now_does(cue: Cue) -> bool {
    const HARMLESS: Classes =
        any_of!(GAIN | SUPPORT | ACCEPT | OFFER | ADD | FIX | USE | TAKE | PRODUCE | DEPRECATE | STILL | FAULT);
    let Some(verb) = cue.verb().filter(|_| cue.is(NOW) && cue.is(IN_OPENING)) else { return false };
    let is_gain = verb.is(HARMLESS | ARTICLE | NAME | PREPOSITION)
        || verb.verb_group_has(MAY | HAVE | NOT)
        || cue.sentence_has(BESIDES | LONGER);
    let is_quality = verb.verb_group_has(BE) && !verb.is(PAST);
    !is_gain && !is_quality && cue.has(&cue.head(&cue.subject()), NAME) && verb.later(CONDITION).is_none()
}

/// "Now sorts instead of shuffling".
fn does_instead(cue: Cue) -> bool {
    let is_told = cue.has(&(0..cue.at), NOW | RETURN) || (cue.is(IN_OPENING) && !cue.sentence[0].is(OPENING_VERB));
    cue.is(INSTEAD) && is_told && !cue.sentence_has(MAY | DEPRECATE) && !cue.has(&cue.object(), FAULT | ONLY | REQUIRE)
}

/// "`open` requires a mode", "an empty name raises `ValueError`".
fn demands(cue: Cue) -> bool {
    let is_stated =
        cue.is(ENDS_IN_S) && cue.at > 0 && !cue.verb_group_has(NOT | ONLY) && !cue.follows(AUTHOR | ARTICLE);
    let is_verb =
        cue.is(REQUIRE | THROW) || (cue.is(RETURN) && cue.at == 1 && cue.follows(NAME) && cue.later(WHEN).is_none());
    let is_active = is_stated && is_verb && cue.precedes(ARTICLE | NAME | RELATIVE) && cue.later(INSTEAD).is_none();
    let is_passive = cue.is(REQUIRE) && cue.is(IN_OPENING) && cue.follows(PRESENT) && !cue.verb_group_has(NOT | ONLY);
    is_active || is_passive
}

/// "Remove the spooler", "Change `Spool`", "Return a `Result` from `open`".
fn reworks(cue: Cue) -> bool {
    let Some(target) = cue.target_in_release() else { return false };

    if cue.is(RETURN) {
        return cue.later(FROM).is_some_and(|from| from.next(NAME | PUBLIC, 3).is_some());
    }
    match cue.exposure(&target) {
        Exposure::Public if cue.is(MOVE) => cue.later(TO).is_some_and(|to| to.next(INTERFACE | COUNT, 4).is_some()),
        Exposure::Public if cue.is(REPLACE) => !cue.sentence_has(BUILT_IN),
        Exposure::Public => cue.is(REMOVE | CHANGE),
        Exposure::Unknown => cue.is(REMOVE) || (cue.is(CHANGE) && cue.follows(HAVE)),
        Exposure::Harmless => false,
    }
}
