//! Rewrites markdown as people type it into markdown as CommonMark reads it.

use crate::model::{Diagnostic, SourceFile};

pub fn tidy(text: &str, file: &SourceFile, warnings: &mut Vec<Diagnostic>) -> String {
    super::markdown::tidy(text, &file.path, warnings)
}
