//! Plain data that every later phase shares. Nothing here reads a file or knows a URL of the site.

mod announcement;
mod conclusions;
mod config;
mod date;
mod diagnostic;
mod document;
mod escaping;
mod forge;
mod listing;
mod markup;
mod name;
mod note;
mod project;
mod reference;
mod repo;
mod rule;
mod tag;
mod version;

pub use announcement::*;
pub use conclusions::*;
pub use config::*;
pub use date::*;
pub use diagnostic::*;
pub use document::*;
pub use escaping::*;
pub use forge::*;
pub use listing::*;
pub use markup::*;
pub use name::*;
pub use note::*;
pub use project::*;
pub use reference::*;
pub use repo::*;
pub use rule::*;
pub use tag::*;
pub use version::*;

/// A hash that is the same on every machine and in every release, as anchors and file names need.
pub fn stable_hash(bytes: impl AsRef<[u8]>) -> u64 {
    twox_hash::XxHash3_64::oneshot(bytes.as_ref())
}

/// Eight hex digits of [`stable_hash`].
pub fn short_hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:08x}", stable_hash(bytes) >> 32)
}

/// "1 change", "2 changes".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Whether `word` is in `list`, in any letter case.
pub fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// `core` of both `@acme/core` and `crates/core`.
pub fn short_package_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The runs of letters and digits.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
