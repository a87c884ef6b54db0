//! Which of the reader's files are read.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use ignore::{DirEntry, WalkBuilder, WalkState};

use super::scanner::{Hit, Scanner};
use crate::model::{Diagnostic, Result};
use crate::source::RECORD_FILE;

/// A zero byte this near the start marks a binary file, as it does for git.
const BINARY_PROBE_LENGTH: usize = 8000;
const SKIPPED_FOLDERS: &[&str] = &[".git", ".hg", ".svn", "node_modules"];
/// A changelog tells of names without using them.
const CHANGELOG_NAMES: &[&str] = &["changelog", "changes", "history", "news"];

/// The hits of each text file. A path that the user gave is read whatever the ignore files say.
pub fn scan_all(
    paths: &[PathBuf],
    own_files: &BTreeSet<PathBuf>,
    scanner: &Scanner,
) -> Result<BTreeMap<Arc<str>, Vec<Hit>>> {
    let own_names: BTreeSet<_> = own_files.iter().filter_map(|file| file.file_name()).collect();
    let is_wanted = |entry: &DirEntry| {
        let is_own = || {
            own_names.contains(entry.file_name())
                && entry.path().canonicalize().is_ok_and(|real| own_files.contains(&real))
        };
        let Some(kind) = entry.file_type() else { return false };
        if entry.depth() == 0 {
            return !entry.path().is_dir();
        }
        (kind.is_file() || (kind.is_symlink() && entry.path().is_file())) && !is_changelog(entry.path()) && !is_own()
    };
    let (sender, receiver) = mpsc::channel();
    for path in paths {
        path.metadata().map_err(Diagnostic::io("read", path))?;
        // Hidden files such as `.env` and `.github/` are where flags are set.
        let mut walk = WalkBuilder::new(path);
        walk.hidden(false).require_git(false).filter_entry(|entry| !is_skipped_folder(entry));
        walk.build_parallel().run(|| {
            Box::new(|entry| {
                let scanned = match entry {
                    Ok(entry) if !is_wanted(&entry) => return WalkState::Continue,
                    Ok(entry) => scan_file(entry.path(), scanner)
                        .map(|hits| hits.map(|hits| (shown(entry.path()), hits)))
                        .map_err(Diagnostic::io("read", entry.path())),
                    Err(error) => {
                        Err(Diagnostic::new(format!("cannot read {error}"), "check the path and its permissions"))
                    }
                };
                sender.send(scanned).map_or(WalkState::Quit, |()| WalkState::Continue)
            })
        });
    }
    receiver.try_iter().filter_map(Result::transpose).collect()
}

/// Installed packages, a repository's store, and a site that changebook built.
fn is_skipped_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
        && (SKIPPED_FOLDERS.iter().any(|name| entry.file_name() == *name) || entry.path().join(RECORD_FILE).exists())
}

/// `CHANGELOG-1.2.md` and `NEWS`, but not `history.py`.
fn is_changelog(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_text = !name.contains('.') || [".md", ".rst", ".txt"].iter().any(|ending| name.ends_with(ending));
    is_text && CHANGELOG_NAMES.contains(&name.split(['.', '-', '_']).next().unwrap_or_default())
}

/// `None` for a binary file.
fn scan_file(path: &Path, scanner: &Scanner) -> std::io::Result<Option<Vec<Hit>>> {
    let mut reader = BufReader::new(File::open(path)?);
    let start = reader.fill_buf()?;
    match encoding_rs::Encoding::for_bom(start) {
        Some((encoding, _)) => {
            let mut bytes = Vec::new();
            reader.read_to_end(&mut bytes)?;
            scanner.scan(encoding.decode(&bytes).0.as_bytes()).map(Some)
        }
        None if start[..start.len().min(BINARY_PROBE_LENGTH)].contains(&0) => Ok(None),
        None => scanner.scan(reader).map(Some),
    }
}

fn shown(path: &Path) -> Arc<str> {
    path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into()
}
