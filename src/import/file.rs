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
    let status = named_status.filter(|status| *status == Status::Yanked).or(release.status);
    // GitLab has no mark for a prerelease, and elsewhere it is often forgotten.
    let status = status.or(id.version.is_prerelease().then_some(Status::Prerelease));
    let fields = [
        ("version", Some(id.version.to_string())),
        ("package", id.package.clone()),
        ("name", name),
        ("date", release.date.map(|date| date.to_string())),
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

/// Whether this is an unedited file that was imported for some other tag.
pub fn is_of_another_tag(text: &str, tag: &str) -> bool {
    let second_field = text.strip_prefix(OPENING).and_then(|rest| rest.split_inclusive('\n').nth(1));
    checksum_if_unedited(text).is_some() && second_field != Some(&field("tag", tag))
}
