//! Announcements, branding, the journal, and the files that show a project's news elsewhere.

use serde_json::{Value, json};

use crate::harness::*;

const CHANGELOG: &str = "## 2.0.0 - 2024-03-01\n- Bump raftlog from 1 to 2\n- BREAKING: Drop the spool (#3)\n- Add queues (#4)\n\
    ## 1.0.0 - 2024-01-01\n- First\n";
const FRONT: &str = "---\ntitle: A <new> engine\ndescription: Twice as fast.\nimage: engine.gif\n---\n";
/// The head of a picture of 300 by 100 pixels.
const GIF: &[u8] = b"GIF89a\x2c\x01\x64\x00\x00\x00\x00\x00\x00\x00";

fn announced(body: &str) -> Project {
    Project::of(CHANGELOG)
        .configured("title = 'Relay'\nbase_url = 'https://example.org/notes/'\nrepo = 'acme/relay'")
        .with("releases/2.0.0.md", format!("{FRONT}{body}"))
        .with("releases/engine.gif", GIF)
}

fn latest(project: &Project) -> Value {
    serde_json::from_str(&project.page("api/latest.json")).unwrap()
}

#[test]
fn an_announcement_opens_its_release_in_every_theme_and_adds_no_changes() {
    let project = announced("We rewrote it.\n\n## Highlights\n\n- Queues at last\n");
    project.run("check --strict").done();
    assert_eq!(project.json("export")["releases"][0]["notes"].as_array().unwrap().len(), 3);
    for theme in ["default", "ledger", "journal"] {
        project.run(&format!("build --out ../site --theme {theme}")).done();
        let page = project.page("releases/2.0.0.html");
        let parts = [
            "<h1>A &lt;new&gt; engine",
            "1 needs action",
            "width=\"300\" height=\"100\"",
            "We rewrote it.</p>",
            "Queues at last",
            "Drop the spool",
        ];
        assert!(parts.map(|part| page.find(part).expect(part)).is_sorted(), "{page}");
        assert_has(&page, "og:image\" content=\"https://example.org/notes/files/releases/engine.gif");
        assert_has(&page, "https://github.com/acme/relay/blob/HEAD/CHANGELOG.md");
        for part in ["engine", "Twice as fast.", "engine.gif", "We rewrote it."] {
            ["index.html", "atom.xml"].iter().for_each(|path| assert_has(&project.page(path), part));
        }
        assert!(!project.page("security.xml").contains("engine.gif"));
        assert_eq!(dead_links(&project.site()), [""; 0]);
    }
}

#[test]
fn an_announcement_keeps_the_notes_that_a_reader_needs() {
    let project = announced(
        "## Features\n\n- Queues at last (#4)\n- Add a tour (#9)\n\n## Action required\n\n- Empty the cache first\n",
    );
    let notes = each(&project.json("export")["releases"][0]["notes"], "text");
    assert_eq!((&notes[..2], notes.len()), (&["Empty the cache first".to_owned(), "Add a tour".to_owned()][..], 5));
}

#[test]
fn a_release_that_only_its_announcement_has_keeps_all_its_notes() {
    let project =
        announced("Text.").with("releases/3.0.0.md", "---\ntitle: Tours\n---\n- Add a tour\n- Fix the lock\n");
    project.build();
    assert_eq!(each(&latest(&project)["highlights"], "text"), ["Add a tour", "Fix the lock"]);
    assert_has(&project.page("releases/3.0.0.html"), "<h1>Tours");
}

#[test]
fn a_title_that_only_names_the_release_or_the_file_is_no_headline() {
    let project = Project::of(&format!("---\ntitle: Our changes\n---\n{SIMPLE}"));
    for title in ["v3.0.0", "Relay 3.0", "Relay 3.0.0 Released", "Version 3.0.0"] {
        project.write("releases/3.0.0.md", format!("---\ntitle: {title}\n---\n- Add a tour\n"));
        project.build();
        assert_eq!(each(&latest(&project)["releases"], "title"), ["-"; 3], "{title}");
    }
}

#[test]
fn a_private_picture_or_a_draft_is_not_announced() {
    let project =
        announced("Text.").configured("base_url = 'https://example.org/'\nrepo = 'acme/relay'\nexclude = ['*.gif']");
    assert_nowhere(&project.build(), "engine.gif");
    project.write("releases/2.0.0.md", FRONT.replace("title:", "draft: true\ntitle:"));
    assert_nowhere(&project.build(), "Twice as fast");
    for key in ["logo", "logo_dark", "favicon", "image"] {
        project.write("changebook.toml", format!("exclude = ['*.gif']\n{key} = 'releases/engine.gif'"));
        project.try_build().fails_with("changebook.toml:2");
    }
}

#[test]
fn pictures_get_their_size_and_videos_their_controls() {
    let body = "![a](engine.gif) <img src=engine.gif width=50> ![b](wide.svg) ![A \"tour\"](tour.mp4)\n\n\
        <video src=\"tour.mp4\" poster=\"engine.gif\" onplay=\"x()\"></video>\n";
    let project = announced(body)
        .with("releases/tour.mp4", "film")
        .with("releases/wide.svg", "<svg stroke-width='2' width='100%' viewBox='0 0 640.2 80'/>");
    let (site, page) = (project.build(), project.page("releases/2.0.0.html"));
    for part in [
        "engine.gif\" width=\"300\" height=\"100\" alt=\"a\" loading=\"lazy\"",
        "engine.gif\" width=\"50\" loading=\"lazy\">",
        "wide.svg\" width=\"640\" height=\"80\"",
        "<video src=\"../files/releases/tour.mp4\" preload=\"metadata\" aria-label=\"A &quot;tour&quot;\" controls",
        "poster=\"../files/releases/engine.gif\" controls",
    ] {
        assert_has(&page, part);
    }
    assert!(site["files/releases/tour.mp4"] == b"film" && !page.contains("onplay"));
}

#[test]
fn a_wide_logo_stands_for_the_title_unless_the_config_says_otherwise() {
    let project = Project::of(SIMPLE).with("wide.gif", GIF).with("square.svg", "<svg width='9' height='9'/>");
    let cases = [
        ("logo = 'wide.gif'", false),
        ("logo = 'wide.gif'\nshow_title = true", true),
        ("logo = 'square.svg'", true),
        ("logo = 'square.svg'\nshow_title = false", false),
        ("show_title = false", true),
    ];
    for (config, shows_title) in cases {
        project.write("changebook.toml", format!("title = 'Relay'\n{config}"));
        project.build();
        assert_eq!(project.page("index.html").contains("<span>Relay</span></a>"), shows_title, "{config}");
    }
    project.write(
        "changebook.toml",
        "base_url = 'https://example.org'\nlogo = 'wide.gif'\nfavicon = 'square.svg'\nimage = 'wide.gif'",
    );
    project.build();
    for part in ["rel=\"icon\" href=\"../files/square.svg", "og:image\" content=\"https://example.org/files/wide.gif"] {
        assert_has(&project.page("pr/1.html"), part);
    }
}

#[test]
fn the_latest_release_is_the_highest_that_stands_and_its_highlights_are_no_bumps() {
    let project = Project::of(
        "## Unreleased\n- Next\n## 3.0.0-rc.1 - 2024-06-01\n- Soon\n## 2.0.1 - 2024-05-01 [YANKED]\n- Oops\n\
         ## 2.0.0 - 2024-03-01\n### Features\n- Relay is now built with Go 1.23.5\n### Fixes\n- Close the spool\n\
         ### Dependencies\n- raftlog: 1.0.0 → 2.0.0\n## 1.0.1 - 2024-04-01\n- Bump raftlog from 0.9 to 1.0\n",
    );
    project.build();
    let latest = latest(&project);
    assert_eq!((&latest["version"], &latest["page"]), (&json!("2.0.0"), &json!("releases/2.0.0.html")));
    assert_eq!(each(&latest["highlights"], "text"), ["Close the spool"]);
    assert_eq!(each(&latest["releases"], "version"), ["1.0.1", "2.0.0"]);
    assert_eq!(each(&latest["releases"][0]["highlights"], "text"), ["Bump raftlog from 0.9 to 1.0"]);
    assert_has(&project.page("badge.svg"), ">2.0.0</text>");
    assert_has(&project.page("llms.txt"), "[2.0.0](api/releases/2.0.0.json)");
    ["<span>2 changes<", ">1 dependency change<"]
        .iter()
        .for_each(|part| assert_has(&project.page("releases/2.0.0.html"), part));
}

#[test]
fn each_package_has_a_badge_and_a_static_file_takes_the_place_of_ours() {
    let project = Project::new()
        .with("core/CHANGELOG.md", "## 5.0.0 - 2024-01-01\n- One\n")
        .with("cli/CHANGELOG.md", "## 1.2.0 - 2024-02-01\n- Two\n")
        .with("static/llms.txt", "Mine");
    project.build();
    assert_has(&project.page("badge.svg"), "cli: 1.2.0");
    assert_has(&project.page("releases/core/badge.svg"), "core: 5.0.0");
    assert_eq!(project.page("llms.txt"), "Mine");
}

#[test]
fn the_journal_has_every_release_on_one_of_its_pages() {
    let releases: String = (1..=21).rev().map(|minor| format!("## 1.{minor}.0\n- Note {minor}. (#7)\n")).collect();
    let project = Project::of(&releases).configured("theme = 'journal'");
    let site = project.build();
    let pages = ["index.html", "index~p2.html", "index~p3.html"].map(|page| project.page(page));
    assert_eq!(pages.each_ref().map(|page| page.matches("<article").count()), [10, 10, 1]);
    assert!(pages[0].contains("Note 21.") && pages[2].contains("Note 1."));
    assert_eq!(dead_links(&site), [""; 0]);
}

#[test]
fn a_language_without_words_is_reported() {
    for (language, is_reported) in [("fr", true), ("zh-TW", true), ("de-AT", false), ("en_GB", false), ("zh", false)] {
        let run = Project::of(SIMPLE).configured(&format!("language = '{language}'")).try_build().done();
        assert_eq!(
            format!("{}{}", run.stdout, run.stderr).contains("the interface is in English"),
            is_reported,
            "{language}"
        );
    }
}

#[test]
fn a_site_of_several_projects_has_the_news_of_all() {
    let project = Project::new()
        .with("changebook.toml", "[[projects]]\npath = '../a'\n[[projects]]\npath = '../b'\n")
        .with("../a/CHANGELOG.md", SIMPLE)
        .with("../b/CHANGELOG.md", "## 7.0.0 - 2024-01-15\n- One\n");
    project.build();
    let pages = ["a/releases/1.1.0.html", "b/releases/7.0.0.html", "a/releases/1.0.0.html"];
    assert_eq!(each(&latest(&project)["releases"], "page"), pages);
    assert_has(&project.page("b/api/latest.json"), "\"page\":\"releases/7.0.0.html");
    assert_has(&project.page("llms.txt"), "(b/llms.txt)");
}

#[test]
fn packages_without_dates_take_turns_and_warnings_leave_room_for_a_feature() {
    let project = Project::new()
        .with("a/CHANGELOG.md", "## 2.0.0\n### Breaking\n- One\n- Two\n- Three\n### Added\n- Four\n## 1.0.0\n- Five\n")
        .with("b/CHANGELOG.md", "## 0.2.0\n- Six\n## 0.1.0 - 2020-01-01\n- Seven\n");
    project.build();
    assert_eq!(each(&latest(&project)["releases"], "version"), ["2.0.0", "0.2.0", "1.0.0", "0.1.0"]);
    assert_eq!(each(&latest(&project)["highlights"], "text"), ["One", "Two", "Four"]);
}

#[test]
fn the_guide_quotes_an_announcement_only_for_a_warning_and_the_changelog_gives_the_date() {
    let project = announced("We rewrote it.\n");
    assert!(!project.run("upgrade 1.0.0 2.0.0").done().stdout.contains("We rewrote it."));
    assert_has(&project.run("explain releases/2.0.0.md:6").done().stdout, "prose of an announcement");
    project.write("releases/2.0.0.md", "---\ntitle: New\ndate: 2024-03-09\n---\n> [!WARNING]\n> It is slow on ARM.\n");
    assert_has(&project.run("upgrade 1.0.0 2.0.0").done().stdout, "It is slow on ARM.");
    assert_eq!(project.json("export")["releases"][0]["date"], "2024-03-01");
}

#[test]
fn notes_opens_with_the_title_the_description_and_the_picture_once() {
    let head = "# A \\<new> engine\n\nTwice as fast.\n\n![](https://example.org/notes/files/releases/engine.gif)\n\nText.\n\n- Bump";
    for body in ["Text.\n", "## A <new> engine\n\nText.\n"] {
        let notes = announced(body).run("notes 2.0.0").done().stdout;
        assert!(notes.starts_with(head), "{notes}");
    }
    let notes = announced("![](engine.gif) Twice as fast.\n").run("notes 2.0.0").done().stdout;
    assert_eq!(["engine.gif", "Twice as fast"].map(|part| notes.matches(part).count()), [1, 1], "{notes}");
}

#[test]
fn notes_without_a_heading_get_one_after_an_announcement() {
    let project = announced("## Highlights\n\nWe rewrote it.\n");
    project.build();
    let page = project.page("releases/2.0.0.html");
    let parts = ["href=\"#cb-changes\"", "We rewrote it.</p>", "<h2>Changes</h2>", "Add queues"];
    assert!(parts.map(|part| page.rfind(part).expect(part)).is_sorted(), "{page}");
    assert!(!project.page("releases/1.0.0.html").contains("cb-changes"));
}

#[test]
fn a_count_of_changes_leaves_out_the_dependencies_wherever_it_stands() {
    let bumps: String = (1..=7).map(|number| format!("- lib{number}: 1.0.0 → 2.0.0\n")).collect();
    let project = Project::of(&format!("## 1.0.0 - 2024-01-01\n### Fixes\n- One\n- Two\n### Dependencies\n{bumps}"));
    project.build();
    for path in ["index.html", "releases/index.html", "releases/1.0.0.html", "series/1.0.html"] {
        let page = project.page(path);
        assert_has(&page, "<span>2 changes</span> <span class=\"besides\">7 dependency changes");
        assert!(!page.contains("9 changes"), "{page}");
    }
}

#[test]
fn the_journal_says_in_words_what_needs_action() {
    let project = Project::of(
        "## 2.0.0\n### Breaking changes\n#### Python 3.10\n\nIt is no longer supported.\n\n\
         #### The spool\n\nIt has been removed.\n## 1.0.0\n### Breaking changes\n- Drop the cache\n",
    );
    project.run("build --out ../site --theme journal").done();
    assert_eq!(project.page("index.html").matches("<h3>Before you upgrade").count(), 1);
}

#[test]
fn the_journal_does_not_repeat_a_date_but_keeps_a_line_that_says_more() {
    let project = Project::of(
        "## 1.1.0\n\nReleased 2024-02-01\n\n- Two\n\n## 1.0.0\n\nReleased 2024-01-01, codename Heron\n\n- One\n",
    );
    project.run("build --out ../site --theme journal").done();
    let page = project.page("index.html");
    assert!(page.contains("Feb 1, 2024") && !page.contains("Released 2024-02-01") && page.contains("Heron"), "{page}");
}
