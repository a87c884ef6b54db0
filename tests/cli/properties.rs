//! What holds for any changelog. The seed is fixed, so a failure can be repeated.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::harness::*;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 60, ..Config::default() }
}

/// `W` becomes a word that stands nowhere else, and `N` a small number.
const BLOCKS: &[&str] = &[
    "- W W (#N, @uN)",
    "* W: W [SIG Node and W]",
    " - W W\n\n  W (#N, @uN)",
    "- W\n  - W (#N)\n  - W (#N)\n\n  W",
    "- W:\n  1. W\n  2. W !N",
    "- [BUGFIX] W by @uN in https://example.org/o/r/pull/N",
    "- #N abc123N Thanks @uN! - W",
    "- feat(W)!: W <W> `W`",
    "- W (W W @uN) closes #N",
    "- None",
    "W W.",
    "W W:",
    "**W**",
    "BUG FIXES:",
    "> W\n> # W",
    "```sh\nW\n```",
    "    W",
    "| W | W |\n| - | - |\n| W | W |",
    "---",
    "<details><summary>W</summary>",
    "</details>",
    "<div>W</div>",
    "W[^N]\n\n[^N]: W [x](#fixed)",
    "[W](b.md) ![W](none.png) [W](#nowhere)",
    "### Fixed",
    "### Breaking changes",
    "#### W W W W",
    "### W",
    "### Dependencies",
    "### Downloads",
    "### Contributors",
    "#### CVE-2030-100N: W",
    "## 1.N.0",
    "## v1.N.N - 2024-0N-0N",
    "# 2.0.0-rc.N (W)",
    "## Unreleased",
    "## 1.N.0 to 2.N.0",
];

pub fn changelog() -> impl Strategy<Value = String> {
    (prop::collection::vec(select(BLOCKS), 1..30), prop::collection::vec(1..5u8, 40), "[a-f]{4}").prop_map(
        |(blocks, numbers, stem)| {
            let (mut words, mut numbers) = (0.., numbers.into_iter().cycle());
            let text = blocks.join("\n\n");
            let mut filled = String::new();
            for (at, c) in text.char_indices() {
                let is_alone = |c: Option<char>| !c.is_some_and(|c| c.is_ascii_alphabetic());
                match c {
                    'W' => filled += &format!("zz{stem}{}z", words.next().unwrap()),
                    'N' if is_alone(text[at + 1..].chars().next()) => filled += &numbers.next().unwrap().to_string(),
                    other => filled.push(other),
                }
            }
            filled + "\n"
        },
    )
}

fn version() -> impl Strategy<Value = String> {
    "[0-2]\\.[0-2](\\.[0-2])?(-(alpha|beta|rc)(\\.[0-9]{1,2})?|(a|b|rc)[0-2]|\\.(dev|post)[0-2]|\\+k[0-2])?"
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_word_is_lost_and_every_link_resolves(a in changelog(), b in changelog()) {
        let site = Project::of(&format!("# Changelog\n\n{a}")).with("b.md", format!("# Notes\n\n{b}")).build();
        let own_pages = site.iter().filter(|(path, _)| path.starts_with("releases/") || path.starts_with("docs/"));
        let text: String = own_pages.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
        for word in format!("{a} {b}").split(|c: char| !c.is_alphanumeric()).filter(|word| word.starts_with("zz")) {
            prop_assert!(text.contains(word), "{word} is lost");
        }
        prop_assert_eq!(dead_links(&site), [""; 0]);
    }

    #[test]
    fn version_order_is_total((versions, shuffled) in prop::collection::vec(version(), 2..14).prop_flat_map(|all| (Just(all.clone()), Just(all).prop_shuffle()))) {
        let order = |versions: &[String]| {
            let project = Project::of(&versions.iter().map(|version| format!("# {version} (2024-01-01)\n- {version}\n\n")).collect::<String>());
            let model = project.json("export");
            let spellings = model["releases"].as_array().unwrap().iter().map(|release| each(&release["notes"], "text").into_iter().collect());
            spellings.collect::<Vec<std::collections::BTreeSet<String>>>()
        };
        let whole = order(&versions);
        prop_assert_eq!(&order(&shuffled), &whole);
        // Any part of the versions keeps the order that the whole has.
        let place = |same: &std::collections::BTreeSet<String>| whole.iter().position(|all| all.is_superset(same)).unwrap();
        prop_assert!(order(&shuffled[..shuffled.len() / 2]).iter().map(place).is_sorted_by(|a, b| a < b));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn neither_file_order_nor_line_endings_nor_threads_change_the_site(texts in prop::collection::vec(changelog(), 3)) {
        let files = || ["a.md", "b.md", "c/d.md"].into_iter().zip(&texts);
        let forward = files().fold(Project::new(), |project, (path, text)| project.with(path, text));
        let backward = files().rev().fold(Project::new(), |project, (path, text)| project.with(path, text.replace('\n', "\r\n")));
        Run::of(backward.command("build --out ../site").env("RAYON_NUM_THREADS", "1")).done();
        assert_same(&forward.build(), &backward.site());
    }
}
