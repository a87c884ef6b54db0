//! Changes that have a line each and no bullets, which markdown would run together into one paragraph.

use std::sync::LazyLock;

use regex::Regex;

use super::{is_blank, item_text};

const FEWEST_LINES: usize = 3;

/// Four words or more, and last `#12`, `(#12)`, or the address of a pull request or an issue.
static CHANGE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[^\s|><]\S*(?: +\S+){2} .*(?:#|/(?:pull|issues|merge_requests)/)[0-9]+[\])]*\.?\s*$")
        .expect("a valid pattern")
});

/// How many lines of the paragraph that opens `lines` are to get a bullet: all, or none.
pub fn count_changes<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> usize {
    let paragraph = lines.take_while(|line| !is_blank(line) && !line.starts_with('#'));
    let is_change = |line: &str| item_text(line).is_none() && CHANGE.is_match(line);
    if paragraph.clone().nth(FEWEST_LINES - 1).is_some() && paragraph.clone().all(is_change) {
        paragraph.count()
    } else {
        0
    }
}
