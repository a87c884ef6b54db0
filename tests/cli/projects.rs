//! Several projects on one site.

use atom_syndication::Feed;

use crate::harness::*;

pub const SITE: &str = "title = 'Acme'\nbase_url = 'https://example.org/notes/'\n\
    [[projects]]\npath = '../spool'\n[[projects]]\npath = '../relay'\n";

/// The site's config lies in the working folder, and the two projects beside it.
pub fn sisters() -> Project {
    Project::new()
        .configured(SITE)
        .with("../spool/changebook.toml", "repo = 'acme/spool'\n[series.'2.0']\nend_of_life = 2099-01-01")
        .with(
            "../spool/CHANGELOG.md",
            "## 2.0.0 - 2024-03-01\n- Removed `--verbose` (#7, @ann) [SIG Node]\n- Fix CVE-2024-1111 (#9, @bo)\n\
             ## 1.0.0 - 2024-01-01\n- Start the spool\n",
        )
        .with("../relay/changebook.toml", "repo = 'acme/relay'\ntitle = 'Relay & Co'")
        .with(
            "../relay/CHANGELOG.md",
            "## 1.0.0 - 2024-02-01\n- Add `--verbose` (#7, @Ann) [SIG Node]\n- Fix CVE-2024-1111 in the relay (#8)\n",
        )
}

fn main_of(project: &Project, path: &str) -> String {
    project.page(path).split_once("<main").unwrap().1.to_owned()
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in {rest}")).1);
}

#[test]
fn each_project_is_the_site_that_it_would_be_alone_with_a_bar_added() {
    let project = Project::copy("content").with("../other/CHANGELOG.md", SIMPLE);
    project.run("build --out ../alone --base-url https://example.org/notes/").done();
    project.run("build . ../other --out ../site --base-url https://example.org/").done();
    let bar = regex::bytes::Regex::new("(?s)\n<nav class=\"projects-bar\".*?</nav>").unwrap();
    let site = project.site();
    let inner = site.iter().filter_map(|(path, bytes)| Some((path.strip_prefix("notes/")?, bytes)));
    let mut alone = tree(&project.path("../alone"));
    alone.remove(".changebook");
    assert_same(&inner.map(|(path, bytes)| (path.into(), bar.replace(bytes, &b""[..]).into())).collect(), &alone);
    assert_eq!(dead_links(&site), [""; 0]);
}

#[test]
fn numbers_and_names_stay_apart_and_every_page_leads_to_the_other_projects() {
    let project = sisters();
    let site = project.build();
    assert_has(&project.page("spool/pr/7.html"), "github.com/acme/spool/pull/7");
    assert_has(&project.page("relay/pr/7.html"), "github.com/acme/relay/pull/7");
    assert!(!main_of(&project, "relay/pr/7.html").contains("Removed"));
    assert_eq!(dead_links(&site), [""; 0]);
    for path in site.keys().filter(|path| path.ends_with(".html") && !path.ends_with("latest.html")) {
        assert_in_order(&project.page(path), &["projects-bar", "spool/index.html", "relay/index.html", "<main"]);
    }
}

#[test]
fn the_home_page_has_each_newest_release_with_its_support_and_one_timeline() {
    let project = sisters().with("../relay/CHANGELOG-0.md", "## 0.1.0\n- Undated\n");
    project.build();
    let home = main_of(&project, "index.html");
    assert_in_order(&home, &["spool/releases/2.0.0.html", "Supported until Jan 1, 2099", "relay/releases/1.0.0.html"]);
    assert_in_order(&home, &["spool 2.0.0", "Relay &amp; Co 1.0.0", "spool 1.0.0", "1 release has no date"]);
    let api: serde_json::Value = serde_json::from_str(&project.page("api/index.json")).unwrap();
    let relay =
        r#"{"name": "relay", "title": "Relay & Co", "page": "relay/index.html", "api": "relay/api/index.json"}"#;
    assert_eq!(api["projects"][1], relay.parse::<serde_json::Value>().unwrap());
}

#[test]
fn a_shared_page_groups_its_notes_by_project() {
    let project = sisters();
    project.build();
    for path in ["authors/ann.html", "sigs/node.html"] {
        let parts = ["in-spool", "../spool/releases/2.0.0.html", "Removed", "in-relay", "../relay/releases/1.0.0.html"];
        assert_in_order(&main_of(&project, path), &parts);
        assert_has(&project.page(&format!("relay/{path}")), &format!("href=\"../../{path}\""));
    }
    let fixes = ["First fixed in", "../spool/releases/2.0.0.html", "First fixed in", "../relay/releases/1.0.0.html"];
    assert_in_order(&main_of(&project, "cves/cve-2024-1111.html"), &fixes);
    assert_has(&project.page("authors/index.html"), "spool, Relay &amp; Co");
}

#[test]
fn a_shared_page_counts_what_it_leaves_out_and_keeps_text_as_it_is() {
    let notes: String =
        (10..40).map(|number| format!("- Use `<a href=\"../{number}\">` (#{number}, @ann)\n")).collect();
    let project = sisters().with("../relay/CHANGELOG.md", format!("## 1.0.0\n{notes}"));
    project.build();
    assert_has(&project.page("authors/ann.html"), "All 30 changes in Relay &amp; Co");
    assert_has(&html_escape::decode_html_entities(&project.page("authors/ann.html")), "<a href=\"../10\">");
    let bumps: String = (10..22).map(|number| format!("- Bump lib{number} from 1 to 2 (#{number}, @ann)\n")).collect();
    project.write("../relay/CHANGELOG.md", format!("## 1.0.0\n### Dependencies\n{bumps}"));
    project.build();
    assert_has(&project.page("authors/ann.html"), "All 12 changes in Relay &amp; Co");
}

#[test]
fn handles_join_only_on_the_same_forge() {
    for config in ["repo = 'https://gitlab.com/acme/relay'", ""] {
        let project = sisters().with("../relay/changebook.toml", config);
        let site = project.build();
        assert!(!main_of(&project, "authors/ann.html").contains("relay/"));
        let other = site.keys().find(|path| path.starts_with("authors/ann~")).unwrap();
        assert!(main_of(&project, other).contains("relay/") && !main_of(&project, other).contains("spool/"));
    }
}

#[test]
fn a_reference_to_a_sister_leads_to_its_page_here_if_it_has_one() {
    let notes = "## 1.0.0\n- Follow acme/spool#7 in this (#1)\n- As [it](https://github.com/Acme/spool/pull/9) does (#2)\n\
        - Port the fix (https://github.com/acme/spool/pull/7)\n- Unlike acme/spool#404 does (#3)\n";
    let project = sisters().with("../relay/CHANGELOG.md", notes);
    let site = project.build();
    let page = main_of(&project, "relay/releases/1.0.0.html");
    assert_in_order(
        &page,
        &["Follow", "spool/pr/7.html", "spool/pr/9.html", "Port", "spool/pr/7.html", "spool/issues/404"],
    );
    assert!(!page.contains("spool/issues/7") && !page.contains("spool/pull/7"), "{page}");
    assert_eq!(dead_links(&site), [""; 0]);
    let site = project.with("../spool/changebook.toml", "repo = 'acme/spool'\npr_pages = false").build();
    assert_nowhere(&site, "spool/pr/");
}

#[test]
fn the_site_each_project_and_each_package_have_a_feed() {
    let project = sisters()
        .with("../relay/cli/CHANGELOG.md", "## 3.0.0 - 2024-04-01\n- Add colours\n")
        .with("../relay/core/CHANGELOG.md", "## 0.5.0 - 2023-04-01\n- Add a core\n");
    project.build();
    let titles = |path: &str| {
        let feed: Feed = project.page(path).parse().unwrap();
        feed.entries.iter().map(|entry| entry.title.to_string()).collect::<Vec<_>>().join(", ")
    };
    let all = "Relay & Co: cli 3.0.0, spool 2.0.0, Relay & Co 1.0.0, spool 1.0.0, Relay & Co: core 0.5.0";
    assert_eq!(titles("atom.xml"), all);
    assert_eq!(titles("security.xml"), "spool 2.0.0, Relay & Co 1.0.0");
    assert_eq!(titles("spool/atom.xml"), "spool 2.0.0, spool 1.0.0");
    assert_eq!(titles("relay/releases/cli/atom.xml"), "Relay & Co: cli 3.0.0");
    for path in ["authors/ann.html", "spool/pr/7.html", "relay/index.html"] {
        assert_has(&project.page("sitemap.xml"), &format!("<loc>https://example.org/notes/{path}</loc>"));
    }
    assert_has(&project.page("spool/sitemap.xml"), "<loc>https://example.org/notes/spool/pr/7.html</loc>");
}

#[test]
fn the_site_gives_defaults_and_an_entry_overrides() {
    let project = sisters().configured(&format!(
        "language = 'de'\npr_pages = false\n{SITE}name = 'r'\ntitle = 'Mine'\nlanguage = 'ja'\npr_pages = true\n\
         aliases.authors = {{ Ann = 'anna' }}"
    ));
    let site = project.build();
    assert_has(&project.page("spool/index.html"), "lang=\"de\"");
    assert_in_order(&project.page("r/index.html"), &["lang=\"ja\"", "<h1>Mine</h1>"]);
    assert_has(&project.page("r/pr/7.html"), "acme/relay");
    assert!(site.contains_key("authors/anna.html") && !site.contains_key("spool/pr/7.html"));
}

#[test]
fn each_project_keeps_its_own_secrets_whatever_the_site_says() {
    let project = sisters()
        .configured(&format!("{SITE}exclude = ['other.md']\ncontent = ['.']\n[[projects]]\npath = '../spool/inner'"))
        .with("README.md", "zzsecret")
        .with("../relay/changebook.toml", "exclude = ['plans.md']\ncontent = ['.', '!next.md']")
        .with("../relay/plans.md", "zzsecret")
        .with("../relay/next.md", "zzsecret")
        .with("../relay/other.md", "zzsecret")
        .with("../spool/LICENSE", "")
        .with("../spool/ideas.md", "zzsecret")
        .with("../spool/inner/CHANGELOG.md", SIMPLE);
    let site = project.build();
    assert_nowhere(&site, "zzsecret");
    assert!(site.contains_key("inner/releases/1.1.0.html") && !site.keys().any(|path| path.contains("/inner/")));
}

#[test]
fn a_project_can_become_one_of_several_and_keep_its_old_addresses() {
    let project = Project::of(SIMPLE).with("../relay/CHANGELOG.md", SIMPLE).with("static/CNAME", "example.org");
    project.build();
    let config = "series.'1.1'.end_of_life = 2099-01-01\nredirects = { 'releases/1.1.0.html' = 'own/releases/1.1.0.html' }\n\
        [[projects]]\npath = '.'\nname = 'own'\n[[projects]]\npath = '../relay'";
    let project = project.configured(config);
    let site = project.build();
    assert_has(&project.page("releases/1.1.0.html"), "../own/releases/1.1.0.html");
    assert_has(&project.page("index.html"), "Supported until");
    assert!(site.contains_key("CNAME") && !site.contains_key("releases/1.0.0.html"));
}

#[test]
fn a_wrong_list_of_projects_is_an_error_and_nothing_is_written() {
    let mistakes = [
        ("[[projects]]\npath = '../gone'", "gone"),
        ("[[projects]]\nname = 'x'", "needs a `path`"),
        ("[[projects]]\npath = '../spool'\nname = 'Relay'", "two projects are named `Relay`"),
        ("[[projects]]\npath = '../spool'\nname = 'authors'", "cannot be named `authors`"),
        ("[[projects]]\npath = '../spool'\nname = 'search'", "cannot be named `search`"),
        ("[[projects]]\npath = '../spool'\nname = '../up'", "cannot be a folder"),
        ("[[projects]]\npath = '../spool'\nname = 'x'\ntheme = 'ledger'", "all projects share `theme`"),
        ("[[projects]]\npath = '../spool'\nname = 'x'\ntitel = 'X'", "unknown field `titel`"),
        ("[[projects]]\npath = '../spool'\nname = 'x'\nseries.'9.9' = {}", "there is no series `9.9`"),
    ];
    for (entry, message) in mistakes {
        let project = sisters().configured(&format!("{SITE}{entry}"));
        let run = project.try_build();
        assert_has(&run.stderr, "changebook.toml:7:");
        run.fails_with(message);
        assert!(!project.path("../site").exists());
    }
    let project = sisters().with("../other/spool/CHANGELOG.md", SIMPLE).with("../empty/LICENSE", "");
    project.run("build ../spool ../gone").fails_with("cannot read ../gone");
    project.run("build ../spool ../other/spool").fails_with("two projects are named `spool`");
    project.run("build ../spool ../empty").fails_with("empty: found no changelog");
    project.run("build ../spool .").fails_with("itself a site of several projects");
    project.run("build ../spool ../relay --repo a/b").fails_with("--repo cannot be right");
    project.run("build ../relay ../other/spool --out ../other").fails_with("holds the source files of spool");
    assert!(!project.path("public").exists());
    project.with("static/spool/x.txt", "").try_build().fails_with("clashes with the folder of the project spool");
}

#[test]
fn a_project_that_loses_all_its_releases_leaves_the_site_as_it_is() {
    let project = sisters();
    let before = project.build();
    project.write("../relay/CHANGELOG.md", "Moved.\n");
    project.try_build().fails_with("site/relay, which has some");
    assert_same(&project.site(), &before);
}

#[test]
fn messages_name_the_file_of_their_project() {
    let project = sisters().with("../relay/CHANGELOG.md", "## 1.0.0\n- a\n## 1.0.0\n- b\n");
    for command in ["check", "check ../spool ../relay"] {
        let said = project.run(command).done().stderr;
        assert_in_order(&said, &["../relay/CHANGELOG.md:3", "## 1.0.0", "Checked 2 projects, 3 releases"]);
    }
    assert_has(&project.try_build().done().stderr, "note: relay: no feeds");
    let project = project.with("../relay/changebook.toml", "\ntitle = 3");
    project.try_build().fails_with("../relay/changebook.toml:2");
    project.run("export --project relay").fails_with("../relay/changebook.toml:2");
}

#[test]
fn a_command_about_one_project_takes_its_name() {
    let project = sisters();
    assert_eq!(each(&project.json("export --project spool")["releases"], "version"), ["2.0.0", "1.0.0"]);
    assert_has(&project.run("notes 1.0.0 --project relay").done().stdout, "Add `--verbose`");
    assert_has(&project.run("upgrade 1.0.0 2.0.0 --project spool").done().stdout, "Removed `--verbose`");
    assert_has(&project.run("history --project spool -- --verbose").done().stdout, "removed");
    assert_has(&project.run("explain ../relay/CHANGELOG.md:2 .").done().stdout, "Add --verbose");
    project.run("export").fails_with("choose one with --project: spool, relay");
    project.run("export --project x").fails_with("there is no project `x`");
    project.run("export ../spool --project spool").fails_with("leave out --project");
}

#[test]
fn past_the_limit_of_hosts_the_largest_projects_are_named() {
    let numbers = |from: usize| (from..from + 10).map(|number| format!("#{number}")).collect::<Vec<_>>().join(", ");
    let notes: String = (1..=2000).map(|note| format!("- Change {note} ({})\n", numbers(10 * note))).collect();
    let project = sisters().with("../relay/CHANGELOG.md", format!("## 1.0.0\n{notes}"));
    let said = project.try_build().done().stderr;
    let count = tree(&project.path("../site/relay")).len();
    assert_has(&said, &format!("The most files are those of relay ({count}), spool ("));
}

#[test]
fn folders_that_are_different_repositories_are_not_one_project() {
    let manifest = |name: &str| format!("{{\"repository\": \"https://github.com/acme/{name}\"}}");
    let both = || Project::new().with("a/CHANGELOG.md", SIMPLE).with("b/CHANGELOG.md", SIMPLE);
    let clones = both();
    for name in ["a", "b"] {
        clones.git(&format!("init -q {name}"));
        clones.git(&format!("-C {name} remote add origin https://github.com/acme/{name}"));
    }
    let mixed = [
        Project::new().with("a/v1.0.0.md", "- One (#1)\n").with("b/v1.0.0.md", "- Another (#1)\n"),
        both().with("a/changebook.toml", "repo = 'acme/a'").with("b/changebook.toml", "repo = 'acme/b'"),
        both().with("a/changebook.toml", "repo = 'acme/a'").configured("repo = 'acme/b'"),
        both().with("a/changebook.toml", "repo = 'acme/a'"),
        both().with("a/package.json", manifest("a")).with("b/package.json", manifest("b")),
        clones,
    ];
    for project in mixed {
        project.try_build().fails_with("[[projects]]");
        project.run("build a b --out ../site").done();
    }
    let whole = [
        Project::new().with("en/v1.0.0.md", "- One (#1)\n").with("de/v1.0.0.md", "- Eins (#1)\n"),
        Project::new().with("1.x/v1.0.0.md", "- One (#1)\n").with("archive/v1.0.0.md", "- One (#1)\n"),
        both().with("a/package.json", manifest("all")).with("b/package.json", manifest("all")),
        both()
            .with("a/package.json", manifest("a"))
            .with("b/package.json", manifest("b"))
            .configured("repo = 'acme/b'"),
    ];
    whole.iter().for_each(|project| drop(project.build()));
    let nested = Project::new().with("a/CHANGELOG.md", SIMPLE).with("a/changebook.toml", "repo = 'acme/a'");
    nested.build();
    assert_has(&nested.page("pr/1.html"), "acme/a/pull/1");
}

#[test]
fn a_deployment_clones_each_project_with_its_tags() {
    let config = "base_url = 'https://example.org'\n[[projects]]\npath = '../spool/docs/releases'\nname = 'spool'\n\
        [[projects]]\npath = '../absent/spool/docs'\nrepo = 'acme/spool'\n[[projects]]\npath = 'own'";
    let project = Project::new().configured(config).with("own/CHANGELOG.md", SIMPLE).committed();
    project.write("../spool/docs/releases/1.0.0.md", "- Start\n");
    let setup =
        ["init -q", "add -A", "commit -qm Start", "tag v1.0.0", "remote add origin https://github.com/acme/spool"];
    setup.iter().for_each(|command| project.git(&format!("-C ../spool {command}")));
    project.run("init --host github --import-releases").fails_with("for a site of one project");
    assert_has(&project.run("init --host gitlab").done().stderr, "Pipeline schedules");
    project.run("init --host github").done();
    let workflow = project.read(".github/workflows/changebook.yml");
    assert_has(&workflow, "schedule:\n    - cron:");

    // The host has only the site's repository, and finds the forge in a folder. Its second run meets the clones.
    let script: Vec<&str> = workflow.lines().filter(|line| line.contains("git clone")).collect();
    assert_eq!(script.len(), 2);
    let forge = project.path("../spool").display().to_string().replace('\\', "/");
    project.write("../gitconfig", format!("[url \"{forge}\"]\ninsteadOf = https://github.com/acme/spool\n"));
    project.git("clone -q . ../host/site");
    for version in ["1.0.0", "1.1.0"] {
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(project.path("../host/site")).env("GIT_CONFIG_GLOBAL", project.path("../gitconfig"));
        Run::of(shell.env("GIT_ALLOW_PROTOCOL", "file").args(["-ec", &script.join("\n")])).done();
        project.run("build ../host/site --out ../site").done();
        assert_has(&project.page("atom.xml"), &format!("spool/releases/{version}.html"));
        project.write("../spool/docs/releases/1.1.0.md", "- Go on\n");
        let release = ["add -A", "commit -q --allow-empty -m More", "tag -f v1.1.0"];
        release.iter().for_each(|command| project.git(&format!("-C ../spool {command}")));
    }
    let project = project.configured("[[projects]]\npath = '../absent'");
    project.run("init --host netlify").fails_with("give the project a `repo`");
}

#[test]
fn the_site_offers_its_feeds_and_lends_its_picture_and_icon_to_a_project_that_has_none() {
    let project = sisters()
        .configured(&format!("logo = 'logo.svg'\nimage = 'our card.png'\n{SITE}"))
        .with("logo.svg", "<svg/>")
        .with("our card.png", "")
        .with("../relay/changebook.toml", "favicon = 'own.png'\nimage = 'own.png'")
        .with("../relay/own.png", "");
    let site = project.build();
    assert_in_order(&main_of(&project, "index.html"), &["Subscribe", "https://example.org/notes/atom.xml"]);
    let parts =
        ["og:image\" content=\"https://example.org/notes/files/our%20card.png", "icon\" href=\"../../files/logo.svg"];
    assert_in_order(&project.page("spool/pr/7.html"), &parts);
    assert_in_order(&project.page("relay/index.html"), &["notes/relay/files/own.png", "icon\" href=\"files/own.png"]);
    assert_eq!(dead_links(&site), [""; 0]);
}

#[test]
fn the_home_page_shows_the_newest_announcement_of_any_project() {
    let project = sisters()
        .with("../spool/1.0.0.md", "---\ntitle: Old news\ndescription: Long ago.\n---\n")
        .with("../relay/1.0.0.md", "---\ntitle: A relay\ndescription: At last.\nimage: relay.png\n---\n")
        .with("../spool/2.0.0.md", "---\ndescription: Notes of a release, with no title or picture.\n---\n")
        .with("../relay/relay.png", "");
    let site = project.build();
    let home = main_of(&project, "index.html");
    assert_in_order(
        &home,
        &["Relay &amp; Co 1.0.0", "A relay", "At last.", "relay/files/relay.png", "Newest releases"],
    );
    assert!(!home.contains("Long ago."));
    assert_eq!(dead_links(&site), [""; 0]);
}

#[test]
fn a_shared_cve_page_quotes_prose_and_marks_a_mere_mention() {
    let spool = "## 2.0.0\n\nThis release fixes CVE-2024-1111.\n\n- Add a tour\n- Fix GHSA-2g68-c3qc-8985\n";
    let relay =
        "## 1.1.0\n- Document that CVE-2024-1111 does not affect the cache\n## 1.0.0\n- Fix CVE-2024-1111 at last\n";
    let project = sisters().with("../spool/CHANGELOG.md", spool).with("../relay/CHANGELOG.md", relay);
    let site = project.build();
    let page = main_of(&project, "cves/cve-2024-1111.html");
    assert_in_order(
        &page,
        &["at last", "Only a mention", "Document", "../spool/releases/2.0.0.html", "This release fixes"],
    );
    assert_eq!(page.matches("Only a mention").count(), 1);
    assert!(!page.contains("0 changes") && !main_of(&project, "spool/cves/cve-2024-1111.html").contains("0 changes"));
    assert_in_order(&main_of(&project, "cves/index.html"), &["CVE-2024-1111", "<span>3</span>", "GHSA-2g68"]);
    assert_eq!(dead_links(&site), [""; 0]);
}
