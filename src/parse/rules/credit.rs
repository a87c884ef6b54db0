//! Who is credited with a note. For each person that a paragraph names, the first rule that fits decides.

use super::Answer;
use crate::model::{Question, Rule};
use crate::parse::tokens::{Token, TokenKind, Written, words_before};
use crate::parse::vocabulary::Words;
use crate::parse::vocabulary::connectors::{CHANGING, CONTRIBUTING, CREDITING, MAKING, REPORTING};
use crate::parse::vocabulary::people::{Cue, NameClue, Shape, Signing, is_capitalised};

/// How many tokens may stand between "reported by" and the last person of its list.
const LONGEST_LIST: usize = 60;
/// How many tokens after a person may tell what they are thanked for.
const LONGEST_REASON: usize = 14;

/// Someone who is thanked for one of these did not write the change.
static HELPING: Words = Words::new(
    "alerting bringing catch catching details discovering feedback flagging funding idea identifying noticing pointing raising request requests review \
     reviewing sponsoring sponsorship spotting testing",
);
static WORK: Words = Words::new("fix fixing implementation implementing patch patches patchset pr prs");

/// A person at `index` among the tokens of an attribution or of a sentence.
pub struct Person<'a> {
    pub name: &'a str,
    pub written: Written,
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
    test: Test,
}

enum Test {
    Author(fn(&Person) -> bool),
    NoAuthor(fn(&Person) -> bool),
    Handle(fn(&Person) -> bool),
    /// Words that no rule of this sort accepts are not a person's name, so they stay in the note's text.
    Name(fn(NameClue) -> bool),
}

static TABLE: &[Entry] = &[
    Entry {
        rule: Rule {
            name: "thanked-for-work",
            summary: "Someone who is thanked for a PR, a patch or a fix is an author, also after a reporter.",
            examples: &[
                "- Close the file. Thanks @ana for reporting and @bo for the PR.",
                "- Close it. Thanks to Ana Lee for the report and to Kestrel Voss for an early patch.",
                "- Close it. Thanks to Ana Lee for the idea and for the patch.",
            ],
            counter_examples: &["- Close the file. Thanks @ana for testing the PR."],
        },
        test: Test::Author(|person| person.precedes_work()),
    },
    Entry {
        rule: Rule {
            name: "reporter",
            summary: "Someone who reported, suggested or sponsored a change is not its author.",
            examples: &[
                "- Close the file (#1, reported by @ana)",
                "- Close it. Thanks to Ana Lee for pointing it out.",
                "- Add a spool (sponsored by @acme)",
                "- Add a spool. Thanks to Ana Lee for the feature request.",
            ],
            counter_examples: &[
                "- Close the file that was reported missing (#1, @ana)",
                "- Close it (reported in #1, fixed by @bo)",
            ],
        },
        test: Test::NoAuthor(|person| person.follows_report() || person.precedes_report()),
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
            counter_examples: &[
                "- Support the @media rule",
                "- Update @scope/package",
                "- Read computed fields (@property)",
                "- Read the routes of a module (@app.route, @staticmethod).",
                "- Write on(sub { my ($a) = @args; })",
            ],
        },
        test: Test::Handle(|person| person.place == Place::Attribution),
    },
    Entry {
        rule: Rule {
            name: "thanked-handle",
            summary: "A handle that a sentence thanks is the author, if the note names no other.",
            examples: &[
                "- Close the file. Thanks to @ana for the many tests.",
                "- Close it. Thanks to Ana Lee (`@ana`).",
            ],
            counter_examples: &["- Close the file (#1). Ask @ana about the details."],
        },
        test: Test::Handle(|person| person.is_thanked()),
    },
    Entry {
        rule: Rule {
            name: "signed-handle",
            summary: "Within a note, a handle after \", #12 by\" or \"-- by\" is the author, if the note names no other.",
            examples: &["- Close the file, #1 by @ana; the guide has more", "- Close it -- by @ana (still on trial)"],
            counter_examples: &["- Undo what came in #1 by @ana last year"],
        },
        test: Test::Handle(|person| person.signs_clause()),
    },
    Entry {
        rule: Rule {
            name: "handle-with-remark",
            summary: "A handle that opens a bracket with a number or a helper in it is the author, if the note names no other.",
            examples: &["- Close the file (@ana, with help from @bo)", "- Close it (@ana after a long hunt, #1)"],
            counter_examples: &["- Read rules (@media and @page among them)", "- Read rules (@media queries too)"],
        },
        test: Test::Handle(|person| person.opens_remark()),
    },
    Entry {
        rule: Rule {
            name: "credited-name",
            summary: "A name after \"contributed by\", \"Thanks\", \"-- by\" or a number and \"by\" is an author.",
            examples: &[
                "- Close the file (contributed by Kestrel V)",
                "- Close the file. #1 by Ana Lee, Aart van Os and @bo",
                "- Close the file -- by [Ana Lee](https://ana.example)",
                "- Close the file. Thanks to Kestrel Voss for the many tests.",
                "- Close the file. Pull request courtesy Zoë O’Neil.",
                "- Close the file (by Kestrel Voss).",
                "- Close the file. Thanks Kestrel VOSS!",
                "- Close the file. Thanks Xiaoming Zhou.",
                "- Close the file. (Thank you Kestrel Voss!)",
                "- Close the file (from Kestrel Voss, issue\n  12).",
                "- Close the file (issue 12 from Kestrel Voss).",
                "- Close the file. Credit for the work goes to Kestrel Voss.",
            ],
            counter_examples: &[
                "- Enable the cache (#1) by default",
                "- Close the file. Courtesy of SIG Auth",
                "- Import jobs from Spool Tamer (#1)",
                "- Start faster. Thanks to Link Time Optimization.",
            ],
        },
        test: Test::Name(|name| match name.cue {
            Cue::Credit => true,
            Cue::ClauseOpening => is_full(name),
            _ => false,
        }),
    },
    Entry {
        rule: Rule {
            name: "name-after-by",
            summary: "A full name after any other \"by\" is an author, if it looks like a person's or the file has many such.",
            examples: &["- A Welsh translation by Ana Lee", "- Faster sorting, by Kestrel Voss"],
            counter_examples: &["- Read the paths that are set by Kestrel Voss", "- Sort the list by Last Access"],
        },
        test: Test::Name(|name| name.cue == Cue::By && is_likely(name)),
    },
    Entry {
        rule: Rule {
            name: "name-beside-number",
            summary: "A name in a bracket with a number, or in the bracket after it, is an author.",
            examples: &[
                "- Close the file [#1, ana]",
                "- Close the file (#1, Ana Lee)",
                "- Close it (#1) (Kestrel Voss)",
            ],
            counter_examples: &["- Close the file (#1, regression)", "- Close the file (#1) (Windows Server)"],
        },
        test: Test::Name(|name| match (name.cue, name.shape) {
            (Cue::SquareWithNumber | Cue::RoundWithNumber, Shape::Loose) => name.signing == Signing::Usual,
            (Cue::RoundWithNumber, Shape::Nickname) => name.signing >= Signing::Common,
            (cue, _) => matches!(cue, Cue::SquareWithNumber | Cue::RoundWithNumber),
        }),
    },
    Entry {
        rule: Rule {
            name: "name-in-brackets",
            summary: "A name in brackets at the end is an author, if it looks like a person's or the file has many such.",
            examples: &[
                "- Close the file (Ana Lee)",
                "- Close the file [Ana B. Lee & José Núñez]",
                "- Close the file (Kestrel Voss <kv@example.org>)",
            ],
            counter_examples: &[
                "- Close the file (Windows Server)",
                "- Add a mirror (São Paulo)",
                "- Thank the founder (Ana Lee) in the footer",
            ],
        },
        test: Test::Name(|name| {
            let least = if name.shape == Shape::Nickname { Signing::Habitual } else { Signing::Usual };
            name.cue == Cue::Bracket && (is_likely(name) || name.signing >= least)
        }),
    },
    Entry {
        rule: Rule {
            name: "signature",
            summary: "A name that ends a note in italics, after a dash or as a link on its own line is an author.",
            examples: &[
                "- Close the file.\n\n  *Kestrel Voss*, *ana*",
                "- Close it. *Ana Lee*",
                "- Close the file - Ana Lee",
            ],
            counter_examples: &["- Close the file.\n\n  *Experimental*", "- Add a theme - Solar Flare"],
        },
        test: Test::Name(|name| match name.cue {
            Cue::SignatureLine => true,
            Cue::Signature => name.shape == Shape::Personal,
            _ => false,
        }),
    },
];

#[cfg(test)]
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    TABLE.iter().map(|entry| &entry.rule)
}

pub fn decide(person: &Person) -> Option<Answer<Credit>> {
    let entry = TABLE.iter().find(|entry| match (&entry.test, person.written) {
        (Test::Author(fits) | Test::NoAuthor(fits), _) => fits(person),
        (Test::Name(fits), Written::Name(clue)) => fits(clue),
        (Test::Name(_), _) | (Test::Handle(_), Written::Name(_)) => false,
        (Test::Handle(fits), _) => fits(person),
    })?;
    let credit = match (&entry.test, person.place) {
        (Test::NoAuthor(_), _) => Credit::None,
        (_, Place::Attribution) => Credit::Author,
        (_, Place::Sentence) => Credit::Fallback,
    };
    Some(Answer { value: credit, evidence: entry.rule.evidence(Question::Credit, person.name) })
}

/// Whether any rule takes words with this clue for a person's name.
pub fn accepts_name(clue: NameClue) -> bool {
    TABLE.iter().any(|entry| matches!(entry.test, Test::Name(fits) if fits(clue)))
}

fn is_full(name: NameClue) -> bool {
    matches!(name.shape, Shape::Personal | Shape::Capitalised)
}

fn is_likely(name: NameClue) -> bool {
    name.shape == Shape::Personal || (is_full(name) && name.signing >= Signing::Common)
}

impl Person<'_> {
    /// "Reported by @ana" and "#12 issue by @ana", but not "reported in #12, fixed by @ana".
    fn follows_report(&self) -> bool {
        if self.place == Place::Sentence {
            return words_before(self.tokens, self.index)
                .find(|word| *word != "by")
                .is_some_and(|it| REPORTING.has(it));
        }
        let starts_anew = |token: &Token| {
            token.ends_clause() || token.is_close() || token.word().is_some_and(|it| is_making(it) || it == "fix")
        };
        let mut clause = (0..self.index).rev().take(LONGEST_LIST).take_while(|at| !starts_anew(&self.tokens[*at]));
        clause.any(|at| self.tokens[at].is_in(&REPORTING) || Token::is_issue_by(&self.tokens[at..]))
    }

    /// What follows the "for" in "@ana and @bo for the report" and "Ana Lee of the Acme team for the fix".
    fn reason(&self) -> &[Token<'_>] {
        let after = &self.tokens[self.index + 1..];
        let clause = &after[..after.iter().take(LONGEST_REASON).take_while(|token| !token.ends_clause()).count()];
        let first_word = clause.iter().filter_map(Token::word).find(|word| *word != "and");
        let start = clause.iter().position(|token| token.word() == Some("for"));
        let Some(start) = start.filter(|_| matches!(first_word, Some("for" | "of" | "from" | "at"))) else {
            return &[];
        };
        // A "for" that follows no "and" thanks the next person.
        let is_next =
            |pair: &[Token]| pair[1].is_mention() || (pair[1].word() == Some("for") && pair[0].word() != Some("and"));
        &clause[start..=start + clause[start..].windows(2).take_while(|pair| !is_next(pair)).count()]
    }

    fn precedes_report(&self) -> bool {
        self.reason().iter().any(is_help)
    }

    /// "for the PR" and "for the report and the fix", but not "for testing the PR".
    fn precedes_work(&self) -> bool {
        let is_credited =
            self.tokens[..self.index].iter().rev().take(LONGEST_LIST).any(|token| token.is_in(&CREDITING));
        let mut deeds = self.reason().split(|token| token.is_punctuation() || token.word() == Some("and"));
        (is_credited || matches!(self.written, Written::Name(_)))
            && deeds.any(|deed| deed.iter().any(|token| token.is_in(&WORK)) && !deed.iter().any(is_help))
    }

    fn signs_clause(&self) -> bool {
        let [.., pause, mark, by] = &self.tokens[..self.index] else { return false };
        by.word() == Some("by") && ((pause.is(',') && mark.is_reference()) || (pause.is('-') && mark.is('-')))
    }

    fn opens_remark(&self) -> bool {
        let opens_bracket = matches!(self.tokens[..self.index], [.., Token { kind: TokenKind::Open, .. }]);
        let after = &self.tokens[self.index + 1..];
        let Some(close) = after.iter().take(LONGEST_REASON).position(Token::is_close) else { return false };
        let names_helper = |pair: &[Token]| matches!(pair[0].word(), Some("by" | "from")) && pair[1].is_mention();
        let ends_in_number = matches!(&after[..close], [.., pause, last] if pause.is(',') && last.is_reference());
        let is_code = self.written == Written::Doubtful;
        opens_bracket && !is_code && (ends_in_number || after[..close].windows(2).any(names_helper))
    }

    /// "Thanks to @ana" and "contributed by @ana", but not "used by @ana".
    fn is_thanked(&self) -> bool {
        // In "Thanks to Ana Lee (@ana)" her name stands between.
        let is_name = |word: &&str| is_capitalised(word) && !CREDITING.has(word);
        let mut before = words_before(self.tokens, self.index).skip_while(is_name);
        match before.next() {
            Some("by") => before.next().is_some_and(is_making),
            other => other.is_some_and(|word| CREDITING.has(word)),
        }
    }
}

fn is_help(token: &Token) -> bool {
    token.is_in(&REPORTING) || token.is_in(&HELPING)
}

fn is_making(verb: &str) -> bool {
    CONTRIBUTING.has(verb) || MAKING.has(verb) || CHANGING.has(verb)
}

#[test]
fn examples_hold() {
    super::assert_examples_hold(rules());
}
