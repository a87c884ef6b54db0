//! Finds the pictures and downloads that pages link to, which are copied to the site.

use super::gate::Gate;
use super::names;
use crate::model::{Config, Diagnostic, Project, Result};

/// What a page may offer for download, besides pictures, sound and film.
const DOWNLOADS: &[&str] = &["pdf", "zip", "gz", "tgz", "csv", "patch", "diff"];
const SAMPLES: &[&str] = &["yaml", "yml", "json", "toml", "txt", "xml", "sh"];

/// Fills in the project's `attachments`, and lists under `missing` the links that lead nowhere.
pub fn attach(project: &mut Project, gate: &Gate, is_selective: bool) -> Result<()> {
    for link in project.documents.iter().flat_map(|document| &document.links) {
        let written = link.target.rsplit_once('#').map_or("", |(path, _)| path);
        let path = written.trim_start_matches('/');
        if path == &*link.position.file || project.attachments.contains_key(path) {
            continue;
        }
        let is_static = project.statics.contains_key(path.trim_start_matches(names::STATIC_FOLDER));
        let is_wanted = !is_static && is_copied(path, link.is_embedded, is_selective);
        if let Some(real) = is_wanted.then(|| gate.copy(path)).transpose()?.flatten() {
            project.attachments.insert(path.to_owned(), real);
        // `../x` and `/x` lead out of the project's folder, so they cannot be checked.
        } else if !written.starts_with(['/', '.']) && gate.reads.look_at(&gate.root.join(path)).is_none() {
            project.missing.insert(path.to_owned());
        }
    }
    attach_branding(project, gate)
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

/// The pictures that the config names. Only that of link previews may be on another host.
fn attach_branding(project: &mut Project, gate: &Gate) -> Result<()> {
    let config = &mut project.config;
    let positions = ["logo", "logo_dark", "favicon", "image"].map(|key| (key, config.position_of_key(key)));
    let paths = [&mut config.logo, &mut config.logo_dark, &mut config.favicon, &mut config.image];
    for ((key, position), path) in positions.into_iter().zip(paths) {
        let Some(path) = path.as_mut().filter(|path| key != "image" || !path.starts_with("https://")) else { continue };
        *path = path.trim_start_matches("./").to_owned();
        let real = gate.copy(path)?.ok_or_else(|| {
            let exists = gate.reads.look_at(&gate.root.join(&*path)).is_some();
            let cause = if exists { "is not a file that may be published" } else { "does not exist" };
            let message = format!("the {key} `{path}` {cause}");
            Diagnostic::new(message, format!("give its path from the folder that holds {}", Config::FILE)).at(position)
        })?;
        project.attachments.insert(path.clone(), real);
    }
    Ok(())
}
