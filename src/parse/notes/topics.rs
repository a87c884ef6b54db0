//! The names of SIGs and components in labels and headings.

use compact_str::CompactStringExt;
use smallvec::SmallVec;

use crate::model::{Topic, TopicSource};
use crate::parse::markdown::IMAGE;
use crate::parse::vocabulary::{DANGLING, NOT_IN_NAMES, Words, kind_of_verb, words};

static ABOUT_CHANGES: Words = Words::new("changes change improvements enhancements updates refresh support");

/// The SIG or component that a heading or a label names, if it is a name at all.
pub fn topic(text: &str, source: TopicSource) -> Option<Topic> {
    let before_aside = text.match_indices('(').find_map(|(at, _)| text[..at].strip_suffix(' '));
    let text = before_aside
        .unwrap_or(text)
        .trim_matches(|c: char| !c.is_alphanumeric() && !"+#@._".contains(c))
        .trim_end_matches('.');
    if let Some(name) = text
        .get(..4)
        .filter(|start| start.eq_ignore_ascii_case("sig ") || start.eq_ignore_ascii_case("sig-"))
        .map(|_| &text[4..])
    {
        // "SIG CLI introduces kubectl debug" is a sentence.
        let is_name =
            name.split(' ').count() <= 3 && name.split(' ').skip(1).all(|word| word.starts_with(char::is_uppercase));
        return is_name.then(|| Topic { name: name.into(), source: TopicSource::Sig });
    }
    let name =
        ["Package ", "package ", "Module ", "Crate "].iter().find_map(|kind| text.strip_prefix(kind)).unwrap_or(text);
    let mut parts: SmallVec<[&str; 4]> = name.split_whitespace().collect();
    // "CLI improvements" are about the CLI.
    if matches!(parts[..], [_, .., last] if ABOUT_CHANGES.has(last)) {
        parts.pop();
    }
    if !(1..=3).contains(&parts.len()) {
        return None;
    }
    let is_number = |part: &&str| {
        part.starts_with('#')
            || part.split('.').skip(1).any(|after| after.starts_with(|c: char| c.is_ascii_digit()))
            || part.parse::<u64>().is_ok()
    };
    let is_sentence = parts
        .iter()
        .any(|part| NOT_IN_NAMES.has(part) || (DANGLING.has(part) && *part != "and") || kind_of_verb(part).is_some());
    let is_name = name.chars().count() <= 40 && words(name).next().is_some();
    let is_code = name.contains(['=', '"', '(', '{', '<', '?', ',', '*'])
        || (name.contains(|c: char| c == '-' || c == ':' || !c.is_ascii())
            && ["CVE-", "://", IMAGE].iter().any(|part| name.contains(part)));
    (is_name && !is_sentence && !is_code && !parts.iter().any(is_number))
        .then(|| Topic { name: parts.join_compact(" "), source })
}
