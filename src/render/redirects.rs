//! `releases/latest.html`, which leads to the newest release.

use serde::Serialize;

use super::{Site, paths};
use crate::model::Result;

#[derive(Serialize)]
struct Redirect {
    url: String,
}

impl Site {
    pub(super) fn latest_path(&self, package: usize) -> String {
        self.paths.packages[package].replace("/index.html", "/latest.html")
    }

    /// The release that a package's `latest.html` leads to. A redirect or static file of the user's takes its place.
    pub(super) fn latest_target(&self, package: usize) -> Option<usize> {
        let (project, path) = (&self.catalog.project, self.latest_path(package));
        let page = |path: &str| path.trim_matches('/').trim_end_matches(".html").to_owned();
        let mut paths_of_user = project.config.redirects.keys().map(|key| key.get_ref()).chain(project.statics.keys());
        let is_taken = paths_of_user.any(|taken| page(taken.trim_end_matches("index.html")) == page(&path));
        self.catalog.latest(self.catalog.packages[package].name.as_deref()).filter(|_| !is_taken)
    }

    pub(super) fn render_latest(&self, package: usize, out: &mut Vec<u8>) -> Result<()> {
        let target =
            self.latest_target(package).map_or(&self.paths.packages[package], |release| &self.paths.releases[release]);
        let url = format!("./{}{target}", paths::root_of(&self.latest_path(package)));
        self.theme.render("redirect.html", &Redirect { url }, out)
    }
}
