//! Cuts blocks into sections: at headings, and at paragraphs that serve as headings, such as `BUG FIXES:`.

use pulldown_cmark::{Event, Tag};

use crate::parse::markdown::{Markdown, Node, NodeKind};
use crate::parse::releases::title::read_date_line;
use crate::parse::rules::advisories;
use crate::parse::vocabulary::{NOT_IN_NAMES, Purpose, Vocabulary, Words, is_placeholder, word_count, words};

/// A paragraph that serves as a heading ranks below every real one.
const PARAGRAPH_LEVEL: u8 = 7;
const LONGEST_LABEL: usize = 80;

/// Headings for the parts of one note.
static NOTE_PARTS: Words = Words::new(
    "workaround workarounds mitigation mitigations solution resolution impact example examples before after",
);

/// With one of these, as in "Use instead:", a short paragraph continues the list before it and is no heading.
static CONTINUATION_WORDS: Words =
    Words::new("affected also are following for include includes instead is migrate note see these this to use");

pub struct Heading {
    pub node: Node,
    pub level: u8,
    pub text: String,
    pub subsections: Subsections,
    /// The further lines of a paragraph whose first line is the heading.
    pub rest: Option<Node>,
}

#[derive(PartialEq)]
pub enum Subsections {
    None,
    /// Just one, which opens with no list.
    OneOfProse,
    Others,
}

/// A heading and the blocks up to the next one.
pub type HeadedBlocks<'a> = (Option<Heading>, &'a [Node]);

/// Without a vocabulary, only real headings count.
pub fn split<'a>(markdown: &Markdown, blocks: &'a [Node], vocabulary: Option<&Vocabulary>) -> Vec<HeadedBlocks<'a>> {
    let mut sections = Vec::new();
    let (mut open, mut start): (Option<Heading>, usize) = (None, 0);
    for (index, node) in blocks.iter().enumerate() {
        // A title with prose of its own opens one note.
        let is_in_note = || {
            let is_title = |(open, vocabulary): (&Heading, &Vocabulary)| {
                open.level < PARAGRAPH_LEVEL && !vocabulary.meaning(&open.text).is_category
            };
            index > start
                && blocks[start].kind == NodeKind::Paragraph
                && open.as_ref().zip(vocabulary).is_some_and(is_title)
        };
        let (level, node, rest) = match (node.kind, vocabulary) {
            (NodeKind::Heading(level), _) => (level, node.clone(), None),
            (NodeKind::Paragraph, Some(vocabulary)) => {
                let is_bold = markdown.source(node).starts_with(['*', '_']);
                let (first, rest) = is_bold
                    .then(|| markdown.split_first_line(node))
                    .flatten()
                    .map_or((node.clone(), None), |(first, rest)| (first, Some(rest)));
                let around = || Surroundings {
                    next: rest.as_ref().or(blocks.get(index + 1)).map(|next| next.kind),
                    follows_label: open.as_ref().is_some_and(|open| open.level == PARAGRAPH_LEVEL),
                    follows_list: index > start && blocks[index - 1].kind == NodeKind::List,
                    is_in_note: is_in_note(),
                };
                if first.span.len() > LONGEST_LABEL || !is_label(markdown, &first, &around(), vocabulary) {
                    continue;
                }
                (PARAGRAPH_LEVEL, first, rest)
            }
            _ => continue,
        };
        let text = markdown.line(&node).plain();
        let is_detail = NOTE_PARTS.has(text.trim_end_matches(':')) && is_in_note();
        // An advisory is one note with all its subsections.
        let is_advisory = |open: &Heading| vocabulary.is_some() && advisories::ids_in(&open.text).next().is_some();
        if open.as_ref().is_some_and(|open| open.level < level && (is_detail || is_advisory(open))) {
            continue;
        }
        sections.push((
            open.replace(Heading { node, level, text, subsections: Subsections::None, rest }),
            &blocks[start..index],
        ));
        start = index + 1;
    }
    sections.push((open, &blocks[start..]));
    sections.retain(|(heading, body)| heading.is_some() || !body.is_empty());
    for index in 0..sections.len() {
        let [(Some(heading), _), later @ ..] = &mut sections[index..] else { continue };
        let mut deeper = later.iter().take_while(|(it, _)| it.as_ref().is_some_and(|it| it.level > heading.level));
        heading.subsections = match (deeper.next(), deeper.next()) {
            (None, _) => Subsections::None,
            (Some((_, [first, ..])), None) if first.kind != NodeKind::List => Subsections::OneOfProse,
            _ => Subsections::Others,
        };
    }
    sections
}

/// What stands around a paragraph that may be a heading.
struct Surroundings {
    next: Option<NodeKind>,
    /// Whether the open section has a paragraph for a heading.
    follows_label: bool,
    follows_list: bool,
    is_in_note: bool,
}

fn is_label(markdown: &Markdown, node: &Node, around: &Surroundings, vocabulary: &Vocabulary) -> bool {
    let line = markdown.line(node);
    let text = line.text.trim_end().trim_end_matches([':', '：']);
    let is_bold =
        line.leading_emphasis().is_some_and(|end| end >= text.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
    let is_capitals = text.contains(char::is_uppercase) && !text.contains(char::is_lowercase);
    let has_colon = text.len() < line.text.trim_end().len();
    let heads_list = around.next == Some(NodeKind::List);
    // A tight list's text has no paragraph of its own to become the heading.
    let is_whole = matches!(markdown.events_of(node).first(), Some((Event::Start(Tag::Paragraph), _)));
    if !is_whole
        || around.next.is_none()
        || text.contains('\n')
        || line.links().next().is_some()
        || is_placeholder(text)
        || read_date_line(text).is_some()
        // "*Deprecated since version 1.2.*" is a sentence about the text around it.
        || text.strip_suffix('.').is_some_and(|text| text.ends_with(|c: char| c.is_ascii_digit()))
    {
        return false;
    }
    let meaning = vocabulary.meaning(text);
    if meaning.is_category
        && (meaning.kind.is_some() || meaning.action || !matches!(meaning.purpose, Purpose::Notes | Purpose::Notice))
    {
        // Within a note, "Deprecated:" above an example starts no section.
        let heads_example = around.is_in_note && around.next == Some(NodeKind::Code);
        return ((heads_list || meaning.action) && !text.ends_with('.'))
            || ((is_bold || is_capitals || has_colon) && !heads_example);
    }
    // After "BREAKING:" and its list, a plain "Providers:" with a list is the next section.
    let is_next_label = around.follows_label && around.follows_list && has_colon && heads_list && word_count(text) <= 4;
    if is_next_label && !words(text).any(|word| NOTE_PARTS.has(word) || CONTINUATION_WORDS.has(word)) {
        return true;
    }
    // "**Note**" and "**Example**" are asides within a section, and must not end it.
    let is_aside = meaning.is_category || words(text).any(|word| NOTE_PARTS.has(word) || NOT_IN_NAMES.has(word));
    let is_sibling = around.follows_label && !has_colon && !is_aside;
    (heads_list || is_sibling) && !around.is_in_note && word_count(text) <= 4 && (is_bold || (is_capitals && has_colon))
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
