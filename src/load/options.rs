//! What the command line says in place of the config.

use std::path::{Path, PathBuf};

use crate::model::{Config, Diagnostic, Repo, Result, WebUrl};
use crate::source::{self, Reads};

/// What to read, and what the command line says in place of the config.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// A changelog, or a folder of them.
    pub path: PathBuf,
    /// The output folder, which is never read.
    pub out: Option<PathBuf>,
    /// Where the site will be published.
    pub base_url: Option<String>,
    /// A bundled theme's name, or a folder.
    pub theme: Option<String>,
    /// The repository that bare `#12` refers to.
    pub repo: Option<String>,
    /// Whether the host sends `x.html` on to `x`.
    pub clean_urls: bool,
}

impl Options {
    pub(crate) fn apply_to(&self, mut config: Config) -> Result<Config> {
        if let Some(repo) = self.repo.clone() {
            config.repo =
                Some(Repo::try_from(repo).map_err(|hint| Diagnostic::new("--repo is not a repository", hint))?);
        }
        if let Some(url) = self.base_url.clone() {
            config.base_url =
                Some(WebUrl::try_from(url).map_err(|hint| Diagnostic::new("--base-url is not a web address", hint))?);
        }
        config.clean_urls |= self.clean_urls;
        Ok(config)
    }

    /// The theme's name, and its folder unless it is bundled. A theme on the command line is found from the working
    /// folder, and one in the config from `root`.
    pub(crate) fn theme<'a>(
        &'a self,
        config: &'a Config,
        root: &Path,
        reads: &Reads,
    ) -> Result<(Option<&'a str>, Option<PathBuf>)> {
        if let Some(name) = self.theme.as_deref() {
            return Ok((Some(name), source::theme_folder(Some(name), Path::new("."), reads)?));
        }
        let name = config.theme.as_deref();
        Ok((name, source::theme_folder(name, root, reads).map_err(|error| error.at(config.position_of_key("theme")))?))
    }
}
