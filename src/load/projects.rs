//! A site of several projects. Its own load gives only what they share, and lists the projects.

use std::path::{Path, PathBuf};

use super::{Loader, Options};
use crate::model::{Config, Diagnostic, Listing, Position, Project, Result, ThemeFiles};
use crate::source::{self, Claim, Found, Input};

/// The site's keys that hold for each project that does not set them.
const DEFAULTS: [&str; 8] = ["accent", "language", "pr_pages", "git_authors", "aliases", "sections", "labels", "extra"];
/// The keys that only the site can set.
const SITE_KEYS: [&str; 4] = ["theme", "base_url", "clean_urls", "projects"];
/// The shared folders and pages. Hosts disagree about `x` where there are both `x.html` and `x/`.
const SHARED_NAMES: [&str; 9] = ["index", "search", "404", "authors", "sigs", "cves", "api", "assets", "files"];
const SHARED_ENDINGS: [&str; 4] = [".html", ".xml", ".txt", ".svg"];

/// All that it takes to load one of the projects.
#[derive(Clone, PartialEq)]
pub struct Listed {
    pub listing: Listing,
    pub input: Input,
    options: Options,
    /// The folders of other projects within this one's.
    inner: Vec<PathBuf>,
}

impl Listed {
    pub fn loader(&self) -> Loader {
        let loader = Loader::of_input(self.input.clone(), self.options.clone());
        Loader { listing: Some(self.listing.clone()), other_projects: self.inner.clone(), ..loader }
    }
}

impl Loader {
    /// For the projects at `paths`, with no config above them.
    pub fn of_paths(paths: Vec<PathBuf>, options: Options) -> Result<Self> {
        match &paths[..] {
            [path] => Self::new(Options { path: path.clone(), ..options }),
            _ => Ok(Self { paths, ..Self::new(Options { path: ".".into(), ..options })? }),
        }
    }

    /// The loader for a command that is about one project. `name` says which, where there are several.
    pub fn choose(mut self, name: Option<&str>) -> Result<Self> {
        let projects = self.list(&self.config()?)?;
        let names = projects.iter().map(|listed| listed.listing.name.as_str()).collect::<Vec<_>>().join(", ");
        let chosen = projects.iter().find(|listed| name.is_none_or(|name| listed.listing.name == name));
        let hint = format!("choose one with --project: {names}");
        match (name, chosen) {
            (None, None) => Ok(self),
            (None, Some(_)) if projects.len() > 1 => Err(Diagnostic::new("this site has several projects", hint)),
            (_, Some(listed)) => Ok(listed.loader()),
            (Some(_), None) if projects.is_empty() => {
                Err(Diagnostic::new("this site has no [[projects]]", "leave out --project"))
            }
            (Some(name), None) => Err(Diagnostic::new(format!("there is no project `{name}`"), hint)),
        }
    }

    /// The loader of the project that `file` lies in, if this one has several.
    pub fn around(mut self, file: &Path) -> Result<Self> {
        let projects = self.list(&self.config()?)?;
        let holders = projects.iter().filter(|Listed { input, .. }| {
            file.starts_with(input.root.join(input.file.as_deref().unwrap_or_default()))
        });
        Ok(holders.max_by_key(|listed| &listed.input.root).map_or(self, Listed::loader))
    }

    /// Makes a message clear among those of the site's other projects.
    pub fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        self.listing.iter().fold(diagnostic, |diagnostic, listing| listing.place(diagnostic))
    }

    /// What the project is called where nothing in it says so.
    pub(super) fn name(&self) -> String {
        let of_folder = || self.input.root.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.listing.as_ref().map_or_else(of_folder, |listing| listing.name.clone())
    }

    pub(super) fn config(&self) -> Result<Config> {
        let entry = |path: &PathBuf| toml::Table::from_iter([("path".into(), path.to_string_lossy().as_ref().into())]);
        let projects: Vec<_> = self.paths.iter().map(|path| toml::Spanned::new(0..0, entry(path))).collect();
        self.options.apply_to(match &self.listing {
            _ if !projects.is_empty() => Config { title: Some("Release notes".into()), projects, ..Config::default() },
            Some(listing) => source::listed_config(&self.input.read_config(&self.reads)?, listing)?,
            None => self.input.read_config(&self.reads)?,
        })
    }

    /// The theme, the logo and `static/`, as a project without documents. Fills in `projects`.
    pub(super) fn load_shared<T>(
        &mut self,
        mut config: Config,
        work: impl FnOnce(&ThemeFiles, &Config) -> T,
    ) -> Result<(Project, T)> {
        let (projects, root) = (self.list(&config)?, self.input.root.clone());
        self.other_projects = folders_within(&root, &projects);
        if projects.iter().any(|listed| listed.input.root == root) {
            // These are about the project that shares this config.
            (config.releases, config.series, config.notes) = Default::default();
        }
        self.projects = projects;
        let mut project = Project { folder_name: self.name(), config, ..Project::default() };
        if self.paths.is_empty() {
            let (gate, discovery, theme) = self.find_files(&project.config)?;
            (project.statics, project.theme) = (discovery.statics, theme);
            source::attach(&mut project, &gate, discovery.is_selective)?;
            project.notices = gate.notices();
        } else {
            let gate = self.gate(Vec::new(), &project.config)?;
            let (name, folder) = self.options.theme(&project.config, &root, &self.reads)?;
            project.theme = source::read_theme(name, folder.as_deref(), &gate)?;
        }
        let done = work(&project.theme, &project.config);
        Ok((project, done))
    }

    fn list(&mut self, config: &Config) -> Result<Vec<Listed>> {
        let mut defaults: toml::Table = config.text.parse().unwrap_or_default();
        defaults.retain(|key, _| DEFAULTS.contains(&key));
        let mut projects: Vec<Listed> = Vec::new();
        for entry in &config.projects {
            let file = self.input.root.join(Config::FILE).to_string_lossy().into();
            let position = self.paths.is_empty().then(|| Position { file, ..config.position_of(entry) });
            let listed = self
                .read_entry(config, entry.get_ref().clone(), &defaults, position.clone())
                .and_then(|listed| self.check(&listed, &projects).map(|()| listed));
            projects.push(listed.map_err(|error| Diagnostic { position, ..error })?);
        }
        let inner: Vec<_> = projects.iter().map(|listed| folders_within(&listed.input.root, &projects)).collect();
        Ok(projects.into_iter().zip(inner).map(|(listed, inner)| Listed { inner, ..listed }).collect())
    }

    fn read_entry(
        &mut self,
        site: &Config,
        mut overrides: toml::Table,
        defaults: &toml::Table,
        position: Option<Position>,
    ) -> Result<Listed> {
        let mut take = |key: &str| overrides.remove(key).map(|value| value.try_into::<String>()).transpose();
        let (Ok(Some(written)), Ok(name)) = (take("path"), take("name")) else {
            return Err(Diagnostic::new("a project needs a `path`, and may have a `name`", "write path = \"../kops\""));
        };
        if let Some(key) = SITE_KEYS.iter().find(|key| overrides.contains_key(**key)) {
            return Err(Diagnostic::new(format!("all projects share `{key}`"), "set it above the first [[projects]]"));
        }
        if self.options.repo.is_some() {
            return Err(Diagnostic::new("--repo cannot be right for several projects", "set `repo` for each of them"));
        }
        let path = if self.paths.is_empty() { self.input.root.join(&written) } else { PathBuf::from(&written) };
        // A preview waits for a missing project to appear.
        let input = Input::open(&path).inspect_err(|_| _ = self.reads.look_at(&path))?;
        let name = name.unwrap_or_else(|| default_name(Path::new(&written), &input));
        let folder = Path::new(&written).ancestors().nth(usize::from(input.file.is_some())).unwrap_or(Path::new(""));
        overrides.insert("clean_urls".into(), site.clean_urls.into());
        overrides.extend(site.base_url.as_ref().map(|base| ("base_url".into(), format!("{}{name}/", base.0).into())));
        let listing = Listing { name, folder: folder.into(), position, defaults: defaults.clone(), overrides };
        let options = Options { path, base_url: None, ..self.options.clone() };
        Ok(Listed { listing, input, options, inner: Vec::new() })
    }

    fn check(&self, Listed { listing, input, .. }: &Listed, earlier: &[Listed]) -> Result<()> {
        let (name, lower) = (&listing.name, listing.name.to_lowercase());
        let rename = |problem: String| {
            Err(Diagnostic::new(problem, "give the project another `name` under [[projects]] in changebook.toml"))
        };
        if !name.chars().all(is_fit_for_name) || name.split('.').any(str::is_empty) {
            return rename(format!("`{name}` cannot be a folder of the site: use letters, digits, `-`, `_` and `.`"));
        }
        if SHARED_NAMES.contains(&lower.as_str()) || SHARED_ENDINGS.iter().any(|ending| lower.ends_with(ending)) {
            return rename(format!("a project cannot be named `{name}`, as a page that all projects share is"));
        }
        if let Some(twin) = earlier.iter().find(|other| other.listing.name.to_lowercase() == lower) {
            let [first, second] = [&twin.listing, listing].map(|listing| listing.folder.display());
            return rename(format!("two projects are named `{name}`: {first} and {second}"));
        }
        let out = self.options.out.as_deref().and_then(|out| out.canonicalize().ok());
        if out.is_some_and(|out| input.root.starts_with(out)) {
            let message = format!("the output folder holds the source files of {name}");
            return Err(Diagnostic::new(message, "choose a folder of its own with --out"));
        }
        let is_site = input.root != self.input.root || !self.paths.is_empty();
        if is_site && input.read_config(&self.reads).is_ok_and(|own| !own.projects.is_empty() && !lists_itself(&own)) {
            return Err(Diagnostic::new(format!("{name} is itself a site of several projects"), "list each of them"));
        }
        Ok(())
    }
}

fn lists_itself(config: &Config) -> bool {
    config.projects.iter().any(|entry| entry.get_ref().get("path").and_then(toml::Value::as_str) == Some("."))
}

fn is_fit_for_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_' | '.')
}

/// `kops` for each of `../kops`, `../kops/CHANGELOG.md` and `notes/kops.md`.
fn default_name(written: &Path, input: &Input) -> String {
    let name = match &input.file {
        Some(file) if Found::new(file, PathBuf::new(), Claim::Named).is_changelog => None,
        Some(_) => written.file_stem(),
        None => written.file_name(),
    };
    name.or(input.root.file_name())
        .unwrap_or_default()
        .to_string_lossy()
        .trim_matches('.')
        .replace(|c| !is_fit_for_name(c), "-")
}

fn folders_within(root: &Path, projects: &[Listed]) -> Vec<PathBuf> {
    let folders = projects.iter().map(|listed| &listed.input.root);
    folders.filter(|folder| *folder != root && folder.starts_with(root)).cloned().collect()
}
