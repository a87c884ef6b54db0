//! Finds and reads a project's files.
//!
//! `discover` walks the folder. For each file, `scope` says whether it may be published at all, and `choice` whether it
//! is worth reading. `prepare` then turns its bytes into the parser's input.

mod attachments;
mod choice;
mod discover;
mod embargo;
pub mod forge;
mod fragments;
mod front_matter;
mod git;
mod ignores;
mod input;
mod listed_config;
mod manifest;
mod names;
mod packages;
mod pending_changelog;
mod record;
mod scope;
mod text;
mod theme;

pub use attachments::attach;
pub use choice::{Claim, Found, prepare};
pub use discover::{Discovery, discover, exclude_output_folder};
pub use embargo::is_embargoed;
pub use forge::ForgeCache;
pub use fragments::Fragment;
pub use git::{Checkout, GitCache, run_git};
pub use input::Input;
pub use listed_config::listed_config;
pub use manifest::read_manifest;
pub use names::is_project_root;
pub use packages::PackageFolders;
pub use pending_changelog::PendingChangelog;
pub use record::{RECORD_FILE, Record};
pub use scope::Scope;
pub use text::{decode, read_bytes, read_text};
pub use theme::{bundled_theme, read_theme, theme_folder};
