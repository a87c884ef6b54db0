//! Finds the lines that open releases. Nothing marks them, but within one file they are written alike.

use rustc_hash::FxHashMap;

use super::marks::{is_text, without_marks};
use crate::parse::formats::lines::{self, Line};
use crate::parse::formats::times::without_time;
use crate::parse::releases::dates;
use crate::parse::releases::title::{LONGEST_TITLE, Title, read_date_line};
use crate::parse::vocabulary::{Words, words};

static NEWS: Words = Words::new("changes news release version");

pub struct ReleaseLine {
    pub number: usize,
    /// Without the marks around it.
    pub title: String,
    /// Further words of the line that are no part of the title.
    pub aside: String,
    /// The line of the version. It is below `number` where a line with the date comes first.
    pub last: usize,
}

struct Candidate<'a> {
    line: ReleaseLine,
    /// The indent, and the marks before the title.
    style: (usize, &'a str),
    /// The word that the title starts with, or none if that is the version.
    first_word: String,
    /// Whether it has a date, an underline or nothing but the version, unlike "Python 3.9 is fine".
    is_sure: bool,
    /// Whether it could as well be a list item, like "* Python 3.9". "* Version 3.9" is a heading of an outline.
    may_be_entry: bool,
}

pub fn release_lines(lines: &[Line]) -> Vec<ReleaseLine> {
    // Among dotted versions, "Changes in Relay 5" and "43.rc" are releases too, but a bare "12" is the end of a wrapped line.
    let number_with_word = |text: &str| {
        let is_worded =
            |title: &Title| title.product.is_none() || title.date.is_some() || words(text).any(|word| NEWS.has(word));
        read_single_number(text).filter(|title| is_worded(title) && text.contains(char::is_alphabetic))
    };
    let mut dotted = in_commonest_style(lines, |text| Title::read(text, 2).or_else(|| number_with_word(text)));
    // "Relay 7.0 release notes" at the very top is the file's title, unless each release is headed so.
    let is_title = |release: &ReleaseLine| {
        let title = release.title.to_lowercase();
        ["release notes", "changelog", "change log", "history"].iter().any(|name| title.contains(name))
    };
    if let [first, second, ..] = &dotted[..]
        && is_title(first)
        && !is_title(second)
        && !lines[..first.number].iter().any(is_text)
    {
        dotted.remove(0);
    }
    if dotted.len() > 2 {
        return dotted;
    }
    let single_numbers = in_commonest_style(lines, read_single_number);
    if single_numbers.len() > dotted.len().max(2) { single_numbers } else { dotted }
}

/// Reads a title such as "Version 5". The number must be the line's first, not a bare year, and have no words after it.
fn read_single_number(text: &str) -> Option<Title> {
    let first: u64 = text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()?;
    let is_count = |title: &Title| first < 1970 || title.version().as_str().contains(char::is_alphabetic);
    Title::read(text, 1).filter(|title| {
        title.name.is_none()
            && is_count(title)
            && title.follows.as_ref().unwrap_or(title.version()).core()[..] == [first]
    })
}

/// Of the lines that `read` takes for a title, those that are written as most of them are.
fn in_commonest_style(lines: &[Line], read: impl Fn(&str) -> Option<Title>) -> Vec<ReleaseLine> {
    let mut candidates: Vec<Candidate> = (0..lines.len()).filter_map(|at| candidate(lines, at, &read)).collect();
    // A doubtful line such as "Python 3.9" is kept only if many titles start with the same word.
    let mut first_words: FxHashMap<String, usize> = FxHashMap::default();
    for candidate in &candidates {
        *first_words.entry(candidate.first_word.clone()).or_default() += 1;
    }
    let commonest = first_words.values().copied().max().unwrap_or(0);
    candidates.retain(|candidate| candidate.is_sure || 4 * first_words[&candidate.first_word] > commonest);

    let mut weights: FxHashMap<(usize, &str), usize> = FxHashMap::default();
    for candidate in &candidates {
        *weights.entry(candidate.style).or_default() +=
            1 + usize::from(!candidate.may_be_entry) + 2 * usize::from(candidate.is_sure);
    }
    let Some((_, style)) = weights.into_iter().map(|(style, weight)| (weight, style)).max() else { return vec![] };
    // A file's style may change over the years, so a sure heading may have other marks or less indent.
    let fits = |candidate: &Candidate| {
        candidate.style == style || (candidate.is_sure && candidate.style.0 <= style.0 && !candidate.may_be_entry)
    };
    candidates.into_iter().filter(fits).map(|candidate| candidate.line).collect()
}

fn candidate<'a>(lines: &[Line<'a>], at: usize, read: impl Fn(&str) -> Option<Title>) -> Option<Candidate<'a>> {
    let line = lines[at];
    let is_underlined = lines::underline(&lines[at..]).is_some();
    let previous = at.checked_sub(1).map(|previous| lines[previous]);
    let has_gap_above = previous.is_none_or(|previous| previous.is_blank() || previous.rule().is_some());
    if line.is_blank() || line.text.len() > LONGEST_TITLE {
        return None;
    }
    if let Some(candidate) = below_date(lines, at, &read) {
        return Some(candidate);
    }
    if !has_gap_above && line.indent > 0 {
        return None;
    }
    let (marks, text) = without_marks(line.text);
    let mut text = without_time(text.trim_end_matches([':', '.']));
    let mut title = read(&text)?;
    let is_bare = title.name.is_none() && title.product.is_none();
    // A date on the next line shows that "Relay 1.2" is a title.
    if let Some(next) =
        lines.get(at + 1).filter(|next| !is_bare && title.date.is_none() && read_date_line(next.text).is_some())
    {
        text = format!("{text} ({})", next.text);
        title = read(&text)?;
    }
    let is_sure = is_bare || is_underlined || title.date.is_some() || marks.starts_with('=');
    let is_sentence = title.name.as_ref().is_some_and(|name| !title.is_name_apart && name.split(' ').count() > 3);
    let bullet = line.marker().filter(|_| marks.is_empty());
    let is_bulleted = matches!(marks, "*" | "-") || bullet.is_some();
    // At the margin, a heading may follow the entries above it with no blank line.
    let follows_entry = previous.is_some_and(|previous| previous.indent > 0 || previous.marker().is_some());
    let is_placed = has_gap_above
        || is_underlined
        || (!is_bulleted && (follows_entry || (is_sure && !line.text.ends_with('.'))) && title.name.is_none());
    if !is_placed || (is_sentence && !is_underlined && title.date.is_none()) || (is_bulleted && line.indent > 0) {
        return None;
    }
    let first_word = text.trim_start_matches(['v', 'V']).chars().take_while(|c| c.is_alphabetic()).collect::<String>();
    Some(Candidate {
        line: ReleaseLine { number: line.number, title: text, aside: String::new(), last: line.number },
        style: (line.indent, bullet.unwrap_or(marks)),
        may_be_entry: is_bulleted && (first_word.is_empty() || !is_bare),
        first_word: first_word.to_lowercase(),
        is_sure,
    })
}

/// "Release 1.2", indented below a line such as "2024-01-05  Ann Lee <ann@example.org>".
fn below_date<'a>(lines: &[Line<'a>], at: usize, read: impl Fn(&str) -> Option<Title>) -> Option<Candidate<'a>> {
    let line = Some(lines[at]).filter(|line| line.indent > 0 && line.marker().is_none())?;
    let above = lines[..at].iter().rev().take(2).find(|line| !line.is_blank()).filter(|line| line.indent == 0)?;
    let dated = without_time(above.text.split('<').next()?);
    let date = dates::find(&dated).filter(|_| read(&dated).is_none())?.1;
    let title = read(line.text).filter(|title| title.product.is_none() && title.date.is_none())?;
    let is_title = title.has_leading_words && title.name.is_none_or(|name| words(&name).count() <= 2);
    let title = format!("{} ({})", line.text, &dated[date]);
    is_title.then(|| Candidate {
        line: ReleaseLine { number: above.number, title, aside: dated.clone(), last: line.number },
        style: (0, ""),
        first_word: String::new(),
        is_sure: true,
        may_be_entry: false,
    })
}

/// `name (1.2-1) unstable; urgency=low`, with the date of the signature that ends its entries.
pub fn debian_releases(lines: &[Line]) -> Vec<ReleaseLine> {
    let mut releases: Vec<ReleaseLine> = Vec::new();
    let mut is_signed = true;
    for line in lines {
        if let Some((version, aside)) = debian_heading(line) {
            let status = if aside.starts_with("UNRELEASED") { " unreleased" } else { "" };
            let (number, title) = (line.number, [version, status].concat());
            releases.push(ReleaseLine { number, title, aside: aside.into(), last: number });
            is_signed = false;
        } else if let Some((date, release)) = signature_date(line).zip(releases.last_mut()).filter(|_| !is_signed) {
            release.title += &format!(" ({date})");
            is_signed = true;
        }
    }
    releases
}

fn debian_heading<'a>(line: &Line<'a>) -> Option<(&'a str, &'a str)> {
    let (name, rest) = line.text.split_once(" (").filter(|_| line.indent == 0)?;
    let (version, aside) = rest.split_once(") ")?;
    (!name.contains(' ') && aside.contains("urgency=")).then_some((version, aside))
}

/// "5 Jan 2024" in ` -- Ann Lee <ann@example.org>  Fri, 5 Jan 2024 10:00:00 +0100`.
pub fn signature_date(line: &Line) -> Option<String> {
    let (_, moment) = line.text.strip_prefix("-- ")?.rsplit_once("> ")?;
    Some(moment.rsplit(',').next()?.split_whitespace().take(3).collect::<Vec<_>>().join(" "))
}
