//! `upgrade`: what changes between two versions.

use std::path::PathBuf;

use super::loading;
use super::options::Source;
use super::terminal::{print, print_text};
use crate::model::{Diagnostic, Result};
use crate::render::guide::uses::{annotations, summary};
use crate::render::guide::{guide_json, guide_markdown};
use crate::uses::{self, Found, Uses};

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
    #[arg(long, value_name = "FILE|DIR", required_if_eq("format", "github"))]
    uses: Vec<PathBuf>,
    /// With --uses, fail if a place in your files will break
    #[arg(long, requires = "uses")]
    check: bool,
    /// The package, in a monorepo
    #[arg(long, value_name = "NAME")]
    package: Option<String>,
    /// What to print
    #[arg(long, value_enum, default_value = "markdown")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Markdown,
    Json,
    /// With --uses, an annotation for each place, which GitHub Actions shows in a pull request
    Github,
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
        Format::Github => print_text(&uses.as_ref().map(|uses| annotations(catalog, uses)).unwrap_or_default())?,
    }
    uses.filter(|_| check).map_or(Ok(()), |uses| conclude(&uses))
}

/// Its last line says what was and was not checked, also with `--quiet`, so that a pass never reads as a promise.
fn conclude(uses: &Uses) -> Result<()> {
    if uses.files_read == 0 {
        return Err(Diagnostic::new("--uses found no text file to check", summary(uses)));
    }
    anstream::eprintln!("{}", summary(uses));
    if uses.places().any(Found::fails) {
        // The places are the message, and an error would stand after that line.
        std::process::exit(1);
    }
    Ok(())
}
