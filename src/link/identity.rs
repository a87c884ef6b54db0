//! The project's repository and title, where the config does not give them.

use std::collections::BTreeMap;

use crate::model::{Project, Repo};

pub fn repo(project: &Project) -> Option<Repo> {
    let mut linked: BTreeMap<String, (usize, Repo)> = BTreeMap::new();
    for (address, (weight, link)) in project.documents.iter().flat_map(|document| &document.repos) {
        if let Some(repo) = Repo::parse(address) {
            linked.entry(repo.key.clone()).or_insert((0, repo.shaped_like(link))).0 += weight;
        }
    }
    if let Some(configured) = &project.config.repo {
        return Some(
            linked
                .remove(&configured.key)
                .filter(|(_, repo)| repo.url == configured.url)
                .map_or(configured.clone(), |(_, repo)| repo),
        );
    }
    let declared = project.git.origin.as_ref().or(project.manifest.repo.as_ref());
    // A file that cites by bare numbers links only what lies elsewhere, and then the most linked is a stranger.
    let notes = project.documents.iter().flat_map(|document| &document.releases).flat_map(|release| &release.notes);
    let bare = || notes.flat_map(|note| &note.prs).filter(|pr| pr.repo.is_none()).count();
    let most_linked = linked.into_values().max_by_key(|(weight, _)| *weight);
    most_linked
        .filter(|(weight, _)| declared.is_none() || *weight >= bare())
        .map(|(_, repo)| repo)
        .or(declared.cloned())
}

pub fn title(project: &Project, repo: Option<&Repo>) -> String {
    let product = || project.documents.iter().find_map(|document| document.product.clone());
    (project.config.title.clone())
        .or_else(|| project.manifest.name.clone())
        .or_else(|| project.git.origin.as_ref().or(repo).map(|repo| repo.name().to_owned()))
        .or_else(product)
        .unwrap_or_else(|| project.folder_name.clone())
}
