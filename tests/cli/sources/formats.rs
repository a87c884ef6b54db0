//! Changelogs and upgrade guides in other formats and places than CHANGELOG.md.

use super::{SECRET, root_with};
use crate::harness::*;

#[test]
fn changelogs_are_found_in_any_format_and_any_usual_place() {
    for path in [
        "CHANGES.rst",
        "docs/build/changelog.rst",
        "doc/build/changelog/changelog_10.rst",
        "CHANGELOG",
        "History.rdoc",
        "release-notes/VERSION-1.x",
        "RelNotes/1.0.0.txt",
        "notes/relay-1.0.0.md",
    ] {
        let project = root_with(&[path], "1.0.0\n=====\n\n- a\n").with("README.md", "# Relay\n");
        assert_eq!(project.releases("version"), "1.0.0", "{path}");
    }
}

#[test]
fn what_only_resembles_release_notes_stays_private() {
    let others = [
        "notes/plan-7.7.7.md",
        "history/7.7.7.md",
        "team/notes/7.7.7.md",
        "releases/VERSION",
        "docs/build/html/changelog.rst",
        "releases/checksums-7.7.7.txt",
        "release-notes/CREDITS-7.x",
        "docs/migration-plan.md",
        "docs/migrations.md",
        "src/UPGRADING.md",
    ];
    assert_nowhere(&root_with(&others, SECRET).with("CHANGELOG.md", SIMPLE).build(), "zzsecret");
    let folder = Project::new().with("1.0.0.md", "- a\n").with("VERSION", SECRET).with("sums-7.7.7.txt", SECRET);
    assert_nowhere(&folder.build(), "zzsecret");
}

#[test]
fn upgrade_guides_are_pages_unless_named_or_alone() {
    let guides = ["UPGRADING.md", "UPGRADE-2.0.md", "docs/7.0-Upgrade.md", "docs/migrating-to-v3.md"];
    let project = root_with(&guides, "# How\n\n## 7.7.7\n\n- Step\n").with("CHANGELOG.md", SIMPLE);
    assert_has(&project.try_build().done().stderr, "2 releases, 2 notes, 4 pages");
    assert_eq!(each(&project.json("export UPGRADING.md")["releases"], "version"), ["7.7.7"]);
    assert_eq!(root_with(&["UPGRADING.md"], SIMPLE).releases("version"), "1.1.0 1.0.0");
}

#[test]
fn the_manuals_changelog_is_the_projects_own() {
    for path in ["doc/en/changelog.md", "docs/source/changelog.md", "docs/about/release-notes.md", "docs/ja/news.md"] {
        let project = root_with(&[path], SIMPLE).with("CHANGELOG.md", "See the manual.\n");
        assert_eq!(project.releases("page"), "releases/1.1.0.html releases/1.0.0.html", "{path}");
    }
    let translated = root_with(&["docs/zh-CN/changelog.md"], SECRET).with("docs/en/changelog.md", SIMPLE);
    assert_eq!(translated.releases("version"), "1.1.0 1.0.0");
}

#[test]
fn a_readme_does_not_hide_text_files() {
    for paths in [["1.1.0.txt", "1.2.0.txt"], ["relay-1.1.0.txt", "relay-1.2.0.txt"]] {
        let project = paths.iter().fold(Project::new(), |project, path| project.with(path, "- a\n"));
        assert_eq!(project.with("README.md", "# About\n").releases("version"), "1.2.0 1.1.0");
    }
}

#[test]
fn asciidoc_beside_other_notes_is_read_too() {
    let project = root_with(&["CHANGELOG-old.adoc"], "== 0.1.0\n").with("CHANGELOG.md", SIMPLE);
    assert_has(&project.releases("version"), "0.1.0");
}
