//! What must stay private: by git's lists, by configs, as a draft, or as part of an address.

use crate::harness::*;

const SECRET: &str = "- zzsecret\n";

/// `releases/1.0.1.md` is the file to keep private.
fn releases() -> Project {
    Project::new().committed().with("releases/1.0.0.md", "- Public\n").with("releases/1.0.1.md", SECRET)
}

#[track_caller]
fn versions(project: &Project, path: &str) -> String {
    each(&project.json(&format!("export {path}"))["releases"], "version").join(" ")
}

#[test]
fn each_list_of_what_to_leave_out_holds_from_above_and_from_below() {
    for (list, text) in [
        (".gitignore", "releases/1.0.1.md\n"),
        (".gitignore", "\u{FEFF}/releases/*.1.md\r\n"),
        (".gitignore", "releases/*\n!releases/1.0.0.md\n"),
        (".gitignore", "[[:digit:]].0.1.md\n{1.0.0,x}.md\n"),
        (".git/info/exclude", "1.0.1.md\n"),
        ("../config/git/ignore", "1.0.1.md\n"),
        ("changebook.toml", "exclude = ['releases/1.0.1.md']"),
        ("changebook.toml", "content = ['releases', '!releases/1.0.1.md']"),
        ("releases/changebook.toml", "exclude = ['./1.0.1.md']"),
    ] {
        let project = releases().with(list, text);
        assert_eq!([versions(&project, "."), versions(&project, "releases")], ["1.0.0"; 2], "{list}: {text}");
        assert_eq!(versions(&project, "releases/1.0.1.md"), "1.0.1");
    }
}

#[test]
fn gits_settings_say_where_the_users_list_is_and_whether_case_counts() {
    for level in ["--global", "--local"] {
        let project = releases().with("../mine", "1.0.1.MD\n");
        project.git(&format!("config {level} core.excludesFile {}", project.path("../mine").display()));
        project.git("config core.ignoreCase false");
        assert_eq!(versions(&project, "releases"), "1.0.1 1.0.0");
        project.git("config core.ignoreCase true");
        assert_eq!(versions(&project, "releases"), "1.0.0");
    }
}

#[test]
fn a_config_elsewhere_that_cannot_be_read_stops_the_build() {
    releases().configured("exclude = [").run("export releases").fails_with("changebook.toml:1");
    releases().with("releases/changebook.toml", "exclud = []").run("export").fails_with("releases/changebook.toml:1");
}

#[test]
fn a_config_that_cannot_be_read_matters_only_where_a_file_below_it_is_used() {
    let project = || releases().with("templates/changebook.toml", "title = {{ name }}").with("templates/a.png", "a");
    assert_eq!(versions(&project(), "."), "1.0.1 1.0.0");
    let linked = project().with("releases/1.0.2.md", "- ![a](../templates/a.png)\n");
    linked.try_build().fails_with("templates/changebook.toml:1");
}

#[test]
fn braces_in_gits_lists_are_part_of_a_name() {
    let project = releases().with(".gitignore", "{{name}}/\n").with("releases/{{name}}/2.0.0.md", SECRET);
    assert_eq!(versions(&project, "releases"), "1.0.1 1.0.0");
}

#[test]
fn neither_a_link_to_a_draft_nor_a_comment_in_front_matter_publishes_it() {
    let project = Project::new()
        .with("1.0.0.md", "- See [next](2.0.0.txt), [later](3.0.0.txt) and [sums](sums.txt)\n")
        .with("2.0.0.txt", format!("---\ndraft: true\n---\n{SECRET}"))
        .with("3.0.0.txt", format!("---\npublishDate: 2999-01-01\n---\n{SECRET}"))
        .with("sums.txt", "abc")
        .with("page.md", "---\ntitle: A <!-- zzsecret --> page\ndescription: <!-- zzsecret --> B\n---\nText\n");
    assert_nowhere(&project.build(), "zzsecret");
    assert_eq!(project.page("files/sums.txt"), "abc");
    assert_has(&project.page("docs/page.html"), "A page");
}

#[test]
fn a_folder_that_is_ignored_as_a_whole_is_read_when_it_is_named() {
    for blanket in ["releases/", "/releases/*", "releases/**", "*"] {
        let project = releases().with(".gitignore", format!("1.0.1.md\n{blanket}\n"));
        assert_eq!(versions(&project, "releases"), "1.0.0", "{blanket}");
        project.run("export").fails_with("found no changelog");
    }
    let project = releases().with(".gitignore", "releases/\n1.0.1.md\n").configured("content = 'releases/'");
    assert_eq!(versions(&project, "."), "1.0.0");
}

#[test]
fn content_that_cannot_be_published_is_a_warning() {
    let project = Project::of(SIMPLE).with(".plans/a.md", SECRET).configured("content = ['.plans', '.']");
    assert_nowhere(&project.build(), "zzsecret");
    let said = project.run("check").done().stderr;
    assert!(said.contains("`.plans` is hidden") && said.contains("1 warning"), "{said}");
}

#[test]
fn worktrees_and_submodules_have_their_repositorys_list() {
    let project = releases().committed().with(".git/info/exclude", "1.0.1.md\n");
    project.git("worktree add -q ../other");
    assert_eq!(versions(&project, "../other/releases"), "1.0.0");

    let outer = Project::new().committed();
    outer.git(&format!("-c protocol.file.allow=always submodule add -q {} inner", project.path("").display()));
    assert_eq!(versions(&outer, "."), "1.0.1 1.0.0");
    outer.write(".git/modules/inner/info/exclude", "1.0.1.md\n");
    assert_eq!([versions(&outer, "."), versions(&outer, "inner/releases")], ["1.0.0"; 2]);
}

#[test]
fn a_worktree_or_a_clone_within_the_project_is_read_only_when_it_is_named() {
    let project = Project::of(SIMPLE).committed();
    project.git("worktree add -q w");
    project.git("clone -q . copy");
    assert_eq!([versions(&project, "."), versions(&project, "w")], ["1.1.0 1.0.0"; 2]);
    assert_eq!(versions(&project.configured("content = ['copy/CHANGELOG.md']"), ".").split(' ').count(), 4);
}

#[test]
fn a_draft_is_known_in_each_form_of_front_matter() {
    let fronts = [
        "---\n_template: post\ndraft: true\n---",
        "---\n$schema: a.json\ndraft: true\n---",
        "---\n2fa and some more words: x\ndraft: true\n---",
        "<!-- lint\noff -->\n\n[//]: # (licence)\n---\ndraft: true\n---",
        "{\n  \"title\": \"a } b\",\n  \"draft\": true\n}",
        "---\n{\n  \"Draft\": true\n}\n---",
        "---json\n{\"draft\": true}\n---",
        ";;;\n{\"draft\": true}\n;;;",
        "----\ndraft: true\n----",
        "---\nprivate: true\n---",
        "---\npublish: false\n---",
        ":orphan:\n:Status: draft\n",
        "Notes\n=====\n\n:status: draft\n",
        ".. Copyright Acme\n   and others\n\n.. _label:\n\n=====\nNotes\n=====\n:draft:\n",
        ".. meta::\n   :private: yes\n",
        ".. title: Notes\n.. status: draft\n",
        ":publishDate: 2999-01-01\n",
        "---toml\ndraft = true\n---",
        "---\npublishDate: 2999-01-01\n---",
        "---\npubDate: Jan 5, 2999\n---",
        "+++\npublishDate = 2999-01-01T10:00:00+02:00\n+++",
    ];
    let project = Project::of(SIMPLE).with("_drafts/3.0.0.md", SECRET).with("a/_Drafts/3.1.0.md", SECRET);
    for (minor, front) in fronts.iter().enumerate() {
        project.write(&format!("2.{minor}.0.md"), format!("{front}\n{SECRET}"));
    }
    assert_eq!(project.releases("version"), "1.1.0 1.0.0");
    assert_has(&project.try_build().done().stderr, "left out 4 files with a publishDate in the future");
    project.with("4.0.0.md", "{\"draft\": true,\n\n- a\n").try_build().fails_with("4.0.0.md:3");
}

#[test]
fn source_date_epoch_says_what_time_it_is() {
    for written in ["2024-01-01T02:00:00+02:00", "2024-01-01 02:00:00 +0200", "2024-01-01", "January 1, 2024"] {
        let project = Project::of(SIMPLE).with("2.0.0.md", format!("---\npublishDate: {written}\n---\n{SECRET}"));
        let at = |seconds: &str| Run::of(project.command("export").env("SOURCE_DATE_EPOCH", seconds));
        let is_out = |seconds| at(seconds).done().stdout.contains("zzsecret");
        assert_eq!([is_out("1704067199"), is_out("1704067200")], [false, true], "{written}");
        at("soon").fails_with("SOURCE_DATE_EPOCH is `soon`");
    }
}

#[test]
fn static_beside_a_named_file_is_published_only_when_content_names_it() {
    let project = Project::new().with("web/CHANGELOG.md", SIMPLE).with("web/static/report.csv", "zzsecret");
    project.run("build web/CHANGELOG.md --out ../site").done();
    assert_nowhere(&project.site(), "zzsecret");
    project.write("web/changebook.toml", "content = 'static'");
    project.run("build web/CHANGELOG.md --out ../site").done();
    assert_eq!(project.page("report.csv"), "zzsecret");
}

#[test]
fn well_known_is_the_one_hidden_folder_that_is_published() {
    let project = Project::of(SIMPLE).with("static/.well-known/security.txt", "Contact");
    for path in ["static/.well-known/.key", "static/.ssh/key", ".well-known/a.md"] {
        project.write(path, "zzsecret");
    }
    assert_nowhere(&project.build(), "zzsecret");
    assert_eq!(project.page(".well-known/security.txt"), "Contact");
}

#[test]
fn a_remote_is_shown_only_where_it_has_a_web_page() {
    let project = Project::of("## 1.0.0\n- a (#1)\n").committed();
    for (remote, repo) in [
        ("me@nas.local:/home/me/app.git", "-"),
        ("git@nas.local:me/app.git", "-"),
        ("me@example.org:code/app.git", "-"),
        ("git@example.org:~me/app.git", "-"),
        ("ssh://git@example.org:2222/srv/app.git", "-"),
        ("git@192.0.2.7:team/app.git", "-"),
        ("git@work:team/app.git", "-"),
        ("file:///home/me/app.git", "-"),
        ("git@github.com-work:o/r.git", "https://github.com/o/r"),
        ("work.github.com:o/r", "https://github.com/o/r"),
        ("ssh://git@ssh.github.com:443/o/r.git", "https://github.com/o/r"),
        ("git@github.company.org:o/r.git", "https://github.company.org/o/r"),
        ("ssh://git@code.example.org:2222/g/sub/r.git", "https://code.example.org/g/sub/r"),
    ] {
        project.git(&format!("config remote.origin.url {remote}"));
        assert_eq!(shown(&project.json("export")["repo"]), repo, "{remote}");
    }
}

#[test]
fn a_field_below_the_first_paragraph_or_in_code_makes_no_draft() {
    for top in ["Notes\n=====\n\nWrite:\n\n:status: draft\n", ".. code:: rst\n\n   :draft: true\n"] {
        assert_eq!(
            Project::new().with("NEWS.rst", format!("{top}\n1.0.0\n-----\n\n- a\n")).releases("version"),
            "1.0.0"
        );
    }
}

#[test]
fn a_themes_files_pass_the_same_gate() {
    for (theme, path) in [("theme", "."), (".site/theme", "."), ("theme", "log")] {
        let project = Project::new()
            .committed()
            .with("log/CHANGELOG.md", SIMPLE)
            .with(".gitignore", "keys.txt\nbuilt.css\n")
            .configured(&format!("exclude = ['{theme}/pages/launch.html']"));
        for file in ["pages/launch.html", "assets/keys.txt", "styles/built.css"] {
            project.write(&format!("{theme}/{file}"), "zzsecret");
        }
        project.write(&format!("{theme}/pages/about.html"), "Public");
        let run = project.run(&format!("build {path} --theme {theme} --out ../site")).done();
        assert_has(&run.stderr, "left out 3 files of the theme");
        assert_nowhere(&project.site(), "zzsecret");
        assert_eq!(project.page("about.html"), "Public");
    }
}

#[test]
fn a_theme_or_a_file_of_it_is_read_when_it_is_named() {
    for (ignored, content) in [("theme/", ""), ("theme/**", ""), ("*.css", "content = 'theme/styles/built.css'")] {
        let project =
            Project::of(SIMPLE).committed().with(".gitignore", ignored).with("theme/styles/built.css", "zzmine");
        let project = project.configured(&format!("theme = './theme'\n{content}"));
        project.run("check --strict").done();
        project.build();
        assert_has(&project.page("assets/site.css"), "zzmine");
    }
}

#[test]
fn an_authors_address_is_in_no_output() {
    let debian = "relay (1.0.0) unstable; urgency=low\n\n  * Mend it.\n\n -- Ann Lee <zz_secret@corp.example>  Fri, 05 Jan 2024 10:00:00 +0100\n";
    let gnu = "Version 1.0.0\n\n2024-01-05  Ann Lee  <zz_secret@corp.example>\n\n\t* spool.c: Mend it.\n";
    let rst = "1.0.0\n=====\n\n- Mend ``it``. Patch by `Ann Lee <zz_secret@corp.example>`_.\n- Again, by Bo Ray <zz_secret@corp.example>.\n";
    let markdown = "## 1.0.0\n\n- Mend it (Kestrel Voss <zz_secret@corp.example>)\n- Mend it (kv <zz_secret@corp.example>)\n\
        - Thanks to Ann Lee (zz_secret@corp.example) for it\n- Reported by ann@corp.example\n- By [Bo Ray](mailto:zz_secret@corp.example)\n\
        - Close it\n\n  Co-authored-by: Cy Park\n  <zz_secret@corp.example>\n\
        - Shut it (ann@corp.example)\n- Lock it (#12, ann@corp.example)\n- Bar it, from <ann@corp.example>\n\
        - Oil it (Bo Chen <dev@corp.example>)\n- Wax it (José Núñez <josé@corp.example>)\n\
        - Dry it ([kv](mailto:zz_secret@corp.example), <a href=\"mailto:zz_secret@corp.example\">Ann Lee</a>, [Bo Ray])\n\n\
        [Bo Ray]: mailto:zz_secret@corp.example\n\n- Ann Lee - zz_secret@corp.example\n\
        - Open it\n\n  ```\n  Signed-off-by: Cy Park <zz_secret@corp.example>\n  ```\n";
    for (name, text) in [("changelog", debian), ("ChangeLog", gnu), ("CHANGES.rst", rst), ("CHANGELOG.md", markdown)] {
        let project = Project::new().with(name, text);
        project.run(&format!("build {name} --out ../site --base-url https://example.org/")).done();
        assert_nowhere(&project.site(), "corp.example");
        assert_nowhere(&project.site(), "zz_secret");
        assert_nowhere(&project.site(), "\u{2063}");
        assert!(!project.run(&format!("notes 1.0.0 {name}")).done().stdout.contains("corp.example"));
    }
    let notes = &Project::of(markdown).json("export")["releases"][0]["notes"];
    assert_eq!(
        (shown(&notes[0]["text"]), shown(&notes[0]["authors"])),
        ("Mend it".into(), r#"["kestrel-voss"]"#.into())
    );
}

#[test]
fn an_authors_address_is_left_out_however_it_is_spelt() {
    for (written, shown) in [
        ("(Ann Lee <ann at corp dot org>)", "(Ann Lee)"),
        ("(Ann Lee <ann.lee at corp.org>)", "(Ann Lee)"),
        ("(Ann Lee, ann[at]corp[dot]co[dot]uk)", "(Ann Lee)"),
        ("(Ann Lee - ann (at) corp.org)", "(Ann Lee)"),
        ("(reported by ann dot lee AT corp DOT org)", "(reported by ann.lee)"),
    ] {
        let project = Project::of(&format!("## 1.0.0\n\n- Mend it {written}\n"));
        assert_eq!(project.run("notes 1.0.0").done().stdout, format!("- Mend it {shown}\n"));
    }
}

#[test]
fn an_address_that_is_no_authors_stays() {
    let notes = [
        "Write to <ann@corp.example> for a key",
        "Ask the Relay Team <security@corp.example> first",
        "Add Zlib (zlib@openssh.com) and aes128-gcm@openssh.com",
        "Parse `Ann Lee <ann@corp.example>` too",
        "Questions? [Ask us](mailto:ann@corp.example)",
        "Mail is now sent by relay@corp.example",
        "Write to ann at corp dot org for a key",
        "Link to Spool Tamer (hosted at corp.org)",
        "Keep names from breaking at the dot in paths",
    ];
    let text: String = notes.iter().map(|note| format!("- {note}\n")).collect();
    assert_eq!(Project::of(&format!("## 1.0.0\n\n{text}")).run("notes 1.0.0").done().stdout, text);
}

#[test]
fn a_notes_markup_is_text_in_any_page_of_a_theme() {
    let page = "{% for r in releases %}{% for n in r.notes %}{{ n.text }}{% endfor %}{% endfor %}";
    let project = Project::of("## 1.0.0\n\n- Escape `<script>`\n").configured("theme = './theme'");
    let escaped = ["a.svg", "b.rss", "c.HTML", "d.xhtml", "e"];
    escaped.iter().chain(&["f.txt"]).for_each(|name| project.write(&format!("theme/pages/{name}"), page));
    project.build();
    escaped.iter().for_each(|name| assert_eq!(project.page(name), "Escape &lt;script&gt;"));
    assert_eq!(project.page("f.txt"), "Escape <script>");
}

#[test]
fn a_drafts_field_counts_anywhere_above_its_text() {
    for (path, text) in [
        ("releases/2.0.0.adoc", "= 2.0.0\nAnn Lee\nv2.0, 2024-01-05\n:page-draft: true\n\n* zzsecret\n"),
        (
            "releases/2.0.0.adoc",
            "////\nA licence\nin two lines\n////\n[[top]]\n== 2.0.0\n:status: draft\n\n* zzsecret\n",
        ),
        ("releases/2.0.0.rst", "2.0.0\n=====\n\n  :draft: yes\n\n- zzsecret\n"),
    ] {
        let project = Project::of(SIMPLE).with(path, text);
        assert_has(&project.try_build().done().stderr, "left out 1 file marked as a draft");
        assert_nowhere(&project.site(), "zzsecret");
    }
}
