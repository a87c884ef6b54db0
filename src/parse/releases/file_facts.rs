//! What a file says of its release by its name and its front matter.

use super::dates::{self, Reading};
use super::decoration::is_decoration;
use super::title::Title;
use super::versions::find_version;
use crate::model::{Date, Diagnostic, Position, Release, SourceFile, Version};
use crate::parse::vocabulary::{Words, words};

pub struct FileFacts {
    pub version: Option<Version>,
    /// Whether the version is from the front matter, rather than the name.
    pub is_stated: bool,
    pub date: Option<Reading>,
}

impl FileFacts {
    pub fn of(file: &SourceFile, has_list: bool, warnings: &mut Vec<Diagnostic>) -> Self {
        let (named_version, named_date) = of_file_name(&file.path);
        let stated = front_version(file, warnings);
        let stated_date = ["date", "publishdate", "pubdate"]
            .into_iter()
            .find_map(|key| file.front.get(key))
            .map(|text| dates::find(text).map_or(Reading::Impossible, |found| found.0));
        Self {
            is_stated: stated.is_some(),
            version: stated.or(named_version.filter(|version| is_about_release(file, version, has_list))),
            date: stated_date.or(named_date.map(Reading::Certain)),
        }
    }
}

/// The version that a file has by its name or its front matter.
pub fn version_of_file(file: &SourceFile) -> Option<Version> {
    FileFacts::of(file, true, &mut Vec::new()).version
}

/// The version in a file's name, as in `CHANGELOG-1.20.md` or `2020-08-05-relay-3-9-0-released.md`.
fn of_file_name(path: &str) -> (Option<Version>, Option<Date>) {
    let mut parts = path.rsplit('/');
    let name = parts.next().unwrap_or_default();
    let stem = name
        .rsplit_once('.')
        .filter(|(_, ending)| ending.bytes().all(|b| b.is_ascii_alphabetic()))
        .map_or(name, |(stem, _)| stem);
    let date = stem.get(..10).and_then(Date::parse_iso);
    let stem = &stem[if date.is_some() { 10 } else { 0 }..];
    // Static site generators turn a version's dots into hyphens or underscores.
    let bytes = stem.as_bytes();
    let is_digit = |at: Option<usize>| at.and_then(|at| bytes.get(at)).is_some_and(u8::is_ascii_digit);
    let dotted = stem
        .char_indices()
        .map(|(at, c)| if "-_".contains(c) && is_digit(at.checked_sub(1)) && is_digit(Some(at + 1)) { '.' } else { c });
    let in_name = |text: &str, fewest: usize| {
        let (start, ..) = find_version(text, fewest)?;
        Version::scan(&text[start..], false).map(|(version, _)| without_title(version))
    };
    let in_folder = || {
        parts
            .next()
            .filter(|_| matches!(&*stem.to_lowercase(), "index" | "readme" | "notes"))
            .and_then(|folder| in_name(folder, 2))
    };
    (in_name(stem, 2).or_else(|| in_name(&dotted.collect::<String>(), 3)).or_else(in_folder), date)
}

/// A file's name may go on after its version. `2.0-rc.1-notes` is about 2.0-rc.1, and `1.3.0.preview-pane` about 1.3.0.
fn without_title(version: Version) -> Version {
    static ORDINARY_WORDS: Words = Words::new("a preview next patch snapshot dev nightly post pre");
    static FURTHER_STAGES: Words = Words::new("alpha beta rc dev post");
    let plain = version.plain();
    let suffix = &version.as_str()[plain.as_str().len()..];
    let is_title = |rest: &str| {
        let word = rest[1..].split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        !word.is_empty() && !FURTHER_STAGES.has(word)
    };
    let mut cuts = suffix.match_indices(['-', '.', '_']).map(|(at, _)| suffix.split_at(at));
    let cut = cuts.find(|(stage, rest)| !stage.is_empty() && is_title(rest));
    let Some((stage, title)) = cut else { return version };
    let opens_title = ORDINARY_WORDS.has(&stage[1..]) && !words(title).all(is_decoration);
    Version::parse(&format!("{plain}{stage}")).filter(|_| !opens_title).unwrap_or(plain)
}

/// `upgrading-to-2.0.md` and `oauth-2.0.md` have a version in their name, but are guides.
fn is_about_release(file: &SourceFile, version: &Version, has_list: bool) -> bool {
    let (folder, name) = file.path.rsplit_once('/').unwrap_or(("", &file.path));
    let name = name.to_lowercase();
    let has_subject = Title::read(&name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).replace(['-', '_'], " "), 2)
        .is_some_and(|title| title.product.is_some());
    let is_manual =
        version.precision() < 3 && has_subject && !file.is_changelog && (!has_list || matches!(folder, "doc" | "docs"));
    !is_manual && !["upgrad", "migrat", "guide", "install", "roadmap"].iter().any(|word| name.contains(word))
}

/// The version that the front matter states, or that its title is.
fn front_version(file: &SourceFile, warnings: &mut Vec<Diagnostic>) -> Option<Version> {
    let Some(written) = file.front.get("version") else {
        let of_title = || {
            let title = Title::read(file.front.get("title")?, 3)?;
            (title.name.is_none() && title.status.is_none()).then(|| title.version().clone())
        };
        // Other tools use `release` for other things too, so what is no version is no fault.
        return of_title().or_else(|| file.front.get("release").and_then(Version::parse));
    };
    let version = Version::parse(written);
    if version.is_none() {
        warnings.push(front_matter_warning(file, "version", written, "write a version such as 1.2.3"));
    }
    version
}

fn front_matter_warning(file: &SourceFile, key: &str, value: &str, hint: &str) -> Diagnostic {
    Diagnostic::new(format!("the front matter's `{key}: {value}` was not understood"), hint)
        .at(Position::line(&file.path, 1))
}

/// Tells whether the front matter gives a status.
pub fn apply_front_matter(release: &mut Release, file: &SourceFile, warnings: &mut Vec<Diagnostic>) -> bool {
    if let Some(written) = file.front.get("previous") {
        match Version::parse(written) {
            Some(previous) => release.follows.push((0, previous)),
            None => warnings.push(front_matter_warning(file, "previous", written, "write a version such as 1.2.3")),
        }
    }
    let Some(written) = file.front.get("status") else { return false };
    let status = toml::Value::from(written.to_lowercase()).try_into();
    match status {
        Ok(status) => release.status = status,
        // Other tools have a `status` of their own, so only what is nearly one of ours is a fault.
        Err(_) if ["prerelease", "unreleased", "yanked"].iter().any(|ours| strsim::levenshtein(ours, written) == 1) => {
            warnings.push(front_matter_warning(
                file,
                "status",
                written,
                "write final, prerelease, unreleased or yanked",
            ));
        }
        Err(_) => {}
    }
    status.is_ok()
}
