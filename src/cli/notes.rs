//! `notes`: one release as markdown.

use super::loading;
use super::options::Source;
use super::terminal::{Terminal, print_text};
use crate::model::Result;
use crate::render::release_body::release_body;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  changebook notes latest\n  \
    changebook notes 1.2.0 | gh release create v1.2.0 --notes-file -")]
pub struct Arguments {
    /// The release's version, or `latest`
    #[arg(value_name = "VERSION")]
    release: String,
    #[command(flatten)]
    pub source: Source,
    /// The package, in a monorepo
    #[arg(long, value_name = "NAME")]
    package: Option<String>,
}

pub fn run(Arguments { release, source, package }: Arguments, terminal: &Terminal) -> Result<()> {
    let loader = loading::loader(source)?;
    let site = loading::site(loader)?;
    let package = site.catalog.choose_package(package.as_deref(), &[&release])?;
    let release = site.catalog.release_named(package, &release)?;
    let body = release_body(site, release, |part| loader.source_of(part))?;
    for target in &body.unresolved {
        terminal.say(&format!("The link to {target:?} stays relative. Set `repo` in changebook.toml to resolve it."));
    }
    if body.markdown.is_empty() {
        terminal.say(&format!("Release {} has no text.", site.catalog.releases[release].label));
    }
    print_text(&body.markdown)
}
