//! Rules for what a release demands: input that it refuses, and what users must now give or do.

use super::grammar::Cue;
use super::{Risk, WordRule};
use crate::model::Rule;
use crate::parse::rules::lexicon::for_breaking::*;

pub static NOW_REFUSED: WordRule = WordRule {
    rule: Rule {
        name: "now-refused",
        summary: "Input that used to pass is now an error.",
        examples: &[
            "- Empty names are now rejected",
            "- `open` now raises `ValueError` for a folder",
            "- Disallow tabs in keys",
            "- Keys with tabs will be rejected",
            "- Passing a folder to `open` raises `ValueError`",
            "- Change `open` to reject folders",
            "- A second `--spool` is now an error",
            "- `open` now only accepts paths",
        ],
        counter_examples: &[
            "- `open` now raises a clearer error",
            "- `open` now returns an error instead of crashing",
            "- Fix names that were rejected",
            "- Raise a warning if a name is empty",
        ],
    },
    applies_from: Risk::Fix,
    cues: any_of!(REFUSE | THROW | ERROR | ACCEPT | SUPPORT),
    find: |cue| {
        let verb = refusal(cue).filter(|verb| {
            !cue.note_has(IN_FIX) || verb.verb_group_has(NOW) || (verb.follows(TO) && verb.is_result_of_change())
        })?;
        // An error in place of a crash is a fix.
        let replaces_fault = cue.later(INSTEAD).and_then(|instead| instead.next(FAULT | NEEDLESS, 4)).is_some();
        let only_warns = cue.is(THROW) && cue.next(WARNING, 3).is_some();
        (!replaces_fault && !only_warns && !cue.is_postponed() && !cue.sentence_has(BETTER | APPEARANCE | TEST_OR_DOC))
            .then(|| verb.quote_clause())
    },
};

/// The verb that tells of a new refusal.
fn refusal(cue: Cue) -> Option<Cue> {
    if cue.is(ACCEPT | SUPPORT) {
        let is_stated = cue.is(IN_OPENING) && cue.is(ENDS_IN_S) && cue.sentence[0].is(NAME) && !cue.note_has(NEW);
        let is_narrowed = (cue.is_told_as_new() || is_stated)
            && !cue.is(GERUND)
            && (cue.is(ACCEPT) || cue.is(ADD))
            && (cue.verb_group_has(ONLY) || cue.precedes(ONLY));
        let is_denied =
            cue.is(ACCEPT) && cue.previous(DO, 2).is_some_and(|verb| verb.is(OPENS_CLAUSE)) && cue.verb_group_has(NOT);
        return (is_narrowed || is_denied).then_some(cue);
    }
    if cue.is(ERROR) && !(cue.is(THROW) && cue.is_told_as_new()) {
        // "Turn the warning into an error", "now returns an error", "is now an error", "is now treated as one".
        if cue.previous(TO, 2).is_some() {
            return cue
                .previous(WARNING, 10)?
                .previous(CHANGE | UPDATE | MAKE | PROMOTE, 4)
                .filter(|verb| verb.is_command());
        }
        let verb = cue.previous(RETURN | CAUSE | NOW | AS, 5)?;
        let is_equated = verb.is_now_with_be() && verb.precedes(ARTICLE);
        let is_treated = verb.is(AS) && verb.previous(NOW, 6).is_some();
        return (is_equated || is_treated || (verb.is(RETURN | CAUSE) && verb.is_told_as_new())).then_some(verb);
    }
    let holds = if cue.is(REFUSE) {
        let is_stated =
            cue.opens_plain_change() && (cue.verb_group_has(PRESENT | WILL) || cue.follows(NAME)) && !cue.is(ENFORCE);
        (cue.is_told_as_new() || is_stated)
            && !cue.is(GERUND)
            && (!cue.is(ENFORCE) || cue.sentence_has(NAME | PUBLIC | NOW))
    } else if cue.is(OPENS_CLAUSE) {
        // "Raise the limit to 9" throws nothing.
        cue.is_command()
            && cue.previous(WILL, 9).is_none()
            && cue.next(NAME | ERROR | WHEN | PLACE, 3).is_some()
            && cue.later(TO).is_none()
    } else {
        let is_active = cue.is(ENDS_IN_S) || cue.verb_group_has(WILL);
        let is_stated = cue.opens_plain_change()
            && is_active
            && cue.sentence[0].is(GERUND | WHEN)
            && cue.next(NAME | ERROR, 2).is_some();
        let is_passive =
            cue.verb_group_has(BE) && !cue.verb_group_has(NOT) && cue.precedes(CONDITION) && !cue.note_has(NEW);
        cue.is_told_as_new() || is_stated || is_passive
    };
    holds.then_some(cue)
}

pub static NOW_REQUIRED: WordRule = WordRule {
    rule: Rule {
        name: "now-required",
        summary: "Users must now give or do something that they did not have to.",
        examples: &[
            "- `open` now requires a mode",
            "- The `name` key is now mandatory",
            "- Keys must now be strings",
            "- Make `mode` required",
            "- Make `mode` a required field",
            "- The arguments of `open` must be given by name",
        ],
        counter_examples: &["- `open` now requires less memory", "- The `name` key is no longer required"],
    },
    applies_from: Risk::Fix,
    cues: any_of!(REQUIRE | MANDATORY | MUST | ONLY),
    find: |cue| {
        let is_new = if cue.is(MUST) {
            cue.precedes(NOW)
                || cue.previous(NOW, 4).is_some()
                || (cue.opens_plain_change()
                    && !cue.sentence_has(CONDITION)
                    && cue.previous(AND | TO, 2).is_none()
                    && !cue.sentence[0].is(TO))
        } else if cue.is(ONLY) {
            cue.verb_group_has(MAY) && cue.sentence_has(NOW)
        } else if cue.is(MANDATORY) {
            let is_stated =
                cue.opens_plain_change() && cue.follows(PRESENT) && !cue.is(NEEDLESS) && cue.previous(AS, 4).is_none();
            let is_adopted = cue.previous(USE, 1).is_some_and(Cue::is_command) && cue.precedes(DECLARATION);
            is_stated || is_adopted || (cue.is_new_state() && (!cue.note_has(IN_FIX) || cue.sentence_has(NAME)))
        } else {
            cue.is_told_as_new() && (cue.verb_group_has(NOW) || (!cue.is(PAST) && !cue.note_has(IN_FIX)))
        };
        let is_less = cue.next(LESS | ONLY, 2).is_some() || cue.verb_group_has(ONLY);
        (is_new && !is_less && !cue.sentence_has(TEST_OR_DOC)).then(|| cue.quote_clause())
    },
};

pub static REQUIRED_ARGUMENT_ADDED: WordRule = WordRule {
    rule: Rule {
        name: "required-argument-added",
        summary: "What is added is an argument that callers must pass.",
        examples: &["- Add a required `mode` argument to `open`"],
        counter_examples: &["- Add a `mode` argument to `open`", "- Add support for required arguments"],
    },
    applies_from: Risk::Fix,
    cues: any_of!(ADD | TAKE | ACCEPT),
    find: |cue| {
        let required =
            cue.next(MANDATORY, 2).filter(|word| word.is(REQUIRE) && cue.is_told_as_new() && !cue.is(SUPPORT))?;
        Some(cue.quote(&(cue.at..required.next(DECLARATION, 2)?.at + 1)))
    },
};

pub static ADVICE_GIVEN: WordRule = WordRule {
    rule: Rule {
        name: "advice-given",
        summary: "The note tells its reader what to use or update from now on, and is no mere deprecation.",
        examples: &[
            "- Queues lose their `size`. Use `len` instead.",
            "- Hooks get a second argument. Update your hooks.",
            "- Queues lose their size. Their length should be used instead.",
        ],
        counter_examples: &["- Deprecate `size`. Use `len` instead.", "- Use `len` instead of a loop"],
    },
    applies_from: Risk::Change,
    cues: any_of!(USE | MIGRATE),
    find: |cue| {
        let is_imperative =
            (cue.is(OPENS_CLAUSE) || (cue.at == 1 && cue.follows(READER))) && !cue.is(PAST | GERUND | ENDS_IN_S);
        let is_duty = cue.is(USE) && !cue.is(IN_OPENING) && cue.verb_group_has(SHOULD | MUST);
        let is_advice = if cue.is(USE) {
            (is_duty || cue.next(NAME, 3).is_some()) && cue.sentence.last().is_some_and(|word| word.is(INSTEAD))
        } else {
            cue.precedes(YOUR)
        };
        ((is_imperative || is_duty) && is_advice && !cue.note_has(DEPRECATE | LATER))
            .then(|| cue.quote(&(if is_duty { 0 } else { cue.at }..cue.sentence.len())))
    },
};

pub static USERS_MUST_ADAPT: WordRule = WordRule {
    rule: Rule {
        name: "users-must-adapt",
        summary: "The note says that users have to change something, or that their code may stop working.",
        examples: &[
            "- Queues are sorted. You will need to update your filters.",
            "- Sort the queues. This may break scripts.",
        ],
        counter_examples: &[
            "- Sort the queues. You do not need to update anything.",
            "- Sort the queues. This should not break scripts.",
        ],
    },
    applies_from: Risk::Fix,
    cues: any_of!(MIGRATE | BREAK | BEHAVIOUR | BACKWARD),
    find: |cue| {
        if cue.is(BEHAVIOUR | BACKWARD) {
            let is_label = cue.at == 0 && cue.sentence.len() == 2 && cue.precedes(CHANGE);
            let is_incompatible = cue.is(BACKWARD) && cue.verb_group_has(NOT) && cue.precedes(SUPPORT);
            return (is_label || is_incompatible).then(|| cue.quote_clause());
        }
        if cue.is(BREAK) {
            let is_warning = cue.has(&cue.subject(), AUTHOR)
                && (cue.verb_group_has(MAY | WILL) || (cue.follows(AUTHOR) && !cue.is(GERUND)));
            return (is_warning && !cue.verb_group_has(NOT)).then(|| cue.quote_clause());
        }
        let duty = cue.previous(MUST | REQUIRE | HAVE, 3).filter(|duty| duty.is(MUST) || duty.precedes(TO))?;
        let is_asked = cue.has(&duty.subject(), READER) || cue.is(PAST);
        (is_asked && !duty.verb_group_has(NOT) && !duty.precedes(NOT) && !cue.sentence_has(DEPRECATE | LATER))
            .then(|| cue.quote(&(duty.at.saturating_sub(2)..cue.object().end)))
    },
};

pub static WAY_BACK_GIVEN: WordRule = WordRule {
    rule: Rule {
        name: "way-back-given",
        summary: "The note tells those who relied on the old behaviour how to get it back.",
        examples: &[
            "- Sort the queues. Pass `--unsorted` for the old behaviour.",
            "- Sort the queues. If you relied on their order, pass `--unsorted`.",
        ],
        counter_examples: &[
            "- Restore the old behaviour of `sort`",
            "- Sort the queues. The old behavior was to hang.",
        ],
    },
    applies_from: Risk::Fix,
    cues: OLD_BEHAVIOUR,
    find: |cue| {
        let is_way_back = cue.is(WHEN) || cue.previous(TO | FOR, 5).is_some() || cue.sentence_has(MAY);
        (is_way_back && (cue.is(WHEN) || !cue.is(IN_OPENING)) && !cue.precedes(BE) && !cue.note_has(DEPRECATE))
            .then(|| cue.quote(&(cue.at.saturating_sub(6)..cue.at + 6)))
    },
};
