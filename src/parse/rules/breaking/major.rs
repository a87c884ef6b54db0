//! The rule for major steps, in which signs count that are too weak elsewhere.

use super::grammar::{Cue, Thing};
use super::lexicon::*;
use super::sentences::OPENING_VERB;
use super::withdrawn::ended_verb;
use super::{Reach, WordRule};
use crate::model::Rule;

pub static CHANGED_IN_MAJOR: WordRule = WordRule {
    rule: Rule {
        name: "changed-in-major",
        summary: "In a major step, where breaks are expected, a weaker sign of removal or change is enough.",
        examples: &[
            "## 2.0.0\n\n- Remove the spooler",
            "## 0.4.0\n\n- Change `Spool` to hold bytes",
            "## 2.0.0-rc.1\n\n- `drain` no longer sorts",
        ],
        counter_examples: &[
            "## 2.1.0\n\n- Remove the spooler",
            "## 2.0.0\n\n- Remove a typo",
            "## 2.0.0\n\n- `drain` no longer hangs",
        ],
    },
    reach: Reach::MajorSteps,
    cues: REMOVE | CHANGE | REPLACE | MOVE | LONGER | ANYMORE | INSTEAD | REQUIRE | THROW | RETURN,
    find: |cue| {
        let is_sign = ends_a_habit(cue) || has_a_rival(cue) || demands(cue) || reworks(cue);
        (is_sign && !cue.sentence_has(BETTER | CHORE | LOOK)).then(|| cue.quote_clause())
    },
};

/// "No longer sorts", but not "no longer hangs".
fn ends_a_habit(cue: Cue) -> bool {
    let verb = ended_verb(cue).filter(|_| cue.is(LONGER | ANYMORE));
    cue.sentence_has(NAME | PUBLIC)
        && verb
            .is_some_and(|verb| !verb.is(HARM | REQUIRE | REFUSE) && !cue.has(&verb.object(), HARM | NEEDLESS | BURDEN))
}

/// "Now sorts instead of shuffling".
fn has_a_rival(cue: Cue) -> bool {
    let is_told =
        cue.has(&(0..cue.at), NOW | RETURN) || (cue.has(&(0..cue.at), NAME) && !cue.sentence[0].is(OPENING_VERB));
    cue.is(INSTEAD) && is_told && !cue.sentence_has(MAY | DEPRECATE) && !cue.has(&cue.object(), HARM | ONLY | REQUIRE)
}

/// "`open` requires a mode", "an empty name raises `ValueError`".
fn demands(cue: Cue) -> bool {
    let is_stated = cue.is(ENDS_IN_S) && cue.at > 0 && !cue.group_has(NOT | ONLY) && !cue.follows(AUTHOR | ARTICLE);
    let is_verb = cue.is(REQUIRE | THROW) || (cue.is(RETURN) && cue.at == 1 && cue.follows(NAME));
    let is_active = is_stated && is_verb && cue.precedes(ARTICLE | NAME | RELATIVE) && cue.later(INSTEAD).is_none();
    let is_passive = cue.is(REQUIRE) && cue.is(LEADING) && cue.follows(PRESENT) && !cue.group_has(NOT | ONLY);
    is_active || is_passive
}

/// "Remove the spooler", "Change `Spool`", "Return a `Result` from `open`".
fn reworks(cue: Cue) -> bool {
    let Some(target) = cue.target_in_release() else { return false };
    match cue.thing(&target) {
        Thing::Public if cue.is(MOVE) => cue.later(TO).is_some_and(|to| to.next(INTERFACE, 4).is_some()),
        Thing::Public if cue.is(REPLACE) => !cue.sentence_has(STOCK),
        Thing::Public => cue.is(REMOVE | CHANGE) || (cue.is(RETURN) && cue.later(FROM).is_some()),
        Thing::Unknown => cue.is(REMOVE),
        // Even an argument that did nothing is an error once it is gone.
        Thing::Harmless => {
            let head = cue.head(&target);
            cue.is(REMOVE)
                && cue.has(&head, NAME)
                && cue.has(&head, DECLARATION)
                && !cue.has(&target, CHORE | PRIVATE | BURDEN)
        }
    }
}
