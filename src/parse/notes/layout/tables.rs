//! Tables that list changes, a row for each: `| abc1234 | fix | Close the file (#51) |`.

use std::rc::Rc;

use super::raw::RawNote;
use crate::parse::markdown::{Node, NodeKind};
use crate::parse::notes::entry::{Entry, Input, ParsedBlock};
use crate::parse::notes::scope::Scope;
use crate::parse::rules::clues::{InheritedKind, Origin};
use crate::parse::vocabulary::Purpose;

/// A note for each row, if the block is a table and all its rows are changes.
pub fn notes<'a>(input: Input<'a>, table: &Node, scope: &Rc<Scope>) -> Option<Vec<RawNote<'a>>> {
    let is_read = table.kind == NodeKind::Table && scope.purpose == Purpose::Notes;
    let rows = is_read.then(|| input.markdown.rows(table)).filter(|rows| !rows.is_empty())?;
    rows.iter().map(|cells| note(input, cells, scope)).collect()
}

/// In a row that is a change, one cell has the text and the others only its kind or attribution,
/// so that nothing is lost with the table.
fn note<'a>(input: Input<'a>, cells: &[Node], scope: &Rc<Scope>) -> Option<RawNote<'a>> {
    let (mut kind, mut blocks) = (None, Vec::new());
    for cell in cells.iter().map(|cell| ParsedBlock::read(input, cell)) {
        match kind_in(input, &cell) {
            Some(named) => kind = kind.or(Some(named)),
            None => blocks.push(cell),
        }
    }
    blocks.sort_by_key(|cell| !has_own_text(cell));
    let entry = Entry::of(blocks);
    // A row with people but no number, such as a release team's, tells of no change.
    let has_number = entry.blocks.iter().filter_map(ParsedBlock::text).any(|(_, it)| it.has_number());
    let is_change = has_number && entry.blocks.iter().filter(|cell| has_own_text(cell)).count() == 1;
    // A row with a kind of its own is an ordinary commit, even where its table follows a section of breaking changes.
    let scope =
        if kind.is_some() { Rc::new(Scope { kind, action: None, ..Scope::clone(scope) }) } else { scope.clone() };
    is_change.then_some(RawNote { entry, scope })
}

fn kind_in(input: Input, cell: &ParsedBlock) -> Option<InheritedKind> {
    let (line, _) = cell.text()?;
    let meaning = input.vocabulary.meaning(&line.text);
    let kind = meaning.kind.filter(|_| meaning.is_category && !meaning.action)?;
    Some(InheritedKind { kind, is_vague: false, origin: Origin::Cell, words: line.text.as_str().into() })
}

fn has_own_text(cell: &ParsedBlock) -> bool {
    cell.text().is_some_and(|(_, attribution)| !attribution.own_text.is_empty())
}
