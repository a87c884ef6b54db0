//! `init`: starter files. It overwrites nothing, and what it writes publishes no more than `build PATH` does.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::arguments::Source;
use super::terminal::Terminal;
use crate::model::{Config, Diagnostic, Result};
use crate::source::{Input, bundled_theme};

const THEME_FOLDER: &str = "theme";

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  changebook init --host github\n  changebook init --theme ledger")]
pub struct Arguments {
    #[command(flatten)]
    pub source: Source,
    /// Also write the file that publishes the site there
    #[arg(long, value_enum)]
    host: Option<Host>,
    /// Also copy this bundled theme into theme/
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Host {
    Github,
    Gitlab,
    Netlify,
    Cloudflare,
}

pub fn run(arguments: Arguments, terminal: &Terminal) -> Result<()> {
    let (input, host, theme) = (Input::open(&arguments.source.path)?, arguments.host, arguments.theme.as_deref());
    let config = input.root.join(Config::FILE);
    let has_config = config.symlink_metadata().is_ok();
    let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    if !has_config || (host.is_none() && theme.is_none()) {
        let theme_line =
            if theme.is_some() { format!("theme = \"./{THEME_FOLDER}\"") } else { "# theme = \"ledger\"".into() };
        files.push((config, include_str!("starters/changebook.toml").replace("THEME_LINE", &theme_line).into()));
    }
    files.extend(host.map(|host| deployment(&input, host)).transpose()?);
    let theme_files = theme.map(bundled_theme).transpose()?.unwrap_or_default();
    let named = files.len();
    files.extend(
        theme_files.into_iter().map(|(path, file)| (input.root.join(THEME_FOLDER).join(path), file.bytes.into())),
    );

    if let Some((present, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Diagnostic::new(
            format!("{} exists, so nothing was written", shown(present)),
            "edit it, or move it away and run this again",
        ));
    }
    for (path, bytes) in &files {
        let created =
            path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::File::create_new(path));
        created.and_then(|mut file| file.write_all(bytes)).map_err(Diagnostic::io("write", path))?;
    }
    files[..named].iter().for_each(|(path, _)| terminal.say(&format!("Wrote {}", shown(path))));
    if theme.is_some() {
        let next = if has_config {
            format!("; set theme = \"./{THEME_FOLDER}\" in {} to use it", Config::FILE)
        } else {
            String::new()
        };
        terminal.say(&format!("Copied the theme to {}{next}", shown(&input.root.join(THEME_FOLDER))));
    }
    host.into_iter().for_each(|host| terminal.say(next_step(host)));
    Ok(())
}

/// Hosts look for their file at the top of the repository, so it names the way from there.
fn deployment(input: &Input, host: Host) -> Result<(PathBuf, Vec<u8>)> {
    let (name, template) = match host {
        Host::Github => (".github/workflows/changebook.yml", include_str!("starters/github.yml")),
        Host::Gitlab => (".gitlab-ci.yml", include_str!("starters/gitlab.yml")),
        Host::Netlify => ("netlify.toml", include_str!("starters/netlify.toml")),
        Host::Cloudflare => (".github/workflows/changebook-cloudflare.yml", include_str!("starters/cloudflare.yml")),
    };
    let top = input.root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&input.root);
    let folders =
        input.root.strip_prefix(top).into_iter().flatten().map(|folder| folder.to_string_lossy().into_owned());
    let source = std::iter::once(".".to_owned()).chain(folders).chain(input.file.clone()).collect::<Vec<_>>().join("/");
    // The path goes into a shell command inside YAML or TOML, where these are all that mean only themselves.
    if !source.chars().all(|c| c.is_alphanumeric() || " ./_-+@".contains(c)) {
        return Err(Diagnostic::new(
            format!("the path {source} cannot be written safely into {name}"),
            "rename it, or write that file yourself",
        ));
    }
    let text = template
        .replace("CHANGEBOOK_VERSION", env!("CARGO_PKG_VERSION"))
        .replace("SOURCE_PATH", &format!("'{source}'"));
    Ok((top.join(name), text.into()))
}

fn next_step(host: Host) -> &'static str {
    match host {
        Host::Github => "Next: under Settings > Pages, choose GitHub Actions as the source, then commit and push.",
        Host::Gitlab => "Next: commit and push. The site's address is under Deploy > Pages.",
        Host::Netlify => "Next: commit and push, then import the repository in Netlify.",
        Host::Cloudflare => {
            "Next: create the Pages project, and add the secrets and the variable that the workflow's first lines name."
        }
    }
}

fn shown(path: &Path) -> String {
    let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}
