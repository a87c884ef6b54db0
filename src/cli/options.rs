//! The arguments that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::load::Options;
use crate::model::{Repo, WebUrl};

#[derive(Args)]
pub struct Source {
    /// A changelog, a folder of them, or a project's root
    #[arg(default_value = ".")]
    pub path: PathBuf,
}

#[derive(Args)]
pub struct SiteArguments {
    #[command(flatten)]
    pub source: Source,
    /// Where the site will be published. Feeds and the sitemap need it
    #[arg(long, value_name = "URL", value_parser = |text: &str| WebUrl::try_from(text.to_owned()).map(|_| text.to_owned()))]
    base_url: Option<String>,
    /// A bundled theme (default, ledger), or a folder that overrides the default file by file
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

impl From<Source> for Options {
    fn from(source: Source) -> Self {
        Self { path: source.path, ..Self::default() }
    }
}

impl From<SiteArguments> for Options {
    fn from(site: SiteArguments) -> Self {
        Self {
            base_url: site.base_url,
            theme: site.theme,
            repo: site.repo,
            clean_urls: site.clean_urls,
            ..site.source.into()
        }
    }
}
