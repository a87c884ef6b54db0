//! Finds the pictures and downloads that pages link to, which are copied to the site.

use std::path::Path;

use super::embargo::is_embargoed;
use super::scope::Scope;
use super::text::read_text;
use super::{front_matter, names};
use crate::model::{Config, Diagnostic, Project, Result};

/// What a page may offer for download, besides pictures, sound and film.
const DOWNLOADS: &[&str] = &["pdf", "zip", "gz", "tgz", "csv", "patch", "diff"];
const SAMPLES: &[&str] = &["yaml", "yml", "json", "toml", "txt", "xml", "sh"];

/// Fills in the project's `attachments`, and lists under `missing` the links that lead nowhere.
pub fn attach(project: &mut Project, scope: &Scope, is_selective: bool) -> Result<()> {
    for link in project.documents.iter().flat_map(|document| &document.links) {
        let written = link.target.rsplit_once('#').map_or("", |(path, _)| path);
        let path = written.trim_start_matches('/');
        if path == &*link.position.file || project.attachments.contains_key(path) {
            continue;
        }
        let is_static = project.statics.contains_key(path.trim_start_matches(names::STATIC_FOLDER));
        let is_wanted = !is_static && is_copied(path, link.is_embedded, is_selective);
        match is_wanted.then(|| scope.admit(path)).flatten() {
            Some(real) if is_withheld(path, &real)? => {}
            Some(real) => {
                scope.check_configs_above(path, &real)?;
                project.attachments.insert(path.to_owned(), real);
            }
            // `../x` and `/x` lead out of the project's folder, so they cannot be checked.
            None if !written.starts_with(['/', '.']) && !scope.root.join(path).exists() => {
                project.missing.insert(path.to_owned());
            }
            None => {}
        }
    }
    attach_logo(project, scope)
}

/// Whether a linked file of this type goes on the site. In a project's root, a `.yaml` or `.sh` file is part of the
/// source code and not a sample, so the link leads to the forge instead.
fn is_copied(path: &str, is_embedded: bool, is_selective: bool) -> bool {
    let mime = mime_guess::from_path(path).first();
    // `.ts` is registered as a video format, but here it is TypeScript.
    let is_media =
        mime.is_some_and(|mime| matches!(mime.type_().as_str(), "image" | "video" | "audio")) && !path.ends_with(".ts");
    let is_sample = !is_selective && names::has_ending(path, SAMPLES) && path != Config::FILE;
    is_media || (!is_embedded && (is_sample || names::has_ending(path, DOWNLOADS)))
}

fn attach_logo(project: &mut Project, scope: &Scope) -> Result<()> {
    let position = project.config.position_of_key("logo");
    let Some(logo) = &mut project.config.logo else { return Ok(()) };
    *logo = logo.trim_start_matches("./").to_owned();
    let real = scope.admit(logo).ok_or_else(|| {
        let message = format!("the logo `{logo}` is not a file that may be published");
        Diagnostic::new(message, format!("give its path from the folder that holds {}", Config::FILE)).at(position)
    })?;
    scope.check_configs_above(logo, &real)?;
    project.attachments.insert(logo.clone(), real);
    Ok(())
}

/// Whether a `.txt` file is a draft or has a future `publishDate`. A link to it must not publish it early.
fn is_withheld(path: &str, real: &Path) -> Result<bool> {
    let text = names::has_ending(path, &["txt"]).then(|| read_text(real, path).ok()).flatten();
    match text.and_then(|mut text| front_matter::take(&mut text, path).ok()) {
        Some(front) => Ok(front.is_draft() || is_embargoed(&front)?),
        None => Ok(false),
    }
}
