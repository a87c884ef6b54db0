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

use std::borrow::Cow;

use detect::Format;

use crate::model::{Diagnostic, Position, Result, SourceFile};

pub fn to_markdown<'a>(file: &'a SourceFile, warnings: &mut Vec<Diagnostic>) -> Result<Cow<'a, str>> {
    let text = match rdoc::without_private_parts(file) {
        Some(text) => {
            let public = SourceFile { path: file.path.clone(), text, ..SourceFile::default() };
            adapt(&public, warnings)?.into_owned().into()
        }
        None => adapt(file, warnings)?,
    };
    Ok(super::tidy::tidy(text, file, warnings))
}

fn adapt<'a>(file: &'a SourceFile, warnings: &mut Vec<Diagnostic>) -> Result<Cow<'a, str>> {
    Ok(match detect::format_of(file) {
        Format::Markdown => extensions::to_markdown(file, warnings)?,
        Format::Rst => rst::to_markdown(file, warnings)?.into(),
        Format::Plain(releases) => plain::to_markdown(file, &releases)?.into(),
        Format::AsciiDoc => {
            let problem = Diagnostic::new(
                "this file is AsciiDoc, which changebook cannot read",
                "convert it to markdown, for example with `downdoc`",
            );
            return Err(problem.at(Position::line(&file.path, 1)));
        }
    })
}
