//! The commits of HEAD and of all tags, from one run of git.

use std::path::Path;

use crate::source::git::{Checkout, run_git};
use crate::source::reads::Reads;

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

/// Notes the files that decide which commits the log has.
pub fn look_at_commits(checkout: &Checkout, reads: &Reads) {
    checkout.look_at_tags(reads);
    reads.look_at(&checkout.head_store.join("reftable/tables.list"));
    if let Some(branch) = reads.text_or_empty(&checkout.head_store.join("HEAD")).strip_prefix("ref: ") {
        reads.look_at(&checkout.store.join(branch.trim()));
    }
}

/// Other branches are left out: they hold work that is not released, and differ from clone to clone.
pub fn read(root: &Path) -> String {
    let arguments = ["log", "-z", "--no-show-signature", "--encoding=UTF-8", FORMAT, "HEAD", "--tags", "--"];
    run_git(root, &arguments).unwrap_or_default()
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
