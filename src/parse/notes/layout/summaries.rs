//! A release may list a change twice: by its title under "Summary", and in full further down. Only the second is a note.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::raw::RawNote;
use crate::parse::notes::wording::wording;

/// The longest word for a kind before a number, as in "Enhancement #12: …".
const LONGEST_KIND: usize = 16;

/// The bytes of the items of a summary that say nothing that another note does not.
pub fn repeated_items<'n, 'a: 'n, Notes>(notes: impl Fn() -> Notes) -> Option<Arc<[Range<usize>]>>
where
    Notes: Iterator<Item = &'n RawNote<'a>>,
{
    let is_summary =
        |note: &&RawNote| note.scope.is_summary && note.entry.item.is_some() && note.entry.blocks.len() == 1;
    notes().find(is_summary)?;
    let in_full = notes().filter(|note| !note.scope.is_summary);
    let by_title: FxHashMap<u64, &RawNote> = in_full.filter_map(|note| Some((title(note)?, note))).collect();
    let is_repeated = |short: &&RawNote| {
        title(short).and_then(|title| by_title.get(&title)).is_some_and(|full| adds_nothing(short, full))
    };
    let spans: Arc<[Range<usize>]> = notes().filter(is_summary).filter(is_repeated).map(|it| it.entry.span()).collect();
    (!spans.is_empty()).then_some(spans)
}

/// The wording of the first paragraph, in which "Fix #12: …" and "Bugfix #12: …" are the same.
fn title(note: &RawNote) -> Option<u64> {
    let (line, attribution) = note.entry.first_text()?;
    let own = &line.text[attribution.own_text.clone()];
    let numbered = own.split_once(" #").filter(|(kind, _)| kind.len() <= LONGEST_KIND && !kind.contains(' '));
    Some(wording(numbered.map_or(own, |(_, rest)| rest)).0)
}

/// Whether `full` has the attribution and the warning of `short`, if that has any.
fn adds_nothing(short: &RawNote, full: &RawNote) -> bool {
    let attributions = short.entry.first_text().zip(full.entry.first_text());
    let has_attribution = attributions.is_some_and(|((short_line, short), (full_line, full))| {
        let (short_end, full_end) = (&short_line.text[short.own_text.end..], &full_line.text[full.own_text.end..]);
        short.prs.iter().all(|pr| full.prs.contains(pr)) && full_end.contains(short_end.trim_matches([' ', '.']))
    });
    has_attribution && (short.scope.action.is_none() || full.scope.action.is_some())
}
