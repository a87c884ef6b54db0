//! Lineage, the identity of changes, and `changebook upgrade`.

use crate::harness::*;

/// The texts of a list of the guide, with `!` before those that need action.
fn listed(project: &Project, pair: &str, list: &str) -> Vec<String> {
    let guide = project.json(&format!("upgrade {pair} --format json"));
    let flags = each(&guide[list], "action_required");
    each(&guide[list], "text")
        .into_iter()
        .zip(flags)
        .map(|(text, flag)| if flag == "true" { format!("!{text}") } else { text })
        .collect()
}

/// 1.0.1 and 1.1.0 both follow 1.0.0.
fn parallel(patch: &str, minor: &str) -> Project {
    Project::new()
        .with("1.0.md", format!("# 1.0.1\n{patch}\n# 1.0.0\n- First\n"))
        .with("1.1.md", format!("# 1.1.0\n{minor}\n"))
}

#[test]
fn backports_are_folded_away_and_boilerplate_is_not() {
    let project = Project::copy("tests/fixtures/lineage");
    assert_eq!(
        listed(&project, "1.9.2 1.10.1", "new"),
        [
            "!Rename spool to queue in the config file",
            "Update dependencies",
            "Repair a scheduler stall that only this series had"
        ]
    );
    assert_eq!(
        listed(&project, "1.9.2 1.10.1", "already"),
        ["Fix a leak of file handles when the spool disk is full", "Empty subjects no longer crash the agent"]
    );
    assert_eq!(
        project.json("upgrade v1.9 1.11.0 --format json")["path"],
        serde_json::json!(["1.10.0-rc.1", "1.10.0", "1.11.0-beta.1", "1.11.0"])
    );
}

#[test]
fn the_first_of_a_series_follows_the_newest_release_known_to_be_earlier() {
    let previous = |project: Project| project.releases("previous");
    assert_eq!(previous(Project::of("# 1.1.0\n# 1.0.2\n# 1.0.1\n# 1.0.0\n")), "1.0.2 1.0.1 1.0.0 -");
    assert_eq!(
        previous(Project::of("# 1.1.0 2024-03-01\n# 1.0.2 2024-04-01\n# 1.0.1 2024-02-01\n# 1.0.0 2024-01-01\n")),
        "1.0.1 1.0.1 1.0.0 -"
    );
    assert_eq!(previous(parallel("", "")), "1.0.0 1.0.0 -");
    assert_eq!(previous(Project::of("# 1.0.2\n## Changes since 7.0\n# 1.0.1 (TBD)\n# 1.0.0\n")), "1.0.0 1.0.0 -");
}

#[test]
fn a_series_introduction_skips_none_of_its_prereleases() {
    let project = Project::new().with("1.0.md", "- First\n").with(
        "1.1.md",
        "# Highlights\n- Intro\n# All changes since 1.0.0\n## 1.0.0 to 1.1.0-rc.1\n- In the candidate\n",
    );
    assert_eq!(listed(&project, "1.0.0 1.1.0", "new"), ["In the candidate", "Intro"]);
}

#[test]
fn a_weighty_note_hides_only_behind_its_own_words() {
    for (patch, minor) in [
        ("Deprecate the flag", "Remove the flag"),
        ("Add the flag", "Revert the flag"),
        ("Fix the parser", "Fix CVE-2030-1234"),
    ] {
        let project = parallel(&format!("- {patch} (#1)"), &format!("- {minor} (#1)"));
        assert_eq!(listed(&project, "1.0.1 1.1.0", "new"), [minor]);
    }
    assert_eq!(
        listed(&parallel("- Remove the flag (#1)", "- Remove the flag. (#1)"), "1.0.1 1.1.0", "already"),
        ["Remove the flag."]
    );
}

#[test]
fn notes_that_only_look_alike_stay_apart() {
    let formula = "Restart every agent after you have upgraded";
    let project = Project::of(&format!("# 1.2.0\n- {formula}\n# 1.1.0\n- {formula}\n# 1.0.0\n- First\n"));
    assert_eq!(listed(&project, "1.1.0 1.2.0", "new"), [formula]);
    let pairs = [
        ("- Speed up (#1)", "- Fix a fault introduced in #1"),
        ("- One part (#1)", "- Both parts (#1, #2)"),
        ("- Ours (#1)", "- Theirs (other/repo#1)"),
    ];
    for (patch, minor) in pairs {
        assert_eq!(listed(&parallel(patch, minor), "1.0.1 1.1.0", "new").len(), 1, "{minor}");
    }
    assert_eq!(
        listed(&parallel("", "- One thing (#1)\n- Another (#1)"), "1.0.0 1.1.0", "new"),
        ["One thing", "Another"]
    );
}

#[test]
fn a_change_has_the_flags_of_notes_off_the_path() {
    let project = parallel("- ACTION REQUIRED: rotate keys, CVE-2030-1234 (#1)", "- Keys are longer (#1)");
    assert_eq!(listed(&project, "1.0.0 1.1.0", "new"), ["!Keys are longer"]);
    assert_eq!(project.json("upgrade 1.0.0 1.1.0 --format json")["new"][0]["cves"][0], "CVE-2030-1234");
    assert_eq!(project.json("export")["releases"][0]["notes"][0]["action_required"], false);
}

#[test]
fn the_guide_as_markdown() {
    insta::assert_snapshot!(Project::copy("content").run("upgrade 1.9.0 2.1.0").done().stdout);
}

#[test]
fn a_wrong_pair_gets_help() {
    let project = Project::copy("content");
    project.run("upgrade 2.0.7 2.2.0").fails_with("the nearest are 2.0.2, 2.0.3, 2.1.0, 2.1.1");
    project.run("upgrade 2.2.0 2.0.0").fails_with("upgrade 2.0.0 2.2.0");
    assert_eq!(listed(&project, "2.0.0 2.0.0", "new"), [""; 0]);
}

#[test]
fn the_same_words_in_another_setting_are_another_change() {
    let pairs = [
        ("### Deprecated\n- The --foo flag (#1)", "### Removed\n- The --foo flag (#1)"),
        ("- server:\n  - BREAKING: drop TLS 1.0 (#1)", "- agent:\n  - BREAKING: drop TLS 1.0 (#1)"),
        (
            "#### Server\n- Restart it after you have upgraded all nodes",
            "#### Agent\n- Restart it after you have upgraded all nodes",
        ),
        ("- BREAKING: require Node <= 18 (#1)", "- BREAKING: require Node >= 18 (#1)"),
        ("- Remove foo (#1)", "- Remove --foo (#1)"),
        (
            "### Security\n- See [it](https://example.org/a) (#1)",
            "### Security\n- See [it](https://example.org/b) (#1)",
        ),
    ];
    for (first, second) in pairs {
        assert_eq!(listed(&parallel(first, second), "1.0.1 1.1.0", "new").len(), 1, "{second}");
    }
    for (first, second) in &pairs[1..] {
        assert_eq!(listed(&parallel("", &format!("{first}\n{second}")), "1.0.0 1.1.0", "new").len(), 2, "{second}");
    }
}

#[test]
fn a_number_that_a_sequel_cites_again_merges_only_a_rewording() {
    let sequel = |first: &str, second: &str| {
        listed(&Project::of(&format!("# 1.1.0\n{second} (#1)\n# 1.0.0\n{first} (#1)\n")), "1.0.0 1.1.0", "new").len()
    };
    assert_eq!(sequel("- Add a new cache", "- Fix data corruption in the cache"), 1);
    assert_eq!(sequel("## Preview\n- Wrap long lines", "## Stable\n- Wrap long lines"), 1);
    assert_eq!(sequel("## Preview\n- Wrap long lines", "## Stable\n- Wrap all long lines"), 1);
    assert_eq!(sequel("- Stop a crash on empty subjects", "- Empty subjects no longer crash the agent"), 0);
}

#[test]
fn a_prereleases_instruction_gives_way_only_to_its_rewording() {
    let guide = |last: &str| {
        listed(
            &Project::of(&format!(
                "# 2.0.0\n- {last} (#1)\n# 2.0.0-rc.1\n- BREAKING: delete the cache folder first (#1)\n# 1.0.0\n"
            )),
            "1.0.0 2.0.0",
            "new",
        )
    };
    assert_eq!(guide("New config format"), ["!BREAKING: delete the cache folder first", "!New config format"]);
    assert_eq!(guide("First delete the cache folder"), ["!First delete the cache folder"]);
}

#[test]
fn what_was_reverted_is_not_there_already() {
    for revert in ["Revert \"Enable the cache\" (#2)", "Reverted #1, which was slow (#2)"] {
        let project = Project::new()
            .with("1.0.md", format!("# 1.0.2\n- {revert}\n# 1.0.1\n- Enable the cache (#1)\n# 1.0.0\n"))
            .with("1.1.md", "- Enable the cache (#1)\n");
        assert_eq!(listed(&project, "1.0.2 1.1.0", "new"), ["Enable the cache"]);
    }
}

#[test]
fn warnings_beside_the_path_are_shown() {
    let project = Project::copy("tests/fixtures/detours");
    assert_eq!(listed(&project, "1.0.0 1.1.0", "skipped"), ["!BREAKING: only the candidate says so"]);
    assert_eq!(listed(&project, "1.1.0-rc.1 1.1.0", "skipped"), [""; 0]);
    let guide = project.run("upgrade 1.0.0 1.1.0").done().stdout;
    for part in
        ["Back up your database", "Do not use 1.1.0", "this series is 1.1.1", "[the guide](https://example.org/guide)"]
    {
        assert_has(&guide, part);
    }
}
