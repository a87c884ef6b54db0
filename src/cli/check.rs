//! `check`: likely mistakes in the changelogs.

use super::options::Source;
use super::terminal::Terminal;
use super::{loading, summary};
use crate::model::{Diagnostic, Result, counted};

pub fn run(source: Source, is_strict: bool, terminal: &Terminal) -> Result<()> {
    let site = loading::site(loading::loader(source)?)?;
    site.check_templates()?;
    let warnings = site.catalog.warnings();
    terminal.warnings(&warnings);
    if is_strict && !warnings.is_empty() {
        return Err(Diagnostic::new(counted(warnings.len(), "warning"), "mend them, or check without --strict"));
    }
    terminal.say(&format!("Checked {}: {}", summary::contents(&site.catalog), counted(warnings.len(), "warning")));
    Ok(())
}
