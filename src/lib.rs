//! changebook turns the changelogs that a project already has into a searchable static site.
//!
//! Data flows one way, and each phase imports only those before it:
//!
//! ```text
//! source → parse → link → search → render ─┬→ publish   (build: every route, in parallel)
//! └──── load ────┘                         └→ preview   (serve: one route, on request)
//! ```
//!
//! ```
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let (path, out) = (folder.path().join("CHANGELOG.md"), folder.path().join("public"));
//! std::fs::write(&path, "## 1.0.0\n\n- First release\n")?;
//! changebook::build(changebook::Options { path, out: Some(out.clone()), ..Default::default() })?;
//! assert!(out.join("releases/1.0.0.html").exists());
//! # Ok(())
//! # }
//! ```

#![warn(missing_docs)]

mod cli;
#[cfg(fuzzing)]
pub mod fuzzing;
mod import;
mod link;
mod load;
mod model;
mod parse;
mod preview;
mod publish;
mod render;
mod search;
mod source;
mod uses;

use std::sync::Arc;

pub use cli::run;
pub use load::Options;
pub use model::{Diagnostic, Position, Result};
pub use publish::Outcome;
use rayon::prelude::*;

/// Builds a site, as `changebook build` does. The output folder defaults to `public`.
pub fn build(mut options: Options) -> Result<Outcome> {
    let out = options.out.get_or_insert_with(|| publish::DEFAULT_FOLDER.into()).clone();
    let mut loader = load::Loader::new(options)?;
    publish::publish(&load_site(&mut loader)?, &out, &loader.input.root, &|_| {})
}

/// Loads a site once, with all its projects.
fn load_site(loader: &mut load::Loader) -> Result<render::Site> {
    let (project, theme) = loader.load_beside(render::Theme::compile).map_err(|error| loader.place(error))?;
    let top = link::Catalog::link(project).map_err(|error| loader.place(error))?;
    let catalogs: Vec<_> = loader.projects.par_iter().map(|listed| load_catalog(&mut listed.loader())).collect();
    let catalogs: Vec<_> = catalogs.into_iter().map(|catalog| catalog.map(Arc::new)).collect::<Result<_>>()?;
    render::Site::of_projects(Arc::new(top), theme?, &catalogs, None)
}

fn load_catalog(loader: &mut load::Loader) -> Result<link::Catalog> {
    loader.load().and_then(link::Catalog::link).map_err(|error| loader.place(error))
}

/// The model as JSON, as `changebook export` prints it.
pub fn export(options: Options) -> Result<Vec<u8>> {
    Ok(render::export(&load_catalog(&mut load::Loader::new(options)?.choose(None)?)?))
}
