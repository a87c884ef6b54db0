//! Rules for what a release takes away: names and abilities.

use super::BreakRule;
use super::case::Exposure;
use crate::model::Rule;
use crate::parse::claims::Voice;
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Prep};
use crate::parse::rules::Risk;

pub static REMOVED: BreakRule = BreakRule {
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
    holds: |it| {
        let thing = &it.target.phrase;
        let is_from_expendable = it.target.after(&[Prep::From]).any(|place| place.is(EXPENDABLE) && !place.is(PUBLIC));
        // "Remove rows when they expire" tells what the program does.
        let is_habit = it.says.condition && it.voice == Voice::Order && thing.heads.is_empty();
        it.does(Act::Remove)
            && !is_habit
            && match it.exposure() {
                Exposure::Public => !is_from_expendable,
                Exposure::Unknown => {
                    it.says.has_been || it.has(OLD) || it.target.after(&[Prep::InFavourOf]).next().is_some()
                }
                Exposure::Harmless => false,
            }
    },
};

pub static DEPRECATED_REMOVED: BreakRule = BreakRule {
    rule: Rule {
        name: "deprecated-removed",
        summary: "What was deprecated is removed, even if the note calls that a chore.",
        examples: &["- chore: remove the deprecated `drain` method"],
        counter_examples: &["- docs: remove the deprecated `drain` method", "- chore: remove deprecated calls"],
    },
    applies_from: Risk::Chore,
    holds: |it| it.target.phrase.has(DEPRECATED) && it.exposure() == Exposure::Public && (REMOVED.holds)(it),
};

pub static RENAMED: BreakRule = BreakRule {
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
            "- Rename `spool` to `queue`, though `spool` still works",
            "- Rename `spool` to `queue`, and keep an alias",
            "- Add a way to rename tabs",
            "- Fix renaming of `.tmp` files",
        ],
    },
    applies_from: Risk::Fix,
    holds: |it| {
        let thing = &it.target.phrase;
        let is_harmless = it.exposure() == Exposure::Harmless
            && it.target.has(TEST_OR_DOC | NEEDLESS | APPEARANCE | PRIVATE | SOURCE_CODE | EXPENDABLE);
        let has_new_name = !thing.heads.is_empty()
            && match it.act {
                Act::None => {
                    matches!(it.target.preps.first(), Some((Prep::Arrow, new)) if !new.heads.is_empty())
                        && !it.note_has(CONVERSION)
                }
                Act::Be => {
                    it.says.now
                        && it.voice == Voice::Passive
                        && !it.is_in_fix()
                        && thing.heads.len() == 1
                        && it.state().is_some_and(|new| !new.heads.is_empty() && new.end == new.start + 1)
                }
                _ => false,
            };
        ((it.does(Act::Rename) && !is_harmless) || (has_new_name && it.is_news())) && !it.keeps_old_name()
    },
};

pub static MOVED: BreakRule = BreakRule {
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
    holds: |it| {
        let places = [Prep::To, Prep::In, Prep::Arrow];
        let is_public = it.exposure() == Exposure::Public;
        let is_to_package = it
            .target
            .after(&[Prep::To, Prep::State, Prep::In])
            .any(|place| place.has(PACKAGE) && (it.act != Act::Be || place.has(SEPARATE)));
        let is_named_place = it.target.has_after(&places, NAME | PUBLIC) && !it.target.has_after(&places, LEVEL);
        let holds = match it.act {
            Act::Move if it.does(Act::Move) => {
                let is_named = it.has(NAME) || (it.target.phrase.is(PUBLIC) && it.voice == Voice::Passive);
                is_to_package || (is_public && is_named && it.level.is_none() && (is_named_place || it.says.has_been))
            }
            Act::Be | Act::Store | Act::Produce => {
                let is_passive = it.voice == Voice::Passive && it.says.now && it.is_news() && !it.is_in_feature();
                is_passive
                    && (is_to_package || (is_public && it.target.has_after(&[Prep::In], NAME) && it.state().is_none()))
            }
            _ => false,
        };
        holds && !it.has(TEST_OR_DOC) && !it.target.phrase.is(SOURCE_CODE) && !it.keeps_old_name()
    },
};

pub static REPLACED: BreakRule = BreakRule {
    rule: Rule {
        name: "replaced",
        summary: "A public thing gives way to another.",
        examples: &["- Replace the `--spool` flag with `--queue`", "- `open_many` has been replaced by `open_all`"],
        counter_examples: &["- Replace a loop with a lookup", "- Replace the `libspool` dependency with our own code"],
    },
    applies_from: Risk::Change,
    holds: |it| {
        // "Replace `a` with `b`" alone is as often about the project's own code.
        let is_told_to_users = it.target.phrase.has(PUBLIC | DEPRECATED) || it.voice == Voice::Passive || it.has_flag();
        let is_replaced =
            it.act == Act::Replace && it.is_news() && (is_told_to_users || it.actor.phrase.has(NAME | PUBLIC));
        is_replaced && it.exposure() == Exposure::Public && it.has(NAME) && !it.is_improvement() && !it.keeps_old_name()
    },
};

pub static MADE_PRIVATE: BreakRule = BreakRule {
    rule: Rule {
        name: "made-private",
        summary: "A public thing becomes private, or closed to extension.",
        examples: &["- Make `Spool::drain` private", "- The `Queue` class is now final", "- Unexport `NewSpool`"],
        counter_examples: &["- Make `Spool::drain` public", "- Make private keys load faster"],
    },
    applies_from: Risk::Fix,
    holds: |it| {
        let thing = &it.target.phrase;
        let is_on_screen =
            it.words.to_lowercase().contains("hid") && (thing.heads.is_empty() || thing.is(SETTING) || it.has_flag());
        it.does(Act::Hide)
            && thing.has(NAME | PUBLIC)
            && !is_on_screen
            && !it.says.condition
            && !it.target.has(TEST_OR_DOC | EXPENDABLE)
    },
};

pub static NO_LONGER_OFFERED: BreakRule = BreakRule {
    rule: Rule {
        name: "no-longer-offered",
        summary: "Something is no longer accepted, provided or available.",
        examples: &[
            "- `open` no longer accepts a number",
            "- The `spool` binary is not shipped anymore",
            "- You can no longer nest queues",
            "- Stop publishing 32-bit images",
            "- `Spool` now is not exported",
        ],
        counter_examples: &[
            "- `open` no longer crashes on a number",
            "- A token is no longer required",
            "- `open` will no longer accept a number in a future release",
        ],
    },
    applies_from: Risk::Fix,
    holds: |it| {
        let is_ability = it.says.can && (it.voice == Voice::Passive || it.actor.has(READER | NAME));
        let is_loss = it.no_longer(&[Act::Offer, Act::Accept, Act::Honour])
            || (it.says.no_longer
                && it.is_news()
                && is_ability
                && !matches!(it.act, Act::Fail | Act::Require | Act::Cause));
        let is_welcome = it.target.has(FAULT)
            || (it.act != Act::Accept && it.voice != Voice::Passive && it.target.phrase.has(NEEDLESS));
        is_loss && !is_welcome && !it.says.aside
    },
};

pub static NO_LONGER_DONE: BreakRule = BreakRule {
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
    holds: |it| {
        // "Don't export `Spool`", "`open` does not fall back to `HOME`".
        let is_denied = it.says.not
            && it.time == crate::parse::claims::Time::Now
            && it.is_opening()
            && match it.voice {
                Voice::Order => matches!(it.act, Act::Offer | Act::Honour) && !it.target.phrase.heads.is_empty(),
                Voice::Active => {
                    it.act == Act::Produce
                        && !it.actor.phrase.heads.is_empty()
                        && it.target.has(NAME)
                        && !it.says.will
                        && it.is_plain_change()
                }
                Voice::Passive => false,
            };
        let is_named = (it.is_opening() && it.subject().phrase.has(NAME))
            || (matches!(it.act, Act::Produce | Act::Use | Act::Return | Act::Take | Act::Add | Act::Enable)
                && it.has(NAME | SETTING));
        (is_denied || (it.says.no_longer && it.is_news() && is_named)) && !it.says.condition && !it.is_relief()
    },
};
