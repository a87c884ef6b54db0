//! What kind of change a note is. The first rule that fits decides, and a note that none fits is a plain change.

use super::Answer;
use super::clues::{Clues, Label, LabelForm, Origin};
use crate::model::{Kind, Question, Rule};
use crate::parse::vocabulary::{kind_of_verb, words};

struct Entry {
    rule: Rule,
    test: for<'a> fn(&Clues<'a>) -> Option<Finding<'a>>,
}

/// A kind, and the words that name it.
type Finding<'a> = (Kind, &'a str);

static TABLE: &[Entry] = &[
    Entry {
        rule: Rule {
            name: "serious-label",
            summary: "A label for security, a removal or a deprecation overrides a heading such as \"Changed\".",
            examples: &["### Changed\n- [SECURITY] Escape the title", "### Chores\n- Deprecated: the `wait` option"],
            counter_examples: &["### Changed\n- [FEATURE] Escape the title", "### Fixed\n- [SECURITY] Escape it"],
        },
        test: |clues| {
            clues.inherited_kind.filter(|above| !above.is_vague && above.kind.is_catch_all())?;
            of_labels(clues.labels).filter(|(kind, _)| kind.is_serious())
        },
    },
    Entry {
        rule: Rule {
            name: "kind-heading",
            summary: "A heading that names a kind gives it to the notes under it.",
            examples: &["### Fixed\n- Add the missing lock", "BUG FIXES:\n\n- Close the file"],
            counter_examples: &["### Parser\n- Close the file", "### Other changes\n- Close the file"],
        },
        test: |clues| inherited(clues, Origin::Heading),
    },
    Entry {
        rule: Rule {
            name: "kind-parent",
            summary: "A list item that names a kind gives it to the notes nested in it.",
            examples: &["- Bug fixes\n  - Close the file\n  - Keep the lock"],
            counter_examples: &["- Parser\n  - Close the file (#1)\n  - Keep the lock (#2)"],
        },
        test: |clues| inherited(clues, Origin::Parent),
    },
    Entry {
        rule: Rule {
            name: "kind-cell",
            summary: "In a table of changes, a cell that names a kind gives it to its row.",
            examples: &["| Type | Change |\n| - | - |\n| fix | Close the file (#51) |"],
            counter_examples: &["| Commit | Change |\n| - | - |\n| abc1234 | Close the file (#51) |"],
        },
        test: |clues| inherited(clues, Origin::Cell),
    },
    Entry {
        rule: Rule {
            name: "kind-label",
            summary: "A tag, prefix or emoji at the start of a note names its kind, and so does the scope of a chore.",
            examples: &["- feat(cli): read a pipe", "- [BUGFIX] Close it", "- 🐛 Close it", "- chore(deps): use zip 3"],
            counter_examples: &["- parser: close the file", "- Close the file, which is a **fix**"],
        },
        test: |clues| of_labels(clues.labels),
    },
    Entry {
        rule: Rule {
            name: "first-word",
            summary: "A first word such as \"Fix\", \"Add\" or \"Remove\" names the kind.",
            examples: &["- Fix the lock", "- parser: add a strict mode", "### Other changes\n- Remove `--wait`"],
            counter_examples: &["- The lock is fixed", "- `fixed()` is fast", "### Added\n- Fix the lock"],
        },
        test: |clues| {
            let is_code = |opening: &str| {
                let start = clues.openings[0].len().saturating_sub(opening.len());
                clues.code.iter().any(|code| code.contains(&start))
            };
            let mut openings = clues.openings.iter().filter(|opening| !is_code(opening));
            openings.find_map(|text| Some((kind_of_verb(text)?, words(text).next()?)))
        },
    },
    Entry {
        rule: Rule {
            name: "vague-heading",
            summary: "A heading such as \"Other changes\" gives its kind to the notes that name none.",
            examples: &["### Other changes\n- Tidy the tests"],
            counter_examples: &["### Other changes\n- Fix the lock"],
        },
        test: |clues| clues.inherited_kind.map(|above| (above.kind, above.words.as_str())),
    },
];

#[cfg(test)]
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    TABLE.iter().map(|entry| &entry.rule)
}

pub fn decide(clues: &Clues) -> Option<Answer<Kind>> {
    TABLE.iter().find_map(|entry| {
        let (kind, words) = (entry.test)(clues)?;
        Some(Answer { value: kind, evidence: entry.rule.evidence(Question::Kind, words) })
    })
}

/// The kind of the first label that has one. `chore(deps)` is about dependencies, but `fix(docs)` is still a fix.
pub fn of_labels<'a>(labels: &[Label<'a>]) -> Option<Finding<'a>> {
    let first = |forms: &[LabelForm]| {
        let mut labels = labels.iter().filter(|label| forms.contains(&label.form));
        labels.find_map(|label| Some((label.meaning.kind?, label.text)))
    };
    match first(&[LabelForm::Leading, LabelForm::Emoji])? {
        chore @ (Kind::Other, _) => first(&[LabelForm::Scope]).or(Some(chore)),
        finding => Some(finding),
    }
}

fn inherited<'a>(clues: &Clues<'a>, origin: Origin) -> Option<Finding<'a>> {
    let above = clues.inherited_kind.filter(|above| above.origin == origin && !above.is_vague)?;
    Some((above.kind, &above.words))
}

#[test]
fn examples_hold() {
    super::assert_examples_hold(rules());
}
