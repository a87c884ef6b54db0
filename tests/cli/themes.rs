//! Overriding and replacing themes, and the documentation of their variables.

use std::collections::{BTreeMap, BTreeSet};

use crate::harness::*;

#[test]
fn a_folder_overrides_the_default_theme_file_by_file() {
    let project = Project::of(SIMPLE)
        .configured("theme = 'look'")
        .with(
            "look/templates/home.html",
            "{% extends \"default/home.html\" %}{% block main %}zzmine{{ super() }}{% endblock %}",
        )
        .with("look/styles/mine.css", ".zzmine {}")
        .with("look/assets/font.woff2", "font")
        .with("look/README.md", "zzprivate");
    let site = project.build();
    assert!(
        project.page("index.html").contains("zzmine")
            && project.page("index.html").contains("What will an upgrade break?")
    );
    assert!(project.page("assets/site.css").ends_with(".zzmine {}\n") && site["assets/font.woff2"] == b"font");
    assert_nowhere(&site, "zzprivate");
}

#[test]
fn the_theme_that_init_writes_extends_a_bundled_one() {
    for theme in ["default", "ledger", "journal"] {
        let project = Project::of(SIMPLE);
        project.run(&format!("build --out ../bundled --theme {theme}")).done();
        project.run(&format!("init --theme {theme}")).done();
        let settings = project.read("theme/theme.toml");
        let example: String = settings.lines().filter_map(|line| line.strip_prefix("#   ")).collect();
        project.write("theme/templates/release.html", example);
        project.build();
        let main = |page: &str| page[page.find("<main").unwrap()..].to_owned();
        let own = main(&project.page("releases/1.1.0.html"));
        assert_has(&own, "Hello");
        assert_eq!(
            own.replace("<p class=\"notice\">Hello</p>", ""),
            main(&project.read("../bundled/releases/1.1.0.html"))
        );
        let styles = project.read("../bundled/assets/site.css") + &project.read("theme/styles/theme.css");
        assert_eq!(project.page("assets/site.css").trim_end(), styles.trim_end());
        project.with("theme/theme.toml", "\nextends = 'nothing'").try_build().fails_with("theme.toml:2:");
    }
}

/// Bundled templates run once for each shape of their variables, and those with an unknown kind of tag every time.
#[test]
fn an_edited_template_gives_what_the_bundled_one_does() {
    let odd = "## 9.0.0 - 2030-01-02\n### A & B\n- <parent> \"q\":\n  - x < y (#7, @o'k) [SIG R&D]\n  - z (a/b#8, Ann O'Neil @ann)\n";
    let fixtures = ["content", "tests/fixtures/lineage", "tests/fixtures/odd", "tests/fixtures/reading"];
    let themes: Vec<_> =
        std::fs::read_dir(repository("themes")).unwrap().map(|theme| theme.unwrap().file_name()).collect();
    for project in fixtures.map(Project::copy).into_iter().chain([Project::of(odd)]) {
        for theme in themes.iter().map(|theme| theme.to_str().unwrap()) {
            let layers = ["default", theme].map(|layer| tree(&repository(&format!("themes/{layer}"))));
            for (name, file) in layers.into_iter().flatten() {
                let tag = if file.starts_with(b"{% extends") { "{# edited #}" } else { "{% if 1 > 2 %}{% endif %}" };
                let edit = if name.starts_with("templates/") { tag } else { "" };
                project.write(&format!("../{theme}/{name}"), [&file[..], edit.as_bytes()].concat());
            }
            let [bundled, edited] = [theme.to_owned(), format!("../{theme}")].map(|look| {
                project.run(&format!("build --out ../site --theme {look} --base-url https://example.org/a&b/")).done();
                project.site()
            });
            assert_same(&edited, &bundled);
        }
    }
}

#[test]
fn a_template_of_the_user_sees_the_real_texts() {
    let edits = [
        ("note.html", "{% if authors[0].name == 'bo' %}{{ html | upper }}{% endif %}", "SECOND"),
        ("note.html", "{% include 'mine.html' %}", "SECOND"),
        ("note.html", "{% include \"mine.html\" %}", "SECOND"),
        ("note.html", "{% if authors %}<i>{{ html }}</i>{% endif %}{{ credit or \"!\" }}", "Second</i>!"),
        (
            "base.html",
            "{{ title | replace(from='#', to='No. ') }}{% block title %}{% endblock %}{% block head %}{% endblock %}{% block main %}{% endblock %}",
            "No. 2",
        ),
    ];
    for (name, template, expected) in edits {
        let project = Project::of("## 1.0.0\n- First (#1, @ana)\n- Second (#2, @bo)\n")
            .configured("theme = 'look'")
            .with("look/templates/mine.html", "{{ html | upper }}")
            .with(&format!("look/templates/{name}"), template);
        project.build();
        assert_has(&project.page("pr/2.html"), expected);
    }
}

#[test]
fn a_copy_of_a_bundled_script_stops_the_build_with_the_upgrade_step() {
    for (script, step) in [("site/0-dom.js", "delete all scripts that"), ("search.js", "a file with a new name")] {
        let project = Project::of(SIMPLE).configured("theme = 'look'");
        project.with(&format!("look/scripts/{script}"), "// Mine").try_build().fails_with(step);
    }
}

#[test]
fn a_theme_has_extra_settings_notes_as_data_and_pages_of_its_own() {
    let regrouped = "{% for section in sections %}{% for kind, notes in section.notes | group_by(attribute='kind') %}\
        [{{ kind }}: {{ notes[0].prs[0].number }} {{ notes[0].html | striptags | trim | truncate(length=3, end='') }}]{% endfor %}{% endfor %}";
    let own = "{{ site.extra.team.name | slugify }} {{ site.extra.team.name | urlencode }} {{ site.extra.since | date(format='%d.%m.%Y') }} \
        {{ releases[0].notes[0].text | json_encode | safe }} {{ releases[1].date | date }} {{ root }}";
    let project = Project::of(SIMPLE)
        .configured("theme = 'look'\n[extra]\nsince = 2020-01-02\nteam = { name = 'R&D Crew' }")
        .with("look/templates/release.html", regrouped)
        .with("look/templates/note.html", "{{ html }}{{ fields.source.line }}")
        .with("look/pages/about/team.html", own);
    project.build();
    assert_eq!(project.page("releases/1.1.0.html"), "[fix: 2 Fix]");
    assert_eq!(project.page("about/team.html"), "r-d-crew R%26D%20Crew 02.01.2020 \"Fix the spool\" Jan 1, 2024 ../");
    assert_has(&project.page("pr/1.html"), "Add a spool7");
    project.with("look/pages/search.html", "").try_build().fails_with("pages/search.html clashes");
}

#[test]
fn a_release_without_a_date_gives_the_date_filter_no_text() {
    let project = Project::of("## 1.0.0\n- One\n")
        .configured("theme = 'look'")
        .with("look/templates/release.html", "[{{ release.date | date }}]");
    project.build();
    assert_eq!(project.page("releases/1.0.0.html"), "[]");
}

#[test]
fn check_finds_a_mistake_in_any_template() {
    for name in ["feed.html", "passage.html", "redirect.html", "journey.html"] {
        let project =
            Project::of("## 1.1.0 - 2024-02-01\n- Faster start (#1)\n## 1.0.1 - 2024-01-01\n- Faster start (#1)\n")
                .configured("theme = 'look'\nbase_url = 'https://example.org'\nredirects = { old = 'index.html' }")
                .with(&format!("look/templates/{name}"), "{{ nothing }}");
        project.run("check").fails_with(&format!("{name}:1:"));
    }
}

#[test]
fn a_theme_cannot_replace_the_search_data() {
    let project = Project::of(SIMPLE).configured("theme = 'look'").with("look/assets/data/index.js", "mine");
    project.try_build().fails_with("assets/data/index.js clashes");
}

#[test]
fn a_configured_link_works_from_the_404_page() {
    for theme in ["default", "ledger"] {
        let config = format!(
            "theme = '{theme}'\nbase_url = 'https://example.org/manual/'\nnav = [{{ title = 'All', url = 'search.html' }}]"
        );
        let project = Project::of(SIMPLE).configured(&config);
        project.build();
        assert_has(&project.page("404.html"), "href=\"/manual/search.html\">All");
    }
}

#[test]
fn a_wrong_theme_is_named_with_its_line() {
    let project = Project::of(SIMPLE).configured("theme = 'look'");
    project.try_build().fails_with("a bundled theme: default, journal, ledger");
    for broken in ["\n{% if %}", "\n{{ nothing }}", "\n{{ title | unknown }}"] {
        project.write("look/templates/release.html", broken);
        project.try_build().fails_with("release.html:2:");
        project.run("check").fails_with("release.html:2:");
    }
    project.with("look/base.html", "").try_build().fails_with("would have no effect");
}

/// Prints the name of every variable and field, and the pieces of pages that are among their values.
const DUMP: &str = "{% component dump(value, path) %}{% if value is map %}{% for key, inner in value %}«{{ path }} {{ key }}»\
    {{ <dump value={inner} path=\"field\" /> }}{% endfor %}{% elif value is array %}{% for inner in value %}{{ <dump value={inner} path /> }}{% endfor %}\
    {% elif value is string %}{{ value }}{% endif %}{% endcomponent %}";

#[test]
fn the_docs_list_every_template_variable_and_field() {
    let templates: BTreeSet<String> = tree(&repository("themes/default/templates")).into_keys().collect();
    let project =
        Project::copy("content").with("../theme/templates/dump.html", DUMP).with("2.3.0.md", "- Cited (abc1234)\n");
    let advisories: String = (1000..1050).map(|number| format!(" CVE-2099-{number}")).collect();
    project.write(
        "CHANGELOG-0.md",
        format!("Before the first release.\n\n## 0.1.0\n- First (#3)\n- Fix{advisories} (closes #4)\n"),
    );
    project
        .write("changebook.toml", format!("nav = [{{ title = 'a', url = 'b' }}]\n{}", project.read("changebook.toml")));
    for name in &templates {
        project.write(
            &format!("../theme/templates/{name}"),
            format!("{{{{ <dump value={{__tera_context}} path=\"{name}\" /> }}}}"),
        );
    }
    project.write("../other/CHANGELOG.md", SIMPLE);
    project.run("build . ../other --out ../site --theme ../theme").done();
    let mut given: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    let marker = regex::Regex::new("«(\\S+) (\\w+)»").unwrap();
    for bytes in project.site().values() {
        for found in marker.captures_iter(&String::from_utf8_lossy(bytes)) {
            given.entry(found[1].into()).or_default().insert(found[2].into());
        }
    }

    let docs = std::fs::read_to_string(repository("docs/themes.md")).unwrap();
    let name = regex::Regex::new("`(\\w+)`").unwrap();
    let names = |text: &str| name.captures_iter(text).map(|found| found[1].to_owned()).collect::<BTreeSet<String>>();
    let section = |title: &str| docs.split("\n## ").find(|section| section.starts_with(title)).unwrap();
    let common = names(section("Pages").split("\n|").next().unwrap());
    for template in &templates {
        let row = docs
            .lines()
            .find(|line| line.starts_with(&format!("| `{template}`")))
            .unwrap_or_else(|| panic!("{template} is not listed"));
        let mut listed = names(row.rsplit(" | ").next().unwrap());
        listed.extend(common.iter().filter(|_| section("Pages").contains(row)).cloned());
        let actual = given.get(template).cloned().unwrap_or_default();
        assert_eq!(
            &listed - &BTreeSet::from(["site".into()]),
            &actual - &BTreeSet::from(["site".into()]),
            "{template}"
        );
    }
    let fields = section("Values")
        .lines()
        .filter(|line| line.starts_with("| "))
        .filter_map(|row| row.rsplit(" | ").next())
        .flat_map(names);
    assert_eq!(fields.collect::<BTreeSet<_>>(), given["field"]);
}

/// The fixture has all templates of the last release, and two of its scripts.
#[test]
fn a_copied_theme_builds_with_the_bundled_scripts_until_one_of_its_own_is_edited() {
    let project = Project::copy("content").with("../other/CHANGELOG.md", SIMPLE);
    project.run("build --out ../bundled").done();
    for (name, file) in tree(&repository("tests/fixtures/copied-theme")) {
        project.write(&format!("../copy/{name}"), String::from_utf8(file).unwrap().replace('\n', "\r\n"));
    }
    project.run("build --out ../site --theme ../copy").done();
    assert_eq!(project.page("assets/site.js"), project.read("../bundled/assets/site.js"));
    assert_eq!(dead_links(&project.site()), [""; 0]);
    project.run("build . ../other --out ../site --theme ../copy").done();
    assert_eq!(dead_links(&project.site()), [""; 0]);
    project.write("../copy/scripts/upgrade/3-copy.js", "// Mine");
    project.run("build --out ../site --theme ../copy").fails_with("3-copy.js would replace a bundled script");
}
