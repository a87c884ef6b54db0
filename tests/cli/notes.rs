//! One release as markdown.

use crate::harness::*;

fn notes(project: &Project, arguments: &str) -> String {
    project.run(&format!("notes {arguments}")).done().stdout
}

#[test]
fn a_release_stands_alone() {
    let changelog = "# Changelog\n\n## Unreleased\n\n- Soon\n\n## [1.1.0] - 2024-02-01\n\n<!-- private -->\n\n### Fixed\n\n\
        - A [leak][] <!-- private --> in `[a](b)`[^why]\n  - See [the *guide*](docs/a%20b.md#top \"Guide\")\n\n\
        [![shot](shot.png)](https://example.org/) <img src=\"b.png\">\n\n    [code](x)\n\n---\n\n<a name=\"1.0.0\"></a>\n\n\
        ## 1.0.0\n\n- First[^old]\n\n[^old]: Old.\n\n[^why]: As [told].\n\n[leak]: https://example.org/l\n[told]: NOTES.txt\n";
    let project = Project::of(changelog).configured("repo = \"acme/relay\"");
    let expected = "### Fixed\n\n\
        - A [leak](https://example.org/l)  in `[a](b)`[^why]\n  \
        - See [the *guide*](REPO/blob/HEAD/docs/a%20b.md#top \"Guide\")\n\n\
        [![shot](REPO/raw/HEAD/shot.png)](https://example.org/) <img src=\"REPO/raw/HEAD/b.png\">\n\n\
        ```\n[code](x)\n```\n\n[^why]: As [told](REPO/blob/HEAD/NOTES.txt).\n";
    assert_eq!(notes(&project, "latest"), expected.replace("REPO", "https://github.com/acme/relay"));
    assert_eq!(notes(&project, "v1.0"), "- First[^old]\n\n[^old]: Old.\n");
    assert_eq!(notes(&project, "unreleased"), "- Soon\n");
    project.run("notes 3.0.0").fails_with("there is no release 3.0.0");
}

#[test]
fn links_lead_to_the_site_where_it_has_an_address() {
    let project = Project::of("## 1.1.0\n\n- Undo [that](#100)\n\n## 1.0.0\n\n- First\n");
    assert_has(&project.run("notes latest").done().stderr, "stays relative");
    let project = project.configured("base_url = \"https://example.org/notes/\"");
    assert_eq!(notes(&project, "latest"), "- Undo [that](https://example.org/notes/releases/1.0.0.html)\n");
}

#[test]
fn a_rewritten_link_keeps_its_title() {
    let project = Project::of("## 1.0.0\n\n- [a](a.md 'हिन्दी \"b\"')\n").configured("repo = 'o/r'");
    assert_eq!(notes(&project, "latest"), "- [a](https://github.com/o/r/blob/HEAD/a.md \"हिन्दी \\\"b\\\"\")\n");
}

#[test]
fn a_version_in_several_files_has_all_its_parts() {
    let project = Project::of("## 1.2.0\n\n- Add a spool\n")
        .with("releases/1.2.md", "---\nauthor: private\n---\n# Relay 1.2\n\nIt spools.\n");
    assert_eq!(notes(&project, "1.2.0"), "It spools.\n\n- Add a spool\n");
}

#[test]
fn a_package_is_chosen_by_name() {
    let project = Project::new()
        .with("core/CHANGELOG.md", "## 1.0.0\n\n- Core\n")
        .with("cli/CHANGELOG.md", "## 2.0.0\n\n- Tool\n");
    assert_eq!(notes(&project, "latest --package core"), "- Core\n");
    assert_eq!(notes(&project, "2.0.0"), "- Tool\n");
    project.run("notes latest").fails_with("--package");
}

#[test]
fn the_last_part_of_a_package_name_is_enough_where_it_is_unique() {
    let package = |name: &str| format!("---\npackage: '{name}'\n---\n## 1.0.0\n\n- Of {name}\n");
    let project = Project::new()
        .with("a.md", package("@acme/cli"))
        .with("b.md", package("@acme/store"))
        .with("c.md", package("@other/store"));
    assert_eq!(notes(&project, "latest --package cli"), "- Of @acme/cli\n");
    project.run("notes latest --package store").fails_with("the nearest first: @acme/store, @other/store");
}

#[test]
fn an_imported_release_gives_its_body_back() {
    let saved = r####"{"tag_name": "relay@1.0.0", "body": "### 0.9.0\n\n- Go [up](#top)",
        "assets": [{"name": "a.zip", "browser_download_url": "https://example.org/a.zip"}]}"####;
    let project = Project::new().with("../saved.json", saved);
    project.run("import ../saved.json").done();
    assert_eq!(notes(&project, "latest"), "### 0.9.0\n\n- Go [up](#top)\n");
    project.write("CHANGELOG.md", "## 1.0.0\n\n- Ours\n");
    assert_eq!(notes(&project, "latest"), "- Ours\n");
}

#[test]
fn restructured_text_becomes_markdown() {
    let changes = "1.1.0\n-----\n\n- Close ``spool``, see `the guide`_.\n\n.. private\n\n1.0.0\n-----\n\n- First\n\n\
        .. _the guide: https://example.org/g\n";
    let project = Project::new().with("CHANGES.rst", changes);
    assert_eq!(notes(&project, "latest"), "- Close `spool`, see [the guide](https://example.org/g).\n");
}

#[test]
fn comments_and_definitions_stay_behind() {
    let changelog = "## 1.0.0\n\n- A [![b][img]][home]\n\n  [//]: # (private)\n\n[img]: https://example.org/b.png\n\
        [home]: https://example.org/\n";
    assert_eq!(
        notes(&Project::of(changelog), "latest"),
        "- A [![b](https://example.org/b.png)](https://example.org/)\n"
    );
}

#[test]
fn pending_notes_are_the_unreleased_release() {
    let project = Project::of(SIMPLE)
        .with(".changeset/a.md", "---\nrelay: patch\n---\nClose the spool\n")
        .with(".changeset/b.md", "---\nrelay: minor\n---\nAdd a queue\n")
        .configured("content = '.changeset'");
    let body = notes(&project, "unreleased");
    ["- Close the spool\n", "- Add a queue\n"].iter().for_each(|note| assert_has(&body, note));
}

#[test]
fn a_release_that_is_named_by_its_day_is_found_among_numbered_ones() {
    let project = Project::of("## 1.1.0 - 2024-04-04\n- New\n## 2024-03-03\n- Daily\n## 1.0.0 - 2024-01-01\n- First\n");
    assert_eq!(notes(&project, "2024-03-03"), "- Daily\n");
    assert_has(&project.run("upgrade 2024-03-03 1.1.0").done().stdout, "New");
}

#[test]
fn an_empty_release_is_said_to_be_so() {
    let run = Project::of("## 1.1.0\n\n## 1.0.0\n\n- First\n").run("notes 1.1.0").done();
    assert_eq!(run.stdout, "");
    assert_has(&run.stderr, "1.1.0 has no text");
}
