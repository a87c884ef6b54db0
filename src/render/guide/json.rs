//! An upgrade guide as JSON.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::uses::{sentence, successor};
use crate::link::guide::{Effect, OwnGuide};
use crate::link::{Catalog, Guide};
use crate::model::Date;
use crate::render::json::{Note, change_note, version, write};
use crate::render::paths::{Paths, with_anchor};
use crate::uses::{Affected, Skip, Uses, Verdict};

#[derive(Serialize)]
struct Upgrade<'a> {
    from: &'a str,
    to: &'a str,
    path: Vec<&'a str>,
    gaps: &'a [String],
    guides: Vec<GuideLink<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    affected: Option<Vec<AffectedName<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checked: Option<Checked<'a>>,
    new: Vec<Note<'a>>,
    due: Vec<Note<'a>>,
    already: Vec<Note<'a>>,
    later: Vec<Note<'a>>,
    skipped: Vec<Note<'a>>,
    superseded: Vec<Note<'a>>,
    dependencies: &'a [crate::model::Move],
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
struct Checked<'a> {
    files_read: usize,
    skipped: &'a BTreeMap<Skip, Vec<String>>,
    nameless_notes: usize,
}

#[derive(Serialize)]
struct AffectedName<'a> {
    name: &'a str,
    effect: ShownEffect,
    successor: Option<&'a str>,
    owners: Vec<&'a str>,
    found: Vec<Place<'a>>,
    notes: Vec<Note<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum ShownEffect {
    Here(Effect),
    Elsewhere(Verdict),
}

#[derive(Serialize)]
struct Place<'a> {
    file: &'a str,
    line: usize,
    text: &'a str,
    fails: bool,
    doubt: Option<Verdict>,
    version: &'a str,
    sentence: &'a str,
}

fn affected_name<'a>(
    catalog: &'a Catalog,
    paths: &'a Paths,
    uses: &'a Uses,
    affected: &'a Affected,
) -> AffectedName<'a> {
    let gravest = affected.places.iter().min_by_key(|place| place.rank()).expect("an affected name has a place");
    let impact = &uses.impacts[gravest.impact];
    let of_name = uses.impacts.iter().filter(|impact| impact.name == affected.name);
    let notes: BTreeSet<usize> = of_name.filter_map(|impact| impact.note).collect();
    let found = affected.places.iter().map(|place| Place {
        file: &place.file,
        line: place.line,
        text: &place.text,
        fails: place.fails(),
        doubt: Some(place.verdict).filter(|verdict| *verdict != Verdict::Sure),
        version: version(catalog, uses.impacts[place.impact].release),
        sentence: sentence(catalog, &uses.impacts[place.impact]),
    });
    AffectedName {
        name: &catalog.names[affected.name].name,
        effect: match gravest.verdict {
            Verdict::Elsewhere => ShownEffect::Elsewhere(Verdict::Elsewhere),
            _ => ShownEffect::Here(impact.effect),
        },
        successor: successor(impact),
        owners: impact.said.iter().flat_map(|said| &said.scopes).map(|scope| scope.name.as_str()).collect(),
        found: found.collect(),
        notes: notes.into_iter().map(|note| change_note(catalog, paths, note)).collect(),
    }
}

pub fn guide_json(catalog: &Catalog, guide: &Guide, uses: Option<&Uses>) -> Vec<u8> {
    let paths = Paths::of(catalog);
    let notes = |notes: &[usize]| notes.iter().map(|note| change_note(catalog, &paths, *note)).collect();
    let upgrade = Upgrade {
        from: version(catalog, guide.from),
        to: version(catalog, guide.to),
        path: guide.path.iter().map(|release| version(catalog, *release)).collect(),
        gaps: &guide.gaps,
        guides: guide.own_guides.iter().map(|own| GuideLink::of(catalog, &paths, own)).collect(),
        affected: uses
            .map(|uses| uses.affected.iter().map(|name| affected_name(catalog, &paths, uses, name)).collect()),
        checked: uses.map(|uses| Checked {
            files_read: uses.files_read,
            skipped: &uses.skipped,
            nameless_notes: uses.nameless,
        }),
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
