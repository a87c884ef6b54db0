//! Releases that are told as titled sections of prose. Each section is one note, which opens with its title.

use std::collections::VecDeque;

use super::headings::{Heading, Subsections};
use crate::parse::markdown::{Line, NodeKind, SpanKind};
use crate::parse::notes::entry::{Entry, ParsedBlock};
use crate::parse::rules::advisories;
use crate::parse::vocabulary::{Words, is_placeholder, kind_of_verb, word_count, words};

/// With fewer paragraphs that each have a subject of their own, a section more likely tells of one thing.
const FEWEST_STATEMENTS: usize = 3;
/// How many bytes into a paragraph its subject may start.
const FARTHEST_SUBJECT: usize = 24;

/// A paragraph that opens with one of these goes on from the one before it.
static LEANING: Words = Words::new(
    "after also and as before but by for however if in instead it note now otherwise previously see since so that \
     then these they this to use we when with you",
);

/// A heading with prose of its own is one note, and so is a sentence that is written as a heading.
pub fn is_note(heading: &Heading, title: &ParsedBlock, blocks: &VecDeque<ParsedBlock>, has_plain_table: bool) -> bool {
    let Some(first) = blocks.front() else {
        return heading.subsections == Subsections::None && (title.is_attributed() || word_count(&heading.text) > 3);
    };
    let is_advisory = advisories::ids_in(&heading.text).next().is_some();
    let opens_with_prose = match first.text() {
        Some((line, _)) => !is_placeholder(&line.text),
        None => has_plain_table || matches!(first.node.kind, NodeKind::Code | NodeKind::Quote),
    };
    let has_number = |block: &&ParsedBlock| block.text().is_some_and(|(_, attribution)| attribution.has_number());
    let has_own_notes = blocks.iter().any(|block| block.items().iter().any(Entry::is_attributed))
        || blocks.iter().filter(has_number).count() > 1;
    heading.node.kind != NodeKind::Paragraph
        && (is_advisory || title.is_attributed() || opens_with_prose)
        && (!has_own_notes || title.is_attributed())
}

/// Under the bare name of a part of the product, paragraphs may stand as the items of a list do. If they do, tells
/// for each note how many of them it has.
pub fn statements(name: &str, blocks: &VecDeque<ParsedBlock>) -> Option<Vec<usize>> {
    let mut lengths: Vec<usize> = Vec::new();
    for block in blocks {
        let (line, _) = block.text().filter(|_| !name.contains(' ') && !block.ends_in_colon())?;
        match lengths.last_mut() {
            Some(length) if !has_own_subject(line, name) => *length += 1,
            _ => lengths.push(1),
        }
    }
    (lengths.len() >= FEWEST_STATEMENTS && 4 * lengths.len() >= 3 * blocks.len()).then_some(lengths)
}

/// Whether it opens with a name in code, with `name`, or with a verb such as "Added".
fn has_own_subject(line: &Line, name: &str) -> bool {
    let opens_with_code =
        line.spans.iter().any(|span| span.kind == SpanKind::Code && span.range.start < FARTHEST_SUBJECT);
    words(&line.text).next().is_some_and(|first| !LEANING.has(first))
        && (opens_with_code || line.text.starts_with(name) || kind_of_verb(&line.text).is_some())
}
