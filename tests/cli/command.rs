//! The manners of the command itself.

use std::process::Stdio;

use crate::harness::*;

#[test]
fn bad_usage_is_status_2() {
    for arguments in ["", "frobnicate", "build --poll", "build --base-url nonsense", "upgrade 1.0.0"] {
        assert_eq!(Project::new().run(arguments).status, 2, "{arguments}");
    }
}

#[test]
fn help_has_examples_and_completions_know_the_commands() {
    for command in ["", "build", "serve", "check", "export", "upgrade", "init", "completions"] {
        assert_has(&Project::new().run(&format!("{command} --help")).done().stdout, "Example");
    }
    assert_has(&Project::new().run("completions fish").done().stdout, "base-url");
}

#[test]
fn a_build_says_one_line_or_nothing() {
    let project = Project::copy("content");
    assert_eq!(project.try_build().done().stderr.lines().count(), 1);
    let quiet = project.run("build --quiet").done();
    assert_eq!(quiet.stdout + &quiet.stderr, "");
}

#[test]
fn colour_gives_way_to_no_color() {
    let project = Project::new();
    let is_coloured = |no_color: &str| {
        Run::of(project.command("build").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color)).stderr.contains('\u{1B}')
    };
    assert_eq!([is_coloured(""), is_coloured("1")], [true, false]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let project = Project::of(&format!("## 1.0.0\n{}", "- A note\n".repeat(2000)));
    let mut child = project.command("export").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
