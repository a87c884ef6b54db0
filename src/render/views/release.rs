//! A release's page: what needs action first, then the file's own order, with downloads and dependencies folded away.

use serde::Serialize;
use tera::Value;

use super::cards::KindView;
use super::page::{BlockView, Levels, SectionView};
use super::{Frame, Link, Site, counted, release_title};
use crate::link::{Catalog, Facet, Group, sorted_set};
use crate::model::{Block, Kind, Result, Role, Section};
use crate::render::form::Blank;
use crate::render::paths;
use crate::render::theme::piece;

/// A list of dependencies that is no longer than this is read at a glance.
const FEW_DEPENDENCIES: usize = 3;

#[derive(Serialize)]
struct Release<'a> {
    release: Value,
    package: Option<Link<'a>>,
    previous: Option<Value>,
    /// The guide that leads up to this release.
    upgrade: String,
    older: Option<Value>,
    newer: Option<Value>,
    newest_patch: Option<Value>,
    lead: Vec<SectionView<'a>>,
    action: Vec<SectionView<'a>>,
    flagged: Vec<Flagged<'a>>,
    sections: Vec<SectionView<'a>>,
    folded: Vec<Folded<'a>>,
    contributors: Vec<Value>,
}

/// A note in its section's list.
#[derive(Hash, Serialize)]
struct Item {
    id: Blank,
    note: Blank,
    /// Where the heading above does not say it.
    kind: Option<KindView>,
    action_required: bool,
}

/// A note that needs action but stands in an ordinary section. It is repeated at the top.
#[derive(Serialize)]
struct Flagged<'a> {
    id: &'a str,
    context: Option<&'a str>,
    html: Value,
}

#[derive(Serialize)]
struct Folded<'a> {
    role: Role,
    count: usize,
    sections: Vec<SectionView<'a>>,
}

#[derive(Serialize)]
struct Contributor<'a> {
    name: &'a str,
    page: &'a str,
    is_new: bool,
}

pub fn show(frame: Frame, index: usize) -> Result<()> {
    let (site, catalog, root) = (frame.site, &frame.site.catalog, frame.root.as_str());
    let release = &catalog.releases[index];
    let all = &release.content.sections;
    let notes_in = |role: Role| {
        all.iter().filter(move |section| section.role == role).flat_map(notes_of).map(|note| release.notes.start + note)
    };
    let dependencies = notes_in(Role::Dependencies).count();
    let folds_dependencies = dependencies < release.notes.len()
        && !notes_in(Role::Dependencies).any(|note| catalog.change_of(note).group() <= Group::Security)
        && (dependencies > FEW_DEPENDENCIES
            || all.iter().filter(|section| section.role == Role::Dependencies).count() > 2);
    // "Required actions: none" is no reason to raise the alarm.
    let has_action = notes_in(Role::Action).next().is_some();
    let place = |section: &Section| match section.role {
        Role::Action if !has_action => Role::Plain,
        Role::Notice => Role::Plain,
        Role::Dependencies if !folds_dependencies => Role::Plain,
        role => role,
    };
    let lead_count = all
        .iter()
        .take_while(|section| {
            section.id.is_empty() && section.role == Role::Plain && notes_of(section).next().is_none()
        })
        .count();
    let placed = |role: Role, top: u8| {
        section_views(site, index, all[lead_count..].iter().filter(|section| place(section) == role), root, top)
    };

    let mut folded = Vec::new();
    for role in [Role::Dependencies, Role::Downloads] {
        let mut sections = placed(role, 3)?;
        // The fold's own title says what a first heading with nothing under it says.
        if let [first, rest @ ..] = &mut sections[..]
            && first.blocks.is_empty()
        {
            first.html = Value::none();
            rest.iter_mut().take_while(|inner| inner.level > 3).for_each(|inner| inner.level -= 1);
        }
        folded.extend((!sections.is_empty()).then(|| Folded {
            role,
            count: sections.iter().map(|section| section.count).sum(),
            sections,
        }));
    }
    let in_action = sorted_set(notes_in(Role::Action).map(|note| catalog.notes[note].change));
    let flagged = catalog.first_notes(index).filter(|note| {
        catalog.change_of(*note).action_required && in_action.binary_search(&catalog.notes[*note].change).is_err()
    });
    let flagged = flagged.map(|note| {
        Ok(Flagged {
            id: &catalog.note(note).id,
            context: catalog.note(note).context.as_deref(),
            html: site.note(note, root)?,
        })
    });
    let package = &catalog.packages[release.package];
    let neighbour = |other: usize| package.releases.contains(&other).then(|| site.release_summary(other));
    let newest_patch = release
        .series
        .and_then(|series| catalog.newest_of(catalog.series[series].releases.clone()))
        .filter(|newest| *newest > index);
    let view = Release {
        release: site.release_summary(index),
        package: package.name.as_deref().map(|name| Link { name, page: &site.paths.packages[release.package] }),
        previous: release.previous.map(|previous| site.release_summary(previous)),
        upgrade: paths::with_query(
            "upgrade.html",
            package
                .name
                .as_deref()
                .map(|name| ("package", name))
                .into_iter()
                .chain([("to", release.content.version.as_str())]),
        ),
        older: index.checked_sub(1).and_then(neighbour),
        newer: neighbour(index + 1),
        newest_patch: newest_patch.map(|newest| site.release_summary(newest)),
        lead: section_views(site, index, all[..lead_count].iter(), root, 2)?,
        action: placed(Role::Action, 3)?,
        flagged: flagged.collect::<Result<_>>()?,
        sections: placed(Role::Plain, 2)?,
        folded,
        contributors: contributors(site, index),
    };
    let title = release_title(catalog, index);
    let opening = release.content.lead().next().map(|prose| format!(" {}", prose.text)).unwrap_or_default();
    frame.show(
        "release.html",
        &title,
        &format!("{} in {title}.{opening}", counted(catalog.first_notes(index).count(), "change")),
        view,
    )
}

fn notes_of(section: &Section) -> impl Iterator<Item = usize> {
    section.blocks.iter().flat_map(|block| if let Block::Notes { notes, .. } = block { notes.clone() } else { 0..0 })
}

fn section_views<'a>(
    site: &'a Site,
    release: usize,
    sections: impl Iterator<Item = &'a Section>,
    root: &str,
    top: u8,
) -> Result<Vec<SectionView<'a>>> {
    let (catalog, first) = (&site.catalog, site.catalog.releases[release].notes.start);
    let mut levels = Levels::from(top);
    let view = |section: &'a Section| {
        let kinds = || notes_of(section).map(|note| catalog.note(first + note).kind);
        let is_one_kind = !section.title.is_empty() && kinds().min() == kinds().max();
        let item = |index: usize, html: &mut Vec<u8>| {
            let (note, change) = (catalog.note(first + index), catalog.change_of(first + index));
            let mut form = site.theme.form("item.html");
            let view = Item {
                id: form.text(&note.id),
                note: form.piece(&site.note(first + index, root)?),
                kind: (!is_one_kind && note.kind < Kind::Change).then(|| note.kind.into()),
                action_required: change.action_required && section.role != Role::Action,
            };
            form.write(&view, html)
        };
        let block = |block: &Block| match block {
            Block::Prose(prose) => Ok(BlockView::prose(site, prose, root)),
            Block::Notes { parent, notes } => Ok(BlockView {
                html: parent.as_ref().map_or(Value::none(), |parent| site.fill(&parent.html, root)),
                is_prose: false,
                notes: piece(|html| notes.clone().try_for_each(|index| item(index, html)))?,
                count: notes.len(),
            }),
        };
        Ok(levels.view(site, section, root, section.blocks.iter().map(block).collect::<Result<_>>()?))
    };
    sections.filter(|section| !section.blocks.is_empty() || !section.title.is_empty()).map(view).collect()
}

fn contributors(site: &Site, release: usize) -> Vec<Value> {
    let catalog = &site.catalog;
    let authors = sorted_set(
        catalog.releases[release]
            .notes
            .clone()
            .flat_map(|note| catalog.only(Facet::Author, &catalog.notes[note].terms)),
    );
    // Where the notes begin to name authors, everyone would seem new.
    let opening = *site.shared.first_credited.get_or_init(|| {
        let firsts = catalog.terms[catalog.terms_of(Facet::Author)].iter().map(|author| author.changes[0]);
        firsts.min().map(|change| rank(catalog, change))
    });
    let contributor = |author: usize| {
        let first = catalog.terms[author].changes[0];
        let is_new = Some(rank(catalog, first)) > opening
            && catalog.changes[first].notes.iter().any(|note| catalog.notes[*note].release == release);
        let view = Contributor { name: &catalog.terms[author].name, page: &site.paths.terms[author], is_new };
        let value = || Value::from_serializable(&view);
        if is_new { value() } else { site.shared.contributors[author].get_or_init(value).clone() }
    };
    authors.into_iter().map(contributor).collect()
}

fn rank(catalog: &Catalog, change: usize) -> usize {
    catalog.release_of(catalog.changes[change].shown).rank
}
