//! Loads a project for a command that runs once and exits.

use super::options::Source;
use crate::link::Catalog;
use crate::load::{Loader, Options};
use crate::model::Result;
use crate::render::Site;

pub fn loader(Source { path, project }: Source) -> Result<&'static mut Loader> {
    Ok(until_exit(Loader::new(Options { path, ..Options::default() })?.choose(project.as_deref())?))
}

/// For a command that needs no theme.
pub fn catalog(loader: &mut Loader) -> Result<&'static Catalog> {
    Ok(until_exit(crate::load_catalog(loader)?))
}

pub fn site(loader: &mut Loader) -> Result<&'static Site> {
    Ok(until_exit(crate::load_site(loader)?))
}

/// Keeps a value until the process ends. The system then frees a large site faster than dropping it would.
pub fn until_exit<T>(value: T) -> &'static mut T {
    Box::leak(Box::new(value))
}
