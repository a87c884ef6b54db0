//! The project's repository and name, where the config does not give them.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::model::{Project, Repo, RepoLinks};

pub fn repo(project: &Project) -> Option<Repo> {
    let links = || project.documents.iter().flat_map(|document| &document.repos);
    // Only a link to a change or a tag shows that an address is a repository's. Other links then add to its weight.
    let mut linked: BTreeMap<&str, (usize, Repo)> = BTreeMap::new();
    for (repo, link) in links().filter_map(|(repo, links)| Some((repo, links.link_to_a_change.as_ref()?))) {
        linked.entry(&repo.key).or_insert_with(|| (0, repo.clone().shaped_like(link)));
    }
    for (repo, links) in links() {
        linked.entry(&repo.key).and_modify(|(weight, _)| *weight += links.weight);
    }
    if let Some(configured) = &project.config.repo {
        return Some(
            linked
                .remove(configured.key.as_str())
                .filter(|(_, repo)| repo.url == configured.url)
                .map_or(configured.clone(), |(_, repo)| repo),
        );
    }
    let declared = project.git.origin.as_ref().or(project.manifest.repo.as_ref());
    // A file that writes `#12` for its own pull requests links only other projects', so its most linked may be foreign.
    let releases = project.documents.par_iter().flat_map_iter(|document| &document.releases);
    let cited = releases.flat_map_iter(|release| release.notes.iter().flat_map(|note| &note.prs));
    let bare = cited.filter(|pr| pr.repo.is_none()).count();
    let Some((weight, most_linked)) = linked.into_values().max_by_key(|(weight, _)| *weight) else {
        return declared.cloned();
    };
    if weight >= bare {
        return Some(most_linked);
    }
    // Among many bare numbers, a few links to another project's fixes do not make that repository this project's.
    let own_name = project.manifest.name.as_ref().unwrap_or(&project.folder_name);
    let is_namesake = |repo: &Repo| repo.name().eq_ignore_ascii_case(own_name);
    let namesake = || links().map(|(repo, _)| repo).find(|repo| is_namesake(repo)).cloned();
    let is_convincing = is_namesake(&most_linked) || weight >= (2 * RepoLinks::CITATION).max(bare / 10);
    declared.cloned().or(is_convincing.then_some(most_linked)).or_else(namesake)
}

pub fn name<'a>(project: &'a Project, repo: Option<&'a Repo>) -> Option<&'a str> {
    let products = project
        .documents
        .iter()
        .filter_map(|document| Some((&document.releases.first()?.version, document.product.as_deref()?)));
    let product = products.max().map(|(_, product)| product);
    let known = project.manifest.name.as_deref().or(project.git.origin.as_ref().or(repo).map(Repo::name));
    // A repository's name is in lower case, where the notes may know the capitals.
    let name = known.filter(|known| !product.is_some_and(|product| product.eq_ignore_ascii_case(known))).or(product);
    project.config.title.as_deref().or(name)
}
