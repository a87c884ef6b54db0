//! Weighs the repositories that a file links, since the heaviest is likely the project's own.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Tag};

use super::markdown::Markdown;
use super::references::{self, RepoLink};
use crate::model::{Repo, RepoLinks, SourceFile};

/// The page that a release was imported from outweighs any links in its text.
const IMPORT_WEIGHT: usize = 100_000;

pub fn linked_by(file: &SourceFile, markdown: &Markdown) -> Vec<(Repo, RepoLinks)> {
    let mut repos: BTreeMap<&str, RepoLinks> = BTreeMap::new();
    for (event, _) in &markdown.events {
        if let Event::Start(Tag::Link { dest_url, .. }) = event
            && let Some(RepoLink { repo, weight, is_change_or_tag }) = references::repo_of(dest_url)
        {
            let links = repos.entry(repo).or_default();
            links.weight += weight;
            if is_change_or_tag {
                links.link_to_a_change.get_or_insert_with(|| dest_url.to_string());
            }
        }
    }
    if let Some(url) = file.front.get("url").filter(|_| file.front.is_imported())
        && let Some(RepoLink { repo, .. }) = references::repo_of(url)
    {
        repos.insert(repo, RepoLinks { weight: IMPORT_WEIGHT, link_to_a_change: Some(url.to_owned()) });
    }
    repos.into_iter().filter_map(|(address, links)| Some((Repo::parse(address)?, links))).collect()
}
