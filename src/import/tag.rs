//! The package and version that a tag stands for.

use crate::model::{Version, VersionTag, is_plain_tag_prefix, short_hash, words};
use crate::parse::excerpt;

const LONGEST_PACKAGE_IN_NAME: usize = 30;

#[derive(PartialEq)]
pub struct ReleaseId {
    pub package: Option<String>,
    pub version: Version,
}

impl ReleaseId {
    pub fn of_tag(tag: &str) -> Option<Self> {
        let VersionTag { prefix, version } = VersionTag::parse(tag)?;
        Some(Self { package: (!is_plain_tag_prefix(prefix)).then(|| prefix.to_owned()), version })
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

    /// Whether this is a tag such as `v1` beside `v1.0.0`. Projects move such a tag to each new 1.x release, so it must
    /// not be imported as 1.0.0.
    pub fn is_moving_tag_among(&self, others: &[Self]) -> bool {
        let precision = self.version.precision();
        precision < 3 && others.iter().any(|other| other.version.precision() > precision && other == self)
    }

    /// The usual name of its file, and a spare one in case another tag has taken that. Neither has a `/`.
    pub fn file_names(&self, tag: &str) -> [String; 2] {
        let parts = words(self.package.as_deref().unwrap_or_default()).flat_map(|word| [word, "-"]);
        let package: String = parts.flat_map(str::chars).take(LONGEST_PACKAGE_IN_NAME).collect();
        let stem = format!("{package}{}", self.version).to_lowercase();
        [format!("{stem}.md"), format!("{stem}~{}.md", short_hash(tag))]
    }
}
