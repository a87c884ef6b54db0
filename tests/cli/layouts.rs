//! Releases that are told in titled sections, and where a note's words end and its credit begins.

use serde_json::Value;

use crate::harness::*;

fn notes(path: &str, text: &str) -> Vec<Value> {
    let model = Project::new().with(path, text).with("LICENSE", "").json("export");
    model["releases"][0]["notes"].as_array().unwrap().clone()
}

fn field(notes: &[Value], name: &str) -> Vec<String> {
    notes.iter().map(|note| note[name].as_str().map_or_else(|| note[name].to_string(), str::to_owned)).collect()
}

#[test]
fn a_titled_section_is_one_note_with_its_table_and_code() {
    let text = "2.0.0\n-----\n\nDeprecations\n============\n\nSpools\n^^^^^^\n\n.. deprecated:: 2.0.0\n\n\
                Do not call :py:meth:`~relay.Spool.open`.\n\nDeprecated::\n\n    spool.open()\n\n\
                Limits\n~~~~~~\n\n=====  =====\nOld    New\n=====  =====\n``A``  ``B``\n=====  =====\n";
    let notes = notes("CHANGES.rst", text);
    let expected = [
        "Spools\nDeprecated since version 2.0.0.\nDo not call open().\nDeprecated:\nspool.open()",
        "Limits\nOld New\nA B",
    ];
    assert_eq!(field(&notes, "text"), expected);
    assert_has(&field(&notes, "markdown")[1], "| `A` | `B` |");
    assert_eq!(field(&notes, "kind"), ["deprecation"; 2]);
    assert_eq!(field(&notes, "context"), ["null"; 2]);
}

#[test]
fn paragraphs_under_a_name_are_notes_only_if_each_has_its_own_subject() {
    let text = "## 2.0.0\n\n### spool\n\n`Tag` is now opaque.\n\nspool has a pipeline.\n\nIt is off at first.\n\n\
                Removed `Drain`.\n\n### Queues\n\n`Queue` is new.\n\nIt keeps the order.\n\nUse `push` to fill it.\n";
    let expected = [
        "Tag is now opaque.",
        "spool has a pipeline.\nIt is off at first.",
        "Removed Drain.",
        "Queues\nQueue is new.\nIt keeps the order.\nUse push to fill it.",
    ];
    assert_eq!(field(&notes("CHANGELOG.md", text), "text"), expected);
}

#[test]
fn no_word_is_lost_to_the_credit() {
    let texts = [
        "Call it as $job->catch(sub { my ($error) = @_; ... });",
        "Write push @all, @more;",
        "Verify certificates (#11, CVE-2099-1001)",
        "Keep the lock (#12, regression).",
        "Escape the title (#13, CVE-2099-1002, @ann)",
    ];
    let notes = notes("CHANGELOG.md", &format!("## 1.0.0\n\n- {}\n", texts.join("\n- ")));
    assert_eq!(field(&notes, "text"), texts);
    assert_eq!(field(&notes, "authors"), ["[]", "[]", "[]", "[]", r#"["ann"]"#]);
    assert_eq!(field(&notes, "cves")[2], r#"["CVE-2099-1001"]"#);
    assert_eq!(each(&notes[2]["prs"], "number"), ["11"]);
}

#[test]
fn any_name_before_a_handle_is_credit() {
    let notes = notes("CHANGELOG.md", "## 1.0.0\n\n- Close it !12 (ANN 42 @ann)\n- Keep it (#13, Bo Ek, @bo)\n");
    assert_eq!(field(&notes, "text"), ["Close it", "Keep it"]);
}

#[test]
fn a_number_counts_across_a_line_break_and_in_a_row() {
    let text =
        "## 1.0.0\n\n- Close it (issue\n  11).\n- Keep it (issue 12 reported by Ana Lee).\n- #13 #14 lib: Read it\n";
    let numbers = |note: &Value| [each(&note["issues"], "label"), each(&note["prs"], "number")].concat().join(" ");
    assert_eq!(notes("CHANGELOG.md", text).iter().map(numbers).collect::<Vec<_>>(), ["#11", "#12", "13 14"]);
}

#[test]
fn a_nickname_signs_only_as_the_file_is_used_to() {
    let authors = |signature: fn(usize) -> String, last: &[&str]| {
        let items: String = (0..12).map(|n| format!("- Mend it. {}\n- Tidy it.\n- Test it.\n", signature(n))).collect();
        let notes = notes("CHANGELOG.md", &format!("## 1.0.0\n\n{items}- {}\n", last.join("\n- ")));
        field(&notes[36..], "authors").join(" ")
    };
    let last = ["Close it. (zorp, quux)", "Call draw(points).", "Pass a pair of (lhs, rhs).", "Close it. [zorp]"];
    assert_eq!(authors(|n| format!("(kit{n})"), &last), r#"["zorp","quux"] [] [] []"#);
    assert_eq!(authors(|n| format!("[kit{n}]"), &[last[0], last[3]]), r#"[] ["zorp"]"#);
    assert_eq!(authors(|_| "(parser)".into(), &last), "[] [] [] []");
}

#[test]
fn a_change_that_a_release_line_took_from_afar_is_explained_at_its_own_line() {
    let text = "- :release:`1.1.0 <2024-03-01>`\n- :release:`1.0.1 <2024-02-01>`\n- :feature:`3` Add a queue.\n\
                - :bug:`2` Close the spool.\n- :feature:`1` Add a lock.\n- :release:`1.0.0 <2024-01-05>`\n";
    let explained = Project::new().with("CHANGES.rst", text).run("explain CHANGES.rst:4").done().stdout;
    assert_has(&explained, "1.0.1");
    assert_has(&explained, "Close the spool");
}

fn asciidoc(text: &str) -> Project {
    Project::new().with("CHANGELOG.adoc", format!("== 1.0.0\n\n* Start\n\n{text}")).with("LICENSE", "")
}

#[test]
fn asciidoc_publishes_no_comment_and_reads_no_other_file() {
    let sample = std::fs::read_to_string(repository("tests/fixtures/formats/sample.adoc")).unwrap();
    let malformed = "====\n----\n====\n----\n////\nzzprivate\n////\n====\n\n////\nzzprivate\n";
    let project = asciidoc(&format!("include::.keys.txt[]\n\n{sample}\n{malformed}")).with(".keys.txt", "zzprivate");
    assert_nowhere(&project.build(), "zzprivate");
    let warnings = project.run("check").stderr;
    ["`.keys.txt` is not included", "only for some builds", "comment is never closed"]
        .iter()
        .for_each(|it| assert_has(&warnings, it));
}

#[test]
fn html_that_asciidoc_passes_through_is_made_safe() {
    let project = asciidoc(
        "* +++<sup onclick=\"zzrun()\">up</sup>+++ pass:[<img src=x onerror=zzrun()>] link:javascript:zzrun()[go]\n\n\
         ++++\n<details onclick=\"zzrun()\"><!-- zzprivate -->\n<script>alert(1)</script></details>\n++++\n",
    );
    assert_nowhere(&project.build(), "zzprivate");
    let page = project.page("releases/1.0.0.html");
    assert_has(&page, "<sup>up</sup>");
    assert!(!page.contains("zzrun") && !page.contains("<script>alert"), "{page}");
}

#[test]
fn what_would_grow_without_bound_is_refused() {
    let stairs: String = (1..200).map(|depth| format!("{} a\n", "*".repeat(depth))).collect();
    asciidoc(&stairs).try_build().fails_with("nested more than 100 deep");
    asciidoc(&format!(":a: xx\n{}", ":a: {a}{a}\n".repeat(60)))
        .try_build()
        .fails_with("attributes expand to more than");
    let releases = |patch| {
        (0..500).map(|minor| format!("- :release:`1.{}.{patch} <2024-01-05>`\n", 500 - minor)).collect::<String>()
    };
    let text = [releases(1), "- :bug:`1` Close the spool.\n".repeat(500), releases(0)].concat();
    Project::new().with("CHANGES.rst", &text).try_build().fails_with("repeat their changes to more than");
}

#[test]
fn lines_that_each_end_in_a_pull_request_are_a_list_without_bullets() {
    let read = |lines: &[&str]| field(&notes("CHANGELOG.md", &format!("## 1.0.0\n\n{}\n", lines.join("\n"))), "text");
    let [a, b, c] =
        ["core: Close the spool (#1)", "dns: Wait a while #2", "Log each retry (https://github.com/a/b/pull/3)"];
    assert_eq!(read(&[a, b, c]), ["core: Close the spool", "dns: Wait a while", "Log each retry"]);
    assert_eq!(read(&[a, "and a wrapped sentence goes on", b, c]).len(), 1);
}

#[test]
fn an_item_goes_on_after_code_at_the_margin() {
    let read = |gap: &str| {
        field(
            &notes(
                "CHANGELOG.md",
                &format!("## 1.0.0\n\n- Add jobs\n```\nrun\n```\n{gap}They are new.\n- Add locks\n"),
            ),
            "text",
        )
    };
    assert_eq!(read(""), ["Add jobs\nrun\nThey are new.", "Add locks"]);
    assert_eq!(read("\n"), ["Add jobs\nrun", "Add locks"]);
}
