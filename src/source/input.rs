//! The file or folder that the user named, and its config.

use std::path::{Path, PathBuf};

use super::reads::Reads;
use crate::model::{Config, Diagnostic, Position, Result};

#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// The folder given, or the one that holds the file given. Absolute, with no symlinks.
    pub root: PathBuf,
    /// The file's name, if the user gave a file.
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

    pub fn read_config(&self, reads: &Reads) -> Result<Config> {
        let path = self.root.join(Config::FILE);
        if reads.look_at(&path).is_some() { read_config(&path, Config::FILE, reads) } else { Ok(Config::default()) }
    }
}

/// `name` is what an error calls the file.
pub fn read_config(path: &Path, name: &str, reads: &Reads) -> Result<Config> {
    let text = reads.text(path, name)?;
    let config = toml::from_str(&text).map_err(|error| {
        let position = Position::of(name, &text, error.span().map_or(0, |span| span.start));
        Diagnostic::new(error.message(), "correct this line; `changebook init` in an empty folder shows every key")
            .at(position)
    })?;
    Ok(Config { text, ..config })
}
