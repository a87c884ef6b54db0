//! `explain`, and the overrides of single notes whose keys it prints.

use crate::harness::*;

const CHANGELOG: &str = "\
# Changelog

<!-- Newest first. -->

## 1.2.0 - 2024-03-01

A quiet release.

### Changed

- Remove the `--wait` flag, since
  nothing waits any more. (#12, @ann, reported by @bob)
- Move the cache. No action is required. (Ana Lee)

### Breaking changes

- Parser
  - Refuse tabs (#13)
  - Refuse form feeds (#14)

### Contributors

- Ana Lee

## 1.1.0

- Add a spool (#1)
";

fn explain(project: &Project, place: &str) -> String {
    project.run(&format!("explain {place}")).done().stdout
}

fn flags(project: &Project) -> Vec<String> {
    let notes = &project.json("export")["releases"][0]["notes"];
    let flags = |note: &serde_json::Value| {
        [&note["kind"], &note["action_required"], &note["breaking"], &note["reason"]["rule"]].map(shown).join(" ")
    };
    notes.as_array().unwrap().iter().map(flags).collect()
}

#[test]
fn a_line_in_the_middle_of_a_note_shows_each_answer_with_its_rule_and_words() {
    let text = explain(&Project::of(CHANGELOG), "CHANGELOG.md:12");
    for part in [
        "CHANGELOG.md:12 is in the note on lines 11 to 12.",
        "Release     1.2.0\nSection     Changed\n",
        "[notes.\"1.2.0#pr-12\"]",
        "Kind: change\n  Rule kind-heading, from \"Changed\"\n  A heading that names a kind",
        "Action required: no\n  No rule fits.",
        "Breaking: yes\n  Rule ",
        "Credited: @ann\n  Rule attributed-handle, from \"ann\"",
        "Rule reporter, from \"bob\"",
        "Flag --wait: removed\n  Rule ",
    ] {
        assert_has(&text, part);
    }
}

#[test]
fn a_denial_and_an_inherited_flag_are_explained() {
    let project = Project::of(CHANGELOG);
    let denied = explain(&project, "CHANGELOG.md:13");
    assert_has(&denied, "Action required: no\n  Rule denied, from \"No action is required.\"");
    assert_has(&denied, "Credited: Ana Lee\n  Rule name-in-brackets");
    assert_has(&explain(&project, "CHANGELOG.md:18:3"), "yes\n  Rule action-heading, from \"Breaking changes\"");
}

#[test]
fn every_other_line_says_what_it_is() {
    let project = Project::of(CHANGELOG);
    for (line, answer) in [
        (1, "belongs to no release"),
        (2, "publishes nothing"),
        (3, "publishes nothing"),
        (
            5,
            "is the heading of a release.\n\nRelease     1.2.0\nStatus      final\nDate        2024-03-01\nFollows     1.1.0",
        ),
        (7, "is not a note"),
        (15, "Action required: yes\n  Rule action-heading"),
        (17, "whose nested items are the notes"),
        (21, "a section that holds no notes"),
        (23, "because its section holds no notes"),
    ] {
        assert_has(&explain(&project, &format!("CHANGELOG.md:{line}")), answer);
    }
}

#[test]
fn the_project_and_its_config_are_found_from_anywhere() {
    let project = Project::new()
        .with("LICENSE", "")
        .with("packages/a/CHANGELOG.md", "## 1.0.0\n### Squashed\n- The lock (#1)\n")
        .with("packages/a/package.json", "{}")
        .with("packages/b/CHANGELOG.md", SIMPLE)
        .configured("[sections]\nfix = ['Squashed']\n");
    for (folder, place) in [("packages/a", "CHANGELOG.md:3"), ("../", "notes/packages/a/CHANGELOG.md:3")] {
        let run = Run::of(project.command(&format!("explain {place}")).current_dir(project.path(folder))).done();
        assert_has(&run.stdout, "[notes.\"a/1.0.0#pr-1\"]\n\nKind: fix");
    }
}

#[test]
fn a_file_that_no_config_names_is_read_alone() {
    let project = Project::of(SIMPLE).with("LICENSE", "").with("docs/plans.md", "## 2.0.0\n- Add a queue\n");
    assert_has(&explain(&project, "docs/plans.md:2"), "Release     2.0.0");
    project
        .configured("title = 'Relay'\n")
        .run("explain docs/plans.md:2")
        .fails_with("publishes nothing of docs/plans.md");
}

#[test]
fn a_news_fragment_is_explained_as_a_note_of_the_next_release() {
    let project =
        Project::of(SIMPLE).with("changes/7.bugfix.md", "Close the\nspool.\n").configured("content = ['changes']\n");
    let text = explain(&project, "changes/7.bugfix.md:2");
    assert_has(&text, "is in the note on lines 1 to 2.");
    assert_has(&text, "#pr-7\"]\n\nKind: fix");
}

#[test]
fn a_wrong_place_is_an_error_that_helps() {
    let project = Project::of(SIMPLE);
    project.run("explain CHANGELOG.md:99").fails_with("it has 7 lines");
    project.run("explain NEWS.md:1").fails_with("cannot read NEWS.md");
    for (place, hint) in [("CHANGELOG.md", "as in CHANGELOG.md:42"), ("CHANGELOG.md:0", "lines count from 1")] {
        let run = project.run(&format!("explain {place}"));
        assert_eq!(run.status, 2);
        assert_has(&run.stderr, hint);
    }
}

#[test]
fn escape_sequences_of_a_note_do_not_reach_the_terminal() {
    let text = explain(&Project::of("## 1.0.0\n- Fix \u{1B}]0;title\u{7} it\n"), "CHANGELOG.md:2");
    assert!(text.contains("]0;title") && !text.contains(['\u{1B}', '\u{7}']), "{text}");
}

#[test]
fn the_config_overrides_a_note_and_explain_says_so() {
    let project = Project::of(
        "## 1.2.0\n- feat!: one (#1)\n- feat!: two (#2)\n- Three (#3)\n- Four (#4)\n- Remove `--wait` (#5)\n",
    )
    .configured(
        "[notes.'1.2.0#pr-1']\naction_required = false\n[notes.'1.2.0#pr-2']\nbreaking = false\n\
             [notes.'1.2#pr-3']\nkind = 'security'\naction_required = true\n\
             [notes.'1.2.0#pr-4']\nbreaking = true\n[notes.'1.2.0#pr-5']\nbreaking = false\n",
    );
    let expected = [
        "feature false false -",
        "feature false false -",
        "security true true config",
        "change false true config",
        "removal false false -",
    ];
    assert_eq!(flags(&project), expected);
    assert_has(&explain(&project, "CHANGELOG.md:4"), "Kind: security\n  Rule config, from \"changebook.toml\"");
    assert_has(&explain(&project, "CHANGELOG.md:6"), "Breaking: no\n  Rule config");
}

#[test]
fn the_printed_key_works_for_an_unreleased_note_with_no_number() {
    let project = Project::of("## Unreleased\n- Tidy the spool\n");
    let text = explain(&project, "CHANGELOG.md:2");
    let key = text.lines().find_map(|line| line.strip_prefix("Config key")).unwrap();
    assert_eq!(flags(&project.configured(&format!("{key}\nkind = 'fix'\n"))), ["fix false false -"]);
}

#[test]
fn a_wrong_override_is_an_error_at_its_line() {
    for (entry, message) in [
        ("[notes.'1.1.0#pr-9']", "1.1.0 has no note with that id"),
        ("[notes.'9.0.0#pr-2']", "no release 9.0.0"),
        ("[notes.'pr-2']", "VERSION#ID"),
        ("[notes.'1.1.0#pr-2']\naction_required = true\nbreaking = false", "without being breaking"),
    ] {
        let run = Project::of(SIMPLE).configured(&format!("title = 'Relay'\n{entry}\n")).try_build();
        assert_has(&run.stderr, "changebook.toml:2:");
        run.fails_with(message);
    }
}
