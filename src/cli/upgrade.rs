//! `upgrade`: what changes between two versions.

use super::arguments::{Format, Source};
use super::terminal::{Terminal, print, print_text};
use super::until_exit;
use crate::model::Result;
use crate::render::guide::{guide_json, guide_markdown};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  changebook upgrade 1.4.2 2.0.0\n  changebook upgrade 0.3.0 0.5.1 --package core --format json"
)]
pub struct Arguments {
    /// The version that you have
    from: String,
    /// The version that you want, or `latest`
    to: String,
    #[command(flatten)]
    pub source: Source,
    /// The package, in a monorepo
    #[arg(long, value_name = "NAME")]
    package: Option<String>,
    /// What to print
    #[arg(long, value_enum, default_value = "markdown")]
    format: Format,
}

pub fn run(Arguments { from, to, source, package, format }: Arguments, _terminal: &Terminal) -> Result<()> {
    let catalog = until_exit(crate::catalog(source.into())?);
    let guide = catalog.upgrade(&from, &to, package.as_deref())?;
    match format {
        Format::Markdown => print_text(&guide_markdown(catalog, &guide)),
        Format::Json => print(&guide_json(catalog, &guide)),
    }
}
