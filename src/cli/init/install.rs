//! Where a deployment gets changebook from. It is in no package registry, where anyone could publish under
//! its name, so it is installed from git.

use std::path::Path;

use crate::model::{Diagnostic, Result};
use crate::source::run_git;

pub struct Install {
    url: String,
    pub commit: String,
}

impl Install {
    /// `written` is a clone URL or a folder, perhaps with `#` and a commit, tag or branch. Git is asked for the commit,
    /// unless it is given in full.
    pub fn resolve(written: &str) -> Result<Self> {
        let (address, revision) = written.split_once('#').unwrap_or((written, "HEAD"));
        let url = clone_url(address).ok_or_else(|| {
            Diagnostic::new(
                "--install-from is not a git URL that can be written into a deployment file",
                "give one such as https://github.com/owner/changebook, with no password or token",
            )
        })?;
        if is_commit(revision) {
            return Ok(Self { url, commit: revision.to_owned() });
        }
        let failed = |cause: String| {
            let hint = "check the URL, or add the full commit to it: --install-from URL#COMMIT";
            Diagnostic::new(format!("cannot find the commit of {revision} in {url}: {cause}"), hint)
        };
        // An annotated tag is an object of its own, and `^{}` is the commit behind it.
        let wanted = [
            format!("refs/tags/{revision}^{{}}"),
            format!("refs/tags/{revision}"),
            format!("refs/heads/{revision}"),
            revision.to_owned(),
        ];
        let arguments: Vec<&str> =
            ["ls-remote", "--", &url].into_iter().chain(wanted.iter().map(String::as_str)).collect();
        let listed = run_git(Path::new("."), &arguments).map_err(failed)?;
        let commit_of =
            |name: &String| listed.lines().find_map(|line| line.strip_suffix(name.as_str())?.strip_suffix('\t'));
        let commit = wanted.iter().find_map(commit_of).filter(|commit| is_commit(commit));
        let commit = commit.ok_or_else(|| failed("it has no such branch or tag".into()))?.to_owned();
        Ok(Self { url, commit })
    }

    /// `+stable` overrides a `rust-toolchain.toml` in the user's repository, whose compiler may be too old.
    pub fn command(&self, options: &str) -> String {
        let Self { url, commit } = self;
        format!(
            "rustup toolchain install stable --profile minimal --no-self-update && \
             cargo +stable install --git '{url}' --rev {commit} --locked{options} changebook"
        )
    }
}

/// What a deployment runs in place of the installation until it is told where to get changebook.
pub const FAILING_INSTALL: &str = "echo 'This file does not say where to get changebook. Delete it, and run changebook init again with --install-from GIT_URL.' >&2 && exit 1";

fn is_commit(text: &str) -> bool {
    matches!(text.len(), 40 | 64) && text.bytes().all(|b| b.is_ascii_hexdigit())
}

/// The address as cargo takes it, if it holds no secret and nothing that a shell, YAML or TOML would read.
fn clone_url(address: &str) -> Option<String> {
    let url = match address.split_once(':') {
        Some((_, rest)) if rest.starts_with("//") => url::Url::parse(address).ok()?,
        Some((server, path)) if server.contains('@') => url::Url::parse(&format!("ssh://{server}/{path}")).ok()?,
        _ => url::Url::from_file_path(Path::new(address).canonicalize().ok()?).ok()?,
    };
    let has_secret = url.password().is_some() || (url.scheme() != "ssh" && !url.username().is_empty());
    let is_plain = url.as_str().chars().all(|c| c.is_ascii_alphanumeric() || ":/._-~@%+".contains(c));
    (["https", "http", "ssh", "git", "file"].contains(&url.scheme()) && !has_secret && is_plain).then(|| url.into())
}
