//! The output folder: nothing of the user's is lost, whatever happens.

use std::fs;

use crate::harness::*;

#[test]
fn stale_pages_go_and_foreign_files_stay() {
    let project = Project::of(SIMPLE);
    project.build();
    for path in ["CNAME", "releases/mine.html", "pr/2.html"] {
        project.write(&format!("../site/{path}"), "mine");
    }
    project.write("CHANGELOG.md", "## 1.0.0\n- Add a spool\n");
    let site = project.build();
    assert!(["CNAME", "releases/mine.html", "pr/2.html"].iter().all(|path| site[*path] == b"mine"));
    assert!(!site.contains_key("releases/1.1.0.html") && !project.path("../site/authors").exists());
}

#[test]
fn a_foreign_or_edited_file_is_never_overwritten() {
    let project = Project::of(SIMPLE).with("../site/index.html", "mine");
    project.try_build().fails_with("index.html is in the way");
    assert_eq!(project.site().len(), 1);

    fs::remove_file(project.path("../site/index.html")).unwrap();
    project.build();
    project.write("../site/search.html", "edited");
    project.try_build().fails_with("search.html was changed after");
    assert_eq!(project.page("search.html"), "edited");
}

#[test]
fn the_sources_are_no_output_folder() {
    let project = Project::of(SIMPLE);
    project.run("build --out .").fails_with("holds the source files");
    project.run("build --out new/../..").fails_with("holds the source files");
    assert_eq!(tree(&project.path("../")).len(), 1);
}

#[test]
fn a_file_may_change_its_letter_case_or_become_a_folder() {
    let project = Project::of(SIMPLE).configured("content = [\"static\"]");
    for path in ["Art/Logo.svg", "Art/logo.svg", "art/logo.svg", "art/logo.svg/dark.svg", "art/logo.svg"] {
        project.write(&format!("static/{path}"), "<svg/>");
        let site = project.build();
        assert_eq!(Vec::from_iter(site.keys().filter(|file| file.to_lowercase().starts_with("art/"))), [path]);
        fs::remove_dir_all(project.path("static")).unwrap();
    }
}

#[test]
fn no_page_is_named_like_a_device_of_windows() {
    let site =
        Project::of("## 1.0.0\n\n- Remove `aux.open` (#1, @con)\n- Fix it (#2, @Com1)\n- Fix more (#3, @conan)\n")
            .build();
    let stems = Vec::from_iter(site.keys().flat_map(|path| path.split('/')).filter_map(|part| part.split('.').next()));
    assert!(!["aux", "con", "com1"].iter().any(|device| stems.contains(device)), "{stems:?}");
    assert!(
        ["aux-open~", "con~", "com1~", "conan"].iter().all(|start| stems.iter().any(|stem| stem.starts_with(start))),
        "{stems:?}"
    );
    assert_eq!(dead_links(&site), [""; 0]);
}

#[test]
fn only_what_changed_is_written() {
    let project = Project::copy("content");
    let before = project.build();
    let stamp = || project.path("../site/pr/341.html").metadata().unwrap().modified().unwrap();
    let first = stamp();
    assert_has(&project.try_build().done().stderr, " 0 changed");
    project.write("CHANGELOG-2.1.md", project.read("CHANGELOG-2.1.md").replace("a crash of", "a freeze of"));
    let after = project.build();
    let changed = differences(&before, &after);
    assert!(changed.contains(&"pr/720.html") && changed.len() < before.len() / 5, "{changed:?}");
    assert_eq!(stamp(), first);
}

#[test]
fn a_failure_in_mid_render_leaves_the_last_site_whole() {
    let project = Project::of(SIMPLE);
    let before = project.build();
    project.write("CHANGELOG.md", SIMPLE.replace("spool", "queue"));
    project.write("../theme/templates/pr.html", "{{ missing }}");
    project.run("build --out ../site --theme ../theme").fails_with("pr.html:1:");
    assert_same(&project.site(), &before);
}

#[test]
fn a_killed_build_is_finished_by_the_next() {
    let notes: String = (1..400).map(|number| format!("- Note {number} (#{number}, @a{number})\n")).collect();
    let project = Project::of(&format!("## 1.0.0\n{notes}"));
    let start = std::time::Instant::now();
    let mut expected = project.build();
    let whole = start.elapsed();
    for (turn, share) in [0.3, 0.6, 0.8, 0.95].into_iter().enumerate() {
        project.write("CHANGELOG.md", format!("## 1.{turn}.1\n{notes}"));
        let mut victim = project.command("build -q --out ../site").spawn().unwrap();
        std::thread::sleep(whole.mul_f64(share));
        victim.kill().and_then(|()| victim.wait()).unwrap();
        project.write("CHANGELOG.md", format!("## 1.0.0\n{notes}"));
        assert_same(&project.build(), &expected);
        expected = project.site();
    }
}

#[test]
fn a_tampered_record_is_refused() {
    let project = Project::of(SIMPLE).with("../victim.txt", "mine").with("../site/CNAME", "mine");
    project.build();
    let (record, hash) = (project.page(".changebook"), twox_hash::XxHash3_64::oneshot(b"mine"));
    let with = |path: &str| record.replacen('\n', &format!("\n{hash:016x} {path}\n"), 1);
    for tampered in [with("CNAME"), with("../victim.txt"), "garbage".into(), record.replace("record 1", "record 2")] {
        project.write("../site/.changebook", tampered);
        project.try_build().fails_with("record of written files is damaged");
        assert_eq!([project.page("CNAME"), project.read("../victim.txt")], ["mine"; 2]);
    }
    fs::remove_file(project.path("../site/.changebook")).unwrap();
    project.build();
    assert_eq!(project.page(".changebook"), record);
}

#[test]
fn a_static_file_may_become_a_folder_and_back_but_not_a_page() {
    let project = Project::of(SIMPLE).with("static/x", "file");
    let first = project.build();
    fs::remove_file(project.path("static/x")).unwrap();
    project.write("static/x/y/z", "inner");
    assert_eq!(project.build()["x/y/z"], b"inner");
    fs::remove_dir_all(project.path("static/x")).unwrap();
    project.write("static/x", "file");
    assert_same(&project.build(), &first);
    project.with("static/Index.html", "mine").try_build().fails_with("static/Index.html clashes");
}

#[test]
fn line_endings_are_no_edit() {
    let project = Project::of(SIMPLE).with("static/dos.txt", "a\r\nb\n");
    for convert in [|text: String| text.replace('\r', "").replace('\n', "\r\n"), |text: String| text.replace('\r', "")]
    {
        project.write("CHANGELOG.md", format!("## 2.0.0\n- zzwithdrawn (#9)\n{SIMPLE}"));
        for (path, bytes) in project.build() {
            project.write(&format!("../site/{path}"), convert(String::from_utf8(bytes).unwrap()));
        }
        project.write("CHANGELOG.md", SIMPLE);
        project.run("build --out ../fresh").done();
        assert_same(&project.build(), &tree(&project.path("../fresh")));
    }
}

#[test]
fn all_clashes_are_told_at_once() {
    let project = Project::of(SIMPLE)
        .with("../site/index.html", "mine")
        .with("../site/search.html", "mine")
        .with("../site/pr", "mine");
    let failed = project.try_build();
    for path in ["index.html", "search.html", "pr"] {
        assert_has(&failed.stderr, &format!("site/{path} is in the way"));
    }
    assert_eq!((failed.status, project.site().len()), (1, 3));
}

#[test]
fn a_withdrawn_page_that_stays_is_named_until_it_is_gone() {
    let project = Project::of(SIMPLE);
    project.build();
    project.write("../site/releases/1.1.0.html", project.page("releases/1.1.0.html") + "edited");
    project.write("CHANGELOG.md", "## 1.0.0\n- Add a spool\n");
    for _ in 0..2 {
        assert_has(&project.run("build -q --out ../site").done().stderr, "site/releases/1.1.0.html");
    }
    fs::remove_file(project.path("../site/.changebook")).unwrap();
    assert_has(&project.run("build -q --out ../site").done().stderr, "site/releases/1.1.0.html");
    fs::remove_file(project.path("../site/releases/1.1.0.html")).unwrap();
    assert_eq!(project.run("build -q --out ../site").done().stderr, "");
}

#[test]
fn a_build_that_finds_no_release_keeps_a_site_that_has_some() {
    let project = Project::of(SIMPLE);
    let before = project.build();
    project.write("CHANGELOG.md", "# Changes\n");
    project.try_build().fails_with("found no release");
    assert_same(&project.site(), &before);
    for _ in 0..2 {
        project.run("build --out ../pages").done();
    }
}

#[test]
fn sources_in_the_output_folder_are_read_or_the_build_is_refused() {
    let project = Project::of("## 2.0.0\n- Two\n")
        .with("docs/releases/1.0.0.md", "- One\n")
        .with("static/3.0.0.md", "- A copy\n");
    project.run("build --out docs").done();
    assert_has(&project.read("docs/releases/1.0.0.html"), "One");
    assert_has(&project.run("build --out docs").done().stderr, " 0 changed");
    assert_eq!(project.releases("version"), "2.0.0 1.0.0");

    project.write("web/CHANGELOG.md", SIMPLE);
    project.run("build --out web").fails_with("such as web/CHANGELOG.md");
    assert_eq!(tree(&project.path("web")).len(), 1);
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;

    #[test]
    fn nothing_is_written_or_removed_through_a_symlink() {
        let project = Project::of(SIMPLE);
        project.build();
        fs::rename(project.path("../site/pr"), project.path("../elsewhere")).unwrap();
        symlink("../elsewhere", project.path("../site/pr")).unwrap();
        let before = tree(&project.path("../elsewhere"));
        project.write("CHANGELOG.md", SIMPLE.replace("spool", "queue"));
        project.try_build().fails_with("pr is in the way");
        project.write("CHANGELOG.md", "## 1.0.0\n- No numbers\n");
        project.build();
        assert_same(&tree(&project.path("../elsewhere")), &before);
    }

    #[test]
    fn a_second_build_is_told_of_the_first() {
        let project = Project::of(SIMPLE);
        project.build();
        let held = fs::File::open(project.path("../site")).unwrap();
        held.lock().unwrap();
        project.try_build().fails_with("another build");
    }

    #[test]
    fn a_write_that_fails_leaves_the_last_site_whole() {
        let project = Project::of(SIMPLE);
        let before = project.build();
        project.write("CHANGELOG.md", format!("{SIMPLE}- {}\n", "long ".repeat(20_000)));
        let mut limited = Command::new("sh");
        limited.current_dir(project.path("")).args([
            "-c",
            "trap '' XFSZ; ulimit -f 64; exec \"$0\" build --out ../site",
            env!("CARGO_BIN_EXE_changebook"),
        ]);
        Run::of(&mut limited).fails_with("cannot write");
        assert_same(&project.site(), &before);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_large_static_file_is_never_held_in_memory() {
        use std::io::{BufRead, BufReader};

        let project = Project::of(SIMPLE).with("static/film.bin", "");
        fs::File::create(project.path("static/film.bin")).unwrap().set_len(200 << 20).unwrap();
        let mut watching =
            project.command("build --watch --out ../site").stderr(std::process::Stdio::piped()).spawn().unwrap();
        let mut said = String::new();
        BufReader::new(watching.stderr.take().unwrap()).read_line(&mut said).unwrap();
        let status = fs::read_to_string(format!("/proc/{}/status", watching.id())).unwrap();
        watching.kill().and_then(|()| watching.wait()).unwrap();
        assert_has(&said, "Built");
        let peak_kb: u64 = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap();
        assert!(peak_kb < 150 << 10, "{peak_kb} kB");
        assert_eq!(project.path("../site/film.bin").metadata().unwrap().len(), 200 << 20);
    }

    #[test]
    fn missing_permissions_are_named() {
        let project = Project::of(SIMPLE);
        let allow =
            |path: &str, mode| fs::set_permissions(project.path(path), fs::Permissions::from_mode(mode)).unwrap();
        fs::create_dir(project.path("../site")).unwrap();
        // Root may do anything, so the build runs as nobody, from where nobody can reach it.
        let is_root = project.path("").metadata().unwrap().uid() == 0;
        let copy = "cp \"$0\" ../changebook";
        Run::of(Command::new("sh").current_dir(project.path("")).args(["-c", copy, env!("CARGO_BIN_EXE_changebook")]))
            .done();
        let build = || {
            let mut command = Command::new(project.path("../changebook"));
            command.current_dir(project.path("")).args(["build", "--out", "../site"]);
            Run::of(if is_root { command.uid(65534) } else { &mut command })
        };
        allow("../", 0o755);
        allow("../site", 0o555);
        build().fails_with("cannot write to ../site");
        allow("CHANGELOG.md", 0o000);
        build().fails_with("CHANGELOG.md: Permission denied");
    }
}
