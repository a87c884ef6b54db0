//! The reading rules. Each file in `fixtures/reading` has what is read from it beside it, as a snapshot.

mod releases;

use std::fmt::Write;

use serde_json::Value;

use crate::harness::*;

/// A line for each release and each note, with the fields that are set.
fn digest(model: &Value) -> String {
    let mut text = String::new();
    for release in model["releases"].as_array().unwrap() {
        let facts = ["package", "name", "date", "previous"].into_iter().filter(|key| !release[key].is_null());
        let facts: String = facts.map(|key| format!(" {key}={}", shown(&release[key]))).collect();
        writeln!(text, "{} {}{facts}", shown(&release["version"]), shown(&release["status"])).unwrap();
        for note in release["notes"].as_array().unwrap() {
            write!(
                text,
                "  {}{} {:?}",
                shown(&note["kind"]),
                if note["action_required"] == true { "!" } else { "" },
                shown(&note["text"])
            )
            .unwrap();
            for key in ["prs", "issues", "commits", "authors", "sigs", "components", "cves"] {
                let name = |item: &Value| {
                    shown(item.get("page").or(item.get("label")).unwrap_or(item))
                        .replace("pr/", "")
                        .replace(".html", "")
                };
                let names: Vec<String> = note[key].as_array().unwrap().iter().map(name).collect();
                text.extend((!names.is_empty()).then(|| format!(" {key}={}", names.join(","))));
            }
            text.extend(note["context"].as_str().map(|context| format!(" context={context:?}")));
            text.push('\n');
        }
    }
    text
}

fn assert_reads_as_its_snapshot(name: &str) {
    let folder = repository("tests/fixtures/reading");
    let file = format!("{name}.md");
    let project = Project::new().with(&file, std::fs::read(folder.join(&file)).unwrap());
    insta::with_settings!({ snapshot_path => &folder, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, digest(&project.json("export")));
    });
    assert_eq!(dead_links(&project.build()), [""; 0]);
}

/// A test for each fixture, and one that fails for a fixture that is not listed.
macro_rules! fixtures {
    ($($test:ident: $name:literal,)*) => {
        $(
            #[test]
            fn $test() {
                assert_reads_as_its_snapshot($name);
            }
        )*

        #[test]
        fn every_fixture_is_listed() {
            for file in tree(&repository("tests/fixtures/reading")).keys() {
                assert!(file.strip_suffix(".md").is_none_or(|name| [$($name),*].contains(&name)), "{file} has no test");
            }
        }
    };
}

fixtures! {
    numbers_and_people_within_sentences: "citations",
    several_versions: "several-versions",
    days_among_versions: "days-among-versions",
    action: "action",
    ascending: "ascending",
    attribution: "attribution",
    authors: "authors",
    bundled_products: "bundled-products",
    credits_apart: "credits-apart",
    date_and_version_in_the_file_name: "2021-04-08-widget-3-9-1-released",
    dates: "dates",
    front_matter: "front-matter",
    front_matter_toml: "front-matter-toml",
    kinds: "kinds",
    maturity: "maturity",
    mentions: "mentions",
    mixed_levels: "mixed-levels",
    nesting: "nesting",
    not_releases: "not-releases",
    packages_in_one_file: "packages-in-one-file",
    paragraph_headings: "paragraph-headings",
    people: "people",
    prose_notes: "prose-notes",
    references: "references",
    release_headings: "release-headings",
    renamed_product: "renamed-product",
    series_groups: "series-groups",
    series_in_the_file_name: "4.2-NOTES",
    shifted_lists: "shifted-lists",
    sigs_and_components: "sigs-and-components",
    summary_and_details: "summary-and-details",
    tables: "tables",
    trailing_dots: "trailing-dots",
    version_order: "version-order",
    versions_as_counts: "versions-as-counts",
    versions_as_days: "versions-as-days",
    versions_as_items: "versions-as-items",
    versions_as_paragraphs: "versions-as-paragraphs",
}

#[test]
fn a_summary_stays_on_the_page_though_its_lines_are_no_notes() {
    let project = Project::of(
        "## 1.0.0\n### Summary\n- Enh #2: Read a pipe\n### Details\n- Enhancement #2: Read a pipe\n\n  At last.\n",
    );
    assert_eq!(each(&project.json("export")["releases"][0]["notes"], "section"), ["Details"]);
    project.build();
    assert_has(&project.page("releases/1.0.0.html"), "<li>Enh #2: Read a pipe</li>");
}

#[test]
fn a_lead_in_and_a_parent_label_tell_what_happens_to_their_items() {
    for above in ["The following flags were removed:\n\n", "- Removed:\n  "] {
        let model = Project::of(&format!("## 1.1.0\n\n{above}- `--wait`\n")).json("export");
        assert_eq!(each(&model["releases"][0]["notes"], "breaking"), ["true"], "{above}");
        assert_eq!(each(&model["names"][0]["events"], "stage"), ["removed"], "{above}");
    }
}

#[test]
fn a_link_to_an_authors_home_page_is_kept() {
    let project = Project::of("## 1.0.0\n- Close the file -- by [Ana Lee](https://ana.example/)\n");
    project.build();
    assert_has(&project.page("releases/1.0.0.html"), "href=\"https://ana.example/\"");
    assert_has(&project.page("authors/ana-lee.html"), "Close the file");
}

#[test]
fn an_unusual_name_in_brackets_counts_where_the_file_signs_its_notes() {
    let last_authors = |others: &str| {
        let project = Project::of(&format!("## 1.0.0\n{}- Close the file (Kestrel Voss)\n", others.repeat(30)));
        project.json("export")["releases"][0]["notes"][30]["authors"].to_string()
    };
    assert_eq!(last_authors("- Tidy up (Ana Lee)\n"), "[\"kestrel-voss\"]");
    assert_eq!(last_authors("- Tidy up\n"), "[]");
}

#[test]
fn files_saved_in_other_ways_give_the_same_site() {
    let clean = "## 1.0.0\n\n### Fixed\n\n- Café (#1, @ann)\n- Second\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let expected = Project::of(clean).configured("title = \"Café\"\n").build();
    let variants: [Vec<u8>; 12] = [
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
        utf16(clean, u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
        clean.replace("- ", "* ").into(),
        clean.replace("- ", "• ").into(),
        clean.replace(' ', "\u{A0}").into(),
        clean.replace("### Fixed", "\u{1B}[1;32m### Fixed\u{1B}[0m").into(),
        clean.replace("- ", " + ").into(),
        clean.replace("- ", "    - ").into(),
        clean.replace("- ", "\t-\t").into(),
        clean.trim_end().into(),
    ];
    for variant in variants {
        let project = Project::new()
            .with("CHANGELOG.md", &variant)
            .with("changebook.toml", utf16("title = \"Café\"\r\n", u16::to_le_bytes));
        assert_eq!(differences(&project.build(), &expected), [""; 0], "{:?}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn text_in_another_encoding_is_refused_at_its_line() {
    Project::new().with("CHANGELOG.md", b"## 1.0.0\n\n- Caf\xE9\n").try_build().fails_with("CHANGELOG.md:3:6");
}

#[test]
fn broken_front_matter_is_an_error_since_it_may_hide_a_draft() {
    Project::of("---\ndraft: true\ntitle: a: b\n---\n## 1.0.0\n").try_build().fails_with("CHANGELOG.md:3");
}

#[test]
fn an_anchor_survives_edits_to_other_notes() {
    let ids =
        |notes: &str| each(&Project::of(&format!("## 1.0.0\n{notes}")).json("export")["releases"][0]["notes"], "id");
    let before = ids("- One (#1)\n- Two (#1)\n- Three\n");
    assert_eq!(
        ids("- New\n- One, reworded (#1)\n- Newer (#1)\n- Two (#1)\n- Three\n")[1..],
        [&before[0], &ids("- x (#1)\n- Newer (#1)\n")[1], &before[1], &before[2]].map(String::clone)
    );
}

#[test]
fn references_resolve_past_the_markdown_parsers_budget() {
    let url = format!("https://github.com/o/{}/pull/7", "r".repeat(80));
    let project = Project::of(&format!("## 1.0.0\n{}\n[#7]: {url}\n", "- Again [#7]\n".repeat(2000)));
    assert_eq!(project.json("export")["releases"][0]["notes"][1999]["text"], "Again");
    project.write("CHANGELOG.md", format!("## 1.0.0\n{}\n[it]: {url}\n", "- See [it] here\n".repeat(2000)));
    assert_eq!(project.json("export")["releases"][0]["notes"][1999]["text"], "See it here");
}

#[test]
fn the_config_overrides_guesses() {
    let project = Project::of("## 1.2.0\n### Squashed\n- a (#1, @Old) [SIG Net]\n### Heed\n- ctl: b\n### Platforms\n- Linux\n## 1.1.0\n- c\n## 1.0.0\n- d\n").configured(
        "[sections]\nfix = ['Squashed']\naction-required = ['heed']\nprose = ['Platforms']\n\
         [aliases]\nauthors = { old = 'New' }\nsigs = { Net = 'Network' }\ncomponents = { ctl = 'relayctl' }\n\
         [releases.'1.2']\ndate = 2024-03-04\nprevious = '1.0.0'\nstatus = 'yanked'\n",
    );
    let expected = "1.2.0 yanked date=2024-03-04 previous=1.0.0\n  fix \"a\" prs=1 authors=new sigs=network\n  change! \"ctl: b\" components=relayctl\n1.1.0";
    assert_has(&digest(&project.json("export")), expected);
}

#[test]
fn a_wrong_config_names_its_line() {
    let wrong = [
        "titel = 'x'",
        "accent = 'red; }'",
        "base_url = 'example'",
        "theme = 'none'",
        "logo = 'none.svg'",
        "[sections]\nfixes = []",
        "[releases.'9.9.9']",
        "[releases.'1.0.0']\nprevious = '1.1.0'",
    ];
    for (config, line) in wrong.into_iter().zip([2, 2, 2, 2, 2, 3, 2, 2]) {
        Project::of(SIMPLE)
            .configured(&format!("title = 'T'\n{config}\n"))
            .try_build()
            .fails_with(&format!("changebook.toml:{line}:"));
    }
}

#[test]
fn check_lists_each_kind_of_mistake() {
    let project = Project::copy("tests/fixtures/check").with("loose.md", "- A note (#1, @ann)\n");
    insta::assert_snapshot!(project.run("check").done().stderr);
    project.run("check --strict").fails_with("12 warnings");
    let built = project.try_build().done().stderr;
    assert!(built.contains("12 warnings") && !built.contains("never closed"), "{built}");
}

#[test]
fn the_example_and_our_own_docs_have_no_warning() {
    for folder in ["content", ""] {
        Run::of(Project::new().command("check --strict").arg(repository(folder))).done();
    }
}

#[test]
fn a_series_file_may_list_its_releases_as_items_over_notes_indented_by_one_space() {
    let text = "* 7.0.3 (2024-01-31)\n\n * Fix the lid\n * Fix the hinge\n\n* 7.0.2 (2023-12-30)\n\n * Oil the gear\n * Paint it\n";
    let model = Project::new().with("CHANGELOG-7.0.md", text).json("export");
    let releases = model["releases"].as_array().unwrap().iter();
    let read: Vec<_> =
        releases.map(|release| (shown(&release["version"]), release["notes"].as_array().unwrap().len())).collect();
    assert_eq!(read, [("7.0.3".to_owned(), 2), ("7.0.2".to_owned(), 2)]);
}
