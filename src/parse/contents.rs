//! Drops what a reader of the site never needs: generated tables of contents, and empty blocks of HTML.

use super::markdown::{Markdown, Node, NodeKind};

const TITLES: &[&str] = &["table of contents", "contents", "toc", "目录"];

pub fn without_contents(markdown: &Markdown, blocks: Vec<Node>) -> Vec<Node> {
    let mut kept: Vec<Node> = Vec::with_capacity(blocks.len());
    for block in blocks {
        if block.kind == NodeKind::List && is_contents(markdown, &block) {
            kept.pop_if(|title| {
                title.span.len() < 40
                    && TITLES.contains(&markdown.line(title).plain().trim_end_matches(':').to_lowercase().as_str())
            });
        } else if block.kind != NodeKind::Html || block.events.len() > 2 {
            kept.push(block);
        }
    }
    kept
}

/// Whether all of a list's text is links to anchors in the same file.
fn is_contents(markdown: &Markdown, node: &Node) -> bool {
    match node.kind {
        NodeKind::List | NodeKind::Item => {
            !node.children.is_empty() && node.children.iter().all(|child| is_contents(markdown, child))
        }
        NodeKind::Paragraph if markdown.source(node).contains("](#") => {
            let line = markdown.line(node);
            line.own_words() == 0 && line.links().all(|(url, _)| url.starts_with('#'))
        }
        _ => false,
    }
}
