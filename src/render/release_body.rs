//! One release as markdown for a forge.

use std::collections::BTreeSet;

use super::Site;
use crate::model::{Announcement, Release, Result, Slot, SourceFile, escape_markdown};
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
    if let Some(Announcement { title, description, image, image_alt, .. }) = site.announcement(release) {
        // The file's text may repeat what its front matter says.
        let is_new = |part: &String| !texts.iter().any(|text| text.contains(part));
        let image = image
            .as_ref()
            .and_then(|image| if image.contains("://") { Some(image.clone()) } else { locate(image, true) });
        let alt = escape_markdown(image_alt.as_deref().unwrap_or_default());
        let head = [
            title.as_ref().map(|title| format!("# {}", escape_markdown(title))),
            description.clone().filter(is_new).map(|description| escape_markdown(&description)),
            image.filter(is_new).map(|url| format!("![{alt}]({})", excerpt::encode_for_link(&url))),
        ];
        if let Some(first) = texts.first_mut().filter(|first| first.starts_with('#'))
            && let (heading, rest) = first.split_once('\n').unwrap_or((first, ""))
            && Some(heading.trim_matches(['#', ' '])) == title.as_deref()
        {
            *first = rest.trim_start_matches('\n').to_owned();
        }
        texts = head.into_iter().flatten().chain(texts).filter(|text| !text.is_empty()).collect();
    }
    let markdown = texts.iter().map(|text| format!("{text}\n")).collect::<Vec<_>>().join("\n");
    Ok(ReleaseBody { markdown, unresolved })
}
