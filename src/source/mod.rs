//! Finds and reads a project's files.
//!
//! `discover` walks the folder. For each file, `gate` says whether it may be published at all, and `choice` whether it
//! is worth reading. `reads` records all that was looked at.

mod attachments;
mod choice;
mod discover;
pub mod forge;
mod fragments;
mod front_matter;
mod gate;
mod git;
mod input;
mod listed_config;
mod manifest;
mod names;
mod packages;
mod reads;
mod record;
mod repositories;
mod text;
mod theme;

pub use attachments::attach;
pub use choice::{Claim, Found, prepare};
pub use discover::{Discovery, discover, exclude_output_folder};
pub use forge::ForgeCache;
pub use fragments::Fragment;
#[cfg(fuzzing)]
pub use front_matter::take as take_front_matter;
pub use gate::{Gate, is_hidden_or_scratch};
pub use git::{Checkout, GitCache, run_git};
pub use input::Input;
pub use listed_config::listed_config;
pub use manifest::read_manifest;
pub use names::is_project_root;
pub use packages::PackageFolders;
pub use reads::Reads;
pub use record::{RECORD_FILE, Record};
pub use repositories::check_one_repository;
pub use text::{decode, read_text};
pub use theme::{bundled_theme, read_theme, theme_folder};
