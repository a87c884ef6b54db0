//! What a release's own file says to present it.

use super::Section;

#[derive(Debug, PartialEq)]
pub struct Announcement {
    pub title: Option<String>,
    pub description: Option<String>,
    /// A web address, or a path as in a link's slot.
    pub image: Option<String>,
    pub image_alt: Option<String>,
    /// The whole file, read as prose.
    pub story: Vec<Section>,
}
