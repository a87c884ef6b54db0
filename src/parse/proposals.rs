//! The design documents that a note cites.

use crate::model::{Markup, Proposal};

pub fn find(_text: &str, _html: &Markup) -> Vec<Proposal> {
    Vec::new()
}
