//! Turns a forge's saved releases into markdown files.

mod body;
mod file;
mod folder;
mod saved;
mod tag;

use std::path::Path;

pub use file::text as file_text;
pub use folder::Fate;
use saved::SavedRelease;
pub use saved::read;
pub use tag::Identity;

use crate::model::Result;

#[derive(Default)]
pub struct Outcome {
    /// By name within the folder.
    pub files: Vec<(String, Fate)>,
    pub drafts: usize,
    /// Tags such as `nightly`.
    pub without_version: Vec<String>,
}

pub fn import(mut releases: Vec<SavedRelease>, into: &Path) -> Result<Outcome> {
    // Pages overlap when a release is made while they are fetched, and a draft may have a published release's tag.
    releases.sort_by(|a, b| (&a.tag, a.is_draft).cmp(&(&b.tag, b.is_draft)));
    let mut outcome =
        Outcome { drafts: releases.iter().filter(|release| release.is_draft).count(), ..Outcome::default() };
    releases.dedup_by(|a, b| a.tag == b.tag);
    let published = || releases.iter().filter(|release| !release.is_draft);
    let tagged: Vec<Identity> = published().filter_map(|release| Identity::of_tag(&release.tag)).collect();
    for release in &releases {
        // A moving tag such as `stable` is named after the release that it points at.
        let named = || Identity::of_name(release.name.as_deref()?).filter(|named| !tagged.contains(named));
        let own = Identity::of_tag(&release.tag).filter(|own| !own.is_short_for_any(&tagged));
        // Where no tag has a version, a project counts its releases, as in `r160`.
        let counted = || Identity::of_counter(&release.tag).filter(|_| tagged.is_empty());
        match own.or_else(named).or_else(counted) {
            Some(identity) if release.is_draft => {
                outcome.files.extend(folder::withdraw(into, &identity, &release.tag)?)
            }
            Some(identity) => {
                outcome.files.push(folder::save(into, &identity, &release.tag, &file_text(release, &identity))?);
            }
            None if release.is_draft => {}
            None => outcome.without_version.push(release.tag.clone()),
        }
    }
    Ok(outcome)
}
