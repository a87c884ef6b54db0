//! What a merge left unresolved. Both sides are read, since either may hold a release.

use std::borrow::Cow;

use super::fences::Fences;
use crate::model::{Diagnostic, Position};

const OPENING: &str = "<<<<<<<";

/// Blanks the markers. As markdown, `=======` would make a heading of the line above it and `>>>>>>>` a quote.
pub fn without_markers<'a>(text: &'a str, file: &str, warnings: &mut Vec<Diagnostic>) -> Cow<'a, str> {
    if !text.contains(OPENING) {
        return text.into();
    }
    let mut kept = String::with_capacity(text.len());
    let (mut fences, mut is_in_conflict) = (Fences::default(), false);
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let first_word = line.split([' ', '\n']).next().unwrap_or_default();
        match first_word {
            _ if fences.is_code(line) => kept.push_str(line),
            OPENING => {
                let hint = "resolve the conflict; until then both sides are published";
                let problem = Diagnostic::new("this merge conflict is not resolved", hint);
                warnings.push(problem.at(Position::line(file, index + 1)));
                is_in_conflict = true;
                kept.push('\n');
            }
            "|||||||" | "=======" | ">>>>>>>" if is_in_conflict => {
                is_in_conflict = first_word != ">>>>>>>";
                kept.push('\n');
            }
            _ => kept.push_str(line),
        }
    }
    kept.into()
}
