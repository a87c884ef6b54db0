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
    let mut openings = Vec::new();
    let mut parts = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        if is_mark(line, "--") {
            openings.push(at);
        } else if is_mark(line, "++") {
            // In other plain text, `--` is a rule unless the next mark is a `++` with the same indent.
            let is_sure = |start: &&usize| is_rdoc || lines[**start].contains('#');
            let is_pair = |start: &&usize| lines[**start].find('-') == line.find('+');
            parts.extend(openings.iter().find(is_sure).or(openings.last().filter(is_pair)).map(|start| *start..at + 1));
            openings.clear();
        }
    }
    parts.extend(openings.first().filter(|_| is_rdoc).map(|start| *start..lines.len()));
    parts.into_iter().for_each(|part| lines[part].fill(""));
    Some(lines.join("\n"))
}
