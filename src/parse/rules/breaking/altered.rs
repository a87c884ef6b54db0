//! Rules for what stays, but works in another way: signatures, types and formats.

use super::BreakRule;
use super::case::{Case, Exposure};
use crate::model::Rule;
use crate::parse::claims::Voice;
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Prep};
use crate::parse::rules::Risk;

pub static SIGNATURE_CHANGED: BreakRule = BreakRule {
    rule: Rule {
        name: "signature-changed",
        summary: "A function takes or returns something else, or a type changes.",
        examples: &[
            "- `open` now returns a `Result`",
            "- `list` now always returns a tuple",
            "- `--jobs` is now a no-op",
            "- Convert the package to ESM",
            "- `open` takes a path instead of a string",
            "- Change the signature of `open`",
            "- `Spool::drain` is now async",
            "- Mark `Job` as `non_exhaustive`",
            "- `Spool.size` is now a property",
        ],
        counter_examples: &[
            "- `open` now takes an optional `mode`",
            "- `len` now returns the correct size",
            "- `open` now takes less time",
            "- Add a `mode` argument to `open`",
        ],
    },
    applies_from: Risk::Change,
    holds: |it| {
        let thing = &it.target.phrase;
        let holds = match it.act {
            Act::Return | Act::Take | Act::Accept => has_new_input_or_output(it),
            Act::Be => {
                it.says.now
                    && !it.says.condition
                    && it.state().is_some_and(|state| {
                        let is_other_kind = state.is(PUBLIC)
                            && it.tokens().is(state.end - 1, PUBLIC)
                            && !thing.heads.is_empty()
                            && !it.tokens().span(state.start..state.end).contains("public");
                        state.has(MODIFIER)
                            || (is_other_kind
                                && it.target.after(&[Prep::For, Prep::Of]).all(|it| it.start < state.start))
                    })
            }
            Act::Change | Act::Move if it.voice != Voice::Active && it.target.has_after(&[Prep::To], MODIFIER) => true,
            Act::Change => it.voice != Voice::Active && thing.is(DECLARATION) && it.has(NAME | PUBLIC),
            Act::Update => it.voice != Voice::Active && thing.has(SIGNATURE),
            Act::Have | Act::Use | Act::None => thing.has(SIGNATURE) && (it.says.now || thing.has(NEW)),
            _ => false,
        };
        holds && it.is_news() && !it.is_improvement() && !it.has(TEST_OR_DOC)
    },
};

/// "Now returns `x`", "takes `x` instead of `y`", "Change `f` to take `x`".
fn has_new_input_or_output(it: &Case) -> bool {
    let thing = &it.target.phrase;
    let is_swap = it.names_old_way() && (it.says.now || !it.is_in_feature());
    // "Now takes a `mode` option", "now takes effect".
    let is_other_use = it.act == Act::Take
        && ((thing.is(DECLARATION | SETTING) && !it.tokens().is_plural(thing))
            || !it.words.contains("take")
            || !thing.has(NAME | DATA_TYPE | PUBLIC));
    let is_more = it.act == Act::Accept || is_other_use || it.has(BESIDES);
    it.voice != Voice::Passive && it.note_has(NAME | PUBLIC) && (is_swap || (it.says.now && !is_more))
}

pub static TYPE_CHANGED: BreakRule = BreakRule {
    rule: Rule {
        name: "type-changed",
        summary: "A value comes in another type, in another unit or on another stream.",
        examples: &[
            "- Job ids are now strings",
            "- `timeout` is now in milliseconds",
            "- Print progress to stderr instead of stdout",
            "- Times are in UTC, not local time",
            "- Rows were converted from arrays to objects",
        ],
        counter_examples: &[
            "- Job ids can now be strings",
            "- Strings are now trimmed",
            "- Use a hash instead of a list for the lookup",
        ],
    },
    applies_from: Risk::Change,
    holds: |it| {
        let is_swapped = it.names_old_way()
            && it.target.has_after(&[Prep::InsteadOf], DATA_TYPE | NAME)
            && !(it.act == Act::Use && it.voice == Voice::Order);
        let is_given = |preps: &[Prep]| {
            it.target.after(preps).any(|it2| it2.start >= it.verb.end && it.tokens().is(it2.end - 1, DATA_TYPE))
        };
        let holds = match it.act {
            Act::Be | Act::Store | Act::Return if it.voice == Voice::Passive && it.says.now => {
                is_given(&[Prep::State, Prep::In, Prep::As])
            }
            Act::Change | Act::Update if it.voice != Voice::Active => {
                is_given(&[Prep::To]) && it.target.has_after(&[Prep::From], DATA_TYPE | NAME)
            }
            Act::Use if it.says.now => it.actor.phrase.has(NAME) && it.target.phrase.has(DATA_TYPE),
            _ => false,
        } || (it.names_old_way() && is_given(&[Prep::State, Prep::In, Prep::As, Prep::To]))
            || (is_swapped && it.target.phrase.has(DATA_TYPE));
        holds
            && it.is_news()
            && !it.is_improvement()
            && !it.has(TEST_OR_DOC | APPEARANCE | BESIDES | SUPPORT | DEPRECATED)
    },
};

pub static FORMAT_CHANGED: BreakRule = BreakRule {
    rule: Rule {
        name: "format-changed",
        summary: "A format, a name, a path or a behaviour that others depend on is said to change.",
        examples: &[
            "- The JSON output of `list` has changed",
            "- Tapes are gated behind the `tape` feature",
            "- `SPOOL_DIR` now takes precedence over the config",
            "- Change the format of the lock file, see the docs",
            "- The config file now uses TOML instead of INI",
        ],
        counter_examples: &["- Change the format of the help message", "- Add an option to change the output format"],
    },
    applies_from: Risk::Change,
    holds: |it| {
        let thing = &it.target.phrase;
        let holds = match it.act {
            Act::Change => it.voice != Voice::Active && thing.is(FORMAT) && !it.target.has(APPEARANCE),
            Act::Store => {
                it.voice == Voice::Passive && it.says.now && it.has(NAME | SETTING | FORMAT) && !it.is_in_feature()
            }
            Act::Be if it.says.now => thing.is(FORMAT) && it.state().is_some_and(|state| state.has(NAME | NUMBER)),
            Act::Be | Act::Other | Act::Move => {
                it.tokens().span(it.span.clone()).contains("behind")
                    && it.has(SETTING)
                    && (it.is_new() || it.is_stated())
            }
            Act::Take => it.says.now && thing.has(FORMAT) && it.tokens().text(thing.end - 1) == "precedence",
            Act::Use => {
                let is_public = it.actor.has(SETTING | FORMAT) || (thing.has(SETTING) && thing.has(NAME));
                it.is_new()
                    && it.names_old_way()
                    && (is_public || (it.says.now && it.target.has_after(&[Prep::InsteadOf], OLD)))
            }
            Act::Return => {
                it.is_new()
                    && (it.words.contains("xit") || it.tokens().text(thing.start).starts_with("exit"))
                    && it.has(NUMBER | FORMAT)
            }
            _ => false,
        };
        holds && it.is_news() && !it.has(TEST_OR_DOC | BETTER)
    },
};

pub static SWAPPED: BreakRule = BreakRule {
    rule: Rule {
        name: "swapped",
        summary: "A public thing does or is one thing in place of another.",
        examples: &[
            "- `list` now sorts by age instead of name",
            "- `list` now sorts by age, not name",
            "- Make `list` sort by age instead of name",
            "- Change `order` from age to name",
            "- `--all` was changed to be the same as `--hidden`",
            "- The `--jobs` flag is now ignored",
        ],
        counter_examples: &[
            "- Use `libqueue` instead of `libspool`",
            "- `list` can now sort by age instead of name",
            "- `list` now waits instead of crashing",
        ],
    },
    applies_from: Risk::Change,
    holds: |it| {
        let is_public = it.subject().phrase.has(NAME | SETTING) || (it.says.now && it.subject().has(FORMAT | PUBLIC));
        let holds = match it.act {
            Act::Ignore => {
                it.says.now && !it.says.condition && it.voice == Voice::Passive && it.exposure() == Exposure::Public
            }
            Act::Change if it.voice != Voice::Active => {
                let leads_on = it.target.after(&[Prep::To]).next().is_some() || it.tokens().text(it.target.end) == "to";
                it.exposure() == Exposure::Public && leads_on && it.has(NAME)
            }
            Act::Use | Act::Offer | Act::Accept | Act::Deprecate | Act::Add | Act::Fix | Act::None => {
                it.says.now
                    && it.act == Act::Use
                    && it.names_old_way()
                    && it.actor.phrase.has(NAME)
                    && it.target.phrase.has(NAME)
            }
            _ => {
                it.names_old_way()
                    && is_public
                    && (it.voice != Voice::Order || it.act == Act::Be)
                    && (it.says.now || it.is_opening())
            }
        };
        holds && it.is_news() && !it.is_improvement() && !it.has(TEST_OR_DOC | APPEARANCE)
    },
};
