//! A release's page: what needs action first, then the file's own order, with downloads and dependencies folded away.

use serde::Serialize;
use tera::Value;

use super::note::Reason;
use super::sections::{self, Ids, SectionView, flagged, notes_in, notes_of};
use super::summary::Counts;
use super::{Frame, Link, Site, release_title};
use crate::link::{Catalog, Facet, Group, sorted_set};
use crate::model::{Result, Role, Section, Status, is_bot};
use crate::render::paths;

/// A list of dependencies that is no longer than this is read at a glance.
const FEW_DEPENDENCIES: usize = 3;

#[derive(Serialize)]
struct Release<'a> {
    package: Option<Link<'a>>,
    previous: Option<Value>,
    older: Option<Value>,
    newer: Option<Value>,
    newest_patch: Option<Value>,
    /// The release to use in place of a yanked one.
    replacement: Option<Value>,
    /// Its file on the forge.
    source: Option<String>,
    contributors: Vec<Value>,
}

/// What a release's page shares with a journal.
#[derive(Serialize)]
pub struct Body<'a> {
    release: Value,
    /// The guide that leads up to this release.
    upgrade: String,
    lead: Vec<SectionView<'a>>,
    action: Vec<SectionView<'a>>,
    flagged: Vec<Flagged<'a>>,
    may_break: Vec<Flagged<'a>>,
    sections: Vec<SectionView<'a>>,
    folded: Vec<Folded<'a>>,
}

/// A note that needs action or may break something, but stands in an ordinary section. It is repeated at the top.
#[derive(Serialize)]
struct Flagged<'a> {
    id: &'a str,
    context: Option<&'a str>,
    html: Value,
    may_break: Option<Reason<'a>>,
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
    is_handle: bool,
    is_new: bool,
}

pub fn body<'a>(site: &'a Site, index: usize, root: &str, ids: Ids) -> Result<Body<'a>> {
    let (catalog, release) = (&site.catalog, &site.catalog.releases[index]);
    let all = &release.content.sections;
    let notes_in = |role: Role| notes_in(catalog, index, role);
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
            section.is_story
                || (section.id.is_empty() && section.role == Role::Plain && notes_of(section).next().is_none())
        })
        .count();
    let placed = |role: Role, top: u8| {
        sections::of_release(
            site,
            index,
            all[lead_count..].iter().filter(|section| place(section) == role),
            root,
            top,
            ids,
        )
    };

    let mut folded = Vec::new();
    for role in [Role::Dependencies, Role::Downloads] {
        let mut sections = placed(role, 3)?;
        // A first heading that is the only one, or has nothing under it, would only repeat the fold's title.
        if let [first, rest @ ..] = &mut sections[..]
            && (first.blocks.is_empty() || rest.is_empty())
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
    let flagged = flagged(catalog, index);
    let repeat = |note: usize| {
        let may_break = site.may_break(note).or_else(|| site.may_break(catalog.change_of(note).may_break?));
        let (id, context) = (&catalog.note(note).id, catalog.note(note).context.as_deref());
        Ok(Flagged { id, context, html: site.note(note, root)?, may_break })
    };
    let may_break = catalog.first_notes(index).filter(|note| catalog.change_of(*note).may_break.is_some());
    let package = release.content.package.as_deref().map(|name| ("package", name));
    Ok(Body {
        release: site.release_summary(index),
        upgrade: paths::with_query(
            "upgrade.html",
            package.into_iter().chain([("to", release.content.version.as_str())]),
        ),
        lead: sections::of_release(site, index, all[..lead_count].iter(), root, 2, ids)?,
        action: placed(Role::Action, 3)?,
        flagged: flagged.into_iter().map(repeat).collect::<Result<_>>()?,
        may_break: may_break.map(repeat).collect::<Result<_>>()?,
        sections: placed(Role::Plain, 2)?,
        folded,
    })
}

pub fn show(frame: Frame, index: usize) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let (release, body) = (&catalog.releases[index], body(site, index, &frame.root, Ids::Write)?);
    let package = &catalog.packages[release.package];
    let neighbour = |other: usize| package.releases.contains(&other).then(|| site.release_summary(other));
    let newest_patch = release
        .series
        .and_then(|series| catalog.newest_of(catalog.series[series].releases.clone()))
        .filter(|newest| *newest > index);
    let view = Release {
        package: package.name.as_deref().map(|name| Link { name, page: &site.paths.packages[release.package] }),
        previous: release.previous.map(|previous| site.release_summary(previous)),
        older: index.checked_sub(1).and_then(neighbour),
        newer: neighbour(index + 1),
        newest_patch: newest_patch.map(|newest| site.release_summary(newest)),
        replacement: replacement(catalog, index).map(|other| site.release_summary(other)),
        // An imported file is seldom in the repository.
        source: site.on_forge(&release.content.source.file, false).filter(|_| !release.content.is_imported),
        contributors: contributors(site, index),
    };
    let title = match (catalog.releases[index].series, &catalog.releases[index].content.package) {
        (Some(_), _) => release_title(catalog, index),
        (None, Some(_)) => site.release_label(index).to_owned(),
        (None, None) => format!("{} {}", catalog.title, site.release_label(index)),
    };
    let opening = release.content.lead().next().map(|prose| format!(" {}", prose.text)).unwrap_or_default();
    let description = site.theme.words.count(
        "{count} changes in {release}.",
        Counts::in_releases(catalog, catalog.changes_in(index..index + 1)).changes,
        &[("release", &title)],
    );
    let stated = site.announcement_view(index).and_then(|view| view.description.map(str::to_owned).or(view.opening));
    frame.show_with(
        "release.html",
        &site.with_headline(index, title),
        &stated.unwrap_or(description + &opening),
        body,
        view,
    )
}

/// For a yanked release: the newest of its series that stands, or else the next final release, or else the last before it.
fn replacement(catalog: &Catalog, index: usize) -> Option<usize> {
    let release = Some(&catalog.releases[index]).filter(|release| release.status == Status::Yanked)?;
    let (all, stands) =
        (&catalog.packages[release.package].releases, |other: &usize| catalog.releases[*other].status == Status::Final);
    let series_end = release.series.map_or(index, |series| catalog.series[series].releases.end);
    (index..series_end)
        .rfind(stands)
        .or_else(|| (index..all.end).find(stands))
        .or_else(|| (all.start..index).rfind(stands))
}

fn contributors(site: &Site, release: usize) -> Vec<Value> {
    let catalog = &site.catalog;
    let authors = sorted_set(
        catalog.releases[release]
            .notes
            .clone()
            .flat_map(|note| catalog.only(Facet::Author, &catalog.notes[note].terms))
            .filter(|author| !is_bot(&catalog.terms[*author].name)),
    );
    // In the first release that names any authors, everyone would seem new, so nobody is marked there.
    let opening = *site.shared.first_credited.get_or_init(|| {
        let firsts = catalog.terms[catalog.terms_of(Facet::Author)].iter().map(|author| author.changes[0]);
        firsts.min().map(|change| rank(catalog, change))
    });
    let contributor = |author: usize| {
        let first = catalog.terms[author].changes[0];
        let is_new = Some(rank(catalog, first)) > opening
            && catalog.changes[first].notes.iter().any(|note| catalog.notes[*note].release == release);
        let view = Contributor {
            name: &catalog.terms[author].name,
            page: &site.paths.terms[author],
            is_handle: catalog.terms[author].is_handle,
            is_new,
        };
        let value = || Value::from_serializable(&view);
        if is_new { value() } else { site.shared.contributors[author].get_or_init(value).clone() }
    };
    authors.into_iter().map(contributor).collect()
}

fn rank(catalog: &Catalog, change: usize) -> usize {
    catalog.release_of(catalog.changes[change].shown).rank
}
