//! MyST's roles, such as ``{pr}`12` ``, and in a file that has some, its labels and comments.

use std::ops::Range;

use memchr::memmem;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::parse::formats::{escape, roles};

pub fn may_be_in(text: &str) -> bool {
    // Code that ends in a brace has a space or a stop after its backtick.
    let opens_content = |at: usize| text[at + 2..].starts_with(|c: char| c.is_alphanumeric() || "~!#_-".contains(c));
    memmem::find_iter(text.as_bytes(), "}`").any(|at| opens_content(at) && role_before(&text[..=at]).is_some())
}

/// The name in the `{name}` that `before` ends with.
fn role_before(before: &str) -> Option<&str> {
    let inside = before.strip_suffix('}')?;
    let outside = inside.trim_end_matches(roles::is_name_char);
    let is_apart = !outside.strip_suffix('{')?.ends_with(|c: char| c.is_alphanumeric() || "$\\`{".contains(c));
    Some(&inside[outside.len()..]).filter(|name| is_apart && name.starts_with(char::is_lowercase))
}

pub fn without_roles(text: &str) -> String {
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    let (mut has_roles, mut is_in_code) = (false, false);
    // To markdown, a role is some text and then code. So the parser knows which ones stand in code themselves.
    for (event, span) in Parser::new(text).into_offset_iter() {
        let done = edits.last().map_or(0, |(edited, _)| edited.end);
        match event {
            _ if span.start < done => {}
            Event::Code(content) if let Some(name) = role_before(&text[done..span.start]) => {
                let content = content.split_whitespace().collect::<Vec<_>>().join(" ");
                let mut markdown = roles::to_markdown(name, &content);
                let mut end = span.end;
                // A line break within the role moves behind it and its punctuation.
                for line in text[span.clone()].split('\n').skip(1) {
                    let stops = text[end..].len() - text[end..].trim_start_matches(['.', ',', ';', ')']).len();
                    let margin = line.len() - line.trim_start_matches([' ', '>']).len();
                    markdown.extend([&text[end..end + stops], "\n", &line[..margin]]);
                    end += stops;
                }
                edits.push((span.start - name.len() - 2..end, markdown));
                has_roles = true;
            }
            Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
            Event::End(TagEnd::CodeBlock) => is_in_code = false,
            Event::Text(_) if !is_in_code && let Some(length) = unshown_line(text, span.start) => {
                edits.push((span.start..span.start + length, String::new()));
            }
            _ => {}
        }
    }
    let (mut markdown, mut done) = (String::with_capacity(text.len()), 0);
    for (span, replacement) in edits.iter().filter(|_| has_roles) {
        markdown.push_str(&text[done..span.start]);
        escape::push_markup(&mut markdown, replacement);
        done = span.end;
    }
    markdown + &text[done..]
}

/// The length of the `% comment` or `(label)=` that is the whole line from `start`.
fn unshown_line(text: &str, start: usize) -> Option<usize> {
    let line = (start == 0 || text[..start].ends_with('\n')).then(|| text[start..].lines().next())??;
    (line.starts_with('%') || (line.starts_with('(') && line.ends_with(")="))).then_some(line.len())
}
