//! A theme's files: the default theme, overlaid file by file with another bundled one, and then with a folder.

use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use super::gate::Gate;
use super::reads::Reads;
use super::text::decode;
use crate::model::{Diagnostic, OWN_WORDS, Position, Result, ThemeFile, ThemeFiles, stable_hash};

static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/themes");
const DEFAULT: &str = "default";
const PARTS: [&str; 6] = ["templates", "styles", "scripts", "assets", "words", "pages"];
const SETTINGS: &str = "theme.toml";
/// The hash and the path of each script of an earlier release. A copy of one would run beside the bundled scripts.
const RELEASED_SCRIPTS: &str = include_str!("released-scripts.txt");

/// The folder that `name` stands for, unless it is a bundled theme's.
pub fn theme_folder(name: Option<&str>, base: &Path, reads: &Reads) -> Result<Option<PathBuf>> {
    let Some(name) = name.filter(|name| !is_bundled(name)) else { return Ok(None) };
    reads.look_at(&base.join(name));
    base.join(name).canonicalize().ok().filter(|folder| folder.is_dir()).map(Some).ok_or_else(|| unknown_theme(name))
}

pub fn read_theme(name: Option<&str>, folder: Option<&Path>, gate: &Gate) -> Result<ThemeFiles> {
    let Some(folder) = folder else { return bundled_theme(name.unwrap_or(DEFAULT)) };
    let is_part = |path: &str| path.split('/').next().is_some_and(|first| PARTS.contains(&first));
    let own = gate.files_of_theme(folder, is_part)?;
    if let Some(stray) =
        own.keys().find(|path| !is_part(path) && [".html", ".css", ".js"].iter().any(|ending| path.ends_with(ending)))
    {
        let message = format!("{} would have no effect", folder.join(stray).display());
        return Err(Diagnostic::new(message, format!("move it into one of the theme's folders: {}", PARTS.join(", "))));
    }
    let mut files = own.get(SETTINGS).map_or_else(|| bundled_theme(DEFAULT), |real| extended_theme(real, gate))?;
    for (path, real) in own.into_iter().filter(|(path, _)| is_part(path)) {
        add_own_file(&mut files, path, gate.reads.bytes(&real)?, real)?;
    }
    Ok(files)
}

/// The bundled theme that a theme's settings name.
fn extended_theme(settings: &Path, gate: &Gate) -> Result<ThemeFiles> {
    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Settings {
        extends: toml::Spanned<String>,
    }
    let file = settings.to_string_lossy();
    let text = decode(gate.reads.bytes(settings)?, &file)?;
    let at = |offset| Position::of(&file, &text, offset);
    let Settings { extends } = toml::from_str(&text).map_err(|error: toml::de::Error| {
        let start = error.span().map_or(0, |span| span.start);
        Diagnostic::new(error.message(), "write a line such as extends = \"ledger\"").at(at(start))
    })?;
    bundled_theme(extends.get_ref()).map_err(|unknown| unknown.at(at(extends.span().start)))
}

/// Lays one file of the user's theme over `files`.
fn add_own_file(files: &mut ThemeFiles, path: String, bytes: Vec<u8>, real: PathBuf) -> Result<()> {
    // An unedited copy counts as the bundled file, which renders faster.
    let mut bundled = BUNDLED.dirs().filter_map(|theme| theme.get_file(theme.path().join(&path)));
    if let Some(original) = bundled.find(|file| file.contents() == bytes) {
        files.insert(path, ThemeFile { bytes: original.contents().into(), origin: None });
        return Ok(());
    }
    if path.starts_with("scripts/") {
        // An unedited copy has nothing of the user's, whatever git has done to its line endings.
        if RELEASED_SCRIPTS.contains(&format!("{:016x} {path}\n", stable_hash(decode(bytes.clone(), &path)?))) {
            return Ok(());
        }
        check_script_is_replaceable(files, &path, &real)?;
    }
    let path = match path.strip_prefix("words/") {
        Some(name) => format!("{OWN_WORDS}{}", name.to_lowercase().replace('_', "-")),
        None => path,
    };
    // The user's `home.html` may extend the one that it replaces, as `default/home.html`. That is kept only if it is
    // named, because it may itself extend a template that the user's theme no longer has.
    let original = path
        .strip_prefix("templates/")
        .map(|name| format!("{DEFAULT}/{name}"))
        .filter(|name| String::from_utf8_lossy(&bytes).contains(name));
    let replaced = files.insert(path, ThemeFile { bytes: bytes.into(), origin: Some(real) });
    files.extend(original.map(|name| format!("templates/{name}")).zip(replaced));
    Ok(())
}

/// A theme may replace what is in `scripts/site/`. The other scripts read data whose format changes between releases.
fn check_script_is_replaceable(files: &ThemeFiles, path: &str, real: &Path) -> Result<()> {
    let is_ours = files.contains_key(path) || RELEASED_SCRIPTS.contains(&format!(" {path}\n"));
    if !is_ours || (files.contains_key(path) && path.starts_with("scripts/site/")) {
        return Ok(());
    }
    let hint = "delete all scripts that were copied, and put your own code into a file with a new name, such as scripts/site/mine.js";
    Err(Diagnostic::new(format!("{} would replace a bundled script", real.display()), hint))
}

pub fn bundled_theme(name: &str) -> Result<ThemeFiles> {
    if !is_bundled(name) {
        return Err(unknown_theme(name));
    }
    let mut files = ThemeFiles::new();
    [DEFAULT, name]
        .into_iter()
        .filter_map(|layer| BUNDLED.get_dir(layer))
        .for_each(|layer| add_files(layer, &mut files));
    Ok(files)
}

fn add_files(folder: &'static Dir, files: &mut ThemeFiles) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => add_files(inner, files),
            DirEntry::File(file) => {
                let parts: Vec<_> = file.path().iter().skip(1).map(|part| part.to_string_lossy()).collect();
                files.insert(parts.join("/"), ThemeFile { bytes: file.contents().into(), origin: None });
            }
        }
    }
}

/// `default` is bundled, and `./default` is a folder of the user's.
fn is_bundled(name: &str) -> bool {
    BUNDLED.dirs().any(|theme| theme.path().as_os_str() == name)
}

fn unknown_theme(name: &str) -> Diagnostic {
    let names: Vec<_> = BUNDLED.dirs().map(|theme| theme.path().to_string_lossy()).collect();
    Diagnostic::new(
        format!("there is no theme `{name}`"),
        format!("name a folder, or a bundled theme: {}", names.join(", ")),
    )
}
