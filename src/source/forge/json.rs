//! The JSON that forges' clients save: one record, a list, a list of pages, or pages one after another.

use serde_json::Value;

use crate::model::{Diagnostic, Position, Result};

/// Calls `take` with each object. `noun` says what they should be, and `take` says why one is not that.
pub fn each_record(
    text: &str,
    file: &str,
    noun: &str,
    mut take: impl FnMut(&Value) -> std::result::Result<(), &'static str>,
) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Diagnostic::new(format!("{file} is empty"), "check that the command that wrote it succeeded"));
    }
    let mut pages = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let (mut start, mut count) = (0, 0);
    while let Some(page) = pages.next() {
        let page = page.map_err(|error| malformed(&error, text, file))?;
        let position = || Position::of(file, text, text.len() - text[start..].trim_start().len());
        for record in flattened(&page) {
            count += 1;
            let Err(cause) = take(record) else { continue };
            let problem = match api_error(record) {
                Some(message) => Diagnostic::new(
                    format!("the forge answered with an error: {message}"),
                    "check the repository's name and that you are logged in, then save it again",
                ),
                None => Diagnostic::new(
                    format!("record {count} is not a {noun}: {cause}"),
                    format!("save the forge's list of {noun}s as its API gives it"),
                ),
            };
            return Err(problem.at(position()));
        }
        start = pages.byte_offset();
    }
    Ok(())
}

/// The first of these fields that holds some text. Each is a JSON pointer, since forges differ in names and nesting.
pub fn text<'a>(record: &'a Value, fields: &[&str]) -> Option<&'a str> {
    fields.iter().filter_map(|field| record.pointer(field)?.as_str()).find(|text| !text.trim().is_empty())
}

pub fn flag(record: &Value, fields: &[&str]) -> bool {
    fields.iter().any(|field| record.pointer(field).and_then(Value::as_bool) == Some(true))
}

pub fn list<'a>(record: &'a Value, fields: &[&str]) -> &'a [Value] {
    fields.iter().find_map(|field| record.pointer(field)?.as_array()).map_or(&[], Vec::as_slice)
}

fn flattened(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(flattened).collect(),
        record => vec![record],
    }
}

fn api_error(record: &Value) -> Option<String> {
    let message = text(record, &["/message", "/error_description", "/error", "/errors/0/message", "/errors/0"])?;
    Some(message.replace(char::is_control, " "))
}

fn malformed(error: &serde_json::Error, text: &str, file: &str) -> Diagnostic {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let cause = error.to_string();
    let cause = cause.split(" at line ").next().unwrap_or_default();
    let hint = if error.is_eof() { "it was cut short, so save it again" } else { "save the API's answer unchanged" };
    Diagnostic::new(format!("this is not JSON: {cause}"), hint).at(Position::of(
        file,
        text,
        line_start + error.column().saturating_sub(1),
    ))
}
