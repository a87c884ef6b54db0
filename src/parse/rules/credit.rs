//! Who is credited with a note. For each person that a paragraph names, the first rule that fits decides.

use super::Answer;
use crate::model::{Question, Rule};
use crate::parse::tokens::{Token, words_before};
use crate::parse::vocabulary::connectors::{CONTRIBUTING, CREDITING, MAKING, REPORTING};

/// How many tokens may stand between "reported by" and the last person of its list.
const LONGEST_LIST: usize = 60;

/// A person at `index` among the tokens of an attribution or of a sentence.
pub struct Person<'a> {
    pub name: &'a str,
    pub tokens: &'a [Token<'a>],
    pub index: usize,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// At the start or the end of the paragraph, or in a bracket that holds nothing else.
    Attribution,
    Sentence,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Credit {
    Author,
    /// An author only of a note that has no other.
    Fallback,
    None,
}

struct Entry {
    rule: Rule,
    credit: Credit,
    test: fn(&Person) -> bool,
}

static TABLE: &[Entry] = &[
    Entry {
        rule: Rule {
            name: "reporter",
            summary: "Someone who reported, found or suggested a change is not its author.",
            examples: &["- Close the file (#1, reported by @ana)", "- Close it. Thanks @ana for the report."],
            counter_examples: &["- Close the file that was reported missing (#1, @ana)"],
        },
        credit: Credit::None,
        test: |person| (person.place == Place::Attribution && person.follows_report()) || person.precedes_report(),
    },
    Entry {
        rule: Rule {
            name: "attributed-handle",
            summary: "A handle at the start or end of a note, or in a bracket of references, is an author.",
            examples: &[
                "- Close the file (#1, @ana)",
                "- Close the file by @ana in #1",
                "- #1 Thanks @ana! - Close it",
            ],
            counter_examples: &["- Support the @media rule", "- Update @scope/package"],
        },
        credit: Credit::Author,
        test: |person| person.place == Place::Attribution,
    },
    Entry {
        rule: Rule {
            name: "thanked-handle",
            summary: "A handle that a sentence thanks is the author, if the note names no other.",
            examples: &["- Close the file. Thanks to @ana for the patch and the tests."],
            counter_examples: &["- Close the file (#1). Ask @ana about the details."],
        },
        credit: Credit::Fallback,
        test: |person| person.is_thanked(),
    },
];

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    TABLE.iter().map(|entry| &entry.rule)
}

pub fn decide(person: &Person) -> Option<Answer<Credit>> {
    let entry = TABLE.iter().find(|entry| (entry.test)(person))?;
    Some(Answer { value: entry.credit, evidence: entry.rule.evidence(Question::Credit, person.name) })
}

impl Person<'_> {
    /// "Reported by @ana" and "#12 issue by @ana".
    fn follows_report(&self) -> bool {
        let is_in_clause = |at: &usize| !self.tokens[*at].ends_clause() && !self.tokens[*at].is_close();
        let mut before = (0..self.index).rev().take(LONGEST_LIST).take_while(is_in_clause);
        before.any(|at| self.tokens[at].is_in(&REPORTING) || Token::is_issue_by(&self.tokens[at..]))
    }

    /// "@ana for the report".
    fn precedes_report(&self) -> bool {
        let clause = self.tokens[self.index..].iter().take(10).take_while(|token| !token.ends_clause());
        let mut after = clause.filter_map(Token::word);
        after.find(|word| *word != "and") == Some("for") && after.any(|word| REPORTING.has(word))
    }

    /// "Thanks to @ana" and "contributed by @ana", but not "used by @ana".
    fn is_thanked(&self) -> bool {
        let is_making = |verb: &str| CONTRIBUTING.has(verb) || MAKING.has(verb) || verb.eq_ignore_ascii_case("fixed");
        let mut before = words_before(self.tokens, self.index);
        match before.next() {
            Some("by") => before.next().is_some_and(is_making),
            other => other.is_some_and(|word| CREDITING.has(word)),
        }
    }
}

#[test]
fn examples_hold() {
    super::assert_examples_hold(rules());
}
