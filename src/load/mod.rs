//! Runs `source` and `parse` over a project, and gathers what they give.

mod cache;
mod fingerprint;
mod fragment;
mod messages;
mod options;
mod pending;
mod projects;

use std::path::PathBuf;
use std::sync::Arc;

use cache::Cache;
pub use options::Options;
use pending::PublishedNames;
pub use projects::Listed;

use crate::model::{Config, Listing, Project, Release, Result, SourceFile, ThemeFiles, stable_hash};
use crate::parse::{self, Vocabulary};
use crate::source::{self, Discovery, ForgeCache, Gate, GitCache, Input, Reads};

pub struct Loader {
    pub input: Input,
    pub options: Options,
    /// What the last load read, whether it succeeded or not.
    pub reads: Arc<Reads>,
    /// The projects that the last load listed, if the site has several.
    pub projects: Vec<Listed>,
    /// Where the command line names several projects, their paths.
    paths: Vec<PathBuf>,
    /// Where this is one of several, what the site says of it.
    listing: Option<Listing>,
    /// The folders within this one that are not its own.
    other_projects: Vec<PathBuf>,
    last_gate: Option<Gate>,
    cache: Cache,
    pending_hash: u64,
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
            reads: Arc::default(),
            input,
            options,
            projects: Vec::new(),
            paths: Vec::new(),
            listing: None,
            other_projects: Vec::new(),
            last_gate: None,
            cache: Cache::default(),
            pending_hash: 0,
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
        self.reads = Arc::default();
        let config = self.config()?;
        if !config.projects.is_empty() {
            return self.load_shared(config, work);
        }
        if !std::mem::take(&mut self.projects).is_empty() {
            self.other_projects.clear();
        }
        let (gate, discovery, theme) = self.find_files(&config)?;
        let vocabulary = Vocabulary::new(&config);
        let (parsed, (done, git)) = rayon::join(
            || self.cache.update(&discovery.files, &gate, &config, &vocabulary),
            || rayon::join(|| work(&theme, &config), || self.git.facts(&root)),
        );
        parsed?;
        let mut published = self.published_names(&discovery);
        self.pending_hash = stable_hash(format!("{:?}", discovery.pending));
        let mut documents = pending::documents(&discovery, &mut published, &vocabulary)?;
        documents.extend(self.cache.published(!documents.is_empty()));
        documents.sort_by(|a, b| a.path.cmp(&b.path));
        if documents.is_empty() {
            return Err(messages::nothing_found(&root, discovery.is_selective));
        }
        let mut project = Project {
            forge: self.forge.read(&root, &config, &self.reads)?,
            folder_name: self.name(),
            manifest: source::read_manifest(&root, &self.reads),
            published_names: published.into_iter().filter_map(|(package, name)| Some((package?, name))).collect(),
            statics: discovery.statics,
            warnings: discovery.warnings,
            config,
            documents,
            git,
            theme,
            ..Project::default()
        };
        source::check_one_repository(&mut project, &root, &self.reads)?;
        messages::report_missing_dates(&mut project);
        source::attach(&mut project, &gate, discovery.is_selective)?;
        project.notices.extend(gate.notices());
        self.last_gate = Some(gate);
        Ok((project, done))
    }

    fn gate(&mut self, skipped: Vec<PathBuf>, config: &Config) -> Result<Gate> {
        let settings = self.git.refresh(&self.input.root, &self.reads);
        Gate::new(&self.input.root, skipped, config, settings, self.reads.clone())
    }

    /// Looks through the project's folder and reads the theme.
    fn find_files(&mut self, config: &Config) -> Result<(Gate, Discovery, ThemeFiles)> {
        let options = self.options.clone();
        let (theme, theme_folder) = options.theme(config, &self.input.root, &self.reads)?;
        let gate = self.gate(self.other_projects.iter().cloned().chain(theme_folder.clone()).collect(), config)?;
        if let Some(out) = options.out.as_deref().and_then(|out| out.canonicalize().ok()) {
            source::exclude_output_folder(&out, &self.input, config, &gate)?;
        }
        let discovery = source::discover(&self.input, config, &gate)?;
        let theme = source::read_theme(theme, theme_folder.as_deref(), &gate)?;
        Ok((gate, discovery, theme))
    }

    fn published_names(&self, discovery: &Discovery) -> PublishedNames {
        let name_in = |home: &str| source::read_manifest(&self.input.root.join(home), &self.reads).name;
        discovery.package_folders.iter().filter_map(|(home, package)| Some((package.clone(), name_in(home)?))).collect()
    }

    /// What the parser was given for one file of the last load. It is empty if the file has become private since.
    pub fn source_file(&self, path: &str) -> Result<SourceFile> {
        let (Some(gate), Some(parsed)) = (&self.last_gate, self.cache.files.get(path)) else {
            return Ok(SourceFile::default());
        };
        Ok(source::prepare(&parsed.found, gate.read(path, &parsed.found.real)?.open()?.unwrap_or_default()))
    }

    /// The text that a release was read from. For pending notes, that is all of them joined.
    pub fn source_of(&self, release: &Release) -> Result<SourceFile> {
        match self.cache.files.contains_key(&*release.source.file) {
            true => self.source_file(&release.source.file),
            false => Ok(pending::as_changelog(release)),
        }
    }
}
