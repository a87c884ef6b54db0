//! An upgrade guide as JSON.

use serde::Serialize;

use crate::link::{Catalog, Guide};
use crate::render::json::{Note, change_note, version, write};
use crate::render::paths::Paths;

#[derive(Serialize)]
struct Upgrade<'a> {
    path: Vec<&'a str>,
    new: Vec<Note<'a>>,
    already: Vec<Note<'a>>,
    later: Vec<Note<'a>>,
    skipped: Vec<Note<'a>>,
    newest_patch: Option<&'a str>,
}

pub fn guide_json(catalog: &Catalog, guide: &Guide) -> Vec<u8> {
    let paths = Paths::of(catalog);
    let with_flags = |index: &usize| change_note(catalog, &paths, *index);
    let [new, already, later, skipped] =
        [&guide.new, &guide.already, &guide.later, &guide.skipped].map(|notes| notes.iter().map(with_flags).collect());
    let path = guide.path.iter().map(|release| version(catalog, *release)).collect();
    let mut out = Vec::new();
    write(
        &Upgrade {
            path,
            new,
            already,
            later,
            skipped,
            newest_patch: guide.newest_patch.map(|release| version(catalog, release)),
        },
        &mut out,
    );
    out
}
