//! Reading rules, and the evidence that one leaves on a note.

use compact_str::CompactString;

/// One entry of a rule table. Its examples run as tests.
#[derive(Debug)]
pub struct Rule {
    /// In lower case with hyphens, and distinct among all tables.
    pub name: &'static str,
    /// One sentence for users.
    pub summary: &'static str,
    /// Markdown in which this rule decides. Each is the body of release 1.1.0, unless it opens with a `## ` heading.
    #[cfg_attr(not(test), expect(dead_code, reason = "only tests read it"))]
    pub examples: &'static [&'static str],
    /// Markdown that looks alike, in which it does not.
    #[cfg_attr(not(test), expect(dead_code, reason = "only tests read it"))]
    pub counter_examples: &'static [&'static str],
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Rule {
    pub fn evidence(&'static self, question: Question, words: impl Into<CompactString>) -> Evidence {
        Evidence { question, rule: self, words: words.into() }
    }
}

/// What a rule table decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    Kind,
    Action,
    Breaking,
    Credit,
    Name,
    Advisory,
    Dependency,
}

/// The rule that answered a question, and the words that it went by.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    pub question: Question,
    pub rule: &'static Rule,
    /// As the note, its parent item or its heading has them.
    pub words: CompactString,
}
