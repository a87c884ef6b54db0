//! Adapters from each format to the markdown that the rest of the parser reads. Every line keeps its number.

mod alerts;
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

use detect::Format;

use crate::model::{Diagnostic, Position, Result, SourceFile};

pub fn to_markdown(file: &SourceFile, warnings: &mut Vec<Diagnostic>) -> Result<String> {
    let with_text = |text| SourceFile { path: file.path.clone(), text, ..SourceFile::default() };
    let without_private_parts = rdoc::without_private_parts(file).map(with_text);
    let public = without_private_parts.as_ref().unwrap_or(file);
    let text = match detect::format_of(public) {
        Format::Markdown => extensions::to_markdown(public, warnings)?,
        Format::Rst => rst::to_markdown(public, warnings)?.into(),
        Format::Plain(releases) => plain::to_markdown(public, &releases)?.into(),
        Format::AsciiDoc => {
            let problem = Diagnostic::new(
                "this file is AsciiDoc, which changebook cannot read",
                "convert it to markdown, for example with `downdoc`",
            );
            return Err(problem.at(Position::line(&file.path, 1)));
        }
    };
    Ok(super::tidy::tidy(&text, file, warnings))
}
