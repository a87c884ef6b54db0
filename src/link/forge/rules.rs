//! What `explain` shows for a fact that is not from the note. These rules have no examples, because those
//! are markdown and these need a forge's data. tests/cli/forge.rs tests them.

use crate::model::Rule;

pub static PULL_REQUEST_LABEL: Rule = Rule {
    name: "pull-request-label",
    summary: "A label of its pull request names the kind, where the note and its headings name none.",
    examples: &[],
    counter_examples: &[],
};

pub static MAKER_OF_CHANGE: Rule = Rule {
    name: "maker-of-change",
    summary: "Where a note credits nobody, `pull_requests` or git tells who made the pull request or commit that it cites.",
    examples: &[],
    counter_examples: &[],
};
