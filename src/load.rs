//! Runs `source` and `parse` over a project. A file is parsed again only when its bytes change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::model::{Config, Diagnostic, Document, Project, Repo, Result, ThemeFiles, WebUrl, stable_hash};
use crate::parse::{self, Vocabulary, parse};
use crate::source::{self, ForgeCache, Found, GitCache, Input, Scope};

/// What to read, and what the command line says in place of the config.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A changelog, or a folder of them.
    pub path: PathBuf,
    /// The output folder, which is never read.
    pub out: Option<PathBuf>,
    /// Where the site will be published.
    pub base_url: Option<String>,
    /// A bundled theme's name, or a folder.
    pub theme: Option<String>,
    /// The repository that bare `#12` refers to.
    pub repo: Option<String>,
    /// Whether the host sends `x.html` on to `x`.
    pub clean_urls: bool,
}

pub struct Loader {
    pub input: Input,
    pub options: Options,
    /// The folders that the last load depends on, whether it succeeded or not.
    pub folders: Vec<PathBuf>,
    parsed: FxHashMap<String, Parsed>,
    /// The config that `parsed` was read under.
    config: Config,
    git: GitCache,
    forge: ForgeCache,
}

#[derive(Clone)]
struct Parsed {
    found: Found,
    hash: u64,
    /// `None` for a draft.
    document: Option<Arc<Document>>,
}

impl Loader {
    pub fn new(options: Options) -> Result<Self> {
        rayon::spawn(parse::prepare);
        let input = Input::open(&options.path)?;
        Ok(Self {
            folders: vec![input.root.clone()],
            input,
            options,
            parsed: FxHashMap::default(),
            config: Config::default(),
            git: GitCache::default(),
            forge: ForgeCache::default(),
        })
    }

    pub fn load(&mut self) -> Result<Project> {
        self.load_beside(|_, _| ()).map(|(project, ())| project)
    }

    /// Runs `work` while the files are parsed, which for a single file leaves a thread free.
    pub fn load_beside<T: Send>(
        &mut self,
        work: impl FnOnce(&ThemeFiles, &Config) -> T + Send,
    ) -> Result<(Project, T)> {
        let config = self.read_config()?;
        if config.sections != self.config.sections {
            self.parsed.clear();
        }
        self.config = config.clone();
        let out = self.options.out.as_deref().and_then(|out| out.canonicalize().ok());
        // A theme on the command line is found from the working folder, and one in the config from the config.
        let (theme, base) = self
            .options
            .theme
            .as_deref()
            .map_or((config.theme.as_deref(), &*self.input.root), |name| (Some(name), Path::new(".")));
        let theme_folder = source::theme_folder(theme, base).map_err(|error| {
            if self.options.theme.is_none() { error.at(config.position_of_key("theme")) } else { error }
        })?;
        let scope =
            Scope::new(&self.input.root, out.into_iter().chain(theme_folder.clone()).collect(), &config.exclusions())?;
        let discovery = source::discover(&self.input, &config, &scope)?;
        self.folders = discovery.folders;
        // A changelog may be a symlink into a folder that was not looked into.
        self.folders.extend(
            discovery
                .files
                .iter()
                .filter(|found| found.real.is_symlink())
                .filter_map(|found| Some(found.real.canonicalize().ok()?.parent()?.to_owned())),
        );
        let theme = source::read_theme(theme, theme_folder.as_deref(), &mut self.folders)?;

        let vocabulary = Vocabulary::new(&config);
        let read_all = || {
            discovery
                .files
                .par_iter()
                .with_max_len(1)
                .map(|found| read(found, &self.parsed, &vocabulary))
                .collect::<Vec<_>>()
        };
        let (parsed, (done, git)) =
            rayon::join(read_all, || rayon::join(|| work(&theme, &config), || self.git.read(&self.input.root)));
        self.parsed = parsed.iter().flatten().map(|parsed| (parsed.found.path.clone(), parsed.clone())).collect();
        let is_wanted = |parsed: Parsed| {
            parsed.document.filter(|document| !parsed.found.needs_releases() || !document.releases.is_empty())
        };
        let mut documents: Vec<_> =
            parsed.into_iter().collect::<Result<Vec<_>>>()?.into_iter().filter_map(is_wanted).collect();
        documents.sort_by(|a, b| a.path.cmp(&b.path));
        let has_releases = documents.iter().any(|document| !document.releases.is_empty());
        documents.retain(|document| has_releases || !self.parsed[&*document.path].found.only_accompanies());
        if documents.is_empty() {
            return Err(nothing_found(&self.input.root, discovery.is_guarded));
        }
        let folder_name = self.input.root.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let manifest = source::read_manifest(&self.input.root);
        let mut project = Project {
            forge: self.forge.read(&self.input.root, &config, &mut self.folders)?,
            folder_name,
            config,
            documents,
            git,
            manifest,
            theme,
            statics: discovery.statics,
            warnings: discovery.warnings,
            ..Project::default()
        };
        source::attach(&mut project, &scope, discovery.is_guarded)?;
        let used =
            project.attachments.values().cloned().chain(project.missing.iter().map(|path| self.input.root.join(path)));
        self.folders.extend(used.filter_map(|file| file.parent().map(Path::to_owned)));
        Ok((project, done))
    }

    /// What the parser was given for one document of the last load.
    pub fn source_file(&self, path: &str) -> Result<crate::model::SourceFile> {
        let found = &self.parsed[path].found;
        source::prepare(found, &source::read_bytes(&found.real)?)
    }

    /// Changes whenever the site that was just loaded as `project` would.
    pub fn fingerprint(&self, project: &Project) -> u64 {
        let documents = project
            .documents
            .iter()
            .filter_map(|document| self.parsed.get(&*document.path))
            .map(|parsed| (&parsed.found, parsed.hash));
        let theme = project.theme.iter().map(|(path, file)| (path, stable_hash(&file.bytes)));
        let copies = project
            .statics
            .iter()
            .chain(&project.attachments)
            .map(|(path, real)| (path, real.metadata().map(|file| (file.len(), file.modified().ok())).ok()));
        let (documents, theme, copies): (Vec<_>, Vec<_>, Vec<_>) =
            (documents.collect(), theme.collect(), copies.collect());
        stable_hash(format!(
            "{:?}",
            (
                documents,
                theme,
                copies,
                &project.config.text,
                &project.git,
                project.forge.stamp,
                &project.manifest,
                &project.missing
            )
        ))
    }

    fn read_config(&self) -> Result<Config> {
        let mut config = self.input.read_config()?;
        if let Some(repo) = self.options.repo.clone() {
            config.repo =
                Some(Repo::try_from(repo).map_err(|hint| Diagnostic::new("--repo is not a repository", hint))?);
        }
        if let Some(url) = self.options.base_url.clone() {
            config.base_url =
                Some(WebUrl::try_from(url).map_err(|hint| Diagnostic::new("--base-url is not a web address", hint))?);
        }
        config.clean_urls |= self.options.clean_urls;
        Ok(config)
    }
}

/// Reading and hashing every file costs little, and unlike a timestamp it cannot miss a quick second save.
fn read(found: &Found, known: &FxHashMap<String, Parsed>, vocabulary: &Vocabulary) -> Result<Parsed> {
    let bytes = source::read_bytes(&found.real)?;
    let hash = stable_hash(&bytes);
    if let Some(parsed) = known.get(&found.path).filter(|parsed| parsed.hash == hash && parsed.found == *found) {
        return Ok(parsed.clone());
    }
    let file = source::prepare(found, &bytes)?;
    drop(bytes);
    let document = if file.front.is_draft() { None } else { Some(Arc::new(parse(&file, vocabulary)?)) };
    Ok(Parsed { found: found.clone(), hash, document })
}

fn nothing_found(root: &Path, is_guarded: bool) -> Diagnostic {
    let looked = if is_guarded {
        "files named CHANGELOG, CHANGES, HISTORY, NEWS, RELEASES or RELEASE-NOTES, and in folders named changelog, releases or release-notes"
    } else {
        ".md, .markdown, .rst and .txt files that are not hidden, ignored or drafts"
    };
    let message = format!("found no changelog in {}: looked for {looked}", root.display());
    Diagnostic::new(
        message,
        "name the file, as in `changebook build docs/notes.md`, or list it under `content` in changebook.toml",
    )
}
