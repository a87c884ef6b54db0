//! What each thing that is said of a name means for it. The first rule that gives a stage decides.

use super::case::{EventRule, going_back, rule};
use super::findings::Source;
use super::spelling::Shape;
use super::targets::Role;
use super::verbs::{Claim, Time};
use crate::model::{Kind, NameKind, Stage};
use crate::parse::rules::lexicon::for_names::{Act, Noun};

pub static RULES: &[EventRule] = &[
    going_back(rule(
        "name-restored",
        "A name that is restored, or whose removal or deprecation is reverted, is added again.",
        &[
            "- Revert \"Remove the `--spool` flag\"",
            "- Restored `Spool::drain`.",
            "- `--spool` is no longer deprecated.",
            "- Revoke the deprecation of `--spool`.",
        ],
        &["- Restore the speed of `Spool::drain`.", "- Remove the `--spool` flag"],
        |case| {
            let Claim { act, is_reverted, says_no_longer, .. } = *case.claim;
            let is_undone = (is_reverted && matches!(act, Act::Remove | Act::Deprecate))
                || (says_no_longer && act == Act::Deprecate);
            let is_restored = case.does(Act::Restore) && case.is_interface();
            (is_restored || (is_undone && case.role == Role::Target)).then_some(Stage::Added)
        },
    )),
    going_back(rule(
        "name-demoted",
        "A name that is demoted or reverted to alpha or beta is at that level again.",
        &["- The `FastSpool` gate was moved back to alpha.", "- Reverted `FastSpool` to beta."],
        &["- Reverted a change to the beta docs of `FastSpool`."],
        |case| case.claim.level.filter(|_| case.does(Act::Demote) || case.does(Act::Revert)),
    )),
    rule(
        "name-reverted",
        "Reverting a name's addition removes it, and reverting its promotion or renaming changes it.",
        &["- Revert \"Add the `--spool` flag\"", "- Revert the promotion of `FastSpool` to GA."],
        &["- Revert \"Fix a leak in `Spool::drain`\""],
        |case| match case.claim.act {
            _ if !case.claim.is_reverted || case.role != Role::Target => None,
            Act::Add => Some(Stage::Removed),
            Act::Promote | Act::Rename | Act::Change | Act::Switch => Some(Stage::Changed),
            _ => None,
        },
    ),
    rule(
        "name-loses-a-call-form",
        "A function is changed when a call with certain arguments is removed, since other calls may stay.",
        &["- Remove:\n  - `spool.drain(callback)`", "### Removed\n\n- `drain(all)`", "- `drain(all, 2)` is gone."],
        &[
            "- Removed `drain()`.",
            "- Removed `drain(...)`.",
            "- Removed `drain(queue, limit)`.",
            "- Removed the `drain(all)` method.",
            "- Add `drain(all)`.",
        ],
        |case| {
            let is_one_form = case.name.spelling.is_call_form && case.name.noun != Some(Noun::Function);
            let ends = case.is_removal() && (case.is_news() || case.claim.time == Time::Later);
            (is_one_form && ends && case.is_whole()).then_some(Stage::Changed)
        },
    ),
    rule(
        "name-under-heading",
        "A name that opens a note with no verb has the stage that its heading names.",
        &["### Removed\n\n- The `spool_dir` option.", "### Graduated to stable\n\n- `FastSpool`"],
        &["### Removed\n\n- The cache of `Spool::drain`.", "### Deprecations and removals\n\n- `--spool`"],
        |case| match case.claim.act {
            _ if case.source != Source::Heading => None,
            Act::Remove | Act::Deprecate if !case.is_whole() => Some(Stage::Changed),
            Act::Remove => Some(Stage::Removed),
            Act::Deprecate => Some(Stage::Deprecated),
            Act::Rename => Some(Stage::Renamed),
            Act::Add => Some(Stage::Added),
            _ => case.claim.level,
        },
    ),
    rule(
        "name-to-be-removed",
        "A name that will be removed is deprecated, and due in the version that the note gives.",
        &[
            "- `--spool` will be removed in 2.0.",
            "- Jobs in `spool/v1beta1` will no longer be served in 1.4+.",
            "- `drain()` is scheduled for removal.",
        ],
        &[
            "- `--spool` will not be removed.",
            "- `--spool` will be removed in 1.1.",
            "- `--spool=disk` will be removed.",
        ],
        |case| {
            let is_whole = case.is_whole() || case.is_of_resource();
            (case.claim.time == Time::Later && case.is_removal() && is_whole).then_some(Stage::Deprecated)
        },
    ),
    rule(
        "name-of-api-version",
        "A resource that is deprecated or no longer served in an alpha or beta API version passes that on to the version; \
         one that is only removed from it changes it.",
        &["- Jobs in `spool/v1beta1` are deprecated.", "- `spool/v2alpha1.Job` is removed."],
        &["- The `size` field in `spool/v1beta1` is deprecated.", "- Jobs in `spool/v1` are faster."],
        |case| {
            let spelling = &case.name.spelling;
            let is_preview = spelling.name.contains("alpha") || spelling.name.contains("beta");
            match case.claim.act {
                _ if !case.is_of_resource() || !case.is_news() => None,
                Act::Deprecate if is_preview => Some(Stage::Deprecated),
                Act::Offer if is_preview && case.is_removal() => Some(Stage::Removed),
                _ => case.is_removal().then_some(Stage::Changed),
            }
        },
    ),
    rule(
        "name-loses-a-part",
        "A name is changed when one of its values, or a part that has no name of its own, is removed or deprecated.",
        &["- `--store=disk` is deprecated.", "- Removed the second argument of `drain()`."],
        &["- Removed the `size` argument of `drain()`.", "- Removed a stray warning from the docs of `drain()`."],
        |case| {
            let ends = case.is_removal() || matches!(case.claim.act, Act::Deprecate | Act::Rename);
            (ends && !case.is_whole() && case.role != Role::Actor && case.may_change_behaviour())
                .then_some(Stage::Changed)
        },
    ),
    rule(
        "name-removed",
        "A name that is removed, dropped, or no longer served, supported or available is removed.",
        &[
            "- Removed the GA gate `FastSpool`, stable since 1.0.",
            "- The following flags were dropped:\n  - `--spool`",
            "- `spool_dir` is no longer supported.",
            "- Removed the `FastSpool` gate as the feature is GA.",
            "- Removed --tail from spoolctl logs.",
            "- feat!: Remove max-jobs and min-jobs",
        ],
        &[
            "- `drain()` now removes `tmp_dir`.",
            "- `--spool` was removed in 1.0.",
            "- Remove `--spool` from the examples.",
            "- If `--spool` is removed, jobs wait.",
            "- feat!: Remove long-running jobs",
        ],
        |case| {
            (case.is_news() && case.is_removal() && case.is_whole() && case.role != Role::ApiVersion)
                .then_some(Stage::Removed)
        },
    ),
    rule(
        "name-deprecated",
        "A name that is deprecated, superseded or marked as obsolete is deprecated.",
        &[
            "- Deprecate `drain()` in favour of `flush()`.",
            "- The --spool flag is now marked as deprecated.",
            "- Marks the --spool flag deprecated.",
        ],
        &["- Fix a crash in the deprecated `drain()`.", "- `drain()` has been deprecated since 1.0."],
        |case| (case.does(Act::Deprecate) && case.is_whole()).then_some(Stage::Deprecated),
    ),
    rule(
        "name-promoted",
        "A name that is promoted to alpha, beta or stable, or is said to be so now, has that level.",
        &[
            "- Promote the `FastSpool` gate to beta.",
            "- FastSpoolDrain is now GA.",
            "- Added the alpha flag `--spool`.",
            "- The `FastSpool` feature made stable.",
            "- Graduated `FastSpool` support to GA.",
            "- Spooling with the feature gates `FastSpool` and `SlowSpool` is promoted to GA.",
        ],
        &[
            "- `FastSpool` will graduate to GA in 2.0.",
            "- `FastSpool` is still alpha.",
            "## 1.1.2\n\n- `FastSpool` is beta.",
        ],
        |case| {
            let acts = [Act::Promote, Act::Move, Act::Mark, Act::Be, Act::Add, Act::Change, Act::Switch, Act::Use];
            let level =
                case.claim.level.filter(|_| case.source == Source::Verb && acts.into_iter().any(|act| case.does(act)));
            level.filter(|_| !case.recalls_level()).or(case.does(Act::Stabilize).then_some(Stage::Stable))
        },
    ),
    rule(
        "name-renamed",
        "The old name of something that is renamed, or moved to or replaced by another name, is renamed.",
        &[
            "- Renamed `drain()` to `flush()`.",
            "- `--spool` has been replaced by `--queue`.",
            "- Graduated `--trial-spool` to `--spool`.",
        ],
        &[
            "- Replace `sh` with `bash`.",
            "- Moved `drain()` to the top of its file.",
            "- Moved the `spool_jobs` metric to the `queue` collector.",
        ],
        |case| {
            // A metric that moves to another collector is spelt as before.
            let moves = case.does(Act::Move) && case.name.noun != Some(Noun::Metric);
            let leaves_trial = case.does(Act::Promote) && case.name.spelling.kind == NameKind::Flag;
            let gives_way = (case.does(Act::Replace) || moves || leaves_trial)
                && case.claim.has_successor
                && case.may_change_behaviour();
            ((case.does(Act::Rename) || gives_way) && case.is_whole()).then_some(Stage::Renamed)
        },
    ),
    rule(
        "name-before-arrow",
        "A name with an arrow to another name is renamed, unless the note is about conversions.",
        &["- `spool_jobs` -> `spool_jobs_total`", "- Renamed the conversions:\n  - `to_job` -> `into_job`"],
        &["- New conversions: `RawJob` -> `Job`.", "- Add `From` impls:\n  - `RawJob` -> `Job`"],
        |case| match case.claim.act {
            Act::Arrow if case.is_whole() => Some(Stage::Renamed),
            Act::Arrow if case.may_change_behaviour() => Some(Stage::Changed),
            _ => None,
        },
    ),
    rule(
        "name-replaced",
        "A flag, option or function that is replaced by something unnamed is removed.",
        &["- Replace `--spools` with one flag for each spool."],
        &["- Replace `Mutex` with a channel.", "- Tidy up\n  - ci: Replace --jobs with a matrix"],
        |case| {
            let is_setting = case.name.spelling.kind == NameKind::Flag || case.is_called_interface();
            (case.does(Act::Replace) && is_setting && case.is_whole() && case.may_change_behaviour())
                .then_some(Stage::Removed)
        },
    ),
    rule(
        "name-of-feature-gate",
        "A gate has the level that its note gives to it or to the feature that it guards.",
        &[
            "- Spooling is now beta. Turn it off with the `FastSpool` feature gate.",
            "- Added alpha support for waiting (feature gate: FastSpool).",
            "- Jobs can wait if the alpha feature `FastSpool` is on.",
        ],
        &["- Fix a crash with the `FastSpool` feature gate.", "- Fix the GA feature `FastSpool`."],
        |case| {
            let is_gate = matches!(case.name.noun, Some(Noun::Gate | Noun::Feature)) && case.kind != Kind::Fix;
            let is_described = case.source == Source::Adjective
                && case.claim.level != Some(Stage::Stable)
                && !case.recalls_level()
                && (is_gate || case.claim.act == Act::Add);
            case.claim.level.filter(|_| case.source == Source::Feature || is_described)
        },
    ),
    rule(
        "name-added",
        "A name that is added, introduced or called new is added.",
        &["- Add a `--spool` flag.", "- The new `spool_dir` option sets where jobs wait."],
        &["- Add tests for `drain()`.", "- Use the new `flush()` method.", "- `drain()` adds `job_id` to each line."],
        |case| {
            let is_named = case.name.noun.is_some() || case.name.spelling.shape != Shape::CodeWord;
            (case.does(Act::Add) && is_named && case.is_whole()).then_some(Stage::Added)
        },
    ),
    rule(
        "name-has-new-default",
        "A name that is turned on or off by default, is locked, or has a new default is changed.",
        &[
            "- `FastSpool` is now enabled by default.",
            "- `--spool` now defaults to `disk`.",
            "- The default of `--spool` is now 4.",
        ],
        &["- `--spool` defaults to `disk`.", "- Jobs wait if `FastSpool` is enabled by default."],
        |case| {
            let Claim { act, says_now, says_by_default, words, .. } = *case.claim;
            let is_switched = case.does(Act::Switch)
                && (says_by_default || words.contains("lock") || words.contains("unconditionally"));
            let is_set = says_now
                && (act == Act::Default || (case.role == Role::Owner && act == Act::Be && case.kind != Kind::Fix));
            (is_switched || (is_set && case.is_news() && case.is_interface())).then_some(Stage::Changed)
        },
    ),
    rule(
        "name-changed",
        "A name that is changed, or now or no longer does something, is changed, unless it only gains something or is fixed.",
        &[
            "- Changed the return type of `drain()`.",
            "- `drain()` now returns a count.",
            "- `Spool` no longer implements `Copy`.",
        ],
        &[
            "- `drain()` now accepts a path.",
            "### Fixed\n\n- `drain()` no longer panics.",
            "- `Scheduler` now prints less.",
        ],
        |case| {
            let Claim { act, says_now, says_no_longer, .. } = *case.claim;
            let only_gains = matches!(act, Act::Offer | Act::Gain | Act::Add | Act::Fix | Act::Promote);
            let differs =
                if only_gains { says_no_longer } else { (says_no_longer || says_now) && !case.may_be_component() };
            let behaves_differently = differs && matches!(case.role, Role::Target | Role::Actor);
            let is_changed = act == Act::Change && case.role != Role::Actor;
            ((behaves_differently || is_changed) && case.may_change_behaviour()).then_some(Stage::Changed)
        },
    ),
];

#[cfg(test)]
mod tests {
    #[test]
    fn examples_hold() {
        crate::parse::rules::assert_examples_hold(crate::parse::rules::names::rules());
    }
}
