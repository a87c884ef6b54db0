//! `notes`: one release as markdown.

use super::arguments::Source;
use super::terminal::Terminal;
use crate::model::{Diagnostic, Result};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub source: Source,
}

pub fn run(_arguments: Arguments, _terminal: &Terminal) -> Result<()> {
    Err(Diagnostic::new("this command is not written yet", "use another"))
}
