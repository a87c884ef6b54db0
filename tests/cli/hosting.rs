//! Feeds, the sitemap, redirects, and the files that `init` writes.

use crate::harness::*;

fn feed(project: &Project, path: &str) -> atom_syndication::Feed {
    project.page(path).parse().unwrap()
}

fn titles(feed: &atom_syndication::Feed) -> String {
    feed.entries().iter().map(|entry| entry.title().replace("Tern ", "")).collect::<Vec<_>>().join(" ")
}

#[test]
fn feeds_hold_their_releases_with_absolute_links() {
    let project = Project::copy("content");
    project.run("build --out ../site --base-url https://example.org/a&b").done();
    assert!(titles(&feed(&project, "atom.xml")).starts_with("2.1.3 2.2.0: Jobs that wait for each other 2.2.0-rc.1"));
    assert_eq!(titles(&feed(&project, "series/1.9.xml")), "1.9.3 1.9.2 1.9.1 (withdrawn) 1.9.0");
    assert_eq!(titles(&feed(&project, "sigs/auth.xml")), "2.2.0 2.1.0 2.0.0 2.0.0-rc.1");
    let urgent = feed(&project, "security.xml");
    assert_eq!(titles(&urgent), "2.2.0 2.2.0-rc.1 2.1.1 2.0.2 1.9.3 2.1.0 2.0.0");
    let content = urgent.entries()[0].content().unwrap().value().unwrap();
    assert!(
        content.contains("href=\"https://example.org/a&amp;b/pr/688.html\"")
            && !content.contains("\"../")
            && !content.contains("Preemption")
    );
    assert_eq!(urgent.updated().to_rfc3339(), "2026-11-18T00:00:00+00:00");
    assert_has(&project.page("sitemap.xml"), "<loc>https://example.org/a&amp;b/releases/2.2.0.html</loc>");
}

#[test]
fn clean_urls_leave_out_what_the_host_would_redirect_away() {
    let project = Project::of(SIMPLE);
    project.run("build --out ../site --base-url https://example.org/n --clean-urls").done();
    assert_has(&project.page("releases/1.0.0.html"), "rel=\"canonical\" href=\"https://example.org/n/releases/1.0.0\"");
    let sitemap = project.page("sitemap.xml");
    assert!(
        sitemap.contains("<loc>https://example.org/n/</loc>")
            && sitemap.contains("/n/releases/</loc>")
            && !sitemap.contains(".html")
    );
}

#[test]
fn a_feed_stays_well_formed_whatever_the_notes_hold() {
    let project = Project::of("## 1.0.0 - 2024-01-01\n- a \u{1B} ]]> & <b>b</b>\n")
        .configured("base_url = 'https://example.org'\ntitle = 'A & <B>'");
    project.build();
    assert_eq!(feed(&project, "atom.xml").title().as_str(), "A & <B>: releases");
    assert!(!project.page("atom.xml").contains(['\u{1B}']) && !project.page("atom.xml").contains("]]>"));
}

#[test]
fn what_needs_a_base_url_or_dates_is_left_out_with_a_word() {
    let project = Project::of(SIMPLE);
    assert_has(&project.try_build().stderr, "no feeds or sitemap: set base_url");
    assert!(!project.site().keys().any(|path| path.ends_with(".xml")));
    let undated = Project::of("## 1.0.0\n- a\n").configured("base_url = 'https://example.org'");
    assert_has(&undated.try_build().stderr, "no feeds: date the releases");
    assert_eq!(undated.site().into_keys().filter(|path| path.ends_with(".xml")).collect::<Vec<_>>(), ["sitemap.xml"]);
}

#[test]
fn a_very_large_site_gets_a_sitemap_in_parts_and_a_word_on_host_limits() {
    let notes: String = (0..5010)
        .map(|note| {
            format!(
                "- Fix a leak ({})\n",
                (1..=10).map(|last| format!("#{}", note * 10 + last)).collect::<Vec<_>>().join(" ")
            )
        })
        .collect();
    let project = Project::of(&format!("## 1.0.0\n{notes}"))
        .configured("base_url = 'https://example.org'")
        .with("../theme/templates/pr.html", "");
    assert_has(&project.run("build --out ../site --theme ../theme").done().stderr, "pr_pages = false");
    assert_has(&project.page("sitemap.xml"), "<sitemap><loc>https://example.org/sitemap-2.xml</loc></sitemap>");
    assert_eq!(project.page("sitemap-1.xml").matches("<url>").count(), 50_000);
    assert_has(&project.page("sitemap-2.xml"), "pr/50100.html");
}

#[test]
fn without_pr_pages_their_links_lead_to_the_search() {
    let project = Project::of(SIMPLE).configured("pr_pages = false");
    let site = project.build();
    assert!(!site.keys().any(|path| path.starts_with("pr/")) && dead_links(&site).is_empty());
    assert_has(&project.page("releases/1.1.0.html"), "../search.html?q=%232");
    assert!(project.json("export")["releases"][0]["notes"][0]["prs"][0]["page"].is_null());
}

#[test]
fn the_api_has_what_export_prints() {
    let project = Project::of(SIMPLE);
    project.build();
    let read = |path: &str| serde_json::from_str::<serde_json::Value>(&project.page(path)).unwrap();
    assert_eq!(read(&shown(&read("api/index.json")["releases"][0]["api"])), project.json("export")["releases"][0]);
    insta::assert_snapshot!(serde_json::to_string_pretty(&read("api/releases/1.1.0.json")).unwrap());
}

#[test]
fn redirects_lead_to_pages_and_stay_on_the_site() {
    let project = Project::of(SIMPLE)
        .configured("[redirects]\n'/old/1.0' = 'releases/1.0.0.html#pr-1'\n'away.html' = 'https://example.org/?a=\"'");
    assert_eq!(dead_links(&project.build()), [""; 0]);
    assert_has(&project.page("old/1.0/index.html"), "url=./../../releases/1.0.0.html#pr-1");
    for wrong in [
        "'../up.html' = 'index.html'",
        "'search.html' = 'index.html'",
        "'a' = 'nowhere.html'",
        "'a' = 'Index.html'",
        "'search/' = 'index.html'",
        "'a' = 'javascript:x'",
    ] {
        Project::of(SIMPLE).configured(&format!("[redirects]\n{wrong}")).try_build().fails_with("changebook.toml:2");
    }
}
