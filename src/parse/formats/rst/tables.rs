//! Grid tables and simple tables. One whose cells span columns stays as it is drawn, in a code block.

use super::Reader;
use crate::parse::formats::lines::{Line, until_blank};

/// Every row is written with all its cells, so without a limit a wide border over many short rows would take
/// quadratic space.
const MOST_COLUMNS: usize = 32;

#[derive(Default)]
struct Table {
    rows: Vec<Vec<String>>,
    has_header: bool,
}

pub fn is_border(line: &Line) -> bool {
    let is_made_of = |marks: &str| line.text.chars().all(|c| marks.contains(c));
    let is_grid = (line.text.starts_with("+-") || line.text.starts_with("+=")) && is_made_of("+-=");
    is_grid || (line.text.starts_with("==") && line.text.contains(" =") && is_made_of("= "))
}

impl Reader<'_> {
    pub(super) fn table(&mut self, lines: &[Line]) -> usize {
        let is_grid = lines[0].text.starts_with('+');
        let lines = &lines[..if is_grid { until_blank(lines) } else { simple_length(lines) }];
        let Some(Table { mut rows, has_header }) = Table::read(lines, is_grid) else {
            self.writer.code("", lines);
            return lines.len();
        };
        let columns = rows[0].len();
        if !has_header {
            rows.insert(0, vec![String::new(); columns]);
        }
        rows.insert(1, vec!["---".to_owned(); columns]);
        // Markdown has no line between rows, so they move up within the table.
        for (number, row) in (lines[0].number + usize::from(has_header)..).zip(rows) {
            let cells: Vec<String> = row.iter().map(|cell| self.inline.convert(cell).replace('|', "\\|")).collect();
            self.writer.line(number, &format!("| {} |", cells.join(" | ")));
        }
        lines.len()
    }
}

/// How many lines a simple table has. It may have blank lines inside, and ends at a border with a blank line below.
fn simple_length(lines: &[Line]) -> usize {
    let has_columns =
        |at: &usize| !lines[*at].is_blank() || lines.get(at + 1).is_some_and(|next| next.text.contains("  "));
    let is_last = |at: &usize| is_border(&lines[*at]) && lines.get(at + 1).is_none_or(Line::is_blank);
    (1..lines.len()).find(|at| is_last(at) || !has_columns(at)).map_or(lines.len(), |at| at + usize::from(is_last(&at)))
}

impl Table {
    fn read(lines: &[Line], is_grid: bool) -> Option<Self> {
        let [top, inside @ .., bottom] = lines else { return None };
        let starts_column = |at: &usize| match is_grid {
            true => top.text[*at..].starts_with('+') && at + 1 < top.text.len(),
            false => top.text[*at..].starts_with('=') && !top.text[..*at].ends_with('='),
        };
        let starts: Vec<usize> = (0..top.text.len()).filter(starts_column).collect();
        if !is_border(bottom) || starts.len() > MOST_COLUMNS {
            return None;
        }
        let mut table = Self::default();
        let mut follows_border = true;
        for line in inside.iter().filter(|line| !line.is_blank()) {
            if is_border(line) {
                table.has_header |= line.text.contains('=') && table.rows.len() == 1;
                follows_border = true;
                continue;
            }
            let cells = cells(&(" ".repeat(line.indent.checked_sub(top.indent)?) + line.text), &starts, is_grid)?;
            match table.rows.last_mut().filter(|_| !follows_border && (is_grid || cells[0].is_empty())) {
                Some(row) => row.iter_mut().zip(cells).for_each(|(cell, more)| cell.extend([" ", &more])),
                None => table.rows.push(cells),
            }
            follows_border = false;
        }
        Some(table).filter(|table| !table.rows.is_empty())
    }
}

/// `None` if text runs across the start of a column.
fn cells(line: &str, starts: &[usize], is_grid: bool) -> Option<Vec<String>> {
    let chars: Vec<char> = if is_grid { line.strip_suffix('|')? } else { line }.chars().collect();
    let ends = starts[1..].iter().copied().chain([chars.len()]);
    let cell = |(start, end): (&usize, usize)| {
        let text: String = chars.iter().take(end).skip(*start).collect();
        let is_apart = *start == 0 || chars.get(start - 1).is_none_or(|c| *c == ' ');
        let text = if is_grid { text.strip_prefix('|') } else { is_apart.then_some(text.as_str()) };
        Some(text?.trim().to_owned())
    };
    starts.iter().zip(ends).map(cell).collect()
}
