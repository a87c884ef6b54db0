//! The rules for "action required", in the order in which they are tried.

use super::occurrence::Occurrence;
use crate::model::Rule;
use crate::parse::rules::clues::{Label, LabelForm};
use crate::parse::vocabulary::Meaning;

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
    Label(fn(&Label) -> bool),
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
            examples: &["This release has two breaking changes:\n\n- Rename `wait`\n- Drop `sleep`"],
            counter_examples: &["This release has no breaking changes, only these:\n\n- Close the file"],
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
        test: Test::Label(|label| matches!(label.form, LabelForm::Leading | LabelForm::Emoji) && label.meaning.action),
    },
    Entry {
        rule: Rule {
            name: "commit-bang",
            summary: "An exclamation mark before the colon of a conventional commit marks it as breaking.",
            examples: &["- feat!: rename `wait`", "- fix(cli)!: refuse an empty path"],
            counter_examples: &["- `select!`: accept a guard", "- Finally!: a dark theme"],
        },
        test: Test::Label(|label| {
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
            counter_examples: &["- Rename `wait`, which is not **breaking**", "- Stop breaking long lines"],
        },
        test: Test::Label(|label| label.form == LabelForm::Stressed && label.meaning.action),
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
            examples: &["- Move the cache. No action is required.", "- Add a field without any breaking change"],
            counter_examples: &["- Do not retry. This is a breaking change."],
        },
        test: Test::Exception(|phrase| phrase.is_denied()),
    },
    Entry {
        rule: Rule {
            name: "only-mentioned",
            summary: "A phrase does not count when the note is about such changes, and is not one itself.",
            examples: &["- Detect breaking changes in schemas", "- Revert the breaking change to `wait`"],
            counter_examples: &["- This fix is a breaking change"],
        },
        test: Test::Exception(|phrase| phrase.is_only_mentioned()),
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
            examples: &["- Sort the keys. This is backwards incompatible."],
            counter_examples: &["- Warn of an incompatible plugin"],
        },
        test: Test::Phrase(
            r"(?i: (?:\b(?:this|which|it|that|change)\s+is\s+|[\[(])(?:backwards?[\s-]+in|not\s+backwards?[\s-]+)compatib
                 | \bsome\s+backwards?[\s-]+incompatib | \bincompatible\s+change | \bincompatib(?:le|ility):
                 | \bbreaks\s+backwards?[\s-]compat )",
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
