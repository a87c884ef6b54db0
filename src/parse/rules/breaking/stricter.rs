//! Rules for what a release demands: input that it refuses, and what users must now give or do.

use super::BreakRule;
use super::case::Case;
use crate::model::Rule;
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Form, Prep};
use crate::parse::claims::{Time, Voice};
use crate::parse::rules::Risk;

pub static NOW_REFUSED: BreakRule = BreakRule {
    rule: Rule {
        name: "now-refused",
        summary: "Input that used to pass is now an error.",
        examples: &[
            "- Empty names are now rejected",
            "- `open` now raises `ValueError` for a folder",
            "- Disallow tabs in keys",
            "- `Spool` and `Queue` reject empty keys",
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
    holds: |it| {
        // An error in place of a crash is a fix.
        let replaces_fault =
            it.has(INSTEAD) && (!it.names_old_way() || it.target.has_after(&[Prep::InsteadOf], NEEDLESS));
        let only_warns = it.target.phrase.has(WARNING) && !it.has(ERROR);
        let is_welcome = replaces_fault
            || it.actor.has(FAULT)
            || only_warns
            || it.says.no_longer
            || it.has(BETTER | APPEARANCE | TEST_OR_DOC);
        it.time == Time::Now && refuses(it) && !is_welcome && (it.says.now || !it.is_in_fix())
    },
};

fn refuses(it: &Case) -> bool {
    let names_case = it.says.condition || it.tokens().is_gerund(it.actor.phrase.start) && !it.actor.phrase.is_empty();
    match it.act {
        Act::Accept if it.says.not => it.voice == Voice::Order,
        // "The list cannot be empty".
        Act::Be | Act::Fail | Act::Other if it.says.not && it.says.can => {
            it.voice == Voice::Passive && it.is_plain_change() && it.is_opening() && !it.says.aside
        }
        _ if !it.is_news() => false,
        Act::Have => it.says.now && it.target.phrase.has(MANDATORY),
        Act::Accept | Act::Offer => {
            let is_narrowed =
                (it.says.only || it.tokens().is(it.verb.end, ONLY)) && (it.act == Act::Accept || it.has(SUPPORT));
            is_narrowed && (it.is_new() || (it.is_stated() && it.actor.phrase.has(NAME)))
        }
        // "Enforce formatting" is about the project's own code.
        Act::Refuse if ["nforc", "estrict", "ighten"].iter().any(|stem| it.words.contains(stem)) => {
            it.says.now || (it.is_new() && it.has(NAME | PUBLIC))
        }
        Act::Refuse => it.is_new() || it.is_stated(),
        Act::Throw if it.voice == Voice::Order => {
            it.has(NAME | ERROR) || it.says.condition || it.target.phrase.is_empty() && it.target.first_prep().is_some()
        }
        Act::Throw => {
            let is_stated =
                it.is_stated() || (it.passage.risk == Risk::MajorStep && it.is_opening() && it.voice == Voice::Passive);
            it.says.now || (is_stated && (names_case || it.says.will))
        }
        Act::Fail => it.words.contains("panic") && (it.says.now || it.says.will) && !it.is_in_fix(),
        Act::Return | Act::Cause => it.target.has(ERROR) && (it.is_new() || (it.is_stated() && names_case)),
        Act::Be => it.state().is_some_and(|state| state.has(ERROR)) && (it.says.now || it.names_old_way()),
        // "Turn the warning into an error".
        _ => it.voice != Voice::Active && it.target.phrase.has(WARNING) && it.target.has_after(&[Prep::To], ERROR),
    }
}

pub static NOW_REQUIRED: BreakRule = BreakRule {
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
    holds: |it| {
        let is_required = match it.act {
            _ if it.says.must => it.says.now || (it.is_stated() && !it.says.condition),
            _ if it.says.only && it.says.can => it.says.now,
            Act::Require if it.voice == Voice::Passive => it.says.now || it.is_stated(),
            Act::Require => it.says.now || (it.voice == Voice::Order && !it.is_in_fix() && !it.words.contains("eed")),
            Act::Be => {
                let is_mandatory = it.state().is_some_and(|state| state.has(MANDATORY) && !state.has(BETTER));
                is_mandatory
                    && ((it.says.now && (!it.is_in_fix() || it.has(NAME))) || (it.is_stated() && !it.has(NEEDLESS)))
            }
            _ => false,
        };
        let is_less = it.says.no_longer || it.target.phrase.has(BETTER) || (it.has(ONLY) && !it.says.can);
        is_required && it.is_news() && !is_less && !it.has(TEST_OR_DOC)
    },
};

pub static REQUIRED_ARGUMENT_ADDED: BreakRule = BreakRule {
    rule: Rule {
        name: "required-argument-added",
        summary: "What is added is an argument that callers must pass.",
        examples: &["- Add a required `mode` argument to `open`"],
        counter_examples: &["- Add a `mode` argument to `open`", "- Add support for required arguments"],
    },
    applies_from: Risk::Fix,
    holds: |it| {
        let thing = &it.target.phrase;
        let is_required = (thing.start..thing.end).any(|at| matches!(it.tokens().text(at), "required" | "mandatory"));
        matches!(it.act, Act::Add | Act::Take | Act::Accept)
            && it.is_new()
            && is_required
            && thing.is(DECLARATION)
            && !thing.has(SUPPORT)
    },
};

pub static ADVICE_GIVEN: BreakRule = BreakRule {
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
    holds: |it| {
        let is_order = it.voice == Voice::Order && it.form == Form::Base && !it.says.not;
        let is_advice = match it.act {
            Act::Use => {
                (is_order || it.time == Time::Maybe || it.says.must)
                    && it.has(INSTEAD)
                    && !it.names_old_way()
                    && !it.is_opening()
            }
            Act::Update | Act::Change | Act::Replace => is_order && it.tokens().text(it.target.phrase.start) == "your",
            _ => false,
        };
        is_advice && !it.note_has(DEPRECATED | LATER) && !it.keeps_old_name()
    },
};

pub static USERS_MUST_ADAPT: BreakRule = BreakRule {
    rule: Rule {
        name: "users-must-adapt",
        summary: "The note says that users have to change something, or that their code may stop working.",
        examples: &[
            "- Queues are sorted. You will need to update your filters.",
            "- Sort the queues. This may break scripts.",
            "- Sort the queues. That may require changes to callers.",
        ],
        counter_examples: &[
            "- Sort the queues. You do not need to update anything.",
            "- Sort the queues. This should not break scripts.",
        ],
    },
    applies_from: Risk::Fix,
    holds: |it| {
        let adapts =
            matches!(it.act, Act::Update | Act::Change | Act::Replace | Act::Rename) || it.words.contains("explicit");
        let is_duty = it.says.must
            && (adapts || (it.says.will && it.is_plain_change()))
            && (it.voice == Voice::Passive || it.actor.has(READER))
            && it.time != Time::Earlier;
        let is_warning = it.act == Act::Break
            && matches!(it.tokens().text(it.span.start), "This" | "this" | "This change" | "This release")
            && it.time != Time::Aside
            && it.form != Form::Past;
        let asks_for_changes = it.act == Act::Require
            && it.time == Time::Maybe
            && it.tokens().text(it.target.phrase.end.wrapping_sub(1)) == "changes";
        let is_incompatible = it.says.not
            && it.has(SUPPORT)
            && it.tokens().span(it.span.clone()).contains("backward")
            && !it.tokens().span(it.span.clone()).contains("broken");
        let is_label = it.act == Act::None && it.has(BEHAVIOUR) && it.span.len() == 2 && it.words.contains("hange");
        is_incompatible
            || is_label
            || ((is_duty || is_warning || asks_for_changes)
                && !it.says.not
                && !it.says.no_longer
                && !it.has(DEPRECATED | LATER))
    },
};

pub static WAY_BACK_GIVEN: BreakRule = BreakRule {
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
    holds: |it| {
        let is_old_way = |thing: &crate::parse::claims::Phrase| thing.has(RELATED) && thing.has(BEHAVIOUR | DEFAULT);
        let leads_back = it.target.after(&[Prep::To, Prep::For]).any(is_old_way)
            || (is_old_way(&it.target.phrase) && it.act != Act::Be && it.time != Time::Now);
        let was_relied_on = it.time == Time::Aside
            && it.act == Act::Use
            && it.actor.has(READER)
            && it.words.contains("rel")
            && it.form != Form::Base;
        (leads_back || was_relied_on) && !it.is_opening() && !it.note_has(DEPRECATED)
    },
};
