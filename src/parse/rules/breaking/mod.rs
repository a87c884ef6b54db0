//! Whether a note that its authors did not mark may break something.

use super::Statement;
use crate::model::{Evidence, Rule};

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    std::iter::empty()
}

pub fn decide(_statement: &Statement) -> Option<Evidence> {
    None
}
