//! Changesets and towncrier fragments.

use super::{SECRET, root_with};
use crate::harness::*;

/// Each pending note on one line: its package, pull requests, whether it needs action, its place and its text.
fn pending(project: &Project) -> Vec<String> {
    let model = project.json("export");
    let releases = model["releases"].as_array().unwrap().iter().filter(|release| release["status"] == "unreleased");
    let notes =
        releases.flat_map(|release| release["notes"].as_array().unwrap().iter().map(move |note| (release, note)));
    notes
        .map(|(release, note)| {
            let (package, pulls) = (shown(&release["package"]), each(&note["prs"], "number").join(","));
            let (action, place) = (if note["action_required"] == true { "!" } else { "" }, &note["source"]);
            format!("{package} [{pulls}]{action} {}:{} {}", shown(&place["file"]), place["line"], shown(&note["text"]))
        })
        .collect()
}

#[test]
fn changesets_are_the_unreleased_release_of_each_package() {
    let project = root_with(&["packages/core/CHANGELOG.md", "packages/x-cli/CHANGELOG.md"], SIMPLE)
        .with("packages/x-cli/package.json", r#"{"name": "@x/cli"}"#)
        .with(".changeset/README.md", SECRET)
        .with(".changeset/config.json", "{}")
        .with(".changeset/pre.json", r#"{"changesets": ["out-already"]}"#)
        .with(".changeset/out-already.md", "---\n'@x/cli': patch\n---\nzzsecret\n")
        .with(".changeset/empty.md", "---\n---\n")
        .with(
            ".changeset/calm-owls.md",
            "---\r\n\"@x/cli\": major\r\n\"@x/core\": patch\r\n---\r\n\r\nUse queues\r\n\r\npr: #7\r\n",
        )
        .with(".changeset/new-one.md", "---\n\"@x/web\": minor\n---\nAdd a page\n");
    assert_eq!(pending(&project), [""; 0]);
    let project = project.configured("content = '.changeset'");
    assert_eq!(
        pending(&project),
        [
            "core [7] .changeset/calm-owls.md:6 Use queues",
            "web [] .changeset/new-one.md:4 Add a page",
            "x-cli [7]! .changeset/calm-owls.md:6 Use queues"
        ]
    );
    assert_nowhere(&project.build(), "zzsecret");
    project.run("check --strict").done();

    let single =
        Project::of(SIMPLE).with("pending/a.md", "---\nrelay: patch\n---\nMend it\n").configured("content = 'pending'");
    assert_eq!(pending(&single), ["- [] pending/a.md:4 Mend it"]);
}

#[test]
fn a_fragment_keeps_the_numbers_that_it_mentions() {
    let project = Project::of(SIMPLE)
        .configured("content = 'changes'\nrepo = 'o/r'")
        .with("changes/6.bugfix", "Close it, see #4.\n");
    assert_eq!(pending(&project), ["- [6] changes/6.bugfix:1 Close it"]);
    project.build();
    assert_has(&project.page("releases/unreleased.html"), "https://github.com/o/r/issues/4");
}

#[test]
fn towncrier_fragments_are_the_unreleased_release() {
    for ending in ["", ".md", ".rst"] {
        let project = Project::of(SIMPLE)
            .configured("content = 'changes'")
            .with("changes/README.rst", SECRET)
            .with("changes/_template.md", SECRET)
            .with(&format!("changes/12.bugfix{ending}"), "Close the\nspool\n")
            .with(&format!("changes/12.bugfix.1{ending}"), "\nFlush it too\n")
            .with(&format!("changes/9.feature{ending}"), "Queues\n")
            .with(&format!("changes/+rename.breaking{ending}"), "Paths differ\n")
            .with(&format!("changes/30.hardware{ending}"), "Runs on boats\n");
        let expected = [
            "- []! changes/+rename.breaking$:1 Paths differ",
            "- [9] changes/9.feature$:1 Queues",
            "- [12] changes/12.bugfix$:1 Close the spool",
            "- [12] changes/12.bugfix.1$:2 Flush it too",
            "- [30] changes/30.hardware$:1 Runs on boats",
        ];
        let mut expected = expected.map(|line| line.replace('$', ending));
        let mut found = pending(&project);
        expected.sort();
        found.sort();
        assert_eq!(found, expected);
        assert_eq!(each(&project.json("export")["releases"][0]["notes"], "kind")[1..4], ["feature", "fix", "fix"]);
        let site = project.build();
        assert_nowhere(&site, "zzsecret");
        assert_eq!(dead_links(&site), [""; 0]);
        assert_eq!(project.page("releases/unreleased.html").matches("id=\"bug-fixes").count(), 1);
    }
}

#[test]
fn numbered_pages_are_not_fragments() {
    for page in
        ["# Security\n\nUse TLS.\n", "---\ntitle: Security\n---\nUse TLS.\n", "Security\n========\n\nUse TLS.\n"]
    {
        let project = Project::of(SIMPLE).configured("content = 'docs'").with("docs/2.security.md", page);
        assert_has(&project.run("check").done().stderr, "2 releases, 2 notes, 1 page");
    }
}

#[test]
fn a_fragment_waits_for_its_publish_date() {
    let project = Project::of(SIMPLE)
        .configured("content = 'changes'")
        .with("changes/6.bugfix.md", "Close it\n")
        .with("changes/7.security.md", "---\npublishDate: 2999-01-01\n---\nzzsecret\n");
    assert_eq!(pending(&project), ["- [6] changes/6.bugfix.md:1 Close it"]);
}

fn changesets(files: &[(&str, &str)]) -> Project {
    let with = |project: Project, (name, text): &(&str, &str)| {
        project.with(&format!(".changeset/{name}.md"), format!("---\nrelay: patch\n---\n{text}\n"))
    };
    files.iter().fold(Project::of(SIMPLE).configured("content = '.changeset'\nrepo = 'o/r'"), with)
}

#[test]
fn any_name_may_be_a_notes() {
    let project =
        changesets(&[("fix-email-template", "a"), ("templates-cache", "b"), ("AGENTS", "c"), ("GEMINI", "d")]);
    assert_eq!(each(&project.json("export")["releases"][0]["notes"], "text"), ["a", "b"]);
    let project = Project::of(SIMPLE).configured("content = 'changes'").with("changes/+template.bugfix.md", "a");
    assert_eq!(pending(&project), ["- [] changes/+template.bugfix.md:1 a"]);
}

#[test]
fn nothing_in_one_fragment_changes_another() {
    let project = changesets(&[
        ("a", "See [docs][1] for one[^n]\n\n[1]: https://example.org/a\n\n[^n]: Foot a"),
        ("b", "- First\n- Second\n\n## Breaking changes\n\nNone.\n\n## 3.0.0\n\n```sh\nunclosed"),
        ("c", "# A title\n\nText\n\n<!-- zzsecret"),
        ("d", "See [docs][1] for two[^n]\n\n[1]: https://example.org/d\n\n[^n]: Foot d"),
    ]);
    let notes = &project.json("export")["releases"][0]["notes"];
    assert_eq!(each(notes, "section"), ["Patch Changes"; 5]);
    assert_eq!(project.releases("version"), "unreleased 1.1.0 1.0.0");
    let site = project.build();
    assert_nowhere(&site, "zzsecret");
    assert_eq!(dead_links(&site), [""; 0]);
    for text in [project.page("releases/unreleased.html"), project.run("notes unreleased").done().stdout] {
        ["example.org/a", "example.org/d", "Foot a", "Foot d", "unclosed"].iter().for_each(|it| assert_has(&text, it));
    }
}

#[test]
fn a_changeset_may_name_its_commit_and_its_authors() {
    let text =
        "commit: 1a2b3c4d5e\nAuthor: @ann\nuser: bo\n\nMend it\n\n```\nuser: root\n```\n<!--\nauthor: zzsecret\n-->";
    let project = changesets(&[("a", text), ("b", "Commit: now asks first")]);
    let notes = &project.json("export")["releases"][0]["notes"];
    assert_eq!(each(notes, "text"), ["Mend it\nuser: root", "Commit: now asks first"]);
    assert_eq!(each(notes, "authors"), [r#"["ann","bo"]"#, "[]"]);
    assert_nowhere(&project.build(), "zzsecret");
    assert_has(&project.page("releases/unreleased.html"), "https://github.com/o/r/commit/1a2b3c4");
}

#[test]
fn each_fragment_has_its_own_format_and_its_comments_stay_private() {
    let project = Project::of(SIMPLE)
        .configured("content = 'changes'")
        .with("changes/1.bugfix.md", "Mend `a` <!-- zzsecret -->\n")
        .with("changes/2.bugfix.rst", "Mend ``b``\n\n.. zzsecret\n")
        .with("changes/3.bugfix", "Mend c\n\n.. zzsecret\n")
        .with("changes/4.misc.md", SECRET)
        .with("changes/+x.misc", SECRET);
    assert_eq!(each(&project.json("export")["releases"][0]["notes"], "text"), ["Mend a", "Mend b", "Mend c", "#4"]);
    assert_has(&project.try_build().done().stderr, "left out 2 files whose text towncrier hides");
    assert_nowhere(&project.site(), "zzsecret");
}

#[test]
fn towncriers_config_says_which_types_are_shown() {
    let as_list = "[[tool.towncrier.type]]\ndirectory = 'chore'\nname = 'Chores'\nshowcontent = false\n\
        [[tool.towncrier.type]]\nname = 'Misc'\n[[tool.towncrier.type]]\ndirectory = 'hw'\nname = 'Boards'";
    let as_table = "[tool.towncrier.fragment.chore]\nshowcontent = false\n[tool.towncrier.fragment.misc]\n\
        [tool.towncrier.fragment.hw]\nname = 'Boards'";
    for (file, types) in [("pyproject.toml", as_list), ("towncrier.toml", as_table)] {
        let project = Project::of(SIMPLE)
            .configured("content = 'news'")
            .with(file, format!("[tool.towncrier]\ndirectory = './news/'\nignore = ['9*']\n{types}"))
            .with("news/1.misc", "Tidy up")
            .with("news/boats.hw.md", "Runs on boats");
        for hidden in ["2.chore", "3.feature.md", "90.misc"] {
            project.write(&format!("news/{hidden}"), SECRET);
        }
        let notes = &project.json("export")["releases"][0]["notes"];
        assert_eq!(each(notes, "text"), ["Tidy up", "#2", "Runs on boats"]);
        assert_eq!(notes[2]["section"], "Boards");
        assert_nowhere(&project.build(), "zzsecret");
        project.with(file, "[tool.towncrier\n").try_build().fails_with(&format!("{file}:1"));
    }
}

#[test]
fn a_changeset_that_bumps_nothing_is_no_note() {
    let project = changesets(&[("a", "Mend it")]).with(".changeset/b.md", "---\nrelay: none\n---\n\nzzsecret\n");
    assert_has(&project.try_build().done().stderr, "left out 1 file that Changesets leaves out");
    assert_nowhere(&project.site(), "zzsecret");
}
