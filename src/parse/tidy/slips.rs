//! Slips of typing that would hide a release, and whose meaning is plain.

use super::edits::Edits;
use super::fences::Fences;
use super::{item_text, split_indent};
use crate::parse::markdown::{ADDED_BREAK, whole_lines};
use crate::parse::releases::source_lines::{bare_title, heading_text, names_release, split_item};

#[cfg_attr(not(test), expect(dead_code, reason = "names and examples are for the tests and the manual"))]
struct Slip {
    name: &'static str,
    /// Text with the slip, and how it is read.
    examples: &'static [(&'static str, &'static str)],
    /// Text that looks alike and stays as it is.
    counter_examples: &'static [&'static str],
    /// The line as it was meant, if it has this slip.
    mend: fn(&str, &Surroundings) -> Option<String>,
}

struct Surroundings<'a> {
    above: &'a str,
    below: &'a str,
    items_are_releases: bool,
}

/// Each entry sees the line as those before it left it.
const SLIPS: &[Slip] = &[
    Slip {
        name: "invisible-character",
        examples: &[
            ("\u{FEFF}## 1.1.0", "## 1.1.0"),
            ("##\u{3000}1.\u{200B}1.0", "## 1.1.0"),
            ("\u{200E}- Fix a leak", "- Fix a leak"),
        ],
        counter_examples: &["- Keep\u{200B}this", "## Crew 👩\u{200D}🚀"],
        mend: remove_invisible,
    },
    Slip {
        name: "no-space-after-hash",
        examples: &[("#2.0.1", "# 2.0.1"), ("##[Unreleased]", "## [Unreleased]"), ("###Fixed", "### Fixed")],
        counter_examples: &["#12 is fixed", "#12", "#include <x.h>", "#1.5 times as fast", "#main"],
        mend: add_space_after_hash,
    },
    Slip {
        name: "wide-or-spaced-version",
        examples: &[("## １．２．０", "## 1.2.0"), ("## v1. 2. 0 (2025-02-01)", "## v1.2.0 (2025-02-01)")],
        counter_examples: &["## 1. 2.0 is out", "## 2025. 2. 1", "## １つ目", "- 1. 2. 0"],
        mend: narrow_version,
    },
    Slip {
        name: "heading-glued-to-text",
        examples: &[
            ("- Close it on exit## [1.1.0] - 2025-02-01", "- Close it on exit\n## [1.1.0] - 2025-02-01"),
            ("- Fix it (#4)### v1.1.0", "- Fix it (#4)\n### v1.1.0"),
            ("- Fix it. # 1.1.0 (2025-02-01)", "- Fix it. \n# 1.1.0 (2025-02-01)"),
        ],
        counter_examples: &["- Support C# 7.0", "- Read headings like ## 1.1.0", "- Read `## 1.1.0 - 2025-02-01`"],
        mend: split_glued_heading,
    },
    Slip {
        name: "no-blank-line-above",
        examples: &[
            ("</details>\n## 1.1.0", "</details>\n\n## 1.1.0"),
            ("- Fix it\n1.1.0\n=====", "- Fix it\n\n1.1.0\n====="),
        ],
        counter_examples: &["- Update the parser to\n1.1.0", "- Fix it\n## 1.1.0"],
        mend: add_blank_line_above,
    },
    Slip {
        name: "release-as-list-item",
        examples: &[
            ("- 0.3.0 - Add a rule\n  - 0.3.1: Mend it", "## 0.3.0\n- Add a rule\n## 0.3.1\n- Mend it"),
            ("* **0.3.0** - 2025-02-01 - Add a rule", "## **0.3.0** - 2025-02-01\n- Add a rule"),
            ("- 0.3.0\n  - Add a rule", "## 0.3.0\n  - Add a rule"),
        ],
        counter_examples: &["## 2.0.0\n- 0.3.0 - the parser's new version", "- 1.5 times as fast"],
        mend: lift_release_item,
    },
];

/// From the byte `release_items` on, list items are releases.
pub fn mend(text: &str, release_items: Option<usize>) -> Option<String> {
    let mut edits = Edits::of(text);
    let (mut fences, mut above) = (Fences::default(), "");
    let mut lines = whole_lines(text).peekable();
    while let Some((start, whole)) = lines.next() {
        let line = whole.trim_end_matches(['\r', '\n']);
        let items_are_releases = release_items.is_some_and(|first| start >= first);
        let around = Surroundings { above, below: lines.peek().map_or("", |(_, below)| below), items_are_releases };
        let mut meant: Option<String> = None;
        if !line.is_empty() && !fences.is_code(line) {
            for slip in SLIPS {
                if let Some(mended) = (slip.mend)(meant.as_deref().unwrap_or(line), &around) {
                    meant = Some(mended);
                }
            }
        }
        if let Some(meant) = meant {
            edits.replace(start..start + line.len(), &[&meant]);
        }
        above = line;
    }
    edits.finish()
}

/// Where the list starts in which at least half of the items at the margin start with a version. That is a whole file
/// with no release's heading, or the old part of one, below its last such heading.
pub fn start_of_release_items(text: &str) -> Option<usize> {
    /// Fewer may be a release's own list, such as of the versions that it supports.
    const FEWEST_OLD_RELEASES: usize = 5;
    let below = text.split_inclusive('\n').rev().take_while(|line| !names_release(line.trim_end()));
    let start = text.len() - below.map(str::len).sum::<usize>();
    let lines = || text[start..].lines().filter(|line| !line.trim().is_empty());
    let are_most = |margin: &str| {
        let items = || lines().filter_map(|line| item_text(line.strip_prefix(margin).unwrap_or(line)));
        2 * items().filter_map(split_item).count() >= items().count().max(1)
    };
    let heads_notes = |(line, next): &(&str, &str)| {
        next.starts_with([' ', '\t']) && matches!(item_text(line).and_then(split_item), Some((_, "")))
    };
    let is_possible = start == 0 || lines().zip(lines().skip(1)).filter(heads_notes).count() >= FEWEST_OLD_RELEASES;
    // One space is the margin in some files, and the indent of the notes in others.
    (is_possible && (are_most("") || are_most(" "))).then_some(start)
}

fn remove_invisible(line: &str, _: &Surroundings) -> Option<String> {
    let is_invisible = |c: char| matches!(c, '\x0C' | '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}');
    let is_wide_space = |c: char| c.is_whitespace() && !c.is_ascii();
    // Within a word or an emoji, these two have a meaning.
    let is_joiner = |c: char| matches!(c, '\u{200C}' | '\u{200D}');
    let visible = line.trim_start_matches(|c| is_invisible(c) || is_wide_space(c) || is_joiner(c));
    if !visible.starts_with('#') || line.is_ascii() {
        return (visible.len() < line.len()).then(|| visible.to_owned());
    }
    let heading = visible.replace(is_invisible, "");
    let title = heading.trim_start_matches('#');
    Some(match title.strip_prefix(is_wide_space) {
        Some(rest) => format!("{} {rest}", &heading[..heading.len() - title.len()]),
        None => heading,
    })
}

fn add_space_after_hash(line: &str, _: &Surroundings) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#');
    let hashes = &line[..line.len() - title.len()];
    let is_section = hashes.len() > 1 && title.starts_with(char::is_alphabetic);
    let is_release = || bare_title(title).is_some_and(|title| hashes.len() > 1 || title.version().precision() > 0);
    (!title.starts_with([' ', '\t']) && (is_section || is_release())).then(|| format!("{hashes} {title}"))
}

fn narrow_version(line: &str, _: &Surroundings) -> Option<String> {
    let number = heading_text(line)?.trim_start_matches(['[', 'v', 'V']);
    if !number.starts_with(char::is_numeric) {
        return None;
    }
    let narrow = |c: char| match c {
        '０'..='９' | '．' => char::from((u32::from(c) + u32::from('0') - u32::from('０')) as u8),
        _ => c,
    };
    let mut meant: String = number.chars().map(narrow).collect();
    // Numbers as long as a year are a date, as in `2025. 2. 1`.
    let is_short_number = |part: &str| part.len() < 4 && part.parse::<u16>().is_ok();
    if let [major, minor, rest] = meant.splitn(3, ". ").collect::<Vec<_>>()[..]
        && is_short_number(major)
        && is_short_number(minor)
        && is_short_number(rest.split(|c: char| !c.is_ascii_digit()).next()?)
    {
        meant = [major, minor, rest].join(".");
    }
    (meant != number && bare_title(&meant).is_some()).then(|| [&line[..line.len() - number.len()], &meant].concat())
}

fn split_glued_heading(line: &str, _: &Surroundings) -> Option<String> {
    let last_hash = memchr::memrchr_iter(b'#', line.as_bytes()).find(|at| line[at + 1..].starts_with(' '))?;
    let (text, heading) = line.split_at(line[..last_hash].trim_end_matches('#').len());
    if !item_text(text.trim_start()).unwrap_or(text).contains(char::is_alphanumeric) {
        return None;
    }
    let title = bare_title(heading_text(heading)?).filter(|title| title.version().precision() > 1)?;
    let is_quoted = text.matches('`').count() % 2 == 1 || text.ends_with(['"', '\'', '\\']);
    // Without a date, `C# 7.0` and `such as ## 1.0` are more likely part of the sentence.
    let is_plain =
        (title.date.is_some() && title.product.is_none()) || (heading.starts_with("##") && !text.ends_with(' '));
    (is_plain && !is_quoted).then(|| [text, ADDED_BREAK, heading].concat())
}

/// HTML runs on to the next blank line, and so does the text above an underlined heading.
fn add_blank_line_above(line: &str, around: &Surroundings) -> Option<String> {
    let follows_html = around.above.starts_with('<') || around.above.ends_with('>');
    let is_underlined = around.below.starts_with("===") || around.below.starts_with("---");
    let title = match heading_text(line) {
        Some(title) if follows_html => title,
        None if is_underlined && !around.above.trim().is_empty() => line,
        _ => return None,
    };
    let is_at_margin = split_indent(line).0.is_empty() && item_text(line).is_none();
    (is_at_margin && bare_title(title).is_some()).then(|| [ADDED_BREAK, line].concat())
}

fn lift_release_item(line: &str, around: &Surroundings) -> Option<String> {
    if !around.items_are_releases {
        return None;
    }
    let item = item_text(line.trim_start())?;
    Some(match split_item(item)? {
        (title, "") => format!("## {title}"),
        (title, note) => format!("## {title}{ADDED_BREAK}- {note}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        mend(text, start_of_release_items(text)).as_deref().unwrap_or(text).replace(ADDED_BREAK, "\n")
    }

    #[test]
    fn each_slip_mends_its_examples_and_nothing_in_code() {
        for slip in SLIPS {
            for (written, meant) in slip.examples {
                assert_eq!(read(written), *meant, "{}", slip.name);
                let fenced = format!("```\n{written}\n```");
                assert_eq!(read(&fenced), fenced, "{}", slip.name);
            }
            slip.counter_examples.iter().for_each(|text| assert_eq!(read(text), *text, "{}", slip.name));
        }
    }

    #[test]
    fn the_manual_lists_each_slip() {
        let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/releases.md")).unwrap();
        SLIPS.iter().for_each(|slip| assert!(manual.contains(&format!("`{}`", slip.name)), "{}", slip.name));
    }
}
