//! The pages that a theme adds to the site.

use serde::Serialize;
use tera::Value;

use super::sections::NoteData;
use super::{Frame, Route, Site};
use crate::model::{Diagnostic, Result};
use crate::render::data_files;
use crate::render::theme::OWN_PAGE;

#[derive(Serialize)]
struct ThemePage<'a> {
    releases: Vec<ReleaseWithNotes<'a>>,
}

#[derive(Serialize)]
struct ReleaseWithNotes<'a> {
    #[serde(flatten)]
    summary: Value,
    notes: Vec<NoteData<'a>>,
}

pub fn show(frame: Frame) -> Result<()> {
    let (site, catalog) = (frame.site, &frame.site.catalog);
    let mut newest_first: Vec<usize> = (0..catalog.releases.len()).collect();
    newest_first.sort_by_key(|release| std::cmp::Reverse(catalog.releases[*release].rank));
    let release = |index: usize| {
        let notes = catalog.releases[index].notes.clone().map(|note| site.note_data(note, &frame.root));
        Ok(ReleaseWithNotes { summary: site.release_summary(index), notes: notes.collect::<Result<_>>()? })
    };
    let view = ThemePage { releases: newest_first.into_iter().map(release).collect::<Result<_>>()? };
    let template = format!("{OWN_PAGE}{}", frame.path);
    frame.show(&template, &catalog.title, catalog.project.config.description.as_deref().unwrap_or_default(), view)
}

/// Fails where a page of the theme's would take the place of another file or of a folder.
pub fn check_theme_pages(site: &Site) -> Result<()> {
    if site.theme.pages.is_empty() {
        return Ok(());
    }
    let others = site.routes().filter(|route| !matches!(route, Route::ThemePage(_))).map(|route| site.path(route));
    let others =
        others.chain(site.theme.assets.keys().cloned()).chain([data_files::FOLDER.trim_end_matches('/').to_owned()]);
    let pages: Vec<String> = site.theme.pages.iter().map(|page| format!("{}/", page.to_lowercase())).collect();
    for other in others.map(|other| format!("{other}/")) {
        if let Some(clash) = pages.iter().position(|page| other.starts_with(page) || page.starts_with(&other)) {
            let message =
                format!("the theme's pages/{} clashes with another file of the site", site.theme.pages[clash]);
            return Err(Diagnostic::new(message, "rename it; to change a page, override its template"));
        }
    }
    Ok(())
}
