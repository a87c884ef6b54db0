//! Splits YAML, TOML or JSON front matter off a file. The markdown parser's own option for this is not used,
//! because it also takes text between two `---` rules in the middle of a file.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::model::{Diagnostic, FrontMatter, Position, Result};

/// Linters and licence tools put comments above the front matter. Each is an opening and its end.
const COMMENTS: &[(&str, &str)] = &[("<!--", "-->"), ("{/*", "*/}"), ("[//]:", "\n"), ("[comment]:", "\n")];

/// Reads the front matter and leaves blank lines in its place.
pub fn take(text: &mut String, file: &str) -> Result<FrontMatter> {
    let rest = after_comments(text);
    let start = text.len() - rest.len();
    let Some(block) = fenced(rest).or_else(|| bare_json(rest)) else { return Ok(privacy_fields(rest)) };
    let (values, length) = block.map_err(|(line, cause)| {
        let hint = "mend the front matter; a value that holds `: ` or `#` needs quotes";
        Diagnostic::new(format!("cannot read the front matter: {cause}"), hint)
            .at(Position::line(file, text[..start].matches('\n').count() + line))
    })?;
    let blank = "\n".repeat(rest[..length].matches('\n').count());
    text.replace_range(start..start + length, &blank);
    Ok(FrontMatter(values.into_iter().map(|(key, value)| (key.to_lowercase(), without_comments(value))).collect()))
}

/// A title or a description is published, and a comment in it is as private as one in the text.
fn without_comments(value: String) -> String {
    let (mut public, mut rest) = (String::new(), value.as_str());
    while let Some((before, inside)) = rest.split_once("<!--")
        && let Some((_, after)) = inside.split_once("-->")
    {
        public.push_str(before.trim_end());
        rest = after;
    }
    if rest.len() == value.len() { value } else { (public + rest).trim().to_owned() }
}

/// reStructuredText and AsciiDoc have no front matter, but have fields such as `:status: draft` above their first
/// paragraph, among titles and comments. They count only to keep the file private.
fn privacy_fields(text: &str) -> FrontMatter {
    /// How the lines start that are no paragraph.
    const ABOVE_TEXT: &[&str] = &[" ", "\t", "..", "//", "[", "== ", "ifdef::", "ifndef::", "endif::"];
    let is_underline = |line: &str| {
        line.chars()
            .next()
            .is_some_and(|mark| mark.is_ascii_punctuation() && line.trim_end().chars().all(|c| c == mark))
    };
    let (mut fields, mut lines) = (BTreeMap::new(), text.lines().peekable());
    // AsciiDoc's header, with its authors and its date, runs from the title to an empty line.
    let (mut is_in_header, mut is_in_comment, mut is_in_directive) = (false, false, false);
    while let Some(line) = lines.next() {
        is_in_header = line.starts_with("= ") || (is_in_header && !line.is_empty());
        is_in_comment ^= line.starts_with("////");
        let opens_directive = line.starts_with("..") && !line.starts_with(".. meta::");
        is_in_directive = opens_directive || (is_in_directive && (line.is_empty() || line.starts_with([' ', '\t'])));
        // Nikola writes its fields as comments: `.. status: draft`.
        let field =
            line.trim_start().strip_prefix(':').filter(|_| !is_in_directive).or_else(|| line.strip_prefix(".. "));
        if let Some((key, value)) = field.and_then(|field| field.split_once(':')) {
            let value = Some(value.trim()).filter(|value| !value.is_empty()).unwrap_or("true");
            fields.insert(key.trim_start_matches("page-").to_lowercase(), value.to_owned());
            continue;
        }
        let is_title = is_underline(line) || lines.peek().is_some_and(|next| is_underline(next));
        let is_markup = ABOVE_TEXT.iter().any(|start| line.starts_with(start));
        if !(line.is_empty() || is_in_header || is_in_comment || is_title || is_markup) {
            break;
        }
    }
    fields.retain(|key, value| {
        key.starts_with("pub") || matches!(&**key, "draft" | "private") || value.eq_ignore_ascii_case("draft")
    });
    FrontMatter(fields)
}

fn after_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while let Some((_, after)) = COMMENTS.iter().find_map(|(open, end)| rest.strip_prefix(open)?.split_once(end)) {
        rest = after.trim_start();
    }
    rest
}

/// The values of a block and its length in bytes.
type Block = std::result::Result<(BTreeMap<String, String>, usize), Failure>;

/// Front matter between two lines of `---`, `+++` or `;;;`.
fn fenced(text: &str) -> Option<Block> {
    let (opening, rest) = text.split_once('\n')?;
    let (fence, language) = opening.trim_end().split_at_checked(3)?;
    let language = language.trim_start_matches('-');
    let read = match (fence, language.trim()) {
        ("---", "" | "yaml" | "yml" | "json") | (";;;", "") => from_yaml,
        ("+++", "") | ("---", "toml") => from_toml,
        _ => return None,
    };
    let is_closing = |line: &str| {
        (line.starts_with(fence) && line.trim_end().trim_matches(['-', '+', ';']).is_empty())
            || line.trim_end() == "..."
    };
    let length: usize = rest.split_inclusive('\n').take_while(|line| !is_closing(line)).map(str::len).sum();
    let body = &rest[..length];
    // `---` may also be a horizontal rule above ordinary text, so the block must look like keys and values.
    let is_long_rule = opening.starts_with("----");
    let looks_like_data = opens_with_key(body) || !language.is_empty() || fence == "+++";
    if !has_privacy_key(body) && (!looks_like_data || is_long_rule) {
        return None;
    }
    let Some(closing) = rest[length..].split_inclusive('\n').next() else {
        // A block that is never closed is read as markdown, unless that could publish a draft.
        return (has_privacy_key(body) || body.to_lowercase().contains("draft"))
            .then(|| Err((1, "it is never closed".into())));
    };
    let whole = opening.len() + 1 + length + closing.len();
    Some(read(body).map(|values| (values, whole)).map_err(|(line, cause)| (line + 1, cause)))
}

/// Hugo's form, an object with no fence around it.
fn bare_json(text: &str) -> Option<Block> {
    if !text.strip_prefix('{')?.trim_start().starts_with('"') {
        return None;
    }
    let mut objects = serde_json::Deserializer::from_str(text).into_iter::<BTreeMap<String, serde_json::Value>>();
    match objects.next()? {
        Ok(object) => Some(Ok((plain_values(object), objects.byte_offset()))),
        Err(error) => Some(Err((error.line(), "it is not valid JSON".into()))),
    }
}

fn key_of(line: &str) -> Option<&str> {
    Some(line.split_once([':', '='])?.0.trim().trim_matches(['"', '\'', '{', ' ']))
}

/// A key is a few words, as in `title`, `_template`, `$schema`, `release name` or `"@scope/package"`.
fn opens_with_key(body: &str) -> bool {
    let first = body.lines().find(|line| !line.trim_matches([' ', '{']).is_empty() && !line.starts_with('#'));
    first.and_then(key_of).is_some_and(|key| {
        key.starts_with(|c: char| c.is_alphabetic() || "_$@".contains(c))
            && key.split(' ').count() <= 3
            && key.chars().all(|c| c.is_alphanumeric() || "_-. $@/".contains(c))
    })
}

/// Whether any line has a key that may keep the file private.
fn has_privacy_key(body: &str) -> bool {
    // Capitalised, these may be words of a release's text, as in "Published: 2024-01-05".
    body.lines().filter_map(key_of).any(|key| matches!(key, "draft" | "published" | "publishDate"))
}

/// A line within the front matter, and what is wrong there.
type Failure = (usize, String);
/// The keys that have one plain value. Lists and tables are ignored.
type Values = std::result::Result<BTreeMap<String, String>, Failure>;

fn from_yaml(body: &str) -> Values {
    /// Versions are read again as text, because YAML takes `1.10` for the number 1.1.
    #[derive(Deserialize)]
    struct AsWritten {
        #[serde(alias = "Version")]
        version: Option<String>,
        previous: Option<String>,
    }

    let map: BTreeMap<String, serde_json::Value> = serde_saphyr::from_str(body).map_err(|error| {
        let cause = error.without_snippet().to_string();
        (
            error.location().map_or(1, |location| location.line() as usize),
            cause.split(" at line ").next().unwrap_or_default().to_owned(),
        )
    })?;
    let mut values = plain_values(map);
    if let Ok(AsWritten { version, previous }) = serde_saphyr::from_str(body) {
        values.extend(
            [("version", version), ("previous", previous)]
                .into_iter()
                .filter_map(|(key, value)| Some((key.to_owned(), value?))),
        );
    }
    Ok(values)
}

fn plain_values(map: BTreeMap<String, serde_json::Value>) -> BTreeMap<String, String> {
    let plain = map.into_iter().filter(|(_, value)| !(value.is_null() || value.is_array() || value.is_object()));
    plain.map(|(key, value)| (key, value.as_str().map_or_else(|| value.to_string(), str::to_owned))).collect()
}

fn from_toml(body: &str) -> Values {
    let table: toml::Table = body.parse().map_err(|error: toml::de::Error| {
        (Position::of("", body, error.span().map_or(0, |span| span.start)).line as usize, error.message().to_owned())
    })?;
    let plain = table.into_iter().filter(|(_, value)| !(value.is_array() || value.is_table()));
    Ok(plain.map(|(key, value)| (key, value.as_str().map_or_else(|| value.to_string(), str::to_owned))).collect())
}
