//! The project's name and repository, where a package manifest gives them.

use std::path::Path;

use serde_json::Value;

use super::reads::Reads;
use crate::model::{Manifest, Repo};

const FILES: [&str; 3] = ["Cargo.toml", "package.json", "pyproject.toml"];
const NAMES: &[&str] = &["/package/name", "/name", "/project/name", "/tool/poetry/name"];
const REPOS: &[&str] = &[
    "/package/repository",
    "/workspace/package/repository",
    "/repository",
    "/repository/url",
    "/project/urls/Repository",
    "/project/urls/repository",
    "/project/urls/Source",
];

/// A manifest is another tool's file, so one that cannot be read says nothing.
pub fn read_manifest(root: &Path, reads: &Reads) -> Manifest {
    let read = |name: &str| -> Option<Value> {
        let text = &reads.text_or_empty(&root.join(name));
        if name.ends_with(".json") { serde_json::from_str(text).ok() } else { toml::from_str(text).ok() }
    };
    let manifests: Vec<Value> = FILES.into_iter().filter_map(read).collect();
    let find = |keys: &[&str]| {
        manifests.iter().find_map(|manifest| keys.iter().find_map(|key| manifest.pointer(key)?.as_str()))
    };
    Manifest { name: find(NAMES).map(str::to_owned), repo: find(REPOS).and_then(Repo::of_remote) }
}
