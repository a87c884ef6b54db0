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

pub use cli::run;
pub use load::Options;
pub use model::{Diagnostic, Position, Result};
pub use publish::Outcome;

/// Builds a site, as `changebook build` does. The output folder defaults to `public`.
pub fn build(mut options: Options) -> Result<Outcome> {
    let out = options.out.get_or_insert_with(|| publish::DEFAULT_FOLDER.into()).clone();
    let mut loader = load::Loader::new(options)?;
    let (project, theme) = loader.load_beside(render::Theme::compile)?;
    let catalog = link::Catalog::link(project)?;
    let site = render::Site::new(catalog, theme?)?;
    publish::publish(&site, &out, &loader.input.root, &|_| {})
}

/// The model as JSON, as `changebook export` prints it.
pub fn export(options: Options) -> Result<Vec<u8>> {
    Ok(render::export(&link::Catalog::link(load::Loader::new(options)?.load()?)?))
}
