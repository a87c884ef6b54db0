//! Reads one heading: is it a version with only decoration around it?

use super::dates::{self, Reading};
use super::decoration::{JOINERS, NEXT, NOT_IN_PRODUCTS, PENDING, is_decoration, is_known, status_of};
use super::versions::{FurtherVersion, Separator, expand_braces, find_version, is_mistyped, next_version};
use crate::model::{Status, Version};
use crate::parse::vocabulary::{Words, words};

/// No release's heading is longer, and a limit keeps the search for a version in it short.
pub const LONGEST_TITLE: usize = 240;

const LONGEST_DATE_LINE: usize = 80;

#[derive(Clone, Debug, Default)]
pub struct Title {
    /// More than one where a heading stands for several releases.
    pub versions: Vec<Version>,
    /// Releases of other packages that the heading names too.
    pub others: Vec<(String, Version)>,
    /// The `0.67.0` of `1.45.0/0.67.0`: versions of the same release's other modules.
    pub companions: Vec<Version>,
    /// The `A` of `A to B`.
    pub follows: Option<Version>,
    pub product: Option<String>,
    /// Whether words such as "Release notes for" stand before the version.
    pub has_leading_words: bool,
    /// Whether the product is written as a package, `name@1.2.3`.
    pub is_package: bool,
    /// Further words after the version, such as a code name.
    pub name: Option<String>,
    /// Whether punctuation sets those words off from the version.
    pub is_name_apart: bool,
    pub date: Option<Reading>,
    pub status: Option<Status>,
    /// What a word of the heading means instead, if the file has a newer release.
    pub status_if_older: Option<Status>,
    /// `1.14 series` or `1.14.x`.
    pub is_series: bool,
    /// For `1.2 Beta`, the version without the word, which may only tell how mature the product is.
    pub without_stage: Option<Version>,
}

impl Title {
    pub fn of_version(version: Version) -> Self {
        Self { versions: vec![version], ..Self::default() }
    }

    pub fn version(&self) -> &Version {
        &self.versions[0]
    }

    /// Whether the heading is only a version and decoration. A product's name may stand in one that has a date.
    pub fn is_bare(&self) -> bool {
        self.name.is_none() && (self.product.is_none() || self.date.is_some())
    }

    /// A heading that is only a day, as the title of a release that is named by it.
    pub fn read_day(text: &str) -> Option<Self> {
        match read_date_line(text)? {
            reading @ (Reading::Certain(date) | Reading::ShowsOrder(date, _)) if date.day.is_some() => {
                let counted = text.split([' ', '[', ']', '(', ')']).find_map(Version::parse_day);
                Some(Self { date: Some(reading), ..Self::of_version(counted.unwrap_or(Version::of_day(date))) })
            }
            _ => None,
        }
    }

    /// Each release that the heading stands for, with its product.
    pub fn releases(&self) -> impl Iterator<Item = (Option<&str>, &Version)> {
        let own = self.versions.iter().map(|version| (self.product.as_deref(), version));
        own.chain(self.others.iter().map(|(product, version)| (Some(product.as_str()), version)))
    }

    /// `fewest_numbers` is 2, or 1 in a file whose versions are plain counts.
    pub fn read(text: &str, fewest_numbers: usize) -> Option<Self> {
        if text.len() > LONGEST_TITLE {
            return None;
        }
        let text = &*expand_braces(text);
        let Some((start, first, length)) = find_version(text, fewest_numbers) else { return read_unreleased(text) };
        let before = &text[..start];
        let written = &text[start..start + length];
        let without_stage = written
            .split_once(' ')
            .filter(|_| written.ends_with(char::is_alphabetic))
            .and_then(|(number, _)| Version::parse(number));
        let mut title = Self { without_stage, ..Self::of_version(first) };
        let (mut after, new_name) = title.read_further_versions(before, &text[start + length..]);
        if let Some(rest) = [".x", ".X", ".*", " series", " Series"].iter().find_map(|mark| after.strip_prefix(mark)) {
            (title.is_series, after) = (true, rest);
        }
        title.read_before(before).filter(|()| !is_mistyped(after))?;
        title.product = new_name.map(str::to_owned).or(title.product);
        title.read_after(after);
        Some(title)
    }

    /// Reads the rest of a list or a range. Gives the text after it, and the product's name if a range changes that.
    fn read_further_versions<'t>(&mut self, before: &str, mut after: &'t str) -> (&'t str, Option<&'t str>) {
        let is_between = words(before).any(|word| word.eq_ignore_ascii_case("between"));
        let major = |version: &Version| version.series().map(|(major, _)| major);
        let mut new_name = None;
        // A range may start from a whole series: "from 4.1.* to 4.2.0".
        after = [".x", ".*"]
            .iter()
            .find_map(|mark| after.strip_prefix(mark))
            .filter(|rest| rest.starts_with(" to "))
            .unwrap_or(after);
        let fewest_numbers = if is_between { self.version().precision().min(2) } else { 2 };
        while let Some(FurtherVersion { separator, product, version, rest }) = next_version(after, fewest_numbers) {
            let other = product.filter(|product| !before.split([' ', '[', '(']).any(|word| word == *product));
            let is_companion = major(&version) != major(self.version()) || !self.companions.is_empty();
            match other {
                Some(_) if separator == Separator::Range => break,
                Some(other) if !is_between => self.others.push((other.to_owned(), version)),
                None if separator == Separator::Slash && is_companion => self.companions.push(version),
                _ => {
                    // A range shows that the `3.5a` of "3.5 to 3.5a" is no alpha.
                    let later = if version.has_open_suffix() { version.as_prerelease(false) } else { version.clone() };
                    let earlier =
                        self.versions.pop_if(|last| (separator == Separator::Range || is_between) && *last < later);
                    if earlier.is_some() {
                        (self.follows, self.versions, new_name) = (earlier, vec![], other);
                    }
                    self.versions.push(version);
                }
            }
            after = rest;
        }
        (after, new_name)
    }

    fn read_before(&mut self, before: &str) -> Option<()> {
        let before = self.take_date(before);
        self.is_package = before.ends_with('@');
        self.has_leading_words = before.contains(char::is_alphabetic);
        self.read_status(&before);
        let mut product: Vec<&str> = Vec::new();
        let mut follows_decoration = false;
        let parts = before.split(|c: char| c.is_whitespace() || "[](),:|\"".contains(c));
        for part in parts
            .map(|part| part.trim_end_matches(['@', '-', '/', '_', '.']))
            .filter(|part| words(part).next().is_some())
        {
            // "relay and librelay 1.2" is one release of both.
            let joins_two_names = part == "and" && product.len() == 1 && before.split_whitespace().count() == 3;
            // "Changes from 1.2" tells what a release follows. Only a range goes on to name the release.
            if (NOT_IN_PRODUCTS.has(part) && !JOINERS.has(part) && !joins_two_names)
                || (part.eq_ignore_ascii_case("from") && self.follows.is_none())
                || (JOINERS.has(part) && !follows_decoration)
            {
                return None;
            }
            follows_decoration = words(part).all(|word| JOINERS.has(word) || is_known(word))
                || (self.follows.is_some() && part.eq_ignore_ascii_case("changed"));
            product.extend((!follows_decoration).then_some(part));
        }
        // A name with an address is that of whoever made the release.
        if product
            .last()
            .is_some_and(|last| last.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.')))
        {
            return Some(());
        }
        // In "beta.2 to 1.8.0" and "Kubernetes 1.33 support" the version is not the heading's subject.
        self.product = (!product.is_empty()).then(|| product.join(" "));
        let is_proper_name = product.iter().all(|word| word.starts_with(char::is_uppercase));
        (product.len() <= if is_proper_name { 5 } else { 3 }).then_some(())
    }

    fn read_after(&mut self, after: &str) {
        let after = self.take_date(after);
        self.read_status(&after);
        let is_pending = PENDING.contains(&&*words(&after.to_lowercase()).collect::<Vec<_>>().join(" "));
        let is_rest = |part: &str| !part.starts_with('@') && !words(part).all(is_known);
        if !is_pending && after.split_whitespace().any(is_rest) {
            let name = after.replace("()", "").replace("[]", "");
            let is_joint = |c: char| c.is_whitespace() || "-–—―:/|,.".contains(c);
            let name = name.trim_start_matches(|c| is_joint(c) || c == ']');
            let name = name.trim_end_matches(|c| is_joint(c) || (c == ']' && !name.contains('[')));
            let inside = |(open, close)| name.strip_prefix(open)?.strip_suffix(close);
            self.name = Some([('(', ')'), ('[', ']')].into_iter().find_map(inside).unwrap_or(name).to_owned());
            self.is_name_apart = !after.trim_start().starts_with(char::is_alphanumeric);
        }
    }

    fn read_status(&mut self, text: &str) {
        let parts = text.split(" - ").flat_map(|part| part.split(|c| "()[]*,;:|/–—".contains(c)));
        if let Some(meaning) = parts.filter_map(status_of).last() {
            (self.status, self.status_if_older) = (Some(meaning.on_newest), Some(meaning.on_older));
        }
    }

    /// The text without its date.
    fn take_date(&mut self, text: &str) -> String {
        let Some((reading, range)) = dates::find(text).filter(|_| self.date.is_none()) else { return text.to_owned() };
        self.date = Some(reading);
        [&text[..range.start], &text[range.end..]].concat()
    }
}

fn read_unreleased(text: &str) -> Option<Title> {
    const WHOLE: &[&str] = &[
        "next",
        "next release",
        "next version",
        "version next",
        "upcoming",
        "upcoming release",
        "master",
        "main",
        "head",
        "trunk",
        "dev",
    ];
    static WORDS: Words = Words::new("unreleased unveröffentlicht 未发布 未發布 未リリース vnext");
    let lower = text.to_lowercase();
    let all: Vec<&str> = words(&lower).collect();
    let (first, rest) = all.split_first()?;
    let is_whole = |phrase: &&str| phrase.starts_with(first) && *phrase == all.join(" ");
    let says_so = WHOLE.iter().chain(PENDING).any(is_whole)
        // R packages write `widget (development version)`.
        || (text.ends_with(')') && PENDING.contains(&&*rest.join(" ")))
        || (all.iter().any(|word| WORDS.has(word)) && all.iter().all(|word| is_known(word) || NEXT.has(word)));
    says_so.then(|| Title { status: Some(Status::Unreleased), ..Title::of_version(Version::unreleased()) })
}

/// A line that holds a date and nothing else of note, such as "*Released on 5 May 2020*".
pub fn read_date_line(text: &str) -> Option<Reading> {
    let (reading, range) = dates::find(Some(text).filter(|text| text.len() <= LONGEST_DATE_LINE)?)?;
    let mut rest = words(&text[..range.start]).chain(words(&text[range.end..]));
    let is_date_of = |word: &str| word == "of" && (text.contains("Date of") || text.contains("date of"));
    rest.all(|word| is_decoration(word) || is_date_of(word) || word.bytes().all(|b| b.is_ascii_digit()))
        .then_some(reading)
}

/// The version in "Changes since v1.19.0".
pub fn declared_predecessor(text: &str) -> Option<Version> {
    let (start, version, _) = find_version(text.get(..LONGEST_TITLE).unwrap_or(text), 2)?;
    let word = words(&text[..start]).next_back()?.to_lowercase();
    matches!(&*word, "since" | "seit" | "depuis" | "desde").then_some(version)
}
