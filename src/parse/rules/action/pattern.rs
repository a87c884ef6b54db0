//! The pattern of a phrase rule.

use std::ops::Range;
use std::sync::OnceLock;

use regex::bytes::Regex;

/// A regular expression in which white space is ignored, and classes are ASCII.
pub struct Pattern {
    /// Every match holds one of these, in any letter case. The regex is compiled and run only for a text that does.
    pub stems: &'static [&'static str],
    source: &'static str,
    ignores_case: bool,
    regex: OnceLock<Regex>,
}

impl Pattern {
    /// `source` is matched against the text in lower case, which compiles much faster than `(?i)`.
    pub const fn in_any_case(stems: &'static [&'static str], source: &'static str) -> Self {
        Self { stems, source, ignores_case: true, regex: OnceLock::new() }
    }

    pub const fn as_written(stems: &'static [&'static str], source: &'static str) -> Self {
        Self { stems, source, ignores_case: false, regex: OnceLock::new() }
    }

    /// All matches in `text`. `lower` is that text with its ASCII letters in lower case.
    pub fn find(&self, text: &str, lower: &str) -> Vec<Range<usize>> {
        if !self.stems.iter().any(|stem| lower.contains(stem)) {
            return Vec::new();
        }
        let regex = self.regex.get_or_init(|| Regex::new(&format!("(?x-u){}", self.source)).expect("a valid pattern"));
        let text = if self.ignores_case { lower } else { text };
        regex.find_iter(text.as_bytes()).map(|found| found.range()).collect()
    }
}
