//! Plain data that every later phase shares. Nothing here reads a file or knows a URL of the site.

mod config;
mod date;
mod diagnostic;
mod document;
mod markup;
mod note;
mod project;
mod reference;
mod version;

pub use config::{Config, NavLink, SectionMeaning, WebUrl};
pub use date::Date;
pub use diagnostic::{Diagnostic, Position, Result};
pub use document::{
    Anchor, Anchors, Block, Document, FrontMatter, LocalLink, Prose, Release, RepoLinks, Role, Section, SourceFile,
    Status,
};
pub use markup::{Markup, Piece, Slot};
pub use note::{Kind, Note, Topic, TopicSource};
pub use project::{Git, Manifest, Project, ThemeFile, ThemeFiles};
pub use reference::{Reference, ReferenceKind, Repo};
pub use version::Version;

/// A hash that is the same on every machine and in every release, as anchors and file names need.
pub fn stable_hash(bytes: impl AsRef<[u8]>) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes.as_ref())
}

/// Eight hex digits of [`stable_hash`].
pub fn short_hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:08x}", stable_hash(bytes) >> 32)
}

/// "1 change", "2 changes".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The runs of letters and digits.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
