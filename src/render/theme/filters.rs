//! The filters that templates have beside Tera's own.

use std::sync::Arc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

use super::words::{Words, fill_in};
use crate::model::{Date, words};

const ESCAPED_IN_QUERY: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn register(tera: &mut Tera, words: &Arc<Words>) {
    let [for_texts, for_numbers, for_dates] = [words; 3].map(Arc::clone);
    tera.register_filter("t", move |key: &str, values: Kwargs, _: &State| translate(&for_texts, key, &values));
    tera.register_filter("number", move |number: u64, _: Kwargs, _: &State| for_numbers.number(number));
    tera.register_filter("date", move |value: Value, options: Kwargs, _: &State| date(&for_dates, &value, &options));
    tera.register_filter("urlencode", |text: &str, _: Kwargs, _: &State| {
        utf8_percent_encode(text, ESCAPED_IN_QUERY).to_string()
    });
    tera.register_filter("slugify", |text: &str, _: Kwargs, _: &State| slugify(text));
    tera.register_filter("json_encode", |value: Value, _: Kwargs, _: &State| json_encode(&value));
    tera.register_filter("striptags", |html: &str, _: Kwargs, _: &State| strip_tags(html));
}

/// The result is HTML, so that a value may be a link. The catalogue's own text is escaped.
fn translate(words: &Words, key: &str, values: &Kwargs) -> Value {
    let value_of = |name: &str| values.get::<Value>(name).ok().flatten();
    let text = words.plural(key, value_of("count").and_then(|count| count.as_u64()).unwrap_or(2));
    Value::safe_string(&fill_in(&escape(text), |name| {
        let value = value_of(name)?;
        Some(match value.as_u64() {
            Some(number) => words.number(number),
            None if value.is_safe() => value.to_string(),
            None => escape(&value.to_string()),
        })
    }))
}

fn escape(text: &str) -> String {
    let mut html = Vec::with_capacity(text.len());
    let _ = tera::escape_html(text, &mut html);
    String::from_utf8(html).unwrap_or_default()
}

/// Many releases have no date, which gives no text.
fn date(words: &Words, value: &Value, options: &Kwargs) -> TeraResult<String> {
    if value.is_none() {
        return Ok(String::new());
    }
    let text = &value.to_string();
    let date =
        Date::parse_iso(text).ok_or_else(|| Error::message(format!("`{text}` is not a date such as 2024-01-15")))?;
    let Some(format) = options.get::<&str>("format")? else { return Ok(words.date(date)) };
    let day = jiff::civil::date(date.year as i16, date.month as i8, date.day.unwrap_or(1) as i8);
    jiff::fmt::strtime::format(format, day).map_err(Error::message)
}

fn slugify(text: &str) -> String {
    words(text).collect::<Vec<_>>().join("-").to_lowercase()
}

/// With `<` written as an escape, so that no text can end a script element that holds the result.
fn json_encode(value: &Value) -> TeraResult<String> {
    serde_json::to_string(value).map(|json| json.replace('<', "\\u003c")).map_err(Error::message)
}

fn strip_tags(html: &str) -> String {
    html_escape::decode_html_entities(&ammonia::Builder::empty().clean(html).to_string()).into_owned()
}
