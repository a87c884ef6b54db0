//! Writes into the folder, and touches no file there that someone else wrote or edited.

use std::fs;
use std::io::Write;
use std::path::Path;

use super::file::{checksum_if_unedited, is_cut_off, is_of_another_tag, was_imported};
use super::tag::ReleaseId;
use crate::model::{Diagnostic, Result};
use crate::source::read_text;

/// What an import did with a file, or why it left the file alone.
#[derive(Clone, Copy, PartialEq)]
pub enum FileState {
    New,
    Updated,
    Unchanged,
    /// Its release is a draft again.
    Removed,
    /// The user has edited it since it was imported.
    Edited,
    /// It was edited, and its release is a draft again.
    EditedDraft,
    /// `import` did not write it.
    Foreign,
}

pub fn save(folder: &Path, id: &ReleaseId, tag: &str, text: &str) -> Result<(String, FileState)> {
    let (name, present) = find_file(folder, id, tag);
    let state = match present.as_deref() {
        None => FileState::New,
        Some(present) if is_cut_off(present, text) => FileState::Updated,
        Some(present) if !was_imported(present) => FileState::Foreign,
        Some(present) => match checksum_if_unedited(present) {
            None => FileState::Edited,
            seal if seal == checksum_if_unedited(text) => FileState::Unchanged,
            Some(_) => FileState::Updated,
        },
    };
    if matches!(state, FileState::New | FileState::Updated) {
        let path = folder.join(&name);
        fs::create_dir_all(folder).map_err(Diagnostic::io("create", folder))?;
        write_whole(&path, text).map_err(Diagnostic::io("write", &path))?;
    }
    Ok((name, state))
}

/// A write that is cut off leaves the old file, and at most a hidden one that no build reads.
fn write_whole(path: &Path, text: &str) -> std::io::Result<()> {
    let partial = path.with_file_name(format!(".import-{}", std::process::id()));
    let mut file = fs::File::create_new(&partial)?;
    file.write_all(text.as_bytes())
        .and_then(|()| fs::rename(&partial, path))
        .inspect_err(|_| drop(fs::remove_file(&partial)))
}

/// Removes the file of a release that is a draft again.
pub fn withdraw(folder: &Path, id: &ReleaseId, tag: &str) -> Result<Option<(String, FileState)>> {
    let (name, Some(present)) = find_file(folder, id, tag) else { return Ok(None) };
    if checksum_if_unedited(&present).is_none() {
        return Ok(was_imported(&present).then_some((name, FileState::EditedDraft)));
    }
    let path = folder.join(&name);
    fs::remove_file(&path).map_err(Diagnostic::io("remove", &path))?;
    Ok(Some((name, FileState::Removed)))
}

/// The name of the tag's file, and what is there now.
fn find_file(folder: &Path, id: &ReleaseId, tag: &str) -> (String, Option<String>) {
    let [usual, second] = id.file_names(tag).map(|name| {
        let present = existing_text(&folder.join(&name));
        (name, present)
    });
    let is_taken = usual.1.as_deref().is_some_and(|text| is_of_another_tag(text, tag));
    if is_taken || second.1.is_some() { second } else { usual }
}

/// A symlink, a folder or a binary file gives an empty text, so that it counts as the user's and is left alone.
fn existing_text(path: &Path) -> Option<String> {
    let is_file = path.symlink_metadata().ok()?.is_file();
    Some(is_file.then(|| read_text(path, "").ok()).flatten().unwrap_or_default())
}
