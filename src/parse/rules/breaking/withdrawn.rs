//! Rules for what a release takes away: names and abilities.

use super::grammar::{Cue, Exposure};
use super::{Risk, WordRule};
use crate::model::Rule;
use crate::parse::rules::lexicon::for_breaking::*;

pub static REMOVED: WordRule = WordRule {
    rule: Rule {
        name: "removed",
        summary: "An option, a function or another public thing is removed.",
        examples: &[
            "- Remove the `--spool` flag",
            "- cli: the `drain` command, which nobody maintained, has been deleted",
            "- Removal of the legacy exporter",
            "- Add `open_all` and remove `open_many`",
        ],
        counter_examples: &[
            "- Remove a typo from the `--spool` help",
            "- Remove unused `Spool` helpers",
            "- Remove headers that are unnecessary",
            "- Remove the dependency on `libspool`",
            "- Remove the limit on `--jobs`",
            "- `--spool` will be removed in 2.0",
            "- `--spool` was not removed",
            "- Fix a crash when a plugin is removed",
            "- `clean()` can now remove folders",
            "- Add a command to list and remove plugins",
        ],
    },
    applies_from: Risk::Fix,
    cues: REMOVE,
    find: |cue| {
        let target = cue.target_in_release()?;
        let holds = match cue.exposure(&target) {
            Exposure::Public => !is_from_expendable(cue),
            Exposure::Harmless => false,
            Exposure::Unknown => {
                let is_label = cue.sentence.len() == 1;
                is_label || cue.verb_group_has(HAVE) || cue.sentence_has(FAVOUR | OLD | INSTEAD)
            }
        };
        holds.then(|| cue.quote(&target))
    },
};

pub static DEPRECATED_REMOVED: WordRule = WordRule {
    rule: Rule {
        name: "deprecated-removed",
        summary: "What was deprecated is removed, even if the note calls that a chore.",
        examples: &["- chore: remove the deprecated `drain` method"],
        counter_examples: &["- docs: remove the deprecated `drain` method", "- chore: remove deprecated calls"],
    },
    applies_from: Risk::Chore,
    cues: REMOVE,
    find: |cue| {
        let target = cue.target_in_release()?;
        let is_deprecated = cue.has(&cue.head(&target), DEPRECATE) && cue.exposure(&target) == Exposure::Public;
        (is_deprecated && !is_from_expendable(cue)).then(|| cue.quote(&target))
    },
};

/// "Remove `x` from the log", "from a call" or "from the dependencies".
fn is_from_expendable(cue: Cue) -> bool {
    cue.later(FROM).is_some_and(|from| cue.has(&cue.head(&from.object()), EXPENDABLE))
}

pub static RENAMED: WordRule = WordRule {
    rule: Rule {
        name: "renamed",
        summary: "Something that users name has a new name.",
        examples: &[
            "- Rename `spool` to `queue`",
            "- The retry metrics were renamed",
            "- `Spool` renamed to `Queue`",
            "- `open` and `drain` have renamed `fn` to `callback`",
            "- `Spool` is now called `Queue`",
            "- The `drain` method is now `empty`",
            "- `spool.size` -> `queue.size`",
        ],
        counter_examples: &[
            "- Rename an internal helper",
            "- Rename `spool` to `queue`. The old name is deprecated.",
            "### Deprecated\n\n- `spool.size` -> `queue.size`",
            "- Add a way to rename tabs",
            "- Fix renaming of `.tmp` files",
        ],
    },
    applies_from: Risk::Fix,
    cues: any_of!(RENAME | ARROW | CALLED | NOW),
    find: |cue| {
        if !cue.is(RENAME) {
            return (has_new_name(cue) && !old_name_still_works(cue)).then(|| cue.quote_clause());
        }
        let target = cue.target_in_release()?;
        let is_harmless =
            cue.exposure(&target) == Exposure::Harmless && cue.has(&target, TEST_OR_DOC | NEEDLESS | APPEARANCE);
        (!is_harmless && !old_name_still_works(cue)).then(|| cue.quote_clause())
    },
};

/// Whether the note deprecates what it renames, moves or replaces, so that the old name still works.
fn old_name_still_works(cue: Cue) -> bool {
    cue.note_has(DEPRECATE) && !cue.target().is_some_and(|target| cue.has(&cue.head(&target), DEPRECATE))
}

/// Whether "`a`" or "the `a` method" stands right before it.
fn follows_name(cue: Cue) -> bool {
    cue.follows(NAME) || cue.previous(PUBLIC, 1).is_some_and(|noun| noun.follows(NAME))
}

/// "`a` -> `b`", "`a` is now `b`", "`a` is now called `b`".
fn has_new_name(cue: Cue) -> bool {
    let is_named = cue.has(&cue.subject(), NAME);
    if cue.is(ARROW) {
        follows_name(cue) && cue.precedes(NAME) && cue.at <= 3
    } else if cue.is(CALLED) {
        is_named
            && cue.verb_group_has(NOW)
            && cue.next(NAME | INTERFACE, 3).is_some_and(|name| name.previous(PLACE | AS | FROM | CALLED, 2).is_some())
    } else {
        !cue.note_has(IN_FIX)
            && cue.previous(BE, 1).is_some_and(follows_name)
            && cue.next(NAME, 1).is_some_and(Cue::ends_phrase)
    }
}

pub static MOVED: WordRule = WordRule {
    rule: Rule {
        name: "moved",
        summary: "A public thing is now found in another place.",
        examples: &[
            "- Move `Spool` to the `queue` module",
            "- The `retry` option has moved under `network`",
            "- The tape driver is now a separate package",
            "- The tape functions are now in `spool::tape`",
        ],
        counter_examples: &["- Move the tests to `tests/`", "- Move the cursor to the end", "- Move `Spool` to stable"],
    },
    applies_from: Risk::Change,
    cues: any_of!(MOVE | SEPARATE | NOW),
    find: |cue| {
        if cue.is(NOW) {
            let place = cue.verb().filter(|place| cue.is_now_with_be() && place.is(PLACE) && place.precedes(NAME))?;
            return (cue.exposure(&cue.subject()) == Exposure::Public && !cue.note_has(NEW))
                .then(|| cue.quote(&(0..place.at + 2)));
        }
        if cue.is(SEPARATE) {
            return is_spun_off(cue).then(|| cue.quote(&(0..cue.at + 3)));
        }
        let target = cue.target_in_release()?;
        let place = cue.later(TO | PLACE).filter(|_| !old_name_still_works(cue))?;
        let is_no_place = place.next(OLD | USE, 2).is_some();
        // In "moved to https://…" the object is empty, since URLs are left out of the words.
        let is_address = cue.has(&place.object(), NAME | INTERFACE) || place.object().is_empty();
        // "These types moved" leads into a list of their names.
        let is_named = cue.sentence_has(NAME) || (cue.has(&target, INTERFACE) && !cue.is(OPENS_CLAUSE));
        let is_public = (cue.exposure(&target) == Exposure::Public && is_named)
            || (cue.precedes(FROM) && cue.has(&target, SETTING) && place.precedes(NAME));
        let is_to_package = place.next(PACKAGE, 4).is_some() && !cue.sentence_has(TEST_OR_DOC | SOURCE_CODE);
        ((is_public && (is_address || cue.verb_group_has(HAVE)) && !is_no_place) || is_to_package)
            .then(|| cue.quote_clause())
    },
};

/// "Has been spun off to a separate package", "is now in its own gem".
fn is_spun_off(separate: Cue) -> bool {
    let is_package = separate.next(PACKAGE | MODULE, 2).is_some();
    let is_told = separate.previous(NOW | HAVE | MOVE, 8).is_some_and(|verb| !verb.verb_group_has(MAY | WILL));
    is_package && is_told && !separate.sentence_has(TEST_OR_DOC | SOURCE_CODE | MAY)
}

pub static REPLACED: WordRule = WordRule {
    rule: Rule {
        name: "replaced",
        summary: "A public thing gives way to another.",
        examples: &["- Replace the `--spool` flag with `--queue`", "- `open_many` has been replaced by `open_all`"],
        counter_examples: &["- Replace a loop with a lookup", "- Replace the `libspool` dependency with our own code"],
    },
    applies_from: Risk::Change,
    cues: REPLACE,
    find: |cue| {
        if cue.follows(NAME | INTERFACE) && !cue.is(PAST | GERUND) && cue.next(NAME, 3).is_some() && cue.at <= 2 {
            return Some(cue.quote_clause());
        }
        let target = cue.target_in_release()?;
        // "Replace `a` with `b`" alone is as often about the project's own code.
        let is_told_to_users = cue.has(&cue.head(&target), PUBLIC) || cue.verb_group_has(BE);
        let is_named = cue.sentence_has(NAME) && !cue.is_improvement() && !old_name_still_works(cue);
        (cue.exposure(&target) == Exposure::Public && is_told_to_users && is_named).then(|| cue.quote_clause())
    },
};

pub static MADE_PRIVATE: WordRule = WordRule {
    rule: Rule {
        name: "made-private",
        summary: "A public thing becomes private, or closed to extension.",
        examples: &["- Make `Spool::drain` private", "- The `Queue` class is now final", "- Unexport `NewSpool`"],
        counter_examples: &["- Make `Spool::drain` public", "- Make private keys load faster"],
    },
    applies_from: Risk::Fix,
    cues: any_of!(PRIVATE | HIDE),
    find: |cue| {
        if cue.is(HIDE) {
            let target = cue
                .target()
                .filter(|target| cue.has(target, INTERFACE) || (cue.has(target, NAME) && target.len() == 1))?;
            return Some(cue.quote(&target));
        }
        (cue.is_new_state() && cue.sentence_has(NAME | PUBLIC) && !cue.precedes(BY)).then(|| cue.quote_clause())
    },
};

pub static NO_LONGER_OFFERED: WordRule = WordRule {
    rule: Rule {
        name: "no-longer-offered",
        summary: "Something is no longer accepted, provided or available.",
        examples: &[
            "- `open` no longer accepts a number",
            "- The `spool` binary is not shipped anymore",
            "- You can no longer nest queues",
            "- Stop publishing 32-bit images",
        ],
        counter_examples: &[
            "- `open` no longer crashes on a number",
            "- A token is no longer required",
            "- `open` will no longer accept a number in a future release",
        ],
    },
    applies_from: Risk::Fix,
    cues: any_of!(LONGER | ANYMORE | STOP),
    find: |cue| {
        let verb = ended_verb(cue)?;
        let is_ability =
            verb.verb_group_has(MAY) && (verb.verb_group_has(BE) || cue.has(&verb.subject(), READER | NAME));
        let holds = verb.is(OFFER | ACCEPT | SUPPORT) || (is_ability && !verb.is(FAULT | REQUIRE));
        let is_welcome =
            cue.has(&verb.object(), FAULT) || verb.precedes(BESIDES) || (verb.is(OFFER) && verb.precedes(NEEDLESS));
        (holds && !is_welcome).then(|| verb.quote_clause())
    },
};

pub static NO_LONGER_DONE: WordRule = WordRule {
    rule: Rule {
        name: "no-longer-done",
        summary: "Outside a fix, a public thing no longer does what it did.",
        examples: &[
            "- `Spool` no longer reads `SPOOL_HOME`",
            "- The `age` field is no longer set",
            "- `drain` no longer sorts",
            "- Don't export `Spool`",
        ],
        counter_examples: &[
            "### Fixed\n\n- `Spool` no longer reads past the end",
            "- `Spool` no longer adds duplicate rows",
        ],
    },
    applies_from: Risk::Change,
    cues: any_of!(LONGER | ANYMORE | STOP | NOT),
    find: |cue| {
        if cue.is(NOT) {
            let verb = cue.verb().filter(|verb| verb.is(OFFER) && verb.precedes(NAME) && cue.at <= 1)?;
            return (cue.sentence[0].is(DO) && verb.later(CONDITION).is_none()).then(|| verb.quote(&(0..verb.at + 2)));
        }
        let verb = ended_verb(cue)?;
        let is_welcome = cue.has(&verb.object(), FAULT | NEEDLESS | ERROR | WARNING | TEST_OR_DOC | PRIVATE)
            || verb.later(CONDITION).is_some();
        let is_named_behaviour = cue.is(IN_OPENING)
            && cue.has(&cue.head(&verb.subject()), NAME)
            && !verb.is(FAULT | REQUIRE | REFUSE | ADD | FIX | GAIN | OLD | ARTICLE);
        let is_behaviour = is_named_behaviour || (verb.is(PRODUCE) && cue.sentence_has(NAME | SETTING));
        let is_internal = verb.is(TEST_OR_DOC) || (cue.is(STOP) && verb.is(USE));
        (is_behaviour && !is_welcome && !is_internal).then(|| verb.quote_clause())
    },
};

/// The verb of "no longer reads", "does not read anymore" or "stop reading".
pub fn ended_verb(cue: Cue) -> Option<Cue> {
    let verb = if cue.is(ANYMORE) {
        cue.previous(NOT, 12)?.verb()?
    } else if cue.is(LONGER) {
        cue.previous(NOT, 1)?.verb()?
    } else {
        cue.next(GERUND, 1).filter(|_| cue.is_told_as_new())?
    };
    let verb = if verb.is(ARTICLE) { verb.verb()? } else { verb };
    (!cue.is_postponed()).then_some(verb)
}
