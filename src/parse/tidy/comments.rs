//! Removes comments from the text, so that no later step can publish one.

use std::ops::Range;

use memchr::memmem;
use pulldown_cmark::{Event, Tag};
use rustc_hash::FxHashSet;

use super::{fences, item_text, split_indent};
use crate::model::{Diagnostic, Position};
use crate::parse::markdown::{self, Lines};
use crate::parse::releases::source_lines::{bare_title, heading_text};

const OPEN: &str = "<!--";
const CLOSE: &str = "-->";
/// What a slip of the finger or an editor's typography makes of `-->`.
const MISTYPED_CLOSES: [&str; 5] = ["->", "-- >", "--!>", "–>", "—>"];

/// The comments of MDX, Hugo and Liquid, each as its opening and its end.
const TEMPLATE_COMMENTS: [(&str, &str); 4] =
    [("{/*", "*/}"), ("{{/*", "*/}}"), ("{% comment", "endcomment %}"), ("{%- comment", "endcomment -%}")];

/// What is wrong with the end of a comment, and how to mend it.
type Problem = (&'static str, &'static str);
const NEVER_CLOSED: Problem =
    ("this comment is never closed", "close it with -->; until then all below it is left out");
const SHOWN_AS_TEXT: Problem =
    ("this comment is never closed", "close it with -->, or put it in backticks; until then it is shown as text");
const MISTYPED: Problem = ("this comment's end is mistyped", "close it with -->");
const CLOSED_BY_ANOTHER: Problem = (
    "this comment runs past a release's heading, to the end of another comment",
    "close it with -->; until then all up to there is left out",
);
const CROSSES_BLOCKS: Problem = (
    "this comment closes in another item or paragraph, so other tools may show it",
    "put <!-- at the start of a line of its own; until then all up to --> is left out",
);

pub fn remove(text: &str, file: &str, warnings: &mut Vec<Diagnostic>) -> Option<String> {
    let mut starts: Vec<usize> = memmem::find_iter(text.as_bytes(), OPEN).collect();
    let definitions: Vec<usize> = definition_starts(text).collect();
    let templates = template_comments(text, file.ends_with(".mdx"));
    starts.extend(templates.iter().map(|comment| comment.start));
    if starts.is_empty() && definitions.is_empty() {
        return None;
    }
    // Any link of the file may use a definition, while a comment depends only on what leads up to it.
    let to_parse = if definitions.is_empty() { part_to_parse(text, &starts) } else { 0..text.len() };
    let mut parsed = ParsedRanges::of(text, to_parse);
    starts.extend(definitions);
    starts.sort_unstable();

    let closes: Vec<usize> = memmem::find_iter(text.as_bytes(), CLOSE).collect();
    let lines = Lines::of(&text[..starts[starts.len() - 1]]);
    let (mut comments, mut done) = (Vec::new(), 0);
    for start in starts {
        if start < done || range_around(&parsed.code, start).is_some() || text[..start].ends_with('\\') {
            continue;
        }
        let (end, problem) = match text.as_bytes()[start] {
            b'<' => html_comment_end(text, start, lines.start_of(lines.number_of(start)), &closes),
            b'{' => (range_around(&templates, start).map(|comment| comment.end), None),
            _ => (definition_end(text, start, &parsed.used_labels), None),
        };
        let warning =
            |(cause, hint): Problem| Diagnostic::new(cause, hint).at(Position::line(file, lines.number_of(start)));
        warnings.extend(problem.map(warning));
        let Some(end) = end else { continue };
        // A fence that opens inside a comment has misled the parser about all that follows.
        if range_around(&parsed.code, end - 1).is_some() {
            parsed.code.clear();
        }
        comments.push(start..end);
        done = end;
    }
    Some(cut(text, &comments, &parsed.html))
}

/// The bytes that the parser must read to tell which comments stand in code or in a block of HTML.
///
/// A comment at the margin is no code unless a fence opens above it. Nor is it in HTML, if an empty line or no tag is
/// above it. Most files have only such comments, and are not parsed here at all.
fn part_to_parse(text: &str, starts: &[usize]) -> Range<usize> {
    let above_last = &text[..starts.iter().copied().max().unwrap_or(0)];
    let first_fence = fences::first_marks(above_last).unwrap_or(text.len());
    // Only a tag that opens its line or item starts a block of HTML.
    let opens_line = |at: usize| {
        let before = text[..at].trim_end_matches(|c: char| c.is_ascii_digit() || " \t>-*+.)".contains(c));
        before.is_empty() || before.ends_with(['\n', ':'])
    };
    let mut tags =
        memchr::memchr_iter(b'<', above_last.as_bytes()).filter(|at| !text[*at..].starts_with(OPEN) && opens_line(*at));
    let first_tag = tags.next().unwrap_or(text.len());
    let opens_block = |start: usize| {
        let (above, comment) = text.split_at(start);
        let interrupts_text = comment.starts_with(OPEN) && above.ends_with('\n') && start < first_tag;
        start < first_fence && (above.is_empty() || above.ends_with("\n\n") || interrupts_text)
    };
    let unclear = || starts.iter().copied().filter(|start| !opens_block(*start));
    let Some((first, last)) = unclear().min().zip(unclear().max()) else { return 0..0 };
    last_heading(&text[..first.min(first_fence).min(first_tag)])..paragraph_end(text, last)
}

/// In a text with no fence or tag, the offset of the last heading, which ends every block above it. Or else 0.
fn last_heading(text: &str) -> usize {
    let heading = memmem::rfind(text.as_bytes(), b"\n\n#").map_or(0, |at| at + 2);
    let last = |mark: &str| memmem::rfind(&text.as_bytes()[..heading], mark.as_bytes());
    let is_in_comment = last(OPEN) > last(CLOSE);
    if is_in_comment { 0 } else { heading }
}

/// Within a sentence these may be its subject, so outside MDX they count only where they open a line.
fn template_comments(text: &str, is_mdx: bool) -> Vec<Range<usize>> {
    let mut comments: Vec<Range<usize>> = Vec::new();
    for start in memchr::memchr_iter(b'{', text.as_bytes()) {
        let kind = TEMPLATE_COMMENTS.iter().find(|(open, _)| text[start..].starts_with(open));
        let Some((open, close)) = kind else { continue };
        let before = text[..start].trim_end_matches([' ', '\t']);
        let counts = is_mdx || before.is_empty() || before.ends_with('\n');
        if !counts || comments.last().is_some_and(|last| start < last.end) {
            continue;
        }
        // One that is never closed must not end with the next of its kind, and hide all between them.
        let inside = text[start + open.len()..].split(open).next().unwrap_or_default();
        comments.extend(inside.find(close).map(|length| start..start + open.len() + length + close.len()));
    }
    comments
}

/// What the markdown parser makes of the text with its comments still in it.
#[derive(Default)]
struct ParsedRanges {
    code: Vec<Range<usize>>,
    /// Blocks of HTML, other than those that open with a comment.
    html: Vec<Range<usize>>,
    used_labels: FxHashSet<String>,
}

impl ParsedRanges {
    fn of(text: &str, part: Range<usize>) -> Self {
        let mut parsed = Self::default();
        for (event, span) in markdown::parser(&text[part.clone()]).into_offset_iter() {
            let span = part.start + span.start..part.start + span.end;
            match event {
                Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => parsed.code.push(span),
                Event::Start(Tag::HtmlBlock) if !text[span.clone()].trim_start().starts_with(OPEN) => {
                    parsed.html.push(span);
                }
                Event::Start(Tag::Link { id, .. }) if !id.is_empty() => {
                    parsed.used_labels.insert(id.to_lowercase());
                }
                _ => {}
            }
        }
        parsed
    }
}

/// The one of these ascending ranges that holds the offset.
fn range_around(ranges: &[Range<usize>], offset: usize) -> Option<&Range<usize>> {
    ranges.get(ranges.partition_point(|range| range.end <= offset)).filter(|range| range.start <= offset)
}

fn paragraph_end(text: &str, from: usize) -> usize {
    memmem::find(&text.as_bytes()[from..], b"\n\n").map_or(text.len(), |length| from + length)
}

/// Where the comment at `start` ends, or `None` if it is no comment. `closes` has the offset of every `-->`.
fn html_comment_end(text: &str, start: usize, line_start: usize, closes: &[usize]) -> (Option<usize>, Option<Problem>) {
    let before = &text[line_start..start];
    let opens_line = before.bytes().all(|b| b" \t>-*+".contains(&b));
    // The hyphens may be shared, as in `<!-->`.
    let close = closes.get(closes.partition_point(|close| *close < start + 2)).copied();
    let after = start + OPEN.len();
    let next_open =
        memmem::find(&text.as_bytes()[after..], OPEN.as_bytes()).map_or(text.len(), |length| after + length);
    let has_own_close = close.is_some_and(|close| close < next_open);
    if !has_own_close {
        let paragraph = text[start..paragraph_end(&text[..next_open], start)].trim_end();
        if MISTYPED_CLOSES.iter().any(|mistyped| paragraph.ends_with(mistyped)) {
            return (Some(start + paragraph.len()), Some(MISTYPED));
        }
    }
    let Some(close) = close else {
        return if opens_line { (Some(text.len()), Some(NEVER_CLOSED)) } else { (None, Some(SHOWN_AS_TEXT)) };
    };
    let end = close + CLOSE.len();
    let mut later_lines = text[start..end].lines().skip(1);
    let leaves_block = |line: &str| {
        let (indent, content) = split_indent(line);
        let is_new_block = item_text(content).is_some() || heading_text(content).is_some();
        (is_new_block && indent.len() < before.len()) || (content.is_empty() && !opens_line)
    };
    let is_release = |line: &str| heading_text(line).and_then(bare_title).is_some();
    match (has_own_close, opens_line) {
        // The `-->` is that of a comment further down, so this is a sentence that mentions `<!--`.
        (false, false) if later_lines.clone().any(leaves_block) => (None, Some(SHOWN_AS_TEXT)),
        (false, true) if later_lines.clone().any(is_release) => (Some(end), Some(CLOSED_BY_ANOTHER)),
        _ => (Some(end), later_lines.any(leaves_block).then_some(CROSSES_BLOCKS)),
    }
}

/// The starts of link definitions that lead nowhere, which serve as comments: `[//]: # (…)`, `[comment]: <> (…)`.
fn definition_starts(text: &str) -> impl Iterator<Item = usize> {
    let mut searched = 0;
    memmem::find_iter(text.as_bytes(), "]:").filter_map(move |joint| {
        let since_last = &text[std::mem::replace(&mut searched, joint)..joint];
        let line =
            since_last.rsplit_once('\n').map(|(_, line)| line).or((since_last.len() == joint).then_some(since_last))?;
        let label = line.trim_start_matches([' ', '\t', '>', '-', '*', '+']).strip_prefix('[')?;
        let leads_nowhere = label == "//" || after_empty_address(&text[joint + 2..]).is_some();
        (leads_nowhere && !label.starts_with('^')).then_some(joint - label.len() - 1)
    })
}

fn after_empty_address(text: &str) -> Option<&str> {
    let address = text.trim_start_matches([' ', '\t']);
    let rest = address.strip_prefix('#').or_else(|| address.strip_prefix("<>"))?;
    (rest.is_empty() || rest.starts_with([' ', '\t', '\r', '\n', '('])).then_some(rest)
}

/// Where the definition at `start` ends, or `None` if a link uses it. Its title may run over several lines.
fn definition_end(text: &str, start: usize, used_labels: &FxHashSet<String>) -> Option<usize> {
    let (label, rest) = text[start + 1..].split_once("]:")?;
    let rest = after_empty_address(rest).unwrap_or(rest).trim_start_matches([' ', '\t']);
    let title = rest.strip_prefix('\n').unwrap_or(rest).trim_start_matches([' ', '\t']);
    let first_line = rest.lines().next().unwrap_or_default();
    let closer = match title.chars().next() {
        Some('(') => ')',
        Some(quote @ ('"' | '\'')) => quote,
        _ if first_line.is_empty() && used_labels.contains(&label.to_lowercase()) => return None,
        _ => return Some(text.len() - rest.len() + first_line.len()),
    };
    let mut end = text.len() - title.len();
    for line in title.split_inclusive('\n').take_while(|line| !line.trim().is_empty()) {
        if line.trim_end().ends_with(closer) {
            return Some(end + line.trim_end().len());
        }
        end += line.len();
    }
    Some(end)
}

/// Removes the comments but keeps their line breaks, so that later lines keep their numbers.
///
/// The breaks go to the end of the line: `a <!--⏎--> b⏎` becomes `a  b⏎⏎`. Inside a block of HTML they go after the
/// block, which an empty line would end.
fn cut(text: &str, comments: &[Range<usize>], html_blocks: &[Range<usize>]) -> String {
    let mut kept = String::with_capacity(text.len());
    let (mut done, mut pending_breaks, mut pending_from) = (0, 0, 0);
    for comment in comments.iter().chain([&(text.len()..text.len())]) {
        let from = pending_from.clamp(done, comment.start);
        if let Some(length) = text[from..comment.start].find('\n').filter(|_| pending_breaks > 0) {
            kept.push_str(&text[done..=from + length]);
            kept.push_str(&"\n".repeat(std::mem::take(&mut pending_breaks)));
            done = from + length + 1;
        }
        kept.push_str(&text[done..comment.start]);
        done = comment.end;
        let removed = &text[comment.clone()];
        pending_breaks += removed.matches('\n').count() - removed.matches(markdown::ADDED_BREAK).count();

        let before = kept.trim_end_matches([' ', '\t']).len();
        let after = text[done..].trim_start_matches([' ', '\t']);
        let (opens_line, ends_line) = (kept[..before].ends_with('\n') || before == 0, after.starts_with('\n'));
        if opens_line || ends_line {
            done = text.len() - after.len();
        }
        if ends_line {
            kept.truncate(before);
        }
        if let Some(block) = range_around(html_blocks, comment.start) {
            pending_from = text.floor_char_boundary(block.end - 1);
            if opens_line && ends_line {
                (done, pending_breaks) = (done + 1, pending_breaks + 1);
            }
        }
    }
    kept
}
