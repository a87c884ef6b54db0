//! The second half of the table: what a note says in running text, and when that does not count.
//!
//! The first phrase in the text decides, unless an exception fits it.

use super::entry::{Entry, Test};
use super::pattern::Pattern;
use crate::model::Rule;

pub static PHRASES: [Entry; 12] = [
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
            name: "quoted-in-code",
            summary: "A phrase does not count in code font within a sentence, or in a heading that a block of code shows.",
            examples: &[
                "- Add a template:\n  ```md\n  ## BREAKING CHANGES\n  ```",
                "- Parse `BREAKING CHANGE:` footers",
            ],
            counter_examples: &["- Rename `wait`\n  ```text\n  BREAKING CHANGE: call `pause`\n  ```"],
        },
        test: Test::Exception(|phrase| phrase.is_quoted()),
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
            name: "reason-for-yanking",
            summary: "A phrase does not count when it tells why a release was withdrawn.",
            examples: &[
                "- Yanked, since it had a breaking change",
                "- This version was withdrawn over a breaking change",
            ],
            counter_examples: &["- Skip yanked packages. This is a breaking change."],
        },
        test: Test::Exception(|phrase| phrase.explains_withdrawal()),
    },
    Entry {
        rule: Rule {
            name: "says-action-required",
            summary: "The note says \"action required\".",
            examples: &["- Move the cache. Action is required if you mount it."],
            counter_examples: &["- The `action` field is required"],
        },
        test: Test::Phrase(Pattern::in_any_case(&["required"], r"actions?[\s_-]+(?:is\s+)?required")),
    },
    Entry {
        rule: Rule {
            name: "says-breaking-change",
            summary: "The note calls itself a breaking change.",
            examples: &["- Rename `wait`. This is a breaking API change.", "- Sort the keys (possibly breaking)"],
            counter_examples: &["- Stop breaking long lines"],
        },
        test: Test::Phrase(Pattern::in_any_case(
            &["break", "semver"],
            r"\b(?:potentially|possibly)\s+breaking | \bbreaking\s+(?:bug\s?)?fix | \bbc[\s-]break | \bsemver-major
              | \b(?:this|change)\s+is\s+breaking[.!)]
              | breaking[\s_-]+
                (?:(?:api|abi|behaviou?r(?:al)?|cli|config(?:uration)?|format|interface|schema|type)\s+)?change",
        )),
    },
    Entry {
        rule: Rule {
            name: "says-incompatible",
            summary: "The note says that it is not backwards compatible.",
            examples: &[
                "- Sort the keys. This is backwards incompatible.",
                "- Sort the keys, which breaks compatibility with 1.0",
                "- Add a method to the interface. This is source-incompatible.",
                "- Sort the keys (incompatible behaviour change)",
            ],
            counter_examples: &["- Warn of an incompatible plugin", "- Fix a bug that breaks compatibility with 1.0"],
        },
        test: Test::Phrase(Pattern::in_any_case(
            &["compat"],
            r"(?:\b(?:is|are|it)\s+|[\[(]|(?m:^))(?:(?:backwards?|source|binary)[\s-]+in|not\s+backwards?[\s-]+)compatib
              | \b(?:some|slightly)\s+backwards?[\s-]+incompatib | \bincompatible\s+(?:(?:api|behaviou?r)\s+)?change
              | \bincompatib(?:le|ility):
              | \bbreak(?:s|ing)?\s+(?:the\s+)?(?:(?:backwards?|api|abi|binary|source|wire)[\s-]+)?compat",
        )),
    },
    Entry {
        rule: Rule {
            name: "says-api-break",
            summary: "The note says that it breaks the API.",
            examples: &["- Sort the keys (API break)", "- Sort the keys, which breaks the public API"],
            counter_examples: &["- Fix a crash that breaks the API"],
        },
        test: Test::Phrase(Pattern::in_any_case(
            &["break"],
            r"\bbreaks\s+(?:the\s+)?(?:public\s+)?a[pb]i\b | \b(?:a[pb]i|semver)\s+break\b",
        )),
    },
    Entry {
        rule: Rule {
            name: "breaking-tag",
            summary: "The word \"breaking\" or \"BC\" counts in capitals, in brackets or before a colon.",
            examples: &[
                "- Rename `wait` [breaking]",
                "- Rename `wait` (BREAKING for scripts)",
                "- BC: rename `wait`",
                "- [Breaking API] Rename `wait`",
            ],
            counter_examples: &["- Keep a non-breaking space", "- Parse years BC"],
        },
        test: Test::Phrase(Pattern::as_written(
            &["break", "bc:", "[bc]", "note:", "notice:", "warning:"],
            r"(?i: [\[(](?:minor\s|slightly\s)?breaking(?:!|\s(?:a[pb]i|cli|config))?[\])] | \bbreaking: | (?m:^)breaking(?:!|\s-\s) )
              | \bBREAKING\b | (?m:^)BC(?i:\s(?:note|notice|warning))?: | \[BC\]",
        )),
    },
    Entry {
        rule: Rule {
            name: "migration-step",
            summary: "A later sentence of the note opens with \"Migration:\".",
            examples: &["- Rename `wait`. Migration: call `pause` instead."],
            counter_examples: &["- Speed up the migration: copy in parallel"],
        },
        test: Test::Phrase(Pattern::as_written(&["migration:"], r"[.!]\s+Migration:")),
    },
];
