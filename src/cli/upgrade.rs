//! `upgrade`: what changes between two versions.

use std::path::PathBuf;

use super::loading;
use super::options::{Format, Source};
use super::terminal::{print, print_text};
use crate::link::Catalog;
use crate::model::{Diagnostic, Result, counted};
use crate::render::guide::{guide_json, guide_markdown};
use crate::uses::{self, Uses};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  changebook upgrade 1.4.2 2.0.0
  changebook upgrade 1.4.2 latest ../tern --uses deploy/ --check
  changebook upgrade 0.3.0 0.5.1 --package core --format json")]
pub struct Arguments {
    /// The version that you have
    from: String,
    /// The version that you want, or `latest`
    to: String,
    #[command(flatten)]
    pub source: Source,
    /// Say which changes touch the names in your own manifests, configs, scripts or source. May be repeated
    #[arg(long, value_name = "FILE|DIR")]
    uses: Vec<PathBuf>,
    /// With --uses, fail if something that you use is removed or renamed
    #[arg(long, requires = "uses")]
    check: bool,
    /// The package, in a monorepo
    #[arg(long, value_name = "NAME")]
    package: Option<String>,
    /// What to print
    #[arg(long, value_enum, default_value = "markdown")]
    format: Format,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { from, to, source, uses: paths, check, package, format } = arguments;
    let loader = loading::loader(source)?;
    let catalog = loading::catalog(loader)?;
    let guide = catalog.upgrade(&from, &to, package.as_deref())?;
    let uses = (!paths.is_empty()).then(|| uses::find(catalog, &guide, &paths, &loader.input.root)).transpose()?;
    match format {
        Format::Markdown => {
            let now = jiff::Timestamp::now().to_string();
            print_text(&guide_markdown(catalog, &guide, uses.as_ref(), &now))?;
        }
        Format::Json => print(&guide_json(catalog, &guide, uses.as_ref()))?,
    }
    uses.filter(|_| check).map_or(Ok(()), |uses| check_nothing_is_gone(catalog, &uses))
}

fn check_nothing_is_gone(catalog: &Catalog, uses: &Uses) -> Result<()> {
    if uses.files_read == 0 {
        return Err(Diagnostic::new(
            "--uses found no text file to check",
            "name the files, which ignore files may hide",
        ));
    }
    let gone = uses.affected.iter().filter(|affected| affected.impact.effect.is_gone());
    let places: Vec<String> = gone
        .map(|affected| {
            let first = &affected.found[affected.first_certain.unwrap_or(0)];
            format!("{} ({}:{})", catalog.names[affected.impact.name].name, first.file, first.line)
        })
        .collect();
    if places.is_empty() {
        return Ok(());
    }
    let message = format!("this upgrade removes or renames {} that you use", counted(places.len(), "name"));
    Err(Diagnostic::new(message, format!("replace {}", places.join(", "))))
}
