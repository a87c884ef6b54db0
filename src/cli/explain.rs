//! `explain`: how a line was read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::loading::until_exit;
use super::terminal::print_text;
use crate::link::Catalog;
use crate::load::{Loader, Options};
use crate::model::{Config, Diagnostic, Project, Result, counted};
use crate::parse::{Vocabulary, locate, locate_in_fragment};
use crate::render::explanation::explanation;
use crate::source::{is_project_root, read_text};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  changebook explain CHANGELOG.md:42
  changebook explain packages/core/CHANGELOG.md:7
  changebook explain docs/releases/1.4.md:12 docs/releases")]
pub struct Arguments {
    /// A file and a line of it, which may be in the middle of a note
    #[arg(value_name = "FILE:LINE", value_parser = Place::parse)]
    place: Place,
    /// What you give to `build` [default: the nearest folder above FILE with a changebook.toml, or else its project]
    path: Option<PathBuf>,
}

#[derive(Clone)]
struct Place {
    file: PathBuf,
    line: u32,
}

impl Place {
    /// Also takes `FILE:LINE:COLUMN`, as warnings have it.
    fn parse(text: &str) -> std::result::Result<Self, &'static str> {
        let split = |text: &str| {
            let (file, number) = text.rsplit_once(':').filter(|(file, _)| !file.is_empty())?;
            Some(Self { file: file.into(), line: number.parse().ok()? })
        };
        let last = split(text.trim_end_matches(':')).ok_or("expected a file and a line, as in CHANGELOG.md:42")?;
        let place = last.file.to_str().and_then(split).unwrap_or(last);
        if place.line == 0 { Err("lines count from 1") } else { Ok(place) }
    }
}

pub fn run(Arguments { place, path }: Arguments) -> Result<()> {
    let name = place.file.to_string_lossy();
    let lines = read_text(&place.file, &name)?.lines().count();
    if place.line as usize > lines {
        let message = format!("{name} has no line {}", place.line);
        return Err(Diagnostic::new(message, format!("it has {}", counted(lines, "line"))));
    }
    let file = place.file.canonicalize().map_err(Diagnostic::io("read", &place.file))?;
    let is_chosen = path.is_some();
    let root = path.or_else(|| project_of(&file).map(Path::to_owned)).unwrap_or_else(|| file.clone());
    let loaded = match LoadedFile::of(&file, &root) {
        // Without a config, a file that its project does not find is read as `build FILE` would read it.
        Ok(None) | Err(_) if !is_chosen && !root.join(Config::FILE).exists() => LoadedFile::of(&file, &file)?,
        loaded => loaded?,
    };
    let LoadedFile { loader, project, document } = loaded.ok_or_else(|| not_published(&name, &root))?;

    let location = if project.documents.iter().any(|known| *known.path == document) {
        locate(&loader.source_file(&document)?, &Vocabulary::new(&project.config), place.line)?
    } else {
        locate_in_fragment(&project.documents, &document, place.line)
    };
    let catalog = until_exit(Catalog::link(project).map_err(|error| with_full_path(error, &loader.input.root))?);
    print_text(&explanation(catalog, &format!("{name}:{}", place.line), &location))
}

/// The project that a file belongs to. Of the folders above it, the first of these: the nearest with a config, the
/// working folder, the top of the repository, the nearest that looks like a project's root. That comes last because a
/// package of a monorepo looks like one too.
fn project_of(file: &Path) -> Option<&Path> {
    let folders: Vec<&Path> = file.ancestors().skip(1).collect();
    let repository = folders.iter().position(|folder| folder.join(".git").exists());
    let within = &folders[..repository.map_or(folders.len(), |top| top + 1)];
    let configured = within.iter().find(|folder| folder.join(Config::FILE).is_file());
    let working = std::env::current_dir().and_then(|folder| folder.canonicalize()).ok();
    let here = within.iter().find(|folder| Some(**folder) == working.as_deref() && is_project_root(folder));
    let top = repository.map(|top| &folders[top]);
    configured.or(here).or(top).or_else(|| within.iter().find(|folder| is_project_root(folder))).copied()
}

/// A file, and the loaded project that publishes it.
struct LoadedFile {
    loader: Loader,
    project: Project,
    /// The file's path within the project.
    document: String,
}

impl LoadedFile {
    /// Loads the project at `path`. `None` if it does not publish `file`.
    fn of(file: &Path, path: &Path) -> Result<Option<Self>> {
        let mut loader = Loader::new(Options { path: path.to_owned(), ..Options::default() })?.around(file)?;
        let project = loader.load().map_err(|error| with_full_path(error, &loader.input.root))?;
        let is_the_file = |path: &&str| loader.input.root.join(path).canonicalize().is_ok_and(|real| real == file);
        let releases = project.documents.iter().flat_map(|document| &document.releases);
        let of_notes = releases.flat_map(|release| &release.notes).map(|note| &*note.source.file);
        let paths: BTreeSet<&str> = project.documents.iter().map(|document| &*document.path).chain(of_notes).collect();
        let document = paths.into_iter().find(is_the_file).map(str::to_owned);
        Ok(document.map(|document| Self { loader, project, document }))
    }
}

/// An error's path is relative to the project's folder. The user may not have named that folder, so spell it out.
fn with_full_path(mut error: Diagnostic, root: &Path) -> Diagnostic {
    if let Some(position) = &mut error.position {
        position.file = root.join(&*position.file).to_string_lossy().into();
    }
    error
}

fn not_published(name: &str, root: &Path) -> Diagnostic {
    Diagnostic::new(
        format!("the project at {} publishes nothing of {name}", root.display()),
        "list it under `content`, and check that it is no draft and that neither `exclude` nor a .gitignore names it",
    )
}
