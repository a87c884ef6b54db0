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

const EXTENDED_BLOCKS: &[&str] = &[
    "!!! note \"W\"\n\n    W\n\n    - W",
    "??? tip\n    W",
    "- W\n\n  :::warning W\n  W\n  :::",
    "::::info[W]\nW\n:::tip\nW\n:::\n::::",
    "```{note} W\nW\n```",
    "```\n!!! note W\n```",
    "- W {pr}`N` {class}`W` {ref}`W\n  W <label>`, W",
    "W W.",
    "## 1.N.0",
];

const RST_BLOCKS: &[&str] = &[
    "1.N.0\n=====",
    "=====\n2.N.0\n=====",
    "Fixed\n-----",
    "W W\n~~~~~~~~~~~~~~~~~~~~~~~",
    "- W ``W`` *W* **W** `W` <W> :pr:`N`",
    "* W\n  W -- by :user:`uN`\n\n  - W\n   - W",
    " - W :class:`~a.W` :ref:`W\n   W <label>` :odd:`W`",
    "#. W\n#. `W <https://example.org/N>`_ W_",
    "W\n    W",
    "W::\n\n    W\n      W",
    "- W::\n\n    W\n- W",
    "    W [W]: W",
    ">>> W\nW",
    "| W\n| W",
    ":W: W",
    ".. note:: W\n   W\n\n   W",
    ".. code-block:: sh\n\n   W ```",
    ".. versionadded:: 1.N W",
    ".. odd:: W\n   :W: W\n\n   W",
    ".. a comment\n\nW",
    "W [N]_\n\n.. [N] W",
    "========== =\nW  W\n========== =",
    "+-+-+\n|W|W|\n+-+-+",
    ".. changelog::\n   :version: 3.N.0\n\n   .. change::\n      :tags: bug\n      :tickets: N\n\n      W\n\n      * W",
    "----",
];

const PLAIN_BLOCKS: &[&str] = &[
    "v1.N.0 (Mar 2024)",
    "=== 2.N.0",
    "Version 3.N\n-----------",
    "cli: W <W> *W\nlib: W_ _W (#N, @uN)",
    "#N: W `W`\n  W\n (fixed by @uN)",
    "  * W\n    W\n    o W\n\n\t    W",
    "W W:\n\n      W",
    "Bug fixes:",
    "** W",
    "W\n-----",
    "[W]: W",
    "1. W\n2. W `W' +W+",
    "> W\n| W | W |\n| - | - |",
    "=====",
];

pub fn changelog() -> impl Strategy<Value = String> {
    text_of(BLOCKS)
}

fn text_of(blocks: &'static [&'static str]) -> impl Strategy<Value = String> {
    (prop::collection::vec(select(blocks), 1..30), prop::collection::vec(1..5u8, 40), "[a-f]{4}").prop_map(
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

fn lost_words<'a>(source: &'a str, site: &Tree) -> Vec<&'a str> {
    let own_pages = site.iter().filter(|(path, _)| path.starts_with("releases/") || path.starts_with("docs/"));
    let text: String = own_pages.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    source.split(|c: char| !c.is_alphanumeric()).filter(|word| word.starts_with("zz") && !text.contains(word)).collect()
}

fn version() -> impl Strategy<Value = String> {
    "[0-2]\\.[0-2](\\.[0-2])?(-(alpha|beta|rc)(\\.[0-9]{1,2})?|(a|b|rc)[0-2]|\\.(dev|post)[0-2]|\\+k[0-2])?"
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_word_is_lost_and_every_link_resolves(a in changelog(), b in changelog()) {
        let site = Project::of(&format!("# Changelog\n\n{a}")).with("b.md", format!("# Notes\n\n{b}")).build();
        let source = format!("{a} {b}");
        prop_assert_eq!(lost_words(&source, &site), [""; 0]);
        prop_assert_eq!(dead_links(&site), [""; 0]);
    }

    #[test]
    fn no_adapter_loses_a_word(rst in text_of(RST_BLOCKS), plain in text_of(PLAIN_BLOCKS), extended in text_of(EXTENDED_BLOCKS)) {
        for (path, heading, text) in [("CHANGES.rst", "0.1.0\n=====", rst), ("CHANGES", "0.1.0", plain), ("CHANGES.md", "## 0.1.0", extended)] {
            let site = Project::new().with(path, format!("{heading}\n\n{text}")).with("LICENSE", "").build();
            prop_assert_eq!(lost_words(&text, &site), [""; 0], "in {}", path);
        }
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
