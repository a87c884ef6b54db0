//! The package and version that a tag stands for.

use crate::model::{Version, short_hash, words};
use crate::parse::excerpt;

/// Words before a version that name no package.
const PLAIN_PREFIXES: &[&str] = &["", "v", "ver", "version", "rel", "release", "releases"];
const LONGEST_PACKAGE_IN_NAME: usize = 30;

#[derive(PartialEq)]
pub struct Identity {
    pub package: Option<String>,
    pub version: Version,
}

impl Identity {
    /// Reads `v1.2.0`, `release-1.2`, `@acme/core@1.2.0`, `crates/core/v1.2.0`, `core1.2` and `REL_1_2`.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let after_joints = tag.match_indices(['/', '@', '-', '_', '.', ' ']).map(|(at, _)| at + 1);
        let first_digit = tag.find(|c: char| c.is_ascii_digit());
        std::iter::once(0).chain(after_joints).chain(first_digit).find_map(|start| {
            let (before, written) = tag.split_at(start);
            let prefix = before.trim_end_matches(['/', '@', '-', '_', '.', ' ']);
            let is_plain = PLAIN_PREFIXES.iter().any(|plain| plain.eq_ignore_ascii_case(prefix));
            let is_in_number =
                before.strip_suffix('.').is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()));
            let dotted = if written.contains('.') { written.to_owned() } else { written.replace('_', ".") };
            // A lone number after a word, as in `build-7`, is no version.
            let fewest_numbers = if is_plain || written.starts_with('v') { 1 } else { 2 };
            let version = Version::parse(&dotted).filter(|version| version.precision() >= fewest_numbers)?;
            (!is_in_number).then(|| Self { package: (!is_plain).then(|| prefix.to_owned()), version })
        })
    }

    /// Reads `r160` and `build-7`.
    pub fn of_counter(tag: &str) -> Option<Self> {
        let number = tag.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let word = &tag[..tag.len() - number.len()];
        let number = number.trim_start_matches(['-', '_']);
        let version = Version::parse(number).filter(|_| number.bytes().all(|byte| byte.is_ascii_digit()))?;
        Some(Self { package: Some(word.to_owned()), version })
    }

    /// The version in a name such as "Relay 1.2.0".
    pub fn of_name(name: &str) -> Option<Self> {
        Some(Self { package: None, version: excerpt::version_in(name)? })
    }

    /// Beside `v1.0.0`, the tag `v1` follows the newest release of its series, and its words are not those of 1.0.0.
    pub fn is_short_for_any(&self, others: &[Self]) -> bool {
        let precision = self.version.precision();
        precision < 3 && others.iter().any(|other| other.version.precision() > precision && other == self)
    }

    /// The usual name of its file, and one for a second tag that would have the same. Neither can leave the folder.
    pub fn file_names(&self, tag: &str) -> [String; 2] {
        let parts = words(self.package.as_deref().unwrap_or_default()).flat_map(|word| [word, "-"]);
        let package: String = parts.flat_map(str::chars).take(LONGEST_PACKAGE_IN_NAME).collect();
        let stem = format!("{package}{}", self.version).to_lowercase();
        [format!("{stem}.md"), format!("{stem}~{}.md", short_hash(tag))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_give_package_and_version() {
        let cases = [
            ("v1.2.0", " 1.2.0"),
            ("v.1.2.0-rc.1", " 1.2.0-rc.1"),
            ("release/12", " 12"),
            ("REL_1_2", " 1.2"),
            ("2024-01-15", " 2024-01-15"),
            ("@acme/core@1.2.0", "@acme/core 1.2.0"),
            ("crates/s3-2/v1.2.0+k1", "crates/s3-2 1.2.0+k1"),
            ("relay1.2", "relay 1.2"),
            ("nightly", "none"),
            ("unreleased", "none"),
            ("build-7", "none"),
        ];
        for (tag, expected) in cases {
            let shown = |found: Identity| format!("{} {}", found.package.unwrap_or_default(), found.version);
            assert_eq!(Identity::of_tag(tag).map_or("none".into(), shown), expected, "{tag}");
        }
    }
}
