//! What a merge left unresolved. Both sides are read, since either may hold a release.

use memchr::memmem;

use super::edits::Edits;
use super::fences::Fences;
use crate::model::{Diagnostic, Position};
use crate::parse::markdown::whole_lines;

const OPENING: &str = "<<<<<<<";

/// Blanks the markers. As markdown, `=======` would make a heading of the line above it and `>>>>>>>` a quote.
pub fn without_markers(text: &str, file: &str, warnings: &mut Vec<Diagnostic>) -> Option<String> {
    memmem::find(text.as_bytes(), OPENING.as_bytes())?;
    let mut edits = Edits::of(text);
    let (mut fences, mut is_in_conflict) = (Fences::default(), false);
    for (index, (start, line)) in whole_lines(text).enumerate() {
        let first_word = line.split([' ', '\n']).next().unwrap_or_default();
        match first_word {
            _ if fences.is_code(line) => continue,
            OPENING => {
                let hint = "resolve the conflict; until then both sides are published";
                let problem = Diagnostic::new("this merge conflict is not resolved", hint);
                warnings.push(problem.at(Position::line(file, index + 1)));
                is_in_conflict = true;
            }
            "|||||||" | "=======" | ">>>>>>>" if is_in_conflict => is_in_conflict = first_word != ">>>>>>>",
            _ => continue,
        }
        edits.replace(start..start + line.len(), &["\n"]);
    }
    edits.finish()
}
