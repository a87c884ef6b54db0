//! What a heading or a label says about the notes under it.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::phrases::{EMOJI, PHRASES, Sense};
use super::{is_unspaced, words};
use crate::model::{Config, Kind, SectionMeaning};
use crate::parse::claims::is_denial;

/// In words.
const LONGEST_PHRASE: usize = 3;
/// In characters.
const LONGEST_UNSPACED_PHRASE: usize = 7;
/// In bytes. Anything longer is a paragraph that happens to be underlined.
const LONGEST_HEADING: usize = 300;

static SENSES: LazyLock<FxHashMap<&str, Sense>> = LazyLock::new(|| {
    // Reversed, so that a phrase listed twice keeps its first sense.
    PHRASES.iter().rev().flat_map(|(sense, phrases)| phrases.split(", ").map(|phrase| (phrase, *sense))).collect()
});
/// The words with which a phrase of several words opens.
static FIRST_WORDS: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| SENSES.keys().filter_map(|phrase| Some(phrase.split_once(' ')?.0)).collect());

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Meaning {
    pub kind: Option<Kind>,
    /// Whether `kind` is only a fallback, as in "Other changes", so that a note's own words override it.
    pub is_vague: bool,
    pub action: bool,
    pub purpose: Purpose,
    /// Whether it only sorts notes ("Bug fixes"), where a title tells of one ("Removal of gossip DNS").
    pub is_category: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Notes,
    Overview,
    Notice,
    Downloads,
    NotNotes,
}

/// The built-in tables with a project's own section titles.
#[derive(Default)]
pub struct Vocabulary {
    own: FxHashMap<String, Vec<SectionMeaning>>,
}

impl Vocabulary {
    pub fn new(config: &Config) -> Self {
        let mut own: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (meaning, titles) in &config.sections {
            titles.iter().for_each(|title| own.entry(normal_form(title)).or_default().push(*meaning));
        }
        Self { own }
    }

    pub fn meaning(&self, title: &str) -> Meaning {
        if title.len() > LONGEST_HEADING {
            return Meaning::default();
        }
        let normal = normal_form(title);
        if let Some(meanings) = self.own.get(&normal) {
            return configured(meanings);
        }
        // What stands in brackets qualifies the rest: "Other (bug, cleanup or flake)" holds no fixes.
        let (head, aside) =
            title.split_once(['(', '（']).filter(|(head, _)| words(head).next().is_some()).unwrap_or((title, ""));
        let found = if head.len() == title.len() { senses(&normal) } else { senses(&normal_form(head)) };
        let has_action = |senses: &[Option<Sense>]| senses.contains(&Some(Sense::Action));
        let action = has_action(&found) || (!aside.is_empty() && has_action(&senses(&normal_form(aside))));
        let emoji = title.trim_start().chars().next().and_then(emoji_sense);
        let meaning = combine(&found);
        let by_emoji = emoji.and_then(|sense| combine(&[Some(sense)]).kind);
        let action =
            action || (meaning.is_category && meaning.kind.is_none() && found.contains(&Some(Sense::ActionAlone)));
        Meaning { action: action || emoji == Some(Sense::Action), kind: meaning.kind.or(by_emoji), ..meaning }
    }

    /// The meaning of an emoji that opens a note.
    pub fn emoji_meaning(text: &str) -> Option<Meaning> {
        let sense = emoji_sense(text.chars().next()?)?;
        Some(Meaning { action: sense == Sense::Action, ..combine(&[Some(sense)]) })
    }
}

/// Its words in lower case, with one space between them.
fn normal_form(title: &str) -> String {
    let mut normal = String::with_capacity(title.len() + 1);
    for word in words(title) {
        normal.push_str(word);
        normal.push(' ');
    }
    normal.pop();
    if !normal.is_ascii() {
        return normal.to_lowercase();
    }
    normal.make_ascii_lowercase();
    normal
}

fn configured(meanings: &[SectionMeaning]) -> Meaning {
    let mut result = Meaning { is_category: true, ..Meaning::default() };
    for meaning in meanings {
        match meaning {
            SectionMeaning::Kind(kind) => result.kind = Some(*kind),
            SectionMeaning::ActionRequired => result.action = true,
            SectionMeaning::Prose => result.purpose = Purpose::NotNotes,
        }
    }
    result
}

fn emoji_sense(first: char) -> Option<Sense> {
    (!first.is_ascii()).then_some(())?;
    EMOJI.iter().find(|(_, emoji)| emoji.contains(first)).map(|(sense, _)| *sense)
}

/// The sense of each phrase, longest first, with `None` for a word that no table has.
fn senses(normal: &str) -> SmallVec<[Option<Sense>; 8]> {
    let (mut found, mut start) = (SmallVec::new(), 0);
    while start < normal.len() {
        let rest = &normal[start..];
        let ends = phrase_ends(rest);
        let known = ends.iter().rev().find_map(|end| Some((*end, *SENSES.get(&rest[..*end])?)));
        found.push(match known {
            Some((_, Sense::Action)) if is_denial(&normal[..start]) => Some(Sense::Filler),
            Some((_, sense)) => Some(sense),
            None => is_part_of_version(normal, start..start + ends[0]).then_some(Sense::Filler),
        });
        start += known.map_or(ends[0], |(end, _)| end);
        start += usize::from(normal[start..].starts_with(' '));
    }
    found
}

/// Where a phrase that opens `text` could end: after each word, or after each character of an unspaced script.
fn phrase_ends(text: &str) -> SmallVec<[usize; LONGEST_UNSPACED_PHRASE]> {
    if text.starts_with(is_unspaced) {
        return text.char_indices().map(|(at, c)| at + c.len_utf8()).take(LONGEST_UNSPACED_PHRASE).collect();
    }
    let mut ends = SmallVec::new();
    let opens_unspaced = |at: usize| text.get(at..).is_some_and(|rest| rest.starts_with(is_unspaced));
    for (at, _) in
        text.bytes().enumerate().filter(|(at, byte)| *byte == b' ' || (!byte.is_ascii() && opens_unspaced(*at)))
    {
        ends.push(at);
        if ends.len() == LONGEST_PHRASE || !FIRST_WORDS.contains(&text[..ends[0]]) {
            return ends;
        }
    }
    ends.push(text.len());
    ends
}

/// True of each word in "v1 2 beta", which is the normal form of "v1.2-beta".
fn is_part_of_version(normal: &str, word: Range<usize>) -> bool {
    let (before, word) = (&normal[..word.start], &normal[word]);
    let is_suffix = matches!(word, "alpha" | "beta" | "rc" | "x") && before.ends_with(' ');
    word.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit())
        || (is_suffix && normal.contains(|c: char| c.is_ascii_digit()))
}

/// The meaning of a whole heading, from the senses of its phrases.
fn combine(found: &[Option<Sense>]) -> Meaning {
    let has = |sense| found.contains(&Some(sense));
    let is_category = found.iter().all(Option::is_some);
    let is_edge = |index: usize| index == 0 || index + 1 == found.len();
    // Inside a title most kind words are just words: "Pod Security graduates", "The volume feature is stable".
    let kind = found.iter().enumerate().find_map(|(index, sense)| match (*sense)? {
        Sense::Kind(kind @ (Kind::Removal | Kind::Deprecation | Kind::KnownIssue)) => Some(kind),
        Sense::Kind(Kind::Security) if !is_category => (index == 0).then_some(Kind::Security),
        Sense::Kind(kind) => (is_category || is_edge(index)).then_some(kind),
        _ => None,
    });
    let hints = found.iter().filter_map(|sense| match (*sense)? {
        Sense::Hint(kind) => is_category.then_some(kind),
        _ => None,
    });
    let hint = hints.min();
    let is_short = found.len() <= 3;
    let purpose = match () {
        () if has(Sense::Downloads) && (is_category || found.len() <= 2) => Purpose::Downloads,
        () if has(Sense::NotNotes) && kind.is_none() && !has(Sense::Changes) && (is_category || is_short) => {
            Purpose::NotNotes
        }
        () if has(Sense::Overview) && is_category => Purpose::Overview,
        () if has(Sense::Notice) && is_category && kind.is_none() => Purpose::Notice,
        () => Purpose::Notes,
    };
    Meaning {
        kind: kind.or(hint),
        is_vague: kind.is_none() && has(Sense::Changes),
        action: false,
        purpose,
        is_category,
    }
}
