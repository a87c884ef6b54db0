//! An upgrade guide as JSON.

use serde::Serialize;

use crate::link::guide::{Effect, Move, OwnGuide};
use crate::link::{Catalog, Guide};
use crate::model::Date;
use crate::render::json::{Note, change_note, version, write};
use crate::render::paths::{Paths, with_anchor};
use crate::uses::{Location, Uses};

#[derive(Serialize)]
struct Upgrade<'a> {
    from: &'a str,
    to: &'a str,
    path: Vec<&'a str>,
    gaps: &'a [String],
    guides: Vec<GuideLink<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    affected: Option<Vec<AffectedName<'a>>>,
    new: Vec<Note<'a>>,
    due: Vec<Note<'a>>,
    already: Vec<Note<'a>>,
    later: Vec<Note<'a>>,
    skipped: Vec<Note<'a>>,
    superseded: Vec<Note<'a>>,
    dependencies: &'a [Move<'a>],
    newest_patch: Option<&'a str>,
    end_of_life: Option<Date>,
}

#[derive(Serialize)]
pub struct GuideLink<'a> {
    title: &'a str,
    file: &'a str,
    page: String,
}

impl<'a> GuideLink<'a> {
    pub fn of(catalog: &'a Catalog, paths: &Paths, own: &OwnGuide<'a>) -> Self {
        let page = with_anchor(&paths.pages[own.document], own.anchor);
        Self { title: own.title, file: &catalog.project.documents[own.document].path, page }
    }
}

#[derive(Serialize)]
struct AffectedName<'a> {
    name: &'a str,
    effect: Effect,
    owners: &'a [&'a str],
    found: &'a [Location],
    notes: Vec<Note<'a>>,
}

pub fn guide_json(catalog: &Catalog, guide: &Guide, uses: Option<&Uses>) -> Vec<u8> {
    let paths = Paths::of(catalog);
    let notes = |notes: &[usize]| notes.iter().map(|note| change_note(catalog, &paths, *note)).collect();
    let affected = uses.map(|uses| {
        let names = uses.affected.iter().map(|affected| AffectedName {
            name: &catalog.names[affected.impact.name].name,
            effect: affected.impact.effect,
            owners: &affected.impact.owners,
            found: &affected.found,
            notes: notes(&affected.impact.notes),
        });
        names.collect()
    });
    let upgrade = Upgrade {
        from: version(catalog, guide.from),
        to: version(catalog, guide.to),
        path: guide.path.iter().map(|release| version(catalog, *release)).collect(),
        gaps: &guide.gaps,
        guides: guide.own_guides.iter().map(|own| GuideLink::of(catalog, &paths, own)).collect(),
        affected,
        new: notes(&guide.new),
        due: notes(&guide.due),
        already: notes(&guide.already),
        later: notes(&guide.later),
        skipped: notes(&guide.skipped),
        superseded: notes(&guide.superseded),
        dependencies: &guide.dependencies,
        newest_patch: guide.newest_patch.map(|release| version(catalog, release)),
        end_of_life: guide.end_of_life,
    };
    let mut out = Vec::new();
    write(&upgrade, &mut out);
    out
}
