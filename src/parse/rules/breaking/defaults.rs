//! The rule for defaults that change.

use super::BreakRule;
use super::case::Case;
use crate::model::Rule;
use crate::parse::claims::Voice;
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Form, Prep};
use crate::parse::rules::Risk;

pub static DEFAULT_CHANGED: BreakRule = BreakRule {
    rule: Rule {
        name: "default-changed",
        summary: "A default is not what it was.",
        examples: &[
            "- Change the default port to 8443",
            "- `retries` now defaults to 0",
            "- The default encoding is now UTF-8",
            "- UTF-8 became the default encoding",
            "- Compression is now off by default",
            "- Verify checksums by default",
            "- The tape plugin changed its default size",
            "- Use `sha256` as the default digest",
        ],
        counter_examples: &[
            "- Add `retries`, which defaults to 0",
            "- Add `retries`. Defaults to 0.",
            "- Take a new `retries` argument (defaulting to 0)",
            "- Add a cache. It is disabled by default.",
            "- Add a cache. Disabled by default.",
            "- Update the default libspool version to 2.4",
            "- Change the default theme's colors",
            "- The default port can now be changed",
            "### Added\n\n- Turn on `FastSpool` by default",
            "- `FastSpool` graduates to beta. It is now enabled by default.",
            "- Metrics are now available by default",
            "- Turn FastSpool on by default",
            "- Defaults are set for missing keys",
        ],
    },
    applies_from: Risk::Fix,
    holds: |it| {
        // "Update the default etcd version" tells of a dependency.
        let is_bump = matches!(it.act, Act::Update | Act::Raise) && it.target.phrase.has(VERSION) && !it.has(MINIMUM);
        let is_news = it.has(DEFAULT) && it.time == crate::parse::claims::Time::Now && !it.says.revert;
        is_news
            && !is_bump
            && !it.has(TEST_OR_DOC | APPEARANCE)
            && if it.says.by_default { switches(it) } else { shifts(it) }
    },
};

/// "Now off by default", "Disable `x` by default".
fn switches(it: &Case) -> bool {
    let is_switch = matches!(it.act, Act::Enable | Act::Disable);
    let is_order = it.voice == Voice::Order && !it.target.phrase.is_empty() && (is_switch || it.is_opening());
    let is_stated = it.is_stated() && !it.says.condition && !it.has(BETTER);
    let is_told = it.says.now || it.says.no_longer || is_order || is_stated || (is_switch && it.says.has_been);
    // A feature that is promoted or switched on takes nothing away.
    let has_title =
        it.target.phrase.names().any(|name| it.tokens().spelling(name).name.starts_with(char::is_uppercase));
    let is_new_feature =
        has_title || it.note_has(LEVEL) || it.target.phrase.noun.is_some_and(is_gate) || it.is_in_feature();
    let is_gain = match it.act {
        _ if it.says.not || it.says.no_longer || it.has(ONLY | INSTEAD) => false,
        Act::Enable => is_new_feature,
        act => matches!(act, Act::Offer | Act::Accept | Act::Add | Act::Fix | Act::Document | Act::Promote | Act::Gain),
    };
    is_told && !is_gain
}

fn is_gate(noun: crate::parse::claims::lexicon::Noun) -> bool {
    use crate::parse::claims::lexicon::Noun;
    matches!(noun, Noun::Gate | Noun::Feature)
}

/// "Now defaults to 3", "Change the default", "the default is 3 instead of 2", "use `x` as the default".
fn shifts(it: &Case) -> bool {
    let is_about_default = it.subject().phrase.has(DEFAULT);
    let becomes_default = it.target.has_after(&[Prep::As, Prep::State], DEFAULT);
    let has_value = it.target.after(&[Prep::To]).next().is_some() || it.tokens().text(it.target.end) == "to";
    match it.act {
        Act::Default => {
            has_value
                && (it.says.now
                    || it.says.no_longer
                    || (it.voice == Voice::Order && (it.form == Form::Base || it.is_opening() && !it.note_has(NEW)))
                    || it.names_old_way()
                    || (it.is_stated() && !it.says.condition))
        }
        _ if it.says.not || it.is_improvement() => false,
        Act::Change | Act::Update | Act::Raise | Act::Lower | Act::Replace | Act::Remove => {
            it.voice != Voice::Active
                && (is_about_default || becomes_default)
                && (it.act != Act::Remove || it.target.phrase.is(FORMAT))
        }
        Act::Use if it.is_new() || it.says.has_been => {
            becomes_default || (is_about_default && (has_value || it.says.now))
        }
        Act::Be => {
            let is_now = it.says.now || (it.tokens().is(it.verb.start, BECOMING) && !it.says.condition);
            (is_about_default || becomes_default)
                && (is_now || it.says.no_longer || it.names_old_way() || it.subject().phrase.has(NEW))
        }
        Act::None => is_about_default && (it.target.phrase.has(NEW) || it.target.first_prep() == Some(Prep::Arrow)),
        _ => is_about_default && it.voice == Voice::Active && (it.says.now || it.says.no_longer) && !it.is_gain(),
    }
}
