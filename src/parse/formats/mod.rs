//! Adapters from each format to the markdown that the rest of the parser reads. Every line keeps its number.

mod alerts;
mod detect;
mod escape;
mod extensions;
mod lines;
mod plain;
mod roles;
mod rst;
mod spans;
mod writer;

use detect::Format;

use crate::model::{Diagnostic, Position, Result, SourceFile};

pub fn to_markdown(file: &SourceFile, warnings: &mut Vec<Diagnostic>) -> Result<String> {
    let text = match detect::format_of(file) {
        Format::Markdown => extensions::to_markdown(file, warnings)?,
        Format::Rst => rst::to_markdown(file)?.into(),
        Format::Plain(releases) => plain::to_markdown(file, &releases)?.into(),
        Format::AsciiDoc => {
            let problem = Diagnostic::new(
                "this file is AsciiDoc, which changebook does not read",
                "convert it to markdown, for example with `downdoc`, or list it under `exclude`",
            );
            warnings.push(problem.at(Position::line(&file.path, 1)));
            "".into()
        }
    };
    Ok(super::tidy::tidy(&text, file, warnings))
}
