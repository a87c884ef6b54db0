//! Runs `source` and `parse` over a project, and gathers what they give.

mod cache;
mod fingerprint;
mod messages;
mod options;
mod pending;
mod projects;

use std::path::{Path, PathBuf};

use cache::Cache;
pub use options::Options;
use pending::PublishedNames;
pub use projects::Listed;

use crate::model::{Config, Listing, Project, Release, Result, SourceFile, ThemeFiles};
use crate::parse::{self, Vocabulary};
use crate::source::{self, Discovery, ForgeCache, Found, GitCache, Input, PendingChangelog, Scope};

pub struct Loader {
    pub input: Input,
    pub options: Options,
    /// The folders that the last load depends on, whether it succeeded or not.
    pub folders: Vec<PathBuf>,
    /// The files that it read as text.
    pub files: Vec<PathBuf>,
    /// The projects that the last load listed, if the site has several.
    pub projects: Vec<Listed>,
    /// Where the command line names several projects, their paths.
    paths: Vec<PathBuf>,
    /// Where this is one of several, what the site says of it.
    listing: Option<Listing>,
    /// The folders within this one that are not its own.
    other_projects: Vec<PathBuf>,
    cache: Cache,
    pending: Vec<PendingChangelog>,
    git: GitCache,
    forge: ForgeCache,
}

impl Loader {
    pub fn new(options: Options) -> Result<Self> {
        rayon::spawn(parse::prepare);
        Ok(Self::of_input(Input::open(&options.path)?, options))
    }

    fn of_input(input: Input, options: Options) -> Self {
        Self {
            folders: vec![input.root.clone()],
            files: Vec::from_iter(input.file.as_ref().map(|file| input.root.join(file))),
            input,
            options,
            projects: Vec::new(),
            paths: Vec::new(),
            listing: None,
            other_projects: Vec::new(),
            cache: Cache::default(),
            pending: Vec::new(),
            git: GitCache::default(),
            forge: ForgeCache::default(),
        }
    }

    pub fn load(&mut self) -> Result<Project> {
        self.load_beside(|_, _| ()).map(|(project, ())| project)
    }

    /// Runs `work` while the files are parsed, which for a single file leaves a thread free.
    pub fn load_beside<T: Send>(
        &mut self,
        work: impl FnOnce(&ThemeFiles, &Config) -> T + Send,
    ) -> Result<(Project, T)> {
        let root = self.input.root.clone();
        let config = self.config()?;
        if !config.projects.is_empty() {
            return self.load_shared(config, work);
        }
        if !std::mem::take(&mut self.projects).is_empty() {
            self.other_projects.clear();
        }
        let (scope, discovery, theme) = self.find_files(&config)?;
        let vocabulary = Vocabulary::new(&config);
        let (parsed, (done, git)) = rayon::join(
            || self.cache.update(&discovery.files, &config, &vocabulary),
            || rayon::join(|| work(&theme, &config), || self.git.facts(&root)),
        );
        parsed?;
        let mut published = self.published_names(&discovery);
        self.pending = pending::join(&discovery, &mut published)?;
        let mut documents = self.cache.published(!self.pending.is_empty());
        for joined in &self.pending {
            documents.push(pending::document(joined, &vocabulary)?);
        }
        documents.sort_by(|a, b| a.path.cmp(&b.path));
        if documents.is_empty() {
            return Err(messages::nothing_found(&root, discovery.is_selective));
        }
        let mut project = Project {
            forge: self.forge.read(&root, &config, &mut self.folders)?,
            folder_name: self.name(),
            manifest: source::read_manifest(&root),
            published_names: published.into_iter().filter_map(|(package, name)| Some((package?, name))).collect(),
            statics: discovery.statics,
            warnings: discovery.warnings,
            config,
            documents,
            git,
            theme,
            ..Project::default()
        };
        messages::report_missing_dates(&mut project);
        messages::report_embargo(&mut project, self.cache.embargoed_count());
        source::attach(&mut project, &scope, discovery.is_selective)?;
        let used = project.attachments.values().cloned().chain(project.missing.iter().map(|path| root.join(path)));
        self.folders.extend(used.filter_map(|file| file.parent().map(Path::to_owned)));
        Ok((project, done))
    }

    /// Looks through the project's folder and reads the theme. Notes what a watcher must follow.
    fn find_files(&mut self, config: &Config) -> Result<(Scope, Discovery, ThemeFiles)> {
        let root = &self.input.root;
        let (theme, theme_folder) = self.options.theme(config, root)?;
        let mut folders = Vec::new();
        let settings = self.git.refresh(root, &mut folders);
        let skipped = self.other_projects.iter().cloned().chain(theme_folder.clone()).collect();
        let found = Scope::of_project(root, skipped, config, settings).and_then(|mut scope| {
            if let Some(out) = self.options.out.as_deref().and_then(|out| out.canonicalize().ok()) {
                source::exclude_output_folder(&out, &self.input, config, &mut scope)?;
            }
            Ok((source::discover(&self.input, config, &scope)?, scope))
        });
        // A config in another folder may be what failed, and will be mended there.
        let (mut discovery, scope) = found.inspect_err(|error| {
            let folder =
                error.position.as_ref().and_then(|position| Some(root.join(&*position.file).parent()?.to_owned()));
            self.folders.extend(folder.filter(|folder| !self.folders.contains(folder)));
        })?;
        folders.append(&mut discovery.folders);
        folders.extend(scope.outer_folders());
        self.files = discovery.files.iter().map(|found| found.real.clone()).collect();
        // A changelog may be a symlink into a folder that was not looked into.
        let links = self.files.iter().filter(|file| file.is_symlink());
        folders.extend(links.filter_map(|link| Some(link.canonicalize().ok()?.parent()?.to_owned())));
        self.folders = folders;
        let theme = source::read_theme(theme, theme_folder.as_deref(), &mut self.folders)?;
        Ok((scope, discovery, theme))
    }

    fn published_names(&self, discovery: &Discovery) -> PublishedNames {
        let name_in = |home: &str| source::read_manifest(&self.input.root.join(home)).name;
        discovery.package_folders.iter().filter_map(|(home, package)| Some((package.clone(), name_in(home)?))).collect()
    }

    /// What the parser was given for one file of the last load. For a pending note, that is its own file.
    pub fn source_file(&self, path: &str) -> Result<SourceFile> {
        let known = self.cache.files.get(path).map(|parsed| parsed.found.clone());
        let found = known.unwrap_or_else(|| Found::named(path, self.input.root.join(path)));
        source::prepare(&found, source::read_bytes(&found.real)?)
    }

    /// The text that a release was read from. For pending notes, that is all of them joined.
    pub fn source_of(&self, release: &Release) -> Result<SourceFile> {
        let is_its = |joined: &&PendingChangelog| {
            joined.package == release.package && joined.fragments[0].path == *release.source.file
        };
        self.pending
            .iter()
            .find(is_its)
            .map_or_else(|| self.source_file(&release.source.file), |joined| Ok(joined.source_file()))
    }
}
