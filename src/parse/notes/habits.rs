//! What a whole file shows of its authors' habits, which settles notes that are unclear by themselves.

use pulldown_cmark::{Event, Tag};

use crate::parse::markdown::Markdown;
use crate::parse::vocabulary::people::{Shape, Signing, is_capitalised, shape_of};

const LONGEST_NAME: usize = 48;
/// With fewer signatures than this, a file is too short to show that every bracket holds one.
const FEWEST_USUAL: usize = 10;

#[derive(Clone, Copy)]
pub struct Habits {
    /// Whether changes are sorted into major, minor and patch, so that a major one is breaking.
    pub counts_semver: bool,
    pub signing: Signing,
}

impl Habits {
    pub fn of(markdown: &Markdown) -> Self {
        let counts_semver = markdown.text.contains("# Patch Changes") || markdown.text.contains("# Minor Changes");
        let (mut items, mut signed) = (0, 0);
        for (event, _) in &markdown.events {
            match event {
                Event::Start(Tag::Item) => items += 1,
                Event::Text(text) => signed += usize::from(ends_in_signature(text)),
                _ => {}
            }
        }
        let signing = if signed >= FEWEST_USUAL && 3 * signed >= items {
            Signing::Usual
        } else if signed > 0 && 15 * signed >= items {
            Signing::Common
        } else {
            Signing::Rare
        };
        Self { counts_semver, signing }
    }
}

/// Whether the text ends in "(Ana Lee)", "by Ana Lee" or "(#12, ana)".
fn ends_in_signature(text: &str) -> bool {
    let text = text.trim_end_matches([' ', '.']);
    let end = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_NAME))..];
    let is_full_name =
        |name: &str| is_capitalised(name) && matches!(shape_of(name), Some(Shape::Personal | Shape::Capitalised));
    match end.strip_suffix([')', ']']).and_then(|open| open.rsplit_once(['(', '['])) {
        Some((_, inside)) => match inside.rsplit_once(", ") {
            Some((first, last)) => is_full_name(last) || (first.starts_with('#') && shape_of(last).is_some()),
            None => is_full_name(inside),
        },
        None => end.contains(" by ") && end.rsplit(" by ").next().is_some_and(is_full_name),
    }
}
