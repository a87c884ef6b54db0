//! `serve` answers as a static host would, and follows every edit.

use std::fs;
use std::io::Write;
use std::time::Duration;

use proptest::prelude::*;

use crate::harness::*;
use crate::properties::{changelog, seeded};
use crate::running::{Running, eventually};

#[test]
fn a_release_that_an_edit_only_moves_or_relinks_is_not_stale() {
    let text =
        |top: &str, address: &str| format!("## 2.0.0\n{top}- Two\n## 1.0.0\n- See [this] (#1)\n\n[this]: {address}\n");
    let project = Project::of(&text("", "https://example.org/a"));
    let server = Running::start(&project, "serve --port 0");
    // The first save fills the memory of releases, and the later ones meet it.
    project.write("CHANGELOG.md", text("- First\n", "https://example.org/a"));
    server.shows("/releases/2.0.0", "First");
    project.write("CHANGELOG.md", text("- First\n- Second\n", "https://example.org/a"));
    server.shows("/releases/2.0.0", "Second");
    let release: serde_json::Value = serde_json::from_str(&server.text("/api/releases/1.0.0.json")).unwrap();
    assert_eq!(release["notes"][0]["source"]["line"], 6);
    project.write("CHANGELOG.md", text("- First\n- Second\n", "https://example.org/b"));
    server.shows("/releases/1.0.0", "https://example.org/b");
}

#[test]
fn the_server_answers_as_a_static_host_would_and_with_nothing_else() {
    let project = Project::of(SIMPLE)
        .configured("base_url = 'https://example.org/notes'")
        .with(".env", "zzsecret")
        .with("static/a b.svg", "<svg/>");
    let server = Running::start(&project, "serve --port 0");
    assert!(server.url.starts_with("http://127.0.0.1:") && server.url.ends_with("/notes/"));
    assert_has(&server.get("/").head, "location: /notes/");
    assert_has(&server.get("/notes/releases").head, "location: /notes/releases/");
    for (path, content_type) in [
        ("", "text/html; charset=utf-8"),
        ("pr/1", "text/html"),
        ("assets/site.css", "text/css"),
        ("assets/data/index.js", "text/javascript"),
        ("api/index.json", "application/json"),
        ("a%20b.svg", "image/svg+xml"),
    ] {
        let response = server.get(&format!("/notes/{path}"));
        assert!(response.status == 200 && response.head.contains(content_type), "{path}: {}", response.head);
    }
    for path in [
        "/notes/.env",
        "/notes/../.env",
        "/notes/%2e%2e/notes/.env",
        "/notes/CHANGELOG.md",
        "/notes/files/.env",
        "/index.html",
    ] {
        assert!(server.get(path).status == 404 && server.text(path).contains("Page not found"), "{path}");
    }
    assert_eq!(tree(&project.path("")).len(), 4);
    assert_nowhere(&project.build(), "__changebook");
}

#[test]
fn a_taken_default_port_is_passed_over_and_a_taken_chosen_one_is_an_error() {
    let project = Project::of(SIMPLE);
    let (first, second) = (Running::start(&project, "serve"), Running::start(&project, "serve"));
    assert!(first.url != second.url && second.get("/").status == 200);
    project
        .run(&format!("serve --port {}", first.url.rsplit(':').next().unwrap().trim_end_matches('/')))
        .fails_with("cannot listen");
}

#[test]
fn pages_that_were_served_before_follow_the_title_and_the_language() {
    let project = Project::of("## 1.0.0\n- Fix the spool (#1)\n");
    let server = Running::start(&project, "serve --port 0");
    server.shows("/pr/1.html", "Fix the spool");
    project.write("CHANGELOG.md", "## Zzproduct 1.0.0\n- Fix the spool (#1)\n");
    server.shows("/pr/1.html", "<title>#1 · Zzproduct</title>");
    project.write("changebook.toml", "language = 'de'");
    server.shows("/pr/1.html", "Zum Inhalt");
}

#[test]
fn an_edited_footnote_reaches_the_notes_of_other_releases() {
    let text = |word: &str| format!("## 2.0.0\n\n- Fix the spool[^1]\n\n## 1.0.0\n\n- First\n\n[^1]: {word}\n");
    let project = Project::of(&text("zzfirst"));
    let server = Running::start(&project, "serve --port 0");
    for word in ["zzfirst", "zzsecond", "zzthird"] {
        project.write("CHANGELOG.md", text(word));
        server.shows("/api/releases/2.0.0.json", word);
    }
}

#[test]
fn an_edited_mailmap_renames_an_author() {
    let project = Project::of("## 1.0.0\n- Fix the spool (#1)\n").configured("git_authors = true").committed();
    Run::of(std::process::Command::new("git").current_dir(project.path(".")).args([
        "-c",
        "user.name=Ann Lee",
        "-c",
        "user.email=ann@example.org",
        "commit",
        "--allow-empty",
        "-m",
        "Fix the spool (#1)",
    ]))
    .done();
    let server = Running::start(&project, "serve --port 0");
    server.shows("/releases/1.0.0.html", "Ann Lee");
    project.write(".mailmap", "Ann Oak <ann@example.org>\n");
    server.shows("/releases/1.0.0.html", "Ann Oak");
}

#[test]
fn every_kind_of_file_is_followed() {
    for mode in ["", "--poll"] {
        let project = Project::of(SIMPLE).with("../theme/styles/a.css", "");
        let server = Running::start(&project, &format!("serve --port 0 --theme ../theme {mode}"));
        project.write(".swap", SIMPLE.replace("Fix the spool", "zzreplaced"));
        fs::rename(project.path(".swap"), project.path("CHANGELOG.md")).unwrap();
        server.shows("/authors/bob.html", "zzreplaced");
        for turn in ["zzfirst", "zzsecond"] {
            let _ = fs::remove_dir_all(project.path("new"));
            project.write("new/deep/2.0.0.md", format!("- {turn}\n"));
            server.shows("/releases/2.0.0.html", turn);
        }
        fs::rename(project.path("new"), project.path("moved")).unwrap();
        project.write("moved/deep/2.0.0.md", "- zzmoved\n");
        server.shows("/releases/2.0.0.html", "zzmoved");
        for (file, content, page) in [
            ("changebook.toml", "title = 'zzmark'", "/"),
            ("../theme/styles/a.css", "zzmark", "/assets/site.css"),
            ("static/a.txt", "zzmark", "/a.txt"),
            ("static/build.log", "zzfirst", "/build.log"),
            ("static/build.log", "zzsecond", "/build.log"),
            ("static/.well-known/security.txt", "zzmark", "/.well-known/security.txt"),
        ] {
            project.write(file, content);
            server.shows(page, content.trim_start_matches("title = ").trim_matches('\''));
        }
        project.write(".gitignore", "moved\n");
        server.shows("/releases/2.0.0.html", "Page not found");
    }
}

#[test]
fn an_error_stands_over_the_last_good_site_until_it_is_mended() {
    let project = Project::of(SIMPLE).with("../theme/templates/pr.html", "fine");
    let server = Running::start(&project, "serve --port 0 --theme ../theme");
    for (file, broken, mended) in [
        ("changebook.toml", "\ntitle = ", ""),
        ("../theme/templates/pr.html", "\n{{ nothing }}", "fine"),
        ("a.md", "---\na: b: c\n---\n", ""),
    ] {
        let place = format!("{}:2:", file.rsplit('/').next().unwrap());
        project.write(file, broken);
        server.shows("/releases/1.1.0.html", &place);
        assert_has(&server.text("/releases/1.1.0.html"), "Fix the spool");
        eventually(|| project.read("../log").contains(&place), "the terminal has the error");
        project.write(file, mended);
        eventually(|| !server.text("/").contains("data-preview-error"), "the error is gone");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_thousand_edits_fail_no_request_and_leak_no_memory() {
    let notes: String = (1..60).map(|number| format!("- Note {number} {} (#{number})\n", "word ".repeat(40))).collect();
    let project = Project::of(&format!("## 1.0.0\n{notes}"));
    let server = Running::start(&project, "serve --port 0");
    let resident_pages = || {
        fs::read_to_string(format!("/proc/{}/statm", server.child.id()))
            .unwrap()
            .split(' ')
            .nth(1)
            .unwrap()
            .parse::<usize>()
            .unwrap()
    };
    let mut settled = 0;
    for turn in 0..1000 {
        project.write("CHANGELOG.md", format!("## 1.0.0\n- zzturn{turn}z (#1)\n{notes}"));
        let is_current = || {
            let response = server.get("/pr/1.html");
            assert_eq!(response.status, 200);
            String::from_utf8_lossy(&response.body).contains(&format!("zzturn{turn}z"))
        };
        eventually(is_current, "the edit is served");
        settled = if turn < 200 { settled.max(resident_pages()) } else { settled };
    }
    assert!(resident_pages() < settled * 3 / 2, "{settled} pages grew to {}", resident_pages());
}

#[cfg(unix)]
#[derive(Clone, Debug)]
enum Edit {
    Write(&'static str, String),
    Remove(&'static str),
    Rename(&'static str, &'static str),
}

fn edit() -> impl Strategy<Value = Edit> {
    let file = || {
        prop::sample::select(
            &["a.md", "b.md", "x/CHANGELOG.md", "y/CHANGELOG.md", "x/deep/3.0.0.md", "static/s.txt"][..],
        )
    };
    let config = prop::sample::select(
        &["title = 'T'", "pr_pages = false", "[sections]\nsecurity = ['Fixed']", "theme = 'ledger'"][..],
    );
    prop_oneof![
        4 => (file(), changelog()).prop_map(|(file, text)| Edit::Write(file, text)),
        1 => config.prop_map(|text| Edit::Write("changebook.toml", text.into())),
        1 => file().prop_map(Edit::Remove),
        1 => Just(Edit::Remove("x")),
        1 => (file(), file()).prop_map(|(from, to)| Edit::Rename(from, to)),
        1 => Just(Edit::Rename("x", "y")),
    ]
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn any_edits_leave_the_site_that_a_fresh_build_gives(edits in prop::collection::vec((edit(), 0..60u64), 1..12)) {
        let project = Project::of(SIMPLE);
        let (_watching, server) = (Running::start(&project, "build --watch --out ../watched"), Running::start(&project, "serve --port 0"));
        for (edit, pause) in edits {
            // What is not there cannot be removed or renamed, and that is an edit too.
            match edit {
                Edit::Write(path, text) => project.write(path, text),
                Edit::Remove(path) => drop(fs::remove_file(project.path(path)).or_else(|_| fs::remove_dir_all(project.path(path)))),
                Edit::Rename(from, to) => drop(fs::rename(project.path(from), project.path(to))),
            }
            std::thread::sleep(Duration::from_millis(pause));
        }
        let fresh = project.build();
        let watched = |path: &String| fs::read(project.path("../watched").join(path)).ok();
        eventually(|| fresh.iter().all(|(path, bytes)| watched(path).as_ref() == Some(bytes)), "the folder is current");
        assert_same(&tree(&project.path("../watched")), &fresh);
        let is_served = |(path, bytes): (&String, &Vec<u8>)| path == ".changebook" || server.get(&format!("/{path}")).body.starts_with(bytes);
        eventually(|| fresh.iter().all(is_served), "the server is current");
    }
}

#[test]
fn a_folder_that_goes_and_comes_back_is_followed() {
    let project = Project::new().with("sub/changes.log", format!("{SIMPLE}![a](img/a.png)\n"));
    let server = Running::start(&project, "serve sub/changes.log --port 0");
    project.write("sub/img/a.png", "zzpicture");
    server.shows("/files/img/a.png", "zzpicture");
    fs::remove_dir_all(project.path("sub")).unwrap();
    server.shows("/", "data-preview-error");
    for turn in ["zzback", "zzagain"] {
        project.write("sub/changes.log", format!("## 1.0.0\n- {turn}\n"));
        server.shows("/releases/1.0.0.html", turn);
    }
}

#[test]
fn a_worktree_follows_new_tags_and_the_ignore_rules_above() {
    let project = Project::new().with("log/1.0.0.md", "- a\n").with("log/1.1.0.md", "- b\n").committed();
    project.git("worktree add -q ../other");
    let server = Running::start(&project, "serve ../other/log --port 0");
    server.shows("/api/index.json", "\"date\":null");
    project.git("tag v1.0.0");
    server.shows("/api/index.json", "2024-05-06");
    project.write("../other/.gitignore", "1.1.0.md\n");
    server.shows("/releases/1.1.0.html", "Page not found");
}

#[test]
fn a_new_pending_note_is_followed() {
    let project = Project::of(SIMPLE).with(".changeset/README.md", "").configured("content = '.changeset'");
    let server = Running::start(&project, "serve --port 0");
    for word in ["zzfirst", "zzsecond"] {
        project.write(".changeset/a.md", format!("---\nrelay: patch\n---\n{word}\n"));
        server.shows("/releases/unreleased.html", word);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_is_replaced_while_events_overflow_is_still_followed() {
    let project = Project::of(SIMPLE).with("more/2.0.0.md", "- zzfirst\n");
    let server = Running::start(&project, "serve --port 0");
    let signal = |name: &str| {
        Run::of(std::process::Command::new("sh").args(["-c", &format!("kill -{name} {}", server.child.id())])).done()
    };
    server.shows("/releases/2.0.0.html", "zzfirst");
    signal("STOP");
    let room: usize = fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap().trim().parse().unwrap();
    // The system joins equal events that follow each other, so two files take turns.
    let mut scratch = [".a", ".b"].map(|name| fs::File::create(project.path(name)).unwrap());
    (0..room + 100).for_each(|turn| scratch[turn % 2].write_all(b"x").unwrap());
    fs::remove_dir_all(project.path("more")).unwrap();
    project.write("more/2.0.0.md", "- zzsecond\n");
    signal("CONT");
    server.shows("/releases/2.0.0.html", "zzsecond");
    project.write("more/2.0.0.md", "- zzthird\n");
    server.shows("/releases/2.0.0.html", "zzthird");
}

#[cfg(unix)]
#[test]
fn what_is_read_through_a_symlink_or_under_a_hidden_name_is_followed() {
    let pulls = |login: &str| format!(r#"[{{"number": 1, "author": {{"login": "{login}"}}}}]"#);
    for (name, file) in [(".pulls.json", ".pulls.json"), (".cache/pulls.log", ".cache/pulls.log"), ("link", "../far/p")]
    {
        let config = format!("pull_requests = '{name}'");
        let project = Project::of("## 1.0.0\n- a (#1)\n").with(file, pulls("zzfirst")).with("../far/config", &config);
        std::os::unix::fs::symlink("../far/p", project.path("link")).unwrap();
        std::os::unix::fs::symlink("../far/config", project.path("changebook.toml")).unwrap();
        let server = Running::start(&project, "serve --port 0");
        server.shows("/releases/1.0.0.html", "zzfirst");
        project.write(file, pulls("zzsecond"));
        server.shows("/releases/1.0.0.html", "zzsecond");
        project.write("../far/config", format!("{config}\ntitle = 'zztitle'"));
        server.shows("/", "zztitle");
    }
}

#[test]
fn a_commit_in_a_worktree_is_followed() {
    let project = Project::of("## 1.0.0\n- a (#1)\n").configured("git_authors = true").committed();
    project.git("worktree add -q -b topic/spool ../other");
    let server = Running::start(&project, "serve ../other --port 0");
    server.shows("/releases/1.0.0.html", "pr-1");
    project.git("-C ../other -c user.name=Zzoak commit -q --allow-empty -m Mend(#1)");
    server.shows("/releases/1.0.0.html", "Zzoak");
}

#[test]
fn a_repository_that_is_made_here_or_above_is_followed() {
    for path in [".", "log"] {
        let project = Project::new().with("log/CHANGELOG.md", "## 1.0.0\n- a\n");
        let server = Running::start(&project, &format!("serve {path} --port 0"));
        server.shows("/api/index.json", "\"date\":null");
        let project = project.committed();
        project.git("tag v1.0.0");
        server.shows("/api/index.json", "2024-05-06");
    }
}

#[test]
fn a_release_appears_when_its_time_comes() {
    let soon = jiff::Timestamp::now() + Duration::from_secs(2);
    let project = Project::of(SIMPLE).with("2.0.0.md", format!("---\npublishDate: {soon}\n---\n- zzlater\n"));
    Running::start(&project, "serve --port 0").shows("/releases/2.0.0.html", "zzlater");
    assert!(jiff::Timestamp::now() >= soon);
}

#[test]
fn a_preview_of_several_projects_follows_each_of_them_and_their_list() {
    let project = crate::projects::sisters().with("../relay/0.9.0.md", "- Await acme/spool#20 here\n");
    let server = Running::start(&project, "serve --port 0");
    assert_has(&server.get("/notes/relay").head, "location: /notes/relay/");
    server.shows("/notes/relay/releases/0.9.0", "spool/issues/20");
    let index = server.text("/notes/assets/data/index.js");
    project.write("../spool/3.0.0.md", "- Add zzqueues (#20, @ann)\n");
    server.shows("/notes/authors/ann", "zzqueues");
    server.shows("/notes/relay/releases/0.9.0", "spool/pr/20.html");
    assert_ne!(server.text("/notes/assets/data/index.js"), index);

    project.write("../spool/changebook.toml", "title = 3");
    server.shows("/notes/relay/", "../spool/changebook.toml:1");
    project.write("../spool/changebook.toml", "title = 'Zzspool'");
    server.shows("/notes/relay/", "Zzspool");
    project.write("changebook.toml", format!("{}[[projects]]\npath = '../third'", crate::projects::SITE));
    server.shows("/notes/", "cannot read");
    project.write("../third/CHANGELOG.md", SIMPLE);
    server.shows("/notes/third/releases/1.1.0", "Fix the spool");
}

/// A change through a hard link that lies elsewhere wakes no watcher, so it shows only if its project is read again.
#[cfg(target_os = "linux")]
#[test]
fn a_save_loads_only_its_own_project_again() {
    let project = crate::projects::sisters().with("../far/keep", "");
    fs::hard_link(project.path("../relay/CHANGELOG.md"), project.path("../far/link")).unwrap();
    let server = Running::start(&project, "serve --port 0");
    let save = |path: &str, page: &str, word: &str| {
        project.write(path, format!("## 3.0.0\n- {word}\n"));
        server.shows(page, word);
    };
    save("../spool/CHANGELOG-3.md", "/notes/spool/releases/3.0.0", "zzfirst");
    project.write("../far/link", "## 1.0.0\n- zzunseen\n");
    save("../spool/CHANGELOG-3.md", "/notes/spool/releases/3.0.0", "zzsecond");
    assert!(!server.text("/notes/relay/releases/1.0.0").contains("zzunseen"));
    save("../relay/CHANGELOG-3.md", "/notes/relay/releases/3.0.0", "zzthird");
    assert_has(&server.text("/notes/relay/releases/1.0.0"), "zzunseen");
}
