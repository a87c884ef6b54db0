//! The files of a site that are no pages: the theme's assets, copies, redirects, and the news for other sites.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::news::News;
use super::{Route, Site, data_files, paths};
use crate::model::{Diagnostic, Result};

pub enum Plain {
    Empty,
    Asset,
    Copy(PathBuf),
    News(News),
    /// To a path from the site's root, or to a web address.
    Redirect(String),
}

#[derive(serde::Serialize)]
struct Redirect {
    url: String,
}

pub fn list(site: &Site) -> Result<Vec<(String, Plain)>> {
    let project = &site.catalog.project;
    let mut files = vec![(".nojekyll".to_owned(), Plain::Empty)];
    let is_data = |path: &&String| format!("{}/", path.to_lowercase()).starts_with(data_files::FOLDER);
    if let Some(path) = site.theme.assets.keys().find(is_data) {
        return Err(Diagnostic::new(
            format!("the theme's {path} clashes with the files of the search"),
            "move it to another folder",
        ));
    }
    files.extend(site.theme.assets.keys().map(|path| (path.clone(), Plain::Asset)));
    files.extend(project.attachments.iter().map(|(path, real)| (paths::attachment(path), Plain::Copy(real.clone()))));
    let is_users = |path: &String| project.statics.contains_key(path) || site.theme.pages.contains(path);
    let news = site.news_files().into_iter().filter(|(path, _)| !is_users(path));
    files.extend(news.map(|(path, news)| (path, Plain::News(news))));
    if project.statics.is_empty() && project.config.redirects.is_empty() {
        return Ok(files);
    }

    let of_projects = site.projects.iter().flat_map(|project| project.routes().map(|route| project.full_path(route)));
    let own = site.routes().map(|route| site.path(route)).chain(files.iter().map(|(path, _)| path.clone()));
    let mut pages: BTreeSet<String> = own.chain(of_projects).collect();
    let mut taken = Taken(pages.iter().map(|path| path.to_lowercase()).collect());
    pages.extend(project.statics.keys().cloned());
    for (path, real) in &project.statics {
        let problem = || {
            Diagnostic::new(
                format!("static/{path} clashes with another file of the site"),
                "rename it; to change a page, override its template",
            )
        };
        taken.claim(path).ok_or_else(problem)?;
        files.push((path.clone(), Plain::Copy(real.clone())));
    }
    for (key, target) in &project.config.redirects {
        let problem = |message: String, hint: &str| Diagnostic::new(message, hint).at(project.config.position_of(key));
        let is_web = target.starts_with("https://") || target.starts_with("http://");
        let target = if is_web { target.as_str() } else { target.trim_start_matches('/') };
        if !is_web
            && !page_at(target.split(['#', '?']).next().unwrap_or_default()).is_some_and(|page| pages.contains(&page))
        {
            return Err(problem(
                format!("the site has no page {target}"),
                "redirect to a path such as releases/1.2.0.html, or to a web address",
            ));
        }
        let path = page_at(key.get_ref()).ok_or_else(|| {
            problem(format!("`{key}` is not a path on the site"), "write one such as news/1.2.html or news/1.2/")
        })?;
        // Some hosts would send `x/` to `x.html` and back for ever.
        let has_twin = path.strip_suffix("/index.html").is_some_and(|folder| pages.contains(&format!("{folder}.html")));
        taken.claim(&path).filter(|()| !has_twin).ok_or_else(|| {
            problem(format!("a redirect from {path} clashes with another file of the site"), "remove the redirect")
        })?;
        files.push((path, Plain::Redirect(target.to_owned())));
    }
    Ok(files)
}

/// The file that a host serves for a path.
fn page_at(path: &str) -> Option<String> {
    let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
    let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
    let is_safe = parts
        .iter()
        .all(|part| !part.starts_with('.') && !part.contains(|c: char| c.is_control() || "\\:#?".contains(c)));
    let is_file = [".html", ".htm", ".xml", ".json", ".pdf"].iter().any(|ending| path.ends_with(ending));
    is_safe.then(|| parts.into_iter().chain((!is_file).then_some("index.html")).collect::<Vec<_>>().join("/"))
}

/// The paths in use, in lower case, since some disks ignore case.
struct Taken(BTreeSet<String>);

impl Taken {
    /// Fails where the path is in use, as a file or as a folder, or lies below a file.
    fn claim(&mut self, path: &str) -> Option<()> {
        let path = path.to_lowercase();
        let as_folder = format!("{path}/");
        let is_folder = self.0.range(as_folder.clone()..).next().is_some_and(|other| other.starts_with(&as_folder));
        let is_below_file = path.match_indices('/').any(|(at, _)| self.0.contains(&path[..at]));
        (!is_folder && !is_below_file && !as_folder.starts_with(data_files::FOLDER) && self.0.insert(path))
            .then_some(())
    }
}

impl Site {
    /// The user's file that a route is a copy of. Such a route renders as nothing, since the file may be large.
    pub fn original_of(&self, route: Route) -> Option<&Path> {
        let Route::File(file) = route else { return None };
        if let Plain::Copy(original) = &self.files[file].1 { Some(original) } else { None }
    }
}

pub fn render(site: &Site, (path, file): &(String, Plain), out: &mut Vec<u8>) -> Result<()> {
    match file {
        Plain::Empty | Plain::Copy(_) => {}
        Plain::News(news) => site.render_news(*news, out),
        Plain::Asset => out.extend(&site.theme.assets[path]),
        Plain::Redirect(target) => {
            let url =
                if target.contains("://") { target.clone() } else { format!("./{}{target}", paths::root_of(path)) };
            site.theme.render("redirect.html", &Redirect { url }, out)?;
        }
    }
    Ok(())
}
