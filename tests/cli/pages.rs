//! What the pages hold, and where they lie.

use crate::harness::*;

#[test]
fn the_example_site_has_these_files_and_no_dead_link() {
    let site = Project::copy("content").build();
    assert_eq!(dead_links(&site), [""; 0]);
    let listed = site.keys().filter(|path| {
        !path.starts_with("assets/data/") && !path.starts_with("pr/") && !path.starts_with("api/releases/")
    });
    insta::assert_snapshot!(listed.cloned().collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_release_opens_with_what_needs_action() {
    let project = Project::of(
        "## 1.0.0\n### Downloads\n[tar](https://example.org/a.tgz)\n### Fixed\n- zzfix\n- BREAKING: zzstray\n### Upgrade notes\n- zzurgent\n",
    );
    project.build();
    let page = project.page("releases/1.0.0.html");
    let places = ["Before you upgrade", "zzurgent", "zzstray", "zzfix", "<details class=\"fold", "a.tgz"]
        .map(|part| page.find(part).unwrap());
    assert!(places.is_sorted(), "{places:?}");
    assert_has(&page, "<span>3 changes</span>");
}

#[test]
fn what_may_break_follows_what_needs_action_and_shows_its_words() {
    let project = Project::of(
        "## 1.0.0\n### Changed\n- zzplain\n- Drop support for Python 3.8\n### Upgrade notes\n- Move the spool (#1)\n### Breaking\n- Move the spool (#1)\n",
    );
    project.build();
    let page = project.page("releases/1.0.0.html");
    let article = &page[page.find("<article").unwrap()..];
    let places = ["1 may break", "id=\"cb-action\"", "id=\"cb-may-break\"", "Inferred from “Drop support", "zzplain"]
        .map(|part| article.find(part).unwrap());
    assert!(places.is_sorted(), "{places:?}");
    let in_box = article[places[1]..places[2]].matches("data-item").count();
    assert_has(article, &format!("<b class=\"action\">{in_box} need"));
}

#[test]
fn the_home_page_tells_a_backport_once() {
    let fix = "- Close the spool file when the agent stops";
    let project = Project::of(&format!(
        "## 2.0.1 - 2024-03-01\n{fix} (#5)\n## 2.0.0 - 2024-02-01\n- Two\n## 1.0.1 - 2024-03-01\n{fix} (#6)\n## 1.0.0 - 2024-01-01\n- One\n"
    ));
    project.build();
    assert_eq!(project.page("index.html").matches("Close the spool").count(), 1);
    assert_has(&project.page("index.html"), "1 change is also in a release above.");
}

#[test]
fn a_highlight_has_its_kind_and_its_code_and_is_not_repeated() {
    let project = Project::of(
        "## 2.0.0 - 2024-02-01\n### Fixed\n- Let a parser take `a` and `<b>` (#5)\n\n  In detail.\n\
         ## 1.0.0 - 2020-01-01\n### Fixed\n- Let a parser take `a` and `<b>` (#6)\n\n  For quite another reason, told at some length.\n\
         ### Security\n- Check `t` in the token\n",
    );
    project.build();
    let page = project.page("index.html");
    assert_eq!(page.matches("parser take").count(), 1);
    assert_has(&page, "<b class=\"fix\">Fix</b> <a href=\"releases/2.0.0.html#pr-5\">Let ");
    assert_has(&page, "<code>&lt;b&gt;</code></a>");
    assert_has(&page, ">Check <code>t</code> in the token</a>");
}

#[test]
fn what_each_package_has_not_released_is_one_group_and_no_release() {
    let changelog = "## Unreleased\n- Soon\n## 1.0.0\n- One\n";
    let project = Project::of(changelog).with("a/CHANGELOG.md", changelog).with("b/CHANGELOG.md", changelog);
    project.build();
    let page = project.page("releases/index.html");
    assert_eq!(page.matches(">Next<").count(), 1);
    assert_has(&page, "3 releases of");
}

#[test]
fn what_is_unreleased_is_called_so_in_the_sites_language() {
    let project =
        Project::of("## Unreleased\n- Removed the `--spool-dir` flag (#5, @ann)\n## 1.1.0\n- Two\n## 1.0.0\n- One\n")
            .configured("language = 'de'");
    project.build();
    for path in
        ["index", "releases/unreleased", "releases/1.1.0", "pr/5", "pr/index", "authors/ann", "names/--spool-dir"]
    {
        let page = project.page(&format!("{path}.html")).to_lowercase();
        let text: String = page.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect();
        assert!(text.contains("unveröffentlicht") && !text.contains("unreleased"), "{path}: {text}");
    }
}

#[test]
fn a_name_in_a_note_leads_to_its_history() {
    let project = Project::of(
        "## 2.0.0\n- Removed the `--spool-dir` flag. See [`--spool-dir`](https://example.org/).\n## 1.1.0\n- Deprecated --spool-dir.\n## 1.0.0\n- Added the `--spool-dir=PATH` flag\n",
    );
    assert_eq!(dead_links(&project.build()), [""; 0]);
    let link = "<a class=\"name\" href=\"../names/--spool-dir.html\">--spool-dir</a>";
    for version in ["1.0.0", "1.1.0", "2.0.0"] {
        assert_has(&project.page(&format!("releases/{version}.html")), link);
    }
    assert_has(&project.page("releases/2.0.0.html"), "<a href=\"https://example.org/\"><code>--spool-dir</code></a>");
    let page = project.page("names/--spool-dir.html");
    let places = ["<b>Added", "<b>Deprecated", "<b>Removed", "</ol>", "=PATH", "Deprecated <a", "See <a"]
        .map(|part| page.find(part).unwrap());
    assert!(places.is_sorted(), "{places:?}");
    assert_has(&project.page("names/index.html"), "<li data-item=\"removed\"><a href=\"../names/--spool-dir.html\">");
}

#[test]
fn a_pull_requests_page_lists_its_backports_by_date() {
    let project = Project::copy("content");
    project.build();
    let page = project.page("pr/664.html");
    let list = &page[page.find("<ol").unwrap()..];
    assert!(
        ["2.2.0-beta.1<", "2.0.3<", "#668", "2.1.2<", "#667", "2.2.0<"]
            .map(|part| list.find(part).unwrap())
            .is_sorted()
    );
    assert_has(&project.page("releases/2.2.0.html"), "@godwit-demo <b>first</b>");
    assert!(!project.page("releases/1.7.0.html").contains("<b>first"));
}

#[test]
fn distinct_names_get_distinct_paths() {
    let project =
        Project::of("## 1.0.0+A\n### C++\n- a (#12, @index)\n### C#\n- b (one/r#12)\n- c (two/r#12) [SIG ../../Up]\n")
            .with("index.md", "# Top")
            .with("Guide.md", "# One")
            .with("guide/More.md", "# Two");
    let site = project.build();
    let count = |folder: &str| site.keys().filter(|path| path.starts_with(folder)).count();
    assert_eq!([count("components/"), count("pr/"), count("authors/"), count("sigs/")], [3, 4, 2, 2]);
    assert!(site.keys().all(|path| *path == path.to_lowercase()) && site.contains_key("docs/guide/index.html"));
    assert_eq!(dead_links(&site), [""; 0]);
}

#[test]
fn long_lists_are_paged() {
    let project = Project::of(&format!(
        "## 1.0.0\n{}",
        (1..=201).map(|number| format!("- Note (#{number}, @ann)\n")).collect::<String>()
    ));
    project.build();
    assert_eq!(
        ["authors/ann.html", "authors/ann~p2.html"].map(|page| project.page(page).matches("<li data-item").count()),
        [200, 1]
    );
}

#[test]
fn markdown_renders_as_on_a_forge() {
    let note = "- See https://example.org/a_b, www.example.org, :tada: fe80:a:1, #3, KEP-12, GHSA-abcd-efgh-ijkl and @ann[^n] (#1, @ann)\n\n\
                > [!NOTE]\n> Mind <table> and <version>.\n\n```rust\nlet x = \"<b>\";\n```\n\n[^n]: A footnote\n";
    let project = Project::of(&format!("## 1.0.0\n{note}")).configured("repo = 'o/r'");
    assert_eq!(dead_links(&project.build()), [""; 0]);
    let page = project.page("releases/1.0.0.html");
    insta::assert_snapshot!(page[page.find("<section").unwrap()..page.find("</section").unwrap()]);
}

#[test]
fn no_markup_of_the_users_can_run() {
    let tricks = "- <a href=\"jAva&#x09;script:ran()\">a</a> <svg onload=ran()> ![\"><b onclick=ran()>](x.png) [b](data:text/html,ran())\n\
                  - &#xFDD0;C&#xFDD0; <b title=\"&#xFDD0;M@a&#xFDD0;\" style=\"x\" id=\"cb-main\">b</b> <input onfocus=ran()>\n\n<div title=\"\n\n#1 @a\n\n\" onclick=ran()>\n";
    let project = Project::new()
        .with("CHANGELOG.md", std::fs::read_to_string(repository("tests/fixtures/markup.md")).unwrap() + tricks);
    let project = project.configured(
        "title = '</title><script>ran()</script>'\nnav = [{ title = 'x', url = 'javascript:ran()' }]\nrepo = 'o/r'",
    );
    let site = project.build();
    let live = regex::Regex::new(
        r#"(?i)<script>(window|ran)|<[^<>]* on[a-z]+=[^<>]*(ran|window)|<[^<>]*(href|src)="(java|data:text)|\x{FDD0}"#,
    )
    .unwrap();
    // Inside a quoted attribute, such text is only text.
    let quoted = regex::Regex::new(r#"(content|title|alt)="[^"]*""#).unwrap();
    for (path, bytes) in site.iter().filter(|(path, _)| path.ends_with(".html") || path.starts_with("assets/data/")) {
        // The search and the guide put the HTML in their data on the page as it is.
        let html = String::from_utf8_lossy(bytes).replace("\\\"", "\"");
        assert_eq!(live.find(&quoted.replace_all(&html, "")).map(|found| found.as_str()), None, "{path}");
    }
    assert_eq!(dead_links(&site).iter().filter(|link| !link.contains("javascript:")).count(), 0);
    assert_has(&project.page("releases/1.0.0.html"), "get &lt;kind&gt;/&lt;name&gt; to list {{ items }} and {% raw %}");
    assert_has(&project.page("releases/1.0.0.html"), "<kbd>Ctrl</kbd>");
}

#[test]
fn links_between_files_follow_them_to_their_pages() {
    let links = "[a](../CHANGELOG.md#fixed-1) [b](/CHANGELOG.md) [c](other) [d](../src/a%20b.rs#L3) ![e](shot.png) [f](/manual/x.md)";
    let project = Project::of("## 1.1.0\n### Fixed\n- a\n## 1.0.0\n### Fixed\n- b\n")
        .with("docs/guide.md", links)
        .with("docs/other.md", "Text")
        .with("docs/shot.png", "png");
    let project = project.configured(
        "repo = 'o/r'\nnav = [{ title = 'Guide', url = 'docs/guide.md' }]\ndocs_url = 'https://docs.example.org'",
    );
    assert_eq!(dead_links(&project.build()), [""; 0]);
    let urls = [
        "../releases/1.0.0.html#fixed",
        "../releases/index.html",
        "../docs/other.html",
        "https://github.com/o/r/blob/HEAD/src/a%20b.rs#L3",
        "../files/docs/shot.png",
        "https://docs.example.org/manual/x/",
    ];
    urls.iter().for_each(|url| assert_has(&project.page("docs/guide.html"), &format!("=\"{url}\"")));
}

#[test]
fn what_stands_before_the_first_release_is_kept_but_a_table_of_contents_is_not() {
    let project = Project::of(&format!(
        "# Changelog\n\nWe follow zzpolicy.\n\n## Contents\n- [zzentry](#110)\n\n<!-- zzcomment -->\n{SIMPLE}"
    ));
    let site = project.build();
    assert_has(&project.page("releases/index.html"), "zzpolicy");
    assert_nowhere(&site, "zzentry");
    assert_nowhere(&site, "zzcomment");
}

#[test]
fn an_image_after_the_attribution_stays() {
    let project = Project::of("## 1.0.0\n- A new look (#1, @ann)\n  ![Before and after](https://example.org/a.png)\n");
    project.build();
    assert_has(&project.page("pr/1.html"), "alt=\"Before and after\"");
}

#[test]
fn a_highlight_does_not_repeat_the_label_before_it() {
    let project = Project::of("## 1.0.0\n\n- **fixed:** Close the spool\n- parser: Read tabs\n");
    project.build();
    let home = project.page("index.html");
    assert_has(&home, ">Close the spool</a>");
    assert_has(&home, ">parser: Read tabs</a>");
}

#[test]
fn a_names_step_in_a_release_to_come_says_so() {
    let project = Project::of("## 2.0.0 (unreleased)\n\n- Remove `make_ticket`.\n\n## 1.0.0\n\n- Add `make_ticket`.\n");
    project.build();
    assert_has(&project.page("names/make_ticket.html"), "2.0.0</a> <small>Unreleased</small>");
}

#[test]
fn a_logo_that_is_missing_is_called_so() {
    Project::of(SIMPLE).configured("logo = 'logo.svg'").try_build().fails_with("the logo `logo.svg` does not exist");
}
