//! Which files are read and published, and what is learnt from git.

mod formats;
mod pending;

use crate::harness::*;

const SECRET: &str = "## 7.7.7\n\n- zzsecret\n";

#[test]
fn hidden_ignored_and_draft_files_stay_private() {
    let project = Project::of(SIMPLE)
        .with(".gitignore", "ignored*\n")
        .with("deep/.gitignore", "*.md\n")
        .configured("exclude = ['plans']");
    for path in [
        ".hidden.md",
        "ignored.md",
        "deep/a.md",
        "node_modules/a/b.md",
        "vendor/b.md",
        "plans/a.md",
        "keys.env",
        "static/.env",
        "static/ignored.txt",
        "../outside.md",
        "../outside.png",
        "ignored.png",
    ] {
        project.write(path, SECRET);
    }
    project.write("draft.md", format!("---\ndraft: true\n---\n{SECRET}"));
    project.write("guide.md", "![a](../outside.png) ![b](ignored.png) ![c](draft.md) [d](keys.env) ![e](linked.png) <img src='%2e%2e/outside.png'>");
    #[cfg(unix)]
    for (target, link) in [
        ("../outside.md", "linked.md"),
        ("../outside.png", "linked.png"),
        (".hidden.md", "alias.md"),
        ("..", "static/up"),
        (".", "loop"),
    ] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    let site = project.build();
    assert_nowhere(&site, "zzsecret");
    assert_eq!(dead_links(&site), [""; 0]);
}

#[test]
fn a_projects_root_gives_only_changelogs_until_content_names_more() {
    let project =
        Project::of(SIMPLE).with("LICENSE", "").with("docs/releases/0.9.0.md", "- Old\n").configured("title = 'T'");
    for path in [
        "plans.md",
        "docs/guide.md",
        "static/app.txt",
        "tests/x/CHANGELOG.md",
        "history-of-us.md",
        "CHANGELOG.de.md",
        "config.json",
    ] {
        project.write(path, SECRET);
    }
    project.write("docs/releases/process.md", "zzsecret");
    project.write("CHANGELOG.md", format!("{SIMPLE}- See [it](config.json)\n"));
    assert_nowhere(&project.build(), "zzsecret");
    assert_eq!(project.releases("version"), "1.1.0 1.0.0 0.9.0");

    project.write("docs/guide.md", "# Guide\n");
    let site = project.configured("content = ['docs/g*.md', 'static']").build();
    assert!(
        site.contains_key("docs/guide.html")
            && site.contains_key("app.txt")
            && !site.contains_key("releases/7.7.7.html")
    );
}

#[test]
fn with_no_changelog_it_says_where_it_looked() {
    Project::new().with("package.json", "{}").with("README.md", "# Hi").try_build().fails_with("files named CHANGELOG");
    Project::new().run("build missing.md").fails_with("cannot read missing.md");
    Project::of(SIMPLE).configured("content = '../x'").try_build().fails_with("`../x`");
}

#[test]
fn a_named_file_is_read_whatever_its_name_and_a_folder_falls_back_on_text_files() {
    let project = Project::new().with("ä b#c.TXT", SIMPLE).with("NOTES", "## 5.0.0\n- x\n");
    assert_eq!(project.releases("version"), "1.1.0 1.0.0");
    assert_eq!(each(&project.json("export NOTES")["releases"], "version"), ["5.0.0"]);
}

#[test]
fn the_output_of_an_earlier_build_is_never_read() {
    let project = Project::of(SIMPLE).with("static/old.md", SECRET);
    project.run("build").done();
    assert_eq!(project.releases("version"), "1.1.0 1.0.0");
}

#[test]
fn tags_give_dates_and_origin_the_repository() {
    let project = Project::of("## 1.1.0\n- b (#2)\n## 1.0.0 - 2020-01-01\n- a\n## 0.9.0\n- z\n");
    for command in [
        "init -q",
        "commit -q --allow-empty -m x",
        "tag v1.1.0",
        "tag v1.0.0",
        "remote add origin https://user:zzsecret@git.example.org/team/widget.git",
    ] {
        project.git(command);
    }
    assert_eq!(project.releases("date"), "2024-05-06 2020-01-01 -");
    let model = project.json("export");
    assert_eq!(model["title"], "widget");
    assert_eq!(model["releases"][0]["notes"][0]["prs"][0]["url"], "https://git.example.org/team/widget/issues/2");
    assert_nowhere(&project.build(), "zzsecret");
    assert_has(&Run::of(project.command("export").env("PATH", "")).done().stdout, "\"date\":null");
}

#[test]
fn the_repository_is_the_configured_one_or_the_most_linked_or_the_declared_one() {
    let repo = |project: &Project| shown(&project.json("export")["repo"]);
    let project = Project::of("## 1.0.0\n- a (#1)\n")
        .with("package.json", r#"{"name": "w", "repository": {"url": "git+ssh://git@github.com/o/declared.git"}}"#);
    assert_eq!(repo(&project), "https://github.com/o/declared");
    project.write("CHANGELOG.md", "## 1.0.0\n- See https://github.com/o/manual/blob/main/README.md\n");
    assert_eq!(repo(&project), "https://github.com/o/declared");
    let own = "- a https://github.com/o/own/wiki/A\n".repeat(4);
    project.write(
        "CHANGELOG.md",
        format!("## [1.0.0](https://github.com/o/own/releases/1)\n{own}- b https://github.com/o/upstream/issues/2\n"),
    );
    assert_eq!(repo(&project), "https://github.com/o/own");
    project.write("CHANGELOG.md", "## 1.0.0\n- a (#1)\n- b (https://github.com/o/linked/pull/2)\n");
    assert_eq!(repo(&project), "https://github.com/o/linked");
    project.write(
        "CHANGELOG.md",
        format!("## 1.0.0\n{}- b (https://github.com/o/stranger/pull/2)\n", "- a (#1)\n".repeat(9)),
    );
    assert_eq!(repo(&project), "https://github.com/o/declared");
    assert_eq!(repo(&Project::of(&project.read("CHANGELOG.md"))), "-");
    assert_eq!(repo(&project.configured("repo = 'git@gitlab.com:g/sub/r.git'")), "https://gitlab.com/g/sub/r");
}

#[test]
fn subfolders_with_changelogs_are_packages() {
    let project = Project::new()
        .with("Cargo.toml", "")
        .with("crates/core/CHANGELOG.md", "## 1.1.0\n- In core (#5)\n## 1.0.0\n- a\n")
        .with("crates/cli/CHANGELOG.md", "## 1.1.0\n- In the command (#5)\n## 1.0.0\n- b\n");
    for command in ["init -q", "commit -q --allow-empty -m x", "tag core@1.1.0"] {
        project.git(command);
    }
    assert_eq!(
        project.releases("page"),
        "releases/cli/1.1.0.html releases/cli/1.0.0.html releases/core/1.1.0.html releases/core/1.0.0.html"
    );
    assert_eq!(project.releases("date"), "- - 2024-05-06 -");
    assert_eq!(dead_links(&project.build()), [""; 0]);
    assert!(["cli 1.1.0", "core 1.1.0"].iter().all(|name| project.page("pr/5.html").contains(name)));
    project.run("upgrade 1.0.0 1.1.0").fails_with("--package: cli, core");
    assert_eq!(each(&project.json("upgrade 1.0.0 1.1.0 --package core --format json")["new"], "text"), ["In core"]);
}

#[test]
fn a_draft_is_known_however_its_front_matter_is_written() {
    for front in [
        "---\nrelease name: x\ndraft: true\n---",
        "---\n{draft: yes}\n---",
        "---\nDraft: true\n----",
        "---\nstatus: draft\n---",
        "+++\ndraft = true\n+++",
        "---\npublished: false\nprevious: {a: b}\n---",
    ] {
        assert_nowhere(&Project::of(SIMPLE).with("next.md", format!("{front}\n{SECRET}")).build(), "zzsecret");
    }
    Project::of(&format!("---\ndraft: true\n{SECRET}")).try_build().fails_with("never closed");
}

#[test]
fn comments_and_excluded_folders_stay_private() {
    let project =
        Project::of("## 1.0.0\n- A `<!-- shown -->` note <!-- zzsecret --> (#1)\n\n  <!--\n  zzsecret\n  -->\n")
            .with("docs/private/a.md", SECRET);
    for config in ["exclude = ['./docs/private']", "content = ['docs', '!docs/private/*']"] {
        project.write("changebook.toml", config);
        assert_nowhere(&project.build(), "zzsecret");
    }
    assert_eq!(project.json("export")["releases"][0]["notes"][0]["markdown"], "A `<!-- shown -->` note  (#1)");
    Project::new()
        .with("LICENSE", "")
        .with("data/history", SECRET)
        .with("bin/changelog", [0xFF])
        .try_build()
        .fails_with("found no changelog");
}

#[test]
fn a_package_may_have_any_name_and_lie_on_any_shelf() {
    let layouts = [
        (["packages/build/CHANGELOG.md", "packages/v8/CHANGELOG.md"], "build v8"),
        (["docs/cli/CHANGELOG.md", "docs/core/CHANGELOG.md"], "cli core"),
        (["agent/release-notes/1.0.0.md", "server/release-notes/1.0.0.md"], "agent server"),
        (["CHANGELOG.md", "docs/releases/1.x/1.0.0.md"], "-"),
    ];
    for (paths, packages) in layouts {
        assert_eq!(
            paths
                .into_iter()
                .fold(Project::new().with("LICENSE", ""), |project, path| project.with(path, "## 1.0.0\n- a\n"))
                .releases("package"),
            packages
        );
    }
}

#[test]
fn a_guide_with_a_version_in_its_name_is_no_release() {
    let project = Project::of(SIMPLE)
        .with("oauth-2.0.md", "# OAuth 2.0\n\nText.\n")
        .with("docs/tls-1.3.md", "- Item\n")
        .with("upgrading-to-3.0.0.md", "- Step\n");
    assert_eq!(project.with("widget-1.2.md", "- A note\n").releases("version"), "1.2.0 1.1.0 1.0.0");
}

fn root_with(paths: &[&str], text: &str) -> Project {
    paths.iter().fold(Project::new().with("LICENSE", ""), |project, path| project.with(path, text))
}

#[test]
fn a_packages_tags_go_by_the_name_that_it_is_published_under() {
    let mut project = Project::new().with("package.json", r#"{"name": "x"}"#);
    for (folder, name) in [("x-store", "@x/store"), ("core", "x"), ("store", "@y/store"), ("py", "X_Py")] {
        let manifest = format!(r#"{{"name": "{name}"}}"#);
        let changelog = "## 1.3.0\n- d\n## 1.2.0\n- c\n## 1.1.0\n- b\n";
        project = project
            .with(&format!("packages/{folder}/package.json"), manifest)
            .with(&format!("packages/{folder}/CHANGELOG.md"), changelog);
    }
    let project = project.committed();
    for tag in ["v1.1.0", "@x/store@1.2.0", "@y/store@1.3.0", "@z/store@1.1.0", "x-py-v1.3.0"] {
        project.git(&format!("tag {tag}"));
    }
    let model = project.json("export");
    let releases = model["releases"].as_array().unwrap().iter().filter(|release| !release["date"].is_null());
    let dated: Vec<_> =
        releases.map(|release| format!("{} {}", shown(&release["package"]), shown(&release["version"]))).collect();
    assert_eq!(dated, ["core 1.1.0", "py 1.3.0", "store 1.3.0", "x-store 1.2.0"]);
    assert_eq!(each(&project.json("upgrade 1.1.0 1.2.0 --package @x/store --format json")["new"], "text"), ["c"]);
}

#[test]
fn every_tag_that_import_reads_gives_a_date() {
    let changelog = "## 1.4\n- d\n## 1.3\n- c\n## 1.2\n- b\n## 1.1\n- a\n";
    let project = Project::of(changelog).configured("title = 'utf-8'").committed();
    for tag in ["utf-8-v1.4", "REL_1_3", "v.1.2", "other1.1"] {
        project.git(&format!("tag {tag}"));
    }
    assert_eq!(project.releases("date"), "2024-05-06 2024-05-06 2024-05-06 -");
}

#[test]
fn git_trouble_is_told_where_it_costs_dates() {
    let project = Project::of("## 1.0.0\n- a\n").committed();
    project.git("tag v1.0.0");
    project.git("commit -q --allow-empty -m later");
    project.git(&format!("clone -q --depth 1 file://{} ../shallow", project.path("").display()));
    project.run("check --strict").done();
    project
        .run("check --strict ../shallow")
        .fails_with("no date and no feed entry for 1 release: this is a shallow clone");
    assert_has(&project.run("build ../shallow --out ../site").done().stderr, "git fetch --unshallow");
    project.write("../shallow/CHANGELOG.md", SIMPLE);
    project.run("check --strict ../shallow").done();

    let check_with = |name: &str, value: &str| {
        Run::of(project.command("check --strict").env(name, value).env("GIT_CONFIG_NOSYSTEM", "1"))
    };
    check_with("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1").fails_with("safe.directory");
    check_with("PATH", "").fails_with("cannot run git");
}

#[test]
fn a_dependency_that_is_linked_now_and_then_does_not_name_the_site() {
    let links = "- b https://github.com/o/engine/pull/2 https://github.com/o/engine/releases/tag/1\n";
    let text =
        format!("## 1.0.0\n{}{links}{}", "- a (#1)\n".repeat(9), "- See https://github.com/o/notes/blob/main/a.md\n");
    let model = Project::of(&text).json("export");
    assert_eq!([shown(&model["title"]), shown(&model["repo"])], ["notes", "https://github.com/o/notes"]);
    let long = Project::of(&format!("## 1.0.0\n{}{}", "- a (#1)\n".repeat(300), links.repeat(3)));
    assert_eq!(shown(&long.json("export")["repo"]), "-");
}
