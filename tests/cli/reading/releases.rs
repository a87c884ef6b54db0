//! No release is lost in silence, read as another, or given a wrong status.

use crate::harness::*;

/// A changelog with one note under each of these headings, which are parted by commas.
fn headed(headings: &str) -> String {
    headings
        .split(", ")
        .enumerate()
        .map(|(index, heading)| format!("## {heading}\n\n- Mend part {index}\n\n"))
        .collect()
}

fn named(path: &str, text: &str) -> Project {
    Project::new().with(path, text).with("LICENSE", "")
}

fn tagged(project: Project, tags: &str) -> Project {
    let project = project.committed();
    tags.split(' ').for_each(|tag| project.git(&format!("tag {tag}")));
    project
}

/// Each release with the texts of its notes. There must be no warning.
#[track_caller]
fn notes(path: &str, text: &str) -> String {
    let project = named(path, text);
    project.run("check --strict").done();
    let line = |release: &serde_json::Value| {
        format!("{}: {}", shown(&release["version"]), each(&release["notes"], "text").join(" | "))
    };
    project.json("export")["releases"].as_array().unwrap().iter().map(line).collect::<Vec<_>>().join("; ")
}

#[test]
fn a_line_with_a_tagged_version_that_has_no_release_gets_a_warning() {
    let text = "## 2.0.0\n\n- Need 0.8.0 or later\n\nRejoice, for 1.1.0 has come!\n\n- b\n\n## 1.0.0\n\n- c\n";
    Project::of(text).run("check --strict").done();
    tagged(Project::of(text), "v0.8.0 v1.0.0 v2.0.0").run("check --strict").done();
    let project = tagged(Project::of(text), "v1.0.0 v1.1.0 v2.0.0");
    assert_has(&project.run("check").stderr, "CHANGELOG.md:5:");
    project.run("check --strict").fails_with("1.1.0 has a git tag, but was not read as a release");
    project.with("releases/1.1.0.md", "- b\n").run("check --strict").done();
}

#[test]
fn lines_that_open_alike_and_far_outnumber_the_releases_get_a_warning() {
    let project = |count: usize| {
        let part = |minor| format!("\n-----\nHere is what we did for relay-2.{minor}, as ever.\n\n- a\n");
        Project::of(&format!("## 1.0.0\n\n- b\n{}", (0..count).map(part).collect::<String>()))
    };
    project(9).run("check --strict").done();
    project(10).run("check --strict").fails_with("this looks like a release's heading");
}

#[test]
fn a_line_that_opens_with_the_day_of_release_gives_the_date_and_keeps_its_words() {
    let project = Project::of(
        "## 2.0.0\n\nReleased 2024-03-05, codename Heron\n\n- a\n\n## 1.0.0\n\nReleased the fix of 2020-01-02 again.\n\n- b\n",
    );
    assert_eq!(project.releases("date"), "2024-03-05 -");
    project.build();
    assert_has(&project.page("releases/2.0.0.html"), "codename Heron");
    let project =
        Project::of("## 2.0.0\n\n2024-03-05 • all commits\n\n- a\n\n## 1.0.0\n\n2020-01-02 was a bad day.\n\n- b\n");
    assert_eq!(project.releases("date"), "2024-03-05 -");
}

#[test]
fn a_stray_fence_that_hides_a_release_gets_a_warning_however_the_next_one_opens() {
    for language in ["toml", " toml", "{.toml}"] {
        let text = format!("# 3.0.0\n\n```\n- a\n\n# 2.0.0\n\n- b\n  ```{language}\n  x\n  ```\n\n# 1.0.0\n\n- c\n");
        Project::of(&text).run("check --strict").fails_with("close the code fence above it");
    }
}

#[test]
fn a_line_in_the_shape_of_the_releases_gets_a_warning_in_every_format() {
    for (path, style) in
        [("NEWS", "Relay N\n"), ("CHANGES.rst", "Relay N\n~~~~~~~~~~~\n"), ("NEWS.md", "### Relay N\n")]
    {
        let text =
            ["1.3.0", "1.2,0", "1.1.0", "1.0.0"].map(|version| style.replace('N', version) + "\n- a\n\n").concat();
        let run = named(path, &text).run("check --strict");
        assert_has(&run.stderr, "Relay 1.2,0");
        run.fails_with("looks like a release's heading");
    }
}

#[test]
fn a_heading_that_is_hidden_on_purpose_gets_no_warning() {
    let text = format!("<!--\n## 2.0.0\n\n- a\n-->\n\n{}", headed("1.0.0"));
    tagged(Project::of(&text), "v1.0.0 v2.0.0").run("check --strict").done();
}

#[test]
fn a_release_may_stand_in_a_changelog_and_in_a_file_of_its_own() {
    let project = Project::of(&headed("2.0.0, 1.0.0")).with("releases/2.0.0.md", "- Tell of it\n");
    let project = project.with("releases/first.md", "---\nversion: 1.0.0\n---\nAt last.\n");
    project.run("check --strict").done();
    assert_eq!(each(&project.json("export")["releases"][0]["notes"], "text"), ["Mend part 0", "Tell of it"]);
    let project = project.with("releases/second.md", "---\nversion: 1.0.0\n---\nOnce more.\n");
    project.run("check --strict").fails_with("version 1.0.0 also stands at releases/first.md");
}

#[test]
fn a_heading_that_stands_twice_in_a_file_gets_a_warning() {
    Project::of(&headed("1.2 (2024-03-01), 1.2 (2024-01-05)")).run("check --strict").fails_with("1.2 also stands at");
    let project = Project::of(&headed("Unreleased, 1.1.0, Unreleased, 1.0.0"));
    project.run("check --strict").fails_with("\"Unreleased\" also stands at CHANGELOG.md:1");
}

#[test]
fn each_scheme_of_versions_keeps_its_order() {
    for (versions, statuses) in [
        ("3.6 3.5d 3.5b 3.5a 3.5", "final final final final final"),
        ("3.6a 3.5a 3.5", "final final final"),
        ("3.5 3.5b 3.5a 3.4", "final prerelease prerelease final"),
        ("2.0.0 2.0.0b 1.9.0", "final prerelease final"),
        ("2.0.0 2.0.0-1 1.9.0", "final prerelease final"),
        ("2.0.0-2 2.0.0-1 2.0.0 1.9.0", "final final final final"),
        ("2.1.0-1 2.0.0-10 2.0.0-9", "final final final"),
        ("16.1+dfsg1-10 16.1+dfsg1-2 16.1-1", "final final final"),
        ("2.1.0+ds-2 2.1.0+ds-1 2.0.0-1", "final final final"),
        ("1.0-1 0+svn585-1.1 0~20171227-0.3", "final final prerelease"),
        ("1.0.2za 1.0.2z 1.0.2", "final final final"),
        ("9.4.1.v20230217 9.4.1.v20221201", "final final"),
        ("2024-01-15.2 2024-01-15.1 2024-01-15", "final final final"),
        ("2024d 2024a 2023c", "final final final"),
        ("3.0.0 3.0.0.edge 2.9.0", "final prerelease final"),
        ("1!1.0 2024.1", "final final"),
        ("2.0 2.0~rc1 1.9", "final prerelease final"),
        ("1.3 1.25 1.1 1.01", "final final final final"),
        ("1.10 1.09_01 1.09", "final prerelease final"),
        ("2.3.3op2 2.3.3op1 2.3.3", "final final final"),
        ("0.3.0 0.2.0 0.1.0 0.12.0 0.11.0", "final final final final final"),
    ] {
        let project = Project::of(&headed(&versions.replace(' ', ", ")));
        assert_eq!([project.releases("version"), project.releases("status")], [versions, statuses]);
        project.run("check --strict").done();
        assert_eq!(dead_links(&project.build()), [""; 0]);
        let second = versions.split(' ').nth(1).unwrap();
        assert_has(&project.run(&format!("notes v{second}")).done().stdout, "Mend part 1");
    }
}

#[test]
fn a_patch_letter_is_one_version_in_ranges_tags_and_other_files() {
    let text = "CHANGES FROM 1.2 TO 1.2a\n\n* b\n\nCHANGES FROM 1.1 TO 1.2\n\n* a\n";
    let project = tagged(named("CHANGES", text).with("releases/1.2a.md", "- c\n"), "1.2a");
    assert_eq!([project.releases("version"), project.releases("date")], ["1.2a 1.2", "2024-05-06 -"]);
    assert_eq!([project.releases("previous"), project.releases("status")], ["1.2 -", "final final"]);
}

#[test]
fn debian_versions_keep_their_epoch_and_revision() {
    let versions = "1:1.0.0-1 2.0.0-2 2.0.0-2~bpo1 2.0.0-1 2.0.0~rc1-1 1.9.dfsg-1";
    let entry = |version| format!("relay ({version}) unstable; urgency=low\n\n  * Mend it.\n\n");
    let project = named("CHANGELOG", &versions.split(' ').map(entry).collect::<String>());
    assert_eq!(project.releases("version"), versions);
    assert_eq!(project.releases("status"), "final final final final prerelease final");
}

#[test]
fn a_files_name_may_go_on_after_its_version() {
    for (name, version) in [
        ("v1.3.0.preview-pane", "1.3.0"),
        ("1.3.0-next-steps", "1.3.0"),
        ("1.3.0-preview-notes", "1.3.0-preview"),
        ("1.3.0-rc.1-new-engine", "1.3.0-rc.1"),
        ("1.3.0-beta-is-here", "1.3.0-beta"),
    ] {
        assert_eq!(named(&format!("releases/{name}.md"), "- a\n").releases("version"), version, "{name}");
    }
}

#[test]
fn a_status_is_said_of_the_release_and_not_of_its_subject() {
    for (heading, status) in [
        ("- Handle yanked crates", "final"),
        ("- Yanked crates are skipped", "final"),
        ("(Draft mode)", "final"),
        (": show uploads that are in progress", "final"),
        ("- yanked", "yanked"),
        ("(yanked due to a bad build)", "yanked"),
        ("Heron [YANKED]", "yanked"),
        ("- Heron (draft)", "unreleased"),
        ("XXX XXXXXX XX XXXX", "unreleased"),
        ("(2025-??-??)", "unreleased"),
    ] {
        assert_eq!(Project::of(&headed(&format!("1.2.0 {heading}"))).releases("status"), status, "{heading}");
    }
    for (body, status) in [
        ("Yanked from the registry for a bad build, see #12.", "yanked"),
        ("- Yanked packages are skipped", "final"),
        ("- Yanked version 1.1.0", "final"),
    ] {
        assert_eq!(Project::of(&format!("## 1.2.0\n\n{body}\n")).releases("status"), status, "{body}");
    }
}

#[test]
fn an_undated_version_above_the_newest_tag_is_unreleased() {
    let statuses = |headings, tags| tagged(Project::of(&headed(headings)), tags).releases("status");
    assert_eq!(statuses("2.0, 1.1, 1.0", "v1.0 v1.1"), "unreleased final final");
    assert_eq!(statuses("2.0, 1.1, 1.0", "v1.0 v2.0"), "final final final");
    assert_eq!(statuses("2.0 - 2024-06-01, 1.0", "v1.0"), "final final");
    assert_eq!(statuses("2.1, 2.0 - 2024-06-01, 1.0", "v1.0"), "final final final");
    assert!(!statuses("1.4, 1.3, 1.2, 1.1, 1.0", "v1.0").contains("unreleased"));
    let stated = Project::of(&headed("1.0")).with("releases/2.0.0.md", "---\nstatus: final\n---\n- a\n");
    assert_eq!(tagged(stated, "v1.0").releases("status"), "final final");
}

#[test]
fn a_package_takes_the_projects_tags_only_if_it_is_released_with_the_project() {
    let project = Project::of(&headed("2.0.0, 1.1.0, 1.0.0"))
        .with("LICENSE", "")
        .with("alone/CHANGELOG.md", headed("1.1.0, 1.0.0"))
        .with("along/CHANGELOG.md", headed("2.0.0, 1.0.0"));
    let model = tagged(project, "v1.0.0 v1.1.0 v2.0.0").json("export");
    let undated = model["releases"].as_array().unwrap().iter().filter(|release| release["date"].is_null());
    assert_eq!(undated.map(|release| shown(&release["package"])).collect::<Vec<_>>(), ["alone", "alone"]);
}

#[test]
fn marks_of_other_formats_lose_nothing_in_plain_text() {
    for (text, expected) in [
        ("Version 2.0\n\n* a\n\n\x0CVersion 1.1\n\n* b\n\nVersion 1.0\n\n* c\n", "2.0: a; 1.1: b; 1.0: c"),
        ("2.0\n\n* a\n\n--\n\n1.1\n\n* Add\n    ++\n\n1.0\n\n* c\n", "2.0: a; 1.1: Add; 1.0: c"),
        (
            "2.0\n\n* Keep <!-- x --> in it\n* Fix __init__\n\n1.0\n\n* c\n",
            "2.0: Keep <!-- x --> in it | Fix __init__; 1.0: c",
        ),
        (
            "!!!!!!\n!! Hi !!\n!!!!!!\n\nRelease 2.0\n  - a\n    .. and on\n\nRelease 1.0\n  - c\n",
            "2.0: a .. and on; 1.0: c",
        ),
        ("<!--\n3.0\n\n* hidden\n-->\n\n2.0\n\n* a <!-- hidden -->\n\n1.0\n\n* c\n", "2.0: a; 1.0: c"),
    ] {
        assert_eq!(notes("NEWS", text), expected);
    }
}

#[test]
fn a_versions_underline_may_be_short_or_indented() {
    for underline in ["==", "  =====", "===="] {
        let text = format!("2.0.0\n=====\n\n- a\n\n1.1.0\n{underline}\n\n- b\n\n1.0.0\n=====\n\n- c\n");
        assert_eq!(notes("CHANGES.rst", &text), "2.0.0: a; 1.1.0: b; 1.0.0: c", "{underline}");
    }
}

#[test]
fn patches_at_the_top_of_a_file_are_no_new_start() {
    let project = Project::of(&headed("1.9.7, 1.9.6, 1.9.5, 2.0.1, 2.0.0"));
    assert_eq!(project.releases("version"), "2.0.1 2.0.0 1.9.7 1.9.6 1.9.5");
}

#[test]
fn a_stage_in_words_belongs_to_the_version() {
    let project = Project::of(&headed("2.0, 2.0 Release Candidate 1, 2.0 (Beta 2), 1.9 (beta), 1.8 Patchlevel 3, 1.8"));
    assert_eq!(project.releases("version"), "2.0 2.0-rc.1 2.0-beta.2 1.9 1.8-p.3 1.8");
}

#[test]
fn rarer_lines_open_releases() {
    for (titles, versions) in [
        (
            "*** Changes in Relay 10|*** Changes in Relay 9|*** Changes in Relay 8.3|*** Changes in Relay 8.2",
            "10 9 8.3 8.2",
        ),
        ("relay 30\n========|relay 29\n========|relay 28\n========", "30 29 28"),
        (
            "Changes between versions 58 and 59|Changes between versions 56 and 58|Changes between versions 55 and 56",
            "59 58 56",
        ),
        ("Changes from versions 4.1.* to version 4.2.0:|Changes from versions 4.0.* to version 4.1.0:", "4.2.0 4.1.0"),
        ("CHANGES FROM 1.2 TO 1.3|CHANGED FROM 1.1 TO 1.2|CHANGES FROM 1.0 TO 1.1", "1.3 1.2 1.1"),
        ("version <next>:|version 6.1:|version 6.0:", "unreleased 6.1 6.0"),
        ("   -*- mode: text -*-\nChanges with Relay 2.1|Changes with Relay 2.0|Changes with Relay 1.9", "2.1 2.0 1.9"),
        ("20240301|20240105", "2024-03-01 2024-01-05"),
    ] {
        let text: String = titles.split('|').map(|title| format!("{title}\n\n- a\n\n")).collect();
        assert_eq!(notes("NEWS", &text), versions.replace(' ', ": a; ") + ": a");
    }
}

#[test]
fn a_product_in_another_spelling_is_no_second_package() {
    let project =
        Project::of(&headed("relay 1.4, Re-Lay 1.3 (2024-02-05), relay 1.2, spool 1.1 (2024-01-05), relay 1.0"));
    assert_eq!(project.releases("package"), "- - - - -");
}

#[test]
fn a_label_above_entries_is_no_note() {
    let text = "* Version 2.0\n\n** Bug Fixes\n#4: a\n\n* Version 1.0\n\n* Build fixes:\n- b\n- c\n";
    assert_eq!(notes("NEWS", text), "2.0: a; 1.0: b | c");
}

#[test]
fn a_release_may_stand_below_the_line_of_its_date() {
    let text = "2024-03-01  Ann Lee <ann@example.org>\n\n  Release 1.1\n\n  - a\n\n\
                Friday, January 5, 2024 / Ann Lee\n  Summary for 1.0 relay release\n    - b\n";
    assert_eq!(notes("Changes", text), "1.1: a; 1.0: b");
    assert_eq!(named("Changes", text).releases("date"), "2024-03-01 2024-01-05");
}

#[test]
fn an_entry_beside_a_column_of_numbers_needs_none() {
    let text = "Release 1.0\n  #11 #12  Build: Find the compiler also where its name has a space in it\n           Docs: Mend\n";
    assert_has(&notes("Changes", text), "space in it | Docs: Mend");
}

#[test]
fn releases_of_one_day_show_no_new_start() {
    let project = Project::of(&headed("1.1 (2024-01-05), 0.2 (2024-01-05), 0.1 (2024-01-05), 2.0 (2024-01-05)"));
    assert_eq!(project.releases("version"), "2.0 1.1 0.2 0.1");
}

#[test]
fn a_denied_status_is_a_name() {
    let project = Project::of(&headed("1.1.0 (not yanked), [1.0.0] [Heron]"));
    assert_eq!([project.releases("status"), project.releases("name")], ["final final", "not yanked Heron"]);
}

#[test]
fn an_entry_that_names_a_version_is_no_release_whatever_its_bullet() {
    let text = "Relay 1.2 (2024-02-01)\n\n• Protocol 0.38\n\nRelay 1.1 (2024-01-05)\n\n• Protocol 0.37\n";
    assert_eq!(notes("NEWS", text), "1.2: Protocol 0.38; 1.1: Protocol 0.37");
}

#[test]
fn a_column_of_numbers_may_run_over_several_lines() {
    let text = "Release 1.1.0\n       #1  Close the spool\n             at the end\n           Drain the queue\n \
        #2 #3 ..\n    #4 ..\n    #5 #6  Open the spool\n       #7  Lock it\n\nRelease 1.0.0\n       #8  Start\n";
    assert_eq!(
        notes("Changes", text),
        "1.1.0: Close the spool at the end | Drain the queue | Open the spool | Lock it; 1.0.0: Start"
    );
    let pulls = &named("Changes", text).json("export")["releases"][0]["notes"][2]["prs"];
    assert_eq!(pulls.as_array().unwrap().len(), 5);
}

#[test]
fn a_changelog_in_lower_case_is_read_where_there_is_no_other() {
    let debian = "relay (0.9-1) unstable; urgency=low\n\n  * Package it.\n";
    for path in ["changelog", "debian/changelog"] {
        assert_eq!(named(path, debian).releases("version"), "0.9-1");
    }
    assert_eq!(named("debian/changelog", debian).with("NEWS.md", SIMPLE).releases("version"), "1.1.0 1.0.0");
    named("bin/changelog", debian).run("check").fails_with("found no changelog");
}

#[test]
fn an_advisory_in_a_bracket_hides_no_number() {
    let text = "## 1.0.0\n- Mend a (CVE-2024-1111, #1)\n- Mend b (#2, #3, CVE-2024-2222)\n- Mend c (GHSA-2222-3333-4444, #4, @ann)\n";
    let notes = Project::of(text).json("export")["releases"][0]["notes"].take();
    let count = |field: &str| [0, 1, 2].map(|at| notes[at][field].as_array().unwrap().len());
    assert_eq!([count("prs"), count("cves"), count("authors")], [[1, 2, 1], [1, 1, 1], [0, 0, 1]]);
}

#[test]
fn an_asciidoc_link_whose_address_is_in_another_file_gives_its_text() {
    let text = "== 1.0.0\n\n* Read {guide}/spool.html[the guide] on `{name}` {pull}12[#12]\n";
    assert_eq!(notes("CHANGELOG.adoc", text), "1.0.0: Read the guide on {name}");
}

#[test]
fn debian_versions_of_one_number_are_read_whole() {
    let versions = ["1:14~git5-1", "30+20221128-1", "29-1", "28-2"];
    let entry = |version| {
        format!(
            "relay ({version}) unstable; urgency=low\n\n  * a\n\n -- Ann Lee <a@example.org>  Fri, 05 Jan 2024 10:00:00 +0100\n\n"
        )
    };
    assert_eq!(named("changelog", &versions.map(entry).concat()).releases("version"), versions.join(" "));
}

#[test]
fn the_old_part_of_a_file_may_have_its_releases_as_list_items() {
    let items = |below: &str| (1..=5).rev().map(|minor| format!("- 0.{minor}.0\n{below}")).collect::<String>();
    let read = |below| Project::of(&format!("# 1.0.0\n\n- Start\n\n{}", items(below))).releases("version");
    assert_eq!(read("\n  - Mend it\n\n"), "1.0.0 0.5.0 0.4.0 0.3.0 0.2.0 0.1.0");
    assert_eq!(read(""), "1.0.0");
}

#[test]
fn a_release_may_say_in_its_first_note_or_section_that_it_was_yanked() {
    let text = "## 1.2.0\n\n### Yanked\n\nThis release was yanked since it fails to build.\n\n### Added\n\n- a\n\n\
        ## 1.1.0\n\nVersion yanked due to a break (#7).\n\n### Added\n\n- b\n\n\
        ## 1.0.0\n\n- Version 0.9.0 was yanked\n- Withdrawn from the list\n";
    assert_eq!(Project::of(text).releases("status"), "yanked yanked final");
}

#[test]
fn an_asciidoc_block_that_folds_away_is_one_note() {
    let text = "== 1.0.0\n\n*Date of Release:* July 23, 2023\n\n=== Breaking changes\n\n.The spool is gone\n[%collapsible]\n====\n\
        It was slow.\n\nUse a queue.\n====\n";
    assert_eq!(notes("CHANGELOG.adoc", text), "1.0.0: The spool is gone\nIt was slow.\nUse a queue.");
    assert_eq!(named("CHANGELOG.adoc", text).releases("date"), "2023-07-23");
}
