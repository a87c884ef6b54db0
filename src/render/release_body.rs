//! One release as markdown for a forge.

use std::collections::BTreeSet;

use super::Site;
use crate::model::{Release, Result, Slot, SourceFile};
use crate::parse::excerpt;

pub struct ReleaseBody {
    pub markdown: String,
    /// The files that it links to, but that have no known address on the web.
    pub unresolved: BTreeSet<String>,
}

/// A release has several parts if several files have its version. `read` gives the text that a part was parsed from.
pub fn release_body(site: &Site, release: usize, read: impl Fn(&Release) -> Result<SourceFile>) -> Result<ReleaseBody> {
    let mut unresolved = BTreeSet::new();
    let mut locate = |target: &str, is_image: bool| {
        let on_site = || Some(format!("{}{}", site.base_url()?, site.path_of(target)?));
        let url = on_site().or_else(|| site.outside_url(target, if is_image { Slot::Embed } else { Slot::Link }));
        if url.is_none() {
            unresolved.insert(target.trim_end_matches('#').to_owned());
        }
        url
    };
    let mut parts = site.catalog.parts_of(release);
    // An imported part is a copy of the forge's page, which this text is meant to replace.
    if parts.iter().any(|part| !part.is_imported) {
        parts.retain(|part| !part.is_imported);
    }
    let mut texts = Vec::new();
    for part in &parts {
        let text = excerpt::of(&read(part)?, part, &mut locate)?;
        if !text.is_empty() && !texts.contains(&text) {
            texts.push(text);
        }
    }
    let markdown = texts.iter().map(|text| format!("{text}\n")).collect::<Vec<_>>().join("\n");
    Ok(ReleaseBody { markdown, unresolved })
}
