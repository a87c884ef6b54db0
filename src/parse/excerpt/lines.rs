//! A release's page on a forge keeps line breaks, so people write one change on each line with no bullets.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::parse::vocabulary::{DANGLING, Words, words};

/// A shorter line was not wrapped by an editor.
const SHORTEST_WRAPPED_LINE: usize = 60;
/// A line that opens with one of these goes on about the line above.
static SEQUELS: Words = Words::new("it its this that these they and but so or because please see thanks");

/// Makes a list of each paragraph of such lines, unless its section has a list already and so it is prose.
pub fn with_lines_as_items(markdown: &str) -> String {
    let mut sections: Vec<(Vec<Range<usize>>, bool)> = vec![Default::default()];
    let mut end = 0;
    for (event, span) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        let last = sections.len() - 1;
        match event {
            _ if span.start < end => continue,
            Event::Start(Tag::Heading { .. }) => sections.push(Default::default()),
            Event::Start(Tag::Paragraph) => sections[last].0.push(span.clone()),
            // What opens a release that has a list anywhere is its introduction.
            Event::Start(Tag::List(_)) => (sections[0].1, sections[last].1) = (true, true),
            _ => {}
        }
        end = span.end;
    }
    let (mut text, mut done) = (String::new(), 0);
    for span in sections.into_iter().filter(|(_, has_list)| !has_list).flat_map(|(paragraphs, _)| paragraphs) {
        if let Some(list) = as_list(&markdown[span.clone()]) {
            text.extend([&markdown[done..span.start], &list]);
            done = span.end;
        }
    }
    text + &markdown[done..]
}

fn as_list(paragraph: &str) -> Option<String> {
    let lines: Vec<&str> = paragraph.lines().map(str::trim).collect();
    let is_label = |line: &str| {
        line.ends_with(':') || (line.starts_with("**") && (line.ends_with("**") || line.contains("Changelog")))
    };
    let is_whole = |line: &str| {
        let is_unfinished = line.ends_with(',')
            || words(line).next_back().is_some_and(|last| DANGLING.has(last) && line.ends_with(last));
        !is_unfinished && (line.len() < SHORTEST_WRAPPED_LINE || line.ends_with(['.', '!', ')', ':']))
    };
    // Pictures, HTML and bullets of other kinds are laid out already.
    let is_text = |line: &&str| !line.starts_with(['!', '<', '•', '·', '–', '・']) && !line.starts_with("[!");
    let (mut list, mut items) = (String::new(), 0);
    for (index, line) in lines.iter().enumerate() {
        let goes_on = |above: &str| {
            !is_label(above) && (!is_whole(above) || words(line).next().is_some_and(|first| SEQUELS.has(first)))
        };
        if is_label(line) {
            list.push_str(&format!("\n{line}\n\n"));
        } else if index > 0 && goes_on(lines[index - 1]) {
            list.push_str(&format!("  {line}\n"));
        } else {
            list.push_str(&format!("- {line}\n"));
            items += 1;
        }
    }
    (items > 1 && 2 * items > lines.iter().filter(|line| !is_label(line)).count() && lines.iter().all(is_text))
        .then(|| list.trim_start().to_owned())
}
