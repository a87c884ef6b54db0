//! Makes the unreleased release out of changesets and towncrier fragments.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::fragment;
use crate::model::{Block, Document, Release, Result, SourceFile, short_package_name};
use crate::parse::Vocabulary;
use crate::source::{Discovery, Fragment, PackageFolders};

/// The name that each package is published under, by its name here. The project itself has none.
pub type PublishedNames = BTreeMap<Option<String>, String>;

/// One unreleased release for each package of each folder.
pub fn documents(
    discovery: &Discovery,
    published: &mut PublishedNames,
    vocabulary: &Vocabulary,
) -> Result<Vec<Arc<Document>>> {
    let fragments = &discovery.pending;
    // With no manifest to compare with, changesets that all name one package are about the project itself.
    let names: BTreeSet<_> = fragments.iter().filter_map(|fragment| fragment.package.as_ref()).collect();
    let is_one_package =
        names.len() == 1 && published.is_empty() && discovery.package_folders.values().all(Option::is_none);
    let mut groups: BTreeMap<_, Vec<&Fragment>> = BTreeMap::new();
    for fragment in fragments {
        let package = match &fragment.package {
            _ if is_one_package => None,
            Some(name) => package_named(name, published),
            None => package_around(&fragment.path, &discovery.package_folders),
        };
        let folder = &fragment.path[..fragment.path.rfind('/').map_or(0, |slash| slash + 1)];
        groups.entry((folder, package)).or_default().push(fragment);
    }
    let mut documents = Vec::new();
    for (serial, ((folder, package), mut fragments)) in groups.into_iter().enumerate() {
        // No such file exists. It is in the fragments' folder, so that their relative links still work.
        let path = format!("{folder}+unreleased{serial}.md");
        fragments.sort_by_key(|fragment| (&fragment.section, fragment.number));
        let read = |fragment: &&Fragment| fragment::read(fragment, &path, package.clone(), vocabulary);
        let parts: Vec<_> = fragments.par_iter().map(read).collect();
        documents.extend(joined(&path, parts.into_iter().collect::<Result<_>>()?).map(Arc::new));
    }
    Ok(documents)
}

/// A package that has no changelog yet is added to `published`.
fn package_named(name: &str, published: &mut PublishedNames) -> Option<String> {
    if let Some((package, _)) = published.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)) {
        return package.clone();
    }
    let short = Some(short_package_name(name).to_owned());
    let package = if published.contains_key(&short) { Some(name.to_owned()) } else { short };
    published.insert(package.clone(), name.to_owned());
    package
}

fn package_around(path: &str, package_folders: &PackageFolders) -> Option<String> {
    package_folders.iter().rfind(|(home, _)| Path::new(path).starts_with(home)).and_then(|(_, package)| package.clone())
}

fn joined(path: &str, parts: Vec<Document>) -> Option<Document> {
    let mut document = Document { path: path.into(), ..Document::default() };
    let mut releases = Vec::new();
    for part in parts {
        document.warnings.extend(part.warnings);
        document.links.extend(part.links);
        document.repos.extend(part.repos);
        releases.extend(part.releases.into_iter().map(Arc::unwrap_or_clone));
    }
    let mut release = releases.into_iter().reduce(append)?;
    release.settle_anchors();
    document.releases.push(Arc::new(release));
    Some(document)
}

/// Notes of one section come one after another, and make one list.
fn append(mut release: Release, next: Release) -> Release {
    let offset = release.notes.len();
    for mut section in next.sections.into_iter().filter(|section| !section.blocks.is_empty()) {
        let blocks = std::mem::take(&mut section.blocks);
        let mut section = release.sections.pop_if(|last| last.title == section.title).unwrap_or(section);
        for mut block in blocks {
            if let Block::Notes { notes, .. } = &mut block {
                *notes = notes.start + offset..notes.end + offset;
            }
            match (section.blocks.last_mut(), block) {
                (Some(Block::Notes { parent: None, notes }), Block::Notes { parent: None, notes: more }) => {
                    notes.end = more.end
                }
                (_, block) => section.blocks.push(block),
            }
        }
        release.sections.push(section);
    }
    release.notes.extend(next.notes);
    release
}

/// The changelog that the notes' tool would write.
pub fn as_changelog(release: &Release) -> SourceFile {
    let mut text = "## Unreleased\n".to_owned();
    for notes in release.notes.chunk_by(|a, b| a.section == b.section) {
        text.extend(notes[0].section.iter().map(|title| format!("\n### {title}\n\n")));
        text.extend(
            notes.iter().map(|note| format!("- {}\n", note.markdown.replace('\n', "\n  ").replace("\n  \n", "\n\n"))),
        );
    }
    SourceFile { path: format!("{}.md", release.source.file).into(), is_changelog: true, text, ..SourceFile::default() }
}
