//! The markup within a paragraph: code, emphasis, links, macros, and text that is passed through.

use crate::parse::formats::spans::{self, ClosingMarks};
use crate::parse::formats::{escape, roles};

/// How deep emphasis and links may hold one another.
const DEEPEST: usize = 4;
/// How far the end of a macro or of a bracket is looked for.
const LONGEST_SPAN: usize = 600;

/// Markdown, and the length of the source that it stands for.
type Span = (String, usize);

pub fn convert(text: &str) -> String {
    convert_at(text, 0)
}

fn convert_at(text: &str, depth: usize) -> String {
    let mut marks = ClosingMarks::default();
    spans::convert(text, |rest, starts_word| {
        let near = &rest[..rest.floor_char_boundary(LONGEST_SPAN)];
        let inner = |text: &str| convert_at(text, depth + 1);
        let mut enclosed = |choices: &[&'static str]| choices.iter().find_map(|mark| marks.enclosed(rest, mark));
        match rest.as_bytes()[0] {
            _ if depth == DEEPEST => None,
            b'\\' => escaped(near),
            b' ' if rest == " +" || rest.starts_with(" +\n") => Some(("  ".into(), 2)),
            b'&' => entity(near),
            b'<' => cross_reference(near),
            b'f' if rest.starts_with("footnote:") => inline_macro(near, &inner),
            b'+' if rest.starts_with("+++") => {
                between(near, "+++", "+++").map(|(html, length)| (html.replace('\n', " "), length))
            }
            _ if !starts_word => None,
            b'"' => between(near, "\"`", "`\"")
                .map(|(quoted, length)| (format!("“{}”", inner(&quoted.replace('\n', " "))), length)),
            b'`' => enclosed(&["``", "`"]).map(|(code, length)| (escape::code(literal(&code)), length)),
            b'+' => enclosed(&["++", "+"]).map(|(text, length)| (escape::text(&text), length)),
            b'*' => enclosed(&["**", "*"]).map(|(bold, length)| (format!("**{}**", inner(&bold)), length)),
            b'_' => enclosed(&["__", "_"]).map(|(italic, length)| (format!("*{}*", inner(&italic)), length)),
            b'[' => anchor(near).or_else(|| styled(near, &inner)),
            b'{' => link_from_elsewhere(near, &inner),
            b'a'..=b'z' => inline_macro(near, &inner).or_else(|| bare_address(rest)),
            _ => None,
        }
    })
}

/// What stands between two marks at the start of `text`, and the length with both.
fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<(&'a str, usize)> {
    let (inside, _) = text.strip_prefix(open)?.split_once(close)?;
    Some((inside, open.len() + inside.len() + close.len()))
}

/// Code less the marks that only keep it from being read as markup.
fn literal(code: &str) -> &str {
    let marks = [("+++", "+++"), ("++", "++"), ("+", "+"), ("pass:[", "]"), ("pass:c[", "]"), ("$$", "$$")];
    let inside = marks.iter().find_map(|(open, close)| code.strip_prefix(open)?.strip_suffix(close));
    inside.filter(|inside| !inside.is_empty()).unwrap_or(code)
}

/// A backslash makes a mark or a whole macro plain text.
fn escaped(text: &str) -> Option<Span> {
    if let Some((_, length)) = inline_macro(&text[1..], &escape::text) {
        return Some((escape::text(&text[1..=length].replace('\n', " ")), length + 1));
    }
    text[1..].chars().next().filter(|c| "*_`+#[]<|^~".contains(*c)).map(|c| (format!("\\{c}"), 2))
}

/// `&#9733;` means the same in markdown.
fn entity(text: &str) -> Option<Span> {
    let length = 1 + text[1..].find(|c: char| !c.is_ascii_alphanumeric() && c != '#')?;
    text[length..].starts_with(';').then(|| (text[..=length].to_owned(), length + 1))
}

/// `<<id,text>>` gives its text.
fn cross_reference(text: &str) -> Option<Span> {
    let (inside, length) = between(text, "<<", ">>").filter(|(inside, _)| !inside.starts_with([' ', '<']))?;
    Some((escape::text(&inside.split_once(',').map_or(inside, |(_, label)| label.trim()).replace('\n', " ")), length))
}

fn anchor(text: &str) -> Option<Span> {
    let (id, length) = between(text, "[[", "]]")?;
    (id.starts_with(char::is_alphabetic) && !id.contains(char::is_whitespace)).then(|| (String::new(), length))
}

/// `[.role]#text#` gives its text.
fn styled(text: &str, inner: &dyn Fn(&str) -> String) -> Option<Span> {
    let (role, start) = between(text, "[", "]").filter(|(role, _)| !role.contains(char::is_whitespace))?;
    let (inside, length) =
        between(&text[start..], "#", "#").filter(|(inside, _)| !inside.is_empty() && !inside.ends_with(' '))?;
    let mark = if role.contains("line-through") { "~~" } else { "" };
    Some(([mark, &inner(&inside.replace('\n', " ")), mark].concat(), start + length))
}

/// `{pull}12[#12]` gives its text, since another file has the address.
fn link_from_elsewhere(text: &str, inner: &dyn Fn(&str) -> String) -> Option<Span> {
    let start = text.find(|c: char| c == '[' || c.is_whitespace()).filter(|at| text[..*at].contains('}'))?;
    let (content, length) = between(&text[start..], "[", "]").filter(|(content, _)| !content.is_empty())?;
    Some((inner(&label(content).replace('\n', " ")), start + length))
}

/// `name:target[label]`, which an address with a label is too.
fn inline_macro(text: &str, inner: &dyn Fn(&str) -> String) -> Option<Span> {
    let name = &text[..text.find(|c: char| !c.is_ascii_lowercase())?];
    let rest = text[name.len()..].strip_prefix(':')?;
    let written = &rest[..rest.find(|c: char| c == '[' || c.is_whitespace())?];
    let inside = rest[written.len()..].strip_prefix('[')?;
    let end = inside.match_indices(']').map(|(at, _)| at).find(|at| !inside[..*at].ends_with('\\'))?;
    let content = inside[..end].replace('\n', " ").replace("\\]", "]");
    let target = literal(written.trim_start_matches(':')).replace('\\', "");
    let address = if matches!(name, "http" | "https" | "mailto") { format!("{name}:{target}") } else { target };
    let label = label(&content);
    let shown = || if label.is_empty() { escape::text(&address) } else { inner(label) };
    let markdown = match name {
        // An address with a `{name}` in it needs an attribute from another file.
        "http" | "https" | "mailto" | "link" | "video" if !address.contains('{') => escape::link(&shown(), &address),
        "http" | "https" | "link" | "xref" | "btn" => shown(),
        "image" => format!("!{}", escape::link(&escape::text(label.split(',').next()?), &address)),
        "icon" | "anchor" | "toc" => String::new(),
        "kbd" if !content.is_empty() => escape::code(&content),
        "menu" => escape::text(&format!("{address} > {content}")),
        "footnote" if !content.is_empty() => format!(" ({})", inner(&content)),
        "pass" if address.is_empty() => content,
        "pass" => escape::text(&content),
        // Projects add macros such as `issue:12[]`.
        _ if content.is_empty() && address.parse::<u64>().is_ok() => roles::to_markdown(name, &address),
        _ => return None,
    };
    Some((markdown, name.len() + written.len() + end + 3))
}

/// A link's text, less its settings: `text^` and `"text",window=_blank`.
fn label(content: &str) -> &str {
    let settings = ["window=", "role=", "opts=", "link=", "width="].iter().filter_map(|name| content.find(name)).min();
    let text = settings.map_or(content, |at| content[..at].trim_end_matches([',', ' ']).trim_matches('"'));
    text.trim_end_matches('^')
}

/// Its underscores and other marks are no markup.
fn bare_address(text: &str) -> Option<Span> {
    text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"))?;
    let word = text.split(|c: char| c.is_whitespace() || "<>[]".contains(c)).next()?;
    let address = word.trim_end_matches(['.', ',', ';', ':', ')', '?', '!', '"']);
    address.contains("//").then(|| (format!("<{}>", address.replace('\\', "")), address.len()))
}
