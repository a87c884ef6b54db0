//! Splits YAML or TOML front matter off a file. The markdown parser would also find such blocks in mid-file.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::model::{Diagnostic, FrontMatter, Position, Result};

/// Reads the front matter and leaves blank lines in its place.
pub fn take(text: &mut String, file: &str) -> Result<FrontMatter> {
    let Some((fence, rest)) = opening(text) else { return Ok(FrontMatter::default()) };
    let first_line = text[..text.len() - rest.len()].matches('\n').count();
    let unreadable = |(line, cause): Failure| {
        let hint = "mend the front matter; a value that holds `: ` or `#` needs quotes";
        Diagnostic::new(format!("cannot read the front matter: {cause}"), hint)
            .at(Position::line(file, first_line + line))
    };
    let is_closing = |line: &str| {
        (line.starts_with(fence) && line.trim_end().trim_matches(['-', '+']).is_empty()) || line.trim_end() == "..."
    };
    let length: usize = rest.split_inclusive('\n').take_while(|line| !is_closing(line)).map(str::len).sum();
    let Some(closing) = rest[length..].split_inclusive('\n').next() else {
        // Read as markdown, it would publish a draft.
        return if rest.to_lowercase().contains("draft") {
            Err(unreadable((0, "it is never closed".into())))
        } else {
            Ok(FrontMatter::default())
        };
    };
    let values = if fence == "+++" { from_toml(&rest[..length]) } else { from_yaml(&rest[..length]) };
    let front =
        FrontMatter(values.map_err(unreadable)?.into_iter().map(|(key, value)| (key.to_lowercase(), value)).collect());
    let end = text.len() - rest.len() + length + closing.len();
    let blank = "\n".repeat(text[..end].matches('\n').count());
    text.replace_range(..end, &blank);
    Ok(front)
}

/// The opening fence, and the text after it. A file may as well open with a rule and go on with a heading or a sentence.
fn opening(text: &str) -> Option<(&str, &str)> {
    let (fence, rest) = text.trim_start().split_once('\n')?;
    let first = rest.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'))?;
    let key = first.split_once([':', '='])?.0.trim().trim_matches(['"', '\'', '{']);
    let is_key = key.starts_with(char::is_alphabetic)
        && key.split(' ').count() <= 3
        && key.chars().all(|c| c.is_alphanumeric() || "_-. ".contains(c));
    (is_key && matches!(fence.trim_end(), "---" | "+++")).then_some((fence.trim_end(), rest))
}

/// A line within the front matter, and what is wrong there.
type Failure = (usize, String);
/// The keys that have one plain value. Lists and tables are other tools' business.
type Values = std::result::Result<BTreeMap<String, String>, Failure>;

fn from_yaml(body: &str) -> Values {
    /// As a number, 1.10 would be 1.1.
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
    let plain = map.into_iter().filter(|(_, value)| !(value.is_null() || value.is_array() || value.is_object()));
    let mut values: BTreeMap<_, _> =
        plain.map(|(key, value)| (key, value.as_str().map_or_else(|| value.to_string(), str::to_owned))).collect();
    if let Ok(AsWritten { version, previous }) = serde_saphyr::from_str(body) {
        values.extend(
            [("version", version), ("previous", previous)]
                .into_iter()
                .filter_map(|(key, value)| Some((key.to_owned(), value?))),
        );
    }
    Ok(values)
}

fn from_toml(body: &str) -> Values {
    let table: toml::Table = body.parse().map_err(|error: toml::de::Error| {
        (Position::of("", body, error.span().map_or(0, |span| span.start)).line as usize, error.message().to_owned())
    })?;
    let plain = table.into_iter().filter(|(_, value)| !(value.is_array() || value.is_table()));
    Ok(plain.map(|(key, value)| (key, value.as_str().map_or_else(|| value.to_string(), str::to_owned))).collect())
}
