//! `history`: the life of one name.

use super::loading;
use super::options::{Format, Source};
use super::terminal::{print, print_text};
use crate::model::Result;
use crate::render::history::{history_json, history_markdown};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  changebook history --max-jobs\n  changebook history batch/v1beta1 docs/releases --format json"
)]
pub struct Arguments {
    /// A flag, feature gate, API version, function or other name, in any letter case. Put `--` before one that is also an option here
    #[arg(allow_hyphen_values = true)]
    name: String,
    #[command(flatten)]
    pub source: Source,
    /// What to print
    #[arg(long, value_enum, default_value = "markdown")]
    format: Format,
}

pub fn run(Arguments { name, source, format }: Arguments) -> Result<()> {
    let catalog = loading::catalog(loading::loader(source)?)?;
    let name = catalog.name_called(&name)?;
    match format {
        Format::Markdown => print_text(&history_markdown(catalog, name)),
        Format::Json => print(&history_json(catalog, name)),
    }
}
