//! What the search and upgrade pages load.
//!
//! Each file is a script, since a page opened from disk may load nothing else. All but the index are named by
//! their content, so that a page can never mix the files of two deployments.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use tera::Value;

use super::views::{self, Passage};
use super::{Site, json, paths};
use crate::link::{Catalog, Facet};
use crate::model::{Kind, Result, stable_hash};
use crate::search::{self, Entry};

pub const FOLDER: &str = "assets/data/";
const INDEX: &str = "index";
/// Few enough that ten results are a small download, and enough to keep the count of files down.
const CARDS_PER_FILE: usize = 32;

pub struct Data {
    /// Ordered by name.
    pub files: Vec<(String, Content)>,
    /// The entries of the search that are no changes. They are numbered after the changes.
    passages: Vec<Value>,
}

/// Cards are the bulk of the data and the site holds them already, so their files are written only when asked for.
pub enum Content {
    Ready(Vec<u8>),
    Cards(Range<usize>),
    Release(usize),
}

/// A release's part in an upgrade.
#[derive(Serialize, Hash)]
struct ReleaseRows {
    lead: Card,
    /// For each change: its number, its group, the releases that stand in for it, and its card.
    rows: Vec<(usize, u8, Vec<usize>, Card)>,
}

#[derive(Serialize)]
struct Card(Value);

impl Hash for Card {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.as_str().map(stable_hash).hash(hasher);
    }
}

impl Data {
    pub fn build(site: &Site) -> Result<Self> {
        let catalog = &site.catalog;
        let passages = views::passages(catalog);
        let count = catalog.changes.len() + passages.len();
        let entry = |number: usize| {
            number
                .checked_sub(catalog.changes.len())
                .map_or_else(|| change_entry(catalog, number), |passage| passages[passage].entry())
        };
        let name_cards = || -> Result<_> {
            let data = Self {
                files: vec![],
                passages: passages.par_iter().map(|passage| passage.card(site)).collect::<Result<_>>()?,
            };
            let ranges = (0..count)
                .into_par_iter()
                .step_by(CARDS_PER_FILE)
                .map(|first| first..count.min(first + CARDS_PER_FILE));
            let cards = ranges.map(|range| Ok((name(&data.cards(site, range.clone())?), Content::Cards(range))));
            let releases = (0..catalog.releases.len())
                .into_par_iter()
                .map(|release| Ok((name(&rows(site, release)?), Content::Release(release))));
            let named = (cards.collect::<Result<Vec<_>>>()?, releases.collect::<Result<Vec<_>>>()?);
            Ok((data, named))
        };
        let (index, named) = rayon::join(|| search::index(count, entry), name_cards);
        let (data, (cards, releases)) = named?;

        let mut files = BTreeMap::new();
        let mut add = |value: serde_json::Value| {
            let bytes = script(&value);
            let name = name(&bytes);
            files.insert(name.clone(), Content::Ready(bytes));
            name
        };
        let (firsts, shards): (Vec<_>, Vec<_>) =
            index.shards.into_iter().map(|(first, lines)| (first, add(lines.into()))).unzip();
        let spellings: BTreeMap<_, _> =
            index.spellings.into_iter().map(|(length, words)| (length, add(words.into()))).collect();
        let facets: BTreeMap<_, _> =
            facets(catalog, &passages).into_iter().map(|(facet, values)| (facet, add(values))).collect();
        let card_names: Vec<&str> = cards.iter().map(|(name, _)| name.as_str()).collect();
        let index = json!({
            "count": count, "changes": catalog.changes.len(), "firsts": firsts, "shards": shards.join(" "), "spellings": spellings,
            "cardsPerFile": CARDS_PER_FILE, "cards": card_names.join(" "), "facets": facets,
            "releases": add(release_list(site, &releases)),
        });
        files.insert(INDEX.into(), Content::Ready(script(&index)));
        files.extend(cards.into_iter().chain(releases));
        Ok(Self { files: files.into_iter().collect(), ..data })
    }

    pub fn path(&self, file: usize) -> String {
        format!("{FOLDER}{}.js", self.files[file].0)
    }

    pub fn find(&self, path: &str) -> Option<usize> {
        let name = path.strip_prefix(FOLDER)?.strip_suffix(".js")?;
        self.files.binary_search_by_key(&name, |(name, _)| name).ok()
    }

    pub fn render(&self, site: &Site, file: usize, out: &mut Vec<u8>) -> Result<()> {
        match &self.files[file].1 {
            Content::Ready(bytes) => out.extend(bytes),
            Content::Cards(range) => write_script(&self.cards(site, range.clone())?, out),
            Content::Release(release) => write_script(&rows(site, *release)?, out),
        }
        Ok(())
    }

    fn cards(&self, site: &Site, range: Range<usize>) -> Result<Vec<Card>> {
        let passage = |number: usize| {
            number.checked_sub(site.catalog.changes.len()).map(|passage| self.passages[passage].clone())
        };
        let card = |number: usize| passage(number).map_or_else(|| site.result(number), Ok);
        range.map(|number| card(number).map(Card)).collect()
    }
}

fn name(content: &impl Hash) -> String {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    content.hash(&mut hasher);
    format!("{:011x}", hasher.finish() >> 20)
}

fn script(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_script(value, &mut bytes);
    bytes
}

fn write_script(value: &impl Serialize, out: &mut Vec<u8>) {
    out.extend(b"document.currentScript.data=");
    json::write(value, out);
}

fn change_entry(catalog: &Catalog, number: usize) -> Entry<'_> {
    let change = &catalog.changes[number];
    let shown = catalog.note(change.shown);
    let mut entry = Entry { texts: vec![&shown.text], is_minor: change.kind == Kind::Dependency, ..Entry::default() };
    entry.texts.extend(shown.context.as_deref());
    entry.texts.extend(catalog.other_wordings(change).into_iter().map(|note| catalog.note(note).text.as_str()));
    entry.texts.extend(change.action_required.then_some("action required"));
    entry.texts.extend(catalog.only(Facet::Cve, &change.terms).map(|cve| catalog.terms[cve].name.as_str()));
    entry.numbers = catalog.pulls_of(change).into_iter().map(|pull| catalog.pulls[pull].number).collect();
    entry.authors =
        catalog.only(Facet::Author, &change.terms).map(|author| catalog.terms[author].key.as_str()).collect();
    entry
}

fn rows(site: &Site, release: usize) -> Result<ReleaseRows> {
    let catalog = &site.catalog;
    let row = |note: usize| {
        Ok((
            catalog.notes[note].change,
            catalog.change_of(note).group() as u8,
            catalog.stand_ins(note).collect(),
            Card(site.card_as_in(note)?),
        ))
    };
    Ok(ReleaseRows {
        lead: Card(views::lead(site, release, views::CARD_ROOT)),
        rows: catalog.first_notes(release).map(row).collect::<Result<_>>()?,
    })
}

fn release_list(site: &Site, files: &[(String, Content)]) -> serde_json::Value {
    let catalog = &site.catalog;
    let describe = |(index, release): (usize, &crate::link::LinkedRelease)| {
        json!({
            "version": release.content.version.as_str(), "package": release.content.package.as_deref().unwrap_or_default(),
            "series": release.series.map_or("", |series| &catalog.series[series].name), "status": release.status,
            "isFinal": release.is_final(), "isMilestone": catalog.is_milestone(index), "previous": release.previous,
            "hasAction": release.notes.clone().any(|note| catalog.change_of(note).action_required),
            "remarksOn": catalog.remarks_on(index), "page": site.paths.releases[index], "file": files[index].0,
        })
    };
    catalog.releases.iter().enumerate().map(describe).collect()
}

/// For each filter, its values as `[key, name, entries]`. Series and ranges of versions are made of releases.
fn facets(catalog: &Catalog, passages: &[Passage]) -> Vec<(&'static str, serde_json::Value)> {
    let value = |key: &str, name: &str, entries: &[usize]| {
        let mut encoded = String::new();
        search::encode(entries.iter().map(|entry| *entry as u32), &mut encoded);
        json!([key, name, encoded])
    };
    let mut facets: Vec<(&str, serde_json::Value)> = Vec::new();
    for facet in [Facet::Kind, Facet::Sig, Facet::Component, Facet::Author] {
        let terms = catalog.terms[catalog.terms_of(facet)].iter();
        facets.push((paths::filter_of(facet), terms.map(|term| value(&term.key, &term.name, &term.changes)).collect()));
    }
    let urgent: Vec<usize> =
        (0..catalog.changes.len()).filter(|change| catalog.changes[*change].action_required).collect();
    facets.push(("action", json!([value("required", "Action required", &urgent)])));

    let mut of_releases: Vec<Vec<usize>> = (0..catalog.releases.len())
        .map(|release| catalog.first_notes(release).map(|note| catalog.notes[note].change).collect())
        .collect();
    for (number, passage) in passages.iter().enumerate() {
        passage.release().into_iter().for_each(|release| of_releases[release].push(catalog.changes.len() + number));
    }
    of_releases.iter_mut().for_each(|entries| entries.sort_unstable());
    facets.push(("release", of_releases.iter().map(|entries| value("", "", entries)).collect()));
    facets
}
