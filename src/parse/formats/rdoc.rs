//! Removes RDoc's private comments, which stand between the lines `#--` and `#++`, or `--` and `++`.

use super::detect::ending_of;
use crate::model::SourceFile;

/// The text with those lines blank, if it has any.
pub fn without_private_parts(file: &SourceFile) -> Option<String> {
    let ending = ending_of(file);
    let is_rdoc = ending == "rdoc";
    if matches!(&*ending, "md" | "markdown" | "mdx" | "rst") || !(is_rdoc || file.text.contains("++")) {
        return None;
    }
    let mut lines: Vec<&str> = file.text.split('\n').collect();
    let is_mark = |line: &str, mark: &str| line.trim().trim_start_matches('#') == mark;
    // In other plain text, `--` with no `++` after it is a rule.
    let end = if is_rdoc { lines.len() } else { 1 + lines.iter().rposition(|line| is_mark(line, "++"))? };
    let mut is_private = false;
    for line in lines.iter_mut().take(end) {
        is_private |= is_mark(line, "--");
        if is_private {
            is_private = !is_mark(line, "++");
            *line = "";
        }
    }
    Some(lines.join("\n"))
}
