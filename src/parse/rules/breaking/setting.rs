//! Where a note stands, and the rules that go by its heading or its parent item.

use std::ops::Range;

use super::super::Statement;
use super::lexicon::*;
use super::words::{Word, classes_in, cut};
use super::{Reach, sentences};
use crate::model::{Kind, Rule, Version};

/// A longer heading is the title of one change, and sorts nothing.
const LONGEST_CATEGORY: usize = 4;

pub static UNDER_REMOVED: Rule = Rule {
    name: "under-removed",
    summary: "The note stands under a heading such as \"Removed\", and is about no test, document or dead code.",
    examples: &["### Removed\n\n- The spooler", "### Removals\n\n- `Spool::drain`"],
    counter_examples: &[
        "### Removed\n\n- Unused test files",
        "### Deprecations and removals\n\n- Deprecate the spooler",
    ],
};

pub static UNDER_BREAKING_PARENT: Rule = Rule {
    name: "under-breaking-parent",
    summary: "The item or sentence that leads into the note's list tells of a break.",
    examples: &["- These options were removed:\n  - `spool` (#1)\n  - `drain` (#2)"],
    counter_examples: &["- These options were added:\n  - `spool` (#1)\n  - `drain` (#2)"],
};

pub static REWORKED_IN_MAJOR: Rule = Rule {
    name: "reworked-in-major",
    summary: "In a major step, a note under a heading such as \"Changed\" opens with the public thing that changed.",
    examples: &["## 2.0.0\n\n### Updated\n\n- `Spool` to hold bytes"],
    counter_examples: &[
        "## 2.1.0\n\n### Updated\n\n- `Spool` to hold bytes",
        "## 2.0.0\n\n### Updated\n\n- `Spool` to be faster",
    ],
};

/// The widest reach that a rule may have and still not apply is one step below this.
pub fn place(statement: &Statement, words: &[Word]) -> Reach {
    let labels = sentences::labels(words);
    let categories = statement.headings.iter().map(|heading| cut(heading, &[], &[]));
    let is_under_chores = categories.into_iter().any(|heading| {
        heading.len() <= LONGEST_CATEGORY
            && classes_in(&heading) & CHORE != 0
            && classes_in(&heading) & (AND | PUBLIC) == 0
    });
    let opening = words.iter().find(|word| !word.is(BRACKETED | NUMBER)).map_or(0, |word| word.classes);
    if is_under_chores
        || labels & CHORE != 0
        || matches!(statement.kind, Kind::Documentation | Kind::KnownIssue)
        || (statement.kind == Kind::Dependency && opening & (RISE | UPDATE) == 0)
    {
        Reach::Everywhere
    } else if matches!(statement.kind, Kind::Fix | Kind::Performance | Kind::Dependency)
        || labels & FIX != 0
        || (opening & (FIX | ADD) != 0 && opening & (SUPPORT | NEW) == 0)
    {
        Reach::Product
    } else if is_major_step(statement.version) && statement.kind != Kind::Feature {
        Reach::MajorSteps
    } else {
        Reach::Changes
    }
}

/// 2.0.0, 0.4.0 and their prereleases.
fn is_major_step(version: &Version) -> bool {
    matches!(version.core(), [_] | [0, _])
}

/// The innermost heading that is one word of these classes, alone or with a noun: "Removed", "Removed APIs".
fn heading_of<'a>(statement: &'a Statement, classes: Classes) -> Option<&'a str> {
    let says_only_that = |heading: &&std::sync::Arc<str>| {
        let words = cut(heading, &[], &[]);
        words.len() <= LONGEST_CATEGORY
            && classes_in(&words) & classes != 0
            && classes_in(&words) & (AND | LATER | FOR | WILL) == 0
    };
    statement.headings.iter().rev().find(says_only_that).map(|heading| &**heading)
}

pub fn removal_heading<'a>(statement: &'a Statement, sentence: &[Word]) -> Option<&'a str> {
    let classes = classes_in(sentence);
    let is_announcement =
        classes & WILL != 0 || sentence.first().is_some_and(|word| word.is(ADD | FIX | NOT) && !word.is(SUPPORT));
    let head = sentence.iter().take_while(|word| !word.is(PREPOSITION | SUBORDINATOR));
    let is_harmless = head.into_iter().any(|word| word.is(CHORE | NEEDLESS)) && classes & SETTING == 0;
    heading_of(statement, REMOVE).filter(|_| !is_announcement && !is_harmless)
}

/// A note that completes its heading, as "`Spool` to hold bytes" does "Updated".
pub fn reworked_thing(statement: &Statement, sentence: &[Word]) -> Option<Range<usize>> {
    let head = sentence.iter().take_while(|word| !word.is(PREPOSITION | SUBORDINATOR)).count();
    let (thing, all) = (classes_in(&sentence[..head]), classes_in(sentence));
    let opens_with_name = sentence.iter().find(|word| !word.is(ARTICLE))?.is(NAME);
    let has_verb = thing & (AUXILIARY | NOW) != 0 || !opens_with_name;
    let is_public = thing & NAME != 0 && thing & BURDEN == 0 && all & (CHORE | BETTER | NUMBER) == 0;
    heading_of(statement, CHANGE | UPDATE).filter(|_| is_public && !has_verb)?;
    Some(sentence[0].span.start..sentence[head.min(8) - 1].span.end)
}
