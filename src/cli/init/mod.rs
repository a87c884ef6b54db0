//! `init`: starter files. It overwrites nothing, and what it writes publishes no more than `build PATH` does.

mod clones;
mod deployment;
mod install;

use std::io::Write;
use std::path::{Path, PathBuf};

use deployment::{Deployment, Host};
use install::Install;

use super::terminal::Terminal;
use crate::model::{Config, Diagnostic, Result};
use crate::source::{Input, bundled_theme};

const THEME_FOLDER: &str = "theme";

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  changebook init --host github --install-from https://github.com/OWNER/changebook\n  changebook init --theme ledger"
)]
pub struct Arguments {
    /// A changelog, a folder of them, or a project's root
    #[arg(default_value = ".")]
    pub path: PathBuf,
    /// Also write the file that publishes the site there
    #[arg(long, value_enum)]
    host: Option<Host>,
    /// Where the deployment gets changebook: a release archive for Linux, or a git repository to compile. It is pinned
    /// to what is there today, or to URL#sha256=HASH or URL#REVISION
    #[arg(long, value_name = "URL", requires = "host")]
    install_from: Option<String>,
    /// With --host github, also publish the repository's GitHub Releases, and deploy when one changes
    #[arg(long, requires = "host")]
    import_releases: bool,
    /// Also start a theme of your own in theme/, which extends this bundled one
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
}

pub fn run(arguments: Arguments, terminal: &Terminal) -> Result<()> {
    let (input, host, theme) = (Input::open(&arguments.path)?, arguments.host, arguments.theme.as_deref());
    let config = input.root.join(Config::FILE);
    let has_config = config.symlink_metadata().is_ok();
    let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    if !has_config || (host.is_none() && theme.is_none()) {
        let theme_line =
            if theme.is_some() { format!("theme = \"./{THEME_FOLDER}\"") } else { "# theme = \"ledger\"".into() };
        files.push((config, include_str!("../starters/config.toml").replace("THEME_LINE", &theme_line).into()));
    }
    let install = arguments.install_from.as_deref().map(Install::resolve).transpose()?;
    let deployment =
        host.map(|host| Deployment { input: &input, host, install, imports_releases: arguments.import_releases });
    let warnings = deployment.as_ref().map(Deployment::warnings).unwrap_or_default();
    files.extend(deployment.as_ref().map(Deployment::file).transpose()?.map(|(path, text)| (path, text.into())));
    if let Some(name) = theme {
        bundled_theme(name)?;
        let (folder, settings) = (input.root.join(THEME_FOLDER), include_str!("../starters/theme.toml"));
        files.push((folder.join("theme.toml"), settings.replace("THEME_NAME", name).into()));
        files.push((folder.join("styles/theme.css"), include_str!("../starters/theme.css").into()));
    }

    if let Some((present, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Diagnostic::new(
            format!("{} exists, so nothing was written", from_working_folder(present)),
            "edit it, or move it away and run this again",
        ));
    }
    for (path, bytes) in &files {
        let created =
            path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::File::create_new(path));
        created.and_then(|mut file| file.write_all(bytes)).map_err(Diagnostic::io("write", path))?;
    }
    files.iter().for_each(|(path, _)| terminal.say(&format!("Wrote {}", from_working_folder(path))));
    if theme.is_some() && has_config {
        terminal.say(&format!("Set theme = \"./{THEME_FOLDER}\" in {} to use the theme", Config::FILE));
    }
    if !terminal.is_quiet {
        terminal.warnings(&warnings);
    }
    deployment.iter().for_each(|deployment| terminal.say(&deployment.next_step()));
    Ok(())
}

fn from_working_folder(path: &Path) -> String {
    let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}
