//! What a note's kind, version, headings and parent item say: its risk, and the rules that go by them.

use std::ops::Range;

use super::grammar::Cue;
use super::quotes::span_of;
use super::sentences::OPENING_VERB;
use super::words::{Word, classes_in, each_sentence, split};
use super::{Risk, sentences};
use crate::model::{Kind, Rule, Version};
use crate::parse::rules::Statement;
use crate::parse::rules::lexicon::for_breaking::*;
use crate::parse::rules::scan::Scan;

/// A heading of more words is the title of one change, and no category such as "Bug fixes".
const LONGEST_CATEGORY: usize = 4;

pub static UNDER_REMOVED: Rule = Rule {
    name: "under-removed",
    summary: "The note stands under a heading or tag such as \"Removed\", and is about no test, document or dead code.",
    examples: &["### Removed\n\n- The spooler", "### Removals\n\n- `Spool::drain`", "- [Removed] The spooler"],
    counter_examples: &[
        "### Removed\n\n- Unused test files",
        "### Deprecations and removals\n\n- Deprecate the spooler",
    ],
};

pub static TAGGED_CHANGE: Rule = Rule {
    name: "tagged-change",
    summary: "The note is tagged `[CHANGE]`, which projects that tag their notes keep for what works differently.",
    examples: &["- [CHANGE] Run as an ordinary user"],
    counter_examples: &["- [FEATURE] Run as an ordinary user", "- [CHANGE] Deprecate the spooler"],
};

pub static UNDER_BREAKING_PARENT: Rule = Rule {
    name: "under-breaking-parent",
    summary: "The item or sentence that leads into the note's list tells of a break.",
    examples: &["- These options were removed:\n  - `spool` (#1)\n  - `drain` (#2)"],
    counter_examples: &["- These options were added:\n  - `spool` (#1)\n  - `drain` (#2)"],
};

pub static REWORKED_IN_MAJOR: Rule = Rule {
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
};

/// Whether any rule of this file could hold, whatever the note's own words.
pub fn may_decide(statement: &Statement) -> bool {
    statement.kind == Kind::Removal
        || !statement.tag.is_empty()
        || statement.parent.is_some()
        || is_major_step(statement.version)
}

/// The highest risk that the note's headings allow.
pub fn risk_by_headings(statement: &Statement) -> Risk {
    // The notes under "Tests" are about tests. Those under "Features and tests", "Test API" or "Changelog" need not be.
    let categories = statement.headings.iter().filter_map(|heading| category(heading));
    let labels = categories.filter(|classes| !classes.has(AND | PUBLIC | CHANGELOG));
    let risks = labels.map(|classes| match classes {
        _ if classes.has(TEST_OR_DOC) => Risk::OutsideProduct,
        _ if classes.has(CHORE) => Risk::Chore,
        _ => Risk::MajorStep,
    });
    risks.min().unwrap_or(Risk::MajorStep)
}

/// A note's risk by its kind, its opening and its version.
pub fn risk_of(statement: &Statement, words: &[Word]) -> Risk {
    let labels = category(statement.tag).unwrap_or_default() | sentences::labels(words);
    let opening = words.iter().find(|word| !word.is(BRACKETED | NUMBER)).map_or(Classes::NONE, |word| word.classes);
    // "Log" is a verb of adding, but not in "Log levels are now enums".
    let is_subject = || each_sentence(words).next().is_some_and(|first| sentences::is_subject(first, 0));
    let opens_fix_or_addition =
        opening.has(FIX | ADD) && !opening.has(SUPPORT | NEW) && !(opening.has(EXPENDABLE) && is_subject());
    let is_mixed = || {
        statement.headings.last().is_some_and(|heading| {
            let classes = classes_in(&split(&Scan::of_plain(heading)));
            classes.has(AND) && classes.has(FIX)
        })
    };
    match statement.kind {
        _ if labels.has(TEST_OR_DOC) => Risk::OutsideProduct,
        Kind::Documentation | Kind::KnownIssue => Risk::OutsideProduct,
        // "Bump the default timeout" gets this kind from its first word, so such a note counts as a fix below.
        Kind::Dependency if !opening.has(RISE | UPDATE) => Risk::OutsideProduct,
        _ if labels.has(CHORE) => Risk::Chore,
        // Under "Improvements and fixes", a note may be either.
        Kind::Fix if !opens_fix_or_addition && is_mixed() => Risk::Change,
        Kind::Fix | Kind::Performance | Kind::Dependency => Risk::Fix,
        _ if labels.has(FIX) || opens_fix_or_addition => Risk::Fix,
        // Some projects file breaks as features. That is believed of 2.0.0, while a feature of 0.4.0 mostly just adds.
        Kind::Feature if statement.version.core().len() > 1 => Risk::Change,
        _ if is_major_step(statement.version) => Risk::MajorStep,
        _ => Risk::Change,
    }
}

/// The classes of a heading's words, if it is short enough to be a category.
fn category(heading: &str) -> Option<Classes> {
    if heading.is_empty() {
        return None;
    }
    let words = split(&Scan::of_plain(heading));
    (words.len() <= LONGEST_CATEGORY).then(|| classes_in(&words))
}

/// 2.0.0, 0.4.0 and their prereleases.
fn is_major_step(version: &Version) -> bool {
    matches!(version.core(), [_] | [0, _])
}

/// The innermost heading that is one word of these classes, alone or with a noun: "Removed", "Removed APIs".
fn heading_of<'a>(statement: &'a Statement, classes: Classes) -> Option<&'a str> {
    let says_only_that = |words: Classes| words.has(classes) && !words.has(AND | LATER | FOR | WILL);
    statement
        .headings
        .iter()
        .rev()
        .map(|heading| &**heading)
        .find(|heading| category(heading).is_some_and(says_only_that))
}

/// The heading or tag that says "Removed", unless the note's first sentence tells of something else or of nothing public.
pub fn removal_heading<'a>(statement: &'a Statement, sentence: &[Word]) -> Option<&'a str> {
    if statement.kind != Kind::Removal {
        return None;
    }
    let classes = classes_in(sentence);
    let is_announcement =
        classes.has(WILL) || sentence.first().is_some_and(|word| word.is(ADD | FIX | NOT) && !word.is(SUPPORT));
    let mut head = sentence.iter().take_while(|word| !word.is(PREPOSITION | SUBORDINATOR));
    let is_harmless = head.any(|word| word.is(TEST_OR_DOC | NEEDLESS)) && !classes.has(SETTING);
    if is_announcement || is_harmless {
        return None;
    }
    let is_tagged = category(statement.tag).is_some_and(|tag| tag.has(REMOVE));
    heading_of(statement, REMOVE).or(is_tagged.then_some(statement.tag))
}

pub fn is_tagged_change(statement: &Statement, sentence: &[Word]) -> bool {
    statement.tag.contains("[CHANGE]")
        && !classes_in(sentence).has(DEPRECATE | TEST_OR_DOC | APPEARANCE | BETTER | SUPPORT)
}

/// A note that names a public thing under "Changed", and either completes that heading or tells of no gain.
pub fn reworked_thing(statement: &Statement, sentence: &[Word]) -> Option<Range<usize>> {
    const HARMLESS: Classes =
        any_of!(MAY | SUPPORT | ACCEPT | ADD | FIX | GAIN | BESIDES | APPEARANCE | DEPRECATE | LOWER | FAULT);
    let head = sentence.iter().take_while(|word| !word.is(PREPOSITION | SUBORDINATOR)).count();
    let (subject, all) = (classes_in(&sentence[..head]), classes_in(sentence));
    // The note continues its heading: "Updated", then "`Spool` to hold bytes".
    let is_completion = subject.has(NAME)
        && sentence.get(head).is_some_and(|word| word.is(TO))
        && !subject.has(AUXILIARY | NOW | HARMLESS)
        && !sentence[0].is(OPENING_VERB);
    let is_public = (all.has(NAME) && subject.has(PUBLIC)) || sentence[0].is(NAME);
    let is_internal = sentence[0].is(USE | REPLACE | REMOVE) || all.has(OFFER | CONDITION | NOT);
    let holds = is_completion || (is_public && !all.has(HARMLESS) && !is_internal);
    heading_of(statement, CHANGE | UPDATE).filter(|_| holds && !all.has(TEST_OR_DOC | BETTER | NUMBER))?;
    Some(span_of(sentence, Cue { note: &all, sentence, at: 0 }.quote(&(0..sentence.len()))))
}
