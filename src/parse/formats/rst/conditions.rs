//! Evaluates the condition of an `only` directive, as Sphinx does for an HTML build with no custom tags.

use std::iter::Peekable;
use std::str::SplitWhitespace;

const WEB_TAGS: [&str; 3] = ["html", "builder_html", "format_html"];
/// A longer condition counts as false, which also bounds the depth of its brackets.
const LONGEST_CONDITION: usize = 200;

type Parts<'a> = Peekable<SplitWhitespace<'a>>;

/// True for `html` and `not latex`, and false for `internal` and `html and draft`.
pub fn holds_on_web(condition: &str) -> bool {
    let spaced = condition.replace('(', " ( ").replace(')', " ) ");
    condition.len() <= LONGEST_CONDITION && alternatives(&mut spaced.split_whitespace().peekable())
}

fn alternatives(parts: &mut Parts) -> bool {
    let mut holds = operand(parts);
    while parts.next_if_eq(&"and").is_some() {
        holds &= operand(parts);
    }
    if parts.next_if_eq(&"or").is_some() {
        holds |= alternatives(parts);
    }
    holds
}

fn operand(parts: &mut Parts) -> bool {
    match parts.next() {
        Some("not") => !operand(parts),
        Some("(") => alternatives(parts) & (parts.next() == Some(")")),
        tag => tag.is_some_and(|tag| WEB_TAGS.contains(&tag)),
    }
}
