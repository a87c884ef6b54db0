//! reStructuredText, plain text, and what documentation tools add to markdown.

use serde_json::Value;

use crate::harness::*;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(repository("tests/fixtures/formats").join(name)).unwrap()
}

fn named(path: &str, text: &str) -> Project {
    Project::new().with(path, text).with("LICENSE", "")
}

/// Each release, and each note with its line, its facts and its markdown.
fn reading(path: &str, text: &str) -> String {
    let mut lines = Vec::new();
    for release in named(path, text).json(&format!("export {path}"))["releases"].as_array().unwrap() {
        lines.push(["version", "date", "status"].map(|field| shown(&release[field])).join(" "));
        lines.extend(release["notes"].as_array().unwrap().iter().map(note));
    }
    lines.join("\n")
}

fn note(note: &Value) -> String {
    let (line, kind, prs) = (&note["source"]["line"], shown(&note["kind"]), each(&note["prs"], "number").join(","));
    format!("  {line} {kind} [{prs}] {}: {}", note["authors"], shown(&note["markdown"]).replace('\n', "\n      "))
}

#[test]
fn each_layout_is_read() {
    for (name, bytes) in tree(&repository("tests/fixtures/formats")) {
        let path = format!("CHANGES.{}", name.rsplit('.').next().unwrap());
        let text = String::from_utf8(bytes).unwrap();
        let read = reading(&path, &text);
        assert_eq!(reading(&path, &format!("\u{FEFF}{}", text.replace('\n', "\r\n"))), read);
        insta::assert_snapshot!(name, read);
    }
}

#[test]
fn the_format_is_told_without_an_ending() {
    for (name, ending) in [("sphinx.rst", "rst"), ("directives.rst", "rst"), ("boxes.md", "md"), ("lines.txt", "txt")] {
        let text = fixture(name);
        let expected = reading(&format!("CHANGES.{ending}"), &text);
        assert_eq!([reading("CHANGES", &text), reading("CHANGES.txt", &text)], [&*expected; 2]);
    }
}

#[test]
fn markdown_is_markdown_under_any_name() {
    let underlined = "1.1.0\n=====\n\n* Add _a_ [spool](https://example.org)\n\n1.0.0\n=====\n\n* Start\n";
    let commented = "1.1.0\n\n- Add a spool <!-- later -->\n\n1.0.0\n\n- Start\n\n0.9.0\n\n- Try\n";
    for text in [SIMPLE, underlined, commented] {
        assert_eq!(reading("CHANGES.txt", text), reading("CHANGES.md", text));
    }
    assert_eq!(reading("CHANGES.rst", SIMPLE), reading("CHANGES.md", SIMPLE));
}

#[test]
fn comments_are_never_published() {
    for (path, name) in [("CHANGES.rst", "sphinx.rst"), ("CHANGES", "sphinx.rst"), ("CHANGES.md", "boxes.md")] {
        assert_nowhere(&named(path, &fixture(name)).build(), "zzprivate");
    }
}

#[test]
fn text_stays_text() {
    let texts = ["<b>a</b> &amp; [a](b) ~c~ _d_ 2 * 3", "# a", "> a", "[a]: b", "[x] a", "![a](b)", "a[^1] \\d"];
    for text in texts {
        for (path, heading) in [("CHANGES.rst", "1.0.0\n====="), ("CHANGES", "1.0.0\n\n- b\n\n0.9.0\n\n- c\n\n0.8.0")] {
            let model = named(path, &format!("{heading}\n\n- {text}\n")).json("export");
            let oldest = model["releases"].as_array().unwrap().last().unwrap();
            assert_eq!(each(&oldest["notes"], "text"), [text], "in {path}");
        }
    }
}

#[test]
fn boxes_are_alerts_outside_code() {
    let project = named("CHANGES.md", &fixture("boxes.md"));
    project.build();
    let page = project.page("releases/1.1.0.html");
    for part in ["alert-warning", "<strong>Back up first", "alert-tip", "alert-caution", ":::note", "!!! note"] {
        assert_has(&page, part);
    }
    assert!(!page.contains("[!") && !page.contains("alert-note"), "{page}");
}

#[test]
fn titled_boxes_in_a_row_are_alerts_and_later_lines_keep_their_numbers() {
    let project =
        Project::of("## 1.0.0\n\n!!! note\n    A\n\n!!! tip \"X\"\n    T\n\n:::warning[C]\nB\n:::\n\n- Fix it\n");
    project.build();
    let page = project.page("releases/1.0.0.html");
    ["note", "tip", "warning"].iter().for_each(|name| assert_has(&page, &format!("markdown-alert-{name}")));
    assert_eq!(project.json("export")["releases"][0]["notes"][0]["source"]["line"], 13);
}

#[test]
fn an_unclosed_box_ends_at_the_next_release() {
    let project = Project::of("## 1.1.0\n\n:::note\nMind this.\n\n## 1.0.0\n\n- Start\n");
    assert_eq!(project.releases("version"), "1.1.0 1.0.0");
    let warnings = project.run("check").stderr;
    assert_has(&warnings, "this box is never closed");
    assert_has(&warnings, "CHANGELOG.md:3");
}

#[test]
fn an_include_is_reported() {
    let project = named("CHANGES.rst", "1.0.0\n=====\n\n- Start\n\n.. include:: older.rst\n");
    assert_has(&project.run("check").stderr, "`older.rst` is not included here");
}

#[test]
fn limits_give_the_file_and_the_line() {
    let stairs: String = (0..200).map(|depth| format!("{}- a\n", "  ".repeat(depth))).collect();
    let links = format!("1.0.0\n=====\n\n{}\n\n.. _a: https://example.org/{}\n", "a_ ".repeat(2000), "b".repeat(2000));
    let nested = "nested more than 100 deep";
    for (path, text, message, line) in [
        ("CHANGES.rst", format!("1.0.0\n=====\n\n{}a\n", "- ".repeat(100_000)), nested, 4),
        ("CHANGES", format!("1.0.0\n{stairs}"), nested, 102),
        ("CHANGES.md", format!("## 1.0.0\n{}", ":::note\n".repeat(100_000)), nested, 103),
        ("CHANGES.rst", links, "expand to more than 16 times", 4),
    ] {
        let run = named(path, &text).try_build();
        assert_has(&run.stderr, &format!("{path}:{line}:"));
        run.fails_with(message);
    }
}

#[test]
fn a_version_of_one_number_counts_among_dotted_ones() {
    let text = ["43.0", "43.rc", "42.1", "42.0"].map(|version| format!("Changes in {version}\n- Mend it\n\n")).concat();
    assert_eq!(named("NEWS", &text).releases("version"), "43.0 43.rc 42.1 42.0");
}

#[test]
fn what_sphinx_keeps_off_the_web_is_not_published() {
    let text = "1.0.0\n=====\n\n- Start\n\n.. comment:: zzsecret one\n\n.. only:: internal\n\n   - zzsecret two\n\n\
                .. only:: html and (draft or not html)\n\n   zzsecret three\n\n.. ifconfig:: staff\n\n   zzsecret four\n\n\
                .. raw:: html\n\n   <b>kept</b> <!-- zzsecret\n     five --> <i>too</i>\n\n.. raw:: latex\n\n   % zzsecret six\n\n\
                .. only:: latex or not internal\n\n   - Shown\n";
    let project = named("CHANGES.rst", text);
    assert_nowhere(&project.build(), "zzsecret");
    let notes = &project.json("export")["releases"][0]["notes"];
    assert_eq!(notes[0]["text"], "Start\n<b>kept</b>\n  <i>too</i>");
    assert_eq!(notes[1]["text"], "Shown");
    assert_has(&project.run("check").stderr, "only for `internal`, so it is not published");
}

#[test]
fn what_rdoc_keeps_private_is_not_published() {
    let text = "=== 1.1.0\n\n* Start\n#--\n* zzsecret\n\n=== 1.0.5\n#++\n\n=== 1.0.0\n\n* Begin\n\n--\nzzsecret\n++\n";
    for (path, text) in [("History.txt", text), ("History.rdoc", &format!("{text}\n#--\nzzsecret\n"))] {
        let project = named(path, text);
        assert_nowhere(&project.build(), "zzsecret");
        assert_eq!(project.releases("version"), "1.1.0 1.0.0");
    }
}

#[test]
fn a_column_of_numbers_may_be_aligned_to_the_right() {
    let text = "Release 1.1.0\n    Bug fixes:\n  #11 #12  Close the\n             spool\n      #13  Keep the lock\n";
    let notes = &named("Changes", text).json("export")["releases"][0]["notes"];
    assert_eq!(each(notes, "text"), ["Close the spool", "Keep the lock"]);
    assert_eq!(each(&notes[0]["prs"], "number"), ["11", "12"]);
}

#[test]
fn two_spaces_after_a_number_and_its_colon_make_no_column() {
    let notes = &named("Changes", "1.1.0\n\n#11: Close it\n#12:  Keep it\n").json("export")["releases"][0]["notes"];
    assert_eq!(each(notes, "text"), ["Close it", "Keep it"]);
}

#[test]
fn less_usual_names_and_titles_are_found() {
    for (path, text, versions) in [
        ("CHANGELOG.mdx", "## 1.1.0\n\n- Start\n", "1.1.0"),
        ("CHANGELOG-2.0.md", "* 2.0.1 (2024-02-01)\n\n * Go on\n\n* 2.0.0 (2024-01-05)\n\n * Start\n", "2.0.1 2.0.0"),
        ("RELEASE-NOTES", "relay and librelay 1.1.0\n\n o Start\n", "1.1.0"),
        ("00-RELEASENOTES", "Relay 2.0 RC1  Released 5 Jan 2024\n=====\n\n* Start\n", "2.0-rc.1"),
        ("CHANGES", "CHANGES FROM 1.1 TO 1.2\n\n* Go on\n\nCHANGES FROM 1.0 TO 1.1\n\n* Start\n", "1.2 1.1"),
    ] {
        assert_eq!(named(path, text).releases("version"), versions, "{path}");
    }
}
