//! `check`: likely mistakes in the changelogs.

use super::options::Sources;
use super::terminal::Terminal;
use super::{loading, summary};
use crate::load::{Loader, Options};
use crate::model::{Diagnostic, Result, counted};

pub fn run(sources: Sources, is_strict: bool, terminal: &Terminal) -> Result<()> {
    let site = loading::site(loading::until_exit(Loader::of_paths(sources.paths, Options::default())?))?;
    site.parts().try_for_each(|part| part.check_templates())?;
    let warnings = site.warnings();
    terminal.warnings(&warnings);
    if is_strict && !warnings.is_empty() {
        return Err(Diagnostic::new(counted(warnings.len(), "warning"), "mend them, or check without --strict"));
    }
    terminal.say(&format!("Checked {}: {}", summary::contents(site), counted(warnings.len(), "warning")));
    Ok(())
}
