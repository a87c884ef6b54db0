//! A scratch project: write files, run changebook in it, and look at what comes out.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const SIMPLE: &str =
    "## 1.1.0 - 2024-02-01\n\n- Fix the spool (#2, @bob)\n\n## 1.0.0 - 2024-01-01\n\n- Add a spool (#1, @ann)\n";

pub type Tree = BTreeMap<String, Vec<u8>>;

/// The project lies in `notes/`, and its site goes to `site/` beside it.
pub struct Project {
    scratch: tempfile::TempDir,
}

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn tree(folder: &Path) -> Tree {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files
        .map(|file| (file.relative_path().to_string_lossy().replace('\\', "/"), fs::read(file.path()).unwrap()))
        .collect()
}

impl Project {
    pub fn new() -> Self {
        let project = Self { scratch: tempfile::tempdir().unwrap() };
        fs::create_dir(project.path("")).unwrap();
        project
    }

    pub fn of(changelog: &str) -> Self {
        Self::new().with("CHANGELOG.md", changelog)
    }

    /// A copy of a folder of this repository.
    pub fn copy(folder: &str) -> Self {
        tree(&repository(folder)).into_iter().fold(Self::new(), |project, (path, bytes)| project.with(&path, bytes))
    }

    pub fn with(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(path, content);
        self
    }

    pub fn configured(self, config: &str) -> Self {
        self.with("changebook.toml", config)
    }

    pub fn path(&self, path: &str) -> PathBuf {
        match path.strip_prefix("../") {
            Some(beside) => self.scratch.path().join(beside),
            None => self.scratch.path().join("notes").join(path),
        }
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Arguments are parted by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_changebook"));
        command.current_dir(self.path("")).args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE");
        command.env_remove("SOURCE_DATE_EPOCH").envs(self.git_settings());
        command
    }

    /// Git's global settings are those in `../gitconfig`, and none of whoever runs the tests.
    fn git_settings(&self) -> [(&str, PathBuf); 2] {
        [("GIT_CONFIG_GLOBAL", self.path("../gitconfig")), ("XDG_CONFIG_HOME", self.path("../config"))]
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub fn git(&self, arguments: &str) {
        let mut git = Command::new("git");
        git.current_dir(self.path("")).envs(self.git_settings()).args([
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.org",
            "-c",
            "commit.gpgsign=false",
            "-c",
            "tag.gpgsign=false",
        ]);
        Run::of(git.args(arguments.split_whitespace()).env("GIT_COMMITTER_DATE", "2024-05-06T23:30:00-08:00")).done();
    }

    /// Makes it a repository with one commit of all its files.
    pub fn committed(self) -> Self {
        ["init -q -b main", "add -A", "commit -q --allow-empty -m start"].iter().for_each(|command| self.git(command));
        self
    }

    pub fn try_build(&self) -> Run {
        self.run("build --out ../site")
    }

    #[track_caller]
    pub fn build(&self) -> Tree {
        self.try_build().done();
        self.site()
    }

    pub fn site(&self) -> Tree {
        tree(&self.path("../site"))
    }

    /// A page of the site as last built.
    pub fn page(&self, path: &str) -> String {
        self.read(&format!("../site/{path}"))
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(arguments).done().stdout).unwrap()
    }

    /// One field of each release, newest first, with spaces between them.
    #[track_caller]
    pub fn releases(&self, field: &str) -> String {
        each(&self.json("export")["releases"], field).join(" ")
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        // Tests expect the paths in messages with slashes.
        let stderr = text(output.stderr).replace(std::path::MAIN_SEPARATOR, "/");
        Self { status: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr }
    }

    #[track_caller]
    pub fn done(self) -> Self {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn fails_with(self, message: &str) {
        assert_eq!(self.status, 1, "{}", self.stderr);
        assert_has(&self.stderr, message);
    }
}

/// A value as text, with `-` for null.
pub fn shown(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string().replace("null", "-"), str::to_owned)
}

pub fn each(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| shown(&item[field])).collect()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[track_caller]
pub fn assert_nowhere(site: &Tree, secret: &str) {
    let leaks: Vec<_> = site
        .iter()
        .filter(|(_, bytes)| String::from_utf8_lossy(bytes).contains(secret))
        .map(|(path, _)| path)
        .collect();
    assert!(!site.is_empty() && leaks.is_empty(), "`{secret}` is in {leaks:?}");
}

/// The paths at which two trees differ.
pub fn differences<'a>(a: &'a Tree, b: &'a Tree) -> Vec<&'a str> {
    let mut paths: Vec<&str> =
        a.keys().chain(b.keys()).filter(|path| a.get(*path) != b.get(*path)).map(String::as_str).collect();
    paths.sort_unstable();
    paths.dedup();
    paths
}

#[track_caller]
pub fn assert_same(a: &Tree, b: &Tree) {
    assert_eq!(differences(a, b), [""; 0]);
}

/// Every link to a file or an anchor that the site does not have, and every id that stands twice.
pub fn dead_links(site: &Tree) -> Vec<String> {
    static ATTRIBUTE: std::sync::LazyLock<regex::Regex> =
        std::sync::LazyLock::new(|| regex::Regex::new(r#"<[^<>]* (href|src|id)="([^"]*)""#).unwrap());
    let decoded = |text: &str| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    let mut dead = Vec::new();
    for (path, bytes) in
        site.iter().filter(|(path, _)| path.ends_with(".html") && !format!("/{path}").ends_with("/404.html"))
    {
        let (html, base) =
            (String::from_utf8_lossy(bytes), url::Url::parse(&format!("https://site.invalid/top/{path}")).unwrap());
        for (_, [name, value]) in ATTRIBUTE.captures_iter(&html).map(|found| found.extract()) {
            let url = base.join(&html_escape::decode_html_entities(value)).ok().filter(|url| url.host() == base.host());
            let has_anchor =
                |page: &Vec<u8>, id: &str| String::from_utf8_lossy(page).contains(&format!(" id=\"{}\"", decoded(id)));
            let is_sound = match url {
                _ if name == "id" => html.matches(&format!(" id=\"{value}\"")).count() == 1,
                Some(url) => site
                    .get(decoded(url.path()).trim_start_matches("/top/"))
                    .is_some_and(|page| url.fragment().is_none_or(|id| has_anchor(page, id))),
                None => true,
            };
            dead.extend((!is_sound).then(|| format!("{path}: {value}")));
        }
    }
    dead
}
