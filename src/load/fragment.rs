//! Parses one pending note by itself, so that nothing in it can change how another is read.

use std::sync::Arc;

use compact_str::format_compact;

use crate::model::{Author, Diagnostic, Document, Note, Position, Reference, ReferenceKind, Result, SourceFile};
use crate::parse::{Vocabulary, parse, to_markdown};
use crate::source::Fragment;

/// The lines that stand above a fragment's own: two headings, each with an empty line.
const HEADING_LINES: u32 = 4;
const BULLET: &str = "- ";

/// What a changeset's lines `pr: #7`, `commit: 1a2b3c4` and `author: @ann` say.
#[derive(Default)]
struct Credit {
    number: Option<u64>,
    commit: Option<String>,
    authors: Vec<Author>,
}

/// The fragment as a changelog of one unreleased release. `path` is that of the changelog, in the fragment's folder.
pub fn read(fragment: &Fragment, path: &str, package: Option<String>, vocabulary: &Vocabulary) -> Result<Document> {
    let place = |position: &mut Position, added_lines: u32, added_columns: u32| {
        position.file = fragment.path.as_str().into();
        position.line = position.line.saturating_sub(added_lines).max(1);
        position.column = position.column.saturating_sub(added_columns).max(1);
    };
    let in_own_text = |mut problem: Diagnostic| {
        problem.position.iter_mut().for_each(|position| place(position, 0, 0));
        problem
    };
    let from_changelog = |position: &mut Position| place(position, HEADING_LINES, BULLET.len() as u32);
    let in_changelog = |mut problem: Diagnostic| {
        problem.position.iter_mut().for_each(from_changelog);
        problem
    };

    let name = if fragment.is_rst { format!("{path}.rst") } else { path.to_owned() };
    let own = SourceFile { path: name.into(), text: fragment.text.clone(), ..SourceFile::default() };
    let mut warnings = Vec::new();
    let markdown = to_markdown(&own, &mut warnings).map_err(in_own_text)?.text;
    let mut credit = Credit { number: fragment.number, ..Credit::default() };
    let item = as_list_item(&markdown, |line| fragment.package.is_some() && credit.take(line));
    // As in towncrier, one with no text gives only its number.
    let item = item.or(fragment.number.map(|number| format!("{BULLET}#{number}")));
    let Some(item) = item else { return Ok(Document::default()) };

    let text = format!("## Unreleased\n\n### {}\n\n{item}", fragment.section.1.replace('\n', " "));
    let file = SourceFile { path: path.into(), package, is_changelog: true, text, ..SourceFile::default() };
    let mut document = parse(&file, vocabulary).map_err(in_changelog)?;
    document.warnings = document.warnings.into_iter().map(in_changelog).collect();
    document.warnings.extend(warnings.into_iter().map(in_own_text));
    document.links.iter_mut().for_each(|link| from_changelog(&mut link.position));
    for release in document.releases.iter_mut().map(Arc::make_mut) {
        from_changelog(&mut release.source);
        for note in &mut release.notes {
            from_changelog(&mut note.source);
            credit.add_to(note);
        }
    }
    Ok(document)
}

/// The text as one item, or as several if it is a list already. Every line keeps its number. `None` if it is empty.
fn as_list_item(markdown: &str, mut is_credit: impl FnMut(&str) -> bool) -> Option<String> {
    let (mut lines, mut has_begun, mut is_list, mut is_code) = (Vec::<String>::new(), false, false, false);
    for line in markdown.split('\n') {
        is_code ^= line.starts_with("```") || line.starts_with("~~~");
        if line.trim().is_empty() || (!is_code && is_credit(line)) {
            lines.push(String::new());
            continue;
        }
        let is_item = ["- ", "* ", "+ "].iter().any(|bullet| line.starts_with(bullet));
        let title = line.strip_prefix('#').and_then(|rest| rest.trim_start_matches('#').strip_prefix(' '));
        let opens_block = title.is_some() || is_code || lines.last().is_some_and(String::is_empty);
        is_list = if has_begun { is_list && (is_item || line.starts_with(' ') || !opens_block) } else { is_item };
        let margin = match (is_list, std::mem::replace(&mut has_begun, true)) {
            (true, _) => "",
            (false, true) => "  ",
            (false, false) => BULLET,
        };
        lines.push(match title.filter(|_| !is_code) {
            Some(title) => format!("{margin}**{}**", title.trim()),
            None => format!("{margin}{line}"),
        });
    }
    has_begun.then(|| lines.join("\n"))
}

impl Credit {
    /// Whether the line is one that Changesets' changelog for GitHub takes out of the text.
    fn take(&mut self, line: &str) -> bool {
        let Some((key, value)) = line.split_once(':') else { return false };
        let value = value.trim().trim_start_matches(['#', '@']);
        let is_all = |is_part: fn(char) -> bool| !value.is_empty() && value.chars().all(is_part);
        match key.to_lowercase().as_str() {
            "pr" | "pull" | "pull request" if let Ok(number) = value.parse() => self.number = Some(number),
            "commit" if value.len() >= 7 && is_all(|c| c.is_ascii_hexdigit()) => self.commit = Some(value.into()),
            "author" | "user" if is_all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_')) => {
                self.authors.push(Author { name: value.into(), is_handle: true });
            }
            _ => return false,
        }
        true
    }

    fn add_to(&self, note: &mut Note) {
        let reference = |kind, number, label| Reference { kind, repo: None, number, label, url: None };
        note.references.extend(self.commit.iter().map(|hash| reference(ReferenceKind::Commit, 0, hash[..7].into())));
        for author in &self.authors {
            if !note.authors.contains(author) {
                note.authors.push(author.clone());
            }
        }
        let Some(number) = self.number else { return };
        if !note.is_attributed {
            // The numbers in "see #4" are other changes, which it only mentions.
            let mentioned = note.facts.prs.extract_if(.., |pull| pull.number != number);
            note.references.extend(mentioned.map(|pull| Reference { kind: ReferenceKind::Issue, ..pull }));
            note.is_attributed = true;
        }
        if !note.prs.iter().any(|pull| pull.number == number) {
            note.prs.insert(0, reference(ReferenceKind::Pull, number, format_compact!("#{number}")));
        }
        note.id = format_compact!("pr-{number}");
    }
}
