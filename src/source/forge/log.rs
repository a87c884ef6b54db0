//! The commits of HEAD and of all tags, from one run of git.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::model::stable_hash;
use crate::source::Checkout;

/// `%aN` and `%aE` have `.mailmap` applied. The message comes last, since it alone has several lines.
const FORMAT: &str = "--format=%H%n%P%n%aN%n%aE%n%ae%n%B";

pub struct Commit<'a> {
    pub hash: &'a str,
    /// Hashes with spaces between them.
    pub parents: &'a str,
    pub author: Signature<'a>,
    pub message: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Signature<'a> {
    pub name: &'a str,
    /// After `.mailmap`, and as committed.
    pub addresses: [&'a str; 2],
}

/// Changes when git's answer may have.
pub fn stamp(Checkout { top, store }: &Checkout) -> u64 {
    // In a worktree or a submodule, `.git` is a file that names the folder with its HEAD.
    let pointer = std::fs::read_to_string(top.join(".git")).unwrap_or_default();
    let git = top.join(pointer.strip_prefix("gitdir:").map_or(".git", str::trim));
    let own = ["HEAD", "logs/HEAD"].map(|name| git.join(name));
    let shared = ["refs/heads", "refs/tags", "packed-refs", "shallow"].map(|name| store.join(name));
    let files = own.into_iter().chain(shared).chain([top.join(".mailmap")]);
    let times = files.map(|file| file.metadata().ok()?.modified().ok());
    stable_hash(format!("{:?}", times.collect::<Vec<_>>()))
}

/// Other branches are left out: they hold work that is not released, and differ from clone to clone.
pub fn ask_git(root: &Path) -> String {
    let output = Command::new("git")
        .arg("-C")
        .arg(root)
        .args(["log", "-z", "--no-show-signature", "--encoding=UTF-8", FORMAT, "HEAD", "--tags", "--"])
        // Into a pipe, git would otherwise write each commit by itself.
        .env("GIT_FLUSH", "0")
        .stdin(Stdio::null())
        .output();
    output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default()
}

/// Oldest first.
pub fn commits(log: &str) -> Vec<Commit<'_>> {
    log.rsplit('\0').filter_map(commit).collect()
}

fn commit(entry: &str) -> Option<Commit<'_>> {
    let mut lines = entry.splitn(6, '\n');
    Some(Commit {
        hash: lines.next()?,
        parents: lines.next()?,
        author: Signature { name: lines.next()?, addresses: [lines.next()?, lines.next()?] },
        message: lines.next()?,
    })
}
