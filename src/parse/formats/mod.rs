//! Adapters from each format to the markdown that the rest of the parser reads. Every line keeps its number.

use super::tidy::tidy;
use crate::model::{Diagnostic, Result, SourceFile};

pub fn to_markdown(file: &SourceFile, warnings: &mut Vec<Diagnostic>) -> Result<String> {
    Ok(tidy(&file.text, file, warnings))
}
