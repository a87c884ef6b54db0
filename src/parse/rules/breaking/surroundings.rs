//! Rules that go by what stands above a note: its heading, its tag, its parent item or the opening of its release.

use super::BreakRule;
use super::case::Exposure;
use crate::model::{Kind, Rule, words};
use crate::parse::claims::Origin;
use crate::parse::claims::lexicon::Act;
use crate::parse::claims::lexicon::senses::*;
use crate::parse::rules::Risk;

pub static UNDER_REMOVED: BreakRule = BreakRule {
    rule: Rule {
        name: "under-removed",
        summary: "The note stands under a heading or tag such as \"Removed\", and is about no test, document or dead code.",
        examples: &["### Removed\n\n- The spooler", "### Removals\n\n- `Spool::drain`", "- [Removed] The spooler"],
        counter_examples: &[
            "### Removed\n\n- Unused test files",
            "### Deprecations and removals\n\n- Deprecate the spooler",
        ],
    },
    applies_from: Risk::Change,
    holds: |it| {
        let thing = &it.target.phrase;
        let is_harmless =
            (thing.has(TEST_OR_DOC | NEEDLESS) && !thing.has(SETTING)) || it.target.has(TEST_OR_DOC) && !it.has(NAME);
        let tells_other = !it.is_news() || matches!(it.act, Act::Add | Act::Fix | Act::Deprecate);
        it.passage.kind == Kind::Removal
            && it.is_opening()
            && it.removal_label().is_some()
            && !is_harmless
            && !tells_other
    },
};

pub static UNDER_CAUTION: BreakRule = BreakRule {
    rule: Rule {
        name: "under-caution",
        summary: "The note stands under a heading or a title such as \"Behaviour changes\" or \"Changes to watch out for\".",
        examples: &["### Behaviour changes\n\n- Jobs wait their turn"],
        counter_examples: &["### Behaviour changes\n\n- Add a way to wait", "### Changes\n\n- Jobs wait their turn"],
    },
    applies_from: Risk::Change,
    holds: |it| it.is_opening() && !it.passage.deprecates && it.caution_label().is_some(),
};

pub static TAGGED_CHANGE: BreakRule = BreakRule {
    rule: Rule {
        name: "tagged-change",
        summary: "The note is tagged `[CHANGE]`, which projects that tag their notes keep for what works differently.",
        examples: &["- [CHANGE] Run as an ordinary user"],
        counter_examples: &["- [FEATURE] Run as an ordinary user", "- [CHANGE] Deprecate the spooler"],
    },
    applies_from: Risk::Change,
    holds: |it| {
        let is_harmless = it.has(DEPRECATED | TEST_OR_DOC | APPEARANCE | BETTER | SUPPORT)
            || matches!(it.act, Act::Deprecate | Act::Improve | Act::Add);
        it.passage.reading.source.tag.contains("[CHANGE]") && it.is_opening() && !is_harmless
    },
};

pub static REWORKED_IN_MAJOR: BreakRule = BreakRule {
    rule: Rule {
        name: "reworked-in-major",
        summary: "In a major step, a note under a heading such as \"Changed\" names a public thing, and tells of no gain.",
        examples: &[
            "## 2.0.0\n\n### Updated\n\n- `Spool` to hold bytes",
            "## 2.0.0\n\n### Changed\n\n- Options are the last argument of `open`",
        ],
        counter_examples: &[
            "## 2.1.0\n\n### Updated\n\n- `Spool` to hold bytes",
            "## 2.0.0\n\n### Updated\n\n- `Spool` to be faster",
            "## 2.0.0\n\n### Changed\n\n- `Spool` supports tapes",
            "## 2.0.0\n\n### Changed\n\n- SpoolShell: wording of the welcome text",
        ],
    },
    applies_from: Risk::MajorStep,
    holds: |it| {
        let is_public = it.subject().phrase.has(NAME) || (it.has(NAME) && it.subject().phrase.has(PUBLIC));
        let is_internal =
            matches!(it.act, Act::Use | Act::Replace | Act::Remove | Act::Lower | Act::Raise | Act::Update)
                || it.exposure() == Exposure::Harmless;
        let is_sign =
            it.origin == Origin::Heading || (!it.is_gain() && !is_internal && !it.says.condition && !it.says.no_longer);
        let is_welcome = it.passage.reading.claims.iter().any(|claim| claim.has(BETTER))
            || it.has(TEST_OR_DOC | NUMBER | APPEARANCE)
            || it.passage.deprecates;
        it.is_news() && it.is_opening() && is_public && is_sign && !is_welcome && it.is_under_changed()
    },
};

pub static UNDER_BREAKING_PARENT: Rule = Rule {
    name: "under-breaking-parent",
    summary: "The item or sentence that leads into the note's list tells of a break.",
    examples: &["- These options were removed:\n  - `spool` (#1)\n  - `drain` (#2)"],
    counter_examples: &["- These options were added:\n  - `spool` (#1)\n  - `drain` (#2)"],
};

/// The 2 of "It has two breaking changes".
pub fn count_of_breaks(opening: &str) -> Option<usize> {
    const NUMBERS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let (before, _) = opening.split_once(" breaking change")?;
    let number = words(before).next_back()?;
    number.parse().ok().or_else(|| Some(1 + NUMBERS.iter().position(|word| word.eq_ignore_ascii_case(number))?))
}

pub static COUNTED_IN_OPENING: Rule = Rule {
    name: "counted-in-opening",
    summary: "The release opens by counting its breaking changes, and has no more notes that remove or change something.",
    examples: &[
        "## 2.0.0\n\nIt has 2 breaking changes.\n\n- Removed: tapes\n- Changed: the order of jobs\n- Fixed: a crash",
    ],
    counter_examples: &["## 2.0.0\n\nIt has 1 breaking change.\n\n- Changed: the wait\n- Changed: the order of jobs"],
};
