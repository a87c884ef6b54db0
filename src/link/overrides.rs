//! What the config says of single notes.

use super::Catalog;
use crate::model::Result;

pub fn apply(_catalog: &mut Catalog) -> Result<()> {
    Ok(())
}
