//! Lists whose first bullet is indented by one space, and whose later lines by two.
//!
//! ```text
//!  - Fix a leak
//!
//!   It was in the cache. (#12)
//!   - Add a spool (#13)
//! ```
//!
//! Under CommonMark the second paragraph falls out of the first item, so that item's bullet is moved to the margin.
//! A bullet at two spaces is then the next item and is moved too, unless there is a sign that it is part of the first.

/// How many lines below an item a credit is looked for.
const FARTHEST_CREDIT: usize = 60;

/// What the next bullet is if it stands at two spaces.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum NextBullet {
    /// As it is written: the list is not of this kind, or its credited item has details.
    #[default]
    AsWritten,
    /// One of the things that a line such as "- Removed flags:" announced.
    Announced,
    /// Part of an item whose credit is yet to come.
    Continuation,
    NextItem,
}

impl NextBullet {
    /// Takes the next line that is not blank, and tells whether it opens an item of such a list.
    pub fn opens_item<'a>(
        &mut self,
        indent: &str,
        is_bullet: bool,
        content: &str,
        following: impl Iterator<Item = &'a str>,
    ) -> bool {
        let opens_item = is_bullet && (indent == " " || (indent == "  " && *self == Self::NextItem));
        let is_credit_ahead = || {
            let inside = following.take(FARTHEST_CREDIT);
            inside.take_while(|line| line.starts_with("  ") || line.trim().is_empty()).any(ends_in_credit)
        };
        // Each of the things that were announced may have a credit of its own.
        let may_close = opens_item || *self == Self::Continuation || (*self == Self::Announced && !is_bullet);
        if indent.is_empty() {
            *self = Self::AsWritten;
        } else if may_close && ends_in_credit(content) {
            *self = if is_credit_ahead() { Self::NextItem } else { Self::AsWritten };
        } else if opens_item && content.trim_end().trim_end_matches(['*', '_']).ends_with([':', '：']) {
            *self = Self::Announced;
        } else if opens_item {
            *self = if is_credit_ahead() { Self::Continuation } else { Self::NextItem };
        }
        opens_item
    }
}

/// Whether the line cites a number and ends in a bracket. The real reading of attributions needs the list's shape first.
fn ends_in_credit(line: &str) -> bool {
    let is_number = |after: &str| after.starts_with(|c: char| c.is_ascii_digit());
    line.trim_end().trim_end_matches('.').ends_with([')', ']']) && line.split(['#', '!']).skip(1).any(is_number)
}
