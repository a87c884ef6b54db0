//! Finds the headings within a release: underlined, marked, or a few words that stand above entries.

use super::marks::{is_text, marker, without_marks};
use crate::parse::formats::lines::{self, Line};
use crate::parse::vocabulary::{NOT_IN_NAMES, Vocabulary, word_count, words};

const MOST_WORDS: usize = 5;
const DEEPEST: usize = 6;

pub struct Heading<'a> {
    /// The index of its line.
    pub at: usize,
    /// From 1. The first style of underline or marks that is met has depth 1, the second depth 2, and so on. A label
    /// such as "Bug fixes:" is one deeper than the last marked heading.
    pub depth: usize,
    pub title: &'a str,
}

pub fn headings<'a>(lines: &[Line<'a>]) -> Vec<Heading<'a>> {
    let mut headings = Vec::new();
    let mut styles = Vec::new();
    let mut marked_depth = 0;
    // The least indent of the entries since the last heading. A line that is indented further is part of an entry.
    let mut entry_indent = usize::MAX;
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| is_text(line)) {
        let has_gap_above = at == 0 || !is_text(&lines[at - 1]);
        let next = lines[at + 1..].iter().find(|line| is_text(line));
        let is_outside_entries = line.indent <= entry_indent;
        if let Some(title) =
            marked_title(&lines[at..], next, has_gap_above).filter(|_| is_outside_entries || line.indent == 0)
        {
            let style = (lines::underline(&lines[at..]), without_marks(line.text).0.len().min(DEEPEST));
            if !styles.contains(&style) {
                styles.push(style);
            }
            marked_depth = 1 + styles.iter().take_while(|known| **known != style).count();
            headings.push(Heading { at, depth: marked_depth, title });
            entry_indent = usize::MAX;
        } else if let Some(title) =
            next.filter(|_| is_outside_entries).and_then(|next| label_title(line, next, has_gap_above))
        {
            headings.push(Heading { at, depth: marked_depth + 1, title });
            entry_indent = usize::MAX;
        } else if marker(line).is_some() {
            entry_indent = entry_indent.min(line.indent);
        }
    }
    headings
}

/// A title that is underlined, or follows the `====` of RDoc or the `**` of an outline.
fn marked_title<'a>(lines: &[Line<'a>], next: Option<&Line>, has_gap_above: bool) -> Option<&'a str> {
    let line = lines[0];
    let (marks, title) = without_marks(line.text);
    let is_underlined = lines::underline(lines).is_some() && marker(&line).is_none() && has_gap_above;
    // In an outline, `**` also stands before a whole entry.
    let is_outline = marks == "**"
        && word_count(title) <= MOST_WORDS
        && !title.ends_with('.')
        && (lines.get(1).is_some_and(Line::is_blank) || Vocabulary::default().meaning(title).is_category)
        && next.is_some_and(|next| without_marks(next.text).0 != "**");
    let is_marked = has_gap_above && marks.starts_with(['=', '#']) && line.text[marks.len()..].starts_with(' ');
    (is_underlined || is_outline || is_marked).then(|| title.trim_end_matches(':'))
}

/// A title with no marks, such as "Bug fixes:", "NEW FEATURES" or "Windows:", but not "For example:".
fn label_title<'a>(line: &Line<'a>, next: &Line, has_gap_above: bool) -> Option<&'a str> {
    // Above entries that have no bullets, or other ones at the same indent, "- Fixes:" is a label too.
    let is_outdented = marker(next).is_none() && next.indent < line.indent;
    let has_other_bullet = marker(next).is_some_and(|other| Some(other) != marker(line)) && next.indent == line.indent;
    let heads_bare_lines = line.text.ends_with(':') && (is_outdented || has_other_bullet);
    let bullet = marker(line).filter(|_| heads_bare_lines).unwrap_or_default();
    let title = line.text[bullet.len()..].trim_end_matches(':').trim();
    if (marker(line).is_some() && !heads_bare_lines)
        || word_count(title) > MOST_WORDS
        || title.ends_with('.')
        || title.contains(':')
    {
        return None;
    }
    let has_colon = line.text.ends_with(':');
    let heads_entries = marker(next).is_some() || next.indent > line.indent || heads_bare_lines;
    let stands_alone = has_gap_above && next.number > line.number + 1;
    let is_label = if Vocabulary::default().meaning(title).is_category {
        has_colon || (has_gap_above && heads_entries) || stands_alone
    } else {
        let is_name = word_count(title) <= 3 && !words(title).any(|word| NOT_IN_NAMES.has(word));
        // `r128` or `20240105` heads a release whose version cannot be read. As a section, it still groups its entries.
        let is_revision = !title.contains([' ', '/', '#']) && title.ends_with(|c: char| c.is_ascii_digit());
        has_gap_above && (is_revision || (is_name && has_colon && heads_entries))
    };
    is_label.then_some(title)
}
