//! Splits a git tag into a prefix and a version.

use super::{Version, is_among};

/// Prefixes that name no package.
const PLAIN_PREFIXES: &[&str] = &["", "v", "ver", "version", "rel", "release", "releases"];
const SEPARATORS: [char; 6] = ['/', '@', '-', '_', '.', ' '];

pub struct VersionTag<'a> {
    /// `@acme/core` for `@acme/core@1.2.0`, and empty for `v1.2.0`.
    pub prefix: &'a str,
    pub version: Version,
}

impl<'a> VersionTag<'a> {
    /// Reads `v1.2.0`, `release-1.2`, `@acme/core@1.2.0`, `crates/core/v1.2.0`, `core1.2` and `REL_1_2`.
    /// A lone number after a word, as in `build-7`, is not taken for a version.
    pub fn parse(tag: &'a str) -> Option<Self> {
        Self::split(tag, 2)
    }

    /// Also reads `relay-7`, for a caller that checks the prefix against the names it knows.
    pub fn parse_leniently(tag: &'a str) -> Option<Self> {
        Self::parse(tag).or_else(|| Self::split(tag, 1))
    }

    /// `fewest_numbers` is how many a version needs if it follows a package's name with no `v`.
    fn split(tag: &'a str, fewest_numbers: usize) -> Option<Self> {
        let after_separators = tag.match_indices(SEPARATORS).map(|(at, _)| at + 1);
        let first_digit = tag.find(|c: char| c.is_ascii_digit());
        std::iter::once(0).chain(after_separators).chain(first_digit).find_map(|start| {
            let (before, written) = tag.split_at(start);
            let prefix = before.trim_end_matches(SEPARATORS);
            let is_in_number =
                before.strip_suffix('.').is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()));
            let dotted = if written.contains('.') { written.to_owned() } else { written.replace('_', ".") };
            let fewest_numbers =
                if is_plain_tag_prefix(prefix) || written.starts_with('v') { 1 } else { fewest_numbers };
            let version = Version::parse(&dotted).filter(|version| version.precision() >= fewest_numbers)?;
            (!is_in_number).then_some(Self { prefix, version })
        })
    }
}

/// Whether a prefix names no package, as that of `release-1.2`.
pub fn is_plain_tag_prefix(prefix: &str) -> bool {
    is_among(prefix, PLAIN_PREFIXES)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_give_prefix_and_version() {
        let cases = [
            ("v1.2.0", Some(("", "1.2.0"))),
            ("v.1.2.0-rc.1", Some(("v", "1.2.0-rc.1"))),
            ("release/12", Some(("release", "12"))),
            ("REL_1_2", Some(("REL", "1.2"))),
            ("2024-01-15", Some(("", "2024-01-15"))),
            ("@acme/core@1.2.0", Some(("@acme/core", "1.2.0"))),
            ("crates/s3-2/v1.2.0+k1", Some(("crates/s3-2", "1.2.0+k1"))),
            ("utf-8-v1.2.0", Some(("utf-8", "1.2.0"))),
            ("relay1.2", Some(("relay", "1.2"))),
            ("nightly", None),
            ("unreleased", None),
            ("build-7", None),
        ];
        for (tag, expected) in cases {
            let found = VersionTag::parse(tag);
            assert_eq!(found.as_ref().map(|found| (found.prefix, found.version.as_str())), expected, "{tag}");
        }
        assert_eq!(VersionTag::parse_leniently("relay-7").unwrap().version.as_str(), "7");
    }
}
