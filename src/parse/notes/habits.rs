//! What a whole file shows of its authors' habits, which settles notes that are unclear by themselves.

use memchr::memmem;
use pulldown_cmark::{Event, Tag};
use rustc_hash::FxHashSet;

use crate::parse::markdown::Markdown;
use crate::parse::vocabulary::people::{Shape, Signing, shape_of};

const LONGEST_NAME: usize = 48;
/// With fewer different names than this, closing brackets such as "(parser)" more likely name components than people.
const FEWEST_SIGNERS: usize = 10;

#[derive(Clone, Copy, Hash)]
pub struct Habits {
    /// Whether changes are sorted into major, minor and patch, so that a major one is breaking.
    pub counts_semver: bool,
    pub signing: Signing,
    /// Whether round brackets hold more than a stray few of the signatures, and whether square ones do.
    pub signs_in: [bool; 2],
}

impl Habits {
    pub fn of(markdown: &Markdown) -> Self {
        let counts_semver = memmem::find_iter(markdown.text.as_bytes(), " Changes")
            .any(|at| ["# Patch", "# Minor"].iter().any(|start| markdown.text[..at].ends_with(start)));
        let (mut items, mut full_names, mut nicknames) = (0, 0, 0);
        let (mut brackets, mut after_full_stop, mut by_bracket) = (0, 0, [0, 0]);
        let mut distinct = FxHashSet::default();
        for (event, _) in &markdown.events {
            match event {
                Event::Start(Tag::Item) => items += 1,
                Event::Text(text) if may_end_in_name(text) => {
                    let text = text.trim_end_matches([' ', '.']);
                    let bracket = text.strip_suffix([')', ']']).and_then(last_bracket);
                    brackets += usize::from(bracket.is_some_and(|inside| !inside.contains(['#', '@'])));
                    let Some((name, is_sure)) = signature(text) else { continue };
                    *(if is_sure { &mut full_names } else { &mut nicknames }) += 1;
                    distinct.insert(name);
                    let before = bracket.map_or("", |inside| text[..text.len() - inside.len() - 2].trim_end());
                    after_full_stop += usize::from(!is_sure && before.ends_with('.'));
                    by_bracket[usize::from(text.ends_with(']'))] += 1;
                }
                _ => {}
            }
        }
        // A third of the items with a full name, or half with a nickname.
        let signing = if distinct.len() >= FEWEST_SIGNERS && 3 * full_names + 2 * nicknames >= items {
            Signing::Usual
        } else if distinct.len() >= FEWEST_SIGNERS
            && 15 * (full_names + after_full_stop) >= items
            && 4 * (full_names + nicknames) >= 3 * brackets
        {
            Signing::Habitual
        } else if full_names > 0 && 15 * full_names >= items {
            Signing::Common
        } else {
            Signing::Rare
        };
        let all = full_names + nicknames;
        let is_usual = |count: usize| 2 * count >= all || (count > 2 && 50 * count >= all);
        Self { counts_semver, signing, signs_in: by_bracket.map(is_usual) }
    }
}

/// Whether the last word is capitalised or closes a bracket. This quick test spares most texts the slower one.
fn may_end_in_name(text: &str) -> bool {
    let text = text.as_bytes().trim_ascii_end();
    match text.strip_suffix(b".").unwrap_or(text) {
        [.., last, b')' | b']'] => !last.is_ascii_punctuation(),
        text => memchr::memrchr(b' ', text)
            .and_then(|space| text.get(space + 1))
            .is_some_and(|it| it.is_ascii_uppercase() || !it.is_ascii()),
    }
}

/// The name that the text ends in, and whether it is surely one: "(Ana Lee)", "by Ana Lee" and "(#12, ana)" are, and
/// "(ana)" is not.
fn signature(text: &str) -> Option<(&str, bool)> {
    let text = without_closing_number(text);
    let end = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_NAME))..];
    let is_full = |shape: Shape| matches!(shape, Shape::Personal | Shape::Capitalised);
    let Some(inside) = end.strip_suffix([')', ']']).and_then(last_bracket) else {
        let (_, name) = end.contains(" by ").then(|| end.rsplit_once(" by "))??;
        return is_full(shape_of(name)?).then_some((name, true));
    };
    if inside.starts_with("SIG ") {
        return None;
    }
    let name = inside.rsplit(',').next()?.trim_start();
    let shape = shape_of(name).filter(|shape| *shape != Shape::Loose)?;
    Some((name, is_full(shape) || inside.starts_with('#')))
}

/// "… (ana)" for "… (ana) (#12)".
fn without_closing_number(text: &str) -> &str {
    let before = text.strip_suffix(')').map(|rest| rest.trim_end_matches(|c: char| c.is_ascii_digit()));
    before.and_then(|rest| rest.strip_suffix(" (#")).filter(|rest| rest.ends_with(')')).unwrap_or(text)
}

fn last_bracket(text: &str) -> Option<&str> {
    memchr::memrchr2(b'(', b'[', text.as_bytes()).map(|open| &text[open + 1..])
}
