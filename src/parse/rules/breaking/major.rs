//! The rule for major steps, in which signs count that are too weak elsewhere.

use super::BreakRule;
use super::case::{Case, Exposure};
use crate::model::Rule;
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Prep};
use crate::parse::claims::{Time, Voice};
use crate::parse::rules::Risk;

pub static CHANGED_IN_MAJOR: BreakRule = BreakRule {
    rule: Rule {
        name: "changed-in-major",
        summary: "In a major step, where breaks are expected, a weaker sign of removal or change is enough.",
        examples: &[
            "## 2.0.0\n\n- Remove the spooler",
            "## 0.4.0\n\n- Rework the `Spool` class",
            "## 2.0.0-rc.1\n\n- Queues are no longer sorted",
            "## 2.0.0\n\n- `drain` now sorts its rows",
            "## 2.0.0\n\n### Features\n\n- Queues are no longer sorted",
            "## 2.0.0\n\n- Stop trimming keys",
            "## 2.0.0\n\n- The range of ports has changed",
            "## 2.0.0\n\n- Don't expand `~` in paths",
            "## 2.0.0\n\n- `open` does not return `None`",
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
    holds: |it| {
        // A feature describes what is new, so there only "no longer" and the like count.
        let is_new_way = it.is_news()
            && !it.is_in_feature()
            && (does_now(it) || demands(it) || it.names_old_way() && it.voice != Voice::Order);
        let is_reworked = it.is_news() && reworks(it) && (!it.is_in_feature() || it.is_opening());
        (is_new_way || is_reworked || stops_doing(it))
            && !it.is_improvement()
            && !it.has(TEST_OR_DOC)
            && !it.target.phrase.has(APPEARANCE)
            && !it.actor.has(APPEARANCE)
    },
};

/// "No longer sorts", "`open` does not read `HOME`", but not "no longer hangs".
fn stops_doing(it: &Case) -> bool {
    let is_denied = it.says.not
        && it.is_opening()
        && it.has(NAME)
        && !it.says.condition
        && matches!(it.act, Act::Produce | Act::Return);
    let is_public = it.has(NAME | PUBLIC) || it.voice != Voice::Active;
    it.time == Time::Now && (is_denied || (it.says.no_longer && is_public && it.act != Act::Have)) && !it.is_relief()
}

/// "`drain` now sorts", but not "now supports", "now has" or "now uses", which take nothing away.
fn does_now(it: &Case) -> bool {
    let is_quality = it.act == Act::Be || it.says.no_longer || it.says.condition;
    it.says.now && it.is_opening() && it.subject().phrase.has(NAME) && !it.is_gain() && !is_quality
}

/// "`open` requires a mode", "an empty name raises `ValueError`".
fn demands(it: &Case) -> bool {
    let returns = it.act == Act::Return && !it.actor.phrase.heads.is_empty() && !it.says.condition;
    let is_verb = matches!(it.act, Act::Require | Act::Throw) || returns || it.says.must;
    is_verb && it.voice != Voice::Order && !it.says.no_longer && !it.has(ONLY) && it.is_opening() && !it.says.aside
}

/// "Remove the spooler", "Change `Spool`", "Return a `Result` from `open`".
fn reworks(it: &Case) -> bool {
    let is_told = it.voice != Voice::Active && !it.says.no_longer && !it.says.condition;
    is_told
        && match (it.act, it.exposure()) {
            (Act::Return, _) => it.target.has_after(&[Prep::From], NAME | PUBLIC),
            (Act::Move, Exposure::Public) => it.target.has_after(&[Prep::To], PUBLIC | NAME),
            (Act::Replace, Exposure::Public) => !it.has(BUILT_IN),
            (Act::Remove | Act::Change, Exposure::Public) | (Act::Remove, Exposure::Unknown) => true,
            (Act::Change, Exposure::Unknown) => {
                it.says.has_been || it.names_old_way() || it.target.has_after(&[Prep::To], DATA_TYPE | NAME | NUMBER)
            }
            _ => false,
        }
}
