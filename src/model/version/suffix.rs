//! What follows a version's numbers, and whether that puts it before or after the plain version.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Maturity {
    Pre,
    Final,
    Post,
}

/// A word or a number in a suffix, in sorting order. Every suffix ends in `End`, which sorts above `Dev` and below all
/// else, so that `a1.dev2` < `a1` < `a1.1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Identifier {
    /// Debian's `1-2~bpo1` is before `1-2`.
    Tilde,
    Dev,
    End,
    Number(u64),
    Word(String),
    Plus,
}

const PRE_WORDS: &[&str] = &[
    "a", "alpha", "b", "beta", "c", "cr", "rc", "pre", "preview", "dev", "m", "next", "canary", "nightly", "snapshot",
];
const POST_WORDS: &[&str] = &["post", "p", "patch", "pl", "r", "rev", "sp", "hotfix"];
const FINAL_WORDS: &[&str] = &["final", "release", "ga", "stable", "lts"];
const FILE_ENDINGS: &[&str] = &["tar", "tgz", "gz", "zip", "jar", "gem", "exe", "md", "rst", "txt", "html"];

/// Whether a suffix is one letter, as in `3.5a`, perhaps with the revision of a package, as in `3.5a-2`.
pub fn is_letter(suffix: &str) -> bool {
    // After `z` comes `za`.
    let suffix = suffix.strip_prefix('z').filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(suffix);
    matches!(suffix.as_bytes(), [letter] | [letter, b'-', b'0'..=b'9', ..] if letter.is_ascii_alphabetic())
        && !suffix.starts_with(['x', 'X'])
}

/// Whether a suffix is a count, as in `2.0.0-1` and `2.0-1ubuntu3`.
pub fn is_revision(suffix: &str) -> bool {
    matches!(suffix.as_bytes(), [b'-', b'0'..=b'9', ..])
}

pub fn ends_in_revision(text: &str) -> bool {
    text.rfind('-').is_some_and(|at| is_revision(&text[at..]))
}

/// `None` if the suffix is not part of the version. `any_word` lets unknown words count too.
pub fn maturity_of(suffix: &str, numbers: &[u64], any_word: bool) -> Option<Maturity> {
    let written = suffix.trim_start_matches(['.', '-', '_']).split(|c: char| !c.is_ascii_alphabetic()).next()?;
    let word = &*written.to_ascii_lowercase();
    let is_year = matches!(numbers, [1970..2200]);
    // OpenSSL's 1.1.1a and the time zones' 2024a count patches, where 1.0a is more often an alpha.
    let is_patch_letter = is_letter(suffix)
        && (numbers.len() > 2 || (word == written && (is_year || (numbers.len() == 2 && !PRE_WORDS.contains(&word)))));
    let is_stamp = word == "v" && suffix.starts_with('.') && suffix.ends_with(|c: char| c.is_ascii_digit());
    if suffix.is_empty() || is_stamp || (FINAL_WORDS.contains(&word) && any_word) {
        Some(Maturity::Final)
    } else if POST_WORDS.contains(&word) || is_patch_letter {
        Some(Maturity::Post)
    } else if PRE_WORDS.contains(&word) || suffix.starts_with('~') {
        Some(Maturity::Pre)
    } else if !any_word {
        None
    } else if suffix.starts_with('-') {
        // Only semver, which has three numbers, takes `-1` for a prerelease.
        Some(if is_revision(suffix) && numbers.len() < 3 { Maturity::Post } else { Maturity::Pre })
    } else if is_counted(suffix, numbers) {
        Some(Maturity::Post)
    } else {
        // RubyGems takes any word for a prerelease. A capital, though, starts a sentence that lacks its space.
        let is_one_case = written == word || written == word.to_ascii_uppercase();
        let is_stage = word.len() > 1 && is_one_case && !word.starts_with("xx") && !FILE_ENDINGS.contains(&word);
        (suffix.starts_with('.') && numbers.len() > 2 && is_stage).then_some(Maturity::Pre)
    }
}

/// Whether a suffix counts on from the plain version, as those of `1.09_01`, `2.3.3op2` and `1.2.dfsg-1` do.
fn is_counted(suffix: &str, numbers: &[u64]) -> bool {
    let has_revision = suffix.find('-').is_some_and(|at| at > 2 && is_revision(&suffix[at..]));
    let is_attached = numbers.len() > 2 && suffix.starts_with(|c: char| c.is_ascii_lowercase() && c != 'x');
    let count = suffix.trim_start_matches(|c: char| c == '_' || (is_attached && c.is_ascii_lowercase()));
    has_revision || (numbers.len() > 1 && count.parse::<u16>().is_ok())
}

pub fn identifiers(suffix: &str, maturity: Maturity) -> Vec<Identifier> {
    if suffix == "+" {
        return vec![Identifier::Plus];
    }
    let lower = suffix.trim_start_matches('~').to_ascii_lowercase();
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic(), *byte == b'~');
    let is_prerelease = maturity == Maturity::Pre;
    let mut identifiers: Vec<Identifier> = (lower.as_bytes().chunk_by(|a, b| class(a) == class(b)))
        .filter(|run| run[0].is_ascii_alphanumeric() || run[0] == b'~')
        .map(|run| match &*String::from_utf8_lossy(run) {
            "dev" => Identifier::Dev,
            "a" if is_prerelease => Identifier::Word("alpha".into()),
            "b" if is_prerelease => Identifier::Word("beta".into()),
            "c" | "cr" if is_prerelease => Identifier::Word("rc".into()),
            tildes if tildes.starts_with('~') => Identifier::Tilde,
            other => other.parse().map_or_else(|_| Identifier::Word(other.into()), Identifier::Number),
        })
        .collect();
    // RubyGems writes `-beta1` as `.pre.beta1`, and `.Final` adds nothing to a version.
    let is_first_idle = match &identifiers[..] {
        [Identifier::Word(first), Identifier::Word(_), ..] if first == "pre" => true,
        [Identifier::Word(first), ..] => maturity == Maturity::Final && FINAL_WORDS.contains(&first.as_str()),
        _ => false,
    };
    identifiers.drain(..usize::from(is_first_idle));
    identifiers.push(Identifier::End);
    identifiers
}
