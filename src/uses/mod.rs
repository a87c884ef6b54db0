//! Finds the names that an upgrade affects in the reader's own files.

mod files;
mod needles;
mod scanner;

use std::path::PathBuf;

pub use needles::{Needle, needles};
use scanner::Scanner;

use crate::link::guide::{Effect, Impact};
use crate::link::{Catalog, Guide};
use crate::model::Result;

pub struct Uses<'a> {
    pub files_read: usize,
    /// The gravest first.
    pub affected: Vec<Affected<'a>>,
}

pub struct Affected<'a> {
    pub impact: Impact<'a>,
    /// By file, then by line.
    pub found: Vec<Location>,
    /// An index into `found`: the first use that is surely affected. If the name is removed only from some commands,
    /// that is the first in a file that mentions one of them.
    pub first_certain: Option<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Location {
    pub file: std::sync::Arc<str>,
    pub line: usize,
}

/// Reads `paths`, which are files or folders. `project_root` is where the catalog's own files are.
pub fn find<'a>(
    catalog: &'a Catalog,
    guide: &Guide<'a>,
    paths: &[PathBuf],
    project_root: &std::path::Path,
) -> Result<Uses<'a>> {
    let impacts = catalog.impacts(guide);
    let product = catalog.product_of(guide.to);
    let of_names = impacts.iter().map(|impact| needles(&catalog.names[impact.name], product));
    // The owners of each name are looked for as one more name, after all the real ones.
    let of_owners = impacts.iter().map(|impact| impact.owners.iter().map(|owner| Needle::anywhere(owner)).collect());
    let scanner = Scanner::new(of_names.chain(of_owners))?;
    // The project's own changelogs mention every name, and use none.
    let own_documents =
        catalog.project.documents.iter().filter(|document| !document.releases.is_empty() || document.is_upgrade_guide);
    let own_files =
        own_documents.filter_map(|document| project_root.join(&*document.path).canonicalize().ok()).collect();

    let files = files::scan_all(paths, &own_files, &scanner)?;
    let name_count = impacts.len();
    let mut affected: Vec<Affected> =
        impacts.into_iter().map(|impact| Affected { impact, found: vec![], first_certain: None }).collect();
    for (file, hits) in &files {
        let file_name = file.rsplit('/').next().unwrap_or(file);
        for hit in hits.iter().take_while(|hit| hit.name < name_count) {
            let Affected { impact, found, first_certain } = &mut affected[hit.name];
            let has_owner = || {
                hits.binary_search_by_key(&(name_count + hit.name), |hit| hit.name).is_ok()
                    || impact.owners.iter().any(|owner| file_name.contains(owner))
            };
            if first_certain.is_none() && (impact.owners.is_empty() || has_owner()) {
                *first_certain = Some(found.len());
            }
            found.push(Location { file: file.clone(), line: hit.line });
        }
    }
    affected.retain(|affected| !affected.found.is_empty());
    for uncertain in affected.iter_mut().filter(|affected| affected.first_certain.is_none()) {
        uncertain.impact.effect = Effect::Elsewhere;
    }
    affected.sort_by_key(|affected| affected.impact.effect);
    Ok(Uses { files_read: files.len(), affected })
}
