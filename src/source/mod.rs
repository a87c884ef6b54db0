//! Finds and reads a project's files. With `publish`, this is all of changebook that touches the disk.

mod attachments;
mod choice;
mod discover;
mod embargo;
pub mod forge;
mod fragments;
mod front_matter;
mod git;
mod ignores;
mod manifest;
mod names;
mod packages;
mod record;
mod scope;
mod theme;

use std::io::Read;
use std::path::{Path, PathBuf};

pub use attachments::attach;
#[cfg(fuzzing)]
pub use choice::Claim;
pub use choice::Found;
pub use discover::{Discovery, discover, set_aside_output};
pub use embargo::is_embargoed;
pub use forge::ForgeCache;
pub use fragments::{Fragment, Joined};
pub use git::{Checkout, GitCache, run_git};
pub use manifest::read_manifest;
pub use names::is_project_root;
pub use packages::Homes;
pub use record::{RECORD_FILE, Record};
pub use scope::Scope;
pub use theme::{bundled_theme, read_theme, theme_folder};

use crate::model::{Config, Diagnostic, Position, Result, SourceFile};

/// Far above any real changelog: the largest known are a few megabytes.
const LARGEST_FILE: u64 = 64 << 20;

/// What the user pointed changebook at.
#[derive(Clone, Debug)]
pub struct Input {
    /// The folder given, or the one that holds the file given. Absolute, with no symlinks.
    pub root: PathBuf,
    pub file: Option<String>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let failed = Diagnostic::io("read", path);
        if path.metadata().map_err(&failed)?.is_dir() {
            return Ok(Self { root: path.canonicalize().map_err(&failed)?, file: None });
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file = path.file_name().map(|name| name.to_string_lossy().into_owned());
        Ok(Self { root: folder.canonicalize().map_err(&failed)?, file })
    }

    pub fn read_config(&self) -> Result<Config> {
        let path = self.root.join(Config::FILE);
        if !path.exists() {
            return Ok(Default::default());
        }
        parse_config(read_text(&path, Config::FILE)?, Config::FILE)
    }
}

fn parse_config(text: String, file: &str) -> Result<Config> {
    let config = toml::from_str(&text).map_err(|error| {
        let position = Position::of(file, &text, error.span().map_or(0, |span| span.start));
        Diagnostic::new(error.message(), "correct this line; `changebook init` in an empty folder shows every key")
            .at(position)
    })?;
    Ok(Config { text, ..config })
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let failed = Diagnostic::io("read", path);
    let file = std::fs::File::open(path).map_err(&failed)?;
    let size = file.metadata().map_err(&failed)?.len();
    let mut bytes = Vec::with_capacity(size.min(LARGEST_FILE) as usize + 1);
    file.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(&failed)?;
    if bytes.len() as u64 > LARGEST_FILE {
        let message = format!("{} is larger than {} MB", path.display(), LARGEST_FILE >> 20);
        return Err(Diagnostic::new(message, "split it, or leave it out with `exclude` in changebook.toml"));
    }
    Ok(bytes)
}

pub fn read_text(path: &Path, name: &str) -> Result<String> {
    decode(&read_bytes(path)?, name)
}

/// UTF-8, or whatever a byte order mark announces, with `\n` for every line ending.
pub fn decode(bytes: &[u8], name: &str) -> Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if let Some(offset) =
        is_malformed.then(|| text.find('\u{FFFD}')).flatten().or_else(|| memchr::memchr(0, text.as_bytes()))
    {
        let problem =
            Diagnostic::new("this file is not UTF-8 text", "save it as UTF-8, or as UTF-16 with a byte order mark");
        return Err(problem.at(Position::of(name, &text, offset)));
    }
    let (mut unix, mut done) = (String::with_capacity(text.len()), 0);
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        unix.extend([&text[done..at], if text[at + 1..].starts_with('\n') { "" } else { "\n" }]);
        done = at + 1;
    }
    Ok(unix + &text[done..])
}

/// Turns a file's bytes into what the parser takes.
pub fn prepare(found: &Found, bytes: &[u8]) -> Result<SourceFile> {
    let mut text = decode(bytes, &found.path)?;
    let mut front = front_matter::take(&mut text, &found.path)?;
    if found.is_page() && front.get("version").is_none() {
        front.0.entry("page".into()).or_insert_with(|| "true".into());
    }
    let package = front.get("package").map(str::to_owned).or_else(|| found.package.clone());
    Ok(SourceFile {
        path: found.path.as_str().into(),
        package,
        is_changelog: found.is_changelog,
        is_upgrade_guide: names::is_upgrade_guide(&found.path),
        front,
        text,
    })
}
