//! `import`: a forge's saved releases as markdown files.

use super::terminal::Terminal;
use crate::model::{Diagnostic, Result};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _terminal: &Terminal) -> Result<()> {
    Err(Diagnostic::new("this command is not written yet", "use another"))
}
