//! What git knows about the project: its origin and the dates of its tags. Without git, it knows nothing.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::SystemTime;

use crate::model::{Date, Git, Repo};

/// Saves a preview from starting git at each edit.
#[derive(Default)]
pub struct GitCache(Option<(Vec<SystemTime>, Arc<Git>)>);

impl GitCache {
    pub fn read(&mut self, root: &Path) -> Arc<Git> {
        let Some(top) = root.ancestors().find(|folder| folder.join(".git").exists()) else { return Arc::default() };
        let places = ["refs/tags", "packed-refs", "config"]
            .into_iter()
            .flat_map(|name| walkdir::WalkDir::new(top.join(".git").join(name)));
        let stamps: Vec<SystemTime> = places
            .flatten()
            .filter(|entry| entry.depth() == 0 || entry.file_type().is_dir())
            .filter_map(|entry| entry.path().metadata().ok()?.modified().ok())
            .collect();
        self.0.take_if(|(known, _)| *known != stamps);
        self.0.get_or_insert_with(|| (stamps, Arc::new(ask_git(top, root)))).1.clone()
    }
}

fn ask_git(top: &Path, root: &Path) -> Git {
    let run = |arguments: &[&str]| {
        let output = Command::new("git").arg("-C").arg(top).args(arguments).stdin(Stdio::null()).output();
        output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default()
    };
    // A tag's date is in its author's time zone, so it is the same wherever the site is built.
    let (tags, origin) = rayon::join(
        || run(&["for-each-ref", "--format=%(refname:strip=2) %(creatordate:short)", "refs/tags"]),
        || run(&["config", "--get", "remote.origin.url"]),
    );
    let tags = tags.lines().filter_map(|line| line.split_once(' '));
    let folders = root.strip_prefix(top).into_iter().flatten();
    Git {
        // A clone of a local folder has no address that a reader could follow.
        origin: origin.contains(':').then(|| Repo::parse(&origin)).flatten(),
        tags: tags.filter_map(|(name, date)| Some((name.to_owned(), Date::parse_iso(date)?))).collect(),
        prefix: folders.map(|folder| format!("{}/", folder.to_string_lossy())).collect(),
    }
}
