//! Finds the versions in a heading, among its dates and other numbers.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::dates;
use super::decoration::{NOT_IN_PRODUCTS, is_decoration};
use crate::model::{Date, Version};
use crate::parse::references::is_boundary;
use crate::parse::vocabulary::{Words, words};

static VERSION_WORDS: Words = Words::new("v ver rel");
static SPACED_STAGE: LazyLock<Regex> = LazyLock::new(|| {
    let stages = "alpha|beta|rc|release candidate|milestone|preview|patchlevel|sp";
    Regex::new(&format!(r"(?i-u)^(?<joint> | \(| - |, )(?<stage>{stages})(?:[ .#]*(?<number>\d\d?))?\b"))
        .expect("a valid pattern")
});

/// The first version that starts a word: where, which, and how long.
pub fn find_version(text: &str, fewest_numbers: usize) -> Option<(usize, Version, usize)> {
    let starts = (0..text.len())
        .filter(|at| matches!(text.as_bytes()[*at..], [b'0'..=b'9', ..] | [b'v' | b'V', b'0'..=b'9', ..]));
    let starts = starts.filter(|start| {
        let before = &text[..*start];
        // The `15.1` of `2024-01-15.1` is the end of a day.
        if before
            .strip_suffix('-')
            .and_then(|month| month.get(month.len().checked_sub(7)?..))
            .and_then(Date::parse_iso)
            .is_some()
        {
            return false;
        }
        // A dot before it is part of another number, except in `v.1.2` and `Ver.1.2`.
        match before.strip_suffix('.') {
            Some(word) => words(word).next_back().is_some_and(|last| word.ends_with(last) && VERSION_WORDS.has(last)),
            None => (is_boundary(before) || before.ends_with('_')) && !before.ends_with('#'),
        }
    });
    let is_in_date = |at: usize| dates::find(text).is_some_and(|(_, range)| range.contains(&at));
    let versions =
        starts.filter_map(|start| scan_version(&text[start..]).map(|(version, length)| (start, version, length)));
    let mut versions = versions.filter(|(start, version, length)| {
        // Debian's `0~20171227-3`, and its `29-1` before a date, have one number but are more than counts.
        let precedes_date = || *start == 0 && text[*length..].starts_with(" (") && dates::find(text).is_some();
        let is_packaged = version.has_revision() && (version.as_str().contains(['~', '+']) || precedes_date());
        (version.precision() >= fewest_numbers || is_packaged) && (version.precision() > 1 || !is_in_date(*start))
    });
    let first = versions.next()?;
    // 2020.01.05 is a calendar version, unless it is the day of another that follows it: "2020.01.05, Version 1.2".
    let is_dated = |(start, version, _): &(usize, Version, usize)| {
        let between = text.get(first.0 + first.2..*start);
        is_in_date(first.0)
            && dates::find(version.as_str()).is_none()
            && between.is_some_and(|between| words(between).all(is_decoration))
    };
    versions.next().filter(is_dated).or(Some(first))
}

/// Also takes a prerelease that is written with spaces, `2.0 RC 1`, but not a date that hangs on by a hyphen.
fn scan_version(text: &str) -> Option<(Version, usize)> {
    let (version, length) = Version::scan(text, true)?;
    if let Some((core, rest)) = text[..length].split_once('-')
        && Date::parse_iso(rest).is_some()
    {
        return Version::scan(core, true);
    }
    let spaced = || {
        let found = SPACED_STAGE.captures(&text[length..])?;
        let (stage, number) = (found["stage"].to_lowercase(), found.name("number").map(|number| number.as_str()));
        let end = length + found.get_match().end();
        // "2.0 beta features" tells of features, where "2.0 RC1 released today" names a prerelease.
        let is_whole = !text[end..].trim_start().starts_with(char::is_alphabetic)
            || (number.is_some() && words(&text[end..]).next().is_some_and(is_decoration));
        // With no number, "2.0 (beta)" and "2.0 preview" may only describe 2.0.
        let is_named =
            number.is_some() || (found["joint"].trim().is_empty() && matches!(&*stage, "alpha" | "beta" | "rc"));
        let stage = match &*stage {
            "release candidate" => "rc",
            "milestone" => "m",
            "patchlevel" => "p",
            other => other,
        };
        let number = number.map(|number| format!(".{number}")).unwrap_or_default();
        Some((Version::parse(&format!("{version}-{stage}{number}")).filter(|_| is_whole && is_named)?, end))
    };
    spaced().or(Some((version, length)))
}

/// Spells out `6.5.{10,11}` as `6.5.10, 6.5.11`.
pub fn expand_braces(text: &str) -> Cow<'_, str> {
    let expanded = || {
        let brace = memchr::memchr_iter(b'{', text.as_bytes()).find(|at| text[..*at].ends_with('.'))?;
        let (before, rest) = (&text[..brace - 1], &text[brace + 1..]);
        let (endings, after) = rest.split_once('}')?;
        let (lead, stem) = before.split_at(before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').len());
        let spell = |ending: &str| Some(format!("{stem}.{}", ending.trim().parse::<u32>().ok()?));
        let versions: Vec<String> = endings.split(',').map(spell).collect::<Option<_>>()?;
        Some([lead, &versions.join(", "), after].concat())
    };
    expanded().map_or(text.into(), Cow::from)
}

/// What stands between two versions of a heading.
#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    Range,
    List,
    Slash,
}

/// A further version in a heading.
pub struct FurtherVersion<'a> {
    pub separator: Separator,
    pub product: Option<&'a str>,
    pub version: Version,
    pub rest: &'a str,
}

pub fn next_version(after: &str, fewest_numbers: usize) -> Option<FurtherVersion<'_>> {
    const RANGES: [&str; 7] = ["to ", "->", "→", "...", "..", "-", "–"];
    const LISTS: [&str; 6] = [", and ", ",", "and ", "&", "/", "+"];
    let after = after.trim_start_matches([' ', ']']);
    let opens_with =
        |separator: &&&str| after.get(..separator.len()).is_some_and(|start| start.eq_ignore_ascii_case(separator));
    let separator = RANGES.iter().chain(&LISTS).find(opens_with)?;
    let rest = after[separator.len()..].trim_start_matches([' ', '[']);
    let is_product = |word: &str| {
        word.starts_with(char::is_alphabetic) && Version::scan(word, true).is_none() && !NOT_IN_PRODUCTS.has(word)
    };
    let (product, rest) = rest
        .split_once(' ')
        .filter(|(word, _)| is_product(word))
        .map_or((None, rest), |(word, rest)| (Some(word), rest));
    let (version, length) = Version::scan(rest, true).filter(|(version, _)| version.precision() >= fewest_numbers)?;
    let is_date = dates::find(rest).is_some_and(|(_, range)| range.start == 0);
    (!is_date).then(|| FurtherVersion {
        separator: match *separator {
            "/" => Separator::Slash,
            _ if RANGES.contains(separator) => Separator::Range,
            _ => Separator::List,
        },
        product: product.filter(|word| !is_decoration(word)),
        version,
        rest: &rest[length..],
    })
}

/// Whether the text after a version shows a slip of the finger: `1.2,0` and `1.2.O` are not 1.2.
pub fn is_mistyped(after: &str) -> bool {
    after.strip_prefix(['.', ',']).is_some_and(|rest| rest.trim_start_matches('.').starts_with(char::is_alphanumeric))
}
