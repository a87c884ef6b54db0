//! What went wrong, where, and how to mend it. Errors stop a run; warnings travel beside its result.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

/// The result of any step that can fail.
pub type Result<T> = std::result::Result<T, Diagnostic>;

/// A place in a file. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Position {
    /// Relative to the project's folder, or absolute.
    pub file: Arc<str>,
    /// The line.
    pub line: u32,
    /// The column, in characters.
    #[serde(skip)]
    pub column: u32,
}

impl Position {
    /// The place of byte `offset` in `text`.
    pub(crate) fn of(file: &str, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let column = before[line_start..].chars().count() as u32 + 1;
        Self { file: file.into(), line: before.matches('\n').count() as u32 + 1, column }
    }

    pub(crate) fn line(file: &str, line: usize) -> Self {
        Self { file: file.into(), line: line as u32, column: 1 }
    }
}

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    /// Where it is, if it is about a line of a file.
    pub position: Option<Position>,
    /// The cause.
    pub message: String,
    /// How to mend it.
    pub hint: String,
}

impl Diagnostic {
    pub(crate) fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { position: None, message: message.into(), hint: hint.into() }
    }

    pub(crate) fn at(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }

    /// For `map_err`: a failure to `verb` the file at `path`.
    pub(crate) fn io(verb: &str, path: &Path) -> impl Fn(std::io::Error) -> Self {
        move |error| {
            let hint = match error.kind() {
                std::io::ErrorKind::NotFound => "check the path's spelling",
                std::io::ErrorKind::StorageFull | std::io::ErrorKind::QuotaExceeded => "free some space and try again",
                _ => "check the path and its permissions",
            };
            Self::new(format!("cannot {verb} {}: {error}", path.display()), hint)
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = &self.position {
            write!(f, "{position}: ")?;
        }
        write!(f, "{} ({})", self.message, self.hint)
    }
}

impl std::error::Error for Diagnostic {}
