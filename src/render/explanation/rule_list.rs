//! Checks that docs/rules.md matches the rule tables. `UPDATE=1 cargo test --lib rule_list` writes the page again.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::link;
use crate::model::{Rule, backticks_around};
use crate::parse::rules::{action, advisories, breaking, credit, dependencies, kind, names};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
/// The text above this line is written by hand.
const MARK: &str = "<!-- The rest is generated: UPDATE=1 cargo test --lib rule_list -->\n";

fn tables() -> [(&'static str, Vec<&'static Rule>); 8] {
    [
        ("Kind", kind::rules().collect()),
        ("Action required", action::rules().collect()),
        ("May break", breaking::rules().collect()),
        ("Credit", credit::rules().collect()),
        ("Names", names::rules().collect()),
        ("Fixed advisories", advisories::rules().collect()),
        ("Dependencies", dependencies::rules().collect()),
        ("Outside the note", link::RULES.to_vec()),
    ]
}

fn generated() -> String {
    let mut text = String::new();
    for (title, rules) in tables() {
        let has_examples = rules.iter().any(|rule| !rule.examples.is_empty());
        let head = if has_examples { "| Rule | Says | Fits | Does not fit |" } else { "| Rule | Says |" };
        writeln!(text, "\n## {title}\n\n{head}\n|{}", " --- |".repeat(head.matches('|').count() - 1)).unwrap();
        for rule in rules {
            let examples = [rule.examples, rule.counter_examples].map(|all| all.first().map(|first| code_cell(first)));
            let examples: String = examples.iter().flatten().map(|cell| format!(" {cell} |")).collect();
            writeln!(text, "| `{}` | {} |{examples}", rule.name, rule.summary).unwrap();
        }
    }
    text
}

/// Several lines of markdown as one piece of code in a table.
fn code_cell(example: &str) -> String {
    let fence = backticks_around(example, 1);
    let gap = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{gap}{}{gap}{fence}", example.trim().replace('\n', " ⏎ ").replace('|', "\\|"))
}

#[test]
fn the_page_lists_every_rule() {
    let page = std::fs::read_to_string(PAGE).unwrap();
    let (introduction, _) = page.split_once(MARK).expect("the page has its mark");
    let expected = format!("{introduction}{MARK}{}", generated());
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(PAGE, expected).unwrap();
    } else {
        assert!(page == expected, "docs/rules.md is out of date: run `UPDATE=1 cargo test --lib rule_list`");
    }
}

#[test]
fn no_two_rules_share_a_name() {
    let mut seen = BTreeSet::new();
    for rule in tables().into_iter().flat_map(|(_, rules)| rules) {
        assert!(seen.insert(rule.name), "two rules are named {}", rule.name);
    }
}
