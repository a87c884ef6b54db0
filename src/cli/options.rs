//! The arguments that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::load::{Loader, Options};
use crate::model::{Repo, Result, WebUrl};

#[derive(Args)]
pub struct Source {
    /// A changelog, a folder of them, or a project's root
    #[arg(default_value = ".")]
    pub path: PathBuf,
    /// The project, on a site of several
    #[arg(long, value_name = "NAME")]
    pub project: Option<String>,
}

#[derive(Args)]
pub struct Sources {
    /// A changelog, a folder of them, or a project's root. Several make a site of several projects
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub struct SiteArguments {
    #[command(flatten)]
    pub sources: Sources,
    /// Where the site will be published. Feeds and the sitemap need it
    #[arg(long, value_name = "URL", value_parser = |text: &str| WebUrl::try_from(text.to_owned()).map(|_| text.to_owned()))]
    base_url: Option<String>,
    /// A bundled theme (default, ledger, journal), or a folder that overrides the default file by file
    #[arg(long, value_name = "NAME|DIR")]
    theme: Option<String>,
    /// The repository that a bare #12 refers to
    #[arg(long, value_name = "URL", value_parser = |text: &str| Repo::try_from(text.to_owned()).map(|repo| repo.url))]
    repo: Option<String>,
    /// Leave .html out of canonical and sitemap addresses, for hosts that redirect it away
    #[arg(long)]
    clean_urls: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Markdown,
    Json,
}

impl SiteArguments {
    pub fn loader(self, out: Option<PathBuf>) -> Result<Loader> {
        let Self { sources, base_url, theme, repo, clean_urls } = self;
        Loader::of_paths(sources.paths, Options { out, base_url, theme, repo, clean_urls, ..Options::default() })
    }
}
