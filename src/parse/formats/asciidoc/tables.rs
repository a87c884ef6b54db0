//! Tables. One whose cells span rows or columns stays as it is written, in a code block.

use super::preprocess::Line;
use super::{Reader, inline};

/// Every row is written with all its cells, so this bounds what a short `cols` can ask for.
const MOST_COLUMNS: usize = 32;

impl Reader<'_> {
    /// `settings` is what the line in brackets above the table holds.
    pub(super) fn table(&mut self, settings: &str, lines: &[Line]) {
        let lines = &lines[lines.iter().take_while(|line| line.text.is_empty()).count()..];
        let Some(cells) = cells(lines).filter(|cells| !cells.is_empty()) else { return self.code("", lines) };
        let on_first_line = cells.iter().take_while(|(number, _)| *number == cells[0].0).count();
        let columns = declared_columns(settings).unwrap_or(on_first_line);
        if !(1..=MOST_COLUMNS).contains(&columns) {
            return self.code("", lines);
        }
        let is_set_off = on_first_line == columns && lines.get(1).is_some_and(|line| line.text.is_empty());
        let has_header = (settings.contains("header") || is_set_off) && !settings.contains("noheader");
        let mut rows: Vec<(usize, String)> = (cells.chunks(columns))
            .map(|row| {
                let texts = (0..columns).map(|at| row.get(at).map_or("", |(_, text)| text.trim()));
                (row[0].0, texts.map(|text| format!(" {} |", inline::convert(text).replace('|', "\\|"))).collect())
            })
            .collect();
        if !has_header {
            rows.insert(0, (cells[0].0, " |".repeat(columns)));
        }
        rows.insert(1, (cells[0].0, " --- |".repeat(columns)));
        rows.iter().for_each(|(number, row)| self.line(*number, &format!("|{row}")));
    }
}

/// Each cell with the number of its first line.
fn cells(lines: &[Line]) -> Option<Vec<(usize, String)>> {
    let mut cells: Vec<(usize, String)> = Vec::new();
    for line in lines.iter().filter(|line| !line.text.is_empty()) {
        let text = line.text.replace("\\|", "&#124;");
        let mut parts = text.split('|');
        let before = parts.next()?.trim();
        // What stands right before a line's first bar is the cell's style, as in `a|`, or its span, as in `2+|`.
        let is_style = before.len() < 8
            && text.contains('|')
            && text.trim_start()[before.len()..].starts_with('|')
            && before.chars().filter(|c| c.is_alphabetic()).count() < 2;
        if is_style && before.contains(['+', '*']) {
            return None;
        } else if !is_style {
            cells.last_mut()?.1.extend([" ", before]);
        }
        cells.extend(parts.map(|part| (line.number, part.to_owned())));
    }
    Some(cells)
}

/// Three for `cols=3`, `cols="1,2,2"` and `cols="1,2*"`.
fn declared_columns(settings: &str) -> Option<usize> {
    let (_, rest) = settings.split_once("cols=")?;
    let list =
        rest.strip_prefix(['"', '\'']).map_or(rest.split(',').next(), |quoted| quoted.split(['"', '\'']).next())?;
    let count = |column: &str| column.split_once('*').and_then(|(count, _)| count.trim().parse().ok()).unwrap_or(1);
    Some(list.parse().unwrap_or_else(|_| list.split([',', ';']).map(count).fold(0, usize::saturating_add)))
}
