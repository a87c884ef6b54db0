//! The files beside the markdown that its pages use.

use std::path::Path;

use super::{Scope, front_matter, is_embargoed, names, read_text};
use crate::model::{Config, Diagnostic, Project, Result};

/// What a page may offer for download, besides pictures, sound and film.
const DOWNLOADS: &[&str] = &["pdf", "zip", "gz", "tgz", "csv", "patch", "diff"];
const SAMPLES: &[&str] = &["yaml", "yml", "json", "toml", "txt", "xml", "sh"];

/// At a project's root, a link to a source file or a config is for the forge to show, and copies nothing.
pub fn attach(project: &mut Project, scope: &Scope, is_selective: bool) -> Result<()> {
    for link in project.documents.iter().flat_map(|document| &document.links) {
        let written = link.target.rsplit_once('#').map_or("", |(path, _)| path);
        let path = written.trim_start_matches('/');
        if path == &*link.position.file || project.attachments.contains_key(path) {
            continue;
        }
        let is_media = mime_guess::from_path(path)
            .first()
            .is_some_and(|mime| matches!(mime.type_().as_str(), "image" | "video" | "audio"));
        let is_sample = !is_selective && names::has_ending(path, SAMPLES) && path != Config::FILE;
        let is_used = (is_media && !path.ends_with(".ts"))
            || (!link.is_embedded && (is_sample || names::has_ending(path, DOWNLOADS)));
        match scope.admit(path).filter(|_| is_used && !project.statics.contains_key(path.trim_start_matches("static/")))
        {
            Some(real) if is_withheld(path, &real)? => {}
            Some(real) => {
                scope.confirm(path, &real)?;
                project.attachments.insert(path.to_owned(), real);
            }
            // Of what lies outside the project's folder, and of a site's root, nothing is known.
            None if !written.starts_with(['/', '.']) && !scope.root.join(path).exists() => {
                project.missing.insert(path.to_owned());
            }
            None => {}
        }
    }
    let position = project.config.position_of_key("logo");
    if let Some(logo) = &mut project.config.logo {
        *logo = logo.trim_start_matches("./").to_owned();
        let problem = || {
            Diagnostic::new(
                format!("the logo `{logo}` is not a file that may be published"),
                format!("give its path from the folder that holds {}", Config::FILE),
            )
        };
        let real = scope.admit(logo).ok_or_else(|| problem().at(position))?;
        scope.confirm(logo, &real)?;
        project.attachments.insert(logo.clone(), real);
    }
    Ok(())
}

/// A text file may be a sample or the notes of a coming release, and a link must not publish the latter.
fn is_withheld(path: &str, real: &Path) -> Result<bool> {
    let text = names::has_ending(path, &["txt"]).then(|| read_text(real, path).ok()).flatten();
    match text.and_then(|mut text| front_matter::take(&mut text, path).ok()) {
        Some(front) => Ok(front.is_draft() || is_embargoed(&front)?),
        None => Ok(false),
    }
}
