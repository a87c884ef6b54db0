//! The rules for "action required", in the order in which they are tried.

use super::occurrence::Occurrence;
use crate::model::{Kind, Rule};
use crate::parse::rules::clues::{Clues, Label, LabelForm};
use crate::parse::vocabulary::{Meaning, Purpose, lower, words};

const WARNING_SIGN: char = '⚠';

pub struct Entry {
    pub rule: Rule,
    pub test: Test,
}

pub enum Test {
    Heading(fn(&Heading) -> bool),
    /// The rules for a note, applied to its parent item.
    Parent,
    /// The phrase rules, applied to the paragraph before a list.
    LeadIn,
    Label(fn(&Label, &Clues) -> bool),
    /// The phrase rules, applied to the scope of a conventional commit.
    Scope,
    /// Keeps one occurrence of a phrase from counting.
    Exception(fn(&Occurrence) -> bool),
    /// An ASCII pattern with no capturing group, in which white space is ignored.
    Phrase(&'static str),
    /// The phrase rules, applied to the release's heading.
    ReleaseTitle,
}

pub struct Heading<'a> {
    pub text: &'a str,
    pub meaning: Meaning,
    /// Whether the file sorts its changes into major, minor and patch, or counts its versions with one number.
    pub counts_semver: bool,
}

pub static TABLE: &[Entry] = &[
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
            counter_examples: &["- Breaking change: none", "- docs(migration): mend a link"],
        },
        test: Test::Label(|label, _| {
            matches!(label.form, LabelForm::Leading | LabelForm::Emoji) && label.meaning.action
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
            name: "commit-bang",
            summary: "An exclamation mark before the colon of a conventional commit marks it as breaking.",
            examples: &["- feat!: rename `wait`", "- fix(cli)!: refuse an empty path"],
            counter_examples: &["- `select!`: accept a guard", "- Finally!: a dark theme"],
        },
        test: Test::Label(|label, _| {
            let commit_type = label.text.split('(').next().unwrap_or_default();
            label.form == LabelForm::Bang && !commit_type.contains(' ') && !commit_type.starts_with(char::is_uppercase)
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
            examples: &["- Rename `wait`, which is **breaking** for scripts"],
            counter_examples: &["- Rename `wait`, which is not **breaking**", "- Keep the cache when *upgrading*"],
        },
        test: Test::Label(|label, _| {
            // "*Upgrading*" is only a stressed word, and "*Required actions*" is the title of a section.
            let is_warning = |text: &str| !text.contains("grad") && !text.contains("igrat") && !text.ends_with('s');
            label.form == LabelForm::Stressed
                && label.meaning.action
                && (label.text.ends_with(':') || is_warning(&lower(label.text)))
        }),
    },
    Entry {
        rule: Rule {
            name: "answered-no",
            summary: "A phrase does not count when it is a template's question and the answer is no.",
            examples: &["- Close the file. Breaking changes: none"],
            counter_examples: &["- Close the file. BREAKING CHANGE: no more locks"],
        },
        test: Test::Exception(|phrase| phrase.is_answered_no()),
    },
    Entry {
        rule: Rule {
            name: "denied",
            summary: "A phrase does not count when its clause denies it.",
            examples: &[
                "- Move the cache. No action is required.",
                "- There is no operator action required",
                "- Sort the keys, which should not cause a breaking change",
                "- Rename two fields. None of these are breaking changes.",
            ],
            counter_examples: &["- Do not retry. This is a breaking change.", "- `wait` is no longer read BREAKING"],
        },
        test: Test::Exception(|phrase| phrase.is_denied()),
    },
    Entry {
        rule: Rule {
            name: "only-mentioned",
            summary: "A phrase does not count when the note is about such changes, and is not one itself.",
            examples: &[
                "- Detect breaking changes in schemas",
                "- Revert an accidental breaking change to `wait`",
                "- Add a job that labels breaking changes",
                "- Read the guide and take any actions required",
                "- Mend a link in BREAKING-CHANGES.md",
            ],
            counter_examples: &[
                "- This fix is a breaking change",
                "- Fix the order (breaking change)",
                "- Fix the order which causes a small breaking change",
            ],
        },
        test: Test::Exception(|phrase| phrase.is_only_mentioned()),
    },
    Entry {
        rule: Rule {
            name: "heading-in-code",
            summary: "A phrase does not count in a heading that a block of code shows.",
            examples: &["- Add a template:\n  ```md\n  ## BREAKING CHANGES\n  ```"],
            counter_examples: &["- Rename `wait`\n  ```text\n  BREAKING CHANGE: call `pause`\n  ```"],
        },
        test: Test::Exception(|phrase| phrase.is_in_quoted_heading()),
    },
    Entry {
        rule: Rule {
            name: "later-release",
            summary: "A phrase does not count when it is said of releases to come.",
            examples: &["- Add a preview API. Future releases may bring breaking changes."],
            counter_examples: &["- Boxing the future is a breaking change"],
        },
        test: Test::Exception(|phrase| phrase.is_about_later_releases()),
    },
    Entry {
        rule: Rule {
            name: "says-action-required",
            summary: "The note says \"action required\".",
            examples: &["- Move the cache. Action is required if you mount it."],
            counter_examples: &["- The `action` field is required"],
        },
        test: Test::Phrase(r"(?i: actions?[\s_-]+(?:is\s+)?required )"),
    },
    Entry {
        rule: Rule {
            name: "says-breaking-change",
            summary: "The note calls itself a breaking change.",
            examples: &["- Rename `wait`. This is a breaking API change.", "- Sort the keys (possibly breaking)"],
            counter_examples: &["- Stop breaking long lines"],
        },
        test: Test::Phrase(
            r"(?i: \b(?:potentially|possibly)\s+breaking | \bbreaking\s+(?:bug\s?)?fix | \bbc[\s-]break | \bsemver-major
                 | breaking[\s_-]+
                   (?:(?:api|abi|behaviou?r(?:al)?|cli|config(?:uration)?|format|interface|schema|type)\s+)?change )",
        ),
    },
    Entry {
        rule: Rule {
            name: "says-incompatible",
            summary: "The note says that it is not backwards compatible.",
            examples: &[
                "- Sort the keys. This is backwards incompatible.",
                "- Sort the keys, which breaks compatibility with 1.0",
            ],
            counter_examples: &["- Warn of an incompatible plugin", "- Fix a bug that breaks compatibility with 1.0"],
        },
        test: Test::Phrase(
            r"(?i: (?:\b(?:is|are|it)\s+|[\[(]|(?m:^))(?:backwards?[\s-]+in|not\s+backwards?[\s-]+)compatib
                 | \bsome\s+backwards?[\s-]+incompatib | \bincompatible\s+(?:api\s+)?change | \bincompatib(?:le|ility):
                 | \bbreak(?:s|ing)?\s+(?:the\s+)?(?:(?:backwards?|api|abi|binary|source|wire)[\s-]+)?compat )",
        ),
    },
    Entry {
        rule: Rule {
            name: "breaking-tag",
            summary: "The word \"breaking\" or \"BC\" counts in capitals, in brackets or before a colon.",
            examples: &["- Rename `wait` [breaking]", "- Rename `wait` (BREAKING for scripts)", "- BC: rename `wait`"],
            counter_examples: &["- Keep a non-breaking space", "- Parse years BC"],
        },
        test: Test::Phrase(
            r"(?i: [\[(]breaking[\])] | \bbreaking: ) | \bBREAKING\b | (?m:^)BC(?i:\snot(?:ic)?e)?: | \[BC\]",
        ),
    },
    Entry {
        rule: Rule {
            name: "migration-step",
            summary: "A later sentence of the note opens with \"Migration:\".",
            examples: &["- Rename `wait`. Migration: call `pause` instead."],
            counter_examples: &["- Speed up the migration: copy in parallel"],
        },
        test: Test::Phrase(r"[.!]\s+Migration:"),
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

/// "Beta release notes" has its warning sign for the whole release, and names no change.
fn is_title_of_notes(text: &str) -> bool {
    words(text).next_back().is_some_and(|last| last.eq_ignore_ascii_case("notes"))
}
