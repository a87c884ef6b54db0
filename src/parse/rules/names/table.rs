//! What each thing that is said of a name means for it. The first rule that gives a stage decides.

use super::case::{EventRule, going_back, rule};
use crate::model::{Kind, NameKind, Stage};
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Noun, Prep};
use crate::parse::claims::{Origin, Role, Shape, Time, Voice};

pub static RULES: &[EventRule] = &[
    going_back(rule(
        "name-restored",
        "A name that is restored, or whose removal or deprecation is reverted, is added again.",
        &[
            "- Revert \"Remove the `--spool` flag\"",
            "- Restored `Spool::drain`.",
            "- `--spool` is no longer deprecated.",
            "- Revoke the deprecation of `--spool`.",
            "- In 1.0, `Spool.drain` was deprecated. That has been reversed.",
            "- In 1.0, these constants were deprecated. This has been reverted:\n  - `Spool.FULL`",
        ],
        &["- Restore the speed of `Spool::drain`.", "- Remove the `--spool` flag"],
        |it| {
            let is_undone = (it.says.revert && matches!(it.act, Act::Remove | Act::Deprecate))
                || (it.says.no_longer && it.act == Act::Deprecate);
            let is_restored = it.does(Act::Restore) && it.is_interface();
            (is_restored || (is_undone && it.role == Role::Target && it.time == Time::Now)).then_some(Stage::Added)
        },
    )),
    going_back(rule(
        "name-demoted",
        "A name that is demoted or reverted to alpha or beta is at that level again.",
        &["- The `FastSpool` gate was moved back to alpha.", "- Reverted `FastSpool` to beta."],
        &["- Reverted a change to the beta docs of `FastSpool`."],
        |it| it.level.filter(|_| it.does(Act::Demote) || it.does(Act::Revert)),
    )),
    rule(
        "name-reverted",
        "Reverting a name's addition removes it, and reverting its promotion or renaming changes it.",
        &["- Revert \"Add the `--spool` flag\"", "- Revert the promotion of `FastSpool` to GA."],
        &["- Revert \"Fix a leak in `Spool::drain`\""],
        |it| match it.act {
            _ if !it.says.revert || it.role != Role::Target => None,
            Act::Add => Some(Stage::Removed),
            Act::Promote | Act::Rename | Act::Change | Act::Enable | Act::Disable => Some(Stage::Changed),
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
        |it| {
            let is_one_form = it.name.spelling.is_call_form && it.name.noun != Some(Noun::Function);
            (is_one_form && it.is_removal() && (it.is_news() || it.time == Time::Later) && it.is_whole())
                .then_some(Stage::Changed)
        },
    ),
    rule(
        "name-under-heading",
        "A name that opens a note with no verb has the stage that its heading names, unless it is a title whose text says more.",
        &["### Removed\n\n- The `spool_dir` option.", "### Stable\n\n- `FastSpool`"],
        &[
            "### Removed\n\n- The cache of `Spool::drain`.",
            "### Removed\n\n- `spool.drain`:\n  - Dropped support for `maxWait`.",
            "### Deprecations and removals\n\n- `--spool`",
        ],
        |it| match it.act {
            _ if it.origin != Origin::Heading || !it.is_news() || !it.is_whole() => None,
            Act::Remove => Some(Stage::Removed),
            Act::Deprecate => Some(Stage::Deprecated),
            Act::Rename => Some(Stage::Renamed),
            Act::Add => Some(Stage::Added),
            _ => it.level,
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
            "- `--spool` is no longer supported on Python 3.8.",
            "- Add `drain_all`, which allows jobs to be removed.",
        ],
        |it| {
            let ends = it.is_removal()
                || (matches!(it.act, Act::Rename | Act::Replace) && it.due.is_some() && it.role == Role::Target);
            (it.time == Time::Later && ends && it.is_whole()).then_some(Stage::Deprecated)
        },
    ),
    rule(
        "name-of-api-version",
        "An API version is deprecated or removed for the kinds of object that the note names.",
        &[
            "- Jobs in `spool/v1beta1` are deprecated.",
            "- `spool/v2alpha1.Job` is removed.",
            "- Removed the beta versions of `Job`.",
        ],
        &["- The `size` field in `spool/v1beta1` is deprecated.", "- Jobs in `spool/v1` are faster."],
        |it| match it.act {
            _ if it.name.spelling.kind != NameKind::ApiVersion || !it.is_whole() || !it.is_news() => None,
            Act::Deprecate => it.does(Act::Deprecate).then_some(Stage::Deprecated),
            _ => it.is_removal().then_some(Stage::Removed),
        },
    ),
    rule(
        "name-loses-a-part",
        "A name is changed when one of its values, or a part that has no name of its own, is removed or deprecated.",
        &["- `--store=disk` is deprecated.", "- Removed the second argument of `drain()`."],
        &["- Removed the `size` argument of `drain()`.", "- Removed a stray warning from the docs of `drain()`."],
        |it| {
            let ends = it.is_removal() || matches!(it.act, Act::Deprecate | Act::Rename);
            (ends && !it.is_whole() && it.role != Role::Actor && it.may_change_behaviour()).then_some(Stage::Changed)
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
            "- Remove `spool_weight` from the cgroup.",
            "- Remove `spool_weight` from `tern.toml`.",
        ],
        &[
            "- `drain()` now removes `tmp_dir`.",
            "- `spool.drain`: remove only finished jobs",
            "- `--spool` was removed in 1.0.",
            "- Remove `--spool` from the examples.",
            "- If `--spool` is removed, jobs wait.",
            "- feat!: Remove long-running jobs",
            "- Removed and deprecated metrics:\n  - `spool_jobs`",
            "- Remove `spool_jobs` from the list of defaults.",
            "- Seal the `JobSpool` trait.",
            "- Made the `JobSpool` fields private.",
            "- `drain_all` now removes and returns the jobs.",
            "- `drain_all` is no longer available without the `disk` feature.",
            "- Delete SpoolJobLease after a stop.",
            "- `--spool` will no longer be supported and will be removed in a future release.",
            "- Restore `Spool::drain`, which was removed in 1.1.0b1",
            "- Remove `Clone` support for `JobSpool`",
            "- Remove `spool::drain()` from the prelude",
            "- Remove `spool_tools` from pyproject.toml",
            "- `JobSpool` has been removed from the core API group.",
            "- Such a job is now skipped: remove `max_wait` or set it to 0.",
            "- Jobs are typed (the old parameters were removed). This affects:\n  - `Spool`",
        ],
        |it| {
            let is_hidden = it.does(Act::Hide)
                && !it.words.to_lowercase().contains("hid")
                && !it.has(MODIFIER)
                && it.is_interface();
            (it.is_news() && (it.is_removal() || is_hidden) && it.is_whole()).then_some(Stage::Removed)
        },
    ),
    rule(
        "name-deprecated",
        "A name that is deprecated, superseded or marked as obsolete, or whose use warns of that, is deprecated.",
        &[
            "- Deprecate `drain()` in favour of `flush()`.",
            "- The --spool flag is now marked as deprecated.",
            "- Marks the --spool flag deprecated.",
            "- `drain()` now emits a deprecation warning.",
        ],
        &[
            "- Fix a crash in the deprecated `drain()`.",
            "- `drain()` has been deprecated since 1.0.",
            "- The wait between SpoolOpen and SpoolDrainAll is deprecated.",
            "- Deprecated the timing metrics in favour of their equivalents: `spool_seconds`",
            "- The `Spool.open` mode parameter is deprecated.",
            "- Deprecate JobSpool constants and old aliases",
        ],
        |it| {
            let warns = it.voice == Voice::Active
                && it.target.phrase.has(DEPRECATION_WARNING)
                && it.is_news()
                && !it.says.condition;
            ((it.does(Act::Deprecate) || (warns && !it.says.no_longer)) && it.is_whole()).then_some(Stage::Deprecated)
        },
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
        |it| {
            let acts = [
                Act::Promote,
                Act::Move,
                Act::Be,
                Act::Add,
                Act::Change,
                Act::Update,
                Act::Raise,
                Act::Enable,
                Act::Use,
            ];
            let is_told =
                matches!(it.origin, Origin::Verb | Origin::LeadIn) && acts.into_iter().any(|act| it.does(act));
            it.level.filter(|_| is_told && !it.recalls_level()).or(it.does(Act::Stabilize).then_some(Stage::Stable))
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
            "- Replace `codecs.open()` with the built-in `open()`.",
            "- `job_port` and `job_host` are now `cached_property`.",
            "- Make `Job` `Send` and `Sync`.",
            "- `job_state` is now `#[non_exhaustive]`.",
            "- Split `JobSpool` into `JobQueue`, `JobSpool`",
            "- Moved `drain()` to the top of its file.",
            "- Moved the `spool_jobs` metric to the `queue` collector.",
        ],
        |it| {
            // A metric that moves to another collector is spelt as before.
            let moves = it.does(Act::Move)
                && it.name.noun != Some(Noun::Metric)
                && it.target.has_after(&[Prep::To], NAME)
                && !it.is_among_successors();
            let leaves_trial = it.does(Act::Promote) && it.name.spelling.kind == NameKind::Flag;
            // "Replace `a` with the built-in `b`" is about what the project's own code calls.
            let is_tidying = it.voice == Voice::Order && it.target.has_after(&[Prep::With], BUILT_IN);
            let is_replaced = it.act == Act::Replace && it.is_news() && it.role == Role::Target && !is_tidying;
            // "`a` is now `b`", of two names of one kind.
            let is_respelt = it.does(Act::Be)
                && it.words.contains("now")
                && !it.has(MODIFIER)
                && it.target.phrase.heads.len() == 1
                && it.successor().is_some_and(|new| it.is_alike(new));
            let gives_way = moves || is_respelt || ((is_replaced || leaves_trial) && it.successor().is_some());
            ((it.does(Act::Rename) || (gives_way && it.may_change_behaviour())) && it.is_whole())
                .then_some(Stage::Renamed)
        },
    ),
    rule(
        "name-before-arrow",
        "A name with an arrow to another name is renamed, unless the note is about conversions or mends a text.",
        &["- `spool_jobs` -> `spool_jobs_total`", "- Metrics:\n  - `old_jobs` -> `new_jobs`"],
        &[
            "- New conversions: `RawJob` -> `Job`.",
            "- Add `From` impls:\n  - `RawJob` -> `Job`",
            "- Fix a typo in an error message (`spol_dir` -> `spool_dir`)",
        ],
        |it| {
            let has_arrow = it.target.first_prep() == Some(Prep::Arrow)
                && it.target.after(&[Prep::Arrow]).count() == 1
                && matches!(it.act, Act::None | Act::Change | Act::Update);
            let mends_text = it.passage.kind == Kind::Fix && it.passage.senses & TEST_OR_DOC != 0;
            match it.successor() {
                _ if !has_arrow || !it.is_news() || it.passage.senses & CONVERSION != 0 || mends_text => None,
                Some(_) if it.is_whole() => Some(Stage::Renamed),
                new => (new.is_some() && it.may_change_behaviour()).then_some(Stage::Changed),
            }
        },
    ),
    rule(
        "name-replaced",
        "A flag, option or function that is replaced by something unnamed is removed.",
        &["- Replace `--spools` with one flag for each spool."],
        &["- Replace `Mutex` with a channel.", "- Tidy up\n  - ci: Replace --jobs with a matrix"],
        |it| {
            let is_setting = it.name.spelling.kind == NameKind::Flag || it.is_called_interface();
            (it.does(Act::Replace) && is_setting && it.is_whole() && it.may_change_behaviour())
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
        |it| {
            let is_fix = matches!(it.passage.kind, Kind::Fix | Kind::KnownIssue);
            let is_gate = matches!(it.name.noun, Some(Noun::Gate | Noun::Feature)) && !is_fix;
            let is_described = it.origin == Origin::Adjective
                && it.level != Some(Stage::Stable)
                && !it.recalls_level()
                && (is_gate || it.act == Act::Add);
            it.level.filter(|_| it.is_whole() && (is_described || (it.origin == Origin::Feature && !is_fix)))
        },
    ),
    rule(
        "name-added",
        "A name that is added, introduced or called new is added.",
        &["- Add a `--spool` flag.", "- The new `spool_dir` option sets where jobs wait."],
        &["- Add tests for `drain()`.", "- Use the new `flush()` method.", "- `drain()` adds `job_id` to each line."],
        |it| {
            let is_named = it.name.noun.is_some() || it.name.spelling.shape != Shape::CodeWord;
            let is_added = it.does(Act::Add)
                || (it.is_news() && (it.act, it.role) == (Act::Gain, Role::Target) && it.voice == Voice::Active);
            (is_added && is_named && it.is_whole()).then_some(Stage::Added)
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
        |it| {
            let is_fixed = it.words.contains("lock") || it.words.contains("unconditionally");
            let is_switched = [Act::Enable, Act::Disable, Act::Change].into_iter().any(|act| it.does(act))
                && (it.says.by_default || is_fixed);
            let is_set = it.says.now
                && (it.act == Act::Default
                    || (it.role == Role::Owner
                        && it.act == Act::Be
                        && it.passage.kind != Kind::Fix
                        && !it.has(BETTER)));
            (is_switched || (is_set && it.is_news() && it.is_interface())).then_some(Stage::Changed)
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
        |it| {
            use Act::*;
            let only_gains = matches!(it.act, Offer | Accept | Honour | Gain | Add | Fix | Improve | Promote | Have)
                || it.has(BETTER);
            let differs = if only_gains {
                it.says.no_longer
            } else {
                (it.says.no_longer || it.says.now) && !it.may_be_component()
            };
            let is_changed = matches!(it.act, Change | Raise | Lower | Move)
                && it.voice != Voice::Active
                && it.origin != Origin::Heading;
            let is_about_it = it.role == Role::Actor || (it.role == Role::Target && it.voice == Voice::Passive);
            ((is_changed || (differs && is_about_it)) && it.may_change_behaviour()).then_some(Stage::Changed)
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
