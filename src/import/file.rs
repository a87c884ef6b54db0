//! The text of one release's file. Its front matter has a checksum that shows whether anyone has edited it since.

use serde_json::json;

use super::body;
use super::saved::SavedRelease;
use super::tag::ReleaseId;
use crate::model::{Status, stable_hash};
use crate::parse::excerpt;

const OPENING: &str = "---\nimported: ";

pub fn text(release: &SavedRelease, id: &ReleaseId) -> String {
    let title = release.name.as_deref().filter(|name| *name != release.tag).unwrap_or_default();
    let (name, named_status) = excerpt::beside_version(title, &id.version);
    // Only a status that is stated holds against what the version suggests.
    let status = match release.is_prerelease.unwrap_or(id.version.is_prerelease()) {
        _ if named_status == Some(Status::Yanked) => named_status,
        true => Some(Status::Prerelease),
        false => id.version.is_prerelease().then_some(Status::Final),
    };
    let fields = [
        ("version", Some(id.version.to_string())),
        ("package", id.package.clone()),
        ("name", name),
        ("date", release.date.map(|date| date.to_string())),
        ("publishDate", release.publish_date.clone()),
        ("status", status.map(|status| format!("{status:?}").to_lowercase())),
        ("url", release.url.clone()),
    ];
    let mut rest = field("tag", &release.tag);
    rest.extend(fields.into_iter().filter_map(|(key, value)| Some(field(key, &value?))));
    rest.push_str("---\n");
    rest.push_str(&body::text(release, &id.version));
    format!("{OPENING}{}\n{rest}", checksum(&rest))
}

/// A JSON string is also a YAML one, once it has no characters that YAML refuses or takes for a line's end.
fn field(key: &str, value: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}');
    format!("{key}: {}\n", json!(value.replace(is_unsafe, " ").trim()))
}

/// Ignores spaces at the ends of lines, which editors and commit hooks remove by themselves.
fn checksum(text: &str) -> String {
    let lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
    format!("\"{:016x}\"", stable_hash(lines.join("\n")))
}

pub fn was_imported(text: &str) -> bool {
    text.starts_with(OPENING)
}

pub fn checksum_if_unedited(text: &str) -> Option<&str> {
    let (written, rest) = text.strip_prefix(OPENING)?.split_once('\n')?;
    (written == checksum(rest)).then_some(written)
}

/// Whether `present` is the start of `text` and stops within a line, as a write that failed does and an edit does not.
pub fn is_cut_off(present: &str, text: &str) -> bool {
    let is_within_line = |rest: &str| !present.ends_with('\n') && !rest.starts_with('\n');
    !present.is_empty()
        && text.strip_prefix(present).is_some_and(|rest| is_within_line(rest) || !present.contains("\n---\n"))
}

/// Whether this is an unedited file that was imported for some other tag.
pub fn is_of_another_tag(text: &str, tag: &str) -> bool {
    let second_field = text.strip_prefix(OPENING).and_then(|rest| rest.split_inclusive('\n').nth(1));
    checksum_if_unedited(text).is_some() && second_field != Some(&field("tag", tag))
}
