//! The project's repository and title, where the config does not give them.

use std::collections::BTreeMap;

use crate::model::{Project, Repo, RepoLinks};

pub fn repo(project: &Project) -> Option<Repo> {
    let mut linked: BTreeMap<String, (usize, Repo)> = BTreeMap::new();
    let links = || project.documents.iter().flat_map(|document| &document.repos);
    let mut all: Vec<_> = links().collect();
    all.sort_by_key(|(_, links)| links.link_to_a_change.is_none());
    for (repo, links) in all.into_iter().filter_map(|(address, links)| Some((Repo::parse(address)?, links))) {
        if let Some(link) = &links.link_to_a_change {
            linked.entry(repo.key.clone()).or_insert((0, repo.clone().shaped_like(link)));
        }
        linked.entry(repo.key).and_modify(|(weight, _)| *weight += links.weight);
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
    let bare = notes.flat_map(|note| &note.prs).filter(|pr| pr.repo.is_none()).count();
    let Some((weight, most_linked)) = linked.into_values().max_by_key(|(weight, _)| *weight) else {
        return declared.cloned();
    };
    if weight >= bare {
        return Some(most_linked);
    }
    // Among many bare numbers, a few links to another project's fixes do not make that repository this project's.
    let own_name = project.manifest.name.as_ref().unwrap_or(&project.folder_name);
    let is_namesake = |repo: &Repo| repo.name().eq_ignore_ascii_case(own_name);
    let namesake = || links().filter_map(|(address, _)| Repo::parse(address)).find(is_namesake);
    let is_convincing = is_namesake(&most_linked) || weight >= (2 * RepoLinks::CITATION).max(bare / 10);
    declared.cloned().or(is_convincing.then_some(most_linked)).or_else(namesake)
}

pub fn title(project: &Project, repo: Option<&Repo>) -> String {
    let products = project
        .documents
        .iter()
        .filter_map(|document| Some((&document.releases.first()?.version, document.product.as_deref()?)));
    let product = products.max().map(|(_, product)| product);
    let known = project.manifest.name.as_deref().or(project.git.origin.as_ref().or(repo).map(Repo::name));
    // A repository's name is in lower case, where the notes may know the capitals.
    let name = known.filter(|known| !product.is_some_and(|product| product.eq_ignore_ascii_case(known))).or(product);
    project.config.title.as_deref().or(name).unwrap_or(&project.folder_name).to_owned()
}
