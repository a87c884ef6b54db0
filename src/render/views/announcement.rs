//! A release's title, description and picture, and the picture of a link's preview.

use serde::Serialize;

use super::{Site, excerpt};
use crate::model::{Announcement, Section};
use crate::render::pictures::Picture;

const LONGEST_OPENING: usize = 320;

#[derive(Serialize)]
pub struct AnnouncementView<'a> {
    title: Option<&'a str>,
    pub description: Option<&'a str>,
    picture: Option<Picture<'a>>,
    /// The first paragraph of its prose, as text.
    pub opening: Option<String>,
}

impl Site {
    pub(in crate::render) fn announcement(&self, release: usize) -> Option<&Announcement> {
        self.catalog.announcement_in(*self.shared.announced.get(&release)?)
    }

    /// The title of a release's announcement, or else the words that its heading has beside the version.
    pub(in crate::render) fn release_name(&self, release: usize) -> Option<&str> {
        let title = self.announcement(release).and_then(|announcement| announcement.title.as_deref());
        title.or(self.catalog.releases[release].content.name.as_deref())
    }

    /// Adds the title of a release's announcement to `label`.
    pub(in crate::render) fn with_headline(&self, release: usize, label: String) -> String {
        match self.announcement(release).and_then(|announcement| announcement.title.as_ref()) {
            Some(title) => format!("{label}: {title}"),
            None => label,
        }
    }

    pub(super) fn announcement_view(&self, release: usize) -> Option<AnnouncementView<'_>> {
        let announcement = self.announcement(release)?;
        let opening = announcement.story.iter().take(1).flat_map(Section::prose).find(|prose| prose.has_own_words);
        Some(AnnouncementView {
            title: announcement.title.as_deref(),
            description: announcement.description.as_deref(),
            picture: self.picture_of(release),
            opening: opening.and_then(|prose| prose.text.lines().next()).map(|text| excerpt(text, LONGEST_OPENING)),
        })
    }

    pub(in crate::render) fn picture_of(&self, release: usize) -> Option<Picture<'_>> {
        let announcement = self.announcement(release)?;
        let alt = announcement.image_alt.as_deref().unwrap_or_default();
        let mut picture = self.picture(announcement.image.as_ref()?)?;
        picture.alt = alt;
        Some(picture)
    }

    /// The release's own picture, or the project's or the site's, or the logo. Few apps show an SVG, so that is the last choice.
    pub(super) fn preview(&self, release: Option<usize>) -> Option<Preview> {
        let config = &self.catalog.project.config;
        let configured = |path: &Option<String>| self.configured_picture(path.as_ref()?);
        let logo = configured(&config.logo).filter(|logo| !logo.is_svg());
        let of_all_projects = self.directory.as_ref().and_then(|directory| self.picture(directory.image.as_ref()?));
        let choices =
            [release.and_then(|release| self.picture_of(release)), configured(&config.image), of_all_projects];
        let chosen = choices.into_iter().flatten().min_by_key(Picture::is_svg);
        let card = if chosen.is_some() { "summary_large_image" } else { "summary" };
        Some(Preview { url: self.address_of(&chosen.or(logo)?)?, card })
    }

    pub(super) fn configured_picture(&self, path: &str) -> Option<Picture<'_>> {
        self.picture(&if path.contains("://") { path.to_owned() } else { format!("{path}#") })
    }
}

/// The picture that a chat or a social site shows beside a link.
#[derive(Clone, Serialize)]
pub struct Preview {
    url: String,
    card: &'static str,
}
