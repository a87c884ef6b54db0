//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::{explain, history, import, init, notes, upgrade};
use crate::load::Options;
use crate::model::{Repo, WebUrl};
use crate::publish::DEFAULT_FOLDER;

/// Turns the changelogs that a project already has into a searchable static site.
#[derive(Parser)]
#[command(
    name = "changebook",
    version,
    after_help = "\
Examples:
  changebook serve --open             Preview this project's changelog while you edit it
  changebook build                    Write the site to public/
  changebook upgrade 1.4.2 2.0.0      Print what an upgrade changes
  changebook init --host github       Set up publishing to GitHub Pages"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print nothing but errors and what was asked for
    #[arg(long, short, global = true, display_order = 100)]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write the site to a folder
    #[command(
        after_help = "Examples:\n  changebook build\n  changebook build docs/releases --out site --base-url https://example.org/notes/"
    )]
    Build {
        #[command(flatten)]
        site: SiteArguments,
        /// The folder to write to. Files there that changebook did not write are left alone
        #[arg(long, short, value_name = "DIR", default_value = DEFAULT_FOLDER)]
        out: PathBuf,
        /// Keep the folder current as files change
        #[arg(long, short)]
        watch: bool,
        /// With --watch, look for changes at intervals: for containers and network drives
        #[arg(long, requires = "watch")]
        poll: bool,
    },
    /// Preview the site, reloading the browser at each save
    #[command(
        after_help = "Examples:\n  changebook serve --open\n  changebook serve CHANGELOG.md --host 0.0.0.0 --port 8080 --poll"
    )]
    Serve {
        #[command(flatten)]
        site: SiteArguments,
        /// [default: the first free port from 3000]
        #[arg(long, short, value_name = "N")]
        port: Option<u16>,
        /// The address to listen on
        #[arg(long, value_name = "ADDR", default_value = "127.0.0.1")]
        host: String,
        /// Open the site in a browser
        #[arg(long)]
        open: bool,
        /// Look for changes at intervals: for containers and network drives
        #[arg(long)]
        poll: bool,
    },
    /// List likely mistakes in the changelogs
    #[command(after_help = "Example:\n  changebook check --strict")]
    Check {
        #[command(flatten)]
        source: Source,
        /// Fail if there is any warning
        #[arg(long)]
        strict: bool,
    },
    /// Print the releases and notes as JSON
    #[command(after_help = "Example:\n  changebook export | jq '.releases[0].notes[].text'")]
    Export {
        #[command(flatten)]
        source: Source,
    },
    /// Print what changes between two versions, and what to do first
    Upgrade(upgrade::Arguments),
    /// Print the life of a flag, feature gate, API or other name
    History(history::Arguments),
    /// Show how a line of a changelog was read, and by which rules
    Explain(explain::Arguments),
    /// Print one release as markdown, for its page on a forge
    Notes(notes::Arguments),
    /// Turn a forge's saved releases into markdown files
    Import(import::Arguments),
    /// Write a commented config, and on request a deployment file or a theme to edit
    Init(init::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(changebook completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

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
