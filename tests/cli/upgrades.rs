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
fn a_release_stands_in_for_a_range_or_a_version_without_notes() {
    let versions = ["3.0.0", "2.1.4", "2.1.0", "2.0.0", "2.0.0-rc.1", "1.2.2", "1.2.0", "0.3.0", "0.2.1", "0.2.0"];
    let project = Project::of(&versions.map(|version| format!("## {version}\n- In {version}\n")).concat());
    let cases = [
        ("1.2.9 2.1.3", ["1.2.2", "2.1.0"]),
        ("^1.2.1 ^2.0.0", ["1.2.0", "2.1.4"]),
        ("~0.2.0 ^0.2.0", ["0.2.0", "0.2.1"]),
        ("1.2.x 2.1.*", ["1.2.0", "2.1.4"]),
        ("==1.2.2 ~2.0.0", ["1.2.2", "2.0.0"]),
        (">=0.3 ~=2.0", ["0.3.0", "2.1.4"]),
        ("2.0.0-rc.7 2.0.0-rc.8", ["1.2.2", "2.0.0"]),
    ];
    for (asked, used) in cases {
        let guide = project.json(&format!("upgrade {asked} --format json"));
        assert_eq!([&guide["from"], &guide["to"]], used, "{asked}");
    }
    let printed = project.run("upgrade 2.1.1 2.1.3").done().stdout;
    assert_has(&printed, "is called 2.1.3, so this guide ends at 2.1.0.\n\nNo release with notes is on the way.");
    project.run("upgrade 0.1.0 3.0.0").fails_with("the nearest are 0.2.0, 0.2.1");
}

#[test]
fn a_date_is_no_opening_prose() {
    let changelog = "## 1.2.0\n\nReleased on 2024-03-01\n\n- x\n## 1.1.0\n\nBack up first.\n\n- y\n## 1.0.0\n- z";
    let printed = Project::of(changelog).run("upgrade 1.0.0 1.2.0").done().stdout;
    assert!(printed.contains("Back up first.") && !printed.contains("Released"), "{printed}");
}

#[test]
fn a_wrong_pair_gets_help() {
    let project = Project::copy("content");
    project.run("upgrade 2.0.0 9.0.0").fails_with("there is no release 9.0.0");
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

fn markdown(project: &Project, pair: &str) -> String {
    project.run(&format!("upgrade {pair}")).done().stdout
}

/// A changelog with one plain note for each of these versions.
fn numbered(versions: &str) -> Project {
    Project::of(&versions.split(' ').map(|version| format!("# {version}\n- Work on {version}\n")).collect::<String>())
}

#[test]
fn the_parts_come_in_the_order_of_the_readers_need() {
    let guide = markdown(&Project::copy("tests/fixtures/detours"), "1.0.0 latest");
    let titles: Vec<&str> = guide.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    assert_eq!(
        titles,
        [
            "Gaps in the record",
            "The project’s own guides",
            "Action required",
            "Only in prereleases and patches on the way",
            "May break",
            "Removals that fall due",
            "Known issues",
            "Other changes",
            "Dependencies",
            "Earlier wordings from prereleases",
        ]
    );
}

#[test]
fn what_may_break_is_a_checklist_with_its_reasons() {
    let guide = markdown(&Project::of("# 1.1.0\n- Removed the `--spool` flag\n# 1.0.0\n"), "1.0.0 1.1.0");
    assert_has(&guide, "needing action, but there are changes that may break something");
    assert_has(
        &guide,
        "### To 1.1\n\n- [ ] **1.1.0** Removed the `--spool` flag\n  _May break, inferred from “Removed",
    );
}

#[test]
fn a_final_release_overtakes_the_warnings_of_its_prereleases() {
    let project = Project::copy("tests/fixtures/detours");
    let actions =
        |pair| listed(&project, pair, "new").into_iter().filter(|text| text.starts_with('!')).collect::<Vec<_>>();
    assert_eq!(actions("1.1.1 1.4.0"), ["!BREAKING: Job no longer retries on any error"]);
    assert_eq!(listed(&project, "1.1.1 1.4.0", "skipped"), ["!BREAKING: the candidate needs a bigger disk"]);
    assert_eq!(actions("1.1.1 1.4.0-rc.1").len(), 2);

    let nested = Project::of(
        "# 2.0.0\n- BREAKING: `Job` no longer hides errors (#1)\n## rc.1\n- BREAKING: `Job` and `Step` no longer hide errors (#1)\n# 1.0.0\n",
    );
    assert_eq!(listed(&nested, "1.0.0 2.0.0", "new"), ["!BREAKING: Job no longer hides errors"]);
}

#[test]
fn a_removal_falls_due_in_the_upgrade_that_reaches_its_version() {
    let project = Project::of(
        "# 1.4.0\n# 1.3.0\n# 1.3.0-rc.1\n# 1.2.0\n# 1.1.0\n- The `--spool` flag is deprecated and will be removed in 1.3.\n# 1.0.0\n",
    );
    let due = |pair| listed(&project, pair, "due").len();
    assert_eq!(["1.1.0 1.3.0", "1.2.0 1.4.0", "1.2.0 1.3.0-rc.1", "1.3.0-rc.1 1.3.0"].map(due), [1; 4]);
    assert_eq!(["1.1.0 1.2.0", "1.3.0 1.4.0", "1.0.0 1.4.0"].map(due), [0; 3]);

    let changelog = project.read("CHANGELOG.md");
    project
        .write("CHANGELOG.md", changelog.replace("# 1.2.0", "# 1.2.0\n- The `--spool` flag is no longer deprecated"));
    assert_eq!(due("1.2.0 1.3.0"), 0);
}

#[test]
fn gaps_are_series_and_tagged_releases_without_notes() {
    let gaps = |project: &Project, pair: &str| {
        let guide = project.json(&format!("upgrade {pair} --format json"));
        guide["gaps"].as_array().unwrap().iter().map(shown).collect::<Vec<_>>().join(" ")
    };
    let project = numbered("4.1.0 1.5.0 1.2.0-rc.1 1.1.0 1.0.0");
    assert_eq!(gaps(&project, "1.0.0 4.1.0"), "1.2 1.3 1.4 2.x 3.x 4.0");
    assert_eq!(gaps(&project, "1.0.0 1.1.0"), "");
    assert_eq!(gaps(&numbered("1.2.0 1.1.0-rc.1 1.0.1-rc.1 1.0.0"), "1.0.0 1.2.0"), "1.1");
    assert_has(&markdown(&project, "1.1.0 1.5.0"), "no notes here for 1.2, 1.3, 1.4.");
    for versions in ["2024.6.0 2024.1.0", "1.8.0 1.6.0 1.4.0 1.2.0", "15.0.0 0.14.0"] {
        assert_eq!(gaps(&numbered(versions), &format!("{} latest", versions.rsplit(' ').next().unwrap())), "");
    }
    assert_eq!(gaps(&Project::of("# 1.3.0\n## Changes since 1.1.0\n- x\n# 1.1.0\n"), "1.1.0 1.3.0"), "");
    assert_eq!(gaps(&Project::of("# 1.1.2\n## Changes since 1.1.1\n- x\n# 1.1.0\n"), "1.1.0 1.1.2"), "1.1.1");

    let tagged = numbered("1.3.0 1.0.0");
    tagged.git("init");
    tagged.git("commit --allow-empty -m first");
    for tag in ["v0.9.0", "v1.0.0", "v1.0.1", "v1.2.0-rc.1", "v1.2.0", "v1.3.0", "v1.4.0"] {
        tagged.git(&format!("tag {tag}"));
    }
    assert_eq!(gaps(&tagged, "1.0.0 1.3.0"), "1.0.1 1.2.0");
}

/// Each net change as `name from to`, with `-` for absent and `?` for unknown.
fn dependencies(project: &Project, pair: &str) -> Vec<String> {
    let guide = project.json(&format!("upgrade {pair} --format json"));
    let row = |step: &serde_json::Value| {
        ["name", "from", "to"].map(|field| if step[field] == "" { "?".into() } else { shown(&step[field]) }).join(" ")
    };
    guide["dependencies"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn each_way_of_telling_a_dependencys_move_is_read() {
    let examples = [
        ("## Dependencies\n### Changed\n- raft: v1.0.0 → 9f8e7d6", "raft v1.0.0 9f8e7d6"),
        ("## Dependencies\n### Added\n- raft: v1.0.0", "raft - v1.0.0"),
        ("## Dependencies\n### Removed\n- raft: v1.0.0", "raft v1.0.0 -"),
        ("- deps: `raft@^2.1`", "raft ? ^2.1"),
        ("- Updated dependencies\n  - @tern/raft@2.1.0", "@tern/raft ? 2.1.0"),
        ("- deps: remove `raft`", "raft ? -"),
        ("- Tern is now built with Golang 1.22.1.", "Go ? 1.22.1"),
        ("- Compile binaries using go1.21", "Go ? 1.21"),
        ("- Bump raft from 1 to 2", "raft 1 2"),
        ("- ⬆ chore(deps): bump example.org/raft from 1.0.0 to 1.1.0", "example.org/raft 1.0.0 1.1.0"),
        ("- Updated the `raft` dependency to version v2", "raft ? v2"),
        ("- Upgrade to Raft 0.9", "Raft ? 0.9"),
        ("## Dependencies\n### Unchanged\n- raft: v1.0.0", ""),
        ("- Update the timeout to 1.5", ""),
        ("- Update backoff to 1.5s", ""),
        ("- Update workers from 4 to 8", ""),
        ("- Update the docs to 2.0", ""),
        ("- Fix a crash when built with Go 1.22", ""),
        ("- Upgrade to version 2.0 first", ""),
    ];
    for (note, net) in examples {
        let project = Project::of(&format!("# 1.1.0\n{note}\n# 1.0.0\n"));
        assert_eq!(dependencies(&project, "1.0.0 1.1.0").join(", "), net, "{note}");
    }
}

#[test]
fn dependencies_are_netted_and_no_other_word_is_lost() {
    let project = Project::copy("tests/fixtures/detours");
    assert_eq!(dependencies(&project, "1.0.0 1.4.0"), ["Go ? 1.22.1", "raftlog 0.14.2 0.16.0", "tinycron ? v3"]);
    let guide = markdown(&project, "1.0.0 1.4.0");
    assert_has(&guide, "| raftlog | 0.14.2 | 0.16.0 |");
    assert_has(&guide, "Update tinycron to v3 for its time zones");
    assert!(!guide.contains("Bump raftlog"));

    let there_and_back = Project::of("# 1.2.0\n- Bump raft from 2 to 1\n# 1.1.0\n- Bump raft from 1 to 2\n# 1.0.0\n");
    assert_eq!(dependencies(&there_and_back, "1.0.0 1.2.0"), [""; 0]);
    let patched = parallel("- Bump raft from 1.0 to 1.1", "- Bump raft from 1.0 to 2.0");
    assert_eq!(dependencies(&patched, "1.0.1 1.1.0"), ["raft 1.1 2.0"]);
}

#[test]
fn the_projects_own_guides_are_linked_for_their_versions() {
    let project = numbered("3.0.0 2.1.0 2.0.0 1.0.0").with("UPGRADE-2.0.md", "# The big one\n\nText.\n").with(
        "UPGRADING.md",
        "# Upgrading\n\n## From 2.x\n\nText.\n\n### Step 1\n\n## 2.0 to 2.1\n\nText.\n\n## On Python 3.12\n\nText.\n",
    );
    let titles = |pair: &str| each(&project.json(&format!("upgrade {pair} --format json"))["guides"], "title");
    assert_eq!(titles("1.0.0 3.0.0"), ["The big one", "2.0 to 2.1", "From 2.x"]);
    assert_eq!(titles("2.0.0 2.1.0"), ["2.0 to 2.1"]);
    assert_has(&markdown(&project, "2.1.0 3.0.0"), "- [From 2.x](UPGRADING.md#from-2x)");
}

#[test]
fn a_target_whose_support_has_ended_gets_a_warning() {
    let project = numbered("1.2.0 1.1.0 1.0.0")
        .configured("[series.\"1.1\"]\nend_of_life = 2020-02-29\n[series.\"1.2\"]\nend_of_life = 2999-01-01\n");
    assert_has(&markdown(&project, "1.0.0 1.1.0"), "**Support for 1.1 ended on 2020-02-29.");
    assert_has(&markdown(&project, "1.0.0 1.2.0"), "\nSupport for 1.2 ends on 2999-01-01.");
}

#[test]
fn a_mistyped_package_gets_the_nearest() {
    let project = Project::new().with("agent/CHANGELOG.md", SIMPLE).with("server/CHANGELOG.md", SIMPLE);
    project.run("upgrade 1.0.0 1.1.0 --package sever").fails_with("the nearest first: server, agent");
    project.run("upgrade 1.0.0 1.1.0").fails_with("do not tell which package");
}

#[test]
fn a_release_s_opening_keeps_its_code_and_its_links() {
    let opening = "Follow [the steps][steps] first:\n\n```sh\n# back up\ncp a_b *.db old/\n```";
    let project = Project::of(&format!(
        "## 2.0.0\n\n{opening}\n\n### Changed\n\n- BREAKING: new store\n\n## 1.0.0\n\n- First\n\n[steps]: https://example.org/a\n"
    ));
    assert_has(
        &project.run("upgrade 1.0.0 latest").done().stdout,
        "> **2.0.0:** Follow [the steps](https://example.org/a) first:\n>\n> ```sh\n> # back up\n> cp a_b *.db old/\n> ```\n",
    );
}

#[test]
fn a_footnote_s_text_stands_in_the_place_of_its_mark() {
    let footnotes = "[^A]: Back up\n    [the store][store] first.\n\n[store]: https://example.org/a\n";
    let project =
        Project::of(&format!("## 2.0.0\n- BREAKING: new store[^a], at last\n## 1.0.0\n- First\n\n{footnotes}"));
    assert_has(
        &project.run("upgrade 1.0.0 latest").done().stdout,
        "BREAKING: new store (Back up [the store](https://example.org/a) first.), at last\n",
    );
}
