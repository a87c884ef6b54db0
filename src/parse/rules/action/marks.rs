//! The first half of the table: headings, labels and other marks, in the order in which they are tried.

use super::entry::{Entry, Heading, Test};
use crate::model::{Kind, Rule};
use crate::parse::rules::clues::LabelForm;
use crate::parse::vocabulary::{Purpose, kind_of_verb, lower, words};

const WARNING_SIGN: char = '⚠';

pub static MARKS: &[Entry] = &[
    Entry {
        rule: Rule {
            name: "action-heading",
            summary: "A heading for breaking changes, upgrade notes or required actions marks the notes under it.",
            examples: &["### Breaking changes\n- Rename `wait`", "### Before you upgrade\n- Drain the spool"],
            counter_examples: &["### Non-breaking changes\n- Rename `wait`", "### Volume migration\n- Copy faster"],
        },
        test: Test::Heading(|heading| heading.meaning.action),
    },
    Entry {
        rule: Rule {
            name: "updating-heading",
            summary: "The heading \"Updating\" means the same as \"Upgrading\".",
            examples: &["### Updating\n- Drain the spool first"],
            counter_examples: &["- Updating\n  - zip to 3.0 (#1)\n  - tar to 2.1 (#2)"],
        },
        test: Test::Heading(|heading| heading.text.eq_ignore_ascii_case("updating")),
    },
    Entry {
        rule: Rule {
            name: "major-changes-heading",
            summary: "\"Major changes\" are breaking ones in a file that also has \"Minor Changes\" or \"Patch Changes\".",
            examples: &["### Major Changes\n- Rename `wait`\n### Patch Changes\n- Close the file"],
            counter_examples: &["### Major Changes\n- A new editor\n### Fixes\n- Close the file"],
        },
        test: Test::Heading(|heading| heading.counts_semver && heading.text.eq_ignore_ascii_case("major changes")),
    },
    Entry {
        rule: Rule {
            name: "warning-sign-heading",
            summary: "A heading that opens with ⚠️ marks its notes, unless it names a kind or is a general notice.",
            examples: &["### ⚠️ Config format\n- Rename `wait`"],
            counter_examples: &[
                "### ⚠️ Known issues\n- The spool may stall",
                "### ⚠️ Beta notes\n- Not for production",
            ],
        },
        test: Test::Heading(|Heading { text, meaning, .. }| {
            let is_notice = meaning.purpose != Purpose::Notes || is_title_of_notes(text);
            text.starts_with(WARNING_SIGN) && meaning.kind.is_none_or(Kind::is_catch_all) && !is_notice
        }),
    },
    Entry {
        rule: Rule {
            name: "action-parent",
            summary: "A list item that asks for action marks the notes nested in it.",
            examples: &["- Breaking changes\n  - Rename `wait`\n  - Drop `sleep`"],
            counter_examples: &["- Changes\n  - Rename `wait` (#1)\n  - Drop `sleep` (#2)"],
        },
        test: Test::Parent,
    },
    Entry {
        rule: Rule {
            name: "action-lead-in",
            summary: "A paragraph that announces breaking changes and leads into a list marks the notes of that list.",
            examples: &[
                "This release has a breaking change:\n\n- Rename `wait`",
                "Its breaking changes are listed below.\n\n- Rename `wait`",
            ],
            counter_examples: &[
                "This release has no breaking changes, only these:\n\n- Close the file",
                "Its breaking changes are marked below.\n\n- Close the file",
            ],
        },
        test: Test::LeadIn,
    },
    Entry {
        rule: Rule {
            name: "action-label",
            summary: "A tag, prefix or emoji at the start of a note can say that it is breaking.",
            examples: &["- [BREAKING] Rename `wait`", "- Action required: drain the spool", "- 💥 Rename `wait`"],
            counter_examples: &[
                "- Breaking change: none",
                "- migration: fix a typo",
                "- migrations: run in order",
                "- Revert breaking change: keep `wait`",
            ],
        },
        test: Test::Label(|label, note| {
            let is_plural = || label.text.trim_end_matches(':').ends_with('s');
            let names_component =
                || is_about_upgrades(label.text) && (is_plural() || kind_of_verb(note.openings[1]).is_some());
            let is_undone = || lower(label.text).starts_with("revert");
            matches!(label.form, LabelForm::Leading | LabelForm::Emoji)
                && label.meaning.action
                && !names_component()
                && !is_undone()
        }),
    },
    Entry {
        rule: Rule {
            name: "warning-label",
            summary: "A note that opens with ⚠️, or has the label \"WARNING\", is marked.",
            examples: &["- :warning: Rename `wait`", "- feat: ⚠️ rename `wait`", "- **WARNING** Times are now in ms"],
            counter_examples: &[
                "- Show ⚠️ beside a stale file",
                "- Warning texts name the file",
                "- warning: fix a lint",
            ],
        },
        test: Test::Label(|label, note| match label.form {
            LabelForm::Emoji => label.text.starts_with(WARNING_SIGN) && !is_title_of_notes(note.openings[1]),
            LabelForm::Leading | LabelForm::Stressed => label.text.trim_end_matches([':', '!']) == "WARNING",
            LabelForm::Scope | LabelForm::Bang => false,
        }),
    },
    Entry {
        rule: Rule {
            name: "closing-sign",
            summary: "A note that ends in ⚠️ or 💥 is marked.",
            examples: &["- Rename `wait` :boom:", "- Rename `wait` ⚠️ (#1)"],
            counter_examples: &["- Show ⚠️ beside a stale file", "- ⚠️ Beta notes ⚠️"],
        },
        test: Test::Emoji(|text| {
            let (words, sign) = text.rsplit_once(' ')?;
            (sign.starts_with([WARNING_SIGN, '💥']) && !is_title_of_notes(words)).then_some(sign)
        }),
    },
    Entry {
        rule: Rule {
            name: "warning-sentence",
            summary: "A note with a later sentence that opens with ⚠️ is marked.",
            examples: &["- Count in seconds. ⚠️ This renames two metrics."],
            counter_examples: &["- Mark a stale file. It gets a ⚠️ in the list."],
        },
        test: Test::Emoji(|text| {
            let at = text.find(WARNING_SIGN).filter(|at| text[..*at].ends_with(". "))?;
            Some(&text[at..at + WARNING_SIGN.len_utf8()])
        }),
    },
    Entry {
        rule: Rule {
            name: "commit-bang",
            summary: "An exclamation mark before the colon of a conventional commit marks it as breaking.",
            examples: &["- feat!: rename `wait`", "- fix(cli)!: refuse an empty path"],
            counter_examples: &[
                "- `select!`: accept a guard",
                "- Finally!: a dark theme",
                "- **try_join!:** accept a guard",
            ],
        },
        test: Test::Label(|label, _| {
            let commit_type = label.text.split('(').next().unwrap_or_default();
            label.form == LabelForm::Bang
                && !commit_type.contains([' ', '_'])
                && !commit_type.starts_with(char::is_uppercase)
        }),
    },
    Entry {
        rule: Rule {
            name: "breaking-scope",
            summary: "The scope of a conventional commit can say that it is breaking.",
            examples: &["- feat(breaking): rename `wait`"],
            counter_examples: &["- docs(migration): mend a link"],
        },
        test: Test::Scope,
    },
    Entry {
        rule: Rule {
            name: "stressed-warning",
            summary: "A word such as \"breaking\" in bold or italics marks the note, wherever it stands.",
            examples: &[
                "- Rename `wait`, which is **breaking** for scripts",
                "- Rework `wait` (#1)\n  - **Breaking** it now returns nothing",
            ],
            counter_examples: &["- Rename `wait`, which is not **breaking**", "- Keep the cache when *upgrading*"],
        },
        test: Test::Label(|label, _| {
            // "*Upgrading*" is only a stressed word, and "*Required actions*" is the title of a section.
            let is_warning =
                || label.text.ends_with(':') || !(is_about_upgrades(label.text) || label.text.ends_with('s'));
            label.form == LabelForm::Stressed && label.meaning.action && is_warning()
        }),
    },
    Entry {
        rule: Rule {
            name: "breaking-release",
            summary: "A release whose heading says \"breaking\" has all its notes marked, unless some are marked already.",
            examples: &["## 2.0.0 (breaking)\n- Rename `wait`"],
            counter_examples: &["## 2.0.0 (breaking)\n- feat!: rename `wait`\n- Close the file"],
        },
        test: Test::ReleaseTitle,
    },
];

/// In "⚠️ Beta release notes" the sign warns of the whole release, and not of one change.
fn is_title_of_notes(text: &str) -> bool {
    words(text).next_back().is_some_and(|last| last.eq_ignore_ascii_case("notes"))
}

/// "Migration" and "Upgrading" ask for action as a heading, but are also ordinary words and names of components.
fn is_about_upgrades(label: &str) -> bool {
    words(label).all(|word| ["migrat", "upgrad"].iter().any(|stem| lower(word).starts_with(stem)))
}
