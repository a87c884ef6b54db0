//! One of the reader's files, and the views of a place in it that signs are tested on.
//! browser/upgrade/text.js does the same on the page.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;
use std::sync::LazyLock;

use memchr::{memchr, memrchr};
use regex::bytes::Regex;

use super::paths::{Binding, Bindings};
use super::rulebook::{Language, RULEBOOK, compile, expand, pattern};

/// No view goes further from its place than this many bytes along a line, and this many lines.
const REACH_IN_LINE: usize = 400;
const REACH_IN_LINES: usize = 2000;

/// Comments are blank in all of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    /// The file's name.
    File,
    /// The whole file.
    Code,
    Word,
    /// Its line up to the word.
    Before,
    After,
    /// Its line, with a zero in place of the word.
    Line,
    /// The string that it is in, up to the word.
    String,
    /// The lines that its line continues, and that line up to the word.
    Command,
    /// Its line and the headings of the blocks around it, innermost first, with imported names spelt out.
    Blocks,
    /// The lines at its depth in the same block or list item.
    Siblings,
    /// The dotted path that ends with the word. `Bindings::resolve` has examples.
    Path,
    /// How that path goes on.
    Rest,
    /// The path of the function that it is passed to.
    Call,
}

/// A language's patterns, compiled.
pub struct Reader {
    /// A comment or a string, whichever starts first.
    token: Regex,
    comment: Regex,
    pub secret: Regex,
    pub imports: Vec<Regex>,
    pub values: Vec<Regex>,
}

impl Reader {
    pub fn of(language: &Language) -> Self {
        let (comment, string) = (expand(&language.comment, &[]), expand(&language.string, &[]));
        Self {
            token: compile(&format!("(?m){comment}|{string}")),
            comment: compile(&format!("^(?:{comment})")),
            secret: pattern(&language.secret),
            imports: language.imports.iter().map(|import| pattern(import)).collect(),
            values: language.values.iter().map(|value| pattern(value)).collect(),
        }
    }
}

pub struct Text<'a> {
    name: &'a str,
    pub code: &'a [u8],
    strings: &'a [Range<usize>],
    pub bindings: Bindings<'a>,
}

/// `bytes` with spaces for its comments, and where its strings are.
pub fn without_comments(bytes: &[u8], reader: &Reader) -> (Vec<u8>, Vec<Range<usize>>) {
    let (mut code, mut strings) = (bytes.to_vec(), Vec::new());
    for token in reader.token.find_iter(bytes) {
        if reader.comment.is_match(token.as_bytes()) {
            code[token.range()].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        } else {
            strings.push(token.range());
        }
    }
    (code, strings)
}

impl<'a> Text<'a> {
    pub fn new(path: &'a str, code: &'a [u8], strings: &'a [Range<usize>], reader: &'a Reader) -> Self {
        let name = path.rsplit('/').next().unwrap_or(path);
        Self { name, code, strings, bindings: Bindings::new(path, code, reader, |at| string_at(strings, at).is_none()) }
    }
}

/// The start of the string that `at` is in.
pub fn string_at(strings: &[Range<usize>], at: usize) -> Option<usize> {
    let next = strings.get(strings.partition_point(|string| string.end <= at))?;
    (next.start < at).then_some(next.start)
}

/// The line around `word`, as far as views reach.
pub fn line_around(text: &[u8], word: &Range<usize>) -> Range<usize> {
    let (first, last) = (word.start.saturating_sub(REACH_IN_LINE), text.len().min(word.end + REACH_IN_LINE));
    let start = memrchr(b'\n', &text[first..word.start]).map_or(first, |at| first + at + 1);
    start..memchr(b'\n', &text[word.end..last]).map_or(last, |at| word.end + at)
}

/// A word that may be a use of a name.
pub struct Place<'a> {
    text: &'a Text<'a>,
    word: Range<usize>,
    line: Range<usize>,
    views: [OnceCell<Cow<'a, [u8]>>; View::Call as usize + 1],
}

static LAYOUT: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    let layout = &RULEBOOK.syntax.layout;
    [&layout.clause, &layout.continued, &layout.continuing].map(|source| pattern(source))
});

impl<'a> Place<'a> {
    pub fn new(text: &'a Text<'a>, word: Range<usize>) -> Self {
        Self { text, line: line_around(text.code, &word), word, views: Default::default() }
    }

    /// One part of an imported path, which stands where the import gives it its name.
    pub fn imported(text: &'a Text<'a>, import: &'a Binding, part: Range<usize>) -> Self {
        let (place, path) = (Self::new(text, import.name.clone()), &import.path);
        let rest = path.get(part.end + 1..).unwrap_or_default();
        for (view, bytes) in [(View::Path, &path[..part.end]), (View::Word, &path[part]), (View::Rest, rest)] {
            let _ = place.views[view as usize].set(bytes.into());
        }
        // An item of an import's list is no argument and no key.
        for view in [View::Line, View::Call] {
            let _ = place.views[view as usize].set(Cow::default());
        }
        place
    }

    pub fn view(&self, view: View) -> &[u8] {
        let (text, code, word) = (self.text, self.text.code, &self.word);
        let (before, after) = (&code[self.line.start..word.start], &code[word.end..self.line.end]);
        self.views[view as usize].get_or_init(|| match view {
            View::File => text.name.as_bytes().into(),
            View::Code => code.into(),
            View::Word => code[word.clone()].into(),
            View::Before => before.into(),
            View::After => after.into(),
            View::Line => [before, b"\0", after].concat().into(),
            View::String => {
                let start = string_at(text.strings, word.start).unwrap_or(word.start);
                code[start.max(word.start.saturating_sub(REACH_IN_LINE))..word.start].into()
            }
            View::Command => self.command().into(),
            View::Blocks => text.bindings.spelt_out(&self.blocks()).into(),
            View::Siblings => self.siblings().into(),
            View::Path => text.bindings.path_to(word.end).into(),
            View::Rest => super::paths::rest_of_path(after).into(),
            View::Call => text.bindings.call_around(word.start).into(),
        })
    }

    /// The lines above and the lines below, nearest first, without the blank ones. A line that is cut short has none.
    fn neighbours(&self) -> [Box<dyn Iterator<Item = &'a [u8]> + 'a>; 2] {
        let code = self.text.code;
        let above = code[..self.line.start].strip_suffix(b"\n").unwrap_or_default().rsplit(|byte| *byte == b'\n');
        let below = code[self.line.end..].strip_prefix(b"\n").unwrap_or_default().split(|byte| *byte == b'\n');
        let has_text = |line: &&[u8]| !line.trim_ascii().is_empty();
        [Box::new(above.take(REACH_IN_LINES).filter(has_text)), Box::new(below.take(REACH_IN_LINES).filter(has_text))]
    }

    fn command(&self) -> Vec<u8> {
        let ([_, continued, continuing], [above, _]) = (&*LAYOUT, self.neighbours());
        let (mut lines, mut lower) = (vec![self.view(View::Before)], &self.text.code[self.line.clone()]);
        for line in above {
            if !continued.is_match(line) && !continuing.is_match(lower) {
                break;
            }
            lines.push(line);
            lower = line;
        }
        lines.reverse();
        lines.join(&b'\n')
    }

    /// Upwards it takes each heading and the clauses before it. Downwards it takes only clauses, such as `except`.
    fn blocks(&self) -> Vec<u8> {
        let ([clause, ..], own) = (&*LAYOUT, &self.text.code[self.line.clone()]);
        let mut lines = vec![own];
        for (side, is_above) in self.neighbours().into_iter().zip([true, false]) {
            let (mut depth, mut is_in_clauses) = (indent(own, b" \t"), false);
            for line in side {
                if depth == 0 && !is_in_clauses {
                    break;
                }
                if indent(line, b" \t") < depth + usize::from(is_in_clauses) {
                    (depth, is_in_clauses) = (indent(line, b" \t"), clause.is_match(line));
                    lines.extend((is_above || is_in_clauses).then_some(line));
                }
            }
        }
        lines.join(&b'\n')
    }

    /// The `- ` of a list item counts as indentation, and `---` ends a document.
    fn siblings(&self) -> Vec<u8> {
        let own = &self.text.code[self.line.clone()];
        let (depth, mut lines) = (indent(own, b" \t-"), vec![own]);
        let opens_item = |line: &[u8]| indent(line, b" \t") < depth;
        let [above, below] = self.neighbours();
        let mut is_open = !opens_item(own);
        let in_block = |line: &&[u8]| indent(line, b" \t-") >= depth && !line.starts_with(b"---");
        lines.extend(above.take_while(in_block).take_while(|line| std::mem::replace(&mut is_open, !opens_item(line))));
        lines.extend(below.take_while(|line| in_block(line) && !opens_item(line)));
        lines.retain(|line| indent(line, b" \t-") == depth);
        lines.join(&b'\n')
    }
}

fn indent(line: &[u8], blanks: &[u8]) -> usize {
    line.iter().take_while(|byte| blanks.contains(byte)).count()
}
