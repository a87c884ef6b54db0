//! Writes into the folder, and touches no file there that someone else wrote or edited.

use std::fs;
use std::path::Path;

use super::file::{intact_seal, is_of_another_tag, was_imported};
use super::tag::Identity;
use crate::model::{Diagnostic, Result};
use crate::source::read_text;

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    New,
    Updated,
    Unchanged,
    /// Its release is a draft again.
    Removed,
    Edited,
    /// It was edited, and its release is a draft again.
    EditedDraft,
    /// `import` did not write it.
    Foreign,
}

pub fn save(folder: &Path, identity: &Identity, tag: &str, text: &str) -> Result<(String, Fate)> {
    let (name, present) = place(folder, identity, tag);
    let fate = match present.as_deref() {
        None => Fate::New,
        Some(present) if !was_imported(present) => Fate::Foreign,
        Some(present) => match intact_seal(present) {
            None => Fate::Edited,
            seal if seal == intact_seal(text) => Fate::Unchanged,
            Some(_) => Fate::Updated,
        },
    };
    if matches!(fate, Fate::New | Fate::Updated) {
        let path = folder.join(&name);
        fs::create_dir_all(folder).map_err(Diagnostic::io("create", folder))?;
        fs::write(&path, text).map_err(Diagnostic::io("write", &path))?;
    }
    Ok((name, fate))
}

pub fn withdraw(folder: &Path, identity: &Identity, tag: &str) -> Result<Option<(String, Fate)>> {
    let (name, Some(present)) = place(folder, identity, tag) else { return Ok(None) };
    if intact_seal(&present).is_none() {
        return Ok(was_imported(&present).then_some((name, Fate::EditedDraft)));
    }
    let path = folder.join(&name);
    fs::remove_file(&path).map_err(Diagnostic::io("remove", &path))?;
    Ok(Some((name, Fate::Removed)))
}

/// The name of the tag's file, and what is there now.
fn place(folder: &Path, identity: &Identity, tag: &str) -> (String, Option<String>) {
    let [usual, second] = identity.file_names(tag).map(|name| {
        let present = present(&folder.join(&name));
        (name, present)
    });
    let is_taken = usual.1.as_deref().is_some_and(|text| is_of_another_tag(text, tag));
    if is_taken || second.1.is_some() { second } else { usual }
}

/// A symlink, a folder or a file that is no text reads as empty, and so as the user's.
fn present(path: &Path) -> Option<String> {
    let is_file = path.symlink_metadata().ok()?.is_file();
    Some(is_file.then(|| read_text(path, "").ok()).flatten().unwrap_or_default())
}
