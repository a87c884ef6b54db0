//! `upgrade --uses` and `--check`.

use crate::harness::*;

/// Tern, whose 2.0.0 has these notes.
fn tern(notes: &str) -> Project {
    Project::of(&format!("# 2.0.0\n{notes}\n# 1.0.0\n- First\n")).configured("title = \"Tern\"")
}

/// Each affected name with its places, as `name file:line`.
fn found(project: &Project, uses: &str) -> Vec<String> {
    let guide = project.json(&format!("upgrade 1.0.0 2.0.0 --format json --uses {uses}"));
    let places = |name: &serde_json::Value| {
        let lines = each(&name["found"], "file").into_iter().zip(each(&name["found"], "line"));
        lines.map(|(file, line)| format!("{} {file}:{line}", shown(&name["name"]))).collect::<Vec<_>>()
    };
    guide["affected"].as_array().unwrap().iter().flat_map(places).collect()
}

#[test]
fn a_name_is_found_as_users_write_it_and_nowhere_else() {
    let cases: [(&str, &[&str], &[&str]); 17] = [
        ("Removed the `Ticket` type.", &["kind: Ticket", "from tern import Ticket"], &["Ticket sales are up"]),
        (
            "Removed the `--spool-dir` flag. Use `--queue-dir` instead.",
            &["x --spool-dir=/a", "[\"--spool-dir\"]", "spool-dir: /a"],
            &["x --spool-dir-mode", "x --no--spool-dir", "x --queue-dir", "# x --spool-dir", "cd spool-dir"],
        ),
        ("Removed the `--force` flag.", &["tern run --force"], &["git push --force"]),
        (
            "The `jobs/v1beta1` API is removed.",
            &["apiVersion: jobs/v1beta1"],
            &["a: cronjobs/v1beta1", "a: my.jobs/v1beta1", "a: jobs/v1beta12"],
        ),
        ("Removed the `FastQueue` feature gate.", &["--gates=A=true,FastQueue=false"], &["FastQueueing=true"]),
        (
            "Removed `Client.send()`.",
            &["c = Client()\nc.send(1)"],
            &["socket.send(1)", "Client()\nprint('we send it')"],
        ),
        ("Removed `queue::Ticket`.", &["use queue::{Job, Ticket};"], &["struct Ticket;"]),
        ("Removed `Server::tcp_delay`.", &["serve(app).tcp_delay(true)"], &["no_tcp_delay(1)"]),
        (
            "Removed `job.cancel`.",
            &["job.cancel()", "from job import cancel\ncancel()", "job:\n  cancel: true"],
            &["timer.cancel(job)"],
        ),
        ("Removed `Ticket::new`.", &["Ticket::new(1)"], &["fn f(t: Ticket) { Vec::new() }"]),
        ("Removed `Ticket::with_room`.", &["a.with_room(1)"], &["Vec::with_room(1)"]),
        (
            "Removed `views::panel`.",
            &["use tern::views::{panel, List};", "use views::panel;"],
            &["use views::List;\nlet panel = a.panel(b);"],
        ),
        ("Removed `Group.finishhandler`.", &["import tern\n@cli.finishhandler()"], &["@cli.finishhandler()"]),
        ("The `proxies` argument is removed.", &["get(proxies=P)", "\"proxies\": []"], &["we have two proxies here"]),
        ("The `name` field is deprecated.", &["tern.job(name=1)"], &["name: tern"]),
        (
            "The `tern_wait_seconds` metric is deprecated.",
            &["rate(tern_wait_seconds_bucket[5m])"],
            &["tern_wait_seconds_max"],
        ),
        (
            "BREAKING: `TERN_HOME` must be absolute, or use `TERN_ROOT`.",
            &["echo ${TERN_HOME}"],
            &["TERN_ROOT=/a", "MY_TERN_HOME=a"],
        ),
    ];
    for (note, uses, others) in cases {
        let project = tern(&format!("- {note}"));
        for (folder, texts) in [("yes", uses), ("no", others)] {
            texts
                .iter()
                .enumerate()
                .for_each(|(number, text)| project.write(&format!("../app/{folder}/{number}"), text));
        }
        let places = found(&project, "../app");
        assert!(places.len() == uses.len() && places.iter().all(|place| place.contains("/yes/")), "{note}: {places:?}");
    }
}

#[test]
fn a_mention_raises_no_alarm_and_the_checklist_stays_whole() {
    let project = tern("- BREAKING: `tern` needs a new disk\n- Fix a crash with `--spool-dir`\n- Add `--queue-dir`\n- BREAKING: restart everything")
        .with("run.sh", "tern.run --spool-dir --queue-dir \"tern\"");
    let guide = project.run("upgrade 1.0.0 2.0.0 --uses run.sh --check").done().stdout;
    assert_has(&guide, "No name in your files is removed");
    assert_has(&guide, "- [ ] **2.0.0** BREAKING: restart everything");
}

#[test]
fn a_folder_is_read_as_git_sees_it_and_without_the_changelog() {
    let flag = "--spool-dir";
    let utf16: Vec<u8> = "\u{feff}a\r\n--spool-dir".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let project = tern("- Removed the `--spool-dir` flag")
        .with("1.5.0.md", "- Fix `--spool-dir`")
        .with(".gitignore", "build/\n")
        .with("build/run.sh", flag)
        .with(".github/ci.yml", flag)
        .with("node_modules/a.js", flag)
        .with("tool.bin", "\0 --spool-dir")
        .with("latin.sh", b"\xe9\r\n\r\n--spool-dir\r\n")
        .with("long.sh", format!("{}{flag}", "a line\n".repeat(100_000)))
        .with("wide.ps1", utf16);
    project.run("build").done();
    let places =
        [".github/ci.yml:1", "latin.sh:3", "long.sh:100001", "wide.ps1:2"].map(|place| format!("{flag} {place}"));
    assert_eq!(found(&project, "."), places);
    assert_eq!(found(&project, "build/run.sh --uses ./build/run.sh"), ["--spool-dir build/run.sh:1"]);
}

#[test]
fn check_fails_for_what_is_gone_and_not_for_what_is_only_deprecated() {
    let project = Project::of(
        "# 2.0.0\n- Removed the `--gone` flag\n- Renamed `--old-name` to `--new-name`\n- Deprecate `--aging`\n\
         # 1.0.0\n- The `--doomed` flag is deprecated and will be removed in 2.0\n",
    );
    let check = |text: &str| {
        project.write("run.sh", text);
        project.run("upgrade 1.0.0 2.0.0 --uses run.sh --check")
    };
    for flag in ["--gone", "--old-name", "--doomed"] {
        let run = check(&format!("\nx {flag}"));
        assert_has(&run.stdout, "`run.sh:2`");
        run.fails_with(&format!("{flag} (run.sh:2)"));
    }
    assert_has(&check("x --aging --new-name").done().stdout, "### Deprecated: `--aging`");
}

#[test]
fn check_fails_for_a_shared_name_only_in_files_that_have_its_owner() {
    let project = Project::of(
        "# 3.0.0\n- Fix a crash with `--job-gates`\n\
         # 2.0.0\n- The `--job-gates` flag has been removed from the `ternadm join` command.\n\
         - agent: Removed the `--listen` flag.\n- agent: Fix a leak\n- agent: Fix a race\n\
         - Removed the `--spool-dir` flag from `ternadm join`.\n\
         - Removed the `clock` argument of `Queue.wait_for()`.\n- Removed the `colour` and `shade` arguments.\n\
         - Changes to `Job.run_once()`:\n  - Removed the `slot` argument.\n  - It is faster.\n\
         # 1.0.0\n- The `--linger` flag of `ternadm reset` is deprecated and will be removed in 2.0\n",
    );
    let check = |file: &str, text: &str| {
        project.write(file, text);
        project.run(&format!("upgrade 1.0.0 2.0.0 --uses {file} --check"))
    };
    for (text, owner) in [
        ("ternadm init --job-gates=A", "ternadm join"),
        ("proxy --listen :80", "agent"),
        ("clock = now()", "wait_for"),
        ("slot: 3", "run_once"),
        ("proxy --linger", "ternadm reset"),
    ] {
        let guide = check("run.sh", text).done().stdout;
        assert_has(&guide, "### Removed or renamed elsewhere: ");
        assert_has(&guide, &format!("The notes say this of `{owner}`, which these files do not name."));
        check("run.sh", &format!("{owner}\n{text}")).fails_with("(run.sh:2)");
    }
    check("agent.env", "ARGS=--listen").fails_with("--listen");
    // Nothing shows that another program has the first, and the second has no owner.
    check("run.sh", "x --spool-dir").fails_with("--spool-dir");
    check("run.sh", "f(colour=1)").fails_with("colour");

    project.write("app/a.sh", "proxy --listen");
    project.write("app/b.sh", "agent --listen");
    project.run("upgrade 1.0.0 2.0.0 --uses app --check").fails_with("--listen (app/b.sh:1)");
}

#[test]
fn check_passes_where_a_removed_name_is_back_by_the_target() {
    let project = Project::of(
        "# 3.0.0\n- Restored the `--spool-dir` flag\n# 2.0.0\n- Removed the `--spool-dir` flag\n# 1.0.0\n- First",
    )
    .with("run.sh", "x --spool-dir");
    project.run("upgrade 1.0.0 2.0.0 --uses run.sh --check").fails_with("--spool-dir");
    assert_has(&project.run("upgrade 1.0.0 3.0.0 --uses run.sh --check").done().stdout, "### Changed: `--spool-dir`");
}

#[test]
fn a_check_of_nothing_does_not_pass() {
    let project = tern("- Fix it").with("app/tool.bin", "\0");
    project.run("upgrade 1.0.0 2.0.0 --uses missing").fails_with("cannot read missing");
    project.run("upgrade 1.0.0 2.0.0 --uses app --check").fails_with("no text file");
    assert_eq!(project.run("upgrade 1.0.0 2.0.0 --check").status, 2);
}
