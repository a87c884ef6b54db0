//! `upgrade --uses` and `--check`.

use serde_json::{Value, json};

use crate::harness::*;

const FLAG_REMOVED: &str = "- Removed the `--spool-dir` flag. Use `--queue-dir` instead.";

/// Tern, whose 2.0.0 has these notes.
fn tern(notes: &str) -> Project {
    Project::of(&format!("# 2.0.0\n{notes}\n# 1.0.0\n- First\n")).configured("title = \"Tern\"")
}

fn answer(project: &Project, uses: &str) -> Value {
    project.json(&format!("upgrade 1.0.0 2.0.0 --format json --uses {uses}"))
}

fn places(answer: &Value) -> impl Iterator<Item = &Value> {
    answer["affected"].as_array().unwrap().iter().flat_map(|name| name["found"].as_array().unwrap())
}

fn lines(answer: &Value) -> Vec<String> {
    places(answer).map(|place| format!("{}:{}", shown(&place["file"]), place["line"])).collect()
}

/// Each case has a note, and by file ending the texts that must fail, that are only to look at, and that are no use.
/// A browser test gives the page the same ones.
#[test]
fn a_place_is_judged_by_its_surroundings() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../fixtures/uses.json")).unwrap();
    let mut wrong = Vec::new();
    for case in &cases {
        let project =
            Project::of(&format!("{}\n# 1.0.0\n- First\n", shown(&case["notes"]))).configured("title = \"Tern\"");
        for verdict in ["fails", "doubts", "quiet"] {
            for (ending, texts) in case[verdict].as_object().into_iter().flatten() {
                for text in texts.as_array().unwrap() {
                    project.write(&format!("../a.{ending}"), shown(text));
                    let answer = answer(&project, &format!("../a.{ending}"));
                    let gravest = places(&answer).map(|place| place["fails"] == true).max();
                    let found = gravest.map_or("quiet", |fails| if fails { "fails" } else { "doubts" });
                    wrong.extend(
                        (found != verdict).then(|| format!("{found}, not {verdict}: {text} for {}", case["notes"])),
                    );
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_answer_has_two_lists_with_lines_sentences_and_successors() {
    let project = tern(&format!(
        "{FLAG_REMOVED}\n- Tidy up:\n  - Deprecate `--job-limit`.\n  - It is faster.\n- BREAKING: restart everything"
    ))
    .with("app/run.sh", "  tern --spool-dir /a --job-limit 5\nother --spool-dir\n")
    .with("app/node_modules/a.js", "")
    .with("app/tool.bin", "\0");
    let run = project.run("upgrade 1.0.0 2.0.0 --uses app --check");
    let part = run.stdout.split("\n## ").find(|part| part.starts_with("In your files")).unwrap();
    insta::assert_snapshot!(part);
    let last = "1 place fails, 2 to look at, 1 breaking note names nothing, 1 file read, 1 file and 1 folder skipped\n";
    assert_eq!((run.status, run.stderr.as_str()), (1, last));

    let answer = answer(&project, "app");
    let place = json!({"file": "app/run.sh", "line": 1, "text": "tern --spool-dir /a --job-limit 5", "fails": true,
        "doubt": null, "version": "2.0.0", "sentence": "Removed the `--spool-dir` flag."});
    assert_eq!(
        (&answer["affected"][0]["found"][0], &answer["affected"][0]["successor"]),
        (&place, &json!("--queue-dir"))
    );
    let skipped = json!({"vendored": ["app/node_modules/"], "binary": ["app/tool.bin"]});
    assert_eq!(answer["checked"], json!({"files_read": 1, "skipped": skipped, "nameless_notes": 1}));
}

#[test]
fn annotations_cannot_be_broken_out_of() {
    let project =
        tern("- Removed the `--spool-dir` flag, 100% of it").with("a,b%.sh", "other --spool-dir\ntern --spool-dir");
    let printed = project.run("upgrade 1.0.0 2.0.0 --uses a,b%.sh --format github").done().stdout;
    let lines: Vec<&str> = printed.lines().collect();
    assert_eq!(
        lines[0],
        "::error file=a%2Cb%25.sh,line=2,title=Removed%3A --spool-dir::Tern 2.0.0: Removed the `--spool-dir` flag, 100%25 of it"
    );
    assert!(
        lines.len() == 3
            && lines[1].starts_with("::warning file=a%2Cb%25.sh,line=1,")
            && lines[2].starts_with("::notice::1 place fails")
    );
    assert_eq!(project.run("upgrade 1.0.0 2.0.0 --format github").status, 2);
}

#[test]
fn a_line_is_shown_without_its_secrets_and_cut_around_the_name() {
    let project = tern("- Removed the `TERN_TOKEN` environment variable")
        .with(".env", format!("TERN_TOKEN=hunter2 URL=db://ann:hunter2@host\n{0} TERN_TOKEN {0}", "é ".repeat(500)));
    let texts: Vec<String> = places(&answer(&project, ".env")).map(|place| shown(&place["text"])).collect();
    assert_eq!(texts[0], "TERN_TOKEN=… URL=db://ann:…@host");
    assert!(
        texts[1].starts_with('…') && texts[1].contains(" TERN_TOKEN ") && texts[1].chars().count() == 162,
        "{}",
        texts[1]
    );
}

#[test]
fn a_mention_raises_no_alarm_and_the_checklist_stays_whole() {
    let project = tern("- BREAKING: `tern` needs a new disk\n- Fix a crash with `--spool-dir`\n- Add `--queue-dir`\n- BREAKING: restart everything")
        .with("run.sh", "tern --spool-dir --queue-dir \"tern\"");
    let run = project.run("upgrade 1.0.0 2.0.0 --uses run.sh --check").done();
    assert_has(&run.stdout, "- [ ] **2.0.0** BREAKING: restart everything");
    assert_eq!(
        run.stderr,
        "0 places fail, 0 to look at, 2 breaking notes name nothing, 1 file read, 0 files skipped\n"
    );
}

#[test]
fn a_folder_is_read_as_its_owner_sees_it_and_what_is_skipped_is_told() {
    let utf16: Vec<u8> = "\u{feff}a\r\n--spool-dir".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let read = [".env", ".github/ci.yml", "build/tracked.sh", "history", "news-worker"];
    let skipped = [
        "build/run.sh",
        "out/a.sh",
        ".venv/pyvenv.cfg",
        "node_modules/a.js",
        "vendor/a.sh",
        "a.zip",
        "yarn.lock",
        "NEWS",
    ];
    let project = tern(FLAG_REMOVED)
        .with(".gitignore", "build/\nout/\n.env\n")
        .with("tool.bin", "\0 --spool-dir")
        .with("latin.sh", b"\xe9\r\n\r\n--spool-dir\r\n")
        .with("long.sh", format!("{}tern --spool-dir", "a line\n".repeat(100_000)))
        .with("wide.ps1", utf16);
    read.iter().chain(&skipped).for_each(|file| project.write(file, "tern --spool-dir"));
    project.git("init --quiet");
    project.git("add --force build/tracked.sh");
    project.run("build").done();
    let found = answer(&project, ".");
    let expected =
        ".env:1 .github/ci.yml:1 build/tracked.sh:1 history:1 latin.sh:3 long.sh:100001 news-worker:1 wide.ps1:2";
    assert_eq!(lines(&found).join(" "), expected);
    let skipped = json!({"archive": ["a.zip"], "ignored": ["build/run.sh", "out/"], "vendored": [".venv/", "node_modules/", "vendor/"],
        "generated": ["public/", "yarn.lock"], "changelog": ["CHANGELOG.md", "NEWS"], "binary": ["tool.bin"]});
    assert_eq!(found["checked"]["skipped"], skipped);
    assert_eq!(lines(&answer(&project, "build/run.sh --uses ./build/run.sh")), ["build/run.sh:1"]);
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_read_once_and_a_dead_link_is_told() {
    let project = tern(FLAG_REMOVED).with("elsewhere/run.sh", "tern --spool-dir").with("app/a", "");
    for (target, link) in [("../elsewhere", "app/linked"), (".", "app/loop"), ("missing", "app/dead")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    let found = answer(&project, "app");
    assert_eq!(lines(&found), ["app/linked/run.sh:1"]);
    assert_eq!(found["checked"]["skipped"], json!({"unreadable": ["app/dead"]}));
}

#[test]
fn check_fails_for_what_is_gone_and_not_for_what_still_works() {
    let project = Project::of(
        "# 3.0.0\n- Restored the `--gone-flag` flag\n\
         # 2.0.0\n- Removed the `--gone-flag` flag\n- Renamed `--old-name` to `--new-name`\n- Deprecate `--aging-flag`\n\
         - Renamed `--kept-name` to `--next-name`\n- Deprecate `--kept-name`\n\
         # 1.0.0\n- The `--doomed-flag` flag is deprecated and will be removed in 2.0\n",
    );
    let status = |flag: &str, to: &str| {
        project.write("run.sh", format!("ARGS={flag}"));
        project.run(&format!("upgrade 1.0.0 {to} --uses run.sh --check")).status
    };
    assert_eq!(["--gone-flag", "--old-name"].map(|flag| status(flag, "2.0.0")), [1; 2]);
    assert_eq!(
        ["--aging-flag", "--new-name", "--kept-name", "--doomed-flag"].map(|flag| status(flag, "2.0.0")),
        [0; 4]
    );
    assert_eq!(status("--gone-flag", "3.0.0"), 0);
}

#[test]
fn a_check_of_nothing_does_not_pass() {
    let project = tern("- Fix it").with("app/tool.bin", "\0");
    project.run("upgrade 1.0.0 2.0.0 --uses missing").fails_with("cannot read missing");
    project.run("upgrade 1.0.0 2.0.0 --uses app --check").fails_with("no text file");
    assert_eq!(project.run("upgrade 1.0.0 2.0.0 --check").status, 2);
}

#[test]
fn a_changelog_that_does_not_name_its_project_gives_no_all_clear() {
    let notes = |link: &str| format!("# 2.0.0\n- Removed `make_ticket`. {link}\n# 1.0.0\n- First\n");
    let fails = |project: Project| {
        project.write("../app.py", "from tern import make_ticket\n");
        places(&answer(&project, "../app.py")).map(|place| place["fails"] == true).collect::<Vec<_>>()
    };
    assert_eq!(fails(Project::of(&notes(""))), [false]);
    // Copied into the reader's own package, it is still known by its links.
    let copied = Project::of(&notes("([#7](https://github.com/acme/tern/pull/7))"));
    assert_eq!(fails(copied.with("package.json", r#"{"name": "shop"}"#)), [true]);
}
