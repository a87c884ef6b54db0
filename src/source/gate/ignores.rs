//! One folder's patterns of files to leave out: those of git, and the `exclude` of its config.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::model::{Config, Diagnostic, Result};
use crate::source::git::{Checkout, Settings};
use crate::source::input::read_config;
use crate::source::reads::Reads;

/// A file name that nobody uses, so only a pattern for all files, such as `*` or `generated/**`, matches it.
const ANY_NAME: &str = "\u{1}";

/// Patterns that are written as in `.gitignore`, relative to the folder that holds them.
#[derive(Clone)]
pub struct Patterns {
    pub matcher: Gitignore,
    lines: Vec<String>,
    ignores_case: bool,
}

impl Patterns {
    /// For a config's patterns, where an invalid one is an error.
    pub fn checked(folder: &Path, lines: Vec<String>, file: &str) -> Result<Self> {
        let mut builder = GitignoreBuilder::new(folder);
        let invalid = |error| Diagnostic::new(format!("{file}: {error}"), "write paths as in .gitignore");
        lines.iter().try_for_each(|line| builder.add_line(None, line).map(drop)).map_err(invalid)?;
        Ok(Self::new(folder, lines, false))
    }

    /// As git does, this skips invalid patterns.
    fn new(folder: &Path, lines: Vec<String>, ignores_case: bool) -> Self {
        let mut builder = GitignoreBuilder::new(folder);
        let _ = builder.case_insensitive(ignores_case);
        lines.iter().for_each(|line| drop(builder.add_line(None, line)));
        Self { matcher: builder.build().unwrap_or_else(|_| Gitignore::empty()), lines, ignores_case }
    }

    fn read(folder: &Path, file: &Path, settings: &Settings, reads: &Reads) -> Option<Self> {
        let lines: Vec<String> = reads.text_or_empty(file).lines().map(translate_pattern).collect();
        (!lines.is_empty()).then(|| Self::new(folder, lines, settings.ignores_case))
    }

    /// Removes the patterns that match everything in `inner`, and keeps those that match only some of its files.
    fn stop_hiding_all_of(&mut self, inner: &Path) {
        while let ignore::Match::Ignore(blanket) = self.matcher.matched(inner.join(ANY_NAME), false) {
            let Some(at) = self.lines.iter().position(|line| line.trim_end() == blanket.original().trim_end()) else {
                return;
            };
            self.lines.remove(at);
            *self = Self::new(self.matcher.path(), self.lines.clone(), self.ignores_case);
        }
    }
}

/// Rewrites a git pattern for the `ignore` crate. Unlike git, that takes `{a,b}` for a choice and lacks `[[:digit:]]`.
fn translate_pattern(line: &str) -> String {
    const SPELLINGS: [(&str, &str); 10] = [
        ("\\{", "{"),
        ("\\}", "}"),
        ("{", "\\{"),
        ("}", "\\}"),
        ("[:digit:]", "0-9"),
        ("[:xdigit:]", "0-9a-fA-F"),
        ("[:lower:]", "a-z"),
        ("[:upper:]", "A-Z"),
        ("[:alpha:]", "a-zA-Z"),
        ("[:alnum:]", "0-9a-zA-Z"),
    ];
    SPELLINGS.iter().fold(line.to_owned(), |line, (gits, ours)| line.replace(gits, ours))
}

#[derive(Clone, Default)]
pub struct Ignores {
    /// In git's order of precedence.
    pub git: Vec<Patterns>,
    pub config: Option<Patterns>,
}

impl Ignores {
    /// The folder's `.gitignore`, and at the top of a checkout also `info/exclude` and the user's own list.
    pub fn of_git(folder: &Path, settings: &Settings, reads: &Reads) -> Self {
        let mut files = vec![folder.join(".gitignore")];
        if let Some(checkout) = reads.look_at(&folder.join(".git")).and_then(|_| Checkout::at(folder)) {
            files.push(checkout.store.join("info/exclude"));
            files.extend(settings.excludes_file.clone());
        }
        Self {
            git: files.iter().filter_map(|file| Patterns::read(folder, file, settings, reads)).collect(),
            config: None,
        }
    }

    /// Also reads the folder's config. One that cannot be read is an error, since it may name what is private.
    pub fn of(folder: &Path, settings: &Settings, reads: &Reads) -> Result<Self> {
        let (path, mut ignores) = (folder.join(Config::FILE), Self::of_git(folder, settings, reads));
        if reads.is_file(&path) {
            let name = path.to_string_lossy();
            let config = read_config(&path, &name, reads)?;
            ignores.config = Some(Patterns::checked(folder, config.exclusions(), &name)?);
        }
        Ok(ignores)
    }

    pub fn stop_hiding_all_of(&mut self, inner: &Path) {
        self.git.iter_mut().chain(&mut self.config).for_each(|patterns| patterns.stop_hiding_all_of(inner));
    }
}
