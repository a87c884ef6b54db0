//! Input past a limit is refused, and odd input below it is read.

use crate::harness::*;

#[test]
fn deep_nesting_is_refused_at_its_line() {
    for opening in [">", "- ", "1. ", "<div>"] {
        Project::of(&format!("## 1.0.0\n\n{}x\n", opening.repeat(5000))).try_build().fails_with("CHANGELOG.md:3:");
    }
    Project::of(&format!("## 1.0.0\n\n{}x\n", "- ".repeat(45))).build();
}

#[test]
fn a_huge_file_is_refused() {
    let project = Project::of("");
    std::fs::File::create(project.path("CHANGELOG.md")).and_then(|file| file.set_len(65 << 20)).unwrap();
    project.try_build().fails_with("larger than 64 MB");
}

#[test]
fn a_note_may_repeat_a_reference_but_not_name_thousands() {
    let note = |references: String| Project::of(&format!("## 1.0.0\n- x{references}\n"));
    assert_eq!(each(&note(" (#1, @a)".repeat(5000)).json("export")["releases"][0]["notes"][0]["prs"], "number"), ["1"]);
    note((1..1200).map(|number| format!(" (#{number})")).collect()).try_build().fails_with("more than 1000");
}

#[test]
fn links_that_expand_without_bound_are_refused() {
    Project::of(&format!("## 1.0.0\n{}\n[a]: https://example.org/{}\n", "- [a]\n".repeat(3000), "x".repeat(5000)))
        .try_build()
        .fails_with("reference links expand");
}

/// Inputs that once made the parser panic.
#[test]
fn odd_input_is_read() {
    let cases = tree(&repository("tests/fixtures/odd"));
    assert!(!cases.is_empty());
    for (name, bytes) in cases {
        let run = Project::new().with("CHANGELOG.md", bytes).try_build();
        assert_eq!(run.status, 0, "{name}: {}", run.stderr);
    }
}
