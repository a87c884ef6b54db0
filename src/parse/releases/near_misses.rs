//! Headings that their author probably meant as a release's.

use super::openers::Opener;
use super::title::Title;
use crate::model::{Diagnostic, Version};
use crate::parse::markdown::{Markdown, Node, NodeKind};

const NOT_READ: &str = "this looks like a release's heading, but was not read as one";

/// Warns of headings that stand where releases do and start like a version, but opened none.
pub fn warnings<'a>(
    markdown: &'a Markdown,
    blocks: &'a [Node],
    openers: &'a [Opener],
) -> impl Iterator<Item = Diagnostic> {
    let shallowest = openers.iter().map(|opener| opener.level).min();
    let deepest = openers.iter().map(|opener| opener.level).max();
    blocks.iter().enumerate().filter_map(move |(index, block)| {
        let before = openers.partition_point(|opener| opener.block <= index).checked_sub(1).map(|at| &openers[at]);
        let (text, hint) = match block.kind {
            _ if before.is_some_and(|opener| opener.block == index) => return None,
            NodeKind::Heading(level) if (shallowest?..=deepest?).contains(&level) => (
                markdown.line(block).plain(),
                "leave only the version and its date in the heading, or put it a level deeper",
            ),
            NodeKind::Paragraph => (
                markdown.source(block).strip_prefix('#')?.trim_start_matches('#').to_owned(),
                "put a space after the #",
            ),
            _ => return None,
        };
        let text = text.trim_start_matches("Version ").trim_start_matches(['[', 'v', 'V']);
        let (major, rest) = text.split_once(['.', ','])?;
        let restates = Version::scan(text, true)
            .is_some_and(|(version, _)| before.is_some_and(|opener| opener.title.version().core() == version.core()));
        let problem = Diagnostic::new(NOT_READ, hint);
        (major.parse::<u32>().is_ok()
            && rest.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit() || c == 'O')
            && !restates)
            .then(|| problem.at(markdown.position(block.span.start)))
    })
}

/// Warns of a release's line with no blank line above it, which makes it part of the item before.
pub fn swallowed<'a>(markdown: &'a Markdown, blocks: &'a [Node]) -> impl Iterator<Item = Diagnostic> {
    let lists = blocks.iter().filter(|block| block.kind == NodeKind::List);
    let texts = lists.flat_map(|list| &list.children).flat_map(|item| &item.children);
    texts.filter(|text| text.kind == NodeKind::Paragraph).flat_map(move |text| {
        let source = markdown.source(text);
        source.match_indices('\n').filter_map(move |(at, _)| {
            let line = source[at + 1..].lines().next().filter(|line| !line.starts_with(char::is_whitespace))?;
            Title::read(line, 2)
                .filter(|title| title.date.is_some() && title.name.is_none() && title.product.is_none())?;
            let problem = Diagnostic::new(NOT_READ, "put a blank line above it");
            Some(problem.at(markdown.position(text.span.start + at + 1)))
        })
    })
}
