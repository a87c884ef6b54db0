//! Lists whose first bullet is indented by one space, and whose later lines by two.
//!
//! Under CommonMark, an item's later paragraphs then fall out of it, so its bullet goes to the margin. A bullet at two
//! spaces is the next item there, and goes to the margin too, unless the item before is plainly not finished.

/// How many lines below an item its attribution is looked for.
const FARTHEST_CREDIT: usize = 60;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shifted {
    #[default]
    Outside,
    /// In an item that bullets at two spaces belong to.
    Unfinished,
    Finished,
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
        let opens_item = is_bullet && (indent == " " || (indent == "  " && *self == Self::Finished));
        if opens_item {
            let mut inside =
                following.take(FARTHEST_CREDIT).take_while(|line| line.starts_with("  ") || line.trim().is_empty());
            let leads_in = content.trim_end().ends_with([':', '：']);
            let goes_on = !ends_in_credit(content) && (leads_in || inside.any(ends_in_credit));
            *self = if goes_on { Self::Unfinished } else { Self::Finished };
        } else if indent.is_empty() {
            *self = Self::Outside;
        } else if *self == Self::Unfinished && ends_in_credit(content) {
            *self = Self::Finished;
        }
        opens_item
    }
}

/// Whether the line ends in a bracket, and names both a number and a handle.
fn ends_in_credit(line: &str) -> bool {
    let is_number = |after: &str| after.starts_with(|c: char| c.is_ascii_digit());
    line.trim_end().ends_with([')', ']']) && line.contains('@') && line.split(['#', '!']).skip(1).any(is_number)
}
