//! Where a picture is, and how large, so that a page can leave room for it.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;

use super::Site;
use crate::link::Target;

#[derive(Serialize)]
pub struct Picture<'a> {
    /// From the site's root, unless it is external.
    pub url: String,
    pub is_external: bool,
    pub width: Option<usize>,
    pub height: Option<usize>,
    pub alt: &'a str,
}

impl Site {
    /// `target` is a web address, or a path as in a link's slot. A file that is not published gives `None`.
    pub(super) fn picture(&self, target: &str) -> Option<Picture<'_>> {
        let is_external = target.starts_with("https://") || target.starts_with("http://");
        let url = if is_external { target.to_owned() } else { self.path_of(target)? };
        let (width, height) = self.size_of_picture(target).unzip();
        Some(Picture { url, is_external, width, height, alt: "" })
    }

    pub(super) fn size_of_picture(&self, target: &str) -> Option<(usize, usize)> {
        let file = match self.catalog.resolve(target) {
            Target::Attachment(path) => &self.catalog.project.attachments[path],
            Target::Static(path) => &self.catalog.project.statics[path],
            _ => return None,
        };
        if file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            return size_of_svg(file);
        }
        imagesize::size(file).ok().map(|size| (size.width, size.height))
    }

    /// A picture's whole address. For the site's own pictures that needs `base_url`.
    pub(super) fn address_of(&self, picture: &Picture) -> Option<String> {
        let base = if picture.is_external { "" } else { self.base_url()?.as_str() };
        Some(format!("{base}{}", picture.url))
    }
}

impl Picture<'_> {
    pub fn is_svg(&self) -> bool {
        self.url.to_lowercase().ends_with(".svg")
    }
}

/// Its width and height in pixels, or else those of its view box.
fn size_of_svg(file: &Path) -> Option<(usize, usize)> {
    static ATTRIBUTE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"[ \t\r\n](width|height|viewBox)=["']([^"']*)"#).expect("a valid pattern"));
    let text = std::fs::read_to_string(file).ok()?;
    let tag = text.split_once("<svg")?.1.split('>').next()?;
    let value = |name| ATTRIBUTE.captures_iter(tag).map(|found| found.extract().1).find(|[key, _]| *key == name);
    let pixels = |text: &str| text.trim_end_matches("px").parse::<f64>().ok().map(|number| number.round() as usize);
    let stated = || Some((pixels(value("width")?[1])?, pixels(value("height")?[1])?));
    let of_view_box = || {
        let mut numbers = value("viewBox")?[1].split([' ', ',']).filter_map(pixels).skip(2);
        numbers.next().zip(numbers.next())
    };
    stated().or_else(of_view_box)
}
