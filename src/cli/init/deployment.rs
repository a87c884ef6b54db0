//! The file that builds and publishes the site on a host.

use std::path::{Path, PathBuf};

use super::clones::clone_commands;
use super::install::{FAILING_INSTALL, Install, Pin};
use crate::model::{Diagnostic, Result};
use crate::source::{Checkout, Input, Reads, run_git};

/// A workflow that holds one of these publishes to GitHub Pages.
const PAGES_MARKS: &[&str] = &["deploy-pages", "gh-pages", "github-pages", "gh-deploy"];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Host {
    Github,
    Gitlab,
    Netlify,
    Cloudflare,
}

pub struct Deployment<'a> {
    pub input: &'a Input,
    pub host: Host,
    pub install: Option<Install>,
    pub imports_releases: bool,
}

impl Deployment<'_> {
    /// Hosts look for their file at the top of the repository.
    fn top(&self) -> PathBuf {
        Checkout::around(&self.input.root).map_or_else(|| self.input.root.clone(), |checkout| checkout.top)
    }

    /// The path and the text of the file to write.
    pub fn file(&self) -> Result<(PathBuf, String)> {
        let (name, template) = match self.host {
            Host::Github => (".github/workflows/changebook.yml", include_str!("../starters/github.yml")),
            Host::Cloudflare => {
                (".github/workflows/changebook-cloudflare.yml", include_str!("../starters/cloudflare.yml"))
            }
            Host::Gitlab => (".gitlab-ci.yml", include_str!("../starters/gitlab.yml")),
            Host::Netlify => ("netlify.toml", include_str!("../starters/netlify.toml")),
        };
        if self.imports_releases && (self.host != Host::Github || self.input.file.is_some()) {
            let hint = "use it with --host github, and give the project's folder as PATH";
            return Err(Diagnostic::new("--import-releases needs GitHub's workflow and a folder to import into", hint));
        }
        let top = self.top();
        let clones = clone_commands(self.input, &top)?;
        if self.imports_releases && clones.is_some() {
            let hint = "add `changebook import` to the workflow for each project that needs it";
            return Err(Diagnostic::new("--import-releases is for a site of one project", hint));
        }
        let folders = self
            .input
            .root
            .strip_prefix(&top)
            .into_iter()
            .flatten()
            .map(|folder| folder.to_string_lossy().into_owned());
        let source =
            std::iter::once(".".to_owned()).chain(folders).chain(self.input.file.clone()).collect::<Vec<_>>().join("/");
        // The path goes into a shell command inside YAML or TOML, so it may hold only characters that need no quoting.
        if !source.chars().all(|c| c.is_alphanumeric() || " ./_-+@".contains(c)) {
            return Err(Diagnostic::new(
                format!("the path {source} cannot be written safely into {name}"),
                "rename it, or write that file yourself",
            ));
        }
        let releases = if source == "." { "releases".to_owned() } else { format!("'{source}/releases'") };
        let text = self
            .lines(template, clones.as_deref())
            .replace("{releases}", &releases)
            .replace("{source}", &format!("'{source}'"));
        Ok((top.join(name), text))
    }

    /// A template's line that starts with a `{condition}` is kept only where that holds. Those with `{install}` and
    /// `{clone}` are repeated for each of their commands.
    fn lines(&self, template: &str, clones: Option<&[String]>) -> String {
        let commit = match &self.install {
            Some(Install { pin: Pin::Commit(commit), .. }) => Some(commit.as_str()),
            _ => None,
        };
        let commands = self.install.as_ref().map_or_else(|| vec![FAILING_INSTALL.into()], Install::commands);
        let filled = |line: &str| match line.split_once('}') {
            Some(("{import", rest)) => self.imports_releases.then(|| rest.to_owned()),
            Some(("{git", rest)) => commit.map(|commit| rest.replace("{commit}", commit)),
            Some(("{archive", rest)) => commit.is_none().then(|| rest.to_owned()),
            Some(("{projects", rest)) => clones.map(|_| rest.to_owned()),
            Some(("{clones", rest)) => clones.filter(|clones| !clones.is_empty()).map(|_| rest.to_owned()),
            _ if line.contains("{clone}") => Some(clones?.iter().map(|it| line.replace("{clone}", it)).collect()),
            _ if line.contains("{install}") => Some(commands.iter().map(|it| line.replace("{install}", it)).collect()),
            _ => Some(line.to_owned()),
        };
        template.split_inclusive('\n').filter_map(filled).collect()
    }

    /// What stands in the way of a deployment. Call this before the file is written, or it would find that file.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::from_iter(self.install.as_ref().and_then(Install::warning));
        if self.install.is_none() {
            warnings.push(Diagnostic::new(
                "the deployment fails until it is told where to get changebook",
                "delete the file, and run this again with --install-from URL, the release archive or the repository that you got changebook from",
            ));
        }
        if let Some(other) = (self.host == Host::Github).then(|| other_pages_deployment(&self.top())).flatten() {
            warnings.push(Diagnostic::new(
                format!(
                    "this repository already deploys to GitHub Pages, by {other}, and one site would replace the other"
                ),
                "delete the new workflow, and have that deployment run `changebook build --out ITS_FOLDER/releases`",
            ));
        }
        if self.imports_releases && run_git(&self.input.root, &["check-ignore", "--quiet", "releases/"]).is_ok() {
            let hint = "add \"releases\" to `content` in changebook.toml";
            warnings
                .push(Diagnostic::new("git ignores releases/, so what is imported there would not be published", hint));
        }
        warnings
    }

    pub fn next_step(&self) -> String {
        let step = match self.host {
            Host::Github => "Next: under Settings > Pages, choose GitHub Actions as the source, then commit and push.",
            Host::Gitlab => "Next: commit and push. The site's address is under Deploy > Pages.",
            Host::Netlify => "Next: commit and push, then import the repository in Netlify.",
            Host::Cloudflare => {
                "Next: create the Pages project, and add the secrets and the variable that the workflow's first lines name."
            }
        };
        // These two hosts have no schedule in their files.
        let has_projects = self.input.read_config(&Reads::default()).is_ok_and(|config| !config.projects.is_empty());
        let schedule = match self.host {
            Host::Gitlab if has_projects => " Then add a daily run under Build > Pipeline schedules.",
            Host::Netlify if has_projects => " Then add a build hook, and have a scheduler call it daily.",
            _ => "",
        };
        [step, schedule].concat()
    }
}

fn other_pages_deployment(top: &Path) -> Option<String> {
    let deploys = |path: &PathBuf| {
        std::fs::read_to_string(path).is_ok_and(|text| PAGES_MARKS.iter().any(|mark| text.contains(mark)))
    };
    let workflows = top.join(".github/workflows").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let workflow =
        workflows.filter(deploys).min().and_then(|path| Some(path.strip_prefix(top).ok()?.display().to_string()));
    workflow.or_else(|| {
        let branches = run_git(top, &["for-each-ref", "refs/heads/gh-pages", "refs/remotes/*/gh-pages"]).ok()?;
        (!branches.is_empty()).then(|| "the branch gh-pages".to_owned())
    })
}
