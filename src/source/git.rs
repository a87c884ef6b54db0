//! What git knows about the project: where its repository lies, its origin, and the dates of its tags.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use super::reads::Reads;
use crate::model::{Date, Diagnostic, Git, Repo};

/// Where a git working tree and its data are.
#[derive(Clone, Debug, PartialEq)]
pub struct Checkout {
    /// The folder that holds `.git`.
    pub top: PathBuf,
    /// Where its tags and settings are. For a worktree or a submodule, that is outside `top`.
    pub store: PathBuf,
    /// Where its HEAD is. That differs from `store` only for a worktree.
    pub head_store: PathBuf,
}

impl Checkout {
    /// The checkout that `folder` is in, at any depth.
    pub fn around(folder: &Path) -> Option<Self> {
        folder.ancestors().find_map(Self::at)
    }

    /// The checkout whose top folder is `top`.
    pub fn at(top: &Path) -> Option<Self> {
        let dot_git = Some(top.join(".git")).filter(|path| path.exists())?;
        let line_of = |file: &Path| std::fs::read_to_string(file).ok().map(|text| text.trim().to_owned());
        // In a worktree or a submodule, `.git` is a file that names the real folder.
        let head_store = line_of(&dot_git).map_or(dot_git, |line| top.join(line.trim_start_matches("gitdir: ")));
        let store = head_store.join(line_of(&head_store.join("commondir")).unwrap_or_default());
        Some(Self { top: top.into(), store: store.canonicalize().unwrap_or(store), head_store })
    }

    /// Whether the folder is a clone or a worktree inside another checkout, and not a submodule of it.
    pub fn is_nested_clone(folder: &Path, reads: &Reads) -> bool {
        let outer = reads.look_at(&folder.join(".git")).and_then(|_| Self::around(folder.parent()?));
        outer.is_some_and(|outer| {
            let modules = reads.text_or_empty(&outer.top.join(".gitmodules"));
            let mut settings = modules.lines().filter_map(|line| line.split_once('='));
            !settings.any(|(key, path)| key.trim() == "path" && outer.top.join(path.trim().trim_matches('"')) == folder)
        })
    }

    /// Notes the files from which git reads its tags and settings.
    pub(super) fn look_at_tags(&self, reads: &Reads) {
        reads.list(&self.store.join("refs/tags"));
        let below = walkdir::WalkDir::new(self.store.join("refs/tags")).into_iter().flatten();
        below.filter(|entry| entry.file_type().is_dir()).for_each(|folder| reads.list(folder.path()));
        for name in ["packed-refs", "reftable/tables.list", "config", "shallow"] {
            reads.look_at(&self.store.join(name));
        }
    }
}

/// Runs git in `folder`. Returns its output, or the first line of its error message.
pub fn run_git(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let mut git = Command::new("git");
    // Not `-C`, since git cannot read the form in which Windows gives a canonical path.
    git.current_dir(folder).args(arguments).env("GIT_TERMINAL_PROMPT", "0").stdin(Stdio::null());
    // Into a pipe, `git log` would otherwise write each commit by itself.
    git.env("GIT_FLUSH", "0");
    let output = git.output().map_err(|error| format!("cannot run git: {error}"))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    Err(said.lines().next().unwrap_or_default().trim_start_matches("fatal: ").replace(char::is_control, " "))
}

/// What git's own configuration says, at all of its levels.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub checkout: Option<Checkout>,
    /// The user's list of what to ignore in every repository.
    pub excludes_file: Option<PathBuf>,
    pub ignores_case: bool,
    origin: Option<Repo>,
}

/// Saves a preview from starting git at each edit.
#[derive(Default)]
pub struct GitCache {
    reads: Reads,
    settings: Settings,
    facts: Option<Arc<Git>>,
}

impl GitCache {
    /// Forgets what has changed since the last call.
    pub fn refresh(&mut self, root: &Path, reads: &Reads) -> &Settings {
        let Some(checkout) = Checkout::around(root) else {
            *self = Self::default();
            return &self.settings;
        };
        if self.settings.checkout.as_ref() != Some(&checkout) || self.reads.are_stale(|_| false) {
            *self = Self::default();
            checkout.look_at_tags(&self.reads);
            self.settings = read_settings(checkout);
        }
        reads.extend(&self.reads);
        &self.settings
    }

    pub fn facts(&mut self, root: &Path) -> Arc<Git> {
        self.facts.get_or_insert_with(|| Arc::new(read_facts(&self.settings, root))).clone()
    }
}

fn read_settings(checkout: Checkout) -> Settings {
    let keys = r"^(core\.(excludesfile|ignorecase)|remote\.origin\.url)$";
    // Git fails when none of the keys is set. Any other failure comes up again when the tags are read.
    let lines = run_git(&checkout.top, &["config", "--path", "--get-regexp", keys]).unwrap_or_default();
    let value = |key: &str| lines.lines().rev().find_map(|line| line.strip_prefix(key)?.strip_prefix(' '));
    let excludes_file = value("core.excludesfile").map(|path| checkout.top.join(path));
    Settings {
        excludes_file: excludes_file.or_else(ignore::gitignore::gitconfig_excludes_path),
        ignores_case: value("core.ignorecase") == Some("true"),
        // A clone of a local folder has no address that a reader could follow.
        origin: value("remote.origin.url").filter(|url| url.contains(':')).and_then(Repo::of_remote),
        checkout: Some(checkout),
    }
}

fn read_facts(settings: &Settings, root: &Path) -> Git {
    let Some(Checkout { top, store, .. }) = &settings.checkout else { return Git::default() };
    // A tag's date is in its author's time zone, so it is the same wherever the site is built.
    let listed = run_git(top, &["for-each-ref", "--format=%(refname:strip=2) %(creatordate:short)", "refs/tags"]);
    let problem = match &listed {
        Err(cause) if cause.contains("dubious ownership") => Some(Diagnostic::new(
            format!("git refuses this repository: {cause}"),
            format!("if you trust it, run: git config --global --add safe.directory '{}'", top.display()),
        )),
        Err(cause) => Some(Diagnostic::new(format!("git gave no tags: {cause}"), "check that `git tag` works here")),
        Ok(_) => store.join("shallow").exists().then(|| {
            let hint = "run `git fetch --unshallow --tags`, or set `fetch-depth: 0` for GitHub's checkout action";
            Diagnostic::new("this is a shallow clone, which may lack tags", hint)
        }),
    };
    let tags = listed.iter().flat_map(|lines| lines.lines()).filter_map(|line| line.split_once(' '));
    let folders = root.strip_prefix(top).into_iter().flatten();
    Git {
        origin: settings.origin.clone(),
        tags: tags.filter_map(|(name, date)| Some((name.to_owned(), Date::parse_iso(date)?))).collect(),
        prefix: folders.map(|folder| format!("{}/", folder.to_string_lossy())).collect(),
        problem,
    }
}
