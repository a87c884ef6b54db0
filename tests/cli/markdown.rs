//! Comments, slips that would hide a release, and markdown that renders as on a forge.

use crate::harness::*;

const OLDEST: &str = "## 1.0.0\n\n- First\n";

/// Each release with the texts of its notes, newest first.
fn notes(project: &Project) -> String {
    let model = project.json("export");
    let line = |release: &serde_json::Value| {
        format!("{}: {}", shown(&release["version"]), each(&release["notes"], "text").join(", "))
    };
    model["releases"].as_array().unwrap().iter().map(line).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn assert_reads(text: &str, expected: &str) {
    let project = Project::of(text);
    assert_eq!(notes(&project), expected, "{text}");
    project.run("check --strict").done();
}

#[track_caller]
fn assert_warns(text: &str, line: usize, words: &str) {
    let run = Project::of(text).run("check --strict");
    assert_has(&run.stderr, &format!("CHANGELOG.md:{line}:"));
    run.fails_with(words);
}

fn release_page(body: &str) -> String {
    let project = Project::of(&format!("## 1.0.0\n\n{body}\n"));
    let project =
        ["my shot.png", "dark.png", "light.png"].iter().fold(project, |project, name| project.with(name, "png"));
    assert_eq!(dead_links(&project.build()), [""; 0]);
    project.page("releases/1.0.0.html")
}

#[test]
fn no_comment_reaches_any_file() {
    let bodies = [
        "- a\n\n\t<!-- zzsecret -->\n\n\tzzkept",
        "- a <!-- zzsecret\n  zzsecret --> zzkept",
        "- a\n\n  [//]: # (zzsecret)\n\n  zzkept",
        "- zzkept\n[comment]: <> (zzsecret\nzzsecret)",
        "- a\n\n  [zzsecret is a draft]: #\n\n  [//]: #\n  'zzsecret'\n\n  zzkept",
        "<details>\n<!-- hold\n\nzzsecret\n-->\n</details>\n\n- zzkept",
        "> zzkept <!-- zzsecret -->",
        "| a |\n| - |\n| zzkept <!-- zzsecret --> |",
        "### zzkept <!-- zzsecret -->\n\n    - a <!-- zzsecret -->",
        "- ![a <!-- zzsecret -->](https://example.org/a.png) zzkept",
        "<!--\n## 9.0.0\n\n- zzsecret\n```\n-->\n- zzkept <!-- zzsecret -->",
        "{/* zzsecret\n\nzzsecret */}\n\n- zzkept",
        "- zzkept\n\n{% comment %}\n- zzsecret\n{% endcomment %}\n\n{{/* zzsecret */}}",
        "{/* open\n\n- zzkept\n\n{/* zzsecret */}",
        "<div>\n<!-- a\n\n```\n-->\n</div>\n\n- zzkept <!-- zzsecret -->",
    ];
    let file = |project: Project, (index, body)| {
        project.with(&format!("1.{index}.0.md"), format!("## 1.{index}.0 - 2024-01-01\n\n{body}\n"))
    };
    let project = bodies.iter().enumerate().fold(Project::new().configured("base_url = 'https://example.org/'"), file);
    assert_nowhere(&project.build(), "zzsecret");
    (0..bodies.len()).for_each(|index| assert_has(&project.page(&format!("releases/1.{index}.0.html")), "zzkept"));
    project.run("check --strict").done();
}

#[test]
fn a_template_comment_within_a_sentence_is_one_only_in_mdx() {
    let text = "## 1.0.0\n- Keep {/* a */} and `{/* b */}`\n\n```\n\n{/* c */}\n\n<!-- d -->\n```\n";
    for (file, keeps_first) in [("CHANGELOG.md", true), ("CHANGELOG.mdx", false)] {
        let project = Project::new().with(file, text).configured(&format!("content = ['{file}']"));
        project.build();
        let page = project.page("releases/1.0.0.html");
        assert_eq!(page.contains("/* a */"), keeps_first, "{file}");
        ["{/* b */}", "{/* c */}", "&lt;!-- d"].iter().for_each(|kept| assert_has(&page, kept));
    }
}

#[test]
fn a_comment_in_code_and_a_definition_in_use_stay() {
    let page = release_page(
        "- `<!-- a -->` \\<!-- b --> [top]\n\n```\n<!-- c -->\n[//]: # (d)\n```\n\n    <!-- e -->\n\n[top]: #",
    );
    for kept in ["&lt;!-- a --", "&lt;!-- b --", "&lt;!-- c --", "# (d)", "&lt;!-- e --", ">top</a>"] {
        assert_has(&page, kept);
    }
}

#[test]
fn a_comment_changes_neither_the_html_around_it_nor_line_numbers() {
    assert_has(&release_page("<div>\n  <!-- a\n\n  b -->\n    <b>bold</b>\n</div>"), "<b>bold</b>");
    assert_warns(
        "## 2.0.0\n<div>\n<!-- a\nb -->\n</div>\n\n- a <!-- b\n  c --> d## 1.1.0\n- e\n\n## 1.0,0\n",
        11,
        "not read",
    );
}

#[test]
fn a_comment_whose_end_is_in_doubt_is_hidden_with_a_warning() {
    for (body, warning) in [
        ("- a <!-- zzsecret\n- zzsecret --> b", "closes in another item"),
        ("- <!-- zzsecret\n- zzsecret -->", "closes in another item"),
        ("<!-- zzsecret\n\n## 0.9.0\n- zzsecret", "never closed"),
        ("<!-- zzsecret\n\n## 0.9.0\n- zzsecret\n\n<!-- other -->", "runs past a release's heading"),
        ("<!-- zzsecret ->", "mistyped"),
    ] {
        let text = format!("{OLDEST}{body}\n");
        assert_warns(&text, 4, warning);
        assert_nowhere(&Project::of(&text).build(), "zzsecret");
    }
    assert_eq!(notes(&Project::of(&format!("## 2.0.0\n- a\n\n<!-- more ->\n\n{OLDEST}"))), "2.0.0: a; 1.0.0: First");
}

#[test]
fn a_sentence_that_mentions_the_start_of_a_comment_hides_nothing() {
    let text = format!("## 2.0.0\n- Escape <!-- too\n\n{OLDEST}\n<!-- generated -->\n");
    assert_eq!(notes(&Project::of(&text)), "2.0.0: Escape <!-- too; 1.0.0: First");
    assert_warns(&text, 2, "shown as text");
}

#[test]
fn headings_in_rarer_styles_are_releases() {
    for style in [
        "## Ver.N",
        "## N Bug fixes and some speed for large files",
        "## Widget Pro Server Edition N",
        "## User-visible changes in N",
        "## N <small>May 2, 2020</small> { id=\"N\" }",
        "* **vN** (2020-05-02)",
        "**Widget N**",
        "N - Heron",
    ] {
        let text = ["2.1.0", "2.0.1"].map(|version| format!("{}\n\n- a\n\n", style.replace('N', version))).concat();
        assert_reads(&text, "2.1.0: a; 2.0.1: a");
    }
}

#[test]
fn two_numbers_and_words_open_a_release_only_in_a_falling_row_of_their_like() {
    assert_reads("## 1.3\n- a\n\n## 1.2 Some words\n- b\n\n## 1.1\n- c\n", "1.3: a; 1.2: b; 1.1: c");
    assert_reads("## 1.2 Some words\n- a\n\n## 1.1 Other words\n- b\n", "1.2: a; 1.1: b");
    assert_eq!(Project::of("## 1.1 Setup\n- a\n\n## 1.2 Usage\n- b\n").releases("version"), "");
}

#[test]
fn a_notes_markdown_has_the_addresses_of_its_reference_links() {
    let project =
        Project::of("## 1.0.0\n- See [![a][b]][c], [b][] and [c]\n\n[b]: https://b.example\n[c]: https://c.example\n");
    assert_eq!(
        project.json("export")["releases"][0]["notes"][0]["markdown"],
        "See [![a](https://b.example)](https://c.example), [b](https://b.example) and [c](https://c.example)"
    );
}

#[test]
fn a_bar_in_a_links_address_does_not_split_a_cell_of_the_notes_markdown() {
    let project = Project::of("## 1.0.0\n- a\n\n  | b |\n  | - |\n  | [p] |\n\n[p]: https://x.example/a|b\n");
    let markdown = shown(&project.json("export")["releases"][0]["notes"][0]["markdown"]);
    assert_has(&markdown, "| [p](https://x.example/a\\|b) |");
}

#[test]
fn a_stated_status_wins_over_the_look_of_a_version() {
    let project = Project::new()
        .with("a.md", "---\nversion: 1.3.0-k3s1\nstatus: final\n---\n- a\n")
        .with("b.md", "---\nversion: 1.2.0-rc\n---\n- b\n");
    assert_eq!(project.releases("status"), "final prerelease");
}

#[test]
fn a_release_is_read_despite_a_plain_slip() {
    for slip in [
        "\n\u{FEFF}## 1.1.0",
        "## [1.1.0] - 2025-02-01",
        "\n##1.1.0",
        "\n## 1. 1. 0",
        "\n## １．１．０",
        "\n1.1.0\n-----",
        "\n\n<br>\n## 1.1.0",
        "\n\n**1.1.0**\n",
        "\n\n### 1.1.0",
    ] {
        assert_reads(&format!("## 2.0.0\n\n- a{slip}\n- b\n\n{OLDEST}"), "2.0.0: a; 1.1.0: b; 1.0.0: First");
    }
    assert_reads("# 2.1.0 (2025-01-01)\n\n## 2.2.0\n\n- a\n\n# 2.0.0\n\n- b\n", "2.2.0: a; 2.1.0: ; 2.0.0: b");
    assert_reads("# Changes\n\n- 0.3.0 - a\n  - 0.3.1 - b\n- **0.2.0:** c\n", "0.3.1: b; 0.3.0: a; 0.2.0: c");
}

#[test]
fn a_release_that_may_be_lost_gets_a_warning() {
    for (body, line, hint) in [
        ("\n### 7.0.0\n- b", 5, "at their level"),
        ("\n##### 1.1.0\n- b", 5, "at their level"),
        ("\n## release 0.9 Some words\n- b", 5, "only its version"),
        ("\n## 0.9 Some words\n- b", 5, "only its version"),
        ("\n7.0.0 (2024-01-01)\n\n- b", 5, "head it like the others"),
        ("\n  ## 0.9.0\n- b", 5, "remove the indent"),
        ("\n<pre>\n\n## 0.9.0\n- b", 7, "close the HTML"),
        ("\n```sh\na\n\n## 0.9.0\n\n```sh\nb\n```", 8, "close the code fence"),
        ("\n````\na\n```", 5, "never closed"),
        ("\nEarlier:\n\n- 0.9.0 - b\n- 0.8.0 - c", 7, "head it like the others"),
    ] {
        assert_warns(&format!("## 2.0.0\n{OLDEST}{body}\n"), line + 1, hint);
    }
}

#[test]
fn both_sides_of_a_merge_conflict_are_read_with_a_warning() {
    let text = format!("<<<<<<< HEAD\n## 1.2.0\n- a\n=======\n## 1.1.0\n- b\n>>>>>>> topic\n\n{OLDEST}");
    assert_eq!(notes(&Project::of(&text)), "1.2.0: a; 1.1.0: b; 1.0.0: First");
    assert_warns(&text, 1, "merge conflict");
}

#[test]
fn a_stray_prerelease_heading_leaves_the_notes_with_the_final_release() {
    assert_reads(
        "# v1.4.0\n\n# Release notes for v1.4.0-rc.0\n\n- a\n\n# v1.4.0-rc.0\n\n- b\n",
        "1.4.0: a; 1.4.0-rc.0: b",
    );
    assert_reads("# Release 1.4.0\n\n- a\n\n# Release 1.4.0-rc.0\n\n- b\n", "1.4.0: a; 1.4.0-rc.0: b");
}

#[test]
fn a_heading_in_a_fence_is_code() {
    for fence in [
        "````md\n```\n##1.5.0\n```\n## 1.4.0\n````",
        "- b\n  ```md\n  ## 1.5.0\n  ```",
        "- b\n  ```md\n## 1.5.0\n- c\n  ```",
        "1. ```\n## 1.5.0\n```",
        "~~~\n```\n    ~~~\n#1.5.0\n~~~",
    ] {
        let project = Project::of(&format!("## 2.0.0\n\n- a\n\n{fence}\n\n{OLDEST}"));
        assert_eq!(project.releases("version"), "2.0.0 1.0.0", "{fence}");
        project.run("check --strict").done();
    }
    let unclosed = format!("## 2.0.0\n\n- a\n  ```\n  b\n\n{OLDEST}  ```\n  c\n  ```\n");
    assert_eq!(Project::of(&unclosed).releases("version"), "2.0.0 1.0.0");
}

#[test]
fn a_bare_url_is_linked_whole() {
    let page = release_page(
        "- https://example.org/pkg/__init__.py, **https://example.org/café** 见https://example.org/文档。",
    );
    for path in ["pkg/__init__.py", "café", "文档"] {
        assert_has(&page, &format!("<a href=\"https://example.org/{path}\">https://example.org/{path}</a>"));
    }
}

#[test]
fn html_is_read_as_a_browser_reads_it() {
    let page = release_page(
        "- <IMG SRC = 'my shot.png' alt=\"a < b > c\"> Vec<Item>\n\n<p title=\"<b>\">1 < 2 &copy; <Name></p>",
    );
    for part in ["my%20shot.png\"", "alt=\"a &lt; b &gt; c\"", "Vec&lt;Item&gt;", "1 &lt; 2 © &lt;Name&gt;"] {
        assert_has(&page, part);
    }
}

#[test]
fn each_variant_of_a_picture_has_the_class_of_its_colour_scheme() {
    let picture = "<picture>\n<source media=\"(prefers-color-scheme: dark)\" srcset=\"dark.png 2x\">\n<img src=\"light.png\">\n</picture>";
    for body in [
        "![a](dark.png#gh-dark-mode-only) ![a](light.png#gh-light-mode-only)",
        "<img src=\"dark.png#gh-dark-mode-only\"><img src=\"light.png#gh-light-mode-only\">",
        picture,
        &format!("- a {}", picture.replace('\n', "")),
    ] {
        let page = release_page(body);
        ["dark", "light"]
            .iter()
            .for_each(|scheme| assert_has(&page, &format!("{scheme}.png\" class=\"markdown-{scheme}-only\"")));
    }
}

#[test]
fn footnotes_and_named_anchors_lead_to_their_place() {
    let text = "## 1.1.0\n\n<a name=\"lead\"></a>Read this first.\n\n- BREAKING: <a name=\"Spot\"></a>a[^n] (#1, @ann)\n\
                - [b](#spot) [c](#old) [d](#lead) <b id=\"lead\">e</b>\n\n[^n]: zzfoot\n\n<a name=\"old\"></a>\n## 1.0.0\n\n- First\n";
    let project = Project::of(text);
    assert_eq!(dead_links(&project.build()), [""; 0]);
    project.run("check --strict").done();
    let page = project.page("releases/1.1.0.html");
    assert_has(&page, "1.1.0.html#pr-1\">b</a>");
    assert_has(&page, "1.0.0.html\">c</a>");
    for (link, place) in [("\">[n]</a>", "zzfoot"), ("\">d</a>", "Read this first")] {
        let (_, id) = page[..page.find(link).unwrap()].rsplit_once('#').unwrap();
        let (_, after) = page.split_once(&format!(" id=\"{id}\"")).unwrap();
        assert_has(after.split("</p>").next().unwrap(), place);
    }
}

#[test]
fn indented_code_that_looks_like_a_list_stays_code_on_a_page() {
    let project = Project::of(OLDEST).with("setup.md", "# Setup\n\n## Steps\n\n    - name: build\n");
    project.build();
    assert_has(&project.page("docs/setup.html"), "<pre><code>- name: build");
}
