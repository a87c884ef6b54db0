//! Versions in one total order: semver, PEP 440, calendar versions and their informal relatives.

mod suffix;

use std::cmp::Ordering;
use std::fmt;

use suffix::{Identifier, Maturity, ends_in_revision, identifiers, is_letter, is_revision, maturity_of};

use super::Date;

/// A version as written, less a leading `v`. `1.9` and `1.9.0` are equal.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Version {
    text: String,
    /// The `1` of `1:2.0` or `1!2.0`, with which a project starts its numbers anew. Negative before a new start
    /// that only the order of the releases shows.
    epoch: i8,
    /// Empty for "Unreleased", which has no number yet.
    numbers: Vec<u64>,
    maturity: Maturity,
    suffix: Vec<Identifier>,
    /// What follows `+`. Semver ignores it, but `+k3s1` and `+k3s2` are two releases.
    build: Vec<Identifier>,
}

const DEVELOPMENT_WORDS: &[&str] = &["snapshot", "wip", "devel", "development", "unreleased"];
const LONGEST_VERSION: usize = 80;

impl Version {
    /// The release that has no number yet. It sorts after all others.
    pub fn unreleased() -> Self {
        let (suffix, build) = (vec![Identifier::End], vec![Identifier::End]);
        Self { text: "unreleased".into(), epoch: 0, numbers: vec![], maturity: Maturity::Final, suffix, build }
    }

    /// A release that is named by its day, such as `2024-01-15`.
    pub fn of_day(date: Date) -> Self {
        let numbers = vec![date.year.into(), date.month.into(), date.day.unwrap_or(0).into()];
        Self { text: date.to_string(), numbers, ..Self::unreleased() }
    }

    /// For a release that is named by its day, in a changelog of numbered ones. Makes it sort right after `older`, or
    /// before them all for `None`. Several days after one release sort by date.
    pub fn sort_just_after(&mut self, older: Option<&Self>) {
        let mut placed = older.cloned().unwrap_or_else(|| Self { numbers: vec![0; 3], ..Self::unreleased() });
        placed.build.push(Identifier::Word(self.text.clone()));
        *self = Self { text: std::mem::take(&mut self.text), ..placed };
    }

    /// Reads text that is a version and nothing else.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("unreleased") {
            return Some(Self::unreleased());
        }
        let whole = || Self::scan(text, true).filter(|(_, length)| *length == text.len()).map(|(version, _)| version);
        Self::parse_day(text.trim_start_matches(['v', 'V'])).or_else(whole)
    }

    /// Reads `2024-01-15`, and `2024-01-15.1` for a further release of that day.
    pub fn parse_day(text: &str) -> Option<Self> {
        let whole = |text: &str| Date::parse_iso(text).filter(|date| date.day.is_some()).map(Self::of_day);
        whole(text).or_else(|| {
            let (day, count) = text.rsplit_once(['.', '-', '_'])?;
            let mut version = Self { text: text.into(), ..whole(day)? };
            version.numbers.push(count.parse().ok().filter(|_| count.len() < 4)?);
            Some(version)
        })
    }

    /// Reads the version that `text` starts with, and its length in bytes.
    /// With `any_suffix`, any word after a hyphen makes a prerelease. Without, only known ones such as `rc` do, so that
    /// the file name `1.11-NOTES` gives 1.11.
    pub fn scan(text: &str, any_suffix: bool) -> Option<(Self, usize)> {
        let start = usize::from(text.starts_with(['v', 'V']));
        let (epoch, rest) = match text.as_bytes()[start..] {
            [digit @ b'1'..=b'9', b':' | b'!', ..] if !is_minutes(&text[start + 2..]) => {
                ((digit - b'0') as i8, &text[start + 2..])
            }
            _ => (0, &text[start..]),
        };
        if !rest.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let body = rest.bytes().take(LONGEST_VERSION).take_while(|b| b.is_ascii_alphanumeric() || b".-+_~".contains(b));
        let body = rest[..body.count()].split("..").next()?.trim_end_matches(['.', '-', '+', '_', '~']);
        let core = leading_numbers(body);
        let numbers: Vec<u64> = core.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        // `2024-01-15` is a day, not a prerelease of version 2024.
        if Self::parse_day(body).is_some() {
            return None;
        }
        let ending = &body[core.len()..];
        let (suffix, build) = ending.split_once('+').unwrap_or((ending, ""));
        let (maturity, suffix, build, written) = match maturity_of(suffix, &numbers, any_suffix) {
            // Debian's repacked `16.1+dfsg1-2` comes after every revision of 16.1.
            _ if suffix.is_empty() && ends_in_revision(build) => (Maturity::Post, "+", build, body),
            // What is left of `.Final-2` or `.v20230217` only tells builds apart.
            Some(Maturity::Final) => (Maturity::Final, "", ending, body),
            Some(maturity) => (maturity, suffix, build, body),
            None if suffix.starts_with(|c: char| c.is_ascii_alphabetic()) => return None,
            None => (Maturity::Final, "", "", core),
        };
        let end = text.len() - rest.len() + written.len();
        let (suffix, build) = (identifiers(suffix, maturity), identifiers(build, Maturity::Final));
        Some((Self { text: text[start..end].into(), epoch, numbers, maturity, suffix, build }, end))
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// One spelling for all equal versions, less the epoch: `v1.0.0-RC.1` and `1.0rc1` are both `1-rc.1`.
    pub fn canonical(&self) -> String {
        let spell = |part: &Identifier| match part {
            Identifier::Dev => Some("dev".to_owned()),
            Identifier::Tilde | Identifier::Plus | Identifier::End => None,
            Identifier::Number(number) => Some(number.to_string()),
            Identifier::Word(word) => Some(word.clone()),
        };
        let mut text = self.core().iter().map(u64::to_string).collect::<Vec<_>>().join(".");
        for (sign, identifiers) in [("-", &self.suffix), ("+", &self.build)] {
            let words: Vec<String> = identifiers.iter().filter_map(spell).collect();
            if !words.is_empty() {
                text.extend([sign, &words.join(".")]);
            }
        }
        if self.numbers.is_empty() { self.text.clone() } else { text }
    }

    /// How many numbers were written: two for `1.9`.
    pub fn precision(&self) -> usize {
        self.numbers.len()
    }

    pub fn is_prerelease(&self) -> bool {
        // Perl's trial releases, such as 1.09_01, come after the plain version.
        self.maturity == Maturity::Pre
            || (self.maturity == Maturity::Post && self.precision() == 2 && self.text.contains('_'))
    }

    /// Whether this names work in progress, as `1.2.0-dev` and `1.2.0-SNAPSHOT` do. `1.2.0-dev.3` may be published.
    pub fn is_in_development(&self) -> bool {
        match &self.suffix[..] {
            [Identifier::Dev, Identifier::End] | [Identifier::Dev, Identifier::Number(0), Identifier::End] => true,
            [Identifier::Word(word), Identifier::End] => DEVELOPMENT_WORDS.contains(&word.as_str()),
            _ => false,
        }
    }

    /// Whether this is a final `x.y.0`.
    pub fn opens_series(&self) -> bool {
        self.maturity == Maturity::Final && self.precision() > 0 && self.core().len() <= 2
    }

    /// The numbers without trailing zeros, which a prerelease shares with its final release.
    pub fn core(&self) -> &[u64] {
        let zeros = self.numbers.iter().rev().take_while(|number| **number == 0).count();
        &self.numbers[..self.numbers.len() - zeros]
    }

    /// The first two numbers: (1, 2) for `1.2.3`.
    pub fn series(&self) -> Option<(u64, u64)> {
        Some((*self.numbers.first()?, self.numbers.get(1).copied().unwrap_or(0)))
    }

    /// `1.9` spelt as `1.9.0`. Longer versions stay as they are.
    pub fn in_full(self) -> Self {
        let is_short = self.precision() == 2 && self.opens_series();
        is_short.then(|| Self::parse(&format!("{self}.0"))).flatten().unwrap_or(self)
    }

    /// The version without its suffix.
    pub fn plain(&self) -> Self {
        let text = self.text[..self.text.len() - self.written_suffix().len()].to_owned();
        Self { text, epoch: self.epoch, numbers: self.numbers.clone(), ..Self::unreleased() }
    }

    /// Whether the version alone does not tell if it comes before or after the plain one. `3.5a` may be an alpha or a
    /// patch, and `2.0.0-1` a prerelease or a package's revision.
    pub fn has_open_suffix(&self) -> bool {
        let suffix = self.written_suffix();
        (is_letter(suffix) && suffix.starts_with(['a', 'b', 'c', 'm'])) || (is_revision(suffix) && self.has_revision())
    }

    /// Whether it ends in what may be a package's revision, as `2.0.0-1` and `2.0~rc1-1` do.
    pub fn has_revision(&self) -> bool {
        ends_in_revision(&self.text) && Self::parse_day(&self.text).is_none()
    }

    /// Decides an [open suffix](Self::has_open_suffix).
    pub fn as_prerelease(&self, is_prerelease: bool) -> Self {
        let maturity = if is_prerelease { Maturity::Pre } else { Maturity::Post };
        let suffix = identifiers(self.written_suffix().split('+').next().unwrap_or_default(), maturity);
        Self { maturity, suffix, ..self.clone() }
    }

    /// Two numbers read as one with a decimal point, as Perl does: 1.01 < 1.1 < 1.25 < 1.3.
    pub fn as_decimal(&self) -> Self {
        const PLACES: usize = 9;
        let digits = self.plain().text.split_once('.').map(|(_, fraction)| format!("{fraction:0<PLACES$}"));
        let fraction = digits.and_then(|digits| digits[..PLACES].parse().ok()).filter(|_| self.precision() == 2);
        fraction
            .map_or_else(|| self.clone(), |fraction| Self { numbers: vec![self.numbers[0], fraction], ..self.clone() })
    }

    /// For a version from before its project started anew with lower numbers.
    pub fn as_outgrown(&self) -> Self {
        Self { epoch: -1, ..self.clone() }
    }

    /// What its text means without its project's help, as in a tag or on the command line.
    pub fn as_written(&self) -> Self {
        Self::parse(&self.text).unwrap_or_else(|| self.clone())
    }

    fn written_suffix(&self) -> &str {
        let numbers = self.text.rsplit([':', '!']).next().unwrap_or_default();
        &numbers[leading_numbers(numbers).len()..]
    }

    fn key(&self) -> impl Ord + '_ {
        // `001` and `002` sort first, since a project that counts so only later moves to versions such as `0.9.0`.
        let is_padded_count = self.precision() == 1 && self.text.len() > 1 && self.text.starts_with('0');
        (self.numbers.is_empty(), self.epoch, !is_padded_count, self.core(), self.maturity, &self.suffix, &self.build)
    }
}

/// `1.2` of `1.2.rc1`.
fn leading_numbers(text: &str) -> &str {
    text[..text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len())].trim_end_matches('.')
}

/// Whether the text after a colon makes a time of day, as in `9:30`.
fn is_minutes(text: &str) -> bool {
    let (numbers, rest) = text.split_at(leading_numbers(text).len());
    numbers.len() <= 2 && !is_revision(rest) && !rest.starts_with(['~', '+'])
}

impl Ord for Version {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Version {}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl TryFrom<String> for Version {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("`{text}` is not a version such as 1.2.3"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(texts: &str) -> Vec<Version> {
        texts.split_whitespace().map(|text| Version::parse(text).unwrap()).collect()
    }

    #[test]
    fn versions_of_every_scheme_are_in_one_order() {
        let ascending = all(
            "002 011 0.9.9 0.9.10 1.0.dev3 1.0a1.dev2 1.0.0-alpha.1 1.0.0.pre.beta1 1.0b2 1.0.0rc5 1.0.0-rc.10 1.0.0 \
             1.0.0+k3s2 1.0.0+k3s10 1.0.0.post1 1.1.1 1.1.1a 1.1.1w 1.1.1za 1.10 2.0~rc1 2.0 2.0-1~bpo1 2.0-1 2.0d \
             2.0+dfsg1-2 2.0+dfsg1-10 3.0.0.edge \
             3.0.0 3.0.0-stable.1 3.0.0-stable.2 9.4.5 9.4.5.v20230217 9.4.5.v20230301 24.01.5 2024 2024a 2024d 2024.1 \
             2024-01-15 2024-01-15.1 1!0.1 2:0.1 unreleased",
        );
        ascending.windows(2).for_each(|pair| assert!(pair[0] < pair[1], "{} < {}", pair[0], pair[1]));
    }

    #[test]
    fn spellings_of_one_version_are_equal() {
        for spellings in ["1.9 v1.9.0 1.9.0.Final", "2.0.0-rc.1 2.0rc1 2.0~rc1 2.0.0.CR1", "2024-01-15 2024.1.15"] {
            assert!(all(spellings).windows(2).all(|pair| pair[0] == pair[1]), "{spellings}");
        }
    }

    #[test]
    fn other_text_is_no_version() {
        for text in [
            "",
            "v",
            "1.2 beta",
            "1.2px",
            "1.2.3.x",
            "1.2.3.zip",
            "1.2.3.Fix",
            "9:30",
            "1..2",
            "99999999999999999999.0",
        ] {
            assert_eq!(Version::parse(text), None, "{text}");
        }
    }

    #[test]
    fn only_an_uncounted_suffix_means_development() {
        assert!(all("1.2.0-dev 1.2.dev0 1.2-SNAPSHOT 1.2.0-wip").iter().all(Version::is_in_development));
        assert!(!all("1.2.0 1.2.0-dev.3 1.2.0-beta").iter().any(Version::is_in_development));
    }

    #[test]
    fn a_day_takes_its_place_among_numbers() {
        let mut versions = all("2019-05-01 1.0.0 2020-01-02 2020-11-01 1.0.1");
        let older = versions[1].clone();
        versions[0].sort_just_after(None);
        versions[2..4].iter_mut().for_each(|day| day.sort_just_after(Some(&older)));
        assert!(versions.is_sorted_by(|a, b| a < b));
    }
}
