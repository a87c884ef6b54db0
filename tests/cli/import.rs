//! A forge's saved releases as markdown files.

use serde_json::{Value, json};

use crate::harness::*;

fn release(tag: &str, body: &str) -> Value {
    json!({
        "tag_name": tag, "name": tag, "body": body, "draft": false, "prerelease": false, "assets": [],
        "published_at": "2024-03-01T10:00:00Z", "html_url": format!("https://github.com/acme/relay/releases/tag/{tag}"),
    })
}

fn with(mut release: Value, field: &str, value: Value) -> Value {
    release[field] = value;
    release
}

fn asset() -> Value {
    json!([{ "name": "relay_[x]|1.zip", "size": 4_300_000, "browser_download_url": "https://example.org/a (1).zip" }])
}

fn import(project: &Project, json: impl ToString) -> Run {
    project.write("../saved.json", json.to_string());
    project.run("import ../saved.json")
}

fn texts(project: &Project) -> Vec<String> {
    each(&project.json("export")["releases"][0]["notes"], "text")
}

#[test]
fn a_build_at_the_root_finds_what_was_imported() {
    let project = Project::new().with("LICENSE", "");
    let newest =
        with(release("v1.1.0", "## 1.1.0 (2020-01-01)\r\n\r\n- Fix a [leak](docs/a.md) (#7)"), "assets", asset());
    let candidate = with(release("v1.0.5", ""), "prerelease", json!(true));
    let named = with(with(release("v1.0.0", ""), "body", Value::Null), "name", json!("v1.0.0: \"Heron\"\n---"));
    let run = import(&project, json!([newest, candidate, named, release("nightly", "- x")])).done();
    assert_has(&run.stderr, "Skipped 1 tag with no version: \"nightly\"");
    assert_eq!(project.releases("version"), "1.1.0 1.0.5 1.0.0");
    assert_eq!(project.releases("status"), "final prerelease final");
    assert_eq!(project.releases("date"), "2024-03-01 2024-03-01 2024-03-01");
    project.run("check --strict").done();
    project.build();
    let page = project.page("releases/1.1.0.html");
    for part in [">relay_[x]|1.zip</a>", "a%20%281%29.zip", "4.3 MB", "github.com/acme/relay/blob/v1.1.0/docs/a.md"] {
        assert_has(&page, part);
    }
    assert_has(&project.page("pr/7.html"), "https://github.com/acme/relay/pull/7");
    assert_has(&project.page("releases/1.0.0.html"), "Heron");
}

#[test]
fn every_way_of_saving_gives_the_same_files() {
    let (a, b) = (release("v1.1.0", "- Fix the café"), release("v1.0.0", "- Start"));
    let utf16 = format!("\u{FEFF}{:#}", json!([a, b])).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let inputs: [Vec<u8>; 5] = [
        json!([a, b]).to_string().into(),
        format!("[{a}][{a},{b}]\n[]").into(),
        json!([[a], [b]]).to_string().into(),
        format!("\u{FEFF}{b}\r\n{a}").into(),
        utf16,
    ];
    let trees = inputs.map(|input| {
        let project = Project::new().with("../saved.json", input);
        Run::of(project.command("import -").stdin(std::fs::File::open(project.path("../saved.json")).unwrap())).done();
        tree(&project.path("releases"))
    });
    assert_eq!(trees[0].len(), 2);
    trees.iter().for_each(|tree| assert_same(tree, &trees[0]));
}

#[test]
fn gitlab_has_names_of_its_own() {
    let project = Project::new();
    let saved = json!([{
        "tag_name": "v2.0.0", "description": "- Add it !4\n\n![shot](/uploads/ab/s.png)", "upcoming_release": false,
        "released_at": "2024-01-02T00:00:00.000Z", "created_at": "2024-01-01T00:00:00.000Z",
        "assets": { "count": 1, "links": [{ "name": "relay.deb", "url": "https://example.org/relay.deb" }] },
        "_links": { "self": "https://code.example.org/acme/relay/-/releases/v2.0.0" },
    }]);
    import(&project, saved).done();
    assert_eq!((project.releases("status"), project.releases("date")), ("final".into(), "2024-01-02".into()));
    project.build();
    assert_has(&project.page("releases/2.0.0.html"), "https://code.example.org/acme/relay/uploads/ab/s.png");
    assert_has(&project.page("releases/2.0.0.html"), "https://example.org/relay.deb");
    assert_has(&project.page("pr/4.html"), "https://code.example.org/acme/relay/-/merge_requests/4");
}

#[test]
fn only_untouched_files_are_brought_up_to_date() {
    let project = Project::new().with("releases/0.9.0.md", "- Mine\n");
    let saved = |body: &str| json!(["v0.9.0", "v1.0.0", "v1.1.0"].map(|tag| release(tag, body)));
    import(&project, saved("- Old")).done();
    project.write("releases/1.0.0.md", project.read("releases/1.0.0.md") + "- My words\n");
    project.write("releases/1.1.0.md", project.read("releases/1.1.0.md").replace('\n', "\r\n"));
    let before = tree(&project.path("releases"));
    assert_has(&import(&project, saved("- Old")).done().stderr, "0 new, 0 updated, 1 unchanged");
    assert_same(&before, &tree(&project.path("releases")));

    let run = import(&project, saved("- New")).done();
    assert_eq!(differences(&before, &tree(&project.path("releases"))), ["1.1.0.md"]);
    assert_has(&run.stderr, "0.9.0.md");
    assert_has(&run.stderr, "1.0.0.md");
}

#[test]
fn a_draft_is_never_written_and_takes_its_file_back() {
    let project = Project::new();
    let draft = |tag| with(release(tag, "- secret"), "draft", json!(true));
    import(&project, json!([draft("v1.0.0"), release("v1.0.0", "- a"), release("v1.1.0", "- b"), draft("")])).done();
    import(&project, json!([draft("v1.1.0"), draft("v2.0.0")])).done();
    assert_nowhere(&tree(&project.path("releases")), "secret");
    assert_eq!(project.releases("version"), "1.0.0");
}

#[test]
fn any_body_stays_one_release() {
    let bodies = [
        "---\nversion: 9.0.0\ndraft: true\n---\n- Kept",
        "## 2.0.0 - 2020-01-01\n\n- Kept\n\n## Unreleased\n\n- More\n\n# 0.9.0",
        "2020-01-01\n\n- Kept\n\n~~~~sh\nrun",
        "- Kept\n\n<!-- hidden",
    ];
    for body in bodies {
        let project = Project::new();
        import(&project, with(release("v1.0.0", body), "assets", asset())).done();
        assert_eq!(
            ["version", "date", "status"].map(|field| project.releases(field)),
            ["1.0.0", "2024-03-01", "final"]
        );
        assert!(texts(&project).iter().any(|text| text.starts_with("Kept")), "{body}");
        assert_nowhere(&project.build(), "hidden -->");
        assert_has(&project.page("releases/1.0.0.html"), "1.zip</a>");
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_written_outside_the_folder() {
    let project = Project::new().with("releases/keep.txt", "");
    std::os::unix::fs::symlink(project.path("../target.md"), project.path("releases/1.0.0.md")).unwrap();
    let tags = ["v1.0.0", "../../up@1.0.0", "/tmp/up@1.0.0", "..\\up@1.0.0"];
    import(&project, json!(tags.map(|tag| release(tag, "- a")))).done();
    let files = tree(&project.path("../"));
    let outside: Vec<_> = files.keys().filter(|path| !path.starts_with("notes/releases/")).collect();
    assert_eq!((outside, files.len()), (vec![&"saved.json".to_owned()], 5));
}

#[test]
fn prefixes_are_packages_only_where_there_are_several() {
    let project = Project::new();
    import(&project, release("@acme/core@1.0.0", "- a")).done();
    assert_eq!(project.releases("package"), "-");
    import(&project, release("@acme/cli@2.0.0", "- b")).done();
    assert_eq!(project.releases("package"), "@acme/cli @acme/core");

    project.write("packages/core/CHANGELOG.md", "## 1.0.0\n\n- a\n");
    project.write("packages/cli/CHANGELOG.md", "## 2.0.0\n\n- b\n");
    assert_eq!(project.releases("package"), "cli core");
}

#[test]
fn a_version_that_the_changelog_has_too_shows_each_note_once() {
    let project = Project::of("## 1.0.0\n\nIt is here.\n\n### Fixed\n\n- Close the spool\n- Mend a leak (#7)\n");
    let body =
        "It is here.\n\n## What's Changed\n\n- fix: leak by @ann in #7\n- Close the spool.\n\n### Fixed\n\n- Only here";
    import(&project, with(release("v1.0.0", body), "assets", asset())).done();
    project.run("check --strict").done();
    assert_eq!(texts(&project), ["Close the spool", "Mend a leak", "Only here"]);
    assert_eq!(project.json("export")["releases"][0]["notes"][1]["authors"], json!(["ann"]));
    assert_eq!(project.releases("date"), "2024-03-01");
    assert_eq!(dead_links(&project.build()), [""; 0]);
    let page = project.page("releases/1.0.0.html");
    assert_eq!((page.matches("<p>It is here.").count(), page.matches("1.zip</a>").count()), (1, 1));
}

#[test]
fn bad_input_is_explained_and_writes_nothing() {
    let good = release("v1.0.0", "- a");
    let cases = [
        (format!("[{good},\n{{\"tag_name\": }}]"), "saved.json:2:14"),
        (format!("[{good},\n"), "cut short"),
        (format!("[{good}]\n{{\"message\": \"API rate limit exceeded\"}}"), "error: API rate limit exceeded"),
        (r#"{"error": "invalid_token"}"#.into(), "error: invalid_token"),
        (format!("[{good}, {{\"name\": \"v1\"}}]"), "record 2 is not a release"),
        (r#"[{"tagName": "v1.0.0"}]"#.into(), "lacks `body`"),
        (String::new(), "is empty"),
    ];
    for (input, message) in cases {
        let project = Project::new();
        import(&project, input).fails_with(message);
        assert!(!project.path("releases").exists());
    }
}

#[test]
fn what_only_the_forge_says_of_a_note_is_kept() {
    let project = Project::of("## 1.0.0\n\n- Close the spool\n- Tidy up (#1)\n- A larger queue (#3)\n");
    let body =
        "See the changelog.\n\n- Tidy up (#2)\n\n### Breaking\n\n- Close the spool\n- Empty the queue first (#3)";
    import(&project, release("v1.0.0", body)).done();
    assert_eq!(texts(&project), ["Close the spool", "Tidy up", "A larger queue", "Tidy up", "Empty the queue first"]);
    let notes = &project.json("export")["releases"][0]["notes"];
    assert_eq!(each(notes, "action_required"), ["true", "false", "false", "false", "true"]);
}

#[test]
fn moving_tags_are_no_releases_and_a_candidate_needs_no_mark_where_the_forge_has_none() {
    let project = Project::new();
    let named = |tag, name| json!({ "tag_name": tag, "name": name, "description": "- a" });
    let saved =
        [named("v1", ""), named("stable", "Relay 1.0.0"), named("v1.0.0", ""), named("heron", "Relay 2.0.0-rc.1")];
    assert_has(&import(&project, json!(saved)).done().stderr, "\"stable\", \"v1\"");
    assert_eq!([project.releases("version"), project.releases("status")], ["2.0.0-rc.1 1.0.0", "prerelease final"]);
}

#[test]
fn packages_whose_names_end_alike_keep_their_own_notes() {
    let project =
        Project::new().with("metric/CHANGELOG.md", "## 1.0.0\n\n- a\n").with("trace/CHANGELOG.md", "## 1.0.0\n\n- b\n");
    import(&project, json!([release("metric/v1.0.0", "- a"), release("sdk/metric/v1.0.0", "- c")])).done();
    assert_eq!(project.run("notes 1.0.0 --package sdk/metric").done().stdout, "- c\n");
}

#[test]
fn a_note_about_the_changelog_is_no_pointer_to_it() {
    let project = Project::of("## 1.0.0\n\n- Start\n");
    import(&project, release("v1.0.0", "- Fix the changelog's links\n- Read the changelog for more")).done();
    assert_eq!(texts(&project), ["Start", "Fix the changelog's links"]);
}

#[test]
fn counted_tags_are_versions_only_where_no_tag_has_one() {
    let project = Project::new();
    let run = import(&project, json!([release("r9", "- a"), release("r10", "- b"), release("nightly", "- c")])).done();
    assert_has(&run.stderr, "Skipped 1 tag");
    assert_eq!([project.releases("version"), project.releases("package")], ["10 9", "- -"]);
    let run = import(&Project::new(), json!([release("build-9", "- a"), release("v1.0.0", "- b")])).done();
    assert_has(&run.stderr, "no version: \"build-9\"");
}

#[test]
fn a_file_that_is_left_is_named_with_the_true_reason() {
    let project = Project::new().with("releases/1.0.0.md", "- Mine\n");
    let saved = [release("v1.0.0", "- a"), release("v1.1.0", "- b")];
    assert_has(&import(&project, json!(saved)).done().stderr, "1.0.0.md: `import` did not write it");
    project.write("releases/1.1.0.md", project.read("releases/1.1.0.md") + "- c\n");
    let said = import(&project, json!(saved.map(|release| with(release, "draft", json!(true))))).done().stderr;
    assert_has(&said, "1.1.0.md: it has your edits, but its release is a draft again");
    assert!(!said.contains("1.0.0.md"));
}

#[test]
fn a_time_that_is_no_date_gives_way_to_the_next() {
    let project = Project::new();
    let undated = with(release("v1.0.0", "- a"), "published_at", json!("0001-01-01T00:00:00Z"));
    import(&project, with(undated, "created_at", json!("2024-02-02T10:00:00Z"))).done();
    assert_eq!(project.releases("date"), "2024-02-02");
}

#[test]
fn an_upcoming_release_waits_for_its_day() {
    let project = Project::new().with(
        "releases/3.0.0.md",
        "---\nimported: \"0\"\ntag: v3.0.0\nversion: 3.0.0\ndate: 2999-01-01\nstatus: unreleased\n---\n- zzsecret\n",
    );
    let upcoming = json!({ "tag_name": "v2.0.0", "description": "- zzsecret", "upcoming_release": true });
    let dated =
        with(with(upcoming.clone(), "tag_name", json!("v1.1.0")), "released_at", json!("2100-01-01T10:00:00.000Z"));
    assert_has(
        &import(&project, json!([upcoming, dated, release("v1.0.0", "- a")])).done().stderr,
        "1 upcoming release",
    );
    assert_nowhere(&project.build(), "zzsecret");
    let later = Run::of(project.command("export").env("SOURCE_DATE_EPOCH", "4200000000")).done().stdout;
    let later: Value = serde_json::from_str(&later).unwrap();
    assert_eq!(
        [each(&later["releases"], "version"), each(&later["releases"], "status")],
        [["1.1.0", "1.0.0"], ["final"; 2]]
    );
}

#[test]
fn a_status_comes_from_the_forges_mark_and_not_from_a_sentence() {
    let project = Project::of("## 1.0.0-rc.1\n\n- a\n");
    let named = |tag, name| with(release(tag, "- a"), "name", json!(name));
    let saved = [
        named("v4.0.0", "v4.0.0 [YANKED]"),
        named("v3.0.0", "v3.0.0 - Handle yanked crates"),
        named("v2.0.0-beta", ""),
        named("v1.0.0-rc.1", ""),
    ];
    import(&project, json!(saved)).done();
    assert_eq!(project.releases("status"), "yanked final final final");
    assert_eq!(project.json("export")["releases"][1]["name"], "Handle yanked crates");
}

#[test]
fn one_pull_request_may_do_several_things() {
    let project =
        Project::of("## 1.0.0\n\n- Fix a crash in the spool (#7)\n- Add the `--fast` option to builds (#8)\n");
    let body = "- fix: spool crash (#7)\n- Removed the `--spool-dir` flag (#7)\n- Add spool metrics (#7)\n\
        - Add the `--slow` option to builds (#8)";
    import(&project, release("v1.0.0", body)).done();
    assert_eq!(
        texts(&project)[2..],
        ["Removed the --spool-dir flag", "Add spool metrics", "Add the --slow option to builds"]
    );
}

#[test]
fn plain_lines_are_a_note_each_unless_they_are_one_text() {
    let wrapped = "This release makes the spool a good deal faster, most of all under\nWindows, and it needs support for\nUnicode.";
    for (body, count) in [
        ("Fixed a leak\r\nAdded a queue\r\nremoved `--old`", 3),
        ("Changes:\nfix a leak\nadd a queue\n**Full Changelog**: https://example.org/c", 2),
        ("### Fixed\nA leak\nA crash\nIt was rare.\n\n### Added\n- A queue", 3),
        ("We are glad.\nMany helped.\n\n### Added\n- A queue", 1),
        (wrapped, 1),
    ] {
        let project = Project::new();
        import(&project, release("v1.0.0", body)).done();
        assert_eq!(texts(&project).len(), count, "{body}");
    }
}

#[test]
fn a_write_that_was_cut_off_is_no_edit() {
    let project = Project::new();
    let saved = release("v1.0.0", "- First\n- Second");
    import(&project, &saved).done();
    let whole = project.read("releases/1.0.0.md");
    for length in [4, 40, whole.len() - 4] {
        project.write("releases/1.0.0.md", &whole[..length]);
        assert_has(&import(&project, &saved).done().stderr, "1 updated");
        assert_eq!(tree(&project.path("releases")).into_values().collect::<Vec<_>>(), [whole.as_bytes()]);
    }
    project.write("releases/1.0.0.md", whole.replace("- Second\n", ""));
    assert_has(&import(&project, &saved).done().stderr, "it has your edits");
}

#[test]
fn links_pictures_and_digests_are_as_on_the_forge() {
    let project = Project::new();
    let body =
        "![a \"b\"](/attachments/12ab-34){width=300px height=\"20\"}\n- See [it](../../issues/3) and [that](docs/a.md)";
    let mut saved = with(release("core/v1.0.0", body), "assets", asset());
    saved["html_url"] = json!("https://example.org/gitea/acme/relay/releases/tag/core/v1.0.0");
    saved["assets"][0]["digest"] = json!("sha256:0a1b");
    import(&project, saved).done();
    project.build();
    let page = project.page("releases/1.0.0.html");
    for part in [
        "\"https://example.org/gitea/attachments/12ab-34\"",
        "width=\"300\"",
        "relay/issues/3\"",
        "/core/v1.0.0/docs/a.md",
        "sha256:0a1b",
    ] {
        assert_has(&page, part);
    }
    assert!(!page.contains("{width") && texts(&project) == ["See it and that"]);
}

#[test]
fn what_came_before_githubs_cap_is_imported() {
    let (a, b) = (release("v1.1.0", "- a"), release("v1.0.0", "- b"));
    let error = r#"{"message":"Only the first 1000 results are available.","documentation_url":"https://example.org","status":"422"}"#;
    for input in [format!("[{a},{b}{error}"), format!("[{a}][{b}]{error}\n"), format!("[[{a}],[{b}],{error}]")] {
        let project = Project::new();
        assert_has(&import(&project, input).done().stderr, "only the newest 1000 releases");
        assert_eq!(project.releases("version"), "1.1.0 1.0.0");
    }
    import(&Project::new(), format!("[{a},{b}{{\"message\":\"Bad credentials\"}}")).fails_with("saved.json:1");
}

#[test]
fn an_import_into_an_ignored_folder_says_so() {
    for (ignored, is_told) in [("/releases/", true), ("/target", false)] {
        let project = Project::new().committed().with(".gitignore", ignored);
        assert_eq!(import(&project, release("v1.0.0", "- a")).done().stderr.contains("git ignores"), is_told);
    }
}
