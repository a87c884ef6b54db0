//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::options::{SiteArguments, Source, Sources};
use super::{explain, history, import, init, notes, upgrade};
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
        after_help = "Examples:\n  changebook serve --open\n  changebook serve ../kubernetes ../kops ../etcd\n  changebook serve CHANGELOG.md --host 0.0.0.0 --port 8080 --poll"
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
        sources: Sources,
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
