//! Splits YAML or TOML front matter off a file. The markdown parser would also find such blocks in mid-file.

use crate::model::{Diagnostic, FrontMatter, Position, Result};

/// Reads the front matter and leaves blank lines in its place.
pub fn take(text: &mut String, file: &str) -> Result<FrontMatter> {
    let Some((is_toml, body, end)) = find(text) else { return Ok(FrontMatter::default()) };
    let parsed = if is_toml { from_toml(body) } else { from_yaml(body) };
    let front = parsed.map_err(|(line, cause)| {
        let hint = "mend the front matter; a value that holds `: ` or `#` needs quotes";
        let first_line = text[..end].lines().take_while(|line| line.trim().is_empty()).count() + 1;
        Diagnostic::new(format!("cannot read the front matter: {cause}"), hint)
            .at(Position::line(file, first_line + line))
    })?;
    let blank = "\n".repeat(text[..end].matches('\n').count());
    text.replace_range(..end, &blank);
    Ok(front)
}

/// Whether it is TOML, the text between the fences, and where the closing fence ends.
fn find(text: &str) -> Option<(bool, &str, usize)> {
    let (fence, rest) = text.trim_start().split_once('\n')?;
    let fence = Some(fence.trim_end()).filter(|fence| matches!(*fence, "---" | "+++"))?;
    // A file may as well open with a rule and go on with a heading or a sentence.
    let first = rest.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'))?;
    let key = first.split_once([':', '=']).map(|(key, _)| key.trim().trim_matches(['"', '\'']));
    key.filter(|key| key.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)))?;

    let mut length = 0;
    for line in rest.split_inclusive('\n') {
        if line.trim_end() == fence || (fence == "---" && line.trim_end() == "...") {
            return Some((fence == "+++", &rest[..length], text.len() - rest.len() + length + line.len()));
        }
        length += line.len();
    }
    None
}

/// A line within the front matter, and what is wrong there.
type Failure = (usize, String);

fn from_yaml(body: &str) -> std::result::Result<FrontMatter, Failure> {
    serde_saphyr::from_str(body).map_err(|error| {
        let cause = error.without_snippet().to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default().to_owned();
        (error.location().map_or(1, |location| location.line() as usize), cause)
    })
}

fn from_toml(body: &str) -> std::result::Result<FrontMatter, Failure> {
    let failure = |error: toml::de::Error| {
        (Position::of("", body, error.span().map_or(0, |span| span.start)).line as usize, error.message().to_owned())
    };
    let table: toml::Table = body.parse().map_err(failure)?;
    let as_text = table
        .into_iter()
        .map(|(key, value)| if value.is_str() { (key, value) } else { (key, value.to_string().into()) });
    as_text.collect::<toml::Table>().try_into().map_err(failure)
}
