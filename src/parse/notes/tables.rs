//! Tables that list changes, a row for each: `| abc1234 | fix | Close the file (#51) |`.

use super::Reader;
use super::entry::{Entry, Part};
use super::scope::Scope;
use crate::model::Kind;
use crate::parse::markdown::Node;
use crate::parse::vocabulary::Purpose;

impl Reader<'_> {
    /// The table's rows, if they are changes. In such a row one cell has the text, and the others only its
    /// kind or attribution, so that nothing is lost with the table.
    pub(super) fn rows_of_changes(&self, table: &Node, scope: &Scope) -> Option<Vec<Vec<Node>>> {
        let rows = (scope.purpose == Purpose::Notes).then(|| self.markdown.rows(table))?;
        let is_change = |cells: &Vec<Node>| {
            let (entry, _) = self.read_row(cells);
            entry.is_attributed() && entry.parts.iter().filter(|part| has_own_text(part)).count() == 1
        };
        (!rows.is_empty() && rows.iter().all(is_change)).then_some(rows)
    }

    pub(super) fn add_rows(&mut self, rows: &[Vec<Node>], scope: &Scope) {
        for cells in rows {
            let (entry, kind) = self.read_row(cells);
            // A row that has a kind of its own is an ordinary commit, whatever heading its table trails.
            let scope =
                if kind.is_some() { &Scope { kind, is_vague: false, action: false, ..scope.clone() } } else { scope };
            self.add_note(&entry, scope);
            self.extend_list();
        }
    }

    fn read_row<'n>(&self, cells: &'n [Node]) -> (Entry<'n>, Option<Kind>)
    where
        Self: 'n,
    {
        let mut kind = None;
        let mut parts: Vec<Part> = cells.iter().map(|cell| Part::read(self.markdown, cell)).collect();
        parts.retain(|part| {
            let named = part
                .text()
                .map(|(line, _)| self.vocabulary.meaning(&line.text))
                .filter(|meaning| meaning.is_category && !meaning.action);
            kind = kind.or(named.and_then(|meaning| meaning.kind));
            named.is_none_or(|meaning| meaning.kind.is_none())
        });
        parts.sort_by_key(|part| !has_own_text(part));
        (Entry::of(parts), kind)
    }
}

fn has_own_text(part: &Part) -> bool {
    part.text().is_some_and(|(_, attribution)| !attribution.own_text.is_empty())
}
