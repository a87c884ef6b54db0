//! Lists whose first bullet is indented by one space, and whose later lines by two.
//!
//! Under CommonMark, an item's later paragraphs then fall out of it, so its bullet goes to the margin. A bullet at two
//! spaces is the next item there, and goes to the margin too, unless there is a sign that it belongs to the one before.

/// How many lines below an item a credit is looked for.
const FARTHEST_CREDIT: usize = 60;

/// What a bullet at two spaces would be.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shifted {
    /// As it is written: the list is not of this kind, or its credited item has details.
    #[default]
    AsWritten,
    /// One of the things that a colon announced.
    Announced,
    /// Part of an item whose credit is yet to come.
    Continuation,
    NextItem,
}

impl Shifted {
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
        *self = match () {
            () if indent.is_empty() => Self::AsWritten,
            () if may_close && ends_in_credit(content) => match is_credit_ahead() {
                true => Self::NextItem,
                false => Self::AsWritten,
            },
            () if !opens_item => *self,
            () if content.trim_end().trim_end_matches(['*', '_']).ends_with([':', '：']) => Self::Announced,
            () if is_credit_ahead() => Self::Continuation,
            () => Self::NextItem,
        };
        opens_item
    }
}

/// Whether the line cites a number and ends in a bracket. The real reading of attributions needs the list's shape first.
fn ends_in_credit(line: &str) -> bool {
    let is_number = |after: &str| after.starts_with(|c: char| c.is_ascii_digit());
    line.trim_end().trim_end_matches('.').ends_with([')', ']']) && line.split(['#', '!']).skip(1).any(is_number)
}
