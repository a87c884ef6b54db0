//! Where a deployment gets changebook from. It is in no package registry, where anyone could publish under its name,
//! so it comes from an address, pinned by a hash.

use std::path::Path;
use std::process::{Command, Stdio};

use sha2::{Digest, Sha256};
use url::Url;

use crate::model::{Diagnostic, Result};
use crate::source::run_git;

/// What a deployment runs in place of the installation until it is told where to get changebook.
pub const FAILING_INSTALL: &str = "echo 'This file does not say where to get changebook. Delete it, and run changebook init again with --install-from URL.' >&2 && exit 1";
const ARCHIVE_ENDINGS: [&str; 3] = [".tar.gz", ".tgz", ".zip"];
const GZIP_START: [u8; 2] = [0x1f, 0x8b];

pub struct Install {
    url: Url,
    pub pin: Pin,
}

pub enum Pin {
    /// Of a git repository, which the deployment compiles.
    Commit(String),
    /// Of a release archive.
    Sha256(String),
}

impl Install {
    /// `written` is an address or a path. After a `#` may follow a commit, tag or branch, or `sha256=` and a hash.
    pub fn resolve(written: &str) -> Result<Self> {
        let (address, fragment) = written.split_once('#').map_or((written, None), |(url, rest)| (url, Some(rest)));
        let url = plain_url(address).ok_or_else(|| {
            Diagnostic::new(
                "--install-from is not a git URL or an archive's address that can be written into a deployment file",
                "give one such as https://github.com/owner/changebook, with no password or token",
            )
        })?;
        let pin = if ARCHIVE_ENDINGS.iter().any(|ending| url.path().ends_with(ending)) {
            Pin::Sha256(archive_hash(&url, fragment)?)
        } else {
            Pin::Commit(commit(url.as_str(), fragment.unwrap_or("HEAD"))?)
        };
        Ok(Self { url, pin })
    }

    /// The shell commands that leave the program at `.changebook-bin/bin/changebook`.
    pub fn commands(&self) -> Vec<String> {
        let url = &self.url;
        match &self.pin {
            // `+stable` overrides a `rust-toolchain.toml` in the user's repository, whose compiler may be too old.
            Pin::Commit(commit) => vec![format!(
                "if [ ! -x .changebook-bin/bin/changebook ]; then \
                 rustup toolchain install stable --profile minimal --no-self-update && \
                 cargo +stable install --git '{url}' --rev {commit} --locked --root .changebook-bin changebook; fi"
            )],
            Pin::Sha256(hash) => vec![
                "mkdir -p .changebook-bin/bin".into(),
                format!(
                    "curl --fail --silent --show-error --location --retry 3 --output .changebook-bin/archive '{url}'"
                ),
                format!("echo '{hash}  .changebook-bin/archive' | sha256sum --check --strict"),
                "tar -xzf .changebook-bin/archive -C .changebook-bin/bin --strip-components 1".into(),
            ],
        }
    }

    pub fn warning(&self) -> Option<Diagnostic> {
        let is_local = matches!(self.url.host_str(), None | Some("localhost" | "127.0.0.1"));
        is_local.then(|| {
            Diagnostic::new(
                format!("the deployment installs from {}, which is on this machine and not on the host", self.url),
                "delete the file, and run this again with an address that the host can reach",
            )
        })
    }
}

/// The archive is fetched, unless the hash is given.
fn archive_hash(url: &Url, fragment: Option<&str>) -> Result<String> {
    let name = url.path().rsplit('/').next().unwrap_or_default();
    if ["apple", "windows", "aarch64", ".zip"].iter().any(|other| name.contains(other)) {
        let hint = "give the archive whose name ends in x86_64-unknown-linux-gnu.tar.gz";
        return Err(Diagnostic::new(format!("{name} is not for the hosts' machines, which run Linux on x86-64"), hint));
    }
    let failed = |cause: &str| {
        let hint = "check the address, or add the archive's hash to it: --install-from URL#sha256=HASH";
        Diagnostic::new(format!("cannot find the SHA-256 of {url}: {cause}"), hint)
    };
    if let Some(fragment) = fragment {
        let hash = fragment.strip_prefix("sha256=").filter(|hash| is_hash(hash, 64));
        return hash.map(str::to_lowercase).ok_or_else(|| failed("after the # must come sha256= and 64 hex digits"));
    }
    let options = ["--fail", "--silent", "--show-error", "--location", "--max-time", "300", "--max-filesize", "200M"];
    let fetched = Command::new("curl").args(options).arg(url.as_str()).stdin(Stdio::null()).output();
    let fetched = fetched.map_err(|error| failed(&format!("cannot run curl: {error}")))?;
    if !fetched.status.success() {
        return Err(failed(String::from_utf8_lossy(&fetched.stderr).lines().next().unwrap_or_default()));
    }
    // A private repository may answer with its login page.
    if !fetched.stdout.starts_with(&GZIP_START) {
        return Err(failed("what it holds is no .tar.gz archive"));
    }
    Ok(Sha256::digest(&fetched.stdout).iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Git is asked for the commit, unless it is given in full.
fn commit(url: &str, revision: &str) -> Result<String> {
    let is_commit = |text: &str| is_hash(text, 40) || is_hash(text, 64);
    if is_commit(revision) {
        return Ok(revision.to_owned());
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
    let arguments: Vec<&str> = ["ls-remote", "--", url].into_iter().chain(wanted.iter().map(String::as_str)).collect();
    let listed = run_git(Path::new("."), &arguments).map_err(failed)?;
    let commit_of =
        |name: &String| listed.lines().find_map(|line| line.strip_suffix(name.as_str())?.strip_suffix('\t'));
    let commit = wanted.iter().find_map(commit_of).filter(|commit| is_commit(commit));
    commit.map(str::to_owned).ok_or_else(|| failed("it has no such branch or tag".into()))
}

fn is_hash(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|b| b.is_ascii_hexdigit())
}

/// The address as cargo and curl take it, if it holds no secret and nothing that a shell, YAML or TOML would read.
fn plain_url(address: &str) -> Option<Url> {
    let url = match address.split_once(':') {
        Some((_, rest)) if rest.starts_with("//") => Url::parse(address).ok()?,
        Some((server, path)) if server.contains('@') => Url::parse(&format!("ssh://{server}/{path}")).ok()?,
        _ => Url::from_file_path(Path::new(address).canonicalize().ok()?).ok()?,
    };
    let has_secret = url.password().is_some() || (url.scheme() != "ssh" && !url.username().is_empty());
    let is_plain = url.as_str().chars().all(|c| c.is_ascii_alphanumeric() || ":/._-~@%+".contains(c));
    (["https", "http", "ssh", "git", "file"].contains(&url.scheme()) && !has_secret && is_plain).then_some(url)
}
