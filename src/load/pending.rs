//! Makes the unreleased release out of changesets and towncrier fragments.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use compact_str::format_compact;

use crate::model::{Diagnostic, Document, Note, Reference, ReferenceKind, Result, short_package_name};
use crate::parse::{Vocabulary, parse};
use crate::source::{Discovery, Fragment, PackageFolders, PendingChangelog};

/// The name that each package is published under, by its name here. The project itself has none.
pub type PublishedNames = BTreeMap<Option<String>, String>;

/// One text for each package of each folder.
pub fn join(discovery: &Discovery, published: &mut PublishedNames) -> Result<Vec<PendingChangelog>> {
    let mut fragments = Vec::new();
    for (tool, path, real) in &discovery.pending {
        fragments.extend(tool.read(path, real)?);
    }
    // With no manifest to compare with, changesets that all name one package are about the project itself.
    let names: BTreeSet<_> = fragments.iter().filter_map(|fragment| fragment.package.as_ref()).collect();
    let is_one_package =
        names.len() == 1 && published.is_empty() && discovery.package_folders.values().all(Option::is_none);
    let mut groups: BTreeMap<_, Vec<Fragment>> = BTreeMap::new();
    for fragment in fragments {
        let package = match &fragment.package {
            _ if is_one_package => None,
            Some(name) => package_named(name, published),
            None => package_around(&fragment.path, &discovery.package_folders),
        };
        let folder = Path::new(&fragment.path).parent().map(Path::to_owned);
        groups.entry((folder, package)).or_default().push(fragment);
    }
    let groups = groups.into_iter().enumerate();
    Ok(groups.map(|(serial, ((_, package), fragments))| PendingChangelog::new(fragments, package, serial)).collect())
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

/// Parses the joined text, and places all that it finds in the fragments' own files.
pub fn document(joined: &PendingChangelog, vocabulary: &Vocabulary) -> Result<Arc<Document>> {
    let trace = |problem: &mut Diagnostic| {
        if let Some(position) = &mut problem.position {
            joined.trace(position);
        }
    };
    let mut document = parse(&joined.source_file(), vocabulary).map_err(|mut error| {
        trace(&mut error);
        error
    })?;
    document.warnings.iter_mut().for_each(trace);
    for link in &mut document.links {
        joined.trace(&mut link.position);
    }
    for release in document.releases.iter_mut().map(Arc::make_mut) {
        joined.trace(&mut release.source);
        for note in &mut release.notes {
            if let Some(number) = joined.trace(&mut note.source).number {
                cite(note, number);
            }
        }
        release.settle_anchors();
    }
    Ok(Arc::new(document))
}

/// Gives a note the number that its fragment is filed under.
fn cite(note: &mut Note, number: u64) {
    if !note.is_attributed {
        // The numbers in "see #4" are other changes, which it only mentions.
        let mentioned = note.prs.extract_if(.., |pull| pull.number != number);
        note.references.extend(mentioned.map(|pull| Reference { kind: ReferenceKind::Issue, ..pull }));
        note.is_attributed = true;
    }
    if !note.prs.iter().any(|pull| pull.number == number) {
        let label = format_compact!("#{number}");
        note.prs.insert(0, Reference { kind: ReferenceKind::Pull, repo: None, number, label, url: None });
    }
    note.id = format_compact!("pr-{number}");
}
