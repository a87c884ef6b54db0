//! Finds the names that an upgrade affects in the reader's own files.

mod files;
mod needles;
mod scanner;

use std::path::PathBuf;

pub use needles::{Needle, needles};
use scanner::Scanner;

use crate::link::guide::Impact;
use crate::link::{Catalog, Guide};
use crate::model::Result;

pub struct Uses {
    pub files_read: usize,
    /// The gravest first.
    pub affected: Vec<Affected>,
}

pub struct Affected {
    pub impact: Impact,
    /// By file, then by line.
    pub found: Vec<Location>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Location {
    pub file: std::sync::Arc<str>,
    pub line: usize,
}

/// Reads `paths`, which are files or folders. `project_root` is where the catalog's own files are.
pub fn find(catalog: &Catalog, guide: &Guide, paths: &[PathBuf], project_root: &std::path::Path) -> Result<Uses> {
    let impacts = catalog.impacts(guide);
    let product = catalog.product_of(guide.to);
    let scanner = Scanner::new(impacts.iter().map(|impact| needles(&catalog.names[impact.name], product)))?;
    let records =
        catalog.project.documents.iter().filter(|document| !document.releases.is_empty() || document.is_upgrade_guide);
    let own_files = records.filter_map(|document| project_root.join(&*document.path).canonicalize().ok()).collect();

    let files = files::scan_all(paths, &own_files, &scanner)?;
    let mut affected: Vec<Affected> = impacts.into_iter().map(|impact| Affected { impact, found: vec![] }).collect();
    for (file, hits) in &files {
        for hit in hits {
            affected[hit.name].found.push(Location { file: file.clone(), line: hit.line });
        }
    }
    affected.retain(|affected| !affected.found.is_empty());
    Ok(Uses { files_read: files.len(), affected })
}
