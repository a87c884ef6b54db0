//! Cuts blocks into sections: at headings, and at paragraphs that serve as headings, such as `BUG FIXES:`.

use crate::parse::markdown::{Markdown, Node, NodeKind};
use crate::parse::references;
use crate::parse::vocabulary::{Purpose, Vocabulary, is_placeholder, word_count};

/// A paragraph that serves as a heading ranks below every real one.
const PARAGRAPH_LEVEL: u8 = 7;
const LONGEST_LABEL: usize = 80;

pub struct Heading<'a> {
    pub node: &'a Node,
    pub level: u8,
    pub text: String,
    pub has_subsections: bool,
}

/// Each heading with the blocks up to the next. Without a vocabulary, only real headings count.
pub fn split<'a>(
    markdown: &Markdown,
    blocks: &'a [Node],
    vocabulary: Option<&Vocabulary>,
) -> Vec<(Option<Heading<'a>>, &'a [Node])> {
    let mut sections = Vec::new();
    let (mut open, mut start): (Option<Heading>, usize) = (None, 0);
    for (index, node) in blocks.iter().enumerate() {
        let level = match (node.kind, vocabulary) {
            (NodeKind::Heading(level), _) => level,
            (NodeKind::Paragraph, Some(vocabulary)) if node.span.len() <= LONGEST_LABEL => {
                // Under a title with prose of its own, "**Affected versions**:" is part of that one note.
                let is_in_note = index > start
                    && blocks[start].kind == NodeKind::Paragraph
                    && open.as_ref().is_some_and(|open| {
                        open.level < PARAGRAPH_LEVEL && !vocabulary.meaning(&open.text).is_category
                    });
                if !is_label(markdown, node, blocks.get(index + 1), is_in_note, vocabulary) {
                    continue;
                }
                PARAGRAPH_LEVEL
            }
            _ => continue,
        };
        if let Some(open) = &mut open
            && open.level < level
        {
            // An advisory is one note, with its subsections.
            if vocabulary.is_some() && references::cves(&open.text).next().is_some() {
                continue;
            }
            open.has_subsections = true;
        }
        let heading = Heading { node, level, text: markdown.line(node).plain(), has_subsections: false };
        sections.push((open.replace(heading), &blocks[start..index]));
        start = index + 1;
    }
    sections.push((open, &blocks[start..]));
    sections.retain(|(heading, body)| heading.is_some() || !body.is_empty());
    sections
}

fn is_label(markdown: &Markdown, node: &Node, next: Option<&Node>, is_in_note: bool, vocabulary: &Vocabulary) -> bool {
    let line = markdown.line(node);
    let text = line.text.trim_end().trim_end_matches([':', '：']);
    let is_bold =
        line.leading_emphasis().is_some_and(|end| end >= text.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
    let is_capitals = text.contains(char::is_uppercase) && !text.contains(char::is_lowercase);
    let has_colon = text.len() < line.text.trim_end().len();
    let heads_list = next.is_some_and(|next| next.kind == NodeKind::List);
    // A tight list's text has no paragraph of its own to become the heading.
    let is_whole = matches!(
        markdown.events_of(node).first(),
        Some((pulldown_cmark::Event::Start(pulldown_cmark::Tag::Paragraph), _))
    );
    if !is_whole || next.is_none() || text.contains('\n') || line.links().next().is_some() || is_placeholder(text) {
        return false;
    }
    let meaning = vocabulary.meaning(text);
    let says_something = meaning.kind.is_some() || meaning.action || meaning.purpose != Purpose::Notes;
    if meaning.is_category && says_something {
        (heads_list && !text.ends_with('.')) || is_bold || is_capitals || has_colon
    } else {
        heads_list && !is_in_note && word_count(text) <= 4 && (is_bold || (is_capitals && has_colon))
    }
}

/// The anchor that GitHub gives a heading.
pub fn anchor(markdown: &Markdown, heading: &Node) -> String {
    let text = markdown.line(heading).text.trim().to_lowercase();
    text.chars()
        .filter(|c| c.is_alphanumeric() || " -_".contains(*c))
        .map(|c| if c == ' ' { '-' } else { c })
        .take(200)
        .collect()
}
