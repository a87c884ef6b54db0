//! Which release to use: the latest, the supported ones, and the first that has a fix.

use serde_json::{Value, json};

use crate::harness::*;

const SERIES: &str = "## 2.1.0-rc.1 - 2024-07-01\n- Fix CVE-2024-1111\n## 2.0.1 - 2024-06-01\n- Mention CVE-2024-1111 again\n## 2.0.0 - 2024-05-01\n- Two\n\
    ## 2.0.0-rc.1 - 2024-04-01\n- Fix CVE-2024-1111\n## 1.0.3 - 2024-04-03\n- Three\n## 1.0.2 - 2024-04-02 [YANKED]\n- Fix CVE-2024-1111\n\
    ## 1.0.1 - 2024-02-01\n### Known issues\n- CVE-2024-1111 is open\n## 1.0.0 - 2024-01-01\n- One\n";

#[test]
fn an_advisory_has_its_first_fix_in_each_series() {
    let project = Project::of(SERIES);
    project.build();
    let api: Value = serde_json::from_str(&project.page("api/cves.json")).unwrap();
    assert_eq!(api["cves"][0]["id"], "CVE-2024-1111");
    assert_eq!(each(&api["cves"][0]["fixed"], "version"), ["2.1.0-rc.1", "2.0.0", "1.0.3"]);
    assert_has(&project.page("cves/index.html"), ">2.0.0</a> <a href=\"../releases/1.0.3.html\">1.0.3</a>");
}

#[test]
fn end_of_life_is_shown_and_has_passed_once_a_later_release_is_out() {
    let project = Project::of(SERIES)
        .configured("[series.'1.0']\nend_of_life = 2024-04-30\n[series.'2.0']\nend_of_life = 2025-01-31");
    project.build();
    for page in ["series/1.0.html", "releases/1.0.0.html"] {
        assert_has(&project.page(page), "<p class=\"notice warn\">Support for this series ended on Apr 30, 2024.");
    }
    assert_has(&project.page("series/2.0.html"), "<p class=\"notice\">This series is supported until Jan 31, 2025.");
    assert_has(&project.page("index.html"), "\">Unsupported since Apr 30, 2024");
    let model = project.json("export");
    assert_eq!(
        model["series"][2],
        json!({ "package": null, "name": "1.0", "page": "series/1.0.html", "end_of_life": "2024-04-30" })
    );
    assert_eq!(model["releases"][1]["end_of_life"], "2025-01-31");
    project
        .configured("title = 'T'\n[series.'3.0']\nend_of_life = 2024-04-30")
        .try_build()
        .fails_with("changebook.toml:2");
}

#[test]
fn latest_leads_to_the_newest_final_release_unless_the_user_has_that_path() {
    let project = Project::of(SERIES);
    project.build();
    assert_has(&project.page("releases/latest.html"), "url=./../releases/2.0.1.html");
    let project = project.configured("[redirects]\n'releases/latest.html' = 'releases/1.0.0.html'");
    project.build();
    assert_has(&project.page("releases/latest.html"), "releases/1.0.0.html");
}

#[test]
fn a_yanked_release_says_so_in_the_feed_and_names_the_one_to_use() {
    let project = Project::of(SERIES).configured("base_url = 'https://example.org'\ntitle = 'T'");
    project.build();
    assert_has(&project.page("atom.xml"), "<title>T 1.0.2 (withdrawn)</title>");
    assert_has(&project.page("releases/1.0.2.html"), "Use <a href=\"../releases/1.0.3.html\">1.0.3</a> instead.");
}

#[test]
fn a_major_version_dates_each_of_its_series_that_has_no_date_of_its_own() {
    let project = Project::of("## 2.0.0\n- d\n## 1.2.0\n- c\n## 1.1.0\n- b\n## 1.0.0\n- a\n")
        .configured("[series.'1.1']\nend_of_life = 2025-01-31\n[series.'1.x']\nend_of_life = 2024-04-30");
    assert_eq!(project.releases("end_of_life"), "- 2024-04-30 2025-01-31 2024-04-30");
}

#[test]
fn a_release_is_no_series() {
    let project = Project::of(SIMPLE).configured("[series.'1.0.7']\nend_of_life = 2024-04-30");
    project.try_build().fails_with("there is no series `1.0.7`");
}
