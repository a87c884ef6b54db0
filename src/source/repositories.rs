//! Stops a project whose folders are plainly different repositories, since their versions and numbers would be mixed.

use std::collections::BTreeMap;
use std::path::Path;

use super::git::{Checkout, GitCache};
use super::input::read_config;
use super::reads::Reads;
use super::{names, read_manifest};
use crate::model::{Config, Diagnostic, Document, Project, Repo, Result};

const HINT: &str = "give each folder as a PATH of its own, or list it under [[projects]] in changebook.toml";

/// The repository that a folder below the project's says it is.
struct Declared<'a> {
    folder: &'a str,
    repo: Repo,
    is_of_manifest: bool,
}

/// Where all the notes lie in folders that name one repository, that becomes the project's.
pub fn check_one_repository(project: &mut Project, root: &Path, reads: &Reads) -> Result<()> {
    let changelogs: Vec<&Document> =
        project.documents.iter().filter(|document| !document.releases.is_empty()).map(AsRef::as_ref).collect();
    let mut by_folder: BTreeMap<&str, Vec<&Document>> = BTreeMap::new();
    changelogs.iter().for_each(|document| by_folder.entry(names::split(&document.path).0).or_default().push(document));
    let declared: Vec<Option<Declared>> =
        by_folder.iter().map(|(folder, documents)| declared(folder, documents, &project.config, root, reads)).collect();
    let Some(first) = declared.iter().flatten().next() else { return check_versions(&by_folder) };

    let differs = |repo: &&Repo| repo.key != first.repo.key;
    let conflict = |other: String| {
        let message = format!("{}/ is the repository {}, but {other}", first.folder, first.repo.url);
        let escape = if first.is_of_manifest { "; if they are one repository, set `repo` there" } else { "" };
        Err(Diagnostic::new(message, format!("{HINT}{escape}")))
    };
    if let Some(other) = declared.iter().flatten().find(|other| differs(&&other.repo)) {
        return conflict(format!("{}/ is {}", other.folder, other.repo.url));
    }
    let own = project.config.repo.as_ref().or(project.manifest.repo.as_ref());
    if let Some(own) = own.filter(differs) {
        return conflict(format!("the project is {}", own.url));
    }
    if own.is_none() && !first.is_of_manifest {
        let is_origin = project.git.origin.as_ref().is_some_and(|origin| !differs(&origin));
        if !is_origin && declared.iter().any(Option::is_none) {
            return conflict("other notes lie outside it".into());
        }
        project.config.repo = Some(first.repo.clone());
    }
    check_versions(&by_folder)
}

/// What the nearest folder that says anything says, from `folder` upwards.
fn declared<'a>(
    folder: &'a str,
    documents: &[&Document],
    config: &Config,
    root: &Path,
    reads: &Reads,
) -> Option<Declared<'a>> {
    let notes = documents.iter().flat_map(|document| &document.releases).flat_map(|release| &release.notes);
    let has_bare_numbers = || notes.clone().flat_map(|note| &note.prs).any(|pr| pr.repo.is_none());
    let folders = std::iter::successors(Some(folder), |folder| Some(names::split(folder).0));
    folders.take_while(|folder| !folder.is_empty()).find_map(|folder| {
        let path = root.join(folder);
        let found = |repo, is_of_manifest| Declared { folder, repo, is_of_manifest };
        if let Some(repo) =
            read_config(&path.join(Config::FILE), Config::FILE, reads).ok().and_then(|config| config.repo)
        {
            return Some(found(repo, false));
        }
        // These two were not written for changebook, so they count only where a link would go wrong.
        let of_checkout = Checkout::at(&path).and_then(|_| {
            let mut git = GitCache::default();
            git.refresh(&path, reads);
            Some(found(git.facts(&path).origin.clone()?, false))
        });
        // A package that moved into a monorepo may still name its old home, so the project's `repo` outweighs it.
        let of_manifest = || Some(found(read_manifest(&path, reads).repo.filter(|_| config.repo.is_none())?, true));
        of_checkout.or_else(of_manifest).filter(|_| has_bare_numbers())
    })
}

/// Fails where two folders side by side each have notes for the same version, as `a/v1.0.0.md` and `b/v1.0.0.md` do.
fn check_versions(by_folder: &BTreeMap<&str, Vec<&Document>>) -> Result<()> {
    let mut known = BTreeMap::new();
    for (folder, documents) in by_folder {
        // The same less folders such as `releases/` and `1.x/`. Translations repeat versions too.
        let home = names::package_folder(folder);
        if home.is_empty() || names::folder_language(&format!("docs/{home}")).is_some() {
            continue;
        }
        let changelogs = documents.iter().filter(|document| document.announcement.is_none());
        let releases = changelogs.flat_map(|document| &document.releases);
        for release in releases.filter(|release| !release.notes.is_empty() && !release.is_imported) {
            let (other_home, other) =
                known.entry((&release.package, &release.version)).or_insert((home.clone(), release));
            if *other_home != home && release.version.precision() > 0 {
                let message = format!(
                    "version {} also stands at {}, so {other_home}/ and {home}/ seem to be different projects",
                    release.version, other.source
                );
                return Err(Diagnostic::new(message, HINT).at(release.source.clone()));
            }
        }
    }
    Ok(())
}
