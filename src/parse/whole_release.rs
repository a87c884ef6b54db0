//! Puts one release together from its heading and its content.

use std::sync::Arc;

use super::markdown::Node;
use super::notes::{self, Findings, Input};
use super::releases::ReleaseBlocks;
use super::vocabulary;
use crate::model::{Release, Result, Status, is_among};

#[derive(Clone)]
pub struct WholeRelease {
    pub release: Arc<Release>,
    pub findings: Findings,
}

impl WholeRelease {
    /// `blocks` are those of the whole file.
    pub fn read(input: Input, blocks: &[Node], found: &ReleaseBlocks) -> Result<Self> {
        let content = notes::read_release(input, &blocks[found.body.clone()], &found.release)?;
        let mut release = Release { sections: content.sections, notes: content.notes, ..found.release.clone() };
        // In the introduction to a series, "Changes since 1.2" covers its prereleases too, so 1.2 is no predecessor.
        if found.heading.is_some() || !release.is_introduction {
            release.follows.extend(content.predecessors.into_iter().map(|version| (2, version)));
        }
        release.settle_anchors();
        release.status = status_in_lead(&release).unwrap_or(release.status);
        Ok(Self { release: Arc::new(release), findings: content.findings })
    }
}

/// What the opening prose says, as in "This release was yanked".
fn status_in_lead(release: &Release) -> Option<Status> {
    // It may also be the first note, perhaps below a title such as "Yanked".
    let mut opening = release.notes.iter().take(1).flat_map(|note| note.text.lines().take(2));
    let names_itself = |text: &str| vocabulary::words(text).take(2).any(|word| is_among(word, &["release", "version"]));
    if opening.any(|text| names_itself(text) && vocabulary::says_yanked(text)) {
        return Some(Status::Yanked);
    }
    // A release that is nothing but prose has its lead as its one note.
    let lead = match (release.lead().next(), &release.notes[..]) {
        (Some(prose), _) => &prose.text,
        (None, [only]) if only.section.is_none() => &only.text,
        _ => return None,
    };
    if release.date.is_none() && vocabulary::says_unreleased(lead) {
        Some(Status::Unreleased)
    } else {
        vocabulary::says_yanked(lead).then_some(Status::Yanked)
    }
}
