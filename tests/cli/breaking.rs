//! Notes that may break something, though nobody marked them.

use serde_json::Value;

use crate::harness::{Project, each, shown};

fn notes(changelog: &str) -> Value {
    Project::of(changelog).json("export")["releases"][0]["notes"].take()
}

/// The rule and the words behind each note, or `-`.
fn reasons(changelog: &str) -> Vec<String> {
    let reason = |note: &Value| match &note["reason"] {
        Value::Null => "-".to_owned(),
        reason => format!("{}: {}", shown(&reason["rule"]), shown(&reason["words"])),
    };
    notes(changelog).as_array().unwrap().iter().map(reason).collect()
}

#[test]
fn an_inferred_break_is_kept_apart_from_a_marked_one() {
    let notes = notes("## 1.1.0\n\n- Remove `--spool`\n- **Breaking:** remove `--drain`\n- Remove a typo\n");
    assert_eq!(each(&notes, "breaking"), ["true", "true", "false"]);
    assert_eq!(each(&notes, "action_required"), ["false", "true", "false"]);
    assert_ne!(notes[1]["reason"]["rule"], "removed");
}

#[test]
fn the_reason_quotes_the_clause_that_decided() {
    let changelog = "## 1.1.0\n\n\
        - Queues are faster. The `drain` command has been removed, since nobody ran it (#4)\n\
        - `open` no longer accepts a number, so pass a path\n\
        - `open` no longer crashes on a number\n\
        - `retries` now defaults to 0\n";
    let expected = [
        "removed: The drain command has been removed",
        "no-longer-offered: open no longer accepts a number",
        "-",
        "default-changed: retries now defaults to 0",
    ];
    assert_eq!(reasons(changelog), expected);
}

#[test]
fn headings_and_parents_are_quoted_where_they_decide() {
    assert_eq!(reasons("## 1.1.0\n\n### Removed\n\n- The spooler\n"), ["under-removed: Removed"]);
    let nested = reasons("## 1.1.0\n\n- These options were renamed:\n  - `spool` (#1)\n  - `drain` (#2)\n");
    assert_eq!(nested, ["under-breaking-parent: These options were renamed"; 2]);
}

#[test]
fn words_in_code_say_nothing() {
    let changelog =
        "## 1.1.0\n\n- `remove the --spool flag` is logged\n- A sample:\n\n  ```\n  Remove the --spool flag\n  ```\n";
    assert_eq!(reasons(changelog), ["-", "-"]);
}

#[test]
fn work_on_tests_and_documents_breaks_nobody() {
    let changelog = "## 2.0.0\n\n- docs: rename `spool` to `queue`\n\n### Tests\n\n- Remove `SpoolCase`\n";
    assert_eq!(reasons(changelog), ["-", "-"]);
}

#[test]
fn a_heading_over_all_changes_is_not_one_of_documents() {
    for heading in ["Changelog", "Changelog since the beta", "Migration guide"] {
        assert_eq!(
            notes(&format!("## 1.1.0\n\n### {heading}\n\n- Remove `--spool`\n"))[0]["breaking"],
            true,
            "{heading}"
        );
    }
}

#[test]
fn a_weak_sign_counts_in_major_steps_only() {
    for (version, breaks) in
        [("2.0.0", true), ("2.0.0-rc.1", true), ("0.4.0", true), ("2.1.0", false), ("0.4.1", false)]
    {
        assert_eq!(notes(&format!("## {version}\n\n- Remove the spooler\n"))[0]["breaking"], breaks, "{version}");
    }
}

#[test]
fn a_long_clause_gives_a_short_quotation() {
    let changelog = format!("## 1.1.0\n\n- Remove the `spool` option of {}queues\n", "très old ".repeat(500));
    let reason = &reasons(&changelog)[0];
    assert!(reason.starts_with("removed: Remove the spool option") && reason.len() < 120, "{reason}");
}

#[test]
fn a_parent_of_one_word_or_of_a_move_passes_its_break_on() {
    for parent in ["remove:", "Dropped", "These types moved to the `queue` module:"] {
        let notes = notes(&format!("## 1.1.0\n\n- {parent}\n  - `Spool` (#1)\n  - `Drain` (#2)\n"));
        assert_eq!(each(&notes, "breaking"), ["true", "true"], "{parent}");
    }
}

#[test]
fn a_new_name_breaks_nobody_while_the_old_one_is_only_deprecated() {
    let changelog = "## 1.1.0\n\n\
        - Rename `spool` to `queue`. The old name is deprecated.\n\
        - Rename the deprecated `drain` to `empty`\n";
    assert_eq!(reasons(changelog), ["-", "renamed: Rename the deprecated drain to empty"]);
}
