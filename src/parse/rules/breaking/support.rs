//! Rules for the platforms and versions that a release leaves behind.

use super::BreakRule;
use super::case::Case;
use crate::model::Rule;
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Prep};
use crate::parse::claims::{Phrase, Voice};
use crate::parse::rules::Risk;

pub static SUPPORT_DROPPED: BreakRule = BreakRule {
    rule: Rule {
        name: "support-dropped",
        summary: "Support for a platform, a version or a feature ends.",
        examples: &[
            "- Drop support for tape drives",
            "- chore: drop Python 3.8",
            "- Drop py38",
            "- Drop 3.8 and 3.9",
            "- Support for FTP mirrors has been removed",
            "- Solaris is no longer supported",
            "- Spool no longer runs on Python 3.8",
            "- Plain sockets are not supported anymore",
        ],
        counter_examples: &[
            "- Support for FTP mirrors will be removed in 3.0",
            "- Add support for dropping tables",
            "- Drop Python 3.8 from the test matrix",
            "- Tape drives are not supported yet",
        ],
    },
    applies_from: Risk::OutsideProduct,
    holds: |it| {
        let thing = &it.target.phrase;
        let is_platform =
            thing.has(PLATFORM) && thing.has(NUMBER | VERSION | OLD) && !thing.is(EXPENDABLE | SOURCE_CODE);
        let is_numbers = thing.senses & !AT_LEAST == NUMBER && it.tokens().is(thing.end - 1, NUMBER | AT_LEAST);
        let is_support = thing.has(SUPPORT) && !thing.is(EXPENDABLE);
        let is_dropped = (it.does(Act::Remove) || it.does(Act::Stop)) && (is_support || is_platform || is_numbers);
        let is_on_platform = it.target.after(&[Prep::In, Prep::With]).any(|on| on.has(PLATFORM) && on.has(NUMBER));
        let is_unsupported = (it.no_longer(&[Act::Offer]) && it.tokens().senses(it.verb.clone()) & SUPPORT != 0)
            || (it.no_longer(&[Act::Produce, Act::Honour]) && thing.is_empty() && is_on_platform);
        is_unsupported || (is_dropped && (!thing.has(NEEDLESS) || thing.is(SUPPORT)) && !it.target.has(TEST_OR_DOC))
    },
};

pub static MINIMUM_RAISED: BreakRule = BreakRule {
    rule: Rule {
        name: "minimum-raised",
        summary: "The oldest version of a language, platform or dependency that works is now a later one.",
        examples: &[
            "- Bump MSRV to 1.74",
            "- The minimum supported version of libspool is now 2.4",
            "- Require Ruby 3.1",
            "- Go 1.22 is the minimum",
            "- Python 3.10+ only",
            "- Raise the deployment target to iOS 15",
            "- Bump libspool to >= 2.4",
            "- Node.js 20 or later is now required",
            "- Spool now supports Python 3.10 and above",
        ],
        counter_examples: &[
            "- Lower the MSRV to 1.60",
            "- Check the MSRV in CI",
            "- Bump libspool to 2.4",
            "- Update the build to support Node 22",
            "- The build no longer requires CMake 3.20",
            "- Raise the minimum width of a column to 4",
        ],
    },
    applies_from: Risk::OutsideProduct,
    holds: |it| {
        let is_eased = it.says.no_longer
            || matches!(it.act, Act::Lower | Act::Demote | Act::Remove | Act::Fix | Act::Document | Act::Accept);
        it.is_news() && !is_eased && !it.has(TEST_OR_DOC) && (states_minimum(it) || requires_version(it))
    },
};

/// "Raise the minimum Go version", "MSRV is now 1.70", "Go 1.22 is the minimum".
fn states_minimum(it: &Case) -> bool {
    let is_minimum = |thing: &Phrase| {
        (thing.has(MINIMUM) && (thing.has(VERSION | PLATFORM | SUPPORT) || it.has(PLATFORM)))
            || (thing.has(VERSION)
                && it.has(NUMBER)
                && (thing.has(MANDATORY) || (thing.has(SUPPORT) && thing.has(PLATFORM) && it.act == Act::Raise)))
    };
    let is_raised = matches!(it.act, Act::Raise | Act::Update | Act::Change | Act::Require) || it.says.now;
    let mut things = [&it.actor.phrase, &it.target.phrase].into_iter().chain(it.target.after(&[Prep::State, Prep::As]));
    things.any(is_minimum) && (is_raised || (it.has(NUMBER) && it.act != Act::Add))
}

/// "Requires Go 1.22", "now supports only Go 1.22 and later", "Bump libspool to >= 2.4".
fn requires_version(it: &Case) -> bool {
    let needed = &it.target.phrase;
    let is_lower_bound = it.target.has(AT_LEAST) && it.target.has(NUMBER);
    let is_platform = it.target.has(PLATFORM) && it.target.has(NUMBER);
    let has_title = || (needed.start..needed.end).any(|at| it.tokens().text(at).starts_with(char::is_uppercase));
    match it.act {
        Act::Require if it.says.now || (it.is_new() && it.is_opening()) => {
            it.target.has(NUMBER) && (it.target.has(PLATFORM | AT_LEAST | NAME | VERSION) || has_title())
        }
        Act::Require => is_platform || is_lower_bound,
        Act::Offer => is_platform && (it.has(ONLY) || (is_lower_bound && it.says.now && !it.has(BESIDES))),
        Act::Refuse => is_platform && is_lower_bound,
        Act::Raise | Act::Update => {
            it.voice == Voice::Order
                && is_lower_bound
                && it.target.has_after(&[Prep::To], AT_LEAST)
                && !it.has(SUPPORT)
                && !it.target.has_after(&[Prep::From], AT_LEAST)
        }
        Act::Use => it.is_new() && is_lower_bound && it.words.contains("depend"),
        Act::None | Act::Be => is_platform && is_lower_bound && it.has(ONLY),
        _ => false,
    }
}
