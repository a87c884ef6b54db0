//! Adapters from each format to the markdown that the rest of the parser reads. Every line keeps its number, or
//! the adapter tells which line of the file each of its own came from.

mod alerts;
mod asciidoc;
mod detect;
mod escape;
mod extensions;
mod lines;
mod plain;
mod rdoc;
mod roles;
mod rst;
mod spans;
mod times;
mod writer;

use std::borrow::Cow;

use detect::Format;

use super::markdown::source_line;
use crate::model::{Diagnostic, Result, SourceFile};

/// How many times its own size a file may expand to, by what it defines once and uses often.
const MOST_EXPANSION: usize = 16;

fn expansion_budget(file: &SourceFile) -> usize {
    file.text.len().max(100_000) * MOST_EXPANSION
}

/// Lines of markdown, each with the number of the line that it came from, counted from 0.
type NumberedLines = Vec<(usize, String)>;

pub struct Adapted<'a> {
    pub text: Cow<'a, str>,
    /// For each line of `text`, the file's, counted from 1. Empty where they are the same.
    pub source_lines: Vec<u32>,
}

impl<'a> Adapted<'a> {
    fn line_by_line(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), source_lines: vec![] }
    }

    fn rearranged(lines: NumberedLines) -> Self {
        let text: String = lines.iter().flat_map(|(_, line)| [line, "\n"]).collect();
        Self { text: text.into(), source_lines: lines.iter().map(|(number, _)| *number as u32 + 1).collect() }
    }
}

pub fn to_markdown<'a>(file: &'a SourceFile, warnings: &mut Vec<Diagnostic>) -> Result<Adapted<'a>> {
    let Adapted { text, source_lines } = match rdoc::without_private_parts(file) {
        Some(text) => {
            let public = SourceFile { path: file.path.clone(), text, ..SourceFile::default() };
            let Adapted { text, source_lines } = adapt(&public, warnings)?;
            Adapted { text: text.into_owned().into(), source_lines }
        }
        None => adapt(file, warnings)?,
    };
    let earlier = warnings.len();
    let text = super::tidy::tidy(text, file, warnings);
    for position in warnings[earlier..].iter_mut().filter_map(|warning| warning.position.as_mut()) {
        position.line = source_line(&source_lines, position.line);
    }
    Ok(Adapted { text, source_lines })
}

fn adapt<'a>(file: &'a SourceFile, warnings: &mut Vec<Diagnostic>) -> Result<Adapted<'a>> {
    Ok(match detect::format_of(file) {
        Format::Markdown => Adapted::line_by_line(extensions::to_markdown(file, warnings)?),
        Format::Rst => rst::to_markdown(file, warnings)?,
        Format::Plain(releases) => Adapted::line_by_line(plain::to_markdown(file, &releases)?),
        Format::AsciiDoc => asciidoc::to_markdown(file, warnings)?,
    })
}
