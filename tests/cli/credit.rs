//! Pages show each note's own words and credit, also where several notes are one change.

use serde_json::Value;

use crate::harness::*;

const BACKPORTS: &str = "## 2.0.0 - 2024-05-01\n- Close the spool file when the agent stops (#30, @ann) [SIG Node]\n- Logging is unchanged (#7, @dee)\n\
    ## 2.0.0-rc.1 - 2024-04-01\n- Close the spool file when the agent stops (#30, @ann) [SIG Node and Storage]\n- Reduce logging (#7)\n\
    ## 1.9.1 - 2024-05-02\n- Close the spool file when the agent stops (#31, @bob) [SIG Cloud]\n## 1.9.0 - 2024-03-01\n- First\n\
    ## 1.8.1 - 2024-05-03\n- Close the spool file when the agent stops (#32, Cy Ash @cy)\n## 1.8.0 - 2024-01-01\n- First\n";

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The page's `main`, with all its later pages.
fn body(site: &Tree, path: &str) -> String {
    let is_part = |other: &str| other == path || other.starts_with(&path.replace(".html", "~p"));
    let pages = site.range(path.to_owned()..).filter(|(other, _)| is_part(other));
    pages.map(|(_, html)| str::from_utf8(html).unwrap().split("<main").nth(1).unwrap()).collect()
}

fn assert_shown(site: &Tree, path: &str, note: &Value, tags: &regex::Regex) {
    let html = body(site, path);
    let text = letters(&html_escape::decode_html_entities(&tags.replace_all(&html, ""))).to_lowercase();
    let first_line = shown(&note["text"]).lines().next().unwrap_or_default().to_lowercase();
    assert!(text.contains(&letters(&first_line)), "{path} lacks the words of {note}");
    let links = each(&note["prs"], "page").into_iter();
    let authors = note["authors"].as_array().unwrap().iter().map(|author| format!("authors/{}.html", shown(author)));
    let sigs = note["sigs"].as_array().unwrap().iter().map(|sig| format!("sigs/{}.html", shown(sig)));
    for link in links.chain(authors).chain(sigs.filter(|_| path.starts_with("pr/"))) {
        assert!(html.contains(&link), "{path} lacks {link} of {note}");
    }
}

#[test]
fn every_note_has_its_words_and_credit_on_its_pages() {
    let tags = regex::Regex::new("<[^>]*>").unwrap();
    for project in [Project::of(BACKPORTS), Project::copy("content"), Project::copy("tests/fixtures/lineage")] {
        let (site, model) = (project.build(), project.json("export"));
        for note in
            model["releases"].as_array().unwrap().iter().flat_map(|release| release["notes"].as_array().unwrap())
        {
            let terms = |facet: &'static str| {
                note[facet].as_array().unwrap().iter().map(move |key| format!("{facet}/{}.html", shown(key)))
            };
            for path in each(&note["prs"], "page").into_iter().chain(terms("authors")).chain(terms("sigs")) {
                assert_shown(&site, &path, note, &tags);
            }
        }
    }
}

#[test]
fn a_backport_is_listed_with_its_own_number_and_author() {
    let project = Project::of(BACKPORTS);
    project.build();
    let tags = regex::Regex::new("<[^>]*>").unwrap();
    let text = |path: &str| tags.replace_all(&project.page(path), "").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(
        &text("authors/bob.html"),
        "1.9.1 1.8.1 #32 @cy 2.0.0 #30 @ann 2.0.0-rc.1 #30 @ann Close the spool file when the agent stops #31 @bob",
    );
}

#[test]
fn a_person_without_a_handle_gets_a_page_and_no_profile() {
    let project = Project::of(
        "## 1.0.0\n- Fix the spool (#1, @ann)\n- Fix the lock (#2, @lock-bot[bot])\n- Fix the queue (#3, @jd)\n",
    )
    .configured("repo = 'o/r'\n[aliases]\nauthors = { jd = 'Jane Doe' }");
    project.build();
    let page = project.page("authors/jane-doe.html");
    assert!(page.contains("<h1>Jane Doe</h1>") && !page.contains("Profile") && !page.contains("@Jane"));
    assert_has(&project.page("authors/ann.html"), "https://github.com/ann");
    assert_has(&project.page("releases/1.0.0.html"), "Contributors <small>2</small>");
}

#[test]
fn a_site_grows_no_faster_than_its_pages_and_references() {
    let size = |project: Project| project.build().values().map(Vec::len).sum::<usize>();
    let with_pages = |count| {
        size((0..count).fold(Project::of(SIMPLE), |project, page| project.with(&format!("p{page}.md"), "Text")))
    };
    assert!(with_pages(600) < 7 * with_pages(100));
    let with_cves = |count| {
        let ids: String = (0..count).map(|number| format!("CVE-2020-{} ", 1000 + number)).collect();
        Project::of(&format!("## 1.0.0\n- Fix {ids}\n"))
    };
    assert!(size(with_cves(600)) < 7 * size(with_cves(100)));

    let project = with_cves(100);
    project.build();
    let page = project.page("cves/cve-2020-1090.html");
    assert!(page.contains("CVE-2020-1089 CVE-2020-1090") && page.contains("Read the whole note: "), "{page}");
}

#[test]
fn a_list_of_credits_that_is_cut_short_says_how_many_it_leaves_out() {
    let handles = |count: usize| (0..count).map(|number| format!(", @dev{number}")).collect::<String>();
    let fix = "- Close the spool file when the agent stops";
    let project = Project::of(&format!("## 1.0.0\n{fix} (#1, @ann)\n## 1.0.0-rc.1\n{fix} (#1{})\n", handles(43)));
    project.build();
    assert_has(&project.page("authors/ann.html"), "@dev39</a> and 3 more</span>");
    assert_has(&project.page("pr/1.html"), "<span>and 19 more</span>");
}

#[test]
fn a_change_that_many_releases_repeat_keeps_the_credit_of_each() {
    let release =
        |minor: usize| format!("## 1.{minor}.0\n- Close the spool file when the agent stops (#1, @dev{minor})\n");
    let project = Project::of(&(0..60).rev().map(release).collect::<String>());
    project.build();
    let page = project.page("pr/1.html");
    let card = page.split("Its other notes also name").next().unwrap();
    assert_has(card, "and 10 more");
    (0..60).for_each(|minor| assert_has(card, &format!("@dev{minor}<")));
}

#[test]
fn a_commit_that_something_moves_to_stays_in_the_note() {
    let link = "[**`acme/raft@1a2b3c4d5`**](https://github.com/acme/raft/commit/1a2b3c4d5e6f)";
    let project = Project::of(&format!("## 1.0.0\n\n- Upgrade raft from v1.0.0 to {link}.\n"));
    project.build();
    assert_has(&project.page("releases/1.0.0.html"), "<code>acme/raft@1a2b3c4d5</code>");
}
