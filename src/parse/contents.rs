//! Drops what a reader of the site never needs: generated tables of contents, and empty blocks of HTML.

use super::markdown::{Markdown, Node, NodeKind};

const TITLES: &[&str] = &["table of contents", "contents", "toc", "目录"];
/// In bytes of source, with any `##` or `**`.
const LONGEST_TITLE: usize = 40;

pub fn without_contents(markdown: &Markdown, blocks: Vec<Node>) -> Vec<Node> {
    let mut kept: Vec<Node> = Vec::with_capacity(blocks.len());
    for block in blocks {
        if block.kind == NodeKind::List && is_contents(markdown, &block) {
            kept.pop_if(|title| {
                title.span.len() < LONGEST_TITLE
                    && TITLES.contains(&markdown.line(title).plain().trim_end_matches(':').to_lowercase().as_str())
            });
        } else if !is_empty_html(&block) {
            kept.push(block);
        }
    }
    kept
}

/// Such a block has only the events of its start and its end.
fn is_empty_html(block: &Node) -> bool {
    block.kind == NodeKind::Html && block.events.len() <= 2
}

fn has_link_to_anchor(source: &str) -> bool {
    memchr::memchr_iter(b'#', source.as_bytes()).any(|at| source[..at].ends_with("]("))
}

/// Whether all of a list's text is links to anchors in the same file.
fn is_contents(markdown: &Markdown, node: &Node) -> bool {
    match node.kind {
        NodeKind::List | NodeKind::Item => {
            !node.children.is_empty() && node.children.iter().all(|child| is_contents(markdown, child))
        }
        NodeKind::Paragraph if has_link_to_anchor(markdown.source(node)) => {
            let line = markdown.line(node);
            line.links().all(|(url, _)| url.starts_with('#')) && line.own_words() == 0
        }
        _ => false,
    }
}
