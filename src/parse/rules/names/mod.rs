//! The names in a note, and what it says happens to each.

use super::Statement;
use crate::model::{Mention, Rule};

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    std::iter::empty()
}

pub fn mentions(_statement: &Statement) -> Vec<Mention> {
    Vec::new()
}
