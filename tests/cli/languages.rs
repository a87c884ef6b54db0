//! The words of the interface.

use std::collections::BTreeSet;

use crate::harness::*;

#[test]
fn the_language_selects_words_plurals_dates_and_numbers() {
    let notes: String = (0..1200).map(|number| format!("- Note {number}\n")).collect();
    let project = Project::of(&format!("## 1.1.0 - 2024-03-05\n{notes}## 1.0.0 - 2024-01-01\n- One\n"));
    let expected = [
        ("en_US.UTF-8", "en-US", ["Mar 5, 2024", "1,200 changes", "1 change<"]),
        ("de-AT", "de-AT", ["5. März 2024", "1.200 Änderungen", "1 Änderung<"]),
        ("ja", "ja", ["2024年3月5日", "1,200件の変更", "1件の変更"]),
        ("zh_CN", "zh-CN", ["2024年3月5日", "1,200 项变更", "1 项变更"]),
    ];
    for (language, tag, texts) in expected {
        project.write("changebook.toml", format!("base_url = 'https://example.org'\nlanguage = '{language}'"));
        project.build();
        texts.iter().for_each(|text| assert_has(&project.page("releases/index.html"), text));
        assert_has(&project.page("atom.xml"), &format!("xml:lang=\"{tag}\""));
    }
    project.configured("language = 'en\"'").try_build().fails_with("not a language tag");
}

#[test]
fn a_theme_overrides_single_words_and_adds_a_language() {
    let polish = "\"{count} changes\" = { one = '{count} zmiana', few = '{count} zmiany', many = '{count} zmian' }\nCopied = 'Skopiowano'";
    let project = Project::of("## 1.1.0\n- a\n- b\n- c\n- d\n- e\n## 1.0.0\n- f\n- g\n")
        .with("look/words/de.toml", "Releases = 'Ausgaben & <mehr>'")
        .with("look/words/pl.toml", polish)
        .configured("theme = 'look'\nlanguage = 'de'");
    project.build();
    ["Ausgaben &amp; &lt;mehr&gt;", "5 Änderungen"]
        .iter()
        .for_each(|text| assert_has(&project.page("releases/index.html"), text));
    let project = project.configured("theme = 'look'\nlanguage = 'pl'");
    project.build();
    ["5 zmian<", "2 zmiany<", "Releases"]
        .iter()
        .for_each(|text| assert_has(&project.page("releases/index.html"), text));
    assert_has(&project.page("assets/site.js"), "Skopiowano");
    project.with("look/words/pl.toml", "\nCopied = 3").try_build().fails_with("pl.toml:2");
}

fn catalogue(name: &str) -> toml::Table {
    std::fs::read_to_string(repository(&format!("themes/default/words/{name}.toml"))).unwrap().parse().unwrap()
}

#[test]
fn each_catalogue_has_every_text_with_its_values() {
    let value = regex::Regex::new(r"\{\w+\}").unwrap();
    let values = |text: &str| value.find_iter(text).map(|found| found.as_str().to_owned()).collect::<BTreeSet<_>>();
    let english = catalogue("en");
    for name in ["en", "de", "ja", "zh-hans"] {
        let words = catalogue(name);
        assert_eq!(words.keys().collect::<Vec<_>>(), english.keys().collect::<Vec<_>>(), "{name}");
        for (key, entry) in &words {
            assert_eq!(values(entry.get("other").unwrap_or(entry).as_str().unwrap()), values(key), "{name}: {key}");
        }
    }
}

#[test]
fn the_english_catalogue_has_just_the_texts_that_are_used() {
    let modules = std::fs::read_dir(repository("browser")).unwrap().map(|entry| entry.unwrap().path());
    let modules = modules.filter(|path| path.is_dir() && !path.ends_with("node_modules") && !path.ends_with("tests"));
    let code: String = modules
        .chain(["themes", "src"].map(repository))
        .flat_map(|folder| tree(&folder))
        .filter(|(path, _)| !path.ends_with(".toml") && !path.contains("scripts/") && path != "preview/reload.js")
        .map(|(_, bytes)| String::from_utf8(bytes).unwrap())
        .collect();
    let asked =
        regex::Regex::new(r#"(?:\bt|\bwords\s*\.(?:get|format|count))\(\s*"([^"]+)"|"([^"]+)" \| t\b"#).unwrap();
    let english = catalogue("en");
    let missing: BTreeSet<&str> = asked
        .captures_iter(&code)
        .filter_map(|found| found.get(1).or(found.get(2)))
        .map(|key| key.as_str())
        .filter(|key| !english.contains_key(*key))
        .collect();
    assert_eq!(missing, BTreeSet::new());
    let unused: Vec<&String> = english.keys().filter(|key| !code.contains(&format!("\"{key}\""))).collect();
    assert_eq!(unused, [""; 0]);
}
