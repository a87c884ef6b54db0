//! Turns a forge's saved releases into markdown files.

mod body;
mod file;
mod folder;
mod saved;
mod tag;

use std::path::Path;

pub use file::text as file_text;
pub use folder::FileState;
use saved::SavedRelease;
pub use saved::read;
pub use tag::ReleaseId;

use crate::model::Result;

#[derive(Default)]
pub struct Outcome {
    /// By name within the folder.
    pub files: Vec<(String, FileState)>,
    /// How many releases were skipped as drafts.
    pub drafts: usize,
    /// How many are imported, but held back until they are due.
    pub upcoming: usize,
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
    let tagged: Vec<ReleaseId> = published().filter_map(|release| ReleaseId::of_tag(&release.tag)).collect();
    for release in &releases {
        // The name of the release tagged `stable` may be "Relay 1.2.0", which is a copy if a tag has that version too.
        let named = || ReleaseId::of_name(release.name.as_deref()?).filter(|named| !tagged.contains(named));
        let own = ReleaseId::of_tag(&release.tag).filter(|own| !own.is_moving_tag_among(&tagged));
        // Where no tag has a version, a project counts its releases, as in `r160`.
        let counted = || ReleaseId::of_counter(&release.tag).filter(|_| tagged.is_empty());
        match own.or_else(named).or_else(counted) {
            Some(id) if release.is_draft => outcome.files.extend(folder::withdraw(into, &id, &release.tag)?),
            Some(id) => {
                outcome.upcoming += usize::from(release.publish_date.is_some());
                outcome.files.push(folder::save(into, &id, &release.tag, &file_text(release, &id))?);
            }
            None if release.is_draft => {}
            None => outcome.without_version.push(release.tag.clone()),
        }
    }
    Ok(outcome)
}
