//! Loads a project for a command that runs once and exits.

use super::options::Source;
use crate::link::Catalog;
use crate::load::Loader;
use crate::model::Result;
use crate::render::{Site, Theme};

pub fn loader(source: Source) -> Result<&'static mut Loader> {
    Ok(until_exit(Loader::new(source.into())?))
}

/// For a command that needs no theme.
pub fn catalog(loader: &mut Loader) -> Result<&'static Catalog> {
    Ok(until_exit(Catalog::link(loader.load()?)?))
}

pub fn site(loader: &mut Loader) -> Result<&'static Site> {
    let (project, theme) = loader.load_beside(Theme::compile)?;
    Ok(until_exit(Site::new(Catalog::link(project)?, theme?)?))
}

/// Keeps a value until the process ends. The system then frees a large site faster than dropping it would.
pub fn until_exit<T>(value: T) -> &'static mut T {
    Box::leak(Box::new(value))
}
