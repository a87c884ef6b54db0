//! What follows from the claims of a release: whose a name is, what replaces it, and which advisories are fixed.

use serde_json::Value;

use crate::harness::{Project, assert_has, each, shown};

/// The releases are given newest first, above a first one.
fn project(releases: &[(&str, &str)]) -> Project {
    let text: String = releases.iter().map(|(version, body)| format!("## {version}\n\n{body}\n\n")).collect();
    Project::of(&format!("{text}## 1.0.0\n\n- First release\n"))
}

fn history(project: &Project, name: &str) -> Value {
    let output = project.command("history --format json --").arg(name).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("no history of {name}"))
}

/// The state, and of the last step its scopes and successor: "removed Owner:drain →size".
fn summary(project: &Project, name: &str) -> String {
    let history = history(project, name);
    let mut parts = vec![shown(&history["state"])];
    if let Some(last) = history["timeline"].as_array().unwrap().last() {
        let scopes = last["scopes"].as_array().unwrap().iter();
        parts.extend(scopes.map(|scope| format!("{}:{}", shown(&scope["kind"]), shown(&scope["name"]))));
        parts.extend(last["successor"].as_str().map(|successor| format!("→{successor}")));
    }
    parts.join(" ")
}

#[track_caller]
fn assert_summaries(cases: &[(&str, &str, &str)]) {
    let found =
        cases.iter().map(|(body, name, expected)| (body, expected, summary(&project(&[("2.0.0", body)]), name)));
    let wrong: Vec<String> = found
        .filter(|(_, expected, found)| *expected != found)
        .map(|it| format!("{}\n  expected {}\n  found    {}", it.0, it.1, it.2))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_removed_name_is_a_break_however_it_is_told() {
    for words in ["was withdrawn", "has been phased out", "is gone", "is no longer accepted", "no longer exists"] {
        let project = project(&[("1.1.0", &format!("- The `--spool` flag {words}."))]);
        assert_eq!(project.json("export")["releases"][0]["notes"][0]["breaking"], true, "{words}");
        assert_eq!(summary(&project, "--spool"), "removed", "{words}");
    }
}

#[test]
fn all_of_a_release_counts() {
    let table = "| Removed | Use instead |\n| - | - |\n| `Job.size` | `Job.length` |\n\n### Fixed\n\n- A crash";
    assert_summaries(&[
        ("> [!WARNING]\n> The `--spool` flag has been removed.\n\n### Fixed\n\n- A crash", "--spool", "removed"),
        ("This release removes the `--spool` flag.\n\n### Fixed\n\n- A crash", "--spool", "removed"),
        (table, "Job.size", "removed →Job.length"),
        ("- Remove old flags:\n  - `--spool`, use `--queue`\n  - `--wait`", "--wait", "removed"),
        ("- Remove previously deprecated code.\n  - `Markup` should be imported from elsewhere.", "Markup", "removed"),
        ("- Rename `fn Job::size` -> `length`", "Job::size", "renamed →length"),
    ]);
    project(&[("2.0.0", table)]).run("history Job.length").fails_with("no note mentions");
}

#[test]
fn an_end_says_whose_the_name_is_and_what_replaces_it() {
    assert_summaries(&[
        ("- Remove `--port` from `tern join`.", "--port", "- command:tern join"),
        ("- Dropped the `FastPath` gate on Windows.", "FastPath", "- platform:Windows"),
        ("- Removed the `size` argument of `drain()`.", "size", "removed owner:drain"),
        ("- `--spool` is deprecated. It is replaced by `--queue`.", "--spool", "deprecated →--queue"),
        ("- Rename `old_a` and `old_b` to `new_a` and `new_b`.", "old_b", "renamed →new_b"),
        ("- `old_a` is renamed to `new_a`. The old name is deprecated.", "old_a", "deprecated →new_a"),
        ("- `from_fn` has been removed from here and moved into the main crate.", "from_fn", "-"),
        ("- Support for passwords via the --password-file flag has been removed.", "--password-file", "removed"),
        ("- Removed the beta versions of `CronJob`.", "v*beta*", "- resource:CronJob"),
        ("- Remove the API `v1beta1` of `CronJob`.", "v1beta1", "- resource:CronJob"),
        ("- tern: remove the API `v1beta1`. Run `tern migrate --all`.", "v1beta1", "- owner:tern"),
        ("- The \"tern alpha certs\" command is removed.", "tern alpha certs", "removed"),
        ("- Rename `JobSpool` -> `JobQueue` as upstream `tern_core` did.", "JobSpool", "renamed →JobQueue"),
        ("- ACTION REQUIRED: The --spool flag has been removed. See `action required`.", "--spool", "removed"),
        ("- Remove the `tern.urls` module, except for `tern.urls.join`.", "tern.urls", "-"),
        ("- The `tern.open(size=number)` option is deprecated.", "size", "deprecated owner:tern.open"),
        ("- Removed the `safe*` functions.", "safe*", "removed"),
        ("- The options `--spool' and `--wait' are removed.", "--wait", "removed"),
    ]);
}

#[test]
fn a_removal_of_all_that_was_deprecated_spares_what_is_due_later_or_back() {
    let deprecations = "- Deprecate `pack_bytes` in favour of `pack_all`.\n- `pack_text` is deprecated and will be removed in 3.0.\n\
        - Deprecate `pack_rows`.\n- Deprecate the `urls` module, except for `join_url`.";
    let project = project(&[
        ("2.0.0", "- Remove previously deprecated code.\n- Deprecate `pack_new`."),
        ("1.2.0", "- `pack_rows` is no longer deprecated."),
        ("1.1.0", deprecations),
    ]);
    let states = ["pack_bytes", "pack_text", "pack_rows", "pack_new", "urls"].map(|name| summary(&project, name));
    assert_eq!(states, ["removed →pack_all", "deprecated", "added", "deprecated", "-"]);
    assert_eq!(history(&project, "urls")["timeline"][1]["exceptions"][0], "join_url");
}

#[test]
fn a_removal_that_is_put_off_is_not_due() {
    let due = |version: &str| format!("- `--spool` is deprecated and will be removed in {version}.");
    let project = project(&[("2.0.0", "- Fix a crash"), ("1.2.0", &due("3.0")), ("1.1.0", &due("2.0"))]);
    assert_eq!(history(&project, "--spool")["due"], "3.0");
    assert_eq!(project.json("upgrade 1.2.0 2.0.0 --format json")["due"].as_array().unwrap().len(), 0);
}

/// The first of the names in a script that an upgrade from 1.1.0 affects.
fn affected(project: &Project, target: &str) -> Value {
    project.write("../run.sh", "tern --spool-dir /x");
    project.json(&format!("upgrade 1.1.0 {target} --format json --uses ../run.sh"))["affected"][0].take()
}

#[test]
fn a_removal_that_was_only_announced_fails_no_place() {
    let fails = |at_the_date: &str| {
        let project = project(&[("2.0.0", at_the_date), ("1.1.0", "- `--spool-dir` will be removed in 2.0.")]);
        affected(&project.configured("title = 'Tern'"), "2.0.0")["found"][0]["fails"].take()
    };
    assert_eq!(fails("- Fix a crash"), false);
    assert_eq!(fails("- Remove `--spool-dir`."), true);
    assert_eq!(fails("- Remove previously deprecated code."), true);
}

#[test]
fn a_successor_that_is_gone_too_is_not_advised() {
    let first = ("2.0.0", "- Remove `--spool-dir`. Use `--queue-dir`.");
    for end in ["- Remove `--queue-dir`.", "- Rename `--queue-dir` to `--jobs-dir`."] {
        let project = project(&[("3.0.0", end), first, ("1.1.0", "- Fix a crash")]).configured("title = 'Tern'");
        assert_eq!(history(&project, "--spool-dir")["successor"], Value::Null);
        assert_eq!(summary(&project, "--spool-dir"), "removed →--queue-dir");
        assert_eq!(affected(&project, "2.0.0")["successor"], "--queue-dir");
    }
}

#[test]
fn a_short_name_is_the_long_one_unless_another_owner_has_it() {
    let with = |other: &str| {
        project(&[("2.0.0", "- Remove `pack_date`."), ("1.1.0", &format!("- Deprecate `utils.pack_date`.{other}"))])
    };
    assert_eq!(each(&history(&with(""), "pack_date")["timeline"], "stage"), ["deprecated", "removed"]);
    assert_eq!(summary(&with("\n- Add `http.pack_date`."), "utils.pack_date"), "deprecated");
}

#[test]
fn a_names_page_and_the_index_show_its_successor_and_that_it_is_inferred() {
    let body = "The `--spool` flag will be removed in 3.0. Use `--queue`.\n\n### Added\n\n- Add `--queue`";
    let site = project(&[("2.0.0", body)]).build();
    let text = |start: &str| {
        site.iter()
            .find(|(path, _)| path.starts_with(start))
            .map(|(_, page)| String::from_utf8_lossy(page).into_owned())
    };
    let index = text("names/index.html").unwrap();
    assert_has(&index, "→ <code>--queue</code> <span>Due in 3.0</span>");
    assert_has(&index, "Each state is inferred");
    let page = site.iter().find(|(path, _)| path.starts_with("names/") && path.contains("spool")).unwrap().1;
    assert_has(&String::from_utf8_lossy(page), "The <code>--spool</code> flag will be removed in 3.0.");
    assert_has(&String::from_utf8_lossy(page), "Use instead: <a href=");
}

#[test]
fn only_a_claim_of_a_fix_fixes_an_advisory() {
    let project = project(&[
        ("1.3.0", "- Fix a crash introduced by the patch for CVE-2099-1111"),
        ("1.2.2", "- Update the other parser for CVE-2099-2222"),
        ("1.2.1", "- Fix CVE-2099-2222\n- Escape titles ([details](https://example.org/GHSA-2c3f-4g5h-6j7m))"),
        ("1.2.0", "- We are not affected by CVE-2099-3333"),
        ("1.1.1", "This release fixes CVE-2099-4444.\n\n### Security\n\n- Fix CVE-2099-1111"),
    ]);
    let site = project.build();
    let all: Value = serde_json::from_slice(&site["api/cves.json"]).unwrap();
    let row = |cve: &Value| format!("{} {}", shown(&cve["id"]), each(&cve["fixed"], "version").join(" "));
    let rows: Vec<String> = all["cves"].as_array().unwrap().iter().map(row).collect();
    let expected = [
        "CVE-2099-1111 1.1.1",
        "CVE-2099-2222 1.2.2",
        "CVE-2099-3333 ",
        "CVE-2099-4444 1.1.1",
        "GHSA-2c3f-4g5h-6j7m 1.2.1",
    ];
    assert_eq!(rows, expected);
    let page = |index: usize| String::from_utf8_lossy(&site[&shown(&all["cves"][index]["page"])]).into_owned();
    assert_eq!(page(0).matches("Only a mention").count(), 1);
    assert_has(&page(3), "This release fixes CVE-2099-4444.");
}

#[test]
fn a_section_that_says_there_is_nothing_needs_no_action() {
    let body =
        "### Urgent upgrade notes\n\nThere are no urgent upgrade notes for the v2.0 release.\n\n### Fixed\n\n- A crash";
    for body in [body, "Compatibility notes:\n\n- No compatibility issues should arise\n\n### Fixed\n\n- A crash"] {
        assert_eq!(
            each(&project(&[("2.0.0", body)]).json("export")["releases"][0]["notes"], "action_required"),
            ["false"]
        );
    }
}

#[test]
fn a_note_takes_no_flag_from_another_packages_note() {
    let project = Project::new()
        .with("core/CHANGELOG.md", "## 1.1.0\n\n- Add a lock (#7)\n\n## 1.0.0\n\n- First\n")
        .with("extra/CHANGELOG.md", "## 2.0.0\n\n- **breaking:** Drop the wait (#7)\n");
    assert_eq!(
        each(&project.json("upgrade 1.0.0 1.1.0 --package core --format json")["new"], "action_required"),
        ["false"]
    );
}

#[test]
fn explain_shows_the_claims() {
    let project = project(&[("2.0.0", "- Removed the `--spool` flag from `tern join`. It is replaced by `--queue`.")]);
    let output = project.run("explain CHANGELOG.md:3").done().stdout;
    assert_has(&output, "Flag --spool: removed for `tern join`, replaced by `--queue`");
    assert_has(
        &output,
        "Claims:\n  remove, now: \"the --spool flag\", from \"tern join\"\n  replace, now: \"--spool\", by \"--queue\"",
    );
}
