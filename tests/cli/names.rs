//! Names and their histories.

use serde_json::Value;

use crate::harness::{Project, assert_has, each, shown};

/// Reads each note as the whole of release 1.20.0. What is expected lists its names, as `name:stage` where there is an
/// event and `name:stage@due` where one is due.
#[track_caller]
fn assert_read(cases: &[(&str, &str)]) {
    let read = |note: &str| {
        let export = Project::of(&format!("## 1.20.0\n\n{note}\n")).json("export");
        let describe = |name: &Value| {
            let stages: String = each(&name["events"], "stage").iter().map(|stage| format!(":{stage}")).collect();
            let due = name["due"].as_str().map(|due| format!("@{due}")).unwrap_or_default();
            format!("{}{stages}{due}", shown(&name["name"]))
        };
        export["names"].as_array().unwrap().iter().map(describe).collect::<Vec<_>>().join(" ")
    };
    let results = cases.iter().map(|(note, expected)| (note, expected, read(note)));
    let wrong: Vec<String> = results
        .filter(|(_, expected, found)| *expected != found)
        .map(|(note, expected, found)| format!("{note}\n  expected {expected}\n  found    {found}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The timeline as `version:stage`, and the state at its end.
fn timeline(project: &Project, name: &str) -> String {
    let history = project.json(&format!("history {name} --format json"));
    let steps = std::iter::zip(each(&history["timeline"], "version"), each(&history["timeline"], "stage"));
    let steps: Vec<String> = steps.map(|(version, stage)| format!("{version}:{stage}")).collect();
    format!("{} = {}", steps.join(" "), shown(&history["state"]))
}

#[test]
fn spellings_come_to_one_name() {
    assert_read(&[
        ("- Mind `--size=4`, --size=<n> and `spoolctl run --size 4`.", "--size"),
        ("- Mind `drain()`, `drain(all, 2)` and drain().", "drain"),
        ("- Mind `--feature-gates=FastSpool=true,SlowSpool=false`.", "--feature-gates FastSpool SlowSpool"),
        ("- Mind the `retries=...` argument and `connect(retries=3)`.", "retries"),
        ("- Spool.example.io/v1beta1 and `apiVersion: batch/v1` work.", "batch/v1 spool.example.io/v1beta1"),
        ("- Mind $SPOOL_DIR, `.spec.size` and `Option<Job<T>>`.", "Job SPOOL_DIR spec.size"),
        (
            "- Mind Spool\\Job, Spool::drain, `Spool#drain` and example.io/zone.",
            "Spool#drain Spool::drain Spool\\Job example.io/zone",
        ),
        ("- Removed the flag `max-jobs`.", "--max-jobs:removed"),
    ]);
}

#[test]
fn words_products_files_versions_and_addresses_are_no_names() {
    assert_read(&[
        ("- Removed `true`, `null`, `v1.2.3`, `4096` and `a1b2c3d`.", ""),
        ("- Removed `spool.yaml`, README.md, `src/main.rs` and `/etc/spool`.", ""),
        ("- Removed https://example.org/a_b/--c and `https://example.org/v1`.", ""),
        ("- Dropped FreeBSD, CoreDNS and x86_64. Use `spoolctl` with read-only APIs.", ""),
        ("- Mind this:\n\n  ```sh\n  spoolctl --drain\n  ```", ""),
    ]);
}

#[test]
fn what_is_imported_is_a_name_though_it_looks_like_a_file_or_an_api() {
    assert_read(&[
        ("- Importing `tern.json` is deprecated.", "tern.json:deprecated"),
        ("- The `tern.json` module is removed.", "tern.json:removed"),
        ("- Removed:\n  - `import tern.json`", "tern.json:removed"),
        ("- `require('tern/v4')` is no longer supported.", "tern/v4:removed"),
        ("- Removed `tern.json` and the `package.json` module field.", ""),
        ("- Mind `require('./local')` and `require('jobs.yml')`.", "require"),
    ]);
}

#[test]
fn an_old_name_that_still_works_is_not_gone() {
    let renamed = |more: &str| format!("- Rename `spool_dir` to `queue_dir`. {more}");
    assert_read(&[
        (&renamed("The old name is still available."), "queue_dir spool_dir:changed"),
        (&renamed("`spool_dir` continues to work."), "queue_dir spool_dir:changed"),
        (&renamed("We keep a deprecated alias."), "queue_dir spool_dir:deprecated"),
        (&renamed("`job_dir` still works."), "job_dir queue_dir spool_dir:renamed"),
        (&renamed("No alias is kept."), "queue_dir spool_dir:renamed"),
        (&renamed("The deprecated aliases are removed."), "queue_dir spool_dir:renamed"),
    ]);
}

#[test]
fn a_name_that_leaves_one_version_of_a_platform_is_not_gone() {
    assert_read(&[
        ("- `spool_dir` is no longer available on Python 3.8.", "spool_dir:changed"),
        ("- Remove `spool_dir` on Node 18.", "spool_dir:changed"),
    ]);
}

#[test]
fn a_new_name_is_not_what_ends() {
    assert_read(&[
        ("- Deprecated tern.JobGroup, now named tern.Group", "tern.JobGroup:deprecated"),
        ("- Remove `spool_dir` (now known as `queue_dir`)", "queue_dir spool_dir:removed"),
    ]);
}

#[test]
fn the_owner_of_several_names_is_part_of_each_or_stays() {
    assert_read(&[
        ("- Deprecate `Spool::{new, with_size}`", "Spool::new:deprecated Spool::with_size:deprecated"),
        ("- The following `tern.utils` names are now private: `LazyJob`.", "LazyJob:removed tern.utils"),
    ]);
}

#[test]
fn a_part_of_a_name_is_no_name() {
    assert_read(&[("- Removed `spool_{read,write}` and `impl<T> Job for T`.", "")]);
}

#[test]
fn a_declared_type_after_a_name_is_its_owner() {
    assert_read(&[("- The `sorted` `class Config` option is removed.", "Config sorted:removed")]);
}

#[test]
fn a_title_has_the_event_of_its_heading_unless_its_text_says_more() {
    let titled = |heading: &str, title: &str, text: &str| format!("### {heading}\n\n#### {title}\n\n{text}");
    let deprecated = |title: &str, text: &str| titled("Deprecations", title, text);
    assert_read(&[
        (&deprecated("Spool.drain_all", "Call something else."), "Spool.drain_all:deprecated"),
        (
            &deprecated("`Job.run` command parameter", "The `command` parameter is deprecated."),
            "Job.run command:deprecated",
        ),
        (&deprecated("`Job.close`", "Waiting for children in `Job.close` has been deprecated."), "Job.close"),
        (&deprecated("`Job.open`", "The defaults of `Job.open` may change."), "Job.open"),
        (&titled("Other changes", "Job.poke", "This little known method has been removed."), "Job.poke:removed"),
    ]);
}

#[test]
fn names_have_kinds() {
    let note = "- Mind `--size`, the `Fast` feature gate, `spool/v1`, the `spool_jobs` metric, `SPOOL_DIR`, `drain()` and `a.b`.";
    let names = Project::of(&format!("## 1.0.0\n\n{note}\n")).json("export")["names"].take();
    assert_eq!(each(&names, "kind"), ["flag", "gate", "variable", "other", "function", "api-version", "metric"]);
}

#[test]
fn nothing_happens_to_a_successor_or_a_container() {
    assert_read(&[
        ("- `--old` is removed, use `--new`.", "--new --old:removed"),
        ("- Renamed `old_a` to `new_a` and `old_b` to `new_b`.", "new_a new_b old_a:renamed old_b:renamed"),
        ("- Renamed the option from `old_a` to `new_a`.", "new_a old_a:renamed"),
        ("- `old_a` is deprecated in favour of the new `new_a` option, which is faster.", "new_a old_a:deprecated"),
        ("- `--new` replaces `--old`.", "--new --old:renamed"),
        ("- Removed the `size` argument of `drain()`.", "drain size:removed"),
        ("- Removed `--size` from `spoolctl run` and `--wait` from `spoolctl stop`.", "--size:removed --wait:removed"),
        ("- Removed `--size`, and `--wait` is now faster.", "--size:removed --wait"),
        ("- Removed `--size` as it was deprecated in 1.10.", "--size:removed"),
        ("- Deprecate `send(body, code)` -- use `send(code, body)` instead", "send:changed"),
        ("- The `verify` argument as a string is deprecated.", "verify:changed"),
        ("- Removed `Spool::drain` support for empty callbacks.", "Spool::drain:changed"),
    ]);
}

#[test]
fn only_what_this_release_does_is_an_event() {
    assert_read(&[
        ("- Removed the GA gate `FastSpool`, stable since 1.19.", "FastSpool:removed"),
        ("- The `FastSpool` gate that graduated to GA in 1.18 and was locked has been removed.", "FastSpool:removed"),
        ("- `--size`, deprecated since 1.2, will be removed in 1.22.", "--size:deprecated@1.22"),
        ("- `FastSpool` is GA. The gate will be removed in v1.22.", "FastSpool:stable:deprecated@1.22"),
        ("- In 1.22, `--size` will be removed.", "--size:deprecated@1.22"),
        ("- `--size` may be removed in a future release.", "--size:deprecated"),
        ("- `drain()` had previously been deprecated. It is now removed.", "drain:removed"),
        ("- `--size` is not deprecated, and `--wait` won't be removed.", "--size --wait"),
        ("- Fix a bug where `--size` was removed from the command.", "--size"),
        ("- Removal of `--size` is put off.", "--size"),
        ("- `--size` is not supported anymore.", "--size:removed"),
        ("- Deprecate `--size` (will be removed in version 2).", "--size:deprecated@2"),
        ("- Bump the `FastSpool` gate to beta.", "FastSpool:beta"),
        ("- The `spec.size` field is now dropped unless it is set.", "spec.size"),
        ("- `--size` will be ignored in 1.21 and removed in 1.22.", "--size:deprecated@1.22"),
        ("- What `drain()` has: less. The jobs that it has, it has * kept.", "drain"),
        ("- Add a way to remove `job_id`.", "job_id"),
        ("- If you set `--size`, remove it.", "--size"),
        ("- Return a `spool/v1` Job for get, delete, and watch.", "spool/v1"),
    ]);
}

#[test]
fn lists_parents_and_headings_speak_for_their_items() {
    assert_read(&[
        ("- Removed the `--a1`, `--b1` and `--c1` flags.", "--a1:removed --b1:removed --c1:removed"),
        (
            "- These gates have been removed from `--gates`: `AaGate`, `BbGate`.",
            "--gates AaGate:removed BbGate:removed",
        ),
        (
            "### Breaking changes\n\nThe following flags were removed:\n\n- `--size`\n- `--wait`, use `--pause`",
            "--pause --size:removed --wait:removed",
        ),
        (
            "- The following metrics are deprecated:\n  - `old_a`\n\n  Please use these:\n  - `new_a`",
            "new_a old_a:deprecated",
        ),
        ("### Deprecated\n\n- `drain()`: use `flush()`\n- Treat `job_id` as text", "drain:deprecated flush job_id"),
        ("### Removed\n\n- Config option `spool_dir`\n- `--size` now needs a unit", "--size:changed spool_dir:removed"),
        ("- Metrics:\n  - `old_a` -> `new_a`\n  - `same_b` -> `same_b`", "new_a old_a:renamed same_b"),
        ("- Removed these old metrics:\n  - `old_a` replaced by `new_a`", "new_a old_a:removed"),
        ("- Promote `AaGate` to beta and `BbGate` to GA.", "AaGate:beta BbGate:stable"),
    ]);
}

#[test]
fn a_resource_passes_its_end_to_its_api_version_and_a_field_does_not() {
    assert_read(&[
        (
            "- `Job` has graduated to `spool/v1`. Jobs in `old/v1beta1` and `spool/v1beta1` are deprecated and will no longer be served in 1.22+.",
            "Job old/v1beta1:deprecated@1.22 spool/v1 spool/v1beta1:deprecated@1.22",
        ),
        ("- The `spool/v1beta1` version of `CronJob` is no longer served.", "CronJob spool/v1beta1:removed"),
        (
            "- These APIs are no longer served:\n  - `jobs` resources under `spool/v1beta1` - use `spool/v1`",
            "jobs spool/v1 spool/v1beta1:removed",
        ),
        ("- Removed the `spec.size` field from `spool/v1`.", "spec.size:removed spool/v1"),
        ("- Removed the `spool/v1beta1` Jobs resource.", "spool/v1beta1:removed"),
    ]);
}

#[test]
fn odd_text_is_read_without_a_panic() {
    let pieces = [
        "(",
        ")",
        "é",
        "`é_é`",
        "`--a`",
        "“b_c”",
        ":",
        "->",
        "is",
        "removed",
        " has ",
        " not ",
        " to ",
        " revert ",
        "`::{`",
        "f(",
        "in v9",
        "`A=true,`",
        "\n  - ",
        "\n\n  ",
    ];
    let pairs = pieces.iter().flat_map(|a| pieces.iter().map(move |b| (a, b)));
    let notes: String = pairs.map(|(a, b)| format!("- {a}{b}x_y {b} {a}{a} {b}\n")).collect();
    let names = Project::of(&format!("## 1.0.0\n\n{notes}")).json("export")["names"].take();
    assert!(each(&names, "name").contains(&"x_y".into()));
}

#[test]
fn a_timeline_has_each_stage_once_and_each_note_keeps_its_event() {
    let beta = "- `FastSpool` is now beta (#2)";
    let project = Project::of(&format!(
        "## 1.3.0\n\n- `FastSpool` is now enabled by default (#3)\n\n## 1.2.0\n\n{beta}\n\n## 1.2.0-rc.1\n\n{beta}\n\n\
         ## 1.1.0\n\n- Add the alpha gate `FastSpool` (#1)\n"
    ));
    assert_eq!(timeline(&project, "FastSpool"), "1.1.0:alpha 1.2.0:beta 1.3.0:changed = beta");
    assert_eq!(
        each(&project.json("export")["names"][0]["events"], "version"),
        ["1.1.0", "1.2.0-rc.1", "1.2.0", "1.3.0"]
    );
}

#[test]
fn a_backport_does_not_come_before_releases_that_lack_it() {
    let end = "- Deprecate the `FastSpool` gate (#9)";
    let project = Project::of(&format!(
        "## 1.3.0 - 2024-03-01\n\n{end}\n\n## 1.1.1 - 2024-03-02\n\n{end}\n\n## 1.2.0 - 2024-02-01\n\n- `FastSpool` is now beta\n\n\
         ## 1.1.0 - 2024-01-01\n\n- Add the `FastSpool` gate\n"
    ));
    assert_eq!(timeline(&project, "FastSpool"), "1.1.0:added 1.2.0:beta 1.3.0:deprecated = deprecated");
}

#[test]
fn a_revert_takes_back_a_deprecation_and_its_date() {
    let project = Project::of(
        "## 1.2.0\n\n- Revert the deprecation of `--size`\n\n## 1.1.0\n\n- `--size` will be removed in 2.0\n",
    );
    assert_eq!(timeline(&project, "--size"), "1.1.0:deprecated 1.2.0:added = added");
    assert_eq!(project.json("export")["names"][0]["due"], Value::Null);
}

#[test]
fn each_package_has_its_own_timeline() {
    let project = Project::new().with("core/CHANGELOG.md", "## 0.1.0 - 2024-02-01\n\n- Add `Spool::drain`\n").with(
        "extra/CHANGELOG.md",
        "## 2.0.0 - 2024-02-01\n\n- Remove `Spool::drain`\n\n## 1.0.0 - 2024-01-01\n\n- Add `Spool::drain`\n",
    );
    assert_eq!(timeline(&project, "Spool::drain"), "0.1.0:added 1.0.0:added 2.0.0:removed = added");
}

#[test]
fn a_page_needs_an_event_or_several_changes() {
    let project =
        Project::of("## 1.0.0\n\n- Add `--a1`\n- Fix `--b1` and `--c1`\n- Speed up `--b1`\n- Document `--b1`\n");
    let pages = each(&project.json("export")["names"], "page");
    assert_eq!(pages.iter().map(|page| page != "-").collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn history_prints_the_timeline_and_then_the_notes() {
    let end = "- `--max-jobs` will be removed in 2.0 (#2)";
    let project = Project::of(&format!(
        "## 1.2.0\n\n{end}\n\n## 1.2.0-rc.1\n\n{end}\n\n## 1.1.0\n\n- Fix `--max-jobs`\u{1b}[2J\n\n## 1.0.0\n\n- Add `--max-jobs`\n"
    ));
    let expected = "# `--max-jobs`\n\nFlag, deprecated, to be removed in 2.0.\n\n## Timeline\n\nInferred from the words in quotes.\n\n\
        - **1.0.0** added: \"Add\"\n- **1.2.0** deprecated, due in 2.0: \"will be removed in 2.0\"\n\n## 4 notes\n\n\
        - **1.0.0** Add `--max-jobs`\n- **1.1.0** Fix `--max-jobs`\u{FFFD}[2J\n\
        - **1.2.0-rc.1, 1.2.0** `--max-jobs` will be removed in 2.0 (#2)\n";
    for name in ["--max-jobs", "--MAX-Jobs .", "max-jobs", "--max-jobs=4", "--format markdown -- --max-jobs"] {
        assert_eq!(project.run(&format!("history {name}")).done().stdout, expected);
    }
    assert_eq!(
        each(&project.json("history --max-jobs --format json")["notes"], "version"),
        ["1.0.0", "1.1.0", "1.2.0-rc.1", "1.2.0"]
    );
}

#[test]
fn history_keeps_a_hard_line_break() {
    let project = Project::of("## 1.0.0\n\n- Add `--max-jobs`  \n  See the manual\n");
    assert_has(&project.run("history --max-jobs").done().stdout, "- **1.0.0** Add `--max-jobs`  \n  See the manual\n");
}

#[test]
fn history_suggests_near_names() {
    let project = Project::of("## 1.0.0\n\n- Add `--max-jobs` and `Spool::drain`\n");
    project.run("history --max-job").fails_with("the nearest names are `--max-jobs`");
    project.run("history drain").fails_with("`Spool::drain`");
    project.run("history zebra").fails_with("no note mentions the name `zebra`");
    assert_has(&project.run("history --help").done().stdout, "Examples:");
}

#[test]
fn lists_are_read_however_they_are_joined() {
    assert_read(&[
        ("- Removed `--a1, --b1` from `spoolctl run`.", "--a1:removed --b1:removed"),
        ("- Remove deprecated --a1 --b1 --c1 from spoolctl run.", "--a1:removed --b1:removed --c1:removed"),
        ("- spoolctl run --a1 --b1 is deprecated.", "--a1 --b1:deprecated"),
        (
            "- Removed --a1 for run and --b1, --c1 and --d1 for stop.",
            "--a1:removed --b1:removed --c1:removed --d1:removed",
        ),
        ("- Added the `Fast` gate (beta, on by default). It needs the `Slow` gate.", "Fast:beta Slow"),
        ("- Graduated the `Job FastSpool` feature to beta.", "FastSpool:beta"),
    ]);
}

#[test]
fn a_flag_that_later_notes_use_has_left_only_one_command() {
    let with = |later: &str| Project::of(&format!("{later}\n\n## 1.1.0\n\n- Removed `--fast`.\n"));
    assert_eq!(timeline(&with("## 1.2.0\n\n- Fix a crash with `--fast`."), "--fast"), "1.1.0:removed = -");
    assert_eq!(timeline(&with("## 1.2.0\n\n- `--go` is replaced by `--fast`."), "--fast"), "1.1.0:removed = -");
    assert_eq!(timeline(&with("## 1.1.1\n\n- Fix a crash with `--fast`."), "--fast"), "1.1.0:removed = removed");
    assert_eq!(
        timeline(&with("## 1.2.0\n\n- Fix the hint for the removed `--fast`."), "--fast"),
        "1.1.0:removed = removed"
    );
}

#[test]
fn an_arrow_between_converted_types_renames_nothing() {
    assert_read(&[
        ("- Conversions for `RawJob` -> `Job` and `RawTask` -> `Task` exist.", "Job RawJob RawTask Task"),
        ("- Please convert to these:\n  - `RawJob` -> `Job`", "Job RawJob:renamed"),
        ("- Casts:\n  - `RawJob` -> `Job`", "Job RawJob"),
        ("- `RawJob` -> `Job`", "Job RawJob:renamed"),
    ]);
}

#[test]
fn a_function_outlives_one_form_of_its_call() {
    assert_read(&[
        ("- remove:\n  - `spool.drain(fn)`\n  - `spool.fill()`", "spool.drain:changed spool.fill:removed"),
        ("- `drain(all)` will be removed in 2.0.", "drain:changed"),
        ("- Removed `drain(&mut self, all)` and `fill(...)`.", "drain:removed fill:removed"),
        ("- Removed `drain(queue, limit)`.", "drain:removed"),
        ("- Removed `drain(queue, true)` and `fill(Queue, int)`.", "drain:changed fill:changed"),
        ("- Removed the `drain(queue, limit)` signature.", "drain:changed"),
        ("- Removed `drain(queue, limit)`. Use `drain(limit, queue)`.", "drain:changed"),
        ("- Removed the `drain(all)` function.", "drain:removed"),
        ("- Deprecate `drain(all)`.", "drain:deprecated"),
        ("- Add `drain(all)`.", "drain:added"),
    ]);
}

#[test]
fn the_tools_that_build_a_project_keep_their_flags() {
    assert_read(&[
        (
            "- Tidy up (again)\n  - ci: Replace --jobs with a matrix\n  - spoolctl: Remove --tail",
            "--jobs --tail:removed",
        ),
        ("- Makefile: drop `--trace`", "--trace"),
    ]);
}

#[test]
fn hyphenated_words_are_names_where_a_breaking_note_removes_them() {
    assert_read(&[
        ("- feat!: Remove max-jobs and min-jobs (#4)", "max-jobs:removed min-jobs:removed"),
        ("### Breaking changes\n\n- Drop the deprecated no-idle rule.", "no-idle:removed"),
        ("- feat!: Remove `max-jobs`, min-jobs", "max-jobs:removed min-jobs:removed"),
        ("- feat!: Remove long-running jobs", ""),
        ("- feat!: Remove built-in rules", ""),
        ("- chore: Remove left-pad", ""),
    ]);
}

#[test]
fn a_page_says_that_a_removed_name_is_still_in_use() {
    let project =
        Project::of("## 1.2.0\n\n- Fix a crash with `--fast`.\n\n## 1.1.0\n\n- Removed `--fast` and `--slow`.\n");
    let site = project.build();
    let says_so = |page: &[u8]| String::from_utf8_lossy(page).contains("later releases still use it");
    let pages: Vec<_> =
        site.iter().filter(|(path, page)| path.starts_with("names/") && says_so(page.as_ref())).collect();
    assert_eq!(pages.len(), 1);
    assert_has(pages[0].0, "fast");
}
