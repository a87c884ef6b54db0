//! The upgrade guide, for the terminal and for its page.

pub mod data;
mod json;
mod markdown;
mod names_data;
mod snippets;
pub mod uses;

pub use json::guide_json;
pub use markdown::guide_markdown;
pub use snippets::note_after_version;
